// What the searches share that tell only who wins.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <ramify/game/solver.hpp>
#include <string_view>
#include <vector>

namespace ramify::games {

class WeakSolver : public detail::GameSolver {
 public:
  Value value(const detail::Key& position) final {
    enough_ = UINT64_MAX;
    if (reaches(position, 1)) return {1, 0};
    return {reaches(position, 0) ? 0 : -1, 0};
  }

  bool has_distances() const final { return false; }
  void describe(Result& result) const final { result.stats.algorithm = Algorithm::alphabeta; }

  bool achieves(const detail::Key& next, bool again, const Value& wanted) final {
    return *achieves_within(next, again, wanted, UINT64_MAX / 2);
  }

  /// No move of these games is followed by another of the same player.
  std::optional<bool> achieves_within(const detail::Key& next, bool /*again*/, const Value& wanted,
                                      std::uint64_t effort) final {
    enough_ = positions_ + effort;
    try {
      return wanted.score < 0 || !reaches(next, 1 - wanted.score);
    } catch (const Spent&) {
      return std::nullopt;
    }
  }

  std::uint64_t patience() const final { return patience_; }

  void resume(detail::SavedTable& saved) final {
    saved_ = &saved;
    restore(saved.load(name_));
  }

  void save() final {
    if (saved_ != nullptr) saved_->save(name_, entries());
  }

 protected:
  WeakSolver(detail::Meter& meter, std::string_view name, std::uint64_t patience)
      : meter_(meter), name_(name), patience_(patience) {}

  std::uint64_t positions() const { return positions_; }

  /// For each position that is searched. It may throw.
  void count_position() {
    if (positions_ >= enough_) throw Spent();
    meter_.tally(1);
    if (++positions_ % 64 != 0) return;
    meter_.poll();
    if (saved_ != nullptr && saved_->is_due()) save();
  }

 private:
  class Spent : public std::exception {};

  /// Whether the mover gets at least 1 or 0.
  virtual bool reaches(const detail::Key& position, Score least) = 0;
  virtual std::vector<detail::Word> entries() const = 0;
  virtual void restore(std::span<const detail::Word> entries) = 0;

  detail::Meter& meter_;
  std::string_view name_;
  std::uint64_t patience_;
  detail::SavedTable* saved_ = nullptr;
  std::uint64_t positions_ = 0;
  std::uint64_t enough_ = UINT64_MAX;
};

}  // namespace ramify::games
