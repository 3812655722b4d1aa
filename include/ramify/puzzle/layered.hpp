// The cheapest way through a puzzle with `progress`, holding only the layers in reach.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/puzzle/route.hpp>
#include <ramify/store/key_table.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

namespace ramify::detail {

/// A layer is the positions with one value of progress. Taken in rising order, each layer's costs are
/// final when its turn comes, and it is then dropped. The path is recovered by halves: a sweep between
/// two known positions carries, for each position, its last ancestor at or before the middle.
class Layered {
 public:
  Layered(const Space& space, Meter& meter) : space_(space), meter_(meter), words_(space.words()), children_(space) {
    if (!space.traits().has_progress) throw std::invalid_argument("the layered search needs progress");
  }

  void run(Route& route) {
    assume_progress(route, space_);
    const Key start = space_.folded(space_.start());
    const std::optional<Arrival> goal = sweep(start, std::nullopt);
    if (dropped_dead_) assume(route, "dead");
    if (!goal) {
      declare_exhausted(route, dropped_dead_);
      return;
    }
    route.at_least = goal->cost;
    need_room_for_path(meter_, goal->moves, words_);
    route.path = {start};
    // The positions still to be reached, the nearest last.
    std::vector<Key> ahead{goal->key};
    for (Score low = progress(start); !ahead.empty() && route.path.back() != ahead.back();) {
      // No position on the way lies after the path's end and at or before `low`.
      const Score high = progress(ahead.back());
      if (low + 1 == high) {
        route.path.push_back(std::move(ahead.back()));
        ahead.pop_back();
        low = high;
        continue;
      }
      const Score middle = std::midpoint(low, high);
      const std::optional<Arrival> arrival = sweep(route.path.back(), Leg{ahead.back(), high, middle});
      if (!arrival) throw std::invalid_argument("the moves from a position differ from one call to the next");
      if (arrival->key == route.path.back()) {
        low = middle;
      } else {
        ahead.push_back(arrival->key);
      }
    }
    route.status = Status::solved;
    route.optimal = true;
  }

 private:
  struct Leg {
    Key end;
    Score end_progress;
    Score middle;
  };

  struct Arrival {
    Key key;  ///< The cheapest goal; or on a leg, its end's last ancestor at or before the middle.
    Cost cost;
    Word moves = 0;
  };

  Score progress(const Key& key) const { return space_.facts(key.data(), ask_progress).progress; }

  // A record is the key, its cost, its length, and on a leg its ancestor.
  Cost cost_of(const Word* record) const { return static_cast<Cost>(record[words_]); }
  const Word* ancestor_of(const Word* record) const { return record + words_ + 2; }

  KeyTable& layer(Score progress, bool on_leg) {
    return layers_.try_emplace(progress, meter_, words_, 2 + (on_leg ? words_ : 0)).first->second;
  }

  std::optional<Arrival> sweep(const Key& from, const std::optional<Leg>& leg) {
    Ticker ticker(meter_);
    std::optional<Arrival> best;
    layers_.clear();
    layer(progress(from), leg.has_value()).insert(from.data());
    while (!layers_.empty()) {
      const auto current = layers_.extract(layers_.begin());
      if (leg && current.key() == leg->end_progress) {
        const Word* record = current.mapped().find(leg->end.data());
        if (record == nullptr) break;
        return Arrival{{ancestor_of(record), ancestor_of(record) + words_}, cost_of(record)};
      }
      current.mapped().for_each([&](const Word* record) {
        if (best && cost_of(record) >= best->cost) return;
        ticker.tick();
        if (!leg && space_.facts(record, ask_ending).over) {
          best = Arrival{{record, record + words_}, cost_of(record), record[words_ + 1]};
        } else {
          expand(record, current.key(), leg);
        }
      });
    }
    return best;
  }

  void expand(const Word* record, Score progress, const std::optional<Leg>& leg) {
    children_.expand(record, 1, Listing::folded);
    const auto facts = children_.evaluate(ask_ending | ask_dead | ask_progress);
    for (std::size_t i = 0; i < children_.size(); ++i) {
      if (facts[i].progress <= progress) throw FalseProgress({record, record + words_});
      if (leg && facts[i].progress > leg->end_progress) continue;
      if (facts[i].dead && !facts[i].over) {
        dropped_dead_ = true;
        continue;
      }
      const Cost cost = add_cost(cost_of(record), children_.edge(i).cost);
      const Word length = record[words_ + 1] + 1;
      const auto [child, fresh] = layer(facts[i].progress, leg.has_value()).insert(children_.key(i));
      if (!fresh && std::pair(cost, length) >= std::pair(cost_of(child), child[words_ + 1])) continue;
      child[words_] = static_cast<Word>(cost);
      child[words_ + 1] = length;
      if (leg) copy_key(progress <= leg->middle ? record : ancestor_of(record), child + words_ + 2, words_);
    }
  }

  const Space& space_;
  Meter& meter_;
  std::size_t words_;
  Children children_;
  std::map<Score, KeyTable> layers_;
  bool dropped_dead_ = false;
};

}  // namespace ramify::detail
