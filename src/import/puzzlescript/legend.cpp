#include "import/puzzlescript/legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "import/puzzlescript/palettes.hpp"
#include "rules/model/board.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::imports::puzzlescript {
namespace {

/// Capitals of three alphabets, and then syllables, of which there are enough.
std::string spare_letter(std::size_t number) {
  int code = 0xA000 + static_cast<int>(number);
  for (auto left = static_cast<int>(number);
       const auto& [first, count] : {std::pair{0x41, 26}, {0xC0, 23}, {0x410, 32}}) {
    if (left >= 0 && left < count) code = first + left;
    left -= count;
  }
  return character_of(static_cast<char32_t>(code));
}

}  // namespace

Legend::Legend(const Game& game)
    : game_(game), background_(game.names.at("background").objects[0]), letters_(game.objects.size()) {
  for (const auto& [name, meaning] : game.names) {
    if (width_of(name) != 1 || meaning.kind == Name::Kind::property) continue;
    const Stack& stack = glyphs_[name] = {meaning.objects.begin(), meaning.objects.end()};
    marks_.emplace(with_background(stack, background_), name);
  }
  std::set<std::string> taken;
  for (std::size_t id = 0; id < letters_.size(); ++id) {
    const auto glyph = marks_.find(with_background({id}, background_));
    const char initial = game.objects[id].name[0];
    std::string& letter = letters_[id] =
        glyph != marks_.end() ? glyph->second
                              : std::string(1, is_letter(initial) ? static_cast<char>(initial - 'a' + 'A') : 'A');
    for (std::size_t spare = 0; !taken.insert(letter).second || (glyph == marks_.end() && is_glyph(letter)); ++spare)
      letter = spare_letter(spare);
  }
}

Stack Legend::with_background(Stack stack, std::size_t background) const {
  const auto is_background = [&](std::size_t id) {
    return game_.objects[id].layer == game_.objects[background_].layer;
  };
  if (std::ranges::none_of(stack, is_background)) stack.insert(background);
  return stack;
}

std::string Legend::fault_in(std::string_view mark) const {
  const auto glyph = glyphs_.find(mark);
  if (glyph == glyphs_.end())
    return quote(mark) +
           (game_.names.contains(mark) ? " is made with 'or', so a level cannot use it" : " is not in the legend");
  std::set<std::size_t> layers;
  for (const std::size_t id : glyph->second) layers.insert(game_.objects[id].layer);
  return layers.size() < glyph->second.size() ? quote(mark) + " has two objects of one layer" : "";
}

Level Legend::read(const std::vector<Line>& rows, bool is_own) const {
  const auto fail = [&](std::size_t row, const std::string& cause) {
    if (is_own) game_.fail(rows[row].number, cause);
    throw InputError(fmt::format("in row {} of the level: {}", row + 1, cause));
  };
  const std::size_t width = width_of(rows[0].text);
  if (width * rows.size() > rules::Board::most_cells)
    fail(0, fmt::format("a level of {} by {} is past the limit of 8,192 cells", width, rows.size()));
  Level level;
  level.span = std::bit_ceil(std::max({width, rows.size(), std::size_t{16}}));
  std::optional<std::pair<std::size_t, std::size_t>>
      first;  // The column of the first background that is drawn, and it.
  for (std::size_t row = 0; row < rows.size(); ++row) {
    // The engine cuts a row to the first one's length, or repeats its last character.
    std::vector<std::string_view> marks = characters(rows[row].text);
    marks.resize(width, std::string_view(marks.back()));
    for (std::size_t column = 0; column < width; ++column) {
      const auto glyph = glyphs_.find(marks[column]);
      if (const std::string fault = fault_in(marks[column]); !fault.empty()) fail(row, fault);
      for (const std::size_t id : glyph->second) {
        if (game_.objects[id].layer == game_.objects[background_].layer && (!first || column < first->first))
          first = {column, id};
      }
      level.glyphs.insert(*glyph);
      level.picture += glyph->first;
    }
    if (row + 1 < rows.size()) level.picture += '\n';
  }
  for (auto& [glyph, stack] : level.glyphs) stack = with_background(stack, first ? first->second : background_);
  return level;
}

std::string Legend::mark_of(const Stack& stack) const {
  if (const auto glyph = marks_.find(stack); glyph != marks_.end()) return glyph->second;
  std::string mark;
  for (const std::size_t id : stack) mark += id == background_ && stack.size() > 1 ? "" : letters_[id];
  return mark.empty() ? letters_[background_] : mark;
}

Stack Legend::stack_of(std::string_view mark) const {
  if (const auto glyph = glyphs_.find(mark); glyph != glyphs_.end()) return with_background(glyph->second, background_);
  Stack stack;
  for (const std::string_view letter : characters(mark)) {
    if (const auto found = std::ranges::find(letters_, letter); found != letters_.end())
      stack.insert(static_cast<std::size_t>(found - letters_.begin()));
  }
  return with_background(stack, background_);
}

figure::Sprite Legend::sprite_of(std::string_view mark) const {
  const auto setting = [&](const std::string& name) { return game_.has(name) ? game_.prelude.at(name).text : ""; };
  const std::string palette = setting("color_palette");
  const std::string behind = colour_code(setting("background_color"), palette);
  figure::Sprite sprite;
  sprite.fill(behind.empty() ? "#000000" : behind);
  std::map<std::size_t, const Object*> by_layer;
  for (const std::size_t id : stack_of(mark)) by_layer[game_.objects[id].layer] = &game_.objects[id];
  for (const auto& [layer, object] : by_layer) {
    for (std::size_t pixel = 0; pixel < sprite.size(); ++pixel) {
      const std::size_t y = pixel / figure::sprite_side;
      const std::size_t x = pixel % figure::sprite_side;
      char digit = object->pixels.empty() ? '0' : '.';
      if (y < object->pixels.size() && x < object->pixels[y].size()) digit = object->pixels[y][x];
      const std::string code =
          digit == '.' ? "" : colour_code(object->colours[static_cast<std::size_t>(digit - '0')], palette);
      if (!code.empty()) sprite.at(pixel) = code;
    }
  }
  return sprite;
}

}  // namespace ramify::imports::puzzlescript
