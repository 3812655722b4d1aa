#include "expr/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "expr/tokens.hpp"
#include "support/text.hpp"

namespace ramify::expr {
namespace {

/// The finished subtrees that wait for an operator.
class Builder {
 public:
  Builder(std::string_view text, Notation notation) : text_(text) {
    expression_.source = text;
    expression_.notation = notation;
  }

  std::size_t size() const { return operands_.size(); }
  std::string quoted(const Term& token) const { return quote(text_.substr(token.at, token.length)); }
  [[noreturn]] void fail(const Term& token, const std::string& cause) const { fail_at(text_, token.at, cause); }

  /// Makes a node over as many subtrees as the term takes. Prefix is read backward, so they come reversed.
  void apply(const Term& term) {
    auto& tree = expression_.tree;
    if (is_operand(term.kind)) {
      operands_.push_back(tree.join(term));
    } else if (term.kind == Kind::negate) {
      operands_.back() = tree.join(term, {operands_.back()});
    } else {
      NodeId right = operands_.back();
      operands_.pop_back();
      NodeId left = operands_.back();
      if (expression_.notation == Notation::prefix) std::swap(left, right);
      operands_.back() = tree.join(term, {left, right});
    }
  }

  void require_pair(const Term& open, const Term& close) const {
    if (std::string_view("([{").find(text_[open.at]) == std::string_view(")]}").find(text_[close.at])) return;
    fail(close, fmt::format("{} cannot close {}", quoted(close), quoted(open)));
  }

  [[noreturn]] void fail_unpaired(const Term& bracket) const {
    fail(bracket, quoted(bracket) + (bracket.kind == Kind::open ? " is never closed" : " closes no bracket"));
  }

  void remark(const std::string& remark) { expression_.remarks = {remark}; }
  Expression take() { return std::move(expression_); }

 private:
  std::string_view text_;
  Expression expression_;
  std::vector<NodeId> operands_;
};

/// Dijkstra's shunting yard.
class InfixParser {
 public:
  explicit InfixParser(std::string_view text) : text_(text), built_(text, Notation::infix) {}

  Expression parse(const std::vector<Term>& tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!wants_operand_ && (is_operand(tokens[i].kind) || tokens[i].kind == Kind::open)) {
        imply_product(tokens[i - 1], tokens[i]);
      }
      wants_operand_ ? take_operand(tokens[i]) : take_operator(tokens[i]);
    }
    if (wants_operand_) built_.fail(tokens.back(), built_.quoted(tokens.back()) + " needs an operand after it");
    reduce(0);
    if (!waiting_.empty()) built_.fail_unpaired(waiting_.back());
    return built_.take();
  }

 private:
  void take_operand(Term token) {
    if (token.kind == Kind::subtract) token.kind = Kind::negate;
    if (is_operand(token.kind)) {
      built_.apply(token);
      wants_operand_ = false;
    } else if (token.kind == Kind::negate || token.kind == Kind::open) {
      waiting_.push_back(token);
    } else if (token.kind != Kind::add) {
      built_.fail(token, "an operand is missing before " + built_.quoted(token));
    }
  }

  void take_operator(const Term& token) {
    if (token.kind == Kind::negate) built_.fail(token, "an operator is missing before " + built_.quoted(token));
    if (token.kind != Kind::close) {
      reduce(precedence(token.kind) + (token.kind == Kind::power ? 1 : 0));
      waiting_.push_back(token);
      wants_operand_ = true;
      return;
    }
    reduce(0);
    if (waiting_.empty()) built_.fail_unpaired(token);
    built_.require_pair(waiting_.back(), token);
    waiting_.pop_back();
  }

