// Checks calls of a file's own functions and of the built-in ones.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "rules/check/expressions.hpp"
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
    {"cell", Op::point, cell_type, 2, {integer_type, integer_type}},
    {"dir", Op::point, direction_type, 2, {integer_type, integer_type}},
    {"row", Op::row, cells_type, 1, {integer_type}},
    {"column", Op::column, cells_type, 1, {integer_type}},
    {"marked", Op::marked, cells_type, 1, {Type{Kind::string}}},
    {"flood", Op::flood, cells_type, 3, {cells_type, cells_type, Type{Kind::direction, 1}}},
    {"has_line", Op::has_line, boolean_type, 2, {cells_type, integer_type}},
    {"ray", Op::ray, cells_type, 3, {cell_type, direction_type, cells_type}},
    {"first", Op::first, cell_type, 1, {cells_type}},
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

void need_arguments(const Node& call, std::size_t count) {
  if (call.parts.size() - 1 == count) return;
  throw Fault(
      fmt::format("{} takes {}, not {}", call.parts[0].text, counted(count, "argument"), call.parts.size() - 1));
}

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

/// Says where a function was called from, once however deep the calls go.
class FaultInCall : public Fault {
 public:
  using Fault::Fault;
};

}  // namespace

std::vector<std::string> ExpressionChecker::built_in_functions() {
  std::vector<std::string> names{"len", "indices", "index", "symbols", "subsets", "find"};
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
  if (auto plain = call_plain(node)) return std::move(*plain);
  if ((word == "min" || word == "max") && node.parts.size() > 2) return call_extreme(node);
  if (std::ranges::find(reductions, word, &Reducing::name) != reductions.end()) return call_reduction(node);
  if (word == "find") return call_find(node);
  if (word == "subsets") return call_subsets(node);
  if (word == "len" || word == "indices" || word == "index" || word == "symbols") return call_on_collection(node);
  if (word == "range") throw Fault("a range is written a..b, with both ends included", callee.place);
  throw Fault(fmt::format("{} is {}, not a function", word, describe(model_, name(callee).type)), callee.place);
}

void ExpressionChecker::check_function(const Global& function) {
  const std::vector<Node>& parameters = function.definition->parts[1].parts;
  if (parameters.empty()) {
    instantiate(function, {});
    return;
  }
  const Scope::Inside inside(scope_, function);
  for (const Node& parameter : parameters) {
    if (scope_.local(parameter.text) != nullptr)
      throw Fault(quote(parameter.text) + " is already a parameter", parameter.place);
    scope_.bind({parameter.text, {}});
  }
  check_names(function.definition->parts[2]);
}

std::size_t ExpressionChecker::instantiate(const Global& function, const std::vector<Type>& types) {
  if (const auto known = instances_.find({function.definition, types}); known != instances_.end()) {
    deepest_ = std::max(deepest_, depth_ + function_depths_[known->second]);
    return known->second;
  }
  const Scope::Inside inside(scope_, function);
  for (std::size_t i = 0; i < types.size(); ++i) scope_.bind({function.definition->parts[1].parts[i].text, types[i]});
  const std::size_t deepest_outside = std::exchange(deepest_, depth_);
  Expr body = check(function.definition->parts[2]);
  model_.functions.push_back({types, std::move(body)});
  function_depths_.push_back(deepest_ - depth_);
  deepest_ = std::max(deepest_, deepest_outside);
  return instances_[{function.definition, types}] = model_.functions.size() - 1;
}

Expr ExpressionChecker::call_function(const Node& node, const Global& function) {
  need_arguments(node, function.definition->parts[1].parts.size());
  std::vector<Expr> args;
  std::vector<Type> types;
  for (std::size_t i = 1; i < node.parts.size(); ++i) types.push_back(args.emplace_back(check(node.parts[i])).type);
  std::size_t instance = 0;
  try {
    instance = instantiate(function, types);
  } catch (const FaultInCall&) {
    throw;
  } catch (const Fault& fault) {
    throw FaultInCall(fmt::format("{} (in {}, as called on line {})", fault.what(), node.parts[0].text,
                                  line_of(model_.source, node.place)),
                      fault.place);
  }
  return make(Op::call, model_.functions[instance].body.type, node.place, std::move(args), instance);
}

std::optional<Expr> ExpressionChecker::call_plain(const Node& node) {
  const auto* plain = std::ranges::find(plain_functions, node.parts[0].text, &Plain::name);
  if (plain == plain_functions.end()) return std::nullopt;
  need_arguments(node, plain->count);
  if (plain->result == cells_type || plain->result == cell_type) need_board(node.place);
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

Expr ExpressionChecker::call_find(const Node& node) {
  need_arguments(node, 2);
  const Variable* array = array_named(node.parts[1]);
  if (array == nullptr) {
    Expr list = check(node.parts[1], {Kind::unknown, 1}, "argument 1 of find");
    Expr wanted = check(node.parts[2], list.type.item(), "argument 2 of find");
    return make(Op::locate, {}, node.place, operands(std::move(list), std::move(wanted)), 1);
  }
  Loop loop = loop_over(node.parts[1]);
  Expr element = loop.item.args[0];
  Expr wanted = check(node.parts[2], array->type, "argument 2 of find");
  loop.clauses.push_back(make(Op::equal, boolean_type, node.place, operands(std::move(loop.item), std::move(wanted))));
  loop.item = std::move(element);
  Expr found = reduce(Reduction::first, {}, node.place, std::move(loop));
  if (!found.is_constant()) found.value = Int{1};
  const Value indices = array->domain.is_cells() ? Value(items_of(model_.board, array->domain)) : array->domain;
  return make(Op::item, array->index_type, node.place,
              operands(constant(indices, array->index_type.list(), node.place, array->from_level), std::move(found)),
              1);
}

Expr ExpressionChecker::call_on_collection(const Node& node) {
  need_arguments(node, 1);
  const std::string& word = node.parts[0].text;
  if (word == "symbols") return symbols(check(node.parts[1], cells_type, "the argument of symbols"), node.place);
  if (word == "index") {
    Expr wanted = check(node.parts[1], cell_type, "the argument of index");
    return make(
        Op::locate, {}, node.place,
        operands(constant(model_.board.cells(), cells_type, node.place, model_.board_from_level), std::move(wanted)));
  }
  if (const Variable* array = array_named(node.parts[1])) {
    if (word == "len") return constant(static_cast<Int>(array->size()), {}, node.place, array->from_level);
    return constant(array->domain, array->domain.is_cells() ? cells_type : array->index_type.list(), node.place,
                    array->from_level);
  }
  Expr collection = check(node.parts[1]);
  if (word == "len" && collection.type == cells_type)
    return make(Op::size, {}, node.place, operands(std::move(collection)));
  if (!collection.type.is_list()) {
    throw Fault(fmt::format("{} does not apply to {}", word, describe(model_, collection.type)), collection.place);
  }
  Expr length = make(Op::length, {}, node.place, operands(std::move(collection)));
  if (word == "len") return length;
  Expr last = make(Op::subtract, {}, node.place, operands(std::move(length), constant(Int{1}, {}, node.place)));
  return make(Op::range, integer_type.list(), node.place, operands(constant(Int{0}, {}, node.place), std::move(last)));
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
