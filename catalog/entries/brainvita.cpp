// Peg solitaire: a position is the name of a board, or a picture of one.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "catalog/catalog.hpp"
#include "notation/pack.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

using Rows = std::vector<std::string>;

const std::map<std::string, std::string>& boards() {
  static const std::map<std::string, std::string> named{
      {"english", "--ooo/--ooo/ooooooo/ooo*ooo/ooooooo/--ooo/--ooo"},
      {"european", "--ooo/-ooooo/ooooooo/ooo*ooo/ooooooo/-ooooo/--ooo"},
      {"triangle", "----*/---o-o/--o-o-o/-o-o-o-o/o-o-o-o-o"}};
  return named;
}

/// As the rules' layout has it, or 0.
char plain_mark(std::string_view mark) {
  constexpr std::array<std::pair<std::string_view, char>, 5> spellings{
      {{"oOxX●•", 'o'}, {".·○", '.'}, {"*", '*'}, {"@", '@'}, {" -_#", ' '}}};
  for (const auto& [marks, plain] : spellings) {
    if (marks.find(mark) != std::string_view::npos) return plain;
  }
  return 0;
}

[[noreturn]] void refuse_mark(std::string_view text, std::size_t row, std::size_t column, std::string_view mark) {
  if (text.find_first_of("\n/|.*@") == std::string_view::npos) {
    throw InputError(fmt::format("{} is not english, european, triangle or a picture{}", quote(trim(text)),
                                 did_you_mean(lower_case(trim(text)), {"english", "european", "triangle"})));
  }
  throw InputError(
      fmt::format("row {}, column {} of the picture is {}, but must be o (a peg), . (a hole), * or @ "
                  "(the finish, as a hole or a peg), or a space or - (off the board)",
                  row, column, quote(mark)));
}

/// A spreadsheet's cells as a picture: an empty cell is off the board. Other text stays as it is.
std::string from_cells(std::string_view text) {
  std::string picture;
  bool parts_marks = false;
  for (const std::string_view line : split_lines(text)) {
    parts_marks = parts_marks || split(line, "\t,;").size() > 1;
    for (std::size_t at = 0, end = 0; at < line.size(); at = end + 1) {
      end = std::min(line.size(), line.find_first_of("\t,;", at));
      const std::string_view cell = trim(line.substr(at, end - at));
      if (width_of(cell) > 1) return std::string(text);
      picture += cell.empty() ? " " : cell;
    }
    picture += '\n';
  }
  return parts_marks ? picture : std::string(text);
}

bool is_peg_row(std::string_view line) {
  return std::ranges::all_of(characters(line),
                             [](std::string_view mark) {
                               return plain_mark(mark) != 0 || mark == "…" || is_one_of(mark[0], "\t,;");
                             }) &&
         line.find_first_not_of("#-_ \t,;") != std::string_view::npos;
}

/// Pasting can put a blank line after every row.
void close_up(Rows& rows) {
  for (std::size_t row = 1; row < rows.size(); row += 2) {
    if (!rows[row].empty()) return;
  }
  if (rows.size() > 3) std::erase(rows, "");
}

Rows read_rows(std::string_view text) {
  Rows rows(1);
  for (const std::string_view mark : characters(text)) {
    if (mark == "\n" || mark == "/" || mark == "|") {
      rows.emplace_back();
    } else if (mark == "\t") {
      rows.back().append(8 - (rows.back().size() % 8), ' ');
    } else if (mark == "…") {
      rows.back() += "...";
    } else if (plain_mark(mark) != 0) {
      rows.back() += plain_mark(mark);
    } else {
      refuse_mark(text, rows.size(), rows.back().size() + 1, mark);
    }
  }
  if (text.find_first_of("xX") != std::string_view::npos && text.find_first_of("oO") != std::string_view::npos)
    throw InputError("the picture has both x and o, so either could be the pegs; write the holes as dots");
  for (std::string& row : rows) row.erase(row.find_last_not_of(' ') + 1);
  while (!rows.empty() && rows.back().empty()) rows.pop_back();
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, &std::string::empty));
  if (rows.empty()) throw InputError("the picture has no holes");
  close_up(rows);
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

/// A picture with a space after each cell is closed up, unless its rows interlock.
void set_layout(Rows rows, rules::Settings& settings) {
  if (is_one_colour(rows, 0)) {
    for (std::string& row : rows) {
      for (std::size_t x = 1; x < row.size(); ++x) row.erase(x, 1);
    }
  } else if (is_one_colour(rows, 1)) {
    settings.emplace("staggered", "true");
    // In a square, a quarter turn could keep the board, but never the six directions. A spare column rules it out.
    std::string& longest = *std::ranges::max_element(rows, {}, &std::string::size);
    if (longest.size() == rows.size()) {
      for (std::string& row : rows) row.insert(0, 1, ' ');
    }
  }
  settings["layout"] = '\n' + join(rows, "\n") + '\n';
}

class Brainvita final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    if (position && !settings.emplace("layout", *position).second)
      throw InputError("the layout is given twice: as the position, and with --set");
    bool is_named = true;
    if (settings.contains("layout")) {
      const auto named = boards().find(lower_case(trim(settings["layout"])));
      is_named = named != boards().end();
      set_layout(read_rows(is_named ? named->second : from_cells(settings["layout"])), settings);
    }
    if (const auto finish = settings.find("finish"); finish != settings.end()) {
      const std::string word = lower_case(trim(finish->second));
      if (word == "anywhere" || word == "any") finish->second = "{}";
    } else if (is_named && settings.contains("start")) {
      settings["finish"] = settings["start"];
    }
  }

  bool position_gives(std::string_view parameter) const override { return parameter == "start"; }

  std::vector<Level> split(std::string_view text) const override { return split_pictures(text, is_peg_row); }

  std::string labels(const rules::Program& /*program*/, const Key& /*from*/, std::string_view moves) const override {
    std::string plain;
    for (const std::string_view mark : characters(moves)) plain += mark == "–" || mark == "—" ? "-" : lower_case(mark);
    return plain;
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

  std::vector<std::string> explain(const rules::Program& program) const override {
    std::vector<std::string> cells;
    for (const std::size_t place : program.constant("finish").cells().places())
      cells.push_back(rules::cell_name(program.board().point(place)));
    if (cells.empty()) return {"Goal: one peg, anywhere."};
    return {fmt::format("Goal: {}, on {}.", cells.size() == 1 ? "one peg" : counted(cells.size(), "peg"),
                        join(cells, " "))};
  }
};

}  // namespace

std::shared_ptr<const Entry> brainvita_entry() { return std::make_shared<Brainvita>(); }

}  // namespace ramify::catalog
