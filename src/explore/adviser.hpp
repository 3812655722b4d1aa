// Chooses moves for `ramify play`: perfectly where the budget allows, and sensibly where it does not.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/positions.hpp"

namespace ramify::explore {

struct Advice {
  std::optional<std::size_t>
      move;  ///< Its place among the legal moves, or with chance the choices. None in a puzzle that was not solved.
  std::string outlook;  ///< What it leads to, if that is proved.
  std::string stopped;  ///< Why the search did not finish, if it did not.
};

/// Runs the work while the user can see the meter and interrupt it.
using Watch = std::function<void(const Meter&, const std::function<void()>&)>;

/// The subject's budget applies to each question afresh.
class Adviser {
 public:
  Adviser(Subject subject, Watch watch) : subject_(std::move(subject)), watch_(std::move(watch)) {}

  /// For the last position of a play, which must have moves. Throws `Stopped` only when it is interrupted.
  Advice advise(const std::vector<Key>& play);

 private:
  /// What is known from one position on, under one budget.
  struct Session {
    Subject subject;
    Meter meter;
    Positions positions;
    chance::Oracle oracle;

    Session(Subject from, const Key& start);
  };

  Advice advise_game(const std::vector<Key>& play);
  Advice ask_oracle(const Key& position) const;
  Advice advise_with_chance(const Key& position);
  Advice advise_puzzle(const Key& position);

  Subject subject_;
  Watch watch_;
  std::unique_ptr<Session> session_;
  PuzzleAnswer solution_;  ///< The latest, which serves for as long as the player follows it.
};

}  // namespace ramify::explore
