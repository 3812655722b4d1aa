// Visits a space breadth first, a layer at a time, on all threads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/model/parallel.hpp>
#include <ramify/model/space.hpp>
#include <ramify/store/buffer.hpp>
#include <ramify/store/shared_set.hpp>
#include <utility>
#include <vector>

namespace ramify::detail {

/// Throws `FalseProgress` for the first of these positions with a move that does not raise progress.
inline void check_progress(const Space& space, const Word* keys, std::size_t count) {
  Children children(space);
  for (const Word* key = keys; count > 0; --count, key += space.words()) {
    const Score before = space.facts(key, ask_progress).progress;
    children.expand(key, 1, Listing::folded);
    for (const Facts& child : children.judge(ask_progress)) {
      if (child.progress <= before) throw FalseProgress({key, key + space.words()});
    }
  }
}

/// Layer n holds the canonical positions whose distance from the start is n moves.
///
/// With `progress`, the seen set is emptied whenever no position in it is ahead of any in the layer,
/// since none of them can then come back. That trusts the hint only so far as every later position is
/// ahead of all the forgotten ones, which is checked for each.
class Sweep {
 public:
  /// With `ask_ending` the sweep notes goals, and with `ask_dead` it drops dead positions.
  Sweep(const Space& space, Meter& meter, Questions asked)
      : space_(space),
        meter_(meter),
        asked_(asked | (space.traits().has_progress ? ask_progress : 0)),
        seen_(meter, space.words()),
        layer_(meter),
        next_(meter),
        workers_(meter.threads()) {
    worker(0).writer.add(space.folded(space.start()).data(), 1);
    close_layer();
  }

  const Word* keys() const { return layer_.data(); }
  std::size_t size() const { return layer_.size() / space_.words(); }
  std::uint64_t depth() const { return depth_; }
  /// The layer's size, with each key weighed by the space.
  std::uint64_t weight() const { return found_.weight; }
  /// The layer's least goal, so the same one for any number of threads.
  const std::optional<Key>& goal() const { return found_.goal; }
  bool dropped_dead() const { return dropped_dead_; }
  bool trusted_progress() const { return forgotten_.has_value(); }

  /// Moves on to the next layer. False if it is empty.
  bool advance() {
    if (space_.traits().has_progress && found_.least >= most_seen_) {
      seen_.clear(expected_size());
      forgotten_ = most_seen_;
    }
    parallel_for(meter_.threads(), size(), 2048,
                 [this](unsigned thread, std::size_t begin, std::size_t end) { expand(worker(thread), begin, end); });
    previous_size_ = size();
    close_layer();
    meter_.set_depth(++depth_);
    return size() > 0;
  }

 private:
  struct Found {
    std::uint64_t weight = 0;
    Score least = std::numeric_limits<Score>::max();
    Score most = std::numeric_limits<Score>::min();
    std::optional<Key> goal;
    bool dead = false;

    void note_goal(Key key) {
      if (!goal || key < *goal) goal = std::move(key);
    }
  };

  struct alignas(64) Worker {
    explicit Worker(Sweep& sweep)
        : children(sweep.space_, Children::Detail::keys_only),
          writer(sweep.seen_, [this, &sweep](Word* keys, std::size_t count) { sweep.admit(*this, keys, count); }) {}

    Children children;
    SharedSet::Writer writer;
    BatchSize batch;
    std::vector<Facts> facts;
    std::vector<Word> admitted;
    Found found;
  };

  Worker& worker(unsigned thread) {
    if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(*this);
    return *workers_[thread];
  }

  std::size_t expected_size() const { return std::min(3 * size(), size() * size() / previous_size_); }

  void expand(Worker& worker, std::size_t begin, std::size_t end) {
    while (begin < end) {
      const std::size_t parents = worker.batch.next(end - begin);
      worker.children.expand(keys() + (begin * space_.words()), parents, Listing::folded);
      worker.batch.record(parents, worker.children.size());
      worker.writer.add(worker.children.key(0), worker.children.size());
      meter_.poll();
      begin += parents;
    }
  }

  void admit(Worker& worker, Word* keys, std::size_t count) {
    meter_.tally(count);
    if (asked_ != 0) count = sift(worker, keys, count);
    worker.found.weight += space_.weigh(keys, count);
    worker.admitted.insert(worker.admitted.end(), keys, keys + (count * space_.words()));
    if (worker.admitted.size() >= 4096) hand_in(worker);
  }

  /// Notes the keys' facts, and moves the live ones to the front.
  std::size_t sift(Worker& worker, Word* keys, std::size_t count) const {
    const std::size_t words = space_.words();
    if (worker.facts.size() < count) worker.facts.resize(count);
    space_.judge(keys, count, asked_, worker.facts.data());
    std::size_t live = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Facts& facts = worker.facts[i];
      const Word* key = keys + (i * words);
      worker.found.least = std::min(worker.found.least, facts.progress);
      worker.found.most = std::max(worker.found.most, facts.progress);
      if (facts.over) worker.found.note_goal({key, key + words});
      if (facts.dead && !facts.over) {
        worker.found.dead = true;
      } else if (live++ != i) {
        copy_key(key, keys + ((live - 1) * words), words);
      }
    }
    return live;
  }

  void hand_in(Worker& worker) {
    const std::scoped_lock lock(next_mutex_);
    next_.append(worker.admitted.data(), worker.admitted.size());
    worker.admitted.clear();
  }

  void close_layer() {
    found_ = {};
    for (const auto& worker : workers_) {
      if (!worker) continue;
      worker->writer.flush();
      hand_in(*worker);
      Found part = std::exchange(worker->found, {});
      found_.weight += part.weight;
      found_.least = std::min(found_.least, part.least);
      most_seen_ = std::max(most_seen_, part.most);
      dropped_dead_ = dropped_dead_ || part.dead;
      if (part.goal) found_.note_goal(std::move(*part.goal));
    }
    if (forgotten_ && found_.least <= *forgotten_) {
      // Every parent is at or ahead of the forgotten positions, so one of their moves is at fault.
      check_progress(space_, keys(), size());
    }
    std::swap(layer_, next_);
    next_.clear();
  }

  const Space& space_;
  Meter& meter_;
  Questions asked_;
  SharedSet seen_;
  Buffer<Word> layer_;
  Buffer<Word> next_;
  std::mutex next_mutex_;
  std::vector<std::unique_ptr<Worker>> workers_;
  Found found_;
  std::uint64_t depth_ = 0;
  std::size_t previous_size_ = 1;
  Score most_seen_ = std::numeric_limits<Score>::min();
  std::optional<Score> forgotten_;  ///< No forgotten position has more progress than this.
  bool dropped_dead_ = false;
};

}  // namespace ramify::detail
