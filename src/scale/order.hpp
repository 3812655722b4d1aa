// The order of the records in a run, and which rank owns each.
#pragma once

#include <bit>
#include <cstddef>
#include <ramify/store/keys.hpp>

namespace ramify::detail {

/// A record is a payload, which may be empty, then a position's key. Records are ordered as little-endian numbers,
/// so those of one position are neighbours. A set holds each record once; but if the payload is a cost, it holds
/// only each position's cheapest.
template <class Size, class Few>
struct Order {
  Size words;
  Few payload_words{};
  Few cost_words{};  ///< 1 if the payload is a cost, or else 0.

  /// Leaves out the cost: neither is before the other if a set may hold only one of them.
  bool before(const Word* a, const Word* b) const { return less_from(cost_words, a, b); }
  bool less(const Word* a, const Word* b) const { return less_from(Width<0>{}, a, b); }

  /// Checkpoints depend on this hash, so it is not the tables' own. That also keeps a rank's tables evenly filled.
  std::size_t owner(const Word* record, std::size_t ranks) const {
    Word hash = 0;
    for (std::size_t i = payload_words; i < words; ++i) hash = (std::rotl(hash, 29) ^ record[i]) * 0xd6e8feb86659fd93;
    return scale_hash(hash, ranks);
  }

 private:
  bool less_from(auto first, const Word* a, const Word* b) const {
    if (words - first == 2) {
      return ((DoubleWord{a[first + 1]} << 64) | a[first]) < ((DoubleWord{b[first + 1]} << 64) | b[first]);
    }
    std::size_t i = words - 1;
    while (i > first && a[i] == b[i]) --i;
    return a[i] < b[i];
  }
};

using Layout = Order<std::size_t, std::size_t>;

/// Calls `use` with the layout's sizes as constants where they are common ones.
template <class Use>
decltype(auto) with_order(const Layout& layout, const Use& use) {
  if (layout.payload_words == 0 && layout.words == 1) return use(Order<Width<1>, Width<0>>{});
  if (layout.payload_words == 0 && layout.words == 2) return use(Order<Width<2>, Width<0>>{});
  return use(layout);
}

}  // namespace ramify::detail
