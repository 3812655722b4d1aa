// Klotski's layouts: rows of letters, on lines of their own or parted by slashes.
#include <fmt/core.h>

#include <memory>

#include "catalog/entry.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

std::string picture_of(std::string_view text) {
  std::vector<std::string> rows;
  for (const std::string_view line : split(text, "\n/|")) {
    std::string row;
    for (const std::string_view piece : split(line)) row += piece;
    if (row.empty()) continue;
    if (!rows.empty() && width_of(row) != width_of(rows[0])) {
      throw InputError(fmt::format("row {} has {}, but row 1 has {}", rows.size() + 1, counted(width_of(row), "square"),
                                   width_of(rows[0])));
    }
    rows.push_back(row);
  }
  if (rows.size() < 2) throw InputError("a layout is rows with / between them, such as BAAC/BAAC/DEEF/DGHF/I..J");
  if (text.find('A') == std::string_view::npos) throw InputError("the layout has no block to free: mark it with A");
  return join(rows, "\n");
}

class Klotski final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    if (position) settings[""] = picture_of(*position);
    if (settings.contains("layout")) settings["layout"] = picture_of(settings["layout"]);
  }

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
