// A radix sort that reads only the bits in which records differ, since packed positions leave many unused.
// It splits by the highest digit until a piece fits the cache, then goes up from the piece's lowest digit.
#include "scale/sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>
#include <vector>

namespace ramify::detail {
namespace {

constexpr int widest_digit = 11;
constexpr std::size_t few_records = 32;
constexpr std::size_t cached_words = 1 << 16;
constexpr std::size_t most_upward_passes = 4;

/// The records, and the spare room.
using SideArrays = std::array<Word*, 2>;

struct Digit {
  std::size_t word;
  int shift;
  Word mask;

  std::size_t of(const Word* record) const { return (record[word] >> shift) & mask; }
};

template <class Order>
class RadixSort {
 public:
  RadixSort(Order order, SideArrays sides) : order_(order), sides_(sides) {}

  void sort(std::size_t count, const std::function<void()>& poll) {
    for (waiting_ = {{0, count, 0, order_.words}}; !waiting_.empty();) {
      Piece piece = waiting_.back();
      waiting_.pop_back();
      if (piece.count >= 1024) poll();
      find_digits(piece);
      if (digits_.size() > most_upward_passes || (digits_.size() > 1 && piece.count * order_.words > cached_words)) {
        split(piece);
        continue;
      }
      for (; !digits_.empty(); digits_.pop_back()) scatter(piece, digits_.back());
      if (piece.side == 1) std::copy_n(at(1, piece.begin), piece.count * order_.words, at(0, piece.begin));
    }
  }

 private:
  struct Piece {
    std::size_t begin;
    std::size_t count;
    std::size_t side;
    std::size_t words;  ///< Its records agree in all words from this one up.
  };

  Word* at(std::size_t side, std::size_t record) const { return sides_[side] + (record * order_.words); }

  /// The digits that cover the piece's differing bits, highest first, until they are too many to go up from.
  void find_digits(const Piece& piece) {
    const int bits = std::min(widest_digit, static_cast<int>(std::bit_width(piece.count)));
    const Word* first = at(piece.side, piece.begin);
    digits_.clear();
    for (std::size_t word = piece.words; word-- > 0 && digits_.size() <= most_upward_passes;) {
      Word differing = 0;
      for (std::size_t i = 0; i < piece.count; ++i) differing |= first[word] ^ first[(i * order_.words) + word];
      while (differing != 0) {
        const int top = static_cast<int>(std::bit_width(differing));
        const int lowest = std::max(0, top - bits);
        const int shift = lowest + std::countr_zero(differing >> lowest);
        digits_.push_back({word, shift, (Word{1} << (top - shift)) - 1});
        differing &= (Word{1} << shift) - 1;
      }
    }
  }

  /// Moves the piece to the other side, in stable order of the digit. Leaves where each value ends in `ends_`.
  void scatter(Piece& piece, const Digit digit) {
    const auto words = order_.words;
    const Word* const begin = at(piece.side, piece.begin);
    const Word* const end = begin + (piece.count * words);
    piece.side ^= 1;
    Word* const to = at(piece.side, piece.begin);
    std::size_t* const next = ends_.data();
    std::fill_n(next, digit.mask + 1, 0);
    for (const Word* record = begin; record != end; record += words) ++next[digit.of(record)];
    std::exclusive_scan(next, next + digit.mask + 1, next, std::size_t{0});
    for (const Word* record = begin; record != end; record += words) {
      copy_key(record, to + (next[digit.of(record)]++ * words), words);
    }
  }

  void split(Piece piece) {
    const Digit digit = digits_.front();
    scatter(piece, digit);
    for (std::size_t value = 0, begin = 0; value <= digit.mask; begin = ends_[value++]) {
      const Piece part{piece.begin + begin, ends_[value] - begin, piece.side, digit.word + 1};
      if (part.count > few_records) {
        waiting_.push_back(part);
      } else if (part.count > 0) {
        sort_few(part);
      }
    }
  }

  /// An insertion sort, from the spare side.
  void sort_few(const Piece& piece) const {
    const auto words = order_.words;
    Word* const from = at(1, piece.begin);
    Word* const to = at(0, piece.begin);
    if (piece.side == 0) std::copy_n(to, piece.count * words, from);
    for (std::size_t i = 0; i < piece.count; ++i) {
      const Word* record = from + (i * words);
      Word* hole = to + (i * words);
      for (; hole != to && order_.less(record, hole - words); hole -= words) copy_key(hole - words, hole, words);
      copy_key(record, hole, words);
    }
  }

  Order order_;
  SideArrays sides_;
  std::vector<Piece> waiting_;
  std::vector<Digit> digits_;
  std::array<std::size_t, std::size_t{1} << widest_digit> ends_{};
};

}  // namespace

std::size_t sort_distinct(const Layout& layout, Word* records, Word* spare, std::size_t count,
                          const std::function<void()>& poll) {
  if (count == 0) return 0;
  const SideArrays sides{records, spare};
  return with_order(layout, [&](auto order) {
    RadixSort(order, sides).sort(count, poll);
    const auto words = order.words;
    std::size_t kept = 1;
    for (const Word* record = records + words; record != records + (count * words); record += words) {
      const bool fresh = order.before(record - words, record);
      copy_key(record, records + (kept * words), words);
      kept += fresh ? 1 : 0;
    }
    return kept;
  });
}

}  // namespace ramify::detail
