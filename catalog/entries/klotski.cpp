// Klotski's layouts: rows of letters, on lines of their own or parted by slashes.
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>

#include "catalog/entry.hpp"
#include "notation/pack.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

/// One character for each square. Spaces, commas and quotes may part them.
std::string squares_of(std::string_view line, std::size_t row) {
  std::string squares;
  for (const std::string_view mark : characters(line)) {
    if (is_letter(mark[0]) || is_one_of(mark[0], "0123456789.#")) {
      squares += mark;
    } else if (mark == "_" || mark == "-" || mark == "·" || mark == "…") {
      squares += mark == "…" ? "..." : ".";
    } else if (!is_one_of(mark[0], " \t,;\"")) {
      throw InputError(fmt::format("row {}, column {} is {}, but a block is a letter, . is empty and # is a wall", row,
                                   squares.size() + 1, quote(mark)));
    }
  }
  return squares;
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
      if (is_one_of(name, ".#")) continue;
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
  return !is_title && line.find_first_of("/|") == std::string_view::npos && !trim(line).starts_with("# ");
}

std::string picture_of(std::string_view text) {
  std::vector<std::string> rows;
  for (const std::string_view line : split(text, "\n/|")) {
    const std::string row = squares_of(line, rows.size() + 1);
    if (row.empty()) continue;
    if (!rows.empty() && row.size() != rows[0].size()) {
      throw InputError(fmt::format("row {} has {}, but row 1 has {}", rows.size() + 1, counted(row.size(), "square"),
                                   rows[0].size()));
    }
    rows.push_back(row);
  }
  if (rows.size() < 2) throw InputError("a layout is rows with / between them, such as BAAC/BAAC/DEEF/DGHF/I..J");
  std::string picture = join(rows, "\n");
  if (picture.find('A') == std::string::npos) throw InputError("the layout has no block to free: mark it with A");
  if (picture.find('.') == std::string::npos) throw InputError("the layout has no empty square: mark each with a dot");
  check_blocks(std::move(rows));
  return picture;
}

class Klotski final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    if (position) settings[""] = picture_of(*position);
    if (settings.contains("layout")) settings["layout"] = picture_of(settings["layout"]);
  }

  std::vector<Level> split(std::string_view text) const override { return split_pictures(text, is_layout_row); }

  std::string write(const rules::Program& program, const Key& position) const override {
    std::vector<std::string> rows;
    for (const std::vector<std::string>& marks : program.show(position).rows) rows.push_back(join(marks, ""));
    return join(rows, "/");
  }

  std::vector<std::string> explain(const rules::Program& program) const override {
    std::vector<std::string> exit;
    for (const std::size_t place : program.constant("exit").cells().places()) {
      exit.push_back(rules::cell_name(program.board().point(place)));
    }
    const bool steps = program.constant("metric") == program.constant("steps");
    return {fmt::format("Goal: block A covers {}. A move slides one block {}, and names its first cell.",
                        join(exit, ", "), steps ? "one cell" : "any way it can go"),
            "Blocks of one shape are not told apart: they take their letters in reading order."};
  }
};

}  // namespace

std::shared_ptr<const Entry> klotski_entry() { return std::make_shared<Klotski>(); }

}  // namespace ramify::catalog
