#include "cli/ranks.hpp"

#include <algorithm>
#include <cstdio>

#include "cli/report.hpp"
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

}  // namespace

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

bool takes_part(const Verb& verb, Arguments& arguments) {
  const Cluster& cluster = Cluster::world();
  if (cluster.size() > 1) require_one_command(verb, arguments);
  arguments.ranks = !arguments.has("--file") && std::ranges::count(verb.options, "--work", &Option::name) > 0;
  if (arguments.ranks) return true;
  const std::string reason =
      arguments.has("--file") ? "--file holds many searches" : verb.name + " is not shared among ranks";
  if (arguments.has("--work")) throw InputError("--work cannot be used: " + reason);
  if (cluster.size() > 1 && cluster.rank() == 0) print_note("ramify", "rank 0 works alone: " + reason);
  return cluster.rank() == 0;
}

}  // namespace ramify::cli
