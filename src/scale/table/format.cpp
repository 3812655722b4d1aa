#include "scale/table/format.hpp"

#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <new>
#include <utility>

namespace ramify::table {
namespace {

constexpr int compression_level = 9;
constexpr std::size_t longest_varint = 10;

void require(bool holds, const char* otherwise) {
  if (!holds) throw Malformed(otherwise);
}

void put_varint(std::string& bytes, std::uint64_t number) {
  for (; number >= 128; number >>= 7) bytes.push_back(static_cast<char>(number | 128));
  bytes.push_back(static_cast<char>(number));
}

std::uint64_t take_varint(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    require(!bytes.empty() && shift < 64, "a number does not end");
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    number |= std::uint64_t{byte & 127U} << shift;
    if (byte < 128) return number;
  }
}

std::uint64_t zigzag(Score score) { return (static_cast<Word>(score) << 1) ^ static_cast<Word>(score >> 63); }
Score unzigzag(std::uint64_t number) { return static_cast<Score>((number >> 1) ^ (0 - (number & 1))); }

/// Each code after the first, as it differs from the one before.
std::string encode_codes(const std::vector<Word>& codes, std::size_t words) {
  std::string bytes;
  for (const Word* code = codes.data() + words; code != codes.data() + codes.size(); code += words) {
    const Word* previous = code - words;
    const auto shared = static_cast<std::size_t>(std::mismatch(previous, code, code).first - previous);
    if (words > 1) put_varint(bytes, shared);
    put_varint(bytes, code[shared] - previous[shared] - 1);
    for (std::size_t at = shared + 1; at < words; ++at) put_varint(bytes, code[at]);
  }
  return bytes;
}

std::vector<Word> decode_codes(std::string_view& bytes, const IndexEntry& entry) {
  const std::size_t words = entry.first_code.size();
  std::vector<Word> codes = entry.first_code;
  codes.resize(entry.records * words);
  for (Word* code = codes.data() + words; code != codes.data() + codes.size(); code += words) {
    const Word* previous = code - words;
    const std::size_t shared = words > 1 ? take_varint(bytes) : 0;
    require(shared < words, "a code repeats");
    std::copy_n(previous, shared, code);
    code[shared] = previous[shared] + 1 + take_varint(bytes);
    require(code[shared] > previous[shared], "its codes do not rise");
    for (std::size_t at = shared + 1; at < words; ++at) code[at] = take_varint(bytes);
  }
  return codes;
}

/// A value is spelt out where it first occurs, and is a number after that.
std::string encode_values(const std::vector<Value>& values) {
  std::string bytes;
  std::map<std::pair<Score, std::uint64_t>, std::size_t> numbers;
  for (const Value& value : values) {
    const auto [known, fresh] = numbers.try_emplace({value.score, value.plies}, numbers.size() + 1);
    put_varint(bytes, fresh ? 0 : known->second);
    if (!fresh) continue;
    put_varint(bytes, zigzag(value.score));
    put_varint(bytes, value.plies);
  }
  return bytes;
}

std::vector<Value> decode_values(std::string_view& bytes, std::size_t count) {
  std::vector<Value> values(count);
  std::vector<Value> known;
  for (Value& value : values) {
    const std::size_t number = take_varint(bytes);
    require(number <= known.size(), "it names a value that it does not hold");
    if (number == 0) known.push_back({unzigzag(take_varint(bytes)), take_varint(bytes)});
    value = number == 0 ? known.back() : known[number - 1];
  }
  return values;
}

std::string compress(std::string_view plain) {
  std::string frame(ZSTD_compressBound(plain.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), plain.data(), plain.size(), compression_level);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // With room for the worst case, nothing else can fail.
  frame.resize(size);
  return frame;
}

/// Takes one frame from the front.
std::string take_frame(std::string_view& bytes, std::size_t most_plain) {
  const std::size_t size = ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());
  const auto plain_size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  require(ZSTD_isError(size) == 0 && plain_size <= most_plain, "it cannot be decompressed");
  std::string plain(plain_size, '\0');
  require(ZSTD_decompress(plain.data(), plain.size(), bytes.data(), size) == plain_size, "it cannot be decompressed");
  bytes.remove_prefix(size);
  return plain;
}

}  // namespace

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

