// Finds the notation of a text, and the way its tokens are to be split.
#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "expr/expression.hpp"
#include "expr/parse.hpp"
#include "expr/tokens.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::expr {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

bool has_any(std::string_view text, std::string_view bytes) {
  return text.find_first_of(bytes) != std::string_view::npos;
}
bool is_spaced(std::string_view text) { return has_any(trim(text), " \t\n,"); }

std::vector<Term> some_tokens(std::string_view text, const Splitting& splitting) {
  std::vector<Term> tokens = tokens_of(text, splitting);
  if (tokens.empty()) throw InputError("the expression is empty");
  return tokens;
}

/// The ways to split the text, the likeliest first. Digits come apart only in text without any spaces.
std::vector<Splitting> splittings(std::string_view text, Notation notation, bool words) {
  if (notation == Notation::infix) {
    if (!has_any(text, "|")) return {{.words = words}};
    return {{.bars = true, .words = words}, {.words = words}};
  }
  const bool spaced = is_spaced(text);
  std::vector<Splitting> ways;
  if (spaced) ways.push_back({.commas = true, .signed_operands = true, .words = words});
  ways.push_back({.commas = true, .words = words});
  // `abs-12` is not the prefix of `abs(1 - 2)`.
  const bool packs_words = words && notation == Notation::postfix;
  const bool is_percentage = trim(text).size() == 3 && trim(text).ends_with('%');  // `25%` is not `2 % 5`.
  ways.push_back(
      {.commas = true, .single_letters = true, .single_digits = !spaced && !is_percentage, .words = packs_words});
  const auto is_pair = [](char first, char second) { return kind_spelt(std::string{first, second}) > Kind::truth; };
  const bool has_pairs = std::ranges::adjacent_find(text, is_pair) != text.end();
  for (std::size_t i = 0, plain = ways.size(); i < plain && has_pairs; ++i) {
    ways.push_back(ways[i]);
    ways.back().single_signs = true;
  }
  return ways;
}

Expression read_as(std::string_view text, Notation notation, bool words) {
  const bool is_infix = notation == Notation::infix;
  std::exception_ptr failure;
  for (const Splitting& splitting : splittings(text, notation, words)) {
    try {
      std::vector<Term> tokens = some_tokens(text, splitting);
      return is_infix ? parse_infix(text, tokens) : parse_polish(text, std::move(tokens), notation);
    } catch (const InputError&) {
      if (!failure || (!is_infix && !is_spaced(text))) failure = std::current_exception();
    }
  }
  std::rethrow_exception(failure);
}

std::optional<Expression> try_as(std::string_view text, Notation notation, bool words = true) {
  try {
    return read_as(text, notation, words);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// The kinds of the text's tokens, without its brackets. Empty if only infix could be split.
std::vector<Kind> kinds_in(std::string_view text, bool words) {
  std::vector<Kind> kinds;
  try {
    for (const Term& token : tokens_of(text, {.commas = true, .single_letters = !is_spaced(text), .words = words})) {
      if (token.kind != Kind::open && token.kind != Kind::close) kinds.push_back(token.kind);
    }
  } catch (const InputError&) {
    return {};
  }
  return kinds;
}

/// Text that starts with a sign may be both infix and prefix. `- 2 x`, `-ab`, `+1*23` and `! 5` are taken for prefix,
/// and `-2x`, `-2*34` and `!p` for infix.
Expression settle(std::string_view text, const std::vector<Kind>& kinds, Expression as_infix, Expression as_prefix) {
  const bool has_brackets = has_any(text, "([{");
  const bool stands_apart = has_any(trim(text).substr(1, 1), " \t\n");
  if (postfix(as_infix) == postfix(as_prefix)) {
    return is_function(kinds[0]) && is_letter(trim(text)[0]) && !has_brackets ? as_prefix : as_infix;
  }
  const bool denies = kinds[0] == Kind::factorial;
  if (denies ? !stands_apart : kinds.size() == 2 && kinds[1] == Kind::number) return as_infix;
  const bool has_unary_plus = kinds[0] == Kind::add || kinds[1] == Kind::add;
  const bool has_digits = has_any(text, decimal_digits);
  const bool is_prefix = denies ? has_digits : stands_apart || has_unary_plus || !(has_digits || has_brackets);
  Expression chosen = std::move(is_prefix ? as_prefix : as_infix);
  chosen.remarks.push_back(
      fmt::format("It could also be {0}: give --from {0} for that.", is_prefix ? "infix" : "prefix"));
  return chosen;
}

/// Two lines that are each whole would otherwise be multiplied.
void require_one_expression(std::string_view text) {
  const std::string_view whole = trim(text);
  const std::size_t end = whole.find('\n');
  if (end == std::string_view::npos) return;
  const std::string_view second = trim(whole.substr(end));
  if (has_any(second.substr(0, 1), "+-") || second.starts_with("−")) return;
  if (try_as(whole.substr(0, end), Notation::infix) && try_as(second.substr(0, second.find('\n')), Notation::infix)) {
    throw InputError("lines 1 and 2 are each a whole expression; --file takes many, or put an operator between them");
  }
}

Expression detect(std::string_view text, bool words) {
  const std::vector<Kind> kinds = kinds_in(text, words);
  std::optional<Expression> as_infix = try_as(text, Notation::infix, words);
  if (kinds.size() < 2) return as_infix ? std::move(*as_infix) : read_as(text, Notation::infix, words);
  const bool ends_in_operator = is_operator(kinds.back());
  if (as_infix && ends_in_operator) return std::move(*as_infix);  // As `5!` and `2x =` do.
  const Notation other = ends_in_operator ? Notation::postfix : Notation::prefix;
  std::optional<Expression> as_other;
  if (ends_in_operator || is_operator(kinds.front())) as_other = try_as(text, other, words);
  if (as_infix && as_other) return settle(text, kinds, std::move(*as_infix), std::move(*as_other));
  if (as_infix || as_other) return std::move(as_infix ? *as_infix : *as_other);
  // It is wrong in every notation. The complaint comes from the one that it resembles.
  const auto neighbours =
      std::ranges::adjacent_find(kinds, [](Kind a, Kind b) { return is_operand(a) && is_operand(b); });
  const bool resembles = neighbours != kinds.end() && (ends_in_operator || arity(kinds.front()) == 2);
  return read_as(text, resembles && !has_any(text, "([{") ? other : Notation::infix, words);
}

/// Text that makes no sense with its words as operators, such as `(max + min) / 2`, has them all as variables.
Expression read_any(std::string_view text, std::optional<Notation> notation) {
  const auto read_with = [&](bool words) { return notation ? read_as(text, *notation, words) : detect(text, words); };
  std::exception_ptr failure;
  try {
    return read_with(true);
  } catch (const InputError&) {
    failure = std::current_exception();
  }
  try {
    Expression expression = read_with(false);
    for (const std::string& name : variables(expression)) {
      if (kind_spelt(lower_case(name))) expression.remarks.push_back(quote(name) + " is taken for a variable.");
    }
    return expression;
  } catch (const InputError&) {
    std::rethrow_exception(failure);
  }
}

}  // namespace

Expression read(std::string_view text, std::optional<Notation> notation) {
  if (text.size() > most_bytes) {
    throw InputError(fmt::format("the expression is longer than the limit of {} MiB", most_bytes >> 20));
  }
  Expression expression = read_any(text, notation);
  if (expression.notation == Notation::infix) require_one_expression(text);
  return expression;
}

}  // namespace ramify::expr
