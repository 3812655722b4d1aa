// A game as alpha-beta sees it. This game serves a C++ struct or compiled rules, and is where their
// optional abilities are found; docs/games.md lists them.
#pragma once

#include <ramify/kernel/batch.hpp>
#include <ramify/kernel/rating.hpp>

namespace ramify::detail {

template <class Model>
concept IsScored = Model::scored;
template <class Model>
concept HasBounds = requires(const Model& model, const typename Model::State& state) { model.bounds(state); };
template <class Model>
concept HasRatings = requires(const Model& model, const typename Model::State& state) { model.ratings(state); };
template <class Model>
concept HasKey = requires(const Model& model, const typename Model::State& state) { model.key(state); };
template <class Model>
concept HasGuess = requires(const Model& model, const typename Model::State& state) { model.guess(state); };
template <class Model>
concept HasLeaps = requires(const Model& model, const typename Model::State& state,
                            bool (*take)(const typename Model::State&, const MacroMove&)) { model.leaps(state, take); };

/// What the table knows a position by, in the shape that `pack` takes.
template <class Model>
struct TableKey {
  static auto of(const Model& model, const typename Model::State& state = {}) {
    if constexpr (HasKey<Model>) {
      return model.key(state);
    } else {
      return canonical_of(model, state);
    }
  }

  using State = decltype(of(*static_cast<const Model*>(nullptr)));
};

template <class Model>
class GameAdapter {
 public:
  using State = typename Model::State;

  explicit GameAdapter(const Model& model) : model_(model) {}

  static constexpr bool scored() { return IsScored<Model>; }
  /// A game that judges its own positions orders its moves better than experience does.
  static constexpr bool learns() { return !HasGuess<Model>; }
  static constexpr Size state_words() { return words_of<Model>; }
  static constexpr Size key_words() { return words_of<TableKey<Model>>; }

  /// What is known without search.
  Bounds rate(const Word* position) const { return rate_state(unpack<Model>(position)); }

  /// Calls `take(leap, bounds, write, count)` for each move until it returns false. `write(words)` stores the child,
  /// and `count()` gives its `estimate`.
  template <class Take>
  void expand(const Word* position, const Take& take) const {
    const auto offer = [&](const State& next, const MacroMove& leap) {
      return take(
          leap, rate_state(next), [&](Word* words) { pack<Model>(next, words); },
          [&] { return facts_of(model_, next, ask_estimate).estimate; });
    };
    if constexpr (HasLeaps<Model>) {
      model_.leaps(unpack<Model>(position), offer);
    } else {
      bool wanted = true;
      model_.moves(unpack<Model>(position), [&](const State& next, const Move& move = {}) {
        wanted = wanted && offer(next, {1, move.again, move.prefer, move.cost});
      });
    }
  }

  /// May miss a win. A game that rates its own positions has said so there.
  bool wins_at_once([[maybe_unused]] const Word* position) const {
    bool wins = false;
    if constexpr (!IsScored<Model> && !HasRatings<Model>) {
      model_.moves(unpack<Model>(position), [&](const State& next, const Move& move = {}) {
        if (wins) return;
        const Outcome outcome = model_.outcome(next);
        wins = outcome.over && (move.again ? outcome.score > 0 : outcome.score < 0);
      });
    }
    return wins;
  }

  /// What a costlier test proves, for a position that is about to be searched.
  Bounds examine([[maybe_unused]] const Word* position, [[maybe_unused]] Bounds window) const {
    if constexpr (requires { model_.slow_ratings(State{}, window); }) {
      return model_.slow_ratings(unpack<Model>(position), window);
    } else {
      return {-unbounded, unbounded};
    }
  }

  /// The mover's points so far, if the model's `key` leaves them out.
  Score lead([[maybe_unused]] const Word* position) const {
    if constexpr (requires(const State& state) { model_.banked(state); }) {
      return model_.banked(unpack<Model>(position));
    } else {
      return 0;
    }
  }

  Score stuck_score(const Word* position) const { return stuck_outcome(model_, unpack<Model>(position)).score; }

  void write_key(const Word* position, Word* key) const {
    pack<TableKey<Model>>(TableKey<Model>::of(model_, unpack<Model>(position)), key);
  }

  Score guess([[maybe_unused]] const Word* position) const {
    if constexpr (HasGuess<Model>) {
      return model_.guess(unpack<Model>(position));
    } else {
      return 0;
    }
  }

 private:
  Bounds rate_state(const State& state) const {
    if (const Outcome outcome = model_.outcome(state); outcome.over) return final_rating(outcome.score, scored());
    Bounds known = any_rating(scored());
    if constexpr (HasRatings<Model>) known = model_.ratings(state);
    if constexpr (HasBounds<Model>) known = intersect(known, as_ratings(model_.bounds(state), scored()));
    return known;
  }

  const Model& model_;
};

}  // namespace ramify::detail
