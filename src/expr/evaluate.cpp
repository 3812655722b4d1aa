#include "expr/evaluate.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <utility>
#include <variant>

#include "expr/real.hpp"
#include "support/text.hpp"

namespace ramify::expr {
namespace {

/// Operands that wait for their operator may hold this much together.
constexpr std::size_t most_waiting_bytes = std::size_t{1} << 30;

using Number = std::variant<mpq_class, Real>;

const mpq_class* exact(const Number& number) { return std::get_if<mpq_class>(&number); }
Real real(const Number& number) { return exact(number) != nullptr ? Real(*exact(number)) : std::get<Real>(number); }

mpz_class raised(const mpz_class& base, unsigned long exponent) {
  mpz_class result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), exponent);
  return result;
}

mpq_class within_limit(mpq_class number) {
  static const mpz_class limit = raised(10, most_digits);
  if (mpz_cmpabs(number.get_num_mpz_t(), limit.get_mpz_t()) >= 0 || number.get_den() >= limit) fail_too_large();
  return number;
}

mpq_class literal(const std::string& text) {
  const std::size_t mark = text.find_first_of("eE");
  std::string digits = text.substr(0, mark);
  const auto given = mark == std::string::npos ? 0 : parse_integer(text.substr(mark + 1));
  if (!given || *given > 2 * most_digits || *given < -2 * most_digits || digits.size() > 2 * most_digits) {
    fail_too_large();
  }
  long exponent = *given;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<long>(digits.size() - point);
  }
  const mpq_class whole(mpz_class(digits, 10));
  const mpz_class scale = raised(10, static_cast<unsigned long>(std::abs(exponent)));
  return within_limit(exponent < 0 ? mpq_class(whole / scale) : mpq_class(whole * scale));
}

/// The whole root of a number that is not negative, if it has one.
std::optional<mpz_class> root_of(const mpz_class& number, const mpz_class& degree) {
  if (number <= 1) return number;
  mpz_class root;
  if (degree > mpz_sizeinbase(number.get_mpz_t(), 2) ||
      mpz_root(root.get_mpz_t(), number.get_mpz_t(), degree.get_ui()) == 0) {
    return std::nullopt;
  }
  return root;
}

/// The size is judged first, so that 9^9^9 is refused at once.
mpz_class whole_power(const mpz_class& base, const mpz_class& exponent) {
  if (base <= 1) return base;
  if (exponent * (mpz_sizeinbase(base.get_mpz_t(), 2) - 1) > 4 * most_digits) fail_too_large();
  return raised(base, exponent.get_ui());
}

/// Of the base's magnitude, for an exponent that is not 0.
std::optional<mpq_class> rational_power(const mpq_class& base, const mpq_class& exponent) {
  if (base == 0 && exponent < 0) throw NoValue("division by zero: zero has no negative power");
  const auto top = root_of(abs(base.get_num()), exponent.get_den());
  const auto bottom = root_of(base.get_den(), exponent.get_den());
  if (!top || !bottom) return std::nullopt;
  const mpz_class times = abs(exponent.get_num());
  const mpq_class result(whole_power(*top, times), whole_power(*bottom, times));
  return within_limit(exponent < 0 ? mpq_class(1 / result) : result);
}

Number negated(const Number& number) {
  return exact(number) != nullptr ? Number(mpq_class(-*exact(number))) : Number(-std::get<Real>(number));
}

Number power(const Number& base, const Number& exponent) {
  const mpq_class* ratio = exact(exponent);
  if (ratio != nullptr && *ratio == 0) return mpq_class(1);
  const bool negative = (exact(base) != nullptr ? sgn(*exact(base)) : real(base).sign()) < 0;
  if (negative && (ratio == nullptr || ratio->get_den() % 2 == 0)) {
    throw NoValue("this power of a negative number has no real value");
  }
  const auto rational =
      exact(base) != nullptr && ratio != nullptr ? rational_power(*exact(base), *ratio) : std::nullopt;
  const Number magnitude = rational ? Number(*rational) : Number(real(base).power(real(exponent)));
  return negative && ratio->get_num() % 2 != 0 ? negated(magnitude) : magnitude;
}

template <class Field>
Field combine(Kind kind, const Field& a, const Field& b) {
  if (kind == Kind::add) return a + b;
  if (kind == Kind::subtract) return a + -b;
  if (kind == Kind::multiply) return a * b;
  return a / b;
}

Number apply(Kind kind, const Number& a, const Number& b) {
  if (kind == Kind::power) return power(a, b);
  if (kind == Kind::divide && exact(b) != nullptr && *exact(b) == 0) throw NoValue("division by zero");
  if (exact(a) != nullptr && exact(b) != nullptr) return within_limit(combine(kind, *exact(a), *exact(b)));
  return combine(kind, real(a), real(b));
}

class Stack {
 public:
  void push(Number number) {
    bytes_ += bytes_of(number);
    if (bytes_ > most_waiting_bytes) throw NoValue("the values that wait for an operator pass the limit of 1 GiB");
    numbers_.push_back(std::move(number));
  }

  Number pop() {
    Number number = std::move(numbers_.back());
    numbers_.pop_back();
    bytes_ -= bytes_of(number);
    return number;
  }

 private:
  static std::size_t bytes_of(const Number& number) {
    const mpq_class* ratio = exact(number);
    if (ratio == nullptr) return 0;
    return sizeof(mp_limb_t) * (mpz_size(ratio->get_num_mpz_t()) + mpz_size(ratio->get_den_mpz_t()));
  }

  std::deque<Number> numbers_;
  std::size_t bytes_ = 0;
};

Number value_of(const Expression& expression, const std::map<std::string, Number>& values,
                const std::function<void()>& poll) {
  Stack stack;
  expression.tree.postorder([&](NodeId node, std::size_t /*depth*/) {
    if (node % 16 == 0) poll();
    try {
      const Kind kind = expression.tree[node].kind;
      if (kind == Kind::number) {
        stack.push(literal(expression.spelling(node)));
      } else if (kind == Kind::variable) {
        stack.push(values.at(expression.spelling(node)));
      } else {
        const Number last = stack.pop();
        stack.push(kind == Kind::negate ? negated(last) : apply(kind, stack.pop(), last));
      }
    } catch (const NoValue& fault) {
      expression.fail(node, fault.what());
    }
  });
  return stack.pop();
}

}  // namespace

std::optional<Evaluation> evaluate(const Expression& expression, const Bindings& bindings,
                                   const std::function<void()>& poll) {
  std::map<std::string, Number> values;
  for (const std::string& name : variables(expression)) {
    if (!bindings.contains(name)) return std::nullopt;
    values.emplace(name, value_of(bindings.at(name), {}, poll));
  }
  const Number value = value_of(expression, values, poll);
  try {
    return Evaluation{exact(value) != nullptr ? exact(value)->get_str() : "", real(value).decimal()};
  } catch (const NoValue& fault) {
    expression.fail(expression.tree.root(), fault.what());
  }
}

}  // namespace ramify::expr
