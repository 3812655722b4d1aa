// Chooses moves for `ramify play`: perfectly where the budget allows, and sensibly where it does not.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/subject.hpp"

namespace ramify::explore {

struct Advice {
  std::optional<std::size_t> move;  ///< Its place among the legal moves. None in a puzzle that was not solved.
  std::string outlook;              ///< What it leads to, if that is proved.
  std::string stopped;              ///< Why the search did not finish, if it did not.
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
  /// An oracle that starts from one position, and what it refers to.
  struct Session {
    Session(Task base, const Key& start) : task(std::move(base)), meter(task.options.budget) { task.start = start; }

    Task task;
    Meter meter;
    std::unique_ptr<detail::Oracle> oracle;
  };

  Advice advise_game(const std::vector<Key>& play);
  Advice ask_oracle(const Key& position);
  Advice advise_puzzle(const Key& position);

  Subject subject_;
  Watch watch_;
  std::unique_ptr<Session> session_;
  PuzzleAnswer solution_;  ///< The latest, which serves for as long as the player follows it.
};

/// A move that wins, or else one that does not lose, within a few plies.
std::size_t look_ahead(const rules::Program& program, const Key& position);

}  // namespace ramify::explore
