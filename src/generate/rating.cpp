#include "generate/rating.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "api/instance.hpp"

namespace ramify::generation {
namespace {

constexpr std::size_t most_surveyed = 200'000;
constexpr std::size_t least_surveyed = 5000;
constexpr std::size_t least_memory = std::size_t{16} << 20;
/// Drawing a position takes as long as surveying a few hundred.
constexpr int most_drawings = 100;
constexpr int siblings_wanted = 3;

}  // namespace

Rater::Rater(const api::Rules& rules, const api::Problem& example, const Pictures& pictures,
             const api::GenerateRequest& request, detail::Meter& meter)
    : rules_(rules), example_(example), pictures_(pictures), request_(request), meter_(meter) {
  const auto space = example.instance().space(meter, backend::Folding::none);
  const bool is_small = Survey(*space, meter, most_surveyed).is_complete();
  surveys_ = is_small && space->traits().unit_cost;
  const std::size_t share = meter.budget().memory / meter.threads();
  const api::Answer answer = api::solve(example, request_within(share));
  memory_ = std::min(share, std::max(least_memory, 4 * answer.stats.peak_bytes));
  const std::uint64_t own = answer.play && !request.max_length ? answer.play->size() : 1;
  min_length_ = std::max<std::uint64_t>(1, request.min_length.value_or(own));
}

api::Request Rater::request_within(std::size_t memory) const {
  meter_.poll();
  api::Request request;
  request.shortest = true;
  request.budget = {.threads = 1, .memory = memory, .stop = meter_.budget().stop};
  if (const auto time = meter_.budget().time)
    request.budget.time = *time - std::chrono::duration<double>(meter_.seconds());
  return request;
}

/// None if the rules refuse it, or read it with other settings than the example's.
std::optional<api::Problem> Rater::bind(const Squares& squares) const try {
  api::Problem problem = rules_.bind(pictures_.text_of(squares) + '\n');
  const auto is_text = [](const rules::Setting& setting) { return setting.value.starts_with('"'); };
  const std::vector<rules::Setting> usual = example_.instance().program->settings();
  const std::vector<rules::Setting> own = problem.instance().program->settings();
  for (std::size_t at = 1; at < own.size(); ++at) {
    if (is_text(own[at]) && own[at].value != usual[at].value) return std::nullopt;
  }
  return problem;
} catch (const InputError&) {
  return std::nullopt;
}

Rated Rater::judged(Squares level, std::uint64_t length, bool is_unique) const {
  const std::uint64_t most = request_.max_length.value_or(UINT64_MAX);
  const bool is_spoilt = request_.unique && !is_unique;
  const double merit =
      length <= most ? static_cast<double>(length) : (2 * static_cast<double>(most)) - static_cast<double>(length);
  const bool is_wanted = length >= min_length_ && length <= most && !is_spoilt;
  return {std::move(level),
          length,
          is_wanted,
          is_spoilt ? 0.6 * std::min(merit, static_cast<double>(min_length_)) : merit,
          0,
          {}};
}

Rated Rater::solved(const Squares& level, const api::Problem& problem, double bar, std::size_t memory) const try {
  const api::Answer answer = api::solve(problem, request_within(memory));
  meter_.visit(answer.stats.positions);
  const std::uint64_t length = answer.play && answer.optimal ? answer.play->size() : 0;
  Rated rated = judged(level, length, true);
  if (!request_.unique || length == 0 || rated.merit < bar) return rated;
  const api::Listing listing =
      api::solve_all(problem, [](const api::Answer& /*solution*/) {}, 0, request_within(memory));
  return judged(level, length, listing.shortest_solutions == "1");
} catch (const InputError&) {
  return judged(level, 0, true);  // The rules fail somewhere in it.
}

std::optional<Squares> Rater::redrawn(const Squares& squares, const api::Problem& problem,
                                      const detail::Key& position) const {
  if (trust_ <= 0) return std::nullopt;
  const auto marks = [&, &instance = problem.instance()](const detail::Key& key) {
    return instance.notation->picture(*instance.program, key);
  };
  return pictures_.redrawn(squares, marks(problem.start()), marks(position));
}

std::vector<Rated> Rater::other_starts(const Rated& level, std::size_t most) const {
  std::vector<Rated> found;
  const std::optional<api::Problem> problem = level.positions == 0 ? std::nullopt : bind(level.level);
  if (!problem) return found;
  const Survey survey(*problem->instance().space(meter_, backend::Folding::none), meter_, most_surveyed);
  for (int drawings = 0; const auto [id, length, is_unique] : survey.starts() | std::views::reverse) {
    if (!survey.is_complete() || found.size() == most || drawings == most_drawings) break;
    if (id == 0 || !judged({}, length, is_unique).is_wanted) continue;
    ++drawings;
    if (std::optional<Squares> start = redrawn(level.level, *problem, survey.key(id)))
      found.push_back(judged(std::move(*start), length, is_unique));
  }
  return found;
}

std::optional<Rated> Rater::best_start(const Squares& squares, const api::Problem& problem, const Survey& survey,
                                       double bar, Random& random) const {
  const auto drawn = [&](detail::Id id) { return id == 0 ? squares : redrawn(squares, problem, survey.key(id)); };
  std::optional<Rated> best;
  int drawings = 0;
  for (const auto [id, length, is_unique] : survey.starts() | std::views::reverse) {
    if (static_cast<double>(length) < (best ? best->merit : bar)) break;
    Rated rated = judged({}, length, is_unique);
    if (length == 0 || rated.merit < bar || (best && rated.merit <= best->merit)) continue;
    // Those that are too long or not unique leave the drawings to the rest.
    const bool is_second_best = rated.merit < static_cast<double>(length);
    if (id != 0 && drawings >= (is_second_best ? most_drawings / 4 : most_drawings)) continue;
    ++drawings;
    if (std::optional<Squares> level = drawn(id)) {
      rated.level = std::move(*level);
      best = std::move(rated);
    }
  }
  if (!best) return std::nullopt;
  best->positions = survey.size();
  for (int sibling = 0; sibling < siblings_wanted; ++sibling) {
    if (std::optional<Squares> level = drawn(survey.starts()[below(survey.starts().size(), random)].id))
      best->siblings.push_back(std::move(*level));
  }
  return best;
}

std::optional<Rated> Rater::rate(const Squares& squares, double bar, std::size_t usual_positions, Random& random) const
    try {
  const std::optional<api::Problem> problem = bind(squares);
  if (!problem) return std::nullopt;
  if (surveys_) {
    const std::size_t most = usual_positions == 0 ? most_surveyed : std::max(least_surveyed, usual_positions * 3 / 2);
    const Survey survey(*problem->instance().space(meter_, backend::Folding::none), meter_, most);
    return survey.is_complete() ? best_start(squares, *problem, survey, bar, random) : std::nullopt;
  }
  Rated rated = solved(squares, *problem, bar, memory_);
  return rated.length > 0 && rated.merit >= bar ? std::optional(std::move(rated)) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

std::optional<std::uint64_t> Rater::prove(const Rated& level) {
  const std::optional<api::Problem> problem = bind(level.level);
  const Rated proved = problem ? solved(level.level, *problem, 0, meter_.budget().memory / meter_.threads()) : Rated{};
  trust_ += proved.length == level.length ? 1 : -1;
  return proved.is_wanted ? std::optional(proved.length) : std::nullopt;
}

}  // namespace ramify::generation
