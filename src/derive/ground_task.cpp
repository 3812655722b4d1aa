#include "derive/ground_task.hpp"

#include <algorithm>
#include <cmath>

namespace ramify::derive {
namespace {

using rules::Expr;
using rules::Kind;
using rules::Op;

constexpr std::size_t most_case_atoms = 1 << 20;

bool is_arrangement(const rules::Variable& variable) { return variable.distinct && !variable.type.is(Kind::cells); }

/// Finding a piece in an array of n takes some n squared steps of analysis, for each of n places.
rules::Allowance allowance_for(const rules::Model& model, const Meter& meter) {
  std::uint64_t steps = 1'000'000;
  for (const rules::Variable& variable : model.variables) {
    if (is_arrangement(variable)) steps += 20 * variable.size() * variable.size() * variable.size();
  }
  return {std::min<std::uint64_t>(steps, 100'000'000), &meter};
}

/// Whether the goal requires `len(variable) == 1`.
bool wants_one_cell(const rules::Model& model) {
  return std::ranges::any_of(rules::goal_equations(model), [](const Expr* equation) {
    const bool number_first = equation->args[0].is_constant();
    const Expr& size = equation->args[number_first ? 1 : 0];
    const Expr& number = equation->args[number_first ? 0 : 1];
    return size.op == Op::size && size.args[0].op == Op::read && number.is_constant() && number.value.number() == 1;
  });
}

std::optional<std::vector<Case>> goals_of(const rules::Program& program, const GroundTask& outline,
                                          const Meter& meter) {
  const rules::Model& model = program.model();
  const std::size_t atoms = outline.atoms.size();
  std::vector<Case> goals;
  // Splitting a count into cases would try every set, so the sets of one cell are tried in their place.
  if (model.start.fields.size() == 1 && atoms * atoms <= most_case_atoms && wants_one_cell(model)) {
    for (std::size_t atom = 0; atom < atoms; ++atom) {
      Key key(model.words);
      outline.put(key.data(), atom, 1);
      try {
        if (program.is_goal(key)) goals.emplace_back(atoms, ValueSet(0b01))[atom] = 0b10;
      } catch (const rules::PositionError&) {
        return std::nullopt;  // The search reports it, if it comes that way.
      }
    }
    return goals;
  }
  const auto cases = rules::find_cases(model, *model.goal, allowance_for(model, meter));
  if (!cases || cases->size() * atoms > most_case_atoms) return std::nullopt;
  for (const auto& conditions : *cases) goals.push_back(outline.case_of(conditions));
  return goals;
}

}  // namespace

std::vector<std::size_t> GroundTask::atoms_of(std::size_t variable) const {
  std::vector<std::size_t> found;
  for (std::size_t atom = 0; atom < atoms.size(); ++atom) {
    if (atoms[atom].variable == variable) found.push_back(atom);
  }
  return found;
}

Case GroundTask::case_of(const std::vector<rules::Condition>& conditions) const {
  Case allowed;
  allowed.reserve(atoms.size());
  for (const rules::GroundVariable& atom : atoms) allowed.push_back(atom.codes);
  for (const rules::Condition& condition : conditions) allowed[condition.atom] &= condition.allowed;
  return allowed;
}

bool GroundTask::allows(const Operator& move, const Key& position) const {
  return std::ranges::all_of(move.conditions, [&](const rules::Condition& condition) {
    return condition.allowed[code(position.data(), condition.atom)];
  });
}

Key GroundTask::after(const Operator& move, const Key& position) const {
  Key next = position;
  for (const rules::Effect& effect : move.effects)
    put(next.data(), effect.atom, effect.codes[effect.source ? code(position.data(), *effect.source) : 0]);
  return next;
}

bool GroundTask::has_unit_costs() const {
  return std::ranges::all_of(moves, [](const Operator& move) { return move.cost == 1; });
}

std::optional<GroundTask> ground_task(const rules::Program& program, Goals goals, const Meter& meter) {
  const rules::Model& model = program.model();
  auto operators = model.is_game ? std::nullopt : rules::find_operators(model, allowance_for(model, meter));
  if (!operators) return std::nullopt;
  GroundTask outline{model, std::move(operators->atoms), std::move(operators->moves), std::nullopt};
  if (goals == Goals::wanted && model.goal) outline.goals = goals_of(program, outline, meter);
  return outline;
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
