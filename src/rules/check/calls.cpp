// Checks calls of the built-in functions that library.cpp cannot state.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "rules/check/codes.hpp"
#include "rules/check/expressions.hpp"
#include "rules/check/location.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

struct Plain {
  std::string_view name;
  Op op;
  Type result;
  std::size_t count;
  std::array<Type, 3> parameters;
};

constexpr std::array<Plain, 11> plain_functions{{
    {"abs", Op::absolute, integer_type, 1, {integer_type}},
    {"isqrt", Op::square_root, integer_type, 1, {integer_type}},
    {"gcd", Op::gcd, integer_type, 2, {integer_type, integer_type}},
    {"cell", Op::point, cell_type, 2, {integer_type, integer_type}},
    {"dir", Op::point, direction_type, 2, {integer_type, integer_type}},
    {"row", Op::row, cells_type, 1, {integer_type}},
    {"column", Op::column, cells_type, 1, {integer_type}},
    {"marked", Op::marked, cells_type, 1, {Type{Kind::string}}},
    {"flood", Op::flood, cells_type, 3, {cells_type, cells_type, Type{Kind::direction, 1}}},
    {"has_line", Op::has_line, boolean_type, 2, {cells_type, integer_type}},
    {"ray", Op::ray, cells_type, 3, {cell_type, direction_type, cells_type}},
}};

struct Reducing {
  std::string_view name;
  Reduction reduction;
  Type item;
  Type result;
};

constexpr std::array<Reducing, 7> reductions{{
    {"any", Reduction::any, boolean_type, boolean_type},
    {"all", Reduction::all, boolean_type, boolean_type},
    {"count", Reduction::sum, boolean_type, integer_type},
    {"sum", Reduction::sum, integer_type, integer_type},
    {"min", Reduction::least, integer_type, integer_type},
    {"max", Reduction::greatest, integer_type, integer_type},
    {"union", Reduction::unite, cells_type, cells_type},
}};

/// Appends every choice of `size` of the list's items, in the order of their indices.
void add_subsets(Evaluator& evaluator, const Value& list, Int size, std::vector<Value>& subsets) {
  if (size < 0) return;
  std::vector<Int> chosen;
  for (Int next = 0;; ++next) {
    evaluator.spend(1 + chosen.size());
    const Int missing = size - std::ssize(chosen);
    if (missing == 0) {
      std::vector<Value> subset;
      subset.reserve(chosen.size());
      for (const Int at : chosen) subset.push_back(list[at]);
      subsets.emplace_back(std::move(subset));
    }
    if (missing > 0 && missing <= list.size() - next) {
      chosen.push_back(next);
    } else if (chosen.empty()) {
      return;
    } else {
      next = chosen.back();
      chosen.pop_back();
    }
  }
}

/// Those with a member of their own.
constexpr std::array<std::string_view, 10> other_functions{"len",     "indices", "index", "symbol", "symbols",
                                                           "subsets", "find",    "first", "argmin", "argmax"};

}  // namespace

std::vector<std::string> ExpressionChecker::built_in_functions() {
  std::vector<std::string> names = Library::names();
  names.insert(names.end(), other_functions.begin(), other_functions.end());
  for (const Plain& plain : plain_functions) names.emplace_back(plain.name);
  for (const Reducing& reducing : reductions) names.emplace_back(reducing.name);
  return names;
}

/// A value that shares a built-in function's name does not hide it: only a `def` does.
Expr ExpressionChecker::call(const Node& node) {
  const Node& callee = node.parts[0];
  const std::string& word = callee.text;
  const Global* global = scope_.global(word);
  if (global != nullptr && global->role == Global::Role::function) return call_function(node, *global);
  if (global != nullptr && global->role == Global::Role::enumeration &&
      !model_.enumerations[global->index].fields.empty())
    return make_record(*this, node, global->index);
  if (const auto part = node.parts.size() == 2 ? part_named(*this, node.parts[1]) : std::nullopt;
      part && part->is_list() && word == "last") {
    return load(*this, last_at(*this, location_of(*this, node.parts[1]), node.place));
  }
  if (library_.offers(word) && library_.has(word, node.parts.size() - 1)) {
    std::vector<Expr> args;
    for (std::size_t i = 1; i < node.parts.size(); ++i) args.push_back(check(node.parts[i]));
    return library_.call(word, node.place, std::move(args));
  }
  if (auto plain = call_plain(node)) return std::move(*plain);
  if ((word == "min" || word == "max") && node.parts.size() > 2) return call_extreme(node);
  if (std::ranges::find(reductions, word, &Reducing::name) != reductions.end()) return call_reduction(node);
  if (word == "argmin" || word == "argmax") return call_argument_of_extreme(node);
  if (word == "find") return call_find(node);
  if (word == "first") return call_first(node);
  if (word == "subsets") return call_subsets(node);
  if (word == "index" || word == "symbol") return call_on_cell(node);
  if (word == "len" || word == "indices" || word == "symbols") return call_on_collection(node);
  if (const auto count = library_.parameters(word); count && library_.offers(word)) need_arguments(node, *count);
  if (word == "range") throw Fault("a range is written a..b, with both ends included", callee.place);
  throw Fault(fmt::format("{} is {}, not a function", word, describe(model_, name(callee).type)), callee.place);
}

