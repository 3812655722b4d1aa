// Bytes as text, and text as characters and columns. iconv and utf8proc do the work.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ramify {

/// Valid UTF-8 with `\n` line ends and plain spaces, from UTF-8, UTF-16 or Windows-1252 bytes, with or
/// without a byte-order mark. Every reader starts here.
std::string decode_text(std::string_view bytes);

/// The length in bytes of the UTF-8 character that starts with `lead`.
std::size_t character_length(char lead);
/// Bytes that are not UTF-8 make characters of their own, whose code is U+FFFD.
std::vector<std::string_view> characters(std::string_view text);
char32_t code_of(std::string_view character);
std::string character_of(char32_t code);
// In any alphabet.
bool is_letter_or_number(std::string_view character);
std::string in_lower_case(std::string_view text);
/// The number of characters.
std::size_t width_of(std::string_view text);
/// In a terminal, where an ideograph takes two and an accent none.
std::size_t columns_of(std::string_view text);

/// Safe for a terminal or a spreadsheet: U+FFFD replaces bytes that are not UTF-8, and each control character but
/// line ends and tabs.
std::string printable(std::string_view text);

}  // namespace ramify
