// Reads declarations and statements. Each is a `line` node; the comment on its function gives its parts.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "rules/syntax/expression_parser.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr std::array<std::string_view, 9> assignments{"=", "+=", "-=", "*=", "//=", "%=", "|=", "&=", "^="};

class Parser : private ExpressionParser {
 public:
  using ExpressionParser::ExpressionParser;

  std::vector<Node> file() {
    std::vector<Node> declarations;
    while (!accept(Token::Kind::end)) declarations.push_back(declaration());
    return declarations;
  }

 private:
  static Node line(const Node& keyword, std::vector<Node> parts) {
    return {Node::Kind::line, keyword.text, keyword.place, std::move(parts)};
  }
  Node group(std::vector<Node> parts) const {
    return node(Node::Kind::group, "", peek().place.begin, std::move(parts));
  }

  void end_line() {
    if (at("if")) throw Fault("this 'if' has no 'else'", peek().place);
    if (!accept(Token::Kind::newline)) fail_expecting("the end of the line");
  }

  Node after(std::string_view word) {
    expect(word);
    return expression();
  }

  Node declaration() {
    const Node keyword = name("a declaration");
    if (keyword.text == "move") return line(keyword, move());
    Node declared = line(keyword, declaration_parts(keyword));
    end_line();
    return declared;
  }

  std::vector<Node> declaration_parts(const Node& keyword) {
    const std::string& word = keyword.text;
    if (word == "puzzle" || word == "game" || word == "notation") return parts_of(name("a name"));
    if (word == "stuck") return parts_of(name("'wins', 'loses' or 'draws'"));
    if (word == "symmetry") return parts_of(name("'board', 'mirror' or an array"));
    if (word == "param" || word == "const") return definition();
    if (word == "enum") return enumeration();
    if (word == "def") return function();
    if (word == "state") return state();
    if (word == "show") return show();
    if (word == "win" || word == "lose" || word == "draw" || word == "dead") return parts_of(after("if"));
    if (word == "score") {
      Node margin = expression();
      return parts_of(after("if"), std::move(margin));
    }
    if (word == "board" || word == "goal" || word == "progress" || word == "estimate" || word == "bounds") {
      return parts_of(expression());
    }
    const std::vector<std::string> known{
        "puzzle", "game", "param", "const", "enum", "board", "def",      "state",    "move",     "goal",   "win",
        "lose",   "draw", "score", "stuck", "show", "dead",  "progress", "estimate", "symmetry", "bounds", "notation"};
    throw Fault(fmt::format("{} starts no declaration{}", quote(word), did_you_mean(word, known)), keyword.place);
  }

  /// name, value
  std::vector<Node> definition() {
    Node defined = name("a name");
    return parts_of(std::move(defined), after("="));
  }

  /// name, values...
  std::vector<Node> enumeration() {
    std::vector<Node> parts = parts_of(name("a name"));
    expect("=");
    do {
      parts.push_back(name("a name"));
    } while (accept(","));
    return parts;
  }

  template <class Read>
  Node parameters(const Read& read) {
    std::vector<Node> parts;
    expect("(");
    while (!accept(")")) {
      if (parts.size() == 200) throw Fault("this is past the limit of 200 parameters", peek().place);
      parts.push_back(read());
      if (!accept(",") && !at(")")) fail_expecting("',' or ')'");
    }
    return group(std::move(parts));
  }

  /// name, group of names, body
  std::vector<Node> function() {
    std::vector<Node> parts = parts_of(name("a name"));
    if (at("=")) throw Fault("a function has brackets, as in 'def f() = ...'", peek().place);
    parts.push_back(parameters([&] { return name("a parameter"); }));
    parts.push_back(after("="));
    return parts;
  }

  /// name, group of the array's binding if any, type (in a `unary` if it is distinct), start value
  std::vector<Node> state() {
    std::vector<Node> parts = parts_of(name("a name"), group({}));
    if (accept("[")) {
      parts[1].parts.push_back(binding(false));
      if (at(",")) throw Fault("an array has one index; for a grid, let it run over the board's cells", peek().place);
      expect("]");
    }
    if (at("=")) throw Fault("a state variable needs a type, as in 'state x : 0..9 = 0'", peek().place);
    expect(":");
    const std::size_t begin = peek().place.begin;
    const bool distinct = !at("..", 1) && !at("=", 1) && accept("distinct");
    Node type = expression();
    parts.push_back(distinct ? node(Node::Kind::unary, "distinct", begin, parts_of(std::move(type))) : std::move(type));
    parts.push_back(after("="));
    return parts;
  }

