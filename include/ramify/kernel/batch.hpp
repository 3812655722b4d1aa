// The loops that run a model over a batch of packed positions. They are the one place where a
// model's moves are inlined for the sweeps, whether it is a C++ struct or compiled rules.
#pragma once

#include <ramify/kernel/move.hpp>

namespace ramify::detail {

using Word = __UINT64_TYPE__;
using Size = __SIZE_TYPE__;

struct Edge {
  Cost cost;
  bool again;
  Score prefer;
};

/// With chance, a child is one outcome of a move, and has the probability `weight / total`, which is never 0.
struct Odds {
  Score weight = 1;
  Score total = 1;
  bool first = true;  ///< Of its move's outcomes, which lie side by side.
};

/// Where a batch's children go. `edges`, `ends` and `odds` are filled only when they are not null.
struct Sink {
  Word* keys;
  Edge* edges;
  Size* ends;  ///< For each parent, one past its last child.
  Size count;
  Size capacity;
  void (*grow)(Sink&);
  Odds* odds = nullptr;
};

/// What a model knows of one position. Only the parts that were asked for are set.
struct Facts {
  bool over;  ///< A goal, or the end of a game.
  bool dead;
  Score score;  ///< The mover's, if the game is over or the mover turns out to be stuck.
  Cost estimate;
  Score progress;
};

using Questions = unsigned;
inline constexpr Questions ask_ending = 1;
inline constexpr Questions ask_dead = 2;
inline constexpr Questions ask_estimate = 4;
inline constexpr Questions ask_progress = 8;

enum class Listing : unsigned char {
  declared,  ///< Children as the moves leave them, in the model's order.
  folded,    ///< Children in canonical form, in any order.
};

template <class Model>
inline constexpr Size words_of = (sizeof(typename Model::State) + sizeof(Word) - 1) / sizeof(Word);

template <class Model>
concept HasOutcome = requires(const Model& model, const typename Model::State& state) { model.outcome(state); };

template <class Model>
typename Model::State unpack(const Word* key) {
  typename Model::State state;
  __builtin_memcpy(static_cast<void*>(&state), key, sizeof state);
  return state;
}

/// A key is the state's bytes, with every byte that is not part of its value zeroed.
template <class Model>
void pack(typename Model::State state, Word* key) {
  if constexpr (!__has_unique_object_representations(typename Model::State)) {
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(&state);
#else
    static_assert(sizeof(Model) == 0, "this compiler needs a State without padding or floating point");
#endif
  }
  if constexpr (sizeof state % sizeof(Word) != 0) key[words_of<Model> - 1] = 0;
  __builtin_memcpy(key, &state, sizeof state);
}

template <class Model>
typename Model::State canonical_of(const Model& model, const typename Model::State& state) {
  if constexpr (requires { model.canonical(state); }) {
    return model.canonical(state);
  } else {
    return state;
  }
}

/// The mover's outcome in a position that is not over and has no move.
template <class Model>
Outcome stuck_outcome(const Model& model, const typename Model::State& state) {
  if constexpr (requires { model.stuck(state); }) {
    return model.stuck(state);
  } else {
    return loss;
  }
}

template <Listing How, class Model, class Emit>
[[gnu::always_inline]] inline void list_moves(const Model& model, const typename Model::State& state,
                                              const Emit& emit) {
  if constexpr (How == Listing::declared) {
    model.moves(state, emit);
  } else if constexpr (requires { model.folded_moves(state, emit); }) {
    model.folded_moves(state, emit);
  } else {
    model.moves(state, [&](const typename Model::State& next, const Move& move = {}) {
      emit(canonical_of(model, next), move);
    });
  }
}

/// Appends the children of each position. A finished game has none; a puzzle goes on past a goal.
template <Listing How, class Model>
void expand_batch(const Model& model, const Word* keys, Size count, Sink& sink) {
  constexpr Size words = words_of<Model>;
  // Local copies stay in registers, which stores through `keys` would otherwise forbid.
  Sink out = sink;
  const auto emit = [&](const typename Model::State& next, const Move& move = {},
                        [[maybe_unused]] const Odds& odds = {}) __attribute__((always_inline)) {
    if (out.count == out.capacity) [[unlikely]] {
      sink.grow(sink);
      out.keys = sink.keys;
      out.edges = sink.edges;
      out.capacity = sink.capacity;
    }
    pack<Model>(next, out.keys + (out.count * words));
    if (out.edges != nullptr) out.edges[out.count] = {move.cost, move.again, move.prefer};
    if constexpr (requires { Model::has_chance; }) {
      if (sink.odds != nullptr) sink.odds[out.count] = odds;
    }
    ++out.count;
  };
  for (Size i = 0; i < count; ++i) {
    const auto state = unpack<Model>(keys + (i * words));
    bool over = false;
    if constexpr (HasOutcome<Model>) over = model.outcome(state).over;
    if (!over) list_moves<How>(model, state, emit);
    if (out.ends != nullptr) out.ends[i] = out.count;
  }
  sink.count = out.count;
}

template <class Model>
Facts facts_of(const Model& model, const typename Model::State& state, Questions asked) {
  Facts facts{};
  if ((asked & ask_ending) != 0) {
    if constexpr (HasOutcome<Model>) {
      const Outcome outcome = model.outcome(state);
      facts.over = outcome.over;
      facts.score = outcome.over ? outcome.score : stuck_outcome(model, state).score;
    } else {
      facts.over = model.is_goal(state);
    }
  }
  if constexpr (requires { model.is_dead(state); }) {
    if ((asked & ask_dead) != 0) facts.dead = model.is_dead(state);
  }
  if constexpr (requires { model.estimate(state); }) {
    if ((asked & ask_estimate) != 0 && !facts.dead) facts.estimate = static_cast<Cost>(model.estimate(state));
  }
  if constexpr (requires { model.progress(state); }) {
    if ((asked & ask_progress) != 0) facts.progress = static_cast<Score>(model.progress(state));
  }
  return facts;
}

template <class Model>
void evaluate_batch(const Model& model, const Word* keys, Size count, Questions asked, Facts* facts) {
  for (Size i = 0; i < count; ++i) facts[i] = facts_of(model, unpack<Model>(keys + (i * words_of<Model>)), asked);
}

template <class Model>
void fold_batch(const Model& model, Word* keys, Size count) {
  for (Word* key = keys; count > 0; --count, key += words_of<Model>) {
    pack<Model>(canonical_of(model, unpack<Model>(key)), key);
  }
}

}  // namespace ramify::detail
