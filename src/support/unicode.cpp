#include "support/unicode.hpp"

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cstdint>
#include <new>

namespace ramify {
namespace {

const char* encoding_of(const char* bytes, std::int32_t size) {
  if (size >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes, size, &status);
  if (status != U_INVALID_CHAR_FOUND) return "UTF-8";
  status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(bytes, size, nullptr, &status);
  return marked != nullptr ? marked : "windows-1252";
}

/// With every kind of line end and space made plain.
icu::UnicodeString made_plain(const icu::UnicodeString& text) {
  icu::UnicodeString plain(text.length(), 0, 0);
  for (std::int32_t at = 0; at < text.length(); ++at) {
    const char16_t unit = text[at];
    // A file whose line ends were converted twice has CR CR LF.
    const bool leads_line_end = unit == u'\r' && text[at + (text[at + 1] == u'\r' ? 2 : 1)] == u'\n';
    if (leads_line_end || unit == u'\ufeff' || unit == u'\u200b') continue;
    const char16_t shown = u_charType(unit) == U_SPACE_SEPARATOR ? u' ' : unit;
    plain.append(unit == u'\r' ? u'\n' : shown);
  }
  return plain;
}

struct Character {
  std::string_view bytes;
  UChar32 code;
};

/// Takes it from the front of a text that is not empty.
Character take_character(std::string_view& text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t length = 0;
  UChar32 code = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): within ICU's macro
  U8_NEXT_OR_FFFD(bytes, length, text.size(), code);
  const Character first{text.substr(0, length), code};
  text.remove_prefix(length);
  return first;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  const auto size = static_cast<std::int32_t>(bytes.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): both calls take the size
  const icu::UnicodeString text(bytes.data(), size, encoding_of(bytes.data(), size));
  const icu::UnicodeString plain = made_plain(text);
  if (text.isBogus() != 0 || plain.isBogus() != 0) throw std::bad_alloc();
  std::string decoded;
  plain.toUTF8String(decoded);
  return decoded;
}

std::size_t character_length(char lead) { return 1 + static_cast<std::size_t>(U8_COUNT_TRAIL_BYTES(lead)); }

std::vector<std::string_view> characters(std::string_view text) {
  std::vector<std::string_view> found;
  while (!text.empty()) found.push_back(take_character(text).bytes);
  return found;
}

char32_t code_of(std::string_view character) { return static_cast<char32_t>(take_character(character).code); }

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return !U8_IS_TRAIL(byte); }));
}

std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const UChar32 code = take_character(text).code;
    if ((U_GET_GC_MASK(code) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0) continue;
    const std::int32_t width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
    columns += width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
  }
  return columns;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [bytes, code] = take_character(text);
    const bool is_control = u_isISOControl(code) != 0 && code != '\n' && code != '\t';
    shown += is_control || code == 0xfffd || U_IS_UNICODE_NONCHAR(code) ? "\ufffd" : bytes;
  }
  return shown;
}

}  // namespace ramify
