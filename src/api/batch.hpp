// Answers many positions side by side, within one budget of threads and memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <ramify/api/api.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::api {

struct SweptValue {
  std::string name;  ///< As the user gave it, which may be `@FILE`.
  std::string text;
};

/// One question of a batch. Each pointer is null where the batch has no such thing.
struct Row {
  const LevelText* level;
  std::string_view parameter;
  const SweptValue* value;

  /// "pack.txt:3: error: in 'Porch': ", to go before an error.
  std::string place(const std::string& file) const;
  /// The level's title, or else its text.
  const std::string& title() const { return level->title.empty() ? level->text : level->title; }
};

/// Each level, with each value of a parameter.
struct Batch {
  std::string file;               ///< Empty if there is none. A level is then the POSITION.
  std::vector<LevelText> levels;  ///< With none, the model's own start is meant.
  std::string parameter;
  std::vector<SweptValue> values;
  std::string after;  ///< Moves to play from each start.

  std::size_t size() const { return std::max<std::size_t>(1, levels.size()) * rows_a_level(); }
  Row operator[](std::size_t row) const {
    return {levels.empty() ? nullptr : &levels[row / rows_a_level()], parameter,
            values.empty() ? nullptr : &values[row % rows_a_level()]};
  }

 private:
  std::size_t rows_a_level() const { return std::max<std::size_t>(1, values.size()); }
};

/// A range such as `1..6`, or a list such as `a,b,(c,d)`, which may hold ranges.
std::vector<std::string> sweep_values(std::string_view list);

struct RowDone {
  bool out_of_memory = false;
  std::function<void()> deliver;
};

/// Gets a function that binds the row's problem, and so may throw, and the row's share of the request.
using AnswerRow = std::function<RowDone(const Row&, const std::function<Problem()>&, const Request&)>;

/// Answers the rows on many threads, and delivers them in order, one at a time, each as soon as those before it are
/// in. After a stop is requested, no more rows are begun.
void run_batch(const Rules& rules, const Batch& batch, const Request& request, const AnswerRow& answer);

}  // namespace ramify::api
