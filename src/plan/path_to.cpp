#include "plan/path_to.hpp"

#include <chrono>
#include <ramify/plan/puzzle.hpp>
#include <utility>

#include "plan/puzzle.hpp"

namespace ramify {
namespace {

using detail::Word;

/// Another space, with one position as its goal and no moves from the positions where its rules fail.
class Toward final : public detail::Space {
 public:
  Toward(const Space& inner, const Key& goal)
      : Space({.words = inner.words(), .unit_cost = true, .folds = inner.traits().folds}, inner.start()),
        inner_(inner),
        goal_(inner.folded(goal)) {}

  void expand(const Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const override {
    detail::Size* const ends = std::exchange(sink.ends, nullptr);
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t before = sink.count;
      try {
        inner_.expand(keys + (i * words()), 1, how, sink);
      } catch (const rules::PositionError&) {
        sink.count = before;
      }
      if (ends != nullptr) ends[i] = sink.count;
    }
    sink.ends = ends;
  }

  void evaluate(const Word* keys, std::size_t count, detail::Questions /*asked*/, detail::Facts* facts) const override {
    Key folded(keys, keys + (count * words()));
    canonicalize(folded.data(), count);
    for (std::size_t i = 0; i < count; ++i) {
      facts[i] = {};
      facts[i].over = detail::same_key(&folded[i * words()], goal_.data(), words());
    }
  }

  void canonicalize(Word* keys, std::size_t count) const override { inner_.canonicalize(keys, count); }

 private:
  const Space& inner_;
  Key goal_;
};

}  // namespace

std::optional<std::vector<Key>> path_to(const Task& task, const Key& position) {
  // The fault may be a false symmetry, so the real positions come first.
  for (const backend::Folding folding : {backend::Folding::none, backend::Folding::all}) {
    Budget budget = task.options.budget;
    budget.time = std::chrono::seconds(5);
    budget.depth.reset();
    Meter meter(budget);
    const auto space = task.outcome_space(meter, folding);
    const Toward toward(*space, position);
    try {
      PuzzleAnswer answer = answer_of(toward, detail::search_puzzle(toward, {}, meter));
      if (answer.status == Status::solved) return std::move(answer.path);
    } catch (const std::invalid_argument&) {
      break;
    } catch (const detail::Stopped&) {
      continue;
    }
  }
  return std::nullopt;
}

}  // namespace ramify
