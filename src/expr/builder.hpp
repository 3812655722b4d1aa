// What the parsers share: the tree so far, and their complaints.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "expr/expression.hpp"
#include "expr/tokens.hpp"
#include "support/text.hpp"

namespace ramify::expr {

/// The finished subtrees that wait for an operator.
class Builder {
 public:
  Builder(std::string_view text, Notation notation) : text_(text) {
    expression_.source = text;
    expression_.notation = notation;
  }

  std::size_t size() const { return operands_.size(); }
  Kind last_kind() const { return expression_.tree[operands_.back()].kind; }
  std::string_view spelt(const Term& token) const { return text_.substr(token.at, token.length); }
  std::string quoted(const Term& token) const { return quote(spelt(token)); }
  [[noreturn]] void fail(const Term& token, const std::string& cause) const { fail_at(text_, token.at, cause); }

  /// Makes a node over as many subtrees as the term takes. Prefix is read backward, so they come reversed.
  void apply(const Term& term) {
    auto& tree = expression_.tree;
    if (term.kind == Kind::log) remark("log is taken to base 10; ln is the natural logarithm.");
    if (is_operand(term.kind)) {
      operands_.push_back(tree.join(term));
    } else if (arity(term.kind) == 1) {
      operands_.back() = tree.join(term, {operands_.back()});
    } else {
      NodeId right = operands_.back();
      operands_.pop_back();
      NodeId left = operands_.back();
      if (expression_.notation == Notation::prefix) std::swap(left, right);
      if (is_logic(term.kind) && (tree[left].kind == Kind::power || tree[right].kind == Kind::power)) {
        remark("^ is taken for a power; write 'and' or 'xor' for those.");
      }
      operands_.back() = tree.join(term, {left, right});
    }
  }

  /// The last subtree in postfix, which is the order in which its nodes were made.
  std::vector<Term> last_terms() const {
    const auto& tree = expression_.tree;
    std::vector<Term> terms;
    for (NodeId node = size() == 1 ? 0 : operands_[size() - 2] + 1; node < tree.size(); ++node) {
      terms.push_back(tree[node]);
    }
    return terms;
  }

  /// Requires a pair, and applies the function that such brackets stand for, if any.
  void close_brackets(const Term& open, const Term& close) {
    const std::string pair = fmt::format("{}{}", spelt(open), spelt(close));
    if (pair == "()" || pair == "[]" || pair == "{}") return;
    if (pair != "||" && pair != "⌊⌋" && pair != "⌈⌉") {
      fail(close, fmt::format("{} cannot close {}", quoted(close), quoted(open)));
    }
    if (is_condition(last_kind())) fail(open, "these brackets need a number, and hold a condition");
    const Kind rounding = pair == "⌊⌋" ? Kind::floor : Kind::ceil;
    apply({pair == "||" ? Kind::abs : rounding, open.at, open.length});
  }

  [[noreturn]] void fail_unpaired(const Term& bracket) const {
    fail(bracket, quoted(bracket) + (bracket.kind == Kind::open ? " is never closed" : " closes no bracket"));
  }

  void remark(const std::string& remark) {
    if (std::ranges::count(expression_.remarks, remark) == 0) expression_.remarks.push_back(remark);
  }

  Expression take() { return std::move(expression_); }

 private:
  std::string_view text_;
  Expression expression_;
  std::vector<NodeId> operands_;
};

}  // namespace ramify::expr
