// A game as a struct: take one, two or three toothpicks; whoever takes the last one loses.
#include <iostream>
#include <ramify/ramify.hpp>

struct Toothpicks {
  using State = int;
  State size;

  State start() const { return size; }
  static ramify::Outcome outcome(State left) { return left == 0 ? ramify::win : ramify::ongoing; }

  static void moves(State left, auto emit) {
    for (int take = 1; take <= 3 && take <= left; ++take) emit(left - take);
  }
};

int main() {
  const auto verdict = ramify::solve(Toothpicks{6});
  std::cout << "The first player " << (verdict.value.score > 0 ? "wins" : "loses") << " in " << verdict.value.plies
            << " plies, by leaving " << verdict.line.front().next << ".\n";
}
