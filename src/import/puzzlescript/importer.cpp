// A PuzzleScript game as a model: its levels, keys and pictures.
#include "import/importer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>

#include "import/puzzlescript/translation.hpp"
#include "notation/play.hpp"
#include "rules/interpret/interpreter.hpp"
#include "rules/model/packing.hpp"
#include "rules/runtime/fold.hpp"
#include "support/text.hpp"

namespace ramify::imports::puzzlescript {
namespace {

using notation::Key;
using rules::Program;

constexpr std::string_view key_letters = "udlrx";
constexpr std::array<std::string_view, 5> key_labels{"up", "down", "left", "right", "action"};

struct Opened {
  explicit Opened(rules::Source file) : game(std::move(file)), legend(game) {}

  Game game;
  Legend legend;
};

struct Translated : Translation {
  explicit Translated(Translation made) : Translation(std::move(made)), vocabulary(*rules::syntax_of(source)) {}

  notation::Vocabulary vocabulary;
};

/// On one line, a level has spaces between its rows, or any of `/` and `|` that is no glyph.
std::vector<Line> rows_of(const Legend& legend, std::string_view text) {
  std::vector<std::vector<Line>> levels = read_levels(text);
  if (levels.size() != 1)
    throw InputError(fmt::format("this holds {}; --file takes a pack", counted(levels.size(), "level")));
  if (levels[0].size() > 1) return levels[0];
  std::vector<Line> rows;
  const std::string separators =
      fmt::format(" \t{}{}", legend.is_glyph("/") ? "" : "/", legend.is_glyph("|") ? "" : "|");
  for (const std::string_view row : split(levels[0][0].text, separators)) rows.push_back({0, std::string(row)});
  return rows.empty() ? levels[0] : rows;
}

class Keys final : public notation::Notation {
 public:
  Keys(std::shared_ptr<const Opened> opened, std::shared_ptr<const Translated> translated, Level level,
       std::size_t number)
      : Notation({translated->vocabulary, nullptr, true}),
        opened_(std::move(opened)),
        translated_(std::move(translated)),
        level_(std::move(level)),
        number_(number) {}

  std::string labels(const Program& /*program*/, const Key& /*from*/, std::string_view moves) const override {
    std::string labels;
    for (const std::string_view piece : ramify::split(moves, " \t\n,;")) {
      const std::string word = lower_case(piece);
      if (word.find_first_not_of(key_letters) != std::string::npos) {
        labels += word + ' ';
        continue;
      }
      for (const char key : word) labels.append(key_labels.at(key_letters.find(key))) += ' ';
    }
    return labels;
  }

  std::optional<rules::Setting> transcribe(const Program& program, const std::vector<Key>& path) const override {
    rules::Setting keys{"keys", ""};
    for (const rules::LegalMove& move : moves_along(program, path))
      keys.value += move.label == "action" ? 'x' : move.label[0];
    return keys;
  }

  /// A picture if that says all. Otherwise the level, and the state in brackets, which no glyph can be.
  std::string write(const Program& program, const Key& position) const override {
    if (number_ != 0 && position == start_of(program)) return std::to_string(number_);
    if (translated_->can_be_drawn && !program.is_goal(position)) {
      if (const std::optional<std::string> rows = as_level(program, position)) return *rows;
    }
    const std::string level = number_ == 0 ? on_one_line(level_.picture) : std::to_string(number_);
    return position == start_of(program) ? level : fmt::format("{} ({})", level, program.spell(position));
  }

  rules::Picture picture(const Program& program, const Key& position) const override {
    const auto width = static_cast<std::size_t>(program.board().width());
    rules::Picture picture;
    for (std::size_t place = 0; const Stack& stack : stacks_of(program, position)) {
      if (place++ % width == 0) picture.rows.emplace_back();
      picture.rows.back().push_back(opened_->legend.mark_of(stack));
    }
    for (const std::size_t id : translated_->shown) {
      const std::string& letter = opened_->legend.letter_of(id);
      if (!opened_->legend.is_glyph(letter)) picture.legend.push_back(letter + ": " + opened_->game.objects[id].name);
    }
    return picture;
  }

  figure::Board board(const Program& program) const override {
    figure::Board board;
    board.width = static_cast<std::size_t>(program.board().width());
    board.floor.assign(program.board().places(), figure::Board::Floor::bare);
    return board;
  }

