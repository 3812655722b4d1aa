#include "plan/rules_kernel.hpp"

#include <memory>
#include <ramify/game/space_adapter.hpp>

#include "backend/rules_space.hpp"
#include "backend/trap.hpp"
#include "rules/model/model.hpp"
#include "rules/runtime/bits.hpp"

namespace ramify {
namespace {

using backend::Engine;
using detail::Pause;
using detail::SearchState;

constexpr backend::EntryPoint alpha_beta_entry{"ramify_alphabeta", R"(#include <ramify/kernel/alphabeta.hpp>
RAMIFY_EXPORT [[gnu::flatten]] ramify::detail::Pause ramify_alphabeta(const ramify::rules::runtime::LevelData& data,
                                                                      ramify::detail::SearchState& state) {
  return ramify::detail::advance_probe(Rules(data), state);
}
)",
                                               false};

/// All engines lay a search's state out alike, so any can go on where another paused.
class Engines {
 public:
  Engines(const Task& task, Meter& meter)
      : engine_(task.engine),
        meter_(meter),
        space_(backend::open_space(
            *task.program, task.start, meter,
            {task.hints, backend::Folding::all, engine_ == Engine::interpreter ? engine_ : Engine::vm})),
        portable_(detail::space_kernel(*space_)),
        native_(dynamic_cast<const backend::RulesSpace&>(*space_).kernel()->native(alpha_beta_entry)) {}

  const detail::AlphaBetaKernel& portable() const { return portable_; }

  Pause advance(SearchState& state) {
    if (engine_ == Engine::interpreter || engine_ == Engine::vm) return portable_.advance(state);
    if (engine_ == Engine::native && native_.get() == nullptr) native_.insist(meter_);
    native_.consider(meter_);
    try {
      if (const auto* loaded = native_.get()) return reinterpret_cast<Advance>(loaded->symbol)(loaded->data, state);
    } catch (const backend::Trap&) {  // NOLINT(bugprone-empty-catch): the interpreter names it, or gets past it
    }
    return portable_.advance(state);
  }

 private:
  using Advance = Pause (*)(const rules::runtime::LevelData&, SearchState&);

  Engine engine_;
  Meter& meter_;
  std::unique_ptr<detail::Space> space_;
  detail::AlphaBetaKernel portable_;
  backend::NativeCode& native_;
};

detail::PointsField points_field(const rules::Model& model) {
  if (!model.points) return {};
  const rules::Variable& points = model.variables[*model.points];
  const std::size_t shift = points.offset % 64;
  return {points.offset / 64, shift, rules::runtime::low_bits(points.bits) << shift, points.low, model.mover_offset};
}

}  // namespace

detail::AlphaBetaKernel rules_kernel(const Task& task, Meter& meter) {
  const auto engines = std::make_shared<Engines>(task, meter);
  detail::AlphaBetaKernel kernel = engines->portable();
  kernel.advance = [engines, points = points_field(task.program->model())](SearchState& state) {
    state.points = points;
    return engines->advance(state);
  };
  return kernel;
}

}  // namespace ramify
