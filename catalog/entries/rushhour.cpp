// Rush Hour's boards, and the way from its rules to the C++ model and back.
#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <ramify/model/model_space.hpp>
#include <ramify/puzzle/search.hpp>
#include <utility>

#include "catalog/entry.hpp"
#include "catalog/rushhour/lot.hpp"
#include "catalog/rushhour/model.hpp"
#include "plan/puzzle.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace rushhour {
namespace {

using rules::Int;
using rules::Program;

bool counts_steps(const Program& program) { return program.constant("metric") == program.constant("steps"); }

bool fits_model(const Program& program) {
  return std::cmp_less_equal(std::max(program.board().width(), program.board().height()), Model::most_side) &&
         std::cmp_less_equal(program.constant("cars").size(), Model::most_cars);
}

/// The C++ model of a position of the rules. Its cars are in the same order, and so are its moves.
Model model_of(const Program& program, const Key& position) {
  const rules::Board& board = program.board();
  const rules::Value at = program.get(position, "at");
  Model model{.lanes = {}, .walls = board.marked("x").word(0), .single_steps = counts_steps(program)};
  for (Int car = 0; car < at.size(); ++car) {
    const rules::CellSet parked = program.constant("parked")[car].cells();
    const rules::Point ahead = program.constant("ahead")[car].point();
    const rules::Point corner = board.point(parked.places().front());
    const Int parked_at = ahead.x != 0 ? corner.x : board.height() - 1 - corner.y;
    Model::Lane lane;
    for (Int offset = -parked_at;; ++offset) {
      const rules::CellSet body = board.shift(parked, {offset * ahead.x, offset * ahead.y});
      if (body.size() < parked.size()) break;
      lane.bodies[lane.places++] = body.word(0);
    }
    if (parked == board.marked("A")) model.red = model.lanes.size();
    model.first |= static_cast<Model::State>(parked_at + at[car].number()) << (3 * car);
    model.lanes.push_back(lane);
  }
  return model;
}

Key position_of(const Program& program, const Key& start, const Model& model, Model::State state) {
  const rules::Value before = program.get(start, "at");
  std::vector<rules::Value> at;
  for (std::size_t car = 0; car < model.lanes.size(); ++car) {
    const auto moved = static_cast<Int>(Model::place_of(state, car) - Model::place_of(model.first, car));
    at.emplace_back(before[static_cast<Int>(car)].number() + moved);
  }
  return program.with(start, "at", std::move(at));
}

class RushHour final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    if (position) settings[""] = read_lot(*position);
    if (settings.contains("lot")) settings["lot"] = read_lot(settings["lot"]);
  }

  std::vector<Level> split(std::string_view text) const override { return split_lots(text); }

  /// Where each cell is a move, `A+3` is three of them.
  std::string labels(const Program& program, const Key& /*from*/, std::string_view moves) const override {
    if (!counts_steps(program)) return std::string(moves);
    std::vector<std::string> steps;
    for (const std::string_view move : ramify::split(moves, " \t\n,")) {
      const Int cells = move.size() == 3 ? parse_integer(move.substr(2)).value_or(0) : 0;
      if (cells < 1) steps.emplace_back(move);
      for (Int step = 0; step < cells; ++step) steps.push_back(fmt::format("{}1", move.substr(0, 2)));
    }
    return join(steps, " ");
  }

  bool names(const Program& program, const Key& position, std::string_view text) const override {
    return read_lot(text) == read_lot(write(program, position));
  }

  std::string write(const Program& program, const Key& position) const override {
    std::vector<std::string> rows;
    for (const std::vector<std::string>& marks : program.show(position).rows) rows.push_back(join(marks, ""));
    std::string text = join(rows, rows.size() == rows[0].size() ? "" : "/");
    std::ranges::replace(text, '.', 'o');
    return text;
  }

  std::vector<std::string> explain(const Program& program) const override {
    return {fmt::format("Goal: the red car, A, touches the right edge. A move slides one car {}; + is right or down.",
                        counts_steps(program) ? "one cell" : "any distance")};
  }

  PuzzleAnswer solve_puzzle(const Task& task, Meter& meter) const override {
    if (task.engine != backend::Engine::automatic || !fits_model(*task.program))
      return Entry::solve_puzzle(task, meter);
    const Model model = model_of(*task.program, task.start);
    const detail::ModelSpace space(model);
    PuzzleAnswer answer = answer_of(space, detail::search_puzzle(space, task.options, meter));
    for (Key& key : answer.path) key = position_of(*task.program, task.start, model, key[0]);
    return answer;
  }
};

}  // namespace
}  // namespace rushhour

std::shared_ptr<const Entry> rushhour_entry() { return std::make_shared<rushhour::RushHour>(); }

}  // namespace ramify::catalog
