// A puzzle's findings, from its distances and one pass over the moves of its solvable positions.
#include <algorithm>
#include <deque>
#include <utility>

#include "analysis/gauge.hpp"
#include "analysis/plays.hpp"
#include "analysis/survey.hpp"

namespace ramify::analysis {
namespace {

/// The moves that keep to a cheapest solution, and what was counted on the way.
class BestMoves {
 public:
  BestMoves(const Space& space, const Distances& distances, Meter& meter)
      : space_(space), distances_(distances), graph_(meter, distances.index().size()) {
    meter.set_activity("rating moves");
    while (tallies_.size() < meter.threads()) tallies_.emplace_back(meter, space.words());
    Scanner(space, meter)
        .scan(
            keys_of(distances.index()), [this](SuccessorBatch& batch) { rate(batch); },
            [&](std::size_t id) { return distances.cost(static_cast<Id>(id)) != Distances::none; });
  }

  const Digraph& graph() const { return graph_; }

  /// Adds the counts to `puzzle`, and returns the positions by distance.
  Gauge sum(PuzzleFindings& puzzle, Meter& meter) const {
    Gauge gauge(meter, space_.words());
    for (const Tally& tally : tallies_) {
      gauge.add(tally.distances);
      puzzle.goals += tally.goals;
      puzzle.live_moves += tally.moves;
      puzzle.ruinous_moves += tally.ruinous;
    }
    return gauge;
  }

 private:
  struct alignas(64) Tally {
    Tally(Meter& meter, std::size_t words) : distances(meter, words) {}

    Gauge distances;
    std::uint64_t goals = 0;
    std::uint64_t moves = 0;
    std::uint64_t ruinous = 0;
    std::vector<Cost> costs;  ///< Of the batch's children.
  };

  Cost cost_of(const SuccessorBatch& batch, std::size_t parent) const {
    return distances_.cost(static_cast<Id>(batch.place(parent)));
  }

  void rate(SuccessorBatch& batch) {
    Tally& tally = tallies_[batch.thread()];
    const detail::Children& children = batch.children();
    const std::span<const Facts> endings = batch.endings();
    const std::span<const Id> ids = batch.locate(distances_.index());
    tally.costs.resize(ids.size());
    std::ranges::transform(ids, tally.costs.begin(), [this](Id id) { return distances_.cost(id); });
    graph_.add(batch, ids, [&](std::size_t parent, std::size_t child) {
      return !endings[parent].over &&
             Distances::is_best(cost_of(batch, parent), children.edge(child).cost, tally.costs[child]);
    });
    for (std::size_t parent = 0; parent < batch.size(); ++parent) {
      const std::uint64_t weight = space_.weigh(batch.key(parent), 1);
      tally.distances.add(cost_of(batch, parent), batch.key(parent), weight);
      if (endings[parent].over) {
        tally.goals += weight;
        continue;
      }
      const std::size_t begin = children.begin_of(parent);
      const auto costs = std::span(tally.costs).subspan(begin, children.end_of(parent) - begin);
      tally.moves += weight * costs.size();
      tally.ruinous += weight * static_cast<std::uint64_t>(std::ranges::count(costs, Distances::none));
    }
  }

  const Space& space_;
  const Distances& distances_;
  Digraph graph_;
  std::deque<Tally> tallies_;
};

Id start_of(const Space& space, const Distances& distances) {
  return distances.index().find(space.folded(space.start()).data());
}

std::optional<std::string> count_solutions(const Digraph& best, Id start, Meter& meter) {
  const std::optional<PathCounts> counts = count_paths(best, start, meter);
  return counts ? std::optional(counts->complete) : std::nullopt;
}

/// The least of those in the first layer that has one. There must be one.
Key nearest_dead_end(const Layers& layers, const Distances& distances, std::size_t words, Meter& meter) {
  Keys least;
  for (std::size_t depth = 0; least.empty(); ++depth, meter.poll()) {
    const Keys layer = layers.layer(depth);
    Buffer<Id> ids(meter, layer.size() / words);
    distances.index().locate(layer.data(), ids.size(), ids.data());
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (distances.cost(ids[i]) != Distances::none) continue;
      const Keys key = layer.subspan(i * words, words);
      if (least.empty() || std::ranges::lexicographical_compare(key, least)) least = key;
    }
  }
  return {least.begin(), least.end()};
}

void follow_solutions(const Space& space, const Distances& distances, const Digraph& best, Meter& meter,
                      PuzzleFindings& puzzle) {
  const Id start = start_of(space, distances);
  puzzle.shortest = distances.cost(start);
  puzzle.shortest_solutions = count_solutions(best, start, meter);
  for (const Id id : bottlenecks(best, start, meter)) {
    // A class of several positions is none: a solution through one member has an image through another.
    const Word* key = distances.index().key(id);
    if (space.weigh(key, 1) == 1) puzzle.bottlenecks.push_back({{key, key + space.words()}, distances.cost(id)});
  }
}

/// The arcs are in the order of their sources.
void mark_solutions(const Space& space, Sketch& sketch) {
  std::vector<bool> reached(sketch.nodes.size());
  for (std::vector<std::size_t> open{0}; !open.empty();) {
    const std::size_t from = open.back();
    const Sketch::Node& node = sketch.nodes[from];
    open.pop_back();
    if (reached[from] || space.facts(node.position.data(), detail::ask_ending).over) continue;
    reached[from] = true;
    for (Sketch::Arc& arc : std::ranges::equal_range(sketch.arcs, from, {}, &Sketch::Arc::from)) {
      arc.on_solution = Distances::is_best(node.value.score, arc.cost, sketch.nodes[arc.to].value.score);
      if (arc.on_solution) open.push_back(arc.to);
    }
  }
}

}  // namespace

void survey_puzzle(const Space& space, const Layers& layers, Meter& meter, Findings& findings) {
  const Distances distances = Distances::of(space, layers, meter);
  findings.finite =
      layers.is_graded() || space.traits().progress_proved || count_plays(space, distances.index(), meter).has_value();
  PuzzleFindings puzzle;
  puzzle.unit_cost = space.traits().unit_cost;
  const BestMoves best(space, distances, meter);
  const Gauge gauge = best.sum(puzzle, meter);
  puzzle.by_distance = gauge.histogram();
  puzzle.dead_ends = findings.positions - total_of(puzzle.by_distance);
  puzzle.shortest_solutions.emplace("0");
  if (puzzle.goals > 0) {
    follow_solutions(space, distances, best.graph(), meter, puzzle);
    std::vector<Key> examples = gauge.examples();
    if (puzzle.dead_ends > 0) examples.push_back(nearest_dead_end(layers, distances, space.words(), meter));
    puzzle.hardest = layers.paths_to(examples);
    if (puzzle.dead_ends > 0) puzzle.nearest_dead_end = std::move(puzzle.hardest.back());
    puzzle.hardest.resize(gauge.examples().size());
  }
  if (findings.positions <= Sketch::most_positions) {
    findings.sketch = sketch_of(
        space, meter, [&](const Key& key) { return Value{distances.cost(distances.index().find(key.data())), 0}; });
    mark_solutions(space, findings.sketch);
  }
  findings.puzzle = std::move(puzzle);
}

std::optional<std::string> count_shortest(const Space& space, const Distances& distances, Meter& meter) {
  return count_solutions(BestMoves(space, distances, meter).graph(), start_of(space, distances), meter);
}

}  // namespace ramify::analysis
