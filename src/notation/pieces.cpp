#include "notation/pieces.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "draw/style.hpp"
#include "rules/interpret/marks.hpp"
#include "rules/model/packing.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

using figure::Board;
using figure::Form;
using figure::Piece;
using rules::Mark;

std::vector<Mark> marks_at(const rules::Program& program, const detail::Key& position) {
  try {
    return marks_of(program.model(), unpack(program.model(), position.data()));
  } catch (const rules::Fault& fault) {
    throw rules::PositionError(describe(program.source(), fault), position);
  }
}

bool is_floor(std::string_view text) {
  return text.empty() || text == "." || text == "-" || text == "_" || text == " ";
}

/// The cells that the goal compares with the position.
void add_goal(const rules::Model& model, const rules::Expr& written, rules::CellSet& goal) {
  using enum rules::Op;
  const rules::Expr& expr = without_calls(model, written);
  const bool compares = expr.op == equal || expr.op == intersect || expr.op == remove || expr.op == has;
  for (const rules::Expr& operand : expr.args) {
    if (!operand.is_constant()) add_goal(model, operand, goal);
    if (!operand.is_constant() || !compares) continue;
    if (operand.type.is(rules::Kind::cell) && model.board.contains(operand.value.point()))
      goal.insert(model.board.place(operand.value.point()));
    if (operand.type.is(rules::Kind::cells) && 2 * operand.value.cells().size() <= model.board.cells().size())
      goal = goal | operand.value.cells();
  }
}

/// A grid whose rules list six neighbours, the four and one diagonal, is made of hexagons.
int lean_of(const rules::Model& model) {
  if (model.geometry != rules::Geometry::squares) return model.geometry == rules::Geometry::hexagons ? 1 : 0;
  for (const rules::Constant& constant : model.constants) {
    if (constant.type != rules::Type{rules::Kind::direction, 1} || constant.value.size() != 6) continue;
    std::set<rules::Point> steps;
    for (const rules::Value& step : items_of(model.board, constant.value)) steps.insert(step.point());
    for (const int lean : {1, -1}) {
      if (steps == std::set<rules::Point>{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, -lean}, {-1, lean}}) return lean;
    }
  }
  return 0;
}

void add_walls(const rules::Model& model, Board& board) {
  for (const auto& [side, cells] : model.walls) {
    for (const std::size_t place : cells.places()) {
      const rules::Point cell = model.board.point(place);
      if (const rules::Point next{cell.x + side.x, cell.y + side.y}; model.board.contains(next))
        board.walls.emplace_back(place, model.board.place(next));
    }
  }
}

/// The picture's own symbols, but for those that say where the pieces start. Where the rules show what they want
/// seen, only walls.
std::vector<Mark> picture_marks(const rules::Model& model, const std::vector<Mark>& at_start) {
  std::map<std::string, rules::CellSet> symbols;
  for (const std::size_t place : model.board.cells().places()) symbols[model.board.symbol(place)].insert(place);
  std::vector<Mark> marks;
  for (const auto& [symbol, cells] : symbols) {
    const auto is_on_it = [&](const Mark& mark) { return !mark.is_fixed && !(mark.cells & cells).empty(); };
    if (std::ranges::none_of(at_start, is_on_it) && (model.shows.empty() || symbol == "#"))
      marks.push_back({symbol, {}, cells, 0, true});
  }
  return marks;
}

