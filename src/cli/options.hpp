// The options that many verbs share, and how their values are read.
#pragma once

#include <ramify/model/options.hpp>
#include <string>
#include <vector>

#include "cli/verb.hpp"
#include "rules/program.hpp"

namespace ramify::cli {

/// MODEL, POSITION, `--set`, `--after`, `--no-hints` and `--engine`.
std::vector<Option> model_options();
Option time_option();
/// `--threads`, `--memory`, `--time` and `--depth`.
std::vector<Option> budget_options();
/// `--algorithm`, `--seen`, `--any`, `--shortest` and `--weak`.
std::vector<Option> search_options();

/// The text itself, or for `@FILE` the file's.
std::string text_or_file(const std::string& text);

/// Reads whichever of those options the verb has.
Options read_options(const Arguments& arguments);
rules::Settings read_settings(const Arguments& arguments);
backend::Engine read_engine(const Arguments& arguments);

}  // namespace ramify::cli
