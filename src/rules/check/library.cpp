#include "rules/check/library.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "rules/check/expressions.hpp"
#include "rules/check/library_text.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

struct Definition {
  LibrarySection::Boards boards;
  std::string name;
  std::vector<Node> parameters;
  Node body;
};

const std::vector<Definition>& definitions() {
  static const std::vector<Definition> all = [] {
    std::vector<Definition> parsed;
    for (const LibrarySection& section : library_sections) {
      for (Node& line : parse(section.text))
        parsed.push_back(
            {section.boards, line.parts[0].text, std::move(line.parts[1].parts), std::move(line.parts[2])});
    }
    return parsed;
  }();
  return all;
}

/// Those that the language cannot state.
constexpr std::array<std::string_view, 5> natives{"_power_of_two", "_power_of_ten", "_digit", "_options", "_flood"};

void relocate(Expr& expr, Place place) {
  expr.place = place;
  for (Expr& arg : expr.args) relocate(arg, place);
}

/// A fault for an exponent that is negative or too large.
Expr power(ExpressionChecker& checker, Int base, Expr exponent, Place place) {
  std::vector<Value> powers{Int{1}};
  while (powers.back().number() <= std::numeric_limits<Int>::max() / base)
    powers.emplace_back(powers.back().number() * base);
  const Expr exponents = ExpressionChecker::constant(Range{0, std::ssize(powers) - 1}, integer_type.list(), place);
  Expr fits = checker.build(Op::member, boolean_type, checker.copy(exponent), exponents);
  return checker.build(
      Op::item, {}, ExpressionChecker::constant(std::move(powers), integer_type.list(), place),
      checker.ensure(std::move(fits), std::move(exponent),
                     base == 2 ? "a shift is by 0 to 62 bits" : "overflow: a number has too many digits", place));
}

}  // namespace

std::vector<std::string> Library::names() {
  std::vector<std::string> found;
  for (const Definition& definition : definitions()) {
    if (!definition.name.starts_with('_')) found.push_back(definition.name);
  }
  return found;
}

bool Library::is_visible(std::size_t number) const {
  using Boards = LibrarySection::Boards;
  const Boards boards = definitions()[number].boards;
  const Geometry geometry = checker_.model().geometry;
  return number < inside_ &&
         (boards == Boards::all || (boards == Boards::hexagons && geometry == Geometry::hexagons) ||
          (boards == Boards::cubes && geometry == Geometry::cubes) || (boards == Boards::walled && open_));
}

bool Library::has(std::string_view name, std::size_t arguments) const {
  if (inside_ != SIZE_MAX && std::ranges::count(natives, name) > 0) return true;
  const std::vector<Definition>& all = definitions();
  for (std::size_t number = 0; number < all.size(); ++number) {
    if (all[number].name == name && all[number].parameters.size() == arguments && is_visible(number)) return true;
  }
  return false;
}

std::optional<std::size_t> Library::parameters(std::string_view name) const {
  for (std::size_t number = definitions().size(); number-- > 0;) {
    if (definitions()[number].name == name && is_visible(number)) return definitions()[number].parameters.size();
  }
  return std::nullopt;
}

std::optional<Expr> Library::value(std::string_view name, Place place) const {
  if (inside_ == SIZE_MAX || !name.starts_with('_')) return std::nullopt;
  if (name == "_layer") return ExpressionChecker::integer(layer_step, place);
  checker_.need_board(place);
  if (name == "_open") return open_;
  const Model& model = checker_.model();
  return ExpressionChecker::integer(name == "_side" ? side_ : model.board.width(), place, model.board_from_level);
}

void Library::add_wall(Expr side, Expr cells) {
  const Place place = side.place;
  if (walls_closed_) throw Fault("walls are declared above the first use of 'ray', 'flood' or 'exits'", place);
  const Expr sides = checker_.directions(true, place);
  if (!checker_.build(Op::member, boolean_type, side, sides).value.truth())
    throw Fault(
        "a wall stands on a cell's side, so this must be one of " + to_text(checker_.model(), sides.value, sides.type),
        place);
  checker_.model().walls.emplace_back(side.value.point(), cells.value.cells());
  const std::vector<Value> everywhere(static_cast<std::size_t>(sides.value.size()), checker_.model().board.cells());
  Expr open = open_.value_or(
      ExpressionChecker::constant(everywhere, cells_type.list(), place, checker_.model().board_from_level));
  open_ = call("_walled", place, operands(std::move(open), std::move(side), std::move(cells)));
}

std::optional<Expr> Library::call_native(std::string_view name, Place place, std::vector<Expr>& args) {
  if (name == "_power_of_two") return power(checker_, 2, std::move(args[0]), place);
  if (name == "_power_of_ten") return power(checker_, 10, std::move(args[0]), place);
  if (name == "_options") return checker_.make(Op::call, {}, place, std::move(args), options_);
  if (name == "_flood") {
    checker_.require(args[0], cells_type, "the seed");
    checker_.require(args[1], cells_type, "the area");
    return checker_.make(Op::flood, cells_type, place, std::move(args));
  }
  if (name != "_digit") return std::nullopt;
  checker_.require(args[0], {Kind::string}, "a digit");
  std::vector<Value> digits;
  for (char digit = '0'; digit <= '9'; ++digit) digits.emplace_back(checker_.intern({digit}));
  Expr all = ExpressionChecker::constant(std::move(digits), {Kind::string, 1}, place);
  return checker_.make(Op::locate, {}, place, operands(std::move(all), std::move(args[0])), sought_in_type);
}

Expr Library::call(std::string_view name, Place place, std::vector<Expr> args) {
  if (auto native = call_native(name, place, args)) return std::move(*native);
  if (name == "_entered" || name == "flood") close_walls();
  const std::size_t caller = inside_;
  if (caller == SIZE_MAX) place_ = place;
  for (std::size_t number = definitions().size(); number-- > 0;) {
    const Definition& definition = definitions()[number];
    if (definition.name != name || definition.parameters.size() != args.size() || !is_visible(number)) continue;
    try {
      Expr result = instantiate(number, args);
      inside_ = caller;
      return result;
    } catch (Fault& fault) {
      inside_ = caller;
      fault.place = place_;
      if (dynamic_cast<PastLimit*>(&fault) != nullptr || dynamic_cast<NeedsBoard*>(&fault) != nullptr) throw;
    }
  }
  std::vector<std::string> types;
  types.reserve(args.size());
  for (const Expr& arg : args) types.push_back(describe(checker_.model(), arg.type));
  throw Fault(fmt::format("{} does not apply to {}", name, join(types, " and ")), place);
}

Expr Library::instantiate(std::size_t number, std::vector<Expr> args) {
  const Definition& definition = definitions()[number];
  Scope& scope = checker_.scope();
  const Scope::Inside inside(scope, 0);
  std::vector<Type> types;
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (!args[i].is_constant()) scope.bind({definition.parameters[i].text, types.emplace_back(args[i].type)});
  }
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (args[i].is_constant()) scope.bind({definition.parameters[i].text, args[i].type, {}, args[i]});
  }
  std::erase_if(args, [](const Expr& arg) { return arg.is_constant(); });
  inside_ = number;
  Expr body = checker_.function_body(definition.body);
  relocate(body, place_);
  if (args.empty() && body.is_constant()) return body;
  std::vector<Function>& functions = checker_.model().functions;
  const Type type = functions.emplace_back(Function{std::move(types), std::move(body)}).body.type;
  return checker_.make(Op::call, type, place_, std::move(args), functions.size() - 1);
}

}  // namespace ramify::rules
