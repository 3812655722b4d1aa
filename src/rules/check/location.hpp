// Finds the parts of state variables, as a file names them, in the flat arrays that hold them: see `Declared`.
#pragma once

#include <cstddef>
#include <optional>

#include "rules/check/expressions.hpp"

namespace ramify::rules {

/// A variable with some of its indices given. The last may be an index into a list.
struct Part {
  const Variable* variable = nullptr;
  std::size_t given = 0;

  bool is_array() const { return given < variable->declared.indices.size(); }
  bool is_list() const { return variable->declared.capacity && given == variable->declared.indices.size(); }
  /// Of an array.
  const Domain& next_index() const { return variable->declared.indices[given]; }
};

struct Location : Part {
  Expr first;  ///< The number of its first element.
  Place place;
};

/// None if the node is anything else. This checks nothing.
std::optional<Part> part_named(ExpressionChecker& checker, const Node& node);
/// The node must name a part.
Location location_of(ExpressionChecker& checker, const Node& node);

/// The element so far beyond the first, as it is held: an `Op::read`.
Expr element_at(ExpressionChecker& checker, const Location& location, Expr beyond);
/// Its value. That of an array is a list.
Expr load(ExpressionChecker& checker, Location location);
/// These are of an array or a list.
Expr length_at(ExpressionChecker& checker, const Location& location);
ExpressionChecker::Loop loop_at(ExpressionChecker& checker, Location location);
/// A list's last item. Its place is blamed if there is none.
Location last_at(ExpressionChecker& checker, Location list, Place place);

}  // namespace ramify::rules
