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

std::unique_ptr<detail::Space> portable_space(const Task& task, const rules::Model* guided, Meter& meter) {
  const backend::SpaceOptions options{task.hints || guided != nullptr, backend::Folding::all,
                                      task.engine == Engine::interpreter ? task.engine : Engine::vm};
  if (guided == nullptr) return backend::open_space(*task.program, task.start, meter, options);
  auto kernel =
      std::make_shared<backend::Kernel>(*guided, ir::Layout::standard(*guided), rules::Symmetry::hinted(*guided), true);
  const detail::Traits traits{.game = true,
                              .scored = guided->is_scored,
                              .folds = !kernel->symmetry.is_trivial(),
                              .has_bounds = guided->hints.bounds.has_value()};
  return std::make_unique<backend::RulesSpace>(std::move(kernel), traits, task.start, meter, options);
}

detail::TableKeys table_keys(const backend::RulesSpace& space) {
  const std::size_t words = space.kernel()->hints ? rules::key_words(space.kernel()->model) : 0;
  if (words == 0) return {};
  return {words, [&space, words](const detail::Word* position, detail::Word* key) {
            space.table_key(position, {key, words});
          }};
}

/// All engines lay a search's state out alike, so any can go on where another paused.
class Engines {
 public:
  Engines(const Task& task, Meter& meter, const Guidance* guidance)
      : engine_(task.engine),
        meter_(meter),
        model_(guidance != nullptr ? guidance->model : nullptr),
        space_(portable_space(task, model_.get(), meter)),
        portable_(detail::space_kernel(*space_, table_keys(dynamic_cast<const backend::RulesSpace&>(*space_)))),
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
  std::shared_ptr<const rules::Model> model_;
  std::unique_ptr<detail::Space> space_;
  detail::AlphaBetaKernel portable_;
  backend::NativeCode& native_;
};

}  // namespace

void add_points(detail::Points& points, const rules::Variable& variable, std::size_t element, Score weight) {
  const std::size_t offset = variable.offset_of(element);
  points.fields[points.count++] = {offset / 64, offset % 64, rules::runtime::low_bits(variable.bits) << (offset % 64),
                                   weight};
  points.base += weight * variable.low;
}

detail::Points declared_points(const rules::Model& model) {
  detail::Points points{.mover_offset = model.mover_offset};
  if (model.points) add_points(points, model.variables[*model.points], 0, 1);
  return points;
}

detail::AlphaBetaKernel rules_kernel(const Task& task, Meter& meter, const Guidance* guidance) {
  const auto engines = std::make_shared<Engines>(task, meter, guidance);
  detail::AlphaBetaKernel kernel = engines->portable();
  Guidance used = guidance != nullptr ? *guidance : Guidance{nullptr, declared_points(task.program->model()), {}};
  used.points.in_keys = !task.hints || task.program->model().hints.key.empty();
  // A saved table is of use only to a search with the same keys.
  if (!used.points.in_keys) kernel.name = "hinted keys";
  kernel.advance = [engines, points = used.points, order = used.order](SearchState& state) {
    state.points = points;
    state.order = order;
    return engines->advance(state);
  };
  if (guidance == nullptr) return kernel;
  if (used.points.in_keys) kernel.name = "guided moves";
  const bool is_hinted = !task.program->symmetry().is_trivial();
  std::erase_if(kernel.assumes, [&](const std::string& hint) {
    if (hint == "key") return false;
    return !task.hints || !(hint == "bounds" ? task.program->model().hints.bounds.has_value() : is_hinted);
  });
  if (!guidance->model->hints.leaps.empty()) kernel.assumes.emplace_back("leaps");
  return kernel;
}

}  // namespace ramify
