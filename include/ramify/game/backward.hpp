// Gives every position of an atlas its value, from the ends of the game backward, by moves made forward.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <ramify/game/links.hpp>
#include <ramify/game/outward.hpp>
#include <ramify/game/solver.hpp>
#include <ramify/game/value_backup.hpp>
#include <vector>

namespace ramify::detail {

/// A round appraises each open position, and settles it by `PackedValues::rule`, so whatever is settled is exact, in
/// any order. The first round goes down the layers of `progress`, and settles everything if that hint is true; nothing
/// rests on it. What no round settles is drawn.
template <class PackedValue>
class Backward {
 public:
  Backward(const Space& space, const StateIndex& atlas, Buffer<PackedValue>& known, Meter& meter)
      : space_(space),
        index_(atlas),
        known_(known),
        meter_(meter),
        worths_(space.traits()),
        backup_(space, atlas, known, meter),
        open_(meter),
        appraisals_(meter) {}

  void run() {
    const LayerEnds layers = seed();
    if (Outward<PackedValue>::suits(space_.traits(), index_.size(), meter_) &&
        Outward<PackedValue>(backup_, known_, meter_).settle(open_))
      return;
    Round round = sweep(layers, 0);
    for (std::uint64_t swept = 0; !open_.empty() && round.floor != far;) {
      swept += round.waiting;
      if (links_pay(round, swept)) {
        Links<PackedValue>(space_.traits(), known_, round.waiting, meter_).settle(backup_, open_);
        break;
      }
      round = sweep(one_layer(), round.floor);
    }
    for (const Id id : open_) {
      if (known_[id] != unknown) continue;
      if (worths_.scored()) throw GameLoops("play can go round in circles, so the game cannot have a score");
      known_[id] = 0;
    }
  }

 private:
  using Appraisal = typename ValueBackup<PackedValue>::Appraisal;
  /// Where each layer of the open positions ends.
  using LayerEnds = Buffer<Id>;

  static constexpr PackedValue unknown = PackedValues<PackedValue>::unknown;
  static constexpr PackedValue far = PackedValues<PackedValue>::top;

  struct Round {
    PackedValue floor = far;  ///< No position that is still open is won or lost at less than this distance.
    std::size_t settled = 0;
    std::size_t kept = 0;
    std::uint64_t waiting = 0;  ///< Moves from the kept positions to children that were then open.
  };

  /// Settles the positions that are over, and opens the rest.
  LayerEnds seed() {
    const bool layered = space_.traits().has_progress;
    Buffer<Score> progress(meter_, layered ? index_.size() : 0);
    known_ = Buffer<PackedValue>(meter_, index_.size());
    parallel_for(meter_.threads(), index_.size(), 1024, [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
      std::vector<Facts> facts(end - begin);
      space_.evaluate(index_.key(begin), facts.size(), ask_ending | (layered ? ask_progress : 0), facts.data());
      for (std::size_t i = 0; i < facts.size(); ++i) {
        known_[begin + i] = facts[i].over ? worths_.ending(facts[i]) : unknown;
        if (layered) progress[begin + i] = facts[i].progress;
      }
      meter_.poll();
    });
    if (layered) return open_by(progress);
    for (Id id = 0; id < index_.size(); ++id) {
      if (known_[id] == unknown) open_.push_back(id);
    }
    return one_layer();
  }

  /// A counting sort, by falling progress. If its values lie far apart, neighbours share a layer.
  LayerEnds open_by(const Buffer<Score>& progress) {
    const auto [least, most] = std::ranges::minmax(progress);
    const Word span = static_cast<Word>(most) - static_cast<Word>(least);
    unsigned shift = 0;
    while ((span >> shift) > (2 * progress.size()) + 4096) ++shift;
    const auto layer = [&, high = most](Id id) {
      return (static_cast<Word>(high) - static_cast<Word>(progress[id])) >> shift;
    };
    LayerEnds ends(meter_, (span >> shift) + 2);
    for (Id id = 0; id < index_.size(); ++id) ends[layer(id) + 1] += known_[id] == unknown ? 1U : 0U;
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    open_ = Buffer<Id>(meter_, ends.back());
    for (Id id = 0; id < index_.size(); ++id) {
      if (known_[id] == unknown) open_[ends[layer(id)]++] = id;
    }
    return ends;
  }

  LayerEnds one_layer() const {
    LayerEnds ends(meter_, 1);
    ends[0] = static_cast<Id>(open_.size());
    return ends;
  }

  Round sweep(const LayerEnds& ends, PackedValue floor) {
    const std::size_t piece = std::size_t{32768} * meter_.threads();
    Round round;
    std::size_t first = 0;
    for (const std::size_t end : ends) {
      for (; first < end; first += appraisals_.size()) {
        appraisals_.resize(std::min(piece, end - first));
        backup_.appraise(&open_[first], appraisals_.size(),
                         [&](std::size_t i, const Appraisal& rated) { appraisals_[i] = rated; });
        for (std::size_t i = 0; i < appraisals_.size(); ++i) evaluate(open_[first + i], appraisals_[i], floor, round);
      }
    }
    open_.resize(round.kept);
    return round;
  }

  void evaluate(Id id, const Appraisal& appraisal, PackedValue floor, Round& round) {
    const auto ruling = worths_.rule(appraisal.best, appraisal.waiting != 0, floor);
    round.floor = std::min(round.floor, ruling.floor);
    if (ruling.settled) {
      known_[id] = appraisal.best;
      ++round.settled;
    } else {
      open_[round.kept++] = id;
      round.waiting += appraisal.waiting;
    }
  }

  /// Rounds that each settle an eighth add up to linear work. When they stall, links take over: at once if they are
  /// few, else after the rounds have cost 16 times as much, and never if they do not fit.
  bool links_pay(const Round& round, std::uint64_t swept) const {
    constexpr std::uint64_t few = 1 << 22;
    return round.settled < round.kept / 8 && round.waiting <= std::max(few, swept / 16) &&
           round.waiting < Links<PackedValue>::most_moves &&
           Links<PackedValue>::bytes(index_.size(), round.kept, round.waiting) < meter_.free_bytes() / 4 * 3;
  }

  const Space& space_;
  const StateIndex& index_;
  Buffer<PackedValue>& known_;
  Meter& meter_;
  PackedValues<PackedValue> worths_;
  ValueBackup<PackedValue> backup_;
  Buffer<Id> open_;
  Buffer<Appraisal> appraisals_;
};

/// The value of each position of an atlas, which must hold all their children. For puzzles too: see `no_solution`.
class Values {
 public:
  Values(const Space& space, const StateIndex& atlas, Meter& meter)
      : traits_(space.traits()), narrow_(meter), wide_(meter) {
    meter.set_activity("solving backward");
    if (fits_narrow(traits_, atlas.size())) {
      Backward<NarrowWorth>(space, atlas, narrow_, meter).run();
    } else {
      Backward<WideWorth>(space, atlas, wide_, meter).run();
    }
  }

  Value operator[](Id id) const {
    if (wide_.empty()) return PackedValues<NarrowWorth>(traits_).value(narrow_[id]);
    return PackedValues<WideWorth>(traits_).value(wide_[id]);
  }

 private:
  Traits traits_;
  Buffer<NarrowWorth> narrow_;
  Buffer<WideWorth> wide_;
};

}  // namespace ramify::detail
