#include "api/chance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "api/scale.hpp"
#include "chance/census.hpp"
#include "chance/exact.hpp"
#include "table/with_chance.hpp"

namespace ramify::api {
namespace {

constexpr const char* chance_in_memory = "rules with chance are solved in memory";

Prospect published(const chance::Worth& worth, chance::Side side) {
  const auto [probability, expected, tolerance] = chance::prospect_of(worth, side);
  return {probability, expected, tolerance};
}

void take_rating(Answer& answer, const chance::Rating& rating, bool each) {
  const Prospect& prospect = answer.prospect.emplace(published(rating.worth, rating.side));
  const bool hopeless = rating.side == chance::Side::puzzle && prospect.probability == 0;
  answer.status = hopeless ? Status::unsolvable : Status::solved;
  if (hopeless) answer.reason = "no moves and no rolls lead to a goal";
  if (rating.best && !hopeless) answer.best = rating.choices[*rating.best].label;
  if (!each) return;
  answer.moves.emplace();
  for (std::size_t i = 0; i < rating.choices.size(); ++i)
    answer.moves->push_back({rating.choices[i].label, {}, published(rating.worths[i], rating.side)});
}

void answer_from(chance::Solver& solver, Answer& answer, const Instance& task, bool each, Meter& meter) {
  solver.describe(answer);
  const chance::Oracle oracle = [&](const Key& position) { return solver.worth(position); };
  take_rating(answer, chance::rate(*task.program, task.start, oracle), each);
  if (auto exact = chance::exact_prospect(solver, task.start, meter))
    answer.exact = Fractions{std::move(exact->probability), std::move(exact->expected)};
}

/// Runs work that throws `Stopped`, and sets the status if it does not.
void run_to_end(Result& result, const Request& request, const Work& work) {
  if (!works_alone(result, request, chance_in_memory)) return;
  run(result, request, [&](const Instance& task, Meter& meter) {
    detail::run_metered(result, meter, [&] {
      result.status = Status::solved;
      work(task, meter);
    });
  });
}

void take_chance_tally(TableInfo& info, const table::ChanceTally& tally) {
  const Instance& problem = info.problem.instance();
  info.bytes = tally.bytes;
  info.positions = tally.census.positions();
  info.prospect = published(tally.start, chance::side_of(*problem.program, problem.start));
  info.census = std::make_shared<const chance::Census>(tally.census);
}

}  // namespace

void reject_with_chance(const rules::Program& program, const Request& request) {
  const auto reject = [&](bool given, std::string_view what) {
    if (given) throw InputError(fmt::format("{} cannot handle chance, and {} has a 'roll'", what, program.name()));
  };
  reject(request.seen != Seen::automatic, "--seen");
  reject(request.algorithm != Algorithm::automatic && request.algorithm != Algorithm::expectimax,
         name_of(request.algorithm));
  reject(request.any, "--any");
  reject(request.unique, "--unique");
  reject(request.weak, "--weak");
  reject(request.line, "--line");
}

Answer solve_with_chance(const Problem& problem, const Request& request) {
  Answer answer(problem);
  answer.from_table = problem.instance().table != nullptr;
  run_to_end(answer, request, [&](const Instance& task, Meter& meter) {
    if (task.table) {
      const chance::Oracle oracle = task.subject().open_oracle(task, meter, answer);
      take_rating(answer, chance::rate(*task.program, task.start, oracle), request.each);
      return;
    }
    chance::Solver solver(task, meter);
    answer_from(solver, answer, task, request.each, meter);
  });
  return answer;
}

Analysis analyze_with_chance(const Problem& problem, const Request& request) {
  Answer answer(problem);
  Analysis analysis(problem);
  run_to_end(answer, request, [&](const Instance& task, Meter& meter) {
    Task plain = static_cast<const Task&>(task);
    plain.hints = false;  // So that the counts are of real positions.
    chance::Solver solver(plain, meter);
    answer_from(solver, answer, task, true, meter);
    analysis.census = std::make_shared<const chance::Census>(chance::census_of(solver));
  });
  take_over(analysis, answer);
  if (answer.status == Status::unsolvable) {
    analysis.status = Status::solved;
    analysis.reason.clear();
  }
  analysis.start = std::move(answer);
  return analysis;
}

void build_table_with_chance(TableInfo& info, const std::string& notation, const Request& request) {
  run_to_end(info, request, [&](const Instance& task, Meter& meter) {
    take_chance_tally(info, table::build_with_chance(task, notation, info.file, meter, info));
  });
}

void verify_table_with_chance(TableInfo& info, const Request& request) {
  run_to_end(info, request, [&](const Instance& task, Meter& meter) {
    take_chance_tally(info, table::verify_with_chance(task.table->table, meter, info));
    info.exhaustive = info.assumes.empty();
  });
}

void add_prospect(Json& json, const Prospect& prospect) {
  json["probability"] = prospect.probability;
  json["expected"] = or_null(prospect.expected);
  json["tolerance"] = prospect.tolerance;
}

void add_prospects(Json& json, const Answer& answer) {
  const Instance& problem = answer.problem.instance();
  if (problem.program->is_game()) json["mover"] = player_name(problem.program->mover(problem.start));
  for (const char* field : {"probability", "expected", "tolerance", "exact", "best"}) json[field] = nullptr;
  if (answer.status == Status::stopped || !answer.prospect) return;
  add_prospect(json, *answer.prospect);
  if (answer.exact)
    json["exact"] = {{"probability", answer.exact->probability}, {"expected", or_null(answer.exact->expected)}};
  json["best"] = or_null(answer.best);
  if (!answer.moves) return;
  json["moves"] = Json::array();
  for (const MoveValue& rated : *answer.moves)
    add_prospect(json["moves"].emplace_back(Json{{"move", rated.move}}), rated.prospect);
}

void add_census(Json& json, const chance::Census& census, bool game) {
  json.update({{"positions", census.positions()}, {"finite", census.finite}});
  if (game) {
    json.update({{"ahead", census.good}, {"even", census.between}, {"behind", census.bad}});
    return;
  }
  json.update({{"certain", census.good},
               {"uncertain", census.between},
               {"dead_ends", census.bad},
               {"hardest", or_null(census.hardest)}});
}

void add_outcomes(Json& json, const Problem& problem) {
  Json moves = Json::array();
  Json outcomes = Json::array();
  for (const chance::Choice& choice : chance::choices_at(*problem.instance().program, problem.start())) {
    moves.push_back(choice.label);
    Json& list = outcomes.emplace_back(Json::array());
    for (const rules::LegalMove& outcome : choice.outcomes) {
      list.push_back(
          {{"label", outcome.label},
           {"probability", static_cast<double>(outcome.odds.weight) / static_cast<double>(outcome.odds.total)},
           {"fraction", chance::probability_of(outcome.odds).get_str()},
           {"position", problem.write(outcome.next)}});
    }
  }
  json["moves"] = std::move(moves);
  json["outcomes"] = std::move(outcomes);
}

}  // namespace ramify::api
