// Alpha-beta's inner loop for a C++ struct, and for any game behind a `Space`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <ramify/game/search_runner.hpp>
#include <ramify/kernel/alphabeta.hpp>
#include <ramify/model/space.hpp>

namespace ramify::detail {

/// The counterpart of `GameAdapter`. It is not for many threads.
class SpaceAdapter {
 public:
  explicit SpaceAdapter(const Space& space) : space_(space), children_(space) {}

  bool scored() const { return space_.traits().scored; }
  static constexpr bool learns() { return true; }
  Size state_words() const { return space_.words(); }
  Size key_words() const { return space_.words(); }

  Bounds rate(const Word* position) const { return rating(position, space_.facts(position, ask_ending)); }

  template <class Take>
  void expand(const Word* position, const Take& take) const {
    children_.expand(position, 1, Listing::declared);
    const auto facts = children_.evaluate(ask_ending);
    for (std::size_t i = 0; i < facts.size(); ++i) {
      const auto write = [&](Word* words) { std::copy_n(children_.key(i), space_.words(), words); };
      const Edge& edge = children_.edge(i);
      if (!take(MacroMove{1, edge.again, edge.prefer, edge.cost}, rating(children_.key(i), facts[i]), write)) return;
    }
  }

  static bool wins_at_once(const Word* /*position*/) { return false; }
  static Bounds examine(const Word* /*position*/, Bounds /*window*/) { return {-unbounded, unbounded}; }
  static Score lead(const Word* /*position*/) { return 0; }
  Score estimate(const Word* position) const { return space_.facts(position, ask_estimate).estimate; }
  Score stuck_score(const Word* position) const { return space_.facts(position, ask_ending).score; }

  void write_key(const Word* position, Word* key) const {
    std::copy_n(position, space_.words(), key);
    space_.canonicalize(key, 1);
  }

  static Score guess(const Word* /*position*/) { return 0; }

 private:
  Bounds rating(const Word* position, const Facts& facts) const {
    return facts.over ? final_rating(facts.score, scored()) : as_ratings(space_.bounds(position), scored());
  }

  const Space& space_;
  mutable Children children_;
};

/// The space must outlive the kernel.
inline AlphaBetaKernel space_kernel(const Space& space) {
  const auto advance = [&space](SearchState& probe) {
    const SpaceAdapter game(space);
    return NullWindowSearch(game, probe).advance();
  };
  AlphaBetaKernel kernel{space.words(), space.words(), space.traits().scored, advance, {}};
  if (space.traits().folds) kernel.assumes.emplace_back("symmetry");
  if (space.traits().has_bounds) kernel.assumes.emplace_back("bounds");
  return kernel;
}

/// The model must outlive the kernel.
template <class Model>
AlphaBetaKernel model_kernel(const Model& model) {
  const auto advance = [&model](SearchState& probe) { return advance_probe(model, probe); };
  AlphaBetaKernel kernel{words_of<Model>, GameAdapter<Model>::key_words(), IsScored<Model>, advance, {}};
  if (HasKey<Model> || requires { model.canonical(model.start()); }) kernel.assumes.emplace_back("symmetry");
  if (HasBounds<Model> || HasRatings<Model> || HasLeaps<Model>) kernel.assumes.emplace_back("bounds");
  return kernel;
}

}  // namespace ramify::detail
