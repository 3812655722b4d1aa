// The language's values as words of the IR.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "ir/builder.hpp"

namespace ramify::ir {

/// A cell with its place on the board, or a direction with what it adds to a place. Dead code takes what is not used.
struct Point {
  Scalar x;
  Scalar y;
  Scalar place;
  bool on_board = false;
};

/// A bitboard. A set that is known to be small also has its members, so that a key can list them without a search.
struct Set {
  std::vector<Scalar> words;
  /// Different places in any order, among which `Layout::absent` stands for none.
  std::optional<std::vector<Scalar>> members = std::nullopt;
};

struct Lowered;

struct List {
  /// A range's items count up from `base`. The others are rows of words from that address on.
  enum Storage : std::uint8_t { range, tables, scratch };

  Scalar storage = range;
  Scalar base = 0;
  Scalar size = 0;
  bool is_stored = true;  ///< If not, it has only `size` and `items`.
  std::shared_ptr<const std::vector<Lowered>> items = nullptr;
  Range numbers = any_word;  ///< Holds its items, if they are numbers in scratch memory.

  bool is_range() const { return is_stored && storage == range; }
};

/// Every other type is a number.
struct Lowered : std::variant<Scalar, Point, Set, List> {
  using variant::variant;

  Scalar number() const { return std::get<Scalar>(*this); }
  const Point& point() const { return std::get<Point>(*this); }
  const Set& set() const { return std::get<Set>(*this); }
  const List& list() const { return std::get<List>(*this); }

  /// Its words, to be changed: it forgets what else it knew. A list must be stored.
  Carried carried();
  std::vector<Scalar> words() const;
};

/// Leaves the target's words where they are, since a branch or a loop may be carrying them.
void assign(Lowered& target, const Lowered& value);

/// Arithmetic that traps where the interpreter faults.
namespace checked {
Scalar add(Builder& builder, Scalar a, Scalar b);
Scalar subtract(Builder& builder, Scalar a, Scalar b);
Scalar multiply(Builder& builder, Scalar a, Scalar b);
Scalar divide(Builder& builder, Scalar a, Scalar b);
Scalar modulo(Builder& builder, Scalar a, Scalar b);
Scalar at_least(Builder& builder, Scalar a, Int low);
Scalar index(Builder& builder, Scalar a, Scalar size);
Scalar between(Builder& builder, Scalar a, Scalar low, Scalar high);
}  // namespace checked

}  // namespace ramify::ir
