#include "analysis/analyse.hpp"

#include <ramify/puzzle/count.hpp>
#include <utility>

#include "analysis/survey.hpp"
#include "analysis/unused.hpp"
#include "ground/twins.hpp"

namespace ramify::analysis {

Findings analyse(const Task& task, Meter& meter) {
  auto space = task.space(meter, backend::Folding::weighed);
  if (space->traits().folds && rules::moves_may_coincide(*task.program)) {
    space = task.space(meter, backend::Folding::none);
  }
  Counts census = detail::blank_census(*space);
  census.stats.algorithm = Algorithm::retrograde;
  Findings findings;
  detail::run_metered(census, meter, [&] {
    const Layers layers(*space, meter, census);
    Findings found;
    found.positions = census.positions;
    (space->traits().game ? survey_game : survey_puzzle)(*space, layers, meter, found);
    find_unused(task, *space, layers.keys(), meter, found);
    findings = std::move(found);
    census.status = Status::solved;
  });
  static_cast<Counts&>(findings) = std::move(census);
  return findings;
}

}  // namespace ramify::analysis
