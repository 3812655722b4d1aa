// Peg solitaire: a position is the name of a board, or a picture of one.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "notation/grid.hpp"
#include "notation/models.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

const std::map<std::string, std::string>& boards() {
  static const std::map<std::string, std::string> named{
      {"english", "--ooo/--ooo/ooooooo/ooo*ooo/ooooooo/--ooo/--ooo"},
      {"european", "--ooo/-ooooo/ooooooo/ooo*ooo/ooooooo/-ooooo/--ooo"},
      {"triangle", "----*/---o-o/--o-o-o/-o-o-o-o/o-o-o-o-o"}};
  return named;
}

/// As the rules' layout has them. In a matrix, 1 is a peg and 0 a hole, and any other number is off the board.
Rows pegs_in(std::string text, std::string_view symbols) {
  const bool is_matrix = has_any(text, "1") && !has_any(text, "oOxX●•");
  for (std::size_t at = text.find("-1"); is_matrix && has_any(text, ",[") && at != std::string::npos;
       at = text.find("-1"))
    text.replace(at, 2, " 2");
  const bool has_zeros = is_matrix && has_any(text, "0");
  Rows rows = read_grid(text, std::string(symbols) + (is_matrix ? "0129" : "") + "oOxX.*@-_# ");
  for (std::string& row : rows) {
    for (std::size_t tab = row.find('\t'); tab != std::string::npos; tab = row.find('\t'))
      row.replace(tab, 1, 8 - (tab % 8), ' ');
  }
  return respell(
      rows, {{is_matrix ? "1" : "oOxX●•", 'o'}, {has_zeros ? "0" : ".·○", '.'}, {has_zeros ? " -_#.29" : " -_#", ' '}},
      "o is a peg, . a hole, * or @ the finish as a hole or a peg, and a space or - is off the board",
      std::string(symbols) + "*@");
}

bool is_peg_row(std::string_view line, std::string_view symbols) {
  try {
    return !is_packed_picture(line, "") && !trim(join(pegs_in(std::string(line), symbols), "")).empty();
  } catch (const InputError&) {
    return has_only(line, "0129-, \t[]");
  }
}

/// Pasting can put a blank line after every row.
void drop_blank_rows(Rows& rows) {
  for (std::size_t row = 1; row < rows.size(); row += 2) {
    if (!rows[row].empty()) return;
  }
  if (rows.size() > 3) std::erase(rows, "");
}

Rows read_holes(std::string_view text, std::string_view symbols) {
  if (!has_any(text, "\n/|.*@01") &&
      std::ranges::any_of(text, [](char c) { return is_letter(c) && !is_one_of(c, "oOxX"); })) {
    throw InputError(fmt::format("{} is not english, european, triangle or a picture{}", quote(trim(text)),
                                 did_you_mean(lower_case(trim(text)), {"english", "european", "triangle"})));
  }
  Rows rows = pegs_in(std::string(text), symbols);
  if (has_any(text, "xX") && has_any(text, "oO") && !is_column_labels(split_lines(trim(text)).back()))
    throw InputError("the picture has both x and o, so either could be the pegs; write the holes as dots");
  for (std::string& row : rows) row.erase(row.find_last_not_of(' ') + 1);
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, &std::string::empty));
  if (rows.empty()) throw InputError("the picture has no holes");
  drop_blank_rows(rows);
  std::size_t margin = std::string::npos;
  for (const std::string& row : rows) margin = std::min(margin, row.find_first_not_of(' '));
  for (std::string& row : rows) row.erase(0, margin);
  return rows;
}

/// Whether all cells lie on one colour: of stripes for a `slant` of 0, of a chessboard for 1.
bool is_one_colour(const Rows& rows, std::size_t slant) {
  std::set<std::size_t> colours;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      if (rows[y][x] != ' ') colours.insert((x + (slant * y)) % 2);
    }
  }
  return colours.size() == 1;
}

/// Whether the rows are flush left, and each has one hole more than the last, from one; or the same upside down.
bool is_flush_triangle(const Rows& rows) {
  const bool grows = rows[0].size() == 1;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    if (rows[y].size() != (grows ? y + 1 : rows.size() - y) || has_any(rows[y], " ")) return false;
  }
  return rows.size() > 3;
}