void seal(std::string& bytes, std::uint64_t seed) { put_word(bytes, checksum(bytes, seed)); }

bool is_sealed(std::string_view bytes, std::uint64_t seed) {
  std::string_view end = bytes.substr(bytes.size() - 8);
  return take_word(end) == checksum(bytes.substr(0, bytes.size() - 8), seed);
}

void put_word(std::string& bytes, std::uint64_t number) {
  for (unsigned shift = 0; shift < 64; shift += 8) bytes.push_back(static_cast<char>(number >> shift));
}

std::uint64_t take_word(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (unsigned at = 0; at < 8; ++at) number |= std::uint64_t{static_cast<std::uint8_t>(bytes.at(at))} << (8 * at);
  bytes.remove_prefix(8);
  return number;
}

std::vector<std::string> all_texts(const Description& description, std::string_view name) {
  std::vector<std::string> texts;
  for (const Field& field : description) {
    if (field.name == name) texts.push_back(field.text);
  }
  return texts;
}

std::string only_text(const Description& description, std::string_view name) {
  std::vector<std::string> texts = all_texts(description, name);
  if (texts.size() != 1) throw Malformed("its description needs one field '" + std::string(name) + "'");
  return std::move(texts.front());
}

std::string encode(const Description& description) {
  std::string bytes;
  for (const auto& [name, text] : description) {
    bytes.append(name).append(" ").append(std::to_string(text.size())).append("\n").append(text).append("\n");
  }
  return bytes;
}

Description decode_description(std::string_view bytes) {
  Description description;
  while (!bytes.empty()) {
    const std::size_t space = bytes.find(' ');
    const std::size_t end = bytes.find('\n');
    require(space < end && end != std::string_view::npos, "a field has no heading");
    std::size_t size = SIZE_MAX;
    const char* const after = std::from_chars(&bytes[space + 1], &bytes[end], size).ptr;
    require(after == &bytes[end] && size < bytes.size() - end - 1, "a field has the wrong length");
    description.push_back({std::string(bytes.substr(0, space)), std::string(bytes.substr(end + 1, size))});
    bytes.remove_prefix(end + size + 2);
  }
  return description;
}

std::string encode(const Block& block) {
  const std::size_t words = block.codes.size() / block.values.size();
  return compress(encode_codes(block.codes, words)) + compress(encode_values(block.values));
}

Block decode_block(std::string_view bytes, const IndexEntry& entry) {
  const std::size_t words = entry.first_code.size();
  require(entry.records > 0 && entry.records <= most_block_words / words, "it has too few or too many records");
  const std::string code_bytes = take_frame(bytes, entry.records * (words + 1) * longest_varint);
  const std::string value_bytes = take_frame(bytes, entry.records * 3 * longest_varint);
  std::string_view codes = code_bytes;
  std::string_view values = value_bytes;
  Block block{decode_codes(codes, entry), decode_values(values, entry.records)};
  require(bytes.empty() && codes.empty() && values.empty(), "it goes on after its last record");
  return block;
}

std::string encode(const IndexEntry& entry, std::uint64_t seed) {
  std::string bytes;
  for (const Word word : entry.first_code) put_word(bytes, word);
  for (const Word word : {entry.offset, entry.bytes, entry.records, entry.checksum}) put_word(bytes, word);
  seal(bytes, seed);
  return bytes;
}

IndexEntry decode_entry(std::string_view bytes, std::size_t code_words) {
  std::vector<Word> code(code_words);
  for (Word& word : code) word = take_word(bytes);
  return {std::move(code), take_word(bytes), take_word(bytes), take_word(bytes), take_word(bytes)};
}

}  // namespace ramify::table
