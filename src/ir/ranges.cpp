#include "ir/ranges.hpp"

#include <bit>
#include <optional>

namespace ramify::ir {
namespace {

__extension__ using Wide = __int128;

std::optional<Range> fitting(Wide low, Wide high) {
  if (low < INT64_MIN || high > INT64_MAX) return std::nullopt;
  return Range{static_cast<Int>(low), static_cast<Int>(high)};
}

// None if they may overflow.
std::optional<Range> sums(Range a, Range b) { return fitting(Wide{a.low} + b.low, Wide{a.high} + b.high); }
std::optional<Range> differences(Range a, Range b) { return fitting(Wide{a.low} - b.high, Wide{a.high} - b.low); }
std::optional<Range> products(Range a, Range b) {
  const auto [low, high] =
      std::minmax({Wide{a.low} * b.low, Wide{a.low} * b.high, Wide{a.high} * b.low, Wide{a.high} * b.high});
  return fitting(low, high);
}

Range quotients(Range a, Range b) {
  if (b.low <= 0) return any_word;
  const auto over = runtime::floor_divide;
  return {std::min(over(a.low, b.low), over(a.low, b.high)), std::max(over(a.high, b.low), over(a.high, b.high))};
}

Range truths(bool always, bool never) { return {always ? 1 : 0, never ? 0 : 1}; }

Range conjunctions(Range a, Range b) {
  if (a.low < 0 && b.low < 0) return any_word;
  return {0, std::min(a.low >= 0 ? a.high : INT64_MAX, b.low >= 0 ? b.high : INT64_MAX)};
}

Range shifts_left(Range a, Range by) {
  return within(by, {0, 62}) ? products(a, {Int{1} << by.low, Int{1} << by.high}).value_or(any_word) : any_word;
}

Range shifts_right(Range a, Range by) {
  if (!within(by, {0, 63})) by = {0, 63};
  if (a.low >= 0) return {a.low >> by.high, a.high >> by.low};
  return by.low > 0 ? Range{0, static_cast<Int>(~Word{0} >> by.low)} : any_word;
}

}  // namespace

Range range_of(Opcode op, Range a, Range b, Range c) {
  const bool unsigned_operands = a.low >= 0 && b.low >= 0;
  const bool same = a == b && a.low == a.high;
  const bool apart = a.high < b.low || b.high < a.low;
  switch (op) {
    case Opcode::add:
      return sums(a, b).value_or(any_word);
    case Opcode::subtract:
      return differences(a, b).value_or(any_word);
    case Opcode::multiply:
      return products(a, b).value_or(any_word);
    case Opcode::divide:
    case Opcode::divide_unsigned:
      return quotients(a, b);
    case Opcode::modulo:
    case Opcode::modulo_unsigned:
      return b.low >= 0 ? Range{0, std::max<Int>(0, b.high - 1)} : any_word;
    case Opcode::minimum:
      return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Opcode::maximum:
      return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Opcode::square_root:
      return {0, runtime::floor_root(a.low >= 0 ? a.high : -1)};
    case Opcode::gcd:
      return unsigned_operands ? Range{0, std::max(a.high, b.high)} : any_word;
    case Opcode::bit_and:
      return conjunctions(a, b);
    case Opcode::bit_clear:
      return conjunctions(a, any_word);
    case Opcode::bit_or:
    case Opcode::bit_xor:
      return unsigned_operands ? Range{0, runtime::smear_right(a.high | b.high)} : any_word;
    case Opcode::smear_right:
      return a.low >= 0 ? Range{0, runtime::smear_right(a.high)} : any_word;
    case Opcode::shift_left:
      return shifts_left(a, b);
    case Opcode::shift_right:
      return shifts_right(a, b);
    case Opcode::popcount:
      return {0, a.low >= 0 ? static_cast<Int>(std::bit_width(static_cast<Word>(a.high))) : 64};
    case Opcode::trailing_zeros:
      return {0, 64};
    case Opcode::equal:
      return truths(same, apart);
    case Opcode::unequal:
      return truths(apart, same);
    case Opcode::less:
      return truths(a.high < b.low, a.low >= b.high);
    case Opcode::less_unsigned:
      return truths(unsigned_operands && a.high < b.low, b.low >= 0 && (a.low >= b.high || a.high < 0));
    case Opcode::select:
      return hull(b, c);
    case Opcode::add_overflows:
      return truths(false, sums(a, b).has_value());
    case Opcode::subtract_overflows:
      return truths(false, differences(a, b).has_value());
    case Opcode::multiply_overflows:
      return truths(false, products(a, b).has_value());
    case Opcode::rotate_left:
    case Opcode::key:
    case Opcode::load:
    case Opcode::scratch_load:
    case Opcode::scratch_store:
    case Opcode::trap_unless:
    case Opcode::emit:
    case Opcode::branch:
    case Opcode::loop:
      break;
  }
  return any_word;
}

}  // namespace ramify::ir
