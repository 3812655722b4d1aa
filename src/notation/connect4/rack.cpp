#include "notation/connect4/rack.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>

#include "notation/grid.hpp"
#include "notation/notation.hpp"
#include "notation/play.hpp"
#include "support/errors.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

namespace ramify::connect4 {
namespace {

using detail::Key;
using notation::has_any;
using notation::has_only;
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
  auto words = list_words(text);
  // A game's record numbers each pair of moves.
  std::erase_if(words, [](std::string_view word) {
    return word.ends_with('.') && parse_integer(word.substr(0, word.size() - 1));
  });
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

/// From 0 at the left, or else an `InputError` with the cause.
Int column_of(const rules::Board& board, Int base, std::string_view move, std::size_t number) {
  const auto written = is_letter(move[0]) ? lower_case(move)[0] - 'a' + base : parse_integer(move);
  if (written && *written >= base && *written - base < board.width()) return *written - base;
  throw InputError(fmt::format("move {}: {} is not a column; they are {} to {}, or a to {}{}", number, quote(move),
                               base, base + board.width() - 1,
                               static_cast<char>('a' + std::min<Int>(board.width(), 26) - 1),
                               move == "0" ? "; --set base=0 counts them from 0" : ""));
}

/// Where the disc lands, or else an `InputError` with the cause.
rules::Point landing(const Rack& rack, const rules::Board& board, Int base, std::string_view move, std::size_t number) {
  const auto fault = [&](const std::string& cause) { return InputError(fmt::format("move {}: {}", number, cause)); };
  const Int column = column_of(board, base, move, number);
  if (rack.has_won(1 - rack.mover())) {
    throw fault(fmt::format("the game is already over: {} has four in a line", marks[1 - rack.mover()]));
  }
  const rules::Point cell{column, rack.level(column)};
  if (cell.y == board.height()) throw fault(fmt::format("column {} is full", column + base));
  if (is_letter(move[0]) && move.size() > 1 && parse_integer(move.substr(1)) != cell.y + 1) {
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

/// Calls the first player's discs X and the other's O. Of two colours, the one with a disc more moved first.
void name_discs(notation::Rows& rows) {
  const std::string all = join(rows, "");
  std::string colours;
  for (const std::string_view pair : {"XO", "12", "RY", "RB"}) {
    if (colours.empty() && has_only(all, std::string(pair) + '.')) colours = pair;
  }
  if (colours.empty()) throw InputError("the picture's discs must be X and O, 1 and 2, R and Y, or R and B");
  if (colours == marks) return;
  if (std::ranges::count(all, colours[1]) > std::ranges::count(all, colours[0])) std::swap(colours[0], colours[1]);
  if (colours != "12") note(fmt::format("{} is taken to have moved first, and is drawn as X", colours[0]));
  for (std::string& row : rows) {
    std::ranges::replace(row, colours[0], marks[0]);
    std::ranges::replace(row, colours[1], marks[1]);
  }
}

}  // namespace

Int base_of(const rules::Program& program) {
  return std::clamp<Int>(parse_integer(notation::setting_of(program, "base").value_or("1")).value_or(1), -99, 99);
}

Played play_columns(const rules::Program& program, const Key& from, std::string_view text, bool is_usual) {
  const Int base = base_of(program);
  Rack rack(program, from);
  std::vector<std::string> labels;
  if (!is_usual && std::ranges::any_of(split(text), looks_like_prose) &&
      !has_only(lower_case(text), "abcdefghi \t\n,")) {
    labels.emplace_back(text);
  } else {
    for (const std::string_view move : split_moves(text, program.board().width() + base - 1)) {
      const std::size_t number = labels.size() + 1;
      labels.push_back(std::to_string(column_of(program.board(), base, move, number) + base));
      if (!is_usual) continue;
      rack.put(rack.mover(), landing(rack, program.board(), base, move, number));
      rack.set_mover(1 - rack.mover());
    }
  }
  if (is_usual) return {rack.position(), labels};
  const Play play = read_moves(program, from, join(labels, ","));
  return {play.empty() ? from : play.back().next, labels};
}

std::vector<std::string> picture_rows(std::string_view text, std::size_t width, std::size_t cells) {
  if (has_only(text, "123456789abcdefgABCDEFG \t,")) return {};
  // A matrix may have -1 for the second player.
  std::string plain(text);
  for (std::size_t at = plain.find("-1"); at != std::string::npos && has_any(text, "0") && has_any(trim(text), "\n[");
       at = plain.find("-1"))
    plain.replace(at, 2, " 2");
  notation::Rows rows;
  try {
    rows = notation::respell(
        notation::read_grid(plain, "XOxoRYBryb012._", '.'),
        {{"x", 'X'}, {"o", 'O'}, {"r🔴", 'R'}, {"y🟡", 'Y'}, {"b🔵⚫", 'B'}, {"0_-·⚪", '.'}, {" \t|", 0}}, "",
        "XORYB12.");
  } catch (const InputError&) {
    return {};
  }
  std::erase(rows, "");
  const std::string all = join(rows, "");
  if (rows.size() == 1 && all.size() == cells && width > 0) {
    rows.clear();
    for (std::size_t at = 0; at < cells; at += width) rows.push_back(all.substr(at, width));
  }
  // Columns can be written with the same digits and letters, but not in rows like a board's.
  const bool may_be_columns = has_only(plain, "012Bb \t\n,;()[]");
  if (may_be_columns ? rows.size() < 2 || rows[0].size() < 4 || !has_any(all, ".")
                     : rows.size() < 2 && (!has_any(all, ".") || all.size() < 2 || has_any(all, "12")))
    return {};
  return rows;
}

Key read_picture(const rules::Program& program, std::vector<std::string> rows, bool is_usual) {
  name_discs(rows);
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
  if (is_usual) check_turns(rack);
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
