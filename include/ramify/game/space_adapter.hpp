// Alpha-beta's inner loop for a C++ struct, and for any game behind a `Space`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <ramify/game/search_runner.hpp>
#include <ramify/kernel/alphabeta.hpp>
#include <ramify/model/space.hpp>

namespace ramify::detail {

/// What the table is to know a canonical position by, in place of itself.
struct TableKeys {
  std::size_t words = 0;
  std::function<void(const Word* position, Word* key)> write;
};

/// The counterpart of `GameAdapter`. It is not for many threads.
class SpaceAdapter {
 public:
  SpaceAdapter(const Space& space, const TableKeys& keys) : space_(space), keys_(keys), children_(space) {}

  bool scored() const { return space_.traits().scored; }
  static constexpr bool learns() { return true; }
  Size state_words() const { return space_.words(); }
  Size key_words() const { return keys_.write ? keys_.words : space_.words(); }

  Bounds rate(const Word* position) const { return rating(position, space_.facts(position, ask_ending)); }

  template <class Take>
  void expand(const Word* position, const Take& take) const {
    children_.expand(position, 1, Listing::declared);
    const auto facts = children_.evaluate(ask_ending);
    for (std::size_t i = 0; i < facts.size(); ++i) {
      const auto write = [&](Word* words) { std::copy_n(children_.key(i), space_.words(), words); };
      const auto count = [&] { return space_.facts(children_.key(i), ask_estimate).estimate; };
      const Edge& edge = children_.edge(i);
      if (!take(MacroMove{1, edge.again, edge.prefer, edge.cost}, rating(children_.key(i), facts[i]), write, count))
        return;
    }
  }

  static bool wins_at_once(const Word* /*position*/) { return false; }
  static Bounds examine(const Word* /*position*/, Bounds /*window*/) { return {-unbounded, unbounded}; }
  static Score lead(const Word* /*position*/) { return 0; }
  Score stuck_score(const Word* position) const { return space_.facts(position, ask_ending).score; }

  void write_key(const Word* position, Word* key) const {
    if (keys_.write) {
      keys_.write(space_.folded({position, position + space_.words()}).data(), key);
    } else {
      std::copy_n(position, space_.words(), key);
      space_.canonicalize(key, 1);
    }
  }

  static Score guess(const Word* /*position*/) { return 0; }

 private:
  Bounds rating(const Word* position, const Facts& facts) const {
    return facts.over ? final_rating(facts.score, scored()) : as_ratings(space_.bounds(position), scored());
  }

  const Space& space_;
  const TableKeys& keys_;
  mutable Children children_;
};

/// The space must outlive the kernel.
inline AlphaBetaKernel space_kernel(const Space& space, const TableKeys& keys = {}) {
  const auto advance = [&space, keys](SearchState& probe) {
    const SpaceAdapter game(space, keys);
    return NullWindowSearch(game, probe).advance();
  };
  AlphaBetaKernel kernel{space.words(), keys.write ? keys.words : space.words(), space.traits().scored, advance, {}};
  if (space.traits().folds) kernel.assumes.emplace_back("symmetry");
  if (space.traits().has_bounds) kernel.assumes.emplace_back("bounds");
  if (keys.write) kernel.assumes.emplace_back("key");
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
