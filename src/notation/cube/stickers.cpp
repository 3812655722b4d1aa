#include "notation/cube/stickers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

#include "notation/cube/scramble.hpp"
#include "support/errors.hpp"
#include "support/list.hpp"
#include "support/text.hpp"

namespace ramify::cube {
namespace {

using Symbols = std::vector<std::string_view>;
/// By place.
using Painted = std::array<std::string_view, sticker_count>;
/// By face.
using Scheme = std::array<std::string_view, 6>;

unsigned side_of(Order order) { return static_cast<unsigned>(order); }
std::size_t stickers_on(Order order) { return 6 * side_of(order) * side_of(order); }

unsigned place_at(Order order, std::size_t face, unsigned row, unsigned column) {
  return (9 * static_cast<unsigned>(face)) + (((3 * row) + column) * (order == Order::pocket ? 2 : 1));
}

/// The places of each row of stickers, when the faces are laid out in these bands.
std::vector<std::vector<unsigned>> rows_of(Order order, const Symbols& bands) {
  std::vector<std::vector<unsigned>> rows;
  for (const std::string_view band : bands) {
    for (unsigned row = 0; row < side_of(order); ++row) {
      rows.emplace_back();
      for (const char face : band) {
        for (unsigned column = 0; column < side_of(order); ++column) {
          rows.back().push_back(place_at(order, face_names.find(face), row, column));
        }
      }
    }
  }
  return rows;
}

std::vector<std::vector<unsigned>> listed_rows(Order order) { return rows_of(order, {"U", "R", "F", "D", "L", "B"}); }
std::vector<std::vector<unsigned>> net_rows(Order order) { return rows_of(order, {"U", "LFRB", "D"}); }

/// Stickers as they were written.
struct Reading {
  Symbols symbols;
  std::vector<std::size_t> line_lengths;
  std::map<std::string_view, std::size_t> counts;

  void add_line(const Symbols& line) {
    if (!line.empty()) line_lengths.push_back(line.size());
    for (const std::string_view symbol : line) ++counts[symbols.emplace_back(symbol)];
  }

