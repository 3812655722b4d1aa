// Reads a game's sections. Where the engine only warns of a line and goes on, this goes on in the same way.
#include "import/puzzlescript/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "import/importer.hpp"
#include "import/puzzlescript/palettes.hpp"
#include "import/puzzlescript/written_rule.hpp"
#include "support/text.hpp"

namespace ramify::imports::puzzlescript {
namespace {

constexpr std::size_t most_objects = 1000;
constexpr std::size_t most_layers = 200;

enum class Section : std::uint8_t { prelude, objects, legend, sounds, layers, rules, conditions, levels };
constexpr std::array<std::string_view, 8> section_names{"",      "objects",       "legend", "sounds", "collisionlayers",
                                                        "rules", "winconditions", "levels"};

/// The letters, digits and underscores that the text starts with.
std::string_view leading_name(std::string_view text) {
  std::size_t end = 0;
  while (end < text.size()) {
    const std::string_view mark = text.substr(end, character_length(text[end]));
    if (mark != "_" && !is_letter_or_number(mark)) break;
    end += mark.size();
  }
  return text.substr(0, end);
}

/// Sorts a text's lines into sections. A line with no text parts two objects or two levels.
class Scanner {
 public:
  Scanner(std::string_view text, Section first) : section_(first) {
    const std::string lower = in_lower_case(text);
    for (const std::string_view line : split_lines(lower)) add(line);
  }

  const std::vector<Line>& operator[](Section section) const { return sections_.at(static_cast<std::size_t>(section)); }
  /// The line of a heading that is out of order, and of a comment that never ends. Else 0.
  std::size_t misplaced() const { return misplaced_; }
  std::size_t unclosed() const { return depth_ > 0 ? comment_line_ : 0; }

 private:
  void add(std::string_view line) {
    ++number_;
    std::string text(trim(without_comments(line)));
    const bool is_message = section_ == Section::levels && text.starts_with("message");
    // A line that ends with a comment's bracket is not blank, though it may hold nothing else.
    if (text.empty() && (depth_ > 0 || line.ends_with(')'))) return;
    if (!text.empty() && text.find_first_not_of("= \t") == std::string::npos) return;
    const auto heading = std::find(section_names.begin() + 1, section_names.end(), text);
    if (heading != section_names.end() && section_ != Section::levels) {
      const auto next = static_cast<Section>(heading - section_names.begin());
      if (next <= section_ && misplaced_ == 0) misplaced_ = number_;
      section_ = next;
      return;
    }
    sections_.at(static_cast<std::size_t>(section_)).push_back({number_, is_message ? "" : std::move(text)});
  }

  /// A message runs to the end of its line, brackets and all.
  bool ends_in_message(std::string_view text, std::string_view rest) const {
    if (!text.ends_with("message")) return false;
    text.remove_suffix(std::string_view("message").size());
    if (section_ == Section::levels) return trim(text).empty();
    return section_ == Section::rules && !text.empty() && is_one_of(text.back(), " \t]>") &&
           (rest.empty() || is_one_of(rest[0], " \t"));
  }

  std::string without_comments(std::string_view line) {
    // In these sections, what follows a comment on its line is dropped with it.
    const bool stops_at_comment = section_ == Section::prelude || section_ >= Section::rules;
    std::string text;
    bool is_over = false;
    for (std::size_t at = 0; at < line.size(); ++at) {
      if (line[at] == '(') {
        if (depth_++ == 0) comment_line_ = number_;
        is_over = is_over || (stops_at_comment && !trim(text).empty());
      } else if (depth_ > 0) {
        if (line[at] == ')' && --depth_ == 0) text += ' ';
      } else if (line[at] != ')' && !is_over) {
        text += line[at];
        if (ends_in_message(text, line.substr(at + 1))) break;
      }
    }
    return text;
  }

