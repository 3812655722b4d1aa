// Visits a space breadth first, a layer at a time, on all threads: in memory, on disk or across a cluster.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/model/space.hpp>
#include <ramify/puzzle/memory_layers.hpp>
#include <ramify/puzzle/sweep_parts.hpp>
#include <ramify/store/keys.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

namespace ramify::detail {

/// Throws `FalseProgress` for the first of these positions with a move that does not raise progress.
inline void check_progress(const Space& space, const Word* keys, std::size_t count) {
  Children children(space);
  for (const Word* key = keys; count > 0; --count, key += space.words()) {
    const Score before = space.facts(key, ask_progress).progress;
    children.expand(key, 1, Listing::folded);
    for (const Facts& child : children.evaluate(ask_progress)) {
      if (child.progress <= before) throw FalseProgress({key, key + space.words()});
    }
  }
}

/// Layer n holds the canonical positions whose distance from the start is n moves. The sweep starts at
/// layer 0, or where its store's last checkpoint left off.
///
/// With `progress`, the seen set is emptied whenever no position in it is ahead of any in the layer,
/// since none of them can then come back. That trusts the hint only so far as every later position is
/// ahead of all the forgotten ones, which is checked for each.
class LayerSweep {
 public:
  /// With `ask_ending` the sweep notes goals, and with `ask_dead` it drops dead positions.
  LayerSweep(const Space& space, Meter& meter, Questions asked, Exchange& exchange)
      : space_(space),
        meter_(meter),
        asked_(asked | (space.traits().has_progress ? ask_progress : 0)),
        exchange_(exchange),
        store_(exchange.store()),
        workers_(meter.threads()) {
    auto saved = store_.open(
        [this](unsigned thread, Word* keys, std::size_t count) { return admit(worker(thread), keys, count); });
    if (saved) {
      state_ = std::move(*saved);
    } else {
      exchange_.send(0, space.folded(space.start()).data(), 1);
      close_layer(0);
    }
  }

  std::uint64_t depth() const { return state_.depth; }
  std::size_t size() const { return state_.layer.size; }
  /// The layer's size, with each key weighed by the space.
  std::uint64_t weight() const { return state_.layer.weight; }
  /// The layer's least goal, so the same one for any number of threads.
  const std::optional<Key>& goal() const { return state_.layer.goal; }
  /// That of the last layer that had one, or null.
  const Key* latest_goal() const { return state_.trail.empty() ? nullptr : state_.trail.data(); }
  bool dropped_dead() const { return state_.dropped_dead; }
  bool trusted_progress() const { return state_.forgotten.has_value(); }

  /// Where the next layer is only wanted up to its first goal.
  enum class Until : std::uint8_t { layer_ends, goal };

  /// Moves on to the next layer. False if it is empty.
  bool advance(Until until = Until::layer_ends) {
    if (space_.traits().has_progress && state_.layer.least >= state_.most_seen) {
      store_.forget_seen();
      state_.forgotten = state_.most_seen;
    }
    has_goal_ = false;
    store_.scan([this, until](unsigned thread, const Word* keys, std::size_t count) {
      expand(thread, keys, count, [&](const Word* /*parents*/, std::size_t /*count*/, Children& children) {
        // The other goals are still looked for, so that the least is found whatever the threads' timing.
        const bool goals_only = until == Until::goal && has_goal_.load(std::memory_order_relaxed);
        exchange_.send(thread, children.key(0), goals_only ? keep_goals(children) : children.size());
      });
    });
    close_layer(depth() + 1);
    return size() > 0;
  }

  /// The positions from the start to the latest goal. No parent links are stored: each parent is found
  /// again in the layer before, so the store must keep all layers. It ends the sweep.
  std::vector<Key> trace_path() {
    std::vector<Key>& trail = state_.trail;
    while (trail.size() <= state_.goal_depth) {
      store_.step_back_to(state_.goal_depth - trail.size());
      trail.push_back(parent_of(trail.back()));
      store_.save(state_);
    }
    std::ranges::reverse(trail);
    return std::move(trail);
  }

 private:
  struct alignas(64) Worker {
    explicit Worker(const Space& space) : children(space, Children::Detail::keys_only) {}

    Children children;
    BatchSize batch;
    std::vector<Facts> facts;
    Findings found;
  };

  Worker& worker(unsigned thread) {
    if (!workers_[thread]) workers_[thread] = std::make_unique<Worker>(space_);
    return *workers_[thread];
  }

  /// Calls `use(parents, count, children)` for each batch of these keys.
  template <class Use>
  void expand(unsigned thread, const Word* keys, std::size_t count, const Use& use) {
    Worker& own = worker(thread);
    while (count > 0) {
      const std::size_t parents = own.batch.next(count);
      own.children.expand(keys, parents, Listing::folded);
      own.batch.record(parents, own.children.size());
      use(keys, parents, own.children);
      meter_.poll();
      keys += parents * space_.words();
      count -= parents;
    }
  }

  /// Moves the goals to the front, and counts them.
  std::size_t keep_goals(Children& children) const {
    std::size_t goals = 0;
    const auto facts = children.evaluate(ask_ending);
    for (std::size_t i = 0; i < facts.size(); ++i) {
      if (facts[i].over) copy_key(children.key(i), children.key(goals++), space_.words());
    }
    return goals;
  }