  /// `2x`, `2(a + b)`, `(a)(b)` and `(a)2` are products. `2 3`, `a b` and `sin(x)` are more likely mistakes.
  void imply_product(const Term& before, const Term& token) {
    if (before.kind == Kind::variable && token.kind == Kind::open &&
        width_of(text_.substr(before.at, before.length)) > 1) {
      built_.fail(before, fmt::format("there are no functions, such as {}; write a product with *, and a square root "
                                      "as x^(1/2)",
                                      built_.quoted(before)));
    }
    if (before.kind != Kind::close && (token.kind == Kind::number || token.kind == before.kind)) {
      built_.fail(token, "an operator is missing before " + built_.quoted(token));
    }
    reduce(precedence(Kind::negate));
    if (!waiting_.empty() && waiting_.back().kind == Kind::divide) {
      built_.remark("An implied product binds as * does, so a/b(c) is (a/b)*c. Add brackets to divide by all of it.");
    }
    take_operator({Kind::multiply, token.at, 0});
  }

  /// Applies the waiting operators that bind at least this tightly, back to the last open bracket.
  void reduce(int least) {
    while (!waiting_.empty() && waiting_.back().kind != Kind::open && precedence(waiting_.back().kind) >= least) {
      built_.apply(waiting_.back());
      waiting_.pop_back();
    }
  }

  std::string_view text_;
  Builder built_;
  std::vector<Term> waiting_;
  bool wants_operand_ = true;
};

/// Postfix, or prefix whose tokens have been reversed. Brackets are not needed, but people write them, and each pair
/// must then hold one whole operand.
class PolishParser {
 public:
  PolishParser(std::string_view text, Notation notation)
      : built_(text, notation), name_(name_of(notation)), backward_(notation == Notation::prefix) {}

  Expression parse(const std::vector<Term>& tokens) {
    for (const Term& token : tokens) {
      if (token.kind == (backward_ ? Kind::close : Kind::open)) {
        brackets_.emplace_back(token, built_.size());
      } else if (token.kind == Kind::open || token.kind == Kind::close) {
        end_brackets(token);
      } else {
        take(token);
      }
    }
    if (!brackets_.empty()) built_.fail_unpaired(brackets_.back().first);
    if (built_.size() > 1) {
      built_.fail(tokens.back(), fmt::format("in {}, {} are left with no operator to join them", name_,
                                             counted(built_.size(), "operand")));
    }
    return built_.take();
  }

 private:
  std::size_t in_reach() const { return built_.size() - (brackets_.empty() ? 0 : brackets_.back().second); }

  void take(const Term& token) {
    const std::size_t needed = token.kind == Kind::negate ? 1 : 2;
    if (is_operator(token.kind) && in_reach() < needed) {
      built_.fail(token, fmt::format("in {}, {} needs {} {} it, and has {}", name_, built_.quoted(token),
                                     counted(needed, "operand"), backward_ ? "after" : "before", in_reach()));
    }
    built_.apply(token);
  }

  void end_brackets(const Term& token) {
    if (brackets_.empty()) built_.fail_unpaired(token);
    const Term& partner = brackets_.back().first;
    built_.require_pair(backward_ ? token : partner, backward_ ? partner : token);
    if (in_reach() != 1)
      built_.fail(token, fmt::format("these brackets hold {}, not one", counted(in_reach(), "operand")));
    brackets_.pop_back();
  }

  Builder built_;
  std::string name_;
  bool backward_;
  std::vector<std::pair<Term, std::size_t>> brackets_;  ///< Each with the number of operands outside it.
};

/// A sign that is part of its operand, as in `-4`, comes first even in postfix.
void put_signs_last(std::string_view text, std::vector<Term>& tokens) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const std::string_view spelling = text.substr(tokens[i].at, tokens[i].length);
    if (tokens[i].kind != Kind::negate || spelling == "neg" || spelling == "~") continue;
    std::swap(tokens[i], tokens[i + 1]);
    ++i;
  }
}

}  // namespace

Expression parse_infix(std::string_view text, const std::vector<Term>& tokens) {
  return InfixParser(text).parse(tokens);
}

Expression parse_polish(std::string_view text, std::vector<Term> tokens, Notation notation) {
  if (notation == Notation::prefix) {
    std::ranges::reverse(tokens);
  } else {
    put_signs_last(text, tokens);
  }
  return PolishParser(text, notation).parse(tokens);
}

}  // namespace ramify::expr
