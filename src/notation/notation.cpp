#include "notation/notation.hpp"

#include <fmt/core.h>

#include "notation/pictured.hpp"
#include "rules/model/model.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

/// The values in a text such as `level=[0,5] torch=far`, without the names and the punctuation.
std::vector<std::string_view> values_in(std::string_view text) {
  std::vector<std::string_view> values;
  for (const std::string_view piece : ramify::split(text, " \t\n,;()[]{}")) {
    const std::string_view value = piece.substr(piece.find('=') + 1);
    if (!value.empty()) values.push_back(value);
  }
  return values;
}

}  // namespace

void Notation::configure(PositionText position, rules::Settings& settings) const {
  if (position) settings[""] = *position;
  if (!vocabulary_.picture) return;
  for (auto& [name, value] : settings) {
    if (name.empty() || name == vocabulary_.parameters[0]) value = read_level(value, vocabulary_);
  }
}

bool Notation::position_gives(std::string_view /*parameter*/) const { return false; }

Key Notation::start(const rules::Program& program, PositionText /*position*/) const { return program.start(); }

std::vector<Level> Notation::split(std::string_view text) const {
  return vocabulary_.picture ? split_levels(text, vocabulary_) : split_list(text);
}

std::string Notation::labels(const rules::Program& /*program*/, const Key& /*from*/, std::string_view moves) const {
  return std::string(moves);
}

Key Notation::regrip(const rules::Program& /*program*/, Key reached, std::string_view /*moves*/) const {
  return reached;
}

bool Notation::names(const rules::Program& program, const Key& position, std::string_view text) const {
  const std::string written = write(program, position);
  // Without their braces, sets would run into one another.
  if (written.find('{') != std::string::npos) return without_spaces(written) == without_spaces(text);
  return values_in(written) == values_in(text);
}

std::string Notation::write(const rules::Program& program, const Key& position) const {
  return program.spell(position);
}

std::vector<std::string> Notation::draw(const rules::Program& program, const Key& position, bool /*colour*/) const {
  return rules::picture_lines(program.show(position), true);
}

std::vector<std::string> Notation::explain(const rules::Program& program) const {
  if (!program.is_game()) return {"Goal: " + program.goal_text()};
  std::vector<std::string> lines;
  const rules::Source& source = program.source();
  for (const rules::Ending& ending : program.model().endings) {
    const std::vector<std::string_view> words = ramify::split(text_of(source, ending.text));
    lines.push_back("Ending: " + join({words.begin(), words.end()}, " "));
  }
  constexpr std::array<std::string_view, 3> verdicts{"loses", "draws", "wins"};
  lines.push_back(
      fmt::format("A player with no move {}.", verdicts.at(static_cast<std::size_t>(program.model().stuck_score + 1))));
  return lines;
}

std::optional<rules::Setting> Notation::transcribe(const rules::Program& /*program*/,
                                                   const std::vector<Key>& /*path*/) const {
  return std::nullopt;
}

}  // namespace ramify::notation
