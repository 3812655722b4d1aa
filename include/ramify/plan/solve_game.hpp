// Solves a game that is a C++ struct.
#pragma once

#include <memory>
#include <ramify/game/choices.hpp>
#include <ramify/game/so_far.hpp>
#include <ramify/model/model_space.hpp>
#include <ramify/plan/game.hpp>

namespace ramify {

namespace detail {
template <class Model>
ValuedMove<typename Model::State> valued_move(const Model& model, const typename Model::State& from,
                                              const Choosing& choice) {
  return {nth_move(model, from, choice.move), unpack<Model>(choice.next.data()), choice.value};
}
}  // namespace detail

/// The value of the start under perfect play, with every move's value and a line of best play.
template <Game G>
GameSolution<typename G::State> solve(const G& game, const Options& options = {}) {
  const detail::ModelSpace<G> space(game);
  detail::Meter meter(options.budget);
  GameSolution<typename G::State> verdict;
  std::unique_ptr<detail::GameSolver> solver;
  detail::run_metered(verdict, meter, [&] {
    solver = detail::search_game(space, {detail::model_kernel(game), {}}, options, meter, verdict.stats);
    verdict.value = solver->value(space.start());
    typename G::State state = game.start();
    for (const auto& choice : detail::rate_moves(space, *solver, space.start())) {
      verdict.moves.push_back(detail::valued_move(game, state, choice));
    }
    for (const auto& choice : detail::best_line(space, *solver, meter, space.start())) {
      state = verdict.line.emplace_back(detail::valued_move(game, state, choice)).next;
    }
    solver->describe(verdict);
    verdict.status = Status::solved;
  });
  if (verdict.status == Status::stopped && solver) {
    detail::add_bounds_so_far(verdict, *solver, space.start(), space.traits().scored);
  }
  return verdict;
}

}  // namespace ramify
