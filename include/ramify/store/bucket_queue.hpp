// A priority queue of ids that is quickest when many share a rank.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <ramify/store/buffer.hpp>
#include <ramify/store/key_index.hpp>

namespace ramify::detail {

/// The least comes first.
struct Priority {
  Cost bound;
  Cost estimate;
  std::uint32_t length;

  friend auto operator<=>(const Priority&, const Priority&) = default;
};

/// Ids of one urgency are chained in a bucket, and only the buckets are kept in a heap. A small cache finds
/// the bucket to join; a miss only starts another, so costs of any size work, at worst as in a plain heap.
class BucketQueue {
 public:
  explicit BucketQueue(Meter& meter) : heap_(meter), links_(meter, 1) {}

  bool empty() const { return heap_.empty(); }
  std::size_t size() const { return size_; }
  const Priority& urgency() const { return heap_[0].urgency; }
  Id front() const { return links_[heap_[0].link].id; }

  void push(const Priority& urgency, Id id) {
    if (links_.size() == std::numeric_limits<Id>::max()) throw Stopped(Limit::memory);
    const auto link = static_cast<Id>(links_.size());
    links_.push_back({id, none});
    End& tail = tail_for(urgency);
    if (tail.link != none && tail.urgency == urgency) {
      links_[tail.link].next = link;
    } else {
      heap_.push_back({urgency, link});
      std::ranges::push_heap(heap_, is_later);
    }
    tail = {urgency, link};
    ++size_;
  }

  void pop() {
    End& head = heap_[0];
    --size_;
    if (const Id next = links_[head.link].next; next != none) {
      head.link = next;
      return;
    }
    if (End& tail = tail_for(head.urgency); tail.link == head.link) tail.link = none;
    std::ranges::pop_heap(heap_, is_later);
    heap_.pop_back();
  }

 private:
  static constexpr Id none = 0;

  struct Link {
    Id id;
    Id next;
  };

  /// The first or the last link of a bucket.
  struct End {
    Priority urgency;
    Id link;
  };

  static bool is_later(const End& a, const End& b) { return a.urgency > b.urgency; }

  End& tail_for(const Priority& urgency) {
    const std::array<Word, 2> parts{static_cast<Word>(urgency.bound),
                                    static_cast<Word>(urgency.estimate) ^ (Word{urgency.length} << 32)};
    return tails_[scale_hash(hash_key(parts.data(), parts.size()), tails_.size())];
  }

  Buffer<End> heap_;
  Buffer<Link> links_;
  std::array<End, 1024> tails_{};
  std::size_t size_ = 0;
};

}  // namespace ramify::detail
