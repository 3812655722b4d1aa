// Answers for connect4.rules from the C++ model.
#include <memory>

#include "catalog/connect4/solver.hpp"
#include "catalog/specialists.hpp"

namespace ramify::catalog {
namespace {

class Connect4Specialist final : public Solver {
 public:
  std::optional<detail::Offer> offer(const Task& task) const override {
    return offer_of_model(
        task, Algorithm::alphabeta, "the catalog has a C++ model of this game",
        connect4::fits(task.program->board()) ? "" : "the C++ model does not take a board of this size");
  }

  std::unique_ptr<detail::GameSolver> solver_as_offered(const Task& task, Meter& meter) const override {
    return connect4::fast_solver(*task.program, task.options.weak, meter);
  }
};

}  // namespace

std::shared_ptr<const Solver> connect4_specialist() { return std::make_shared<Connect4Specialist>(); }

}  // namespace ramify::catalog
