// The parts of a table file, as bytes. docs/tables.md states the format; files of version 1 must be read for good.
// A table is a sorted map from codes to values, with a description. Nothing here knows what a code stands for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <ramify/model/results.hpp>
#include <ramify/model/space.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ramify::table {

using detail::Word;

inline constexpr std::string_view opening_mark = "RAMIFYTB";
inline constexpr std::string_view closing_mark = "TABLEEND";
/// A table is written in the first format that can hold it. The second adds the values of rules with chance.
inline constexpr std::uint64_t plain_format = 1;
inline constexpr std::uint64_t format_version = 2;

/// The mark, the version, a code's words and the description's length.
inline constexpr std::size_t preamble_bytes = 32;
/// The number of blocks and of positions, the index's offset, a checksum and the mark.
inline constexpr std::size_t trailer_bytes = 40;
inline constexpr std::size_t most_code_words = 1024;
inline constexpr std::size_t most_block_words = 65536;
inline constexpr std::size_t most_description_bytes = std::size_t{1} << 28;

/// Bytes that the format does not allow. The reader adds the file's name.
class Malformed : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed);
/// Appends the checksum of what `bytes` holds.
void seal(std::string& bytes, std::uint64_t seed);
bool is_sealed(std::string_view bytes, std::uint64_t seed);

void put_word(std::string& bytes, std::uint64_t number);
/// Takes 8 bytes from the front.
std::uint64_t take_word(std::string_view& bytes);

struct Field {
  std::string name;  ///< A word. It may occur many times.
  std::string text;
};
using Description = std::vector<Field>;

std::vector<std::string> all_texts(const Description& description, std::string_view name);
/// Throws `Malformed` unless just one field has the name.
std::string only_text(const Description& description, std::string_view name);

std::string encode(const Description& description);
Description decode_description(std::string_view bytes);

/// Consecutive records. Codes rise, compared word by word from the first.
struct Block {
  std::vector<Word> codes;
  std::vector<Value> values;
};

std::string encode(const Block& block);

/// What the index says of one block. Each has its own checksum, so a look-up reads only those it compares.
struct IndexEntry {
  std::vector<Word> first_code;
  std::uint64_t offset;
  std::uint64_t bytes;
  std::uint64_t records;
  std::uint64_t checksum;

  static std::size_t size_for(std::size_t code_words) { return 8 * (code_words + 5); }
};

std::string encode(const IndexEntry& entry, std::uint64_t seed);
IndexEntry decode_entry(std::string_view bytes, std::size_t code_words);
Block decode_block(std::string_view bytes, const IndexEntry& entry);

}  // namespace ramify::table
