#include "rules/check/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace ramify::rules {
namespace {

using Role = Global::Role;

constexpr std::uint64_t most_steps = 10'000'000;
constexpr std::size_t deepest_allowed = 1000;

/// Unlike other faults, it is not put off until the expression is needed.
class TooLong : public Fault {
 public:
  using Fault::Fault;
};

void limit_steps(std::uint64_t steps) {
  if (steps > most_steps) throw TooLong("working out the constants is past the limit of 10 million steps");
}

Value directions(std::size_t first) {
  std::vector<Value> four;
  for (std::size_t i = first; i < first + 4; ++i) four.emplace_back(named_directions.at(i).step);
  return four;
}

std::vector<std::string> built_in_names() {
  std::vector<std::string> names{"true",  "false", "A",     "B",          "players",
                                 "mover", "other", "board", "orthogonal", "diagonal"};
  for (const NamedDirection& named : named_directions) names.emplace_back(named.name);
  return names;
}

}  // namespace

std::optional<Type> unify(Type a, Type b) {
  if (a.kind == Kind::unknown && a.depth <= b.depth) return b;
  if (b.kind == Kind::unknown && b.depth <= a.depth) return a;
  if (a == b) return a;
  if (a.depth == b.depth && Type{a.kind}.is_number() && Type{b.kind}.is_number()) return Type{Kind::integer, a.depth};
  return std::nullopt;
}

ExpressionChecker::ExpressionChecker(Model& model) : model_(model), evaluator_(model, limit_steps) {
  evaluator_.look_at(model.start);
}

Expr ExpressionChecker::constant(Value value, Type type, Place place, bool from_level) {
  Expr expr;
  expr.from_level = from_level;
  expr.type = type;
  expr.place = place;
  expr.value = std::move(value);
  return expr;
}

Expr ExpressionChecker::make(Op op, Type type, Place place, std::vector<Expr> args, std::size_t slot) {
  Expr expr = constant({}, type, place);
  expr.op = op;
  expr.slot = slot;
  expr.args = std::move(args);
  expr.reads_position =
      op == Op::read || op == Op::mover || (op == Op::call && model_.functions[slot].body.reads_position);
  if (op == Op::local) expr.lowest_local = slot;
  expr.from_level = (type.kind == Kind::cells && model_.board_from_level) ||
                    (op == Op::call && model_.functions[slot].body.from_level);
  for (const Expr& arg : expr.args) {
    expr.from_level = expr.from_level || arg.from_level;
    expr.reads_position = expr.reads_position || arg.reads_position;
    expr.lowest_local = std::min(expr.lowest_local, arg.lowest_local);
  }
  // These bind the locals from `slot` up.
  if ((op == Op::reduce || op == Op::let) && expr.lowest_local >= slot) expr.lowest_local = SIZE_MAX;
  if (op == Op::each || op == Op::reduce) return expr;
  return fold(std::move(expr));
}

/// An expression that faults stays as it is: it may be in a branch that is never taken.
Expr ExpressionChecker::fold(Expr expr) {
  if (expr.reads_position || expr.lowest_local != SIZE_MAX) return expr;
  try {
    Value value = evaluator_.evaluate(expr);
    if (value.weight() > most_steps) limit_steps(value.weight());
    return constant(std::move(value), expr.type, expr.place, expr.from_level);
  } catch (const TooLong&) {
    throw;
  } catch (const Fault&) {
    evaluator_.spend(100);
    return expr;
  }
}

Int ExpressionChecker::intern(const std::string& text) {
  const auto [found, fresh] = interned_.emplace(text, static_cast<Int>(model_.strings.size()));
  if (fresh) model_.strings.push_back(text);
  return found->second;
}

void ExpressionChecker::require(const Expr& expr, Type wanted, std::string_view what) const {
  if (unify(expr.type, wanted)) return;
  std::string advice;
  if (wanted.is(Kind::cells) && expr.type.is(Kind::cell)) advice = "; a set of one cell is written {c}";
  if (wanted.is(Kind::boolean) && expr.type.is_number()) advice = "; compare it, as in 'x != 0'";
  if (wanted.is(Kind::boolean) && expr.type.is(Kind::cells)) advice = "; compare it, as in 'S != {}'";
  throw Fault(
      fmt::format("{} must be {}, not {}{}", what, describe(model_, wanted), describe(model_, expr.type), advice),
      expr.place);
}

