// The cheapest way to give every piece a destination of its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <ramify/kernel/move.hpp>
#include <vector>

namespace ramify::derive {

/// The Hungarian method, a piece at a time. Each destination has a price, and each piece holds a destination
/// whose distance plus price is least for it; so once all are held, the matching is a cheapest one. Prices
/// outlast the pieces, and a position costs only as much work as it differs from the last.
class Matching {
 public:
  using Distance = std::uint16_t;
  static constexpr Distance never = 0xffff;

  /// A piece is known by its row of `distances`, which has one for each destination.
  Matching(const Distance* distances, std::size_t destinations);

  template <class Keep>
  void keep_if(const Keep& keep) {
    for (Destination& destination : destinations_) {
      if (destination.holder != nobody && !keep(destination.holder)) destination.holder = nobody;
    }
  }

  /// False, with nothing changed, if the pieces could not all have destinations.
  bool add(std::size_t piece);
  /// Every destination must be held.
  Cost total() const;

 private:
  static constexpr std::size_t nobody = std::numeric_limits<std::size_t>::max();
  static constexpr Cost endless = std::numeric_limits<Cost>::max() / 4;

  struct Destination {
    std::size_t holder = nobody;
    Cost price = 0;
    std::size_t taker = nobody;  ///< While adding: the destination whose holder would move here.
  };

  /// What it costs to hand a destination on.
  struct Bid {
    Cost cost;
    std::size_t destination;
  };

  const Distance* from(std::size_t piece) const { return distances_ + (piece * destinations_.size()); }
  std::size_t bid(std::size_t piece, std::size_t leaving, Cost base, std::size_t settled);

  const Distance* distances_;
  std::vector<Destination> destinations_;
  std::vector<Bid> bids_;
};

}  // namespace ramify::derive
