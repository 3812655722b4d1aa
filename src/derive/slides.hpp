// Sliding puzzles. A move shifts one piece, so patterns that count only their own pieces' moves add up.
#pragma once

#include <vector>

#include "derive/shuffle.hpp"
#include "derive/tray.hpp"

namespace ramify::derive {

/// Its `pieces` are all but the blank.
class Slides final : public Shuffle {
 public:
  /// `operators` lists, for each arc of the tray, the moves of the outline that take it.
  Slides(const Outline& outline, Key start, Tray tray, std::vector<std::vector<const Operator*>> operators,
         std::vector<Piece> pieces, Piece blank);

  std::optional<std::string> obstacle() const override;
  bool is_additive() const override { return true; }
  std::vector<Pattern> patterns(std::size_t size) const override;
  double positions(const Pattern& pattern) const override;
  std::unique_ptr<Chart> chart(const Pattern& pattern, const Meter& meter) const override;
  void measure(const Chart& chart, Meter& meter, std::uint8_t* depths) const override;
  detail::MoveAutomaton automaton(Meter& meter, std::size_t positions) const override;
  std::unique_ptr<detail::Descent> descent(std::span<const Database> databases,
                                           detail::MoveFilter filter) const override;
  std::optional<std::vector<unsigned>> any_solution(Meter& meter) const override;
  std::vector<Key> path(detail::MoveSpan moves) const override;

 private:
  /// The slots that the pattern's pieces cover, and those that the blank can reach without moving one.
  using Frame = std::array<Word, 2>;

  std::string setting() const override;
  bool has_one_goal() const;
  Frame frame_of(Word covered, Slot blank) const;
  std::optional<Spot> spot_of(const Database& database, const std::vector<Place>& places, Slot blank) const;

  const Outline& outline_;
  Key start_;
  Tray tray_;
  std::vector<std::vector<const Operator*>> operators_;
  Piece blank_;
};

}  // namespace ramify::derive
