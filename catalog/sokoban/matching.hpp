// The cheapest way to give every box a destination of its own: a lower bound on the pushes left.
#pragma once

#include <cstddef>
#include <limits>
#include <ramify/kernel/move.hpp>
#include <vector>

#include "catalog/sokoban/distances.hpp"

namespace ramify::sokoban {

/// The Hungarian method, a box at a time. Each destination has a price, and each box holds a destination
/// whose distance plus price is least for it; so once all are held, the matching is a cheapest one. Prices
/// outlast the boxes, and a position costs only as much work as it differs from the last.
class Matching {
 public:
  explicit Matching(const Distances& distances);

  template <class Keep>
  void keep_if(const Keep& keep) {
    for (Destination& destination : destinations_) {
      if (destination.holder != nobody && !keep(destination.holder)) destination.holder = nobody;
    }
  }

  /// False, with nothing changed, if the boxes could not all have destinations.
  bool add(Stance box);
  /// Every destination must be held.
  Cost total() const;

 private:
  static constexpr std::size_t nobody = std::numeric_limits<std::size_t>::max();
  static constexpr Cost endless = std::numeric_limits<Cost>::max() / 4;

  struct Destination {
    Stance holder = nobody;
    Cost price = 0;
    std::size_t taker = nobody;  ///< While adding: the destination whose holder would move here.
  };

  /// What it costs to hand a destination on.
  struct Bid {
    Cost cost;
    std::size_t destination;
  };

  std::size_t bid(Stance box, std::size_t leaving, Cost base, std::size_t settled);

  const Distances& distances_;
  std::vector<Destination> destinations_;
  std::vector<Bid> bids_;
};

}  // namespace ramify::sokoban
