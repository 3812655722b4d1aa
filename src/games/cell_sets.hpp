// Sets of up to 64 cells as words, and their images under the board's turns and mirrors.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ramify/store/keys.hpp>
#include <vector>

namespace ramify::games {

using detail::Word;

constexpr Word bit(std::size_t cell) { return Word{1} << cell; }
constexpr std::size_t first_cell(Word cells) { return static_cast<std::size_t>(std::countr_zero(cells)); }
constexpr std::size_t last_cell(Word cells) { return 63 - static_cast<std::size_t>(std::countl_zero(cells)); }

inline int size_of(Word cells) {
  constexpr Word none = 0;
  return static_cast<int>(detail::hamming_distance(&cells, &none, detail::Width<1>{}));
}

/// For a loop over a set's cells, lowest first.
class CellsOf {
 public:
  explicit CellsOf(Word cells) : left_(cells) {}

  CellsOf begin() const { return *this; }
  static CellsOf end() { return CellsOf(0); }
  std::size_t operator*() const { return first_cell(left_); }
  void operator++() { left_ &= left_ - 1; }
  bool operator!=(const CellsOf& other) const { return left_ != other.left_; }

 private:
  Word left_;
};

/// A rectangle of up to 64 cells in reading order. In a turn's number, 1 reverses x, 2 reverses y, and 4 then swaps
/// them.
struct Rectangle {
  std::size_t width = 0;
  std::size_t height = 0;

  /// Turns below this number keep the rectangle in place.
  unsigned turns() const {
    if (height <= 1) return height == 0 ? 1 : 2;
    return width == height ? 8 : 4;
  }

  Word turned(Word cells, unsigned turn) const {
    if (turn == 0) return cells;
    Word image = 0;
    for (const std::size_t cell : CellsOf(cells)) {
      const std::size_t x = (turn & 1) != 0 ? width - 1 - (cell % width) : cell % width;
      const std::size_t y = (turn & 2) != 0 ? height - 1 - (cell / width) : cell / width;
      image |= bit((turn & 4) != 0 ? (x * width) + y : (y * width) + x);
    }
    return image;
  }
};

/// A set's images under all the turns at once, put together from those of its bytes.
class TurnTable {
 public:
  using Images = std::array<Word, 8>;

  /// `image(cell, turn)` is a set of one cell.
  TurnTable(std::size_t cells, std::size_t turns, const std::function<Word(std::size_t, unsigned)>& image)
      : rows_(256 * ((cells + 7) / 8)) {
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      const std::size_t cell = (8 * (row / 256)) + first_cell(row | 256);
      if (row % 256 == 0 || cell >= cells) continue;
      rows_[row] = rows_[row & (row - 1)];
      for (unsigned turn = 0; turn < turns; ++turn) rows_[row].images.at(turn) |= image(cell, turn);
    }
  }

  explicit TurnTable(const Rectangle& rectangle)
      : TurnTable(rectangle.width * rectangle.height, rectangle.turns(),
                  [&](std::size_t cell, unsigned turn) { return rectangle.turned(bit(cell), turn); }) {}

  Images of(Word cells) const {
    Images images{};
    for (const Row* rows = rows_.data(); cells != 0; cells >>= 8, rows += 256) {
#pragma GCC unroll 8
      for (std::size_t turn = 0; turn < images.size(); ++turn) images[turn] |= rows[cells & 255].images[turn];
    }
    return images;
  }

 private:
  struct alignas(64) Row {
    Images images{};
  };

  std::vector<Row> rows_;
};

}  // namespace ramify::games