Expr ExpressionChecker::check(const Node& node, Type wanted, std::string_view what) {
  Expr expr = check(node);
  require(expr, wanted, what);
  return expr;
}

Value ExpressionChecker::constant_value(const Expr& expr, std::string_view what) {
  if (expr.reads_position)
    throw Fault(fmt::format("{} must be constant, but this reads the position", what), expr.place);
  return evaluator_.evaluate(expr);
}

Expr ExpressionChecker::check(const Node& node) {
  deepest_ = std::max(deepest_, ++depth_);
  try {
    if (deepest_ > deepest_allowed)
      throw Fault("expressions and the functions they call nest past the limit of 1,000 levels");
    evaluator_.spend(4);
    Expr expr = dispatch(node);
    if (expr.type.depth > 200) throw Fault("lists nest past the limit of 200 levels");
    --depth_;
    return expr;
  } catch (Fault& fault) {
    if (!fault.place) fault.place = node.place;
    throw;
  }
}

Expr ExpressionChecker::dispatch(const Node& node) {
  switch (node.kind) {
    case Node::Kind::number:
      return number(node);
    case Node::Kind::string:
      return constant(intern(node.text), {Kind::string}, node.place);
    case Node::Kind::name:
      return name(node);
    case Node::Kind::unary:
      return unary(node);
    case Node::Kind::operation:
      return operation(node);
    case Node::Kind::comparison:
      return comparison(node);
    case Node::Kind::logic: {
      std::vector<Expr> parts;
      parts.reserve(node.parts.size());
      for (const Node& part : node.parts)
        parts.push_back(check(part, {Kind::boolean}, "each side of " + quote(node.text)));
      return logic(node.text == "and" ? Op::both : Op::either, node.place, std::move(parts));
    }
    case Node::Kind::conditional:
      return conditional(node);
    case Node::Kind::call:
      return call(node);
    case Node::Kind::index:
      return index(node);
    case Node::Kind::field: {
      Expr point = check(node.parts[0]);
      if (node.text != "x" && node.text != "y") throw Fault("the only fields are .x and .y");
      if (!point.type.is(Kind::direction)) require(point, {Kind::cell}, "what has ." + node.text);
      return make(node.text == "x" ? Op::x_of : Op::y_of, {}, node.place, operands(std::move(point)));
    }
    case Node::Kind::list:
      return list(node);
    case Node::Kind::set:
      return set(node);
    default:
      return comprehension(node);
  }
}

Expr ExpressionChecker::number(const Node& node) const {
  std::string digits = node.text;
  std::erase(digits, '_');
  if (const auto value = parse_integer(digits)) return constant(*value, {}, node.place);
  if (digits.find_first_not_of("0123456789") == std::string::npos)
    throw Fault("overflow: this number does not fit in 64 bits");
  throw Fault(quote(text_of(model_.source, node.place)) + " is not a number; a product is written with '*'");
}

Expr ExpressionChecker::name(const Node& node) {
  if (const Local* local = scope_.local(node.text))
    return make(Op::local, local->type, node.place, {}, scope_.slot_of(*local));
  const Global* global = scope_.global(node.text);
  if (global == nullptr) {
    if (auto built_in = built_in_name(node)) return std::move(*built_in);
    fail_unknown(node);
  }
  if (global->role == Role::function) throw Fault(fmt::format("{0} is a function; call it as {0}(...)", node.text));
  if (global->role == Role::constant) {
    const Constant& named = model_.constants[global->index];
    return constant(named.value, named.type, node.place, named.from_level);
  }
  if (global->role == Role::enumeration) {
    const auto size = static_cast<Int>(model_.enumerations[global->index].values.size());
    return constant(Range{0, size - 1}, {Kind::enumeration, 1, global->index}, node.place);
  }
  const Variable& variable = model_.variables[global->index];
  if (!variable.is_array) return read(variable, constant(Int{0}, {}, node.place), node.place);
  return reduce(Reduction::list, variable.type.list(), node.place, loop_over(node));
}

