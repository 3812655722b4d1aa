#include "backend/space.hpp"

#include <random>

#include "backend/rules_space.hpp"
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

}  // namespace

std::unique_ptr<detail::Space> open_space(const Program& program, const Key& start, detail::Meter& meter,
                                          const SpaceOptions& options) {
  const Model& model = program.model();
  Symmetry group = options.hints && options.folding != Folding::none ? program.symmetry() : Symmetry::none(model);
  if (options.folding == Folding::weighed) group = group.keeping(start.data());
  detail::Traits traits{
      .words = model.words, .game = model.is_game, .scored = model.is_scored, .unit_cost = has_unit_cost(model)};
  traits.folds = !group.is_trivial();
  traits.has_prefer = options.hints;
  if (options.hints) {
    const Hints& hints = model.hints;
    traits.has_dead = hints.dead.has_value();
    traits.has_estimate = hints.estimate.has_value();
    traits.has_bounds = hints.bounds.has_value();
    traits.has_progress = hints.progress && (!traits.folds || progress_survives(program, group, start));
  }
  if (traits.has_progress) {
    const ProgressProof& proof = program.derived<Progress>();
    traits.progress_proved = proof.rises;
    traits.equal_solutions = proof.equal_solutions || (traits.unit_cost && steps_by_one(model));
  }
  return std::make_unique<RulesSpace>(program, traits, start, std::move(group), meter, options);
}

}  // namespace ramify::backend
