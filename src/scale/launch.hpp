// Finds out whether this process is one rank of many, and only then loads MPI.
#pragma once

#include <memory>

#include "scale/network.hpp"

namespace ramify::detail {

/// Null unless a launcher such as mpirun or srun started more than one rank.
std::unique_ptr<Network> open_network();

}  // namespace ramify::detail
