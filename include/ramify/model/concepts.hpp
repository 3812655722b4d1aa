// What a C++ struct needs to be a puzzle or a game. docs/library.md lists the optional abilities.
#pragma once

#include <concepts>
#include <ramify/kernel/move.hpp>
#include <type_traits>

namespace ramify {

namespace detail {
template <class State>
struct AnyEmit {
  void operator()(const State& /*next*/, const Move& /*move*/ = {}) const {}
};

/// A position is stored and compared as its bytes.
template <class M>
concept HasMoves = std::is_trivially_copyable_v<typename M::State> && std::default_initializable<typename M::State> &&
                   requires(const M& model, const typename M::State& state) {
                     { model.start() } -> std::convertible_to<typename M::State>;
                     model.moves(state, AnyEmit<typename M::State>{});
                   };
}  // namespace detail

template <class P>
concept Puzzle = detail::HasMoves<P> && requires(const P& puzzle, const typename P::State& state) {
  { puzzle.is_goal(state) } -> std::convertible_to<bool>;
};

template <class G>
concept Game = detail::HasMoves<G> && requires(const G& game, const typename G::State& state) {
  { game.outcome(state) } -> std::same_as<Outcome>;
};

}  // namespace ramify
