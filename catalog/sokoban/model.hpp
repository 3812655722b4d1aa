// Sokoban for the library's searches. A move is a walk and then a push, or, played backward, a pull.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ramify/model/model_space.hpp>
#include <vector>

#include "catalog/sokoban/distances.hpp"
#include "catalog/sokoban/warehouse.hpp"
#include "derive/matching.hpp"

namespace ramify::sokoban {

enum class Play : std::uint8_t {
  pushes,  ///< Walking is free, so the player is kept on the first square in reach.
  pulls,   ///< The same, backward.
  moves,   ///< Every step costs 1.
};

/// The bits at the top of a position that hold the player's square.
inline constexpr std::size_t player_bits = 12;

template <std::size_t N>
class Model final : public detail::Space {
 public:
  using Set = Squares<N>;

  class State {
   public:
    State() = default;
    State(const Set& boxes, Square player) : bits_(boxes) {
      bits_.words.back() |= std::uint64_t{player} << (64 - player_bits);
    }

    Square player() const { return bits_.words.back() >> (64 - player_bits); }
    Set boxes() const {
      Set boxes = bits_;
      boxes.words.back() &= ~std::uint64_t{0} >> player_bits;
      return boxes;
    }

   private:
    Set bits_;
  };

  Model(const Layout& layout, const Stances& stances, Play play, detail::Meter& meter)
      : Space({.words = N, .unit_cost = play != Play::moves, .folds = true, .has_dead = true, .has_estimate = true},
              detail::key_of<Model>({Warehouse<N>::set_of(layout.boxes), layout.player})),
        play_(play),
        stances_(stances),
        distances_(layout, stances, play == Play::pulls ? Way::pull : Way::push, meter),
        house_(layout, distances_),
        symmetries_(layout.symmetries()) {}

  template <class Emit>
  void moves(const State& state, const Emit& emit) const {
    list(state, false, emit);
  }

  /// Only the moves that a search needs to try.
  template <class Emit>
  void folded_moves(const State& state, const Emit& emit) const {
    list(state, true, [&](const State& next, const Move& move = {}) { emit(canonical(next), move); });
  }

  /// The least image of the boxes, and then the least square that stands for the player's.
  State canonical(const State& state) const {
    const Set boxes = state.boxes();
    Set least = boxes;
    for (const std::vector<Square>& symmetry : symmetries_) least = std::min(least, image(boxes, symmetry));
    Set players = least == boxes ? Set::only(state.player()) : Set{};
    for (const std::vector<Square>& symmetry : symmetries_) {
      if (image(boxes, symmetry) == least) players = players | Set::only(symmetry[state.player()]);
    }
    return {least, (play_ == Play::moves ? players : house_.flood(players, house_.floor - least)).first()};
  }

  /// The canonical keys of the solved positions, one for each part of the floor that the player could end in.
  std::vector<detail::Word> goals() const {
    std::vector<detail::Word> keys;
    for (Set unseen = house_.floor - house_.destinations; !unseen.empty();) {
      const detail::Key key = detail::key_of<Model>(canonical({house_.destinations, unseen.first()}));
      keys.insert(keys.end(), key.begin(), key.end());
      unseen = unseen - house_.reach(unseen.first(), house_.destinations);
    }
    return keys;
  }

  void expand(const detail::Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const override {
    if (how == detail::Listing::folded) {
      detail::expand_batch<detail::Listing::folded>(*this, keys, count, sink);
    } else {
      detail::expand_batch<detail::Listing::declared>(*this, keys, count, sink);
    }
  }

  void canonicalize(detail::Word* keys, std::size_t count) const override { detail::fold_batch(*this, keys, count); }

  /// The positions of a batch are close kin, so one matching is carried from each to the next.
  void evaluate(const detail::Word* keys, std::size_t count, detail::Questions /*asked*/,
                detail::Facts* facts) const override {
    derive::Matching matching(distances_.from(0), distances_.destinations().size());
    for (std::size_t i = 0; i < count; ++i) {
      const State state = detail::unpack<Model>(keys + (i * N));
      facts[i] = {};
      facts[i].dead = !match(state, matching);
      if (!facts[i].dead) facts[i].estimate = matching.total();
      facts[i].over = play_ != Play::pulls && state.boxes() == house_.destinations;
    }
  }

 private:
  static Set image(const Set& set, const std::vector<Square>& symmetry) {
    Set mapped;
    set.for_each([&](Square square) { mapped.flip(symmetry[square]); });
    return mapped;
  }

  template <class Emit>
  void list(const State& state, bool corrals_first, const Emit& emit) const {
    const Set boxes = state.boxes();
    const Set reach = house_.reach(state.player(), boxes);
    if (play_ == Play::pulls) {
      pull(boxes, reach, emit);
      return;
    }
    const Set entries = corrals_first ? house_.worth_entering(boxes, reach) : house_.live - boxes;
    if (play_ == Play::pushes) {
      push(boxes, reach, entries, 1, emit);
    } else if (!entries.empty()) {
      // Putting a corral first could lengthen the walks, so here corrals only show dead positions.
      walk_and_push(state, reach, emit);
    }
  }

  template <class Emit>
  void push(const Set& boxes, const Set& stands, const Set& entries, Cost cost, const Emit& emit) const {
    for (const Step step : house_.steps) {
      (boxes & stands.moved(step) & entries.moved(-step)).for_each([&](Square box) {
        const Set next = boxes.flipped(box).flipped(box + step);
        if (!house_.is_deadlocked(next, box + step)) emit(State(next, box), Move{.cost = cost});
      });
    }
  }

  template <class Emit>
  void walk_and_push(const State& state, const Set& reach, const Emit& emit) const {
    Set unseen = reach.flipped(state.player());
    Cost cost = 1;
    for (Set ring = Set::only(state.player()); !ring.empty(); unseen = unseen - ring) {
      push(state.boxes(), ring, house_.live - state.boxes(), cost++, emit);
      ring = house_.around(ring) & unseen;
    }
  }

  template <class Emit>
  void pull(const Set& boxes, const Set& reach, const Emit& emit) const {
    for (const Step step : house_.steps) {
      (boxes.moved(step) & house_.live & reach & reach.moved(-step)).for_each([&](Square end) {
        emit(State(boxes.flipped(end - step).flipped(end), end + step));
      });
    }
  }

  bool match(const State& state, derive::Matching& matching) const {
    Set unmatched = state.boxes();
    matching.keep_if([&](Stance stance) {
      const Square box = Stances::box_of(stance);
      const bool stays = unmatched.has(box) && stances_.of(box, state.player()) == stance;
      if (stays) unmatched.flip(box);
      return stays;
    });
    bool matched = true;
    unmatched.for_each([&](Square box) { matched = matched && matching.add(stances_.of(box, state.player())); });
    return matched;
  }

  Play play_;
  const Stances& stances_;
  Distances distances_;
  Warehouse<N> house_;
  std::vector<std::vector<Square>> symmetries_;
};

}  // namespace ramify::sokoban
