// Takes each position to a representative of its orbit under proved symmetries. A small group is listed. In a large
// one, interchangeable parts, such as like pieces, like containers or colours, are sorted, and what remains is listed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <ramify/model/space.hpp>
#include <string>
#include <vector>

#include "derive/symmetries.hpp"

namespace ramify::derive {

class Orbits {
 public:
  using Word = detail::Word;

  Orbits(Symmetries symmetries, std::size_t words);

  bool is_trivial() const { return families_.empty() && listed_.size() == 1; }
  /// Whether the positions that it merges always get one representative. Otherwise they only mostly do.
  bool is_canonical() const { return is_canonical_; }
  /// For the user.
  std::string describe(const rules::Model& model) const;

  void represent(Word* keys, std::size_t count) const;
  /// The real positions along a path of representatives. `space` lists the moves, and has the real start.
  std::vector<detail::Key> unfold(const detail::Space& space, const std::vector<detail::Key>& path) const;

 private:
  using Permutation = rules::Permutation;
  using Trace = std::vector<const Permutation*>;

  /// A var's bits, and its first row in a table that has one for each code.
  struct Field {
    std::size_t word;
    std::size_t shift;
    Word mask;
    std::size_t first;

    std::size_t row(const Word* key) const { return first + ((key[word] >> shift) & mask); }
  };

  /// A permutation, made quick to apply where it moves few vars.
  struct Exchange {
    struct Bits {
      std::size_t word;
      Word bits;
    };

    Permutation permutation;
    std::vector<Field> fields;
    std::vector<Bits> images;
  };

  /// Parts of which any two may change places. A part's signature is the sum of the weights that the facts give it.
  struct Family {
    struct Weight {
      std::size_t part;
      Word amount;
    };

    std::size_t parts = 0;
    std::vector<Exchange> exchanges;  ///< For parts i < j, at `j * (j - 1) / 2 + i`.
    std::vector<bool> vars;           ///< Those that it changes.
    std::vector<Field> fields;
    std::size_t weights_per_fact = 0;
    std::vector<Weight> weights;

    const Exchange& exchange(std::size_t i, std::size_t j) const { return exchanges[(j * (j - 1) / 2) + i]; }
  };

  Field field_of(std::size_t var, std::size_t first) const;
  Exchange exchange_of(Permutation permutation) const;
  Family family_of(const std::vector<Permutation>& with_first) const;
  static bool permutes_parts(const Family& family);
  /// Takes the involution's conjugates for families, if they make some.
  bool add_families(const Permutation& involution, std::size_t fewest_parts);
  std::vector<Word> exact_weights(const Family& family) const;
  std::vector<Word> hashed_weights(const Family& family) const;
  void weigh(Family& family);
  void tabulate_images();

  void sort(const Family& family, Word* key, Trace* trace) const;
  void represent(Word* key, Trace* trace) const;

  Symmetries symmetries_;
  std::size_t words_;
  std::vector<Family> families_;
  bool is_canonical_ = true;
  std::vector<Permutation> listed_;  ///< The identity first.
  std::vector<Field> chunks_;        ///< Runs of whole vars, of at most 8 bits.
  std::vector<Word> images_;         ///< For each value of each chunk, its bits under each listed symmetry.
};

}  // namespace ramify::derive
