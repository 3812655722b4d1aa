#include "explore/adviser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <new>
#include <numeric>
#include <stdexcept>

#include "proof/proof.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

/// Finds the moves that win, or else those that do not lose, within a few plies. It is minimax to a growing depth on
/// the interpreter, until its work or its time is spent. An unfinished game counts as level.
class LookAhead {
 public:
  explicit LookAhead(const rules::Program& program) : program_(program) {}

  std::vector<std::size_t> best_moves(const Key& position) {
    const std::vector<rules::LegalMove> moves = program_.moves(position);
    std::vector<std::size_t> chosen(moves.size());
    std::iota(chosen.begin(), chosen.end(), 0);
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
  static constexpr std::size_t least_work = 1000;
  static constexpr std::size_t most_work = 150000;

  std::vector<std::size_t> best_of(const std::vector<rules::LegalMove>& moves, int plies) {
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
    return best;
  }

  Value value_of(const rules::LegalMove& move, int plies) {
    ++work_;
    if (work_ > most_work || (work_ > least_work && clock_.seconds() > detail::glance_seconds)) throw Spent();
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
  Meter clock_{{.threads = 1, .memory = 1}};
  std::size_t work_ = 0;
};

std::string outlook_of(const Value& value, int mover, bool scored) {
  if (value.score == 0) return "best play leads to a draw";
  const std::string winner = winner_name(value.score, mover);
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

/// None unless the last mover has a strategy, and has kept to it all along.
std::optional<Advice> advice_of_proof(const Subject& subject, const std::vector<Key>& play) {
  const rules::Program& program = subject.program();
  const int mover = program.mover(play.back());
  const auto strategy = std::ranges::find(subject.proof->strategies, mover, &proof::Strategy::player);
  if (strategy == subject.proof->strategies.end()) return std::nullopt;
  std::optional<std::size_t> move;
  for (std::size_t i = 0; i < play.size(); ++i) {
    if (program.mover(play[i]) != mover) continue;
    move = proof::move_at(subject.task, *strategy, play[i]);
    if (!move || (i + 1 < play.size() && program.moves(play[i])[*move].next != play[i + 1])) return std::nullopt;
  }
  std::string promise = strategy->least > 0 ? "a win" : "at least a draw";
  if (program.is_scored()) promise = fmt::format("a margin of at least {}", strategy->least);
  return Advice{move, fmt::format("the proof gives {} {}", player_name(mover), promise), ""};
}

Subject started_at(Subject subject, const Key& start) {
  subject.task.start = start;
  return subject;
}

}  // namespace

Adviser::Session::Session(Subject from, const Key& start)
    : subject(started_at(std::move(from), start)),
      meter(subject.task.options.budget),
      positions(subject, meter, false) {}

Advice Adviser::advise_with_chance(const Key& position) {
  const rules::Program& program = subject_.program();
  Advice advice;
  const auto ask = [&] {
    const chance::Rating rating = chance::rate(program, position, session_->oracle);
    const chance::Prospect prospect = chance::prospect_of(rating.worth, rating.side);
    advice.outlook = chance::prospect_text(prospect.probability, prospect.expected, program.is_game());
    if (program.is_game() || prospect.probability > 0) advice.move = rating.best;
  };
  if (session_ && stop_of(ask).empty()) return advice;
  advice.stopped = stop_of([&] {
    session_ = std::make_unique<Session>(subject_, position);
    Result unused;
    session_->oracle = subject_.open_oracle(session_->subject.task, session_->meter, unused);
    watch_(session_->meter, ask);
  });
  if (advice.stopped.empty()) return advice;
  session_.reset();
  if (program.is_game()) advice.move = chance::choices_at(program, position).size() / 2;
  return advice;
}

Advice Adviser::advise(const std::vector<Key>& play) {
  if (subject_.program().has_chance()) return advise_with_chance(play.back());
  return subject_.program().is_game() ? advise_game(play) : advise_puzzle(play.back());
}

Advice Adviser::advise_game(const std::vector<Key>& play) {
  if (auto proved = subject_.proof ? advice_of_proof(subject_, play) : std::nullopt) return std::move(*proved);
  Advice advice;
  // An earlier solver may know the answer already. If it has to search, its time has probably run out by now.
  const bool in_reach = session_ && std::ranges::find(play, session_->subject.task.start) != play.end();
  if (in_reach && stop_of([&] { advice = ask_oracle(play.back()); }).empty()) return advice;
  const std::string stopped = stop_of([&] {
    session_ = std::make_unique<Session>(subject_, play.back());
    advice = ask_oracle(play.back());
  });
  if (stopped.empty()) return advice;
  // Among moves that look equal, the stopped search may know better. Failing that, the middle one tends to be central.
  const std::vector<std::size_t> best = LookAhead(subject_.program()).best_moves(play.back());
  const auto likely = session_ ? session_->positions.likely_move(play.back()) : std::nullopt;
  session_.reset();
  return {likely && std::ranges::count(best, *likely) > 0 ? *likely : best[best.size() / 2], "", stopped};
}

Advice Adviser::ask_oracle(const Key& position) const {
  Positions& positions = session_->positions;
  const Id id = positions.id_of(position);
  const Step* best = nullptr;
  watch_(session_->meter, [&] { best = positions.best_step(id); });
  return {best - positions.steps(id).data(),
          outlook_of(positions.value(id), positions.mover(id), positions.program().is_scored()), ""};
}

Advice Adviser::advise_puzzle(const Key& position) {
  Advice advice;
  const std::string stopped = stop_of([&] {
    Session session(subject_, position);
    if (std::ranges::find(solution_.path, position) == solution_.path.end()) {
      watch_(session.meter, [&] { solution_ = session.positions.solve(); });
    }
    if (session.meter.budget().stop.stop_requested()) throw detail::Stopped(detail::Limit::request);
    if (solution_.status == Status::unsolvable) advice.outlook = "no goal can be reached from here";
    if (solution_.status == Status::stopped) advice.stopped = solution_.reason;
    if (solution_.status != Status::solved) return;
    const auto next = std::ranges::find(solution_.path, position) + 1;
    const Step* step = session.positions.step_to(Positions::start, *next);
    if (step == nullptr) throw std::invalid_argument("the solution that was found cannot be played");
    advice.move = step - session.positions.steps(Positions::start).data();
    advice.outlook = fmt::format("{} way from here takes {}", solution_.optimal ? "the best" : "one",
                                 counted(static_cast<std::uint64_t>(solution_.path.end() - next), "move"));
  });
  return stopped.empty() ? advice : Advice{std::nullopt, "", stopped};
}

}  // namespace ramify::explore
