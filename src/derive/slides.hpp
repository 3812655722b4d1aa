// Sliding puzzles. A move shifts one piece, so patterns that count only their own pieces' moves add up.
#pragma once

#include <vector>

#include "derive/permutation_puzzle.hpp"
#include "derive/slot_graph.hpp"

namespace ramify::derive {

/// Its `pieces` are all but the blank.
class Slides final : public PermutationPuzzle {
 public:
  /// `operators` lists, for each arc of the graph, the moves of the task that take it.
  Slides(const GroundTask& task, Key start, SlotGraph graph, std::vector<std::vector<const Operator*>> operators,
         std::vector<Piece> pieces, Piece blank);

  std::optional<std::string> unsolvability_proof() const override;
  bool is_additive() const override { return true; }
  std::vector<Pattern> patterns(std::size_t size) const override;
  double positions(const Pattern& pattern) const override;
  std::unique_ptr<Abstraction> abstraction(const Pattern& pattern, const Meter& meter) const override;
  void measure(const Abstraction& abstraction, Meter& meter, std::uint8_t* depths) const override;
  detail::MoveAutomaton automaton(Meter& meter, std::size_t positions) const override;
  std::unique_ptr<detail::IdaIteration> iteration(std::span<const PatternDatabase> databases,
                                                  detail::MoveFilter filter) const override;
  std::optional<std::vector<unsigned>> any_solution(Meter& meter) const override;
  std::vector<Key> path(detail::MoveSpan moves) const override;

 private:
  /// The slots that the pattern's pieces cover, and those that the blank can reach without moving one.
  using Frame = std::array<Word, 2>;

  std::string setting() const override;
  bool has_one_goal() const;
  Frame frame_of(Word covered, Slot blank) const;
  std::optional<Spot> spot_of(const PatternDatabase& database, const std::vector<Place>& places, Slot blank) const;

  const GroundTask& task_;
  Key start_;
  SlotGraph graph_;
  std::vector<std::vector<const Operator*>> operators_;
  Piece blank_;
};

}  // namespace ramify::derive