/// A picture with a space after each cell is closed up, unless its rows interlock.
void set_layout(Rows& rows, rules::Settings& settings) {
  if (is_one_colour(rows, 0)) {
    for (std::string& row : rows) {
      for (std::size_t x = 1; x < row.size(); ++x) row.erase(x, 1);
    }
  }
  if (is_flush_triangle(rows) && !settings.contains("staggered")) {
    note("the rows are read as a triangle's, which interlock; --set staggered=false reads them as squares");
    for (std::string& row : rows) {
      const std::vector<std::string_view> holes = characters(row);
      row = std::string(rows.size() - row.size(), ' ') + join({holes.begin(), holes.end()}, " ");
    }
  }
  std::string indent;
  if (is_one_colour(rows, 1) && !is_one_colour(rows, 0)) {
    settings.emplace("staggered", "true");
    // The rules ignore it, but work folders know a square board of this kind by its text with this margin.
    if (std::ranges::max(rows, {}, &std::string::size).size() == rows.size()) indent = " ";
  }
  settings["layout"] = '\n' + indent + join(rows, '\n' + indent) + '\n';
}

/// With the cell's name for each hole that is given by its number, from 1 in reading order.
std::string with_hole_names(std::string_view text, const rules::Board& board) {
  const std::vector<std::size_t> holes = board.cells().places();
  std::string named;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = std::max(at + 1, std::min(text.size(), text.find_first_of(" \t\n,;-{}[]", at)));
    const std::string_view word = text.substr(at, end - at);
    const auto number = has_only(word, "0123456789") && !has_any(text, "(") ? parse_integer(word) : std::nullopt;
    if (number && (*number < 1 || *number > std::ssize(holes)))
      throw InputError(
          fmt::format("there is no hole {}: they are 1 to {}, row by row from the top", word, holes.size()));
    named += number ? rules::cell_name(board.point(holes[static_cast<std::size_t>(*number - 1)])) : word;
  }
  return named;
}

rules::Board board_of(std::string_view layout) {
  try {
    return rules::Board::picture(layout);
  } catch (const rules::Fault& fault) {
    throw InputError(fault.what());
  }
}

class Brainvita final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    give_position("layout", position, settings);
    bool is_named = true;
    if (settings.contains("layout")) {
      const std::string& given = settings["layout"];
      const auto named = boards().find(lower_case(trim(given)));
      is_named = named != boards().end();
      const std::vector<Level> levels = read_pack(given);
      const bool is_titled = levels.size() == 1 && !levels[0].title.empty();
      const std::string& picture = is_titled ? levels[0].text : given;
      Rows rows = read_holes(is_named ? named->second : picture, file().vocabulary.symbols);
      set_layout(rows, settings);
    }
    for (const std::string name : {"start", "finish"}) {
      if (settings.contains(name) && has_any(settings[name], "0123456789"))
        settings[name] = with_hole_names(settings[name], board_of(setting(settings, "layout")));
    }
    if (const auto finish = settings.find("finish"); finish != settings.end()) {
      const std::string word = lower_case(trim(finish->second));
      if (word == "anywhere" || word == "any") finish->second = "{}";
    } else if (is_named && settings.contains("start")) {
      settings["finish"] = settings["start"];
    }
  }

  bool position_gives(std::string_view parameter) const override { return parameter == "start"; }

  std::vector<Level> read_pack(std::string_view text) const override {
    return split_pictures(text, [&](std::string_view line) { return is_peg_row(line, file().vocabulary.symbols); });
  }

  std::string labels(const rules::Program& program, const Key& /*from*/, std::string_view moves) const override {
    std::string plain;
    for (const std::string_view mark : characters(moves)) plain += mark == "–" || mark == "—" ? "-" : lower_case(mark);
    return with_hole_names(plain, program.board());
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    const rules::Board& board = program.board();
    const rules::CellSet pegs = program.get(position, "pegs").cells();
    const rules::CellSet& finish = program.constant("finish").cells();
    Rows rows(static_cast<std::size_t>(board.height()));
    for (const std::size_t place : board.cells().places()) {
      std::string& row = rows[place / static_cast<std::size_t>(board.width())];
      row.resize(place % static_cast<std::size_t>(board.width()), '-');
      row += std::string_view(finish.contains(place) ? "*@" : ".o")[pegs.contains(place) ? 1 : 0];
    }
    return join(rows, "/");
  }

  std::vector<std::string> describe(const rules::Program& program) const override {
    std::vector<std::string> cells;
    for (const std::size_t place : program.constant("finish").cells().places())
      cells.push_back(rules::cell_name(program.board().point(place)));
    if (cells.empty()) return {"Goal: one peg, anywhere."};
    return {fmt::format("Goal: {}, on {}.", cells.size() == 1 ? "one peg" : counted(cells.size(), "peg"),
                        join(cells, " "))};
  }
};

}  // namespace

Shared brainvita_notation(RulesFile file) { return std::make_shared<Brainvita>(std::move(file)); }

}  // namespace ramify::notation
