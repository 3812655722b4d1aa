#include "draw/lettering.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>

#include "support/text.hpp"

namespace ramify::figure {
namespace {

double character_width(std::string_view character) {
  if (character.size() > 1) return std::min(1.1, 0.8 * static_cast<double>(columns_of(character)));
  const auto among = [&](std::string_view set) { return set.find(character[0]) != std::string_view::npos; };
  if (among(" !',./:;I[]\\fijlt|()r-")) return 0.32;
  if (among("%@MWmw")) return 0.95;
  return character[0] >= 'A' && character[0] <= 'Z' ? 0.74 : 0.58;
}

/// Fills lines from the last, so that a short line comes first: "take 1", "from pile 2".
std::vector<std::string> fill_lines(const std::vector<std::string_view>& words, std::size_t columns) {
  std::vector<std::string> lines;
  for (std::size_t i = words.size(); i-- > 0;) {
    if (!lines.empty() && columns_of(words[i]) + 1 + columns_of(lines.back()) <= columns) {
      lines.back() = fmt::format("{} {}", words[i], lines.back());
    } else {
      lines.emplace_back(words[i]);
    }
  }
  std::ranges::reverse(lines);
  return lines;
}

std::string tex_character(std::string_view character) {
  static const std::map<std::string_view, std::string_view> commands{{"\\", "\\textbackslash{}"},
                                                                     {"^", "$^\\wedge$"},
                                                                     {"~", "\\textasciitilde{}"},
                                                                     {"<", "\\textless{}"},
                                                                     {">", "\\textgreater{}"},
                                                                     {"|", "\\textbar{}"},
                                                                     {"{", "\\textbraceleft{}"},
                                                                     {"}", "\\textbraceright{}"},
                                                                     {"\"", "\\texttt{\\char34}"},
                                                                     {"#", "\\texttt{\\char35}"},
                                                                     {"`", "\\texttt{\\char18}"},
                                                                     {"-", "-{}"},
                                                                     {"≥", "$\\geq$"},
                                                                     {"≤", "$\\leq$"},
                                                                     {"−", "$-$"},
                                                                     {"×", "$\\times$"},
                                                                     {"÷", "$\\div$"},
                                                                     {"≠", "$\\neq$"},
                                                                     {"√", "$\\surd$"},
                                                                     {"¬", "$\\neg$"},
                                                                     {"∧", "$\\wedge$"},
                                                                     {"∨", "$\\vee$"},
                                                                     {"⊕", "$\\oplus$"},
                                                                     {"↔", "$\\leftrightarrow$"},
                                                                     {"→", "$\\rightarrow$"}};
  if (const auto found = commands.find(character); found != commands.end()) return std::string(found->second);
  if (character.find_first_of("$%&_") == 0) return fmt::format("\\{}", character);
  const std::uint32_t code = code_of(character);
  // pdfTeX's default fonts have the letters of Latin-1, but for eth and thorn.
  const bool known = code < 0x80 || (code >= 0xc0 && code <= 0xff && (code | 0x20) != 0xf0 && (code | 0x20) != 0xfe);
  return known ? std::string(character) : fmt::format("\\unusual{{{:04X}}}{{{}}}", code, character);
}

}  // namespace

double text_width(std::string_view text) {
  double width = 0;
  for (const std::string_view character : characters(text)) width += character_width(character);
  return width;
}

std::vector<std::string> wrap(std::string_view text, std::size_t columns) {
  const std::vector<std::string_view> words = split(text);
  std::vector<std::string> lines = fill_lines(words, columns);
  while (lines.size() > 1 && --columns > 0) {
    std::vector<std::string> narrower = fill_lines(words, columns);
    if (narrower.size() > lines.size()) break;
    lines = std::move(narrower);
  }
  return lines;
}

std::string shortened(std::string_view text, std::size_t columns) {
  if (columns_of(text) <= columns) return std::string(text);
  std::size_t end = 0;
  for (std::size_t used = 3; end < text.size();) {
    const std::string_view character = text.substr(end, character_length(text[end]));
    used += columns_of(character);
    if (used > columns) break;
    end += character.size();
  }
  return std::string(text.substr(0, end)) + "...";
}

std::string printable(std::string_view text) {
  std::string shown = ramify::printable(text);
  std::ranges::replace_if(shown, [](char byte) { return is_one_of(byte, "\n\t"); }, ' ');
  return shown;
}

std::string xml_text(std::string_view text) {
  static const std::map<char, std::string_view> entities{{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}};
  std::string escaped;
  for (const char byte : printable(text)) {
    const auto found = entities.find(byte);
    escaped += found == entities.end() ? std::string_view(&byte, 1) : found->second;
  }
  return escaped;
}

std::string tex_text(std::string_view text) {
  const std::string shown = printable(text);
  std::string escaped;
  for (const std::string_view character : characters(shown)) escaped += tex_character(character);
  return escaped;
}

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    if (static_cast<unsigned char>(byte) < ' ' || byte == '<') {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(byte));
      continue;
    }
    if (byte == '"' || byte == '\\') quoted += '\\';
    quoted += byte;
  }
  return quoted + '"';
}

}  // namespace ramify::figure