std::optional<Expr> ExpressionChecker::built_in_name(const Node& node) {
  const std::string& word = node.text;
  if (word == "true" || word == "false") return constant(Int{word == "true" ? 1 : 0}, {Kind::boolean}, node.place);
  if (word == "A" || word == "B") return constant(Int{word == "B" ? 1 : 0}, {Kind::player}, node.place);
  if (word == "players") return constant(Range{0, 1}, {Kind::player, 1}, node.place);
  if (word == "orthogonal" || word == "diagonal") {
    return constant(directions(word == "diagonal" ? 4 : 0), {Kind::direction, 1}, node.place);
  }
  for (const NamedDirection& named : named_directions) {
    if (word == named.name) return constant(named.step, {Kind::direction}, node.place);
  }
  if (word == "board") {
    need_board(node.place);
    return constant(model_.board.cells(), {Kind::cells}, node.place, model_.board_from_level);
  }
  if (word != "mover" && word != "other") return std::nullopt;
  if (!model_.is_game) throw Fault(fmt::format("only a game has {}, and this is a puzzle", quote(word)));
  Expr mover = make(Op::mover, {Kind::player}, node.place, {});
  if (word == "mover") return mover;
  return make(Op::subtract, {Kind::player}, node.place, operands(constant(Int{1}, {}, node.place), std::move(mover)));
}

void ExpressionChecker::fail_unknown(const Node& node) const {
  const std::vector<std::string> functions = built_in_functions();
  if (std::ranges::find(functions, node.text) != functions.end()) {
    throw Fault(fmt::format("{0} is a function; call it as {0}(...)", node.text), node.place);
  }
  const std::optional<Int> row = parse_integer(std::string_view(node.text).substr(1));
  if (const Point cell{node.text[0] - 'a', row.value_or(0) - 1}; model_.board.contains(cell)) {
    throw Fault(fmt::format("unknown name {}; that cell is cell({}, {})", quote(node.text), cell.x, cell.y),
                node.place);
  }
  std::vector<std::string> known = scope_.names();
  for (const auto& more : {built_in_names(), functions}) known.insert(known.end(), more.begin(), more.end());
  const std::string hint = did_you_mean(node.text, known);
  throw Fault(fmt::format("unknown name {}{}", quote(node.text),
                          hint.empty() ? "; a name is declared before it is used" : hint),
              node.place);
}

void ExpressionChecker::check_names(const Node& node) {
  if (node.kind == Node::Kind::name && scope_.local(node.text) == nullptr && scope_.global(node.text) == nullptr) {
    static const std::vector<std::string> names = built_in_names();
    static const std::vector<std::string> functions = built_in_functions();
    if (std::ranges::count(names, node.text) + std::ranges::count(functions, node.text) == 0) fail_unknown(node);
  }
  const std::size_t outer = scope_.locals();
  const bool is_loop = node.kind == Node::Kind::comprehension;
  const bool has_signs = node.kind == Node::Kind::operation || node.kind == Node::Kind::comparison;
  for (std::size_t i = is_loop ? 1 : 0; i < node.parts.size(); i += has_signs ? 2 : 1) {
    check_names(node.parts[i]);
    if (node.parts[i].kind == Node::Kind::binding) scope_.bind({node.parts[i].text, {}});
  }
  if (is_loop) check_names(node.parts[0]);
  scope_.drop_to(outer);
}

void ExpressionChecker::need_board(Place place) const {
  if (model_.board.places() > 0) return;
  throw Fault("this needs a board: declare 'board grid(W, H)' or 'board picture(TEXT)' above it", place);
}

const Variable* ExpressionChecker::array_named(const Node& node) {
  if (node.kind != Node::Kind::name || scope_.local(node.text) != nullptr) return nullptr;
  const Global* global = scope_.global(node.text);
  if (global == nullptr || global->role != Role::variable || !model_.variables[global->index].is_array) return nullptr;
  return &model_.variables[global->index];
}

Expr ExpressionChecker::read(const Variable& variable, Expr element, Place place) {
  const auto slot = static_cast<std::size_t>(&variable - model_.variables.data());
  return make(Op::read, variable.type, place, operands(std::move(element)), slot);
}

