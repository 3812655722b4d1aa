// Presents a program to the searches.
#pragma once

#include <atomic>
#include <mutex>

#include "rules/analyse/symmetry.hpp"
#include "rules/interpret/interpreter.hpp"
#include "rules/load/compiler.hpp"
#include "rules/program.hpp"
#include "rules/runtime/sweep_calls.hpp"

namespace ramify::rules {

/// It starts on the interpreter and turns to native code in mid-search, once the work has shown that
/// compiling will pay. Both give the same keys, so the search does not notice.
class RulesSpace final : public detail::Space {
 public:
  RulesSpace(const Program& program, detail::Traits traits, Key start, Symmetry symmetry, detail::Meter& meter,
             const SpaceOptions& options);

  void expand(const detail::Word* keys, std::size_t count, detail::Listing how, detail::Sink& sink) const override;
  void judge(const detail::Word* keys, std::size_t count, detail::Questions asked, detail::Facts* facts) const override;
  void fold(detail::Word* keys, std::size_t count) const override;
  std::uint64_t weigh(const detail::Word* keys, std::size_t count) const override;
  Bounds bounds(const detail::Word* key) const override;

 private:
  /// Runs `work(interpreter, position, i)` on each key, and then considers compiling.
  template <class Work>
  void interpret(const detail::Word* keys, std::size_t count, const Work& work) const;
  void load(Effort effort) const;

  const Program& program_;
  Symmetry symmetry_;
  runtime::Group group_;
  detail::Meter& meter_;
  SpaceOptions options_;
  mutable std::atomic<const runtime::SweepCalls*> native_ = nullptr;
  mutable std::mutex loading_;
  mutable std::optional<Effort> tried_;  ///< Guarded by `loading_`.
};

}  // namespace ramify::rules
