#include "ir/builder.hpp"

#include <algorithm>
#include <utility>

namespace ramify::ir {
namespace {

constexpr std::size_t most_nodes = 300'000;
constexpr std::size_t most_table_words = std::size_t{1} << 22;

bool is_comparison(Opcode op) { return op >= Opcode::equal && op != Opcode::select; }

}  // namespace

Range Scalar::range() const { return builder_ == nullptr ? Range{number_, number_} : builder_->graph()[*this].range; }

Scalar apply(Opcode op, Scalar a, Scalar b, Scalar c) {
  for (const Scalar operand : {a, b, c}) {
    if (operand.builder() != nullptr) return operand.builder()->operation(op, a, b, c);
  }
  return evaluate(op, a.range().low, b.range().low, c.range().low);
}

std::size_t Builder::HashForm::operator()(const Form& form) const {
  auto hash = static_cast<std::size_t>(form.op);
  for (const Scalar operand : form.operands) hash = (hash * 1'000'003) + operand.node();
  return hash;
}

// A level's tables are made again for each level of a pack, so they are kept smaller.
Builder::Builder(Binding binding) : binding_(binding), tabulation_(graph_, binding == Binding::data ? 1024 : 2048) {
  graph_.nodes.reserve(1024);
  made_.reserve(1024);
}

Module Builder::finish(std::size_t words) && {
  Module module = schedule(std::move(graph_));
  module.words = words;
  module.may_pass_move_limit = may_pass_move_limit_;
  return module;
}

std::size_t Builder::depth_of(Scalar value) const {
  return value.builder() == nullptr ? 0 : depths_[graph_[value].scope];
}

void Builder::note_use(Scalar value, std::size_t depth) {
  const std::size_t from = depth_of(value);
  for (; depth > from; --depth) open_[depth].needs = std::max(open_[depth].needs, from);
}

/// It stands no further out than its operands, nor than the scope that it comes with.
Scalar Builder::add(Node node) {
  if (graph_.nodes.size() >= most_nodes) throw NotLowered();
  std::size_t depth = depths_[node.scope];
  for (const Scalar operand : node.operands) depth = std::max(depth, depth_of(operand));
  for (const Scalar operand : node.operands) note_use(operand, depth);
  node.scope = open_.at(depth).region;
  graph_.nodes.push_back(std::move(node));
  return {*this, graph_.nodes.size() - 1};
}

Scalar Builder::known(Int value, bool from_level) {
  if (!is_data(from_level)) return value;
  return add({.kind = Node::Kind::level, .operands = {}, .range = {value, value}});
}

Scalar Builder::operation(Opcode op, Scalar a, Scalar b, Scalar c) {
  const Form form{op, {a, b, c}};
  if (const auto found = made_.find(form); found != made_.end()) return found->second;
  Scalar value;
  if (const auto simpler = simplify(graph_, op, a, b, c)) {
    value = *simpler;
  } else if (graph_.known(a) && graph_.known(b) && graph_.known(c)) {
    value = known(evaluate(op, a.range().low, b.range().low, c.range().low), true);
  } else {
    // A level's mask says too much of that level: a word that happens to hold one cell would pass for a truth.
    const bool is_bitwise = op >= Opcode::bit_and && op <= Opcode::bit_clear;
    const auto loosely = [&](Scalar x) { return is_bitwise && !x.literal() && graph_.known(x) ? any_word : x.range(); };
    const Range range = range_of(op, loosely(a), loosely(b), c.range());
    value = is_comparison(op) && range.low == range.high ? range.low : instruction(op, form.operands, range);
  }
  return made_[form] = value;
}

/// A function of few axes keeps its operands as they are, since a table of it may make them needless.
Scalar Builder::instruction(Opcode op, std::array<Scalar, 3> operands, Range range) {
  Node node{.op = op, .operands = {operands.begin(), operands.begin() + describe(op).operands}, .range = range};
  if (!tabulation_.admit(op, node.operands)) {
    for (Scalar& operand : node.operands) operand = cheapest(operand);
    ++cost_;
  }
  return add(std::move(node));
}

/// The value as the finished code is to get it.
Scalar Builder::cheapest(Scalar value) {
  if (!tabulation_.is_function(value)) return value;
  if (const auto found = cheapest_.find(value); found != cheapest_.end()) return found->second;
  if (const auto* values = tabulation_.is_cheaper_as_table(value) ? tabulation_.values(value) : nullptr)
    return cheapest_[value] = tabulated(value, *values);
  Node node = graph_[value];
  for (Scalar& operand : node.operands) operand = cheapest(operand);
  return cheapest_[value] = node.operands == graph_[value].operands ? value : add(std::move(node));
}

Scalar Builder::tabulated(Scalar value, const std::vector<Int>& values) {
  const auto [outer, inner] = tabulation_.axes(value);
  const auto [least, most] = std::ranges::minmax(values);
  const bool may_be_mask = value.range() == any_word && binding_ == Binding::data;
  const Range range = may_be_mask ? any_word : intersect({least, most}, value.range());
  const Int first = table(values).range().low;
  const auto wrapping = [](Int number) { return static_cast<Word>(number); };
  const Scalar origin = known(
      static_cast<Int>(wrapping(first) - (wrapping(outer.low) * wrapping(inner.size)) - wrapping(inner.low)), true);
  Scalar row = outer.input;
  if (!inner.input.literal()) {
    // Tables with the same axes share this. It is made bare, so that it is not taken for a function to tabulate.
    const auto [found, fresh] = made_.try_emplace({Opcode::loop, {outer.input, inner.input}});
    Scalar& place = found->second;
    if (fresh) {
      place = add({.op = Opcode::multiply, .operands = {outer.input, known(inner.size, true)}});
      place = add({.op = Opcode::add, .operands = {place, inner.input}});
    }
    row = place;
  }
  return add({.op = Opcode::load, .operands = {origin, row}, .range = range});
}

Scalar Builder::key(Scalar word) {
  const std::size_t function = open_.at(1).region;
  const Form form{Opcode::key, {word, static_cast<Int>(function)}};
  if (!made_.contains(form)) made_[form] = add({.op = Opcode::key, .operands = {cheapest(word)}, .scope = function});
  return made_[form];
}

Scalar Builder::table(std::span<const Int> words, Int width) {
  std::vector<Int>& tables = graph_.tables;
  if (tables.size() + words.size() > most_table_words) throw NotLowered();
  const Int address = (static_cast<Int>(tables.size()) + width - 1) / width * width;
  tables.resize(static_cast<std::size_t>(address));
  tables.insert(tables.end(), words.begin(), words.end());
  return known(address, true);
}

Scalar Builder::load(Scalar table, Scalar row, Int width, Int column, bool is_mask) {
  const Form form{Opcode::load, {table + column, row * width}};
  if (const auto found = made_.find(form); found != made_.end()) return found->second;
  const auto [base, offset, unused] = form.operands;
  const Range addresses = range_of(Opcode::add, base.range(), offset.range(), {});
  if (graph_.known(base) && graph_.known(offset)) return made_[form] = known(graph_.load(addresses.low), true);
  Range range = any_word;
  if (!is_mask && addresses.low >= 0 && addresses.high - addresses.low < Int{1} << 16) {
    Int address = addresses.low + runtime::floor_modulo(column - addresses.low, width);
    range = {graph_.load(address), graph_.load(address)};
    for (; address <= addresses.high; address += width)
      range = hull(range, {graph_.load(address), graph_.load(address)});
  }
  const Scalar loaded = instruction(Opcode::load, form.operands, range);
  return made_[form] = loaded;
}

Scalar Builder::narrow(Scalar value, Range range) {
  if (!graph_.known(value)) graph_.nodes[value.node()].range = intersect(value.range(), range);
  return value;
}

Scalar Builder::refine(Scalar value, Range range, std::size_t scope) {
  if (scope == 0) return narrow(value, range);
  Node node{
      .kind = Node::Kind::refinement, .operands = {value}, .range = intersect(value.range(), range), .scope = scope};
  // Of an input it is a new input, whose narrower range makes smaller tables.
  if (!tabulation_.is_function(value) || !tabulation_.admit(Opcode::add, node.operands))
    node.operands[0] = cheapest(value);
  return add(std::move(node));
}

Scalar Builder::checked(Scalar value, Range range, Scalar truth) { return refine(value, range, ensure(truth)); }

std::vector<Scalar> Builder::shared(std::vector<Scalar> inputs, const std::function<std::vector<Scalar>()>& make) {
  if (const auto found = shared_.find(inputs); found != shared_.end() && depths_[found->second.scope] != closed) {
    open_[depths_[found->second.scope]].last_use = ++clock_;
    return found->second.values;
  }
  const std::uint64_t began = clock_;
  std::vector<Scalar> values = make();
  // The values stand for the checks that came with them, so they are valid only where those have been made.
  std::size_t depth = open_.size() - 1;
  while (depth > 1 && open_[depth].last_use <= began) --depth;
  for (const Scalar value : values) depth = std::max(depth, depth_of(value));
  shared_.insert_or_assign(std::move(inputs), Shared{values, open_[depth].region});
  return values;
}

}  // namespace ramify::ir