  std::array<std::vector<Line>, section_names.size()> sections_;
  Section section_;
  std::size_t number_ = 0;
  std::size_t depth_ = 0;
  std::size_t comment_line_ = 0;
  std::size_t misplaced_ = 0;
};

std::vector<std::vector<Line>> paragraphs_of(const std::vector<Line>& lines) {
  std::vector<std::vector<Line>> paragraphs;
  for (bool is_new = true; const Line& line : lines) {
    if (is_new && !line.text.empty()) paragraphs.emplace_back();
    is_new = line.text.empty();
    if (!is_new) paragraphs.back().push_back(line);
  }
  return paragraphs;
}

void read_setting(Game& game, const Line& line) {
  static const std::vector<std::string> known{"title",
                                              "author",
                                              "homepage",
                                              "background_color",
                                              "text_color",
                                              "key_repeat_interval",
                                              "realtime_interval",
                                              "again_interval",
                                              "flickscreen",
                                              "zoomscreen",
                                              "color_palette",
                                              "youtube",
                                              "run_rules_on_level_start",
                                              "norepeat_action",
                                              "require_player_movement",
                                              "debug",
                                              "verbose_logging",
                                              "throttle_movement",
                                              "noundo",
                                              "noaction",
                                              "norestart",
                                              "scanline"};
  const std::string name(leading_name(line.text));
  if (std::ranges::count(known, name) == 0)
    game.fail(line.number,
              fmt::format("{} is no setting of PuzzleScript{}", quote(split(line.text)[0]), did_you_mean(name, known)));
  std::string value(trim(std::string_view(line.text).substr(name.size())));
  if ((name == "title" || name == "author") && !game.has(name)) {
    const std::string_view written = split_lines(game.file.text)[line.number - 1];
    if (const std::size_t at = lower_case(written).find(value); at != std::string::npos)
      value = written.substr(at, value.size());
  }
  game.prelude[name] = {line.number, value};
}

void declare(Game& game, std::string_view name, Name meaning, std::size_t line) {
  if (!game.names.emplace(name, std::move(meaning)).second)
    game.fail(line, fmt::format("the name {} is already in use", quote(name)));
}

class ObjectReader {
 public:
  explicit ObjectReader(Game& game) : game_(game) {}

  void read(const Line& line) {
    if (line.text.empty()) {
      next_ = Next::name;
    } else if (next_ == Next::colours) {
      read_colours(line);
    } else if (next_ == Next::pixels &&
               (is_one_of(line.text[0], pixel_marks) || !game_.objects.back().pixels.empty())) {
      read_pixels(line);
    } else if (const std::string_view name = leading_name(line.text); !name.empty()) {
      if (game_.objects.size() == most_objects) game_.fail(line.number, "this is past the limit of 1,000 objects");
      declare(game_, name, {Name::Kind::object, {game_.objects.size()}}, line.number);
      game_.objects.push_back({std::string(name), line.number, {}, {}});
      for (const std::string_view synonym : split(std::string_view(line.text).substr(name.size())))
        declare(game_, synonym, {Name::Kind::synonym, {game_.objects.size() - 1}}, line.number);
      next_ = Next::colours;
    }
  }

 private:
  enum class Next : std::uint8_t { name, colours, pixels };
  static constexpr std::string_view pixel_marks = ".0123456789";

  void read_colours(const Line& line) {
    Object& object = game_.objects.back();
    for (std::string_view rest = line.text; !rest.empty();) {
      const std::size_t length = colour_length(rest);
      if (length == 0)
        game_.fail(line.number,
                   fmt::format("expected a colour for {}, not {}", quote(object.name), quote(split(rest)[0])));
      object.colours.emplace_back(rest.substr(0, length));
      rest = trim(rest.substr(length));
    }
    next_ = Next::pixels;
  }

  void read_pixels(const Line& line) {
    Object& object = game_.objects.back();
    const std::string row = without_spaces(line.text).substr(0, 5);
    for (const char mark : row) {
      if (!is_one_of(mark, pixel_marks.substr(0, object.colours.size() + 1))) {
        game_.fail(line.number, fmt::format("a row of the sprite of {} has only dots and the numbers of its {}",
                                            quote(object.name), counted(object.colours.size(), "colour")));
      }
    }
    object.pixels.push_back(row);
    if (object.pixels.size() == 5 && row.size() == 5) next_ = Next::name;
  }

