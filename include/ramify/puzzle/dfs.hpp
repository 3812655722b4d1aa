// Depth-first search: try each move in order, those that the rules prefer first, skip positions already seen, stop at
// the goal.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <ramify/model/meter.hpp>
#include <ramify/puzzle/route.hpp>
#include <ramify/store/key_table.hpp>
#include <ramify/store/memo.hpp>
#include <stdexcept>
#include <vector>

namespace ramify::detail {

class DepthFirst {
 public:
  DepthFirst(const Space& space, Meter& meter, Seen seen)
      : space_(space), meter_(meter), words_(space.words()), children_(space), stack_(meter), steps_(meter) {
    const bool ordered = space.traits().has_progress;
    if (seen == Seen::automatic) seen = ordered ? Seen::memo : Seen::all;
    if (seen != Seen::all && !ordered) {
      throw std::invalid_argument("without progress, depth-first search needs to keep all that it has seen");
    }
    if (seen == Seen::all) seen_.emplace(meter, words_, meter.budget().depth ? 1 : 0);
    if (seen == Seen::memo) failures_.emplace(meter, words_, std::min(meter.free_bytes() / 2, memo_bytes));
    checks_progress_ = (seen != Seen::all || space.traits().equal_solutions) && !space.traits().progress_proved;
    asked_ = ask_ending | ask_dead | (checks_progress_ ? ask_progress : 0);
    remembers_images_ = ordered && space.traits().folds && seen != Seen::none;
  }

  void run(Route& route) {
    if (remembers_images_) assume(route, "symmetry");
    const bool found = search();
    if (dropped_dead_) assume(route, "dead");
    if (found) {
      need_room_for_path(meter_, depth_, words_);
      for (std::size_t i = 0; i < steps_.size(); ++i) {
        if (steps_[i].entered) route.path.emplace_back(position(i), position(i) + words_);
      }
      route.status = Status::solved;
      route.optimal = space_.traits().equal_solutions || route.path.size() == 1;
    } else if (cuts_ > 0) {
      throw Stopped(Limit::depth);
    } else {
      declare_exhausted(route, dropped_dead_);
    }
  }

 private:
  static constexpr std::size_t memo_bytes = std::size_t{3} << 30;

  /// The stack holds the path, and above each of its positions the moves not yet tried, the next on top.
  struct Step {
    Score progress;
    std::uint64_t cuts_before;
    bool goal;
    bool entered;
  };

  // Each step has two keys on the stack: the position, and the form in which it is remembered.
  Word* position(std::size_t step) const { return stack_.data() + (2 * step * words_); }
  Word* remembered(std::size_t step) const { return position(step) + words_; }

  bool search() {
    Ticker ticker(meter_);
    const Word* start = space_.start().data();
    const Key image = remembers_images_ ? space_.folded(space_.start()) : space_.start();
    push(start, image.data(), space_.facts(start, asked_));
    while (!steps_.empty()) {
      const std::size_t top = steps_.size() - 1;
      if (steps_[top].entered) {
        // A failure that the depth limit caused says nothing about a visit from higher up.
        if (failures_ && steps_[top].cuts_before == cuts_) failures_->insert(remembered(top));
        --depth_;
        pop();
      } else if (was_seen(remembered(top))) {
        pop();
      } else if (depth_ > meter_.depth_limit()) {
        ++cuts_;
        pop();
      } else {
        ticker.tick();
        steps_[top].entered = true;
        steps_[top].cuts_before = cuts_;
        if (steps_[top].goal) return true;
        meter_.set_depth(++depth_);
        push_children(top);
      }
    }
    return false;
  }

  bool was_seen(const Word* key) {
    if (!seen_) return failures_ && failures_->contains(key);
    const auto [record, fresh] = seen_->insert(key);
    if (!meter_.budget().depth) return !fresh;
    // Under a depth limit, a shorter way to a position leaves more moves to spend from it.
    if (!fresh && record[words_] <= depth_) return true;
    record[words_] = depth_;
    return false;
  }

  void push_children(std::size_t parent) {
    children_.expand(position(parent), 1, Listing::declared);
    const auto facts = children_.evaluate(asked_);
    const Word* images = children_.key(0);
    if (remembers_images_) {
      images_.assign(children_.key(0), children_.key(children_.size()));
      space_.canonicalize(images_.data(), children_.size());
      images = images_.data();
    }
    const bool reordered = space_.traits().has_prefer && reorder();
    for (std::size_t place = children_.size(); place-- > 0;) {
      const std::size_t i = reordered ? order_[place] : place;
      if (checks_progress_ && facts[i].progress <= steps_[parent].progress) {
        throw FalseProgress({position(parent), position(parent) + words_});
      }
      if (failures_) failures_->prefetch(images + (i * words_));
      push(children_.key(i), images + (i * words_), facts[i]);
    }
  }

  /// False if the declared order is the preferred one.
  bool reorder() {
    const auto is_preferred = [&](std::size_t a, std::size_t b) {
      return children_.edge(a).prefer > children_.edge(b).prefer;
    };
    std::size_t sorted = 1;
    while (sorted < children_.size() && !is_preferred(sorted, sorted - 1)) ++sorted;
    if (sorted >= children_.size()) return false;
    order_.resize(children_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::sort(
        order_, [&](std::size_t a, std::size_t b) { return is_preferred(a, b) || (!is_preferred(b, a) && a < b); });
    return true;
  }

  void push(const Word* key, const Word* image, const Facts& facts) {
    if (facts.dead && !facts.over) {
      dropped_dead_ = true;
      return;
    }
    for (std::size_t i = 0; i < words_; ++i) stack_.push_back(key[i]);
    for (std::size_t i = 0; i < words_; ++i) stack_.push_back(image[i]);
    steps_.push_back({facts.progress, 0, facts.over, false});
  }

  void pop() {
    steps_.pop_back();
    stack_.resize(stack_.size() - (2 * words_));
  }

  const Space& space_;
  Meter& meter_;
  std::size_t words_;
  Children children_;
  std::vector<Word> images_;
  std::vector<std::size_t> order_;
  Buffer<Word> stack_;
  Buffer<Step> steps_;
  std::optional<KeyTable> seen_;
  std::optional<Memo> failures_;
  Questions asked_ = 0;
  bool checks_progress_ = false;
  /// Without loops, a position fails exactly when its images do, so the first solution stays the same.
  bool remembers_images_ = false;
  bool dropped_dead_ = false;
  std::uint64_t depth_ = 0;
  std::uint64_t cuts_ = 0;
};

}  // namespace ramify::detail
