// What is to be drawn, explored or played.
#pragma once

#include <functional>
#include <memory>
#include <ramify/game/oracle.hpp>
#include <string>

#include "catalog/entry.hpp"
#include "solve/task.hpp"

namespace ramify::explore {

/// The task and the meter must outlive the oracle.
using OpenOracle = std::function<std::unique_ptr<detail::Oracle>(const Task&, Meter&, Stats&)>;

struct Subject {
  Task task;
  std::shared_ptr<const catalog::Entry> entry;
  OpenOracle open_oracle;

  const rules::Program& program() const { return *task.program; }
  std::string write(const Key& position) const { return entry->write(program(), position); }
  /// The model's name and its start.
  std::string title() const { return program().name() + ' ' + write(task.start); }
};

inline std::string player_name(int player) { return player == 0 ? "A" : "B"; }

/// The player who gains by a score that is not 0 and is the mover's.
inline int winner_of(Score score, int mover) { return score > 0 ? mover : 1 - mover; }

}  // namespace ramify::explore
