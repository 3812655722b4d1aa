#include "catalog/cube/axis_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <ramify/model/parallel.hpp>
#include <ramify/store/buffer.hpp>
#include <utility>

namespace ramify::cube {
namespace {

using detail::Buffer;
using detail::Word;
constexpr unsigned row_words = AxisTable::row_words;
/// A set of a row's entries has the low bit of each.
using RowSet = std::array<Word, row_words>;
using TwistMap = std::array<std::uint16_t, twist_count>;

constexpr Word low_bits = 0x5555'5555'5555'5555;
constexpr Word last_word_entries = low_bits >> (2 * ((32 * row_words) - twist_count));

Word bit_of(unsigned twist) { return Word{1} << (2 * (twist % 32)); }
Word entries_equal(Word word, unsigned value) {
  const Word difference = word ^ (low_bits * value);
  return ~(difference | (difference >> 1)) & low_bits;
}

/// Other threads read a row while its own thread writes it. They look only for the last depth, which does not change.
Word read(Word& word) { return std::atomic_ref(word).load(std::memory_order_relaxed); }
void write(Word& word, Word value) { std::atomic_ref(word).store(value, std::memory_order_relaxed); }

/// Breadth-first search from the goal. Each row looks at its neighbours, and writes only to itself.
///
/// The library's sweeps do not serve: they hold a key or a rank for each position, where this has two bits for each of
/// up to ten billion, and its rows are classes under symmetry, so a move permutes the entries of a row as well.
class Builder {
 public:
  struct CosetCounts {
    std::uint16_t reached;
    std::array<std::uint16_t, 2> newest;  ///< Entries at the last depth and the next, by the depth's parity.
  };
  /// What a turn, and then a symmetry, does to a twist; and the reverse.
  struct TwistMaps {
    TwistMap forth;
    TwistMap back;
  };
  static constexpr std::size_t map_count = move_count * axis_symmetries;

  Builder(const Coordinates& coordinates, unsigned layerings, Word* words, Meter& meter)
      : coordinates_(coordinates),
        layerings_(layerings),
        words_(words),
        meter_(meter),
        counts_(meter, std::size_t{edge_class_count} * layerings),
        maps_(meter, map_count) {
    for (unsigned map = 0; map < map_count; ++map) {
      for (std::uint16_t twist = 0; twist < twist_count; ++twist) {
        const std::uint16_t next =
            coordinates.twist_image[coordinates.twist_after[twist][map / axis_symmetries]][map % axis_symmetries];
        maps_[map].forth[twist] = next;
        maps_[map].back[next] = twist;
      }
    }
  }

  void run() {
    const std::size_t goal = row_of(coordinates_.axis_of({}, 0));
    words_[goal * row_words] = 1;
    counts_[goal] = {1, {1, 0}};
    for (std::atomic<bool> grew = true; grew.exchange(false); ++depth_) {
      meter_.set_depth(depth_ + 1);
      detail::parallel_for(meter_.threads(), counts_.size(), 2048, [&](unsigned, std::size_t begin, std::size_t end) {
        meter_.poll();
        unsigned gained = 0;
        for (std::size_t row = begin; row < end; ++row) gained += grow(row);
        if (gained > 0) grew = true;
      });
    }
  }

 private:
  struct Neighbour {
    Word* words;
    const TwistMaps* maps;
  };
  using Neighbours = std::span<const Neighbour>;

  std::size_t row_of(const Axis& axis) const { return (axis.edge_class * layerings_) + (axis.layering % layerings_); }
  unsigned newest_value() const { return (depth_ % 3) + 1; }

  /// Enters the row's entries at the next depth, and returns how many they are.
  unsigned grow(std::size_t row) {
    CosetCounts& counts = counts_[row];
    std::uint16_t& gained = counts.newest[(depth_ + 1) % 2] = 0;
    const unsigned unreached = twist_count - counts.reached;
    if (unreached == 0) return 0;

    std::array<Neighbour, move_count> neighbours{};
    std::size_t size = 0;
    unsigned newest = 0;
    const Axis axis{static_cast<std::uint16_t>(row / layerings_), 0, static_cast<std::uint8_t>(row % layerings_), 0};
    for (unsigned move = 0; move < move_count; ++move) {
      const Axis next = coordinates_.after(axis, move);
      const unsigned there = counts_[row_of(next)].newest[depth_ % 2];
      if (there == 0) continue;
      newest += there;
      neighbours[size++] = {words_ + (row_of(next) * row_words), &maps_[(move * axis_symmetries) + next.symmetry]};
    }
    if (size == 0) return 0;

    Word* const words = words_ + (row * row_words);
    RowSet open;
    for (unsigned i = 0; i < row_words; ++i) open[i] = entries_equal(read(words[i]), 0);
    open.back() &= last_word_entries;
    const RowSet found =
        4 * unreached < newest ? pull({neighbours.data(), size}, open) : push({neighbours.data(), size});
    for (unsigned i = 0; i < row_words; ++i) {
      const Word fresh = found[i] & open[i];
      if (fresh == 0) continue;
      write(words[i], read(words[i]) | (fresh * (((depth_ + 1) % 3) + 1)));
      gained = static_cast<std::uint16_t>(gained + std::popcount(fresh));
    }
    counts.reached = static_cast<std::uint16_t>(counts.reached + gained);
    return gained;
  }

