#include "analysis/backtracking.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>
#include <ramify/model/parallel.hpp>
#include <ramify/store/keys.hpp>
#include <random>
#include <unordered_set>
#include <utility>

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
  /// `enter(depth, keys, count)` says whether to expand a run of positions, and `goal(depth, index)` is told of each
  /// goal.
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

  void descend(std::size_t depth, const Word* keys, std::size_t begin, std::size_t end, const Enter& enter,
               const Goal& goal) {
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

/// Estimates how many different positions there have been, from a sample that thins out as it grows. For many threads.
class Repeats {
 public:
  explicit Repeats(std::size_t words) : words_(words) {}

  /// Throws `Abandoned` once each has been met several times over.
  void note(const Word* keys, std::size_t count) {
    const Word unsampled = unsampled_;
    for (const Word* key = keys; key != keys + (count * words_); key += words_) {
      if (const Word hash = detail::hash_key(key, words_); (hash & unsampled) == 0) sample(hash);
    }
    if ((met_ += count) > 8 * (estimate_ + 256)) throw Abandoned();
  }

 private:
  void sample(Word hash) {
    const std::scoped_lock lock(mutex_);
    sample_.insert(hash);
    if (sample_.size() > 2048) {
      unsampled_ = (2 * unsampled_) + 1;
      std::erase_if(sample_, [&](Word kept) { return (kept & unsampled_) != 0; });
    }
    estimate_ = sample_.size() * (unsampled_ + 1);
  }

  std::size_t words_;
  std::atomic<std::uint64_t> met_ = 0;
  std::atomic<std::uint64_t> estimate_ = 0;
  std::atomic<Word> unsampled_ = 0;  ///< A hash with any of these bits is left out.
  std::mutex mutex_;
  std::unordered_set<Word> sample_;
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
  Repeats repeats(space.words());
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
      repeats.note(keys, count);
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