Expr ExpressionChecker::index(const Node& node) {
  if (const Variable* array = array_named(node.parts[0])) {
    Expr key = check(node.parts[1], array->index_type, "an index of " + array->name);
    const Type type = array->domain.is_cells() ? Type{Kind::cells} : array->index_type.list();
    Expr element = make(Op::locate, {}, node.place,
                        operands(constant(array->domain, type, node.place, array->from_level), std::move(key)));
    return read(*array, std::move(element), node.place);
  }
  Expr list = check(node.parts[0]);
  if (!list.type.is_list()) throw Fault(describe(model_, list.type) + " cannot be indexed", list.place);
  const Type item = list.type.item();
  return make(Op::item, item, node.place, operands(std::move(list), check(node.parts[1], {}, "an index")));
}

Expr ExpressionChecker::list(const Node& node) {
  std::vector<Expr> items;
  Type type{Kind::unknown};
  for (const Node& part : node.parts) {
    items.push_back(check(part, type, "like the items before it, this"));
    type = unify(type, items.back().type).value_or(type);
  }
  return make(Op::list, type.list(), node.place, std::move(items));
}

Expr ExpressionChecker::set(const Node& node) {
  need_board(node.place);
  std::vector<Expr> cells;
  cells.reserve(node.parts.size());
  for (const Node& part : node.parts) cells.push_back(check(part, {Kind::cell}, "a member of a set"));
  return make(Op::set, {Kind::cells}, node.place, std::move(cells));
}

Expr ExpressionChecker::comprehension(const Node& node) {
  Loop loop = loop_over(node);
  const Type item = loop.item.type;
  if (node.text != "{") return reduce(Reduction::list, item.list(), node.place, std::move(loop));
  need_board(node.place);
  require(loop.item, {Kind::cell}, "a member of a set");
  loop.item = make(Op::set, {Kind::cells}, node.parts[0].place, operands(std::move(loop.item)));
  return reduce(Reduction::unite, {Kind::cells}, node.place, std::move(loop));
}

Expr ExpressionChecker::each(Expr domain, const std::string& name) {
  if (!domain.type.is_list() && !domain.type.is(Kind::cells)) {
    throw Fault(fmt::format("expected a range, a list or a set, not {}", describe(model_, domain.type)), domain.place);
  }
  // A loop over an empty list never runs, but its body still needs a type to be checked with.
  const Type item = domain.type.item().is(Kind::unknown) ? Type{} : domain.type.item();
  const Place place = domain.place;
  return make(Op::each, item, place, operands(std::move(domain)), scope_.bind({name, item}));
}

Expr ExpressionChecker::bind(const Node& binding) { return each(check(binding.parts[0]), binding.text); }

std::vector<Expr> ExpressionChecker::clauses(const Node& comprehension) {
  std::vector<Expr> checked;
  for (std::size_t i = 1; i < comprehension.parts.size(); ++i) {
    const Node& clause = comprehension.parts[i];
    checked.push_back(clause.kind == Node::Kind::binding ? bind(clause)
                                                         : check(clause, {Kind::boolean}, "a condition"));
  }
  return checked;
}

ExpressionChecker::Loop ExpressionChecker::loop_over(const Node& node) {
  Loop loop;
  if (node.kind == Node::Kind::comprehension) {
    loop.clauses = clauses(node);
    loop.item = check(node.parts[0]);
    return loop;
  }
  const Variable* array = array_named(node);
  const Range elements{0, array != nullptr ? static_cast<Int>(array->size()) - 1 : 0};
  loop.clauses.push_back(
      each(array != nullptr ? constant(elements, Type{}.list(), node.place, array->from_level) : check(node), ""));
  loop.item = make(Op::local, loop.clauses[0].type, node.place, {}, loop.clauses[0].slot);
  if (array != nullptr) loop.item = read(*array, std::move(loop.item), node.place);
  return loop;
}

Expr ExpressionChecker::reduce(Reduction reduction, Type type, Place place, Loop loop) {
  const std::size_t first_slot = loop.clauses[0].slot;
  scope_.drop_to(first_slot);
  loop.clauses.insert(loop.clauses.begin(), std::move(loop.item));
  Expr expr = make(Op::reduce, type, place, std::move(loop.clauses), first_slot);
  expr.reduction = reduction;
  return fold(std::move(expr));
}

std::vector<Expr> ExpressionChecker::text(const Node& node) {
  std::vector<Expr> parts;
  parts.reserve(node.parts.size());
  for (const Node& part : node.parts) parts.push_back(check(part));
  return parts;
}

}  // namespace ramify::rules
