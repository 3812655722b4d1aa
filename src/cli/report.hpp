// What a verb answers, and how it reaches the user.
#pragma once

#include <nlohmann/json.hpp>
#include <ramify/model/results.hpp>
#include <string>
#include <string_view>

#include "cli/verb.hpp"

namespace ramify::cli {

using Json = nlohmann::ordered_json;

/// A verb may leave out whichever of `json` and `text` was not asked for.
struct Report {
  Exit exit = Exit::solved;
  Json json = {{"status", "solved"}};
  std::string text;     ///< For standard output.
  std::string summary;  ///< One line, for a table of many positions.
  std::string error;    ///< For standard error.
  bool out_of_memory = false;
};

/// The exit code, and the JSON fields `status`, `reason`, `assumes` and `stats`.
Report report_of(const Result& result);

/// The closing lines of a text report: the algorithm and why, the effort, and the hints assumed.
std::string effort_text(const Result& result);
/// The report for the exception being handled.
Report report_of_exception();

Exit print(const Report& report, const Arguments& arguments);
/// For a verb that passes or fails its input: prints `examine`'s report, or on bad input the error with `field` false.
Exit print_verdict(Report (*examine)(const Arguments&), const char* field, const Arguments& arguments);
/// These write to standard output, and throw `MachineError` if that fails. Text is made `printable` first.
void print(std::string_view text);
void print_bytes(std::string_view text);
/// These write to standard error.
void print_note(std::string_view place, std::string_view note);
void note_title(std::string_view file, std::size_t line, std::string_view title);
/// Whether standard output is a terminal that is not `dumb`, and `NO_COLOR` is unset.
bool use_colour();

}  // namespace ramify::cli

// Compiled once, in report.cpp.
extern template class nlohmann::basic_json<nlohmann::ordered_map>;