void add_fixture(const rules::Model& model, const Mark& mark, std::size_t place, Board& board) {
  // A symbol may only have said where a wall or the goal is.
  const auto is_walled = [&](const auto& wall) { return wall.second.contains(place); };
  const bool is_spent = mark.text == model.board.symbol(place) && std::ranges::any_of(model.walls, is_walled);
  const bool is_goal = std::ranges::binary_search(board.goal, place);
  const bool is_wall = mark.text == "#" || (mark.text == "x" && !is_goal && !model.shows.empty());
  if (!mark.look.form && !mark.look.colour && !is_wall && (is_floor(mark.text) || is_spent || is_goal)) return;
  const Form form =
      mark.look.form.value_or(is_wall || (mark.look.colour && is_floor(mark.text)) ? Form::wall : Form::text);
  const std::string_view usual = form == Form::text || form == Form::dot ? figure::soft_ink : "#e3c79c";
  const bool has_own = form == Form::wall || form == Form::target;
  board.fixtures.push_back({form,
                            mark.look.colour.value_or(std::string(has_own ? "" : usual)),
                            is_floor(mark.text) ? "" : mark.text,
                            {place}});
}

/// Whether each first move only adds a piece to the bottom row, in a column of its own.
bool has_gravity(const rules::Program& program) {
  const rules::Board& board = program.board();
  if (!program.is_game() || board.height() < 2 || !pieces_of(program, program.start()).empty()) return false;
  const std::vector<rules::LegalMove> moves = program.moves(program.start());
  return std::ssize(moves) == board.width() && std::ranges::all_of(moves, [&](const rules::LegalMove& move) {
           const std::vector<Piece> pieces = pieces_of(program, move.next);
           return pieces.size() == 1 && board.point(pieces[0].squares[0]).y == 0;
         });
}

/// In a puzzle, the marks of one loop are blocks if each hangs together and some are long.
std::set<std::size_t> sources_of_blocks(const rules::Model& model, const std::vector<Mark>& marks) {
  std::set<std::size_t> long_ones;
  std::set<std::size_t> scattered;
  for (const Mark& mark : marks) {
    if (model.is_game || !mark.is_one_of_many || mark.cells.size() < 2) continue;
    rules::CellSet first;
    first.insert(mark.cells.places()[0]);
    const bool is_whole = model.board.flood(first, mark.cells, {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) == mark.cells;
    (is_whole ? long_ones : scattered).insert(mark.source);
  }
  std::erase_if(long_ones, [&](std::size_t source) { return scattered.contains(source); });
  return long_ones;
}

/// Signs that pictures in text commonly use get the shapes that they stand for. `ordinal` counts the sources.
Piece usual_piece(const rules::Model& model, const Mark& mark, bool is_block, std::size_t ordinal) {
  const std::string& text = mark.text;
  const auto named = [](std::string_view name) { return *figure::colour_named(name); };
  if (is_block) return {Form::block, colour_for(text, false), text, {}};
  if (text == "$") return {Form::box, "#d9a55f", "", {}};
  if (text == "#") return {Form::tile, named("yellow"), "", {}};
  if (text == "o" && !model.is_game) return {Form::disc, figure::nth_colour(ordinal), "", {}};
  if (text == "@") return {Form::disc, named("blue"), text, {}};
  if (parse_integer(text))
    return {text == "0" && model.shows.empty() ? Form::none : Form::tile, named("tan"), text, {}};
  if (is_floor(text) && text != "-") return {Form::none, "", "", {}};
  const bool by_text = mark.is_one_of_many || (!model.is_game && text == "R");
  return {Form::disc, by_text ? colour_for(text, !model.is_game) : figure::nth_colour(ordinal), text, {}};
}

void cover(const rules::Model& model, const Mark& mark, const Piece& piece, Piece& under) {
  // In text these two say that a piece is on a target, which a picture shows by itself.
  if (!mark.look.form && (mark.text == "*" || mark.text == "+")) return;
  // Marks that the rules did not choose must not hide one another.
  const bool shares = model.shows.empty() && under.form != Form::none;
  if (shares && piece.form == Form::none) return;
  std::string text = shares ? under.text + '/' + piece.text : piece.text;
  under = piece;
  under.text = std::move(text);
}

}  // namespace

bool is_on_board(const rules::Model& model) {
  if (!model.shows.empty())
    return std::ranges::any_of(model.shows, [](const rules::Show& show) { return show.cells.has_value(); });
  return !marks_of(model, model.start).empty();
}

