#include "scale/table/reader.hpp"

#include <algorithm>
#include <system_error>
#include <utility>

#include "support/bisect.hpp"
#include "support/errors.hpp"

namespace ramify::table {
namespace {

constexpr std::size_t most_kept_blocks = 128;
constexpr std::size_t most_kept_entries = 4096;

/// What `make` gave for `number`, which is kept until the cache is full.
template <class Item, class Make>
const Item& cached(std::map<std::uint64_t, Item>& cache, std::size_t room, std::uint64_t number, const Make& make) {
  if (const auto found = cache.find(number); found != cache.end()) return found->second;
  if (cache.size() == room) cache.clear();
  return cache.emplace(number, make()).first->second;
}

/// How many of `count` rising codes are at most `code`.
template <class CodeAt>
std::uint64_t count_up_to(const Word* code, std::size_t words, std::uint64_t count, const CodeAt& code_at) {
  return first_failing(count, [&](std::size_t at) {
    const Word* other = code_at(at);
    return !std::lexicographical_compare(code, code + words, other, other + words);
  });
}

}  // namespace

bool is_table_file(const std::filesystem::path& path) {
  std::error_code ignored;
  std::string mark(opening_mark.size(), '\0');
  return std::filesystem::is_regular_file(path, ignored) &&
         std::ifstream(path, std::ios::binary).read(mark.data(), std::ssize(mark)) && mark == opening_mark;
}

Reader::Reader(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  size_ = std::filesystem::file_size(path_, error);
  if (!error) file_.open(path_, std::ios::binary);
  if (!error && !file_) error.assign(errno, std::generic_category());
  if (error) throw InputError("cannot read " + path_.string() + ": " + error.message());
  check_marks();
  read_header();
  read_trailer();
}

void Reader::refuse_damaged(const std::string& why) const {
  throw MachineError(path_.string() + ": the table is damaged: " + why);
}

std::string Reader::read(std::uint64_t offset, std::uint64_t size) {
  if (offset > size_ || size > size_ - offset) refuse_damaged("it is cut short");
  std::string bytes(size, '\0');
  if (!file_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw MachineError("cannot read " + path_.string() + " at byte " + std::to_string(offset));
  }
  return bytes;
}

/// Either mark shows that the file was meant as a table. A later version need keep only the first 16 bytes.
void Reader::check_marks() {
  const std::uint64_t mark_size = std::min<std::uint64_t>(size_, opening_mark.size());
  const bool opens = opening_mark.starts_with(read(0, mark_size));
  const bool closes = read(size_ - mark_size, mark_size) == closing_mark;
  if (!opens && !closes) {
    throw InputError(path_.string() + " is not a table file; `ramify table build` makes one");
  }
  if (!opens) refuse_damaged("its opening mark is wrong");
  const std::string bytes = read(opening_mark.size(), 8);
  std::string_view rest = bytes;
  if (const std::uint64_t version = take_word(rest); version > format_version) {
    throw MachineError(path_.string() + ": the table has format version " + std::to_string(version) +
                       ", so it needs a newer Ramify: this one reads up to version " + std::to_string(format_version));
  }
  if (!closes) refuse_damaged("it is cut short, or its closing mark is wrong");
}

void Reader::read_header() {
  const std::string preamble = read(0, preamble_bytes);
  std::string_view rest = std::string_view(preamble).substr(opening_mark.size());
  const std::uint64_t version = take_word(rest);
  words_ = take_word(rest);
  const std::uint64_t described = take_word(rest);
  if (version == 0 || words_ == 0 || words_ > most_code_words || described > most_description_bytes) {
    refuse_damaged("its header is impossible");
  }
  blocks_offset_ = preamble_bytes + described + 8;
  const std::string header = read(0, blocks_offset_);
  if (!is_sealed(header, 0)) refuse_damaged("its header fails its checksum");
  rest = std::string_view(header).substr(preamble_bytes + described);
  seed_ = take_word(rest);
  try {
    description_ = decode_description(std::string_view(header).substr(preamble_bytes, described));
  } catch (const Malformed& fault) {
    refuse_damaged(fault.what());
  }
}

void Reader::read_trailer() {
  const std::uint64_t end = size_ - trailer_bytes;
  const std::string trailer = read(end, trailer_bytes - closing_mark.size());
  if (!is_sealed(trailer, seed_)) refuse_damaged("its trailer fails its checksum");
  std::string_view rest = trailer;
  blocks_ = take_word(rest);
  records_ = take_word(rest);
  index_offset_ = take_word(rest);
  if (blocks_ > size_ || index_offset_ > end || end - index_offset_ != blocks_ * IndexEntry::size_for(words_)) {
    refuse_damaged("bytes were added to it or cut from it");
  }
}

const IndexEntry& Reader::entry(std::uint64_t number) {
  return cached(kept_entries_, most_kept_entries, number, [&] {
    const std::size_t size = IndexEntry::size_for(words_);
    const std::string bytes = read(index_offset_ + (number * size), size);
    if (!is_sealed(bytes, seed_ + number + 1)) {
      refuse_damaged("index entry " + std::to_string(number + 1) + " fails its checksum");
    }
    return decode_entry(bytes, words_);
  });
}

Block Reader::read_block(std::uint64_t number) {
  const IndexEntry& found = entry(number);
  try {
    const std::string bytes = read(found.offset, found.bytes);
    if (checksum(bytes, seed_) != found.checksum) throw Malformed("it fails its checksum");
    return decode_block(bytes, found);
  } catch (const Malformed& fault) {
    refuse_damaged("block " + std::to_string(number + 1) + " of " + std::to_string(blocks_) + ", at byte " +
                   std::to_string(found.offset) + ": " + fault.what());
  }
}

std::optional<Value> Reader::find(const Word* code) {
  const std::uint64_t blocks =
      count_up_to(code, words_, blocks_, [&](std::uint64_t at) { return entry(at).first_code.data(); });
  if (blocks == 0) return std::nullopt;
  const Block& block = cached(kept_blocks_, most_kept_blocks, blocks - 1, [&] { return read_block(blocks - 1); });
  const auto code_at = [&](std::uint64_t at) { return &block.codes[at * words_]; };
  const std::uint64_t record = count_up_to(code, words_, block.values.size(), code_at) - 1;
  if (!std::equal(code, code + words_, code_at(record))) return std::nullopt;
  return block.values[record];
}

void Reader::for_each_block(const std::function<void(const Block&)>& visit) {
  std::uint64_t offset = blocks_offset_;
  std::uint64_t records = 0;
  std::vector<Word> last;
  for (std::uint64_t number = 0; number < blocks_; ++number) {
    const Block block = read_block(number);
    const IndexEntry& found = entry(number);
    if (found.offset != offset || found.first_code <= last) {
      refuse_damaged("block " + std::to_string(number + 1) + " is out of place");
    }
    offset += found.bytes;
    records += found.records;
    last.assign(block.codes.end() - static_cast<std::ptrdiff_t>(words_), block.codes.end());
    visit(block);
  }
  if (offset != index_offset_ || records != records_) refuse_damaged("its blocks do not add up to the whole");
}

}  // namespace ramify::table
