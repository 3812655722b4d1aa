#include "plan/rules_kernel.hpp"

#include <cstdint>
#include <memory>
#include <ramify/game/space_adapter.hpp>

#include "backend/cpp/native.hpp"
#include "backend/cpp/on_demand.hpp"

namespace ramify {
namespace {

using backend::Engine;
using detail::Pause;
using detail::SearchState;
using rules::Effort;

/// Compiling this loop takes longer than compiling a sweep.
constexpr std::uint64_t worth_compiling = 8'000'000;

constexpr const char* source = R"(#include <ramify/kernel/alphabeta.hpp>
RAMIFY_EXPORT [[gnu::flatten]] ramify::detail::Pause ramify_alphabeta(ramify::detail::SearchState& probe) {
  return ramify::detail::advance_probe(Rules{}, probe);
}
)";

/// Both engines lay a probe out alike, so either can go on where the other paused.
class Engines {
 public:
  Engines(const Task& task, Meter& meter)
      : task_(task),
        space_(backend::open_space(*task.program, task.start, meter,
                                   {task.hints, backend::Folding::all, Engine::interpreter})),
        interpreted_(detail::space_kernel(*space_)),
        native_(meter, worth_compiling, [&task](Effort effort) {
          return task.program->derived<rules::Native>().load(source, "ramify_alphabeta", task.hints, effort);
        }) {}

  const detail::AlphaBetaKernel& interpreted() const { return interpreted_; }

  Pause advance(SearchState& probe) {
    if (native_.code() == nullptr) {
      if (task_.engine == Engine::native) native_.insist();
      if (task_.engine == Engine::automatic) native_.consider(task_.program->derived<rules::Native>().interpreted);
    }
    try {
      if (void* const native = native_.code()) return reinterpret_cast<Advance>(native)(probe);
    } catch (const rules::NativeFault&) {  // NOLINT(bugprone-empty-catch): the interpreter names it, or gets past it
    }
    return interpreted_.advance(probe);
  }

 private:
  using Advance = Pause (*)(SearchState&);

  const Task& task_;
  std::unique_ptr<detail::Space> space_;
  detail::AlphaBetaKernel interpreted_;
  rules::OnDemand native_;
};

}  // namespace

detail::AlphaBetaKernel rules_kernel(const Task& task, Meter& meter) {
  const auto engines = std::make_shared<Engines>(task, meter);
  detail::AlphaBetaKernel kernel = engines->interpreted();
  kernel.advance = [engines](SearchState& probe) { return engines->advance(probe); };
  return kernel;
}

}  // namespace ramify