  Game& game_;
  Next next_ = Next::name;
};

void read_legend(Game& game, const Line& line) {
  const std::size_t equals = std::min(line.text.size(), line.text.find('=', 1));
  const std::vector<std::string_view> name = split(std::string_view(line.text).substr(0, equals));
  const std::vector<std::string_view> words = split(std::string_view(line.text).substr(equals), " \t=");
  bool is_well_formed = name.size() == 1 && words.size() % 2 == 1;
  for (std::size_t at = 1; at < words.size(); at += 2)
    is_well_formed = is_well_formed && words[at] == words[1] && (words[at] == "and" || words[at] == "or");
  if (!is_well_formed) game.fail(line.number, "a line of the legend is 'A = B', 'A = B and C' or 'A = B or C'");
  Name meaning = game.named(words[0], line.number);
  if (meaning.kind == Name::Kind::object) meaning.kind = Name::Kind::synonym;
  if (words.size() > 1) meaning = {words[1] == "or" ? Name::Kind::property : Name::Kind::aggregate, {}};
  for (std::size_t at = 0; at < words.size() && words.size() > 1; at += 2) {
    const Name& part = game.named(words[at], line.number);
    if (part.kind >= Name::Kind::property && part.kind != meaning.kind)
      game.fail(line.number, fmt::format("this mixes 'and' with 'or', by way of {}", quote(words[at])));
    meaning.objects.insert(meaning.objects.end(), part.objects.begin(), part.objects.end());
    if (meaning.objects.size() > 4 * most_objects) game.fail(line.number, "this is past the limit of 4,000 members");
  }
  declare(game, name[0], std::move(meaning), line.number);
}

/// An object that several layers name is in the last of them.
void read_layers(Game& game, const std::vector<Line>& lines) {
  std::vector<std::optional<std::size_t>> layers(game.objects.size());
  for (const Line& line : lines) {
    if (line.text.empty()) continue;
    if (game.layers.size() == most_layers) game.fail(line.number, "this is past the limit of 200 layers");
    for (const std::string_view word : split(line.text, " \t,")) {
      const Name& name = game.named(word, line.number);
      if (name.kind == Name::Kind::aggregate)
        game.fail(line.number, quote(word) + " is made with 'and', so it cannot be in one layer");
      for (const std::size_t object : name.objects) layers[object] = game.layers.size();
    }
    game.layers.emplace_back();
  }
  for (std::size_t id = 0; Object & object : game.objects) {
    if (object.colours.empty()) game.fail(object.line, quote(object.name) + " has no colour on the next line");
    if (!layers[id]) game.fail(object.line, quote(object.name) + " is in no collision layer");
    object.layer = layers[id].value_or(0);
    game.layers[object.layer].push_back(id++);
    object.value = game.layers[object.layer].size();
    if (object.value == Values().size()) game.fail(object.line, "this is past the limit of 191 objects in a layer");
  }
}

void read_condition(Game& game, const Line& line) {
  using enum Condition::Quantifier;
  static const std::map<std::string_view, Condition::Quantifier> quantifiers{
      {"no", no}, {"some", some}, {"any", some}, {"all", all}};
  const std::vector<std::string_view> words = split(line.text);
  if (!quantifiers.contains(words[0]) || (words.size() != 2 && (words.size() != 4 || words[2] != "on")))
    game.fail(line.number, "a win condition is 'no X', 'some X' or 'all X', perhaps with 'on Y'");
  if (game.conditions.size() == 100) game.fail(line.number, "this is past the limit of 100 win conditions");
  game.conditions.push_back(
      {quantifiers.at(words[0]), game.named(words[1], line.number), std::nullopt, on_one_line(line.text)});
  if (words.size() == 4) game.conditions.back().place = game.named(words[3], line.number);
}

}  // namespace

Game::Game(rules::Source text) : file(std::move(text)) {
  const Scanner sections(file.text, Section::prelude);
  if (sections.misplaced() != 0)
    fail(sections.misplaced(),
         "the sections come once each, in the order OBJECTS, LEGEND, SOUNDS, COLLISIONLAYERS, RULES, WINCONDITIONS, "
         "LEVELS");
  levels = paragraphs_of(sections[Section::levels]);
  if (levels.empty() && sections.unclosed() != 0) fail(sections.unclosed(), "this comment is never closed");
  const auto read_each = [&](Section section, void (*read)(Game&, const Line&)) {
    for (const Line& line : sections[section]) {
      if (!line.text.empty()) read(*this, line);
    }
  };
  read_each(Section::prelude, read_setting);
  for (ObjectReader reader(*this); const Line& line : sections[Section::objects]) reader.read(line);
  read_each(Section::legend, read_legend);
  read_layers(*this, sections[Section::layers]);
  for (const char* needed : {"player", "background"}) {
    if (!names.contains(needed)) fail(0, fmt::format("the game has no object or name '{}'", needed));
  }
  const Name& background = names.at("background");
  for (const std::size_t object : background.objects) {
    if (objects[object].layer != objects[background.objects[0]].layer)
      fail(objects[object].line, "the backgrounds must share one layer");
  }
  read_rules(*this, sections[Section::rules]);
  read_each(Section::conditions, read_condition);
}

void Game::fail(std::size_t line, const std::string& cause) const { refuse(file, line, cause); }

const Name& Game::named(std::string_view name, std::size_t line) const {
  if (const auto found = names.find(name); found != names.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(names.size());
  for (const auto& [word, meaning] : names) known.push_back(word);
  fail(line, fmt::format("{} is no object, and the legend does not define it before this{}", quote(name),
                         did_you_mean(name, known)));
}

std::vector<std::vector<Line>> read_levels(std::string_view text) {
  const Scanner game(text, Section::prelude);
  return paragraphs_of(game[Section::levels].empty() ? Scanner(text, Section::levels)[Section::levels]
                                                     : game[Section::levels]);
}

}  // namespace ramify::imports::puzzlescript
