// Connect Four's C++ model: its proofs, leaps and keys against plain play.
#include <gtest/gtest.h>

#include <ramify/model/model_space.hpp>
#include <random>
#include <vector>

#include "games/agreement.hpp"
#include "games/gravity/model.hpp"

namespace ramify::games::gravity {
namespace {

/// The model from a position late in a random game in which nobody overlooks a win.
template <class Bits>
struct Ending : Model<Bits> {
  using State = typename Model<Bits>::State;
  State from{};

  Ending(int width, int height, int empty, std::mt19937& random) : Model<Bits>(width, height) {
    while (count(from.mine | from.theirs) < (width * height) - empty) {
      std::vector<State> quiet;
      this->moves(from, [&](const State& next) {
        if (!this->outcome(next).over && this->ratings(next).low != win_in(1)) quiet.push_back(next);
      });
      from = quiet.empty() ? State{} : quiet[random() % quiet.size()];
    }
  }

  State start() const { return from; }
};

template <class Bits>
void expect_endings_agree(int width, int height, int games, const detail::Trial& trial = {}) {
  std::mt19937 random(static_cast<unsigned>((100 * width) + height));
  for (int game = 0; game < games; ++game) {
    const Ending<Bits> ending(width, height, 13, random);
    detail::expect_agreement(detail::ModelSpace(ending), detail::model_kernel(ending), trial);
  }
}

TEST(Connect4, AgreesInEveryPositionOfEndings) {
  for (const auto& [width, height] : {std::pair{4, 4}, {5, 4}, {5, 5}, {7, 6}, {6, 7}, {8, 7}, {4, 15}}) {
    SCOPED_TRACE(testing::Message() << width << 'x' << height);
    expect_endings_agree<Narrow>(width, height, width == 4 ? 1 : 6);
  }
  expect_endings_agree<Wide>(9, 7, 3);
  expect_endings_agree<Wide>(10, 6, 3);
}

TEST(Connect4, ThreadsSolveSmallBoards) {
  // From John Tromp's table of outcomes: 6x4 goes to the second player, and 5x5 is drawn.
  for (const std::size_t table_bytes : {std::size_t{1} << 15, SIZE_MAX}) {
    const auto value = [&](int width, int height) {
      const Model<Narrow> model(width, height);
      detail::Meter meter({.threads = 6});
      detail::AlphaBeta search(detail::model_kernel(model), meter, false, {table_bytes, 16, 16});
      return search.value(detail::key_of<Model<Narrow>>({}));
    };
    EXPECT_EQ(value(6, 4), (Value{-1, 24}));
    EXPECT_EQ(value(5, 5), Value{});
  }
}

}  // namespace
}  // namespace ramify::games::gravity