  std::vector<figure::Piece> pieces(const Program& program, const Key& position) const override {
    std::map<std::string, std::shared_ptr<const figure::Sprite>> sprites;
    std::vector<figure::Piece> pieces;
    pieces.reserve(program.board().places());
    for (const Stack& stack : stacks_of(program, position)) {
      const std::string mark = opened_->legend.mark_of(stack);
      auto& sprite = sprites[mark];
      if (!sprite) sprite = std::make_shared<const figure::Sprite>(opened_->legend.sprite_of(mark));
      pieces.push_back({figure::Form::tile, "", mark, {pieces.size()}, 1, false, sprite});
    }
    return pieces;
  }

  std::shared_ptr<const Program> restated(const Program& program, notation::Purpose purpose) const override {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Program>& made = restated_[purpose];
    const rules::Source& source = purpose == notation::Purpose::count ? translated_->to_count : translated_->to_solve;
    if (!made) made = std::make_shared<const Program>(source, program.given_settings());
    return made;
  }

  std::string write_pack(const std::vector<notation::Level>& levels) const override {
    std::string text = "=======\nLEVELS\n=======\n\n";
    for (const notation::Level& level : levels) text += fmt::format("({})\n{}\n\n", level.title, level.text);
    return text;
  }

  std::string remark(const Program& /*program*/, const Key& /*start*/) const override {
    return opened_->game.conditions.empty() ? "The game has no win condition" : "";
  }

 protected:
  Key read_start(const Program& program, PositionText position) const override {
    if (position) throw InputError(fmt::format("{} does not give the state as NAME=VALUE", quote(*position)));
    if (const std::optional<Key> start = start_of(program)) return *start;
    const Game& game = opened_->game;
    game.fail(number_ == 0 ? 0 : game.levels[number_ - 1][0].number,
              "the 'again' turns at the start of this level do not end");
  }

  bool is_written(const Program& program, const Key& position, std::string_view text) const override {
    const std::string given = in_lower_case(on_one_line(text));
    return given == write(program, position) || given == as_level(program, position);
  }

  std::vector<std::string> describe(const Program& /*program*/) const override {
    std::vector<std::string> goals;
    for (const Condition& condition : opened_->game.conditions) goals.push_back(condition.text);
    return {fmt::format("{}Goal: {}. A move is one key press.",
                        number_ == 0 ? "" : fmt::format("Level {} of {}. ", number_, opened_->game.levels.size()),
                        goals.empty() ? "a rule's 'win'" : join(goals, ", and "))};
  }

 private:
  /// None if the turns that load the level never end.
  std::optional<Key> start_of(const Program& program) const {
    if (!translated_->has_start_turn) return program.start();
    std::call_once(started_, [&] {
      for (const rules::LegalMove& move : program.moves(program.start())) start_ = move.next;
    });
    return start_;
  }

  /// In reading order.
  std::vector<Stack> stacks_of(const Program& program, const Key& position) const {
    const rules::Model& model = program.model();
    const rules::Position unpacked = rules::unpack(model, position.data());
    std::vector<Stack> stacks(model.board.places());
    rules::Interpreter interpreter(model);
    for (std::size_t at = 0; const rules::Show& show : model.shows) {
      const rules::Value squares = show.cells ? interpreter.evaluate(unpacked, *show.cells) : rules::CellSet();
      for (const std::size_t place : squares.cells().places()) stacks[place].insert(translated_->shown[at]);
      ++at;
    }
    return stacks;
  }

  /// None unless the game's glyphs give just these objects.
  std::optional<std::string> as_level(const Program& program, const Key& position) const {
    const std::vector<Stack> stacks = stacks_of(program, position);
    std::vector<Line> rows;
    std::vector<std::string> marks;
    for (const Stack& stack : stacks) {
      const auto own = std::ranges::find_if(level_.glyphs, [&](const auto& glyph) { return glyph.second == stack; });
      if (marks.size() % static_cast<std::size_t>(program.board().width()) == 0) rows.emplace_back();
      rows.back().text += marks.emplace_back(own != level_.glyphs.end() ? own->first : opened_->legend.mark_of(stack));
      if (!opened_->legend.is_glyph(marks.back())) return std::nullopt;
    }
    const Level level = opened_->legend.read(rows, false);
    const bool is_same =
        std::ranges::equal(marks, stacks, {}, [&](const std::string& mark) { return level.glyphs.at(mark); });
    return is_same ? std::optional(on_one_line(level.picture)) : std::nullopt;
  }

