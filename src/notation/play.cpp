#include "notation/play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "support/text.hpp"

namespace ramify {
namespace {

using detail::Key;

constexpr std::string_view blanks = " \t\n";
constexpr std::string_view separators = " \t\n,;";

/// How much of the text the label takes up. Spacing may differ, and a separator must follow.
std::optional<std::size_t> match(std::string_view label, std::string_view text) {
  label = trim(label);
  std::size_t at = 0;
  const auto skip_blanks = [&] { at = std::min(text.size(), text.find_first_not_of(blanks, at)); };
  for (std::size_t i = 0; i < label.size(); ++i) {
    if (is_one_of(label[i], blanks)) continue;
    const std::size_t before = at;
    const bool spaced = i > 0 && is_one_of(label[i - 1], blanks);
    const std::size_t previous = i == 0 ? 0 : label.find_last_not_of(blanks, i - 1);
    const bool by_punctuation = is_one_of(label[i], "(),") || is_one_of(label[previous], "(),");
    if (spaced || by_punctuation) skip_blanks();
    if ((spaced && !by_punctuation && at == before) || at == text.size() || text[at] != label[i]) return std::nullopt;
    ++at;
  }
  if (at == 0 || (at < text.size() && !is_one_of(text[at], separators))) return std::nullopt;
  return at;
}

/// The part of the text that was meant as one move, as far as the legal labels suggest.
std::string_view intended(std::string_view text, const std::vector<rules::LegalMove>& legal) {
  std::size_t words = 1;
  for (const rules::LegalMove& move : legal) words = std::max(words, split(move.label).size());
  std::size_t end = 0;
  for (int depth = 0; end < text.size(); ++end) {
    depth += (text[end] == '(' ? 1 : 0) - (text[end] == ')' ? 1 : 0);
    if (depth <= 0 && is_one_of(text[end], separators) && (text[end] != ' ' || --words == 0)) break;
  }
  return trim(text.substr(0, end));
}

}  // namespace

std::string describe_choices(const rules::Program& program, const Key& position) {
  constexpr std::size_t most_listed = 20;
  const std::vector<rules::LegalMove> legal = program.moves(position);
  if (legal.empty()) return program.is_game() ? "the game is already over" : "no move is legal there";
  std::vector<std::string> labels;
  for (std::size_t i = 0; i < std::min(most_listed, legal.size()); ++i) labels.push_back(legal[i].label);
  if (legal.size() > most_listed) labels.push_back(fmt::format("and {} more", with_commas(legal.size() - most_listed)));
  return (legal.size() == 1 ? "the only legal move is " : "the legal moves are ") + join(labels, ", ");
}

Play read_moves(const rules::Program& program, const Key& from, std::string_view text) {
  Play play;
  while (text.find_first_not_of(separators) != std::string_view::npos) {
    text.remove_prefix(text.find_first_not_of(separators));
    const Key& position = play.empty() ? from : play.back().next;
    const std::vector<rules::LegalMove> legal = program.moves(position);
    const rules::LegalMove* chosen = nullptr;
    std::size_t longest = 0;
    bool ambiguous = false;
    for (const rules::LegalMove& move : legal) {
      const std::size_t length = match(move.label, text).value_or(0);
      if (length == 0 || length < longest) continue;
      ambiguous = length == longest && (ambiguous || move.next != chosen->next);
      if (length > longest || move.cost < chosen->cost) chosen = &move;
      longest = length;
    }
    if (chosen == nullptr) {
      throw InputError(fmt::format("move {}, {}, is not legal: {}", play.size() + 1, quote(intended(text, legal)),
                                   describe_choices(program, position)));
    }
    if (ambiguous) {
      throw InputError(
          fmt::format("move {}, {}, is ambiguous: the rules give different moves that label; change their 'say'",
                      play.size() + 1, quote(chosen->label)));
    }
    play.push_back(*chosen);
    text.remove_prefix(longest);
  }
  return play;
}

Play moves_along(const rules::Program& program, const std::vector<Key>& path) {
  Play play;
  for (std::size_t step = 1; step < path.size(); ++step) {
    std::optional<rules::LegalMove> best;
    for (rules::LegalMove& move : program.moves(path[step - 1])) {
      if (move.next == path[step] && (!best || move.cost < best->cost)) best = std::move(move);
    }
    if (!best) throw std::logic_error(fmt::format("a fault in Ramify: move {} of its solution breaks the rules", step));
    play.push_back(std::move(*best));
  }
  return play;
}

Cost cost_of(const Play& play) {
  Cost total = 0;
  for (const rules::LegalMove& move : play) {
    if (__builtin_add_overflow(total, move.cost, &total)) throw InputError("the total cost overflows 64 bits");
  }
  return total;
}

}  // namespace ramify
