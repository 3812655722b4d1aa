// Best moves and lines, from a solver's values alone.
#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <ramify/game/solver.hpp>
#include <ramify/store/key_table.hpp>
#include <stdexcept>
#include <vector>

namespace ramify::detail {

struct Choosing {
  std::size_t move;  ///< Its number in declared order.
  Key next;
  Value value;  ///< For the player who makes the move, and counting it.
};

inline std::vector<Choosing> rate_moves(const Space& space, GameSolver& solver, const Key& position) {
  Children children(space);
  children.expand(position.data(), 1, Listing::declared);
  std::vector<Choosing> rated;
  for (std::size_t i = 0; i < children.size(); ++i) {
    const Value after = solver.value(children.copy(i));
    rated.push_back({i, children.copy(i), before_move(after, children.edge(i).again, solver.has_distances())});
  }
  return rated;
}

/// The first move in declared order that keeps the position's `value`. None when the game is over.
inline std::optional<Choosing> best_move(const Space& space, GameSolver& solver, const Key& position,
                                         const Value& value) {
  Children children(space);
  children.expand(position.data(), 1, Listing::declared);
  if (children.size() == 0) return std::nullopt;
  for (std::size_t i = 0; i < children.size(); ++i) {
    if (solver.achieves(children.copy(i), children.edge(i).again, value)) return Choosing{i, children.copy(i), value};
  }
  throw std::invalid_argument("the symmetry is false: no move keeps the value of a folded position");
}

/// Best play to the end of the game, or to the first position that repeats.
inline std::vector<Choosing> best_line(const Space& space, GameSolver& solver, Meter& meter, Key position) {
  std::vector<Choosing> line;
  KeyTable visited(meter, space.words());
  while (visited.insert(position.data()).second) {
    meter.poll();
    const auto best = best_move(space, solver, position, solver.value(position));
    if (!best) break;
    position = best->next;
    line.push_back(*best);
  }
  return line;
}

/// For when the budget has ended: the move that looks best at a glance. None when the game is over.
/// Its value is left empty, since it is not known.
inline std::optional<Choosing> sensible_move(const Space& space, GameSolver& solver, const Key& position) {
  Children children(space);
  children.expand(position.data(), 1, Listing::declared);
  const auto facts = children.evaluate(ask_ending);
  const auto started = std::chrono::steady_clock::now();
  std::optional<Choosing> best;
  std::array<Score, 5> best_merits{};
  for (std::size_t i = 0; i < children.size(); ++i) {
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - started;
    const double seconds = (glance_seconds - spent.count()) / static_cast<double>(children.size() - i);
    const bool scored = space.traits().scored;
    Bounds known = facts[i].over ? final_rating(facts[i].score, scored)
                                 : intersect(any_rating(scored), solver.glance(children.copy(i), seconds));
    if (!children.edge(i).again) known = negated(known);
    // The surest win; else the slowest loss if all lose; else what is safe; else what the rules prefer; else the
    // middle move, which tends to be central.
    const std::array<Score, 5> merits{larger(known.low, 0), smaller(known.high, 0), known.low >= 0 ? 1 : 0,
                                      children.edge(i).prefer,
                                      -std::abs(static_cast<Score>((2 * i) + 1 - children.size()))};
    if (best && merits <= best_merits) continue;
    best = {i, children.copy(i), {}};
    best_merits = merits;
  }
  return best;
}

}  // namespace ramify::detail
