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

constexpr std::array<std::pair<std::string_view, Kind>, 8> sign_spellings{{{"+", Kind::add},
                                                                           {"-−–‐‑", Kind::subtract},
                                                                           {"*×·⋅∗∙", Kind::multiply},
                                                                           {"/÷∕⁄", Kind::divide},
                                                                           {"^↑ˆ$", Kind::power},
                                                                           {"~", Kind::negate},
                                                                           {"([{", Kind::open},
                                                                           {")]}", Kind::close}}};

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// Latin letters, with or without accents, and Greek and Cyrillic ones.
bool is_letter(std::string_view character) {
  if (character.size() == 1) return character == "_" || (lower_case(character) >= "a" && lower_case(character) <= "z");
  if (character == "×" || character == "÷") return false;
  return (character >= "À" && character <= "ɏ") || (character >= "Α" && character <= "ӿ");
}

std::optional<Kind> sign_of(std::string_view character) {
  for (const auto& [spellings, kind] : sign_spellings) {
    if (spellings.find(character) != std::string_view::npos) return kind;
  }
  return std::nullopt;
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
      } else if (is_letter(character(at_))) {
        scan_name();
      } else if (const auto kind = sign_of(character(at_))) {
        scan_sign(*kind);
      } else if (text_[at_] == '=' && trim(text_.substr(at_ + 1)).empty()) {
        break;
      } else {
        scan_superscript();
      }
    }
    return std::move(tokens_);
  }

 private:
  char byte(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  std::string_view character(std::size_t at) const { return text_.substr(at, character_length(byte(at))); }
  bool is_separator(std::size_t at) const {
    return byte(at) == ' ' || byte(at) == '\t' || byte(at) == '\n' || (splitting_.commas && byte(at) == ',');
  }
  bool starts_number(std::size_t at) const { return is_digit(byte(at)) || (byte(at) == '.' && is_digit(byte(at + 1))); }
  std::size_t digits_end(std::size_t at) const {
    return std::min(text_.find_first_not_of("0123456789", at), text_.size());
  }

  void emit(Kind kind, std::size_t end) {
    tokens_.push_back({kind, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(end - at_)});
    at_ = end;
  }

  std::size_t number_end() const {
    if (splitting_.single_digits && is_digit(byte(at_))) return at_ + 1;
    if (splitting_.single_digits) fail_at(text_, at_, "a number with a point needs spaces around it");
    std::size_t end = digits_end(at_);
    if (byte(end) == '.') end = digits_end(end + 1);
    if (byte(end) == '.') fail_at(text_, end, "a number has one point at most");
    const std::size_t exponent = end + (byte(end + 1) == '+' || byte(end + 1) == '-' ? 2 : 1);
    const bool scientific = (byte(end) == 'e' || byte(end) == 'E') && is_digit(byte(exponent));
    return scientific && !splitting_.single_letters ? digits_end(exponent) : end;
  }

  void scan_name() {
    std::size_t end = at_;
    while (is_letter(character(end)) || (is_digit(byte(end)) && !splitting_.single_letters)) {
      end += character(end).size();
    }
    if (text_.substr(at_, end - at_) == "neg") emit(Kind::negate, end);
    while (at_ < end) emit(Kind::variable, splitting_.single_letters ? at_ + character(at_).size() : end);
  }

  void scan_sign(Kind kind) {
    const std::size_t end = at_ + character(at_).size();
    const bool starts_word = at_ == 0 || is_separator(at_ - 1) || byte(at_ - 1) == '(';
    if (text_.substr(at_, 2) == "**" && !splitting_.single_stars) {
      emit(Kind::power, end + 1);
    } else if (kind == Kind::subtract && splitting_.signed_operands && starts_word &&
               (starts_number(end) || is_letter(character(end)))) {
      emit(Kind::negate, end);
    } else {
      emit(kind, end);
    }
  }

  /// `x⁻²` is `x ^ -2`. Anything else that comes here is a mistake.
  void scan_superscript() {
    const std::size_t first = at_ + (character(at_) == superscript_minus ? superscript_minus.size() : 0);
    std::size_t end = first;
    while (std::ranges::find(superscripts, character(end)) != superscripts.end()) end += character(end).size();
    if (end == first || splitting_.commas) {
      const std::string_view advice = byte(at_) == ',' ? "write decimals with a point, and thousands without a mark"
                                                       : "an expression has numbers, variables, brackets and + - * / ^";
      fail_at(text_, at_, fmt::format("unexpected {}; {}", quote(character(at_)), advice));
    }
    emit(Kind::power, at_);
    if (first != at_) emit(Kind::negate, first);
    emit(Kind::number, end);
  }

  std::string_view text_;
  Splitting splitting_;
  std::size_t at_ = 0;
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
  throw InputError(fmt::format("{}: {}\n  {}{}\n  {}^", place, cause, left, right, std::string(width_of(left), ' ')));
}

}  // namespace ramify::expr
