// Simulated annealing over an example's pictures, with one climb on each thread.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <ramify/api/generate.hpp>
#include <ramify/model/parallel.hpp>
#include <set>
#include <utility>

#include "api/instance.hpp"
#include "generate/rating.hpp"
#include "generate/record.hpp"
#include "support/text.hpp"

namespace ramify::generation {
namespace {

/// A step down by this share of the length is taken about one time in three.
constexpr double temperature = 0.07;
/// Steps without a gain, after which a climb hands in a level that is good enough, or gives up on finding one.
constexpr std::uint64_t steps_to_settle = 20;
constexpr std::uint64_t steps_to_give_up = 800;
/// After a longer climb than this, the next level is sought nearby and not from the beginning.
constexpr std::uint64_t short_climb = 200;
/// Levels are rare if each takes more tries than this. Other starts of those that were found then make up the number.
constexpr std::uint64_t tries_for_a_level = 2500;

class Generator {
 public:
  Generator(const Pictures& pictures, Rater& rater, const api::GenerateRequest& request, Meter& meter,
            api::Generated& result)
      : pictures_(pictures),
        rater_(rater),
        request_(request),
        meter_(meter),
        result_(result),
        seen_{pictures.canonical(pictures.example())} {}

  void run(std::size_t thread) {
    std::seed_seq seeds{request_.seed & UINT32_MAX, request_.seed >> 32, std::uint64_t{thread}};
    Random random(seeds);
    // Where few pictures can be solved, only the example is a way in.
    for (std::size_t climbs = thread; !is_done(); ++climbs) {
      Squares start = pictures_.example();
      for (std::size_t step = 0; climbs % 2 == 1 && step < 2 * pictures_.size(); ++step)
        start = pictures_.mutated(start, random);
      climb(start, random);
    }
  }

 private:
  /// The last quarter of the time goes on getting enough levels, and not on better ones.
  bool is_late() const {
    const auto time = meter_.budget().time;
    return time && meter_.seconds() > 0.75 * time->count();
  }

  bool is_done() {
    meter_.poll();
    std::unique_lock lock(mutex_);
    const bool takes_spares = result_.tried > tries_for_a_level * request_.count || is_late();
    while (takes_spares && !spares_.empty() && result_.levels.size() < request_.count) {
      const Rated spare = std::move(spares_.extract(spares_.begin()).mapped());
      lock.unlock();
      hand_in(spare, true);
      lock.lock();
    }
    return result_.levels.size() >= request_.count;
  }

  std::optional<Rated> rate(const Squares& squares, double bar, std::size_t usual_positions, Random& random) {
    std::optional<Rated> rated = rater_.rate(squares, bar, usual_positions, random);
    const std::scoped_lock lock(mutex_);
    ++result_.tried;
    result_.longest = std::max(result_.longest, rated ? rated->length : 0);
    meter_.set_depth(result_.longest);
    return rated;
  }

  /// A level with the length and the number of positions of an earlier one is mostly another start of that puzzle.
  bool is_new(const Rated& rated) {
    if (!rated.is_wanted) return false;
    const Squares canonical = pictures_.canonical(rated.level);
    const std::scoped_lock lock(mutex_);
    return !seen_.contains(canonical) && !spaces_.contains({rated.length, rated.positions});
  }

  void hand_in(const Rated& rated, bool is_spare) {
    const std::optional<std::uint64_t> length = rater_.prove(rated);
    std::vector<Rated> others;
    if (length && !is_spare) others = rater_.other_starts(rated, request_.count);
    const std::scoped_lock lock(mutex_);
    if (!seen_.insert(pictures_.canonical(rated.level)).second || !length || result_.levels.size() == request_.count)
      return;
    result_.levels.push_back({pictures_.text_of(rated.level), *length});
    result_.other_starts += is_spare ? 1 : 0;
    if (!others.empty()) spaces_.emplace(rated.length, rated.positions);
    for (std::size_t rank = 0; Rated & other : others) spares_.emplace(rank++, std::move(other));
  }

