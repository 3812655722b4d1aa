#include "catalog/connect4/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::connect4 {
namespace {

using detail::Key;
using rules::Int;

constexpr std::string_view digits = "0123456789";
constexpr std::string_view marks = "XO";

/// A position that takes discs far faster than the interpreter plays them.
class Rack {
 public:
  Rack(const rules::Program& program, const Key& position)
      : program_(program), mover_(program.mover(position) == 0 ? 0 : 1) {
    const rules::Value discs = program.get(position, "discs");
    discs_ = {discs[0].cells(), discs[1].cells()};
  }

  std::size_t mover() const { return mover_; }
  void set_mover(std::size_t player) { mover_ = player; }
  bool has_won(std::size_t player) const { return program_.board().has_line(discs_.at(player), 4); }
  std::size_t count(std::size_t player) const { return discs_.at(player).size(); }
  void put(std::size_t player, rules::Point cell) { discs_.at(player).insert(program_.board().place(cell)); }

  char mark(rules::Point cell) const {
    if (program_.board().holds(discs_[0], cell)) return marks[0];
    return program_.board().holds(discs_[1], cell) ? marks[1] : '.';
  }

  /// The lowest empty row.
  Int level(Int column) const {
    Int row = 0;
    while (mark({column, row}) != '.') ++row;
    return row;
  }

  Key position() const {
    const rules::Value discs(std::vector<rules::Value>{discs_[0], discs_[1]});
    return program_.with_mover(program_.with(program_.start(), "discs", discs), static_cast<int>(mover_));
  }

 private:
  const rules::Program& program_;
  std::array<rules::CellSet, 2> discs_;
  std::size_t mover_;
};

/// One piece of text for each move. Past nine columns, a number that stands apart may have several digits.
std::vector<std::string_view> split_moves(std::string_view text, Int width) {
  const auto words = split(text, " \t\n,;()[]");
  std::vector<std::string_view> moves;
  for (std::string_view word : words) {
    if (const auto number = parse_integer(word); number && width > 9 && *number > 9) {
      if (words.size() == 1 && *number <= width && *number % 10 != 0 && word == trim(text)) {
        throw InputError(fmt::format("move 1: {} could be one column or several; write {}, or put commas between them",
                                     quote(word), quote(std::string(word) + ",")));
      }
      if (words.size() > 1 || *number <= width) {
        moves.push_back(word);
        continue;
      }
    }
    while (!word.empty()) {
      const std::size_t length = is_letter(word[0]) ? word.find_first_not_of(digits, 1) : character_length(word[0]);
      moves.push_back(word.substr(0, length));
      word.remove_prefix(moves.back().size());
    }
  }
  return moves;
}

/// Where the disc lands, or else an `InputError` with the cause.
rules::Point landing(const Rack& rack, const rules::Board& board, std::string_view move, std::size_t number) {
  const auto fault = [&](const std::string& cause) { return InputError(fmt::format("move {}: {}", number, cause)); };
  const bool lettered = is_letter(move[0]);
  const std::optional<Int> column = lettered ? lower_case(move)[0] - 'a' + 1 : parse_integer(move);
  if (!column || *column < 1 || *column > board.width()) {
    throw fault(fmt::format("{} is not a column; they are 1 to {}, or a to {}", quote(move), board.width(),
                            static_cast<char>('a' + std::min<Int>(board.width(), 26) - 1)));
  }
  if (rack.has_won(1 - rack.mover())) {
    throw fault(fmt::format("the game is already over: {} has four in a line", marks[1 - rack.mover()]));
  }
  const rules::Point cell{*column - 1, rack.level(*column - 1)};
  if (cell.y == board.height()) throw fault(fmt::format("column {} is full", *column));
  if (lettered && move.size() > 1 && parse_integer(move.substr(1)) != cell.y + 1) {
    throw fault(fmt::format("the disc lands on {}, not on {}", rules::cell_name(cell), quote(move)));
  }
  return cell;
}

void check_turns(const Rack& rack) {
  if (rack.count(0) != rack.count(1) + rack.mover()) {
    throw InputError(
        fmt::format("the picture has {} X and {} O, but X moves first, so it must have as many or one more",
                    rack.count(0), rack.count(1)));
  }
  if (rack.has_won(rack.mover())) {
    throw InputError(fmt::format("in the picture {} has moved after {} made four in a line", marks[1 - rack.mover()],
                                 marks[rack.mover()]));
  }
}

}  // namespace

Played play_columns(const rules::Program& program, const Key& from, std::string_view text) {
  Rack rack(program, from);
  std::vector<std::string> labels;
  for (const std::string_view move : split_moves(text, program.board().width())) {
    const rules::Point cell = landing(rack, program.board(), move, labels.size() + 1);
    rack.put(rack.mover(), cell);
    rack.set_mover(1 - rack.mover());
    labels.push_back(std::to_string(cell.x + 1));
  }
  return {rack.position(), labels};
}

std::vector<std::string> picture_rows(std::string_view text) {
  const bool drawn =
      text.find('.') != std::string_view::npos || trim(text).find_first_of("/\n") != std::string_view::npos;
  if (!drawn || text.find_first_not_of("XOxo./| \t\n") != std::string_view::npos) return {};
  std::vector<std::string> rows;
  for (const std::string_view line : split(text, "/\n")) {
    std::string row = lower_case(line);
    std::erase_if(row, [](char c) { return c != 'x' && c != 'o' && c != '.'; });
    std::ranges::replace(row, 'x', 'X');
    std::ranges::replace(row, 'o', 'O');
    if (!row.empty()) rows.push_back(row);
  }
  return rows;
}

Key read_picture(const rules::Program& program, const std::vector<std::string>& rows) {
  const rules::Board& board = program.board();
  if (std::ssize(rows) > board.height()) {
    throw InputError(fmt::format("the picture has {} rows, but the board has {}", rows.size(), board.height()));
  }
  Rack rack(program, program.start());
  for (Int y = 0; y < std::ssize(rows); ++y) {
    const std::size_t number = rows.size() - static_cast<std::size_t>(y);
    const std::string& row = rows[number - 1];
    if (std::ssize(row) != board.width()) {
      throw InputError(fmt::format("row {} of the picture has {}, but the board has {}", number,
                                   counted(row.size(), "cell"),
                                   counted(static_cast<std::size_t>(board.width()), "column")));
    }
    for (Int x = 0; x < board.width(); ++x) {
      const std::size_t player = marks.find(row[static_cast<std::size_t>(x)]);
      if (player == std::string_view::npos) continue;
      if (rack.level(x) != y) {
        throw InputError(
            fmt::format("row {} of the picture: the disc in column {} has nothing under it", number, x + 1));
      }
      rack.put(player, {x, y});
    }
  }
  rack.set_mover((rack.count(0) + rack.count(1)) % 2);
  check_turns(rack);
  return rack.position();
}

std::vector<std::string> picture_of(const rules::Program& program, const Key& position) {
  const Rack rack(program, position);
  std::vector<std::string> rows;
  for (Int y = program.board().height(); y-- > 0;) {
    std::string& row = rows.emplace_back();
    for (Int x = 0; x < program.board().width(); ++x) row += rack.mark({x, y});
  }
  return rows;
}

}  // namespace ramify::connect4
