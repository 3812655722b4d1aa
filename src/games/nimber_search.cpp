#include "games/nimber_search.hpp"

#include <algorithm>

namespace ramify::games {

Score NimberSearch::nimber(const detail::Key& position) {
  const Couple couple = couple_of(game().rules().tokens_in(position), 0, 0);
  return nimber(couple.part, detail::unbounded, 0) ^ couple.heap;
}

bool NimberSearch::reaches(const detail::Key& position, Score /*least*/) {
  const Couple couple = couple_of(game().rules().tokens_in(position), 0, 0);
  return nimber(couple.part, couple.heap, 0) != couple.heap;
}

NimberSearch::Couple NimberSearch::couple_of(const Tokens& tokens, Score heap, std::size_t depth) {
  Tokens largest{};
  game().for_each_part(tokens, [&](Tokens part) {
    if (largest == Tokens{} || size_of(cells_of(part)) > size_of(cells_of(largest))) std::swap(part, largest);
    if (part != Tokens{}) heap ^= nimber(game().canonical(part), detail::unbounded, depth);
  });
  if (largest != Tokens{}) largest = game().canonical(largest);
  return {largest, heap, slot_of(largest, 0), 0};
}

/// The nimber is the least that no option has, so the candidates are ruled out in rising order.
Score NimberSearch::nimber(const Tokens& part, Score most, std::size_t depth) {
  if (part == Tokens{}) return 0;
  const Slot slot = slot_of(part, 0);
  Bounds known = detail::intersect(find(slot), {0, detail::unbounded});
  while (known.low < known.high && known.low <= most) {
    const std::uint64_t since = positions();
    known = has_option(part, known.low, depth) ? Bounds{known.low + 1, known.high} : Bounds{known.low, known.low};
    store(slot, known, since);
  }
  return known.low;
}

bool NimberSearch::has_option(const Tokens& part, Score nimber, std::size_t depth) {
  count_position();
  if (options_.size() == depth) options_.emplace_back();
  std::vector<Couple>& options = options_[depth];
  options.clear();
  game().for_each_move(part, 0, [&](const Tokens& next) { options.push_back(couple_of(next, nimber, depth + 1)); });
  std::size_t open = 0;
  for (Couple& option : options) {
    const Bounds known = option.part == Tokens{} ? Bounds{0, 0} : find(option.slot);
    if (known.low == option.heap && known.high == option.heap) return true;
    if (known.low > option.heap || known.high < option.heap) continue;
    option.order =
        game().count_moves(option.part, 0) + static_cast<int>(2 * (option.heap - std::max<Score>(known.low, 0)));
    options[open++] = option;
  }
  options.resize(open);
  std::ranges::sort(options, {}, &Couple::order);
  return std::ranges::any_of(
      options, [&](const Couple& option) { return this->nimber(option.part, option.heap, depth + 1) == option.heap; });
}

}  // namespace ramify::games
