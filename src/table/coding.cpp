#include "table/coding.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "plan/backward.hpp"
#include "rules/analyse/symmetry.hpp"
#include "rules/model/packing.hpp"
#include "scale/table/format.hpp"

namespace ramify::table {
namespace {

using detail::DoubleWord;
using rules::Kind;

std::vector<std::size_t> counting(std::size_t count) {
  std::vector<std::size_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// Where in `cells` each of them goes under a turn. One that is off the board stays.
std::vector<std::size_t> turned(const rules::Board& board, const rules::Value& cells,
                                const std::vector<std::size_t>& turn) {
  std::map<rules::Point, std::size_t> numbers;
  for (const rules::Value& cell : rules::items_of(board, cells)) numbers.emplace(cell.point(), numbers.size());
  std::vector<std::size_t> targets(numbers.size());
  for (const auto& [cell, number] : numbers) {
    const auto image = numbers.find(board.contains(cell) ? board.point(turn[board.place(cell)]) : cell);
    if (image == numbers.end()) throw Malformed("a turn does not keep the board, or an array's cells, in place");
    targets[number] = image->second;
  }
  return targets;
}

/// An insertion sort, since rows are few and mostly in order.
void sort_rows(const std::vector<std::size_t>& firsts, std::size_t width, Word* digits) {
  for (std::size_t next = 1; next < firsts.size(); ++next) {
    for (std::size_t at = next; at > 0; --at) {
      Word* const row = digits + firsts[at];
      Word* const before = digits + firsts[at - 1];
      if (!std::lexicographical_compare(row, row + width, before, before + width)) break;
      std::swap_ranges(row, row + width, before);
    }
  }
}

/// As `std::next_permutation`, on rows.
bool next_order(const std::vector<std::size_t>& firsts, std::size_t width, Word* digits) {
  std::vector<std::vector<Word>> rows;
  rows.reserve(firsts.size());
  for (const std::size_t first : firsts) rows.emplace_back(digits + first, digits + first + width);
  const bool found = std::ranges::next_permutation(rows).found;
  for (std::size_t row = 0; row < rows.size(); ++row) std::ranges::copy(rows[row], digits + firsts[row]);
  return found;
}

}  // namespace

Symmetries hinted_symmetries(const rules::Program& program) {
  const rules::runtime::Group group = program.symmetry().group();
  Symmetries symmetries;
  for (std::size_t image = 1; image < group.images; ++image) {
    const auto* places = group.place_targets + (image * group.places);
    symmetries.turns.emplace_back(places, places + group.places);
  }
  for (const auto& array : program.model().hints.arrays) symmetries.sorted.push_back(array.variable);
  return symmetries;
}

Coding::Coding(const rules::Model& model, Symmetries symmetries)
    : model_(model),
      symmetries_(std::move(symmetries)),
      digits_(model, symmetries_.sorted),
      sides_(symmetries_.sides ? sides_of(model) : std::nullopt) {
  if (symmetries_.sides && !sides_) throw Malformed("the players cannot be swapped");
  for (const std::size_t array : symmetries_.sorted) add_sorted(array);
  lay_out_words();
  for (std::size_t number = 0; number < model.variables.size(); ++number) {
    if (!model.variables[number].type.is(Kind::cell)) continue;
    const Digits::Span& span = digits_.span(number);
    for (std::size_t row = 0; row < span.rows; ++row) cell_digits_.push_back(span.first + row);
  }
  turns_.push_back({counting(model.board.places()), counting(digits_.size())});
  for (const auto& places : symmetries_.turns) turns_.push_back(make_turn(places));
  if (words() > 1 || !symmetries_.sorted.empty() || (turns_.size() > 1 && !cell_digits_.empty())) return;
  for (const Turn& turn : turns_) {
    std::vector<Word> weights(digits_.size());
    for (std::size_t digit = 0; digit < weights.size(); ++digit) weights[turn.sources[digit]] = weights_[digit];
    sums_.push_back(digits_.weigh(weights));
  }
}

void Coding::add_sorted(std::size_t array) {
  if (array >= model_.variables.size()) throw Malformed("a sorted array is not declared");
  const rules::Variable& variable = model_.variables[array];
  const Digits::Span& span = digits_.span(array);
  for (std::vector<std::size_t>& firsts : rules::alike_rows(variable)) {
    for (std::size_t& first : firsts) first = span.first + (first * span.width);
    sorted_.push_back({std::move(firsts), variable.row * span.width});
  }
}

/// Each word takes as many of the next digits as fit, the first being the most significant.
void Coding::lay_out_words() {
  const auto radix = [&](std::size_t digit) { return DoubleWord{digits_.largest(digit)} + 1; };
  weights_.resize(digits_.size());
  std::size_t end = 0;
  do {
    const std::size_t first = end;
    for (DoubleWord room = DoubleWord{1} << 64; end < digits_.size() && radix(end) <= room; ++end) room /= radix(end);
    DoubleWord weight = 1;
    for (std::size_t digit = end; digit-- > first; weight *= radix(digit)) weights_[digit] = static_cast<Word>(weight);
    word_ends_.push_back(end);
  } while (end < digits_.size());
}

Coding::Turn Coding::make_turn(const std::vector<std::size_t>& places) const {
  if (!std::ranges::is_permutation(places, turns_.front().places)) throw Malformed("a turn does not fit the board");
  Turn turn{places, counting(digits_.size())};
  const std::vector<std::size_t> cells = turned(model_.board, model_.board.cells(), places);
  for (std::size_t number = 0; number < model_.variables.size(); ++number) {
    const rules::Variable& variable = model_.variables[number];
    const auto [first, rows, width] = digits_.span(number);
    const auto new_rows =
        variable.index_type.is(Kind::cell) ? turned(model_.board, variable.domain, places) : counting(rows);
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t at = 0; at < width; ++at) {
        const std::size_t new_at = variable.type.is(Kind::cells) ? cells[at] : at;
        turn.sources[first + (new_rows[row] * width) + new_at] = first + (row * width) + at;
      }
    }
  }
  return turn;
}

