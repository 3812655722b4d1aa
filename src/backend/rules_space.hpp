// Presents a program to the searches.
#pragma once

#include "backend/cpp/on_demand.hpp"
#include "backend/space.hpp"
#include "rules/analyse/symmetry.hpp"
#include "rules/interpret/interpreter.hpp"
#include "rules/runtime/sweep_calls.hpp"

namespace ramify::rules {

using backend::Engine;
using backend::Folding;
using backend::SpaceOptions;

/// It starts on the interpreter and may turn to native code. Both give the same keys, so the search does not notice.
class RulesSpace final : public detail::Space {
 public:
  RulesSpace(const Program& program, detail::Traits traits, Key start, Symmetry symmetry, detail::Meter& meter,
             const SpaceOptions& options);

  void expand(const detail::Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const override;
  void evaluate(const detail::Word* keys, std::size_t count, detail::Questions asked,
                detail::Facts* facts) const override;
  void canonicalize(detail::Word* keys, std::size_t count) const override;
  std::uint64_t weigh(const detail::Word* keys, std::size_t count) const override;
  Bounds bounds(const detail::Word* key) const override;

 private:
  /// Runs `work(interpreter, position, i)` on each key, and then considers compiling.
  template <class Work>
  void interpret(const detail::Word* keys, std::size_t count, const Work& work) const;
  const runtime::SweepCalls* compiled() const { return static_cast<const runtime::SweepCalls*>(native_.code()); }

  const Program& program_;
  Symmetry symmetry_;
  runtime::Group group_;
  detail::Meter& meter_;
  SpaceOptions options_;
  mutable OnDemand native_;
};

}  // namespace ramify::rules
