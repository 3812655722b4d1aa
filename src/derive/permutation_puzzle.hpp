// Puzzles whose moves only carry pieces from slot to slot. Watching a few of the pieces and ignoring the rest
// gives a smaller puzzle, a pattern, whose distances never exceed the true ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <ramify/puzzle/deepening.hpp>
#include <ramify/puzzle/redundant.hpp>
#include <span>
#include <string>
#include <vector>

#include "derive/ground_task.hpp"
#include "derive/ranked_space.hpp"

namespace ramify::derive {

using Slot = std::uint8_t;

struct Place {
  Slot slot = 0;
  std::uint8_t twist = 0;

  friend auto operator<=>(const Place&, const Place&) = default;
};

/// A position is a goal when every piece is on one of its homes for that goal.
struct Piece {
  std::vector<Place> homes;  ///< For the first goal.
  Place at;
  std::vector<std::vector<Place>> other_homes = {};  // NOLINT(readability-redundant-member-init): may be omitted

  const std::vector<Place>& homes_for(std::size_t goal) const { return goal == 0 ? homes : other_homes[goal - 1]; }
  friend auto operator<=>(const Piece&, const Piece&) = default;
};

/// Some pieces, by their numbers.
using Pattern = std::vector<std::size_t>;

/// A pattern's positions and moves. It serves one problem after another, so it has a meter of its own.
struct Abstraction {
  Abstraction(std::size_t memory, std::size_t frame_words, std::size_t pieces)
      : meter({.threads = 1, .memory = memory}),
        space(meter, frame_words, factorial(pieces)),
        goals(meter),
        steps(meter) {}

  Meter meter;
  RankedSpace space;
  Buffer<Spot> goals;
  Buffer<std::uint32_t> steps;  ///< The links once more, if the search wants them laid out otherwise.
};

struct PatternDatabase {
  Pattern pattern;
  const Abstraction* abstraction;
  const std::uint8_t* depths;  ///< As `RankedSpace::sweep` writes them: 0 where no goal is in reach.
};

class PermutationPuzzle {
 public:
  PermutationPuzzle(const PermutationPuzzle&) = delete;
  PermutationPuzzle& operator=(const PermutationPuzzle&) = delete;
  virtual ~PermutationPuzzle() = default;

  /// In the order of their homes, so that their numbers do not depend on the start.
  const std::vector<Piece>& pieces() const { return pieces_; }
  std::size_t goals() const { return pieces_.empty() ? 1 : 1 + pieces_[0].other_homes.size(); }
  /// Whether the first goal gives each piece a slot of its own.
  bool has_distinct_pieces() const;
  bool has_one_arrangement() const { return goals() == 1 && has_distinct_pieces(); }
  /// Equal for patterns that have equal abstractions.
  std::string identity(const Pattern& pattern) const;

  /// In plain words, why no goal is in reach, if a parity shows it.
  virtual std::optional<std::string> unsolvability_proof() const = 0;
  /// Whether the patterns' distances add up. Otherwise the largest counts.
  virtual bool is_additive() const = 0;
  /// Patterns of at most `size` pieces to be used together. None if that size does not suit.
  virtual std::vector<Pattern> patterns(std::size_t size) const = 0;
  /// About how many positions the pattern has.
  virtual double positions(const Pattern& pattern) const = 0;
  virtual std::unique_ptr<Abstraction> abstraction(const Pattern& pattern, const Meter& meter) const = 0;
  virtual void measure(const Abstraction& abstraction, Meter& meter, std::uint8_t* depths) const = 0;
  /// Drops the redundant sequences of moves that a look at so many positions finds.
  virtual detail::MoveAutomaton automaton(Meter& meter, std::size_t positions) const = 0;
  /// The search from the start. Null if one of the patterns has no solution.
  virtual std::unique_ptr<detail::IdaIteration> iteration(std::span<const PatternDatabase> databases,
                                                          detail::MoveFilter filter) const = 0;
  /// Some solution, however long, if there is a quick way to one.
  virtual std::optional<std::vector<unsigned>> any_solution(Meter& /*meter*/) const { return std::nullopt; }
  /// The positions along these moves, the start first.
  virtual std::vector<Key> path(detail::MoveSpan moves) const = 0;

 protected:
  explicit PermutationPuzzle(std::vector<Piece> pieces);

  /// Everything but the pattern's own homes that shapes an abstraction.
  virtual std::string setting() const = 0;
  std::vector<Place> places_of(const Pattern& pattern) const;
  /// Visits every way to put the pattern's pieces on their homes.
  void for_each_goal(const Pattern& pattern, const Meter& meter,
                     const std::function<void(const std::vector<Place>&)>& visit) const;

 private:
  std::vector<Piece> pieces_;
};

/// A key as one byte for each slot.
inline std::uint8_t* bytes(Word* key) { return reinterpret_cast<std::uint8_t*>(key); }
inline const std::uint8_t* bytes(const Word* key) { return reinterpret_cast<const std::uint8_t*>(key); }

/// The rank of the order in which the places come, slot by slot.
Column column_of(const std::vector<Place>& places);
/// Whether the permutation takes an odd number of swaps.
bool is_odd(std::vector<Slot> targets);
double arrangements(std::size_t slots, std::size_t pieces);

/// Null unless every move slides a neighbour into the one blank, at a cost of 1. The task must outlive it.
std::unique_ptr<PermutationPuzzle> as_slides(const GroundTask& task, const Key& start);
/// Null unless every move is always legal, costs 1, and permutes and twists pieces. The task must outlive it.
std::unique_ptr<PermutationPuzzle> as_turns(const GroundTask& task, const Key& start);

}  // namespace ramify::derive
