// The options that many verbs share, and how their values are read.
#pragma once

#include <ramify/api/api.hpp>
#include <string>
#include <vector>

#include "cli/verb.hpp"

namespace ramify::cli {

/// MODEL, POSITION, `--set`, `--after`, `--no-hints` and `--engine`.
std::vector<Option> model_options();
Option time_option();
/// `--threads`, `--memory` and `--time`.
std::vector<Option> resource_options();
/// Those and `--depth`.
std::vector<Option> budget_options();
/// `--work`. A verb that has it can also share its work among ranks.
std::vector<Option> work_options();
/// `--algorithm`, `--seen`, `--any`, `--shortest` and `--weak`.
std::vector<Option> search_options();

/// Whether it is `@FILE`, and not a picture that starts with @.
bool names_file(const std::string& text);
/// The text itself, or for `@FILE` the file's.
std::string text_or_file(const std::string& text);

/// Reads whichever of those options the verb has. A `Monitor` can stop and show the request.
api::Request read_options(const Arguments& arguments);
api::Settings read_settings(const Arguments& arguments);

}  // namespace ramify::cli
