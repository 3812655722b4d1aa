#include <ramify/api/problem.hpp>
#include <utility>

#include "api/instance.hpp"
#include "notation/play.hpp"

namespace ramify::api {

void Play::push_back(const LegalMove& move) {
  if (__builtin_add_overflow(cost_, move.cost, &cost_)) throw InputError("the total cost overflows 64 bits");
  positions_.insert(positions_.end(), move.next.begin(), move.next.end());
  labels_ += move.label;
  steps_.push_back({labels_.size(), move.cost});
}

LegalMove Play::operator[](std::size_t move) const {
  const Step& step = steps_.at(move);
  const std::size_t begin = move == 0 ? 0 : steps_[move - 1].label_end;
  return {labels_.substr(begin, step.label_end - begin), position(move + 1), step.cost};
}

Position Play::position(std::size_t moves) const {
  if (moves > size()) throw InputError("the play has fewer moves than that");
  const std::uint64_t* const first = positions_.data() + (moves * width_);
  return {first, first + width_};
}

namespace {

/// Runs work on a position that the caller gave.
void at_position(const Instance& problem, const Position& position, const std::function<void()>& work) {
  if (position.size() != problem.start.size()) throw InputError("the position is one of another problem");
  explaining_faults(problem, work);
}

}  // namespace

bool Problem::is_game() const { return instance_->program->is_game(); }

Position Problem::start() const { return instance_->start; }

Problem Problem::from(Position position) const {
  auto moved = std::make_shared<Instance>(*instance_);
  at_position(*moved, position, [&] {
    moved->start = std::move(position);
    sample_hints(*moved, rules::Testing::brief);
  });
  return Problem(std::move(moved));
}

std::vector<LegalMove> Problem::moves(const Position& position) const {
  std::vector<LegalMove> moves;
  at_position(*instance_, position, [&] {
    for (rules::LegalMove& move : instance_->program->moves(position))
      moves.push_back({std::move(move.label), std::move(move.next), move.cost});
  });
  return moves;
}

Play Problem::replay(std::string_view moves) const {
  const Instance& problem = *instance_;
  Play play(problem.start);
  if (moves.empty()) return play;
  explaining_faults(problem, [&] {
    const std::string labels = problem.notation->labels(*problem.program, problem.start, moves);
    for (const rules::LegalMove& move : read_moves(*problem.program, problem.start, labels))
      play.push_back({move.label, move.next, move.cost});
  });
  return play;
}

std::string Problem::write(const Position& position) const {
  std::string text;
  at_position(*instance_, position, [&] { text = instance_->write(position); });
  return text;
}

std::vector<std::string> Problem::show(const Position& position) const {
  std::vector<std::string> lines;
  at_position(*instance_, position, [&] { lines = instance_->notation->draw(*instance_->program, position, false); });
  return lines;
}

}  // namespace ramify::api
