// A PuzzleScript game, with its rules expanded to one direction and one object or layer at a time.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/model/source.hpp"

namespace ramify::imports::puzzlescript {

/// A cell has two slots for each layer: its object there, and that layer's movement. Either holds a value, or 0.
using Slot = std::size_t;
using Values = std::bitset<192>;

inline Slot object_slot(std::size_t layer) { return 2 * layer; }
inline Slot movement_slot(std::size_t layer) { return (2 * layer) + 1; }
inline std::size_t layer_of(Slot slot) { return slot / 2; }
inline bool is_movement(Slot slot) { return slot % 2 == 1; }
inline Values just(std::size_t value) { return Values().set(value); }

/// The values of a movement slot.
enum Movement : std::uint8_t { still, up, down, left, right, action };
inline constexpr Values directions{0b11110};

struct Object {
  std::string name;
  std::size_t line = 0;
  std::vector<std::string> colours;
  std::vector<std::string> pixels;  ///< Rows of digits and dots. With none, it is all its first colour.
  std::size_t layer = 0;
  std::size_t value = 0;
};

struct Name {
  enum class Kind : std::uint8_t { object, synonym, property, aggregate };

  Kind kind;
  std::vector<std::size_t> objects;
};

struct Test {
  Slot slot;
  Values allowed;
};

/// A slot that holds one of `from` becomes `to`.
struct Write {
  Slot slot;
  Values from;
  std::size_t to = 0;
  bool is_random = false;
};

/// It has at most one test for a slot, and one write that is not random.
struct Cell {
  std::vector<Test> tests;
  std::vector<Write> writes;
  std::vector<std::size_t> rigid_layers;  ///< If their movement fails, the rule's group is barred from the turn.
  bool after_ellipsis = false;

  bool has_effect() const { return !writes.empty() || !rigid_layers.empty(); }
};
using Row = std::vector<Cell>;

/// Sounds and messages are left out.
struct Commands {
  bool cancel = false;
  bool restart = false;
  bool win = false;
  bool again = false;
  bool checkpoint = false;

  bool any() const { return cancel || restart || win || again || checkpoint; }
  void add(const Commands& more) {
    *this = {cancel || more.cancel, restart || more.restart, win || more.win, again || more.again,
             checkpoint || more.checkpoint};
  }
};

struct Rule {
  std::size_t line = 0;
  Movement direction = down;
  std::vector<Row> rows;
  Commands commands;
};

struct Group {
  std::vector<Rule> rules;
  bool is_random = false;
  std::size_t rigid_number = 0;  ///< From 1, among the groups that have a rigid rule.
  std::size_t loop = 0;          ///< The line of its `startloop`, or 0.
};
using Phase = std::vector<Group>;

struct Condition {
  enum class Quantifier : std::uint8_t { no, some, all };

  Quantifier quantifier;
  Name subject;
  std::optional<Name> place;
  std::string text;
};

/// A line without its comments, in lower case.
struct Line {
  std::size_t number;
  std::string text;
};

struct Game {
  /// Throws `InputError`.
  explicit Game(rules::Source text);

  [[noreturn]] void fail(std::size_t line, const std::string& cause) const;
  const Name& named(std::string_view name, std::size_t line) const;
  bool has(const std::string& setting) const { return prelude.contains(setting); }

  rules::Source file;
  std::map<std::string, Line> prelude;  ///< Each setting's value. A title and an author keep their capitals.
  std::vector<Object> objects;
  std::map<std::string, Name, std::less<>> names;
  std::vector<std::vector<std::size_t>> layers;  ///< Each one's objects, by their values less 1.
  Phase early;
  Phase late;
  std::vector<Condition> conditions;
  std::vector<std::vector<Line>> levels;
};

/// The rows of each level of a text: a game, its `LEVELS` section, or the levels alone.
std::vector<std::vector<Line>> read_levels(std::string_view text);

}  // namespace ramify::imports::puzzlescript
