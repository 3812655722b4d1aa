// Each move demands that some linear forms of the weights vanish, modulo a prime. A sum parts the start from a
// goal exactly when their difference is no combination of those forms.
#include "derive/sums.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "support/text.hpp"

namespace ramify::derive {
namespace {

using rules::Int;
using rules::Kind;

constexpr std::size_t most_vars = 1024;
constexpr std::array primes{2, 3, 5, 7};

/// A coefficient for each var.
using Form = std::vector<int>;

int modulo(Int number, int prime) { return static_cast<int>(((number % prime) + prime) % prime); }

/// The combinations of some forms, in reduced echelon form.
class Span {
 public:
  explicit Span(int prime) : prime_(prime) {}
  int prime() const { return prime_; }

  void add(Form form) {
    const std::size_t pivot = reduce(form);
    if (pivot == form.size()) return;
    int inverse = 1;
    while (inverse * form[pivot] % prime_ != 1) ++inverse;
    for (int& coefficient : form) coefficient = coefficient * inverse % prime_;
    for (auto& [other, row] : rows_) subtract(row, form, row[pivot]);
    rows_.emplace(pivot, std::move(form));
  }

  void add_unit(std::size_t var, std::size_t vars) {
    Form unit(vars);
    unit[var] = 1;
    add(std::move(unit));
  }

  /// Weights on which every form of the span vanishes, and this one does not.
  std::optional<Form> parting(Form form) const {
    const std::size_t free = reduce(form);
    if (free == form.size()) return std::nullopt;
    Form weights(form.size());
    weights[free] = 1;
    for (const auto& [pivot, row] : rows_) weights[pivot] = modulo(-row[free], prime_);
    return weights;
  }

 private:
  void subtract(Form& form, const Form& row, int times) const {
    for (std::size_t i = 0; times != 0 && i < form.size(); ++i) {
      if (row[i] != 0) form[i] = modulo(form[i] - (times * row[i]), prime_);
    }
  }

  /// Returns the first var that is left with a coefficient.
  std::size_t reduce(Form& form) const {
    for (int& coefficient : form) coefficient = coefficient == 0 ? 0 : modulo(coefficient, prime_);
    for (const auto& [pivot, row] : rows_) subtract(form, row, form[pivot]);
    return static_cast<std::size_t>(std::ranges::find_if(form, [](int c) { return c != 0; }) - form.begin());
  }

