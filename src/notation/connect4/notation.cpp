// Connect Four: the columns played or a picture, test sets with their scores, and the drawing of the rack.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "notation/connect4/rack.hpp"
#include "notation/grid.hpp"
#include "notation/models.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

constexpr std::string_view score_note =
    "a number after the columns is read as a score, and left out; to play it, write no space before it";

/// Whether the line is packed columns and then a number that is no move, as in published test sets.
bool ends_in_score(std::string_view line) {
  const auto words = split(line);
  if (words.size() != 2 || !has_only(words[0], "0123456789") || has_any(trim(line), "\n")) return false;
  const auto score = parse_integer(words[1]);
  return score && words[1].size() <= 3 && (*score < 0 || (words[0].size() > 2 && words[1].size() < 3));
}

/// A line of columns can be of the digits 1 and 2 alone, but a matrix's row mostly has a 0.
bool is_rack_row(std::string_view line) {
  if (is_packed_picture(line, "")) return false;
  const bool is_matrix = has_only(line, "012, \t[]") && list_words(line).size() > 3 && list_words(line).size() < 20;
  return has_only(line, "XOxoRYry._| \t") || (is_matrix && has_any(line, "0["));
}

std::string disc(char mark, bool colour) {
  if (!colour || mark == '.') return {mark};
  return fmt::format("\x1b[1;{}m{}\x1b[0m", mark == 'X' ? 31 : 33, mark);
}

Rows rack_rows(std::string_view text, std::string_view width, std::string_view height) {
  const auto size = [](std::string_view number) {
    return static_cast<std::size_t>(std::clamp<rules::Int>(parse_integer(trim(number)).value_or(0), 0, 4096));
  };
  return connect4::picture_rows(text, size(width), size(width) * size(height));
}

class Connect4 final : public Notation {
 public:
  using Notation::Notation;

  /// A picture may leave out empty rows at the top, so it sets the height only if it is taller than usual.
  void read_settings(PositionText position, rules::Settings& settings) const override {
    const auto rows = rack_rows(position.value_or(""), setting(settings, "width"), setting(settings, "height"));
    if (rows.empty()) return;
    settings.try_emplace("width", std::to_string(rows.back().size()));
    if (std::ssize(rows) > file().defaults->board().height())
      settings.try_emplace("height", std::to_string(rows.size()));
  }

  Key read_start(const rules::Program& program, PositionText position) const override {
    std::string_view text = position.value_or("");
    const rules::Board& board = program.board();
    const auto rows = connect4::picture_rows(text, static_cast<std::size_t>(board.width()), board.places());
    if (!rows.empty()) return connect4::read_picture(program, rows, file().is_usual);
    if (ends_in_score(text)) {
      note(score_note);
      text = ramify::split(text)[0];
    }
    return connect4::play_columns(program, program.start(), text, file().is_usual).position;
  }

  std::vector<Level> read_pack(std::string_view text) const override {
    std::vector<Level> levels = split_pictures(text, is_rack_row, Index::set_apart_or_packed);
    const auto is_scored = [](const Level& level) { return ends_in_score(level.text) || level.text.ends_with(" 0"); };
    if (2 * static_cast<std::size_t>(std::ranges::count_if(levels, is_scored)) <= levels.size()) return levels;
    for (Level& level : levels) {
      const auto words = ramify::split(level.text);
      if (words.size() == 2 && parse_integer(words[1])) level.text = std::string(words[0]);
    }
    levels.back().note = score_note;
    return levels;
  }

  std::string labels(const rules::Program& program, const Key& from, std::string_view moves) const override {
    return join(connect4::play_columns(program, from, moves, file().is_usual).labels, ",");
  }

  bool is_written(const rules::Program& program, const Key& position, std::string_view text) const override {
    return read_start(program, text) == position;
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    return join(connect4::picture_of(program, position), "/");
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool colour) const override {
    const auto width = static_cast<std::size_t>(program.board().width());
    const rules::Int base = connect4::base_of(program);
    const std::size_t room = std::to_string(base + program.board().width() - 1).size() + 1;
    std::vector<std::string> lines;
    for (const std::string& row : connect4::picture_of(program, position)) {
      std::string line = "|";
      for (const char mark : row) line += std::string(room - 1, ' ') + disc(mark, colour);
      lines.push_back(line + " |");
    }
    lines.push_back("+" + std::string((width * room) + 1, '-') + "+");
    std::string& numbers = lines.emplace_back(" ");
    for (rules::Int x = 0; x < program.board().width(); ++x) numbers += fmt::format("{:>{}}", base + x, room);
    return lines;
  }

  figure::Board board(const rules::Program& program) const override {
    figure::Board board = Notation::board(program);
    for (rules::Int number = connect4::base_of(program); std::string & column : board.columns)
      column = std::to_string(number++);
    board.rows.clear();
    return board;
  }

  std::vector<std::string> describe(const rules::Program& /*program*/) const override {
    return {"A drops X and B drops O. The first with four in a line wins."};
  }
};

}  // namespace

Shared connect4_notation(RulesFile file) { return std::make_shared<Connect4>(std::move(file)); }

}  // namespace ramify::notation
