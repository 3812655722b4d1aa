#include "plan/grounding.hpp"

#include <algorithm>
#include <utility>

namespace ramify {
namespace {

/// A step takes as long as two or three positions, and the earlier tries add a third.
constexpr std::uint64_t positions_per_step = 64;
constexpr std::uint64_t fewest_steps = 4000;
constexpr std::uint64_t small_credit = 100'000;

/// Whether pieces are swapped about or every move is always legal, as in sliding and turning puzzles.
bool looks_like_permutations(const rules::Model& model) {
  bool swaps = false;
  bool is_guarded = false;
  for (const rules::Rule& rule : model.rules) {
    is_guarded = is_guarded || rule.may_reject() || rule.guard.reads_position ||
                 std::ranges::any_of(rule.parameters, &rules::Expr::reads_position);
    rules::for_each_statement(rule.body, [&](const rules::Statement& statement) {
      swaps = swaps || (statement.verb == rules::Statement::Verb::swap && statement.args[0].op == rules::Op::read);
    });
  }
  return swaps || !is_guarded || derive::has_arrangement(model);
}

}  // namespace

Grounding::Grounding(const Task& task, derive::Goals goals, bool has_progress, const Meter& meter)
    : task_(task), goals_(goals), meter_(meter), most_(derive::most_steps_for(task.program->model())) {
  const rules::Model& model = task.program->model();
  const bool permutes = looks_like_permutations(model);
  credit_ = permutes || has_progress ? most_ : small_credit;
  credit_after_ = has_progress ? 2048 : 32768;
  if (permutes) credit_after_ = 128;
  if (rules::was_wasted(rules::Analysis::grounding, model)) credit_ = 0;
}

std::uint64_t Grounding::allowance(std::uint64_t positions) const {
  return std::max(positions / positions_per_step, positions >= credit_after_ ? credit_ : 0);
}

bool Grounding::advance(std::uint64_t positions) {
  const std::uint64_t steps = std::min(allowance(positions), most_);
  if (found_ || steps < fewest_steps || steps < std::min(2 * tried_, most_) || steps == tried_) return false;
  std::uint64_t spent = 0;
  if (auto task = derive::ground_task(*task_.program, goals_, {steps, &meter_, &spent})) {
    found_.emplace(std::move(*task));
    after_ = std::min(positions, spent <= credit_ ? credit_after_ : spent * positions_per_step);
    return true;
  }
  tried_ = spent > steps ? steps : most_;  // More steps help only if they ran out.
  if (spent > small_credit / 4) rules::note_wasted(rules::Analysis::grounding, task_.program->model());
  return false;
}

std::string Grounding::failure() const {
  for (const rules::Variable& variable : task_.program->model().variables) {
    if (variable.bits > 8 && !variable.type.is(rules::Kind::cells)) {
      return variable.name + " has over 256 values, too many to analyse";
    }
  }
  return "the rules have too many cases to analyse, or one in which they fail";
}

void Grounding::note_useless() const {
  if (credit_ == small_credit) rules::note_wasted(rules::Analysis::grounding, task_.program->model());
}

}  // namespace ramify
