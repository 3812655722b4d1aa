// The host of alpha-beta's inner loop: gives probes their table and threads, and holds them to the budget.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <optional>
#include <ramify/game/growing_table.hpp>
#include <ramify/game/search_runner.hpp>
#include <ramify/model/parallel.hpp>
#include <ramify/store/buffer.hpp>
#include <utility>

namespace ramify::detail {

class PathTooLong : public std::exception {};

struct SearchPoolSettings {
  std::size_t most_table_bytes = SIZE_MAX;
  std::size_t slice = 512;              ///< The positions that a thread counts at once.
  std::size_t alone = 2048;             ///< The positions of a probe before other threads join it.
  std::size_t longest_path = SIZE_MAX;  ///< Past about this many plies, throw `PathTooLong`.
};

/// All threads search from the root and share the table. They spread out by avoiding each other's claims.
class SearchPool {
 public:
  SearchPool(AlphaBetaKernel kernel, Meter& meter, const SearchPoolSettings& settings)
      : kernel_(std::move(kernel)),
        meter_(meter),
        settings_(settings),
        table_(meter, kernel_.key_words, settings.most_table_bytes),
        claims_(meter) {
    runners_.emplace_back(kernel_, meter);
  }

  const AlphaBetaKernel& kernel() const { return kernel_; }
  std::uint64_t positions() const { return positions_; }

  /// Bounds that settle `window`, or nothing if they cost more than about `effort` positions.
  std::optional<Bounds> probe(const Key& state, Bounds window, std::uint64_t effort) {
    const std::uint64_t enough = positions_ + effort;
    start_alone(state, window);
    run(1, std::min(enough, positions_ + settings_.alone));
    if (!result_ && positions_ < enough) run(start_helpers(state, window), enough);
    return result_;
  }

  void resume(SavedTable& saved) {
    saved_ = &saved;
    table_.restore(saved.load(kernel_.name));
  }

  void save() {
    if (saved_ != nullptr) saved_->save(kernel_.name, table_.costliest());
  }

  /// The same for a small effort, even when the time is up. Throws `Stopped` once the meter has run for `deadline`.
  std::optional<Bounds> peek(const Key& state, Bounds window, std::uint64_t effort, double deadline) {
    start_alone(state, window);
    const auto poll = [&] {
      if (meter_.seconds() > deadline) throw Stopped(Limit::time);
    };
    if (effort > 0) poll();
    step(runners_.front(), effort, poll);
    return result_;
  }

 private:
  bool is_save_due() const { return saved_ != nullptr && saved_->is_due(); }

  void start_alone(const Key& state, Bounds window) {
    runners_.front().start(state, window, ++number_);
    runners_.front().probe.claims = nullptr;
    result_.reset();
    over_ = false;
  }

  /// Returns the number of threads, which is less than the budget's where memory is short.
  unsigned start_helpers(const Key& state, Bounds window) {
    while (runners_.size() < meter_.threads() && meter_.free_bytes() > (std::size_t{1} << 20)) {
      claims_.resize(SearchState::claims_size);
      runners_.emplace_back(kernel_, meter_);
    }
    std::ranges::fill(claims_, 0);
    for (SearchRunner& runner : runners_) runner.probe.claims = claims_.data();
    for (std::size_t i = 1; i < runners_.size(); ++i) runners_[i].start(state, window, number_);
    return static_cast<unsigned>(runners_.size());
  }

  /// The threads come together only for the table to grow or be saved.
  void run(unsigned threads, std::uint64_t enough) {
    const std::size_t slice = std::min<std::uint64_t>(settings_.slice, enough - positions_);
    while (!over_ && positions_ < enough) {
      if (table_.is_crowded(stores_)) table_.grow();
      if (is_save_due()) save();
      parallel_for(threads, threads, 1, [&](unsigned, std::size_t runner, std::size_t) {
        try {
          do {
            meter_.poll();
            step(runners_[runner], slice, [this] { meter_.poll(); });
            if (runners_[runner].probe.depth > settings_.longest_path) throw PathTooLong();
          } while (!over_ && positions_ < enough && !table_.is_crowded(stores_) && !is_save_due());
        } catch (...) {
          over_ = true;
          throw;
        }
      });
    }
  }

  void step(SearchRunner& runner, std::size_t count, const std::function<void()>& poll) {
    SearchState& probe = runner.probe;
    probe.table = table_.table();
    const Size before = probe.positions;
    const bool finished = runner.advance(count, poll);
    positions_ += probe.positions - before;
    meter_.tally(probe.positions - before);
    stores_ += std::exchange(probe.stores, 0);
    if (finished && !over_.exchange(true)) result_ = probe.result;
    meter_.set_depth(probe.depth - 1);
  }

  AlphaBetaKernel kernel_;
  Meter& meter_;
  SearchPoolSettings settings_;
  GrowingTable table_;
  SavedTable* saved_ = nullptr;
  Buffer<Word> claims_;
  std::deque<SearchRunner> runners_;
  unsigned number_ = 0;
  std::optional<Bounds> result_;
  std::atomic<bool> over_ = false;
  std::atomic<std::uint64_t> positions_ = 0;
  std::atomic<std::uint64_t> stores_ = 0;
};

}  // namespace ramify::detail
