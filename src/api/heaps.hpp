// The work of `ramify grundy`: the Sprague-Grundy values of a heap game, or of a position of impartial rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/arguments.hpp"
#include "heaps/grundy.hpp"

namespace ramify::api {

/// It stays in place, since its values refer to its game and its meter.
struct HeapValues : ramify::Result {
  /// Does the work, for an octal code or else `--subtract`, as far as `--up-to` and for the sum of `--heaps`.
  HeapValues(const std::optional<std::string>& code, const Arguments& arguments, const Request& request);

  heaps::HeapGame game;
  detail::Meter meter;
  heaps::Grundy grundy;
  heaps::Heap listed = 0;                       ///< How many heaps, from 0 on, have a value to show.
  std::optional<std::vector<heaps::Heap>> sum;  ///< If it was asked for and valued.
  std::optional<heaps::HeapMove> winning_move;
};

struct PositionNimber : Result {
  using Result::Result;

  Score nimber = 0;
  std::optional<std::string> best;  ///< None if the player to move loses.
};

PositionNimber grundy(const Problem& problem, const Request& request);

Record record_of(const HeapValues& values);
Record record_of(const PositionNimber& found);

}  // namespace ramify::api
