// Gives every position of an index its value, from the ends of the game backward, by moves made forward.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <optional>
#include <ramify/game/links.hpp>
#include <ramify/game/outward.hpp>
#include <ramify/game/solver.hpp>
#include <ramify/game/value_backup.hpp>
#include <vector>

namespace ramify::detail {

/// A round backs up each open position, and settles it by `PackedValues::rule`, so whatever is settled is exact, in
/// any order. The first round goes down the layers of `progress`, and settles everything if that hint is true; nothing
/// rests on it. What no round settles is drawn.
template <class PackedValue>
class Backward {
 public:
  Backward(const Space& space, const StateIndex& index, Buffer<PackedValue>& known, Meter& meter)
      : space_(space),
        index_(index),
        known_(known),
        meter_(meter),
        packing_(space.traits()),
        backup_(space, index, known, meter),
        open_(meter),
        backups_(meter) {}

  void run() {
    const LayerEnds layers = seed();
    if (Outward<PackedValue>::suits(space_.traits(), index_.size(), meter_) &&
        Outward<PackedValue>(backup_, known_, meter_).settle(open_))
      return;
    Round round = sweep(layers, 0, room_for_links(0));
    for (std::uint64_t swept = 0; !open_.empty() && round.floor != far;) {
      swept += round.waiting;
      const std::uint64_t room = room_for_links(swept);
      round = sweep(one_layer(), round.floor, round.waiting <= room ? room : 0);
    }
    for (const Id id : open_) {
      if (known_[id] != unknown) continue;
      if (packing_.scored()) throw GameLoops("play can go round in circles, so the game cannot have a score");
      known_[id] = 0;
    }
  }

 private:
  using Backup = typename ValueBackup<PackedValue>::Backup;
  using Waiting = typename ValueBackup<PackedValue>::Waiting;
  /// Where each layer of the open positions ends.
  using LayerEnds = Buffer<Id>;

  static constexpr PackedValue unknown = PackedValues<PackedValue>::unknown;
  static constexpr PackedValue far = PackedValues<PackedValue>::top;

  struct Round {
    PackedValue floor = far;  ///< No position that is still open is won or lost at less than this distance.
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
        known_[begin + i] = facts[i].over ? packing_.ending(facts[i]) : unknown;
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

  /// If the moves that are left waiting number at most `room`, it goes on to settle everything along them.
  Round sweep(const LayerEnds& ends, PackedValue floor, std::uint64_t room) {
    const std::size_t piece = std::size_t{32768} * meter_.threads();
    std::optional<Links<PackedValue>> links;
    if (room > 0) links.emplace(space_.traits(), known_, room, meter_);
    Round round;
    std::size_t first = 0;
    const auto note = [&](unsigned thread, std::size_t i, const Backup& rated, Waiting waiting) {
      backups_[i] = rated;
      if (links && !packing_.rule(rated.best, rated.waiting != 0, floor).settled)
        links->add(thread, open_[first + i], rated, waiting);
    };
    for (const std::size_t end : ends) {
      for (; first < end; first += backups_.size()) {
        backups_.resize(std::min(piece, end - first));
        backup_.back_up(&open_[first], backups_.size(), std::cref(note));
        for (std::size_t i = 0; i < backups_.size(); ++i) evaluate(open_[first + i], backups_[i], floor, round);
        if (links && !links->make_room()) links.reset();
      }
    }
    open_.resize(round.kept);
    if (links && !open_.empty()) {
      links->settle();
      round.floor = far;
    }
    return round;
  }

  void evaluate(Id id, const Backup& backup, PackedValue floor, Round& round) {
    const auto ruling = packing_.rule(backup.best, backup.waiting != 0, floor);
    round.floor = std::min(round.floor, ruling.floor);
    if (ruling.settled) {
      known_[id] = backup.best;
    } else {
      open_[round.kept++] = id;
      round.waiting += backup.waiting;
    }
  }

  /// A stored move costs a third of one that is made again, but takes memory. So a few are stored at once, and more
  /// only after the rounds have made 16 times as many.
  std::uint64_t room_for_links(std::uint64_t swept) const {
    constexpr std::uint64_t few = (std::uint64_t{1} << 27) / sizeof(Link<PackedValue>);
    return std::min(std::max(few, swept / 16),
                    Links<PackedValue>::room(index_.size(), open_.size(), meter_.free_bytes() / 4 * 3));
  }

  const Space& space_;
  const StateIndex& index_;
  Buffer<PackedValue>& known_;
  Meter& meter_;
  PackedValues<PackedValue> packing_;
  ValueBackup<PackedValue> backup_;
  Buffer<Id> open_;
  Buffer<Backup> backups_;
};

/// The value of each position of an index, which must hold all their children. For puzzles too: see `no_solution`.
class Values {
 public:
  Values(const Space& space, const StateIndex& index, Meter& meter)
      : traits_(space.traits()), narrow_(meter), wide_(meter) {
    meter.set_activity("solving backward");
    if (fits_narrow(traits_, index.size())) {
      Backward<NarrowValue>(space, index, narrow_, meter).run();
    } else {
      Backward<WideValue>(space, index, wide_, meter).run();
    }
  }

  Value operator[](Id id) const {
    if (wide_.empty()) return PackedValues<NarrowValue>(traits_).value(narrow_[id]);
    return PackedValues<WideValue>(traits_).value(wide_[id]);
  }

 private:
  Traits traits_;
  Buffer<NarrowValue> narrow_;
  Buffer<WideValue> wide_;
};

}  // namespace ramify::detail
