#include "support/unicode.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>

#include "support/errors.hpp"

namespace ramify {
namespace {

constexpr utf8proc_int32_t replacement = 0xfffd;

struct Character {
  std::string_view bytes;
  utf8proc_int32_t code;
};

/// Takes it from the front of a text that is not empty.
Character take_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  const Character first{text.substr(0, length < 0 ? 1 : static_cast<std::size_t>(length)),
                        length < 0 ? replacement : code};
  text.remove_prefix(first.bytes.size());
  return first;
}

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    if (const auto [taken, code] = take_character(bytes); code == replacement && taken.size() == 1) return false;
  }
  return true;
}

/// A `unit` of bytes that is not in the encoding becomes U+FFFD.
std::string converted(std::string_view bytes, const char* encoding, std::size_t unit) {
  auto* const opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) throw MachineError(std::string("iconv cannot read ") + encoding);
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text(3 * bytes.size(), '\0');
  char* from = const_cast<char*>(bytes.data());  // NOLINT(bugprone-suspicious-stringview-data-usage): sized below
  char* to = text.data();
  for (std::size_t left = bytes.size(), room = text.size(); iconv(opened, &from, &left, &to, &room), left > 0;) {
    const std::size_t skipped = std::min(unit, left);
    from += skipped;
    left -= skipped;
    to = std::ranges::copy(std::string_view("\ufffd"), to).out;
    room -= 3;
  }
  text.resize(static_cast<std::size_t>(to - text.data()));
  return text;
}

std::string as_utf8(std::string_view bytes) {
  const bool has_zero = bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0);
  if (bytes.starts_with("\xfe\xff") || (has_zero && bytes[0] == 0)) return converted(bytes, "UTF-16BE", 2);
#ifndef __EMSCRIPTEN__  // Browsers do not read it.
  if (bytes.starts_with(std::string_view("\xff\xfe\0\0", 4))) return converted(bytes, "UTF-32LE", 4);
#endif
  if (bytes.starts_with("\xff\xfe") || has_zero) return converted(bytes, "UTF-16LE", 2);
  if (is_utf8(bytes)) return std::string(bytes);
  return bytes.starts_with("\ufeff") ? converted(bytes, "UTF-8", 1) : converted(bytes, "CP1252", 1);
}

bool is_noncharacter(utf8proc_int32_t code) { return (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe; }

}  // namespace

std::string decode_text(std::string_view bytes) {
  const std::string whole = as_utf8(bytes);
  std::string plain;
  plain.reserve(whole.size());
  for (std::string_view text = whole; !text.empty();) {
    const auto [character, code] = take_character(text);
    // A file whose line ends were converted twice has CR CR LF.
    const bool leads_line_end = code == '\r' && (text.starts_with('\n') || text.starts_with("\r\n"));
    if (leads_line_end || code == 0xfeff || code == 0x200b) continue;
    const std::string_view shown = utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ? " " : character;
    plain += code == '\r' ? "\n" : shown;
  }
  return plain;
}

std::size_t character_length(char lead) {
  return std::max<std::size_t>(1, static_cast<std::size_t>(utf8proc_utf8class[static_cast<unsigned char>(lead)]));
}

std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> found;
  while (!text.empty()) found.push_back(take_character(text).bytes);
  return found;
}

char32_t code_of(std::string_view character) { return static_cast<char32_t>(take_character(character).code); }

std::string character_of(char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data())};
}

bool is_letter_or_number(std::string_view character) {
  const char kind = *utf8proc_category_string(take_character(character).code);
  return kind == 'L' || kind == 'N';
}

std::string in_lower_case(std::string_view text) {
  std::string lower;
  while (!text.empty()) lower += character_of(static_cast<char32_t>(utf8proc_tolower(take_character(text).code)));
  return lower;
}

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; }));
}

std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const utf8proc_int32_t code = take_character(text).code;
    const bool is_control = utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
    columns += is_control ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code));
  }
  return columns;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [bytes, code] = take_character(text);
    const bool is_control = utf8proc_category(code) == UTF8PROC_CATEGORY_CC && code != '\n' && code != '\t';
    shown += is_control || code == replacement || is_noncharacter(code) ? "\ufffd" : bytes;
  }
  return shown;
}

}  // namespace ramify
