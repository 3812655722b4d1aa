// The rules of a game played on heaps: how many may be taken from one, and what may be left of it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::heaps {

using Heap = std::uint64_t;

inline constexpr Heap largest_heap = 1'000'000'000'000'000'000;

/// Each list holds the amounts that may be taken, in rising order.
struct HeapGame {
  std::string name;              ///< As it was understood: "octal game .77".
  std::vector<Heap> clearing;    ///< When that is the whole heap.
  std::vector<Heap> shortening;  ///< Leaving one heap.
  std::vector<Heap> splitting;   ///< Leaving two heaps.

  Heap most_taken() const;
};

/// These throw `InputError`. A code is `.77`, `0.137` or `4.3`; a list is `1,3,4`, `{1, 3, 4}` or `1..5 8`.
HeapGame octal_game(std::string_view code);
HeapGame subtraction_game(std::string_view amounts);
/// `what` names the list in messages.
std::vector<Heap> read_numbers(std::string_view list, std::string_view what);

}  // namespace ramify::heaps
