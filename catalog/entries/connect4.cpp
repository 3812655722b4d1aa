// Connect Four: its notation, its drawing, and the C++ model in place of the rules.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "catalog/connect4/notation.hpp"
#include "catalog/connect4/solver.hpp"
#include "catalog/entry.hpp"
#include "notation/pack.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

/// Whether the line is packed columns and then a number that is surely no move, as in published test sets.
bool ends_in_score(const Level& level) {
  const auto words = ramify::split(level.text);
  if (words.size() != 2 || words[0].find_first_not_of("123456789") != std::string_view::npos) return false;
  const auto score = parse_integer(words[1]);
  return score && words[1].size() <= 3 && (*score <= 0 || (words[0].size() > 2 && words[1].size() < 3));
}

bool is_rack_row(std::string_view line) { return line.find_first_not_of("XOxo.| \t") == std::string_view::npos; }

std::string disc(char mark, bool colour) {
  if (!colour || mark == '.') return {mark};
  return fmt::format("\x1b[1;{}m{}\x1b[0m", mark == 'X' ? 31 : 33, mark);
}

class Connect4 final : public Entry {
 public:
  /// A picture may leave out empty rows at the top, so it sets the height only if it is taller than usual.
  void configure(PositionText position, rules::Settings& settings) const override {
    const auto rows = connect4::picture_rows(position.value_or(""));
    if (rows.empty()) return;
    settings.try_emplace("width", std::to_string(rows.back().size()));
    if (rows.size() > 6) settings.try_emplace("height", std::to_string(rows.size()));
  }

  Key start(const rules::Program& program, PositionText position) const override {
    const auto rows = connect4::picture_rows(position.value_or(""));
    if (!rows.empty()) return connect4::read_picture(program, rows);
    return connect4::play_columns(program, program.start(), position.value_or("")).position;
  }

  std::vector<Level> split(std::string_view text) const override {
    std::vector<Level> levels = split_pictures(text, is_rack_row, Index::set_apart_or_packed);
    if (2 * static_cast<std::size_t>(std::ranges::count_if(levels, ends_in_score)) <= levels.size()) return levels;
    for (Level& level : levels) {
      const auto words = ramify::split(level.text);
      if (words.size() == 2 && parse_integer(words[1])) level.text = std::string(words[0]);
    }
    levels.back().note =
        "a number after the columns is read as a score, and left out; to play it, write no space before it";
    return levels;
  }

  std::string labels(const rules::Program& program, const Key& from, std::string_view moves) const override {
    return join(connect4::play_columns(program, from, moves).labels, ",");
  }

  bool names(const rules::Program& program, const Key& position, std::string_view text) const override {
    return start(program, text) == position;
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    return join(connect4::picture_of(program, position), "/");
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool colour) const override {
    const auto width = static_cast<std::size_t>(program.board().width());
    const std::size_t room = std::to_string(width).size() + 1;
    std::vector<std::string> lines;
    for (const std::string& row : connect4::picture_of(program, position)) {
      std::string line = "|";
      for (const char mark : row) line += std::string(room - 1, ' ') + disc(mark, colour);
      lines.push_back(line + " |");
    }
    lines.push_back("+" + std::string((width * room) + 1, '-') + "+");
    std::string& numbers = lines.emplace_back(" ");
    for (std::size_t column = 1; column <= width; ++column) numbers += fmt::format("{:>{}}", column, room);
    return lines;
  }

  std::vector<std::string> explain(const rules::Program& /*program*/) const override {
    return {"A drops X and B drops O. The first with four in a line wins."};
  }

  std::unique_ptr<detail::GameSolver> solver(const Task& task, Meter& meter, Stats& stats) const override {
    const Algorithm asked = task.options.algorithm;
    const bool free_choice = task.hints && task.engine == backend::Engine::automatic &&
                             (asked == Algorithm::automatic || asked == Algorithm::alphabeta);
    auto fast = free_choice ? connect4::fast_solver(*task.program, task.options.weak, meter) : nullptr;
    if (!fast) return Entry::solver(task, meter, stats);
    stats.algorithm = Algorithm::alphabeta;
    if (asked == Algorithm::automatic) stats.why = "the catalog has a C++ model of this game";
    return fast;
  }
};

}  // namespace

std::shared_ptr<const Entry> connect4_entry() { return std::make_shared<Connect4>(); }

}  // namespace ramify::catalog
