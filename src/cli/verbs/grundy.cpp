// ramify grundy: the Sprague-Grundy values of a heap game, or of a position of impartial rules.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "api/heaps.hpp"
#include "cli/board.hpp"
#include "cli/loading.hpp"
#include "cli/monitor.hpp"
#include "cli/options.hpp"
#include "cli/report.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

using heaps::Grundy;
using heaps::Heap;

/// In rows of one period, if that is short, so that the repeats line up.
void print_grundy_values(const Grundy& grundy, Heap count) {
  const Heap period = grundy.period() ? grundy.period()->length : 1;
  const Heap row = period > 40 ? 20 : std::max<Heap>(1, 20 / period) * period;
  heaps::Nimber largest = 0;
  for (Heap heap = 0; heap < count; ++heap) largest = std::max(largest, grundy.value(heap));
  const std::size_t heap_width = fmt::formatted_size("{}", count - 1);
  const std::size_t value_width = fmt::formatted_size("{}", largest);
  std::string text;
  for (Heap heap = 0; heap < count; ++heap) {
    if (heap % row == 0) print_bytes(std::exchange(text, fmt::format("\n  {:>{}}:", heap, heap_width)));
    fmt::format_to(std::back_inserter(text), " {:>{}}", grundy.value(heap), value_width);
  }
  print_bytes(text + '\n');
}

std::string period_text(const Grundy& grundy) {
  const auto& period = grundy.period();
  return period ? fmt::format("Period {} from heap {} on, proved for all heaps.\n", with_commas(period->length),
                              with_commas(period->start))
                : fmt::format("The heaps up to {} prove no period.\n", with_commas(grundy.computed() - 1));
}

std::string nimber_text(const Json& json) {
  return fmt::format("has value {}, so the player to move {}.\n", json["nimber"].get<Score>(),
                     json["best"].is_null() ? "loses" : "wins: " + json["best"].get<std::string>());
}

bool names_rules(const std::string& code) {
  return std::ranges::count(api::model_names(), code) > 0 || code.ends_with(".rules") ||
         code.find('/') != std::string::npos;
}

Exit run_on_rules(Arguments arguments) {
  for (const char* option : {"--subtract", "--up-to", "--heaps"}) {
    if (arguments.has(option))
      throw InputError(fmt::format("{} is for heap games, and does not go with rules", option));
  }
  arguments.set("MODEL", arguments.all("CODE"));
  const api::Problem problem = load_problem(arguments);
  const api::PositionNimber found = watched([&] { return api::grundy(problem, read_options(arguments)); });
  Report report = report_of(found, api::record_of(found));
  report.show = [problem] { print_bytes(heading_text(problem) + '\n'); };
  if (found.status == Status::solved) report.text = "The position " + nimber_text(report.json);
  return print(report, arguments);
}

Exit run_grundy(const Arguments& arguments) {
  if (names_rules(arguments.text("CODE").value_or(""))) return run_on_rules(arguments);
  for (const char* option : {"POSITION", "--set", "--after"}) {
    if (arguments.has(option)) throw InputError(fmt::format("{} goes with rules, and not with a heap game", option));
  }
  const auto values =
      watched([&] { return api::HeapValues(arguments.text("CODE"), arguments, read_options(arguments)); });
  Report report = report_of(values, api::record_of(values));
  if (values.listed > 0) {
    report.show = [&values] {
      print(
          fmt::format("Grundy values of the {}, for heaps 0 to {}:", values.game.name, with_commas(values.listed - 1)));
      print_grundy_values(values.grundy, values.listed);
    };
    report.text = period_text(values.grundy) + report.text;
  }
  if (values.sum) report.text += fmt::format("The sum {} {}", fmt::join(*values.sum, " + "), nimber_text(report.json));
  return print(report, arguments);
}

}  // namespace

Verb grundy_verb() {
  const std::vector<Option> options{
      {"CODE", "", "An octal code, such as .77 for Kayles; or an impartial game's rules"},
      {"POSITION", "", "With rules: the start"},
      {"--set", "NAME=VALUE", "With rules: replace a parameter", false, true},
      {"--after", "MOVES", "With rules: start after these moves"},
      {"--subtract", "LIST", "In place of a code: the amounts that a move may take from a heap"},
      {"--up-to", "N", "The largest heap to list (default: 100)"},
      {"--heaps", "LIST", "Find the winning move in this sum of heaps"}};
  return {.name = "grundy",
          .summary = "Sprague-Grundy values of a heap game or of impartial rules, and winning moves",
          .examples = {"ramify grundy .77 --up-to 200", "ramify grundy --subtract 1,3,4 --heaps 10,20,1000000",
                       "ramify grundy nim 3,4,5 --set misere=false"},
          .options = options + resource_options(),
          .run = run_grundy};
}

}  // namespace ramify::cli
