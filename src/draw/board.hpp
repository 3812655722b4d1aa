// A board and its pieces as SVG: the one drawing of a position that trees, reports and pages share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "draw/look.hpp"
#include "draw/sprite.hpp"

namespace ramify::figure {

/// A square's height in the drawing's units.
inline constexpr double square_side = 40;

/// Squares are numbered in reading order.
using Squares = std::vector<std::size_t>;

struct Piece {
  Form form = Form::disc;
  std::string colour;
  std::string text;
  Squares squares;        ///< Rising. Only a block has more than one.
  double width = 1;       ///< Of a tile or a line, as a share of the usual.
  bool is_alike = false;  ///< The rules do not tell it from others of its shape, so its text may pass to another.
  std::shared_ptr<const Sprite> sprite = nullptr;  ///< In place of the form.
};

/// What every position of a problem has in common. With no squares, there is nothing to draw.
struct Board {
  enum class Floor : std::uint8_t { off, bare, tiled };
  /// Where pieces pile up, a click anywhere in the pile's column or row means that pile.
  enum class Piles : std::uint8_t { none, columns, rows };

  std::size_t width = 0;
  std::vector<Floor> floor;
  double aspect = 1;  ///< A square's width over its height.
  int lean = 0;       ///< Among hexagons: 1 if each row lies half a cell right of the one below, and -1 if left.
  std::vector<Piece> fixtures;
  std::vector<std::pair<std::size_t, std::size_t>> walls;  ///< Between neighbours.
  Squares goal;
  std::vector<std::string> columns;  ///< Their labels, if they have any.
  std::vector<std::string> rows;
  std::vector<std::string> names;  ///< Of the squares, if moves can name them.
  Piles piles = Piles::none;
  bool drops = false;  ///< A new piece falls in from the top.
  bool roams = false;  ///< The player's mark, @, may walk between moves at no cost.

  std::size_t height() const { return width == 0 ? 0 : floor.size() / width; }
};

/// A position's pieces: for each, its look's number in the `Artwork`, and its first square.
using Placement = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// A board, and each look that its pieces have had. All are defined once and used by reference. An id follows from
/// what it draws, so the pictures of one page cannot clash.
class Artwork {
 public:
  explicit Artwork(Board board);

  const Board& board() const { return board_; }
  bool empty() const { return board_.floor.empty(); }
  /// Without the coordinates.
  double width() const;
  double height() const;

  Placement place(const std::vector<Piece>& pieces);
  /// For a `<defs>` element.
  std::string definitions() const;
  /// Elements that draw the position from (0, 0). What has arrived since `before`, unless that is null, is marked.
  std::string use(const Placement& placement, const Placement* before = nullptr) const;
  /// A whole picture, with coordinates and these lines below it.
  std::string svg(const Placement& placement, const std::vector<std::string>& lines) const;
  /// For page/board.js, which describes it.
  std::string json() const;

 private:
  struct Glyph {
    std::string id;
    std::string kind;  ///< Pieces of one kind may be the same piece, a move apart. Empty for what never moves.
    std::string text;
    Squares offsets;
  };

  std::string define(const std::string& elements);
  std::string at(const std::string& id, std::size_t square) const;

  Board board_;
  std::map<std::string, std::string> definitions_;
  std::vector<Glyph> glyphs_;
  std::map<std::string, std::uint32_t> numbers_;
  std::string ground_;
  std::string overlay_;
  std::string labels_;
};

/// A flat list of numbers.
std::string json_of(const Placement& placement);

}  // namespace ramify::figure