  static void for_each_twist(unsigned word, Word entries, const auto& visit) {
    for (; entries != 0; entries &= entries - 1)
      visit((32 * word) + (static_cast<unsigned>(std::countr_zero(entries)) / 2));
  }

  /// While the neighbours' newest entries are few, follows each of them here.
  RowSet push(Neighbours neighbours) const {
    const unsigned value = newest_value();
    RowSet found{};
    for (const Neighbour& neighbour : neighbours) {
      for (unsigned i = 0; i < row_words; ++i) {
        for_each_twist(i, entries_equal(read(neighbour.words[i]), value), [&](unsigned there) {
          const unsigned twist = neighbour.maps->back[there];
          found[twist / 32] |= bit_of(twist);
        });
      }
    }
    return found;
  }

  /// Once they are many, each open entry looks until it sees one.
  RowSet pull(Neighbours neighbours, RowSet open) const {
    const unsigned value = newest_value();
    TwistMap waiting;
    unsigned count = 0;
    for (unsigned i = 0; i < row_words; ++i) {
      for_each_twist(i, open[i], [&](unsigned twist) { waiting[count++] = static_cast<std::uint16_t>(twist); });
    }
    for (const Neighbour& neighbour : neighbours) {
      const unsigned before = std::exchange(count, 0);
      for (unsigned i = 0; i < before; ++i) {
        const unsigned there = neighbour.maps->forth[waiting[i]];
        waiting[count] = waiting[i];
        count += ((read(neighbour.words[there / 32]) >> (2 * (there % 32))) & 3) == value ? 0U : 1U;
      }
    }
    for (unsigned i = 0; i < count; ++i) open[waiting[i] / 32] ^= bit_of(waiting[i]);
    return open;
  }

  const Coordinates& coordinates_;
  unsigned layerings_;
  Word* words_;
  Meter& meter_;
  Buffer<CosetCounts> counts_;
  Buffer<TwistMaps> maps_;
  unsigned depth_ = 0;
};

}  // namespace

AxisTable::AxisTable(const Coordinates& coordinates, unsigned layerings, Meter& meter)
    : coordinates_(coordinates),
      table_(recipe(layerings), meter,
             [&](std::span<std::uint8_t> bytes) {
               Builder(coordinates, layerings, reinterpret_cast<Word*>(bytes.data()), meter).run();
             }),
      words_(table_.data<Word>()),
      class_words_(std::size_t{layerings} * row_words) {
  for (unsigned i = 0; i < layering_count; ++i) row_start_[i] = static_cast<std::uint16_t>(i % layerings * row_words);
}

TableRecipe AxisTable::recipe(unsigned layerings) {
  return {fmt::format("cube-axis-{}", layerings), "layout 1", sizeof(RowSet) * edge_class_count * layerings,
          layerings == 1 ? TableUse::light : TableUse::heavy};
}

std::size_t AxisTable::bytes_to_build(unsigned layerings) {
  constexpr std::size_t for_searches = std::size_t{4} << 20;
  return recipe(layerings).bytes + (sizeof(Builder::CosetCounts) * edge_class_count * layerings) +
         (sizeof(Builder::TwistMaps) * Builder::map_count) + for_searches;
}

unsigned AxisTable::distance(Axis axis) const {
  const auto entry = [&](const Axis& at) { return (*word_of(at) >> (2 * (at.twist % 32))) & 3; };
  unsigned steps = 0;
  // Only the goal has no neighbour that is nearer.
  for (unsigned move = 0; move < move_count;) {
    const Axis next = coordinates_.after(axis, move++);
    if ((entry(next) % 3) + 1 != entry(axis)) continue;
    axis = next;
    ++steps;
    move = 0;
  }
  return steps;
}

}  // namespace ramify::cube
