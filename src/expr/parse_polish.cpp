// Prefix and postfix, which need only a stack.
#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <utility>

#include "expr/builder.hpp"
#include "expr/parse.hpp"
#include "support/text.hpp"

namespace ramify::expr {
namespace {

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

  void take(Term token) {
    const std::size_t needed = arity(token.kind);
    if (in_reach() < needed) {
      built_.fail(token, fmt::format("in {}, {} needs {} {} it, and has {}", name_, built_.quoted(token),
                                     counted(needed, "operand"), backward_ ? "after" : "before", in_reach()));
    }
    if (token.kind == Kind::factorial && is_condition(built_.last_kind())) token.kind = Kind::negation;
    built_.apply(token);
  }

  void end_brackets(const Term& token) {
    if (brackets_.empty()) built_.fail_unpaired(token);
    const Term& partner = brackets_.back().first;
    if (in_reach() != 1)
      built_.fail(token, fmt::format("these brackets hold {}, not one", counted(in_reach(), "operand")));
    built_.close_brackets(backward_ ? token : partner, backward_ ? partner : token);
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
    if (tokens[i].kind != Kind::negate || kind_spelt(spelling) != Kind::subtract) continue;
    std::swap(tokens[i], tokens[i + 1]);
    ++i;
  }
}

}  // namespace

Expression parse_polish(std::string_view text, std::vector<Term> tokens, Notation notation) {
  if (notation == Notation::prefix) {
    std::ranges::reverse(tokens);
  } else {
    put_signs_last(text, tokens);
  }
  return PolishParser(text, notation).parse(tokens);
}

}  // namespace ramify::expr
