// Answers for cube.rules from the C++ model. Either cube is first tested for a twist that no turns undo.
#include <fmt/format.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "catalog/cube/solver.hpp"
#include "catalog/specialists.hpp"
#include "notation/cube/position.hpp"

namespace ramify::catalog {
namespace {

/// All that the pocket cube needs.
class Impossibility : public Solver {
 public:
  explicit Impossibility(cube::Order order) : order_(order) {}

  std::optional<detail::Offer> offer(const Task& task) const override {
    if (flaw_of(task).empty()) return std::nullopt;
    return detail::Offer{.reason = "no turns undo how the pieces lie", .algorithm = task.options.algorithm};
  }

  PuzzleAnswer solve_as_offered(const Task& task, Meter& /*meter*/) const override {
    PuzzleAnswer answer;
    answer.status = Status::unsolvable;
    answer.reason = flaw_of(task);
    return answer;
  }

 private:
  std::string flaw_of(const Task& task) const {
    return impossibility(cube_of(*task.program, task.start, order_), order_);
  }

  cube::Order order_;
};

class CubeSpecialist final : public Impossibility {
 public:
  CubeSpecialist() : Impossibility(cube::Order::rubik) {}

  std::optional<detail::Offer> offer(const Task& task) const override {
    return Impossibility::offer(task).value_or(
        detail::Offer{.reason = "the cube is too large to store", .algorithm = Algorithm::idastar});
  }

  PuzzleAnswer solve_as_offered(const Task& task, Meter& meter) const override {
    if (Impossibility::offer(task)) return Impossibility::solve_as_offered(task, meter);
    const Algorithm asked = task.options.algorithm;
    const bool shortest = task.shortest || (asked == Algorithm::idastar && !task.options.any);
    cube::Cube position = cube_of(*task.program, task.start, cube::Order::rubik);
    cube::Solver solver(position, meter);
    PuzzleAnswer answer;
    detail::run_metered(answer, meter, [&] {
      solver.run(shortest);
      answer.status = Status::solved;
    });
    answer.at_least = solver.at_least();
    if (answer.status != Status::solved) {
      if (solver.moves())
        answer.reason += fmt::format("; a solution of {} moves is {}", solver.moves()->size(), spell(*solver.moves()));
      return answer;
    }
    answer.optimal = solver.is_optimal();
    if (asked == Algorithm::automatic && !answer.optimal)
      answer.stats.why = "in two phases, for a quick answer; --shortest proves the optimum";
    answer.path = {task.start};
    for (const unsigned move : *solver.moves()) {
      position = position * cube::face_turn(move);
      answer.path.push_back(cube::key_of(*task.program, position, cube::Order::rubik));
    }
    return answer;
  }

 private:
  static std::string spell(const std::vector<unsigned>& moves) {
    std::string text;
    for (const unsigned move : moves) text += (text.empty() ? "" : " ") + cube::label_of(move);
    return text;
  }
};

}  // namespace

std::shared_ptr<const Solver> cube_specialist() { return std::make_shared<CubeSpecialist>(); }
std::shared_ptr<const Solver> pocket_specialist() { return std::make_shared<Impossibility>(cube::Order::pocket); }

}  // namespace ramify::catalog
