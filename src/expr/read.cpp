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

/// The ways to split prefix or postfix, the likeliest first. Digits come apart only in text without any spaces.
std::vector<Splitting> splittings(std::string_view text) {
  const bool spaced = is_spaced(text);
  std::vector<Splitting> ways;
  if (spaced) ways.push_back({.commas = true, .signed_operands = true});
  ways.push_back({.commas = true});
  ways.push_back({.commas = true, .single_letters = true, .single_digits = !spaced});
  for (std::size_t i = 0, plain = ways.size(); i < plain && text.find("**") != std::string_view::npos; ++i) {
    ways.push_back(ways[i]);
    ways.back().single_stars = true;
  }
  return ways;
}

Expression read_as(std::string_view text, Notation notation) {
  if (notation == Notation::infix) return parse_infix(text, some_tokens(text, {}));
  std::exception_ptr failure;
  for (const Splitting& splitting : splittings(text)) {
    try {
      return parse_polish(text, some_tokens(text, splitting), notation);
    } catch (const InputError&) {
      if (!failure || !is_spaced(text)) failure = std::current_exception();
    }
  }
  std::rethrow_exception(failure);
}

std::optional<Expression> try_as(std::string_view text, Notation notation) {
  try {
    return read_as(text, notation);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// The kinds of the text's tokens, without its brackets. Empty if only infix could be split.
std::vector<Kind> ground_task(std::string_view text) {
  std::vector<Kind> kinds;
  try {
    for (const Term& token : tokens_of(text, {.commas = true, .single_letters = !is_spaced(text)})) {
      if (token.kind != Kind::open && token.kind != Kind::close) kinds.push_back(token.kind);
    }
  } catch (const InputError&) {
    return {};
  }
  return kinds;
}

/// Text that starts with a sign may be both infix and prefix. `- 2 x`, `-ab` and `+1*23` are taken for prefix,
/// and `-2x` and `-2*34` for infix.
Expression settle(std::string_view text, const std::vector<Kind>& kinds, Expression as_infix, Expression as_prefix) {
  const bool is_signed_number = kinds.size() == 2 && kinds[1] == Kind::number;
  if (is_signed_number || postfix(as_infix) == postfix(as_prefix)) return as_infix;
  const bool has_unary_plus = kinds[0] == Kind::add || kinds[1] == Kind::add;
  const bool is_prefix = has_any(trim(text).substr(1, 1), " \t\n") || has_unary_plus ||
                         !(has_any(text, decimal_digits) || has_any(text, "([{"));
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

Expression detect(std::string_view text) {
  const std::vector<Kind> kinds = ground_task(text);
  std::optional<Expression> as_infix = try_as(text, Notation::infix);
  if (kinds.size() < 2) return as_infix ? std::move(*as_infix) : read_as(text, Notation::infix);
  const Notation other = is_operator(kinds.back()) ? Notation::postfix : Notation::prefix;
  std::optional<Expression> as_other;
  if (is_operator(kinds.back()) || is_operator(kinds.front())) as_other = try_as(text, other);
  if (as_infix && as_other) return settle(text, kinds, std::move(*as_infix), std::move(*as_other));
  if (as_infix || as_other) return std::move(as_infix ? *as_infix : *as_other);
  // It is wrong in every notation. The complaint comes from the one that it resembles.
  const auto neighbours =
      std::ranges::adjacent_find(kinds, [](Kind a, Kind b) { return is_operand(a) && is_operand(b); });
  const bool resembles = neighbours != kinds.end() && (is_operator(kinds.back()) || is_operator(kinds.front()));
  return read_as(text, resembles && !has_any(text, "([{") ? other : Notation::infix);
}

}  // namespace

Expression read(std::string_view text, std::optional<Notation> notation) {
  if (text.size() > most_bytes) {
    throw InputError(fmt::format("the expression is longer than the limit of {} MiB", most_bytes >> 20));
  }
  Expression expression = notation ? read_as(text, *notation) : detect(text);
  if (expression.notation == Notation::infix) require_one_expression(text);
  return expression;
}

}  // namespace ramify::expr
