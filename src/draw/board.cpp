#include "draw/board.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "draw/lettering.hpp"
#include "draw/shapes.hpp"
#include "draw/style.hpp"
#include "draw/writers.hpp"

namespace ramify::figure {
namespace {

/// Around the board, for the strokes at its edge.
constexpr double rim = 4;

std::string reference(const std::string& id) { return fmt::format(R"(<use xlink:href="#{}"/>)", id); }

std::string square_json(const Board& board, std::size_t square) {
  if (board.floor[square] == Board::Floor::off) return "null";
  const Point centre = centre_of(board, square);
  const auto is_wall = [&](const Piece& piece) { return piece.form == Form::wall && piece.squares[0] == square; };
  return fmt::format("[{:.5g},{:.5g},{},{}]", centre.x, centre.y,
                     json_string(board.names.empty() ? "" : board.names[square]),
                     board.roams && std::ranges::any_of(board.fixtures, is_wall));
}

}  // namespace

Artwork::Artwork(Board board) : board_(std::move(board)) {
  if (empty()) return;
  ground_ = define(ground_svg(board_));
  overlay_ = define(overlay_svg(board_));
  labels_ = define(labels_svg(board_));
}

double Artwork::width() const { return extent_of(board_).width; }
double Artwork::height() const { return extent_of(board_).height; }

std::string Artwork::define(const std::string& elements) {
  std::string id = fmt::format("b{:x}", XXH3_64bits(elements.data(), elements.size()));
  definitions_.try_emplace(id, elements);
  return id;
}

Placement Artwork::place(const std::vector<Piece>& pieces) {
  Placement placement;
  placement.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    Squares offsets = piece.squares;
    for (std::size_t& offset : offsets) offset -= piece.squares[0];
    std::string kind = fmt::format("{} {} {}", static_cast<int>(piece.form), piece.colour, piece.width);
    for (const std::size_t offset : offsets) kind += ' ' + std::to_string(offset);
    const auto [entry, fresh] = numbers_.try_emplace(kind + ':' + piece.text, glyphs_.size());
    if (fresh) {
      const bool moves = piece.form != Form::text && !piece.sprite;
      const std::string own = piece.is_alike ? kind : entry->first;
      glyphs_.push_back({define(piece_svg(board_, piece)), moves ? own : "", piece.text, std::move(offsets)});
    }
    placement.emplace_back(entry->second, piece.squares[0]);
  }
  return placement;
}

std::string Artwork::definitions() const {
  std::string text;
  for (const auto& [id, elements] : definitions_) text += fmt::format("<g id=\"{}\">{}</g>\n", id, elements);
  return text;
}

std::string Artwork::at(const std::string& id, std::size_t square) const {
  const Point centre = centre_of(board_, square);
  return fmt::format(R"(<use xlink:href="#{}" x="{:.5g}" y="{:.5g}"/>)", id, centre.x, centre.y);
}

std::string Artwork::use(const Placement& placement, const Placement* before) const {
  std::string pieces;
  std::string arrivals;
  for (const auto& placed : placement) {
    const Glyph& glyph = glyphs_[placed.first];
    pieces += at(glyph.id, placed.second);
    if (before == nullptr || glyph.kind.empty() || std::ranges::find(*before, placed) != before->end()) continue;
    for (const std::size_t offset : glyph.offsets) {
      const Point centre = centre_of(board_, placed.second + offset);
      arrivals += fmt::format("M{:.5g} {:.5g}m{}", centre.x, centre.y, outline_of(board_).substr(1));
    }
  }
  if (!arrivals.empty())
    arrivals = fmt::format(R"(<path d="{}" fill="{}" stroke="{}" stroke-width="4"/>)", arrivals, last_move_fill,
                           last_move_ink);
  return reference(ground_) + arrivals + pieces + reference(overlay_);
}

std::string Artwork::svg(const Placement& placement, const std::vector<std::string>& lines) const {
  constexpr double line_height = 20;
  const Size margins = margins_of(board_);
  double whole_width = margins.width + width();
  for (const std::string& line : lines) whole_width = std::max(whole_width, node_font * text_width(line));
  std::string body =
      empty() ? ""
              : fmt::format(R"svg(<defs>{}</defs><g transform="translate({:.1f} 0)">{}{}</g>)svg", definitions(),
                            (whole_width + margins.width - width()) / 2, use(placement), reference(labels_));
  double foot = height() + margins.height;
  for (const std::string& line : lines) {
    foot += line_height;
    body += fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" font-size="{}" text-anchor="middle" fill="currentColor" xml:space="preserve">{}</text>)",
        whole_width / 2, foot - 5, node_font, xml_text(line));
  }
  const Size size{std::ceil(whole_width + (2 * rim)), std::ceil(foot + (2 * rim))};
  const double scale = std::min(1.0, 480 / std::max(size.width, size.height));
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" class="position" )"
      R"(width="{:.0f}" height="{:.0f}" viewBox="{} {} {} {}" role="img" aria-label="The position" )"
      R"(font-family="Helvetica, Arial, sans-serif">{}</svg>)",
      scale * size.width, scale * size.height, -rim, -rim, size.width, size.height, body);
}

std::string Artwork::json() const {
  std::vector<std::string> squares(board_.floor.size());
  for (std::size_t square = 0; square < squares.size(); ++square) squares[square] = square_json(board_, square);
  const auto glyph_json = [](const Glyph& glyph) {
    return '{' +
           json_members(
               {{"id", json_string(glyph.id)},
                {"kind", json_string(glyph.kind)},
                {"text", json_string(glyph.text)},
                {"offsets", json_list(glyph.offsets, [](std::size_t offset) { return std::to_string(offset); })}}) +
           '}';
  };
  const Size margins = margins_of(board_);
  return '{' +
         json_members(
             {{"box", fmt::format("[{},{},{:.1f},{:.1f}]", -margins.width - rim, -rim,
                                  width() + margins.width + (2 * rim), height() + margins.height + (2 * rim))},
              {"size", fmt::format("[{:.1f},{:.1f}]", width(), height())},
              {"columns", std::to_string(board_.width)},
              {"squares", json_list(squares, std::identity())},
              {"outline", json_string(outline_of(board_))},
              {"definitions", json_string(definitions())},
              {"ground", json_string(ground_)},
              {"overlay", json_string(overlay_)},
              {"labels", json_string(labels_)},
              {"glyphs", json_list(glyphs_, glyph_json)},
              {"piles", json_string(std::array{"", "columns", "rows"}.at(static_cast<std::size_t>(board_.piles)))},
              {"drops", fmt::format("{}", board_.drops)},
              {"roams", fmt::format("{}", board_.roams)}}) +
         '}';
}

std::string json_of(const Placement& placement) {
  return json_list(placement, [](const auto& placed) { return fmt::format("{},{}", placed.first, placed.second); });
}

}  // namespace ramify::figure
