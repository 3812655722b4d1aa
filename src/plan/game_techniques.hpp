// What a game's rules reveal, and the searches that use it. docs/games.md describes them.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <ramify/plan/plan.hpp>

#include "games/placement.hpp"
#include "games/running_score.hpp"
#include "games/token_game.hpp"
#include "plan/rules_kernel.hpp"

namespace ramify {

class GameTechniques {
 public:
  /// Analyses the rules. The arguments must outlive it, and it must outlive its solver.
  GameTechniques(const Task& task, Meter& meter);
  GameTechniques(const GameTechniques&) = delete;
  GameTechniques& operator=(const GameTechniques&) = delete;
  ~GameTechniques() { solver.reset(); }

  std::vector<detail::Decision> taken;
  std::vector<detail::Decision> declined;

  /// A search for this kind of game, which is the first of those taken. It trusts no hint.
  std::unique_ptr<detail::GameSolver> solver;
  /// Failing that, help for alpha-beta on the rules.
  std::optional<Guidance> guidance;

 private:
  /// The work gives the reason for taking the technique, or throws `TooHard`.
  bool attempt(detail::Technique technique, const char* objection, const std::function<std::string()>& work);
  const rules::Operators& operators() const;
  std::string use_placement();
  std::string use_sums();
  std::string use_running_score();
  void guide();

  const Task& task_;
  const rules::Model& model_;
  Meter& meter_;
  std::optional<games::Placement> placement_;
  std::optional<games::TokenGame> tokens_;
  std::optional<games::RunningScore> score_;
};

}  // namespace ramify
