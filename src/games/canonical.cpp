#include "games/canonical.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace ramify::games {
namespace {

/// A double holds every dyadic fraction of these bounds exactly.
constexpr int finest_fraction = 36;

std::string number_text(double number) {
  std::int64_t denominator = 1;
  for (; number != std::floor(number); number *= 2) denominator *= 2;
  return fmt::format("{}{}", static_cast<std::int64_t>(number),
                     denominator == 1 ? "" : fmt::format("/{}", denominator));
}

std::string infinitesimal_text(int ups, std::size_t nimber) {
  std::string text;
  if (std::abs(ups) == 2) {
    text = ups > 0 ? "⇑" : "⇓";
  } else if (ups != 0) {
    text = (ups > 0 ? "↑" : "↓") + (std::abs(ups) > 2 ? std::to_string(std::abs(ups)) : "");
  }
  return nimber == 0 ? text : text + '*' + (nimber > 1 ? std::to_string(nimber) : "");
}

}  // namespace

/// A game on its way to its canonical form. No step changes its value, so what was compared with it stays true.
class CanonicalForms::Draft {
 public:
  Draft(CanonicalForms& forms, const Options& options) : forms_(forms), options_(options) {}

  /// Whether the player likes the draft at least as much as the game.
  bool is_beyond(std::size_t player, Id game) {
    const detail::Word question = (detail::Word{game} << 1) + player;
    if (const auto found = known_.find(question); found != known_.end()) return found->second;
    const auto spoils = [&](Id option) { return forms_.is_beyond(player, game, option); };
    const auto betters = [&](Id option) { return is_beyond(1 - player, option); };
    const bool holds = std::ranges::none_of(options_[1 - player], spoils) &&
                       std::ranges::none_of(forms_.options(game, player), betters);
    return known_[question] = holds;
  }

 private:
  CanonicalForms& forms_;
  const Options& options_;
  std::unordered_map<detail::Word, bool> known_;
};

CanonicalForms::CanonicalForms(detail::Meter& meter) : meter_(meter), questions_(meter, 1), answers_(meter) {
  intern({});
}

void CanonicalForms::drop_dominated(std::vector<Id>& options, std::size_t player) {
  std::ranges::sort(options);
  std::vector<Id> best;
  for (const Id option : options) {
    if (std::ranges::any_of(best, [&](Id kept) { return is_beyond(player, kept, option); })) continue;
    std::erase_if(best, [&](Id kept) { return is_beyond(player, option, kept); });
    best.push_back(option);
  }
  options = std::move(best);
}

Id CanonicalForms::make(Options options) {
  meter_.poll();
  for (std::size_t player = 0; player < 2; ++player) drop_dominated(options[player], player);
  if (const auto found = ids_.find(options); found != ids_.end()) return found->second;
  Draft draft(*this, options);
  Options simplest;
  for (std::size_t player = 0; player < 2; ++player) {
    // An option is reversible if it has a reply that is no better for the player than the game was.
    for (std::vector<Id> waiting = options[player]; !waiting.empty();) {
      const Id option = waiting.back();
      waiting.pop_back();
      const std::vector<Id>& replies = this->options(option, 1 - player);
      const auto reply = std::ranges::find_if(replies, [&](Id one) { return draft.is_beyond(player, one); });
      if (reply == replies.end()) {
        simplest[player].push_back(option);
      } else {
        std::ranges::copy(this->options(*reply, player), std::back_inserter(waiting));
      }
    }
    drop_dominated(simplest[player], player);
  }
  return intern(std::move(simplest));
}

