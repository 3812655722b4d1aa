#include "rules/syntax/expression_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr std::size_t deepest = 200;
constexpr std::array<std::string_view, 7> reserved{"and", "or", "not", "in", "if", "else", "for"};
constexpr std::array<std::string_view, 7> comparisons{"==", "!=", "<", "<=", ">", ">=", "in"};
/// From the loosest to the tightest.
constexpr std::array<std::array<std::string_view, 3>, 7> operators{
    {{"|"}, {"^"}, {"&"}, {".."}, {"<<", ">>"}, {"+", "-"}, {"*", "//", "%"}}};

bool is_reserved(const std::string& word) { return std::ranges::find(reserved, word) != reserved.end(); }

/// Where the `}` is that closes the `{` at `open`.
std::size_t closing_brace(std::string_view text, std::size_t open) {
  for (std::size_t at = open, depth = 0; at < text.size(); ++at) {
    if (text[at] == '{') ++depth;
    if (text[at] == '}' && --depth == 0) return at;
  }
  return std::string_view::npos;
}

}  // namespace

ExpressionParser::Level::Level(ExpressionParser& parser) : parser_(parser) {
  if (parser.depth_ == deepest) throw Fault("this is nested past the limit of 200 levels", parser.peek().place);
  ++parser.depth_;
}

const Token& ExpressionParser::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

bool ExpressionParser::at(std::string_view word, std::size_t ahead) const {
  const Token& token = peek(ahead);
  return (token.kind == Token::Kind::name || token.kind == Token::Kind::symbol) && token.text == word;
}

bool ExpressionParser::accept(std::string_view word) { return at(word) && accept(peek().kind); }

bool ExpressionParser::accept(Token::Kind kind) {
  if (peek().kind != kind) return false;
  ++next_;
  return true;
}

void ExpressionParser::expect(std::string_view word) {
  if (!accept(word)) fail_expecting(quote(word));
}

void ExpressionParser::fail_expecting(std::string_view what) const {
  const Token& token = peek();
  if (token.kind == Token::Kind::indent)
    throw Fault("this line is indented, but the one above opens no block", token.place);
  std::string found = token.kind == Token::Kind::string ? "a string" : quote(token.text);
  if (token.kind >= Token::Kind::newline) found = "the end of the line";
  throw Fault(fmt::format("expected {}, found {}{}", what, found, at("=") ? "; a comparison is written '=='" : ""),
              token.place);
}

Node ExpressionParser::node(Node::Kind kind, std::string text, std::size_t begin, std::vector<Node> parts) const {
  return {kind, std::move(text), {begin, std::max(begin, tokens_[next_ - 1].place.end)}, std::move(parts)};
}

Node ExpressionParser::name(std::string_view what) {
  const Token& token = peek();
  if (is_reserved(token.text) || !accept(Token::Kind::name)) fail_expecting(what);
  return node(Node::Kind::name, token.text, token.place.begin);
}

Node ExpressionParser::binding(bool leaves_if) {
  Node bound = name("a name");
  expect("in");
  return {Node::Kind::binding, bound.text, bound.place, parts_of(leaves_if ? disjunction() : expression())};
}

Node ExpressionParser::text() {
  const Token& token = peek();
  if (!accept(Token::Kind::string)) fail_expecting("a string in double quotes");
  const std::string_view content = token.text;
  // Exact unless escapes come before.
  const std::size_t offset = token.place.begin + (token.place.end - token.place.begin == content.size() + 6 ? 3 : 1);
  Node joined = node(Node::Kind::text, "", token.place.begin);
  std::string plain;
  const auto end_plain = [&] {
    if (!plain.empty()) joined.parts.push_back({Node::Kind::string, std::exchange(plain, ""), token.place, {}});
  };
  for (std::size_t at = 0; at < content.size(); ++at) {
    const bool doubled = content.substr(at).starts_with("{{") || content.substr(at).starts_with("}}");
    if (doubled || content[at] != '{') {
      plain += content[doubled ? at++ : at];
      continue;
    }
    const std::size_t close = closing_brace(content, at);
    if (close == std::string_view::npos) {
      throw Fault("this '{' is never closed; write '{{' for a brace", Place{offset + at, offset + at + 1});
    }
    end_plain();
    at = content.find_first_not_of(' ', at + 1);
    ExpressionParser inner(tokenize(content.substr(at, close - at), offset + at));
    joined.parts.push_back(inner.expression());
    if (!inner.accept(Token::Kind::newline)) inner.fail_expecting("'}'");
    at = close;
  }
  end_plain();
  return joined;
}

Node ExpressionParser::expression() {
  const std::size_t begin = peek().place.begin;
  Node value = disjunction();
  const std::size_t before_if = next_;
  if (!accept("if")) return value;
  Node condition = disjunction();
  if (!accept("else")) {
    // `score E if C` ends so. Anywhere else, the caller will say what it expected.
    if (peek().kind != Token::Kind::newline) fail_expecting("'else'");
    next_ = before_if;
    return value;
  }
  const Level level(*this);
  Node otherwise = expression();
  return node(Node::Kind::conditional, "", begin,
              parts_of(std::move(value), std::move(condition), std::move(otherwise)));
}

Node ExpressionParser::disjunction() { return logic("or"); }

Node ExpressionParser::logic(std::string_view word) {
  const std::size_t begin = peek().place.begin;
  std::vector<Node> parts;
  do {
    parts.push_back(word == "or" ? logic("and") : negation());
  } while (accept(word));
  return parts.size() == 1 ? std::move(parts[0]) : node(Node::Kind::logic, std::string(word), begin, std::move(parts));
}

Node ExpressionParser::negation() {
  const std::size_t begin = peek().place.begin;
  if (!accept("not")) return comparison();
  const Level level(*this);
  return node(Node::Kind::unary, "not", begin, parts_of(negation()));
}

