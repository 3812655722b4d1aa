#include "explore/adviser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <new>
#include <stdexcept>

#include "support/text.hpp"

namespace ramify::explore {
namespace {

/// Minimax to a growing depth, on the interpreter, until a fixed amount of work is spent. An unfinished game counts
/// as level.
class LookAhead {
 public:
  explicit LookAhead(const rules::Program& program) : program_(program) {}

  std::size_t choose(const Key& position) {
    const std::vector<rules::LegalMove> moves = program_.moves(position);
    std::size_t chosen = 0;
    try {
      for (int plies = 1; plies <= most_plies; ++plies) chosen = best_of(moves, plies);
    } catch (const Spent&) {
      return chosen;
    }
    return chosen;
  }

 private:
  class Spent : public std::exception {};

  static constexpr int most_plies = 8;
  static constexpr std::size_t most_work = 150000;

  /// The middle one among equals, which on a board tends to be nearer its centre than the first.
  std::size_t best_of(const std::vector<rules::LegalMove>& moves, int plies) {
    std::vector<std::size_t> best;
    Value most;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const Value value = value_of(moves[i], plies);
      if (best.empty() || detail::is_better(value, most)) {
        best.clear();
        most = value;
      }
      if (value == most) best.push_back(i);
    }
    return best[best.size() / 2];
  }

  Value value_of(const rules::LegalMove& move, int plies) {
    if (++work_ > most_work) throw Spent();
    const Outcome ending = program_.outcome(move.next);
    std::optional<Value> best;
    if (!ending.over && plies > 1) {
      for (const rules::LegalMove& reply : program_.moves(move.next)) {
        const Value value = value_of(reply, plies - 1);
        if (!best || detail::is_better(value, *best)) best = value;
      }
    }
    return detail::before_move(best.value_or(Value{ending.over ? ending.score : 0, 0}), move.again, true);
  }

  const rules::Program& program_;
  std::size_t work_ = 0;
};

std::string outlook_of(const Value& value, int mover, bool scored) {
  if (value.score == 0) return "best play leads to a draw";
  const std::string winner = player_name(winner_of(value.score, mover));
  if (scored) return fmt::format("with best play {} wins by {}", winner, std::abs(value.score));
  return fmt::format("with best play {} wins{}", winner, value.plies == 0 ? "" : " in " + counted(value.plies, "move"));
}

/// Runs the work, and gives the reason if a budget stopped it.
std::string stop_of(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const detail::Stopped& stop) {
    if (stop.limit() == detail::Limit::request) throw;
    return stop.what();
  } catch (const std::bad_alloc&) {
    return detail::Stopped(detail::Limit::memory).what();
  }
}

}  // namespace

std::size_t look_ahead(const rules::Program& program, const Key& position) {
  return LookAhead(program).choose(position);
}

Advice Adviser::advise(const std::vector<Key>& play) {
  return subject_.program().is_game() ? advise_game(play) : advise_puzzle(play.back());
}

Advice Adviser::advise_game(const std::vector<Key>& play) {
  Advice advice;
  // An earlier oracle may know the answer already. If it has to search, its time has probably run out by now.
  if (session_ && std::ranges::find(play, session_->task.start) != play.end()) {
    if (stop_of([&] { watch_(session_->meter, [&] { advice = ask_oracle(play.back()); }); }).empty()) return advice;
  }
  session_ = std::make_unique<Session>(subject_.task, play.back());
  const std::string stopped = stop_of([&] {
    watch_(session_->meter, [&] {
      Stats stats;
      session_->oracle = subject_.open_oracle(session_->task, session_->meter, stats);
      advice = ask_oracle(play.back());
    });
  });
  if (stopped.empty()) return advice;
  session_.reset();
  return {look_ahead(subject_.program(), play.back()), "", stopped};
}

Advice Adviser::ask_oracle(const Key& position) {
  const rules::Program& program = subject_.program();
  const Value value = session_->oracle->value(position);
  const std::vector<rules::LegalMove> moves = program.moves(position);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (session_->oracle->achieves(moves[i].next, moves[i].again, value)) {
      return {i, outlook_of(value, program.mover(position), program.is_scored()), ""};
    }
  }
  throw std::invalid_argument("the symmetry is false: no move keeps the value of a folded position");
}

Advice Adviser::advise_puzzle(const Key& position) {
  if (std::ranges::find(solution_.path, position) == solution_.path.end()) {
    Session session(subject_.task, position);
    solution_ = {};
    const std::string stopped = stop_of(
        [&] { watch_(session.meter, [&] { solution_ = subject_.entry->solve_puzzle(session.task, session.meter); }); });
    if (session.meter.budget().stop.stop_requested()) throw detail::Stopped(detail::Limit::request);
    if (solution_.status == Status::unsolvable) return {std::nullopt, "no goal can be reached from here", ""};
    if (solution_.status == Status::stopped) return {std::nullopt, "", stopped.empty() ? solution_.reason : stopped};
  }
  const auto next = std::ranges::find(solution_.path, position) + 1;
  const std::vector<rules::LegalMove> moves = subject_.program().moves(position);
  std::optional<std::size_t> chosen;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (moves[i].next == *next && (!chosen || moves[i].cost < moves[*chosen].cost)) chosen = i;
  }
  if (!chosen) throw std::invalid_argument("the symmetry is false: a folded solution cannot be played");
  const auto left = static_cast<std::uint64_t>(solution_.path.end() - next);
  return {chosen,
          fmt::format("{} way from here takes {}", solution_.optimal ? "the best" : "one", counted(left, "move")), ""};
}

}  // namespace ramify::explore
