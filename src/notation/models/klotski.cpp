// Klotski's layouts: rows of letters, on lines of their own or parted by slashes.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "notation/grid.hpp"
#include "notation/models.hpp"
#include "support/errors.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

constexpr std::string_view block_names = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// Spaces part the squares if the layout marks its empty ones, and otherwise are those. Among numbered blocks,
/// 0 may be empty.
Rows read_tray(std::string_view text, std::string_view symbols) {
  const std::string kept = std::string(block_names) + without_spaces(symbols) + ".#";
  Rows rows = read_grid(text, kept + "_-", '.');
  const bool marks_empty = has_any(join(rows, ""), "._-") || text.find("·") != std::string_view::npos;
  const bool is_numbered = !marks_empty && has_any(join(rows, ""), "0") && has_any(join(rows, ""), "1");
  std::erase(rows, "");
  rows =
      respell(rows, {{is_numbered ? "0" : "_-·", '.'}, {" ", marks_empty || is_numbered ? '\0' : '.'}, {"\t,;\"", 0}},
              "a block is a letter, . is empty and # is a wall", kept);
  std::erase(rows, "");
  require_rectangle(rows);
  if (rows.size() < 2) throw InputError("a layout is rows with / between them, such as BAAC/BAAC/DEEF/DGHF/I..J");
  return rows;
}

/// One letter for two blocks would tie them together.
void check_blocks(std::vector<std::string> rows) {
  std::set<char> met;
  const auto lift = [&](std::size_t row, std::size_t column) {
    const char name = rows[row][column];
    for (std::vector<std::pair<std::size_t, std::size_t>> open{{row, column}}; !open.empty();) {
      const auto [y, x] = open.back();
      open.pop_back();
      if (y >= rows.size() || x >= rows[y].size() || rows[y][x] != name) continue;
      rows[y][x] = '.';
      open.insert(open.end(), {{y - 1, x}, {y + 1, x}, {y, x - 1}, {y, x + 1}});
    }
  };
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      const char name = rows[row][column];
      if (!is_one_of(name, block_names)) continue;
      if (!met.insert(name).second) {
        throw InputError(fmt::format("row {}, column {}: block {} is in two pieces; give each block its own letter",
                                     row + 1, column + 1, name));
      }
      lift(row, column);
    }
  }
}

/// A word such as `Easy` could pass for a row of four blocks, and `Abcd` is one.
bool is_layout_row(std::string_view line) {
  const bool is_title = looks_like_heading(line) && (trim(line)[0] != 'A' || split(line).size() > 1);
  return !is_title && !is_packed_picture(line, "") && !trim(line).starts_with(';') && !has_any(line, "=");
}

/// The block to free is A. But the only block of 2 by 2 is meant, and takes that letter, if A is missing, is too narrow
/// for the exit, or is just the first of blocks that are lettered in reading order.
void name_target(Rows& rows, std::size_t exit_width) {
  std::map<char, std::set<std::size_t>> columns;
  std::map<char, std::size_t> sizes;
  std::string order;
  for (const std::string& row : rows) {
    for (std::size_t x = 0; x < row.size(); ++x) {
      columns[row[x]].insert(x);
      if (++sizes[row[x]] == 1 && is_one_of(row[x], block_names)) order += row[x];
    }
  }
  std::string squares;
  for (std::size_t y = 1; y < rows.size(); ++y) {
    for (std::size_t x = 1; x < rows[y].size(); ++x) {
      const char name = rows[y][x];
      const bool is_square = rows[y - 1].substr(x - 1, 2) == std::string(2, name) && rows[y][x - 1] == name;
      if (is_square && sizes[name] == 4 && is_one_of(name, block_names)) squares += name;
    }
  }
  const bool is_lettered = order.size() > 4 && block_names.starts_with(order);
  const bool can_leave = columns['A'].size() >= std::max<std::size_t>(exit_width, 1);
  if (squares.size() != 1 || squares == "A" || (can_leave && !is_lettered)) return;
  for (std::string& row : rows) {
    for (char& name : row) {
      if (name == 'A' || name == squares[0]) name = name == 'A' ? squares[0] : 'A';
    }
  }
  note(fmt::format("{}, the only block of 2 by 2, is taken as the one to free, and is called A", squares));
}

