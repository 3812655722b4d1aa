// Backtracking on an exact cover. A node is only the set of options that are still open, and a choice is one AND with
// the option's mask. Where each option has one item of its own, the item with the fewest open options goes first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "derive/exact_cover.hpp"

namespace ramify::derive {

/// For each move of a play, its place among the legal moves.
using Choices = std::vector<std::size_t>;

/// The searches throw `Abandoned` where so many ways lead to the same positions that merging those would win.
class CoverSearch {
 public:
  /// With `picking`, play takes the options in the order in which that space offers them, as a `fill` does.
  explicit CoverSearch(const ExactCover& cover, const detail::Space* picking = nullptr);

  bool reorders() const { return reorders_; }
  std::optional<Choices> shortest(Meter& meter) const;
  /// Of the solutions with the least `length`, up to `most`.
  std::uint64_t count(std::size_t length, std::uint64_t most, Meter& meter) const;
  /// In declared order, for as long as `take` returns true. There are `count`, or that many are enough. False if they
  /// are too many to sort into an order that is not its own.
  bool list(std::size_t length, std::uint64_t count, Meter& meter,
            const std::function<bool(const Choices&)>& take) const;

 private:
  class Walk;

  /// An item's options lie side by side, and just above them is a bit that is set while it is not covered.
  struct Bit {
    std::size_t first = 0;  ///< Of the item's bits.
    std::size_t last = 0;
    std::size_t covers = 0;  ///< How many items.
    Word hash = 0;
  };

  const Word* mask(std::size_t bit) const { return masks_.data() + (bit * words_); }
  Choices choices_of(std::vector<std::size_t> taken) const;
  Choices picked_choices(std::vector<std::size_t> taken) const;

  const detail::Space* picking_;
  bool reorders_ = true;
  bool may_merge_;
  std::size_t items_;
  std::size_t most_covered_ = 1;
  std::size_t own_items_ = 0;  ///< Those that are the first of some option.
  std::size_t words_ = 0;
  std::vector<Bit> bits_;
  std::vector<std::vector<ExactCover::Write>> writes_;  ///< By bit.
  std::vector<Word> masks_;                             ///< By bit: what stays open.
  std::vector<Word> legal_;
  std::vector<Word> start_;
  std::vector<Word> firsts_;  ///< The first and last bits of the own items, for subtracting 1 from all at once.
  std::vector<Word> lasts_;
};

}  // namespace ramify::derive
