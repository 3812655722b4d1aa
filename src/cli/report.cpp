#include "cli/report.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <new>
#include <ramify/model/meter.hpp>
#include <system_error>
#include <utility>

#include "cli/monitor.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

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
  return report_of(result, api::status_record(result));
}

std::string usage_text(const scale::Usage& usage, bool on_disk) {
  std::string ranks =
      usage.ranks > 1 ? fmt::format("Ranks: {}, which sent {}.\n", usage.ranks, byte_size(usage.sent_bytes)) : "";
  if (!on_disk) return ranks;
  return ranks + fmt::format("Disk: {} at most, {} written{}.\n", byte_size(usage.disk_bytes),
                             byte_size(usage.written_bytes),
                             usage.resumed_at ? fmt::format(", resumed at depth {}", *usage.resumed_at) : "");
}

[[noreturn]] void fail_to_write() {
  throw MachineError("cannot write the output: " + std::generic_category().message(errno));
}

}  // namespace

Report report_of(api::Record record) {
  Report report;
  static_cast<api::Record&>(report) = std::move(record);
  return report;
}

Report report_of(const Result& result, api::Record record) {
  Report report = report_of(std::move(record));
  if (result.status == Status::unsolvable) report.exit = Exit::unsolvable;
  if (result.status != Status::stopped) return report;
  report.exit = Exit::stopped;
  report.out_of_memory = detail::ran_out_of_memory(result);
  report.summary = "stopped: " + result.reason;
  report.text = "Stopped: " + result.reason + ".\n";
  return report;
}

std::string effort_text(const api::Result& result) {
  const Stats& stats = result.stats;
  std::string text;
  if (stats.algorithm != Algorithm::automatic) {
    text = fmt::format("Search: {}{}{}.\n", name_of(stats.algorithm), stats.why.empty() ? "" : ", because ", stats.why);
  } else if (!stats.why.empty()) {
    text = fmt::format("No search was needed: {}.\n", stats.why);
  }
  if (!result.assumes.empty()) text += fmt::format("Hints assumed true: {}.\n", join(result.assumes, ", "));
  text += fmt::format("Effort: {}, {:.2f} s, {}.\n", counted(stats.positions, "position"), stats.seconds,
                      byte_size(stats.peak_bytes));
  if (result.usage) text += usage_text(*result.usage, result.on_disk);
  return result.advice.empty() ? text : text + result.advice + '\n';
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
    report.write(print_bytes);
    print_bytes("\n");
  } else {
    if (report.show) report.show();
    print(report.text);
  }
  flush_output();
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
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_write();
}

void flush_output() {
  const ProgressPause pause;
  if (std::fflush(stdout) != 0) fail_to_write();
}

bool use_colour() {
  static const bool colour = isatty(STDOUT_FILENO) != 0 && !environment("NO_COLOR") && environment("TERM") != "dumb";
  return colour;
}

}  // namespace ramify::cli