std::optional<Expr> ExpressionChecker::call_plain(const Node& node) {
  const auto plain = std::ranges::find(plain_functions, node.parts[0].text, &Plain::name);
  if (plain == plain_functions.end()) return std::nullopt;
  need_arguments(node, plain->count);
  if (plain->result == cells_type || plain->result == cell_type) need_board(node.place);
  if (plain->op == Op::ray || plain->op == Op::flood) library_.close_walls();
  std::vector<Expr> args;
  args.reserve(plain->count);
  for (std::size_t i = 0; i < plain->count; ++i) {
    args.push_back(
        check(node.parts[i + 1], plain->parameters.at(i), fmt::format("argument {} of {}", i + 1, plain->name)));
  }
  return make(plain->op, plain->result, node.place, std::move(args));
}

Expr ExpressionChecker::call_reduction(const Node& node) {
  const Reducing& reducing = *std::ranges::find(reductions, node.parts[0].text, &Reducing::name);
  need_arguments(node, 1);
  if (reducing.result == cells_type) need_board(node.place);
  Loop loop = loop_over(node.parts[1]);
  const bool of_nothing = loop.clauses[0].args[0].type.kind == Kind::unknown;
  if (!of_nothing) require(loop.item, reducing.item, fmt::format("each item of {}", reducing.name));
  return reduce(reducing.reduction, reducing.result, node.place, std::move(loop));
}

Expr ExpressionChecker::call_extreme(const Node& node) {
  const std::string& word = node.parts[0].text;
  std::vector<Expr> args;
  for (std::size_t i = 1; i < node.parts.size(); ++i)
    args.push_back(check(node.parts[i], {}, "each argument of " + word));
  // Paired off in rounds, so that many arguments make no deep tree.
  for (std::size_t next = 0; next + 1 < args.size(); next += 2) {
    args.push_back(make(word == "min" ? Op::least : Op::greatest, {}, node.place,
                        operands(std::move(args[next]), std::move(args[next + 1]))));
  }
  return std::move(args.back());
}

/// Of a comprehension, the value of its first name. Of a list or an array, the index.
Expr ExpressionChecker::call_argument_of_extreme(const Node& node) {
  need_arguments(node, 1);
  const std::string& word = node.parts[0].text;
  Expr keys = check(node.parts[1], integer_type.list(), "the argument of " + word);
  Node names = node.parts[1];
  const bool is_loop = names.kind == Node::Kind::comprehension;
  if (is_loop) names.parts[0] = {Node::Kind::name, names.parts[1].text, names.parts[1].place, {}};
  return library_.call('_' + word, node.place, operands(is_loop ? check(names) : indices(names), std::move(keys)));
}

Expr ExpressionChecker::call_find(const Node& node) {
  need_arguments(node, 2);
  const auto part = part_named(*this, node.parts[1]);
  if (!part || !part->is_array()) {
    Expr list = listed(check(node.parts[1]));
    require(list, {Kind::unknown, 1}, "argument 1 of find");
    Expr wanted = check(node.parts[2], list.type.item(), "argument 2 of find");
    return make(Op::locate, {}, node.place, operands(std::move(list), std::move(wanted)), sought_item);
  }
  Loop loop = loop_over(node.parts[1]);
  Expr element = make(Op::local, {}, node.place, {}, loop.clauses.back().slot);
  Expr wanted = check(node.parts[2], loop.item.type, "argument 2 of find");
  loop.clauses.push_back(make(Op::equal, boolean_type, node.place, operands(std::move(loop.item), std::move(wanted))));
  loop.item = std::move(element);
  Expr found = reduce(Reduction::first, {}, node.place, std::move(loop));
  if (!found.is_constant()) found.value = Int{1};
  const Domain& index = part->next_index();
  const Value all = index.values.is_cells() ? Value(items_of(model_.board, index.values)) : index.values;
  return make(Op::item, index.type, node.place,
              operands(constant(all, index.type.list(), node.place, index.from_level), std::move(found)), 1);
}

