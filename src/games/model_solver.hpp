// Alpha-beta on a C++ model of a rules file's game.
#pragma once

#include <functional>
#include <ramify/game/alphabeta.hpp>
#include <ramify/game/space_adapter.hpp>
#include <ramify/model/model_space.hpp>
#include <string>
#include <utility>

namespace ramify::games {

/// The model's abilities are theorems about the game, so it assumes no hint.
template <class Model>
class ModelSolver final : public detail::ForwardingSolver {
 public:
  using Read = std::function<typename Model::State(const Model&, const detail::Key&)>;

  /// `read` takes the rules' positions.
  ModelSolver(Model model, Read read, std::string name, bool weak, std::uint64_t patience, detail::Meter& meter)
      : model_(std::move(model)),
        read_(std::move(read)),
        patience_(patience),
        search_(kernel(std::move(name)), meter, weak) {}

  std::uint64_t patience() const override { return patience_; }

 private:
#ifdef __x86_64__
  [[gnu::flatten, gnu::target("avx2,bmi,bmi2,popcnt")]] static detail::Pause advance_with_avx2(
      const Model& model, detail::SearchState& probe) {
    return detail::advance_probe(model, probe);
  }
#endif

  detail::AlphaBetaKernel kernel(std::string name) const {
    detail::AlphaBetaKernel made = detail::model_kernel(model_);
    made.assumes.clear();
    made.name = std::move(name);
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
      made.advance = [this](detail::SearchState& probe) { return advance_with_avx2(model_, probe); };
#endif
    return made;
  }

  detail::GameSolver& inner() const override { return search_; }
  detail::Key translate(const detail::Key& position) const override {
    return detail::key_of<Model>(read_(model_, position));
  }

  Model model_;
  Read read_;
  std::uint64_t patience_;
  mutable detail::AlphaBeta search_;
};

}  // namespace ramify::games