Node ExpressionParser::comparison() {
  const std::size_t begin = peek().place.begin;
  std::vector<Node> parts = parts_of(operation(0));
  while (true) {
    const Token& token = peek();
    const bool not_in = at("not") && at("in", 1);
    if (!not_in && std::ranges::none_of(comparisons, [&](std::string_view word) { return at(word); })) break;
    next_ += not_in ? 2 : 1;
    parts.push_back(node(Node::Kind::name, not_in ? "not in" : token.text, token.place.begin));
    parts.push_back(operation(0));
  }
  return parts.size() == 1 ? std::move(parts[0]) : node(Node::Kind::comparison, "", begin, std::move(parts));
}

Node ExpressionParser::operation(std::size_t level) {
  const std::size_t begin = peek().place.begin;
  std::vector<Node> parts;
  while (true) {
    parts.push_back(level + 1 == operators.size() ? unary() : operation(level + 1));
    const Token& token = peek();
    if (std::ranges::none_of(operators.at(level), [&](std::string_view word) { return accept(word); })) break;
    parts.push_back(node(Node::Kind::name, token.text, token.place.begin));
  }
  return parts.size() == 1 ? std::move(parts[0]) : node(Node::Kind::operation, "", begin, std::move(parts));
}

Node ExpressionParser::unary() {
  const Token& token = peek();
  if (!accept("-") && !accept("+") && !accept("~")) return postfix(primary());
  const Level level(*this);
  return node(Node::Kind::unary, token.text, token.place.begin, parts_of(unary()));
}

Node ExpressionParser::postfix(Node operand) {
  const bool is_call = at("(") && operand.kind == Node::Kind::name;
  if (!at(".") && !at("[") && !is_call) return operand;
  const Level level(*this);
  const std::size_t begin = operand.place.begin;
  if (accept(".")) {
    const Node field = name("a field");
    if (!accept("(")) return postfix(node(Node::Kind::field, field.text, begin, parts_of(std::move(operand))));
    std::vector<Node> parts = items("(", ")");
    parts.insert(parts.begin(), std::move(operand));
    return postfix(node(Node::Kind::method, field.text, begin, std::move(parts)));
  }
  if (accept("[")) return subscript(std::move(operand));
  expect("(");
  std::vector<Node> parts = items("(", ")");
  parts.insert(parts.begin(), std::move(operand));
  return postfix(node(Node::Kind::call, "", begin, std::move(parts)));
}

/// What follows a `[`, or a comma within it.
Node ExpressionParser::subscript(Node operand) {
  const std::size_t begin = operand.place.begin;
  const auto end_or = [&](std::string_view sign, const char* number) {
    return at(sign) ? Node{Node::Kind::number, number, peek().place, {}} : expression();
  };
  std::vector<Node> parts = parts_of(std::move(operand), end_or(":", "0"));
  if (accept(":")) parts.push_back(end_or("]", "9223372036854775807"));
  const Node::Kind kind = parts.size() == 2 ? Node::Kind::index : Node::Kind::slice;
  if (kind == Node::Kind::index && accept(",")) {
    const Level level(*this);
    return subscript(node(kind, "", begin, std::move(parts)));
  }
  expect("]");
  return postfix(node(kind, "", begin, std::move(parts)));
}

Node ExpressionParser::primary() {
  const Token& token = peek();
  if (accept(Token::Kind::number)) return node(Node::Kind::number, token.text, token.place.begin);
  if (accept(Token::Kind::string)) return node(Node::Kind::string, token.text, token.place.begin);
  return at("(") || at("[") || at("{") ? bracketed() : name("a value");
}

Node ExpressionParser::bracketed() {
  const Level level(*this);
  const Token& opening = tokens_[next_++];
  if (opening.text == "(") {
    Node inner = expression();
    if (at("for")) inner = comprehension(std::move(inner), "(");
    if (at(",")) throw Fault("a list is written in square brackets, and a cell as cell(x, y)", opening.place);
    expect(")");
    if (inner.kind != Node::Kind::name) inner.place = node(inner.kind, "", opening.place.begin).place;
    return inner;
  }
  const bool is_list = opening.text == "[";
  std::vector<Node> parts = items(opening.text, is_list ? "]" : "}");
  if (parts.size() == 1 && parts[0].kind == Node::Kind::comprehension && parts[0].text == opening.text &&
      parts[0].place.begin == parts[0].parts[0].place.begin) {
    return node(Node::Kind::comprehension, opening.text, opening.place.begin, std::move(parts[0].parts));
  }
  return node(is_list ? Node::Kind::list : Node::Kind::set, "", opening.place.begin, std::move(parts));
}

/// Expressions between commas, or one comprehension, up to and with the closing bracket.
std::vector<Node> ExpressionParser::items(std::string_view opening, std::string_view closing) {
  std::vector<Node> found;
  while (!accept(closing)) {
    found.push_back(expression());
    if (found.size() == 1 && at("for")) {
      found[0] = comprehension(std::move(found[0]), opening);
      expect(closing);
      break;
    }
    if (!accept(",") && !at(closing)) fail_expecting(fmt::format("',' or '{}'", closing));
  }
  return found;
}

Node ExpressionParser::comprehension(Node body, std::string_view opening) {
  const std::size_t begin = body.place.begin;
  std::vector<Node> parts = parts_of(std::move(body));
  while (at("for") || at("if")) {
    if (parts.size() > deepest) throw Fault("this is nested past the limit of 200 levels", peek().place);
    parts.push_back(tokens_[next_++].text == "for" ? binding(true) : disjunction());
  }
  return node(Node::Kind::comprehension, std::string(opening), begin, std::move(parts));
}

}  // namespace ramify::rules