std::string Coding::layout() const {
  std::string text =
      fmt::format("{}, board {}x{}", model_.is_game ? "game" : "puzzle", model_.board.width(), model_.board.height());
  for (std::size_t number = 0; number < model_.variables.size(); ++number) {
    const auto [first, rows, width] = digits_.span(number);
    const rules::Variable& variable = model_.variables[number];
    if (rows == 0) continue;
    text += fmt::format("; {}: {}x{} digits to {}", variable.name, rows, width, digits_.largest(first));
    if (variable.holds_numbers()) text += fmt::format(" plus {}", variable.low);
  }
  return text;
}

void Coding::encode(const Word* keys, std::size_t count, Word* codes) const {
  std::vector<Word> for_a;
  if (sides_) {
    for_a.assign(keys, keys + (count * model_.words));
    sides_->give_a_the_move(for_a.data(), count, model_.words);
    keys = for_a.data();
  }
  if (sums_.empty()) {
    encode_by_digits(keys, count, codes);
  } else {
    encode_by_weights(keys, count, codes);
  }
}

std::vector<Word> Coding::code(const Key& key) const {
  std::vector<Word> code(words());
  encode(key.data(), 1, code.data());
  return code;
}

void Coding::encode_by_weights(const Word* keys, std::size_t count, Word* codes) const {
  std::fill_n(codes, count, ~Word{0});
  std::vector<Word> images(count);
  for (const detail::BitWeights& sum : sums_) {
    sum.rank(keys, count, model_.words, images.data());
    for (std::size_t i = 0; i < count; ++i) codes[i] = std::min(codes[i], images[i]);
  }
}

void Coding::encode_by_digits(const Word* keys, std::size_t count, Word* codes) const {
  std::vector<Word> digits(digits_.size());
  std::vector<Word> image(digits_.size());
  std::vector<Word> least(digits_.size());
  for (; count > 0; --count, keys += model_.words) {
    digits_.read(keys, digits.data());
    for (const Turn& turn : turns_) {
      make_image(turn, digits, image);
      if (&turn == turns_.data() || image < least) std::swap(image, least);
    }
    std::size_t first = 0;
    for (const std::size_t end : word_ends_) {
      *codes++ = std::inner_product(least.data() + first, least.data() + end, weights_.data() + first, Word{0});
      first = end;
    }
  }
}

void Coding::make_image(const Turn& turn, const std::vector<Word>& digits, std::vector<Word>& image) const {
  for (std::size_t digit = 0; digit < image.size(); ++digit) image[digit] = digits[turn.sources[digit]];
  for (const std::size_t digit : cell_digits_) image[digit] = turn.places[image[digit]];
  for (const Alike& alike : sorted_) sort_rows(alike.firsts, alike.width, image.data());
}

bool Coding::add_images(const Word* key, std::size_t most_orders, std::vector<Word>& keys) const {
  std::vector<Word> digits(digits_.size());
  std::vector<Word> image(digits_.size());
  digits_.read(key, digits.data());
  const auto advance = [&](const Alike& alike) { return next_order(alike.firsts, alike.width, image.data()); };
  bool whole = true;
  for (const Turn& turn : turns_) {
    make_image(turn, digits, image);
    bool more = true;
    for (std::size_t order = 0; more && order < most_orders; ++order) {
      const Key made = digits_.key(image.data());
      keys.insert(keys.end(), made.begin(), made.end());
      more = std::ranges::any_of(sorted_, advance);
    }
    whole = whole && !more;
  }
  return whole;
}

Key Coding::decode(const Word* code) const {
  std::vector<Word> digits(digits_.size());
  std::size_t digit = 0;
  for (const std::size_t end : word_ends_) {
    for (Word rest = *code++; digit < end; ++digit) {
      if (digits_.largest(digit) == 0) continue;
      digits[digit] = rest / weights_[digit];
      rest %= weights_[digit];
    }
  }
  return key_of_digits(digits);
}

Key Coding::key_of_digits(const std::vector<Word>& digits) const {
  if (digits.size() != digits_.size()) throw Malformed("a position has the wrong number of digits");
  for (std::size_t digit = 0; digit < digits.size(); ++digit) {
    if (digits[digit] > digits_.largest(digit)) throw Malformed("a position has a digit that is too large");
  }
  Key key = digits_.key(digits.data());
  const rules::Position position = rules::unpack(model_, key.data());
  try {
    for (const rules::Variable& variable : model_.variables) rules::check_types(model_, variable, position);
  } catch (const rules::Fault& fault) {
    throw Malformed(fault.what());
  }
  return key;
}

}  // namespace ramify::table
