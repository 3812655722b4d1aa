// Chooses a tree, and renders it within the budget.
#include "api/trees.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "api/chance.hpp"
#include "api/instance.hpp"
#include "api/record.hpp"
#include "draw/render.hpp"
#include "draw/writers.hpp"
#include "explore/page.hpp"
#include "explore/trees.hpp"
#include "table/proof_file.hpp"

namespace ramify::api {
namespace {

/// A page is still of use without all its values, so it does not wait for a game that takes hours.
constexpr std::chrono::seconds page_time{10};

void reject_misfits(bool is_game, const std::string& model, const TreeRequest& request) {
  const std::string for_games = fmt::format("is for games, and {} is a puzzle", model);
  const std::string_view clash = "does not go with --alpha-beta, which shows only what it read";
  for (const auto& [name, given] : {std::pair("--values", request.values), std::pair("--strategy", request.strategy)}) {
    if (given && !is_game) throw InputError(fmt::format("{} {}", name, for_games));
    if (given && request.alpha_beta) throw InputError(fmt::format("{} {}", name, clash));
  }
  if (request.alpha_beta && !is_game) throw InputError("--alpha-beta " + for_games);
  if (request.alpha_beta && request.graph) throw InputError(fmt::format("--graph {}", clash));
}

void reject_misfits(const rules::Program& program, const TreeRequest& request) {
  if (request.proof && (!request.strategy || request.fold))
    throw InputError("--proof goes with --strategy, and not with --fold");
  if (program.has_chance()) {
    reject_with_chance(program, request);
    for (const auto& [name, given] : {std::pair("--alpha-beta", request.alpha_beta),
                                      std::pair("--graph", request.graph), std::pair("--fold", request.fold)}) {
      if (given) throw InputError(fmt::format("{} cannot handle chance, and {} has a 'roll'", name, program.name()));
    }
    return;
  }
  if (request.algorithm == Algorithm::expectimax)
    throw InputError("expectimax solves rules with chance, and " + program.name() + " has no 'roll'");
  reject_misfits(program.is_game(), program.name(), request);
}

/// The JSON form states how the search went, so the result must be complete by now.
void render(Tree& tree, figure::Drawing drawing, const TreeRequest& request, Meter& meter) {
  figure::Fields fields;
  const Record record = search_record(tree);
  for (const auto& item : record.json.items()) fields.emplace_back(item.key(), dump(item.value()));
  drawing.fields.insert(drawing.fields.begin(), fields.begin(), fields.end());
  // What a stopped search had visited is drawn all the same.
  Meter untimed({.threads = 1, .memory = std::max<std::size_t>(1, meter.free_bytes())});
  Meter& left = tree.status == Status::stopped ? untimed : meter;
  const figure::Format format = figure::format_of(request.format);
  tree.bytes = format == figure::Format::text ? figure::write_text(drawing, request.colour, left)
                                              : figure::render(drawing, format, left);
  tree.remarks = drawing.remarks;
  tree.drawing = std::make_shared<const figure::Drawing>(std::move(drawing));
}

figure::Drawing grow(Tree& tree, explore::Positions positions, const TreeRequest& request) {
  const bool is_game = positions.model().is_game();
  const explore::Depth depth = request.budget.depth;
  Meter& meter = positions.meter();
  const bool payoffs = is_game && figure::format_of(request.format) == figure::Format::efg;
  if (positions.has_chance()) {
    figure::Drawing drawing =
        explore::chance_tree(positions, {depth, request.values, request.strategy, false, payoffs}, tree);
    detail::run_metered(tree, meter, [&] { tree.status = Status::solved; });
    return drawing;
  }
  if (!is_game && !request.graph) return explore::search_tree(positions, depth, tree);
  figure::Drawing drawing =
      request.alpha_beta
          ? explore::alpha_beta_tree(positions, depth)
          : explore::move_tree(positions, {depth, request.values, request.strategy, request.graph, payoffs});
  tree.status = Status::solved;
  detail::run_metered(tree, meter, [&] { positions.describe(tree); });
  return drawing;
}

void make_explorer(Tree& tree, const explore::Subject& subject, const TreeRequest& request, Meter& meter) {
  explore::Positions positions(subject, meter, request.fold);
  explore::Page page = explore::explorer_page(positions, request.budget.depth);
  tree.status = Status::solved;
  detail::run_metered(tree, meter, [&] { positions.describe(tree); });
  // The page's own time limit only decides what it holds. The caller's is a budget that ran out.
  if (!page.stopped.empty() && (request.budget.time || request.budget.memory != 0)) {
    tree.status = Status::stopped;
    tree.reason = page.stopped;
  }
  tree.bytes = std::move(page.html);
  tree.remarks = std::move(page.remarks);
  tree.positions = page.positions;
  tree.complete = page.complete;
}

}  // namespace

Tree draw(const Problem& problem, const TreeRequest& request) {
  reject_misfits(*problem.instance().program, request);
  // Any other choice of tree is drawn as it was asked for, in a page without controls.
  const bool picks_tree = request.alpha_beta || request.strategy || request.graph ||
                          problem.instance().program->has_chance() ||
                          (!problem.is_game() && request.algorithm != Algorithm::automatic);
  const bool explorer = figure::format_of(request.format) == figure::Format::html && !picks_tree;
  // A search for values must be free to go beyond the picture.
  Request search = static_cast<const Request&>(request);
  search.budget.depth.reset();
  if (explorer && !search.budget.time) search.budget.time = page_time;
  Tree tree(problem);
  run(tree, search, [&](const Instance& task, Meter& meter) {
    explore::Subject subject = task.subject();
    if (request.proof)
      subject.proof = std::make_shared<const table::StoredProof>(table::read_proof(*request.proof, task));
    explorer ? make_explorer(tree, subject, request, meter)
             : render(tree, grow(tree, {subject, meter, request.fold}, request), request, meter);
  });
  return tree;
}

Tree draw(std::unique_ptr<const explore::Model> model, const TreeRequest& request, Meter& meter) {
  reject_misfits(model->is_game(), "this", request);
  Tree tree{Problem(nullptr)};
  detail::run_metered(tree, meter,
                      [&] { render(tree, grow(tree, {std::move(model), meter}, request), request, meter); });
  return tree;
}

Tree draw(const Leaves& leaves, const TreeRequest& request) {
  Tree tree{Problem(nullptr)};
  tree.status = Status::solved;
  tree.stats.algorithm = request.alpha_beta ? Algorithm::alphabeta : Algorithm::minimax;
  if (leaves.levels) {
    if (request.alpha_beta) throw InputError("--alpha-beta cannot handle chance, so it does not go with --levels");
    if (leaves.root_minimises) throw InputError("--min does not go with --levels; begin them with min");
    tree.stats.algorithm = Algorithm::expectimax;
  }
  Meter meter(request.budget);
  const Watched watched(request.progress, meter);
  detail::run_metered(tree, meter, [&] {
    render(tree,
           leaves.levels
               ? explore::expectimax_tree(leaves.text, *leaves.levels, leaves.branching)
               : explore::leaves_tree(leaves.text, {request.alpha_beta, !leaves.root_minimises, leaves.branching}),
           request, meter);
  });
  return tree;
}

}  // namespace ramify::api
