#include "draw/shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "draw/lettering.hpp"
#include "draw/style.hpp"

namespace ramify::figure {
namespace {

constexpr double half_side = square_side / 2;
constexpr double vessel_gap = 10;
constexpr double label_font = 13;
constexpr double piece_font = 22;
/// From a hexagon's centre to a corner.
constexpr double hexagon_radius = square_side / std::numbers::sqrt3;
constexpr std::string_view floor_fill = "#f7f4ed";
constexpr std::string_view wall_fill = "#4a5361";
constexpr std::string_view goal_ink = "#0c7a43";

std::string moved_to(Point at, const std::string& elements) {
  return fmt::format(R"svg(<g transform="translate({:.4g} {:.4g})">{}</g>)svg", at.x, at.y, elements);
}

std::string inscription(std::string_view text, Point at, double room, std::string_view fill) {
  if (text.empty()) return "";
  const double font = std::min(piece_font, room / (1.18 * text_width(text)));
  return fmt::format(
      R"(<text x="{:.4g}" y="{:.1f}" font-size="{:.1f}" font-weight="bold" text-anchor="middle" fill="{}">{}</text>)",
      at.x, at.y + (0.35 * font), font, fill, xml_text(text));
}

std::string stroked(std::string_view path, std::string_view colour, double width) {
  return fmt::format(R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linecap="round"/>)", path, colour,
                     width);
}

std::string paint_of(std::string_view colour) {
  return fmt::format(R"(fill="{}" stroke="{}" stroke-width="1.5")", colour, darker(colour));
}

std::string rounded(Size size, double corner, std::string_view colour) {
  return fmt::format(R"(<rect x="{:.4g}" y="{:.4g}" width="{:.4g}" height="{:.4g}" rx="{}" {}/>)", -size.width / 2,
                     -size.height / 2, size.width, size.height, corner, paint_of(colour));
}

/// Each square's core is stretched to its neighbours', and a thick round stroke then gives the whole its corners.
std::string block_svg(const Board& board, const Piece& piece) {
  constexpr double core = 11;
  const Size pitch = pitch_of(board);
  const Point origin = centre_of(board, piece.squares[0]);
  const auto has = [&](std::size_t square) { return std::ranges::binary_search(piece.squares, square); };
  std::string path;
  Point middle;
  for (const std::size_t square : piece.squares) {
    const Point at{centre_of(board, square).x - origin.x, centre_of(board, square).y - origin.y};
    const auto add = [&](double across, double down) {
      path += fmt::format("M{0:.4g} {1:.4g}h{2:.4g}v{3:.4g}h-{2:.4g}z", at.x - core, at.y - core, (2 * core) + across,
                          (2 * core) + down);
    };
    const bool right = (square + 1) % board.width != 0 && has(square + 1);
    const bool below = has(square + board.width);
    add(right ? pitch.width : 0, right && below && has(square + board.width + 1) ? pitch.height : 0);
    if (below) add(0, pitch.height);
    middle = {middle.x + at.x, middle.y + at.y};
  }
  // The name stands in the middle, unless that is outside the block.
  const auto count = static_cast<double>(piece.squares.size());
  const auto reach = [&](std::size_t square) {
    const Point at = centre_of(board, square);
    return std::hypot(at.x - origin.x - (middle.x / count), at.y - origin.y - (middle.y / count));
  };
  const auto near = std::ranges::count_if(piece.squares, [&](std::size_t square) { return reach(square) < 29; });
  const Point nearest = centre_of(board, std::ranges::min(piece.squares, {}, reach));
  const bool is_even = near == 4 || (near == 2 && piece.squares.size() % 2 == 0);
  const Point name =
      is_even ? Point{middle.x / count, middle.y / count} : Point{nearest.x - origin.x, nearest.y - origin.y};
  return fmt::format(R"(<g fill="{1}" stroke-linejoin="round"><path d="{0}" stroke="{2}" stroke-width="14"/>)"
                     R"(<path d="{0}" stroke="{1}" stroke-width="11"/></g>)",
                     path, piece.colour, darker(piece.colour)) +
         inscription(piece.text, name, 28, ink_on(piece.colour));
}

std::string tile_svg(const Board& board, const Piece& piece) {
  const double width = (piece.width * pitch_of(board).width) - 5 - (board.piles == Board::Piles::none ? 0 : vessel_gap);
  const std::string shape = board.lean == 0 ? rounded({width, square_side - 5}, 6, piece.colour)
                                            : fmt::format(R"svg(<path d="{}" transform="scale(0.9)" {}/>)svg",
                                                          outline_of(board), paint_of(piece.colour));
  return shape + inscription(piece.text, {}, width - 6, ink_on(piece.colour));
}

}  // namespace

