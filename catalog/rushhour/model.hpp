// Rush Hour for the library's searches, on boards of up to 8 by 8.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <ramify/kernel/move.hpp>
#include <vector>

namespace ramify::catalog::rushhour {

struct Model {
  /// Three bits a car: how far it is from the left or top end of its lane.
  using State = std::uint64_t;
  static constexpr bool unit_cost = true;
  static constexpr std::size_t most_cars = 21;
  static constexpr std::size_t most_side = 8;

  /// The squares that a car covers at each place along its lane, as a bitboard.
  struct Lane {
    std::array<std::uint64_t, most_side> bodies{};
    State places = 0;
  };

  static State place_of(State state, std::size_t car) { return (state >> (3 * car)) & 7; }

  State start() const { return first; }
  bool is_goal(State state) const { return place_of(state, red) + 1 == lanes[red].places; }

  template <class Emit>
  void moves(State state, const Emit& emit) const {
    std::uint64_t taken = walls;
    for (std::size_t car = 0; car < lanes.size(); ++car) taken |= lanes[car].bodies[place_of(state, car)];
    for (std::size_t car = 0; car < lanes.size(); ++car) {
      const Lane& lane = lanes[car];
      const State from = place_of(state, car);
      const std::uint64_t others = taken ^ lane.bodies[from];
      for (const State way : {State{1}, -State{1}}) {
        // Before place 0 the number wraps round, so one test serves both ends.
        for (State to = from + way; to < lane.places && (lane.bodies[to] & others) == 0; to += way) {
          emit(state + ((to - from) << (3 * car)));
          if (single_steps) break;
        }
      }
    }
  }

  std::vector<Lane> lanes;
  std::uint64_t walls = 0;
  std::size_t red = 0;
  State first = 0;
  bool single_steps = false;
};

}  // namespace ramify::catalog::rushhour
