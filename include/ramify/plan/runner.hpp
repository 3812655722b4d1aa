// The one runner. The plain search starts at once and never starts again: at checkpoints it waits, while the plan
// is made afresh and the stages that have become due are tried.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <new>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/model/space.hpp>
#include <ramify/plan/plan.hpp>
#include <set>
#include <utility>

namespace ramify::detail {

/// Interrupts a search whenever it has made so many positions. For many threads: all wait for the one that pauses.
class Checkpoints {
 public:
  /// Is given the count that was reached, and returns the next. What it throws, every thread throws.
  using Pause = std::function<std::uint64_t(std::uint64_t)>;

  Checkpoints(const Meter& meter, std::uint64_t first, Pause pause)
      : meter_(meter), pause_(std::move(pause)), others_(meter.positions()) {
    schedule(first);
  }

  void pass() {
    if (meter_.positions() < due_) return;
    const std::scoped_lock lock(mutex_);
    while (!failure_ && meter_.positions() >= due_) {
      try {
        const std::uint64_t before = meter_.positions();
        const std::uint64_t next = pause_(next_);
        others_ += meter_.positions() - before;
        schedule(next);
      } catch (...) {
        failure_ = std::current_exception();
      }
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void schedule(std::uint64_t next) {
    next_ = next;
    due_ = next + std::min(others_, unlimited - next);
  }

  const Meter& meter_;
  Pause pause_;
  std::atomic<std::uint64_t> due_ = 0;  ///< On the meter.
  std::mutex mutex_;                    ///< Guards the rest.
  std::uint64_t others_;                ///< The meter's positions that are not the search's.
  std::uint64_t next_ = 0;
  std::exception_ptr failure_;
};

/// Another space, whose search passes the checkpoints.
class CheckedSpace final : public Space {
 public:
  CheckedSpace(const Space& inner, Checkpoints& checkpoints)
      : Space(inner.traits(), inner.start()), inner_(inner), checkpoints_(checkpoints) {}

  void expand(const Word* keys, std::size_t count, Listing how, Sink& sink) const override {
    checkpoints_.pass();
    inner_.expand(keys, count, how, sink);
  }
  void evaluate(const Word* keys, std::size_t count, Questions asked, Facts* facts) const override {
    inner_.evaluate(keys, count, asked, facts);
  }
  void canonicalize(Word* keys, std::size_t count) const override { inner_.canonicalize(keys, count); }
  std::uint64_t weigh(const Word* keys, std::size_t count) const override { return inner_.weigh(keys, count); }

 private:
  const Space& inner_;
  Checkpoints& checkpoints_;
};

/// Runs `search` on the space. False if it needs more positions than `limit`.
inline bool search_within(std::uint64_t limit, const Space& space, const Meter& meter,
                          const std::function<void(const Space&)>& search) {
  struct Spent : std::exception {};
  Checkpoints end(meter, limit, [](std::uint64_t /*positions*/) -> std::uint64_t { throw Spent(); });
  try {
    search(CheckedSpace(space, end));
  } catch (const Spent&) {
    return false;
  }
  return true;
}

/// A model's part in a run. `Answer` is a `Route` or `Counts`. The searches may throw `Stopped`.
template <class Answer>
struct Searches {
  /// The plan, from as much analysis as so many positions of the plain search pay for. The plain search stays the same.
  std::function<Plan(std::uint64_t positions, const Answer& so_far)> plan;
  /// Searches a `CheckedSpace`.
  std::function<void(const Stage&, Checkpoints&, Answer&)> plain;
  /// Tries a stage with a technique, and returns whether it has settled the answer.
  std::function<bool(const Stage&, Answer&)> attempt = {};
};

template <class Answer>
class Runner {
 public:
  Runner(Searches<Answer> searches, Meter& meter) : searches_(std::move(searches)), meter_(meter) {}

  Answer run() {
    run_metered(answer_, meter_, [this] {
      try {
        if (!fits([this] { search_plainly(); })) search_on_in_less_memory();
      } catch (const Settled&) {
        answer_ = std::move(*staged_);
      } catch (const Stopped&) {
        if (staged_) answer_ = std::move(*staged_);
        throw;
      }
    });
    if constexpr (requires { answer_.at_least; }) answer_.at_least = std::max(answer_.at_least, at_least_);
    return std::move(answer_);
  }

 private:
  struct Settled : std::exception {};

  static void announce(const Stage& stage, Answer& answer) {
    answer.stats.algorithm = stage.algorithm;
    answer.stats.why = stage.why;
  }

  static bool fits(const std::function<void()>& search) {
    try {
      search();
      return true;
    } catch (const Stopped& stopped) {
      if (stopped.limit() != Limit::memory) throw;
    } catch (const std::bad_alloc&) {
      return false;
    }
    return false;
  }

  void search_plainly() {
    Checkpoints checkpoints(meter_, pause(0), [this](std::uint64_t positions) { return pause(positions); });
    const Stage plain = plan_.plain;
    announce(plain, answer_);
    if (plain.technique) {
      searches_.attempt(plain, answer_);
    } else {
      searches_.plain(plain, checkpoints, answer_);
    }
  }

  void search_on_in_less_memory() {
    for (const auto& stage : crowded_out_) tried_.erase(stage);
    pause(unlimited);
    if (!plan_.fallback) throw Stopped(Limit::memory);
    Checkpoints none(meter_, unlimited, {});
    announce(*plan_.fallback, answer_);
    searches_.plain(*plan_.fallback, none, answer_);
  }

  /// Returns the next checkpoint.
  std::uint64_t pause(std::uint64_t positions) {
    plan_ = searches_.plan(positions, answer_);
    std::uint64_t next = 128;
    while (next <= positions && next < unlimited / 4) next *= 4;
    for (const Stage& stage : plan_.stages) {
      if (stage.after > positions) return std::min(next, stage.after);
      if (tried_.emplace(stage.technique, stage.limit).second) attempt(stage);
    }
    return next;
  }

  void attempt(const Stage& stage) {
    const bool is_crowded = meter_.held_bytes() > meter_.budget().memory / 8;
    announce(stage, staged_.emplace());
    note_bound(answer_);
    const bool has_fit = fits([&] {
      if (searches_.attempt(stage, *staged_)) throw Settled();
    });
    if (!has_fit && is_crowded) crowded_out_.emplace(stage.technique, stage.limit);
    note_bound(*std::exchange(staged_, std::nullopt));
  }

  /// A bound that rests on a hint is not passed on, since the answer would not name the hint.
  void note_bound([[maybe_unused]] const Answer& answer) {
    if constexpr (requires { answer.at_least; }) {
      if (answer.assumes.empty()) at_least_ = std::max(at_least_, answer.at_least);
    }
  }

  using StageSet = std::set<std::pair<std::optional<Technique>, std::uint64_t>>;

  Searches<Answer> searches_;
  Meter& meter_;
  Plan plan_;
  Answer answer_;
  std::optional<Answer> staged_;  ///< While a stage runs.
  Cost at_least_ = 0;
  StageSet tried_;
  StageSet crowded_out_;  ///< They ran out of memory while the plain search held much of it.
};

}  // namespace ramify::detail
