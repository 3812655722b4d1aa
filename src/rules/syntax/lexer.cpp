#include "rules/syntax/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "support/text.hpp"

namespace ramify::rules {
namespace {

/// Longer ones first.
constexpr std::array<std::string_view, 40> symbols{"//=", "<<=", ">>=", "..", "==", "!=", "<=", ">=", "+=", "-=",
                                                   "*=",  "%=",  "|=",  "&=", "^=", "//", "<<", ">>", "+",  "-",
                                                   "*",   "%",   "|",   "&",  "^",  "~",  "<",  ">",  "=",  "(",
                                                   ")",   "[",   "]",   "{",  "}",  ",",  ":",  ".",  "/",  "!"};

constexpr std::array<std::pair<std::string_view, std::string_view>, 8> mistakes{{
    {"&&", "write 'and', not '&&'"},
    {"||", "write 'or', not '||'"},
    {"**", "there is no '**'; multiply instead"},
    {"'", "a string is written in double quotes"},
    {"“", "a string is written in straight double quotes"},
    {"”", "a string is written in straight double quotes"},
    {";", "put each statement on a line of its own, without ';'"},
    {"...", "a range is written with two dots"},
}};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_in_word(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

class Lexer {
 public:
  Lexer(std::string_view text, std::size_t offset) : text_(text), offset_(offset) {}

  std::vector<Token> run() {
    start_line();
    while (at_ < text_.size()) read_token();
    if (!open_.empty())
      throw Fault(fmt::format("this {} is never closed", quote(open_.back().text)), open_.back().place);
    end_line();
    for (; indents_.size() > 1; indents_.pop_back()) add(Token::Kind::dedent, at_);
    add(Token::Kind::end, at_);
    return std::move(tokens_);
  }

 private:
  std::string_view rest() const { return text_.substr(at_); }
  Place place(std::size_t begin, std::size_t end) const { return {offset_ + begin, offset_ + end}; }
  void skip_to(std::size_t found) { at_ = std::min(found, text_.size()); }
  void add(Token::Kind kind, std::size_t begin) {
    tokens_.push_back({kind, std::string(text_.substr(begin, at_ - begin)), place(begin, at_)});
  }

  void end_line() {
    if (tokens_.empty() || tokens_.back().kind == Token::Kind::newline) return;
    const std::size_t end = tokens_.back().place.end;
    tokens_.push_back({Token::Kind::newline, "", {end, end}});
  }

  /// Indentation is compared as text, so tabs and spaces are never taken for one another.
  void start_line() {
    const std::size_t begin = at_;
    skip_to(text_.find_first_not_of(" \t", at_));
    if (at_ == text_.size() || text_[at_] == '\n' || text_[at_] == '#') return;
    const std::string_view indent = text_.substr(begin, at_ - begin);
    if (indent.size() > indents_.back().size() && indent.starts_with(indents_.back())) {
      indents_.push_back(indent);
      add(Token::Kind::indent, at_);
      return;
    }
    if (std::ranges::find(indents_, indent) == indents_.end()) {
      const bool tabs = (std::string(indent) + std::string(indents_.back())).find('\t') != std::string::npos;
      throw Fault(tabs ? "this indentation mixes tabs and spaces differently from the lines above"
                       : "this indentation matches none of the lines above",
                  place(begin, at_));
    }
    for (; indents_.back() != indent; indents_.pop_back()) add(Token::Kind::dedent, at_);
  }

  void read_token() {
    const char c = text_[at_];
    if (c == '\n') {
      ++at_;
      if (!open_.empty()) return;
      end_line();
      start_line();
    } else if (c == ' ' || c == '\t') {
      ++at_;
    } else if (c == '#') {
      skip_to(text_.find('\n', at_));
    } else if (c == '"') {
      read_string();
    } else if (is_in_word(c)) {
      read_word();
    } else {
      read_symbol();
    }
  }

  void read_word() {
    const std::size_t begin = at_;
    while (at_ < text_.size() && is_in_word(text_[at_])) ++at_;
    const bool number = is_digit(text_[begin]);
    if (number && rest().size() > 1 && rest()[0] == '.' && is_digit(rest()[1])) {
      throw Fault("numbers are whole; a range is written with two dots", place(begin, at_ + 2));
    }
    add(number ? Token::Kind::number : Token::Kind::name, begin);
  }

  void read_string() {
    const std::size_t begin = at_;
    std::string content;
    if (rest().starts_with(R"(""")")) {
      const std::size_t end = text_.find(R"(""")", begin + 3);
      if (end == std::string_view::npos) throw Fault("this string is never closed", place(begin, begin + 3));
      content = text_.substr(begin + 3, end - begin - 3);
      at_ = end + 3;
    } else {
      for (++at_; !rest().starts_with('"'); ++at_) {
        if (rest().empty() || rest()[0] == '\n') throw Fault("this string is never closed", place(begin, at_));
        content += rest()[0] == '\\' ? read_escape() : rest()[0];
      }
      ++at_;
    }
    tokens_.push_back({Token::Kind::string, std::move(content), place(begin, at_)});
  }

  char read_escape() {
    ++at_;
    if (rest().starts_with('n')) return '\n';
    if (rest().starts_with('"') || rest().starts_with('\\')) return rest()[0];
    throw Fault(R"(the only escapes are \", \\ and \n)", place(at_ - 1, at_));
  }

  void read_symbol() {
    const std::size_t begin = at_;
    for (const auto& [written, advice] : mistakes) {
      if (rest().starts_with(written)) throw Fault(std::string(advice), place(begin, begin + written.size()));
    }
    const auto symbol =
        std::ranges::find_if(symbols, [&](std::string_view known) { return rest().starts_with(known); });
    if (symbol == symbols.end()) {
      const std::string_view character = rest().substr(0, character_length(rest()[0]));
      throw Fault("unexpected character " + quote(character), place(begin, begin + character.size()));
    }
    at_ += symbol->size();
    if (*symbol == "/") throw Fault("division is written '//', and rounds down", place(begin, at_));
    if (*symbol == "!") throw Fault("write 'not', not '!'", place(begin, at_));
    add(Token::Kind::symbol, begin);
    match_bracket(tokens_.back());
  }

  void match_bracket(const Token& token) {
    constexpr std::string_view opening = "([{";
    constexpr std::string_view closing = ")]}";
    if (opening.find(token.text) != std::string_view::npos) open_.push_back(token);
    const std::size_t kind = closing.find(token.text);
    if (kind == std::string_view::npos) return;
    if (open_.empty()) throw Fault(fmt::format("this {} closes nothing", quote(token.text)), token.place);
    if (open_.back().text[0] != opening[kind]) {
      throw Fault(fmt::format("this {} does not match the open {}", quote(token.text), quote(open_.back().text)),
                  token.place);
    }
    open_.pop_back();
  }

  std::string_view text_;
  std::size_t offset_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
  std::vector<Token> open_;
  std::vector<std::string_view> indents_{""};
};

}  // namespace

std::vector<Token> tokenize(std::string_view text, std::size_t offset) { return Lexer(text, offset).run(); }

}  // namespace ramify::rules
