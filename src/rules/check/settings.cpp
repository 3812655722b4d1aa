// Reads a parameter's new value, guided by the type of its default.
#include "rules/check/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/check/check.hpp"
#include "support/list.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr std::string_view list_openers = "([{";
constexpr std::string_view list_closers = ")]}";

std::vector<std::string_view> outer_pieces(std::string_view text, std::string_view separators) {
  if (auto pieces = list_pieces(text, separators)) return std::move(*pieces);
  throw Fault(fmt::format("the brackets or quotes in {} do not match", quote(text)));
}

/// Whether one pair of brackets holds all of the text.
bool is_bracketed(std::string_view text) {
  if (text.empty() || !is_one_of(text.front(), list_openers) ||
      text.back() != list_closers[list_openers.find(text.front())])
    return false;
  std::size_t depth = 0;
  for (const char c : text.substr(0, text.size() - 1)) {
    if (is_one_of(c, list_openers)) ++depth;
    if (is_one_of(c, list_closers) && --depth == 0) return false;
  }
  return true;
}

std::optional<Point> read_pair(std::string_view text, std::string_view name) {
  if (text.starts_with(name)) text.remove_prefix(name.size());
  const auto items = list_items(text, Type{}.list());
  if (items.size() != 2) return std::nullopt;
  const auto fits = [](std::optional<Int> number) { return number && *number >= -1'000'000 && *number <= 1'000'000; };
  const auto x = parse_integer(items[0]);
  const auto y = parse_integer(items[1]);
  return fits(x) && fits(y) ? std::optional(Point{*x, *y}) : std::nullopt;
}

std::optional<Value> read_cell(const Board& board, std::string_view text) {
  for (std::size_t place = 0; place < board.places(); ++place) {
    if (cell_name(board.point(place)) == lower_case(text)) return board.point(place);
  }
  return read_pair(text, "cell");
}

std::optional<Value> read_name(const std::vector<std::string>& names, std::string_view text, std::size_t period) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) return std::nullopt;
  return static_cast<Int>(static_cast<std::size_t>(found - names.begin()) % period);
}

std::optional<Value> read_single(const Model& model, std::string_view text, Type type) {
  switch (type.kind) {
    case Kind::player:
      return read_name({"a", "b", "0", "1"}, lower_case(text), 2);
    case Kind::boolean:
      return read_name({"false", "true", "no", "yes", "off", "on", "0", "1"}, lower_case(text), 2);
    case Kind::enumeration:
      return read_name(model.enumerations[type.enumeration].values, text, SIZE_MAX);
    case Kind::cell:
      return read_cell(model.board, text);
    case Kind::direction:
      for (const NamedDirection& named : direction_names(model.geometry)) {
        if (named.name == text) return named.step;
      }
      return read_pair(text, "dir");
    default:
      return parse_integer(text);
  }
}

std::string expected(const Model& model, Type type) {
  if (type.is(Kind::enumeration)) return "one of " + join(model.enumerations[type.enumeration].values, ", ");
  if (type.is(Kind::cell)) return "a cell of the board, such as a1";
  return type.is(Kind::integer) || type.is(Kind::unknown) ? "a whole number of at most 64 bits" : describe(model, type);
}

}  // namespace

std::vector<std::string_view> list_items(std::string_view text, Type type) {
  text = trim(text);
  if (is_bracketed(text)) text = trim(text.substr(1, text.size() - 2));
  std::vector<std::string_view> items;
  if (text.empty()) return items;
  // Without brackets, the rows of a list of lists are parted by slashes, semicolons or line ends.
  const bool rows = type.depth > 1 && text.find_first_of(list_openers) == std::string_view::npos;
  const std::vector<std::string_view> pieces = outer_pieces(text, rows ? "/;" : ",;");
  // Where commas part names, a name may have several words.
  const bool has_phrases = type == Type{Kind::string, 1} && pieces.size() > 1;
  for (const std::string_view& piece : pieces) {
    if (piece.empty() && &piece != &pieces.back()) throw Fault(fmt::format("an item is missing in {}", quote(text)));
    for (const std::string_view item : outer_pieces(piece, rows || has_phrases ? "\n" : " \t\n")) {
      if (!item.empty()) items.push_back(item);
    }
  }
  return items;
}

Value read_setting(const Model& model, ExpressionChecker& checker, std::string_view text, Type type) {
  if (type.kind != Kind::string) return read_value(model, text, type);
  if (!type.is_list()) {
    const bool quoted = text.size() >= 2 && text.starts_with('"') && text.ends_with('"');
    return checker.intern(std::string(quoted ? text.substr(1, text.size() - 2) : text));
  }
  std::vector<Value> items;
  for (const std::string_view item : list_items(text, type))
    items.push_back(read_setting(model, checker, item, type.item()));
  return items;
}

Value read_value(const Model& model, std::string_view text, Type type) {
  text = trim(text);
  if (!type.is_list() && !type.is(Kind::cells)) {
    if (is_bracketed(text) && type.is_number()) text = trim(text.substr(1, text.size() - 2));
    if (auto value = read_single(model, text, type)) return std::move(*value);
    throw Fault(fmt::format("{} is not {}", quote(text), expected(model, type)));
  }
  if (const std::size_t dots = text.find(".."); dots != std::string_view::npos && type == Type{}.list()) {
    const auto low = parse_integer(trim(text.substr(0, dots)));
    const auto high = parse_integer(trim(text.substr(dots + 2)));
    if (Int span = 0; low && high && !__builtin_sub_overflow(*high, *low, &span) && span < INT64_MAX)
      return Range{*low, *high};
  }
  std::vector<Value> items;
  for (const std::string_view item : list_items(text, type)) items.push_back(read_value(model, item, type.item()));
  if (type.is_list()) return items;
  CellSet cells;
  for (const Value& cell : items) {
    if (!model.board.contains(cell.point())) throw Fault(cell_name(cell.point()) + " is off the board");
    cells.insert(model.board.place(cell.point()));
  }
  return cells;
}

}  // namespace ramify::rules
