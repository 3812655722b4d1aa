#include "scale/merge.hpp"

#include <algorithm>
#include <utility>

namespace ramify::detail {
namespace {

/// Merges two streams. A tree of these beats a heap: its inner loop has no branch that depends on the records.
template <class Order>
class Union final : public Stream {
 public:
  Union(Order order, Meter& meter, std::unique_ptr<Stream> left, std::unique_ptr<Stream> right)
      : order_(order),
        left_(std::move(left)),
        right_(std::move(right)),
        room_(meter, std::max<std::size_t>(1, 1024 / order.words) * order.words) {}

  bool refill() override {
    const bool has_left = left_->ready();
    const bool has_right = right_->ready();
    if (!has_left && !has_right) return false;
    if (!has_right || (has_left && is_all_before(*left_, *right_))) {
      pass_on(*left_);
    } else if (!has_left || is_all_before(*right_, *left_)) {
      pass_on(*right_);
    } else {
      interleave();
    }
    return true;
  }

 private:
  bool is_all_before(const Stream& a, const Stream& b) const { return order_.before(a.end - order_.words, b.at); }

  void pass_on(Stream& source) {
    at = std::exchange(source.at, source.end);
    end = source.end;
  }

  void interleave() {
    at = end = room_.begin();
    while (end != room_.end() && left_->ready() && right_->ready()) interleave_windows();
  }

  void interleave_windows() {
    const Order order = order_;
    Word* a = left_->at;
    Word* b = right_->at;
    Word* out = end;
    for (const Word *a_end = left_->end, *b_end = right_->end, *full = room_.end();
         a != a_end && b != b_end && out != full; out += order.words) {
      const std::size_t takes_a = order.before(b, a) ? 0 : 1;
      const std::size_t takes_b = order.before(a, b) ? 0 : 1;
      copy_key(order.less(b, a) ? b : a, out, order.words);
      a += takes_a * order.words;
      b += takes_b * order.words;
    }
    left_->at = a;
    right_->at = b;
    end = out;
  }

  Order order_;
  std::unique_ptr<Stream> left_;
  std::unique_ptr<Stream> right_;
  Buffer<Word> room_;
};

}  // namespace

std::vector<KeyRange> split_evenly(const Layout& layout, std::span<const RunSet> sets, std::size_t parts) {
  std::vector<KeyRange> ranges(1);
  if (parts <= 1) return ranges;
  std::vector<std::pair<const Word*, std::uint64_t>> marks;  // With the records from each to the next of its run.
  std::uint64_t total = 0;
  for (const RunSet& set : sets) {
    for (const auto& run : set) {
      for (std::size_t mark = 0; mark < run->marks(); ++mark) {
        total += marks.emplace_back(run->marked_record(mark), run->entry().records / run->marks()).second;
      }
    }
  }
  std::ranges::sort(marks, [&](const auto& a, const auto& b) { return layout.before(a.first, b.first); });
  std::uint64_t passed = 0;
  for (const auto& [record, weight] : marks) {
    if (passed * parts >= total * ranges.size()) {
      ranges.back().high.assign(record, record + layout.words);
      std::fill_n(ranges.back().high.begin(), layout.payload_words, 0);
      ranges.push_back({ranges.back().high, {}});
    }
    passed += weight;
  }
  return ranges;
}

std::unique_ptr<Stream> unite(const Shelf& shelf, std::span<const RunSet> sets, const KeyRange& range) {
  if (sets.size() == 1) return std::make_unique<RunReader>(shelf, sets.front(), range);
  auto left = unite(shelf, sets.first(sets.size() / 2), range);
  auto right = unite(shelf, sets.subspan(sets.size() / 2), range);
  return with_order(shelf.layout, [&](auto order) -> std::unique_ptr<Stream> {
    return std::make_unique<Union<decltype(order)>>(order, shelf.meter, std::move(left), std::move(right));
  });
}

std::size_t keep_unseen(const Layout& layout, Word* records, std::size_t count, RunReader& seen) {
  return with_order(layout, [&](auto order) {
    const auto words = order.words;
    Word* const end = records + (count * words);
    Word* record = records;
    Word* kept = records;
    while (record != end && seen.find_from(record) != nullptr) {
      Word* old = seen.at;
      for (const Word* old_end = seen.end; record != end && old != old_end;) {
        const std::size_t passes_old = order.before(old, record) ? 1 : 0;
        const std::size_t keeps = order.less(record, old) ? 1 : 0;
        copy_key(record, kept, words);
        kept += keeps * words;
        record += (1 - passes_old) * words;
        old += passes_old * words;
      }
      seen.at = old;
    }
    kept = kept == record ? end : std::copy(record, end, kept);
    return static_cast<std::size_t>(kept - records) / words;
  });
}

}  // namespace ramify::detail
