#include "games/sums.hpp"

#include <cmath>
#include <tuple>

namespace ramify::games {
namespace {

/// Values that are much larger take longer to add than to play out side by side.
constexpr double largest_added = 2000;

Word key_of(Id sum, Sums::Term term) { return (Word{sum} << 33) | (Word{term.id} << 1) | (term.cells == 0 ? 0 : 1); }

int largest_small_part(const TokenGame& game) {
  if (game.rules().is_misere) return 0;
  return game.has_counts() ? 12 : 8;
}

}  // namespace

Sums::Sums(const TokenGame& game, detail::Meter& meter)
    : game_(game),
      small_cells_(largest_small_part(game)),
      forms_(meter),
      parts_(meter, 2),
      values_(meter),
      numbers_(meter, 1),
      sums_(meter),
      additions_(meter, 1),
      totals_(meter) {
  const Word empty = 0;
  numbers_.insert(&empty);
  sums_.push_back({{}, 0, 0, {{{-1, 0}, {-1, 0}}}, 0, 0});
}

Id Sums::number_of(const Tokens& part) {
  values_.resize(parts_.size() + 1);
  return parts_.insert(part.data()).first;
}

Id Sums::value_of(const Tokens& tokens) {
  Id total = 0;
  game_.for_each_part(tokens,
                      [&](const Tokens& part) { total = forms_.sum(total, value_of_part(game_.canonical(part))); });
  return total;
}

Id Sums::value_of_part(const Tokens& part) {
  const Id number = number_of(part);
  if (values_[number] != 0) return values_[number] - 1;
  CanonicalForms::Options options;
  for (std::size_t player = 0; player < 2; ++player)
    game_.for_each_move(part, player, [&](const Tokens& next) { options[player].push_back(value_of(next)); });
  const Id value = forms_.make(std::move(options));
  values_[number] = value + 1;
  if (game_.can_swap_players()) {
    const Id negated = forms_.negation(value);
    const Id swapped = number_of(game_.canonical(part, true));
    values_[swapped] = negated + 1;
  }
  return value;
}

Sums::Term Sums::term_of(const Tokens& part) {
  if (is_small(part)) return {value_of_part(part), 0};
  return {number_of(part), static_cast<std::uint32_t>(size_of(cells_of(part)))};
}

Sums::Term Sums::negation(Term term) {
  return term.cells == 0 ? Term{forms_.negation(term.id), 0} : term_of(game_.canonical(part(term), true));
}

Leads Sums::leads_of(Term term) {
  if (term.cells != 0) return {game_.outlook(part(term), 0).lead, game_.outlook(part(term), 1).lead};
  Leads leads;
  for (std::size_t player = 0; player < 2; ++player) {
    const Id value = player == 0 ? term.id : forms_.negation(term.id);
    Lead& lead = leads[player];
    lead = {static_cast<int>(std::floor(forms_.stop(value, 0))), static_cast<int>(std::floor(forms_.stop(value, 1)))};
    if (forms_.is_at_most(value, forms_.integer(lead.first))) --lead.first;
    if (!forms_.is_at_most(forms_.integer(lead.second), value)) --lead.second;
  }
  return leads;
}

Id Sums::inserted(Id sum, Term term) {
  const Sum front = sums_[sum];
  if (sum != 0 && std::tie(front.first.cells, front.first.id) > std::tie(term.cells, term.id))
    return inserted(inserted(front.rest, term), front.first);
  const Word key = key_of(sum, term);
  if (const auto known = numbers_.find(&key)) return *known;
  if (numbers_.size() == std::size_t{1} << 31) throw detail::Stopped(detail::Limit::memory);
  const Leads own = leads_of(term);
  const double mean = term.cells == 0 ? 2 * (forms_.stop(term.id, 0) + forms_.stop(term.id, 1))
                                      : own[0].first + own[0].second - own[1].first - own[1].second;
  sums_.resize(numbers_.size() + 1);
  const Id number = numbers_.insert(&key).first;
  sums_[number] = {term,
                   sum,
                   0,
                   {own[0] + front.leads[0], own[1] + front.leads[1]},
                   front.mean + static_cast<int>(std::lround(mean)),
                   front.cells + (term.cells == 0 ? static_cast<int>(std::log2(forms_.size(term.id)))
                                                  : static_cast<int>(term.cells))};
  return number;
}

Id Sums::without(Id sum, Term term) {
  const Sum front = sums_[sum];
  return front.first == term ? front.rest : inserted(without(front.rest, term), front.first);
}

Id Sums::with(Id sum, Term term) {
  if (term == Term{}) return sum;
  const Word key = key_of(sum, term);
  if (const auto known = additions_.find(&key)) return totals_[*known];
  const Id total = simplest_with(sum, term);
  totals_.resize(additions_.size() + 1);
  return totals_[additions_.insert(&key).first] = total;
}

/// A term and its negative cancel, and two values become one where that is no larger.
Id Sums::simplest_with(Id sum, Term term) {
  const bool cancels = !game_.rules().is_misere && (term.cells == 0 || game_.can_swap_players());
  const Term opposite = cancels ? negation(term) : Term{};
  for (Id at = sum; at != 0; at = sums_[at].rest) {
    if (sums_[at].first == opposite) return without(sum, opposite);
  }
  for (Id at = sum; at != 0 && term.cells == 0; at = sums_[at].rest) {
    const Term other = sums_[at].first;
    if (other.cells != 0 || forms_.size(term.id) * forms_.size(other.id) > largest_added) continue;
    const Id both = forms_.sum(term.id, other.id);
    if (forms_.size(both) <= forms_.size(term.id) + forms_.size(other.id)) return with(without(sum, other), {both, 0});
  }
  return inserted(sum, term);
}

Id Sums::negation(Id sum) {
  if (sum == 0 || sums_[sum].negation != 0) return sums_[sum].negation;
  const Sum front = sums_[sum];
  const Id negated = inserted(negation(front.rest), negation(front.first));
  return sums_[sum].negation = negated;
}

}  // namespace ramify::games
