// Presents a C++ struct to the searches.
#pragma once

#include <cstddef>
#include <ramify/kernel/batch.hpp>
#include <ramify/model/concepts.hpp>
#include <ramify/model/space.hpp>

namespace ramify::detail {

template <class Model>
Key key_of(const typename Model::State& state) {
  Key key(words_of<Model>);
  pack<Model>(state, key.data());
  return key;
}

template <class Model>
constexpr Traits traits_of(bool fold) {
  Traits traits{.words = words_of<Model>, .game = Game<Model>, .unit_cost = Game<Model>};
  if constexpr (requires { Model::scored; }) traits.scored = Model::scored;
  if constexpr (requires { Model::unit_cost; }) traits.unit_cost = Model::unit_cost;
  traits.folds = fold && requires(const Model& model) { model.canonical(model.start()); };
  traits.has_dead = requires(const Model& model) { model.is_dead(model.start()); };
  traits.has_estimate = requires(const Model& model) { model.estimate(model.start()); };
  traits.has_bounds = requires(const Model& model) { model.bounds(model.start()); };
  traits.has_progress = requires(const Model& model) { model.progress(model.start()); };
  return traits;
}

template <class Model>
Move nth_move(const Model& model, const typename Model::State& state, std::size_t n) {
  Move found;
  model.moves(state, [&](const typename Model::State& /*next*/, const Move& move = {}) {
    if (n-- == 0) found = move;
  });
  return found;
}

/// The model must outlive the space.
template <class Model>
class ModelSpace final : public Space {
 public:
  explicit ModelSpace(const Model& model, bool fold = true)
      : Space(traits_of<Model>(fold), key_of<Model>(model.start())), model_(model) {}

  void expand(const Word* keys, std::size_t count, Listing how, Sink& sink) const override {
    if (how == Listing::folded && traits().folds) {
      expand_batch<Listing::folded>(model_, keys, count, sink);
    } else {
      expand_batch<Listing::declared>(model_, keys, count, sink);
    }
  }

  void evaluate(const Word* keys, std::size_t count, Questions asked, Facts* facts) const override {
    evaluate_batch(model_, keys, count, asked, facts);
  }

  void canonicalize(Word* keys, std::size_t count) const override {
    if (traits().folds) fold_batch(model_, keys, count);
  }

  Bounds bounds(const Word* key) const override {
    if constexpr (traits_of<Model>(false).has_bounds) {
      return model_.bounds(unpack<Model>(key));
    } else {
      return Space::bounds(key);
    }
  }

 private:
  const Model& model_;
};

}  // namespace ramify::detail
