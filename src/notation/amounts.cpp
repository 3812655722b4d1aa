#include "notation/amounts.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace ramify::notation {
namespace {

/// An index before the amounts, or a second position after them, shows in how it is set off.
void require_one_separator(std::string_view text, const std::vector<std::string_view>& pieces, std::string_view what) {
  const auto gap = [&](std::size_t after) {
    const std::string_view between(pieces[after].end(), pieces[after + 1].begin());
    return trim(between).empty() && between.find('\n') != std::string_view::npos ? "\n" : trim(between);
  };
  for (std::size_t i = 1; i + 1 < pieces.size(); ++i) {
    if (gap(i) == gap(0)) continue;
    if (gap(i) == "\n" || gap(0) == "\n") throw InputError("this holds a position on each line; --file takes many");
    throw InputError(fmt::format("{} is ambiguous: part all the {}s in one way", quote(text), what));
  }
}

/// Rows of sticks as their lengths, and lines such as `Heap 1: 3` without their labels.
std::string without_labels(std::string_view text) {
  std::vector<std::string> amounts;
  const std::vector<std::string_view> lines = split(trim(text), "\n");
  for (const std::string_view line : lines) {
    const bool is_labelled = lines.size() > 1 && line.find(':') != std::string_view::npos;
    const std::string_view rest = trim(line.substr(is_labelled ? line.find(':') + 1 : 0));
    const bool is_sticks =
        lines.size() > 1 && !rest.empty() && rest.find_first_not_of("|I* ") == std::string_view::npos;
    amounts.push_back(is_sticks ? std::to_string(without_spaces(rest).size()) : std::string(rest));
  }
  return join(amounts, "\n");
}

}  // namespace

std::vector<rules::Int> read_amounts(std::string_view text, std::string_view what, rules::Int least) {
  std::string plain = without_labels(text);
  std::erase(plain, '"');
  for (const std::string_view pair : {"()", "[]", "{}"}) {
    if (plain.starts_with(pair[0]) && plain.ends_with(pair[1])) plain = trim(plain.substr(1, plain.size() - 2));
  }
  // A dash parts the amounts only where nothing else does. Elsewhere, and as in `1 -3`, it is a minus sign.
  bool has_sign = false;
  for (const std::string_view word : split(plain)) has_sign = has_sign || (word.size() > 1 && word[0] == '-');
  const bool dashed = plain.find_first_of(",;") == std::string::npos && !plain.starts_with('-') &&
                      plain.find("--") == std::string::npos && !has_sign;
  std::string packed = plain;
  std::erase(packed, ' ');
  if (packed.find(",,") != std::string::npos || packed.starts_with(',')) {
    throw InputError(fmt::format("a {} is missing in {}", what, quote(text)));
  }
  std::vector<rules::Int> amounts;
  const std::vector<std::string_view> pieces = list_words(plain, dashed ? "-" : "");
  for (const std::string_view piece : pieces) {
    const auto amount = parse_integer(piece);
    if (!amount || *amount < least) {
      throw InputError(fmt::format("{} {} is {}, but must be a whole number, {} or more, of at most 64 bits", what,
                                   amounts.size() + 1, quote(piece), least));
    }
    if (!amounts.empty() && piece.size() == 3 && piece[0] == '0') {
      throw InputError(
          fmt::format("{} is ambiguous: a comma parts two {}s, so write thousands without one", quote(text), what));
    }
    amounts.push_back(*amount);
  }
  if (amounts.empty()) throw InputError(fmt::format("the position needs at least one {}", what));
  require_one_separator(text, pieces, what);
  return amounts;
}

std::string write_amounts(const rules::Value& amounts) {
  std::vector<std::string> numbers;
  numbers.reserve(static_cast<std::size_t>(amounts.size()));
  for (rules::Int at = 0; at < amounts.size(); ++at) numbers.push_back(std::to_string(amounts[at].number()));
  return '(' + join(numbers, ",") + ')';
}

rules::Value value_of(const std::vector<rules::Int>& amounts) {
  return std::vector<rules::Value>(amounts.begin(), amounts.end());
}

void set_amounts(const std::string& parameter, PositionText position, rules::Settings& settings, std::string_view what,
                 rules::Int least) {
  give_position(parameter, position, settings);
  if (!settings.contains(parameter)) return;
  settings[parameter] = write_amounts(value_of(read_amounts(settings[parameter], what, least)));
}

}  // namespace ramify::notation