Size pitch_of(const Board& board) {
  return {square_side * board.aspect, board.lean == 0 ? square_side : 1.5 * hexagon_radius};
}

Point centre_of(const Board& board, std::size_t square) {
  const std::size_t row = square / board.width;
  const std::size_t shifts = board.lean > 0 ? board.height() - 1 - row : row;
  const Size pitch = pitch_of(board);
  return {((static_cast<double>(square % board.width) + 0.5) * pitch.width) +
              (board.lean == 0 ? 0 : static_cast<double>(shifts) * half_side),
          (static_cast<double>(row) * pitch.height) + (board.lean == 0 ? half_side : hexagon_radius)};
}

Size extent_of(const Board& board) {
  Size extent;
  for (std::size_t square = 0; square < board.floor.size(); ++square) {
    if (board.floor[square] == Board::Floor::off && board.lean != 0) continue;
    const Point centre = centre_of(board, square);
    extent = {std::max(extent.width, centre.x + (pitch_of(board).width / 2)), centre.y + centre_of(board, 0).y};
  }
  return extent;
}

Size margins_of(const Board& board) {
  double widest = 0;
  for (const std::string& label : board.rows) widest = std::max(widest, label_font * text_width(label));
  return {widest == 0 ? 0 : std::ceil(widest) + 7, board.columns.empty() ? 0 : label_font + 7};
}

std::string outline_of(const Board& board) {
  if (board.lean == 0)
    return fmt::format("M{:.4g} -20h{:.4g}v40h{:.4g}z", -half_side * board.aspect, square_side * board.aspect,
                       -square_side * board.aspect);
  return fmt::format("M0 -{0:.4g}l20 {1:.4g}v{0:.4g}l-20 {1:.4g}l-20 -{1:.4g}v-{0:.4g}z", hexagon_radius,
                     hexagon_radius / 2);
}

std::string piece_svg(const Board& board, const Piece& piece) {
  if (piece.sprite) return sprite_svg(*piece.sprite, square_side);
  const std::string& colour = piece.colour;
  switch (piece.form) {
    case Form::text:
      return inscription(piece.text, {}, pitch_of(board).width - 8, colour);
    case Form::disc:
      return fmt::format(R"(<circle r="16.5" {}/>)", paint_of(colour)) +
             inscription(piece.text, {}, 25, ink_on(colour));
    case Form::ring:
      return fmt::format(R"(<circle r="11.5" fill="none" stroke="{}" stroke-width="5"/>)", colour);
    case Form::cross:
      return stroked("M-10-10l20 20m0-20l-20 20", colour, 5);
    case Form::dot:
      return fmt::format(R"(<circle r="6" fill="{}"/>)", colour);
    case Form::stick:
      return rounded({8, 32}, 4, colour);
    case Form::line:
      return stroked(fmt::format(fmt::runtime(piece.text == "|" ? "M0-{:.3g}v{:.3g}" : "M-{:.3g} 0h{:.3g}"),
                                 31 * piece.width, 62 * piece.width),
                     colour, 6);
    case Form::tile:
      return tile_svg(board, piece);
    case Form::block:
      return block_svg(board, piece);
    case Form::box:
      return rounded({29, 29}, 3, colour) + stroked("M-9-9h18v18h-18zl18 18m0-18l-18 18", darker(colour), 1.5);
    case Form::wall:
      return fmt::format(R"(<path d="{0}" fill="{1}" stroke="{1}"/>)", outline_of(board),
                         colour.empty() ? wall_fill : colour);
    case Form::target:
      return fmt::format(
          R"(<g fill="{0}"><circle r="9" fill="none" stroke="{0}" stroke-width="2"/><circle r="3.5"/></g>)",
          colour.empty() ? goal_ink : colour);
    case Form::none:
      break;
  }
  return "";
}

