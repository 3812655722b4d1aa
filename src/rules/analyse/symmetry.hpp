// The symmetries that a model's hints promise, as maps of keys.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rules/model/model.hpp"
#include "rules/runtime/fold.hpp"

namespace ramify::rules {

runtime::Field field_of(const Variable& variable, std::size_t element);
/// The row of elements that starts at this one.
runtime::Field row_of(const Variable& variable, std::size_t element, bool follows = false);
/// The first elements of the rows, grouped by the rows' types. Only those of one type change places.
std::vector<std::vector<std::size_t>> alike_rows(const Variable& variable);

class Symmetry {
 public:
  /// The identity alone.
  static Symmetry none(const Model& model) { return Symmetry(model); }
  /// The board's symmetries that keep the board, the rules' constants and their directions, and the arrays'.
  static Symmetry hinted(const Model& model, bool minds_directions = true);
  /// Whether version 0.1.0, which ignored directions, folded by more maps, so that its work folders hold other keys.
  /// With `kept`, only the maps that keep that key count.
  static bool was_wider(const Model& model, const runtime::Word* kept);
  /// Those of the board's that keep this key in place, and none of the arrays'.
  Symmetry keeping(const runtime::Word* key) const;

  bool is_trivial() const { return names_.size() == 1 && sorted_.empty(); }
  /// Whether it does no more than move a key's bits about.
  bool only_moves_bits() const { return cells_.empty() && sorted_.empty(); }
  /// Of the board's symmetries, in words. The identity is first.
  const std::vector<std::string>& names() const { return names_; }
  /// Valid while this object is.
  runtime::Group group() const;

 private:
  explicit Symmetry(const Model& model);
  void add_image(const Model& model, std::string name, const std::vector<unsigned short>& place_targets);
  void add_sorted(const Variable& variable);

  std::size_t words_;
  std::size_t places_;
  std::vector<std::string> names_;
  std::vector<unsigned short> bit_targets_;
  std::vector<unsigned short> place_targets_;
  std::vector<runtime::Field> cells_;
  std::vector<runtime::Field> sorted_;
};

}  // namespace ramify::rules
