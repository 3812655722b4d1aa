#include "expr/evaluate.hpp"

#include <algorithm>
#include <deque>
#include <utility>
#include <variant>

#include "expr/arithmetic.hpp"

namespace ramify::expr {
namespace {

/// Operands that wait for their operator may hold this much together.
constexpr std::size_t most_waiting_bytes = std::size_t{1} << 30;

using Values = std::map<std::string, Number>;

class Stack {
 public:
  void push(Number number) {
    bytes_ += bytes_of(number);
    if (bytes_ > most_waiting_bytes) throw NoValue("the values that wait for an operator pass the limit of 1 GiB");
    numbers_.push_back(std::move(number));
  }

  const Number& top() const { return numbers_.back(); }

  Number pop() {
    Number number = std::move(numbers_.back());
    numbers_.pop_back();
    bytes_ -= bytes_of(number);
    return number;
  }

 private:
  static std::size_t bytes_of(const Number& number) {
    const mpq_class* ratio = exact(number);
    if (ratio == nullptr) return 256;
    return sizeof(mp_limb_t) * (mpz_size(ratio->get_num_mpz_t()) + mpz_size(ratio->get_den_mpz_t()));
  }

  std::deque<Number> numbers_;
  std::size_t bytes_ = 0;
};

/// Whether this left operand gives the result, so that `x != 0 and 1/x > 2` divides by no zero.
bool decides(Kind kind, const Number& left) {
  const bool is_lazy = kind == Kind::both || kind == Kind::implies || kind == Kind::either;
  return is_lazy && exact(left) != nullptr && *exact(left) == (kind == Kind::either ? 1 : 0);
}

Number value_at(const Expression& expression, NodeId node, const Values& values, Stack& operands) {
  const Kind kind = expression.tree[node].kind;
  if (kind == Kind::number) return literal(expression.spelling(node));
  if (kind == Kind::variable) return values.at(expression.spelling(node));
  if (kind == Kind::truth) return mpq_class(expression.spelling(node) == "true" ? 1 : 0);
  const Number last = operands.pop();
  return arity(kind) == 1 ? calculate(kind, last) : calculate(kind, operands.pop(), last);
}

Number value_of(const Expression& expression, const Values& values, const std::function<void()>& poll) {
  const auto& tree = expression.tree;
  Stack stack;
  NodeId skipped = no_node;
  tree.postorder([&](NodeId node, std::size_t /*depth*/) {
    if (node % 16 == 0) poll();
    try {
      if (skipped == no_node) {
        stack.push(value_at(expression, node, values, stack));
        const NodeId right = tree.next_sibling(node);
        if (right != no_node && decides(tree[tree.parent(node)].kind, stack.top())) skipped = right;
      } else if (node == skipped) {
        stack.push(mpq_class(0));
        skipped = no_node;
      }
    } catch (const NoValue& fault) {
      expression.fail(node, fault.what());
    }
  });
  return stack.pop();
}

/// `e` is as often the fifth variable, so it is the constant only among functions.
std::optional<Real> constant_named(const std::string& name, const Expression& expression) {
  if (name == "pi" || name == "π") return Real::pi();
  for (NodeId node = 0; name == "e" && node < expression.tree.size(); ++node) {
    if (is_function(expression.tree[node].kind)) return Real(1).map(mpfr_exp);
  }
  return std::nullopt;
}

/// Adds the names that it takes for constants. None while another variable is unset.
std::optional<Values> values_for(const Expression& expression, const Bindings& bindings,
                                 std::vector<std::string>& constants, const std::function<void()>& poll) {
  Values values;
  for (const std::string& name : variables(expression)) {
    if (const auto bound = bindings.find(name); bound != bindings.end()) {
      values.emplace(name, value_of(bound->second, values_for(bound->second, {}, constants, poll).value(), poll));
    } else if (const auto constant = constant_named(name, expression)) {
      values.emplace(name, *constant);
      if (std::ranges::count(constants, name) == 0) constants.push_back(name);
    } else {
      return std::nullopt;
    }
  }
  return values;
}

}  // namespace

std::optional<Evaluation> evaluate(const Expression& expression, const Bindings& bindings,
                                   const std::function<void()>& poll) {
  Evaluation evaluation;
  const std::optional<Values> values = values_for(expression, bindings, evaluation.constants, poll);
  if (!values) return std::nullopt;
  const Number value = value_of(expression, *values, poll);
  const NodeId root = expression.tree.root();
  if (exact(value) != nullptr) evaluation.exact = exact(value)->get_str();
  if (is_condition(expression.tree[root].kind)) evaluation.exact = evaluation.exact == "1" ? "true" : "false";
  try {
    evaluation.decimal = real(value).decimal();
  } catch (const NoValue& fault) {
    expression.fail(root, fault.what());
  }
  return evaluation;
}

}  // namespace ramify::expr
