// A word in code that is being built. The operators here add to that code; none of them checks anything.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "ir/opcode.hpp"
#include "ir/ranges.hpp"

namespace ramify::ir {

class Builder;

/// A literal, or a node of a builder's graph. Truths are 0 and 1.
class Scalar {
 public:
  Scalar(Int literal = 0) : number_(literal) {}
  Scalar(Builder& builder, std::size_t node) : builder_(&builder), number_(static_cast<Int>(node)) {}

  /// Null for a literal.
  Builder* builder() const { return builder_; }
  std::size_t node() const { return static_cast<std::size_t>(number_); }
  std::optional<Int> literal() const { return builder_ == nullptr ? std::optional(number_) : std::nullopt; }
  /// Its type: the values that it can take in this level.
  Range range() const;

  /// Whether they are the same code.
  friend auto operator<=>(const Scalar&, const Scalar&) = default;

 private:
  Builder* builder_ = nullptr;
  Int number_;
};

Scalar apply(Opcode op, Scalar a, Scalar b = 0, Scalar c = 0);

inline Scalar operator+(Scalar a, Scalar b) { return apply(Opcode::add, a, b); }
inline Scalar operator-(Scalar a, Scalar b) { return apply(Opcode::subtract, a, b); }
inline Scalar operator-(Scalar a) { return apply(Opcode::subtract, 0, a); }
inline Scalar operator*(Scalar a, Scalar b) { return apply(Opcode::multiply, a, b); }
inline Scalar operator/(Scalar a, Scalar b) { return apply(Opcode::divide, a, b); }
inline Scalar operator%(Scalar a, Scalar b) { return apply(Opcode::modulo, a, b); }
inline Scalar operator&(Scalar a, Scalar b) { return apply(Opcode::bit_and, a, b); }
inline Scalar operator|(Scalar a, Scalar b) { return apply(Opcode::bit_or, a, b); }
inline Scalar operator^(Scalar a, Scalar b) { return apply(Opcode::bit_xor, a, b); }
inline Scalar operator<<(Scalar a, Scalar b) { return apply(Opcode::shift_left, a, b); }
inline Scalar operator>>(Scalar a, Scalar b) { return apply(Opcode::shift_right, a, b); }
inline Scalar operator!(Scalar truth) { return truth ^ 1; }
inline Scalar without(Scalar a, Scalar b) { return apply(Opcode::bit_clear, a, b); }
inline Scalar minimum(Scalar a, Scalar b) { return apply(Opcode::minimum, a, b); }
inline Scalar maximum(Scalar a, Scalar b) { return apply(Opcode::maximum, a, b); }
inline Scalar clamp(Scalar a, Scalar low, Scalar high) { return minimum(maximum(a, low), high); }
inline Scalar equal(Scalar a, Scalar b) { return apply(Opcode::equal, a, b); }
inline Scalar unequal(Scalar a, Scalar b) { return apply(Opcode::unequal, a, b); }
inline Scalar less(Scalar a, Scalar b) { return apply(Opcode::less, a, b); }
/// Whether 0 <= a < size, for a size that is not negative.
inline Scalar is_index(Scalar a, Scalar size) { return apply(Opcode::less_unsigned, a, size); }
inline Scalar select(Scalar truth, Scalar a, Scalar b) { return apply(Opcode::select, truth, a, b); }

/// `options[index / scale]`, or the nearest end.
inline Scalar pick(Scalar index, std::span<const Scalar> options, Int scale = 1, Int first = 0) {
  if (options.size() == 1) return options[0];
  const std::size_t half = options.size() / 2;
  const Int middle = first + static_cast<Int>(half);
  const Scalar is_low = less(index, middle * scale);
  const Scalar low = is_low == 0 ? 0 : pick(index, options.first(half), scale, first);
  return is_low == 1 ? low : select(is_low, low, pick(index, options.subspan(half), scale, middle));
}

}  // namespace ramify::ir
