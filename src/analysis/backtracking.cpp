#include "analysis/backtracking.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>
#include <ramify/model/parallel.hpp>
#include <ramify/store/key_table.hpp>
#include <random>

namespace ramify::analysis {
namespace {

using detail::Children;
using detail::Listing;
using detail::Word;

/// Ends a walk.
struct Abandoned : std::exception {};

/// Whether, in some seeded plays, each move changes more of the start and undoes nothing. Only speed rests on this.
bool seems_to_fill(const detail::Space& space) {
  std::minstd_rand random(1);
  Children children(space);
  for (int play = 0; play < 8; ++play) {
    detail::Key at = space.start();
    while (!space.facts(at.data(), detail::ask_ending).over) {
      children.expand(at.data(), 1, Listing::declared);
      if (children.size() == 0) break;
      const detail::Key next = children.copy(random() % children.size());
      for (std::size_t i = 0; i < at.size(); ++i) {
        if (((at[i] ^ space.start()[i]) & (at[i] ^ next[i])) != 0) return false;
      }
      if (std::exchange(at, next) == next) return false;
    }
  }
  return true;
}

/// Goes depth first through batches of siblings and cousins, so that one call expands many positions.
class Walk {
 public:
  /// `enter(depth, keys, count)` says whether to expand a run of positions, and `goal(depth, index)` is told of each goal.
  using Enter = std::function<bool(std::size_t, const Word*, std::size_t)>;
  using Goal = std::function<void(std::size_t, std::size_t)>;

  Walk(const detail::Space& space, detail::Meter& meter) : space_(space), meter_(meter) {}

  bool dropped_dead = false;
  /// At this depth, each position is a run of its own.
  std::size_t single_depth = SIZE_MAX;

  void run(const Enter& enter, const Goal& goal) {
    const detail::Facts facts = space_.facts(space_.start().data(), detail::ask_ending);
    if (facts.over) goal(0, 0);
    if (!facts.over) descend(0, space_.start().data(), 0, 1, enter, goal);
  }

  /// The way to a child of the batch that is being expanded at that depth.
  Choices choices(std::size_t depth, std::size_t child) const {
    Choices way(depth);
    Children again(space_);
    while (depth-- > 0) {
      const Level& level = levels_[depth];
      again.expand(level.parents, level.count, Listing::declared);
      std::size_t parent = 0;
      while (again.end_of(parent) <= child) ++parent;
      way[depth] = child - again.begin_of(parent);
      child = level.first + parent;
    }
    return way;
  }

 private:
  struct Level {
    explicit Level(const detail::Space& space) : children(space, Children::Detail::keys_only) {}

    Children children;
    detail::BatchSize batch;
    const Word* parents = nullptr;
    std::size_t first = 0;  ///< Of the parents, among the children of the level above.
    std::size_t count = 0;
  };

  void descend(std::size_t depth, const Word* keys, std::size_t begin, std::size_t end, const Enter& enter, const Goal& goal) {
    if (depth == levels_.size()) levels_.emplace_back(space_);
    Level& level = levels_[depth];
    for (level.first = begin; level.first < end; level.first += level.count) {
      level.count = depth == single_depth ? 1 : level.batch.next(end - level.first);
      level.parents = keys + (level.first * space_.words());
      if (!enter(depth, level.parents, level.count)) continue;
      Children& children = level.children;
      children.expand(level.parents, level.count, Listing::declared);
      level.batch.record(level.count, children.size());
      meter_.visit(children.size());
      const auto facts = children.evaluate(detail::ask_ending | detail::ask_dead);
      std::size_t run = 0;
      for (std::size_t i = 0; i < facts.size(); ++i) {
        if (!facts[i].over && !facts[i].dead) continue;
        if (run < i) descend(depth + 1, children.key(0), run, i, enter, goal);
        run = i + 1;
        if (facts[i].over) goal(depth + 1, i);
        dropped_dead = dropped_dead || !facts[i].over;
      }
      if (run < facts.size()) descend(depth + 1, children.key(0), run, facts.size(), enter, goal);
    }
  }

  const detail::Space& space_;
  detail::Meter& meter_;
  std::deque<Level> levels_;
};

/// Watches the positions of a few hash values, to see how often the same ones are met. For many threads.
class Repeats {
 public:
  Repeats(detail::Meter& meter, std::size_t words) : words_(words), seen_(meter, 1) {}

