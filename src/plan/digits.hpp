// A position as a row of digits that follow from its declarations alone, however its key is packed.
// Table files are written in these digits, so their order and meaning are fixed: see docs/tables.md.
#pragma once

#include <cstddef>
#include <ramify/game/state_index.hpp>
#include <span>
#include <vector>

#include "rules/model/model.hpp"

namespace ramify {

using detail::Key;
using detail::Word;

class Digits {
 public:
  /// A variable's digits: `rows` rows of `width`. A row is an element, or all the sets of a `distinct cells` array.
  struct Span {
    std::size_t first;
    std::size_t rows;
    std::size_t width;
  };

  /// The variables numbered in `apart` have a row for each element, whatever their type.
  explicit Digits(const rules::Model& model, std::span<const std::size_t> apart = {});

  std::size_t size() const { return largest_.size(); }
  Word largest(std::size_t digit) const { return largest_[digit]; }
  const Span& span(std::size_t variable) const { return spans_[variable]; }

  void read(const Word* key, Word* digits) const;
  Key key(const Word* digits) const;
  /// Gives a key's sum of digits, each times its weight.
  detail::BitWeights weigh(std::span<const Word> weights) const;

 private:
  /// A field of the key. It is its digit; or with an `owner`, one bit that says that the digit is `owner`.
  struct Part {
    std::size_t offset;
    std::size_t bits;
    std::size_t digit;
    Word owner;
  };

  void add_fields(const rules::Model& model, const rules::Variable& variable);
  void add_sets(const rules::Model& model, const rules::Variable& variable, bool merged);

  std::size_t words_;
  std::vector<Word> largest_;
  std::vector<Span> spans_;
  std::vector<Part> parts_;
};

}  // namespace ramify
