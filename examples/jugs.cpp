// A puzzle as a struct: measure 4 litres with jugs of 3 and 5.
#include <algorithm>
#include <iostream>
#include <ramify/ramify.hpp>

struct Jugs {
  struct State {
    int small, large;
  };

  static State start() { return {0, 0}; }
  static bool is_goal(State s) { return s.large == 4; }

  static void moves(State s, auto emit) {
    const int up = std::min(s.small, 5 - s.large);
    const int down = std::min(s.large, 3 - s.small);
    emit({3, s.large}, {"fill the small jug"});
    emit({s.small, 5}, {"fill the large jug"});
    emit({0, s.large}, {"empty the small jug"});
    emit({s.small, 0}, {"empty the large jug"});
    emit({s.small - up, s.large + up}, {"pour small into large"});
    emit({s.small + down, s.large - down}, {"pour large into small"});
  }
};

int main() {
  const auto solution = ramify::solve(Jugs{});
  for (const ramify::Move& move : solution.moves) std::cout << move.label << '\n';
  std::cout << solution.moves.size() << " moves\n";
}
