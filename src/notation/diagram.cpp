#include "notation/diagram.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "draw/lettering.hpp"
#include "notation/pieces.hpp"
#include "rules/model/domain.hpp"
#include "rules/model/model.hpp"
#include "rules/model/packing.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

constexpr std::size_t most_piles = 24;
constexpr rules::Int tallest_pile = 24;

/// Each piece's square is its height in the pile.
struct Pile {
  std::string label;
  std::size_t room = 1;
  bool is_framed = true;
  std::vector<figure::Piece> pieces;
};

class Stacker {
 public:
  Stacker(const rules::Model& model, const rules::Position& position) : model_(model), position_(position) {}

  /// Empty if some variable cannot be drawn.
  std::vector<Pile> stack() && {
    for (const rules::Variable& variable : model_.variables) {
      const rules::Declared& declared = variable.declared;
      if (!variable.holds_numbers() || declared.indices.size() > 1 || declared.capacity.value_or(0) > tallest_pile)
        return {};
      const std::size_t count = variable.size() / declared.list_size;
      if (count > most_piles) return {};
      for (std::size_t element = 0; element < count; ++element) add(variable, element);
    }
    for (const auto& [enumeration, first] : first_column_) {
      for (std::size_t value = 0; value < model_.enumerations[enumeration].values.size(); ++value)
        piles_[first + value].room = tokens_[enumeration];
    }
    // A long row of counters reads better as text.
    const bool is_flat = std::ranges::all_of(piles_, [](const Pile& pile) { return pile.room == 1; });
    return piles_.size() > (is_flat ? most_piles / 2 : most_piles) ? std::vector<Pile>() : std::move(piles_);
  }

 private:
  void add(const rules::Variable& variable, std::size_t element) {
    const rules::Declared& declared = variable.declared;
    const rules::Value* fields = &position_.fields[variable.first + (element * declared.list_size)];
    const std::string label = label_of(variable, element);
    if (declared.capacity) {
      Pile& pile = piles_.emplace_back(Pile{label, static_cast<std::size_t>(*declared.capacity), true, {}});
      for (rules::Int at = 1; at <= fields[0].number(); ++at)
        pile.pieces.push_back(item_of(declared, fields[at], pile.pieces.size()));
    } else if (is_token(declared)) {
      add_token(declared.type.enumeration, static_cast<std::size_t>(fields[0].number()), label);
    } else if (is_amount(variable, element)) {
      add_amount(fields[0].number(), variable.ranges[element].high, model_.variables.size() == 1 ? "" : label);
    } else {
      piles_.push_back({label, 1, false, {item_of(declared, fields[0], 0)}});
    }
  }

  std::string label_of(const rules::Variable& variable, std::size_t element) const {
    if (variable.declared.indices.empty()) return variable.name;
    const rules::Domain& indices = variable.declared.indices[0];
    const std::string index =
        to_text(model_, value_of_code(model_.board, indices, static_cast<rules::Int>(element)), indices.type);
    const bool is_plain = model_.variables.size() == 1 || variable.declared.capacity || is_token(variable.declared);
    return is_plain ? index : variable.name + ' ' + index;
  }

  bool is_token(const rules::Declared& declared) const {
    if (!declared.type.is(rules::Kind::enumeration) || declared.codes) return false;
    const std::size_t values = model_.enumerations[declared.type.enumeration].values.size();
    return values > 0 && values <= 4;
  }

  /// Where only some numbers of a kind are small, all are counters.
  bool is_amount(const rules::Variable& variable, std::size_t element) const {
    const auto is_small = [](const rules::Variable& other) {
      return !other.declared.type.is(rules::Kind::integer) || other.declared.capacity ||
             std::ranges::all_of(other.ranges, [](rules::Range range) { return range.high <= tallest_pile; });
    };
    return variable.declared.type.is(rules::Kind::integer) && !variable.declared.codes && !variable.distinct &&
           variable.ranges[element].low == 0 && std::ranges::all_of(model_.variables, is_small);
  }