Expr ExpressionChecker::call_first(const Node& node) {
  need_arguments(node, 1);
  const Node& argument = node.parts[1];
  if (argument.kind == Node::Kind::comprehension && argument.text != "{") {
    Loop loop = loop_over(argument);
    const Type type = loop.item.type;
    return reduce(Reduction::first, type, node.place, std::move(loop));
  }
  Expr all = listed(check(argument));
  const Type item = all.type.item();
  if (all.type.is_list()) return make(Op::item, item, node.place, operands(std::move(all), integer(0, node.place)));
  require(all, cells_type, "argument 1 of first");
  return make(Op::first, cell_type, node.place, operands(std::move(all)));
}

Expr ExpressionChecker::call_on_cell(const Node& node) {
  need_arguments(node, 1);
  const std::string& word = node.parts[0].text;
  const bool from_level = model_.board_from_level;
  Expr wanted = check(node.parts[1], cell_type, "the argument of " + word);
  Expr index = make(Op::locate, {}, node.place,
                    operands(constant(model_.board.cells(), cells_type, node.place, from_level), std::move(wanted)));
  if (word == "index") return index;
  std::vector<Value> drawn;
  for (const std::size_t place : model_.board.cells().places()) drawn.emplace_back(intern(model_.board.symbol(place)));
  return build(Op::item, {Kind::string}, constant(std::move(drawn), {Kind::string, 1}, node.place, from_level),
               std::move(index));
}

Expr ExpressionChecker::call_on_collection(const Node& node) {
  need_arguments(node, 1);
  const std::string& word = node.parts[0].text;
  const Node& argument = node.parts[1];
  if (word == "symbols") return symbols(check(argument, cells_type, "the argument of symbols"), node.place);
  Expr result = word == "len" ? size_of(argument, word) : indices(argument);
  result.place = node.place;
  return result;
}

/// `word` is the function that asks.
Expr ExpressionChecker::size_of(const Node& node, std::string_view word) {
  const auto part = part_named(*this, node);
  if (part && (part->is_array() || part->is_list())) return length_at(*this, location_of(*this, node));
  Expr collection = listed(check(node));
  if (!collection.type.is_list() && (word != "len" || collection.type != cells_type))
    throw Fault(fmt::format("{} does not apply to {}", word, describe(model_, collection.type)), collection.place);
  return length(std::move(collection));
}

Expr ExpressionChecker::indices(const Node& node) {
  if (const auto part = part_named(*this, node); part && part->is_array())
    return values_of(part->next_index(), node.place);
  Expr last = build(Op::subtract, {}, size_of(node, "indices"), integer(1, node.place));
  return build(Op::range, integer_type.list(), integer(0, node.place), std::move(last));
}

Expr ExpressionChecker::call_subsets(const Node& node) {
  need_arguments(node, 2);
  const Expr items = check(node.parts[1], {Kind::unknown, 1}, "argument 1 of subsets");
  const Expr sizes = check(node.parts[2], integer_type.list(), "argument 2 of subsets");
  if (std::min(items.lowest_local, sizes.lowest_local) != SIZE_MAX)
    throw Fault("the arguments of subsets must be constant");
  const Value list = constant_value(items, "argument 1 of subsets");
  const Value wanted = constant_value(sizes, "argument 2 of subsets");
  std::vector<Value> subsets;
  for (Int at = 0; at < wanted.size(); ++at) {
    evaluator_.spend(1);
    add_subsets(evaluator_, list, wanted[at].number(), subsets);
  }
  return constant(std::move(subsets), items.type.list(), node.place, items.from_level || sizes.from_level);
}

Expr ExpressionChecker::symbols(const Expr& cells, Place place) {
  std::set<std::string> sorted;
  if (cells.lowest_local != SIZE_MAX) throw Fault("the argument of symbols must be constant", cells.place);
  const Value set = constant_value(cells, "the argument of symbols");
  for (const std::size_t at : set.cells().places()) {
    if (!model_.board.symbol(at).empty()) sorted.insert(model_.board.symbol(at));
  }
  std::vector<Value> strings;
  strings.reserve(sorted.size());
  for (const std::string& symbol : sorted) strings.emplace_back(intern(symbol));
  return constant(std::move(strings), {Kind::string, 1}, place, cells.from_level);
}

}  // namespace ramify::rules
