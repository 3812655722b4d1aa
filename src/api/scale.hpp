// Requests with a work folder, or from several ranks.
#pragma once

#include <functional>
#include <ramify/scale/job.hpp>
#include <string>

#include "api/instance.hpp"

namespace ramify::api {

bool wants_scale(const Request& request);

/// For work that must stay in one process, for the reason given. Refuses a work folder. It is true on rank 0 alone,
/// and the other ranks' result says why they stopped.
bool works_alone(Result& result, const Request& request, const std::string& reason);

/// As `run`, with this rank's share of the machine. `verb` tells a folder's job from others on the problem.
void run_at_scale(Result& result, Request request, const std::string& verb,
                  const std::function<scale::Usage(const Instance&, Meter&, const detail::Job&)>& work);

/// For a search that could go to disk: says how to go on, if it was stopped.
void advise(Result& result, const Request& request);

}  // namespace ramify::api
