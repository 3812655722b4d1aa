// A question about a rules file, and the answers that the command line reports.
#pragma once

#include <memory>
#include <optional>
#include <ramify/model/options.hpp>
#include <ramify/model/results.hpp>
#include <string>
#include <vector>

#include "backend/space.hpp"
#include "plan/players.hpp"

namespace ramify {

using detail::Key;
using detail::Meter;

struct Task {
  std::shared_ptr<const rules::Program> program;
  Key start;
  Options options;
  bool hints = true;
  bool shortest = false;  ///< `--shortest`: prove the optimum even where a model's default is a quick answer.
  backend::Engine engine = backend::Engine::automatic;

  std::unique_ptr<detail::Space> space(Meter& meter, backend::Folding folding = backend::Folding::all) const {
    return backend::open_space(*program, start, meter, {hints, folding, engine});
  }
  /// For what handles chance. Without any, it is the same space.
  std::unique_ptr<detail::Space> outcome_space(Meter& meter, backend::Folding folding = backend::Folding::all) const {
    return backend::open_space(*program, start, meter, {hints, folding, engine, true});
  }
};

struct PuzzleAnswer : Result {
  /// The positions from the start to the goal. They are replayed against the rules before they are shown.
  std::vector<Key> path;
  bool optimal = false;
  Cost at_least = 0;
};

struct ValuedLabel {
  std::string move;
  Value value;  ///< For the player who makes the move, and counting it.
};

struct GameAnswer : Result {
  Value value;
  bool has_distances = true;
  std::optional<std::string> best;
  std::vector<ValuedLabel> moves;      ///< If they were asked for.
  std::vector<rules::LegalMove> line;  ///< If it was asked for.
};

struct GameQuestion {
  bool each = false;
  bool line = false;
};

}  // namespace ramify