Id CanonicalForms::intern(Options options) {
  for (std::vector<Id>& own : options) std::ranges::sort(own);
  if (const auto found = ids_.find(options); found != ids_.end()) return found->second;
  Form form{options, {-HUGE_VAL, HUGE_VAL}, true, std::nullopt, 1, std::nullopt};
  for (std::size_t player = 0; player < 2; ++player) {
    for (const Id option : options[player]) {
      form.stops[player] =
          player == 0 ? std::max(form.stops[0], stop(option, 1)) : std::min(form.stops[1], stop(option, 0));
      form.is_number = form.is_number && is_number(option);
      form.size += size(option);
    }
  }
  const auto [left, right] = form.stops;
  form.is_number = form.is_number && left < right;
  if (form.is_number) {
    double number = options[0].empty() ? std::min(0.0, right - 1) : left + 1;
    if (!options[0].empty() && !options[1].empty()) number = (left + right) / 2;
    const double scaled = std::ldexp(number, finest_fraction);
    if (scaled != std::floor(scaled) || std::abs(number) > 30'000) throw detail::Stopped(detail::Limit::depth);
    form.stops = {number, number};
    form.size = 1;
  }
  form.near = near_number(form);
  const std::size_t bytes = 320 + (8 * (options[0].size() + options[1].size()));
  meter_.charge(bytes);
  charged_ += bytes;
  forms_.push_back(std::move(form));
  return ids_[std::move(options)] = static_cast<Id>(forms_.size() - 1);
}

std::optional<CanonicalForms::Near> CanonicalForms::near_number(const Form& form) const {
  if (form.is_number) return Near{};
  const auto is_near = [&](Id option) { return forms_[option].near && stop(option, 0) == form.stops[0]; };
  const auto are_nimbers = [&](const std::vector<Id>& all) {
    return std::ranges::all_of(
        all, [&](Id one) { return forms_[one].near->ups == 0 && forms_[one].near->nimber < all.size(); });
  };
  const auto& [left, right] = form.options;
  if (!std::ranges::all_of(left, is_near) || !std::ranges::all_of(right, is_near)) return std::nullopt;
  if (left == right && are_nimbers(left)) return Near{0, left.size()};
  for (const int sign : {1, -1}) {
    const std::vector<Id>& own = sign > 0 ? left : right;
    const std::vector<Id>& others = sign > 0 ? right : left;
    if (others.size() != 1 || !are_nimbers(own)) continue;
    const Near reply = *forms_[others[0]].near;
    if (own.size() == 2 && is_number(others[0])) return Near{sign, 1};
    if (own.size() == 1 && sign * reply.ups >= 0) return Near{reply.ups + sign, reply.nimber ^ 1};
  }
  return std::nullopt;
}

template <class Find>
Id CanonicalForms::remembered(Id a, Id b, detail::Word question, const Find& find) {
  const detail::Word key = (question << 63) | (detail::Word{a} << 32) | b;
  if (const auto id = questions_.find(&key)) return answers_[*id];
  const Id answer = find();
  answers_.resize(questions_.size() + 1);
  return answers_[questions_.insert(&key).first] = answer;
}

bool CanonicalForms::is_at_most(Id a, Id b) {
  if (a == b || stop(a, 0) < stop(b, 1)) return true;
  if (stop(a, 0) > stop(b, 0) || stop(a, 1) > stop(b, 1)) return false;
  return remembered(a, b, 0, [&] {
           return std::ranges::none_of(options(a, 0), [&](Id option) { return is_at_most(b, option); }) &&
                  std::ranges::none_of(options(b, 1), [&](Id option) { return is_at_most(option, a); });
         }) != 0;
}

Id CanonicalForms::negation(Id game) {
  if (const std::optional<Id> known = forms_[game].negation) return *known;
  Options swapped;
  for (std::size_t player = 0; player < 2; ++player) {
    for (const Id option : options(game, player)) swapped[1 - player].push_back(negation(option));
  }
  return forms_[game].negation.emplace(intern(std::move(swapped)));
}

Id CanonicalForms::sum(Id a, Id b) {
  if (a == 0 || b == 0) return a + b;
  return remembered(std::min(a, b), std::max(a, b), 1, [&] {
    Options both;
    for (const auto& [moved, other] : {std::pair(a, b), std::pair(b, a)}) {
      if (is_number(moved) && !is_number(other)) continue;  // Nobody wants to move in a number.
      for (std::size_t player = 0; player < 2; ++player) {
        for (const Id option : options(moved, player)) both[player].push_back(sum(option, other));
      }
    }
    return make(std::move(both));
  });
}

Id CanonicalForms::integer(int number) {
  if (number < 0) return negation(integer(-number));
  while (std::ssize(integers_) <= number) integers_.push_back(intern({{{integers_.back()}, {}}}));
  return integers_[static_cast<std::size_t>(number)];
}

void CanonicalForms::write(Id game, std::size_t most, std::string& text) const {
  if (text.size() > most) return;
  if (const std::optional<Near>& near = forms_[game].near) {
    if (stop(game, 0) != 0 || is_number(game)) text += number_text(stop(game, 0));
    text += infinitesimal_text(near->ups, near->nimber);
    return;
  }
  for (std::size_t player = 0; player < 2; ++player) {
    std::vector<std::string> texts;
    std::size_t used = text.size();
    for (const Id option : options(game, player)) {
      if (used > most) break;
      write(option, most - used, texts.emplace_back());
      used += texts.back().size();
    }
    std::ranges::sort(texts, {},
                      [](const std::string& one) { return std::pair(one != "0", std::pair(one.size(), one)); });
    text += fmt::format("{}{}", player == 0 ? '{' : '|', fmt::join(texts, ","));
  }
  text += '}';
}

std::optional<std::string> CanonicalForms::text(Id game, std::size_t most) const {
  std::string text;
  write(game, most, text);
  return text.size() <= most ? std::optional(text) : std::nullopt;
}

}  // namespace ramify::games