  bool is_balanced(Order order) const {
    return counts.size() == 6 &&
           std::ranges::all_of(counts, [&](auto count) { return 6 * count.second == stickers_on(order); });
  }
};

/// A symbol is a character that is no separator; or, if that alone fits, any character but a space, or a word.
Reading read_symbols(std::string_view text, Order order) {
  constexpr std::string_view separators = " \t,;/|[]\"'";
  constexpr std::string_view emoji_selector = "\uFE0F";
  Reading plain;
  Reading punctuation;
  Reading words;
  for (std::string_view line : split_lines(text)) {
    line = line.substr(0, line.find("//"));
    Symbols symbols = characters(line);
    std::erase_if(symbols, [&](std::string_view symbol) { return trim(symbol).empty() || symbol == emoji_selector; });
    punctuation.add_line(symbols);
    std::erase_if(symbols, [&](std::string_view symbol) { return separators.find(symbol) != std::string_view::npos; });
    plain.add_line(symbols);
    words.add_line(split(line, separators));
  }
  if (punctuation.is_balanced(order)) return punctuation;
  // Words that are faces or rows are fewer than the stickers by half or more.
  const bool is_words =
      3 * words.symbols.size() > 2 * stickers_on(order) && plain.symbols.size() > 3 * words.symbols.size();
  return is_words || words.symbols.size() == stickers_on(order) ? words : plain;
}

/// Letters such as UUF... could be either. Scrambles are spaced or marked, and seldom turn a face twice running.
bool is_stickers(std::string_view text, const Reading& reading, bool is_scramble, Order order) {
  if (has_turn_marks(text)) return !is_scramble && reading.is_balanced(order);
  const Symbols& symbols = reading.symbols;
  const bool varied = reading.counts.size() >= 5;
  if (symbols.size() == stickers_on(order)) return !is_scramble || varied || split(text).size() == 1;
  return symbols.size() >= 16 && varied && std::ranges::adjacent_find(symbols) != symbols.end();
}

void check_counts(const Reading& reading, Order order) {
  if (const std::size_t count = reading.symbols.size(); count != stickers_on(order)) {
    const std::string_view hint = count == stickers_on(Order::pocket) ? "; for a 2x2x2 cube, use pocket" : "";
    throw InputError(fmt::format("wrong sticker count: there are {} stickers, and this cube has {}{}", count,
                                 stickers_on(order), count == sticker_count ? "; for a 3x3x3 cube, use cube" : hint));
  }
  if (reading.is_balanced(order)) return;
  std::vector<std::string> wrong;
  for (const auto& [symbol, count] : reading.counts) {
    if (6 * count != stickers_on(order)) wrong.push_back(fmt::format("{} of {}", count, quote(symbol)));
  }
  throw InputError(fmt::format("wrong sticker count: each of six colours needs {} stickers, but there are {}",
                               stickers_on(order) / 6, join(wrong, ", ")));
}

Painted paint(const Reading& reading, Order order) {
  const auto net = net_rows(order);
  const bool is_net = std::ranges::equal(reading.line_lengths, net, {}, {}, &std::vector<unsigned>::size);
  Painted painted;
  auto symbol = reading.symbols.begin();
  for (const auto& row : is_net ? net : listed_rows(order)) {
    for (const unsigned place : row) painted[place] = *symbol++;
  }
  return painted;
}

struct Placed {
  std::uint8_t piece;
  std::uint8_t turn;
};

std::optional<Placed> identify(const Painted& painted, const Scheme& scheme, const Orbit& orbit, unsigned place) {
  for (unsigned piece = 0; piece < orbit.pieces; ++piece) {
    for (unsigned turn = 0; turn < orbit.sides; ++turn) {
      unsigned side = 0;
      while (side < orbit.sides && painted[orbit.stickers[place][(side + turn) % orbit.sides]] ==
                                       scheme[face_of(orbit.stickers[piece][side])]) {
        ++side;
      }
      if (side == orbit.sides) return Placed{static_cast<std::uint8_t>(piece), static_cast<std::uint8_t>(turn)};
    }
  }
  return std::nullopt;
}

Scheme scheme_of_centres(const Painted& painted) {
  Scheme scheme;
  for (unsigned face = 0; face < 6; ++face) {
    scheme[face] = painted[(9 * face) + 4];
    for (unsigned earlier = 0; earlier < face; ++earlier) {
      if (scheme[earlier] != scheme[face]) continue;
      throw InputError(fmt::format("the centres of {} and {} are both {}; list the faces in the order URFDLB",
                                   face_names[earlier], face_names[face], quote(scheme[face])));
    }
  }
  return scheme;
}

/// Without centres, the scheme is one under which the most corners exist, so that a fault is found where it is.
/// Any scheme can be rotated to have the first colour on top.
Scheme scheme_of_corners(const Painted& painted, const Reading& reading) {
  Scheme scheme;
  std::ranges::transform(reading.counts, scheme.begin(), [](const auto& count) { return count.first; });
  Scheme best = scheme;
  unsigned most = 0;
  do {
    unsigned real = 0;
    for (unsigned place = 0; place < corners().pieces; ++place)
      real += identify(painted, scheme, corners(), place) ? 1U : 0U;
    if (real > most) best = scheme;
    most = std::max(most, real);
  } while (std::next_permutation(scheme.begin() + 1, scheme.end()));
  return best;
}

Pieces read_pieces(const Painted& painted, const Scheme& scheme, const Orbit& orbit) {
  Pieces pieces{};
  for (unsigned place = 0; place < orbit.pieces; ++place) {
    std::vector<std::string> colours;
    colours.reserve(orbit.sides);
    for (unsigned side = 0; side < orbit.sides; ++side) colours.push_back(quote(painted[orbit.stickers[place][side]]));
    const auto found = identify(painted, scheme, orbit, place);
    if (!found) {
      throw InputError(fmt::format("the {0} at {1} cannot exist: no {0} has the colours {2}{3}", orbit.noun,
                                   orbit.names[place], join(colours, " "), orbit.sides == 3 ? " clockwise" : ""));
    }
    for (unsigned earlier = 0; earlier < place; ++earlier) {
      if (pieces.piece[earlier] != found->piece) continue;
      throw InputError(fmt::format("the {0}s at {1} and {2} cannot both exist: only one {0} has the colours {3}",
                                   orbit.noun, orbit.names[earlier], orbit.names[place], join(colours, " ")));
    }
    pieces.piece[place] = found->piece;
    pieces.turn[place] = found->turn;
  }
  return pieces;
}

Cube assemble(const Painted& painted, const Scheme& scheme, Order order) {
  Cube cube;
  put_pieces(cube, corners(), read_pieces(painted, scheme, corners()));
  if (order == Order::rubik) put_pieces(cube, edges(), read_pieces(painted, scheme, edges()));
  return cube;
}

Cube read_stickers(const Reading& reading, Order order) {
  check_counts(reading, order);
  const Painted painted = paint(reading, order);
  return assemble(painted, order == Order::rubik ? scheme_of_centres(painted) : scheme_of_corners(painted, reading),
                  order);
}

/// Reid's form lists the piece at each of these places, by the faces whose colours it shows there.
std::optional<Cube> read_cubies(std::string_view text, Order order) {
  const Symbols places =
      split(order == Order::rubik ? "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR"
                                  : "UFR URB UBL ULF DRF DFL DLB DBR");
  const Symbols words = list_words(text);
  const auto fits = [](std::string_view word, std::string_view place) {
    return word.size() == place.size() && word.find_first_not_of(face_names) == std::string_view::npos;
  };
  if (!std::ranges::equal(words, places, fits)) return std::nullopt;
  Painted painted;
  for (std::size_t at = 0; at < places.size(); ++at) {
    const Orbit& orbit = places[at].size() == 2 ? edges() : corners();
    std::size_t piece = 0;
    while (!std::ranges::is_permutation(orbit.names[piece], places[at])) ++piece;
    for (std::size_t side = 0; side < orbit.sides; ++side)
      painted[orbit.stickers[piece][orbit.names[piece].find(places[at][side])]] = words[at].substr(side, 1);
  }
  return assemble(painted, {"U", "R", "F", "D", "L", "B"}, order);
}

}  // namespace

Cube read_position(std::string_view text, Order order) {
  if (const auto cubies = read_cubies(text, order)) return as_held(*cubies, order);
  const Reading reading = read_symbols(text, order);
  try {
    const Scramble scramble = read_scramble(text, order);
    if (!is_stickers(text, reading, true, order)) return as_held(after({}, scramble.moves) * scramble.rotation, order);
  } catch (const InputError&) {
    if (!is_stickers(text, reading, false, order)) throw;
  }
  return as_held(read_stickers(reading, order), order);
}

std::string write_stickers(const Cube& cube, Order order) {
  std::string text;
  for (const auto& row : listed_rows(order)) {
    for (const unsigned place : row) text += face_names[face_of(cube.home[place])];
  }
  return text;
}

std::vector<std::string> draw_net(const Cube& cube, Order order, bool colour) {
  // White, red, green, yellow, orange and blue among a terminal's 256 colours.
  constexpr std::array backgrounds{231, 196, 40, 226, 208, 33};
  const unsigned side = side_of(order);
  std::vector<std::string> lines;
  for (const auto& row : net_rows(order)) {
    std::string line(row.size() == side ? (2 * side) + 1 : 0, ' ');
    for (std::size_t i = 0; i < row.size(); ++i) {
      const unsigned face = face_of(cube.home[row[i]]);
      if (i > 0 && i % side == 0) line += ' ';
      line += colour ? fmt::format("\x1b[38;5;16;48;5;{}m{} \x1b[0m", backgrounds[face], face_names[face])
                     : fmt::format("{} ", face_names[face]);
    }
    if (!colour) line.pop_back();
    lines.push_back(line);
  }
  return lines;
}

std::vector<figure::Piece> net_stickers(const Cube& cube, Order order) {
  constexpr std::array colours{"white", "red", "green", "yellow", "orange", "blue"};
  const std::size_t side = side_of(order);
  std::vector<figure::Piece> stickers;
  for (std::size_t first = 0; const auto& row : net_rows(order)) {
    for (std::size_t square = first + (row.size() == side ? side : 0); const unsigned place : row) {
      const unsigned face = face_of(cube.home[place]);
      stickers.push_back({figure::Form::tile, *figure::colour_named(colours.at(face)), {face_names[face]}, {square++}});
    }
    first += 4 * side;
  }
  return stickers;
}

}  // namespace ramify::cube
