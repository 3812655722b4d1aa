// Rubik's cube. Its rules are the reference; catalog/cube/ has the model that is fast enough to solve it.
#include <fmt/core.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "catalog/cube/notation.hpp"
#include "catalog/cube/solver.hpp"

namespace ramify::catalog {
namespace {

class CubeEntry final : public cube::Notation {
 public:
  CubeEntry() : Notation(cube::Order::rubik) {}

  std::vector<std::string> explain(const rules::Program& /*program*/) const override {
    return {"Goal: each face in the colour of its centre.",
            "Moves are counted in the face-turn metric (HTM): a quarter or half turn of a face is one."};
  }

  PuzzleAnswer solve_puzzle(const Task& task, Meter& meter) const override {
    if (auto refuted = refute(task)) return std::move(*refuted);
    const Algorithm asked = task.options.algorithm;
    if (asked != Algorithm::automatic && asked != Algorithm::idastar) return Entry::solve_puzzle(task, meter);

    const bool shortest = task.shortest || (asked == Algorithm::idastar && !task.options.any);
    cube::Cube position = cube_of(*task.program, task.start);
    cube::Solver solver(position, meter);
    PuzzleAnswer answer;
    answer.stats.algorithm = Algorithm::idastar;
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
    if (asked == Algorithm::automatic) {
      answer.stats.why = answer.optimal ? "the cube is too large to store"
                                        : "in two phases, for a quick answer; --shortest proves the optimum";
    }
    answer.path = {task.start};
    for (const unsigned move : *solver.moves()) {
      position = position * cube::face_turn(move);
      answer.path.push_back(key_of(*task.program, position));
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

std::shared_ptr<const Entry> cube_entry() { return std::make_shared<CubeEntry>(); }

}  // namespace ramify::catalog
