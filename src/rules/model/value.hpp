// The values of the rules language. A value does not know its type: enums, players and booleans are
// numbers, and so are strings, which index the model's pool.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <variant>
#include <vector>

namespace ramify::rules {

using Int = std::int64_t;

/// A cell or a direction. x runs from the left and y from the bottom.
struct Point {
  Int x = 0;
  Int y = 0;

  friend auto operator<=>(const Point&, const Point&) = default;
};

/// A set of cells, by their places in the board's rectangle in reading order: see `Board`.
class CellSet {
 public:
  std::size_t words() const { return 1 + rest_.size(); }
  std::uint64_t word(std::size_t at) const {
    if (at == 0) return first_;
    return at <= rest_.size() ? rest_[at - 1] : 0;
  }
  void set_word(std::size_t at, std::uint64_t bits) {
    if (at == 0) {
      first_ = bits;
    } else if (at <= rest_.size() || bits != 0) {
      rest_.resize(std::max(at, rest_.size()));
      rest_[at - 1] = bits;
      while (!rest_.empty() && rest_.back() == 0) rest_.pop_back();
    }
  }

  bool empty() const { return first_ == 0 && rest_.empty(); }
  bool contains(std::size_t place) const { return ((word(place / 64) >> (place % 64)) & 1) != 0; }
  void insert(std::size_t place) { set_word(place / 64, word(place / 64) | (std::uint64_t{1} << (place % 64))); }

  std::size_t size() const {
    std::size_t count = 0;
    for (std::size_t at = 0; at < words(); ++at) count += static_cast<std::size_t>(std::popcount(word(at)));
    return count;
  }

  std::size_t count_before(std::size_t place) const {
    int count = std::popcount(word(place / 64) & ((std::uint64_t{1} << (place % 64)) - 1));
    for (std::size_t at = 0; at < place / 64; ++at) count += std::popcount(word(at));
    return static_cast<std::size_t>(count);
  }

  std::vector<std::size_t> places() const {
    std::vector<std::size_t> found;
    found.reserve(size());
    for (std::size_t at = 0; at < words(); ++at) {
      for (std::uint64_t bits = word(at); bits != 0; bits &= bits - 1) {
        found.push_back((64 * at) + static_cast<std::size_t>(std::countr_zero(bits)));
      }
    }
    return found;
  }

  friend bool operator==(const CellSet&, const CellSet&) = default;
  friend CellSet operator|(const CellSet& a, const CellSet& b) {
    return combine(a, b, [](auto x, auto y) { return x | y; });
  }
  friend CellSet operator&(const CellSet& a, const CellSet& b) {
    return combine(a, b, [](auto x, auto y) { return x & y; });
  }
  friend CellSet operator^(const CellSet& a, const CellSet& b) {
    return combine(a, b, [](auto x, auto y) { return x ^ y; });
  }
  friend CellSet operator-(const CellSet& a, const CellSet& b) {
    return combine(a, b, [](auto x, auto y) { return x & ~y; });
  }

 private:
  static CellSet combine(const CellSet& a, const CellSet& b, std::uint64_t (*merge)(std::uint64_t, std::uint64_t)) {
    CellSet merged;
    for (std::size_t at = std::max(a.words(), b.words()); at-- > 0;) merged.set_word(at, merge(a.word(at), b.word(at)));
    return merged;
  }

  std::uint64_t first_ = 0;
  std::vector<std::uint64_t> rest_;  ///< Never ends in zero, so equal sets have equal members.
};

/// A list of consecutive numbers, both ends included, which takes no room however long it is.
struct Range {
  Int low = 0;
  Int high = -1;

  friend auto operator<=>(const Range&, const Range&) = default;
};

class Value {
 public:
  Value() = default;
  Value(Int number) : held_(number) {}
  Value(Point point) : held_(point) {}
  Value(CellSet cells) : held_(std::move(cells)) {}
  Value(Range range) : held_(range) {}
  Value(std::vector<Value> items) {
    std::uint64_t weight = 0;
    for (const Value& item : items) weight = std::min(weight + 1 + item.weight(), std::uint64_t{1} << 60);
    held_ = Items{std::make_shared<const std::vector<Value>>(std::move(items)), weight};
  }

  bool is_number() const { return std::holds_alternative<Int>(held_); }
  bool is_point() const { return std::holds_alternative<Point>(held_); }
  bool is_cells() const { return std::holds_alternative<CellSet>(held_); }
  bool is_range() const { return std::holds_alternative<Range>(held_); }
  bool is_list() const { return is_range() || std::holds_alternative<Items>(held_); }

  Int number() const { return std::get<Int>(held_); }
  bool truth() const { return number() != 0; }
  Point point() const { return std::get<Point>(held_); }
  const CellSet& cells() const { return std::get<CellSet>(held_); }
  Range range() const { return std::get<Range>(held_); }

  /// Of a list or a range.
  Int size() const {
    if (is_range()) return range().high < range().low ? 0 : range().high - range().low + 1;
    return static_cast<Int>(std::get<Items>(held_).values->size());
  }
  Value operator[](Int at) const {
    return is_range() ? Value(range().low + at) : (*std::get<Items>(held_).values)[static_cast<std::size_t>(at)];
  }

  /// How many items it holds at all depths. Lists share their parts, so this can be far more than their memory.
  std::uint64_t weight() const { return std::holds_alternative<Items>(held_) ? std::get<Items>(held_).weight : 0; }

  friend bool operator==(const Value& a, const Value& b) {
    if (a.is_number()) return b.is_number() && a.number() == b.number();
    if (a.is_point()) return b.is_point() && a.point() == b.point();
    if (a.is_cells()) return b.is_cells() && a.cells() == b.cells();
    if (!b.is_list() || a.size() != b.size()) return false;
    if (a.is_range() && b.is_range()) return a.size() == 0 || a.range().low == b.range().low;
    for (Int at = 0; at < a.size(); ++at) {
      if (a[at] != b[at]) return false;
    }
    return true;
  }

 private:
  struct Items {
    std::shared_ptr<const std::vector<Value>> values;
    std::uint64_t weight;
  };

  std::variant<Int, Point, CellSet, Range, Items> held_;
};

}  // namespace ramify::rules
