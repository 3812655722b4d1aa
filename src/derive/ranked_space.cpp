#include "derive/ranked_space.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>
#include <ramify/model/parallel.hpp>
#include <utility>

namespace ramify::derive {
namespace {

constexpr auto relaxed = std::memory_order_relaxed;

/// Two planes of bits. A position is unseen in neither, on the frontier in `now` alone, in the next layer in
/// `next` alone, and finished in both. So a step writes only `next`, and then the planes change roles.
class BitSweep {
 public:
  BitSweep(const RankedSpace& space, std::size_t rows, Meter& meter, std::uint8_t* depths)
      : space_(space),
        meter_(meter),
        depths_(depths),
        words_((space.columns() + 63) / 64),
        now_(meter, rows * words_),
        next_(meter, rows * words_),
        is_waiting_(meter, rows),
        waiting_(meter, rows),
        active_(meter, rows) {}

  void seed(Spot spot) { mark(spot.row, spot.column / 64U, Word{1} << (spot.column % 64U)); }

  /// Makes the next layer the frontier, expands it, and returns its size.
  std::uint64_t step() {
    std::swap(now_, next_);
    std::swap(active_, waiting_);
    const std::span active(active_.data(), waiting_count_.exchange(0));
    std::ranges::sort(active);
    for (const std::uint32_t row : active) is_waiting_[row] = 0;
    stamp_ = static_cast<std::uint8_t>(std::min(stamp_ + 1, 255));
    std::atomic<std::uint64_t> size = 0;
    const auto work = [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
      Room room{std::vector<Word>(words_), std::vector<Word>(words_), {}};
      std::uint64_t count = 0;
      for (std::size_t i = begin; i < end; ++i) count += expand(active[i], room);
      size += count;
      meter_.visit(count);
    };
    detail::parallel_for(meter_.threads(), active.size(), 1 + (8192 / words_), work);
    return size;
  }

 private:
  struct Room {
    std::vector<Word> frontier;
    std::vector<Word> moved;  ///< Zero between uses.
    std::vector<Column> columns;
  };

  void mark(std::uint32_t row, std::size_t word, Word bits) {
    const std::size_t at = (row * words_) + word;
    const std::atomic_ref next(next_[at]);
    const Word fresh = bits & ~(now_[at] | next.load(relaxed));
    if (fresh == 0) return;
    next.fetch_or(fresh, relaxed);
    const std::atomic_ref is_waiting(is_waiting_[row]);
    if (is_waiting.load(relaxed) == 0 && is_waiting.exchange(1, relaxed) == 0) waiting_[waiting_count_++] = row;
  }

  void take_frontier(std::uint32_t row, Room& room) {
    room.columns.clear();
    for (std::size_t word = 0; word < words_; ++word) {
      const std::atomic_ref next(next_[(row * words_) + word]);
      Word bits = room.frontier[word] = now_[(row * words_) + word] & ~next.load(relaxed);
      if (bits != 0) next.fetch_or(bits, relaxed);
      for (; bits != 0; bits &= bits - 1)
        room.columns.push_back(static_cast<Column>((word * 64) + static_cast<std::size_t>(std::countr_zero(bits))));
    }
    if (depths_ == nullptr) return;
    std::uint8_t* const depths = depths_ + (row * space_.columns());
    for (const Column column : room.columns) depths[column] = stamp_;
  }

  std::size_t expand(std::uint32_t row, Room& room) {
    take_frontier(row, room);
    for (const Link link : space_.links(row)) {
      const Column* const table = space_.table(link.table);
      if (2 * room.columns.size() < words_) {
        for (const Column column : room.columns) {
          if (table[column] != no_column) seed({link.row, table[column]});
        }
      } else if (link.table == 0) {
        for (std::size_t word = 0; word < words_; ++word) mark(link.row, word, room.frontier[word]);
      } else {
        Word* const moved = room.moved.data();
        for (const Column column : room.columns) {
          if (const Column to = table[column]; to != no_column) moved[to / 64U] |= Word{1} << (to % 64U);
        }
        for (std::size_t word = 0; word < words_; ++word) mark(link.row, word, std::exchange(moved[word], 0));
      }
    }
    return room.columns.size();
  }

