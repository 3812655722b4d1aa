#include "cli/report.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <new>
#include <ramify/model/meter.hpp>
#include <system_error>

#include "cli/monitor.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

template class nlohmann::basic_json<nlohmann::ordered_map>;

namespace ramify::cli {
namespace {

Report failure(Exit exit, const std::string& message) {
  Report report;
  report.exit = exit;
  report.json = {{"status", "error"}, {"error", message}};
  report.summary = "error: " + message.substr(0, message.find('\n'));
  report.error = message;
  return report;
}

Report stopped(const detail::Stopped& stop) {
  Result result;
  result.reason = stop.what();
  Report report = report_of(result);
  report.summary = "stopped: " + result.reason;
  report.text = "Stopped: " + result.reason + ".\n";
  return report;
}

}  // namespace

Report report_of(const Result& result) {
  Report report;
  if (result.status == Status::unsolvable) {
    report.exit = Exit::unsolvable;
    report.json["status"] = "unsolvable";
  } else if (result.status == Status::stopped) {
    report.exit = Exit::stopped;
    report.json["status"] = "stopped";
  }
  report.out_of_memory = detail::ran_out_of_memory(result);
  const Stats& stats = result.stats;
  report.json["reason"] = result.reason.empty() ? Json() : Json(result.reason);
  report.json["assumes"] = result.assumes;
  report.json["stats"] = {{"algorithm", name_of(stats.algorithm)},
                          {"why", stats.why.empty() ? Json() : Json(stats.why)},
                          {"positions", stats.positions},
                          {"seconds", stats.seconds},
                          {"peak_bytes", stats.peak_bytes}};
  return report;
}

std::string effort_text(const Result& result) {
  const Stats& stats = result.stats;
  std::string text;
  if (stats.algorithm != Algorithm::automatic) {
    text = fmt::format("Search: {}{}{}.\n", name_of(stats.algorithm), stats.why.empty() ? "" : ", because ", stats.why);
  } else if (!stats.why.empty()) {
    text = fmt::format("No search was needed: {}.\n", stats.why);
  }
  if (!result.assumes.empty()) text += fmt::format("Hints assumed true: {}.\n", join(result.assumes, ", "));
  return text + fmt::format("Effort: {}, {:.2f} s, {}.\n", counted(stats.positions, "position"), stats.seconds,
                            byte_size(stats.peak_bytes));
}

Report report_of_exception() {
  try {
    throw;
  } catch (const detail::Stopped& stop) {
    return stopped(stop);
  } catch (const std::bad_alloc&) {
    return stopped(detail::Stopped(detail::Limit::memory));
  } catch (const std::invalid_argument& error) {
    return failure(Exit::bad_input, error.what());
  } catch (const std::overflow_error& error) {
    return failure(Exit::bad_input, error.what());
  } catch (const std::exception& error) {
    return failure(Exit::machine_failed, error.what());
  }
}

Exit print(const Report& report, const Arguments& arguments) {
  if (!report.error.empty()) {
    const ProgressPause pause;
    // A message that starts with its place in a file already says "error" after it.
    const bool placed = report.error.substr(0, report.error.find('\n')).find(": error: ") != std::string::npos;
    std::fputs(fmt::format("{}{}\n", placed ? "" : "ramify: error: ", printable(report.error)).c_str(), stderr);
  }
  if (arguments.json()) {
    print_bytes(report.json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
  } else {
    print(report.text);
  }
  return report.exit;
}

Exit print_verdict(Report (*examine)(const Arguments&), const char* field, const Arguments& arguments) {
  Report report;
  try {
    report = examine(arguments);
  } catch (const InputError&) {
    report = report_of_exception();
    report.json[field] = false;
  }
  return print(report, arguments);
}

void print_note(std::string_view place, std::string_view note) {
  const ProgressPause pause;
  std::fputs(printable(fmt::format("{}: note: {}\n", place, note)).c_str(), stderr);
}

void note_title(std::string_view file, std::size_t line, std::string_view title) {
  print_note(fmt::format("{}:{}", file, line), quote(title) + " is read as a title");
}

void print(std::string_view text) { print_bytes(printable(text)); }

void print_bytes(std::string_view text) {
  const ProgressPause pause;
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw MachineError("cannot write the output: " + std::generic_category().message(errno));
  }
}

bool use_colour() { return isatty(STDOUT_FILENO) != 0 && !environment("NO_COLOR") && environment("TERM") != "dumb"; }

}  // namespace ramify::cli
