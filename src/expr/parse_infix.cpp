// Dijkstra's shunting yard.
#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "expr/builder.hpp"
#include "expr/parse.hpp"
#include "support/text.hpp"

namespace ramify::expr {
namespace {

class InfixParser {
 public:
  InfixParser(std::string_view text, const std::vector<Term>& tokens)
      : text_(text), tokens_(tokens), built_(text, Notation::infix) {}

  Expression parse() {
    for (; next_ < tokens_.size(); ++next_) {
      const Term& token = tokens_[next_];
      if (!wants_operand_ && (is_operand(token.kind) || is_function(token.kind) || token.kind == Kind::open)) {
        imply_product(tokens_[next_ - 1], token);
      }
      wants_operand_ ? take_operand(token) : take_operator(token);
    }
    if (wants_operand_) built_.fail(tokens_.back(), built_.quoted(tokens_.back()) + " needs an operand after it");
    reduce(0);
    if (!waiting_.empty()) built_.fail_unpaired(waiting_.back().term);
    return built_.take();
  }

 private:
  /// An operator or an open bracket.
  struct Waiting {
    Term term;
    int precedence;
    std::uint32_t arguments = 0;  ///< So far, for the bracket of a call. Its function waits just below it.
  };

  bool is_word(const Term& token) const { return is_letter(text_[token.at]); }
  bool is_bar(const Term& token) const { return built_.spelt(token) == "|"; }
  bool waits(bool (*test)(Kind)) const { return !waiting_.empty() && test(waiting_.back().term.kind); }

  void take_operand(Term token) {
    if (token.kind == Kind::subtract) token.kind = Kind::negate;
    if (token.kind == Kind::factorial) token.kind = Kind::negation;
    const Term* const after = next_ + 1 < tokens_.size() ? &tokens_[next_ + 1] : nullptr;
    const bool is_callable = is_function(token.kind) || (arity(token.kind) == 2 && is_word(token));
    if (is_operand(token.kind)) {
      built_.apply(token);
      wants_operand_ = false;
    } else if (is_callable && after != nullptr && after->kind == Kind::open && !is_bar(*after)) {
      waiting_.push_back({token, 0});
      waiting_.push_back({tokens_[++next_], 0, 1});
    } else if (token.kind == Kind::open || arity(token.kind) == 1) {
      // `abs - 1` more likely means a variable.
      if (is_callable && is_word(token) && after != nullptr &&
          (after->kind == Kind::subtract || after->kind == Kind::add)) {
        fail_bare(token);
      }
      // `not a < b` denies the comparison, as in Python, but `!a < b` denies `a`, as in C.
      const bool is_loose = token.kind == Kind::negation && is_word(token);
      waiting_.push_back({token, precedence(is_loose ? Kind::negation : Kind::negate)});
    } else if (is_function(token.kind)) {
      fail_bare(token);
    } else if (token.kind != Kind::add) {
      built_.fail(token, "an operand is missing before " + built_.quoted(token));
    } else {
      reject_percentage();
    }
    if (token.kind == Kind::negate) reject_percentage();
  }

  void take_operator(const Term& token) {
    if (token.kind == Kind::close) {
      close(token);
    } else if (token.kind == Kind::comma) {
      reduce(0);
      if (waiting_.empty() || waiting_.back().arguments == 0) {
        built_.fail(token, "unexpected ','; write decimals with a point, and thousands without a mark");
      }
      ++waiting_.back().arguments;
      wants_operand_ = true;
    } else if (token.kind == Kind::factorial) {
      if (is_condition(built_.last_kind())) built_.fail(token, "a condition has no factorial");
      built_.apply(token);
    } else if (arity(token.kind) == 1) {
      built_.fail(token, "an operator is missing before " + built_.quoted(token));
    } else {
      reduce(precedence(token.kind) + (groups_right(token.kind) || is_comparison(token.kind) ? 1 : 0));
      if (is_comparison(token.kind) && waits(is_comparison)) chain(token);
      waiting_.push_back({token, precedence(token.kind)});
      wants_operand_ = true;
    }
  }

  void close(const Term& token) {
    reduce(0);
    if (waiting_.empty()) built_.fail_unpaired(token);
    const Waiting open = waiting_.back();
    waiting_.pop_back();
    built_.close_brackets(open.term, token);
    if (open.arguments == 0) return;
    const Term function = waiting_.back().term;
    waiting_.pop_back();
    // `max(a, b, c)` is `max(a, max(b, c))`.
    const bool takes_more = is_function(function.kind) && arity(function.kind) == 2;
    if (open.arguments < arity(function.kind) || (open.arguments > arity(function.kind) && !takes_more)) {
      built_.fail(function, fmt::format("{} takes {}, and has {}", built_.quoted(function),
                                        counted(arity(function.kind), "argument"), open.arguments));
    }
    for (std::size_t left = open.arguments; left >= arity(function.kind); --left) built_.apply(function);
  }

