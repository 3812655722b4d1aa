#include "expr/real.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>

#include "support/text.hpp"

namespace ramify::expr {
namespace {

constexpr mp_bitcnt_t precision = 512;
/// What one operation is trusted to. The series below lose far less than the difference.
constexpr mp_bitcnt_t trusted_bits = 448;
constexpr long most_bits = most_digits * 3322 / 1000;
constexpr std::size_t digits_shown = 15;

mpf_class wide(double number) { return {number, precision}; }

long binary_exponent(const mpf_class& number) {
  long exponent = 0;
  mpf_get_d_2exp(&exponent, number.get_mpf_t());
  return exponent;
}

mpf_class times_power_of_two(const mpf_class& number, long exponent) {
  const auto places = static_cast<mp_bitcnt_t>(std::abs(exponent));
  return exponent < 0 ? mpf_class(number >> places, precision) : mpf_class(number << places, precision);
}

bool is_negligible(const mpf_class& term) { return term == 0 || binary_exponent(term) < -static_cast<long>(precision); }

/// For x in [1/2, 2], as 2 artanh((x - 1) / (x + 1)).
mpf_class log_near_one(const mpf_class& x) {
  mpf_class term((x - 1) / (x + 1), precision);
  const mpf_class square(term * term, precision);
  mpf_class sum = term;
  for (unsigned long n = 3; !is_negligible(term); n += 2) {
    term *= square;
    sum += term / n;
  }
  return 2 * sum;
}

const mpf_class& log_two() {
  static const mpf_class value = log_near_one(wide(2));
  return value;
}

mpf_class logarithm(const mpf_class& x) {
  const long exponent = binary_exponent(x);
  return log_near_one(times_power_of_two(x, -exponent)) + (exponent * log_two());
}

mpf_class exponential(const mpf_class& x) {
  const mpf_class doublings(x / log_two(), precision);
  if (abs(doublings) > most_bits) fail_too_large();
  const mpf_class rest(x - (doublings.get_si() * log_two()), precision);
  mpf_class term = wide(1);
  mpf_class sum = term;
  for (unsigned long n = 1; !is_negligible(term); ++n) {
    term = term * rest / n;
    sum += term;
  }
  return times_power_of_two(sum, doublings.get_si());
}

[[noreturn]] void fail_imprecise() {
  throw NoValue("the value is not rational, and too much of it cancels for its digits to be known");
}

}  // namespace

void fail_too_large() {
  throw NoValue(fmt::format("the value would pass the limit of {} digits", with_commas(most_digits)));
}

Real::Real(const mpq_class& exact) : Real(mpf_class(exact, precision), wide(0)) {}

Real::Real(const mpf_class& value, const mpf_class& error)
    : value_(value, precision), error_(error + (abs(value) >> trusted_bits), precision) {
  if (std::abs(binary_exponent(value_)) > most_bits) fail_too_large();
  if (std::abs(binary_exponent(error_)) > 2 * most_bits) fail_imprecise();
}

Real operator+(const Real& a, const Real& b) { return {a.value_ + b.value_, a.error_ + b.error_}; }

Real operator*(const Real& a, const Real& b) {
  return {a.value_ * b.value_, (abs(a.value_) * b.error_) + (abs(b.value_) * a.error_) + (a.error_ * b.error_)};
}

Real operator/(const Real& a, const Real& b) {
  if (b.sign() == 0) throw NoValue("division by zero, or by a number too near zero to tell");
  const mpf_class quotient(a.value_ / b.value_, precision);
  return {quotient, (a.error_ + (abs(quotient) * b.error_)) / (abs(b.value_) - b.error_)};
}

Real Real::power(const Real& exponent) const {
  if (sign() == 0) {
    if (exponent.sign() <= 0) throw NoValue("zero, or a number too near it to tell, needs a power above zero");
    return {wide(0), error_ == 0 ? error_ : exponential(exponent.value_ * logarithm(4 * error_))};
  }
  const Real log_of_base(logarithm(abs(value_)), 2 * error_ / abs(value_));
  const Real log_of_result = log_of_base * exponent;
  const mpf_class result = exponential(log_of_result.value_);
  if (log_of_result.error_ > 0.5) fail_imprecise();
  return {result, 2 * result * log_of_result.error_};
}

std::string Real::decimal() const {
  if (sign() == 0 && error_ < 1e-30) return "0";
  if (error_ > 1e-20 * abs(value_)) fail_imprecise();
  mp_exp_t point = 0;
  std::string digits = mpf_class(abs(value_)).get_str(point, 10, digits_shown);
  const std::string minus = value_ < 0 ? "-" : "";
  if (point > static_cast<long>(digits_shown) || point < -4) {
    return fmt::format("{}{}{}{}e{}", minus, digits[0], digits.size() > 1 ? "." : "", digits.substr(1), point - 1);
  }
  if (point <= 0) return minus + "0." + std::string(static_cast<std::size_t>(-point), '0') + digits;
  const auto whole = static_cast<std::size_t>(point);
  if (digits.size() > whole) return minus + digits.insert(whole, ".");
  return minus + digits + std::string(whole - digits.size(), '0');
}

}  // namespace ramify::expr
