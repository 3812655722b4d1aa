// The three traversals.
#include "expr/expression.hpp"

#include <unordered_set>

#include "expr/tokens.hpp"
#include "support/text.hpp"

namespace ramify::expr {
namespace {

bool needs_brackets(const Expression& expression, NodeId node, Brackets brackets) {
  const auto& tree = expression.tree;
  const Kind kind = tree[node].kind;
  if (is_operand(kind) || is_function(kind)) return false;
  if (node == tree.root()) return brackets == Brackets::all;
  const Kind above = tree[tree.parent(node)].kind;
  if (is_function(above)) return false;
  if (brackets == Brackets::all) return true;
  // `n!!` would be the double factorial, and `a < b < c` a chain.
  if (above == Kind::factorial || (is_comparison(above) && is_comparison(kind))) return true;
  const bool is_last = tree.next_sibling(node) == no_node;
  // After an operator a minus can only be unary, as in `2 ^ -1`.
  if (kind == Kind::negate && is_last) return false;
  if (precedence(kind) != precedence(above)) return precedence(kind) < precedence(above);
  return arity(above) == 2 && is_last != groups_right(above);
}

/// What infix puts before a node's operands.
std::string opening(const Expression& expression, NodeId node) {
  const Kind kind = expression.tree[node].kind;
  if (is_operand(kind)) return expression.spelling(node);
  if (is_function(kind)) return expression.spelling(node) + '(';
  if (kind == Kind::negation) return "not ";
  return kind == Kind::negate ? "-" : "";
}

/// A visitor that adds each node to `text`, with spaces between them.
auto speller(const Expression& expression, std::string& text) {
  return [&](NodeId node, std::size_t /*depth*/) {
    if (!text.empty()) text += ' ';
    text += expression.spelling(node);
  };
}

}  // namespace

std::string Expression::spelling(NodeId node) const {
  const Term& term = tree[node];
  const std::string_view written = std::string_view(source).substr(term.at, term.length);
  if (term.kind == Kind::number) return plain_digits(written);
  if (term.kind == Kind::truth) return written == "⊤" || lower_case(written) == "true" ? "true" : "false";
  return std::string(term.kind == Kind::variable ? written : sign_of(term.kind));
}

void Expression::fail(NodeId node, const std::string& cause) const { fail_at(source, tree[node].at, cause); }

std::string infix(const Expression& expression, Brackets brackets) {
  const auto& tree = expression.tree;
  std::string text;
  tree.walk(
      [&](NodeId node, std::size_t /*depth*/) {
        if (needs_brackets(expression, node, brackets)) text += '(';
        text += opening(expression, node);
      },
      [&](NodeId node, std::size_t /*depth*/) {
        if (is_function(tree[node].kind)) text += ')';
        if (tree[node].kind == Kind::factorial) text += '!';
        if (needs_brackets(expression, node, brackets)) text += ')';
        if (tree.next_sibling(node) == no_node) return;
        const NodeId parent = tree.parent(node);
        text += is_function(tree[parent].kind) ? ", " : ' ' + expression.spelling(parent) + ' ';
      });
  return text;
}

std::string prefix(const Expression& expression) {
  std::string text;
  expression.tree.preorder(speller(expression, text));
  return text;
}

std::string postfix(const Expression& expression) {
  std::string text;
  expression.tree.postorder(speller(expression, text));
  return text;
}

std::vector<std::string> variables(const Expression& expression) {
  std::vector<std::string> names;
  std::unordered_set<std::string> seen;
  expression.tree.preorder([&](NodeId node, std::size_t /*depth*/) {
    if (expression.tree[node].kind != Kind::variable) return;
    if (const auto [name, fresh] = seen.insert(expression.spelling(node)); fresh) names.push_back(*name);
  });
  return names;
}

}  // namespace ramify::expr
