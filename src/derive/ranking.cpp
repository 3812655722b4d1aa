#include "derive/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ramify::derive {
namespace {

using rules::Condition;
using rules::Effect;

constexpr std::size_t fewest_columns = 24;

/// Rows and tables both cost time to make, and about this many columns keep the two in balance.
double columns_wanted(const GroundTask& task) { return 4 * std::sqrt(positions_at_most(task.model)); }

// Columns as the order of pieces that the moves carry about without looking at them.

/// The array's codes that the start holds once and that the moves only copy within the array.
ValueSet carried_codes(const GroundTask& task, const std::vector<std::size_t>& slots, const Key& start) {
  const std::size_t variable = task.vars[slots[0]].variable;
  ValueSet once;
  ValueSet spoilt;
  for (const std::size_t var : slots) {
    const std::uint8_t code = task.code(start.data(), var);
    (once[code] ? spoilt : once).set(code);
    spoilt |= ~task.vars[var].codes;
  }
  for (const Operator& move : task.moves) {
    const Case allowed = task.case_of(move.conditions);
    for (const Effect& effect : move.effects) {
      const bool writes = task.vars[effect.var].variable == variable;
      const bool reads = effect.source && task.vars[*effect.source].variable == variable;
      for (const std::uint8_t code : members(effect.source ? allowed[*effect.source] : ValueSet(1))) {
        if (reads && writes && effect.codes[code] == code) continue;
        if (reads) spoilt.set(code);
        if (writes) spoilt.set(effect.codes[code]);
      }
    }
  }
  return once & ~spoilt;
}

/// The largest part of the codes that no condition on the array tells apart.
ValueSet unread_codes(const GroundTask& task, std::size_t variable, const ValueSet& codes) {
  std::vector<ValueSet> classes{codes};
  for (const Operator& move : task.moves) {
    for (const Condition& condition : move.conditions) {
      if (task.vars[condition.var].variable != variable) continue;
      for (std::size_t i = classes.size(); i-- > 0;) {
        const ValueSet inside = classes[i] & condition.allowed;
        if (inside.none() || inside == classes[i]) continue;
        classes[i] &= ~inside;
        classes.push_back(inside);
      }
    }
  }
  return std::ranges::max(classes, {}, [](const ValueSet& one) { return one.count(); });
}

/// In a frame, all the pieces have the code of the first.
std::optional<Ranking> rank_by_order(const GroundTask& task, const std::vector<std::size_t>& slots,
                                     const std::vector<std::uint8_t>& pieces, Key frame, Meter& meter) {
  const std::size_t size = pieces.size();
  Order order{};
  std::size_t placed = 0;
  for (const std::size_t var : slots) {
    const auto piece = std::ranges::find(pieces, task.code(frame.data(), var));
    if (piece == pieces.end()) continue;
    order.at(placed++) = static_cast<std::uint8_t>(piece - pieces.begin());
    task.put(frame.data(), var, pieces[0]);
  }
  RankedSpace space(meter, frame.size(), factorial(size));
  const Spot start{space.add_row(frame.data()), rank_of(order, size)};
  bool conserves = true;
  std::vector<std::uint8_t> ranks(task.vars.size());
  space.explore(meter, [&](const Key& from) {
    std::uint8_t rank = 0;
    for (const std::size_t var : slots) ranks[var] = task.code(from.data(), var) == pieces[0] ? rank++ : 0;
    for (std::size_t move = 0; conserves && move < task.moves.size(); ++move) {
      if (!task.allows(task.moves[move], from)) continue;
      const Key to = task.after(task.moves[move], from);
      std::vector<std::uint8_t> moved = ranks;
      for (const Effect& effect : task.moves[move].effects) moved[effect.var] = ranks[effect.source.value_or(0)];
      Order sources{};
      std::size_t count = 0;
      unsigned seen = 0;
      for (const std::size_t var : slots) {
        if (task.code(to.data(), var) == pieces[0]) seen |= 1U << (sources.at(count++ % size) = moved[var]);
      }
      conserves = count == size && seen == (1U << size) - 1;
      if (conserves) space.add_link(to.data(), space.reordering(sources, size), move);
    }
  });
  return conserves ? std::optional<Ranking>({std::move(space), start}) : std::nullopt;
}

std::optional<Ranking> rank_by_order(const GroundTask& task, const Key& start, Meter& meter) {
  std::vector<std::size_t> best_slots;
  std::vector<std::uint8_t> best;
  for (std::size_t variable = 0; variable < task.model.variables.size(); ++variable) {
    const std::vector<std::size_t> slots = task.vars_of(variable);
    if (slots.empty()) continue;
    const auto pieces = members(unread_codes(task, variable, carried_codes(task, slots, start)));
    if (pieces.size() > best.size()) std::tie(best, best_slots) = std::tie(pieces, slots);
  }
  if (best.size() > most_ordered) best.resize(most_ordered);
  while (best.size() > 4 && static_cast<double>(factorial(best.size())) > columns_wanted(task)) best.pop_back();
  if (factorial(best.size()) < fewest_columns) return std::nullopt;
  return rank_by_order(task, best_slots, best, start, meter);
}

// Columns as the values of vars that neither read the others nor are read by their effects.

/// The vars that effects link share a label.
std::vector<std::size_t> linked_vars(const GroundTask& task) {
  std::vector<std::size_t> labels(task.vars.size());
  std::iota(labels.begin(), labels.end(), std::size_t{0});
  for (const Operator& move : task.moves) {
    for (const Effect& effect : move.effects) {
      const std::size_t one = labels[effect.var];
      const std::size_t other = labels[effect.source.value_or(effect.var)];
      if (one != other) std::ranges::replace(labels, one, other);
    }
  }
  return labels;
}

std::vector<bool> column_vars(const GroundTask& task) {
  // Each move needs a table, and making them must stay brief.
  const double most = std::min({columns_wanted(task), 8192.0, 1e6 / static_cast<double>(task.moves.size() + 1)});
  const std::vector<std::size_t> labels = linked_vars(task);
  std::vector<double> sizes(labels.size(), 1);
  for (std::size_t var = 0; var < labels.size(); ++var)
    sizes[labels[var]] *= static_cast<double>(task.vars[var].codes.count());
  double columns = 1;
  std::vector<bool> fits;
  for (const double size : sizes) {
    fits.push_back(columns * size <= most);
    if (fits.back()) columns *= size;
  }
  std::vector<bool> inner;
  inner.reserve(labels.size());
  for (const std::size_t label : labels) inner.push_back(fits[label]);
  return inner;
}

/// The move as far as it concerns the vars on one side of the split.
Operator restricted(Operator move, const std::vector<bool>& inner, bool side) {
  std::erase_if(move.conditions, [&](const Condition& condition) { return inner[condition.var] != side; });
  std::erase_if(move.effects, [&](const Effect& effect) { return inner[effect.var] != side; });
  return move;
}

std::optional<Ranking> rank_by_values(const GroundTask& task, const Key& start, Meter& meter) {
  const std::vector<bool> inner = column_vars(task);
  // Both halves start as the whole start, and never change the other's vars.
  detail::KeyIndex columns(meter, start.size());
  columns.insert(start.data());
  std::vector<Operator> halves;
  halves.reserve(task.moves.size());
  for (const Operator& move : task.moves) halves.push_back(restricted(move, inner, true));
  std::vector<std::vector<Column>> tables(halves.size());
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const Key from = columns.copy(column);
    for (std::size_t move = 0; move < halves.size(); ++move) {
      const bool legal = task.allows(halves[move], from);
      tables[move].push_back(legal ? static_cast<Column>(columns.insert(task.after(halves[move], from).data()).first)
                                   : no_column);
    }
  }
  if (columns.size() < fewest_columns) return std::nullopt;
  RankedSpace space(meter, start.size(), columns.size());
  std::vector<std::uint16_t> numbers;
  for (std::size_t move = 0; move < halves.size(); ++move) {
    numbers.push_back(space.add_table(tables[move]));
    halves[move] = restricted(task.moves[move], inner, false);
  }
  const Spot spot{space.add_row(start.data()), 0};
  space.explore(meter, [&](const Key& from) {
    for (std::size_t move = 0; move < halves.size(); ++move) {
      if (task.allows(halves[move], from)) space.add_link(task.after(halves[move], from).data(), numbers[move], move);
    }
  });
  return Ranking{std::move(space), spot};
}

}  // namespace

std::optional<Ranking> rank_positions(const GroundTask& task, const Key& start, Meter& meter) {
  if (auto ranking = rank_by_order(task, start, meter)) return ranking;
  // Half of a move cannot tell whether a `distinct` array stays so, and would fill the space with impossible rows.
  const bool distinct = std::ranges::any_of(task.model.variables, &rules::Variable::distinct);
  return distinct ? std::nullopt : rank_by_values(task, start, meter);
}

}  // namespace ramify::derive
