// A puzzle whose moves only fill things in, in a fixed order, as an exact cover problem. Its solutions are then the
// sets of options that cover each item once and of which no two conflict, so a search may choose them in any order.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "derive/ground_task.hpp"

namespace ramify::derive {

struct ExactCover {
  static constexpr std::size_t most_options = 8192;

  struct Write {
    std::size_t offset;
    std::size_t bits;
    Word code;
  };

  /// A ground move. Play offers it when the first of its items is the first that is not covered.
  struct Option {
    std::vector<std::size_t> items;  ///< In rising order.
    std::vector<Word> conflicts;     ///< A bit for each option, itself included.
    std::vector<Write> writes;
    Word hash = 0;          ///< Of its effects, so that those of equal positions mostly XOR alike.
    bool is_useful = true;  ///< Otherwise it is legal, but spoils the goal.
  };

  std::size_t items = 0;
  std::vector<Option> options;  ///< By their first items, and then in declared order.
  bool may_merge = false;       ///< Different sets of options may give one position.
};

/// None unless the operators prove it.
std::optional<ExactCover> as_exact_cover(rules::Counted counted, const Key& start);

}  // namespace ramify::derive
