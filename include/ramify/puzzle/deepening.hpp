// IDA*: passes of depth-first search under a growing bound, each shared among the threads.
//
// Every thread walks the top of the tree, where they all meet the same subtrees in the same order, and
// enters those whose numbers it draws. The solution in the earliest subtree wins, and the depth of the
// split depends only on the work, so the answer is the same on any number of threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <mutex>
#include <optional>
#include <ramify/kernel/descend.hpp>
#include <ramify/model/meter.hpp>
#include <ramify/model/parallel.hpp>
#include <ramify/store/buffer.hpp>
#include <span>
#include <utility>
#include <vector>

namespace ramify::detail {

using MoveSpan = std::span<const unsigned>;

/// A tree of move sequences that can be searched under a bound, by many threads at once.
class IdaIteration {
 public:
  IdaIteration() = default;
  IdaIteration(const IdaIteration&) = delete;
  IdaIteration& operator=(const IdaIteration&) = delete;
  virtual ~IdaIteration() = default;

  /// Usually one call of `descend`.
  virtual void run(IdaWorker& worker) const = 0;
  /// The last word on a goal, for a model whose nodes hold only part of a position.
  virtual bool confirms(MoveSpan /*moves*/) const { return true; }
  /// False while a pass changes what later passes see.
  virtual bool is_shareable() const { return true; }
};

/// A worker that has the whole tree to itself, and whose nodes and memory count against a meter.
class MeteredWorker : public IdaWorker {
 public:
  explicit MeteredWorker(Meter& meter) : meter_(meter), room_(meter) {}
  MeteredWorker(const MeteredWorker&) = delete;
  MeteredWorker& operator=(const MeteredWorker&) = delete;
  virtual ~MeteredWorker() { meter_.tally(unreported_); }

  std::uint64_t nodes() const { return nodes_; }

  bool claim() override { return true; }

  bool advance(Size depth, Size nodes) override {
    if (depth >= split) nodes_ += nodes;  // Every thread repeats what lies above the split.
    unreported_ += nodes;
    if (unreported_ >= 4096) meter_.visit(std::exchange(unreported_, 0));
    return true;
  }

  void* room(Size bytes) override {
    if (bytes > room_.bytes()) room_.grow_to(bytes);
    return room_.data();
  }

 private:
  Meter& meter_;
  Block room_;
  std::uint64_t nodes_ = 0;
  std::uint64_t unreported_ = 0;
};

/// When to give up: before a pass whose bound is above `sure`, once this run has made `nodes` nodes.
struct Patience {
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
  Cost sure = 0;
  Cost known = unreachable;  ///< The cost of a solution in hand: only cheaper ones are looked for.
};

class IdaStar {
 public:
  explicit IdaStar(Meter& meter) : meter_(meter) {}

  /// The first of the cheapest solutions, or none if patience ran out or `is_exhausted`. It may be called
  /// again with a better informed iteration of the same puzzle, and goes on from the bound it had reached.
  std::optional<std::vector<unsigned>> run(const IdaIteration& iteration, const Patience& patience = {}) {
    for (std::uint64_t nodes = 0; !is_exhausted() && (bound_ <= patience.sure || nodes < patience.nodes);) {
      if (bound_ >= patience.known) break;
      if (std::cmp_greater(fewest_moves_, meter_.depth_limit())) throw Stopped(Limit::depth);
      meter_.poll();
      meter_.set_depth(static_cast<std::uint64_t>(fewest_moves_));
      Pass pass{.iteration = iteration, .bound = bound_, .split = choose_split(iteration)};
      const unsigned threads = pass.split == 0 ? 1 : meter_.threads();
      parallel_for(threads, threads, 1, [&](unsigned, std::size_t, std::size_t) { Share(meter_, pass).run(); });
      if (pass.solution) return std::move(pass.solution);
      bound_ = pass.next_bound;
      fewest_moves_ = pass.fewest_moves;
      last_nodes_ = pass.nodes;
      nodes += pass.nodes;
    }
    return std::nullopt;
  }

  /// No solution costs less, if the estimates never exceed the truth. It also holds after `Stopped`.
  Cost at_least() const { return bound_; }
  /// A pass ended without the bound cutting anything off, so there is no solution.
  bool is_exhausted() const { return bound_ >= unreachable / 2; }

 private:
  static constexpr std::uint64_t no_ticket = std::numeric_limits<std::uint64_t>::max();

  struct Pass {
    const IdaIteration& iteration;
    Cost bound;
    Size split;
    std::atomic<std::uint64_t> next_ticket = 0;
    std::atomic<std::uint64_t> wanted_below = no_ticket;  ///< Later subtrees cannot change the answer.
    std::mutex mutex{};  // NOLINT(readability-redundant-member-init): lets it be omitted unwarned
    std::optional<std::vector<unsigned>> solution = std::nullopt;
    Cost next_bound = unreachable;
    Cost fewest_moves = unreachable;
    std::uint64_t nodes = 0;
  };

  class Share final : public MeteredWorker {
   public:
    Share(Meter& meter, Pass& pass) : MeteredWorker(meter), pass_(pass), ticket_(pass.next_ticket++) {
      bound = pass.bound;
      split = pass.split;
    }

    void run() {
      try {
        pass_.iteration.run(*this);
      } catch (...) {
        pass_.wanted_below = 0;
        throw;
      }
      const std::scoped_lock lock(pass_.mutex);
      pass_.next_bound = std::min(pass_.next_bound, next_bound);
      pass_.fewest_moves = std::min(pass_.fewest_moves, fewest_moves);
      pass_.nodes += nodes();
    }

    bool claim() override {
      if (ticket_ < met_) ticket_ = pass_.next_ticket++;
      return met_++ == ticket_;
    }

    bool advance(Size depth, Size nodes) override {
      return MeteredWorker::advance(depth, nodes) && ticket_ < pass_.wanted_below.load(std::memory_order_relaxed);
    }

    bool offer(const unsigned* moves, Size length) override {
      // Every thread meets a goal above the subtrees, so it takes a turn among them.
      if (!pass_.iteration.confirms({moves, length}) || (length <= split && !claim())) return false;
      const std::scoped_lock lock(pass_.mutex);
      if (ticket_ < pass_.wanted_below) {
        pass_.wanted_below = ticket_;
        pass_.solution.emplace(moves, moves + length);
      }
      return true;
    }

   private:
    Pass& pass_;
    std::uint64_t ticket_;
    std::uint64_t met_ = 0;
  };

  /// Counts the subtrees at the split, and enters none.
  class Survey final : public MeteredWorker {
   public:
    using MeteredWorker::MeteredWorker;
    std::uint64_t subtrees = 0;

    bool claim() override {
      ++subtrees;
      return false;
    }
    bool offer(const unsigned* /*moves*/, Size /*length*/) override { return false; }
  };

  /// The least depth with enough subtrees to keep many threads busy, or 0 if the pass is too small to share.
  Size choose_split(const IdaIteration& iteration) const {
    constexpr Size deepest = 64;
    const std::uint64_t wanted = std::min<std::uint64_t>(last_nodes_ / 4096, 16384);
    if (wanted < 8 || !iteration.is_shareable()) return 0;
    for (Size split = 1;; ++split) {
      Survey survey(meter_);
      survey.bound = bound_;
      survey.split = split;
      iteration.run(survey);
      if (survey.subtrees == 0) return split - 1;
      if (survey.subtrees >= wanted || split == deepest) return split;
    }
  }

  Meter& meter_;
  Cost bound_ = 0;
  Cost fewest_moves_ = 0;
  std::uint64_t last_nodes_ = 0;
};

}  // namespace ramify::detail
