// Answers for connect4.rules from the C++ model.
#include <memory>

#include "catalog/specialists.hpp"
#include "games/gravity/solver.hpp"

namespace ramify::catalog {
namespace {

class Connect4Specialist final : public Solver {
 public:
  std::optional<detail::Offer> offer(const Task& task) const override {
    return offer_of_model(task, Algorithm::alphabeta, "the catalog has a C++ model of this game",
                          rack_of(*task.program).fits() ? "" : "the C++ model does not take a board of this size");
  }

  std::unique_ptr<detail::GameSolver> solver_as_offered(const Task& task, Meter& meter) const override {
    const auto read = [&program = *task.program](const Key& position) {
      const rules::Value discs = program.get(position, "discs");
      return std::array{discs[program.mover(position)].cells(), discs[1 - program.mover(position)].cells()};
    };
    return games::gravity::rack_solver(rack_of(*task.program), read, task.options.weak, meter);
  }

 private:
  static games::gravity::Rack rack_of(const rules::Program& program) {
    return {static_cast<int>(program.board().width()), static_cast<int>(program.board().height()), 4};
  }
};

}  // namespace

std::shared_ptr<const Solver> connect4_specialist() { return std::make_shared<Connect4Specialist>(); }

}  // namespace ramify::catalog
