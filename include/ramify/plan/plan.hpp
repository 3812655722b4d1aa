// What the chooser is told, and what it decides. docs/search.md describes the techniques.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <ramify/model/options.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::detail {

enum class Aim : std::uint8_t { solve, count };

struct Question {
  Aim aim = Aim::solve;
  Algorithm algorithm = Algorithm::automatic;
  Seen seen = Seen::automatic;
  bool any = false;
  bool at_scale = false;  ///< The layers are on disk, or shared among ranks.
};

inline Question question_of(const Options& options, Aim aim = Aim::solve, bool at_scale = false) {
  return {aim, aim == Aim::count ? Algorithm::automatic : options.algorithm, options.seen, options.any, at_scale};
}

/// What is sure to survive a technique. Each keeps all that the later ones do.
enum class Keeps : std::uint8_t { every_position, every_cheapest, one_cheapest, any_solution };

constexpr std::string_view name_of(Keeps keeps) {
  constexpr std::array<std::string_view, 4> names{"every position", "every cheapest solution", "one cheapest solution",
                                                  "some solution"};
  return names.at(static_cast<std::size_t>(keeps));
}

enum class Technique : std::uint8_t {
  // These serve whichever search runs.
  symmetry,
  progress,
  heuristic,
  dead_ends,
  value_bounds,
  transposition_table,
  simplification,
  // These bring a search of their own.
  specialist,
  implied_progress,
  invariants,
  commuting_moves,
  backtracking,
  automorphisms,
  stubborn_sets,
  matching,
  abstractions,
  piece_by_piece,
  pattern_databases,
  beams,
  depth_first_probe,
  reverse_moves,
  ranks,
  // For games.
  move_ordering,
  running_score,
  placement,
  sums,
  proof_numbers,
  key,
  leaps,
};

struct TechniqueFacts {
  std::string_view name;
  Keeps keeps;
};

constexpr TechniqueFacts facts_of(Technique technique) {
  constexpr auto facts = std::to_array<TechniqueFacts>({
      {"symmetry", Keeps::every_position},
      {"progress", Keeps::every_position},
      {"heuristic", Keeps::every_cheapest},
      {"dead ends", Keeps::every_cheapest},
      {"value bounds", Keeps::one_cheapest},
      {"transposition table", Keeps::one_cheapest},
      {"simplification", Keeps::one_cheapest},
      {"specialist", Keeps::one_cheapest},
      {"implied progress", Keeps::one_cheapest},
      {"invariants", Keeps::every_cheapest},
      {"commuting moves", Keeps::one_cheapest},
      {"backtracking", Keeps::every_cheapest},
      {"automorphisms", Keeps::one_cheapest},
      {"stubborn sets", Keeps::one_cheapest},
      {"matching", Keeps::every_cheapest},
      {"abstractions", Keeps::every_cheapest},
      {"piece by piece", Keeps::any_solution},
      {"pattern databases", Keeps::one_cheapest},
      {"beam search", Keeps::any_solution},
      {"depth-first probe", Keeps::any_solution},
      {"reverse moves", Keeps::one_cheapest},
      {"ranks", Keeps::every_position},
      {"move ordering", Keeps::every_position},
      {"running score", Keeps::one_cheapest},
      {"placement", Keeps::one_cheapest},
      {"sums", Keeps::one_cheapest},
      {"proof numbers", Keeps::one_cheapest},
      {"key", Keeps::one_cheapest},
      {"leaps", Keeps::one_cheapest},
  });
  return facts.at(static_cast<std::size_t>(technique));
}

/// Whether a technique suits a model, whatever the question.
struct Offer {
  enum class Fit : std::uint8_t {
    none,    ///< It does not apply.
    unsure,  ///< It applies, but the plain search may well be quicker.
    good,
  };

  Technique technique = Technique::specialist;
  Fit fit = Fit::good;
  std::string reason;                          ///< For the user: why it suits, or why not.
  Algorithm algorithm = Algorithm::automatic;  ///< The search that it brings.
  std::uint64_t after = 0;                     ///< It is not worth starting before the plain search has made so many.
};

using Offers = std::vector<Offer>;

inline constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

struct Stage {
  Algorithm algorithm = Algorithm::automatic;
  std::string why;
  std::optional<Technique> technique = std::nullopt;  ///< None for a plain search.
  std::uint64_t after = 0;          ///< Positions of the plain search; `unlimited`: once that is out of memory.
  std::uint64_t limit = unlimited;  ///< In nodes; for a beam, its width.
};

/// A technique that was taken or declined.
struct Decision {
  Technique technique;
  std::string reason;

  std::string_view name() const { return facts_of(technique).name; }
  std::string_view keeps() const { return name_of(facts_of(technique).keeps); }
};

struct Plan {
  Stage plain;                    ///< It runs throughout, and answers unless a stage does.
  std::vector<Stage> stages;      ///< In order. Each may settle the question, or give way.
  std::optional<Stage> fallback;  ///< If all else runs out of memory.
  std::vector<Decision> taken;
  std::vector<Decision> declined;

  /// The search that is expected to answer.
  const Stage& search() const {
    for (const Stage& stage : stages) {
      if (stage.limit == unlimited && stage.after != unlimited) return stage;
    }
    return plain;
  }
};

}  // namespace ramify::detail
