// The compiled API: rules as text, a pack of levels, and a solution for each.
#include <iostream>
#include <ramify/api/api.hpp>

namespace api = ramify::api;

constexpr const char* stairs = R"(puzzle stairs
param top = 10
state step : 0..top = 0
move climb(by in [2, 3]) if step + by <= top:
    step += by
goal step == top
)";

int main() {
  try {
    const api::Rules rules = api::Context().load_text(stairs);
    for (const api::LevelText& level : rules.split("7\n1\n12\n")) {
      const api::Answer answer = api::solve(rules.bind(level.text));
      if (answer.play) {
        std::cout << level.text << ": " << answer.play->size() << " moves\n";
      } else {
        std::cout << api::to_json(answer) << '\n';
      }
    }
  } catch (const ramify::InputError& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
