// What the compiled API answers. docs/commands.md describes the fields, under their names in the JSON.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ramify/api/problem.hpp>
#include <ramify/model/meter.hpp>
#include <ramify/model/results.hpp>
#include <ramify/scale/job.hpp>
#include <string>
#include <utility>
#include <vector>

namespace ramify::analysis {
struct Findings;
}
namespace ramify::chance {
struct Census;
}
namespace ramify::detail {
struct Plan;
}
namespace ramify::figure {
struct Drawing;
}

namespace ramify::api {

/// `time`, `memory`, `depth` or `request`.
using Limit = detail::Limit;

/// The part that every search's result has.
struct Result : ramify::Result {
  explicit Result(Problem asked) : problem(std::move(asked)) {}

  /// The budget that stopped it, if one did.
  std::optional<Limit> limit() const;

  Problem problem;
  std::optional<scale::Usage> usage;  ///< If it ran on disk or across ranks.
  bool on_disk = false;
  std::string advice;  ///< How to get past the limit.
};

/// `stats` names the search and why it was chosen. The JSON has the stages, and each technique taken or declined.
struct Plan : Result {
  using Result::Result;

  std::shared_ptr<const detail::Plan> details;  ///< Null if it was stopped.
};

/// What best play gives the player to move, in rules with chance.
struct Prospect {
  double probability = 0;          ///< Of winning, or of reaching a goal.
  std::optional<double> expected;  ///< A game's score, or a puzzle's cost if its goal is certain.
  double tolerance = 0;            ///< A proved bound on the error of either.
};

/// The same figures exactly, as "77/80" or "1".
struct Fractions {
  std::string probability;
  std::optional<std::string> expected;
};

struct MoveValue {
  std::string move;
  Value value;             ///< For the player who makes the move, and counting it.
  Prospect prospect = {};  ///< With chance, in place of `value`.
};

struct ProofFile {
  std::string file;
  std::uint64_t bytes = 0;
  std::uint64_t positions = 0;  ///< That play can reach against its strategies.
};

struct Answer : Result {
  using Result::Result;

  /// A puzzle's solution, replayed against the rules; or a game's best line, if it was asked for.
  std::optional<Play> play;
  bool from_table = false;

  // Puzzles.
  bool optimal = false;
  Cost at_least = 0;
  std::optional<bool> unique;  ///< If it was asked.
  std::optional<Play> second;  ///< Another shortest solution, if `unique` is false.
  /// The name of the model's own notation for a solution, if it has one, and the solution in it.
  std::optional<std::pair<std::string, std::string>> transcript;

  // Games.
  Value value;
  bool has_distances = true;
  std::optional<std::string> best;
  std::optional<std::vector<MoveValue>> moves;  ///< If they were asked for.
  std::optional<ProofFile> proof;               ///< If it was asked for.

  // Puzzles and games with chance, which have `best` and `moves` too.
  std::optional<Prospect> prospect;
  std::optional<Fractions> exact;
};

/// `play` is the first solution found. Without one, the rest is empty.
struct Listing : Answer {
  explicit Listing(Answer first) : Answer(std::move(first)) {}

  std::optional<std::string> shortest_solutions;  ///< In decimal, or "infinite".
  std::uint64_t listed = 0;
};

struct Counts : Result {
  using Result::Result;

  std::uint64_t positions = 0;
  std::vector<std::uint64_t> by_depth;
  bool folded = false;  ///< They are counted up to symmetry.
};

/// A designer's report. Its figures are in its JSON.
struct Analysis : Result {
  using Result::Result;

  std::shared_ptr<const analysis::Findings> findings;
  /// A small game that is lost by whoever cannot move: its canonical value, with A as Left.
  std::optional<std::string> canonical;
  // With chance, these in its place.
  std::optional<Answer> start;
  std::shared_ptr<const chance::Census> census;
};

struct Tree : Result {
  using Result::Result;

  std::string bytes;  ///< In the format that was asked for.
  std::vector<std::string> remarks;
  std::shared_ptr<const figure::Drawing> drawing;  ///< Null for the explorer, which has the next two instead.
  std::size_t positions = 0;
  bool complete = false;
};

/// Positions that a symmetry joins count once.
struct TableInfo : Result {
  using Result::Result;

  std::string file;
  bool verified = false;    ///< It was read, not written.
  bool exhaustive = false;  ///< The check proved the values without the hints that they were found with.
  std::uint64_t bytes = 0;
  std::uint64_t positions = 0;
  Value start;
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;  ///< In a puzzle, the dead ends.
  std::uint64_t draws = 0;
  std::uint64_t longest = 0;  ///< In plies.
  Cost hardest = 0;
  // With chance, these in place of the figures from `start` on.
  std::optional<Prospect> prospect;
  std::shared_ptr<const chance::Census> census;
};

/// A position and its legal moves.
struct Choices {
  Problem problem;
  std::vector<LegalMove> moves;
};

/// A play that the rules allow.
struct Verified {
  Problem problem;
  Play play;
  bool complete = false;
  std::optional<std::string> winner;  ///< "A", "B" or "draw", if a game is over.
};

/// A proof that holds, unless it was stopped.
struct ProofInfo : Result {
  using Result::Result;

  ProofFile proof;
  Value value;  ///< Its plies are those of the longest play against the winner's strategy.
};

/// Rules whose ranges and hints held, unless it was stopped.
struct Checked : Result {
  using Result::Result;

  std::vector<std::string> hints;
  std::vector<std::string> symmetries;
  std::uint64_t positions = 0;
  bool exhaustive = false;
};

/// One object on one line, as `--json` prints it.
std::string to_json(const Plan& plan);
std::string to_json(const Answer& answer);
std::string to_json(const Listing& listing);
std::string to_json(const Counts& counts);
std::string to_json(const Analysis& analysis);
std::string to_json(const Tree& tree);
std::string to_json(const TableInfo& table);
std::string to_json(const Choices& choices);
std::string to_json(const Verified& verified);
std::string to_json(const ProofInfo& info);
std::string to_json(const Checked& checked);

}  // namespace ramify::api