Board board_of(const rules::Program& program) {
  const rules::Model& model = program.model();
  Board board;
  board.width = static_cast<std::size_t>(model.board.width());
  board.lean = lean_of(model);
  for (std::size_t place = 0; place < model.board.places(); ++place) {
    const rules::Point cell = model.board.point(place);
    board.floor.push_back(model.board.contains(cell) ? Board::Floor::tiled : Board::Floor::off);
    board.names.push_back(rules::cell_name(cell));
    if (cell.x == 0) board.rows.push_back(std::to_string(cell.y + 1));
    if (cell.y == 0) board.columns.push_back(board.names.back().substr(0, board.names.back().size() - 1));
  }
  rules::CellSet goal;
  if (model.goal) add_goal(model, *model.goal, goal);
  board.goal = goal.places();
  add_walls(model, board);
  const std::vector<Mark> shown = marks_at(program, program.start());
  const std::vector<Mark> pictured = picture_marks(model, shown);
  std::map<std::size_t, const Mark*> topmost;
  for (const std::vector<Mark>* marks : {&pictured, &shown}) {
    for (const Mark& mark : *marks) {
      for (const std::size_t place : mark.is_fixed ? mark.cells.places() : figure::Squares()) {
        topmost[place] = &mark;
        if (mark.text == " ") board.floor[place] = Board::Floor::bare;
      }
    }
  }
  for (const auto& [place, mark] : topmost) add_fixture(model, *mark, place, board);
  board.drops = has_gravity(program);
  if (board.drops) board.piles = Board::Piles::columns;
  return board;
}

std::vector<Piece> pieces_of(const rules::Program& program, const detail::Key& position) {
  const rules::Model& model = program.model();
  std::vector<Mark> marks = marks_at(program, position);
  std::erase_if(marks, [](const Mark& mark) { return mark.is_fixed; });
  const std::set<std::size_t> blocks = sources_of_blocks(model, marks);
  std::set<std::size_t> sources;
  std::vector<Piece> pieces;
  std::map<std::size_t, Piece> topmost;
  for (const Mark& mark : marks) {
    if (!mark.look.colour) sources.insert(mark.source);
    Piece piece = usual_piece(
        model, mark, mark.look.form ? mark.look.form == Form::block : blocks.contains(mark.source), sources.size() - 1);
    if (mark.look.form && piece.form == Form::none) piece.colour = figure::nth_colour(sources.size() - 1);
    piece.form = mark.look.form.value_or(piece.form);
    piece.colour = mark.look.colour.value_or(piece.form == Form::text ? std::string(figure::ink) : piece.colour);
    if (piece.form == Form::block) {
      piece.squares = mark.cells.places();
      if (!piece.squares.empty()) pieces.push_back(std::move(piece));
      continue;
    }
    for (const std::size_t place : mark.cells.places()) {
      piece.squares = {place};
      if (const auto [under, is_first] = topmost.try_emplace(place, piece); !is_first)
        cover(model, mark, piece, under->second);
    }
  }
  for (auto& [place, piece] : topmost) {
    if (piece.form != Form::none) pieces.push_back(std::move(piece));
  }
  return pieces;
}

std::string colour_for(const std::string& text, bool reads_initials) {
  static const std::map<std::string, std::string> initials{{"R", "red"},    {"G", "green"},  {"B", "blue"},
                                                           {"Y", "yellow"}, {"O", "orange"}, {"W", "white"}};
  if (const auto named =
          figure::colour_named(reads_initials && initials.contains(text) ? initials.at(text) : lower_case(text)))
    return *named;
  if (const auto number = parse_integer(text)) return figure::nth_colour(static_cast<std::size_t>(*number));
  std::size_t sum = 0;
  for (const char byte : text) sum += static_cast<std::size_t>((byte + 31) & 31);  // A is 0.
  return figure::nth_colour(sum);
}

}  // namespace ramify::notation
