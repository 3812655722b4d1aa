#include "explore/face.hpp"

#include <algorithm>
#include <utility>

#include "draw/lettering.hpp"
#include "support/text.hpp"

namespace ramify::explore {
namespace {

/// A larger board could not be read inside a node.
constexpr std::size_t most_squares = 400;

/// A square or a circle is bracket enough for `(1,2,2)`.
std::string without_brackets(const std::string& text) {
  return text.starts_with('(') && text.find(')') == text.size() - 1 ? text.substr(1, text.size() - 2) : text;
}

/// A word too long for a node goes on several lines, which end at commas if it has them.
void add_line(figure::Node& node, std::string_view line) {
  constexpr std::size_t longest_whole = 30;
  constexpr std::size_t piece = 18;
  if (columns_of(line) <= longest_whole) {
    node.lines.emplace_back(line);
    return;
  }
  const bool has_commas = line.find(',') != std::string_view::npos;
  node.lines.emplace_back();
  for (const std::string_view character : characters(line)) {
    const std::size_t width = columns_of(node.lines.back());
    if (width >= longest_whole || (width >= piece && (!has_commas || node.lines.back().ends_with(',')))) {
      node.lines.emplace_back();
    }
    node.lines.back() += character;
  }
}

}  // namespace

void add_text(figure::Node& node, std::string_view line, std::size_t columns) {
  for (const std::string& piece : figure::wrap(figure::shortened(line, 200), columns)) add_line(node, piece);
}

void add_face(figure::Node& node, const Subject& subject, const std::shared_ptr<figure::Artwork>& artwork,
              const detail::Key& position, const std::string& written) {
  const rules::Program& program = subject.program();
  node.text = program.is_game() ? without_brackets(written) : written;
  rules::Picture picture = subject.notation->picture(program, position);
  const std::string variables = program.spell(position);
  const bool has_board = !picture.rows.empty();
  if (has_board && picture.rows.size() * picture.rows[0].size() <= most_squares) {
    node.board = std::move(picture.rows);
    std::vector<figure::Piece> pieces = subject.notation->pieces(program, position);
    // Letters that pass from piece to piece would only mislead in a still picture.
    for (figure::Piece& piece : pieces) {
      if (piece.is_alike) piece.text.clear();
    }
    node.pieces = artwork->place(pieces);
    node.artwork = artwork;
  } else if (has_board || picture.lines.empty() || node.text != variables) {
    picture.lines = {node.text};
  } else if (picture.lines == std::vector{variables} && std::ranges::count(variables, '=') == 1) {
    // The name of an only variable says nothing.
    picture.lines = {variables.substr(variables.find('=') + 1)};
  }
  // Variables are stacked, which keeps a tree narrow.
  for (const std::string& line : picture.lines) add_text(node, line, line == variables ? 10 : 24);
}

}  // namespace ramify::explore
