// Reads a parameter's new value, guided by the type of its default.
#include "rules/check/settings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/check/check.hpp"
#include "rules/check/codes.hpp"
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

/// `dir(x, y)`, or among cubes `dir(x, y, z)`.
std::optional<Point> read_direction(Geometry geometry, std::string_view text) {
  for (const NamedDirection& named : direction_names(geometry)) {
    if (named.name == text) return named.step;
  }
  if (geometry != Geometry::cubes) return read_pair(text, "dir");
  const auto items = list_items(text.substr(text.starts_with("dir") ? 3 : 0), Type{}.list());
  if (items.size() != 3) return std::nullopt;
  const auto flat = read_pair(fmt::format("{},{}", items[0], items[1]), "");
  const auto z = parse_integer(items[2]);
  if (!flat || !z || *z < -Board::most_cells || *z > Board::most_cells) return std::nullopt;
  return Point{flat->x + (*z * layer_step), flat->y};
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

Int read_code(const Model& model, const Domain& domain, std::string_view text) {
  const bool by_text = domain.type.kind == Kind::string;
  const Value value = by_text ? Value() : read_value(model, text, domain.type);
  if (domain.values.is_range()) {
    const Range range = domain.values.range();
    if (range.low <= value.number() && value.number() <= range.high) return value.number() - range.low;
    throw Fault(fmt::format("{} is outside the type {}..{}", value.number(), range.low, range.high));
  }
  const std::vector<Value> all = items_of(model.board, domain.values);
  const auto found = std::ranges::find_if(all, [&](const Value& item) {
    return by_text ? to_text(model, item, domain.type) == trim(text) : item == value;
  });
  if (found != all.end()) return found - all.begin();
  throw Fault(fmt::format("{} is outside the type {}", quote(text), to_text(model, all, domain.type.list())));
}

std::optional<Value> read_enumerated(const Model& model, const Enumeration& type, std::string_view text) {
  if (type.fields.empty()) return read_name(type.values, text, SIZE_MAX);
  const auto items = list_items(text.substr(text.starts_with(type.name) ? type.name.size() : 0), Type{}.list());
  if (items.size() != type.fields.size()) return std::nullopt;
  Int record = 0;
  for (std::size_t i = 0; i < items.size(); ++i)
    record += type.fields[i].weight * read_code(model, type.fields[i].domain, items[i]);
  return record;
}

/// Appends the elements of a part of a variable, once that many of its indices are given.
void read_part(const Model& model, const Declared& declared, std::size_t given, std::string_view text,
               std::vector<Value>& elements) {
  const std::size_t levels = declared.indices.size() + (declared.capacity ? 1 : 0) - given;
  if (levels == 0) {
    elements.push_back(declared.codes ? read_code(model, *declared.codes, text)
                                      : read_value(model, text, declared.type));
    return;
  }
  const std::size_t end = elements.size() + declared.stride(given);
  const auto items = list_items(text, {Kind::integer, levels});
  if (given == declared.indices.size()) {
    if (std::ssize(items) > declared.capacity)
      throw Fault(fmt::format("a list holds at most {}, not {}", declared.capacity.value_or(0), items.size()));
    elements.emplace_back(std::ssize(items));
  } else if (const Int size = declared.indices[given].size(); std::ssize(items) != size) {
    throw Fault(fmt::format("it has {}, not {}", counted(static_cast<std::uint64_t>(size), "element"), items.size()));
  }
  for (const std::string_view item : items) read_part(model, declared, given + 1, item, elements);
  elements.resize(end, Int{0});
}

std::optional<Value> read_single(const Model& model, std::string_view text, Type type) {
  switch (type.kind) {
    case Kind::player:
      return read_name({"a", "b", "0", "1"}, lower_case(text), 2);
    case Kind::boolean:
      return read_name({"false", "true", "no", "yes", "off", "on", "0", "1"}, lower_case(text), 2);
    case Kind::enumeration:
      return read_enumerated(model, model.enumerations[type.enumeration], text);
    case Kind::cell:
      return read_cell(model.board, text);
    case Kind::direction:
      return read_direction(model.geometry, text);
    default:
      return parse_integer(text);
  }
}

std::string expected(const Model& model, Type type) {
  if (is_record(model, type)) {
    std::vector<std::string> names;
    for (const Enumeration::Field& field : model.enumerations[type.enumeration].fields) names.push_back(field.name);
    return fmt::format("{}({})", model.enumerations[type.enumeration].name, join(names, ","));
  }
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

Value read_elements(const Model& model, const Variable& variable, std::string_view text) {
  if (variable.declared.is_plain() && variable.is_array) return read_value(model, text, variable.type.list());
  std::vector<Value> elements;
  read_part(model, variable.declared, 0, text, elements);
  return elements;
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
