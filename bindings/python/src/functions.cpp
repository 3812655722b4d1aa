// The library's searches and trees, for puzzles and games that Python functions state.
#include <ramify/game/choices.hpp>
#include <ramify/game/so_far.hpp>
#include <ramify/plan/game.hpp>
#include <ramify/plan/puzzle.hpp>
#include <ramify/puzzle/count.hpp>
#include <utility>

#include "api/instance.hpp"
#include "api/trees.hpp"
#include "function_model.hpp"
#include "numbered_layers.hpp"
#include "parts.hpp"

namespace ramify::python {
namespace {

using Keep = FunctionGraph::Keep;
/// The JSON, and the fields that hold the caller's own labels and positions.
using Found = std::pair<std::string, nb::dict>;

/// The call's options, on the one thread that holds the GIL.
Options options_of(const Call& call) {
  Options options = static_cast<const Options&>(call.request());
  options.budget.threads = 1;
  return options;
}

/// Runs `work(graph, meter)` within the budget.
template <class Work>
void search(api::Result& result, const Functions& functions, const Call& call, const Options& options, Keep keep,
            const Work& work) {
  Allowance allowance(options.budget, call);
  detail::run_metered(result, allowance.meter(), [&] {
    FunctionGraph graph(functions, keep, allowance);
    work(graph, allowance.meter());
  });
}

/// Adds the labels of a play from the start as `name`, and its positions.
void add_play(nb::dict& fields, const char* name, FunctionGraph& graph, const std::vector<std::size_t>& choices) {
  nb::list labels;
  nb::list positions;
  Id at = FunctionGraph::start;
  positions.append(graph.position(at));
  for (const std::size_t choice : choices) {
    labels.append(graph.label(at, choice));
    at = graph.target(graph.moves(at).begin + static_cast<std::uint32_t>(choice));
    positions.append(graph.position(at));
  }
  fields[name] = labels;
  fields["positions"] = positions;
}

detail::Route find_route(FunctionGraph& graph, const FunctionSpace& space, const Options& options, Meter& meter) {
  if (!graph.keeps_first_ways()) return detail::search_puzzle(space, options, meter);
  const auto choose = [&](std::uint64_t /*positions*/, const detail::Route& /*so_far*/) {
    return detail::plan(detail::question_of(options), space.traits(), {}, meter.budget());
  };
  const auto sweep_layers = [&](const detail::Stage& /*stage*/, detail::Checkpoints& /*none*/, detail::Route& route) {
    NumberedLayers layers(graph);
    detail::Exchange alone(layers);
    detail::LayerSweep sweep(space, meter, detail::ask_ending, alone);
    detail::sweep_to_goal(space, meter, sweep, route);
  };
  return detail::run_puzzle({choose, sweep_layers}, meter);
}

Found solve_puzzle(const Functions& functions, const Call& call) {
  const Options options = options_of(call);
  api::Answer answer{api::Problem(nullptr)};
  nb::dict fields;
  for (const char* name : {"moves", "length", "cost"}) fields[name] = nb::none();
  search(answer, functions, call, options, moves_needed(functions, options), [&](FunctionGraph& graph, Meter& meter) {
    const FunctionSpace space(graph);
    detail::Route route = find_route(graph, space, options, meter);
    api::take_over(answer, route);
    answer.at_least = route.at_least;
    if (route.status != Status::solved) return;
    graph.allowance().untimed([&] { add_play(fields, "moves", graph, detail::replay(space, route)); });
    fields["length"] = route.path.size() - 1;
    fields["cost"] = route.cost;
    answer.optimal = route.optimal;
  });
  fields["optimal"] = answer.optimal;
  if (answer.status == Status::stopped) fields["at_least"] = answer.at_least;
  return {api::text_of(api::search_record(answer)), fields};
}

/// In the JSON, each of `moves` has its number, and the field `labels` has their labels.
void consult(FunctionGraph& graph, const FunctionSpace& space, detail::GameSolver& solver, const api::Request& request,
             Meter& meter, api::Json& json, nb::dict& fields) {
  const Value value = solver.value(space.start());
  const bool has_distances = solver.has_distances() && !request.weak;
  api::add_value(json, value, has_distances, space.traits().scored);
  const auto best = detail::best_move(space, solver, space.start(), value);
  fields["best"] = best ? graph.label(FunctionGraph::start, best->move) : nb::none();
  if (request.each) {
    json["moves"] = api::Json::array();
    for (const detail::Choosing& rated : detail::rate_moves(space, solver, space.start()))
      api::add_value(json["moves"].emplace_back(api::Json{{"move", rated.move}}), rated.value, has_distances,
                     space.traits().scored);
    fields["labels"] = graph.labels(FunctionGraph::start);
  }
  if (!request.line) return;
  std::vector<std::size_t> choices;
  for (const detail::Choosing& choice : detail::best_line(space, solver, meter, space.start()))
    choices.push_back(choice.move);
  add_play(fields, "line", graph, choices);
}

Found solve_game(const Functions& functions, const Call& call) {
  const Options options = options_of(call);
  api::Result result{api::Problem(nullptr)};
  const api::Json unknown{
      {"mover", player_name(0)}, {"value", nullptr}, {"plies", nullptr}, {"score", nullptr}, {"best", nullptr}};
  api::Json json = unknown;
  nb::dict fields;
  search(result, functions, call, options, Keep::all_moves, [&](FunctionGraph& graph, Meter& meter) {
    const FunctionSpace space(graph);
    const auto solver = detail::search_game(space, options, meter, result.stats);
    detail::run_metered(result, meter, [&] {
      consult(graph, space, *solver, call.request(), meter, json, fields);
      solver->describe(result);
      result.status = Status::solved;
    });
    if (result.status == Status::stopped)
      detail::add_bounds_so_far(result, *solver, space.start(), functions.is_scored);
  });
  const bool is_solved = result.status == Status::solved;
  api::Record record = api::search_record(result);
  record.json.update(is_solved ? json : unknown);
  return {api::text_of(record), is_solved ? fields : nb::dict()};
}

std::string count_positions(const Functions& functions, const Call& call) {
  api::Counts counts{api::Problem(nullptr)};
  search(counts, functions, call, options_of(call), Keep::first_ways, [&](FunctionGraph& graph, Meter& meter) {
    Counts found = detail::count_positions(FunctionSpace(graph), meter);
    api::take_over(counts, found);
    counts.positions = found.positions;
    counts.by_depth = std::move(found.by_depth);
  });
  return api::to_json(counts);
}

std::pair<std::string, nb::bytes> draw_tree(const Functions& functions, nb::object show, const Call& call) {
  Options options = options_of(call);
  options.budget.depth.reset();  // A search for values must be free to go beyond the picture.
  api::Tree tree{api::Problem(nullptr)};
  search(tree, functions, call, options, Keep::all_moves, [&](FunctionGraph& graph, Meter& meter) {
    tree = api::draw(model_of(graph, options, std::move(show)),
                     api::read_tree_request(call.arguments(), call.request()), meter);
  });
  return {api::to_json(tree), as_bytes(tree.bytes)};
}

}  // namespace

void bind_functions(nb::module_& module) {
  nb::class_<Functions>(module, "Functions")
      .def(nb::init<nb::object, nb::object, nb::object, nb::object, bool, bool>(), nb::arg("start").none(),
           nb::arg("moves"), nb::arg("ending").none(), nb::arg("heuristic").none(), nb::arg("is_game"),
           nb::arg("is_scored"))
      .def("solve",
           [](const Functions& functions, const Call& call) {
             return functions.is_game ? solve_game(functions, call) : solve_puzzle(functions, call);
           })
      .def("count", count_positions)
      .def("draw", draw_tree);
}

}  // namespace ramify::python