  void climb(const Squares& start, Random& random) {
    constexpr double no_bar = -1e18;
    Rated current = rate(start, no_bar, 0, random).value_or(Rated{start, 0, false, no_bar, 0, {}});
    std::optional<Rated> best;
    double peak = no_bar;
    for (std::uint64_t step = 0, gained = 0;
         !is_done() && step - gained < (current.length == 0 ? short_climb : steps_to_give_up); ++step) {
      if (best && (step - gained >= steps_to_settle || is_late())) {
        hand_in(*best, false);
        if (step < short_climb) return;
        best.reset();
      }
      const double chance = static_cast<double>(1 + below(1'000'000, random)) / 1e6;
      const double bar = current.merit + (std::max(0.5, temperature * current.merit) * std::log(chance));
      const std::size_t sibling = below(current.siblings.size() + 1, random);
      const Squares next = pictures_.mutated(sibling == 0 ? current.level : current.siblings[sibling - 1], random);
      std::optional<Rated> rated = rate(next, bar, current.positions, random);
      if (current.length == 0) current.level = next;
      if (!rated) continue;
      current = std::move(*rated);
      const bool is_best = (!best || current.merit > best->merit) && is_new(current);
      if (is_best) best = current;
      if (is_best || (!best && current.merit > peak)) gained = step;
      peak = std::max(peak, current.merit);
    }
  }

  const Pictures& pictures_;
  Rater& rater_;
  const api::GenerateRequest& request_;
  Meter& meter_;
  std::mutex mutex_;  ///< Guards the rest.
  api::Generated& result_;
  std::set<Squares> seen_;
  std::set<std::pair<std::uint64_t, std::size_t>> spaces_;
  std::multimap<std::size_t, Rated> spares_;  ///< By their rank in their own space, so that all spaces take turns.
};

}  // namespace
}  // namespace ramify::generation

namespace ramify::api {

Generated generate(const Rules& rules, std::optional<std::string_view> example, const GenerateRequest& request) {
  Generated result(rules.bind(example));
  const Instance& instance = result.problem.instance();
  if (instance.program->is_game() || instance.program->has_chance() || instance.table)
    throw InputError(fmt::format("levels are made from the rules of a puzzle without chance, and {} is not one",
                                 instance.program->name()));
  if (request.max_length && *request.max_length < std::max<std::uint64_t>(1, request.min_length.value_or(1)))
    throw InputError("--length needs a rising range of 1 or more");
  const generation::Pictures pictures(*instance.program, request.vary);
  run(result, request, [&](const Instance& /*task*/, Meter& meter) {
    meter.set_activity("generating");
    generation::Rater rater(rules, result.problem, pictures, request, meter);
    generation::Generator generator(pictures, rater, request, meter, result);
    detail::parallel_for(meter.threads(), meter.threads(), 1,
                         [&](unsigned /*thread*/, std::size_t number, std::size_t /*end*/) { generator.run(number); });
    detail::run_metered(result, meter, [&] { result.status = Status::solved; });
  });
  result.stats.why = "simulated annealing, with the solver in the loop";
  std::ranges::sort(result.levels, {},
                    [](const GeneratedLevel& level) { return std::tie(level.length, level.picture); });
  std::vector<notation::Level> titled;
  titled.reserve(result.levels.size());
  for (const GeneratedLevel& level : result.levels)
    titled.push_back(
        {fmt::format("Level {}, in {}", titled.size() + 1, counted(level.length, "move")), 0, level.picture});
  result.pack = instance.notation->write_pack(titled);
  return result;
}

Record record_of(const Generated& generated) {
  Record record = search_record(generated);
  record.json["other_starts"] = generated.other_starts;
  record.json["tried"] = generated.tried;
  record.json["longest"] = generated.longest;
  record.json["levels"] = Json::array();
  for (const GeneratedLevel& level : generated.levels)
    record.json["levels"].push_back({{"picture", level.picture}, {"length", level.length}});
  return record;
}

std::string to_json(const Generated& generated) { return dump(record_of(generated).json); }

}  // namespace ramify::api
