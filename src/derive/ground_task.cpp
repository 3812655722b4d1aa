#include "derive/ground_task.hpp"

#include <algorithm>
#include <cmath>

namespace ramify::derive {
namespace {

using rules::Expr;
using rules::Kind;
using rules::Op;

constexpr std::size_t most_case_vars = 1 << 20;

bool is_arrangement(const rules::Variable& variable) { return variable.distinct && !variable.type.is(Kind::cells); }

/// Whether the goal requires `len(variable) == 1`.
bool wants_one_cell(const rules::Model& model) {
  return std::ranges::any_of(rules::goal_equations(model), [](const Expr* equation) {
    const bool number_first = equation->args[0].is_constant();
    const Expr& size = equation->args[number_first ? 1 : 0];
    const Expr& number = equation->args[number_first ? 0 : 1];
    return size.op == Op::size && size.args[0].op == Op::read && number.is_constant() && number.value.number() == 1;
  });
}

using Conditions = std::vector<rules::Condition>;

/// Splitting a count into cases would try every set, so the sets of one cell are tried in their place.
std::optional<std::vector<Conditions>> goals_of_one_cell(const rules::Program& program) {
  const rules::Model& model = program.model();
  const std::vector<std::size_t> places = model.board.cells().places();
  std::vector<Conditions> goals;
  for (const std::size_t place : places) {
    Key key(model.words);
    rules::runtime::put_bits(key.data(), model.variables[0].offset_of(0) + place, 1, 1);
    try {
      if (!program.is_goal(key)) continue;
    } catch (const rules::PositionError&) {
      return std::nullopt;  // The search reports it, if it comes that way.
    }
    Conditions& goal = goals.emplace_back();
    for (const std::size_t other : places) goal.push_back({goal.size(), other == place ? 0b10U : 0b01U});
  }
  return goals;
}

std::optional<std::vector<Conditions>> goals_of(const rules::Program& program, rules::Allowance allowance) {
  const rules::Model& model = program.model();
  if (!model.goal) return std::nullopt;
  const std::size_t cells = model.board.cells().size();
  const bool is_one_set = model.variables.size() == 1 && model.start.fields.size() == 1;
  if (is_one_set && cells * cells <= most_case_vars && wants_one_cell(model)) return goals_of_one_cell(program);
  return rules::find_cases(model, *model.goal, allowance);
}

}  // namespace

std::vector<std::size_t> GroundTask::vars_of(std::size_t variable) const {
  std::vector<std::size_t> found;
  for (std::size_t var = 0; var < vars.size(); ++var) {
    if (vars[var].variable == variable) found.push_back(var);
  }
  return found;
}

Case GroundTask::case_of(const std::vector<rules::Condition>& conditions) const {
  Case allowed;
  allowed.reserve(vars.size());
  for (const rules::GroundVariable& var : vars) allowed.push_back(var.codes);
  for (const rules::Condition& condition : conditions) allowed[condition.var] &= condition.allowed;
  return allowed;
}

bool GroundTask::allows(const Operator& move, const Key& position) const {
  return std::ranges::all_of(move.conditions, [&](const rules::Condition& condition) {
    return condition.allowed[code(position.data(), condition.var)];
  });
}

Key GroundTask::after(const Operator& move, const Key& position) const {
  Key next = position;
  apply(move, position.data(), next.data());
  return next;
}

bool GroundTask::has_unit_costs() const {
  return std::ranges::all_of(moves, [](const Operator& move) { return move.cost == 1; });
}

/// The goals come first: they are the quicker to fail.
std::optional<GroundTask> ground_task(const rules::Program& program, Goals goals, rules::Allowance allowance) {
  const rules::Model& model = program.model();
  if (model.is_game) return std::nullopt;
  const auto cases = goals == Goals::wanted ? goals_of(program, allowance) : std::nullopt;
  const rules::Operators* const operators =
      cases || goals == Goals::skipped ? rules::operators_of(program, allowance) : nullptr;
  if (operators == nullptr || (cases && cases->size() * operators->vars.size() > most_case_vars)) return std::nullopt;
  GroundTask task{model, operators->vars, operators->moves, std::nullopt};
  if (cases) {
    std::vector<Case>& listed = task.goals.emplace();
    for (const Conditions& conditions : *cases) listed.push_back(task.case_of(conditions));
  }
  return task;
}

/// Finding a piece in an array of n takes some n steps for each of n places, and each move may do it several times.
std::uint64_t most_steps_for(const rules::Model& model) {
  std::uint64_t steps = 1'000'000;
  for (const rules::Variable& variable : model.variables) {
    if (is_arrangement(variable)) steps += 20 * variable.size() * variable.size() * variable.size();
  }
  return std::min<std::uint64_t>(steps, 100'000'000);
}

double positions_at_most(const rules::Model& model) {
  const auto cells = static_cast<double>(model.board.cells().size());
  double positions = 1;
  for (const rules::Variable& variable : model.variables) {
    for (std::size_t element = 0; element < variable.size(); ++element) {
      const rules::Range range = variable.ranges[element];
      double values = static_cast<double>(range.high) - static_cast<double>(range.low) + 1;
      if (!variable.holds_numbers()) values = variable.type.is(Kind::cell) ? cells : std::exp2(cells);
      if (is_arrangement(variable) && variable.has_one_range()) values -= static_cast<double>(element);
      positions *= values;
    }
  }
  return positions;
}

bool has_arrangement(const rules::Model& model) { return std::ranges::any_of(model.variables, is_arrangement); }

std::vector<std::uint8_t> members(const ValueSet& codes) {
  std::vector<std::uint8_t> found;
  for (std::size_t code = 0, count = codes.count(); found.size() < count; ++code) {
    if (codes[code]) found.push_back(static_cast<std::uint8_t>(code));
  }
  return found;
}

bool copies(const rules::Effect& effect, const ValueSet& codes) {
  return effect.source &&
         std::ranges::all_of(members(codes), [&](std::uint8_t code) { return effect.codes[code] == code; });
}

}  // namespace ramify::derive
