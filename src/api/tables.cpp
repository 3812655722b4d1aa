// Builds and verifies table files.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "api/chance.hpp"
#include "api/scale.hpp"
#include "table/build.hpp"
#include "table/verify.hpp"

namespace ramify::api {
namespace {

void take_tally(TableInfo& info, const table::Tally& tally) {
  take_over(info, tally);
  info.bytes = tally.bytes;
  info.positions = tally.records();
  info.start = tally.start;
  info.wins = tally.positive;
  info.losses = tally.negative;
  info.draws = tally.zero;
  info.longest = tally.most_plies;
  info.hardest = tally.highest_score;
}

}  // namespace

TableInfo build_table(const Problem& problem, const std::string& path, const Request& request) {
  const Instance& instance = problem.instance();
  const bool listed = std::ranges::count(model_names(), instance.model) > 0;
  if (std::error_code ignored; !listed && std::filesystem::equivalent(instance.model, path, ignored)) {
    throw InputError(fmt::format("the table would replace its own rules, {}; give -o another name", path));
  }
  const std::string notation = listed ? instance.model : "";
  TableInfo info(problem);
  info.file = path;
  if (instance.program->has_chance()) {
    build_table_with_chance(info, notation, request);
    return info;
  }
  if (request.work) {
    run_at_scale(info, request, "table build", [&](const Instance& task, Meter& meter, const detail::Job& job) {
      const auto tally = table::build_at_scale(task, notation, path, meter, job);
      take_tally(info, tally);
      return tally.usage;
    });
  } else if (works_alone(info, request, "ranks share a table only with --work")) {
    run(info, request,
        [&](const Instance& task, Meter& meter) { take_tally(info, table::build(task, notation, path, meter)); });
  }
  advise(info, request);
  return info;
}

TableInfo verify_table(const Problem& problem, const Request& request) {
  const std::shared_ptr<TableFile>& file = problem.instance().table;
  if (!file) throw InputError("the problem is not one of a table");
  TableInfo info(problem);
  info.file = file->path;
  info.verified = true;
  if (problem.instance().program->has_chance()) {
    verify_table_with_chance(info, request);
    return info;
  }
  run(info, request, [&](const Instance& /*task*/, Meter& meter) {
    const table::Verification found = table::verify(file->table, meter);
    take_tally(info, found);
    info.exhaustive = found.exhaustive;
  });
  return info;
}

}  // namespace ramify::api
