// ramify grundy: the Sprague-Grundy values of a heap game, or of a position of impartial rules.
#include "heaps/grundy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "cli/board.hpp"
#include "cli/loading.hpp"
#include "cli/monitor.hpp"
#include "cli/options.hpp"
#include "cli/report.hpp"
#include "games/values.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

using heaps::Grundy;
using heaps::Heap;

constexpr Heap default_extent = 100;
constexpr Heap largest_extent = 100'000'000;

heaps::HeapGame read_game(const Arguments& arguments) {
  const auto code = arguments.text("CODE");
  const auto amounts = arguments.text("--subtract");
  if (code.has_value() == amounts.has_value()) {
    throw InputError("give either an octal code such as .77, or a set such as --subtract 1,3,4");
  }
  return code ? heaps::octal_game(*code) : heaps::subtraction_game(*amounts);
}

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

void report_values(const heaps::HeapGame& game, const Grundy& grundy, Heap count, bool json, Report& report) {
  const auto& period = grundy.period();
  report.json["game"] = game.name;
  report.json["period"] = period ? Json(period->length) : Json();
  report.json["preperiod"] = period ? Json(period->start) : Json();
  if (json) {
    report.add_list("values", count, [&grundy](std::size_t heap) { return grundy.value(heap); });
  } else if (count > 0) {
    report.show = [&game, &grundy, count] {
      print(fmt::format("Grundy values of the {}, for heaps 0 to {}:", game.name, with_commas(count - 1)));
      print_grundy_values(grundy, count);
    };
    report.text = period ? fmt::format("Period {} from heap {} on, proved for all heaps.\n",
                                       with_commas(period->length), with_commas(period->start))
                         : fmt::format("The heaps up to {} prove no period.\n", with_commas(grundy.computed() - 1));
  }
}

std::string label(const heaps::HeapMove& move) {
  const std::string left = move.left.empty() ? "nothing" : fmt::format("{}", fmt::join(move.left, " and "));
  if (move.taken == 0) return fmt::format("split heap {} into {}", move.heap + 1, left);
  return fmt::format("take {} from heap {}, leaving {}", move.taken, move.heap + 1, left);
}

void report_sum(const Grundy& grundy, std::vector<Heap> sum, const std::optional<heaps::HeapMove>& move,
                Report& report) {
  report.json["heaps"] = sum;
  report.json["nimber"] = grundy.value(sum);
  report.json["value"] = move ? "win" : "loss";
  report.json["best"] = move ? Json(label(*move)) : Json();
  report.json["after"] = nullptr;
  report.text += fmt::format("The sum {} has value {}, so the player to move {}.\n", fmt::join(sum, " + "),
                             grundy.value(sum), move ? "wins: " + label(*move) : "loses");
  if (!move) return;
  sum.insert(sum.erase(sum.begin() + static_cast<std::ptrdiff_t>(move->heap)), move->left.begin(), move->left.end());
  report.json["after"] = sum;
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
  api::Result result(problem);
  games::GrundyValue found;
  api::run(result, read_options(arguments), [&](const api::Instance& task, Meter& meter) {
    const Monitor monitor(meter);
    detail::run_metered(result, meter, [&] {
      found = games::grundy_value(*task.program, task.start, task.engine, meter);
      result.status = Status::solved;
    });
  });
  Report report = report_of(result, api::search_record(result));
  report.json["stats"]["algorithm"] = "grundy";
  report.show = [problem] { print_bytes(heading_text(problem) + '\n'); };
  if (result.status != Status::solved) return print(report, arguments);
  const std::string best = found.winning_move ? problem.moves(problem.start())[*found.winning_move].label : "";
  report.json.update({{"nimber", found.nimber},
                      {"value", found.winning_move ? "win" : "loss"},
                      {"best", found.winning_move ? Json(best) : Json()}});
  report.text = fmt::format("The position has value {}, so the player to move {}.\n", found.nimber,
                            found.winning_move ? "wins: " + best : "loses");
  return print(report, arguments);
}

Exit run_grundy(const Arguments& arguments) {
  if (names_rules(arguments.text("CODE").value_or(""))) return run_on_rules(arguments);
  for (const char* option : {"POSITION", "--set", "--after"}) {
    if (arguments.has(option)) throw InputError(fmt::format("{} goes with rules, and not with a heap game", option));
  }
  const heaps::HeapGame game = read_game(arguments);
  const Heap extent = arguments.number("--up-to", 0, largest_extent).value_or(default_extent);
  const auto listed = arguments.text("--heaps");
  const std::vector<Heap> sum = listed ? heaps::read_numbers(*listed, "--heaps") : std::vector<Heap>{};

  Meter meter(read_options(arguments).budget);
  Grundy grundy(game, meter);
  std::optional<heaps::HeapMove> move;
  Result result;
  detail::run_metered(result, meter, [&] {
    const Monitor monitor(meter);
    grundy.reach(extent);
    for (const Heap heap : sum) grundy.reach(heap);
    move = grundy.winning_move(sum);
    result.status = Status::solved;
  });

  Report report = report_of(result, api::status_record(result));
  const std::string stop = std::exchange(report.text, {});
  report.json["stats"]["algorithm"] = "grundy";
  const Heap count = grundy.period() ? extent + 1 : std::min<Heap>(extent + 1, grundy.computed());
  report_values(game, grundy, count, arguments.json(), report);
  report.text += stop;
  if (listed && result.status == Status::solved) report_sum(grundy, sum, move, report);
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
