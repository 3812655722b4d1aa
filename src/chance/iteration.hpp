// Interval iteration: a lower and an upper bound on each position of a loop, which close in on its value.
//
// Every step keeps both bounds true, rounding included, so their distance is a proved error whenever it stops.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <queue>
#include <ramify/store/buffer.hpp>
#include <span>
#include <utility>
#include <vector>

#include "chance/worth.hpp"

namespace ramify::chance {

/// A position's value is the best of its moves', and a move's is a constant and a weighted sum of positions' values.
template <class Real>
class Iteration {
 public:
  struct Interval {
    Real low;
    Real high;
  };

  /// What endless play is worth where only a goal counts, and moves cost.
  static constexpr Real never = -std::numeric_limits<Real>::infinity();

  explicit Iteration(detail::Meter& meter)
      : meter_(meter), positions_(meter), moves_(meter), terms_(meter), bounds_(meter) {}

  void clear() {
    positions_.clear();
    moves_.clear();
    terms_.clear();
    exits_ = {-never, never};
  }

  /// They are swept in this order. One that gets no move takes no part, and must be no move's outcome.
  void add_position(bool maximises) { positions_.push_back({moves_.size(), moves_.size(), maximises}); }

  /// To the latest position. `exit(arc)` is an outcome's value if it is fixed. A move that may come straight back is
  /// taken until it does not.
  template <class Exit>
  void add_move(Arcs arcs, bool costs, const Exit& exit) {
    const std::size_t own = positions_.size() - 1;
    Move move{terms_.size(), 0, 0, 0, static_cast<Real>(arcs.size() + 5) * std::numeric_limits<Real>::epsilon()};
    Real away = 0;
    for (const Arc& arc : arcs) {
      const Real probability = arc.probability<Real>();
      if (costs) move.constant -= probability * static_cast<Real>(arc.cost);
      if (arc.inner != own) away += probability;
      if (const std::optional<double> value = exit(arc)) {
        move.constant += probability * *value;
        move.escape += probability;
        exits_ = {std::min<Real>(exits_.low, *value), std::max<Real>(exits_.high, *value)};
      } else if (arc.inner != own) {
        terms_.push_back({probability, arc.inner});
      }
    }
    if (away == 0) terms_.push_back({away = 1, own});
    move.end = terms_.size();
    if (away != 1) {
      for (Term& term : terms_of(move)) term.probability /= away;
      move.constant /= away;
      move.escape /= away;
    }
    moves_.push_back(move);
    ++positions_.back().end;
  }

  /// Narrows the bounds to `width`, or as far as rounding lets it.
  void solve(Real endless, Real width) {
    const bool may_stay = can_go_on_for_ever();
    Interval start = exits_;
    if (may_stay) start = {std::min(start.low, endless), std::max(start.high, endless)};
    if (endless == never) start = {least_reward(), 0};
    bounds_.resize(positions_.size());
    for (std::size_t i = 0; i < positions_.size(); ++i) bounds_[i] = moves_of(i).empty() ? Interval{0, 0} : start;
    if (moves_.empty() || start.low == start.high) return;
    mixed_size_ = start.low < 0 && start.high > 0 ? std::max(-start.low, start.high) : 0;
    if (endless != never) width *= std::min<Real>(1, std::max(-start.low, start.high));
    for (std::size_t round = 0;; ++round) {
      changed_ = false;
      if (sweep() <= width) return;
      if (may_stay && (!changed_ || round % 8 == 0)) {
        deflate(1, endless);
        if (endless != never) deflate(-1, endless);
      }
      if (!changed_) return;
    }
  }

  const Interval& operator[](std::size_t position) const { return bounds_[position]; }

 private:
  struct Position {
    std::size_t begin;
    std::size_t end;
    bool maximises;
  };
  struct Move {
    std::size_t begin;
    std::size_t end;
    Real constant;
    Real escape;    ///< The chance of an outcome whose value is fixed.
    Real rounding;  ///< Bounds the relative error of its sum.
  };
  struct Term {
    Real probability;
    std::size_t position;
  };

  std::span<Move> moves_of(std::size_t position) const {
    return {moves_.data() + positions_[position].begin, moves_.data() + positions_[position].end};
  }
  std::span<Term> terms_of(const Move& move) const { return {terms_.data() + move.begin, terms_.data() + move.end}; }

  Interval sum_of(const Move& move, Interval sum) const {
    for (const Term& term : terms_of(move)) {
      sum.low += term.probability * bounds_[term.position].low;
      sum.high += term.probability * bounds_[term.position].high;
    }
    return sum;
  }

  Interval bounds_of(const Move& move) const {
    const Interval sum = sum_of(move, {move.constant, move.constant});
    return {sum.low - (move.rounding * std::max(std::abs(sum.low), mixed_size_)),
            sum.high + (move.rounding * std::max(std::abs(sum.high), mixed_size_))};
  }

  void narrow(std::size_t position, Interval to) {
    Interval& bounds = bounds_[position];
    changed_ = changed_ || to.low > bounds.low || to.high < bounds.high;
    bounds = {std::max(bounds.low, to.low), std::min(bounds.high, to.high)};
  }

