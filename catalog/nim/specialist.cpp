// Answers for nim.rules from Bouton's theorem, where only the winner is wanted.
#include <fmt/format.h>

#include <algorithm>

#include "catalog/nim/bouton.hpp"
#include "catalog/specialists.hpp"
#include "rules/model/model.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

constexpr std::string_view why_bouton = "Bouton's theorem decides Nim";

std::vector<heaps::Heap> piles_of(const rules::Program& program, const Key& position) {
  const rules::Value held = program.get(position, "pile");
  std::vector<heaps::Heap> piles(static_cast<std::size_t>(held.size()));
  for (rules::Int at = 0; heaps::Heap & pile : piles) pile = static_cast<heaps::Heap>(held[at++].number());
  return piles;
}

bool is_limited(const Task& task) { return task.program->constant("most").number() > 0; }

/// Each counter is a move.
bool has_too_many_moves(const Task& task) {
  if (is_limited(task)) return false;
  heaps::Heap moves = 0;
  for (const heaps::Heap pile : piles_of(*task.program, task.start))
    moves += std::min<heaps::Heap>(pile, rules::most_moves + 1);
  return moves > rules::most_moves;
}

class Bouton final : public detail::GameSolver {
 public:
  explicit Bouton(const rules::Program& program) : program_(program), misere_(program.constant("misere").truth()) {}

  Value value(const Key& position) override {
    return {nim::wins_nim(piles_of(program_, position), misere_) ? 1 : -1, 0};
  }
  bool has_distances() const override { return false; }
  void describe(Result& result) const override { result.stats.why = why_bouton; }

  /// Without listing the moves. In a lost position all are alike, so it is the first.
  std::optional<std::string> best(const Key& position) const {
    const std::vector<heaps::Heap> piles = piles_of(program_, position);
    const auto first = std::ranges::find_if(piles, [](heaps::Heap pile) { return pile > 0; });
    if (first == piles.end()) return std::nullopt;
    const nim::NimMove any{static_cast<std::size_t>(first - piles.begin()), 1};
    const auto [pile, taken] = nim::winning_nim_move(piles, misere_).value_or(any);
    return fmt::format("take {} from pile {}", taken, pile + 1);
  }

 private:
  const rules::Program& program_;
  bool misere_;
};

class NimSpecialist final : public Solver {
 public:
  std::optional<detail::Offer> offer(const Task& task) const override {
    if (task.options.weak && !is_limited(task)) return detail::Offer{.reason = std::string(why_bouton)};
    return detail::Offer{.fit = detail::Offer::Fit::none,
                         .reason = is_limited(task) ? "Bouton's theorem needs moves that take any number"
                                                    : "Bouton's theorem gives no distances; --weak needs none"};
  }

  std::unique_ptr<detail::GameSolver> solver_as_offered(const Task& task, Meter& /*meter*/) const override {
    return std::make_unique<Bouton>(*task.program);
  }

  GameAnswer solve_game(const Task& task, const GameQuestion& question, Meter& meter) const override {
    if (!specialist_stage(task) || question.each || question.line) {
      if (!has_too_many_moves(task)) return search(task, question, meter);
      throw InputError(
          fmt::format("these piles are past the limit of {} moves from one position; --weak alone gives "
                      "the winner and the best move for any piles",
                      with_commas(rules::most_moves)));
    }
    GameAnswer answer;
    detail::run_metered(answer, meter, [&] {
      Bouton theorem(*task.program);
      answer.value = theorem.value(task.start);
      answer.has_distances = false;
      answer.best = theorem.best(task.start);
      theorem.describe(answer);
      answer.status = Status::solved;
    });
    return answer;
  }

 private:
  GameAnswer search(const Task& task, const GameQuestion& question, Meter& meter) const {
    GameAnswer answer = Solver::solve_game(task, question, meter);
    if (answer.status == Status::stopped && !task.options.weak && !is_limited(task))
      answer.reason += "; --weak gives the winner at once";
    return answer;
  }
};

}  // namespace

std::shared_ptr<const Solver> nim_specialist() { return std::make_shared<NimSpecialist>(); }

}  // namespace ramify::catalog
