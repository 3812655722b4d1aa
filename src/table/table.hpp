// A table file, opened: the values of a model's positions, with nothing beside it.
#pragma once

#include <filesystem>
#include <optional>
#include <ramify/game/packed_value.hpp>
#include <ramify/game/solver.hpp>

#include "plan/task.hpp"
#include "scale/table/reader.hpp"
#include "table/subject.hpp"

namespace ramify::table {

/// Takes the keys of `subject().program`. A puzzle's value is {cost, moves} to the goal, or `detail::no_solution`.
/// Refuses a file as `Reader` does. Not for many threads.
class Table final : public detail::GameSolver {
 public:
  explicit Table(const std::filesystem::path& path);

  const Subject& subject() const { return subject_; }
  Reader& file() { return file_; }

  /// None if the position is out of reach of the table's start.
  std::optional<Value> find(const Key& position, Word part = 0);
  /// Throws `InputError` where `find` finds nothing. Parts are for chance: see with_chance.hpp.
  Value record(const Key& position, Word part = 0);

  /// The record, of rules without chance.
  Value value(const Key& position) override;
  bool has_distances() const override { return !subject_.program->is_scored(); }
  void describe(Result& result) const override;

  /// Follows the first move, each time, that keeps to a cheapest way.
  PuzzleAnswer solve_puzzle(const Key& start, Meter& meter);

 private:
  Reader file_;
  Subject subject_;
};

}  // namespace ramify::table
