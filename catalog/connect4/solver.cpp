#include "catalog/connect4/solver.hpp"

#include <ramify/game/alphabeta.hpp>
#include <ramify/game/space_adapter.hpp>
#include <ramify/model/model_space.hpp>

#include "catalog/connect4/model.hpp"

namespace ramify::connect4 {
namespace {

using detail::Key;
using detail::Pause;
using detail::SearchState;

#ifdef __x86_64__
template <class Bits>
[[gnu::flatten, gnu::target("avx2,bmi,bmi2,popcnt")]] Pause advance_with_avx2(const Model<Bits>& model,
                                                                              SearchState& probe) {
  return detail::advance_probe(model, probe);
}
#endif

template <class Bits>
detail::AlphaBetaKernel kernel_for(const Model<Bits>& model) {
  detail::AlphaBetaKernel kernel = detail::model_kernel(model);
  kernel.assumes.clear();  // The model's abilities are theorems about the game, not a user's hints.
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    kernel.advance = [&model](SearchState& probe) { return advance_with_avx2(model, probe); };
  }
#endif
  return kernel;
}

/// Takes the rules' positions.
template <class Bits>
class FastSolver final : public detail::ForwardingSolver {
 public:
  FastSolver(const rules::Program& program, bool weak, detail::Meter& meter)
      : program_(program),
        model_(static_cast<int>(program.board().width()), static_cast<int>(program.board().height())),
        search_(kernel_for(model_), meter, weak) {}

 private:
  detail::GameSolver& inner() const override { return search_; }

  Key translate(const Key& position) const override {
    const rules::Value discs = program_.get(position, "discs");
    const auto bits_of = [&](int player) {
      Bits bits = 0;
      for (const std::size_t place : discs[player].cells().places()) {
        const rules::Point cell = program_.board().point(place);
        bits |= model_.board().cell(static_cast<int>(cell.x), static_cast<int>(cell.y));
      }
      return bits;
    };
    const int mover = program_.mover(position);
    return detail::key_of<Model<Bits>>(model_.position(bits_of(mover), bits_of(1 - mover)));
  }

  const rules::Program& program_;
  Model<Bits> model_;
  mutable detail::AlphaBeta search_;
};

}  // namespace

bool fits(const rules::Board& board) { return Board<Wide>::fits(board.width(), board.height()); }

std::unique_ptr<detail::GameSolver> fast_solver(const rules::Program& program, bool weak, detail::Meter& meter) {
  const auto width = program.board().width();
  const auto height = program.board().height();
  if (Board<Narrow>::fits(width, height)) return std::make_unique<FastSolver<Narrow>>(program, weak, meter);
  return std::make_unique<FastSolver<Wide>>(program, weak, meter);
}

}  // namespace ramify::connect4
