#include "ir/tabulation.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace ramify::ir {
namespace {

constexpr Word longest_axis = 4096;
constexpr int deepest_function = 100;

int lookup_cost(const Axes& axes) { return axes[1].input.literal() ? 2 : 4; }

int cost_of(Opcode op) { return (op >= Opcode::divide && op <= Opcode::modulo_unsigned) ? 8 : 1; }

/// An operand's values, as seen along another node's axes.
struct Column {
  const Int* first = nullptr;
  std::array<Int, 2> strides{};

  Int at(Int i, Int j) const { return first[(i * strides[0]) + (j * strides[1])]; }
};

template <class Formula>
void fill(const Axes& axes, const std::array<Column, 3>& operands, Int* out, const Formula& formula) {
  for (Int j = 0; j < axes[1].size; ++j) {
    for (Int i = 0; i < axes[0].size; ++i)
      out[(i * axes[1].size) + j] = formula(operands[0].at(i, j), operands[1].at(i, j), operands[2].at(i, j));
  }
}

void fill(const Graph& graph, const Node& node, const Axes& axes, const std::array<Column, 3>& operands, Int* out) {
  if (node.kind == Node::Kind::refinement) {
    fill(axes, operands, out, [&](Int a, Int, Int) { return std::clamp(a, node.range.low, node.range.high); });
    return;
  }
  if (node.op == Opcode::load)
    fill(axes, operands, out, [&](Int a, Int b, Int) { return graph.load(evaluate(Opcode::add, a, b, 0)); });
#define RAMIFY_CASE(name, count, value) \
  if (node.op == Opcode::name)          \
    fill(axes, operands, out, [](Int a, [[maybe_unused]] Int b, [[maybe_unused]] Int c) { return (value); });
  RAMIFY_OPERATIONS(RAMIFY_CASE)
#undef RAMIFY_CASE
}

}  // namespace

const Tabulation::Entry* Tabulation::find(Scalar value) const {
  if (value.node() >= entries_.size()) return nullptr;
  const std::optional<Entry>& entry = entries_[value.node()];
  return entry ? &*entry : nullptr;
}

std::optional<Axes> Tabulation::axes_of(Scalar operand) {
  if (graph_.known(operand)) return Axes{};
  if (const Entry* entry = find(operand)) return entry->axes;
  const Range range = operand.range();
  if (static_cast<Word>(range.high) - static_cast<Word>(range.low) >= longest_axis) return std::nullopt;
  return Axes{inputs_.try_emplace(operand, Axis{operand, range.low, range.high - range.low + 1}).first->second, Axis{}};
}

bool Tabulation::merge(Axes& axes, const Axes& more) const {
  for (const Axis& axis : more) {
    if (axis.input.literal() || axis.input == axes[0].input || axis.input == axes[1].input) continue;
    if (!axes[1].input.literal()) return false;
    axes.at(axes[0].input.literal() ? 0 : 1) = axis;
  }
  if (axes[1].input.literal()) return true;
  // The earlier input is mostly an outer loop's, so its share of the address is worked out there.
  if (axes[1].input < axes[0].input) std::swap(axes[0], axes[1]);
  // Rounded, so that levels of a like size come out alike.
  return std::bit_ceil(static_cast<Word>(axes[0].size)) * std::bit_ceil(static_cast<Word>(axes[1].size)) <=
         static_cast<Word>(largest_);
}

bool Tabulation::admit(Opcode op, std::span<const Scalar> operands) {
  if (allowance_ <= 0) return false;
  Entry made{.axes = {}, .cost = cost_of(op), .depth = 1, .values = {}};
  for (const Scalar operand : operands) {
    const std::optional<Axes> axes = axes_of(operand);
    if (!axes || !merge(made.axes, *axes)) return false;
    if (!is_function(operand)) continue;
    const Entry& entry = *find(operand);
    made.cost += std::min(entry.cost, lookup_cost(entry.axes));
    made.depth = std::max(made.depth, entry.depth + 1);
  }
  if (made.depth > deepest_function || made.axes[0].input.literal()) return false;
  entries_.resize(graph_.nodes.size() + 1);
  entries_.back() = std::move(made);
  return true;
}

bool Tabulation::is_cheaper_as_table(Scalar value) const { return find(value)->cost > lookup_cost(axes(value)); }

const std::vector<Int>* Tabulation::values(Scalar value) {
  Entry& entry = entries_[value.node()].value();
  if (!entry.values.empty()) return &entry.values;
  if (allowance_ <= 0) return nullptr;
  const Node& node = graph_[value];
  std::array<Int, 3> constants{};
  std::array<std::vector<Int>, 3> counting;
  std::array<Column, 3> columns{};
  for (std::size_t n = 0; n < columns.size(); ++n) {
    const Scalar operand = n < node.operands.size() ? node.operands[n] : 0;
    Column& column = columns.at(n);
    const Axes own = axes_of(operand).value();
    if (const auto known = graph_.known(operand)) {
      column.first = &(constants.at(n) = *known);
    } else if (is_function(operand)) {
      const std::vector<Int>* inner = values(operand);
      if (inner == nullptr) return nullptr;
      column.first = inner->data();
    } else {
      counting.at(n).resize(static_cast<std::size_t>(own[0].size));
      std::ranges::generate(counting.at(n), [&, step = Int{0}]() mutable { return own[0].low + step++; });
      column.first = counting.at(n).data();
    }
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (entry.axes.at(axis).input == own[1].input) column.strides.at(axis) = 1;
      if (entry.axes.at(axis).input == own[0].input) column.strides.at(axis) = own[1].size;
    }
    if (graph_.known(operand)) column.strides = {};
  }
  const Int size = entry.axes[0].size * entry.axes[1].size;
  allowance_ -= size;
  entry.values.resize(static_cast<std::size_t>(size));
  fill(graph_, node, entry.axes, columns, entry.values.data());
  return &entry.values;
}

}  // namespace ramify::ir
