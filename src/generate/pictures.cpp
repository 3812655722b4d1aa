#include "generate/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <utility>

#include "notation/vocabulary.hpp"
#include "rules/model/model.hpp"
#include "rules/syntax/syntax.hpp"
#include "support/text.hpp"

namespace ramify::generation {
namespace {

using rules::Int;
using rules::Point;

constexpr std::array<Point, 4> neighbours{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

Squares codes_of(std::string_view text) {
  Squares codes;
  for (const std::string_view character : characters(text)) codes += code_of(character);
  return codes;
}

bool mentions(const rules::Node& node, const auto& is_wanted) {
  return is_wanted(node) ||
         std::ranges::any_of(node.parts, [&](const rules::Node& part) { return mentions(part, is_wanted); });
}

}  // namespace

Pictures::Pictures(const rules::Program& example, std::string_view vary) {
  read_example(example);
  find_floor();
  fix_border();
  find_pieces(example);
  Squares wanted;
  for (const std::string_view character : characters(vary)) {
    // PuzzleScript reads its levels in lower case.
    const auto is_there = [&](char32_t code) { return example_.find(code) != Squares::npos; };
    wanted += is_there(code_of(character)) ? code_of(character) : code_of(lower_case(character));
    if (!is_there(wanted.back()) && character != "," && character != " ")
      throw InputError(fmt::format("--vary names {}, which the example does not have", quote(character)));
  }
  for (std::size_t place = 0; place < example_.size() && !wanted.empty(); ++place)
    is_free_[place] = is_free_[place] && (example_[place] == floor_ || wanted.find(example_[place]) != Squares::npos);
  // What the user names moves, if nothing else would.
  if (size() == 0) named_.clear();
  if (size() == 0)
    throw InputError("nothing inside the example's border could move; --vary names the characters that may");
}

void Pictures::read_example(const rules::Program& example) {
  const rules::Model& model = example.model();
  const std::vector<std::string> parameters = notation::Vocabulary(*rules::syntax_of(example.source())).parameters;
  const auto first =
      std::ranges::find(model.constants, parameters.empty() ? "" : parameters[0], &rules::Constant::name);
  const bool is_drawn = model.board.places() > 0 && !model.board.symbol(model.board.cells().places()[0]).empty();
  if (!is_drawn || !model.board_from_level || first == model.constants.end() || !first->type.is(rules::Kind::string))
    throw InputError(fmt::format(
        "levels are made for a puzzle whose level is its board's picture, and {} has none as its first param",
        example.name()));
  std::vector<Squares> rows;
  for (const std::string_view line : split_lines(example.text(first->value))) {
    if (!rows.empty() || !trim(line).empty()) rows.push_back(codes_of(line));
  }
  while (!rows.empty() && rows.back().find_first_not_of(U' ') == Squares::npos) rows.pop_back();
  std::size_t indent = SIZE_MAX;
  for (const Squares& row : rows) indent = std::min(indent, row.find_first_not_of(U' '));
  for (Squares& row : rows)
    width_ = std::max(width_, std::ssize(row.erase(0, indent).erase(row.find_last_not_of(U' ') + 1)));
  height_ = std::ssize(rows);
  for (const Squares& row : rows) example_ += row + Squares(static_cast<std::size_t>(width_) - row.size(), U' ');
  const bool is_plain = width_ == model.board.width() && height_ == model.board.height();
  const bool is_maze = !is_plain && example_.starts_with(U"+-");
  const Int pitch = is_maze ? (width_ - 1) / model.board.width() : 1;
  for (std::size_t place = 0; place < example_.size(); ++place) {
    const Point at = point_of(place);
    const bool is_cell = is_plain ? model.board.cells().contains(place) : example_[place] != U' ';
    is_free_.push_back(is_maze ? at.y % 2 == 1 && at.x % pitch == pitch / 2 : is_cell);
  }
}

/// The commonest of the usual characters for an empty square, or else the commonest of all but walls.
void Pictures::find_floor() {
  std::map<char32_t, std::size_t> counts;
  for (std::size_t place = 0; place < example_.size(); ++place) counts[example_[place]] += is_free_[place] ? 1U : 0U;
  const auto merit = [](const auto& entry) {
    const bool is_usual = entry.second > 0 && std::u32string_view(U".-_ ").find(entry.first) != Squares::npos;
    return std::tuple(is_usual, entry.first != U'#', entry.second);
  };
  floor_ = std::ranges::max_element(counts, {}, merit)->first;
}

/// With the squares that can be reached through those characters, and the first other one on each way.
std::vector<bool> Pictures::flooded(std::vector<bool> reached, std::u32string_view through) const {
  std::vector<std::size_t> waiting;
  for (std::size_t place = 0; place < reached.size(); ++place) {
    if (reached[place]) waiting.push_back(place);
  }
  while (!waiting.empty()) {
    const std::size_t place = waiting.back();
    waiting.pop_back();
    if (through.find(example_[place]) == Squares::npos) continue;
    for (const Point step : neighbours) {
      const Point next{point_of(place).x + step.x, point_of(place).y + step.y};
      if (!is_inside(next) || reached[place_of(next)]) continue;
      reached[place_of(next)] = true;
      waiting.push_back(place_of(next));
    }
  }
  return reached;
}

/// A border is a frame with no floor in it, or a wall of one character that shuts the outside off from some floor.
void Pictures::fix_border() {
  std::vector<bool> rim(example_.size());
  for (std::size_t place = 0; place < rim.size(); ++place) {
    const Point at = point_of(place);
    rim[place] = at.x == 0 || at.x == width_ - 1 || at.y == 0 || at.y == height_ - 1;
  }
  const std::vector<bool> outside = flooded(rim, Squares{floor_, U' '});
  std::map<char32_t, Int> met;
  bool has_floor_inside = false;
  for (std::size_t place = 0; place < rim.size(); ++place) {
    if (outside[place] && is_free_[place]) ++met[example_[place]];
    has_floor_inside = has_floor_inside || (!outside[place] && example_[place] == floor_);
  }
  const bool is_open = met.erase(floor_) > 0;
  const auto is_most = [&](const auto& entry) { return entry.second >= width_ + height_; };
  if (!has_floor_inside || (is_open && met.size() != 1) || std::ranges::none_of(met, is_most)) return;
  for (std::size_t place = 0; place < rim.size(); ++place) {
    is_free_[place] = is_free_[place] && !outside[place];
    if (!outside[place] || (example_[place] != floor_ && example_[place] != U' ')) continue;
    // The wall's inner corners.
    for (const Point step : {Point{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
      const Point corner{point_of(place).x + step.x, point_of(place).y + step.y};
      if (is_inside(corner) && met.contains(example_[place_of(corner)])) is_free_[place_of(corner)] = false;
    }
  }
}

/// A piece is a capital whose squares all touch. So is another letter or a digit, if the rules ask which there are.
void Pictures::find_pieces(const rules::Program& example) {
  const auto rules_have = [&](rules::Node::Kind kind, std::string_view text) {
    const auto is_it = [&](const rules::Node& node) { return node.kind == kind && node.text == text; };
    return std::ranges::any_of(rules::syntax_of(example.source())->declarations,
                               [&](const rules::Node& line) { return mentions(line, is_it); });
  };
  const bool asks = rules_have(rules::Node::Kind::name, "symbols");
  for (const char32_t symbol : std::set(example_.begin(), example_.end())) {
    const bool is_other = (symbol >= U'a' && symbol <= U'z') || (symbol >= U'0' && symbol <= U'9');
    const bool is_capital = symbol >= U'A' && symbol <= U'Z';
    const bool may_be_piece = is_capital || (asks && is_other);
    if (symbol == floor_ || !may_be_piece) continue;
    const std::string name(1, static_cast<char>(symbol));
    std::vector<bool> first(example_.size());
    first[example_.find(symbol)] = true;
    const std::vector<bool> reached = flooded(first, Squares{symbol});
    bool is_whole = true;
    for (std::size_t place = 0; place < reached.size(); ++place)
      is_whole = is_whole && (reached[place] || example_[place] != symbol);
    const bool is_set = std::ranges::count(example.settings(), '"' + name + '"', &rules::Setting::value) > 0;
    const bool is_known = is_set || rules_have(rules::Node::Kind::string, name);
    const bool is_long = std::ranges::count(example_, symbol) > 1;
    if (!is_whole || (is_known && (is_other || !is_long) && !is_set) || (!asks && !is_long)) continue;
    pieces_.insert(symbol);
    if (is_known) named_.insert(symbol);
  }
}

std::string Pictures::text_of(const Squares& squares) const {
  std::vector<std::string> rows;
  for (std::size_t begin = 0; begin < squares.size(); begin += static_cast<std::size_t>(width_)) {
    Squares row = squares.substr(begin, static_cast<std::size_t>(width_));
    std::string& text = rows.emplace_back();
    for (const char32_t code : row.erase(row.find_last_not_of(U' ') + 1)) text += character_of(code);
  }
  return join(rows, "\n");
}

std::vector<Pictures::Block> Pictures::blocks_of(const Squares& squares) const {
  std::vector<Block> blocks;
  for (std::size_t place = 0; place < squares.size(); ++place) {
    const char32_t symbol = squares[place];
    if (!is_free_[place] || symbol == floor_ || named_.contains(symbol)) continue;
    auto block = pieces_.contains(symbol) ? std::ranges::find(blocks, symbol, &Block::symbol) : blocks.end();
    if (block == blocks.end()) block = blocks.insert(block, {symbol, {}});
    block->squares.push_back(point_of(place));
  }
  return blocks;
}

/// Anywhere that it fits, perhaps turned. One time in three it stays near.
bool Pictures::place(Block block, Squares& squares, Random& random) const {
  const Point origin = block.squares[0];
  const Int farthest = below(3, random) == 0 ? 2 : width_ + height_;
  for (Point& at : block.squares) at = {at.x - origin.x, at.y - origin.y};
  for (std::size_t turns = block.squares.size() > 1 ? below(4, random) : 0; turns > 0; --turns) {
    for (Point& at : block.squares) at = {-at.y, at.x};
  }
  std::vector<Point> fits;
  for (std::size_t place = 0; place < squares.size(); ++place) {
    const Point first = point_of(place);
    const auto is_open = [&](Point step) {
      const Point at{first.x + step.x, first.y + step.y};
      return is_inside(at) && is_free_[place_of(at)] && squares[place_of(at)] == floor_;
    };
    if (std::abs(first.x - origin.x) + std::abs(first.y - origin.y) <= farthest &&
        std::ranges::all_of(block.squares, is_open))
      fits.push_back(first);
  }
  if (fits.empty()) return false;
  const Point first = fits[below(fits.size(), random)];
  for (const Point step : block.squares) squares[place_of({first.x + step.x, first.y + step.y})] = block.symbol;
  return true;
}

Squares Pictures::mutated(const Squares& squares, Random& random) const {
  constexpr int most_attempts = 50;
  constexpr std::array<std::size_t, 8> amounts{1, 1, 1, 1, 1, 2, 2, 3};
  std::vector<Block> blocks = blocks_of(squares);
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    const std::span<Block> lifted =
        std::span(blocks).first(std::min(blocks.size(), amounts.at(below(amounts.size(), random))));
    Squares changed = squares;
    for (std::size_t at = 0; at < lifted.size(); ++at) {
      std::swap(blocks[at], blocks[at + below(blocks.size() - at, random)]);
      for (const Point square : blocks[at].squares) changed[place_of(square)] = floor_;
    }
    if (std::ranges::all_of(lifted, [&](const Block& block) { return place(block, changed, random); }) &&
        changed != squares)
      return changed;
  }
  return squares;
}

std::optional<Squares> Pictures::redrawn(const Squares& squares, const rules::Picture& start,
                                         const rules::Picture& marks) const {
  if (std::ssize(start.rows) != height_ || std::ssize(start.rows[0]) != width_ || start.lines != marks.lines)
    return std::nullopt;
  const auto mark_at = [&](const rules::Picture& picture, std::size_t place) -> const std::string& {
    return picture.rows[place / static_cast<std::size_t>(width_)][place % static_cast<std::size_t>(width_)];
  };
  // A mark stands for the character that it covers at the start, or for the floor if it covers that too.
  std::map<std::string, char32_t> meanings;
  for (std::size_t place = 0; place < squares.size(); ++place) {
    char32_t& meaning = meanings[mark_at(start, place)];
    if (meaning != floor_) meaning = squares[place];
  }
  Squares drawn = squares;
  for (std::size_t place = 0; place < squares.size(); ++place) {
    if (mark_at(marks, place) != mark_at(start, place)) drawn[place] = meanings[mark_at(marks, place)];
    if (drawn[place] != squares[place] && !is_free_[place]) return std::nullopt;
  }
  return std::ranges::is_permutation(drawn, squares) ? std::optional(drawn) : std::nullopt;
}

Squares Pictures::canonical(const Squares& squares) const {
  constexpr char32_t past_unicode = 0x110000;
  std::vector<Squares> images;
  for (int turn = 0; turn < (width_ == height_ ? 8 : 4); ++turn) {
    Squares& image = images.emplace_back();
    std::map<char32_t, char32_t> numbers;
    for (std::size_t place = 0; place < squares.size(); ++place) {
      Point at = point_of(place);
      if ((turn & 1) != 0) at.x = width_ - 1 - at.x;
      if ((turn & 2) != 0) at.y = height_ - 1 - at.y;
      if ((turn & 4) != 0) std::swap(at.x, at.y);
      const char32_t symbol = squares[place_of(at)];
      const bool is_nameless = pieces_.contains(symbol) && !named_.contains(symbol);
      image += is_nameless ? numbers.emplace(symbol, past_unicode + numbers.size()).first->second : symbol;
    }
  }
  return std::ranges::min(images);
}

}  // namespace ramify::generation
