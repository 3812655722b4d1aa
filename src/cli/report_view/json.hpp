// An analysis as JSON.
#pragma once

#include "cli/report.hpp"
#include "cli/report_view/view.hpp"

namespace ramify::cli {

/// The report's exit code, JSON and summary.
Report report_findings(const Problem& problem, const analysis::Findings& findings);

}  // namespace ramify::cli
