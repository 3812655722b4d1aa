// Checks the declarations about the board: its shape, its walls and its symmetries.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "rules/check/check.hpp"
#include "rules/model/layouts.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

bool is_call(const Node& call, std::string_view name, std::size_t count) {
  return call.kind == Node::Kind::call && call.parts[0].text == name && call.parts.size() == count + 1;
}

void make_board(ExpressionChecker& checker, const Node& call) {
  Model& model = checker.model();
  const auto number = [&](std::size_t at, std::string_view what, Type type = {}) {
    const Expr given = checker.check(call.parts[at], type, what);
    model.board_from_level = model.board_from_level || given.from_level;
    return checker.constant_value(given, what).number();
  };
  const auto text = [&](std::size_t at = 1, std::string_view what = "the picture") {
    const auto string = static_cast<std::size_t>(number(at, what, {Kind::string}));
    return model.strings[string];
  };
  const auto stack = [&](Layers layers) {
    model.board = std::move(layers.board);
    checker.library().set_side(layers.side);
  };
  if (is_call(call, "grid", 2) || is_call(call, "hexes", 2)) {
    model.board = Board::grid(number(1, "the width"), number(2, "the height"));
  } else if (is_call(call, "picture", 1) || is_call(call, "picture", 2)) {
    model.board = Board::picture(text(), is_call(call, "picture", 2) ? text(2, "what a space stands for") : " ");
  } else if (is_call(call, "grid", 3)) {
    stack(box_layout(number(1, "the width"), number(2, "the height"), number(3, "the number of layers")));
  } else if (is_call(call, "layers", 1)) {
    stack(layers_layout(text()));
  } else if (is_call(call, "hexagon", 1)) {
    model.board = hexagon_layout(number(1, "the side"));
  } else if (is_call(call, "hexes", 1)) {
    model.board = hexes_layout(text());
  } else if (is_call(call, "maze", 1)) {
    Maze maze = maze_layout(text());
    model.board = std::move(maze.board);
    for (const auto& [side, cells] : {std::pair(Point{1, 0}, maze.east), std::pair(Point{0, 1}, maze.north)}) {
      checker.library().add_wall(ExpressionChecker::constant(side, direction_type, call.place),
                                 ExpressionChecker::constant(cells, cells_type, call.place, model.board_from_level));
    }
  } else {
    throw Fault(
        "a board is grid(WIDTH, HEIGHT), grid(WIDTH, HEIGHT, LAYERS), picture(TEXT), maze(TEXT), layers(TEXT), "
        "hexagon(SIDE), hexes(WIDTH, HEIGHT) or hexes(TEXT)");
  }
}

/// The maps of the rectangle that have names, numbered as in `Hints::turns`.
constexpr std::array<std::pair<std::string_view, unsigned>, 6> named_turns{
    {{"mirror", 1}, {"flip", 2}, {"half_turn", 3}, {"diagonal", 4}, {"quarter_turn", 5}, {"antidiagonal", 7}}};

/// With every map that is two of them in turn.
unsigned closed_turns(unsigned turns) {
  for (unsigned before = 0; before != turns;) {
    before = turns;
    for (unsigned first = 0; first < 8; ++first) {
      for (unsigned second = 0; second < 8; ++second) {
        // After a swap, reversing x is what reversing y was before it.
        const unsigned moved = (first & 4) == 0 ? second : (second & 4) | ((second & 1) << 1) | ((second & 2) >> 1);
        if (((before >> first) & (before >> second) & 1) != 0) turns |= 1U << (first ^ moved);
      }
    }
  }
  return turns;
}

/// Those that keep neighbours together.
unsigned possible_turns(const Model& model) {
  const unsigned fitting =
      model.board.width() == model.board.height() && model.geometry != Geometry::cubes ? 0xFF : 0x0F;
  return model.geometry == Geometry::hexagons ? fitting & 0x99 : fitting;
}

