// Alpha-beta as a solver: closes in on a position's rating with null-window probes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <ramify/game/search_pool.hpp>
#include <ramify/game/solver.hpp>
#include <string>
#include <utility>

namespace ramify::detail {

/// Throws `GameLoops` if it meets a loop. The values that it gave before then are still right.
class AlphaBeta final : public GameSolver {
 public:
  AlphaBeta(AlphaBetaKernel kernel, Meter& meter, bool weak, const SearchPoolSettings& settings = {})
      : meter_(meter), weak_(weak), pool_(std::move(kernel), meter, settings) {}

  bool has_distances() const override { return !scored() && !weak_; }

  void describe(Result& result) const override {
    result.stats.algorithm = Algorithm::alphabeta;
    for (const std::string& hint : pool_.kernel().assumes) assume(result, hint);
  }

  Value value(const Key& position) override {
    last_ = {position, any_rating(scored())};
    while (!is_answered(last_.known)) settle(last_, next_window(last_));
    const Score rating = last_.known.low;
    if (scored() || rating == 0) return {rating, 0};
    const Score sign = rating > 0 ? 1 : -1;
    return {sign, weak_ ? 0 : static_cast<std::uint64_t>(win_in(0) - (sign * rating))};
  }

  bool achieves(const Key& next, bool again, const Value& wanted) override {
    if (!scored() && weak_ && wanted.score < 0) return true;
    const Score least = rating_after(wanted);
    Question question{next, any_rating(scored())};
    settle(question, again ? reaches(least) : negated(reaches(least)));
    return (again ? question.known : negated(question.known)).low >= least;
  }

  std::optional<bool> achieves_within(const Key& next, bool again, const Value& wanted, std::uint64_t effort) override {
    if (!scored() && weak_ && wanted.score < 0) return true;
    const Score least = rating_after(wanted);
    const auto known = pool_.probe(next, again ? reaches(least) : negated(reaches(least)), effort);
    return known ? std::optional((again ? *known : negated(*known)).low >= least) : std::nullopt;
  }

  void resume(SavedTable& saved) override { pool_.resume(saved); }
  void save() override { pool_.save(); }

  Bounds glance(const Key& position, double seconds) override {
    const double deadline = meter_.seconds() + seconds;
    Question question{position, position == last_.position ? last_.known : any_rating(scored())};
    try {
      // An empty window is settled by whatever the table holds.
      question.known = intersect(question.known, *pool_.peek(position, {0, 0}, 0, deadline));
      look_ahead(question, glance_effort,
                 [&](Bounds window, std::uint64_t effort) { return pool_.peek(position, window, effort, deadline); });
    } catch (const Stopped&) {    // NOLINT(bugprone-empty-catch): what was proved until then is the answer
    } catch (const GameLoops&) {  // NOLINT(bugprone-empty-catch): likewise
    }
    return question.known;
  }

 private:
  static constexpr std::uint64_t glance_effort = 4096;
  static constexpr std::uint64_t any_effort = std::uint64_t{1} << 60;

  struct Question {
    Key position;
    Bounds known{};
    int strides = 0;
    std::uint64_t effort = std::uint64_t{1} << 15;
  };

  bool scored() const { return pool_.kernel().scored; }

  /// What a move of this value leaves its maker.
  Score rating_after(const Value& value) const {
    return has_distances() ? value.score * win_in(static_cast<Score>(value.plies) - 1) : value.score;
  }

  /// The window that asks whether the rating is at least `rating`.
  static Bounds reaches(Score rating) { return {rating - 1, rating}; }

  bool is_answered(Bounds known) const {
    return known.low >= known.high || (!scored() && weak_ && (known.low > 0 || known.high < 0));
  }

  /// First who wins. Then by how much: from what the winner is known to have, in strides that soon grow.
  Bounds next_window(Question& question) const {
    const Bounds known = question.known;
    if (known.low <= 0 && known.high > 0) return reaches(1);
    if (known.low < 0 && known.high == 0) return reaches(0);
    const auto [low, high] = known.low > 0 ? known : negated(known);
    const Score stride = Score{1} << std::clamp(question.strides++ - 4, 0, 62);
    // A win that comes without a distance is sought from the near end.
    const Score asked = !scored() && low == 1 ? high + 1 - stride : low + smaller(stride, (high - low + 1) / 2);
    return known.low > 0 ? reaches(asked) : negated(reaches(asked));
  }

  /// A probe can lose itself in long lines and miss a short one, so a share of the effort goes to those.
  void settle(Question& question, Bounds window) {
    const auto probe = [&](Bounds asked, std::uint64_t effort) {
      return pool_.probe(question.position, asked, effort);
    };
    try {
      while (!settles(question.known, window)) {
        if (const auto found = probe(window, question.effort)) {
          question.known = intersect(question.known, *found);
        } else {
          look_ahead(question, question.effort / 32, probe);
          question.effort = std::min(8 * question.effort, any_effort);
        }
      }
    } catch (const Stopped& stopped) {
      if (stopped.limit() == Limit::depth) look_ahead(question, any_effort, probe);
      if (!settles(question.known, window)) throw;
    }
  }

  /// Asks about ever more distant ends, until the effort is spent.
  void look_ahead(Question& question, std::uint64_t effort,
                  const std::function<std::optional<Bounds>(Bounds, std::uint64_t)>& probe) {
    const std::uint64_t enough = pool_.positions() + effort;
    const auto horizon = static_cast<Score>(scored() ? 0 : std::min<std::uint64_t>(meter_.depth_limit(), 256));
    for (Score plies = 1; plies <= horizon && !is_answered(question.known); ++plies) {
      for (const Bounds window : {reaches(win_in(plies)), negated(reaches(win_in(plies)))}) {
        if (settles(question.known, window)) continue;
        const auto found = probe(window, enough - std::min(enough, pool_.positions()));
        if (!found) return;
        question.known = intersect(question.known, *found);
      }
    }
  }

  Meter& meter_;
  bool weak_;
  SearchPool pool_;
  Question last_;
};

}  // namespace ramify::detail
