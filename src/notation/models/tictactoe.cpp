// Tic-tac-toe: a position is its squares, top row first, as X, O and dots. X moves first.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "notation/grid.hpp"
#include "notation/models.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

/// The squares as `X`, `O` and `.`, with `?` for an empty cell of a table.
std::string cells_in(std::string_view text) {
  // A matrix has 0 for an empty square. Elsewhere that is a way to write O.
  const bool is_matrix = !has_any(text, "XxOo×") && has_only(text, "012 \t\n,;/|[]()");
  // A program may show each empty square's number, and underline the boxes.
  const std::string numbers = has_any(text, "456789") ? "123456789" : "";
  std::string plain;
  for (const std::string_view whole : split_lines(text)) {
    std::string line(whole);
    if (has_any(line, "|") && has_any(trim(text), "\n")) std::ranges::replace(line, '_', ' ');
    plain += line + '\n';
  }
  const std::string empty = "0.-_·b*⬜" + numbers;
  return join(
      respell(
          read_grid(plain, is_matrix ? "012" : "XxOo0.-_b" + numbers, '?'),
          {{is_matrix ? "1" : "Xx×✕✖❌", 'X'}, {is_matrix ? "2" : "Oo0○◯⭕", 'O'}, {empty, '.'}, {" \t|,;[]()'\"", 0}},
          "a square is X, O or a dot", "?"),
      "");
}

/// Empty cells are empty squares, unless the board is full without them. So are spaces that just fill it.
std::string squares_in(std::string_view text, std::size_t count) {
  std::string unbroken(text);
  std::erase_if(unbroken, [](char mark) { return is_one_of(mark, "\n/"); });
  const bool spaces_are_squares = unbroken.size() == count && has_only(unbroken, "XxOo ");
  std::ranges::replace(unbroken, ' ', '.');
  std::string squares = cells_in(spaces_are_squares ? unbroken : text);
  if (squares.size() - static_cast<std::size_t>(std::ranges::count(squares, '?')) == count) std::erase(squares, '?');
  std::ranges::replace(squares, '?', '.');
  return squares;
}

/// A whole position has nine squares or more.
bool is_squares_row(std::string_view line) {
  try {
    const std::size_t squares = cells_in(line).size();
    return squares <= 5 && (squares > 0 || has_any(line, "|"));
  } catch (const InputError&) {
    return false;
  }
}

class TicTacToe final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText /*position*/, rules::Settings& /*settings*/) const override {}

  Key read_start(const rules::Program& program, PositionText position) const override {
    if (!position) return program.start();
    const rules::Board& board = program.board();
    const std::string squares = squares_in(*position, board.places());
    if (squares.size() != board.places()) {
      throw InputError(fmt::format("the position has {}, but the board has {}; write an empty square as a dot",
                                   counted(squares.size(), "square"), board.places()));
    }
    std::array<rules::CellSet, 2> marks;
    for (std::size_t place = 0; place < squares.size(); ++place) {
      if (squares[place] != '.') marks.at(squares[place] == 'X' ? 0 : 1).insert(place);
    }
    const std::size_t mover = marks[0].size() - marks[1].size();
    if (mover > 1) {
      throw InputError(
          fmt::format("the position has {} X and {} O, but X moves first, so X has as many as O or one more",
                      marks[0].size(), marks[1].size()));
    }
    const Key marked = program.with(program.start(), "marks", std::vector<rules::Value>{marks[0], marks[1]});
    if (file().is_usual && board.has_line(marks.at(mover), program.constant("run").number())) {
      throw InputError(fmt::format("{} has a line, so the game was over before the last move", mover == 0 ? 'X' : 'O'));
    }
    return program.with_mover(marked, static_cast<int>(mover));
  }

  /// A data set ends each line with a word for its class.
  std::vector<Level> read_pack(std::string_view text) const override {
    std::vector<Level> levels = split_pictures(text, is_squares_row);
    for (Level& level : levels) {
      const std::size_t last = level.text.find_last_of(",;\t");
      if (last == std::string::npos || last < 9 || !looks_like_prose(level.text.substr(last)) ||
          looks_like_prose(level.text.substr(0, last))) {
        continue;
      }
      if (level.title.empty()) level.title = trim(level.text.substr(last + 1));
      level.text.erase(last);
    }
    return levels;
  }

  bool is_written(const rules::Program& program, const Key& position, std::string_view text) const override {
    return squares_in(text, program.board().places()) == write(program, position);
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    const rules::Value marks = program.get(position, "marks");
    std::string squares(program.board().places(), '.');
    for (const std::size_t place : marks[0].cells().places()) squares[place] = 'X';
    for (const std::size_t place : marks[1].cells().places()) squares[place] = 'O';
    return squares;
  }

  std::vector<figure::Piece> pieces(const rules::Program& program, const Key& position) const override {
    std::vector<figure::Piece> marks = Notation::pieces(program, position);
    for (figure::Piece& mark : marks) {
      if (mark.form == figure::Form::disc && (mark.text == "X" || mark.text == "O"))
        mark.form = mark.text == "X" ? figure::Form::cross : figure::Form::ring;
    }
    return marks;
  }

  std::vector<std::string> describe(const rules::Program& program) const override {
    return {
        fmt::format("A plays X and B plays O. The first with {} in a line wins.", program.constant("run").number())};
  }
};

}  // namespace

Shared tictactoe_notation(RulesFile file) { return std::make_shared<TicTacToe>(std::move(file)); }

}  // namespace ramify::notation
