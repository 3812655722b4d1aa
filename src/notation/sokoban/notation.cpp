// Sokoban's level files and `lurd`.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "notation/models.hpp"
#include "notation/sokoban/level.hpp"
#include "notation/sokoban/lurd.hpp"
#include "notation/sokoban/pack.hpp"
#include "notation/sokoban/position.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::sokoban {
namespace {

using detail::Key;
using notation::Level;
using notation::PositionText;
using rules::CellSet;
using rules::Program;

/// In the order of `Maze::steps`.
constexpr std::array direction_names{"west", "north", "east", "south"};

/// The pushes along a path. None if edited rules have moved the boxes in a way that `lurd` cannot write.
std::optional<std::vector<Push>> pushes_along(const Program& program, const std::vector<Key>& path) {
  Maze maze = maze_of(program, path.front());
  std::vector<Push> pushes;
  for (std::size_t at = 1; at < path.size(); ++at) {
    const CellSet before = program.get(path[at - 1], "boxes").cells();
    const CellSet after = program.get(path[at], "boxes").cells();
    if (before == after) continue;
    if ((before - after).size() != 1 || (after - before).size() != 1) return std::nullopt;
    const Square box = (before - after).places().front();
    const Step step = (after - before).places().front() - box;
    if (std::ranges::count(maze.steps(), step) == 0 || !maze.floor[box] || !maze.is_free(box + step) ||
        !maze.is_free(box - step) || maze.walks_to(box - step)[maze.player] == Maze::no_walk) {
      return std::nullopt;
    }
    maze.player = box - step;
    maze.take(step);
    pushes.push_back({box, step});
  }
  return pushes;
}

class Sokoban final : public notation::Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    notation::give_position("level", position, settings);
    const std::string given = setting(settings, "level");
    std::string picture = picture_of(given);
    if (settings.contains("level") || trim(picture) != trim(given)) settings["level"] = std::move(picture);
  }

  std::vector<Level> read_pack(std::string_view text) const override {
    return split_pack(text, file().vocabulary.symbols);
  }

  std::string labels(const Program& program, const Key& from, std::string_view moves) const override {
    if (!is_lurd(moves)) return std::string(moves);
    const bool every_step = counts_moves(program);
    const Maze maze = maze_of(program, from);
    const auto name = [&](Square square) { return rules::cell_name(program.board().point(square)); };
    std::vector<std::string> found;
    for (const Stride& stride : read_lurd(maze, moves)) {
      const Step step = maze.steps()[stride.direction];
      if (stride.pushes) {
        found.push_back(name(stride.from + step) + "-" + name(stride.from + (2 * step)));
      } else if (every_step) {
        found.emplace_back(direction_names[stride.direction]);
      }
    }
    return join(found, " ");
  }

  bool is_written(const Program& program, const Key& position, std::string_view text) const override {
    const Maze named(picture_of(text));
    const Maze maze = maze_of(program, position);
    return named.floor == maze.floor && named.targets == maze.targets && position_of(program, named) == position;
  }

  std::string write(const Program& program, const Key& position) const override {
    std::vector<std::string> rows = notation::shown_rows(program, position, "-");
    for (std::string& row : rows) row.erase(row.rfind('#') + 1);
    return join(rows, "|");
  }

  figure::Board board(const Program& program) const override {
    figure::Board board = Notation::board(program);
    board.roams = !counts_moves(program);
    return board;
  }

  std::vector<std::string> describe(const Program& program) const override {
    std::vector<std::string> lines{counts_moves(program)
                                       ? "Goal: every box on a target. Every step counts, with a box or without."
                                       : "Goal: every box on a target. Pushes count, and walking is free."};
    if (!program.board().marked("B").empty()) lines.emplace_back("As in .sok files, B was read as a box on a target.");
    return lines;
  }

  std::optional<rules::Setting> transcribe(const Program& program, const std::vector<Key>& path) const override {
    const auto pushes = pushes_along(program, path);
    if (!pushes) return std::nullopt;
    return rules::Setting{"lurd", write_lurd(maze_of(program, path.front()), *pushes)};
  }

 private:
  /// Takes a level with its title and comments, as it was copied from a pack.
  std::string picture_of(std::string_view text) const {
    return read_level(notation::only_level(read_pack(text), text), file().vocabulary.symbols, file().is_usual);
  }
};

}  // namespace
}  // namespace ramify::sokoban

namespace ramify::notation {

Shared sokoban_notation(RulesFile file) { return std::make_shared<sokoban::Sokoban>(std::move(file)); }

}  // namespace ramify::notation
