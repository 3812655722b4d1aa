#include "plan/game.hpp"

#include <ramify/game/choices.hpp>
#include <ramify/game/so_far.hpp>
#include <ramify/plan/game.hpp>
#include <utility>

#include "plan/backward.hpp"
#include "plan/rules_kernel.hpp"

namespace ramify {
namespace {

/// A solver together with the space that it searches.
class OwningSolver final : public detail::ForwardingSolver {
 public:
  OwningSolver(const Task& task, Meter& meter, Stats& stats) : space_(task.space(meter)) {
    const auto backward = [this, &task, &meter] { return solve_backward(*task.program, *space_, meter); };
    solver_ = detail::search_game(*space_, {rules_kernel(task, meter), backward}, task.options, meter, stats);
  }

 private:
  detail::GameSolver& inner() const override { return *solver_; }

  std::unique_ptr<detail::Space> space_;
  std::unique_ptr<detail::GameSolver> solver_;
};

void fill_in(detail::GameSolver& solver, const Task& task, const GameQuestion& question, Meter& meter,
             GameAnswer& answer) {
  const rules::Program& program = *task.program;
  const auto plain =
      backend::open_space(program, task.start, meter, {false, backend::Folding::none, backend::Engine::interpreter});
  const std::vector<rules::LegalMove> legal = program.moves(task.start);
  answer.value = solver.value(task.start);
  answer.has_distances = solver.has_distances() && !task.options.weak;
  if (const auto best = detail::best_move(*plain, solver, task.start, answer.value))
    answer.best = legal[best->move].label;
  if (question.each) {
    for (const detail::Choosing& rated : detail::rate_moves(*plain, solver, task.start)) {
      answer.moves.push_back({legal[rated.move].label, rated.value});
    }
  }
  if (question.line) {
    Key position = task.start;
    for (detail::Choosing& choice : detail::best_line(*plain, solver, meter, task.start)) {
      answer.line.push_back(program.moves(std::exchange(position, std::move(choice.next)))[choice.move]);
    }
  }
  solver.describe(answer);
  answer.status = Status::solved;
}

}  // namespace

std::unique_ptr<detail::GameSolver> game_solver(const Task& task, Meter& meter, Stats& stats) {
  return std::make_unique<OwningSolver>(task, meter, stats);
}

void consult(detail::GameSolver& solver, const Task& task, const GameQuestion& question, Meter& meter,
             GameAnswer& answer) {
  try {
    fill_in(solver, task, question, meter, answer);
  } catch (const detail::Stopped& stopped) {
    answer.status = Status::stopped;
    answer.reason = stopped.what();
    detail::add_bounds_so_far(answer, solver, task.start, task.program->is_scored());
  }
}

}  // namespace ramify
