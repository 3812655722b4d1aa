#include "cli/positions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "cli/monitor.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

constexpr std::size_t largest_file = std::size_t{256} << 20;

/// A first line is a title if it is no position, and has a word as prose does.
bool is_title(Loader& loader, const catalog::Level& level) {
  const auto is_word = [](std::string_view word) {
    std::set<char> letters;
    for (const char c : lower_case(word)) {
      if (c >= 'a' && c <= 'z') letters.insert(c);
    }
    return letters.size() >= 3 && word.size() <= 20;
  };
  if (level.text.find('\n') != std::string::npos || std::ranges::none_of(split(level.text), is_word)) return false;
  try {
    loader.load(level.text);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace

std::vector<Option> file_options() {
  return {{"--file", "FILE", "Many positions, one a line, or a level pack; - is standard input"}};
}

Exit for_each_position(const Arguments& arguments, const std::function<Report(const Problem&)>& answer) {
  const auto file = arguments.text("--file");
  if (!file) return print(answer(load_problem(arguments)), arguments);
  if (arguments.has("POSITION")) throw InputError("give a POSITION or --file, not both");
  Loader loader(arguments);
  std::vector<catalog::Level> levels = loader.entry().split(read_text(*file, largest_file));
  if (levels.size() > 1 && is_title(loader, levels[0])) {
    std::fputs(
        fmt::format("{}:{}: note: {} is read as a title\n", *file, levels[0].line, quote(levels[0].text)).c_str(),
        stderr);
    levels.erase(levels.begin());
  }
  if (levels.empty()) throw InputError(*file + " holds no position");
  Exit worst = Exit::solved;
  for (const catalog::Level& level : levels) {
    if (interruption().stop_requested()) return std::max(worst, Exit::stopped);
    Report report;
    try {
      report = answer(loader.load(level.text));
    } catch (...) {
      report = report_of_exception();
      if (!report.error.empty()) report.error = fmt::format("{}:{}: error: {}", *file, level.line, report.error);
    }
    report.json["input_line"] = level.line;
    if (!level.title.empty()) report.json["title"] = level.title;
    report.text = fmt::format("{:>5}  {}  {}\n", level.line, level.title.empty() ? quote(level.text) : level.title,
                              report.summary);
    worst = std::max(worst, print(report, arguments));
  }
  return worst;
}

}  // namespace ramify::cli
