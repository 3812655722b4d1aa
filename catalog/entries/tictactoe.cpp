// Tic-tac-toe: a position is its squares, top row first, as X, O and dots. X moves first.
#include <fmt/core.h>

#include <array>

#include "catalog/catalog.hpp"
#include "notation/pack.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

/// The squares as `X`, `O` and `.`, without what parts them.
std::string squares_in(std::string_view text) {
  std::string squares;
  for (const std::string_view mark : characters(text)) {
    if (mark == "X" || mark == "x" || mark == "×") {
      squares += 'X';
    } else if (mark == "O" || mark == "o") {
      squares += 'O';
    } else if (mark == "." || mark == "-" || mark == "_" || mark == "·") {
      squares += '.';
    } else if (mark == "…") {
      squares += "...";
    } else if (std::string_view(" \t\n/|,;[]()").find(mark) == std::string_view::npos) {
      throw InputError(fmt::format("square {} is {}, but must be X, O or a dot", squares.size() + 1, quote(mark)));
    }
  }
  return squares;
}

class TicTacToe final : public Entry {
 public:
  void configure(PositionText /*position*/, rules::Settings& /*settings*/) const override {}

  Key start(const rules::Program& program, PositionText position) const override {
    if (!position) return program.start();
    const rules::Board& board = program.board();
    const std::string squares = squares_in(*position);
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
    if (board.has_line(marks.at(mover), program.constant("run").number())) {
      throw InputError(fmt::format("{} has a line, so the game was over before the last move", mover == 0 ? 'X' : 'O'));
    }
    const Key marked = program.with(program.start(), "marks", std::vector<rules::Value>{marks[0], marks[1]});
    return program.with_mover(marked, static_cast<int>(mover));
  }

  /// A whole position has nine squares or more.
  std::vector<Level> split(std::string_view text) const override {
    return split_pictures(text, [](std::string_view line) {
      try {
        const std::size_t squares = squares_in(line).size();
        return squares > 0 && squares <= 5;
      } catch (const InputError&) {
        return false;
      }
    });
  }

  bool names(const rules::Program& program, const Key& position, std::string_view text) const override {
    return squares_in(text) == write(program, position);
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    std::string squares;
    for (const auto& row : program.show(position).rows) squares += join(row, "");
    return squares;
  }

  std::vector<std::string> explain(const rules::Program& program) const override {
    return {
        fmt::format("A plays X and B plays O. The first with {} in a line wins.", program.constant("run").number())};
  }
};

}  // namespace

std::shared_ptr<const Entry> tictactoe_entry() { return std::make_shared<TicTacToe>(); }

}  // namespace ramify::catalog
