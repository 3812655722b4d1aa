// Minimax with a table of exact values, for games without loops.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <ramify/game/solver.hpp>
#include <ramify/store/key_index.hpp>

namespace ramify::detail {

/// Throws `GameLoops` if a position leads back to itself, so it needs no hint to be trusted.
class Minimax final : public GameSolver {
 public:
  Minimax(const Space& space, Meter& meter)
      : space_(space),
        meter_(meter),
        children_(space),
        index_(meter, space.words()),
        values_(meter),
        marks_(meter),
        frames_(meter),
        pending_(meter) {}

  bool has_distances() const override { return !space_.traits().scored; }

  void describe(Result& result) const override {
    result.stats.algorithm = Algorithm::minimax;
    if (space_.traits().folds) assume(result, "symmetry");
  }

  Value value(const Key& position) override {
    // A search that was stopped leaves its path behind.
    for (const Frame& frame : frames_) marks_[frame.id] = Mark::unknown;
    frames_.clear();
    pending_.clear();
    const Id root = identify(space_.folded(position).data());
    Ticker ticker(meter_);
    if (marks_[root] != Mark::known) open(root);
    while (!frames_.empty()) {
      step(ticker);
    }
    return values_[root];
  }

 private:
  enum class Mark : std::uint8_t { unknown, open, known };

  struct Frame {
    Id id;
    std::size_t first_pending;
  };

  struct Pending {
    Id id;
    bool again;
  };

  void step(Ticker& ticker) {
    const Frame frame = frames_.back();
    if (pending_.size() == frame.first_pending) {
      marks_[frame.id] = Mark::known;
      frames_.pop_back();
      return;
    }
    const Pending child = pending_.back();
    if (marks_[child.id] == Mark::open) throw GameLoops("play can go round in circles, which minimax cannot solve");
    if (marks_[child.id] == Mark::unknown) {
      ticker.tick();
      open(child.id);
    } else {
      pending_.pop_back();
      offer(frame.id, values_[child.id], child.again);
    }
  }

  Id identify(const Word* key) {
    // The side arrays grow first, so that a spent budget leaves no id without its entries.
    values_.resize(index_.size() + 1);
    marks_.resize(index_.size() + 1);
    return index_.insert(key).first;
  }

  void offer(Id id, const Value& after, bool again) {
    const Value value = before_move(after, again, has_distances());
    if (is_better(value, values_[id])) values_[id] = value;
  }

  void open(Id id) {
    children_.expand(index_.key(id), 1, Listing::folded);
    if (children_.size() > 0 && frames_.size() >= meter_.depth_limit()) throw Stopped(Limit::depth);
    frames_.push_back({id, pending_.size()});
    meter_.set_depth(frames_.size());
    marks_[id] = Mark::open;
    if (children_.size() == 0) {
      values_[id] = {space_.facts(index_.key(id), ask_ending).score, 0};
      return;
    }
    values_[id] = {std::numeric_limits<Score>::min(), 0};
    if (wins_at_once()) {
      values_[id] = {1, 1};
      return;
    }
    for (std::size_t i = 0; i < children_.size(); ++i) index_.prefetch(children_.key(i));
    for (std::size_t i = children_.size(); i-- > 0;) {
      pending_.push_back({identify(children_.key(i)), children_.edge(i).again});
    }
  }

  /// Nothing betters a win in one, so the other moves need no search.
  bool wins_at_once() {
    if (!has_distances()) return false;
    const auto facts = children_.evaluate(ask_ending);
    for (std::size_t i = 0; i < facts.size(); ++i) {
      if (facts[i].over && facts[i].score == (children_.edge(i).again ? 1 : -1)) return true;
    }
    return false;
  }

  const Space& space_;
  Meter& meter_;
  Children children_;
  KeyIndex index_;
  Buffer<Value> values_;
  Buffer<Mark> marks_;
  Buffer<Frame> frames_;
  Buffer<Pending> pending_;
};

}  // namespace ramify::detail