  int prime_;
  std::map<std::size_t, Form> rows_;
};

/// A move changes a sum by one term for each var that it reads, and each term must be the same for all the
/// var's codes. What is left, the change in one position, must be nothing.
void demand(Span& span, const GroundTask& task, const Operator& move) {
  const Case allowed = task.case_of(move.conditions);
  const auto change_at = [&](std::size_t read, std::uint8_t code) {
    Form change(allowed.size());
    for (const rules::Effect& effect : move.effects) {
      if (effect.var == read) change[read] -= code;
      if (effect.source == read) change[effect.var] += effect.codes[code];
    }
    return change;
  };
  Form total(allowed.size());
  std::map<std::size_t, std::vector<std::uint8_t>> reads;
  for (const rules::Effect& effect : move.effects) {
    if (!effect.source) total[effect.var] += effect.codes[0];
    for (const std::size_t var : {effect.var, effect.source.value_or(effect.var)}) reads[var] = members(allowed[var]);
  }
  for (const auto& [var, codes] : reads) {
    const Form first = change_at(var, codes.front());
    std::ranges::transform(total, first, total.begin(), std::plus());
    for (std::size_t i = 1; i < codes.size(); ++i) {
      Form difference = change_at(var, codes[i]);
      std::ranges::transform(difference, first, difference.begin(), std::minus());
      span.add(std::move(difference));
    }
  }
  span.add(std::move(total));
}

Span demands(const GroundTask& task, int prime, const Meter& meter) {
  Span span(prime);
  for (std::size_t var = 0; var < task.vars.size(); ++var) {
    // Cells cannot be added up, and the pieces of an arrangement are only names.
    const rules::Variable& variable = task.variable(var);
    if (variable.type.is(Kind::cell) || (variable.distinct && variable.holds_numbers()))
      span.add_unit(var, task.vars.size());
  }
  for (const Operator& move : task.moves) {
    meter.poll();
    demand(span, task, move);
  }
  return span;
}

/// "the sum of twist", "the number of pegs on a3 b4", "2 * x + y".
std::string sum_in_words(const GroundTask& task, const Form& weights) {
  std::map<std::pair<std::size_t, int>, std::vector<std::size_t>> groups;
  for (std::size_t var = 0; var < weights.size(); ++var) {
    const bool is_set = task.variable(var).type.is(Kind::cells);
    const std::size_t field = task.variable(var).first + (is_set ? task.vars[var].element : 0);
    if (weights[var] != 0) groups[{field, weights[var]}].push_back(var);
  }
  std::vector<std::string> terms;
  for (const auto& [group, vars] : groups) {
    const rules::Variable& variable = task.variable(vars[0]);
    const auto name = [&](std::size_t var) { return element_name(task.model, variable, task.vars[var].element); };
    const bool is_set = variable.type.is(Kind::cells);
    std::vector<std::string> parts;
    for (const std::size_t var : vars)
      parts.push_back(is_set ? rules::cell_name(task.model.board.point(task.vars[var].place)) : name(var));
    std::string term = vars.size() == 1 ? parts[0] : "the sum of " + join(parts, ", ");
    if (is_set) {
      term = fmt::format("the number of {} on the cells {}", name(vars[0]), join(parts, " "));
    } else if (variable.is_array && vars.size() == variable.size()) {
      term = "the sum of " + variable.name;
    }
    terms.push_back(group.second == 1 ? term : fmt::format("{} times {}", group.second, term));
  }
  return join(terms, " plus ");
}

std::optional<std::string> part(Span span, const GroundTask& task, const Key& start, const Case& goal) {
  const int prime = span.prime();
  Form difference(goal.size());
  for (std::size_t var = 0; var < goal.size(); ++var) {
    const std::vector<std::uint8_t> codes = members(goal[var]);
    difference[var] = codes.front() - task.code(start.data(), var);
    if (std::ranges::any_of(codes, [&](std::uint8_t code) { return (code - codes.front()) % prime != 0; }))
      span.add_unit(var, goal.size());
  }
  const auto weights = span.parting(difference);
  if (!weights) return std::nullopt;
  Int at_start = 0;
  Int change = 0;
  for (std::size_t var = 0; var < goal.size(); ++var) {
    at_start += (*weights)[var] * (task.code(start.data(), var) + modulo(task.variable(var).low, prime));
    change += (*weights)[var] * difference[var];
  }
  const std::string sum = sum_in_words(task, *weights);
  if (prime == 2) {
    return fmt::format("no move changes the parity of {}, which is {} at the start and {} at the goal", sum,
                       at_start % 2 == 0 ? "even" : "odd", at_start % 2 == 0 ? "odd" : "even");
  }
  return fmt::format("no move changes what {} leaves when divided by {}, which is {} at the start and {} at the goal",
                     sum, prime, modulo(at_start, prime), modulo(at_start + change, prime));
}

}  // namespace

std::optional<std::string> sum_unsolvability_proof(const GroundTask& task, const Key& start, const Meter& meter) {
  if (!task.goals || task.vars.size() > most_vars) return std::nullopt;
  if (task.goals->empty()) return "no position is a goal";
  const auto is_name = [](const rules::Variable& variable) { return variable.distinct && variable.holds_numbers(); };
  if (std::ranges::all_of(task.model.variables, is_name)) return std::nullopt;
  std::vector<Span> spans;
  spans.reserve(primes.size());
  for (const int prime : primes) spans.push_back(demands(task, prime, meter));
  std::optional<std::string> first;
  for (const Case& goal : *task.goals) {
    meter.poll();
    std::optional<std::string> reason;
    for (std::size_t i = 0; !reason && i < spans.size(); ++i) reason = part(spans[i], task, start, goal);
    if (!reason) return std::nullopt;
    if (!first) first = reason;
  }
  if (task.goals->size() == 1) return first;
  return fmt::format("each of the {} ways to meet the goal breaks a rule that every move keeps; for the first, {}",
                     with_commas(task.goals->size()), *first);
}

}  // namespace ramify::derive