std::string ground_svg(const Board& board) {
  std::string tiled;
  std::string bare;
  std::string vessels;
  // A path that starts with a move by (x, y) from the centre.
  const std::string outline = 'm' + outline_of(board).substr(1);
  for (std::size_t square = 0; square < board.floor.size(); ++square) {
    if (board.floor[square] == Board::Floor::off) continue;
    const Point centre = centre_of(board, square);
    // A pile that has a limit stands in a vessel.
    const bool is_held =
        board.floor[square] == Board::Floor::tiled && board.piles != Board::Piles::none && !board.drops;
    if (is_held) {
      const double inside = pitch_of(board).width - vessel_gap;
      vessels += fmt::format("M{:.5g} {:.5g}v40{}{:.4g} 0v-40", centre.x - (inside / 2), centre.y - half_side,
                             square + board.width < board.floor.size() ? 'm' : 'l', inside);
    }
    (board.floor[square] == Board::Floor::tiled && !is_held ? tiled : bare) +=
        fmt::format("M{:.5g} {:.5g}{}", centre.x, centre.y, outline);
  }
  std::string svg = fmt::format(R"(<g fill="{0}"><path d="{1}" stroke="{0}"/><path d="{2}" stroke="{3}"/></g>)",
                                floor_fill, bare, tiled, grid_ink);
  if (!vessels.empty()) svg += stroked(vessels, faint_ink, 2.5);
  for (const std::size_t square : board.goal)
    svg += moved_to(centre_of(board, square), piece_svg(board, {Form::target, "", "", {square}}));
  for (const Piece& piece : board.fixtures)
    svg += moved_to(centre_of(board, piece.squares[0]), piece_svg(board, piece));
  return svg;
}

std::string overlay_svg(const Board& board) {
  std::string walls;
  for (const auto& [one, other] : board.walls) {
    const Point a = centre_of(board, one);
    const Point b = centre_of(board, other);
    const double share = (board.lean == 0 ? square_side : hexagon_radius) / square_side;
    const Point along{(a.y - b.y) * share, (b.x - a.x) * share};
    walls += fmt::format("M{:.1f} {:.1f}l{:.1f} {:.1f}", (a.x + b.x - along.x) / 2, (a.y + b.y - along.y) / 2, along.x,
                         along.y);
  }
  // A goal's corners show around whatever stands on it.
  std::string corners;
  for (const std::size_t square : board.goal) {
    const Point centre = centre_of(board, square);
    corners += fmt::format("M{:.5g} {:.5g}m-18-10v-8h8m20 0h8v8m0 20v8h-8m-20 0h-8v-8", centre.x, centre.y);
  }
  return (walls.empty() ? "" : stroked(walls, ink, 5)) +
         (corners.empty() ? "" : stroked(corners, "#ffffff", 5) + stroked(corners, goal_ink, 3));
}

std::string labels_svg(const Board& board) {
  std::string svg;
  const auto add = [&](Point at, std::string_view anchor, const std::string& label) {
    svg +=
        fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", at.x, at.y, anchor, xml_text(label));
  };
  // Among hexagons a line has no straight edge to be labelled at, so its label stands by its own first cell.
  const auto end_of = [&](std::size_t square, std::ptrdiff_t step, std::size_t length) {
    for (; board.lean != 0 && length > 1 && board.floor[square] == Board::Floor::off; --length)
      square += static_cast<std::size_t>(step);
    return centre_of(board, square);
  };
  for (std::size_t x = 0; x < board.columns.size(); ++x) {
    const Point last =
        end_of(board.floor.size() - board.width + x, -static_cast<std::ptrdiff_t>(board.width), board.height());
    add({last.x - (board.lean * half_side * 0.8), last.y + half_side + label_font + 2}, "middle", board.columns[x]);
  }
  for (std::size_t y = 0; y < board.rows.size(); ++y) {
    const Point first = end_of(y * board.width, 1, board.width);
    add({first.x - (pitch_of(board).width / 2) - 5, first.y + (board.lean == 0 ? 0.35 * label_font : 0)}, "end",
        board.rows[y]);
  }
  return fmt::format(R"(<g font-size="{}" fill="#77818f">{}</g>)", label_font, svg);
}

}  // namespace ramify::figure