  /// A record is its fields, and takes its colour from the last.
  figure::Piece item_of(const rules::Declared& declared, const rules::Value& held, std::size_t height) const {
    const rules::Value value = declared.codes ? value_of_code(model_.board, *declared.codes, held.number()) : held;
    std::string text = to_text(model_, value, declared.type);
    std::string last = text;
    if (const std::size_t open = text.find('('); open != std::string::npos && text.ends_with(')')) {
      text = text.substr(open + 1, text.size() - open - 2);
      last = text.substr(text.rfind(',') + 1);
      std::ranges::replace(text, ',', ' ');
    }
    const bool is_ball = declared.capacity && text.size() == 1;
    return {is_ball ? figure::Form::disc : figure::Form::tile,
            declared.capacity ? colour_for(last, true) : *figure::colour_named("tan"),
            text,
            {height}};
  }

  void add_token(std::size_t enumeration, std::size_t value, const std::string& name) {
    const auto [first, is_new] = first_column_.try_emplace(enumeration, piles_.size());
    if (is_new) {
      for (const std::string& label : model_.enumerations[enumeration].values) piles_.push_back({label, 1, true, {}});
    }
    const std::size_t height = tokens_[enumeration]++;
    piles_[first->second + value].pieces.push_back({figure::Form::tile, figure::nth_colour(height), name, {height}});
  }

  /// A game's piles are taken from, and a puzzle's are also filled.
  void add_amount(rules::Int amount, rules::Int most, const std::string& label) {
    Pile& pile = piles_.emplace_back(Pile{label, static_cast<std::size_t>(most), !model_.is_game, {}});
    for (std::size_t height = 0; std::cmp_less(height, amount); ++height) {
      pile.pieces.push_back(model_.is_game ? figure::Piece{figure::Form::stick, "#d9a55f", "", {height}}
                                           : figure::Piece{figure::Form::tile, "#7db7ee", "", {height}});
    }
    pile.pieces.push_back({figure::Form::text, "#77818f", std::to_string(amount), {pile.room}});
  }

  const rules::Model& model_;
  const rules::Position& position_;
  std::vector<Pile> piles_;
  std::map<std::size_t, std::size_t> first_column_;  ///< By enumeration.
  std::map<std::size_t, std::size_t> tokens_;
};

}  // namespace

Diagram diagram_of(const rules::Program& program, const detail::Key& position) {
  const rules::Position unpacked = unpack(program.model(), position.data());
  const std::vector<Pile> piles = Stacker(program.model(), unpacked).stack();
  std::size_t length = 0;
  double widest = 0;
  for (const Pile& pile : piles) {
    length = std::max(length, pile.room);
    widest = std::max(widest, 13 * figure::text_width(pile.label));
    for (const figure::Piece& piece : pile.pieces) {
      length = std::max(length, piece.squares[0] + 1);
      if (!parse_integer(piece.text)) widest = std::max(widest, 15 * figure::text_width(piece.text));
    }
  }
  Diagram diagram;
  if (length == 0) return diagram;
  figure::Board& board = diagram.board;
  // Sticks lie in rows, and all else stands in columns.
  const bool in_rows =
      program.is_game() && std::ranges::none_of(piles, [](const Pile& pile) { return pile.is_framed; }) && length > 1;
  board.piles = in_rows ? figure::Board::Piles::rows : figure::Board::Piles::columns;
  board.width = in_rows ? length : piles.size();
  board.aspect = in_rows ? 0.7 : std::max(1.5, (widest + 20) / figure::square_side);
  board.floor.assign(length * piles.size(), figure::Board::Floor::bare);
  for (std::size_t number = 0; number < piles.size(); ++number) {
    const Pile& pile = piles[number];
    const auto square = [&](std::size_t height) {
      return in_rows ? (number * length) + height : ((length - 1 - height) * piles.size()) + number;
    };
    (in_rows ? board.rows : board.columns).push_back(pile.label);
    for (std::size_t height = 0; pile.is_framed && height < pile.room; ++height)
      board.floor[square(height)] = figure::Board::Floor::tiled;
    for (figure::Piece piece : pile.pieces) {
      piece.squares = {square(piece.squares[0])};
      diagram.pieces.push_back(std::move(piece));
    }
  }
  return diagram;
}

}  // namespace ramify::notation
