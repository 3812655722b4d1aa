#include "plan/digits.hpp"

#include <algorithm>

#include "rules/runtime/bits.hpp"

namespace ramify {

using rules::Kind;

Digits::Digits(const rules::Model& model, std::span<const std::size_t> apart) : words_(model.words) {
  if (model.is_game) {
    parts_.push_back({model.mover_offset, 1, 0, 0});
    largest_.push_back(1);
  }
  for (const rules::Variable& variable : model.variables) {
    const bool is_apart = variable.index_type.is(Kind::cell) || std::ranges::count(apart, spans_.size()) > 0;
    if (variable.type.is(Kind::cells)) {
      add_sets(model, variable, variable.distinct && !is_apart);
    } else {
      add_fields(model, variable);
    }
  }
}

void Digits::add_fields(const rules::Model& model, const rules::Variable& variable) {
  spans_.push_back({size(), variable.size(), 1});
  Word largest = variable.holds_numbers() ? 0 : model.board.places() - 1;
  for (std::size_t element = 0; variable.holds_numbers() && element < variable.size(); ++element) {
    largest = std::max(largest, static_cast<Word>(variable.ranges[element].high) - static_cast<Word>(variable.low));
  }
  for (std::size_t element = 0; element < variable.size(); ++element) {
    if (variable.bits > 0) parts_.push_back({variable.offset_of(element), variable.bits, size(), 0});
    largest_.push_back(largest);
  }
}

void Digits::add_sets(const rules::Model& model, const rules::Variable& variable, bool merged) {
  const std::vector<std::size_t> places = model.board.cells().places();
  const Span span = spans_.emplace_back(Span{size(), merged ? 1 : variable.size(), places.size()});
  largest_.resize(size() + (span.rows * span.width), merged ? variable.size() : 1);
  for (std::size_t element = 0; element < variable.size(); ++element) {
    const std::size_t first = span.first + (merged ? 0 : element * span.width);
    for (std::size_t cell = 0; cell < places.size(); ++cell) {
      parts_.push_back({variable.offset_of(element) + places[cell], 1, first + cell, merged ? element + 1 : 0});
    }
  }
}

void Digits::read(const Word* key, Word* digits) const {
  std::fill_n(digits, size(), 0);
  for (const Part& part : parts_) {
    digits[part.digit] += rules::runtime::get_bits(key, part.offset, part.bits) * std::max<Word>(part.owner, 1);
  }
}

Key Digits::key(const Word* digits) const {
  Key key(words_);
  for (const Part& part : parts_) {
    const Word digit = digits[part.digit];
    key[part.offset / 64] |= (part.owner == 0 ? digit : static_cast<Word>(digit == part.owner)) << (part.offset % 64);
  }
  return key;
}

detail::BitWeights Digits::weigh(std::span<const Word> weights) const {
  std::vector<Word> of_bits(64 * words_);
  for (const Part& part : parts_) {
    for (std::size_t bit = 0; bit < part.bits; ++bit) {
      of_bits[part.offset + bit] = (weights[part.digit] * std::max<Word>(part.owner, 1)) << bit;
    }
  }
  return detail::BitWeights(of_bits);
}

}  // namespace ramify
