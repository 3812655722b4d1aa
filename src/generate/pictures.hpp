// The pictures that can be made from an example by moving some of its characters.
#pragma once

#include <cstddef>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rules/program.hpp"

namespace ramify::generation {

/// A character for each square of the example's rectangle, in reading order.
using Squares = std::u32string;
using Random = std::mt19937_64;

/// The same on every platform, as the standard distributions are not.
inline std::size_t below(std::size_t bound, Random& random) { return random() % bound; }

class Pictures {
 public:
  /// `example` is bound to its picture. Throws `InputError` if it has none, or if nothing in it could move.
  Pictures(const rules::Program& example, std::string_view vary);

  const Squares& example() const { return example_; }
  std::string text_of(const Squares& squares) const;
  /// How many characters and blocks move.
  std::size_t size() const { return blocks_of(example_).size(); }

  /// With a few of them moved, or the same if they found no room.
  Squares mutated(const Squares& squares, Random& random) const;
  /// The level in which play starts at `marks`, where in `squares` it starts at `start`. None if that is no variant
  /// of the example, or if the marks do not tell.
  std::optional<Squares> redrawn(const Squares& squares, const rules::Picture& start,
                                 const rules::Picture& marks) const;
  /// The same for all turns and mirror images, and for any naming of the blocks.
  Squares canonical(const Squares& squares) const;

 private:
  /// A character with the squares that it covers.
  struct Block {
    char32_t symbol;
    std::vector<rules::Point> squares;
  };

  void read_example(const rules::Program& example);
  void fix_border();
  void find_floor();
  void find_pieces(const rules::Program& example);
  std::vector<Block> blocks_of(const Squares& squares) const;
  bool place(Block block, Squares& squares, Random& random) const;
  std::vector<bool> flooded(std::vector<bool> reached, std::u32string_view through) const;
  bool is_inside(rules::Point at) const { return at.x >= 0 && at.x < width_ && at.y >= 0 && at.y < height_; }
  std::size_t place_of(rules::Point at) const { return static_cast<std::size_t>((at.y * width_) + at.x); }
  rules::Point point_of(std::size_t place) const {
    return {static_cast<rules::Int>(place) % width_, static_cast<rules::Int>(place) / width_};
  }

  rules::Int width_ = 0;
  rules::Int height_ = 0;
  Squares example_;
  std::vector<bool> is_free_;  ///< For each square: it may change.
  char32_t floor_ = 0;         ///< What a character leaves behind.
  std::set<char32_t> pieces_;  ///< Each is one block, as a car is.
  std::set<char32_t> named_;   ///< The pieces that the rules single out, as they do the red car. Only play moves them.
};

}  // namespace ramify::generation