  std::size_t admit(Worker& own, Word* keys, std::size_t count) {
    meter_.tally(count);
    if (asked_ != 0) count = sift(own, keys, count);
    own.found.size += count;
    own.found.weight += space_.weigh(keys, count);
    return count;
  }

  /// Notes the keys' facts, and moves the live ones to the front.
  std::size_t sift(Worker& own, Word* keys, std::size_t count) {
    const std::size_t words = space_.words();
    if (own.facts.size() < count) own.facts.resize(count);
    space_.evaluate(keys, count, asked_, own.facts.data());
    std::size_t live = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Facts& facts = own.facts[i];
      const Word* key = keys + (i * words);
      own.found.least = std::min(own.found.least, facts.progress);
      own.found.most = std::max(own.found.most, facts.progress);
      if (facts.over) {
        own.found.note_goal({key, key + words});
        has_goal_.store(true, std::memory_order_relaxed);
      }
      if (facts.dead && !facts.over) {
        own.found.dead = true;
      } else if (live++ != i) {
        copy_key(key, keys + ((live - 1) * words), words);
      }
    }
    return live;
  }

  /// What all threads of all processes have found since the last call.
  Findings collect() {
    Findings found;
    for (const auto& own : workers_) {
      if (own) found.add(std::exchange(own->found, {}));
    }
    exchange_.combine(found);
    return found;
  }

  void close_layer(std::uint64_t depth) {
    exchange_.settle();
    store_.close_next();
    state_.layer = collect();
    if (state_.forgotten && state_.layer.least <= *state_.forgotten) {
      // Every parent is at or ahead of the forgotten positions, so one of their moves is at fault.
      store_.scan([this](unsigned, const Word* keys, std::size_t count) { check_progress(space_, keys, count); });
    }
    state_.depth = depth;
    state_.most_seen = std::max(state_.most_seen, state_.layer.most);
    state_.dropped_dead = state_.dropped_dead || state_.layer.dead;
    if (state_.layer.goal) {
      state_.goal_depth = depth;
      state_.trail = {*state_.layer.goal};
    }
    store_.step_forward();
    store_.save(state_);
    meter_.set_depth(depth);
  }

  /// Notes as goals those of the keys that have a move to `child`.
  void note_parents(unsigned thread, const Word* keys, std::size_t count, const Key& child) {
    const std::size_t words = space_.words();
    const auto holds_child = [&](const Children& children) {
      for (std::size_t i = 0; i < children.size(); ++i) {
        if (same_key(children.key(i), child.data(), words)) return true;
      }
      return false;
    };
    expand(thread, keys, count, [&](const Word* parents, std::size_t batch, Children& children) {
      if (!holds_child(children)) return;
      for (const Word* parent = parents; parent != parents + (batch * words); parent += words) {
        children.expand(parent, 1, Listing::folded);
        if (holds_child(children)) worker(thread).found.note_goal({parent, parent + words});
      }
    });
  }

  /// The size of the layer, and the least parent among its keys that differ from `child` in `fewest` to `most` bits.
  Findings parents_near(const Key& child, unsigned fewest, unsigned most) {
    store_.scan([&](unsigned thread, const Word* keys, std::size_t count) {
      worker(thread).found.size += count;
      std::vector<Word> near;
      with_width(child.size(), [&](auto words) {
        for (const Word* key = keys; key != keys + (count * words); key += words) {
          if (hamming_distance(key, child.data(), words) - fewest <= most - fewest)
            near.insert(near.end(), key, key + words);
        }
      });
      note_parents(thread, near.data(), near.size() / child.size(), child);
    });
    return collect();
  }

  /// A position of the layer with a move to `child`, and the same one for any number of threads. Most moves change
  /// little, so in a layer of any size the keys most like the child's are tried first.
  Key parent_of(const Key& child) {
    constexpr unsigned all = 64 * 1024;
    constexpr std::uint64_t few = 64;
    unsigned fewest = 0;
    for (const unsigned most : {3U, 5U, 8U, 13U, all}) {
      Findings found = parents_near(child, std::exchange(fewest, most + 1), most);
      if (found.size <= few) found = parents_near(child, 0, all);
      if (found.goal) return std::move(*found.goal);
    }
    throw std::invalid_argument("the moves from a position differ from one call to the next");
  }

  const Space& space_;
  Meter& meter_;
  Questions asked_;
  Exchange& exchange_;
  LayerStore& store_;
  std::vector<std::unique_ptr<Worker>> workers_;
  SweepState state_;
  std::atomic<bool> has_goal_ = false;  ///< In the layer that is being made.
};

/// A base of `Sweep`, so that its parts are made before it.
struct MemoryParts {
  MemoryParts(Meter& meter, const Traits& traits, Keep keep)
      : layers(meter, traits.words, keep, traits.key_bits), alone(layers) {}

  MemoryLayers layers;
  Exchange alone;
};

/// The sweep of one process in memory, where the layer is an array.
class Sweep : private MemoryParts, public LayerSweep {
 public:
  Sweep(const Space& space, Meter& meter, Questions asked, Keep keep = Keep::current_layer)
      : MemoryParts(meter, space.traits(), keep), LayerSweep(space, meter, asked, alone) {}

  const Word* keys() const { return layers.keys(); }
};

}  // namespace ramify::detail