  /// Throws `Abandoned` once each is met several times over.
  void note(const Word* keys, std::size_t count) {
    for (; count > 0; --count, keys += words_) {
      const Word hash = detail::hash_key(keys, words_);
      if (hash % 1024 != 0) continue;
      const std::scoped_lock lock(mutex_);
      seen_.insert(&hash);
      if (++met_ > 6 * seen_.size() + 32) throw Abandoned();
    }
  }

 private:
  std::size_t words_;
  std::mutex mutex_;
  detail::KeyTable seen_;
  std::uint64_t met_ = 0;
};

/// The first depth with enough positions to share among threads.
std::size_t splitting_depth(const detail::Space& space, std::size_t deepest) {
  std::vector<Word> layer = space.start();
  Children children(space, Children::Detail::keys_only);
  std::size_t depth = 0;
  for (; !layer.empty() && layer.size() < 256 * space.words() && depth < deepest; ++depth) {
    std::vector<Word> next;
    for (const Word* key = layer.data(); key != layer.data() + layer.size(); key += space.words()) {
      const detail::Facts facts = space.facts(key, detail::ask_ending | detail::ask_dead);
      if (facts.over || (facts.dead && depth > 0)) continue;
      children.expand(key, 1, Listing::declared);
      next.insert(next.end(), children.key(0), children.key(children.size()));
    }
    layer = std::move(next);
  }
  return depth;
}

}  // namespace

std::optional<SolutionTree> count_by_backtracking(const detail::Space& space, detail::Meter& meter) {
  if (!seems_to_fill(space)) return std::nullopt;
  // A move that fills something in takes a bit at least.
  const std::size_t deepest = std::min<std::size_t>(64 * space.words(), 1024);
  const std::size_t split = meter.threads() > 1 ? splitting_depth(space, deepest) : 0;
  Repeats repeats(meter, space.words());
  std::atomic<std::size_t> shortest = SIZE_MAX;
  std::atomic<std::uint64_t> claimed = 0;
  std::atomic<bool> abandoned = false;
  std::vector<SolutionTree> parts(meter.threads());
  // Every thread walks the top of the tree, and takes the next position at the split that no other has.
  const auto work = [&](unsigned /*thread*/, std::size_t part, std::size_t /*end*/) {
    SolutionTree& own = parts[part];
    Walk walk(space, meter);
    walk.single_depth = split;
    std::uint64_t passed = 0;
    std::uint64_t mine = claimed++;
    const auto enter = [&](std::size_t depth, const Word* keys, std::size_t count) {
      if (depth < split) return true;
      if (depth == split && passed > mine) mine = claimed++;
      if (depth == split && passed++ != mine) return false;
      if (depth >= deepest || abandoned) throw Abandoned();
      if (depth % 2 == 0) repeats.note(keys, count);
      return depth < shortest;
    };
    const auto goal = [&](std::size_t depth, std::size_t child) {
      if ((depth <= split && part > 0) || (own.solutions > 0 && depth > own.first.size())) return;
      if (own.solutions == 0 || depth < own.first.size()) own = {0, walk.choices(depth, child)};
      ++own.solutions;
      for (std::size_t least = shortest; depth < least && !shortest.compare_exchange_weak(least, depth);) {
      }
    };
    try {
      walk.run(enter, goal);
    } catch (const Abandoned&) {
      abandoned = true;
    }
    own.dropped_dead = walk.dropped_dead;
  };
  detail::parallel_for(meter.threads(), parts.size(), 1, work);
  if (abandoned) return std::nullopt;
  SolutionTree total;
  for (const SolutionTree& part : parts) {
    total.dropped_dead = total.dropped_dead || part.dropped_dead;
    if (part.solutions == 0 || part.first.size() != shortest) continue;
    if (total.solutions == 0 || part.first < total.first) total.first = part.first;
    total.solutions += part.solutions;
  }
  return total;
}

void list_by_backtracking(const detail::Space& space, std::size_t length, detail::Meter& meter,
                          const std::function<bool(const Choices&)>& take) {
  Walk walk(space, meter);
  try {
    walk.run([&](std::size_t depth, const Word* /*keys*/, std::size_t /*count*/) { return depth < length; },
             [&](std::size_t depth, std::size_t child) {
               if (!take(walk.choices(depth, child))) throw Abandoned();
             });
  } catch (const Abandoned&) {
    return;
  }
}

}  // namespace ramify::analysis
