// The operations of `rules::Board`. Its width, its height and its cells may be a level's data.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "ir/lower/sets.hpp"
#include "rules/model/board.hpp"

namespace ramify::ir {

class Geometry {
 public:
  Geometry(Builder& builder, const rules::Board& board, bool from_level);

  std::size_t words() const { return words_; }
  Int places() const { return static_cast<Int>(board_.places()); }

  Set constant(const rules::CellSet& cells, bool from_level) const;
  Point cell(Scalar x, Scalar y) const;
  Point direction(Scalar x, Scalar y) const;
  /// The place must be a cell's.
  Point at(Scalar place) const;
  Point step(const Point& from, const Point& by) const;
  Point scale(Scalar times, const Point& by) const;
  Scalar same(const Point& a, const Point& b) const;

  Scalar has(const Point& cell, const Set& set) const;
  Scalar size(const Set& set) const { return builder_.narrow(sets::size(set), {0, places()}); }
  /// These trap where there is no such cell.
  Scalar place_of(const Point& cell) const;
  Set single(const Point& cell) const;
  Point first(const Set& set) const;
  Scalar rank(const Point& cell, const Set& set) const;

  Set row(Scalar y) const;
  Set column(Scalar x);
  Set shift(const Set& set, const Point& by);
  Set ray(const Point& from, const Point& by, const Set& within);
  Scalar has_line(const Set& set, Scalar length);
  /// Takes a direction, and the cells that a step that way may enter if those are not all.
  using Step = std::function<void(const Point&, const std::optional<Set>&)>;
  /// Calls `step` for each direction, in code that carries the first argument.
  using Steps = std::function<void(const Carried&, const Step&)>;
  Set flood(const Set& seed, const Set& within, const Steps& for_steps);
  /// The same for one direction, with no loop. None if the board is too large for that to pay.
  std::optional<Set> flood_along(const Set& seed, const Set& within, const Point& by);

  /// Visits the members in reading order. `carried` and `done` are as for `Builder::loop`.
  void for_each(const Set& set, const Carried& carried, Scalar* done,
                const std::function<void(const Point&)>& visit) const;

  Scalar table_of(const std::vector<rules::CellSet>& sets) const;
  Set load(Scalar table, Scalar row) const;

 private:
  Scalar coordinate(Scalar value) const;
  Scalar inside(const Point& cell) const;
  Scalar on_board(const Point& cell) const;
  Set left_of(Scalar x);
  Set staying(const Set& set, Scalar across);
  Set slide(const Set& set, const Point& by);
  std::optional<Set> line(const Point& from, const Point& by);

  Builder& builder_;
  const rules::Board& board_;
  std::size_t words_;
  Scalar width_;
  Scalar height_;
  Set cells_;
  bool is_rectangle_;
  std::optional<Scalar> columns_;
  std::map<std::pair<Range, Range>, Scalar> lines_;  ///< By the ranges of a direction's x and y.
};

}  // namespace ramify::ir