  /// `a < b < c` is `a < b and b < c`.
  void chain(const Term& token) {
    const std::vector<Term> middle = built_.last_terms();
    copied_ += middle.size();
    if (copied_ > text_.size()) built_.fail(token, "chains of comparisons are nested too deeply; join them with 'and'");
    apply_waiting();
    if (!waiting_.empty() && waiting_.back().term.kind == Kind::both && waiting_.back().term.length == 0) {
      apply_waiting();
    }
    for (const Term& term : middle) built_.apply(term);
    waiting_.push_back({{Kind::both, token.at, 0}, precedence(Kind::both)});
    built_.remark("Comparisons form a chain, so a < b < c is a < b and b < c.");
  }

  /// `2x`, `2(a + b)`, `(a)(b)`, `(a)2` and `2sin(x)` are products. `2 3`, `a b` and `foo(x)` are more likely mistakes.
  void imply_product(const Term& before, const Term& token) {
    if (before.kind == Kind::variable && token.kind == Kind::open && !is_bar(token)) {
      const std::string_view name = built_.spelt(before);
      if (width_of(name) > 1) {
        const std::string hint = did_you_mean(name, function_names());
        built_.fail(before, fmt::format("there is no function {}{}", quote(name),
                                        hint.empty() ? "; write a product with *" : hint));
      }
      if (is_one_of(name[0], "fgh")) built_.remark(fmt::format("{0}(...) is a product: {0} is no function.", name));
    }
    const bool may_follow = is_function(token.kind) || token.kind == Kind::open;
    // After a closing bar, as in `p | q | r`, the bars more likely mean `or`.
    const bool is_closed = before.kind == Kind::close && !is_bar(before);
    const bool is_coefficient = before.kind == Kind::number && token.kind == Kind::variable;
    if (!may_follow && !is_closed && !is_coefficient) {
      built_.fail(token, "an operator is missing before " + built_.quoted(token));
    }
    while (!waiting_.empty() && waiting_.back().term.kind != Kind::open &&
           waiting_.back().precedence >= precedence(Kind::negate)) {
      // `sin 2x` has two readings, and `sin x cos x` one.
      if (waits(is_function) && !is_function(token.kind)) fail_bare(waiting_.back().term);
      apply_waiting();
    }
    if (!waiting_.empty() && waiting_.back().term.kind == Kind::divide) {
      built_.remark("An implied product binds as * does, so a/b(c) is (a/b)*c. Add brackets to divide by all of it.");
    }
    take_operator({Kind::multiply, token.at, 0});
  }

  [[noreturn]] void fail_bare(const Term& function) const {
    built_.fail(function, fmt::format("the function {} needs brackets around {}", built_.quoted(function),
                                      arity(function.kind) == 1 ? "its argument" : "its arguments"));
  }

  /// At a sign. `15% + 3` is not `15 % (+3)`.
  void reject_percentage() const {
    if (next_ < 2 || built_.spelt(tokens_[next_ - 1]) != "%") return;
    const Term& percent = tokens_[next_ - 1];
    if (text_[percent.at - 1] != ' ' && text_[percent.at + 1] == ' ') {
      built_.fail(percent, "% is the remainder; write a percentage as a fraction, such as 15/100");
    }
  }

  /// Applies the waiting operators that bind at least this tightly, back to the last open bracket.
  void reduce(int least) {
    while (!waiting_.empty() && waiting_.back().term.kind != Kind::open && waiting_.back().precedence >= least) {
      apply_waiting();
    }
  }

  void apply_waiting() {
    built_.apply(waiting_.back().term);
    waiting_.pop_back();
  }

  std::string_view text_;
  const std::vector<Term>& tokens_;
  std::size_t next_ = 0;
  Builder built_;
  std::vector<Waiting> waiting_;
  std::size_t copied_ = 0;  ///< Nodes that chains have repeated.
  bool wants_operand_ = true;
};

}  // namespace

Expression parse_infix(std::string_view text, const std::vector<Term>& tokens) {
  return InfixParser(text, tokens).parse();
}

}  // namespace ramify::expr
