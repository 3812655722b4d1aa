// The command line's side of `--work` and of runs under mpirun.
#pragma once

#include <functional>
#include <ramify/scale/job.hpp>
#include <string>
#include <vector>

#include "cli/problem.hpp"
#include "cli/report.hpp"

namespace ramify::cli {

/// `--work`. A verb that has it can also share its work among ranks.
std::vector<Option> work_options();

/// Runs the whole program on every rank. Rank 0 alone prints, throws any rank's error, and gives the exit code.
Exit run_on_ranks(const std::function<Exit()>& program);
/// Whether this rank is to run the verb. One that cannot be shared is left to rank 0.
bool takes_part(const Verb& verb, const Arguments& arguments);

/// Whether the user asked for a work folder, or started several ranks.
bool wants_scale(const Arguments& arguments);
/// For work that must stay in one process, for the reason given. Refuses `--work`; else true on rank 0 alone.
bool works_alone(const Arguments& arguments, const std::string& reason);

/// As `run_watched`, with this rank's share of the machine. `verb` tells a folder's job from others on the problem.
void run_at_scale(const Problem& problem, const Arguments& arguments, const std::string& verb,
                  const std::function<void(Meter&, const detail::Job&)>& work);

/// Adds what the disk and the ranks did to a report, and how to go on if the search was stopped.
Report with_usage(Report report, const scale::Usage& usage, const Arguments& arguments);
/// Adds a mention of `--work` to the report of a search that ran out of memory without it.
Report suggesting_work(Report report);

}  // namespace ramify::cli
