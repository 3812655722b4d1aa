#include "games/sum_search.hpp"

#include <algorithm>

namespace ramify::games {
namespace {

// Weights for ordering moves. They change no value.
constexpr int per_lead = 6;
constexpr int per_own_move = 4;
constexpr int per_other_move = 2;
constexpr int per_quarter_move = 8;  // Where moves are counted. A move's opening value comes on top.

}  // namespace

bool SumSearch::reaches(const detail::Key& position, Score /*least*/) {
  const Tokens tokens = game().rules().tokens_in(position);
  if (game().has_counts() && openings_.empty()) rate_openings(tokens);
  const Position root = position_of(tokens, {}, 0, game().rules().mover_in(position));
  int promise = 0;
  const std::optional<bool> known = judge(root, promise);
  return known ? *known : wins(root, slot_of(root), 0);
}

void SumSearch::rate_openings(const Tokens& tokens) {
  openings_.resize(std::size_t{2} * 64 * 64);
  for (std::size_t player = 0; player < 2; ++player) {
    const auto promise = [&](const Tokens& at) {
      return game().outlook(at, 1 - player).promise - game().outlook(at, player).promise;
    };
    game().for_each_move(tokens, player, [&](const Tokens& next) {
      opening(player, tokens[0] ^ next[0]) = promise(next) - promise(tokens);
    });
  }
}

SumSearch::Position SumSearch::position_of(const Tokens& tokens, Tokens part, Id rest, std::size_t mover) {
  int cells = size_of(cells_of(part));
  game().for_each_part(tokens, [&](Tokens other) {
    if (const int size = size_of(cells_of(other)); size > cells && !sums_.is_small(other)) {
      std::swap(part, other);
      cells = size;
    }
    if (!is_empty(other)) rest = sums_.with(rest, sums_.term_of(game().canonical(other)));
  });
  if (const std::uint32_t rival = sums_[rest].first.cells; rival > 0 && std::cmp_greater_equal(rival, cells)) {
    if (cells > 0) rest = sums_.with(rest, sums_.term_of(game().canonical(part)));
    part = sums_[rest].first.cells > 0 ? sums_.part(sums_[rest].first) : Tokens{};
    if (!is_empty(part)) rest = sums_[rest].rest;
  }
  return {part, rest, mover};
}

/// If the players can be swapped, the mover is 0.
SumSearch::Slot SumSearch::slot_of(const Position& position) {
  const auto& [part, rest, mover] = position;
  const bool swaps = mover == 1 && game().can_swap_players();
  return PartSearch::slot_of(is_empty(part) ? part : game().canonical(part, swaps),
                             swaps ? Word{sums_.negation(rest)} << 1 : (Word{rest} << 1) | mover);
}

std::optional<bool> SumSearch::judge(const Position& position, int& promise) const {
  const auto& [part, rest, mover] = position;
  const Sums::Sum& sum = sums_[rest];
  const auto outlook = [&](std::size_t player) {
    const bool is_zero = is_empty(position.part) && !game().rules().is_misere;
    return is_zero ? MoveCounts::Outlook{sums_[0].leads[player], 0} : game().outlook(position.part, player);
  };
  const MoveCounts::Outlook own = outlook(mover);
  if ((own.lead + sum.leads[mover]).first >= 0) return true;
  const MoveCounts::Outlook other = outlook(1 - mover);
  if ((other.lead + sum.leads[1 - mover]).second >= 0) return false;
  const int mean = mover == 0 ? sum.mean : -sum.mean;
  if (game().has_counts()) {
    promise = per_quarter_move * (mean + (2 * (own.promise - other.promise)));
  } else {
    promise = (per_lead * mean) + sum.cells + (per_own_move * game().count_moves(part, mover)) -
              (per_other_move * game().count_moves(part, 1 - mover));
  }
  return std::nullopt;
}

bool SumSearch::list_options(const Position& position, std::vector<Option>& options) {
  const std::size_t mover = position.mover;
  bool has_moves = false;
  bool has_won = false;
  const auto add = [&](const Tokens& tokens, const Tokens& part, Id rest, int tie = 0) {
    has_moves = true;
    if (has_won) return;
    // Counting moves costs less than finding the parts, and mostly settles it.
    int promise = 0;
    const bool is_counted = game().has_counts() && (is_empty(tokens) || is_empty(part));
    const auto refuted = is_counted ? judge({{tokens[0] | part[0], 0}, rest, 1 - mover}, promise) : std::nullopt;
    has_won = refuted == false;
    if (refuted) return;
    const Position next = position_of(tokens, part, rest, 1 - mover);
    const bool is_whole =
        size_of(cells_of(next.part)) + 1 >= size_of(tokens[0] | part[0]) && sums_[next.rest].cells == sums_[rest].cells;
    options.push_back({next, slot_of(next), promise, tie, is_counted && is_whole});
  };
  options.clear();
  game().for_each_move(position.part, mover, [&](const Tokens& next) {
    add(next, {}, position.rest, game().has_counts() ? opening(mover, position.part[0] ^ next[0]) : 0);
  });
  Sums::Term last{};
  for (Id at = position.rest; at != 0 && !has_won; at = sums_[at].rest) {
    const Sums::Term term = sums_[at].first;
    if (std::exchange(last, term) == term) continue;
    const Id others = sums_.without(position.rest, term);
    if (term.cells != 0) {
      game().for_each_move(sums_.part(term), mover, [&](const Tokens& next) { add(next, position.part, others); });
    } else {
      for (const Id value : sums_.forms().options(term.id, mover))
        add({}, position.part, sums_.with(others, {value, 0}));
    }
  }
  return has_moves ? has_won : game().rules().is_misere;
}

bool SumSearch::wins(const Position& position, const Slot& slot, std::size_t depth) {
  if (const Bounds known = find(slot); known.low == known.high) return known.low > 0;
  const std::uint64_t since = positions();
  count_position();
  const Score score = has_winning_option(position, depth) ? 1 : -1;
  store(slot, {score, score}, since);
  return score > 0;
}

bool SumSearch::has_winning_option(const Position& position, std::size_t depth) {
  if (options_.size() == depth) options_.emplace_back();
  std::vector<Option>& options = options_[depth];
  if (list_options(position, options)) return true;
  std::size_t open = 0;
  for (Option& option : options) {
    const Bounds known = find(option.slot);
    std::optional<bool> refuted;
    if (known.low == known.high) refuted = known.low > 0;
    if (!refuted && !option.is_judged) refuted = judge(option.next, option.order);
    if (refuted == false) return true;
    option.order = ((option.order + option.tie) * 1024) + static_cast<int>(open);
    if (!refuted) options[open++] = option;
  }
  options.resize(open);
  std::ranges::sort(options, {}, &Option::order);
  return std::ranges::any_of(options, [&](const Option& option) { return !wins(option.next, option.slot, depth + 1); });
}

}  // namespace ramify::games
