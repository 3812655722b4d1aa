#include "rules/check/expressions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "rules/check/codes.hpp"
#include "rules/check/location.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

using Role = Global::Role;

constexpr std::uint64_t most_steps = 10'000'000;
constexpr std::size_t deepest_allowed = 1000;

void limit_steps(std::uint64_t steps) {
  if (steps > most_steps) throw PastLimit("working out the constants is past the limit of 10 million steps");
}

std::size_t node_count(const Expr& expr) {
  std::size_t count = 1;
  for (const Expr& arg : expr.args) count += node_count(arg);
  return count;
}

bool is_number(const Expr& expr, Int number) { return expr.is_constant() && expr.value.number() == number; }

}  // namespace

std::optional<Type> unify(Type a, Type b) {
  if (a.kind == Kind::unknown && a.depth <= b.depth) return b;
  if (b.kind == Kind::unknown && b.depth <= a.depth) return a;
  if (a == b) return a;
  if (a.depth == b.depth && Type{a.kind}.is_number() && Type{b.kind}.is_number()) return Type{Kind::integer, a.depth};
  return std::nullopt;
}

ExpressionChecker::ExpressionChecker(Model& model) : model_(model), evaluator_(model, limit_steps), library_(*this) {
  evaluator_.look_at(model.start);
}

ExpressionChecker::Level::Level(ExpressionChecker& checker, Place place) : checker_(checker) {
  checker.deepest_ = std::max(checker.deepest_, checker.depth_ + 1);
  if (checker.deepest_ > deepest_allowed)
    throw PastLimit("expressions and the functions they call nest past the limit of 1,000 levels", place);
  ++checker.depth_;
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
  } catch (const PastLimit&) {
    throw;
  } catch (const Fault&) {
    evaluator_.spend(100);
    return expr;
  }
}

Expr ExpressionChecker::plus(Expr a, Expr b) {
  if (is_number(a, 0) && !a.from_level) return b;
  if (is_number(b, 0) && !b.from_level) return a;
  return build(Op::add, {}, std::move(a), std::move(b));
}

Expr ExpressionChecker::times(Expr a, Int factor, bool from_level) {
  const Place place = a.place;
  if (factor == 1) return a;
  return build(Op::multiply, {}, std::move(a), integer(factor, place, from_level));
}

Expr ExpressionChecker::ensure(Expr condition, Expr number, const std::string& cause, Place place) {
  const auto string = static_cast<std::size_t>(intern(cause));
  return make(Op::ensure, {}, place, operands(std::move(condition), std::move(number)), string);
}

Expr ExpressionChecker::length(Expr collection) {
  const Op op = collection.type.is_list() ? Op::length : Op::size;
  return build(op, {}, std::move(collection));
}

Expr ExpressionChecker::copy(const Expr& expr) {
  evaluator_.spend(16 * node_count(expr));
  return expr;
}

Expr ExpressionChecker::apart(Expr body) {
  const Function& function = model_.functions.emplace_back(Function{{}, std::move(body)});
  return make(Op::call, function.body.type, function.body.place, {}, model_.functions.size() - 1);
}

Int ExpressionChecker::intern(const std::string& text) {
  const auto [found, fresh] = interned_.emplace(text, static_cast<Int>(model_.strings.size()));
  if (!fresh) return found->second;
  model_.strings.push_back(text);
  if (characters_) list_characters();
  return found->second;
}

Value ExpressionChecker::characters_of(std::size_t string) {
  const std::string text = model_.strings[string];
  evaluator_.spend(text.size());
  std::vector<Value> found;
  for (const std::string_view character : characters(text)) found.emplace_back(intern(std::string(character)));
  return found;
}

/// Brings the table of every string's characters up to date.
void ExpressionChecker::list_characters() {
  const std::size_t function = std::exchange(characters_, std::nullopt).value_or(0);
  Value& table = model_.functions[function].body.args[0].value;
  std::vector<Value> rows = items_of(model_.board, table);
  evaluator_.spend(rows.size());
  while (rows.size() < model_.strings.size()) rows.push_back(characters_of(rows.size()));
  table = std::move(rows);
  characters_ = function;
}

Expr ExpressionChecker::listed(Expr expr) {
  const Type type = expr.type;
  const Place place = expr.place;
  if (!type.is(Kind::string)) return expr;
  if (expr.is_constant())
    return constant(characters_of(static_cast<std::size_t>(expr.value.number())), type.list(), place, expr.from_level);
  if (!characters_) {
    characters_ = model_.functions.size();
    Expr table = constant(std::vector<Value>{}, type.list().list(), {});
    model_.functions.push_back(
        {{type}, build(Op::item, type.list(), std::move(table), make(Op::local, type, {}, {}, 0))});
    list_characters();
  }
  return make(Op::call, type.list(), place, operands(std::move(expr)), characters_.value_or(0));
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
  const Level level(*this, node.place);
  try {
    evaluator_.spend(4);
    Expr expr = dispatch(node);
    if (expr.type.depth > 200) throw Fault("lists nest past the limit of 200 levels");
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
    case Node::Kind::field:
      return field(node);
    case Node::Kind::slice: {
      Expr items = listed(check(node.parts[0]));
      if (!items.type.is_list()) throw Fault(describe(model_, items.type) + " cannot be sliced", items.place);
      Expr low = check(node.parts[1], {}, "an index");
      return library_.call("_slice", node.place,
                           operands(std::move(items), std::move(low), check(node.parts[2], {}, "an index")));
    }
    case Node::Kind::method:
      throw Fault(
          "'append' and 'pop' are the only methods, and are statements with no value; last(L) is the last item");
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
  if (const Local* local = scope_.local(node.text)) {
    if (!local->alias) return make(Op::local, local->type, node.place, {}, scope_.slot_of(*local));
    Expr alias = *local->alias;
    alias.place = node.place;
    return alias;
  }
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
    const auto size = model_.enumerations[global->index].size();
    return constant(Range{0, size - 1}, {Kind::enumeration, 1, global->index}, node.place);
  }
  return load(*this, location_of(*this, node));
}

