// The command line's side of runs under mpirun.
#pragma once

#include <functional>

#include "cli/verb.hpp"

namespace ramify::cli {

/// Runs the whole program on every rank. Rank 0 alone prints, throws any rank's error, and gives the exit code.
Exit run_on_ranks(const std::function<Exit()>& program);
/// Whether this rank is to run the verb. One that cannot be shared is left to rank 0. Sets `arguments.ranks`.
bool takes_part(const Verb& verb, Arguments& arguments);

}  // namespace ramify::cli
