#include "notation/sokoban/level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "notation/grid.hpp"
#include "notation/sokoban/maze.hpp"
#include "notation/sokoban/runs.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::sokoban {
namespace {

constexpr std::size_t most_squares = 1 << 16;

/// `B` stays, so that the answer can say how it was read.
char usual_symbol(char symbol) {
  const std::size_t at = std::string_view("pPb_ ").find(symbol);
  return at == std::string_view::npos ? symbol : "@+$--"[at];
}

std::string read_row(std::string_view text, std::size_t number, std::string_view own) {
  std::string row;
  for (const std::string_view symbol : characters(text)) {
    const bool is_own = symbol.size() == 1 && symbol != " " && is_one_of(symbol[0], own);
    if (!is_own && !is_one_of(symbol[0], square_symbols)) {
      throw InputError(fmt::format("row {}, column {}: {} is none of the symbols # @ + $ * . and - for floor", number,
                                   row.size() + 1, quote(symbol)));
    }
    if (symbol == "\t") {
      row.append(8 - (row.size() % 8), '-');
    } else {
      row += is_own ? symbol[0] : usual_symbol(symbol[0]);
    }
  }
  return row;
}

/// The rows as a rectangle, with a margin of floor that joins up all the outside.
class Sheet {
 public:
  Sheet(std::string_view text, std::string_view own) {
    std::vector<std::string> rows;
    for (const std::string_view line : split_lines(text)) {
      const std::string_view written = line.substr(0, line.find_last_not_of(" \t") + 1);
      const bool has_runs = !notation::has_any(own, "0123456789()");
      const std::string expanded = has_runs ? expand_runs(written, most_squares) : std::string(written);
      for (const std::string_view row : split(expanded, "|")) {
        rows.push_back(read_row(row, rows.size() + 1, own));
        width_ = std::max(width_, rows.back().size() + 2);
        if (width_ * rows.size() > most_squares) throw InputError("the level passes the limit of 4,096 squares");
      }
    }
    squares_.assign(width_ * (rows.size() + 2), '-');
    for (std::size_t y = 0; y < rows.size(); ++y) squares_.replace(((y + 1) * width_) + 1, rows[y].size(), rows[y]);
  }

  std::string place(Square square) const { return fmt::format("row {}, column {}", square / width_, square % width_); }

  std::vector<Square> find(std::string_view symbols) const {
    std::vector<Square> found;
    for (Square square = 0; square < squares_.size(); ++square) {
      if (is_one_of(squares_[square], symbols)) found.push_back(square);
    }
    return found;
  }

  /// The squares that no wall parts from this one, the nearest first.
  std::vector<Square> room_of(Square start) const {
    std::vector<Square> room{start};
    std::vector<bool> seen(squares_.size());
    seen[start] = true;
    for (std::size_t done = 0; done < room.size(); ++done) {
      for (const Square next : {room[done] - 1, room[done] + 1, room[done] - width_, room[done] + width_}) {
        if (next >= squares_.size() || seen[next] || squares_[next] == '#') continue;
        seen[next] = true;
        room.push_back(next);
      }
    }
    return room;
  }

  /// Whether a straight line leads from the square to the margin past no wall.
  bool sees_out(Square square) const {
    return std::ranges::any_of(std::array{-Step{1}, Step{1}, -width_, width_}, [&](Step step) {
      Square at = square;
      while (!is_margin(at) && squares_[at] != '#') at += step;
      return is_margin(at);
    });
  }

  void clear_outside() {
    for (const Square square : room_of(0)) squares_[square] = ' ';
  }

  /// Takes away the boxes and targets that lie outside the room and are not on one another.
  void clear_beyond(const std::vector<Square>& room) {
    const std::string before = squares_;
    for (const Square square : find("$.")) squares_[square] = '-';
    for (const Square square : room) squares_[square] = before[square];
  }

  std::string picture() const {
    std::size_t left = width_;
    for (const Square wall : find("#")) left = std::min(left, wall % width_);
    std::string picture;
    for (Square start = 0; start < squares_.size(); start += width_) {
      const std::string row = squares_.substr(start + left, width_ - left);
      if (!trim(row).empty()) picture += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
    }
    return picture;
  }

 private:
  bool is_margin(Square at) const { return at < width_ || at + width_ >= squares_.size() || (at + 1) % width_ <= 1; }

  std::size_t width_ = 2;
  std::string squares_;
};

/// Clears the outside, and finds the player in what is left.
Square find_player(Sheet& sheet) {
  const Sheet as_given = sheet;
  sheet.clear_outside();
  const std::vector<Square> inside = sheet.find(player_symbols);
  if (inside.size() == 1) return inside[0];
  if (inside.size() > 1) {
    throw InputError(fmt::format("the level has more than one player: at {} and at {}", sheet.place(inside[0]),
                                 sheet.place(inside[1])));
  }
  const std::vector<Square> outside = as_given.find(player_symbols);
  if (outside.empty()) throw InputError("the level has no player: mark one with @, or with + on a target");
  const std::vector<Square> room = as_given.room_of(outside[0]);
  const Square gap = *std::ranges::find_if(room, [&](Square square) { return as_given.sees_out(square); });
  throw InputError(fmt::format("the walls do not enclose the player, who can walk out from {}", sheet.place(gap)));
}

/// The rows of a level that is drawn with coordinates, with a space after each square, or as a program's strings.
std::string plain_rows(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  if (trim(text).starts_with('[') && notation::has_any(text, "\"'")) {
    const std::vector<std::string_view> pieces = split(text, "\"'");
    std::string rows;
    const bool is_nested = trim(trim(text).substr(1)).starts_with('[');  // Each square is then a string.
    for (std::size_t at = 1; at < pieces.size(); at += 2) {
      rows += pieces[at];
      if (!is_nested || at + 1 == pieces.size() || notation::has_any(pieces[at + 1], "]")) rows += '\n';
    }
    return rows;
  }
  const bool is_spaced = text.find("##") == std::string_view::npos && text.find("# # #") != std::string_view::npos;
  const bool is_labelled =
      lines.size() > 1 && (notation::is_column_labels(lines.back()) || notation::is_column_labels(lines[0]));
  if (!is_spaced && !is_labelled) return std::string(text);
  return join(notation::read_grid(text, is_spaced ? without_spaces(square_symbols) : std::string(square_symbols)),
              "\n");
}

bool is_balanced(const Sheet& sheet) { return sheet.find(box_symbols).size() == sheet.find(target_symbols).size(); }

}  // namespace

std::string read_level(std::string_view rows, std::string_view own, bool is_usual) {
  Sheet sheet(plain_rows(rows), own);
  const Square player = find_player(sheet);
  if (!is_usual) return sheet.picture();
  if (!is_balanced(sheet)) sheet.clear_beyond(sheet.room_of(player));
  if (!is_balanced(sheet)) {
    throw InputError(fmt::format("the level has {} but {} within its walls{}",
                                 counted(sheet.find(box_symbols).size(), "box", "boxes"),
                                 counted(sheet.find(target_symbols).size(), "target"),
                                 sheet.find("B").empty() ? "" : "; as in .sok files, B is a box on a target, b a box"));
  }
  if (sheet.find(box_symbols).empty()) throw InputError("the level has no box: mark one with $, and its target with .");
  return sheet.picture();
}

bool encloses_player(std::string_view rows) {
  try {
    Sheet sheet(rows, "");
    sheet.clear_outside();
    return !sheet.find(player_symbols).empty();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace ramify::sokoban
