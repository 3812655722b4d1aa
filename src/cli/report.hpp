// What a verb answers, and how it reaches the user.
#pragma once

#include <functional>
#include <ramify/api/api.hpp>
#include <string>
#include <string_view>

#include "api/record.hpp"
#include "cli/verb.hpp"

namespace ramify::cli {

using api::Json;

/// A verb may leave out whichever of the JSON and the text was not asked for.
struct Report : api::Record {
  Exit exit = Exit::solved;
  /// Prints what comes before the text, a piece at a time. It owns the result that the record's lists read.
  std::function<void()> show;
  std::string text;     ///< For standard output.
  std::string summary;  ///< One line, for a table of many positions.
  std::string error;    ///< For standard error.
  bool out_of_memory = false;
};

Report report_of(api::Record record);
/// With the exit code and, if the search was stopped, a text and a summary that say so.
Report report_of(const Result& result, api::Record record);

/// The closing lines of a text report: the algorithm and why, the hints assumed, the effort, and any advice.
std::string effort_text(const api::Result& result);
/// The report for the exception being handled.
Report report_of_exception();

Exit print(const Report& report, const Arguments& arguments);
/// For a verb that passes or fails its input: prints `examine`'s report, or on bad input the error with `field` false.
Exit print_verdict(Report (*examine)(const Arguments&), const char* field, const Arguments& arguments);
/// These write to standard output, and throw `MachineError` if that fails. Text is made `printable` first.
void print(std::string_view text);
void print_bytes(std::string_view text);
/// Printing a report ends with this.
void flush_output();
/// These write to standard error.
void print_note(std::string_view place, std::string_view note);
void note_title(std::string_view file, std::size_t line, std::string_view title);
/// Whether standard output is a terminal that is not `dumb`, and `NO_COLOR` is unset.
bool use_colour();

}  // namespace ramify::cli
