// The three traversals.
#include "expr/expression.hpp"

#include <array>
#include <unordered_set>

#include "expr/tokens.hpp"

namespace ramify::expr {
namespace {

bool needs_brackets(const Expression& expression, NodeId node, Brackets brackets) {
  const auto& tree = expression.tree;
  const Kind kind = tree[node].kind;
  if (brackets == Brackets::all || is_operand(kind)) return !is_operand(kind);
  if (node == tree.root()) return false;
  const Kind above = tree[tree.parent(node)].kind;
  const bool is_last = tree.next_sibling(node) == no_node;
  // After an operator a minus can only be unary, as in `2 ^ -1`.
  if (kind == Kind::negate && is_last) return false;
  if (precedence(kind) != precedence(above)) return precedence(kind) < precedence(above);
  return is_last != (above == Kind::power);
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
  constexpr std::array<const char*, 8> signs{"", "", "+", "-", "*", "/", "neg", "^"};
  const Term& term = tree[node];
  if (term.kind == Kind::number) return plain_digits(std::string_view(source).substr(term.at, term.length));
  if (term.kind == Kind::variable) return source.substr(term.at, term.length);
  return signs.at(static_cast<std::size_t>(term.kind));
}

void Expression::fail(NodeId node, const std::string& cause) const { fail_at(source, tree[node].at, cause); }

std::string infix(const Expression& expression, Brackets brackets) {
  const auto& tree = expression.tree;
  std::string text;
  tree.walk(
      [&](NodeId node, std::size_t /*depth*/) {
        if (needs_brackets(expression, node, brackets)) text += '(';
        if (tree[node].kind == Kind::negate) text += '-';
        if (tree.is_leaf(node)) text += expression.spelling(node);
      },
      [&](NodeId node, std::size_t /*depth*/) {
        if (needs_brackets(expression, node, brackets)) text += ')';
        if (tree.next_sibling(node) != no_node) text += ' ' + expression.spelling(tree.parent(node)) + ' ';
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
