// A checked rules file: what the interpreter runs, the analyses read and the compiler translates.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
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

struct Enumeration {
  std::string name;
  std::vector<std::string> values;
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
};

enum class BoardSymmetry : std::uint8_t { none, mirror, all };

struct Hints {
  std::optional<Expr> progress;
  std::optional<Expr> estimate;
  std::optional<Expr> dead;
  std::optional<Expr> bounds;  ///< A range.
  BoardSymmetry board = BoardSymmetry::none;
  Place board_place;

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

  Board board;
  bool board_from_level = false;
  std::vector<std::string> strings;
  std::vector<Enumeration> enumerations;
  std::vector<Constant> constants;
  std::vector<Function> functions;
  std::vector<Variable> variables;
  Position start;

  std::vector<Rule> rules;
  std::optional<Expr> goal;
  std::vector<Ending> endings;
  Int stuck_score = -1;
  std::optional<Place> stuck_text;  ///< None if `stuck` is not declared.
  std::vector<Show> shows;
  Hints hints;

  std::size_t words = 1;
  std::size_t mover_offset = 0;  ///< In a game: the key's bit that is set when B is to move.
};

/// For messages: "a list of cells".
std::string describe(const Model& model, Type type);
/// As labels print it.
std::string to_text(const Model& model, const Value& value, Type type);
/// `level[0]`, or the name alone if the variable is no array.
std::string element_name(const Model& model, const Variable& variable, std::size_t element);
/// The items of a list, or the cells of a set.
std::vector<Value> items_of(const Board& board, const Value& collection);
/// The expression, or the body of the function without arguments that it calls.
const Expr& without_calls(const Model& model, const Expr& expr);
/// The comparisons with `==` that the goal requires, whatever else it does.
std::vector<const Expr*> goal_equations(const Model& model);

}  // namespace ramify::rules
