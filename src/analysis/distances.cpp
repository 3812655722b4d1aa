#include "analysis/distances.hpp"

#include <algorithm>
#include <mutex>
#include <ramify/puzzle/route.hpp>
#include <utility>
#include <vector>

namespace ramify::analysis {
namespace {

/// A bit for the hash of each key of a set. It only spares look-ups: a key that passes is still compared.
class Sieve {
 public:
  Sieve(Meter& meter, std::size_t words, const Buffer<Word>& keys)
      : words_(words), bits_(meter, (keys.size() / words / 4) + 1) {
    for (std::size_t at = 0; at < keys.size(); at += words) {
      const std::size_t bit = detail::scale_hash(detail::hash_key(&keys[at], words), 64 * bits_.size());
      bits_[bit / 64] |= Word{1} << (bit % 64);
    }
  }

  /// Writes the numbers of the keys that may be in the set, and counts them.
  std::size_t sift(const Word* keys, std::size_t count, Id* passed) const {
    return detail::with_width(words_, [&, bits = bits_.data(), size = 64 * bits_.size()](auto words) {
      std::size_t kept = 0;
      for (std::size_t i = 0; i < count; ++i) {
        const std::size_t bit = detail::scale_hash(detail::hash_key(keys + (i * words), words), size);
        passed[kept] = static_cast<Id>(i);
        kept += (bits[bit / 64] >> (bit % 64)) & 1;
      }
      return kept;
    });
  }

 private:
  std::size_t words_;
  Buffer<Word> bits_;
};

class LayerSolver {
 public:
  LayerSolver(const Space& space, Meter& meter)
      : space_(space), meter_(meter), scanner_(space, meter), scratch_(meter.threads()) {}

  Solvable solve(Keys layer, const Solvable& next) {
    if (next.costs.empty()) return goals_of(layer);
    Solvable found(meter_);
    std::mutex mutex;
    const Distances distances(space_, next, meter_);
    const Sieve sieve(meter_, space_.words(), next.keys);
    scanner_.scan(layer, [&](SuccessorBatch& batch) {
      const std::vector<Cost>& costs = rate(batch, sieve, distances);
      const std::span<const Facts> endings = batch.endings();
      const std::scoped_lock lock(mutex);
      for (std::size_t parent = 0; parent < batch.size(); ++parent) {
        if (!endings[parent].over && costs[parent] == Distances::none) continue;
        found.keys.append(batch.key(parent), space_.words());
        found.costs.push_back(endings[parent].over ? 0 : costs[parent]);
      }
    });
    return found;
  }

 private:
  struct alignas(64) Scratch {
    std::vector<Id> passed;
    std::vector<Word> keys;
    std::vector<Id> ids;
    std::vector<Cost> costs;
  };

  Solvable goals_of(Keys layer) const {
    const std::size_t words = space_.words();
    Solvable goals(meter_);
    std::mutex mutex;
    detail::parallel_for(meter_.threads(), layer.size() / words, 2048,
                         [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
                           std::vector<Facts> facts(end - begin);
                           space_.evaluate(&layer[begin * words], facts.size(), detail::ask_ending, facts.data());
                           meter_.poll();
                           const std::scoped_lock lock(mutex);
                           for (std::size_t i = begin; i < end; ++i) {
                             if (facts[i - begin].over) goals.keys.append(&layer[i * words], words);
                           }
                         });
    goals.costs.resize(goals.keys.size() / words);
    return goals;
  }

  /// Each parent's cost by way of its children.
  const std::vector<Cost>& rate(const SuccessorBatch& batch, const Sieve& sieve, const Distances& next) {
    const detail::Children& children = batch.children();
    const std::size_t words = space_.words();
    Scratch& own = scratch_[batch.thread()];
    own.passed.resize(std::max(own.passed.size(), children.size()));
    own.ids.resize(sieve.sift(children.key(0), children.size(), own.passed.data()));
    own.keys.resize(own.ids.size() * words);
    for (std::size_t i = 0; i < own.ids.size(); ++i) {
      detail::copy_key(children.key(own.passed[i]), &own.keys[i * words], words);
    }
    next.index().locate(own.keys.data(), own.ids.size(), own.ids.data());
    own.costs.assign(batch.size(), Distances::none);
    for (std::size_t i = 0, parent = 0; i < own.ids.size(); ++i) {
      if (own.ids[i] == StateIndex::absent) continue;
      while (children.end_of(parent) <= own.passed[i]) ++parent;
      const Cost cost = detail::add_cost(next.cost(own.ids[i]), children.edge(own.passed[i]).cost);
      if (own.costs[parent] == Distances::none || cost < own.costs[parent]) own.costs[parent] = cost;
    }
    return own.costs;
  }

  const Space& space_;
  Meter& meter_;
  Scanner scanner_;
  std::vector<Scratch> scratch_;
};

}  // namespace

Solvable solve_by_layers(const Space& space, const Layers& layers, Meter& meter) {
  meter.set_activity("solving backward");
  LayerSolver solver(space, meter);
  Solvable all(meter);
  Solvable next(meter);
  for (std::size_t depth = layers.size(); depth-- > 0;) {
    meter.set_depth(depth);
    next = solver.solve(layers.layer(depth), next);
    all.keys.append(next.keys.data(), next.keys.size());
    all.costs.append(next.costs.data(), next.costs.size());
  }
  return all;
}

Distances Distances::of(const Space& space, const Layers& layers, Meter& meter) {
  if (layers.is_graded()) return {space, solve_by_layers(space, layers, meter), meter};
  return {space, layers.keys(), meter};
}

Distances::Distances(const Space& space, const Solvable& solvable, Meter& meter)
    : index_(meter, space.words(), solvable.keys), costs_(meter, index_.size()) {
  Buffer<Id> ids(meter, index_.size());
  index_.locate(solvable.keys.data(), ids.size(), ids.data());
  for (std::size_t i = 0; i < ids.size(); ++i) costs_[ids[i]] = solvable.costs[i];
}

Distances::Distances(const Space& space, const Buffer<Word>& all, Meter& meter)
    : index_(meter, space.words(), all), costs_(meter), values_(std::in_place, space, index_, meter) {}

}  // namespace ramify::analysis
