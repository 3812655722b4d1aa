// A checked rules file: what the interpreter runs, the analyses read and the compiler translates.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rules/model/board.hpp"
#include "rules/model/expr.hpp"

namespace ramify::rules {

inline constexpr std::size_t most_moves = 65536;

struct NamedDirection {
  std::string_view name;
  Point step;
};

inline constexpr std::array<NamedDirection, 8> named_directions{{{"north", {0, 1}},
                                                                 {"east", {1, 0}},
                                                                 {"south", {0, -1}},
                                                                 {"west", {-1, 0}},
                                                                 {"northeast", {1, 1}},
                                                                 {"southeast", {1, -1}},
                                                                 {"southwest", {-1, -1}},
                                                                 {"northwest", {-1, 1}}}};

struct Constant {
  std::string name;
  Type type;
  Value value;
  bool is_parameter = false;
  bool from_level = false;  ///< As for `Expr`.
};

/// Finitely many constant values. Each has a code: its place among them, from 0.
struct Domain {
  Type type;                ///< Of one value.
  Value values;             ///< A list, or a set of cells.
  bool from_level = false;  ///< As for `Expr`.

  Int size() const { return values.is_cells() ? static_cast<Int>(values.cells().size()) : values.size(); }
};

/// An `enum`, or a `record`: the enumeration of all its fields' values, in which a field's code is a digit.
struct Enumeration {
  struct Field {
    std::string name;
    Domain domain;
    Int weight = 1;
  };

  std::string name;
  std::vector<std::string> values;  ///< Of an `enum`.
  std::vector<Field> fields;        ///< Of a `record`, the most significant first.

  Int size() const { return fields.empty() ? std::ssize(values) : fields[0].weight * fields[0].domain.size(); }
};

/// A `state` as the file has it. Only the checker and what prints need this: the rest see a flat array.
///
/// With several indices, the elements are in order with the last index changing fastest. A list takes
/// `list_size` elements: its length, then its items' codes, then zeros.
struct Declared {
  std::vector<Domain> indices;
  Type type;                    ///< Of an element, or of a list's items.
  std::optional<Domain> codes;  ///< If the elements hold codes, and not the values themselves.
  std::optional<Int> capacity;  ///< If the variable, or each of its elements, is a list.
  std::size_t list_size = 1;

  /// How many elements are left to choose from, once that many indices are given.
  std::size_t stride(std::size_t given) const;
  bool is_plain() const { return indices.size() < 2 && !codes; }
};

/// A part of the position. One that is no array has a single element.
///
/// In a key, an element is `bits` bits: a number less `low`, a cell's place, or a set with a bit for
/// each place. An element of up to 64 bits lies within one word; a wider one starts a word.
struct Variable {
  std::string name;
  Place place;
  Type type;  ///< Of an element.
  bool is_array = false;
  bool distinct = false;
  bool from_level = false;  ///< Its size or its type may differ between levels.
  Type index_type;
  Value domain;               ///< The array's indices: a list, or a set of cells.
  std::vector<Range> ranges;  ///< For each element, the numbers it may hold. Unused for cells and sets.
  std::size_t first = 0;      ///< Of its elements among a position's fields.
  Declared declared;
  std::size_t row = 1;  ///< How many elements in a row `symmetry` moves as one. A key holds each row in one piece.

  Int low = 0;
  std::size_t bits = 0;
  std::size_t offset = 0;
  std::size_t per_word = 1;

  std::size_t size() const { return ranges.size(); }
  bool holds_numbers() const { return !type.is(Kind::cell) && !type.is(Kind::cells); }
  bool has_one_range() const;
  /// Where the element starts in a key, in bits.
  std::size_t offset_of(std::size_t element) const {
    return offset + (element / per_word * ((bits + 63) / 64 * 64)) + (element % per_word * bits);
  }
};

/// A `def`, checked for one list of argument types. Its parameters are its first locals.
struct Function {
  std::vector<Type> parameters;
  Expr body;
};

/// A `move` declaration.
struct Rule {
  std::string name;
  Place place;
  std::vector<Expr> parameters;  ///< Each an `each`.
  Expr guard;
  std::vector<Statement> body;
  /// Of a `fill`: all that is left to fill. The first parameter runs over one of these, and any one would do.
  std::optional<Expr> unfilled;

