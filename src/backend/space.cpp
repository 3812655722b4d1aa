#include "backend/space.hpp"

#include <map>
#include <mutex>
#include <random>
#include <tuple>

#include "backend/rules_space.hpp"
#include "backend/trap.hpp"
#include "ground/pace.hpp"
#include "ground/progress.hpp"
#include "rules/model/packing.hpp"

namespace ramify::backend {
namespace {

using namespace rules;

struct Progress : ProgressProof {
  explicit Progress(const Program& program) : ProgressProof(prove_progress(program.model())) {}
};

bool has_unit_cost(const Model& model) {
  bool unit = true;
  for (const Rule& rule : model.rules) {
    for_each_statement(rule.body, [&](const Statement& statement) {
      if (statement.verb != Statement::Verb::cost) return;
      unit = unit && statement.args[0].is_constant() && statement.args[0].value.number() == 1;
    });
  }
  return unit;
}

/// Progress orders folded positions only if a position's images share it. One seeded play tells.
bool progress_survives(const Program& program, const Symmetry& symmetry, Key key) {
  const auto progress = [&](const Key& at) {
    return Interpreter(program.model()).facts(unpack(program.model(), at.data()), detail::ask_progress).progress;
  };
  std::minstd_rand random(1);
  try {
    for (int ply = 0; ply < 12; ++ply) {
      Key folded = key;
      runtime::fold_key(symmetry.group(), folded.data());
      if (progress(folded) != progress(key)) return false;
      const std::vector<LegalMove> moves = program.moves(key);
      if (moves.empty()) break;
      key = moves[random() % moves.size()].next;
    }
  } catch (const PositionError&) {
    return true;  // The search reports it, if it comes that way.
  } catch (const Fault&) {
    return true;
  }
  return true;
}

/// A program's spaces share their code, and the count of the work that decides when to compile it.
class Kernels {
 public:
  explicit Kernels(const Program& program) : model_(program.model()) {}

  std::shared_ptr<Kernel> get(Symmetry symmetry, bool hints) {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<Kernel>& kernel = kernels_[{symmetry.names(), symmetry.group().sorted_count, hints}];
    if (!kernel) kernel = std::make_shared<Kernel>(model_, ir::Layout::standard(model_), std::move(symmetry), hints);
    return kernel;
  }

 private:
  const Model& model_;
  std::mutex mutex_;
  std::map<std::tuple<std::vector<std::string>, std::size_t, bool>, std::shared_ptr<Kernel>> kernels_;
};

/// Whether the moves write a set, and only ever add to it.
bool only_grows(const Model& model, std::size_t variable) {
  std::size_t writes = 0;
  std::size_t additions = 0;
  const auto is_own = [&](const Expr& expr) { return expr.op == Op::read && expr.slot == variable; };
  for (const Rule& rule : model.rules) {
    for_each_statement(rule.body, [&](const Statement& statement) {
      if (statement.verb != Statement::Verb::assign || !is_own(statement.args[0])) return;
      ++writes;
      if (statement.args[1].op == Op::unite && is_own(statement.args[1].args[0])) ++additions;
    });
  }
  return writes > 0 && additions == writes;
}

/// For each variable, the size of its largest set in the position, or 0 if it is sure to grow.
std::vector<std::size_t> set_sizes(const Model& model, const Position& position) {
  std::vector<std::size_t> sizes;
  for (const Variable& variable : model.variables) {
    const bool may_keep_size = variable.type.is(Kind::cells) && !only_grows(model, sizes.size());
    std::size_t& most = sizes.emplace_back();
    for (std::size_t i = 0; may_keep_size && i < variable.size(); ++i)
      most = std::max(most, position.fields[variable.first + i].cells().size());
  }
  return sizes;
}

}  // namespace

std::unique_ptr<detail::Space> open_space(const Program& program, const Key& start, detail::Meter& meter,
                                          const SpaceOptions& options) {
  const Model& model = program.model();
  if (model.has_chance && !options.chance)
    throw InputError("this search cannot handle chance, and " + model.name + " has a 'roll'");
  Symmetry group = options.hints && options.folding != Folding::none ? program.symmetry() : Symmetry::none(model);
  if (options.folding == Folding::weighed) group = group.keeping(start.data());
  detail::Traits traits{
      .words = model.words, .game = model.is_game, .scored = model.is_scored, .unit_cost = has_unit_cost(model)};
  traits.folds = !group.is_trivial();
  traits.has_prefer = options.hints;
  if (options.hints) {
    const Hints& hints = model.hints;
    traits.has_dead = hints.dead.has_value();
    traits.has_estimate = hints.estimate && hints.estimate->reads_position;  // A constant guides nothing.
    traits.has_bounds = hints.bounds.has_value();
    traits.has_progress = hints.progress && (!traits.folds || progress_survives(program, group, start));
  }
  if (traits.has_progress) {
    const ProgressProof& proof = program.derived<Progress>();
    traits.progress_proved = proof.rises;
    traits.equal_solutions = proof.equal_solutions || (traits.unit_cost && steps_by_one(model));
  }
  return std::make_unique<RulesSpace>(program.derived<Kernels>().get(std::move(group), options.hints), traits, start,
                                      meter, options);
}

std::unique_ptr<detail::Space> open_space(const Model& model, detail::Meter& meter, Engine engine) {
  auto kernel = std::make_shared<Kernel>(model, ir::Layout::standard(model), Symmetry::none(model), false);
  const detail::Traits traits{.words = model.words, .game = model.is_game, .scored = model.is_scored};
  return std::make_unique<RulesSpace>(std::move(kernel), traits, Key(model.words), meter,
                                      SpaceOptions{false, Folding::none, engine});
}

std::uint64_t steps_to_expand(const detail::Space& space) {
  const vm::Machine* const machine = dynamic_cast<const RulesSpace&>(space).kernel()->machine();
  Key child(space.words());
  // Each child takes the place of the last.
  detail::Sink sink{child.data(), nullptr, nullptr, 0, 1, [](detail::Sink& full) { full.count = 0; }};
  try {
    return machine != nullptr ? machine->expand(space.start().data(), 1, detail::Listing::declared, sink) : 0;
  } catch (const Trap&) {
    return 0;
  }
}

/// It bets that no set outgrows its size at the start. One that does mostly shows it in the first few moves.
void search_compactly(const detail::Space& space, std::vector<Key>& path,
                      const std::function<void(const detail::Space&)>& search) {
  const auto& standard = dynamic_cast<const RulesSpace&>(space);
  Kernel& kernel = *standard.kernel();
  const bool may = !space.traits().folds && standard.options().engine != Engine::interpreter;
  std::vector<std::size_t> sizes = set_sizes(kernel.model, unpack(kernel.model, space.start().data()));
  while (const std::shared_ptr<Kernel> compact = may ? kernel.compacted(sizes) : nullptr) {
    const ir::Layout& layout = compact->layout;
    try {
      search(RulesSpace(compact, space.traits(), kernel.layout.convert(space.start().data(), layout), standard.meter(),
                        standard.options()));
      for (Key& key : path) key = layout.convert(key.data(), kernel.layout);
      return;
    } catch (const ir::LayoutOverflow& overflow) {
      sizes[overflow.variable] = 0;
    } catch (const detail::FalseProgress& fault) {
      throw detail::FalseProgress(layout.convert(fault.position().data(), kernel.layout));
    }
  }
  search(space);
}

}  // namespace ramify::backend
