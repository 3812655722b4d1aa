#include "derive/slot_graph.hpp"

#include <algorithm>
#include <map>

namespace ramify::derive {

SlotGraph::SlotGraph(std::vector<std::vector<Slot>> neighbours)
    : neighbours_(std::move(neighbours)), between_(slots() * slots(), no_arc), distances_(slots() * slots(), far) {
  std::map<int, unsigned> numbers;
  for (std::size_t from = 0; from < slots(); ++from) {
    for (const Slot to : neighbours_[from]) {
      const auto [number, fresh] = numbers.emplace(to - static_cast<int>(from), moves_);
      if (fresh) ++moves_;
      between_[(from * slots()) + to] = arcs_.size();
      arcs_.push_back({static_cast<Slot>(from), to, number->second});
    }
    unsigned* const distances = &distances_[from * slots()];
    distances[from] = 0;
    std::vector<std::size_t> queue{from};
    for (std::size_t i = 0; i < queue.size(); ++i) {
      for (const Slot to : neighbours_[queue[i]]) {
        if (distances[to] == far) distances[queue.emplace_back(to)] = distances[queue[i]] + 1;
      }
    }
  }
  by_move_.assign(slots() * moves_, no_arc);
  for (std::size_t arc = 0; arc < arcs_.size(); ++arc) by_move_[(arcs_[arc].from * moves_) + arcs_[arc].move] = arc;
}

bool SlotGraph::is_chequered() const {
  return std::ranges::all_of(arcs_, [&](const Arc& arc) { return distance(0, arc.from) != distance(0, arc.to); });
}

std::optional<std::vector<Slot>> SlotGraph::symmetry(Slot fixed) const {
  constexpr std::size_t most_tries = 100'000;
  const auto fits = [&](const std::vector<Slot>& images, std::size_t image) {
    const std::size_t slot = images.size();
    for (std::size_t other = 0; other < slot; ++other) {
      if (distance(slot, other) != distance(image, images[other])) return false;
    }
    return distance(slot, fixed) == distance(image, fixed);
  };
  std::vector<Slot> images;
  std::size_t next = 0;
  for (std::size_t tries = 0; tries < most_tries; ++tries) {
    if (images.size() == slots() && !std::ranges::is_sorted(images)) return images;
    if (images.size() == slots() || next == slots()) {
      if (images.empty()) break;
      next = images.back() + 1U;
      images.pop_back();
    } else if (fits(images, next)) {
      images.push_back(static_cast<Slot>(std::exchange(next, 0)));
    } else {
      ++next;
    }
  }
  return std::nullopt;
}

}  // namespace ramify::derive
