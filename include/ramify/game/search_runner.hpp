// One thread's probe, and the stacks behind it.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <ramify/game/solver.hpp>
#include <ramify/kernel/search_state.hpp>
#include <ramify/store/buffer.hpp>
#include <ramify/store/keys.hpp>
#include <string>
#include <vector>

namespace ramify::detail {

/// A game's inner loop, however it was compiled.
struct AlphaBetaKernel {
  std::size_t state_words = 1;
  std::size_t key_words = 1;
  bool scored = false;
  std::function<Pause(SearchState&)> advance;  ///< Called from many threads at once.
  std::vector<std::string> assumes;            ///< The hints that it trusts.
  std::string name = "moves";                  ///< Of what its keys mean, for a saved table.
};

/// Aligned so that no two threads write to one cache line.
class alignas(64) SearchRunner {
 public:
  SearchRunner(const AlphaBetaKernel& kernel, Meter& meter)
      : kernel_(kernel),
        meter_(meter),
        history_(meter, SearchState::history_size),
        frames_(meter, 64),
        branches_(meter),
        slots_(meter) {
    probe.history = history_.data();
    grow_branches();
  }

  void start(const Key& state, Bounds window, unsigned number) {
    std::ranges::copy(state, probe.slots);
    probe.window = window;
    probe.number = number;
    probe.depth = 0;
    most_frames_ = most_frames(window);
    fit_frames();
  }

  /// Searches `count` more positions, or fewer if that finishes the probe. Where moves are slow, `poll` is
  /// called after fewer positions. Throws `GameLoops`.
  bool advance(std::size_t count, const std::function<void()>& poll) {
    for (const Size end = probe.positions + count;;) {
      probe.pause_at = std::min<Size>(end, probe.positions + stride_);
      const auto started = std::chrono::steady_clock::now();
      const Pause pause = kernel_.advance(probe);
      if (pause == Pause::finished) return true;
      if (pause == Pause::due && probe.positions < end) {
        const bool is_quick = std::chrono::steady_clock::now() - started < std::chrono::milliseconds(2);
        stride_ = std::clamp<Size>(is_quick ? 2 * stride_ : stride_ / 2, 1, longest_stride);
        poll();
        continue;
      }
      if (pause == Pause::needs_frames || probe.positions - checked_at_ > 16 * probe.depth) check_path();
      if (pause == Pause::due) return false;
      pause == Pause::needs_branches ? grow_branches() : grow_frames();
    }
  }

  SearchState probe;

 private:
  /// A thread claims its path only after a pause, and until then another may repeat its work.
  static constexpr Size longest_stride = 128;

  /// A probe for an end within the depth limit goes no deeper of itself, but must see if the last mover is stuck.
  std::uint64_t most_frames(Bounds window) const {
    const std::uint64_t limit = std::min<std::uint64_t>(meter_.depth_limit(), most_plies);
    const bool is_near = !kernel_.scored && limit < most_plies &&
                         larger(window.low, -window.high) >= win_in(static_cast<Score>(limit) + 1);
    return limit + (is_near ? 2 : 1);
  }

  void grow_frames() {
    if (probe.frame_room == most_frames_) throw Stopped(Limit::depth);
    frames_.resize(2 * frames_.size());
    fit_frames();
  }

  void fit_frames() {
    probe.frames = frames_.data();
    probe.frame_room = std::min<std::uint64_t>(frames_.size(), most_frames_);
  }

  void grow_branches() {
    const std::size_t room = std::max<std::size_t>(2 * probe.branch_room, 128);
    if (room >= most_plies) throw Stopped(Limit::memory);
    branches_.resize(room);
    probe.branches = branches_.data();
    slots_.resize(room * (kernel_.state_words + kernel_.key_words));
    probe.slots = slots_.data();
    probe.branch_room = room;
  }

  /// A search that goes round in circles outgrows every stack, so checking now and then is enough.
  void check_path() {
    checked_at_ = probe.positions;
    const std::size_t words = kernel_.key_words;
    Buffer<const Word*> keys(meter_, probe.depth - 1);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      keys[i] =
          probe.slots + (branches_[frames_[i + 1].self].slot * (kernel_.state_words + words)) + kernel_.state_words;
    }
    std::ranges::sort(
        keys, [&](const Word* a, const Word* b) { return std::lexicographical_compare(a, a + words, b, b + words); });
    if (std::ranges::adjacent_find(keys, [&](const Word* a, const Word* b) { return same_key(a, b, words); }) !=
        keys.end()) {
      throw GameLoops("play can go round in circles");
    }
  }

  const AlphaBetaKernel& kernel_;
  Meter& meter_;
  Buffer<int> history_;
  Buffer<SearchState::Frame> frames_;
  Buffer<SearchState::Branch> branches_;
  Buffer<Word> slots_;
  std::size_t checked_at_ = 0;
  std::uint64_t most_frames_ = 0;
  Size stride_ = 1;  ///< The positions between two pauses. It changes nothing in a lone thread's search.
};

}  // namespace ramify::detail
