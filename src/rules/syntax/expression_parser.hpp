// Reads expressions, with Python's precedence.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "rules/syntax/lexer.hpp"
#include "rules/syntax/node.hpp"

namespace ramify::rules {

class ExpressionParser {
 public:
  explicit ExpressionParser(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  Node expression();
  /// An expression that leaves a following `if` alone.
  Node disjunction();
  /// `NAME in DOMAIN`
  Node binding(bool leaves_if);
  Node name(std::string_view what);
  /// The `for` and `if` clauses that follow `body`.
  Node comprehension(Node body, std::string_view opening);
  /// A string with `{E}` parts.
  Node text();

  const Token& peek(std::size_t ahead = 0) const;
  bool at(std::string_view word, std::size_t ahead = 0) const;
  bool accept(std::string_view word);
  bool accept(Token::Kind kind);
  void expect(std::string_view word);
  [[noreturn]] void fail_expecting(std::string_view what) const;
  /// A node from `begin` to the last token read.
  Node node(Node::Kind kind, std::string text, std::size_t begin, std::vector<Node> parts = {}) const;

  /// Counts one level of nesting while it lives, so that no later pass can run out of stack.
  class Level {
   public:
    explicit Level(ExpressionParser& parser);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --parser_.depth_; }

   private:
    ExpressionParser& parser_;
  };

 private:
  Node logic(std::string_view word);
  Node negation();
  Node comparison();
  Node operation(std::size_t level);
  Node unary();
  Node postfix(Node operand);
  Node subscript(Node operand);
  Node primary();
  Node bracketed();
  std::vector<Node> items(std::string_view opening, std::string_view closing);

  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::size_t depth_ = 0;
};

/// The nodes as a vector, moved and not copied.
template <class... Nodes>
std::vector<Node> parts_of(Nodes... nodes) {
  std::vector<Node> parts;
  (parts.push_back(std::move(nodes)), ...);
  return parts;
}

}  // namespace ramify::rules
