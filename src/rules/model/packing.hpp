// Between positions and keys.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "rules/model/model.hpp"

namespace ramify::rules {

/// Hands out a key's bits, first fit, and returns where they start.
class BitAllocator {
 public:
  std::size_t words() const { return used_.empty() ? 1 : used_.size(); }
  /// At most 64, within one word.
  std::size_t bits(std::size_t count);
  /// New words, of which the last has only `last` bits in use.
  std::size_t words(std::size_t count, std::size_t last);

 private:
  std::vector<std::size_t> used_;
};

/// Gives every variable, and the mover, its place in a key. Throws `Fault` past the limit.
void lay_out(Model& model);

/// Throws `Fault` if an element is outside its type, or a `distinct` array has a clash.
void check_types(const Model& model, const Variable& variable, const Position& position);
/// The position must be within its types.
void pack(const Model& model, const Position& position, std::uint64_t* key);
Position unpack(const Model& model, const std::uint64_t* key);

}  // namespace ramify::rules
