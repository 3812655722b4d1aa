// ramify tree: a game's tree, a puzzle's search, a homework tree, or the explorer.
#include <fmt/format.h>

#include <initializer_list>
#include <utility>

#include "cli/destination.hpp"
#include "cli/loading.hpp"
#include "cli/monitor.hpp"
#include "cli/report.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

void reject(const Arguments& arguments, std::initializer_list<const char*> options, const std::string& why) {
  for (const char* option : options) {
    if (arguments.has(option)) throw InputError(fmt::format("{} {}", option, why));
  }
}

api::Tree draw_leaves(const Arguments& arguments, const api::TreeRequest& request) {
  reject(arguments,
         {"MODEL", "--depth", "--fold", "--graph", "--strategy", "--set", "--after", "--algorithm", "--table", "--weak",
          "--any", "--shortest", "--seen", "--engine", "--no-hints", "--proof"},
         "does not go with --leaves, which gives the whole tree");
  const api::Leaves leaves = api::read_leaves(text_or_file(*arguments.text("--leaves")), arguments);
  return watched([&] { return api::draw(leaves, request); });
}

api::Tree draw_model(const Arguments& arguments, const api::TreeRequest& request) {
  reject(arguments, {"--min", "--branching", "--levels"}, "goes only with --leaves");
  const api::Problem problem = load_model_or_table(arguments);
  return watched([&] { return api::draw(problem, request); });
}

std::string closing_text(const api::Tree& tree, const std::optional<std::string>& file, std::size_t bytes) {
  if (!tree.drawing) return fmt::format("Wrote {} ({}). {}\n", *file, byte_size(bytes), join(tree.remarks, " "));
  std::string text;
  if (file) {
    for (const std::string& remark : tree.remarks) text += remark + '\n';
    text += fmt::format("Wrote {}: ", *file);
  }
  const figure::Drawing& drawing = *tree.drawing;
  const figure::Tally counts = figure::tally(drawing.tree);
  return text +
         (drawing.is_graph
              ? fmt::format("{}, {}.\n", counted(counts.nodes, "position"), counted(drawing.tree.size() - 1, "move"))
              : fmt::format("{}, {}.\n", counted(counts.nodes, "node"), counted(counts.leaves, "leaf", "leaves")));
}

Exit run_tree(const Arguments& arguments) {
  const Destination destination(arguments);
  const bool only_json = arguments.json() && !destination.file();
  api::TreeRequest request = api::read_tree_request(arguments, read_options(arguments));
  request.format = figure::name_of(only_json ? figure::Format::json : destination.format());
  request.colour = !destination.file() && use_colour();
  api::Tree tree = arguments.has("--leaves") ? draw_leaves(arguments, request) : draw_model(arguments, request);
  const Report report = report_of(tree, api::search_record(tree));
  if (tree.bytes.empty()) return print(report, arguments);
  destination.write(tree.bytes);
  if (only_json || destination.is_piped()) return report.exit;
  const std::size_t bytes = std::exchange(tree.bytes, {}).size();
  arguments.json() ? print_bytes(api::to_json(tree) + '\n') : print(closing_text(tree, destination.file(), bytes));
  return report.exit;
}

}  // namespace

Verb tree_verb() {
  const std::vector<Option> own{
      {"--values", "", "Colour each position by its value, and mark the best line"},
      {"--strategy", "", "Keep one winning move for the winner, and every reply for the loser"},
      {"--proof", "FILE", "With --strategy: take it from this proof file"},
      {"--graph", "", "Draw each position once"},
      {"--fold", "", "Merge moves that lead to the same position up to symmetry"},
      {"--alpha-beta", "", "Show what alpha-beta reads, what it cuts, and each node's bound"},
      {"--leaves", "TEXT", "A tree as nested lists of numbers, in place of a MODEL; @FILE reads it"},
      {"--branching", "N", "With --leaves: they are one row, and every other node has N children"},
      {"--levels", "LIST", "With --leaves: expectimax, with levels such as max,chance,min from the root down"},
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
