#include "plan/game_techniques.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ramify/game/search_pool.hpp>

#include "games/connection_search.hpp"
#include "games/derived_hints.hpp"
#include "games/gravity/solver.hpp"
#include "games/line_search.hpp"
#include "games/nimber_search.hpp"
#include "games/string_search.hpp"
#include "games/sum_search.hpp"
#include "games/winning_sets.hpp"
#include "ground/terms.hpp"
#include "ir/lower.hpp"
#include "rules/analyse/symmetry.hpp"
#include "support/text.hpp"

namespace ramify {
namespace {

using detail::Technique;

// Each is several times what the games of its kind need, and wastes some hundredths of a second if it fails.
constexpr std::uint64_t steps_for_operators = 200'000;
constexpr std::uint64_t steps_for_endings = 500'000;
constexpr std::uint64_t steps_for_scores = 4'000'000;
/// Hex on 8x8 has 2.2 million shortest paths.
constexpr std::uint64_t steps_for_paths = 100'000'000;

/// A search that makes fewer moves than this costs less than the table's cache misses.
constexpr int cheap_moves = 32;
/// A probe for a margin that no ending gives may search the whole game. Few go beyond this one.
constexpr Score widest_useful_margin = 10'000;

/// A technique applies, but not to this question.
class Unsuited : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void require_weak(const Task& task) {
  if (!task.options.weak) throw Unsuited("it would tell only who wins; --weak allows that");
  if (task.options.budget.depth) throw Unsuited("it cannot keep to a depth limit");
}

detail::Points points_of(const rules::Model& model, const games::RunningScore& score) {
  detail::Points points{.mover_offset = model.mover_offset};
  games::insist(score.parts.size() <= detail::Points::most_fields);
  for (const auto& [variable, element, weight] : score.parts)
    add_points(points, model.variables[variable], element, weight);
  points.players_alike = score.players_alike;
  return points;
}

/// How wide a range is left of the start's bounds after a short trial that narrows them from both ends.
Score range_after_trial(const Task& task, const Guidance& guidance) {
  constexpr std::uint64_t effort = 10'000;
  Meter meter({.threads = 1});
  detail::SearchPool pool(rules_kernel(task, meter, &guidance), meter, {});
  Bounds known = detail::intersect(*pool.probe(task.start, {0, 0}, 1), {-INT32_MAX, INT32_MAX});
  for (std::uint64_t probe = 0; probe < 1000 && known.low < known.high && pool.positions() < effort; ++probe) {
    const Score asked = probe % 2 == 0 ? known.high - 1 : known.low;
    known =
        detail::intersect(known, pool.probe(task.start, {asked, asked + 1}, effort - pool.positions()).value_or(known));
  }
  return known.high - known.low;
}

/// A history tells which moves cut off, but not which do so cheaply. So it is tried against the declared order, forward
/// and backward.
detail::MoveOrder best_order(Task task, Guidance guidance, const Meter& meter) {
  task.engine = backend::Engine::vm;
  detail::MoveOrder best = guidance.order;
  Score narrowest = detail::unbounded;
  try {
    for (const Score per_place : {0, -(1 << 10), 1 << 10}) {
      meter.poll();
      guidance.order.per_place = per_place;
      const Score range = range_after_trial(task, guidance);
      if (range < narrowest) best = guidance.order;
      narrowest = std::min(narrowest, range);
    }
  } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch): the search reports a fault or a loop
  }
  return best;
}

}  // namespace

GameTechniques::GameTechniques(const Task& task, Meter& meter)
    : task_(task), model_(task.program->model()), meter_(meter) {
  if (model_.is_scored) {
    attempt(Technique::running_score, "no part of the state was proved only to add to the margin",
            [&] { return use_running_score(); });
  } else if (task.engine == backend::Engine::automatic) {
    if (!attempt(Technique::placement, "it was not proved that a move claims one cell, and a set of cells wins",
                 [&] { return use_placement(); }))
      attempt(Technique::sums, "it was not proved that moves use up cells until a player is stuck",
              [&] { return use_sums(); });
  }
  if (!solver) guide();
}

bool GameTechniques::attempt(Technique technique, const char* objection, const std::function<std::string()>& work) {
  try {
    taken.push_back({technique, work()});
    return true;
  } catch (const rules::TooHard&) {
    declined.push_back({technique, objection});
  } catch (const Unsuited& unsuited) {
    declined.push_back({technique, unsuited.what()});
  }
  return false;
}

const rules::Operators& GameTechniques::operators() const {
  const rules::Operators* found = operators_of(*task_.program, {steps_for_operators, &meter_});
  games::insist(found != nullptr);
  return *found;
}

