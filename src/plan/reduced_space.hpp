// A puzzle's space with some derived techniques built in. Any set of them keeps one cheapest solution.
#pragma once

#include <functional>
#include <memory>
#include <ramify/model/space.hpp>

#include "derive/heuristic.hpp"
#include "derive/orbits.hpp"
#include "derive/stubborn_sets.hpp"

namespace ramify {

/// Each is null where it is not used.
struct Reduction {
  const derive::Orbits* orbits = nullptr;
  const derive::StubbornSets* stubborn_sets = nullptr;
  const derive::Heuristic* matching = nullptr;
  std::shared_ptr<const derive::Heuristic> abstractions = nullptr;
  const detail::Space* reverse = nullptr;  ///< Only with orbits that are canonical, or alone.

  bool guides() const { return matching != nullptr || abstractions != nullptr; }
  bool changes_space() const { return guides() || orbits != nullptr || stubborn_sets != nullptr; }
  friend bool operator==(const Reduction&, const Reduction&) = default;
};

class ReducedSpace final : public detail::Space {
 public:
  /// Is told how many children each batch had.
  using Watch = std::function<void(std::size_t)>;

  /// With orbits, `inner` must not fold.
  ReducedSpace(const detail::Space& inner, Reduction reduction, Watch watch)
      : Space(traits_of(inner.traits(), reduction), inner.start()),
        inner_(inner),
        reduction_(std::move(reduction)),
        watch_(std::move(watch)) {}

  void expand(const detail::Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const override {
    const std::size_t first = sink.count;
    const bool folds = how == detail::Listing::folded;
    const bool prunes = folds && reduction_.stubborn_sets != nullptr;
    prunes ? reduction_.stubborn_sets->expand(keys, count, sink) : inner_.expand(keys, count, how, sink);
    if (prunes || (folds && reduction_.orbits != nullptr))
      canonicalize(sink.keys + (first * words()), sink.count - first);
    watch_(sink.count - first);
  }

  void evaluate(const detail::Word* keys, std::size_t count, detail::Questions asked,
                detail::Facts* facts) const override {
    inner_.evaluate(keys, count, asked, facts);
    if ((asked & detail::ask_estimate) == 0) return;
    if (reduction_.abstractions != nullptr) reduction_.abstractions->raise(keys, count, facts);
    if (reduction_.matching != nullptr) reduction_.matching->raise(keys, count, facts);
  }

  void canonicalize(detail::Word* keys, std::size_t count) const override {
    reduction_.orbits != nullptr ? reduction_.orbits->represent(keys, count) : inner_.canonicalize(keys, count);
  }

 private:
  static detail::Traits traits_of(detail::Traits traits, const Reduction& reduction) {
    traits.folds = traits.folds || reduction.orbits != nullptr;
    traits.has_estimate = traits.has_estimate || reduction.guides();
    traits.has_progress = traits.has_progress && reduction.orbits == nullptr;
    return traits;
  }

  const detail::Space& inner_;
  Reduction reduction_;
  Watch watch_;
};

}  // namespace ramify
