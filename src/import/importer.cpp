#include "import/importer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace ramify::imports {

void Importer::check_names(const rules::Settings& settings) const {
  const std::vector<std::string> names = parameters();
  for (const auto& [name, value] : settings) {
    if (std::ranges::count(names, name) == 0)
      throw InputError(fmt::format("there is no parameter {}; this file has {}", quote(name), join(names, ", ")));
  }
}

std::shared_ptr<const Importer> open(const rules::Source& file) {
  std::set<std::string> openings;
  for (const std::string_view line : split_lines(file.text)) {
    const std::vector<std::string_view> words = split(line, " \t(");
    if (words.empty() || words[0].starts_with('#')) continue;
    if (openings.empty() && (words[0] == "puzzle" || words[0] == "game") && !trim(line).starts_with('('))
      return nullptr;
    openings.emplace(lower_case(words[0]));
  }
  const auto has = [&](const char* word) { return openings.contains(word); };
  if (has("objects") && (has("legend") || has("collisionlayers"))) return open_puzzlescript(file);
  if (has("set") && (has("solved") || has("startstate") || has("end"))) return open_tws(file);
  return nullptr;
}

void refuse(const rules::Source& file, std::size_t line, const std::string& cause) {
  const std::vector<std::string_view> lines = split_lines(file.text);
  std::optional<rules::Place> place;
  if (const std::string_view text = line >= 1 && line <= lines.size() ? trim(lines[line - 1]) : ""; !text.empty()) {
    const auto begin = static_cast<std::size_t>(text.data() - file.text.data());
    place = {begin, begin + text.size()};
  }
  throw InputError(describe(file, rules::Fault(cause, place)));
}

}  // namespace ramify::imports
