#include "heaps/grundy.hpp"

#include <algorithm>
#include <limits>

namespace ramify::heaps {

void Grundy::reach(Heap heap) {
  while (!period_ && computed() <= heap) {
    const Heap count = std::min<Heap>(heap + 1, computed() + (computed() / 8) + 64);
    if (count > std::numeric_limits<std::uint32_t>::max()) throw detail::Stopped(detail::Limit::memory);
    while (computed() < count) mex_.advance();
    period_ = prove_period();
  }
}

/// Guy and Smith's theorem. Let no move take more than k, and let G(n + p) = G(n) hold for a run of heaps from s >= 1.
/// It holds for ever if the run is s + p + k long, since the larger part of any later split can gain or lose p. Without
/// splits, a run of k will do. The runs for all p at once are the Z-function of the values read backward.
std::optional<Period> Grundy::prove_period() const {
  const std::size_t count = computed();
  const auto from_end = [&](std::size_t back) { return mex_.values()[count - 1 - back]; };
  // Heap 0 may count where clearing a heap is just like shortening it to nothing.
  const Heap least_start = game_.splitting.empty() && game_.clearing == game_.shortening ? 0 : 1;
  const Heap most_taken = game_.most_taken();
  detail::Buffer<std::uint32_t> runs(meter_, count);
  for (std::size_t length = 1, copied = 0, known_to = 0; length < count; ++length) {
    if (length % 65536 == 0) meter_.poll();
    std::size_t run = length < known_to ? std::min<std::size_t>(runs[length - copied], known_to - length) : 0;
    while (length + run < count && from_end(run) == from_end(length + run)) ++run;
    runs[length] = static_cast<std::uint32_t>(run);
    if (length + run > known_to) {
      copied = length;
      known_to = length + run;
    }
    const Heap start = count - length - run;
    const Heap counted_from = std::max(start, least_start);
    const Heap needed = most_taken + (game_.splitting.empty() ? 0 : counted_from + length);
    if (start + run >= counted_from + needed) return Period{start, length};
  }
  return std::nullopt;
}

Nimber Grundy::value(Heap heap) const {
  return mex_.values()[heap < computed() ? heap : period_->start + ((heap - period_->start) % period_->length)];
}

Nimber Grundy::value(const std::vector<Heap>& sum) const {
  Nimber total = 0;
  for (const Heap heap : sum) total ^= value(heap);
  return total;
}

std::optional<HeapMove> Grundy::winning_move(const std::vector<Heap>& sum) const {
  const Nimber total = value(sum);
  for (std::size_t place = 0; total != 0 && place < sum.size(); ++place) {
    if (auto move = move_to(sum[place], value(sum[place]) ^ total)) {
      move->heap = place;
      return move;
    }
  }
  return std::nullopt;
}

std::optional<HeapMove> Grundy::move_to(Heap heap, Nimber wanted) const {
  meter_.poll();
  std::optional<HeapMove> best;
  const auto improves = [&](Heap taken) { return taken < heap && (!best || taken < best->taken); };
  if (wanted == 0 && std::ranges::binary_search(game_.clearing, heap)) best = {0, heap, {}};
  for (const Heap taken : game_.shortening) {
    if (improves(taken) && value(heap - taken) == wanted) best = {0, taken, {heap - taken}};
  }
  for (const Heap taken : game_.splitting) {
    meter_.poll();
    // Past one period, the smaller part only repeats the sums already seen.
    const Heap last = period_ ? period_->start + period_->length : heap;
    for (Heap part = 1; improves(taken) && part <= std::min(last, (heap - taken) / 2); ++part) {
      if ((value(part) ^ value(heap - taken - part)) == wanted) best = {0, taken, {part, heap - taken - part}};
    }
  }
  return best;
}

}  // namespace ramify::heaps
