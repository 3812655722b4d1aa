#include "plan/count.hpp"

#include <algorithm>
#include <cstdint>
#include <ramify/plan/choose.hpp>
#include <ramify/plan/runner.hpp>
#include <ramify/puzzle/count.hpp>

#include "derive/ranking.hpp"
#include "plan/grounding.hpp"

namespace ramify {
namespace {

class Ranks {
 public:
  Ranks(const Task& task, const detail::Space& space, Meter& meter)
      : task_(task), space_(space), meter_(meter), grounding_(task, derive::Goals::skipped, false, meter) {}

  detail::Offer offer(std::uint64_t positions) {
    using detail::Offer;
    const rules::Model& model = task_.program->model();
    if (const char* const reason = objection()) return {detail::Technique::ranks, Offer::Fit::none, reason};
    // Arrangements are mostly in reach. Other spaces must first show that they are not sparse.
    const double proof = derive::positions_at_most(model) / (derive::has_arrangement(model) ? 0x1p20 : 0x1p12);
    if (static_cast<double>(positions) >= proof) grounding_.advance(positions);
    if (grounding_.found() == nullptr) {
      return {detail::Technique::ranks, Offer::Fit::none, grounding_.failure()};
    }
    return {detail::Technique::ranks, Offer::Fit::good, "the positions can be ranked, and so take 2 bits each",
            Algorithm::bfs, std::max(grounding_.after(), static_cast<std::uint64_t>(proof))};
  }

  /// False if the rules give no ranking.
  bool count(Counts& counts) const {
    const auto ranking = derive::rank_positions(*grounding_.found(), task_.start, meter_);
    if (!ranking) return false;
    ranking->space.sweep({&ranking->start, 1}, meter_, [&](std::uint64_t size) {
      counts.by_depth.push_back(size);
      counts.positions += size;
      return counts.by_depth.size() <= meter_.depth_limit();
    });
    counts.status = Status::solved;
    return true;
  }

 private:
  const char* objection() const {
    const rules::Model& model = task_.program->model();
    if (model.has_chance) return "rules with chance are not ranked";
    if (model.is_game) return "only puzzles are ranked";
    if (derive::is_small(model)) return "the space is too small to repay any analysis";
    if (derive::positions_at_most(model) / 4 >= static_cast<double>(meter_.budget().memory)) {
      return "2 bits for each position that the types allow do not fit in memory";
    }
    if (space_.traits().folds || space_.traits().has_progress) return "symmetry and progress save more";
    return task_.engine == backend::Engine::automatic ? nullptr : "the engine that was asked for is to run the rules";
  }

  const Task& task_;
  const detail::Space& space_;
  Meter& meter_;
  Grounding grounding_;
};

}  // namespace

std::unique_ptr<detail::Space> counting_space(const Task& task, Meter& meter) {
  return task.outcome_space(meter, task.options.fold ? backend::Folding::all : backend::Folding::weighed);
}

detail::Offers count_offers(const Task& task, const detail::Space& space, Meter& meter) {
  return {Ranks(task, space, meter).offer(detail::unlimited)};
}

Counts count_positions(const Task& task, Meter& meter) {
  const auto space = counting_space(task, meter);
  Ranks ranks(task, *space, meter);
  const auto choose = [&](std::uint64_t positions, const Counts& /*so_far*/) {
    return detail::plan({.aim = detail::Aim::count}, space->traits(), {ranks.offer(positions)}, meter.budget());
  };
  const auto plain = [&](const detail::Stage& /*stage*/, detail::Checkpoints& checkpoints, Counts& counts) {
    const detail::CheckedSpace checked(*space, checkpoints);
    counts = detail::blank_census(checked);
    detail::Sweep sweep(checked, meter, 0);
    detail::count_layers(sweep, meter, counts);
  };
  const auto attempt = [&](const detail::Stage& /*stage*/, Counts& counts) { return ranks.count(counts); };
  return detail::Runner<Counts>({choose, plain, attempt}, meter).run();
}

}  // namespace ramify