  std::shared_ptr<const Opened> opened_;
  std::shared_ptr<const Translated> translated_;
  Level level_;
  std::size_t number_;  ///< 0 for a level that is not the game's own.
  mutable std::mutex mutex_;
  mutable std::once_flag started_;
  mutable std::optional<Key> start_;
  mutable std::map<notation::Purpose, std::shared_ptr<const Program>> restated_;
};

class GameImporter final : public Importer {
 public:
  explicit GameImporter(const rules::Source& file) : opened_(std::make_shared<const Opened>(file)) {}

  Imported translate(PositionText position, const rules::Settings& given) const override {
    check_names(given);
    rules::Settings settings = given;
    notation::give_position("level", position, settings);
    std::string_view text = settings.contains("level") ? std::string_view(settings.at("level")) : "1";
    std::optional<std::string> state;
    if (const std::size_t open = text.find(" (");
        text.find('=', open) != std::string_view::npos && trim(text).ends_with(')')) {
      state = text.substr(open + 2, text.rfind(')') - open - 2);
      text = text.substr(0, open);
    }
    const std::size_t number = number_in(text);
    const auto& [game, legend] = *opened_;
    Level level = number != 0 ? legend.read(game.levels[number - 1], true) : legend.read(rows_of(legend, text), false);
    const std::shared_ptr<const Translated> translated = translation_of(level);
    const std::size_t set_words = (width_of(without_spaces(level.picture)) + 63) / 64;
    if (translated->vocabulary.variables.size() * set_words > rules::runtime::widest_key)
      game.fail(number == 0 ? 0 : game.levels[number - 1][0].number,
                "a position of this level is past the limit of 8 KiB");
    const std::string picture = '"' + level.picture + '"';
    return {translated->source,
            {{"level", picture}},
            std::make_shared<const Keys>(opened_, translated, std::move(level), number),
            state};
  }

  std::vector<std::string> parameters() const override { return {"level"}; }

  std::vector<notation::Level> split(std::string_view pack) const override {
    std::vector<notation::Level> levels;
    for (const std::vector<Line>& rows : read_levels(pack)) {
      // A level's rows have no spaces, so lines that do, or that number the game's levels, are one position each.
      const bool is_list = std::ranges::all_of(
          rows, [&](const Line& row) { return row.text.find(' ') != std::string::npos || is_number(row.text); });
      for (const Line& row : rows) {
        if (is_list || &row == rows.data())
          levels.push_back({is_list ? "" : fmt::format("level {}", levels.size() + 1), row.number, ""});
        levels.back().text += is_list ? row.text : row.text + '\n';
      }
    }
    return levels;
  }

  std::vector<notation::Level> levels() const override {
    std::vector<notation::Level> levels;
    for (const std::vector<Line>& rows : opened_->game.levels)
      levels.push_back({fmt::format("level {}", levels.size() + 1), rows[0].number, std::to_string(levels.size() + 1)});
    return levels;
  }

 private:
  bool is_number(std::string_view text) const {
    return parse_integer(text) && !std::ranges::all_of(characters(text), [&](std::string_view mark) {
             return opened_->legend.is_glyph(mark);
           });
  }

  /// 0 if the text is a picture.
  std::size_t number_in(std::string_view text) const {
    const std::optional<std::int64_t> number = parse_integer(trim(text));
    if (!number || (text.ends_with('\n') && !is_number(trim(text)))) return 0;
    const std::size_t count = opened_->game.levels.size();
    if (*number < 1 || std::cmp_greater(*number, count))
      throw InputError(
          fmt::format("there is no level {}: {} has {}", *number, opened_->game.file.name, counted(count, "level")));
    return static_cast<std::size_t>(*number);
  }

  std::shared_ptr<const Translated> translation_of(const Level& level) const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const Translated>& made = made_[{level.glyphs, level.span}];
    if (!made)
      made = std::make_shared<const Translated>(puzzlescript::translate(opened_->game, opened_->legend, level));
    return made;
  }

  std::shared_ptr<const Opened> opened_;
  mutable std::mutex mutex_;
  mutable std::map<std::pair<std::map<std::string, Stack>, std::size_t>, std::shared_ptr<const Translated>> made_;
};

}  // namespace
}  // namespace ramify::imports::puzzlescript

namespace ramify::imports {

std::shared_ptr<const Importer> open_puzzlescript(const rules::Source& file) {
  return std::make_shared<const puzzlescript::GameImporter>(file);
}

}  // namespace ramify::imports
