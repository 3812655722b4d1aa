#include "expr/real.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "support/text.hpp"

namespace ramify::expr {
namespace {

constexpr mpfr_prec_t precision = 512;
constexpr long most_bits = most_digits * 3322 / 1000;
constexpr std::size_t digits_shown = 15;

mpq_class rational(mpfr_srcptr number) {
  mpq_class exact;
  mpfr_get_q(exact.get_mpq_t(), number);
  return exact;
}

}  // namespace

void fail_too_large() {
  throw NoValue(fmt::format("the value would pass the limit of {} digits", with_commas(most_digits)));
}

Real::Real() {
  mpfr_init2(low_, precision);
  mpfr_init2(high_, precision);
  mpfr_set_inf(low_, 1);
  mpfr_set_inf(high_, -1);
}

Real::Real(const mpq_class& exact) : Real() {
  mpfr_set_q(low_, exact.get_mpq_t(), MPFR_RNDD);
  mpfr_set_q(high_, exact.get_mpq_t(), MPFR_RNDU);
}

Real::Real(const Real& other) : Real() {
  mpfr_set(low_, other.low_, MPFR_RNDD);
  mpfr_set(high_, other.high_, MPFR_RNDU);
}

Real::~Real() {
  mpfr_clear(low_);
  mpfr_clear(high_);
}

Real& Real::operator=(Real other) {
  mpfr_swap(low_, other.low_);
  mpfr_swap(high_, other.high_);
  return *this;
}

template <class Compute>
void Real::include(const Compute& compute) {
  Real value;
  compute(value.low_, MPFR_RNDD);
  compute(value.high_, MPFR_RNDU);
  if (mpfr_nan_p(value.low_) != 0) throw NoValue("this has no real value, or is too near such a case to tell");
  mpfr_min(low_, low_, value.low_, MPFR_RNDD);
  mpfr_max(high_, high_, value.high_, MPFR_RNDU);
}

Real Real::pi() {
  Real result;
  result.include(mpfr_const_pi);
  return result;
}

void Real::require_in_range() const {
  for (const mpfr_srcptr end : {low_, high_}) {
    const bool is_extreme = mpfr_regular_p(end) != 0 && std::abs(mpfr_get_exp(end)) > most_bits;
    if (is_extreme || mpfr_inf_p(end) != 0) fail_too_large();
  }
}

Real Real::map(Function function) const {
  Real result;
  for (const mpfr_srcptr end : {low_, high_})
    result.include([&](mpfr_ptr value, mpfr_rnd_t rounding) { function(value, end, rounding); });
  result.require_in_range();
  return result;
}

Real Real::magnitude() const {
  Real result = map(mpfr_abs);
  if (sign() == 0) mpfr_set_zero(result.low_, 1);
  return result;
}

// A wave is nowhere steeper than 1, so between the ends it strays from them by less than their distance.
Real Real::wave(Function function) const {
  const Real width(high() - low());
  Real result = map(function);
  mpfr_sub(result.low_, result.low_, width.high_, MPFR_RNDD);
  mpfr_add(result.high_, result.high_, width.high_, MPFR_RNDU);
  mpfr_max(result.low_, result.low_, Real(-1).low_, MPFR_RNDD);
  mpfr_min(result.high_, result.high_, Real(1).high_, MPFR_RNDU);
  return result;
}

// Each operation is monotone in either operand, so its extremes are at the corners.
Real Real::with(int (*operation)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t), const Real& other) const {
  Real result;
  for (const mpfr_srcptr left : {low_, high_}) {
    for (const mpfr_srcptr right : {other.low_, other.high_})
      result.include([&](mpfr_ptr value, mpfr_rnd_t rounding) { operation(value, left, right, rounding); });
  }
  result.require_in_range();
  return result;
}

Real Real::operator/(const Real& other) const {
  if (other.sign() == 0) throw NoValue("division by zero, or by a number too near zero to tell");
  return with(mpfr_div, other);
}

Real Real::power(const Real& exponent) const {
  if (sign() == 0 && exponent.sign() <= 0) {
    throw NoValue("zero, or a number too near it to tell, needs a power above zero");
  }
  return magnitude().with(mpfr_pow, exponent);
}

int Real::sign() const {
  if (mpfr_sgn(low_) > 0) return 1;
  return mpfr_sgn(high_) < 0 ? -1 : 0;
}

mpq_class Real::low() const { return rational(low_); }
mpq_class Real::high() const { return rational(high_); }

std::string Real::decimal() const {
  const mpq_class width = high() - low();
  if (sign() == 0 && width < 1e-30) return "0";
  if (width > mpq_class(1e-20) * abs(low())) {
    throw NoValue("the value is not rational, and too much of it cancels for its digits to be known");
  }
  mpfr_exp_t point = 0;
  std::array<char, digits_shown + 2> room{};
  std::string digits = mpfr_get_str(room.data(), &point, 10, digits_shown, magnitude().high_, MPFR_RNDN);
  digits.erase(digits.find_last_not_of('0') + 1);
  const std::string minus = sign() < 0 ? "-" : "";
  if (point > static_cast<long>(digits_shown) || point < -4) {
    return fmt::format("{}{}{}{}e{}", minus, digits[0], digits.size() > 1 ? "." : "", digits.substr(1), point - 1);
  }
  if (point <= 0) return minus + "0." + std::string(static_cast<std::size_t>(-point), '0') + digits;
  const auto whole = static_cast<std::size_t>(point);
  if (digits.size() > whole) return minus + digits.insert(whole, ".");
  return minus + digits + std::string(whole - digits.size(), '0');
}

}  // namespace ramify::expr
