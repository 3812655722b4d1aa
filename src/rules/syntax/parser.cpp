// Reads declarations and statements. Each is a `line` node; the comment on its function gives its parts.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "rules/syntax/expression_parser.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr std::array<std::string_view, 11> assignments{
    "=", "+=", "-=", "*=", "//=", "%=", "|=", "&=", "^=", "<<=", ">>="};

constexpr std::array<const char*, 14> statement_words{"let", "say",    "cost",  "prefer",  "again", "swap",   "if",
                                                      "for", "repeat", "break", "require", "score", "return", "while"};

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
    if (keyword.text == "move") return line(keyword, move({}));
    if (keyword.text == "fill") return line(keyword, fill());
    if (keyword.text == "def") return line(keyword, function());
    Node declared = line(keyword, declaration_parts(keyword));
    end_line();
    return declared;
  }

  std::vector<Node> declaration_parts(const Node& keyword) {
    const std::string& word = keyword.text;
    if (word == "puzzle" || word == "game" || word == "notation") return parts_of(name("a name"));
    if (word == "stuck") return parts_of(name("'wins', 'loses' or 'draws'"));
    if (word == "symmetry") return names({}, "'board', 'mirror' or an array");
    if (word == "param" || word == "const") return definition();
    if (word == "enum") return enumeration();
    if (word == "record") return record();
    if (word == "require") {
      Node condition = disjunction();
      expect("else");
      return parts_of(std::move(condition), text());
    }
    if (word == "wall") {
      Node side = expression();
      return parts_of(std::move(side), after("on"));
    }
    if (word == "state") return state();
    if (word == "show") return show();
    if (word == "key") return expressions();
    if (word == "leaps") {
      Node moves = name("the name of a move");
      return parts_of(std::move(moves), after("if"));
    }
    if (word == "win" || word == "lose" || word == "draw" || word == "dead") return parts_of(after("if"));
    if (word == "score") {
      Node margin = expression();
      return parts_of(after("if"), std::move(margin));
    }
    if (word == "board" || word == "goal" || word == "progress" || word == "estimate" || word == "bounds" ||
        word == "points") {
      return parts_of(expression());
    }
    const std::vector<std::string> known{
        "puzzle", "game",     "param",  "const", "enum",  "board",  "def",     "state",    "move",     "goal",
        "win",    "lose",     "draw",   "score", "stuck", "show",   "dead",    "progress", "estimate", "symmetry",
        "bounds", "notation", "record", "wall",  "fill",  "points", "require", "key",      "leaps"};
    throw Fault(fmt::format("{} starts no declaration{}", quote(word), did_you_mean(word, known)), keyword.place);
  }

  /// name, value
  std::vector<Node> definition() {
    Node defined = name("a name");
    return parts_of(std::move(defined), after("="));
  }

  std::vector<Node> names(std::vector<Node> parts, std::string_view what) {
    do {
      parts.push_back(name(what));
    } while (accept(","));
    return parts;
  }

  std::vector<Node> expressions() {
    std::vector<Node> parts;
    do {
      parts.push_back(expression());
    } while (accept(","));
    return parts;
  }

  /// name, values...
  std::vector<Node> enumeration() {
    std::vector<Node> parts = parts_of(name("a name"));
    expect("=");
    return names(std::move(parts), "a name");
  }

  /// name, a binding of each field to its type...
  std::vector<Node> record() {
    std::vector<Node> parts = parts_of(name("a name"));
    expect("=");
    do {
      const Node field = name("a field");
      parts.push_back({Node::Kind::binding, field.text, field.place, parts_of(after(":"))});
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

  /// name, group of names, expression or block
  std::vector<Node> function() {
    std::vector<Node> parts = parts_of(name("a name"));
    if (at("=")) throw Fault("a function has brackets, as in 'def f() = ...'", peek().place);
    parts.push_back(parameters([&] { return name("a parameter"); }));
    const bool has_block = at(":");
    parts.push_back(has_block ? block() : after("="));
    if (!has_block) end_line();
    return parts;
  }

  /// name, group of the array's bindings, type (in a `unary` if it is distinct), start value
  std::vector<Node> state() {
    std::vector<Node> parts = parts_of(name("a name"), group({}));
    if (accept("[")) {
      do {
        if (parts[1].parts.size() == 16) throw Fault("this is past the limit of 16 indices", peek().place);
        parts[1].parts.push_back(binding(false));
      } while (accept(","));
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

  /// A comprehension, perhaps without clauses, of a group: the text, and the set and the look if any
  std::vector<Node> show() {
    std::vector<Node> parts = parts_of(text());
    if (accept("on")) {
      parts.push_back(expression());
      if (accept("as")) parts.push_back(text());
    }
    return parts_of(comprehension(group(std::move(parts)), ""));
  }

  /// name, group of bindings, group of the guard if any, block
  std::vector<Node> move(const std::vector<Node>& leading) {
    std::vector<Node> parts = parts_of(name("a name"));
    parts.push_back(at("(") ? parameters([&] { return binding(false); }) : group({}));
    parts[1].parts.insert(parts[1].parts.begin(), leading.begin(), leading.end());
    parts.push_back(group(accept("if") ? parts_of(expression()) : std::vector<Node>{}));
    parts.push_back(block());
    return parts;
  }

  /// As a move, whose first binding is what to fill.
  std::vector<Node> fill() {
    const std::vector<Node> filled = parts_of(binding(true));
    if (!accept("with")) fail_expecting("'with' and a move, as in 'fill c in empty with write(d in 1..9):'");
    return move(filled);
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

  /// Whether the line starts with a variable or a part of one, and has a token that passes the test.
  /// So a variable may be called `cost` or `swap`.
  template <class Test>
  bool acts_on_variable(const Test& test) const {
    if (!at_assignment(1) && !at("[", 1) && !at(".", 1)) return false;
    for (std::size_t ahead = 1; peek(ahead).kind < Token::Kind::newline; ++ahead) {
      if (test(ahead)) return true;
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
    if ((at(":", 1) || at("limit", 1)) && accept("repeat")) return line(keyword, repetition());
    Node simple = simple_statement(keyword);
    end_line();
    return simple;
  }

  /// A call of a procedure or a method is a line of its own kind, "call".
  Node simple_statement(const Node& keyword) {
    if (acts_on_variable([&](std::size_t ahead) { return at_assignment(ahead); })) return assignment();
    const bool is_method = acts_on_variable([&](std::size_t ahead) { return at(".", ahead) && at("(", ahead + 2); });
    if (is_method || (at("(", 1) && !is_statement_word(keyword.text)))
      return {Node::Kind::line, "call", keyword.place, parts_of(expression())};
    return line(keyword, statement_parts(name("a statement")));
  }

  /// block, and the limit if any
  std::vector<Node> repetition() {
    std::vector<Node> parts;
    if (accept("limit")) parts.push_back(expression());
    parts.insert(parts.begin(), block());
    return parts;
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
    if (word == "cost" || word == "prefer" || word == "require" || word == "score" || word == "return")
      return parts_of(expression());
    if (word == "roll") {
      std::vector<Node> parts = parts_of(binding(false));
      if (accept("weight")) parts.push_back(expression());
      return parts;
    }
    if (word == "again" || word == "break") return {};
    if (word == "while") throw Fault("there is no 'while': write 'repeat:', and 'break' to stop early", keyword.place);
    if (word == "continue" || word == "pass") {
      throw Fault(fmt::format("there is no {}: put what is to be skipped under an 'if'", quote(word)), keyword.place);
    }
    if (at(",")) throw Fault("assign to one variable at a time, or write 'swap x, y'", keyword.place);
    if (word == "swap") {
      if (at("(") && at(",", 2)) throw Fault("write 'swap x, y', without brackets", peek().place);
      Node first = expression();
      return parts_of(std::move(first), after(","));
    }
    const std::string hint = did_you_mean(word, {statement_words.begin(), statement_words.end()});
    throw Fault(fmt::format("expected an assignment or a statement, found {}{}", quote(word), hint), keyword.place);
  }
};

}  // namespace

bool is_statement_word(std::string_view word) {
  return std::ranges::find(statement_words, word) != statement_words.end();
}

std::vector<Node> parse(std::string_view text) { return Parser(tokenize(text)).file(); }

}  // namespace ramify::rules
