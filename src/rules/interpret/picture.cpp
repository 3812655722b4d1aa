#include "rules/interpret/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "rules/interpret/evaluator.hpp"
#include "rules/interpret/marks.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

class Painter {
 public:
  /// It also lists the marks, unless that is null.
  Painter(const Model& model, const Position& position, std::vector<Mark>* marks = nullptr)
      : model_(model), position_(position), marks_(marks) {}

  Picture paint() && {
    picture_.leans = model_.geometry == Geometry::hexagons;
    if (model_.shows.empty()) {
      paint_variables();
    } else {
      paint_shows();
    }
    return std::move(picture_);
  }

 private:
  std::string& square(std::size_t place) {
    const Board& board = model_.board;
    const auto width = static_cast<std::size_t>(board.width());
    if (picture_.rows.empty()) {
      picture_.rows.assign(static_cast<std::size_t>(board.height()), std::vector<std::string>(width));
      for (const std::size_t cell : board.cells().places()) picture_.rows[cell / width][cell % width] = ".";
    }
    return picture_.rows[place / width][place % width];
  }

  /// Marks that the rules chose cover one another. The others stand side by side, so that none is hidden.
  void draw(Mark mark, std::string_view separator = "") {
    square(0);
    for (const std::size_t place : mark.cells.places()) {
      if (!model_.shows.empty() || square(place) == ".") square(place).clear();
      square(place).append(separator).append(mark.text);
    }
    if (marks_ != nullptr) marks_->push_back(std::move(mark));
  }

  void paint_shows() {
    Evaluator evaluator(model_, [](std::uint64_t steps) {
      if (steps > 10'000'000) throw Fault("drawing a position is past the limit of 10 million steps");
    });
    evaluator.look_at(position_);
    for (const Show& show : model_.shows) {
      evaluator.run_clauses(show.clauses, [&] {
        paint_show(evaluator, show);
        return true;
      });
    }
  }

  void paint_show(Evaluator& evaluator, const Show& show) {
    const std::string text = evaluator.text(show.text);
    if (show.cells) {
      const auto reads = [](const std::vector<Expr>& parts) {
        return std::ranges::any_of(parts, &Expr::reads_position);
      };
      draw({text, show.look.empty() ? figure::Look() : look_of(evaluator.text(show.look), show.look[0].place),
            cells_of(evaluator.evaluate(*show.cells)), static_cast<std::size_t>(&show - model_.shows.data()),
            !show.cells->reads_position && !reads(show.text) && !reads(show.clauses) && !reads(show.look),
            !show.clauses.empty()});
    } else {
      for (const std::string_view line : split_lines(text)) picture_.lines.emplace_back(line);
    }
  }

  CellSet cells_of(const Value& value) const {
    if (value.is_cells()) return value.cells();
    CellSet cells;
    if (model_.board.contains(value.point())) cells.insert(model_.board.place(value.point()));
    return cells;
  }

  void paint_variables() {
    std::vector<std::string> rest;
    for (const Variable& variable : model_.variables) {
      if (variable.is_array && variable.index_type.is(Kind::cell) && variable.holds_numbers() &&
          variable.declared.is_plain()) {
        paint_array(variable);
      } else if (!variable.holds_numbers() && variable.declared.is_plain()) {
        for (std::size_t element = 0; element < variable.size(); ++element) {
          const std::string symbol = symbol_for(variable, element);
          draw({symbol,
                {},
                cells_of(position_.fields[variable.first + element]),
                source_of(variable),
                false,
                variable.is_array});
          picture_.legend.push_back(symbol + ": " + element_name(model_, variable, element));
        }
      } else {
        rest.push_back(variable_text(model_, variable, position_));
      }
    }
    if (!rest.empty()) picture_.lines.push_back(join(rest, " "));
  }

  void paint_array(const Variable& variable) {
    const bool is_flag = variable.type.is(Kind::boolean);
    const std::string symbol = is_flag ? unused(variable.name.substr(0, 1)) : "";
    picture_.legend.push_back((is_flag ? symbol : "values") + ": " + variable.name);
    const std::vector<Value> cells = items_of(model_.board, variable.domain);
    for (std::size_t element = 0; element < cells.size(); ++element) {
      const Value& value = position_.fields[variable.first + element];
      draw({is_flag ? symbol : to_text(model_, value, variable.type),
            {},
            is_flag && !value.truth() ? CellSet() : cells_of(cells[element]),
            source_of(variable),
            false,
            true},
           !is_flag && has_values_ ? "/" : "");
    }
    has_values_ = has_values_ || !is_flag;
  }

  std::size_t source_of(const Variable& variable) const {
    return static_cast<std::size_t>(&variable - model_.variables.data());
  }

  std::string symbol_for(const Variable& variable, std::size_t element) {
    if (!variable.is_array) return unused(variable.name.substr(0, 1));
    return unused(to_text(model_, items_of(model_.board, variable.domain)[element], variable.index_type));
  }

  std::string unused(const std::string& wanted) {
    if (width_of(wanted) == 1 && wanted != "." && used_.insert(wanted).second) return wanted;
    for (const char spare : std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
      if (used_.insert({spare}).second) return {spare};
    }
    return *used_.insert(fmt::format("<{}>", used_.size())).first;
  }

  const Model& model_;
  const Position& position_;
  std::vector<Mark>* marks_;
  Picture picture_;
  std::set<std::string> used_;
  bool has_values_ = false;
};

std::string padded(const std::string& text, std::size_t width) {
  return std::string(width - width_of(text), ' ') + text;
}

}  // namespace

Picture picture_of(const Model& model, const Position& position) { return Painter(model, position).paint(); }

std::vector<Mark> marks_of(const Model& model, const Position& position) {
  std::vector<Mark> marks;
  Painter(model, position, &marks).paint();
  return marks;
}

figure::Look look_of(std::string_view text, Place place) {
  try {
    return figure::read_look(text);
  } catch (const InputError& error) {
    throw Fault(error.what(), place);
  }
}

std::string spell_out(const Model& model, const Position& position) {
  std::vector<std::string> parts;
  parts.reserve(model.variables.size());
  for (const Variable& variable : model.variables) parts.push_back(variable_text(model, variable, position));
  return join(parts, " ");
}

std::vector<std::string> picture_lines(const Picture& picture, bool coordinates) {
  std::vector<std::vector<std::string>> rows = picture.rows;
  coordinates = coordinates && !rows.empty();
  if (coordinates) {
    rows.emplace_back();
    for (std::size_t x = 0; x < rows[0].size(); ++x) {
      rows.back().push_back(cell_name({static_cast<Int>(x), 0}));
      rows.back().back().pop_back();
    }
  }
  std::size_t width = 1;
  for (const auto& row : rows) {
    for (const std::string& square : row) width = std::max(width, width_of(square));
  }
  if (picture.leans) width |= 1;  // So that half a cell is a whole number of columns.
  std::vector<std::string> lines;
  for (const auto& row : rows) {
    const std::size_t number = picture.rows.size() - lines.size();
    std::string line;
    if (coordinates)
      line = padded(number == 0 ? "" : std::to_string(number), std::to_string(picture.rows.size()).size()) + "  ";
    if (picture.leans && number > 0) line.append((number - 1) * (width + 1) / 2, ' ');
    for (const std::string& square : row) line += padded(square, width) + ' ';
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
  lines.insert(lines.end(), picture.lines.begin(), picture.lines.end());
  return lines;
}

}  // namespace ramify::rules
