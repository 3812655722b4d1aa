#include "derive/permutation_puzzle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace ramify::derive {

PermutationPuzzle::PermutationPuzzle(std::vector<Piece> pieces) : pieces_(std::move(pieces)) {
  std::ranges::sort(pieces_);
}

bool PermutationPuzzle::has_distinct_pieces() const {
  std::set<Slot> taken;
  return std::ranges::all_of(pieces_, [&](const Piece& piece) {
    return !piece.homes.empty() && piece.homes.front().slot == piece.homes.back().slot &&
           taken.insert(piece.homes.front().slot).second;
  });
}

std::string PermutationPuzzle::identity(const Pattern& pattern) const {
  std::set<std::string> texts;
  for (std::size_t goal = 0; goal < goals(); ++goal) {
    std::string text;
    for (const std::size_t piece : pattern) {
      text += '\n';
      for (const Place home : pieces_[piece].homes_for(goal)) text += fmt::format("{}:{} ", home.slot, home.twist);
    }
    texts.insert(std::move(text));
  }
  return setting() + join({texts.begin(), texts.end()}, "or");
}

std::vector<Place> PermutationPuzzle::places_of(const Pattern& pattern) const {
  std::vector<Place> places;
  places.reserve(pattern.size());
  for (const std::size_t piece : pattern) places.push_back(pieces_[piece].at);
  return places;
}

void PermutationPuzzle::for_each_goal(const Pattern& pattern, const Meter& meter,
                                      const std::function<void(const std::vector<Place>&)>& visit) const {
  std::vector<Place> places;
  std::size_t count = 0;
  std::size_t goal = 0;
  const std::function<void()> extend = [&] {
    if (++count % 1024 == 0) meter.poll();
    if (places.size() == pattern.size()) {
      visit(places);
      return;
    }
    for (const Place home : pieces_[pattern[places.size()]].homes_for(goal)) {
      if (std::ranges::find(places, home.slot, &Place::slot) != places.end()) continue;
      places.push_back(home);
      extend();
      places.pop_back();
    }
  };
  for (; goal < goals(); ++goal) extend();
}

Column column_of(const std::vector<Place>& places) {
  Order order{};
  for (std::size_t piece = 0; piece < places.size(); ++piece) {
    const auto rank = std::ranges::count_if(places, [&](Place other) { return other.slot < places[piece].slot; });
    order.at(static_cast<std::size_t>(rank)) = static_cast<std::uint8_t>(piece);
  }
  return rank_of(order, places.size());
}

bool is_odd(std::vector<Slot> targets) {
  bool odd = false;
  for (std::size_t slot = 0; slot < targets.size(); ++slot) {
    for (; targets[slot] != slot; odd = !odd) std::swap(targets[slot], targets[targets[slot]]);
  }
  return odd;
}

double arrangements(std::size_t slots, std::size_t pieces) {
  double count = 1;
  for (std::size_t i = 0; i < pieces; ++i) count *= static_cast<double>(slots - i);
  return count;
}

}  // namespace ramify::derive
