// The builder's effects, branches and loops. A branch or a loop without effects floats like any other node.
#include <algorithm>
#include <utility>

#include "ir/builder.hpp"
#include "rules/model/model.hpp"

namespace ramify::ir {
namespace {

constexpr std::size_t deepest_region = 600;
/// Both sides of a branch are run if they cost no more than a misprediction.
constexpr std::size_t misprediction_cost = 32;
constexpr std::size_t loop_cost = 100;

std::vector<Scalar> values_of(const Carried& carried) {
  std::vector<Scalar> values;
  values.reserve(carried.size() + 1);
  for (const Scalar* variable : carried) values.push_back(*variable);
  return values;
}

}  // namespace

void Builder::function(Function which, const std::function<std::vector<Scalar>()>& body) {
  const std::size_t region = add_regions(1);
  moves_ = 0;
  enter(region, 1);
  std::vector<Scalar> yields = body();
  for (Scalar& value : yields) value = cheapest(value);
  graph_.regions[region].yields = std::move(yields);
  leave();
  graph_.functions.at(static_cast<std::size_t>(which)) = region;
}

std::size_t Builder::add_regions(std::size_t count) {
  graph_.regions.resize(graph_.regions.size() + count);
  depths_.resize(graph_.regions.size(), closed);
  return graph_.regions.size() - count;
}

void Builder::enter(std::size_t region, double times) {
  if (open_.size() > deepest_region) throw NotLowered();
  depths_[region] = open_.size();
  open_.push_back({.region = region, .rounds = rounds() * times});
}

/// Returns the region's `needs`.
std::size_t Builder::leave() {
  const Open left = open_.back();
  open_.pop_back();
  depths_[left.region] = closed;
  return left.needs;
}

Scalar Builder::effect(Opcode op, std::vector<Scalar> operands) {
  for (Scalar& operand : operands) operand = cheapest(operand);
  const std::size_t region = open_.back().region;
  const Scalar made = add({.op = op, .operands = std::move(operands), .scope = region, .pinned = true});
  graph_.regions[region].effects.push_back(made.node());
  open_.back().last_use = ++clock_;
  ++cost_;
  return made;
}

void Builder::emit(std::vector<Scalar> operands) {
  effect(Opcode::emit, std::move(operands));
  moves_ += rounds();
  may_pass_move_limit_ = may_pass_move_limit_ || moves_ > rules::most_moves;
}

void Builder::assume(Scalar truth) {
  for (std::vector waiting{truth}; !waiting.empty();) {
    const Scalar part = waiting.back();
    waiting.pop_back();
    if (graph_.known(part) || !within(part.range(), {0, 1})) continue;
    const auto [fact, fresh] = facts_.try_emplace(part);
    if (!fresh && depths_[fact->second] != closed) continue;
    fact->second = open_.back().region;
    if (const auto* both = graph_.operands_of(Opcode::bit_and, part))
      waiting.insert(waiting.end(), both->begin(), both->end());
  }
}

/// Returns the region from which on the truth holds: 0 if it always does.
std::size_t Builder::ensure(Scalar truth) {
  if (truth.range().low > 0) return 0;
  if (const auto fact = facts_.find(truth); fact != facts_.end() && depths_[fact->second] != closed) {
    open_[depths_[fact->second]].last_use = ++clock_;
    return fact->second;
  }
  const auto* values = tabulation_.is_function(truth) ? tabulation_.values(truth) : nullptr;
  if (values != nullptr && std::ranges::find(*values, 0) == values->end()) return 0;
  effect(Opcode::trap_unless, {truth});
  assume(truth);
  return open_.back().region;
}

Scalar Builder::construct(Opcode op, std::vector<Scalar> operands, std::size_t first_region, std::size_t needs) {
  const std::size_t last_region = op == Opcode::branch ? first_region + 1 : first_region;
  const bool pinned = !graph_.regions[first_region].effects.empty() || !graph_.regions[last_region].effects.empty();
  for (Scalar& operand : operands) operand = cheapest(operand);
  const std::size_t scope = pinned ? open_.back().region : open_[std::max<std::size_t>(1, needs)].region;
  const Scalar made =
      add({.op = op, .operands = std::move(operands), .scope = scope, .pinned = pinned, .index = first_region});
  graph_.regions[first_region].owner = graph_.regions[last_region].owner = made.node();
  if (pinned) {
    graph_.regions[scope].effects.push_back(made.node());
    open_.back().last_use = ++clock_;
  }
  return made;
}

Scalar Builder::result(Scalar construct, std::size_t index, Range range) {
  return add({.kind = Node::Kind::result, .operands = {construct}, .range = range, .index = index});
}

/// If-conversion, for sides whose only effects are traps.
bool Builder::convert_to_selects(Scalar truth, std::size_t first_region, const Carried& carried) {
  const std::array sides{graph_.regions[first_region], graph_.regions[first_region + 1]};
  const auto stays_inside = [&](Scalar value) { return depth_of(value) == closed; };
  for (const Region& side : sides) {
    if (std::ranges::any_of(side.yields, stays_inside)) return false;
    for (const std::size_t effect : side.effects) {
      const Node& node = graph_.nodes[effect];
      if (node.op != Opcode::trap_unless || stays_inside(node.operands[0])) return false;
    }
  }
  for (const std::size_t trap : sides[0].effects) trap_unless(select(truth, graph_.nodes[trap].operands[0], 1));
  for (const std::size_t trap : sides[1].effects) trap_unless(select(truth, 1, graph_.nodes[trap].operands[0]));
  for (std::size_t i = 0; i < carried.size(); ++i) *carried[i] = select(truth, sides[0].yields[i], sides[1].yields[i]);
  return true;
}

void Builder::when(Scalar truth, const Carried& carried, const Body& then, const Body& otherwise) {
  if (truth.literal()) {
    if (const Body& taken = truth == 0 ? otherwise : then) taken();
    return;
  }
  const std::vector<Scalar> before = values_of(carried);
  const std::size_t first = add_regions(2);
  const std::size_t cost_before = cost_;
  std::array<Open, 2> sides;
  for (const std::size_t side : {0U, 1U}) {
    for (std::size_t i = 0; i < carried.size(); ++i) *carried[i] = before[i];
    enter(first + side, 1);
    if (side == 0) assume(truth);
    if (const Body& body = side == 0 ? then : otherwise) body();
    graph_.regions[first + side].yields = values_of(carried);
    sides.at(side) = open_.back();
    leave();
  }
  if (cost_ - cost_before <= misprediction_cost && convert_to_selects(truth, first, carried)) return;

  const std::array yields{graph_.regions[first].yields, graph_.regions[first + 1].yields};
  std::size_t needs = 0;
  for (const std::size_t side : {0U, 1U}) {
    depths_[first + side] = open_.size();
    open_.push_back(sides.at(side));
    for (std::size_t i = 0; i < carried.size(); ++i) {
      const Scalar value = yields[0][i] == yields[1][i] ? 0 : cheapest(yields.at(side)[i]);
      note_use(value, open_.size() - 1);
      graph_.regions[first + side].yields[i] = value;
    }
    needs = std::max(needs, leave());
  }
  const Scalar branch = construct(Opcode::branch, {truth}, first, needs);
  for (std::size_t i = 0; i < carried.size(); ++i) {
    const Range range = hull(yields[0][i].range(), yields[1][i].range());
    *carried[i] = yields[0][i] == yields[1][i] ? yields[0][i] : result(branch, i, range);
  }
}

void Builder::if_needed(Scalar truth, const Carried& carried, const Body& body) {
  std::optional<std::vector<Scalar>> floating;
  when(truth, carried, [&] {
    body();
    const auto stays_inside = [&](const Scalar* value) { return depth_of(*value) == open_.size() - 1; };
    if (open_.back().last_use == 0 && std::ranges::none_of(carried, stays_inside)) floating = values_of(carried);
  });
  for (std::size_t i = 0; floating && i < carried.size(); ++i) *carried[i] = (*floating)[i];
}

void Builder::loop(Scalar count, const Carried& carried, Scalar* done, const std::function<void(Scalar)>& body) {
  if (count == 0) return;
  std::vector<Scalar> operands = values_of(carried);
  operands.insert(operands.begin(), count);
  const std::size_t region = add_regions(1);
  const Int last_round = std::max<Int>(1, count.range().high) - 1;
  enter(region, static_cast<double>(last_round) + 1);
  std::vector<Scalar> parameters;
  parameters.reserve(operands.size());
  for (std::size_t i = 0; i < operands.size(); ++i) {
    parameters.push_back(add({.kind = Node::Kind::parameter, .operands = {}, .scope = region, .index = i}));
    if (i > 0) *carried[i - 1] = carried[i - 1] == done ? 0 : parameters[i];
  }
  body(narrow(parameters[0], {0, last_round}));
  std::vector<Scalar> yields = values_of(carried);
  yields.push_back(done != nullptr ? *done : 0);
  for (Scalar& value : yields) {
    value = cheapest(value);
    note_use(value, open_.size() - 1);
  }
  graph_.regions[region].parameters = std::move(parameters);
  graph_.regions[region].yields = yields;
  const std::size_t needs = leave();
  const Scalar loop = construct(Opcode::loop, operands, region, needs);
  for (std::size_t i = 0; i < carried.size(); ++i)
    *carried[i] = result(loop, i, hull(operands[i + 1].range(), yields[i].range()));
  cost_ += loop_cost;
}

}  // namespace ramify::ir
