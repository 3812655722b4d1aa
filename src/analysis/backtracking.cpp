#include "analysis/backtracking.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <ramify/model/parallel.hpp>
#include <ramify/plan/runner.hpp>
#include <utility>

#include "derive/claims.hpp"
#include "derive/repeats.hpp"

namespace ramify::analysis {
namespace {

using derive::Abandoned;
using derive::Repeats;
using detail::Children;
using detail::Listing;
using detail::Word;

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

/// Every thread walks the top of the tree, and takes the next position at the split that no other has.
class SharedCount {
 public:
  SharedCount(const detail::Space& space, std::uint64_t enough, detail::Meter& meter)
      : space_(space),
        meter_(meter),
        enough_(space.traits().equal_solutions && space.traits().progress_proved ? enough : UINT64_MAX),
        deepest_(std::min<std::size_t>(64 * space.words(), 1024)),
        split_(meter.threads() > 1 && enough_ == UINT64_MAX ? splitting_depth(space, deepest_) : 0),
        repeats_(space.words()) {}

  /// Throws `Abandoned`.
  SolutionTree run() {
    std::vector<SolutionTree> parts(meter_.threads());
    detail::parallel_for(meter_.threads(), parts.size(), 1,
                         [&](unsigned /*thread*/, std::size_t part, std::size_t /*end*/) {
                           try {
                             parts[part] = walk(part == 0);
                           } catch (const Abandoned&) {
                             abandoned_ = true;
                             throw;
                           }
                         });
    SolutionTree total;
    for (const SolutionTree& part : parts) {
      total.dropped_dead = total.dropped_dead || part.dropped_dead;
      if (part.solutions == 0 || part.first.size() != shortest_) continue;
      if (total.solutions == 0 || part.first < total.first) total.first = part.first;
      total.solutions += part.solutions;
    }
    return total;
  }

 private:
  SolutionTree walk(bool counts_the_top) {
    SolutionTree own;
    Walk walk(space_, meter_);
    walk.single_depth = split_;
    derive::Claims claims(claimed_);
    const auto enter = [&](std::size_t depth, const Word* keys, std::size_t count) {
      if (depth < split_) return true;
      if (depth == split_ && !claims.next_is_mine()) return false;
      if (depth >= deepest_ || abandoned_) throw Abandoned();
      repeats_.note(keys, count);
      return depth < shortest_ && own.solutions < enough_;
    };
    const auto goal = [&](std::size_t depth, std::size_t child) {
      if ((depth <= split_ && !counts_the_top) || (own.solutions > 0 && depth > own.first.size())) return;
      if (own.solutions == 0 || depth < own.first.size()) own = {0, walk.choices(depth, child)};
      ++own.solutions;
      for (std::size_t least = shortest_; depth < least && !shortest_.compare_exchange_weak(least, depth);) {
      }
    };
    walk.run(enter, goal);
    own.dropped_dead = walk.dropped_dead;
    return own;
  }

  const detail::Space& space_;
  detail::Meter& meter_;
  std::uint64_t enough_;
  std::size_t deepest_;  ///< A move that fills something in takes a bit at least.
  std::size_t split_;
  Repeats repeats_;
  std::atomic<std::size_t> shortest_ = SIZE_MAX;
  std::atomic<std::uint64_t> claimed_ = 0;
  std::atomic<bool> abandoned_ = false;
};

}  // namespace

std::optional<SolutionTree> Backtracking::count(std::uint64_t enough) {
  struct Covered : std::exception {};
  if (!seems_to_fill(model_, *space_)) return std::nullopt;
  detail::Checkpoints checkpoints(meter_, Filling::first_look, [&](std::uint64_t positions) {
    filling_.advance(positions);
    if (filling_.found() != nullptr) throw Covered();
    return 4 * positions;
  });
  try {
    try {
      return SharedCount(detail::CheckedSpace(*space_, checkpoints), enough, meter_).run();
    } catch (const Covered&) {
      const std::optional<Choices> first = filling_.found()->shortest(meter_);
      return first ? SolutionTree{filling_.found()->count(first->size(), enough, meter_), *first} : SolutionTree{};
    }
  } catch (const Abandoned&) {
    return std::nullopt;
  }
}

std::string Backtracking::reason() const {
  return filling_.found() != nullptr ? filling_.offer().reason
                                     : "the moves only fill things in, so no position need be kept";
}

void Backtracking::list(const SolutionTree& tree, const std::function<bool(const Choices&)>& take) const {
  const std::size_t length = tree.first.size();
  Walk walk(*space_, meter_);
  try {
    if (filling_.found() != nullptr && filling_.found()->list(length, tree.solutions, meter_, take)) return;
    walk.run([&](std::size_t depth, const Word* /*keys*/, std::size_t /*count*/) { return depth < length; },
             [&](std::size_t depth, std::size_t child) {
               if (!take(walk.choices(depth, child))) throw Abandoned();
             });
  } catch (const Abandoned&) {
    return;
  }
}

}  // namespace ramify::analysis
