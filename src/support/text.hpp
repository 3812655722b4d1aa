// Reading text as people write it, and writing it for them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/unicode.hpp"

namespace ramify {

inline bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
inline bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
/// Empty lines are kept, so that an index gives a line's number.
std::vector<std::string_view> split_lines(std::string_view text);
/// The non-empty pieces between any of the `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = " \t\n");
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
/// Its words, with single spaces between them.
std::string on_one_line(std::string_view text);
std::string without_spaces(std::string_view text);
/// Whether it has a word as prose does, so that a line which cannot be read may be a title.
bool looks_like_prose(std::string_view text);
/// Prose that is a capitalised word or has several, as no row of a picture does.
bool looks_like_heading(std::string_view text);
/// Also as a spreadsheet writes it, `4E+00` or `1.2E+03`, if that is whole.
std::optional<std::int64_t> parse_integer(std::string_view text);

/// "; did you mean 'x'?" for the closest of `known`, or nothing if none is close.
std::string did_you_mean(std::string_view word, const std::vector<std::string>& known);
/// In quotes for a message: cut short if long, and with control characters escaped.
std::string quote(std::string_view text);

std::string with_commas(std::string digits);
std::string with_commas(std::uint64_t number);
/// "1 move", "1,024 moves".
std::string counted(std::uint64_t number, std::string_view one, std::string_view many = {});
/// "124 MB".
std::string byte_size(std::size_t bytes);

}  // namespace ramify
