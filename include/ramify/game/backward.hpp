// Gives every position of an atlas its value, from the ends of the game backward, by moves made forward.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <ramify/game/appraiser.hpp>
#include <ramify/game/links.hpp>
#include <ramify/game/oracle.hpp>
#include <ramify/game/outward.hpp>
#include <vector>

namespace ramify::detail {

/// A round appraises each open position, and settles it by `Worths::rule`, so whatever is settled is exact, in any
/// order. The first round goes down the layers of `progress`, and settles everything if that hint is true; nothing
/// rests on it. What no round settles is drawn.
template <class Worth>
class Backward {
 public:
  Backward(const Space& space, const Atlas& atlas, Buffer<Worth>& known, Meter& meter)
      : space_(space),
        atlas_(atlas),
        known_(known),
        meter_(meter),
        worths_(space.traits()),
        appraiser_(space, atlas, known, meter),
        open_(meter),
        appraisals_(meter) {}

  void run() {
    const Layers layers = seed();
    if (Outward<Worth>::suits(space_.traits(), atlas_.size(), meter_) &&
        Outward<Worth>(appraiser_, known_, meter_).settle(open_))
      return;
    Round round = sweep(layers, 0);
    for (std::uint64_t swept = 0; !open_.empty() && round.floor != far;) {
      swept += round.waiting;
      if (links_pay(round, swept)) {
        Links<Worth>(space_.traits(), known_, round.waiting, meter_).settle(appraiser_, open_);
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
  using Appraisal = typename Appraiser<Worth>::Appraisal;
  /// Where each layer of the open positions ends.
  using Layers = Buffer<Id>;

  static constexpr Worth unknown = Worths<Worth>::unknown;
  static constexpr Worth far = Worths<Worth>::top;

  struct Round {
    Worth floor = far;  ///< No position that is still open is won or lost at less than this distance.
    std::size_t settled = 0;
    std::size_t kept = 0;
    std::uint64_t waiting = 0;  ///< Moves from the kept positions to children that were then open.
  };

  /// Settles the positions that are over, and opens the rest.
  Layers seed() {
    const bool layered = space_.traits().has_progress;
    Buffer<Score> progress(meter_, layered ? atlas_.size() : 0);
    known_ = Buffer<Worth>(meter_, atlas_.size());
    parallel_for(meter_.threads(), atlas_.size(), 1024, [&](unsigned /*thread*/, std::size_t begin, std::size_t end) {
      std::vector<Facts> facts(end - begin);
      space_.judge(atlas_.key(begin), facts.size(), ask_ending | (layered ? ask_progress : 0), facts.data());
      for (std::size_t i = 0; i < facts.size(); ++i) {
        known_[begin + i] = facts[i].over ? worths_.ending(facts[i]) : unknown;
        if (layered) progress[begin + i] = facts[i].progress;
      }
      meter_.poll();
    });
    if (layered) return open_by(progress);
    for (Id id = 0; id < atlas_.size(); ++id) {
      if (known_[id] == unknown) open_.push_back(id);
    }
    return one_layer();
  }

  /// A counting sort, by falling progress. If its values lie far apart, neighbours share a layer.
  Layers open_by(const Buffer<Score>& progress) {
    const auto [least, most] = std::ranges::minmax(progress);
    const Word span = static_cast<Word>(most) - static_cast<Word>(least);
    unsigned shift = 0;
    while ((span >> shift) > (2 * progress.size()) + 4096) ++shift;
    const auto layer = [&, high = most](Id id) {
      return (static_cast<Word>(high) - static_cast<Word>(progress[id])) >> shift;
    };
    Layers ends(meter_, (span >> shift) + 2);
    for (Id id = 0; id < atlas_.size(); ++id) ends[layer(id) + 1] += known_[id] == unknown ? 1U : 0U;
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    open_ = Buffer<Id>(meter_, ends.back());
    for (Id id = 0; id < atlas_.size(); ++id) {
      if (known_[id] == unknown) open_[ends[layer(id)]++] = id;
    }
    return ends;
  }

  Layers one_layer() const {
    Layers ends(meter_, 1);
    ends[0] = static_cast<Id>(open_.size());
    return ends;
  }

  Round sweep(const Layers& ends, Worth floor) {
    const std::size_t piece = std::size_t{32768} * meter_.threads();
    Round round;
    std::size_t first = 0;
    for (const std::size_t end : ends) {
      for (; first < end; first += appraisals_.size()) {
        appraisals_.resize(std::min(piece, end - first));
        appraiser_.appraise(&open_[first], appraisals_.size(),
                            [&](std::size_t i, const Appraisal& rated) { appraisals_[i] = rated; });
        for (std::size_t i = 0; i < appraisals_.size(); ++i) judge(open_[first + i], appraisals_[i], floor, round);
      }
    }
    open_.resize(round.kept);
    return round;
  }

  void judge(Id id, const Appraisal& appraisal, Worth floor, Round& round) {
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
           round.waiting < Links<Worth>::most_moves &&
           Links<Worth>::bytes(atlas_.size(), round.kept, round.waiting) < meter_.free_bytes() / 4 * 3;
  }

  const Space& space_;
  const Atlas& atlas_;
  Buffer<Worth>& known_;
  Meter& meter_;
  Worths<Worth> worths_;
  Appraiser<Worth> appraiser_;
  Buffer<Id> open_;
  Buffer<Appraisal> appraisals_;
};

/// The value of each position of an atlas, which must hold all their children. For puzzles too: see `no_solution`.
class Values {
 public:
  Values(const Space& space, const Atlas& atlas, Meter& meter) : traits_(space.traits()), narrow_(meter), wide_(meter) {
    meter.set_activity("solving backward");
    if (fits_narrow(traits_, atlas.size())) {
      Backward<NarrowWorth>(space, atlas, narrow_, meter).run();
    } else {
      Backward<WideWorth>(space, atlas, wide_, meter).run();
    }
  }

  Value operator[](Id id) const {
    if (wide_.empty()) return Worths<NarrowWorth>(traits_).value(narrow_[id]);
    return Worths<WideWorth>(traits_).value(wide_[id]);
  }

 private:
  Traits traits_;
  Buffer<NarrowWorth> narrow_;
  Buffer<WideWorth> wide_;
};

}  // namespace ramify::detail