std::vector<std::string> ExpressionChecker::built_in_names() {
  std::vector<std::string> names{"true",  "false", "A",     "B",          "players",
                                 "mover", "other", "board", "orthogonal", "diagonal"};
  for (const NamedDirection& named : named_directions) names.emplace_back(named.name);
  return names;
}

Expr ExpressionChecker::directions(bool orthogonal, Place place) const {
  std::vector<Value> steps;
  if (model_.geometry == Geometry::hexagons && !orthogonal) {
    steps = {Point{-1, 2}, Point{1, 1}, Point{2, -1}, Point{1, -2}, Point{-1, -1}, Point{-2, 1}};
    return constant(std::move(steps), direction_type.list(), place);
  }
  const std::span<const NamedDirection> named = direction_names(model_.geometry);
  for (const NamedDirection& flat : named.subspan(orthogonal ? 0 : 4, model_.geometry == Geometry::hexagons ? 6 : 4))
    steps.emplace_back(flat.step);
  for (const NamedDirection& vertical : named.subspan(8)) {
    if (orthogonal) steps.emplace_back(vertical.step);
    for (const NamedDirection& flat : named.first(orthogonal ? 0 : 8))
      steps.emplace_back(Point{vertical.step.x + flat.step.x, flat.step.y});
  }
  return constant(std::move(steps), direction_type.list(), place);
}

std::optional<Expr> ExpressionChecker::built_in_name(const Node& node) {
  const std::string& word = node.text;
  if (word == "true" || word == "false") return constant(Int{word == "true" ? 1 : 0}, {Kind::boolean}, node.place);
  if (word == "A" || word == "B") return constant(Int{word == "B" ? 1 : 0}, {Kind::player}, node.place);
  if (word == "players") return constant(Range{0, 1}, {Kind::player, 1}, node.place);
  if (word == "orthogonal" || word == "diagonal") return directions(word == "orthogonal", node.place);
  if (auto hidden = library_.value(word, node.place)) return hidden;
  for (const NamedDirection& named : direction_names(model_.geometry)) {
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

void ExpressionChecker::need_board(Place place) const {
  if (model_.board.places() > 0) return;
  throw NeedsBoard("this needs a board: declare 'board grid(W, H)' or 'board picture(TEXT)' above it", place);
}

Expr ExpressionChecker::field(const Node& node) {
  Expr whole = check(node.parts[0]);
  if (is_record(model_, whole.type)) return read_field(*this, std::move(whole), node);
  const bool has_z = model_.geometry == Geometry::cubes;
  if (node.text != "x" && node.text != "y" && (node.text != "z" || !has_z)) {
    throw Fault(fmt::format("{} has no field {}; a cell or a direction has .x and .y{}", describe(model_, whole.type),
                            quote(node.text), has_z ? " and .z" : ""));
  }
  if (!whole.type.is(Kind::direction)) require(whole, {Kind::cell}, "what has ." + node.text);
  const std::string reader = (whole.type.is(Kind::cell) ? "_cell_" : "_dir_") + node.text;
  if (has_z && library_.has(reader, 1)) return library_.call(reader, node.place, operands(std::move(whole)));
  return make(node.text == "x" ? Op::x_of : Op::y_of, {}, node.place, operands(std::move(whole)));
}

Expr ExpressionChecker::index(const Node& node) {
  if (part_named(*this, node)) return load(*this, location_of(*this, node));
  Expr list = listed(check(node.parts[0]));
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
  domain = listed(std::move(domain));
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
    if (clause.kind != Node::Kind::binding) {
      checked.push_back(check(clause, {Kind::boolean}, "a condition"));
    } else if (const auto part = part_named(*this, clause.parts[0]); part && part->is_list()) {
      // Nothing changes a list during an expression, so its items are read where they are.
      Loop loop = loop_at(*this, location_of(*this, clause.parts[0]));
      std::ranges::move(loop.clauses, std::back_inserter(checked));
      scope_.bind({clause.text, loop.item.type, {}, std::move(loop.item)});
    } else {
      checked.push_back(bind(clause));
    }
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
  if (const auto part = part_named(*this, node); part && (part->is_array() || part->is_list()))
    return loop_at(*this, location_of(*this, node));
  loop.clauses.push_back(each(check(node), ""));
  loop.item = make(Op::local, loop.clauses[0].type, node.place, {}, loop.clauses[0].slot);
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
