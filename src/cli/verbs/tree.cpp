// ramify tree: a game's tree, a puzzle's search, a homework tree, or the explorer.
#include <fmt/core.h>

#include <chrono>
#include <initializer_list>
#include <utility>

#include "cli/destination.hpp"
#include "cli/report.hpp"
#include "cli/subject.hpp"
#include "draw/writers.hpp"
#include "explore/page.hpp"
#include "explore/trees.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

/// A page is still of use without all its values, so it does not wait for a game that takes hours.
constexpr std::chrono::seconds page_time{10};

void reject(const Arguments& arguments, std::initializer_list<const char*> options, const std::string& why) {
  for (const char* option : options) {
    if (arguments.has(option)) throw InputError(fmt::format("{} {}", option, why));
  }
}

Exit deliver(figure::Drawing drawing, const Result& result, const Destination& destination,
             const Arguments& arguments) {
  const Report report = report_of(result);
  figure::Fields fields;
  for (const auto& item : report.json.items()) fields.emplace_back(item.key(), item.value().dump());
  drawing.fields.insert(drawing.fields.begin(), fields.begin(), fields.end());
  if (destination.file() || destination.is_piped()) destination.write(figure::render(drawing, destination.format()));
  if (destination.is_piped()) return report.exit;
  if (arguments.json()) {
    print_bytes(figure::write_json(drawing));
    return report.exit;
  }
  const figure::Tally counts = figure::tally(drawing.tree);
  std::string text = destination.file() ? "" : figure::write_text(drawing, use_colour());
  if (destination.file()) {
    for (const std::string& remark : drawing.remarks) text += remark + '\n';
    text += fmt::format("Wrote {}: ", *destination.file());
  }
  print(text +
        (drawing.is_graph
             ? fmt::format("{}, {}.\n", counted(counts.nodes, "position"), counted(drawing.tree.size() - 1, "move"))
             : fmt::format("{}, {}.\n", counted(counts.nodes, "node"), counted(counts.leaves, "leaf", "leaves"))));
  return report.exit;
}

Exit deliver(const explore::Page& page, Result result, const Destination& destination, const Arguments& arguments) {
  destination.write(page.html);
  // The page's own time limit only decides what it holds. The user's is a budget that ran out.
  if (!page.stopped.empty() && (arguments.has("--time") || arguments.has("--memory"))) {
    result.status = Status::stopped;
    result.reason = page.stopped;
  }
  Report report = report_of(result);
  if (destination.is_piped()) return report.exit;
  report.json["positions"] = page.positions;
  report.json["complete"] = page.complete;
  report.json["remarks"] = page.remarks;
  report.text =
      fmt::format("Wrote {} ({}). {}\n", *destination.file(), byte_size(page.html.size()), join(page.remarks, " "));
  return print(report, arguments);
}

Exit run_leaves(const Arguments& arguments, const Destination& destination) {
  reject(arguments,
         {"MODEL", "--depth", "--fold", "--graph", "--strategy", "--set", "--after", "--algorithm", "--table", "--weak",
          "--any", "--shortest", "--seen", "--engine", "--no-hints"},
         "does not go with --leaves, which gives the whole tree");
  const std::string text = text_or_file(*arguments.text("--leaves"));
  Result result;
  result.status = Status::solved;
  result.stats.algorithm = arguments.has("--alpha-beta") ? Algorithm::alphabeta : Algorithm::minimax;
  return deliver(explore::leaves_tree(text, arguments.has("--alpha-beta"), !arguments.has("--min")), result,
                 destination, arguments);
}

void check_options(const Arguments& arguments, const rules::Program& program) {
  reject(arguments, {"--min"}, "goes only with --leaves");
  if (!program.is_game()) {
    reject(arguments, {"--values", "--strategy", "--alpha-beta"},
           fmt::format("is for games, and {} is a puzzle", program.name()));
  }
  if (arguments.has("--alpha-beta")) {
    reject(arguments, {"--values", "--strategy", "--graph"},
           "does not go with --alpha-beta, which shows only what it read");
  }
}

/// Any other choice of tree is drawn as it was asked for, in a page without controls.
bool wants_explorer(const Arguments& arguments, const Destination& destination, bool is_game) {
  const bool picks_tree = arguments.has("--alpha-beta") || arguments.has("--strategy") || arguments.has("--graph") ||
                          (!is_game && arguments.has("--algorithm"));
  return destination.format() == figure::Format::html && !picks_tree;
}

Exit run_tree(const Arguments& arguments) {
  const Destination destination(arguments);
  if (arguments.has("--leaves")) return run_leaves(arguments, destination);
  TableProblem problem = load_model_or_table(arguments);
  check_options(arguments, *problem.program);
  const bool is_game = problem.program->is_game();
  const bool explorer = wants_explorer(arguments, destination, is_game);
  // The depth is the picture's. A search for values must be free to go beyond it.
  const explore::Depth depth = std::exchange(problem.options.budget.depth, std::nullopt);
  if (explorer && !problem.options.budget.time) problem.options.budget.time = page_time;
  const explore::Subject subject = subject_of(problem);

  Result result;
  result.status = Status::solved;
  explore::Page page;
  figure::Drawing drawing;
  run_watched(problem, [&](Meter& meter) {
    explore::Positions positions(subject, meter, arguments.has("--fold"));
    if (explorer) {
      page = explore::explorer_page(positions, depth);
    } else if (arguments.has("--alpha-beta")) {
      drawing = explore::alpha_beta_tree(positions, depth);
    } else if (is_game || arguments.has("--graph")) {
      drawing = explore::move_tree(
          positions, {depth, arguments.has("--values"), arguments.has("--strategy"), arguments.has("--graph"),
                      is_game && destination.format() == figure::Format::efg});
    } else {
      drawing = explore::search_tree(positions, depth, result);
      return;
    }
    detail::run_metered(result, meter, [&] { positions.describe(result); });
  });
  return explorer ? deliver(page, result, destination, arguments)
                  : deliver(std::move(drawing), result, destination, arguments);
}

}  // namespace

Verb tree_verb() {
  const std::vector<Option> own{
      {"--values", "", "Colour each position by its value, and mark the best line"},
      {"--strategy", "", "Keep one winning move for the winner, and every reply for the loser"},
      {"--graph", "", "Draw each position once"},
      {"--fold", "", "Merge moves that lead to the same position up to symmetry"},
      {"--alpha-beta", "", "Show what alpha-beta reads, what it cuts, and each node's bound"},
      {"--leaves", "TEXT", "A tree as nested lists of numbers, in place of a MODEL; @FILE reads it"},
      {"--min", "", "With --leaves: the player at the root minimises"}};

  return {.name = "tree",
          .summary = "Draw a game's tree or a puzzle's search, or write a page to explore it",
          .examples = {"ramify tree toothpicks 6", "ramify tree nim 1,2,2 --fold --values -o nim.svg",
                       "ramify tree jugs --algorithm dfs -o jugs.pdf", "ramify tree tictactoe -o page.html",
                       "ramify tree --leaves \"[[3,5],[2,9]]\" --alpha-beta"},
          .options = subject_options() + own + destination_options(),
          .run = run_tree};
}

}  // namespace ramify::cli
