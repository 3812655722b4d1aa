#include "notation/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "notation/columns.hpp"
#include "notation/diagram.hpp"
#include "notation/drawing.hpp"
#include "notation/pictured.hpp"
#include "notation/pieces.hpp"
#include "notation/spelled.hpp"
#include "rules/model/model.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

/// The values in a text such as `level=[0,5] torch=far`, without the names and the punctuation.
std::vector<std::string_view> values_in(std::string_view text) {
  std::vector<std::string_view> values;
  for (const std::string_view piece : list_words(text)) {
    const std::string_view value = piece.substr(piece.find('=') + 1);
    if (!value.empty()) values.push_back(value);
  }
  return values;
}

/// A list of numbers may be given as `1..4`, which a notation's own reader would take for something else.
std::string without_range(const rules::Program& defaults, std::string_view parameter, std::string_view text) {
  constexpr std::int64_t longest = 10'000;
  const std::vector<rules::Constant>& constants = defaults.model().constants;
  const auto declared = std::ranges::find(constants, defaults.source().own_name(parameter), &rules::Constant::name);
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos || declared == constants.end() || declared->type.depth != 1)
    return std::string(text);
  const auto low = parse_integer(trim(text.substr(0, dots)));
  const auto high = parse_integer(trim(text.substr(dots + 2)));
  if (!low || !high || *low < 0 || *high < *low || *high - *low > longest) return std::string(text);
  std::vector<std::string> numbers(static_cast<std::size_t>(*high - *low + 1));
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = std::to_string(*low + static_cast<std::int64_t>(i));
  return join(numbers, ",");
}

}  // namespace

bool Notation::is_spelled(std::string_view text) const {
  const std::size_t equals = text.find('=');
  const std::string_view name = trim(text.substr(0, equals));
  return equals != std::string_view::npos &&
         (name == mover_name || std::ranges::count(file_.vocabulary.variables, name) > 0);
}

bool Notation::gives_state(std::string_view text) const {
  if (is_spelled(text)) return true;
  return !file_.defaults && is_drawing(text) && (!file_.vocabulary.picture || !has_own_symbols(text, file_.vocabulary));
}

void Notation::configure(PositionText position, rules::Settings& settings) const {
  if (position && gives_state(*position)) position.reset();
  std::string listed;
  if (file_.defaults && !file_.vocabulary.parameters.empty()) {
    for (auto& [name, value] : settings) value = without_range(*file_.defaults, name, value);
    if (position) position = listed = without_range(*file_.defaults, file_.vocabulary.parameters[0], *position);
  }
  read_settings(position, settings);
}

Key Notation::start(const rules::Program& program, PositionText position) const {
  if (!position || !gives_state(*position)) return read_start(program, position);
  if (!is_spelled(*position)) return read_drawing(program, *position);
  Key key = read_spelled(program, program.start(), *position);
  // A specialist relies on what the notation's own reader checks, such as that no disc floats.
  if (file_.is_usual && !is_written(program, key, write(program, key)))
    throw InputError(fmt::format("{} is not a position of {}", quote(trim(*position)), program.name()));
  return key;
}

std::vector<Level> Notation::split(std::string_view text) const {
  if (auto levels = split_columns(text, file_.vocabulary.parameters)) return std::move(*levels);
  if (text.find('=') != std::string_view::npos) {
    std::vector<Level> lines = split_list(text, Index::never);
    if (!lines.empty() && is_spelled(lines.back().text)) return lines;
  }
  return read_pack(text);
}

bool Notation::names(const rules::Program& program, const Key& position, std::string_view text) const {
  return is_spelled(text) ? read_spelled(program, position, text) == position : is_written(program, position, text);
}

bool Notation::position_gives(std::string_view /*parameter*/) const { return false; }

std::string Notation::labels(const rules::Program& /*program*/, const Key& /*from*/, std::string_view moves) const {
  return std::string(moves);
}

Key Notation::regrip(const rules::Program& /*program*/, Key reached, std::string_view /*moves*/) const {
  return reached;
}

std::string Notation::write(const rules::Program& program, const Key& position) const {
  return write_spelled(program, position);
}

std::vector<std::string> Notation::draw(const rules::Program& program, const Key& position, bool /*colour*/) const {
  return rules::picture_lines(picture(program, position), true);
}

rules::Picture Notation::picture(const rules::Program& program, const Key& position) const {
  return program.show(position);
}

figure::Board Notation::board(const rules::Program& program) const {
  return is_on_board(program.model()) ? board_of(program) : diagram_of(program, program.start()).board;
}