std::string GameTechniques::use_placement() {
  games::insist(!model_.endings.empty());
  const games::Placement& game =
      placement_.emplace(games::derive_placement(model_, operators(), task_.start, {steps_for_endings, &meter_}));
  const auto mover = static_cast<std::size_t>(game.mover_in(task_.start));
  const games::Stones stones = game.stones_in(task_.start);
  games::insist(
      std::ranges::none_of(game.lines.at(mover), [&](detail::Word line) { return (line & ~stones.at(mover)) == 0; }));
  games::insist(!game.networks.at(mover) || !games::connects(*game.networks.at(mover), stones.at(mover)));
  if (game.supports != decltype(game.supports){}) {
    const auto rack = games::gravity::rack_of(game);
    if (!rack) throw Unsuited("cells need support, but not as in a rack with lines of four or five");
    for (const std::size_t cell : games::CellsOf(stones[0] | stones[1]))
      games::insist((game.supports.at(cell) & ~(stones[0] | stones[1])) == 0);
    const auto read = [&game](const Key& position) {
      std::array<rules::CellSet, 2> discs;
      for (std::size_t player = 0; player < 2; ++player)
        discs.at(player ^ static_cast<std::size_t>(game.mover_in(position)))
            .set_word(0, game.stones_in(position).at(player));
      return discs;
    };
    solver = games::gravity::rack_solver(*rack, read, task_.options.weak, meter_);
    return fmt::format("discs fall down columns and a line of {} wins, so threats, dead discs and pairings decide much",
                       rack->run);
  }
  if (game.networks[0] || game.networks[1]) {
    require_weak(task_);
    if (!games::paths_cross(game, task_.start, {steps_for_paths, &meter_}))
      throw Unsuited("a path wins, but it need not cut the other player's");
    solver = games::connection_solver(game, meter_);
    return "a path wins and cuts the other player's, so virtual connections leave few moves to try";
  }
  solver = games::line_solver(game, task_.options.weak, meter_);
  return fmt::format(
      "a move claims a cell and A has {}, so threats, dead cells, pairings and potentials decide much; {} them",
      counted(game.lines[0].size(), "winning set"),
      counted(games::turns_of(game).size(), "map of the board keeps", "maps of the board keep"));
}

std::string GameTechniques::use_sums() {
  games::insist(games::score_when_stuck(model_, {steps_for_endings, &meter_}) != 0);
  const games::TokenGame& game =
      tokens_.emplace(games::derive_token_rules(model_, operators(), task_.start, {steps_for_endings, &meter_}));
  require_weak(task_);
  std::string reason = "the board falls into parts";
  if (game.is_impartial() && !game.rules().is_misere) {
    solver = std::make_unique<games::NimberSearch>(game, meter_);
    reason += ", and each has a nimber";
  } else {
    solver = std::make_unique<games::SumSearch>(game, meter_);
    if (!game.rules().is_misere)
      reason += game.has_counts() ? ", which have counts of safe moves and canonical values"
                                  : ", and small ones have canonical values";
  }
  return game.symmetry_text().empty() ? reason : reason + "; a part is the same after " + game.symmetry_text();
}

std::string GameTechniques::use_running_score() {
  games::RunningScore found = games::derive_running_score(model_, {steps_for_scores, &meter_});
  const detail::Points points = points_of(model_, found);
  const games::RunningScore& score = score_.emplace(std::move(found));
  if (score.strings && task_.engine == backend::Engine::automatic && !task_.options.budget.depth)
    solver = games::string_solver(*score.strings, points, task_.start, meter_);
  if (solver)
    return "moves cut strings and free coins, as in Dots and Boxes, so a coin is declined only to keep control";
  if (task_.hints && !model_.hints.key.empty()) return "its points are counted, but the hint names the table's entries";
  std::vector<std::string> names;
  names.reserve(score.parts.size() + 1);
  for (const auto& part : score.parts)
    names.push_back(rules::element_name(model_, model_.variables[part.variable], part.element));
  if (score.players_alike) names.emplace_back("the mover");
  return "the table's keys leave out " + join(names, " and ");
}

void GameTechniques::guide() {
  Guidance found{std::make_shared<rules::Model>(model_), declared_points(model_), {}};
  rules::Model& model = *found.model;
  if (!task_.hints) model.hints = {};
  const bool has_key = !model.hints.key.empty();
  if (score_) {
    // A key may tell nothing of a score that the file keeps as state, so only declared points are set apart from it.
    if (!has_key) found.points = points_of(model_, *score_);
    found.order = {.for_again = 1 << 20, .per_point = 1 << 15, .by_cost = true};
    taken.push_back({Technique::move_ordering, "extra turns and points gained come first"});
  } else if (const auto replies = games::varying_replies(*task_.program, task_.start)) {
    games::add_move_count(model);
    found.order = {.per_reply = -(1 << 16), .by_cost = true, .least_effort = 256 * cheap_moves / *replies};

    taken.push_back({Technique::move_ordering, "the move that leaves fewest replies comes first"});
  }
  if (has_key) taken.push_back({Technique::key, "the hint names the table's entries"});
  if (!model.hints.leaps.empty()) taken.push_back({Technique::leaps, "the hint leaves out some moves"});
  rules::keep_leaps(model);
  if (found.order.by_cost) games::add_move_kinds(model);
  if (score_ && score_->reserve && !model.hints.bounds) {
    games::add_bounds(model, *score_);
    taken.push_back({Technique::value_bounds, "the points still to be won are proved to bound the margin"});
  } else if (model.is_scored && !model.hints.bounds) {
    if (const auto most = ir::largest_score(model); most && *most < widest_useful_margin) {
      games::add_bounds(model, *most);
      taken.push_back({Technique::value_bounds, fmt::format("no ending gives a margin of more than {}", *most)});
    }
  }
  try {
    if (model.hints.board == rules::BoardSymmetry::none && model.hints.arrays.empty() && model.board.places() > 0) {
      model.hints.turns = games::proved_turns(model_, operators(), {steps_for_endings, &meter_});
      model.hints.board = rules::BoardSymmetry::named;
      const rules::Symmetry proved = rules::Symmetry::hinted(model);
      const std::size_t maps = proved.names().size();
      // The key is tested only where play can go, and so must be the images that it is asked about.
      if (has_key && proved.keeping(task_.start.data()).names().size() < maps) model.hints.turns = 1;
      if (maps > 1 && model.hints.turns != 1)
        taken.push_back({Technique::symmetry,
                         fmt::format("{} maps of the board are proved to keep the moves and the endings", maps)});
    }
  } catch (const rules::TooHard&) {  // NOLINT(bugprone-empty-catch): there is then none
  }
  if (score_ && score_->reserve) found.order = best_order(task_, found, meter_);
  if (!taken.empty()) guidance = std::move(found);
}

}  // namespace ramify
