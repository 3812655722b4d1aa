#include "derive/matching.hpp"

#include <utility>

namespace ramify::derive {

Matching::Matching(const Distance* distances, std::size_t destinations)
    : distances_(distances), destinations_(destinations), bids_(destinations_.size()) {}

// Lets the piece bid for the destinations that are not yet settled. Returns the place of the lowest bid, for a
// free destination if there is a tie.
std::size_t Matching::bid(std::size_t piece, std::size_t leaving, Cost base, std::size_t settled) {
  const Distance* distance = from(piece);
  std::size_t lowest = settled;
  Cost least = 2 * endless;
  for (std::size_t at = settled; at < bids_.size(); ++at) {
    Bid& bid = bids_[at];
    Destination& destination = destinations_[bid.destination];
    const Cost offer = base + distance[bid.destination] + destination.price;
    const bool better = distance[bid.destination] != never && offer < bid.cost;
    bid.cost = better ? offer : bid.cost;
    destination.taker = better ? leaving : destination.taker;
    const Cost order = (2 * bid.cost) + (destination.holder == nobody ? 0 : 1);
    lowest = order < least ? at : lowest;
    least = order < least ? order : least;
  }
  return lowest;
}

bool Matching::add(std::size_t piece) {
  for (std::size_t at = 0; at < bids_.size(); ++at) bids_[at] = {endless, at};
  std::size_t settled = 0;
  for (std::size_t lowest = bid(piece, nobody, 0, 0);;) {
    if (bids_[lowest].cost == endless) return false;
    std::swap(bids_[lowest], bids_[settled]);
    const auto [cost, taken] = bids_[settled];
    const Destination& destination = destinations_[taken];
    if (destination.holder == nobody) break;
    const Cost paid = from(destination.holder)[taken] + destination.price;
    lowest = bid(destination.holder, taken, cost - paid, ++settled);
  }
  for (std::size_t at = 0; at < settled; ++at) {
    destinations_[bids_[at].destination].price += bids_[settled].cost - bids_[at].cost;
  }
  Destination* filled = &destinations_[bids_[settled].destination];
  for (; filled->taker != nobody; filled = &destinations_[filled->taker]) {
    filled->holder = destinations_[filled->taker].holder;
  }
  filled->holder = piece;
  return true;
}

Cost Matching::total() const {
  Cost total = 0;
  for (std::size_t at = 0; at < destinations_.size(); ++at) total += from(destinations_[at].holder)[at];
  return total;
}

}  // namespace ramify::derive
