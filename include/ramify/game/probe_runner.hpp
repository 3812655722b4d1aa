// One thread's probe, and the stacks behind it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ramify/game/oracle.hpp>
#include <ramify/kernel/probe.hpp>
#include <ramify/store/buffer.hpp>
#include <ramify/store/keys.hpp>
#include <string>
#include <vector>

namespace ramify::detail {

/// A game's inner loop, however it was compiled.
struct Contest {
  std::size_t state_words = 1;
  std::size_t key_words = 1;
  bool scored = false;
  std::function<Pause(Probe&)> advance;  ///< Called from many threads at once.
  std::vector<std::string> assumes;      ///< The hints that it trusts.
};

/// Aligned so that no two threads write to one cache line.
class alignas(64) ProbeRunner {
 public:
  ProbeRunner(const Contest& contest, Meter& meter)
      : contest_(contest),
        meter_(meter),
        history_(meter, Probe::history_size),
        frames_(meter),
        branches_(meter),
        slots_(meter) {
    probe.history = history_.data();
    grow_frames();
    grow_branches();
  }

  void start(const Key& state, Bounds window, unsigned number) {
    std::ranges::copy(state, probe.slots);
    probe.window = window;
    probe.number = number;
    probe.depth = 0;
  }

  /// Searches `count` more positions, or fewer if that finishes the probe. Throws `GameLoops`.
  bool advance(std::size_t count) {
    const Size end = probe.positions + count;
    while (true) {
      probe.pause_at = probe.claims == nullptr ? end : std::min<Size>(end, probe.positions + shared_stride);
      const Pause pause = contest_.advance(probe);
      if (pause == Pause::finished) return true;
      if (pause == Pause::due && probe.positions < end) continue;
      if (pause == Pause::needs_frames || probe.positions - checked_at_ > 16 * probe.depth) check_path();
      if (pause == Pause::due) return false;
      if (pause == Pause::needs_branches) {
        grow_branches();
      } else if (!grow_frames()) {
        throw Stopped(Limit::depth);
      }
    }
  }

  Probe probe;

 private:
  /// A thread claims its path only after a pause, and until then another may repeat its work.
  static constexpr Size shared_stride = 128;

  bool grow_frames() {
    const std::size_t room =
        std::min<std::uint64_t>(std::max<std::size_t>(2 * frames_.size(), 63), meter_.depth_limit()) + 1;
    if (room == frames_.size()) return false;
    frames_.resize(room);
    probe.frames = frames_.data();
    probe.frame_room = room;
    return true;
  }

  void grow_branches() {
    const std::size_t room = std::max<std::size_t>(2 * probe.branch_room, 128);
    if (room >= most_plies) throw Stopped(Limit::memory);
    branches_.resize(room);
    probe.branches = branches_.data();
    slots_.resize(room * (contest_.state_words + contest_.key_words));
    probe.slots = slots_.data();
    probe.branch_room = room;
  }

  /// A search that goes round in circles outgrows every stack, so checking now and then is enough.
  void check_path() {
    checked_at_ = probe.positions;
    const std::size_t words = contest_.key_words;
    Buffer<const Word*> keys(meter_, probe.depth - 1);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      keys[i] =
          probe.slots + (branches_[frames_[i + 1].self].slot * (contest_.state_words + words)) + contest_.state_words;
    }
    std::ranges::sort(
        keys, [&](const Word* a, const Word* b) { return std::lexicographical_compare(a, a + words, b, b + words); });
    if (std::ranges::adjacent_find(keys, [&](const Word* a, const Word* b) { return same_key(a, b, words); }) !=
        keys.end()) {
      throw GameLoops("play can go round in circles");
    }
  }

  const Contest& contest_;
  Meter& meter_;
  Buffer<int> history_;
  Buffer<Probe::Frame> frames_;
  Buffer<Probe::Branch> branches_;
  Buffer<Word> slots_;
  std::size_t checked_at_ = 0;
};

}  // namespace ramify::detail
