// From MODEL, POSITION and their options to a problem that a verb can work on.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catalog/catalog.hpp"
#include "cli/options.hpp"
#include "plan/task.hpp"

namespace ramify::cli {

struct Problem : Task {
  std::shared_ptr<const notation::Notation> notation;
  std::shared_ptr<const Solver> solver = std::make_shared<const Solver>();

  std::string write(const Key& position) const { return notation->write(*program, position); }
  /// The position as lines for the terminal, each indented and ended.
  std::string draw(const Key& position, const std::string& indent = "  ") const;
  /// Moves the start on by `--after`, if that is given.
  void play_after(const Arguments& arguments);
  /// The model and its short settings, on one line.
  std::string title() const;
  /// The model, the start and the goal as they were understood.
  std::string heading() const;
};

/// Loads problems, and keeps the last program so that the positions of a file share it. Not for many threads.
class Loader {
 public:
  using Load = std::function<Problem(notation::PositionText)>;

  explicit Loader(const Arguments& arguments);
  /// For rules that are not MODEL's, such as a table's.
  Loader(const Arguments& arguments, std::shared_ptr<const notation::Notation> notation, Load load);

  const notation::Notation& notation() const { return *listed_.notation; }
  /// Also tests the hints on a quick sample. `more` overrides `--set`.
  Problem load(notation::PositionText position, const rules::Settings& more = {});
  /// None if it is bad input.
  std::optional<Problem> try_to_load(std::string_view position);

 private:
  const Arguments& arguments_;
  catalog::Listed listed_;
  Load load_;
  rules::Settings settings_;
  rules::Settings last_settings_;
  std::shared_ptr<const rules::Program> last_program_;
  bool hints_tested_ = false;
};

/// The problem that MODEL and POSITION state.
Problem load_problem(const Arguments& arguments);

/// Runs `work` under a meter for the problem's budget and a `Monitor`. A fault in the rules that it meets
/// comes out as an `InputError` with the position and the moves that led there.
void run_watched(const Problem& problem, const std::function<void(Meter&)>& work);

}  // namespace ramify::cli
