// Runs a game's plan.
#pragma once

#include <functional>
#include <memory>
#include <ramify/game/alphabeta.hpp>
#include <ramify/game/minimax.hpp>
#include <ramify/game/proof_number.hpp>
#include <ramify/game/retrograde.hpp>
#include <ramify/game/space_adapter.hpp>
#include <ramify/plan/choose.hpp>
#include <stdexcept>
#include <string>
#include <utility>

namespace ramify::detail {

/// The searches that a caller may have faster code for than the `Space` gives.
struct GameEngines {
  AlphaBetaKernel kernel;
  std::function<std::unique_ptr<GameSolver>()> retrograde;  ///< Optional.
};

/// Alpha-beta or proof-number search, until the game proves to be one for another search.
class Handover final : public GameSolver {
 public:
  Handover(const Space& space, GameEngines engines, const Options& options, Meter& meter)
      : space_(space), retrograde_(std::move(engines.retrograde)), weak_(options.weak), meter_(meter) {
    // A game this long can be solved only if it is narrow, and then each position is best searched just once.
    const SearchPoolSettings settings{.longest_path = options.algorithm == Algorithm::automatic ? 1024 : SIZE_MAX};
    if (options.algorithm == Algorithm::proof) {
      algorithm_ = Algorithm::proof;
      weak_ = true;
      solver_ = std::make_unique<ProofNumberSearch>(space, meter);
    } else {
      solver_ = std::make_unique<AlphaBeta>(std::move(engines.kernel), meter, weak_, settings);
    }
  }

  bool has_distances() const override { return !space_.traits().scored && !weak_; }
  void describe(Result& result) const override {
    for (const std::string& hint : earlier_.assumes) assume(result, hint);
    if (solver_) solver_->describe(result);
    result.stats.algorithm = algorithm_;
    if (!why_.empty()) result.stats.why = why_;
  }

  Value value(const Key& position) override {
    const Value value = ask([&] { return solver_->value(position); });
    return {value.score, has_distances() ? value.plies : 0};
  }

  bool achieves(const Key& next, bool again, const Value& wanted) override {
    return ask([&] {
      return cuts_off() ? solver_->achieves(next, again, wanted) : GameSolver::achieves(next, again, wanted);
    });
  }

  std::optional<bool> achieves_within(const Key& next, bool again, const Value& wanted, std::uint64_t effort) override {
    return ask([&] {
      return cuts_off() ? solver_->achieves_within(next, again, wanted, effort)
                        : GameSolver::achieves(next, again, wanted);
    });
  }

  std::uint64_t patience() const override { return solver_ ? solver_->patience() : 0; }
  void resume(SavedTable& saved) override { solver_->resume(saved); }
  void save() override {
    if (solver_) solver_->save();
  }

  Bounds glance(const Key& position, double seconds) override {
    return solver_ ? solver_->glance(position, seconds) : GameSolver::glance(position, seconds);
  }

 private:
  bool cuts_off() const { return algorithm_ == Algorithm::alphabeta || algorithm_ == Algorithm::proof; }

  template <class Question>
  auto ask(const Question& question) -> decltype(question()) {
    while (true) {
      try {
        if (!solver_ && algorithm_ == Algorithm::minimax) solver_ = std::make_unique<Minimax>(space_, meter_);
        if (!solver_) solver_ = retrograde_();
        const auto answer = question();
        answered_ = true;
        return answer;
      } catch (const GameLoops&) {
        if (algorithm_ == Algorithm::retrograde) throw;
        hand_to(Algorithm::retrograde, "play can go round in circles");
      } catch (const PathTooLong&) {
        hand_to(Algorithm::minimax, "the game is too long for cut-offs to pay");
      }
    }
  }

  void hand_to(Algorithm algorithm, const char* why) {
    if (answered_ && solver_) solver_->describe(earlier_);
    solver_.reset();
    algorithm_ = algorithm;
    why_ = why;
  }

  const Space& space_;
  std::function<std::unique_ptr<GameSolver>()> retrograde_;
  bool weak_;
  Meter& meter_;
  Algorithm algorithm_ = Algorithm::alphabeta;
  std::string why_;
  std::unique_ptr<GameSolver> solver_;
  bool answered_ = false;
  Result earlier_;  ///< What the answers given before a handover rest on.
};

/// A solver for the positions in reach of the start. The space and the meter must outlive it.
/// Names the algorithm in `stats` before any work that may throw `Stopped`; `describe` tells if it has changed.
inline std::unique_ptr<GameSolver> search_game(const Space& space, GameEngines engines, const Options& options,
                                               Meter& meter, Stats& stats) {
  if (!engines.retrograde) engines.retrograde = [&] { return std::make_unique<Retrograde>(space, meter); };
  const Stage stage = plan(question_of(options), space.traits(), {}, meter.budget()).plain;
  stats.algorithm = stage.algorithm;
  stats.why = stage.why;
  if (stats.algorithm == Algorithm::minimax) return std::make_unique<Minimax>(space, meter);
  if (stats.algorithm == Algorithm::retrograde) return engines.retrograde();
  if (stats.algorithm != Algorithm::alphabeta && stats.algorithm != Algorithm::proof) {
    throw std::invalid_argument(std::string(name_of(stats.algorithm)) + " cannot solve a game");
  }
  return std::make_unique<Handover>(space, std::move(engines), options, meter);
}

inline std::unique_ptr<GameSolver> search_game(const Space& space, const Options& options, Meter& meter, Stats& stats) {
  return search_game(space, {space_kernel(space), {}}, options, meter, stats);
}

}  // namespace ramify::detail
