#include "support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <set>
#include <utility>

namespace ramify {
namespace {

std::optional<std::int64_t> plain_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

/// Insertions, deletions, changes and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> above(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    std::swap(before, above);
    std::swap(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], before[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\n") + 1 - first);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    pieces.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string joined;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) joined += separator;
    joined += piece;
  }
  return joined;
}

std::string on_one_line(std::string_view text) {
  const std::vector<std::string_view> words = split(text);
  return join({words.begin(), words.end()}, " ");
}

std::string without_spaces(std::string_view text) {
  std::string packed;
  for (const std::string_view piece : split(text)) packed += piece;
  return packed;
}

bool looks_like_prose(std::string_view text) {
  const auto is_word = [](std::string_view word) {
    std::set<char> letters;
    for (const char c : lower_case(word)) {
      if (c >= 'a' && c <= 'z') letters.insert(c);
    }
    // A short run of capitals is more likely to be mistyped moves.
    const bool capitals = word.find_first_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
    return letters.size() >= (capitals ? 5U : 3U) && word.size() <= 20;
  };
  return std::ranges::any_of(split(text), is_word);
}

bool looks_like_heading(std::string_view text) {
  if (!looks_like_prose(text)) return false;
  const std::vector<std::string_view> words = split(text);
  const std::string lower = lower_case(words[0]);
  return words.size() > 1 || (words[0][0] != lower[0] && words[0].substr(1) == lower.substr(1));
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE");
  if (mark == std::string_view::npos) return plain_integer(text);
  const auto exponent = plain_integer(text.substr(mark + 1));
  if (!exponent || *exponent < 0 || *exponent > 18) return std::nullopt;
  const std::size_t point = std::min(text.find('.'), mark);
  if (!plain_integer(text.substr(0, point))) return std::nullopt;
  std::string fraction(point == mark ? "" : text.substr(point + 1, mark - point - 1));
  const auto places = static_cast<std::size_t>(*exponent);
  if (fraction.find_first_not_of('0', places) != std::string::npos) return std::nullopt;
  fraction.resize(places, '0');
  return plain_integer(std::string(text.substr(0, point)) + fraction);
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& known) {
  if (word.size() > 64) return {};
  std::size_t least = ((word.size() + 1) / 3) + 1;
  const std::string* closest = nullptr;
  for (const std::string& name : known) {
    if (name.size() > 2 * word.size() + 2) continue;
    const std::size_t distance = edit_distance(lower_case(word), lower_case(name));
    if (distance < least) {
      least = distance;
      closest = &name;
    }
  }
  return closest == nullptr ? "" : fmt::format("; did you mean {}?", quote(*closest));
}

std::string quote(std::string_view text) {
  constexpr std::size_t most_bytes = 60;
  std::string quoted = "'";
  std::size_t bytes = 0;
  for (const std::string_view character : characters(text.substr(0, 2 * most_bytes))) {
    if (std::exchange(bytes, bytes + character.size()) >= most_bytes) return quoted + "...'";
    if (character == "\n") {
      quoted += "\\n";
    } else if (code_of(character) < ' ') {
      quoted += fmt::format("\\x{:02x}", static_cast<int>(character[0]));
    } else {
      quoted += printable(character);
    }
  }
  return quoted + "'";
}

std::string with_commas(std::string digits) {
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

std::string with_commas(std::uint64_t number) { return with_commas(std::to_string(number)); }

std::string counted(std::uint64_t number, std::string_view one, std::string_view many) {
  if (number == 1) return fmt::format("1 {}", one);
  return fmt::format("{} {}", with_commas(number), many.empty() ? std::string(one) + 's' : std::string(many));
}

std::string byte_size(std::size_t bytes) {
  constexpr std::size_t megabyte = 1 << 20;
  if (bytes < megabyte) return fmt::format("{} kB", (bytes + 1023) / 1024);
  if (bytes < 1024 * megabyte) return fmt::format("{} MB", bytes / megabyte);
  return fmt::format("{:.1f} GB", static_cast<double>(bytes) / (1024.0 * megabyte));
}

}  // namespace ramify
