#include "api/scale.hpp"

#include <fmt/format.h>

#include "catalog/catalog.hpp"
#include "rules/analyse/symmetry.hpp"
#include "scale/cluster.hpp"

namespace ramify::api {

using detail::Cluster;

bool wants_scale(const Request& request) { return request.work || (request.ranks && Cluster::world().size() > 1); }

bool works_alone(Result& result, const Request& request, const std::string& reason) {
  if (request.work) throw InputError("--work cannot be used: " + reason);
  if (!wants_scale(request)) return true;
  const std::string remark = "rank 0 works alone: " + reason;
  if (Cluster::world().rank() != 0) {
    result.reason = remark;
    return false;
  }
  if (const auto& note = result.problem.instance().config->note) note("ramify", remark);
  return true;
}

void run_at_scale(Result& result, Request request, const std::string& verb,
                  const std::function<scale::Usage(const Instance&, Meter&, const detail::Job&)>& work) {
  if (request.work == "") throw InputError("--work needs the name of a folder");
  const Instance& problem = result.problem.instance();
  const auto released = catalog::as_released(*problem.program);
  const rules::Program& program = released ? *released : *problem.program;
  detail::Packer identity;
  identity.text(verb).text(program.source().text).number(problem.hints).number(request.fold);
  for (const rules::Setting& setting : program.settings()) identity.text(setting.value);
  // Version 0.1.0 folded such a board under more maps, so its folders hold other keys.
  const detail::Word* const kept = verb == "count" && !request.fold ? problem.start.data() : nullptr;
  if (problem.hints && rules::Symmetry::was_wider(problem.program->model(), kept)) identity.text("directions");
  const detail::Job job{request.work.value_or(""), verb + ' ' + problem.title(),
                        std::string(detail::bytes_of(identity.packed()))};
  result.on_disk = request.work.has_value();
  request.budget = detail::share_of_node(request.budget);
  run(result, request, [&](const Instance& task, Meter& meter) { result.usage = work(task, meter, job); });
}

void advise(Result& result, const Request& request) {
  const bool needs_memory = result.limit() == Limit::memory;
  if (request.work && result.status == Status::stopped) {
    result.advice = fmt::format("The same command{} goes on from the last finished layer.",
                                needs_memory ? " with more --memory" : "");
  } else if (needs_memory) {
    result.advice = "With --work DIR, a search keeps its positions on disk and can go past memory.";
  }
}

}  // namespace ramify::api
