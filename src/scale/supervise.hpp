// What every search at scale has around it: ranks that agree on the job, a work folder, a budget, and figures.
#pragma once

#include <functional>
#include <ramify/scale/job.hpp>

#include "scale/cluster.hpp"
#include "scale/ledger.hpp"

namespace ramify::detail {

/// Runs `search` on every rank, as `run_metered` does. The ledger is null if the job has no folder.
void supervise(const Space& space, Meter& meter, Job job, Result& result, scale::Usage& usage,
               const std::function<void(Cluster&, Ledger*)>& search);

}  // namespace ramify::detail
