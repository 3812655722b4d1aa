// Ranked positions. A position is split into a frame, which is numbered as a row, and a remainder, which is a
// column. A move takes a whole row to one other row, and rearranges the columns by a table that many rows share.
// So a sweep needs no hashing or ranking for single positions, and works on two rows at a time, in cache.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <ramify/model/meter.hpp>
#include <ramify/store/key_index.hpp>
#include <span>
#include <vector>

namespace ramify::derive {

using detail::Buffer;
using detail::Meter;
using detail::Word;
using Column = std::uint16_t;

/// In a table: the move is illegal in this column.
inline constexpr Column no_column = 0xffff;

/// Where a frame only marks the places of some pieces, the column is the rank of their order.
inline constexpr std::size_t most_ordered = 8;
using Order = std::array<std::uint8_t, most_ordered>;

std::size_t factorial(std::size_t count);
Column rank_of(const Order& order, std::size_t size);

struct Spot {
  std::uint32_t row;
  Column column;
};

struct Link {
  std::uint32_t row;
  std::uint16_t table;  ///< 0 keeps every column.
  std::uint16_t move;
};

class RankedSpace {
 public:
  RankedSpace(Meter& meter, std::size_t frame_words, std::size_t columns);

  std::size_t rows() const { return frames_.size(); }
  std::size_t columns() const { return columns_; }
  const detail::KeyIndex& frames() const { return frames_; }
  std::span<const Link> links(std::size_t row) const { return {&links_[ends_[row]], ends_[row + 1] - ends_[row]}; }
  const Column* table(std::size_t table) const { return tables_.data() + (table * columns_); }

  std::uint32_t add_row(const Word* frame) { return frames_.insert(frame).first; }
  std::uint16_t add_table(const std::vector<Column>& table);
  /// The table that puts the piece of rank `sources[i]` at rank i.
  std::uint16_t reordering(const Order& sources, std::size_t size);
  /// Calls `moves` on the frame of every row, old and new, which is to call `add_link` for each move.
  void explore(const Meter& meter, const std::function<void(const detail::Key&)>& moves);
  void add_link(const Word* frame, std::uint16_t table, std::size_t move) {
    links_.push_back({add_row(frame), table, static_cast<std::uint16_t>(move)});
  }

  /// The links turned round, without the frames. Every row must have each move, and moves must be one to one.
  RankedSpace reversed(Meter& meter) const;

  /// Breadth first from the seeds, on all threads, at 2 bits a position. Tells `go_on` the size of each layer.
  /// If there are `depths`, writes one more than each position's depth there, up to 255, by row and then column.
  void sweep(std::span<const Spot> seeds, Meter& meter, const std::function<bool(std::uint64_t)>& go_on,
             std::uint8_t* depths = nullptr) const;

 private:
  std::size_t columns_;
  detail::KeyIndex frames_;
  Buffer<Link> links_;
  Buffer<std::size_t> ends_;
  Buffer<Column> tables_;
  std::map<Order, std::uint16_t> reorderings_;
};

}  // namespace ramify::derive
