#include "expr/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "draw/lettering.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::expr {
namespace {

constexpr std::array<std::string_view, 10> superscripts{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
constexpr std::string_view superscript_minus = "⁻";

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// Latin letters, with or without accents, and Greek and Cyrillic ones.
bool is_name_letter(std::string_view character) {
  if (character.size() == 1) return character == "_" || (lower_case(character) >= "a" && lower_case(character) <= "z");
  if (character == "×" || character == "÷") return false;
  return (character >= "À" && character <= "ɏ") || (character >= "Α" && character <= "ӿ");
}

class Scanner {
 public:
  Scanner(std::string_view text, const Splitting& splitting) : text_(text), splitting_(splitting) {}

  std::vector<Term> scan() {
    while (at_ < text_.size()) {
      if (is_separator(at_)) {
        ++at_;
      } else if (starts_number(at_)) {
        emit(Kind::number, number_end());
      } else if (is_name_letter(character(at_))) {
        scan_name();
      } else if (text_[at_] == '|' && is_bracket_bar()) {
        scan_bar();
      } else if (const std::string_view sign = longest_sign(); !sign.empty()) {
        scan_sign(sign);
      } else {
        scan_superscript();
      }
    }
    drop_final_equals();
    reread_as_logic();
    return std::move(tokens_);
  }

 private:
  char byte(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  std::string_view character(std::size_t at) const { return text_.substr(at, character_length(byte(at))); }
  bool is_separator(std::size_t at) const {
    return byte(at) == ' ' || byte(at) == '\t' || byte(at) == '\n' || (splitting_.commas && byte(at) == ',');
  }
  bool starts_number(std::size_t at) const { return is_digit(byte(at)) || (byte(at) == '.' && is_digit(byte(at + 1))); }

  /// An underscore may stand between digits.
  std::size_t digits_end(std::size_t at, std::string_view digits = "0123456789") const {
    const std::size_t first = at;
    while (is_one_of(byte(at), digits) || (at > first && byte(at) == '_' && is_one_of(byte(at + 1), digits))) ++at;
    return at;
  }

  /// The end of `0x1F`, `0b101` or `0o17`, if one starts here.
  std::optional<std::size_t> based_end() const {
    if (byte(at_) != '0' || !is_one_of(byte(at_ + 1), "xXbBoO") || splitting_.single_letters) return std::nullopt;
    const std::string_view few = is_one_of(byte(at_ + 1), "bB") ? "01" : "01234567";
    const std::size_t end = digits_end(at_ + 2, is_one_of(byte(at_ + 1), "xX") ? "0123456789abcdefABCDEF" : few);
    if (end == at_ + 2) return std::nullopt;
    if (is_digit(byte(end)) || is_letter(byte(end)) || byte(end) == '.') {
      fail_at(text_, end, fmt::format("{} is no digit of this number's base", quote(character(end))));
    }
    return end;
  }

  void emit(Kind kind, std::size_t end) {
    tokens_.push_back({kind, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(end - at_)});
    at_ = end;
  }

  std::size_t number_end() const {
    if (splitting_.single_digits && is_digit(byte(at_))) return at_ + 1;
    if (splitting_.single_digits) fail_at(text_, at_, "a number with a point needs spaces around it");
    if (const auto based = based_end()) return *based;
    std::size_t end = digits_end(at_);
    if (byte(end) == '.') end = digits_end(end + 1);
    if (byte(end) == '.') fail_at(text_, end, "a number has one point at most");
    const std::size_t exponent = end + (byte(end + 1) == '+' || byte(end + 1) == '-' ? 2 : 1);
    const bool scientific = (byte(end) == 'e' || byte(end) == 'E') && is_digit(byte(exponent));
    return scientific && !splitting_.single_letters ? digits_end(exponent) : end;
  }

  void scan_name() {
    std::size_t end = at_;
    while (is_name_letter(character(end)) || (is_digit(byte(end)) && !splitting_.single_letters)) {
      end += character(end).size();
    }
    const std::string_view name = text_.substr(at_, end - at_);
    const auto kind = splitting_.words || name == "neg" ? kind_spelt(lower_case(name)) : std::nullopt;
    if (kind) emit(*kind, end);
    while (at_ < end) emit(Kind::variable, splitting_.single_letters ? at_ + character(at_).size() : end);
  }

  std::string_view longest_sign() const {
    for (std::size_t length = splitting_.single_signs ? 0 : 3; length > 1; --length) {
      if (kind_spelt(text_.substr(at_, length))) return text_.substr(at_, length);
    }
    return kind_spelt(character(at_)) ? character(at_) : "";
  }

  void scan_sign(std::string_view sign) {
    const Kind kind = *kind_spelt(sign);
    const std::size_t end = at_ + sign.size();
    if (text_.substr(at_, 2) == "!!" && follows_operand() && !is_separator(at_ - 1)) {
      fail_at(text_, at_, "there is no double factorial; write (n!)! for a factorial's factorial");
    }
    const bool starts_word = at_ == 0 || is_separator(at_ - 1) || byte(at_ - 1) == '(';
    const bool is_sign_of_operand = kind == Kind::subtract && splitting_.signed_operands && starts_word &&
                                    (starts_number(end) || is_name_letter(character(end)));
    emit(is_sign_of_operand ? Kind::negate : kind, end);
  }

  bool follows_operand() const {
    if (tokens_.empty()) return false;
    const Kind last = tokens_.back().kind;
    return is_operand(last) || last == Kind::close || last == Kind::factorial;
  }

  bool is_bracket_bar() const {
    return splitting_.bars && (open_bars_ > 0 || !follows_operand() || byte(at_ + 1) != '|');
  }

  void scan_bar() {
    const bool closes = open_bars_ > 0 && follows_operand();
    open_bars_ += closes ? -1 : 1;
    emit(closes ? Kind::close : Kind::open, at_ + 1);
  }

  void drop_final_equals() {
    if (tokens_.empty() || tokens_.back().kind != Kind::assign) return;
    std::ptrdiff_t operands = 0;
    for (const Term& token : tokens_) {
      if (token.kind < Kind::open) operands += 1 - static_cast<std::ptrdiff_t>(arity(token.kind));
    }
    if (!splitting_.commas || operands != 1) tokens_.pop_back();
  }

  /// Among connectives `~` means not. So does `!` in prefix or postfix, among connectives written as signs.
  void reread_as_logic() {
    const auto is_connective = [](const Term& token) { return is_logic(token.kind); };
    if (std::ranges::none_of(tokens_, is_connective)) return;
    const bool has_signs = std::ranges::any_of(
        tokens_, [&](const Term& token) { return is_connective(token) && !is_letter(byte(token.at)); });
    for (Term& token : tokens_) {
      const bool denies = token.kind == Kind::factorial && has_signs && splitting_.commas;
      if (denies || (token.kind == Kind::negate && byte(token.at) == '~')) token.kind = Kind::negation;
    }
  }

  /// `x⁻²` is `x ^ -2`. Anything else that comes here is a mistake.
  void scan_superscript() {
    const std::size_t first = at_ + (character(at_) == superscript_minus ? superscript_minus.size() : 0);
    std::size_t end = first;
    while (std::ranges::find(superscripts, character(end)) != superscripts.end()) end += character(end).size();
    if (end == first || splitting_.commas) {
      fail_at(text_, at_,
              fmt::format("unexpected {}; an expression has numbers, variables, brackets, operators such as "
                          "+ - * / ^ < and functions such as sqrt",
                          quote(character(at_))));
    }
    emit(Kind::power, at_);
    if (first != at_) emit(Kind::negate, first);
    emit(Kind::number, end);
  }

  std::string_view text_;
  Splitting splitting_;
  std::size_t at_ = 0;
  int open_bars_ = 0;
  std::vector<Term> tokens_;
};

}  // namespace

std::vector<Term> tokens_of(std::string_view text, const Splitting& splitting) {
  return Scanner(text, splitting).scan();
}

std::string plain_digits(std::string_view number) {
  if (character_length(number[0]) == 1) return std::string(number);
  std::string digits;
  for (const std::string_view digit : characters(number)) {
    digits += static_cast<char>('0' + (std::ranges::find(superscripts, digit) - superscripts.begin()));
  }
  return digits;
}

void fail_at(std::string_view text, std::size_t at, const std::string& cause) {
  constexpr std::size_t context = 36;
  const std::string_view before = text.substr(0, at);
  const std::string_view lead = before.substr(before.rfind('\n') + 1);
  std::string place = fmt::format("column {}", width_of(lead) + 1);
  if (trim(text).find('\n') != std::string_view::npos) {
    place = fmt::format("line {}, {}", std::ranges::count(before, '\n') + 1, place);
  }
  std::size_t skipped = 0;
  while (lead.size() - skipped > context) skipped += character_length(lead[skipped]);
  const std::string left = (skipped > 0 ? "..." : "") + figure::printable(lead.substr(skipped));
  const std::string right = figure::printable(figure::shortened(text.substr(at, text.find('\n', at) - at), context));
  throw InputError(fmt::format("{}: {}\n  {}{}\n  {}^", place, cause, left, right, std::string(columns_of(left), ' ')));
}

}  // namespace ramify::expr
