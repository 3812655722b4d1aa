// A short solution in two steps: every way to a subgoal, the shortest first, and from each the shortest way on.
// A longer first phase often allows a much shorter second, so the total falls as the search goes on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <ramify/puzzle/deepening.hpp>
#include <span>
#include <vector>

namespace ramify::detail {

/// An iteration whose goals are the subgoal.
class FirstPhase : public IdaIteration {
 public:
  /// The iteration from where these moves end to the real goal.
  virtual std::unique_ptr<IdaIteration> rest(MoveSpan moves) const = 0;
};

struct TwoPhaseAim {
  Cost at_most;         ///< No longer solution is wanted.
  Cost at_least;        ///< None is shorter.
  Cost longest_second;  ///< Beyond this, another first phase is cheaper than a deeper second.
  std::uint64_t nodes;  ///< Until it has made this many, the search goes on for a shorter solution.
};

/// It runs on one thread, and counts nodes rather than time, so its answer never varies.
class TwoPhase {
 public:
  struct Found {
    std::size_t view;
    std::vector<unsigned> moves;
  };

  TwoPhase(Meter& meter, const TwoPhaseAim& aim) : aim_(aim), first_(meter, *this), second_(meter, *this) {}

  /// `views` are forms of one problem, and take turns. Finding nothing proves nothing.
  std::optional<Found> run(std::span<const std::unique_ptr<FirstPhase>> views) {
    for (Cost length = 0; length <= aim_.at_most; ++length) {
      for (view_ = 0; view_ < views.size() && !is_content(); ++view_) {
        first_.phase = views[view_].get();
        run_pass(*first_.phase, first_, length);
      }
    }
    return best_;
  }

 private:
  class First final : public MeteredWorker {
   public:
    First(Meter& meter, TwoPhase& search) : MeteredWorker(meter), search_(search) {}
    const FirstPhase* phase = nullptr;

    bool advance(Size depth, Size nodes) override {
      return MeteredWorker::advance(depth, nodes) && !search_.is_content();
    }
    bool offer(const unsigned* moves, Size length) override {
      if (static_cast<Cost>(length) == bound) search_.go_on_from({moves, length});
      return search_.is_content();
    }

   private:
    TwoPhase& search_;
  };

  class Second final : public MeteredWorker {
   public:
    Second(Meter& meter, TwoPhase& search) : MeteredWorker(meter), search_(search) {}
    MoveSpan before;

    bool offer(const unsigned* moves, Size length) override {
      Found& best = search_.best_.emplace(Found{search_.view_, {before.begin(), before.end()}});
      best.moves.insert(best.moves.end(), moves, moves + length);
      search_.aim_.at_most = static_cast<Cost>(best.moves.size()) - 1;
      return true;
    }

   private:
    TwoPhase& search_;
  };

  static void run_pass(const IdaIteration& iteration, IdaWorker& worker, Cost bound) {
    worker.bound = bound;
    worker.next_bound = unreachable;
    iteration.run(worker);
  }

  bool is_content() const {
    return best_ && (aim_.at_most < aim_.at_least || first_.nodes() + second_.nodes() >= aim_.nodes);
  }

  void go_on_from(MoveSpan moves) {
    const std::unique_ptr<IdaIteration> rest = first_.phase->rest(moves);
    second_.before = moves;
    const auto longest = [&] { return std::min(aim_.longest_second, aim_.at_most - std::ssize(moves)); };
    for (Cost bound = 0; bound <= longest(); bound = second_.next_bound) run_pass(*rest, second_, bound);
  }

  TwoPhaseAim aim_;
  First first_;
  Second second_;
  std::size_t view_ = 0;
  std::optional<Found> best_;
};

}  // namespace ramify::detail
