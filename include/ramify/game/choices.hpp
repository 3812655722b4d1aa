// Best moves and lines, from a solver's values alone.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <ramify/game/solver.hpp>
#include <ramify/store/key_table.hpp>
#include <stdexcept>
#include <utility>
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

/// The one of these children that is soonest proved to give its maker `wanted`. Each gets the same effort, in rounds.
inline std::size_t easiest_move(const Children& children, GameSolver& solver, const Value& wanted,
                                std::vector<std::size_t> open) {
  for (std::uint64_t effort = 1; !open.empty(); effort = std::min<std::uint64_t>(16 * effort, Word{1} << 56)) {
    std::vector<std::size_t> unsettled;
    for (const std::size_t i : open) {
      const auto achieved = solver.achieves_within(children.copy(i), children.edge(i).again, wanted, effort);
      if (!achieved) unsettled.push_back(i);
      if (achieved == true) return i;
    }
    open = std::move(unsettled);
  }
  throw std::invalid_argument("the symmetry is false: no move keeps the value of a folded position");
}

/// The first move in declared order that keeps the position's `value`, or past the solver's patience any that does.
/// None when the game is over.
inline std::optional<Choosing> best_move(const Space& space, GameSolver& solver, const Key& position,
                                         const Value& value) {
  Children children(space);
  children.expand(position.data(), 1, Listing::declared);
  if (children.size() == 0) return std::nullopt;
  std::vector<std::size_t> open;
  for (std::size_t i = 0; i < children.size(); ++i) {
    const Key next = children.copy(i);
    const bool again = children.edge(i).again;
    std::optional<bool> achieved;
    if (open.empty()) {
      achieved = solver.patience() == 0 ? solver.achieves(next, again, value)
                                        : solver.achieves_within(next, again, value, solver.patience());
    }
    if (!achieved) open.push_back(i);
    if (achieved == true) return Choosing{i, next, value};
  }
  const std::size_t move = easiest_move(children, solver, value, std::move(open));
  return Choosing{move, children.copy(move), value};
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
