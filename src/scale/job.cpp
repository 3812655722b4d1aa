// Puts a sweep together from the store and the exchange that a job calls for, and runs it on all ranks.
#include <algorithm>
#include <functional>
#include <memory>
#include <numeric>
#include <ramify/plan/choose.hpp>
#include <ramify/puzzle/bfs.hpp>
#include <ramify/puzzle/count.hpp>
#include <ramify/scale/job.hpp>
#include <string>

#include "scale/cluster.hpp"
#include "scale/costed_space.hpp"
#include "scale/disk_layers.hpp"
#include "scale/router.hpp"
#include "scale/supervise.hpp"

namespace ramify::detail {
namespace {

struct Sweeping {
  Questions asked = 0;
  Keep keep = Keep::current_layer;
  std::size_t cost_words = 0;
};

/// Gets the sweep, and the weights of the layers that earlier runs finished before its own.
using Drive = std::function<void(LayerSweep&, std::span<const Word>)>;

void run_job(const Space& space, Meter& meter, Job job, const Sweeping& how, Result& result, scale::Usage& usage,
             const Drive& drive) {
  job.identity += bytes_of(Packer().number(how.asked).number(how.keep).number(how.cost_words).packed());
  supervise(space, meter, std::move(job), result, usage, [&](Cluster& cluster, Ledger* ledger) {
    const Layout layout{space.words(), how.cost_words, how.cost_words};
    std::unique_ptr<LayerStore> store;
    if (ledger != nullptr) {
      store = std::make_unique<DiskLayers>(*ledger, cluster, meter, layout, how.keep);
    } else {
      store = std::make_unique<MemoryLayers>(meter, space.words(), how.keep);
    }
    ClusterExchange exchange(*store, cluster, meter, layout);
    LayerSweep sweep(space, meter, how.asked, exchange);
    const Words weights = ledger != nullptr ? ledger->milestone.weights : Words{};
    drive(sweep, std::span(weights).first(sweep.depth()));
    if (ledger != nullptr && result.status == Status::unsolvable) {
      ledger->layers = {RunSet{}};
      ledger->save();
    }
  });
}

/// Goes on until no way is left that costs less than the best goal so far.
void sweep_to_cheapest(CostedSpace& space, Meter& meter, LayerSweep& sweep, Route& route) {
  for (; sweep.size() > 0; sweep.advance()) {
    if (sweep.depth() > meter.depth_limit()) throw Stopped(Limit::depth);
    if (const Key* goal = sweep.latest_goal()) space.set_bound(goal->front());
  }
  space.set_bound(CostedSpace::no_bound);
  conclude_sweep(space, sweep, route);
  for (Key& key : route.path) key = CostedSpace::position_of(key);
}

void find_cheapest(const Space& space, Meter& meter, const Job& job, Route& route, scale::Usage& usage) {
  // In memory a position is held once for each cost, and only progress then makes sure of an end.
  if (job.folder.empty() && !space.traits().has_progress) {
    throw InputError("moves may differ in cost, so ranks can share this search only if it has a work folder");
  }
  CostedSpace costed(space);
  try {
    run_job(costed, meter, job, {ask_ending | ask_dead, Keep::all_layers, 1}, route, usage,
            [&](LayerSweep& sweep, auto) { sweep_to_cheapest(costed, meter, sweep, route); });
  } catch (const FalseProgress& fault) {
    throw FalseProgress(CostedSpace::position_of(fault.position()));
  }
}

}  // namespace

Budget share_of_node(Budget budget) {
  const unsigned ranks = Cluster::world().place().ranks_on_node;
  if (budget.memory == 0) budget.memory = machine_memory() / 4 * 3 / ranks;
  if (budget.threads == 0) {
    const auto share = static_cast<unsigned>(node_resources().cores) / ranks;
    budget.threads = std::clamp(share, 1U, machine_cores());
  }
  constexpr std::size_t least_bytes_per_thread = std::size_t{4} << 20;
  budget.threads =
      static_cast<unsigned>(std::clamp<std::size_t>(budget.memory / least_bytes_per_thread, 1, budget.threads));
  return budget;
}

scale::Measured<Counts> count_at_scale(const Space& space, Meter& meter, const Job& job) {
  scale::Measured<Counts> census{blank_census(space), {}};
  run_job(space, meter, job, {}, census, census.usage, [&](LayerSweep& sweep, std::span<const Word> earlier) {
    if (earlier.size() > meter.depth_limit()) earlier = earlier.first(meter.depth_limit() + 1);
    census.by_depth.assign(earlier.begin(), earlier.end());
    census.positions = std::reduce(earlier.begin(), earlier.end());
    count_layers(sweep, meter, census);
  });
  return census;
}

scale::Measured<Route> solve_at_scale(const Space& space, const Options& options, Meter& meter, const Job& job) {
  const Traits& traits = space.traits();
  const Algorithm algorithm = options.algorithm;
  if (!runs_at_scale(algorithm)) {
    throw InputError(std::string(name_of(algorithm)) + " cannot use a work folder or ranks; bfs and layered can");
  }
  if (algorithm == Algorithm::layered && !traits.has_progress) throw InputError("the layered search needs progress");
  const bool fewest_is_cheapest = traits.unit_cost || traits.equal_solutions;
  const bool by_cost = !fewest_is_cheapest && algorithm != Algorithm::bfs && !options.any;

  scale::Measured<Route> route;
  const Stage stage = plan(question_of(options, Aim::solve, true), traits, {}, meter.budget()).plain;
  route.stats.algorithm = stage.algorithm;
  route.stats.why = stage.why;
  if (traits.folds) assume(route, "symmetry");
  if (by_cost) {
    find_cheapest(space, meter, job, route, route.usage);
  } else {
    run_job(space, meter, job, {ask_ending | ask_dead, Keep::all_layers}, route, route.usage,
            [&](LayerSweep& sweep, auto) { sweep_to_goal(space, meter, sweep, route); });
  }
  // A finished checkpoint holds its solution, whatever the limit of this run.
  if (route.status == Status::solved && route.path.size() - 1 > meter.depth_limit()) {
    route.status = Status::stopped;
    route.reason = Stopped(Limit::depth).what();
  }
  route.optimal = route.status == Status::solved && (by_cost || fewest_is_cheapest);
  if (route.status != Status::solved) route.path.clear();
  return route;
}

}  // namespace ramify::detail

unsigned ramify::scale::rank() { return detail::Cluster::world().rank(); }
