// Checked expressions and statements: names are resolved, operators are chosen by type, and constants are folded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "rules/model/source.hpp"
#include "rules/model/value.hpp"

namespace ramify::rules {

enum class Kind : std::uint8_t {
  unknown,  ///< The items of an empty list.
  integer,
  player,  ///< An integer that prints as A or B.
  boolean,
  enumeration,
  string,
  cell,
  direction,
  cells,
};

/// A kind, inside `depth` levels of list.
struct Type {
  Kind kind = Kind::integer;
  std::size_t depth = 0;
  std::size_t enumeration = 0;

  bool is(Kind other) const { return depth == 0 && kind == other; }
  bool is_number() const { return is(Kind::integer) || is(Kind::player); }
  bool is_list() const { return depth > 0; }
  Type list() const { return {kind, depth + 1, enumeration}; }
  /// What a loop over this list or set yields.
  Type item() const { return depth == 0 ? Type{Kind::cell} : Type{kind, depth - 1, enumeration}; }

  friend auto operator<=>(const Type&, const Type&) = default;
};

enum class Op : std::uint8_t {
  // These read the position or the locals, or choose what is evaluated.
  constant,  ///< `value`
  local,     ///< `slot`
  read,      ///< Element args[0], counted from 0 and known to exist, of variable `slot`.
  mover,
  call,    ///< Function `slot`.
  both,    ///< `and`, of any number of operands.
  either,  ///< `or`, likewise.
  choose,  ///< args[1] if args[0], else args[2].
  let,     ///< Stores args[i] in local `slot + i`, and yields the last. It keeps long chains shallow.
  reduce,  ///< `reduction` of args[0], over the clauses args[1...]: each is a condition or an `each`.
           ///< `value` is 1 where `find` made it.
  each,    ///< Local `slot` runs over the list or set args[0].

  // The rest depend on their operands' values alone: see `apply`.
  negation,
  equal,
  less,
  add,
  subtract,
  multiply,
  divide,
  modulo,
  absolute,
  least,
  greatest,
  square_root,
  gcd,
  bit_and,
  bit_or,
  bit_xor,
  ensure,  ///< The number args[1]. A fault unless args[0] holds, whose cause is the model's string `slot`.
  range,
  list,
  join,
  length,
  item,    ///< args[0][args[1]]. `slot` is 1 where `find` made it, and args[0] is an array's indices.
  locate,  ///< Where in list or set args[0] the value args[1] is. A fault if nowhere. `slot` is a `Sought`.
  member,  ///< args[0] in list args[1].
  point,
  x_of,
  y_of,
  step,   ///< A point plus a direction.
  scale,  ///< A number times a direction.
  set,
  unite,
  intersect,
  toggle,
  remove,
  shift,
  has,  ///< Cell args[0] in set args[1].
  size,
  row,
  column,
  marked,
  flood,  ///< A fourth operand, if any, lists for each direction the cells that a step that way may enter.
  has_line,
  ray,
  first,
};

/// What an `Op::locate` looks for, which decides how its fault is worded.
enum Sought : std::uint8_t { sought_index, sought_item, sought_in_type };

enum class Reduction : std::uint8_t { any, all, sum, least, greatest, unite, list, first };

struct Expr {
  Op op = Op::constant;
  Type type;
  Place place;
  std::vector<Expr> args;
  Value value;
  std::size_t slot = 0;
  Reduction reduction = Reduction::any;
  bool reads_position = false;
  bool from_level =
      false;  ///< It depends on a parameter, so compiled code takes it as data. Only sharing rests on this.
  std::size_t lowest_local = SIZE_MAX;  ///< Among those that it reads and does not bind itself.

  bool is_constant() const { return op == Op::constant; }
};

struct Statement {
  enum class Verb : std::uint8_t {
    let,     ///< An assignment that starts its local's scope.
    assign,  ///< args[0], a `read` or a `local`, becomes args[1].
    swap,
    branch,  ///< Runs bodies[i] for the first true args[i]. A body beyond the conditions is the `else`.
    loop,    ///< args[0] is an `each`.
    say,     ///< Joins the args as text.
    cost,
    prefer,
    again,
    require,  ///< Unless args[0] holds, there is no such move: what it did is dropped, and no type is checked.
    leave,    ///< Ends the innermost loop.
    roll,  ///< The rest of the move runs for each item of args[0], an `each`, with the weight args[1]. args[2] is its
           ///< name.
  };

  Verb verb;
  Place place;
  std::vector<Expr> args;
  std::vector<std::vector<Statement>> bodies;
};

/// How a statement ends: the next one runs, its loop is left, or the move is rejected.
enum class Flow : std::uint8_t { next, left, rejected };

/// Calls `visit` on each statement, however deeply nested.
template <class Visit>
void for_each_statement(const std::vector<Statement>& body, const Visit& visit) {
  for (const Statement& statement : body) {
    visit(statement);
    for (const auto& inner : statement.bodies) for_each_statement(inner, visit);
  }
}

}  // namespace ramify::rules
