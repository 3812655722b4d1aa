#include "analysis/layers.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <ramify/puzzle/route.hpp>
#include <ramify/puzzle/sweep.hpp>
#include <stdexcept>
#include <utility>

namespace ramify::analysis {
namespace {

/// Extends each trail by the least position of the layer with a move to the trail's last.
void step_back(Scanner& scanner, Keys layer, const std::vector<Path*>& trails) {
  std::vector<Key> least(trails.size());
  std::mutex mutex;
  scanner.scan(layer, [&](SuccessorBatch& batch) {
    const detail::Children& children = batch.children();
    for (std::size_t trail = 0; trail < trails.size(); ++trail) {
      const Key& wanted = trails[trail]->back();
      for (std::size_t child = 0, parent = 0; child < children.size(); ++child) {
        if (!detail::same_key(children.key(child), wanted.data(), wanted.size())) continue;
        while (children.end_of(parent) <= child) ++parent;
        Key key(batch.key(parent), batch.key(parent + 1));
        const std::scoped_lock lock(mutex);
        if (least[trail].empty() || key < least[trail]) least[trail] = std::move(key);
      }
    }
  });
  for (std::size_t trail = 0; trail < trails.size(); ++trail) {
    if (least[trail].empty()) throw std::invalid_argument("the moves from a position differ from one call to the next");
    trails[trail]->push_back(std::move(least[trail]));
  }
}

void unfold(const Space& space, Path& path) {
  detail::Children children(space);
  path.front() = space.start();
  for (std::size_t step = 1; step < path.size(); ++step) {
    const auto choice = detail::follow(space, children, path[step - 1], path[step]);
    if (!choice) throw std::invalid_argument("the symmetry is false: a folded path cannot be played");
    path[step] = children.copy(*choice);
  }
}

}  // namespace

Layers::Layers(const Space& space, Meter& meter, Counts& census, const Extent& extent)
    : space_(space), meter_(meter), keys_(meter), ends_(meter, 1), graded_(space.traits().has_progress) {
  meter.set_activity("listing positions");
  detail::Sweep sweep(space, meter, extent.drops_dead ? detail::ask_dead | detail::ask_ending : 0);
  do {
    if (sweep.depth() > meter.depth_limit()) throw detail::Stopped(detail::Limit::depth);
    keys_.append(sweep.keys(), sweep.size() * space.words());
    ends_.push_back(keys_.size());
    census.by_depth.push_back(sweep.weight());
    census.positions += sweep.weight();
    // The sweep then checks that every child is ahead of the layer, and so in none before the next.
    graded_ = graded_ && has_one_progress(layer(sweep.depth()));
  } while (sweep.depth() < extent.depth && keys_.size() / space.words() <= extent.positions && sweep.advance());
  if (sweep.dropped_dead()) detail::assume(census, "dead");
}

bool Layers::has_one_progress(Keys layer) const {
  if (layer.empty() || (space_.traits().equal_solutions && space_.traits().progress_proved)) return true;
  const Score first = space_.facts(layer.data(), detail::ask_progress).progress;
  std::atomic<bool> same = true;
  const auto check = [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
    std::vector<Facts> facts(end - begin);
    space_.evaluate(&layer[begin * space_.words()], facts.size(), detail::ask_progress, facts.data());
    if (std::ranges::any_of(facts, [&](const Facts& each) { return each.progress != first; })) same = false;
    meter_.poll();
  };
  detail::parallel_for(meter_.threads(), layer.size() / space_.words(), 2048, check);
  return same;
}

std::size_t Layers::depth_of(const Key& key) const {
  std::size_t at = 0;
  while (at < keys_.size() && !detail::same_key(&keys_[at], key.data(), key.size())) at += key.size();
  if (at == keys_.size()) throw std::logic_error("a fault in Ramify: a position to be traced was not listed");
  return static_cast<std::size_t>(std::ranges::upper_bound(ends_, at) - ends_.begin()) - 1;
}

std::vector<Path> Layers::paths_to(const std::vector<Key>& targets) const {
  meter_.set_activity("tracing examples");
  std::vector<Path> paths;
  std::vector<std::size_t> depths;
  for (const Key& target : targets) {
    paths.push_back({target});
    depths.push_back(depth_of(target));
  }
  Scanner scanner(space_, meter_);
  for (std::size_t depth = depths.empty() ? 0 : std::ranges::max(depths); depth > 0; --depth) {
    std::vector<Path*> trails;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      if (depths[i] >= depth) trails.push_back(&paths[i]);
    }
    step_back(scanner, layer(depth - 1), trails);
  }
  for (Path& path : paths) {
    std::ranges::reverse(path);
    unfold(space_, path);
  }
  return paths;
}

}  // namespace ramify::analysis
