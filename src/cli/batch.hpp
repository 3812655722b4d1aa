// Answers many positions side by side, within one budget of threads and memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/problem.hpp"
#include "cli/report.hpp"

namespace ramify::cli {

/// One question of a batch. Each pointer is null where the batch has no such thing.
struct Row {
  const notation::Level* level;
  std::string_view parameter;
  const std::string* value;

  /// The level's title, or else its text.
  const std::string& title() const { return level->title.empty() ? level->text : level->title; }
};

/// Each level, with each value of a parameter.
struct Batch {
  std::string file;                     ///< Empty if there is none. A level is then the POSITION.
  std::vector<notation::Level> levels;  ///< With none, the model's own start is meant.
  std::string parameter;
  std::vector<std::string> values;

  std::size_t size() const { return std::max<std::size_t>(1, levels.size()) * rows_a_level(); }
  Row operator[](std::size_t row) const {
    return {levels.empty() ? nullptr : &levels[row / rows_a_level()], parameter,
            values.empty() ? nullptr : &values[row % rows_a_level()]};
  }

 private:
  std::size_t rows_a_level() const { return std::max<std::size_t>(1, values.size()); }
};

using Answer = std::function<Report(const Problem&)>;
using Deliver = std::function<void(const Row&, Report&)>;

/// Delivers the reports in order, one at a time, each as soon as those before it are in. A row that fails has its
/// error as its report. After an interruption, no more rows are begun.
void run_batch(const Batch& batch, const Loader& loader, const Arguments& arguments, const Answer& answer,
               const Deliver& deliver);

}  // namespace ramify::cli
