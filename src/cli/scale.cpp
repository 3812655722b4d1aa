#include "cli/scale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "scale/cluster.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

using detail::Cluster;

/// Ranks that were given different commands are separate jobs, and none of those may be dropped in silence.
/// Their budgets may differ, as their machines do.
void require_one_command(const Verb& verb, const Arguments& arguments) {
  detail::Packer command;
  command.text(verb.name);
  for (const Option& option : verb.options) {
    const std::string name = option.last_name();
    if (name != "--memory" && name != "--threads" && name != "--time") command.text(join(arguments.all(name), "\n"));
  }
  Cluster::world().require_same(detail::bytes_of(command.packed()),
                                "the ranks were given different commands; set RAMIFY_NO_MPI=1 to run each by itself");
}

Report advising(Report report, const std::string& advice) {
  report.json["advice"] = advice;
  report.text += advice + '\n';
  return report;
}

}  // namespace

std::vector<Option> work_options() {
  return {{"--work", "DIR", "Keep the search on disk there, with checkpoints. The same command resumes it"}};
}

Exit run_on_ranks(const std::function<Exit()>& program) {
  Cluster& cluster = Cluster::world();
  const bool speaks = cluster.rank() == 0;
  Exit exit = Exit::solved;
  try {
    cluster.together([&] {
      if (!speaks && std::freopen("/dev/null", "w", stdout) == nullptr) throw MachineError("cannot open /dev/null");
      exit = program();
    });
  } catch (...) {
    if (speaks) throw;
  }
  // A launcher ends all ranks when one exits with an error, which could cut off what rank 0 has to say.
  return speaks ? exit : Exit::solved;
}

bool takes_part(const Verb& verb, const Arguments& arguments) {
  if (Cluster::world().size() > 1) require_one_command(verb, arguments);
  if (arguments.has("--file")) return works_alone(arguments, "--file holds many searches");
  return std::ranges::count(verb.options, "--work", &Option::name) > 0 ||
         works_alone(arguments, verb.name + " is not shared among ranks");
}

bool wants_scale(const Arguments& arguments) {
  return arguments.has("--work") || (Cluster::world().size() > 1 && !arguments.has("--file"));
}

bool works_alone(const Arguments& arguments, const std::string& reason) {
  if (arguments.has("--work")) throw InputError("--work cannot be used: " + reason);
  const Cluster& cluster = Cluster::world();
  if (cluster.rank() != 0) return false;
  if (cluster.size() > 1) print_note("ramify", "rank 0 works alone: " + reason);
  return true;
}

void run_at_scale(const Problem& problem, const Arguments& arguments, const std::string& verb,
                  const std::function<void(Meter&, const detail::Job&)>& work) {
  if (arguments.text("--work") == "") throw InputError("--work needs the name of a folder");
  const rules::Program& program = *problem.program;
  detail::Packer identity;
  identity.text(verb).text(program.source().text).number(problem.hints).number(problem.options.fold);
  for (const rules::Setting& setting : program.settings()) identity.text(setting.value);
  const detail::Job job{arguments.text("--work").value_or(""), verb + ' ' + problem.title(),
                        std::string(detail::bytes_of(identity.packed()))};
  Problem shared = problem;
  shared.options.budget = detail::share_of_node(problem.options.budget);
  run_watched(shared, [&](Meter& meter) { work(meter, job); });
}

Report with_usage(Report report, const scale::Usage& usage, const Arguments& arguments) {
  report.json["stats"].update({{"ranks", usage.ranks},
                               {"resumed_at", usage.resumed_at ? Json(*usage.resumed_at) : Json()},
                               {"disk_bytes", usage.disk_bytes},
                               {"written_bytes", usage.written_bytes},
                               {"sent_bytes", usage.sent_bytes}});
  if (usage.ranks > 1)
    report.text += fmt::format("Ranks: {}, which sent {}.\n", usage.ranks, byte_size(usage.sent_bytes));
  if (!arguments.has("--work")) return suggesting_work(std::move(report));
  report.text +=
      fmt::format("Disk: {} at most, {} written{}.\n", byte_size(usage.disk_bytes), byte_size(usage.written_bytes),
                  usage.resumed_at ? fmt::format(", resumed at depth {}", *usage.resumed_at) : "");
  if (report.exit != Exit::stopped) return report;
  const bool needs_memory = report.out_of_memory;
  return advising(std::move(report), fmt::format("The same command{} goes on from the last finished layer.",
                                                 needs_memory ? " with more --memory" : ""));
}

Report suggesting_work(Report report) {
  if (!report.out_of_memory) return report;
  return advising(std::move(report), "With --work DIR, a search keeps its positions on disk and can go past memory.");
}

}  // namespace ramify::cli
