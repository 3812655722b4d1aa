// The two parts that carry a sweep from memory to disk and to a cluster: its store and its exchange.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <ramify/model/space.hpp>
#include <utility>
#include <vector>

namespace ramify::detail {

/// What is known of a layer, or of one thread's or one process's part of it.
struct Findings {
  std::uint64_t size = 0;
  std::uint64_t weight = 0;
  Score least = std::numeric_limits<Score>::max();  ///< Of progress, like `most`.
  Score most = std::numeric_limits<Score>::min();
  bool dead = false;
  std::optional<Key> goal;  ///< The least, so the same one however the work was shared.

  void note_goal(Key key) {
    if (!goal || key < *goal) goal = std::move(key);
  }

  void add(Findings part) {
    size += part.size;
    weight += part.weight;
    least = std::min(least, part.least);
    most = std::max(most, part.most);
    dead = dead || part.dead;
    if (part.goal) note_goal(std::move(*part.goal));
  }
};

/// All that a sweep knows apart from its layers. It is the same in every process.
struct SweepState {
  std::uint64_t depth = 0;
  Findings layer;
  Score most_seen = std::numeric_limits<Score>::min();
  std::optional<Score> forgotten;  ///< No forgotten position has more progress than this.
  bool dropped_dead = false;
  std::uint64_t goal_depth = 0;
  std::vector<Key> trail;  ///< The latest goal, then as many of its ancestors as have been traced.
};

/// Whether a store keeps the layers behind the current one, as tracing a path needs.
enum class Keep : std::uint8_t { current_layer, all_layers };

/// One process's share of the current layer, of the next, and of the positions seen.
/// A `thread` is below the meter's count of threads, and no two threads use one number at once.
class LayerStore {
 public:
  using Visit = std::function<void(unsigned thread, const Word* keys, std::size_t count)>;
  /// Gets positions not seen before. Moves those that are to join the layer to the front, and counts them.
  using Admit = std::function<std::size_t(unsigned thread, Word* keys, std::size_t count)>;

  LayerStore() = default;
  LayerStore(const LayerStore&) = delete;
  LayerStore& operator=(const LayerStore&) = delete;
  virtual ~LayerStore() = default;

  /// Called first. Returns the state that an earlier run saved, if the store holds that run's layers.
  virtual std::optional<SweepState> open(Admit admit) = 0;
  /// Visits the current layer in pieces, on all threads.
  virtual void scan(const Visit& visit) = 0;
  /// Candidates for the next layer.
  virtual void add(unsigned thread, const Word* keys, std::size_t count) = 0;
  /// Admits every candidate that is still waiting.
  virtual void close_next() = 0;
  /// Makes the closed next layer the current one.
  virtual void step_forward() = 0;
  /// Makes a kept layer the current one. The sweep goes forward no more.
  virtual void step_back_to(std::uint64_t depth) = 0;
  virtual void forget_seen() = 0;
  /// A store that outlives the process makes a checkpoint.
  virtual void save(const SweepState& /*state*/) {}
};

/// Takes each position to the store of the process that owns it. This one serves a process that is alone.
class Exchange {
 public:
  explicit Exchange(LayerStore& store) : store_(store) {}
  Exchange(const Exchange&) = delete;
  Exchange& operator=(const Exchange&) = delete;
  virtual ~Exchange() = default;

  LayerStore& store() const { return store_; }

  virtual void send(unsigned thread, const Word* keys, std::size_t count) { store_.add(thread, keys, count); }
  /// Returns when the store has all that any process sent it.
  virtual void settle() {}
  /// Adds the other processes' findings.
  virtual void combine(Findings& /*findings*/) {}

 private:
  LayerStore& store_;
};

}  // namespace ramify::detail
