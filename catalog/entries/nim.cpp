// Nim: a position is its piles, in any order. Who wins follows from Bouton's theorem.
#include "heaps/nim.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "catalog/catalog.hpp"
#include "catalog/notation.hpp"
#include "rules/model/model.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

/// Sorted, and without the empty piles.
std::vector<rules::Int> piles_in(std::string_view text) {
  std::vector<rules::Int> piles = read_amounts(text, "pile", 0);
  std::erase(piles, 0);
  std::ranges::sort(piles);
  return piles;
}

std::vector<heaps::Heap> piles_of(const rules::Program& program, const Key& position) {
  const rules::Value held = program.get(position, "pile");
  std::vector<heaps::Heap> piles(static_cast<std::size_t>(held.size()));
  for (rules::Int at = 0; heaps::Heap & pile : piles) pile = static_cast<heaps::Heap>(held[at++].number());
  return piles;
}

/// Each counter is a move.
bool has_too_many_moves(const Task& task) {
  heaps::Heap moves = 0;
  for (const heaps::Heap pile : piles_of(*task.program, task.start))
    moves += std::min<heaps::Heap>(pile, rules::most_moves + 1);
  return moves > rules::most_moves;
}

class Bouton final : public detail::GameSolver {
 public:
  explicit Bouton(const rules::Program& program) : program_(program), misere_(program.constant("misere").truth()) {}

  static bool suits(const Task& task) { return task.options.weak && task.options.algorithm == Algorithm::automatic; }

  Value value(const Key& position) override {
    return {heaps::wins_nim(piles_of(program_, position), misere_) ? 1 : -1, 0};
  }
  bool has_distances() const override { return false; }
  void describe(Result& result) const override { result.stats.why = "Bouton's theorem decides Nim"; }

  /// Without listing the moves. In a lost position all are alike, so it is the first.
  std::optional<std::string> best(const Key& position) const {
    const std::vector<heaps::Heap> piles = piles_of(program_, position);
    const auto first = std::ranges::find_if(piles, [](heaps::Heap pile) { return pile > 0; });
    if (first == piles.end()) return std::nullopt;
    const heaps::NimMove any{static_cast<std::size_t>(first - piles.begin()), 1};
    const auto [pile, taken] = heaps::winning_nim_move(piles, misere_).value_or(any);
    return fmt::format("take {} from pile {}", taken, pile + 1);
  }

 private:
  const rules::Program& program_;
  bool misere_;
};

class Nim final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    set_amounts("piles", position, settings, "pile", 0);
  }

  bool names(const rules::Program& program, const Key& position, std::string_view text) const override {
    return piles_in(write(program, position)) == piles_in(text == "()" ? "0" : text);
  }

  std::string write(const rules::Program& program, const Key& position) const override {
    return write_amounts(program.get(position, "pile"));
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool /*colour*/) const override {
    return {write(program, position)};
  }

  std::vector<std::string> explain(const rules::Program& program) const override {
    return {"A move takes any number from one pile. " + last_one_rule(program)};
  }

  std::unique_ptr<detail::GameSolver> solver(const Task& task, Meter& meter, Stats& stats) const override {
    return Bouton::suits(task) ? std::make_unique<Bouton>(*task.program) : Entry::solver(task, meter, stats);
  }

  GameAnswer solve_game(const Task& task, const GameQuestion& question, Meter& meter) const override {
    if (!Bouton::suits(task) || question.each || question.line) {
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
    GameAnswer answer = Entry::solve_game(task, question, meter);
    if (answer.status == Status::stopped && !task.options.weak) answer.reason += "; --weak gives the winner at once";
    return answer;
  }
};

}  // namespace

std::shared_ptr<const Entry> nim_entry() { return std::make_shared<Nim>(); }

}  // namespace ramify::catalog
