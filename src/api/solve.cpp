// Solves a puzzle or a game, and holds the answer to the rules.
#include <stdexcept>
#include <utility>

#include "analysis/backtracking.hpp"
#include "analysis/solutions.hpp"
#include "api/chance.hpp"
#include "api/games.hpp"
#include "api/scale.hpp"
#include "chance/solver.hpp"
#include "notation/play.hpp"
#include "plan/puzzle.hpp"

namespace ramify::api {
namespace {

void reject_misfits(const rules::Program& program, const Request& request, bool all) {
  if (request.proof && (!program.is_game() || program.has_chance()))
    throw InputError("--proof is for games without chance, and " + program.name() + " is not one");
  if (program.has_chance()) {
    if (all) throw InputError("--all cannot handle chance, and " + program.name() + " has a 'roll'");
    reject_with_chance(program, request);
    return;
  }
  if (request.algorithm == Algorithm::expectimax)
    throw InputError("expectimax solves rules with chance, and " + program.name() + " has no 'roll'");
  const bool game = program.is_game();
  const auto reject = [&](bool given, std::string_view what) {
    if (given) throw InputError(std::string(what) + ", and " + program.name() + (game ? " is a game" : " is a puzzle"));
  };
  reject(game && request.any, "--any is for puzzles");
  reject(game && request.shortest, "--shortest is for puzzles");
  reject(game && request.seen != Seen::automatic, "--seen is for puzzles");
  reject(game && request.unique, "--unique is for puzzles");
  reject(game && all, "--all is for puzzles");
  reject(!game && request.each, "--each is for games");
  reject(!game && request.line, "--line is for games");
  reject(!game && request.weak, "--weak is for games");
  if (request.algorithm != Algorithm::automatic && game != (request.algorithm >= Algorithm::minimax)) {
    reject(true, std::string(name_of(request.algorithm)) + (game ? " solves puzzles" : " solves games"));
  }
}

/// Why no sweep can answer the question. Empty if one can.
std::string obstacle_to_scale(const Instance& problem, const Request& request) {
  if (problem.table) return "the table has the answer";
  if (problem.program->is_game()) return "a game is solved in memory; `table build` takes one to disk and to ranks";
  if (detail::runs_at_scale(request.algorithm)) return "";
  return std::string(name_of(request.algorithm)) + " runs in memory; bfs and layered go to disk and to ranks";
}

/// A short solution is never lost to a budget that its search has just used up; a long one counts against it.
Play replayed(const Instance& problem, std::vector<Key> path, Meter& meter) {
  constexpr std::size_t free_moves = 4096;
  const rules::Program& program = *problem.program;
  if (path.empty() || path.front() != problem.start || !program.is_goal(path.back())) {
    throw std::logic_error("a fault in Ramify: its solution does not lead from the start to a goal");
  }
  // Keys in blocks of their own take several times the room, so they go before the labels come.
  const std::size_t words = problem.start.size();
  const std::size_t length = path.size() - 1;
  std::vector<detail::Word> packed;
  packed.reserve(path.size() * words);
  for (const Key& key : std::exchange(path, {})) packed.insert(packed.end(), key.begin(), key.end());
  Play play(problem.start);
  for (const detail::Word* from = packed.data(); play.size() < length; from += words) {
    rules::LegalMove move = moves_along(program, {{from, from + words}, {from + words, from + (2 * words)}}).front();
    if (play.size() >= free_moves) {
      meter.charge(2 * (move.label.size() + (sizeof(detail::Word) * (words + 2))));
      meter.poll();
    }
    play.push_back({std::move(move.label), std::move(move.next), move.cost});
  }
  return play;
}

void transcribe(const Instance& problem, const std::vector<Key>& path, Answer& answer) {
  if (auto own = problem.notation->transcribe(*problem.program, path)) answer.transcript.emplace(own->name, own->value);
}

void fill_in(Answer& answer, const Instance& problem, PuzzleAnswer found, Meter& meter) {
  if (found.status == Status::unsolvable) {
    const std::string remark = problem.notation->remark(*problem.program, problem.start);
    if (!remark.empty()) found.reason += ". " + remark;
  }
  take_over(answer, found);
  answer.at_least = found.at_least;
  if (found.status != Status::solved) return;
  transcribe(problem, found.path, answer);
  answer.play = replayed(problem, std::move(found.path), meter);
  answer.optimal = found.optimal;
}

Play play_of(const Key& start, const ramify::Play& moves) {
  Play play(start);
  for (const rules::LegalMove& move : moves) play.push_back({move.label, move.next, move.cost});
  return play;
}

using Take = std::function<void(const Answer&)>;

/// Hands a solution on, and returns whether more are wanted.
std::function<bool(const ramify::Play&)> lister(Listing& listing, const Instance& task, const Take& take,
                                                std::optional<std::uint64_t> limit, Meter& meter) {
  // A listed solution is held whole, as moves, keys and text.
  constexpr std::size_t bytes_a_listed_move = 512;
  meter.charge(listing.play->size() * (bytes_a_listed_move + (3 * sizeof(detail::Word) * task.start.size())));
  return [&, limit, one = static_cast<const Answer&>(listing)](const ramify::Play& moves) mutable {
    std::vector<Key> path{task.start};
    for (const rules::LegalMove& move : moves) path.push_back(move.next);
    transcribe(task, path, one);
    one.play = play_of(task.start, moves);
    take(one);
    return ++listing.listed != limit;
  };
}

/// The reference interpreter makes the moves, so each solution is held to the rules.
ramify::Play play_of(const Task& task, const analysis::Choices& choices) {
  ramify::Play play;
  for (const std::size_t choice : choices)
    play.push_back(task.program->moves(play.empty() ? task.start : play.back().next).at(choice));
  if (!task.program->is_goal(play.empty() ? task.start : play.back().next))
    throw std::logic_error("a fault in Ramify: its solution does not lead to a goal");
  return play;
}

/// False if backtracking does not suit the puzzle.
bool backtrack(Listing& listing, const Instance& task, const Take& take, std::optional<std::uint64_t> limit,
               std::uint64_t enough, Meter& meter) {
  if (task.table || task.options.algorithm != Algorithm::automatic || meter.budget().depth) return false;
  analysis::Backtracking backtracking(task, meter);
  PuzzleAnswer first;
  first.stats.algorithm = Algorithm::dfs;
  std::optional<analysis::SolutionTree> tree;
  bool suits = true;
  detail::run_metered(first, meter, [&] {
    tree = backtracking.count(enough);
    suits = tree.has_value();
    if (!tree) return;
    if (tree->dropped_dead) detail::assume(first, "dead");
    if (tree->solutions == 0) {
      detail::declare_exhausted(first, tree->dropped_dead);
      return;
    }
    first.status = Status::solved;
    first.optimal = true;
    first.path = {task.start};
    for (const rules::LegalMove& move : play_of(task, tree->first)) {
      first.path.push_back(move.next);
      first.at_least = detail::add_cost(first.at_least, move.cost);
    }
  });
  if (!suits) return false;
  first.stats.why = backtracking.reason();
  fill_in(listing, task, first, meter);
  if (first.status != Status::solved) return true;
  listing.shortest_solutions = std::to_string(tree->solutions);
  detail::run_metered(listing, meter, [&] {
    if (limit == 0) return;
    const auto list = lister(listing, task, take, limit, meter);
    backtracking.list(*tree, [&](const analysis::Choices& choices) {
      return list(play_of(task, choices)) && listing.listed < tree->solutions;
    });
  });
  return true;
}

Answer solve_twice(const Problem& problem, const Request& request) {
  std::vector<Answer> found;
  const Listing listing = solve_all(problem, [&](const Answer& one) { found.push_back(one); }, 2, request);
  Answer answer = listing;  // NOLINT(cppcoreguidelines-slicing): the count may have been cut short
  if (answer.status != Status::solved) return answer;
  answer.play = found.at(0).play;
  answer.transcript = found[0].transcript;
  answer.unique = found.size() == 1;
  if (found.size() > 1) answer.second = found[1].play;
  return answer;
}

Plan plan_for(const Problem& problem, const Request& request, detail::Aim aim, bool at_scale) {
  if (problem.instance().table) throw InputError("a table has its answers already, so there is no search to explain");
  Plan plan(problem);
  run(plan, request, [&](const Instance& task, Meter& meter) {
    detail::Plan only;
    only.plain = aim == detail::Aim::count ? detail::Stage{Algorithm::bfs, "it counts what any roll can reach"}
                                           : detail::Stage{Algorithm::expectimax, chance::why_expectimax};
    plan.details = std::make_shared<const detail::Plan>(
        task.program->has_chance() ? only : task.solver->explain(task, meter, aim, at_scale));
    plan.status = Status::solved;
    plan.stats.algorithm = plan.details->search().algorithm;
    plan.stats.why = plan.details->search().why;
    plan.stats.seconds = meter.seconds();
  });
  return plan;
}

}  // namespace

Plan explain(const Problem& problem, const Request& request) {
  reject_misfits(*problem.instance().program, request, false);
  const bool at_scale = wants_scale(request) && obstacle_to_scale(problem.instance(), request).empty();
  return plan_for(problem, request, detail::Aim::solve, at_scale);
}

Plan explain_count(const Problem& problem, const Request& request) {
  return plan_for(problem, request, detail::Aim::count, wants_scale(request));
}

Answer solve(const Problem& problem, const Request& request) {
  reject_misfits(*problem.instance().program, request, false);
  if (problem.instance().program->has_chance()) return solve_with_chance(problem, request);
  if (request.unique) return solve_twice(problem, request);
  Answer answer(problem);
  answer.from_table = problem.instance().table != nullptr;
  if (problem.is_game()) {
    solve_game(answer, request);
    return answer;
  }
  const std::string obstacle = obstacle_to_scale(problem.instance(), request);
  if (obstacle.empty() && wants_scale(request)) {
    run_at_scale(answer, request, "solve", [&](const Instance& task, Meter& meter, const detail::Job& job) {
      const auto space = task.space(meter);
      auto route = detail::solve_at_scale(*space, task.options, meter, job);
      const scale::Usage usage = route.usage;
      fill_in(answer, task, answer_of(*space, std::move(static_cast<detail::Route&>(route))), meter);
      return usage;
    });
  } else if (works_alone(answer, request, obstacle)) {
    run(answer, request, [&](const Instance& task, Meter& meter) {
      fill_in(answer, task, task.subject().solve_puzzle(task, meter), meter);
    });
  }
  if (obstacle.empty()) advise(answer, request);
  return answer;
}

Listing solve_all(const Problem& problem, const std::function<void(const Answer&)>& take,
                  std::optional<std::uint64_t> limit, const Request& request) {
  reject_misfits(*problem.instance().program, request, true);
  Listing listing{Answer(problem)};
  if (!works_alone(listing, request, "--all lists its solutions from memory")) return listing;
  Request proving = request;
  proving.shortest = true;
  run(listing, proving, [&](const Instance& task, Meter& meter) {
    if (backtrack(listing, task, take, limit, request.unique ? 2 : UINT64_MAX, meter)) return;
    const analysis::Solver solver = task.subject().solve_puzzle;
    const PuzzleAnswer first = solver(task, meter);
    fill_in(listing, task, first, meter);
    if (first.status != Status::solved) return;
    if (!first.optimal) throw InputError("--all needs an algorithm that proves its solution shortest");
    detail::run_metered(listing, meter, [&] {
      const analysis::Solutions solutions(task, first, solver, meter);
      for (const std::string& hint : solutions.assumes()) detail::assume(listing, hint);
      if (!solutions.count() && !limit) {
        throw InputError("moves that cost nothing can go round, so the shortest solutions are endless; give --limit");
      }
      listing.shortest_solutions = solutions.count().value_or("infinite");
      if (limit != 0) solutions.list(lister(listing, task, take, limit, meter));
    });
  });
  return listing;
}

}  // namespace ramify::api