std::vector<figure::Piece> Notation::pieces(const rules::Program& program, const Key& position) const {
  return is_on_board(program.model()) ? pieces_of(program, position) : diagram_of(program, position).pieces;
}

std::vector<std::string> Notation::caption(const rules::Program& program, const Key& position,
                                           const figure::Board& board) const {
  if (board.floor.empty()) return draw(program, position, false);
  return board.names.empty() && program.model().shows.empty() ? std::vector<std::string>()
                                                              : picture(program, position).lines;
}

std::shared_ptr<const rules::Program> Notation::restated(const rules::Program& /*program*/, Purpose /*purpose*/) const {
  return nullptr;
}

std::string Notation::write_pack(const std::vector<Level>& levels) const {
  std::string text;
  for (const Level& level : levels) text += fmt::format("; {}\n{}\n\n", level.title, level.text);
  return text;
}

std::vector<std::string> Notation::explain(const rules::Program& program) const {
  std::vector<std::string> lines = file_.is_usual ? describe(program) : std::vector<std::string>{};
  if (!lines.empty()) return lines;
  if (!program.is_game()) return {"Goal: " + program.goal_text()};
  for (const rules::Ending& ending : program.model().endings)
    lines.push_back("Ending: " + on_one_line(text_of(program.source(), ending.text)));
  constexpr std::array<std::string_view, 3> verdicts{"loses", "draws", "wins"};
  lines.push_back(
      fmt::format("A player with no move {}.", verdicts.at(static_cast<std::size_t>(program.model().stuck_score + 1))));
  return lines;
}

std::string Notation::remark(const rules::Program& program, const Key& /*start*/) const {
  const auto space = file_.defaults ? std::nullopt : inner_space(program.board());
  if (!space) return "";
  return fmt::format(
      "The picture has a space at {}, and a space is off the board. If it stands for a square, name that square's "
      "symbol in the rules, as in: board picture({}, \"-\")",
      rules::cell_name(*space), file_.vocabulary.picture ? file_.vocabulary.parameters[0] : "TEXT");
}

std::optional<rules::Setting> Notation::transcribe(const rules::Program& /*program*/,
                                                   const std::vector<Key>& /*path*/) const {
  return std::nullopt;
}

std::string Notation::setting(const rules::Settings& settings, const std::string& parameter) const {
  if (settings.contains(parameter)) return settings.at(parameter);
  const std::string usual = setting_of(*file_.defaults, parameter).value_or("");
  return usual.starts_with('"') ? usual.substr(1, usual.size() - 2) : usual;
}

void Notation::read_settings(PositionText position, rules::Settings& settings) const {
  if (position) settings[""] = *position;
  if (!file_.vocabulary.picture) return;
  for (auto& [name, value] : settings) {
    if (name.empty() || name == file_.vocabulary.parameters[0]) value = read_level(value, file_.vocabulary);
  }
}

Key Notation::read_start(const rules::Program& program, PositionText /*position*/) const { return program.start(); }

std::vector<Level> Notation::read_pack(std::string_view text) const {
  return file_.vocabulary.picture ? split_levels(text, file_.vocabulary) : split_list(text);
}

bool Notation::is_written(const rules::Program& program, const Key& position, std::string_view text) const {
  const std::string written = write(program, program.with_mover(position, 0));
  // Without their braces, sets would run into one another.
  if (written.find('{') != std::string::npos) return without_spaces(written) == without_spaces(text);
  return values_in(written) == values_in(text);
}

std::vector<std::string> Notation::describe(const rules::Program& /*program*/) const { return {}; }

void give_position(const std::string& parameter, PositionText position, rules::Settings& settings) {
  if (position && !settings.emplace(parameter, *position).second)
    throw InputError(fmt::format("{} is given twice: as the position, and with --set", parameter));
}

std::optional<std::string> setting_of(const rules::Program& program, std::string_view parameter) {
  for (rules::Setting& setting : program.settings()) {
    if (setting.name == program.source().own_name(parameter)) return std::move(setting.value);
  }
  return std::nullopt;
}

std::vector<std::string> shown_rows(const rules::Program& program, const Key& position, std::string_view outside) {
  std::vector<std::string> rows;
  for (const std::vector<std::string>& marks : program.show(position).rows) {
    std::string& row = rows.emplace_back();
    for (const std::string& mark : marks) row += mark.empty() ? outside : mark;
  }
  return rows;
}

}  // namespace ramify::notation
