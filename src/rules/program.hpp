// The front door of the rules language: a checked rules file, ready to be played, shown and searched.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/model/space.hpp>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

#include "rules/interpret/picture.hpp"
#include "rules/model/board.hpp"
#include "rules/model/source.hpp"
#include "rules/model/value.hpp"
#include "support/errors.hpp"

namespace ramify::rules {

using detail::Key;

struct Model;
class Symmetry;

/// Parameters' new values as the user typed them, by name. The empty name means the first parameter.
using Settings = std::map<std::string, std::string>;

struct Setting {
  std::string name;
  std::string value;  ///< In a form that `Settings` accepts.
};

/// With chance, one outcome of a move. Its label is then the move's, a space, and `outcome`.
struct LegalMove {
  std::string label;
  Key next;
  Cost cost;
  bool again;
  detail::Odds odds = {};
  std::string outcome = {};  // NOLINT(readability-redundant-member-init): lets callers omit it unwarned
};

/// The rules fail in one position: a variable leaves its type, a hint is false, and the like.
class PositionError : public InputError {
 public:
  PositionError(const std::string& message, Key position) : InputError(message), position_(std::move(position)) {}
  const Key& position() const { return position_; }

 private:
  Key position_;
};

/// Immutable, and safe to share among threads. It runs on the reference interpreter.
/// A fault in the rules is an `InputError`; one that depends on a position is a `PositionError`.
class Program {
 public:
  explicit Program(Source source, const Settings& settings = {});
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  /// The checked model, for analyses: rules/model/model.hpp.
  const Model& model() const;
  /// What the hints promise: rules/analyse/symmetry.hpp.
  const Symmetry& symmetry() const;
  const Source& source() const;
  const std::string& name() const;
  const std::string& description() const;
  bool is_game() const;
  bool is_scored() const;
  bool has_chance() const;
  const Board& board() const;
  /// Every parameter, in order. Loading the source with these gives the same program.
  std::vector<Setting> settings() const;
  /// Those that it was loaded with.
  const Settings& given_settings() const;
  /// The value of a `param` or `const`.
  const Value& constant(std::string_view name) const;
  /// The text of a string value.
  const std::string& text(const Value& string) const;

  const Key& start() const;
  /// In declared order. A finished game has none; a puzzle goes on past a goal.
  std::vector<LegalMove> moves(const Key& position) const;
  bool is_goal(const Key& position) const;
  /// Also over when the mover is stuck.
  Outcome outcome(const Key& position) const;
  /// 0 for A, and in a puzzle; 1 for B.
  int mover(const Key& position) const;

  /// A state variable's value. An array's is the list of its elements, in the order of its domain.
  Value get(const Key& position, std::string_view variable) const;
  /// The position with one variable replaced, which must stay within its type.
  Key with(const Key& position, std::string_view variable, const Value& value) const;
  Key with_mover(const Key& position, int mover) const;

  Picture show(const Key& position) const;
  /// Every variable as `name=value` on one line. Positions that differ in more than the mover differ here.
  std::string spell(const Key& position) const;
  /// The goal, as the file states it.
  std::string goal_text() const;

  /// What a later stage works out from the program: a `T(program)`, made once and kept for as long as the program.
  template <class T>
  T& derived() const {
    return *static_cast<T*>(derived(typeid(T), [this] { return std::make_shared<T>(*this); }));
  }

 private:
  void* derived(std::type_index type, const std::function<std::shared_ptr<void>()>& make) const;

  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace ramify::rules
