// IDA* on any space, whose moves may have costs, cost nothing, or go round in circles.
//
// The first positions that it meets are remembered, each with the cheapest move into it, and are entered by
// no other move unless that is cheaper still. A small space is thus searched once a pass, and a pass that
// cuts nothing off proves that there is no solution. Once the memory is full it no longer changes, and the
// threads share it; beyond it, a path is only kept from crossing itself.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <optional>
#include <ramify/puzzle/deepening.hpp>
#include <ramify/puzzle/route.hpp>
#include <ramify/store/key_index.hpp>
#include <stdexcept>
#include <vector>

namespace ramify::detail {

/// The cheapest known arrival at each of a bounded number of positions.
class Arrivals {
 public:
  static constexpr Id unknown = ~Id{0};

  struct Arrival {
    Cost cost;
    Id parent;
    unsigned move;
  };

  Arrivals(Meter& meter, std::size_t words)
      : index_(meter, words),
        best_(meter),
        capacity_(std::min(meter.free_bytes() / 4, most_bytes) / ((words * sizeof(Word)) + bytes_beside_key)) {}

  bool is_full() const { return index_.size() >= capacity_; }
  Id find(const Word* key) const { return index_.find(key).value_or(unknown); }

  bool is_beaten(Id id, const Arrival& arrival) const {
    if (id == unknown) return false;
    const Arrival& best = best_[id];
    if (arrival.cost != best.cost) return arrival.cost > best.cost;
    return arrival.parent != best.parent || arrival.move != best.move;
  }

  Id record(const Word* key, const Arrival& arrival) {
    const auto [id, fresh] = index_.insert(key);
    if (fresh) best_.push_back({});
    best_[id] = arrival;
    return id;
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{64} << 20;
  static constexpr std::size_t bytes_beside_key = 48;

  KeyIndex index_;
  Buffer<Arrival> best_;
  std::size_t capacity_;
};

/// Moves are numbered by their place in each position's declared order.
class SpaceIteration final : public IdaIteration {
 public:
  SpaceIteration(const Space& space, Meter& meter) : space_(space), meter_(meter), arrivals_(meter, space.words()) {}

  void run(IdaWorker& worker) const override { Walk(*this, worker).run(); }
  bool is_shareable() const override { return arrivals_.is_full(); }
  bool dropped_dead() const { return dropped_dead_; }

  std::vector<Key> path_of(MoveSpan moves) const {
    std::vector<Key> path{space_.folded(space_.start())};
    Children children(space_);
    for (const unsigned move : moves) {
      children.expand(path.back().data(), 1, Listing::declared);
      path.push_back(space_.folded(children.copy(move)));
    }
    return path;
  }

 private:
  /// The stack holds the path, and above each of its positions the moves not yet tried, the next on top.
  class Walk {
   public:
    Walk(const SpaceIteration& owner, IdaWorker& worker)
        : owner_(owner),
          space_(owner.space_),
          worker_(worker),
          children_(space_),
          keys_(owner.meter_),
          steps_(owner.meter_),
          path_(owner.meter_) {}

    void run() {
      const Key start = space_.folded(space_.start());
      push(start.data(), {0, Arrivals::unknown, 0}, space_.facts(start.data(), asked));
      while (!steps_.empty()) {
        const std::size_t top = steps_.size() - 1;
        if (!path_.empty() && path_.back() == top) {
          path_.pop_back();
        } else if (const std::optional<Id> id = admit(top)) {
          if (steps_[top].goal && offer(top)) return;
          if (path_.size() != worker_.split || worker_.claim()) {
            if (!enter(top, *id)) return;
            continue;
          }
        }
        steps_.pop_back();
        keys_.resize(top * space_.words());
      }
    }

   private:
    static constexpr Questions asked = ask_ending | ask_dead | ask_estimate;

    struct Step {
      Arrivals::Arrival arrival;
      Cost total;  ///< With the estimate.
      bool goal;
    };

    const Word* key(std::size_t step) const { return keys_.data() + (step * space_.words()); }
    Cost moves_through(Cost total) const { return space_.traits().unit_cost ? total : static_cast<Cost>(path_.size()); }

    void push(const Word* position, const Arrivals::Arrival& arrival, const Facts& facts) {
      if (facts.dead && !facts.over) {
        if (!owner_.dropped_dead_) owner_.dropped_dead_ = true;
        return;
      }
      const Cost total = add_cost(arrival.cost, facts.over ? 0 : std::max<Cost>(0, facts.estimate));
      if (total >= unreachable / 2) throw std::overflow_error("idastar needs costs and estimates below 2^61");
      // Most children are cut off, and tell nothing new of the next pass.
      if (total >= worker_.next_bound && moves_through(total) >= worker_.fewest_moves) return;
      keys_.append(position, space_.words());
      steps_.push_back({arrival, total, facts.over});
    }

    /// The position's id, if it is to be entered.
    std::optional<Id> admit(std::size_t at) {
      const Step& step = steps_[at];
      Arrivals& arrivals = owner_.arrivals_;
      const Id id = arrivals.find(key(at));
      const auto is_same = [&](std::size_t earlier) { return same_key(key(earlier), key(at), space_.words()); };
      if (arrivals.is_beaten(id, step.arrival) || (arrivals.is_full() && std::ranges::any_of(path_, is_same))) {
        return std::nullopt;
      }
      if (step.total <= worker_.bound) return arrivals.is_full() ? id : arrivals.record(key(at), step.arrival);
      worker_.next_bound = std::min(worker_.next_bound, step.total);
      worker_.fewest_moves = std::min(worker_.fewest_moves, moves_through(step.total));
      return std::nullopt;
    }

    bool enter(std::size_t at, Id id) {
      path_.push_back(at);
      children_.expand(key(at), 1, Listing::declared);
      space_.canonicalize(children_.key(0), children_.size());
      const auto facts = children_.evaluate(asked);
      const Cost cost = steps_[at].arrival.cost;
      for (auto i = static_cast<unsigned>(children_.size()); i-- > 0;) {
        push(children_.key(i), {add_cost(cost, children_.edge(i).cost), id, i}, facts[i]);
      }
      return worker_.advance(path_.size() - 1, children_.size());
    }

    bool offer(std::size_t goal) {
      std::vector<unsigned> moves;
      for (const std::size_t step : path_) moves.push_back(steps_[step].arrival.move);
      moves.push_back(steps_[goal].arrival.move);
      return worker_.offer(moves.data() + 1, moves.size() - 1);  // No move leads to the start.
    }

    const SpaceIteration& owner_;
    const Space& space_;
    IdaWorker& worker_;
    Children children_;
    Buffer<Word> keys_;
    Buffer<Step> steps_;
    Buffer<std::size_t> path_;
  };

  const Space& space_;
  Meter& meter_;
  mutable Arrivals arrivals_;
  mutable std::atomic<bool> dropped_dead_ = false;
};

inline void iterative_deepening(const Space& space, Meter& meter, Route& route) {
  if (space.traits().has_estimate) assume(route, "estimate");
  const SpaceIteration iteration(space, meter);
  IdaStar search(meter);
  std::optional<std::vector<unsigned>> moves;
  try {
    moves = search.run(iteration);
  } catch (const Stopped&) {
    route.at_least = search.at_least();
    throw;
  }
  if (iteration.dropped_dead()) assume(route, "dead");
  if (!moves) {
    declare_exhausted(route, iteration.dropped_dead());
    return;
  }
  route.path = iteration.path_of(*moves);
  route.status = Status::solved;
  route.optimal = true;
}

}  // namespace ramify::detail
