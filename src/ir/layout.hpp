// Where the parts of a position lie in a key.
#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <vector>

#include "ir/opcode.hpp"
#include "rules/model/model.hpp"

namespace ramify::ir {

/// A set has more members than its layout has room for.
struct LayoutOverflow : std::exception {
  explicit LayoutOverflow(std::size_t of) : variable(of) {}
  std::size_t variable;
};

class Layout {
 public:
  /// An element. One of up to 64 bits lies within one word, and a wider one starts a word.
  struct Field {
    std::size_t offset = 0;
    std::size_t bits = 0;
    Int low = 0;  ///< What a number is stored less.
  };

  struct Variable {
    std::vector<Field> fields;
    /// If not 0, each set is the sorted places of so many members, where `absent()` fills up.
    std::size_t members = 0;
  };

  /// The model's own, which every key outside a search has: see `rules::Variable`.
  static Layout standard(const rules::Model& model);
  /// Each number in the bits that its own type needs, and small sets as lists. `most_members` has an item for each
  /// variable: what its sets are expected to stay within, or 0. None if that saves no word.
  static std::optional<Layout> compact(const rules::Model& model, const std::vector<std::size_t>& most_members);

  std::size_t words() const { return words_; }
  /// One more than the highest that can be set.
  std::size_t bits() const { return bits_; }
  std::size_t mover_offset() const { return mover_offset_; }
  const Variable& operator[](std::size_t variable) const { return variables_[variable]; }
  /// Whether nothing else is in the word that holds this field's last bit.
  bool is_alone(const Field& field) const;

  std::size_t set_words() const { return set_words_; }
  Int absent() const { return static_cast<Int>(64 * set_words_); }
  std::size_t member_bits() const;

  /// Rewrites a key of the same model in another layout. Throws `LayoutOverflow`.
  std::vector<Word> convert(const Word* key, const Layout& to) const;

 private:
  explicit Layout(const rules::Model& model);

  void measure(bool has_mover);
  rules::CellSet read_set(const Word* key, const Field& field, std::size_t members) const;
  void write_set(Word* key, const Field& field, std::size_t members, const rules::CellSet& set) const;

  std::vector<Variable> variables_;
  std::vector<bool> holds_sets_;
  std::vector<std::size_t> tenants_;  ///< How many fields end in each word.
  std::size_t words_ = 1;
  std::size_t bits_ = 0;
  std::size_t mover_offset_ = 0;
  std::size_t set_words_;
};

}  // namespace ramify::ir
