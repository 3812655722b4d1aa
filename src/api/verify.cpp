// Holds a user's play to the rules.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "api/instance.hpp"
#include "support/text.hpp"

namespace ramify::api {
namespace {

Verified judged(const Problem& problem, Play play) {
  const rules::Program& program = *problem.instance().program;
  const Position end = play.position(play.size());
  Verified verified{problem, std::move(play), false, std::nullopt};
  explaining_faults(problem.instance(), [&] {
    const Outcome outcome = program.outcome(end);
    verified.complete = outcome.over || program.is_goal(end);
    if (outcome.over) verified.winner = winner_name(outcome.score, program.mover(end));
  });
  return verified;
}

}  // namespace

Choices choices(const Problem& problem) { return {problem, problem.moves(problem.start())}; }

Verified verify(const Problem& problem, std::string_view moves) { return judged(problem, problem.replay(moves)); }

Verified verify(const Problem& problem, const std::vector<std::string>& positions) {
  const Instance& instance = problem.instance();
  const auto names = [&](const Position& position, std::size_t i) {
    return instance.notation->names(*instance.program, position, positions[i]);
  };
  if (positions.empty()) throw InputError("--positions needs at least the start");
  if (!names(instance.start, 0)) {
    throw InputError(
        fmt::format("position 1, {}, is not the start, {}", quote(positions[0]), problem.write(instance.start)));
  }
  Play play(instance.start);
  for (std::size_t i = 1; i < positions.size(); ++i) {
    const std::vector<LegalMove> legal = problem.moves(play.position(i - 1));
    const auto move = std::ranges::find_if(legal, [&](const LegalMove& candidate) { return names(candidate.next, i); });
    if (move == legal.end()) {
      throw InputError(
          fmt::format("move {} is not legal: {} from {} to {}", i,
                      legal.empty() && problem.is_game() ? "the game is over, so nothing leads" : "no move leads",
                      quote(positions[i - 1]), quote(positions[i])));
    }
    play.push_back(*move);
  }
  return judged(problem, std::move(play));
}

}  // namespace ramify::api
