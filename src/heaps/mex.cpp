#include "heaps/mex.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace ramify::heaps {

Mex::Mex(const HeapGame& game, detail::Meter& meter)
    : game_(game),
      meter_(meter),
      values_(meter),
      rare_(meter),
      left_(meter, 2),
      splits_share_parity_(
          std::ranges::all_of(game.splitting, [&](Heap taken) { return taken % 2 == game.splitting.front() % 2; })) {}

/// The value with one more bit, the parity of the heap plus the amount that a split takes. Where that is the same for
/// all splits, it adds up over a split as the values do, so the mask may use it.
std::uint32_t Mex::tagged(Nimber value, std::size_t heap) const {
  return (2 * value) + (splits_share_parity_ ? static_cast<std::uint32_t>((heap + game_.splitting.front()) % 2) : 0);
}

bool Mex::is_common(Nimber value, std::size_t heap) const { return __builtin_parity(tagged(value, heap) & mask_) != 0; }

/// The Walsh-Hadamard transform of the values' counts gives, for every mask, its rare heaps less its common ones.
void Mex::choose_mask() {
  std::vector<std::int64_t> excess(2 * left_.size());
  for (std::size_t heap = 1; heap < values_.size(); ++heap) ++excess[tagged(values_[heap], heap)];
  for (std::size_t bit = 1; bit < excess.size(); bit *= 2) {
    for (std::size_t at = 0; at < excess.size(); ++at) {
      if ((at & bit) == 0)
        excess[at + bit] = std::exchange(excess[at], excess[at] + excess[at + bit]) - excess[at + bit];
    }
  }
  mask_ = static_cast<std::uint32_t>(std::ranges::min_element(excess) - excess.begin());
  rare_.clear();
  for (std::uint32_t heap = 1; heap < values_.size(); ++heap) {
    if (!is_common(values_[heap], heap)) rare_.push_back(heap);
  }
}

/// Marks the splits of `left` that have a rare part.
void Mex::mark_rare_splits(std::size_t left) {
  const Nimber* values = values_.data();
  std::uint8_t* marks = left_.data();
  for (const std::uint32_t part : rare_) {
    if (part >= left) break;
    marks[values[part] ^ values[left - part]] = 1;
  }
  work_ += rare_.size();
}

/// Marks the splits whose smaller part is one of `count` sizes from `first`. False if there is none.
bool Mex::mark_splits(std::size_t heap, std::size_t first, std::size_t count) {
  const Nimber* values = values_.data();
  std::uint8_t* marks = left_.data();
  for (const Heap taken : game_.splitting) {
    if (taken >= heap) break;
    const std::size_t left = heap - taken;
    const std::size_t end = std::min(first + count, (left / 2) + 1);
    for (std::size_t part = first; part < end; ++part) marks[values[part] ^ values[left - part]] = 1;
    work_ += count;
  }
  return game_.splitting.front() + (2 * first) <= heap;
}

void Mex::advance() {
  const std::size_t heap = values_.size();
  const bool splits = !game_.splitting.empty();
  if (splits && std::has_single_bit(heap)) choose_mask();
  std::ranges::fill(left_, 0);
  left_[0] = std::ranges::binary_search(game_.clearing, heap) ? 1 : 0;
  for (const Heap taken : game_.shortening) {
    if (taken >= heap) break;
    left_[values_[heap - taken]] = 1;
  }
  for (const Heap taken : game_.splitting) {
    if (taken >= heap) break;
    mark_rare_splits(heap - taken);
  }
  constexpr std::size_t stride = 32;
  Nimber value = 0;
  for (std::size_t part = 1;; part += stride) {
    while (left_[value] != 0) ++value;
    if (!splits || is_common(value, heap) || !mark_splits(heap, part, stride)) break;
  }
  if (2 * value >= left_.size()) left_.resize(2 * left_.size());
  if (splits && heap > 0 && !is_common(value, heap)) rare_.push_back(static_cast<std::uint32_t>(heap));
  values_.push_back(value);

  meter_.tally(1);
  work_ += left_.size() + game_.shortening.size();
  if (work_ >= 65536) {
    work_ = 0;
    meter_.poll();
  }
}

}  // namespace ramify::heaps
