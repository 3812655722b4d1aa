#include "support/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <set>
#include <utility>

namespace ramify {
namespace {

constexpr char32_t replacement = 0xfffd;

unsigned byte_at(std::string_view bytes, std::size_t at) { return static_cast<unsigned char>(bytes[at]); }

void append_utf8(std::string& out, char32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const unsigned trailing = 1U + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  out += static_cast<char>((0xff80U >> trailing) | (code >> (6 * trailing)));
  for (unsigned i = trailing; i-- > 0;) out += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3fU));
}

/// Collects characters, with every kind of line end and space made plain.
class PlainText {
 public:
  void add(char32_t code) {
    const bool ends_crlf = code == '\n' && last_ == '\r';
    // A file whose line ends were converted twice has CR CR LF.
    if (ends_crlf && before_last_ == '\r') text_.pop_back();
    before_last_ = std::exchange(last_, code);
    if (ends_crlf || code == 0xfeff || code == 0x200b) return;
    const bool space = code == 0xa0 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f || code == 0x3000;
    if (space) code = ' ';
    append_utf8(text_, code == '\r' ? '\n' : code);
  }
  std::string take() { return std::move(text_); }

 private:
  std::string text_;
  char32_t last_ = 0;
  char32_t before_last_ = 0;
};

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    return (byte_at(bytes, big_endian ? at : at + 1) << 8) | byte_at(bytes, big_endian ? at + 1 : at);
  };
  PlainText text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if ((code & 0xfc00) == 0xd800 && at + 3 < bytes.size() && (unit(at + 2) & 0xfc00) == 0xdc00) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit(at) & 0x3ff);
    }
    text.add((code & 0x1ff800) == 0xd800 ? replacement : code);
  }
  return text.take();
}

std::optional<std::string> from_utf8(std::string_view bytes) {
  constexpr std::array<char32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  PlainText text;
  for (std::size_t at = 0; at < bytes.size();) {
    const unsigned lead = byte_at(bytes, at);
    const std::size_t length = character_length(bytes[at]);
    if ((lead >= 0x80 && length == 1) || lead > 0xf4 || at + length > bytes.size()) return std::nullopt;
    char32_t code = length == 1 ? lead : lead & (0x7fU >> length);
    for (std::size_t i = 1; i < length; ++i) {
      if ((byte_at(bytes, at + i) & 0xc0) != 0x80) return std::nullopt;
      code = (code << 6) | (byte_at(bytes, at + i) & 0x3f);
    }
    if (code < least.at(length) || code > 0x10ffff || (code & 0x1ff800) == 0xd800) return std::nullopt;
    text.add(code);
    at += length;
  }
  return text.take();
}

std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u32string_view from_0x80 = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
  PlainText text;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const unsigned byte = byte_at(bytes, at);
    text.add(byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
  }
  return text.take();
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

std::string decode_text(std::string_view bytes) {
  // Without a mark, UTF-16 shows in the zero half of its first character.
  const bool two = bytes.size() >= 2 && bytes.size() % 2 == 0;
  if (bytes.starts_with("\xff\xfe") || (two && bytes[0] != 0 && bytes[1] == 0)) return from_utf16(bytes, false);
  if (bytes.starts_with("\xfe\xff") || (two && bytes[0] == 0 && bytes[1] != 0)) return from_utf16(bytes, true);
  if (auto text = from_utf8(bytes)) return std::move(*text);
  return from_windows_1252(bytes);
}

std::size_t character_length(char lead) {
  const unsigned byte = static_cast<unsigned char>(lead);
  return 1U + (byte >= 0xc0 ? 1U : 0U) + (byte >= 0xe0 ? 1U : 0U) + (byte >= 0xf0 ? 1U : 0U);
}

std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> found;
  while (!text.empty()) text.remove_prefix(found.emplace_back(text.substr(0, character_length(text[0]))).size());
  return found;
}

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(
      std::ranges::count_if(text, [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80; }));
}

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
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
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
  std::string quoted = "'";
  for (std::size_t at = 0; at < text.size(); at += character_length(text[at])) {
    if (at >= 60) return quoted + "...'";
    if (text[at] == '\n') {
      quoted += "\\n";
    } else if (byte_at(text, at) < ' ') {
      quoted += fmt::format("\\x{:02x}", byte_at(text, at));
    } else {
      quoted += text.substr(at, character_length(text[at]));
    }
  }
  return quoted + "'";
}

std::string printable(std::string_view text) {
  const auto starts_colour = [](std::string_view rest) {
    return rest.starts_with("\x1b[") &&
           rest.substr(std::min(rest.size(), rest.find_first_not_of("0123456789;", 2))).starts_with('m');
  };
  std::string shown;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const unsigned byte = byte_at(text, at);
    const bool is_high_control = byte == 0xc2 && at + 1 < text.size() && byte_at(text, at + 1) < 0xa0;
    if (is_high_control) ++at;
    const bool is_control = is_high_control || byte == 0x7f || (byte < ' ' && byte != '\n' && byte != '\t');
    if (is_control && !starts_colour(text.substr(at))) {
      append_utf8(shown, replacement);
    } else {
      shown += text[at];
    }
  }
  return shown;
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