bool keeps_board(const Board& board, unsigned turn) {
  return std::ranges::all_of(board.cells().places(), [&](std::size_t place) {
    Point cell = board.point(place);
    if ((turn & 1) != 0) cell.x = board.width() - 1 - cell.x;
    if ((turn & 2) != 0) cell.y = board.height() - 1 - cell.y;
    if ((turn & 4) != 0) std::swap(cell.x, cell.y);
    return board.contains(cell);
  });
}

void check_board_symmetry(Model& model, const Node& name) {
  Hints& hints = model.hints;
  const auto named = std::ranges::find(named_turns, name.text, &std::pair<std::string_view, unsigned>::first);
  const bool whole = name.text == "board";
  if (!whole && named == named_turns.end()) {
    std::vector<std::string> known{"board"};
    for (const auto& [word, turn] : named_turns) known.emplace_back(word);
    const std::string forms = fmt::format("a symmetry is a state array, or one of {}", join(known, ", "));
    for (const Variable& variable : model.variables) {
      if (variable.is_array) known.push_back(variable.name);
    }
    throw Fault(forms + did_you_mean(name.text, known), name.place);
  }
  if (model.board.places() == 0) throw Fault("this symmetry needs a board above it", name.place);
  const bool is_exact = !whole && name.text != "mirror";
  if ((is_exact && hints.board == BoardSymmetry::all) || (whole && hints.board == BoardSymmetry::named))
    throw Fault("say either 'symmetry board' or the maps by name", name.place);
  if (!whole && model.geometry == Geometry::cubes)
    throw Fault("a board with layers has only 'symmetry board'", name.place);
  hints.turns = closed_turns(hints.turns | (whole ? possible_turns(model) : 1U << named->second));
  hints.board = std::max(hints.board, whole ? BoardSymmetry::all : BoardSymmetry::mirror);
  if (is_exact) hints.board = BoardSymmetry::named;
  hints.board_place = name.place;
  bool fits = (hints.turns & ~possible_turns(model)) == 0;
  for (unsigned turn = 1; turn < 8 && hints.board == BoardSymmetry::named; ++turn)
    fits = fits && (((hints.turns >> turn) & 1) == 0 || keeps_board(model.board, turn));
  if (!fits) throw Fault("this symmetry is false: it does not map the board onto itself", name.place);
}

}  // namespace

Geometry geometry_of(const std::vector<Node>& declarations) {
  const auto line = std::ranges::find(declarations, "board", &Node::text);
  if (line == declarations.end()) return Geometry::squares;
  const Node& call = line->parts[0];
  if (is_call(call, "grid", 3) || is_call(call, "layers", 1)) return Geometry::cubes;
  const bool hexes = is_call(call, "hexagon", 1) || is_call(call, "hexes", 1) || is_call(call, "hexes", 2);
  return hexes ? Geometry::hexagons : Geometry::squares;
}

void check_board(ExpressionChecker& checker, const Node& call) {
  if (checker.model().board.places() > 0) throw Fault("the board is already declared", call.place);
  try {
    make_board(checker, call);
  } catch (const Fault& fault) {
    throw Fault(fault.what(), fault.place.value_or(call.place));
  }
}

void check_wall(ExpressionChecker& checker, const Node& declaration) {
  checker.need_board(declaration.place);
  Expr side = checker.check(declaration.parts[0], direction_type, "a wall's side");
  Expr cells = checker.check(declaration.parts[1]);
  if (cells.type.is(Kind::cell)) cells = checker.build(Op::set, cells_type, std::move(cells));
  checker.require(cells, cells_type, "what follows 'on'");
  checker.constant_value(side, "a wall's side");
  checker.constant_value(cells, "where a wall stands");
  checker.library().add_wall(std::move(side), std::move(cells));
}

void check_symmetry(ExpressionChecker& checker, const Node& name) {
  Model& model = checker.model();
  const Global* global = checker.scope().global(name.text);
  if (global == nullptr || global->role != Global::Role::variable ||
      model.variables[global->index].declared.indices.empty()) {
    check_board_symmetry(model, name);
    return;
  }
  Variable& variable = model.variables[global->index];
  variable.row = std::max<std::size_t>(1, variable.declared.stride(1));
  model.hints.arrays.push_back({global->index, name.place});
}

}  // namespace ramify::rules
