#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <string>
#include <vector>

#include "expr/expression.hpp"
#include "support/errors.hpp"

namespace ramify::expr {
namespace {

/// A random tree, as postfix.
std::string any_postfix(bool arithmetic = true) {
  const std::vector<std::string> operands{"a", "e", "rate", "x1", "0", "7", "42", "2.5", "1e3"};
  std::vector<std::string> operators{"+", "-", "*", "/", "^"};
  std::vector<std::string> unary{"neg"};
  if (!arithmetic) {
    operators.insert(operators.end(), {"%", "//", "<", "==", "!=", "=", "and", "or", "xor", "implies", "iff", "max"});
    unary.insert(unary.end(), {"not", "sqrt", "abs", "abs !", "neg !", "abs ! !"});
  }
  std::string text = *rc::gen::elementOf(operands);
  int waiting = 1;
  for (int more = *rc::gen::inRange(0, 12); more > 0 || waiting > 1;) {
    const int choice = *rc::gen::resize(100, rc::gen::inRange(0, 5));
    if (choice == 0 && more > 0) {
      text += ' ' + *rc::gen::elementOf(unary);
      --more;
    } else if (waiting > 1 && (choice < 3 || more == 0)) {
      text += ' ' + *rc::gen::elementOf(operators);
      --waiting;
    } else {
      text += ' ' + *rc::gen::elementOf(operands);
      ++waiting;
      --more;
    }
  }
  return text;
}

TEST(Expressions, PrintingAndReadingBackGivesTheSameTree) {
  EXPECT_TRUE(rc::check([] {
    const std::string text = any_postfix(*rc::gen::arbitrary<bool>());
    const Expression expression = read(text, Notation::postfix);
    RC_ASSERT(postfix(expression) == text);
    RC_ASSERT(postfix(read(prefix(expression), Notation::prefix)) == text);
    RC_ASSERT(postfix(read(infix(expression), Notation::infix)) == text);
    RC_ASSERT(postfix(read(infix(expression, Brackets::all), Notation::infix)) == text);
  }));
}

TEST(Expressions, WhatIsPrintedIsDetected) {
  EXPECT_TRUE(rc::check([] {
    const std::string text = any_postfix();
    const Expression expression = read(text, Notation::postfix);
    for (const std::string& printed : {text, prefix(expression), infix(expression), infix(expression, Brackets::all)}) {
      RC_ASSERT(postfix(read(printed)) == text);
    }
  }));
}

TEST(Expressions, NoBracketIsSpare) {
  EXPECT_TRUE(rc::check([] {
    const std::string text = any_postfix();
    const std::string printed = infix(read(text, Notation::postfix));
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < printed.size(); ++at) {
      if (printed[at] == '(') open.push_back(at);
      if (printed[at] != ')') continue;
      RC_ASSERT(postfix(read(std::string(printed).erase(at, 1).erase(open.back(), 1), Notation::infix)) != text);
      open.pop_back();
    }
  }));
}

TEST(Expressions, AnyTextIsReadOrRefused) {
  const std::vector<std::string> pieces{"1", "23", ".", "a", "e", "neg", "+",   "-",   "*", "/", "^",  "(",
                                        ")", "[",  "]", " ", ",", "²",   "⁻",   "−",   "~", "=", "\n", "|",
                                        "!", "<",  "&", "%", "√", "max", "not", "sin", "⌊", "⌋"};
  for (int round = 0; round < 50; ++round) {
    EXPECT_TRUE(rc::check([&] {
      std::string text;
      for (int length = *rc::gen::inRange(0, 8); length > 0; --length) text += *rc::gen::elementOf(pieces);
      try {
        const Expression expression = read(text);
        RC_ASSERT(postfix(read(infix(expression), Notation::infix)) == postfix(expression));
      } catch (const InputError& error) {
        RC_ASSERT(std::string(error.what()).starts_with("column") || std::string(error.what()).starts_with("line") ||
                  std::string(error.what()) == "the expression is empty");
      }
    }));
  }
}

}  // namespace
}  // namespace ramify::expr