  void pace() {
    work_ += terms_.size() + 1;
    if (work_ < 65536) return;
    work_ = 0;
    meter_.poll();
  }

  /// Returns the greatest width.
  Real sweep() {
    pace();
    Real widest = 0;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      const std::span<const Move> moves = moves_of(i);
      if (moves.empty()) continue;
      Interval best = bounds_of(moves[0]);
      for (const Move& move : moves.subspan(1)) {
        const Interval next = bounds_of(move);
        best = positions_[i].maximises ? Interval{std::max(best.low, next.low), std::max(best.high, next.high)}
                                       : Interval{std::min(best.low, next.low), std::min(best.high, next.high)};
      }
      narrow(i, best);
      widest = std::max(widest, bounds_[i].high - bounds_[i].low);
    }
    return widest;
  }

  /// Whether there is an end component: positions among which some choice of moves keeps play for certain.
  bool can_go_on_for_ever() {
    std::vector<bool> stays(positions_.size(), true);
    const auto keeps = [&](const Move& move) {
      return move.escape == 0 &&
             std::ranges::all_of(terms_of(move), [&](const Term& to) { return stays[to.position]; });
    };
    std::size_t left = positions_.size();
    for (std::size_t before = 0; left > 0 && std::exchange(before, left) != left; pace()) {
      for (std::size_t i = 0; i < positions_.size(); ++i) {
        if (!stays[i] || std::ranges::any_of(moves_of(i), keeps)) continue;
        stays[i] = false;
        --left;
      }
    }
    return left > 0;
  }

  /// A first lower bound where moves cost. Some way of playing gains `low` and has left with the chance `high`, so
  /// each value is at least low + (1 - high) * least, and the least value is at least its own low / high.
  Real least_reward() {
    bounds_.clear();
    bounds_.resize(positions_.size());
    for (;; pace()) {
      Real least = 0;
      bool all_escape = true;
      for (std::size_t i = 0; i < positions_.size(); ++i) {
        if (moves_of(i).empty()) continue;
        Interval& best = bounds_[i];
        for (const Move& move : moves_of(i)) {
          const Interval next = sum_of(move, {move.constant, move.escape});
          if (next.high > best.high) best = next;
        }
        all_escape = all_escape && best.high > Real{1} / 1024;
        if (all_escape) least = std::min(least, best.low / best.high);
      }
      if (all_escape) return 2 * least;  // With room for rounding.
    }
  }

  /// Sweeps alone leave a bound standing where play can go round, since each position there vouches for the next.
  /// Take the player who wants `sign * value` high, and any set in which the other can always stay: there the first
  /// gets no more than endless play or the best move out. This shrinks the set, best move out first.
  void deflate(Real sign, Real endless) {
    std::vector<std::vector<std::size_t>> users(positions_.size());
    std::vector<std::size_t> owners(moves_.size());
    std::vector<std::size_t> staying(positions_.size());
    std::vector<bool> leaves(moves_.size());
    std::vector<bool> removed(positions_.size());
    std::priority_queue<std::pair<Real, std::size_t>> ways_out;
    const auto leave = [&](std::size_t move) {
      const std::size_t owner = owners[move];
      if (leaves[move] || removed[owner]) return;
      leaves[move] = true;
      if (positions_[owner].maximises == (sign > 0)) {
        const Interval bounds = bounds_of(moves_[move]);
        ways_out.emplace(sign > 0 ? bounds.high : -bounds.low, owner);
      } else if (--staying[owner] == 0) {
        ways_out.emplace(-never, owner);
      }
    };
    const auto limit = [&](std::size_t position, Real most) {
      most = std::max(most, sign * endless);
      narrow(position, sign > 0 ? Interval{never, most} : Interval{-most, -never});
    };
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      staying[i] = moves_of(i).size();
      for (std::size_t move = positions_[i].begin; move < positions_[i].end; ++move) {
        owners[move] = i;
        for (const Term& term : terms_of(moves_[move])) users[term.position].push_back(move);
        if (moves_[move].escape > 0) leave(move);
      }
    }
    for (Real most = -never; !ways_out.empty();) {
      const auto [bound, position] = ways_out.top();
      ways_out.pop();
      if (removed[position]) continue;
      removed[position] = true;
      most = std::min(most, bound);
      limit(position, most);
      for (const std::size_t move : users[position]) leave(move);
    }
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      if (!removed[i] && !moves_of(i).empty()) limit(i, never);
    }
  }

  detail::Meter& meter_;
  detail::Buffer<Position> positions_;
  detail::Buffer<Move> moves_;
  detail::Buffer<Term> terms_;
  detail::Buffer<Interval> bounds_;
  Interval exits_{};     ///< Holds the fixed values.
  Real mixed_size_ = 0;  ///< The largest value, if terms of both signs may cancel.
  bool changed_ = false;
  std::size_t work_ = 0;
};

}  // namespace ramify::chance
