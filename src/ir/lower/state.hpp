// A position in the IR: the words of its key, which a move changes in place.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "ir/layout.hpp"
#include "ir/lower/lists.hpp"

namespace ramify::ir {

class State {
 public:
  State(Builder& builder, Geometry& geometry, Lists& lists, const rules::Model& model, const Layout& layout)
      : builder_(builder), geometry_(geometry), lists_(lists), model_(model), layout_(layout) {}

  struct Saved {
    std::vector<Scalar> key;
    std::map<std::size_t, Lowered> unpacked;
  };

  /// Unpacked arrays change in place, so it goes on with copies of them.
  Saved save();
  void restore(const Saved& saved) {
    key_ = saved.key;
    unpacked_ = saved.unpacked;
  }
  /// Becomes the position that the function was given, with every variable in the key.
  void reset();
  const std::vector<Scalar>& key() const { return key_; }
  /// All that a read depends on. None while a list is unpacked.
  std::optional<std::vector<Scalar>> identity() const;

  Scalar mover() const;
  void pass_turn(Scalar truth);
  /// The element is counted from 0, and exists.
  Lowered read(std::size_t variable, Scalar element);
  /// In the key, a value outside the variable's type traps at once.
  void write(std::size_t variable, Scalar element, const Lowered& value);

  /// Whether it is a set for each player. Unpacked, those are words and no list, the mover's first.
  bool is_pair(std::size_t variable) const;
  /// Takes the variable out of the key, so that it may leave its type until `repack`.
  void unpack(std::size_t variable);
  void repack(std::size_t variable);
  void check_distinct(std::size_t variable);
  /// Adds what writes to these variables change.
  void carry(const std::vector<std::size_t>& variables, Carried& carried);

 private:
  /// Where an element lies: in one of a few runs of words.
  struct Location {
    std::vector<std::size_t> runs;  ///< Each one's first word.
    Scalar run;
    Scalar shift;
    bool is_alone;
  };

  bool is_list(std::size_t variable) const { return model_.variables[variable].is_array && !is_pair(variable); }
  Scalar is_mover(Scalar player) const;
  Set read_pair(const Set& pair, Scalar player) const;
  Scalar size_of(std::size_t variable) const;
  template <class Property>
  Scalar by_element(std::size_t variable, Scalar element, char name, const Property& property);
  Location locate(std::size_t variable, Scalar element);
  Scalar word(const Location& location, std::size_t offset) const;
  std::vector<Scalar> codes(std::size_t variable, Scalar element, const Location& location);
  std::vector<Scalar> encode(std::size_t variable, Scalar element, const Lowered& value);

  Builder& builder_;
  Geometry& geometry_;
  Lists& lists_;
  const rules::Model& model_;
  const Layout& layout_;
  std::vector<Scalar> key_;
  std::map<std::size_t, Lowered> unpacked_;  ///< A variable's value; most arrays' are lists in scratch memory.
  std::map<std::tuple<std::size_t, char, Int>, Scalar> properties_;
};

}  // namespace ramify::ir
