// Between a program's keys and a table's codes. A code is the least image of a position's digits under the symmetries
// that the table records, so it owes nothing to the compiler's packing or to its choice of canonical forms.
#pragma once

#include <cstddef>
#include <optional>
#include <ramify/game/sides.hpp>
#include <string>
#include <vector>

#include "plan/digits.hpp"
#include "rules/program.hpp"

namespace ramify::table {

struct Symmetries {
  /// The board's turns and mirror images, without the identity. Each gives every place's new place.
  std::vector<std::vector<std::size_t>> turns;
  std::vector<std::size_t> sorted;  ///< The arrays whose elements are interchangeable, by number.
  bool sides = false;               ///< Where B is to move, the players are swapped.
};

/// Those that searches fold by, without the swap of sides.
Symmetries hinted_symmetries(const rules::Program& program);

/// Every member may be called from many threads at once.
class Coding {
 public:
  /// The model must outlive it. Throws `Malformed` if the symmetries do not fit the model.
  Coding(const rules::Model& model, Symmetries symmetries);

  const Symmetries& symmetries() const { return symmetries_; }
  const Digits& digits() const { return digits_; }
  std::size_t words() const { return word_ends_.size(); }
  /// All that the digits' meaning rests on, as text, to be compared with what a table recorded.
  std::string layout() const;

  void encode(const Word* keys, std::size_t count, Word* codes) const;
  std::vector<Word> code(const Key& key) const;
  /// These throw `Malformed` unless there is such a position.
  Key decode(const Word* code) const;
  Key key_of_digits(const std::vector<Word>& digits) const;
  /// Appends the keys that turns and the orders of sorted arrays make of one, with no more than `most_orders` for each
  /// turn. Returns whether those were all.
  bool add_images(const Word* key, std::size_t most_orders, std::vector<Word>& keys) const;

 private:
  struct Turn {
    std::vector<std::size_t> places;
    std::vector<std::size_t> sources;  ///< For each digit of the image, the digit that it comes from.
  };

  /// The elements of a sorted array that have one type, by their first digits.
  struct Alike {
    std::vector<std::size_t> firsts;
    std::size_t width;
  };

  void add_sorted(std::size_t array);
  void lay_out_words();
  Turn make_turn(const std::vector<std::size_t>& places) const;
  void encode_by_weights(const Word* keys, std::size_t count, Word* codes) const;
  void encode_by_digits(const Word* keys, std::size_t count, Word* codes) const;
  void make_image(const Turn& turn, const std::vector<Word>& digits, std::vector<Word>& image) const;

  const rules::Model& model_;
  Symmetries symmetries_;
  Digits digits_;
  std::optional<detail::Sides> sides_;
  std::vector<std::size_t> word_ends_;    ///< One past each word's last digit.
  std::vector<Word> weights_;             ///< Of each digit within its word.
  std::vector<std::size_t> cell_digits_;  ///< Those that hold a place.
  std::vector<Alike> sorted_;
  std::vector<Turn> turns_;  ///< With the identity.
  /// For each turn, if a code is one word and every image's code is a plain sum over the key's bits.
  std::vector<detail::BitWeights> sums_;
};

}  // namespace ramify::table
