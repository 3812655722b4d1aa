#include "notation/drawing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "notation/grid.hpp"
#include "notation/spelled.hpp"
#include "rules/model/model.hpp"
#include "rules/model/packing.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

using rules::CellSet;
using rules::Kind;
using Marks = std::map<std::string, CellSet>;

auto footer_of(const std::vector<std::string_view>& lines) {
  return std::ranges::find_if(
      lines, [](std::string_view line) { return trim(line).starts_with("a ") && is_column_labels(line); });
}

/// Where each mark stands. Off the board there are only spaces, so a row's words are its cells.
Marks marks_in(const std::vector<std::string_view>& lines, const rules::Board& board) {
  const auto footer = footer_of(lines);
  Marks marks;
  for (rules::Int y = 0; y < board.height(); ++y) {
    const auto words = y < footer - lines.begin() ? split(*(footer - 1 - y)) : std::vector<std::string_view>{};
    const std::vector<std::size_t> cells = board.row(y).places();
    if (words.size() != cells.size() + 1 || parse_integer(words[0]) != y + 1)
      throw InputError(fmt::format("row {} of the drawing must have {}; --set gives the parameters that it is for",
                                   y + 1, counted(cells.size(), "cell")));
    for (std::size_t at = 0; at < cells.size(); ++at) marks[std::string(words[at + 1])].insert(cells[at]);
  }
  return marks;
}

class Prober {
 public:
  Prober(const rules::Model& model, rules::Position rest) : model_(model), bare_(std::move(rest)) {
    for (rules::Value& field : bare_.fields) {
      if (field.is_cells()) field = CellSet();
    }
  }

  /// Whether giving the field this value puts the mark on that place, where `other` does not.
  bool draws(std::size_t field, const rules::Value& value, const rules::Value& other, std::size_t place,
             const std::string& mark) const {
    return mark_with(field, value, place) == mark && mark_with(field, other, place) != mark;
  }

  std::optional<std::string> mark_with(std::size_t field, const rules::Value& value, std::size_t place) const {
    rules::Position position = bare_;
    position.fields[field] = value;
    const auto width = static_cast<std::size_t>(model_.board.width());
    try {
      const rules::Picture picture = picture_of(model_, position);
      return picture.rows.empty() ? std::nullopt : std::optional(picture.rows[place / width][place % width]);
    } catch (const rules::Fault&) {
      return std::nullopt;
    }
  }

 private:
  const rules::Model& model_;
  rules::Position bare_;
};

/// A set holds the places of every mark that it draws. None if it draws nothing.
std::optional<rules::Value> set_drawn(const Prober& prober, const Marks& marks, std::size_t field) {
  CellSet cells;
  bool is_shown = false;
  for (const auto& [mark, places] : marks) {
    CellSet one;
    one.insert(places.places().front());
    const auto with = prober.mark_with(field, one, one.places()[0]);
    const bool shows = with != prober.mark_with(field, CellSet(), one.places()[0]);
    if (shows && with == mark) cells = cells | places;
    is_shown = is_shown || shows;
  }
  return is_shown ? std::optional<rules::Value>(cells) : std::nullopt;
}

/// The element's value, if the drawing shows it.
std::optional<rules::Value> value_drawn(const rules::Model& model, const Prober& prober, const Marks& marks,
                                        const rules::Variable& variable, std::size_t element) {
  const rules::Board& board = model.board;
  const std::size_t field = variable.first + element;
  if (variable.type.is(Kind::cells)) {
    return set_drawn(prober, marks, field);
  }
  for (const auto& [mark, places] : marks) {
    const std::size_t place = places.places().front();
    if (variable.type.is(Kind::cell)) {
      const rules::Point elsewhere =
          board.point((board.cells() - places).empty() ? place : (board.cells() - places).places()[0]);
      if (places.size() == 1 && prober.draws(field, board.point(place), elsewhere, place, mark))
        return board.point(place);
    } else if (variable.is_array && variable.domain.is_cells()) {
      const std::size_t own = variable.domain.cells().places()[element];
      const rules::Range range = variable.ranges[element];
      std::vector<rules::Int> fitting;
      for (rules::Int value = range.low; places.contains(own) && value <= range.high && value - range.low < 256;
           ++value) {
        if (prober.mark_with(field, value, own) == mark) fitting.push_back(value);
      }
      if (fitting.size() == 1) return fitting[0];
    }
  }
  return std::nullopt;
}

/// Where each move adds one mark, their number says who is to move.
int mover_by_count(const rules::Program& program, const detail::Key& position) {
  const auto count = [&](const detail::Key& key) {
    std::size_t cells = 0;
    for (const rules::Value& field : unpack(program.model(), key.data()).fields)
      cells += field.is_cells() ? field.cells().size() : 0;
    return cells;
  };
  const std::vector<rules::LegalMove> moves = program.moves(program.start());
  const std::size_t at_start = count(program.start());
  const auto adds_one = [&](const rules::LegalMove& move) { return count(move.next) == at_start + 1 && !move.again; };
  const bool counts = std::ranges::all_of(moves, adds_one);
  const int mover = counts ? static_cast<int>((count(position) + at_start) % 2) : 0;
  note(fmt::format("the drawing does not say who is to move, so {} is taken; a line mover={} below it takes the other",
                   "AB"[mover], "BA"[mover]));
  return mover;
}

}  // namespace

bool is_drawing(std::string_view text) {
  if (!has_any(text, "a") || !has_any(text, "\n")) return false;
  const std::vector<std::string_view> lines = split_lines(text);
  const auto footer = footer_of(lines);
  return footer != lines.end() && footer != lines.begin() && trim(*(footer - 1)).starts_with("1 ");
}

detail::Key read_drawing(const rules::Program& program, std::string_view text) {
  const rules::Model& model = program.model();
  if (model.board.places() == 0) throw InputError(fmt::format("this is a drawing, but {} has no board", model.name));
  const std::vector<std::string_view> lines = split_lines(text);
  const Marks marks = marks_in(lines, model.board);
  std::string spelled;
  for (auto line = footer_of(lines) + 1; line != lines.end(); ++line) {
    if (has_any(*line, "=") && !has_any(*line, ":")) spelled += ' ' + on_one_line(*line);
  }
  const auto is_given = [&](std::string_view name) {
    return spelled.find(fmt::format(" {}=", name)) != std::string::npos;
  };
  detail::Key key = read_spelled(program, program.start(), spelled);
  rules::Position position = unpack(model, key.data());
  const Prober prober(model, position);
  for (const rules::Variable& variable : model.variables) {
    for (std::size_t element = 0; element < variable.size() && !is_given(variable.name); ++element) {
      const auto value = value_drawn(model, prober, marks, variable, element);
      if (!value)
        throw InputError(fmt::format("the drawing does not show {0}; add a line {0}=... below it", variable.name));
      position.fields[variable.first + element] = *value;
    }
  }
  try {
    for (const rules::Variable& variable : model.variables) check_types(model, variable, position);
  } catch (const rules::Fault& fault) {
    throw InputError(fmt::format("in the drawing: {}", fault.what()));
  }
  pack(model, position, key.data());
  const std::string again = join(rules::picture_lines(program.show(key), true), "\n");
  if (!is_drawing(again) || marks_in(split_lines(again), model.board) != marks)
    throw InputError("the rules draw no position in this way; --set gives the parameters that it is for");
  return !model.is_game || is_given(mover_name) ? key : program.with_mover(key, mover_by_count(program, key));
}

}  // namespace ramify::notation
