// The 2x2x2 cube: the notation of the larger one, and the general engines.
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "catalog/cube/notation.hpp"

namespace ramify::catalog {
namespace {

std::string metric_of(const rules::Value& amounts) {
  std::set<rules::Int> quarters;
  for (rules::Int i = 0; i < amounts.size(); ++i) quarters.insert(amounts[i].number());
  if (quarters == std::set<rules::Int>{1, 2, 3}) {
    return "Moves are counted in the face-turn metric (HTM): a quarter or half turn of a face is one.";
  }
  if (quarters == std::set<rules::Int>{1, 3}) {
    return "Moves are counted in the quarter-turn metric (QTM): a half turn is two.";
  }
  return "A move turns a face clockwise by a number of quarters that is listed in amounts.";
}

class PocketEntry final : public cube::Notation {
 public:
  PocketEntry() : Notation(cube::Order::pocket) {}

  std::vector<std::string> explain(const rules::Program& program) const override {
    return {"Goal: each face in one colour. The down-back-left corner stays still and names the colours.",
            metric_of(program.constant("amounts"))};
  }

  PuzzleAnswer solve_puzzle(const Task& task, Meter& meter) const override {
    if (auto refuted = refute(task)) return std::move(*refuted);
    return Entry::solve_puzzle(task, meter);
  }
};

}  // namespace

std::shared_ptr<const Entry> pocket_entry() { return std::make_shared<PocketEntry>(); }

}  // namespace ramify::catalog
