// What a position's value must be, given its children's. These are the plain definitions, and share none of the
// solver's arithmetic. Distances fall with every step, so only true values can satisfy them everywhere.
#pragma once

#include <cstddef>
#include <optional>
#include <ramify/game/packed_value.hpp>
#include <ramify/game/solver.hpp>
#include <tuple>

namespace ramify::table {

/// `key` is that `parent` of the batch which `children` has expanded.
template <class ValueOfChild>
Value due_value(const detail::Space& space, const detail::Word* key, const detail::Children& children,
                std::size_t parent, const ValueOfChild& value_of) {
  const detail::Traits& traits = space.traits();
  if (!traits.game && space.facts(key, detail::ask_ending).over) return {0, 0};
  std::optional<Value> best;
  for (std::size_t child = children.begin_of(parent); child < children.end_of(parent); ++child) {
    const detail::Edge& edge = children.edge(child);
    Value value = value_of(child);
    if (traits.game) {
      value = detail::before_move(value, edge.again, !traits.scored);
      if (!best || detail::is_better(value, *best)) best = value;
    } else if (value != detail::no_solution && !__builtin_add_overflow(value.score, edge.cost, &value.score)) {
      ++value.plies;
      if (!best || std::tie(value.score, value.plies) < std::tie(best->score, best->plies)) best = value;
    }
  }
  if (best) return *best;
  return traits.game ? Value{space.facts(key, detail::ask_ending).score, 0} : detail::no_solution;
}

}  // namespace ramify::table
