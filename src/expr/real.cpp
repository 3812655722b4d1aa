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

Real::Real() { mpfi_init2(interval_, precision); }
Real::Real(const mpq_class& exact) : Real() { mpfi_set_q(interval_, exact.get_mpq_t()); }
Real::Real(const Real& other) : Real() { mpfi_set(interval_, other.interval_); }
Real::~Real() { mpfi_clear(interval_); }

Real& Real::operator=(Real other) {
  mpfi_swap(interval_, other.interval_);
  return *this;
}

Real Real::pi() {
  Real result;
  mpfi_const_pi(result.interval_);
  return result;
}

void Real::require_in_range() const {
  if (mpfi_nan_p(interval_) != 0) throw NoValue("this has no real value, or is too near such a case to tell");
  for (const mpfr_srcptr end : {&interval_->left, &interval_->right}) {
    const bool is_extreme = mpfr_regular_p(end) != 0 && std::abs(mpfr_get_exp(end)) > most_bits;
    if (is_extreme || mpfr_inf_p(end) != 0) fail_too_large();
  }
}

Real Real::map(Function function) const {
  Real result;
  function(result.interval_, interval_);
  result.require_in_range();
  return result;
}

Real Real::with(int (*operation)(mpfi_ptr, mpfi_srcptr, mpfi_srcptr), const Real& other) const {
  Real result;
  operation(result.interval_, interval_, other.interval_);
  result.require_in_range();
  return result;
}

Real Real::operator/(const Real& other) const {
  if (other.sign() == 0) throw NoValue("division by zero, or by a number too near zero to tell");
  return with(mpfi_div, other);
}

Real Real::power(const Real& exponent) const {
  if (sign() == 0 && exponent.sign() <= 0) {
    throw NoValue("zero, or a number too near it to tell, needs a power above zero");
  }
  if (mpfi_is_zero(interval_) != 0) return *this;
  Real logarithm = map(mpfi_abs);  // It may reach minus infinity, which `map` would refuse.
  mpfi_log(logarithm.interval_, logarithm.interval_);
  mpfi_mul(logarithm.interval_, logarithm.interval_, exponent.interval_);
  return logarithm.map(mpfi_exp);
}

int Real::sign() const {
  if (mpfi_has_zero(interval_) != 0) return 0;
  return mpfi_is_pos(interval_) != 0 ? 1 : -1;
}

mpq_class Real::low() const { return rational(&interval_->left); }
mpq_class Real::high() const { return rational(&interval_->right); }

std::string Real::decimal() const {
  const mpq_class width = high() - low();
  if (sign() == 0 && width < 1e-30) return "0";
  if (width > mpq_class(1e-20) * abs(low())) {
    throw NoValue("the value is not rational, and too much of it cancels for its digits to be known");
  }
  mpfr_exp_t point = 0;
  std::array<char, digits_shown + 2> room{};
  std::string digits = mpfr_get_str(room.data(), &point, 10, digits_shown, &map(mpfi_abs).interval_->right, MPFR_RNDN);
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