  /// A comprehension, perhaps without clauses, of a group: the text, and the set if any
  std::vector<Node> show() {
    std::vector<Node> parts = parts_of(text());
    if (accept("on")) parts.push_back(expression());
    return parts_of(comprehension(group(std::move(parts)), ""));
  }

  /// name, group of bindings, group of the guard if any, block
  std::vector<Node> move() {
    std::vector<Node> parts = parts_of(name("a name"));
    parts.push_back(at("(") ? parameters([&] { return binding(false); }) : group({}));
    parts.push_back(group(accept("if") ? parts_of(expression()) : std::vector<Node>{}));
    parts.push_back(block());
    return parts;
  }

  /// A group of statements.
  Node block() {
    const Level level(*this);
    expect(":");
    if (!accept(Token::Kind::newline)) return group(parts_of(statement()));
    if (!accept(Token::Kind::indent)) throw Fault("expected an indented line after the ':' above", peek().place);
    std::vector<Node> statements;
    while (!accept(Token::Kind::dedent)) statements.push_back(statement());
    return group(std::move(statements));
  }

  bool at_assignment(std::size_t ahead) const {
    return std::ranges::any_of(assignments, [&](std::string_view word) { return at(word, ahead); });
  }

  /// Whether the line assigns, so that a variable may be called `cost` or `swap`.
  bool line_assigns() const {
    if (!at_assignment(1) && !at("[", 1)) return false;
    for (std::size_t ahead = 1; peek(ahead).kind < Token::Kind::newline; ++ahead) {
      if (at_assignment(ahead)) return true;
    }
    return false;
  }

  Node statement() {
    const Node keyword{Node::Kind::name, peek().text, peek().place, {}};
    if (accept("if")) return line(keyword, branches());
    if (accept("for")) {
      Node each = binding(false);
      return line(keyword, parts_of(std::move(each), block()));
    }
    Node simple = line_assigns() ? assignment() : line(keyword, statement_parts(name("a statement")));
    end_line();
    return simple;
  }

  /// A condition and a block for `if` and each `elif`, then the block of `else` if any.
  std::vector<Node> branches() {
    std::vector<Node> parts;
    do {
      parts.push_back(expression());
      parts.push_back(block());
    } while (!at_assignment(1) && accept("elif"));
    if (at("else") && at("if", 1)) throw Fault("write 'elif', not 'else if'", peek().place);
    if (accept("else")) parts.push_back(block());
    return parts;
  }

  /// target, value
  Node assignment() {
    Node target = expression();
    const Node sign{Node::Kind::name, peek().text, peek().place, {}};
    if (!at_assignment(0)) fail_expecting("'='");
    return line(sign, parts_of(std::move(target), after(sign.text)));
  }

  std::vector<Node> statement_parts(const Node& keyword) {
    const std::string& word = keyword.text;
    if (word == "let") return definition();
    if (word == "say") return parts_of(text());
    if (word == "cost" || word == "prefer") return parts_of(expression());
    if (word == "again") return {};
    if (word == "while" || word == "break" || word == "continue" || word == "return" || word == "pass") {
      throw Fault(fmt::format("there is no {}: a move runs to its end, through 'if' and 'for'", quote(word)),
                  keyword.place);
    }
    if (at(",")) throw Fault("assign to one variable at a time, or write 'swap x, y'", keyword.place);
    if (word == "swap") {
      if (at("(") && at(",", 2)) throw Fault("write 'swap x, y', without brackets", peek().place);
      Node first = expression();
      return parts_of(std::move(first), after(","));
    }
    const std::string hint = did_you_mean(word, {"let", "say", "cost", "prefer", "again", "swap", "if", "for"});
    throw Fault(fmt::format("expected an assignment or a statement, found {}{}", quote(word), hint), keyword.place);
  }
};

}  // namespace

std::vector<Node> parse(std::string_view text) { return Parser(tokenize(text)).file(); }

}  // namespace ramify::rules