/// Whether a wall is drawn all round the tray, but perhaps for a door in its foot.
bool is_walled(const Rows& rows) {
  const auto has_sides = [](const std::string& row) { return row.starts_with('#') && row.ends_with('#'); };
  return has_only(rows.front(), "#") && has_only(rows.back(), "#.") && std::ranges::all_of(rows, has_sides);
}

/// The cells just inside the door, which is then shut; or else the usual exit, moved to the middle of this floor.
std::string exit_within(Rows& rows, const rules::Program& defaults) {
  std::vector<std::string> cells;
  for (std::size_t x = 0; x < rows.back().size(); ++x) {
    if (std::exchange(rows.back()[x], '#') == '.') cells.push_back(rules::cell_name({static_cast<rules::Int>(x), 1}));
  }
  if (!cells.empty()) return join(cells, ",");
  const rules::Board& usual = defaults.board();
  const rules::Int across = (std::ssize(rows[0]) - usual.width()) / 2;
  const rules::Int up = usual.row(0) == (usual.row(0) & usual.marked("#")) ? 0 : 1;
  for (const std::size_t place : defaults.constant("exit").cells().places())
    cells.push_back(rules::cell_name({usual.point(place).x + across, usual.point(place).y + up}));
  return join(cells, ",");
}

class Klotski final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    give_position("layout", position, settings);
    if (!settings.contains("layout")) return;
    const std::string& given = settings["layout"];
    Rows rows =
        read_tray(has_any(trim(given), "\n") ? only_level(read_pack(given), given) : given, file().vocabulary.symbols);
    if (!has_any(join(rows, ""), ".")) throw InputError("the layout has no empty square: mark each with a dot");
    check_blocks(rows);
    if (!settings.contains("exit") && is_walled(rows)) settings["exit"] = exit_within(rows, *file().defaults);
    std::set<char> exit_columns;
    const std::string exit = lower_case(setting(settings, "exit"));
    for (const std::string_view cell : list_words(exit)) exit_columns.insert(cell[0]);
    name_target(rows, exit_columns.size());
    settings["layout"] = join(rows, "\n");
    if (!has_any(settings["layout"], "A")) throw InputError("the layout has no block to free: mark it with A");
  }

  bool is_written(const rules::Program& program, const Key& position, std::string_view text) const override {
    return join(read_tray(text, file().vocabulary.symbols), "/") == write(program, position);
  }

  std::vector<Level> read_pack(std::string_view text) const override { return split_pictures(text, is_layout_row); }

  std::string write(const rules::Program& program, const Key& position) const override {
    return join(shown_rows(program, position), "/");
  }

  /// Like blocks share a colour, and a page keeps each one's letter from move to move.
  std::vector<figure::Piece> pieces(const rules::Program& program, const Key& position) const override {
    std::vector<figure::Piece> blocks = Notation::pieces(program, position);
    if (!file().is_usual) return blocks;
    for (figure::Piece& block : blocks) {
      block.form = figure::Form::block;
      block.is_alike = block.text != "A";
      const bool is_wide = block.squares.size() > 1 && block.squares[1] == block.squares[0] + 1;
      block.colour = block.is_alike ? figure::nth_colour((2 * block.squares.size()) + (is_wide ? 9 : 8))
                                    : *figure::colour_named("red");
    }
    return blocks;
  }

  std::vector<std::string> describe(const rules::Program& program) const override {
    std::vector<std::string> exit;
    for (const std::size_t place : program.constant("exit").cells().places()) {
      exit.push_back(rules::cell_name(program.board().point(place)));
    }
    const bool steps = setting_of(program, "metric") == "steps";
    return {fmt::format("Goal: block A covers {}. A move slides one block {}, and names its first cell.",
                        join(exit, ", "), steps ? "one cell" : "any way it can go"),
            "Blocks of one shape are not told apart: they take their letters in reading order."};
  }
};

}  // namespace

Shared klotski_notation(RulesFile file) { return std::make_shared<Klotski>(std::move(file)); }

}  // namespace ramify::notation
