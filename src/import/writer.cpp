#include "import/writer.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace ramify::imports {

void Writer::add(const std::string& line) {
  text_.append(2 * depth_, ' ').append(line) += '\n';
  if (line.ends_with(':')) ++depth_;
}

void Writer::comment(std::string_view text) { text_.append(2 * depth_, ' ').append("# " + on_one_line(text)) += '\n'; }

void Writer::heading(std::string_view title) {
  std::string name;
  for (const char c : title.substr(0, 60)) name += is_letter(c) || (c >= '0' && c <= '9') ? c : ' ';
  const std::vector<std::string_view> words = split(name);
  name = join({words.begin(), words.end()}, "_");
  const bool is_reserved = std::ranges::count(split("and or not in if else for"), name) > 0;
  line("puzzle {}{}", name.empty() || is_reserved || !is_letter(name[0]) ? "puzzle_" : "", name);
}

std::string Writer::new_name(std::string_view wanted) {
  constexpr std::size_t longest_name = 40;
  std::string name;
  for (const char c : wanted.substr(0, longest_name)) {
    if (is_letter(c) || (!name.empty() && c >= '0' && c <= '9')) name += c;
  }
  if (name.empty()) name = "unnamed";
  while (!names_.insert(name).second) name += std::to_string(names_.size());
  return name;
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') literal += '\\';
    literal += c == '\n' ? 'n' : c;
  }
  return literal + '"';
}

std::string label_literal(std::string_view text) {
  std::string doubled;
  for (const char c : text) doubled.append(c == '{' || c == '}' ? 2 : 1, c);
  return string_literal(doubled);
}

}  // namespace ramify::imports