  /// Whether the body may still refuse a move that the guard allows.
  bool may_reject() const;
};

struct Ending {
  Expr condition;
  Expr score;
  bool is_margin = false;  ///< The score is A's, not the mover's.
  Place text;
};

struct Show {
  std::vector<Expr> text;
  std::optional<Expr> cells;
  std::vector<Expr> clauses;  ///< It is drawn once for each way through these, as in `Op::reduce`.
  std::vector<Expr> look;     ///< The text after `as`.
};

enum class BoardSymmetry : std::uint8_t { none, mirror, all, named };

/// The cells' shape. Hexagons have axial coordinates: each row lies half a cell right of the one below.
/// Layers of cubes lie side by side in the board's rectangle, as far apart as they are wide.
enum class Geometry : std::uint8_t { squares, hexagons, cubes };

/// Among cubes, a direction's x also holds this many times its z.
inline constexpr Int layer_step = 65536;

struct Hints {
  std::optional<Expr> progress;
  std::optional<Expr> estimate;
  std::optional<Expr> dead;
  std::optional<Expr> bounds;  ///< A range.
  std::vector<Expr> key;       ///< Numbers and sets.

  struct Leap {
    std::size_t rule;
    Expr condition;  ///< It may read the rule's parameters.
  };
  std::vector<Leap> leaps;
  BoardSymmetry board = BoardSymmetry::none;
  Place board_place;
  /// A bit for each map of the rectangle to try. In a map's number, 1 reverses x, 2 reverses y, and 4 then swaps them.
  unsigned turns = 1;

  struct Interchangeable {
    std::size_t variable;
    Place place;
  };
  std::vector<Interchangeable> arrays;
};

/// A position, unpacked: every variable's elements in order.
struct Position {
  std::vector<Value> fields;
  int mover = 0;
};

/// The `notation` line. Whoever reads positions knows which names there are.
struct NotationName {
  std::string name;
  Place place;
};

struct Model {
  Source source;
  std::string name;
  std::string description;
  std::optional<NotationName> notation;
  bool is_game = false;
  bool is_scored = false;
  bool has_chance = false;  ///< Some move rolls.

  Board board;
  bool board_from_level = false;
  Geometry geometry = Geometry::squares;
  std::vector<std::string> strings;
  std::vector<Enumeration> enumerations;
  std::vector<Constant> constants;
  std::vector<Function> functions;
  std::vector<Variable> variables;
  Position start;
  /// The variable that sums what the moves score, as A's margin. Every ending and the bounds add it, and no other
  /// rule reads it, so positions that differ only here have values that differ by as much.
  std::optional<std::size_t> points;

  std::vector<Rule> rules;
  std::optional<Expr> goal;
  std::vector<Ending> endings;
  Int stuck_score = -1;
  std::optional<Place> stuck_text;  ///< None if `stuck` is not declared.
  std::vector<Show> shows;
  /// For pictures: the cells with a wall between them and their neighbour in that direction.
  std::vector<std::pair<Point, CellSet>> walls;
  Hints hints;

  std::size_t words = 1;
  std::size_t mover_offset = 0;  ///< In a game: the key's bit that is set when B is to move.
};

/// For messages: "a list of cells".
std::string describe(const Model& model, Type type);
/// As labels print it.
std::string to_text(const Model& model, const Value& value, Type type);
/// `level[0]`, or the name alone if the variable is no array. A list's elements all have the list's name.
std::string element_name(const Model& model, const Variable& variable, std::size_t element);
/// `level=[0,3]`: a variable and its value, as declared.
std::string variable_text(const Model& model, const Variable& variable, const Position& position);
/// The directions that have names on such a board.
std::span<const NamedDirection> direction_names(Geometry geometry);
/// The items of a list, or the cells of a set.
std::vector<Value> items_of(const Board& board, const Value& collection);
/// The expression, or the body of the function without arguments that it calls.
const Expr& without_calls(const Model& model, const Expr& expr);
/// How many words the `key` hint takes: one for a number, and for a set as many as the board needs.
std::size_t key_words(const Model& model);
/// Leaves only the moves that the `leaps` hints keep.
void keep_leaps(Model& model);
/// The comparisons with `==` that the goal requires, whatever else it does.
std::vector<const Expr*> goal_equations(const Model& model);

}  // namespace ramify::rules