  const RankedSpace& space_;
  Meter& meter_;
  std::uint8_t* depths_;
  std::size_t words_;  ///< In a row.
  Buffer<Word> now_;
  Buffer<Word> next_;
  Buffer<std::uint8_t> is_waiting_;
  Buffer<std::uint32_t> waiting_;  ///< The rows that have a position in the next layer.
  Buffer<std::uint32_t> active_;
  std::atomic<std::size_t> waiting_count_ = 0;
  std::uint8_t stamp_ = 0;
};

}  // namespace

std::size_t factorial(std::size_t count) {
  std::size_t product = 1;
  for (; count > 1; --count) product *= count;
  return product;
}

Column rank_of(const Order& order, std::size_t size) {
  std::size_t rank = 0;
  for (std::size_t i = 0; i < size; ++i) {
    rank *= size - i;
    for (std::size_t j = i + 1; j < size; ++j) rank += order[j] < order[i] ? 1U : 0U;
  }
  return static_cast<Column>(rank);
}

RankedSpace::RankedSpace(Meter& meter, std::size_t frame_words, std::size_t columns)
    : columns_(columns), frames_(meter, frame_words), links_(meter, 1), ends_(meter, 1), tables_(meter, columns) {
  links_.clear();  // It keeps its room, so that even a space without links has an address for them.
  std::iota(tables_.begin(), tables_.end(), Column{0});
}

std::uint16_t RankedSpace::add_table(const std::vector<Column>& table) {
  if (std::ranges::equal(table, std::span(tables_.data(), columns_))) return 0;
  tables_.append(table.data(), columns_);
  return static_cast<std::uint16_t>((tables_.size() / columns_) - 1);
}

std::uint16_t RankedSpace::reordering(const Order& sources, std::size_t size) {
  if (const auto known = reorderings_.find(sources); known != reorderings_.end()) return known->second;
  std::vector<Column> table;
  std::vector<std::uint8_t> order(size);
  std::iota(order.begin(), order.end(), std::uint8_t{0});
  do {
    Order moved{};
    for (std::size_t i = 0; i < size; ++i) moved[i] = order[sources[i]];
    table.push_back(rank_of(moved, size));
  } while (std::ranges::next_permutation(order).found);
  return reorderings_[sources] = add_table(table);
}

void RankedSpace::explore(const Meter& meter, const std::function<void(const detail::Key&)>& moves) {
  for (std::size_t row = 0; row < rows(); ++row) {
    if (row % 64 == 0) meter.poll();
    moves(frames_.copy(row));
    ends_.push_back(links_.size());
  }
}

RankedSpace RankedSpace::reversed(Meter& meter) const {
  RankedSpace turned(meter, 1, columns_);
  turned.ends_.append(ends_.data() + 1, rows());
  turned.links_.resize(links_.size());
  for (std::uint32_t row = 0; row < rows(); ++row) {
    for (const Link link : links(row)) turned.links_[ends_[link.row] + link.move] = {row, link.table, link.move};
  }
  turned.tables_.resize(tables_.size());
  for (std::size_t at = 0; at < tables_.size(); ++at)
    turned.tables_[at - (at % columns_) + tables_[at]] = static_cast<Column>(at % columns_);
  return turned;
}

void RankedSpace::sweep(std::span<const Spot> seeds, Meter& meter, const std::function<bool(std::uint64_t)>& go_on,
                        std::uint8_t* depths) const {
  BitSweep bits(*this, ends_.size() - 1, meter, depths);
  for (const Spot seed : seeds) bits.seed(seed);
  for (std::uint64_t depth = 0;; ++depth) {
    meter.set_depth(depth);
    const std::uint64_t size = bits.step();
    if (size == 0 || !go_on(size)) return;
  }
}

}  // namespace ramify::derive
