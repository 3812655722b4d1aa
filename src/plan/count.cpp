#include "plan/count.hpp"

#include <algorithm>
#include <ramify/puzzle/count.hpp>

#include "derive/ranking.hpp"
#include "plan/brief.hpp"

namespace ramify {
namespace {

/// None if the rules give no ranking, or its bits do not fit in memory.
std::optional<Counts> count_ranked(const Task& task, Meter& meter) {
  Counts census;
  census.stats.algorithm = Algorithm::bfs;
  census.stats.why = "the positions can be ranked, and so take 2 bits each";
  bool ranked = true;
  detail::run_metered(census, meter, [&] {
    const auto outline = derive::ground_task(*task.program, derive::Goals::skipped, meter);
    const auto ranking = outline ? derive::rank_positions(*outline, task.start, meter) : std::nullopt;
    ranked = ranking.has_value();
    if (!ranked) return;
    ranking->grid.sweep({&ranking->start, 1}, meter, [&](std::uint64_t size) {
      census.by_depth.push_back(size);
      census.positions += size;
      return census.by_depth.size() <= meter.depth_limit();
    });
    census.status = Status::solved;
  });
  return ranked && !detail::ran_out_of_memory(census) ? std::optional(census) : std::nullopt;
}

}  // namespace

Counts count_positions(const Task& task, Meter& meter) {
  const auto space = task.space(meter, task.options.fold ? backend::Folding::all : backend::Folding::weighed);
  const auto count = [&](const detail::Space& some) { return detail::count_positions(some, meter); };
  const rules::Model& model = task.program->model();
  const double positions = derive::positions_at_most(model);
  const bool fits = positions / 4 < static_cast<double>(meter.free_bytes());
  // Symmetry and progress save more than ranking does, and an engine that was asked for is to run the rules.
  if (!fits || positions <= 5000 || model.is_game || space->traits().folds || space->traits().has_progress ||
      task.engine != backend::Engine::automatic) {
    return count(*space);
  }
  // Arrangements are mostly in reach. Other spaces must first show that they are not sparse.
  const double proof = positions / (derive::has_arrangement(model) ? 0x1p20 : 0x1p12);
  if (auto census = try_briefly(*space, static_cast<std::uint64_t>(std::max(proof, 100.0)), count)) return *census;
  if (auto census = count_ranked(task, meter)) return *census;
  return count(*space);
}

}  // namespace ramify
