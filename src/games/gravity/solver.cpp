#include "games/gravity/solver.hpp"

#include <algorithm>

#include "games/gravity/model.hpp"
#include "games/model_solver.hpp"

namespace ramify::games::gravity {
namespace {

template <class Bits, unsigned Run>
std::unique_ptr<detail::GameSolver> solver_for(const Rack& rack, ReadDiscs read, bool weak, detail::Meter& meter) {
  const auto position = [read = std::move(read)](const Model<Bits, Run>& model, const detail::Key& key) {
    const auto bits_of = [&board = model.board()](const rules::CellSet& discs) {
      Bits bits = 0;
      for (const std::size_t place : discs.places())
        bits |= board.cell(static_cast<int>(place) % board.width,
                           board.height - 1 - (static_cast<int>(place) / board.width));
      return bits;
    };
    const auto [mine, theirs] = read(key);
    return model.position(bits_of(mine), bits_of(theirs));
  };
  return std::make_unique<ModelSolver<Model<Bits, Run>>>(Model<Bits, Run>(rack.width, rack.height), position, "rack",
                                                         weak, 0, meter);
}

std::vector<Word> lines_of(const Rack& rack) {
  std::vector<Word> lines;
  for (const auto& [right, down] : {std::pair{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
    for (int place = 0; place < rack.width * rack.height; ++place) {
      const int last_x = (place % rack.width) + ((rack.run - 1) * right);
      if (last_x < 0 || last_x >= rack.width || (place / rack.width) + ((rack.run - 1) * down) >= rack.height) continue;
      Word& line = lines.emplace_back();
      for (int k = 0; k < rack.run; ++k) line |= Word{1} << (place + (k * (right + (down * rack.width))));
    }
  }
  std::ranges::sort(lines);
  return lines;
}

}  // namespace

/// Each run has code of its own. A shorter one is won in a few moves, and a longer one is seldom played.
bool Rack::fits() const {
  return run == 4 ? Board<Wide, 4>::fits(width, height) : run == 5 && Board<Wide, 5>::fits(width, height);
}

std::optional<Rack> rack_of(const Placement& game) {
  const auto [width, height] = game.rectangle;
  if (game.lines[0].empty() || game.lines[0] != game.lines[1] || game.when_full != 0) return std::nullopt;
  const Rack rack{static_cast<int>(width), static_cast<int>(height), size_of(game.lines[0][0])};
  if (!rack.fits() || size_of(game.cells) != rack.width * rack.height || game.lines[0] != lines_of(rack))
    return std::nullopt;
  for (const std::size_t cell : CellsOf(game.cells)) {
    if (game.supports.at(cell) != (cell + width < width * height ? bit(cell + width) : 0)) return std::nullopt;
  }
  return rack;
}

std::unique_ptr<detail::GameSolver> rack_solver(const Rack& rack, ReadDiscs read, bool weak, detail::Meter& meter) {
  const bool is_narrow = Board<Narrow>::fits(rack.width, rack.height);
  const auto narrow = rack.run == 4 ? solver_for<Narrow, 4> : solver_for<Narrow, 5>;
  const auto wide = rack.run == 4 ? solver_for<Wide, 4> : solver_for<Wide, 5>;
  return (is_narrow ? narrow : wide)(rack, std::move(read), weak, meter);
}

}  // namespace ramify::games::gravity
