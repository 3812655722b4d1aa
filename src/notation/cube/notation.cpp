// The notation of `cube` and `pocket`: scrambles, stickers and a timer's lists.
#include <algorithm>
#include <cstddef>
#include <set>

#include "notation/cube/position.hpp"
#include "notation/cube/scramble.hpp"
#include "notation/cube/stickers.hpp"
#include "notation/grid.hpp"
#include "notation/models.hpp"
#include "support/text.hpp"

namespace ramify::cube {
namespace {

using detail::Key;
using notation::Level;
using notation::PositionText;
using rules::Program;

/// The turn as legal moves, where the rules leave some amounts out: R2 is R R in the quarter-turn metric.
std::string spell(unsigned move, const std::vector<rules::LegalMove>& legal) {
  for (unsigned times = 1; times <= 3; ++times) {
    for (unsigned quarters = 1; quarters <= 3; ++quarters) {
      const std::string label = label_of(move - (move % 3) + quarters - 1);
      if (times * quarters % 4 != (move % 3) + 1) continue;
      if (std::ranges::count(legal, label, &rules::LegalMove::label) > 0) return join(std::vector(times, label), " ");
    }
  }
  return label_of(move);
}

/// The pocket cube has no edges.
bool moves_alike(const Cube& one, const Cube& other, Order order) {
  if (order == Order::rubik) return one == other;
  const Pieces these = pieces_of(one, corners());
  const Pieces those = pieces_of(other, corners());
  return these.piece == those.piece && these.turn == those.turn;
}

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

/// Takes a time such as `14.20`, `(1:02.5+)`, `DNF(9.80)` or `9.80[remark]` off a scramble, and the date after it.
void drop_time(Level& level) {
  const std::string_view line = level.text;
  const std::size_t end = std::min(line.size(), line.find_first_of(" \t["));
  const std::string_view time = line.substr(0, end);
  if (!notation::has_only(time, "0123456789.:+=()DNF") || !notation::has_any(time, ".N") || time.size() < 3) return;
  const std::size_t rest = line.substr(end).starts_with('[') ? line.find(']', end) + 1 : end;
  level.title = time;
  level.text = std::string(trim(line.substr(rest, line.find('@', rest) - rest)));
}

class CubeNotation final : public notation::Notation {
 public:
  CubeNotation(notation::RulesFile file, Order order) : Notation(std::move(file)), order_(order) {}

  void read_settings(PositionText /*position*/, rules::Settings& /*settings*/) const override {}

  Key read_start(const Program& program, PositionText position) const override {
    return position ? key_of(program, read_position(*position, order_), order_) : program.start();
  }

  /// A timer puts its statistics above the list.
  std::vector<Level> read_pack(std::string_view text) const override {
    std::vector<Level> levels = notation::split_list(text);
    const auto heading =
        std::ranges::find(levels, "time list:", [](const Level& level) { return lower_case(level.text); });
    if (heading != levels.end()) levels.erase(levels.begin(), heading + 1);
    std::ranges::for_each(levels, drop_time);
    return levels;
  }

  /// Edited rules may have moves of their own, such as slices, which are then not face turns.
  std::string labels(const Program& program, const Key& from, std::string_view moves) const override {
    const std::vector<rules::LegalMove> legal = program.moves(from);
    if (are_labels(legal, moves)) return std::string(moves);
    std::vector<std::string> turns;
    for (const unsigned move : read_scramble(moves, order_).moves) turns.push_back(spell(move, legal));
    return join(turns, " ");
  }

  Key regrip(const Program& program, Key reached, std::string_view moves) const override {
    if (!file().is_usual && are_labels(program.moves(reached), moves)) return reached;
    const Cube held = cube_of(program, reached, order_) * read_scramble(moves, order_).rotation;
    return key_of(program, as_held(held, order_), order_);
  }

  bool is_written(const Program& program, const Key& position, std::string_view text) const override {
    return read_start(program, text) == position;
  }

  std::string write(const Program& program, const Key& position) const override {
    return write_stickers(cube_of(program, position, order_), order_);
  }

  std::vector<std::string> draw(const Program& program, const Key& position, bool colour) const override {
    return draw_net(cube_of(program, position, order_), order_, colour);
  }

  figure::Board board(const Program& /*program*/) const override {
    figure::Board net;
    net.width = 4 * static_cast<std::size_t>(order_);
    net.floor.assign(net.width * 3 * static_cast<std::size_t>(order_), figure::Board::Floor::off);
    for (const figure::Piece& sticker : net_stickers(Cube(), order_))
      net.floor[sticker.squares[0]] = figure::Board::Floor::bare;
    return net;
  }

  std::vector<figure::Piece> pieces(const Program& program, const Key& position) const override {
    return net_stickers(cube_of(program, position, order_), order_);
  }

  std::vector<std::string> describe(const Program& program) const override {
    if (order_ == Order::rubik) return {"Goal: each face in the colour of its centre.", metric_of(rules::Range{1, 3})};
    return {"Goal: each face in one colour. The down-back-left corner stays still and names the colours.",
            metric_of(program.constant("amounts"))};
  }

  std::optional<rules::Setting> transcribe(const Program& program, const std::vector<Key>& path) const override {
    std::vector<std::string> turns;
    for (std::size_t step = 1; step < path.size(); ++step) {
      // Asking the rules would take as long as the search did.
      const Cube before = cube_of(program, path[step - 1], order_);
      const Cube turn = inverse(before) * cube_of(program, path[step], order_);
      unsigned move = 0;
      while (move < move_count && !moves_alike(face_turn(move), turn, order_)) ++move;
      if (move == move_count) return std::nullopt;
      turns.push_back(label_of(move));
    }
    return turns.empty() ? std::nullopt : std::optional(rules::Setting{"turns", join(turns, " ")});
  }

 private:
  bool are_labels(const std::vector<rules::LegalMove>& legal, std::string_view moves) const {
    return !file().is_usual && std::ranges::all_of(ramify::split(moves, " \t\n,"), [&](std::string_view word) {
      return std::ranges::count(legal, word, &rules::LegalMove::label) > 0;
    });
  }

  Order order_;
};

}  // namespace
}  // namespace ramify::cube

namespace ramify::notation {

Shared cube_notation(RulesFile file) {
  return std::make_shared<cube::CubeNotation>(std::move(file), cube::Order::rubik);
}
Shared pocket_notation(RulesFile file) {
  return std::make_shared<cube::CubeNotation>(std::move(file), cube::Order::pocket);
}

}  // namespace ramify::notation
