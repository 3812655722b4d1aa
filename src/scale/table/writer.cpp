#include "scale/table/writer.hpp"

#include <algorithm>
#include <stdexcept>

namespace ramify::table {
namespace {

/// A look-up decodes a whole block, so this trades the file's size against its speed.
constexpr std::size_t block_words = 16384;

}  // namespace

Writer::Writer(AtomicFile& file, std::size_t code_words, const Description& description, std::uint64_t version)
    : file_(file), words_(code_words) {
  const std::string described = encode(description);
  if (words_ > most_code_words || described.size() > most_description_bytes) {
    throw std::invalid_argument("the model is too large for a table file to describe");
  }
  std::string header(opening_mark);
  for (const Word word : {version, Word{words_}, Word{described.size()}}) put_word(header, word);
  header += described;
  seed_ = checksum(header, 0);
  seal(header, 0);
  write(header);
}

void Writer::add(const Word* code, const Value& value) {
  if (records_ > 0) {
    const Word* end = block_.codes.data() + block_.codes.size();
    if (!std::lexicographical_compare(end - words_, end, code, code + words_)) {
      throw std::logic_error("a table's codes must rise");
    }
  }
  if (block_.codes.size() >= block_words) close_block();
  block_.codes.insert(block_.codes.end(), code, code + words_);
  block_.values.push_back(value);
  ++records_;
}

std::uint64_t Writer::finish() {
  if (records_ > 0) close_block();
  std::string trailer;
  for (const Word word : {blocks_, records_, written_}) put_word(trailer, word);
  seal(trailer, seed_);
  write(index_);
  write(trailer.append(closing_mark));
  file_.commit();
  return written_;
}

void Writer::write(const std::string& bytes) {
  file_.write(bytes);
  written_ += bytes.size();
}

void Writer::close_block() {
  const std::string bytes = encode(block_);
  const Word* first = block_.codes.data();
  const IndexEntry entry{{first, first + words_}, written_, bytes.size(), block_.values.size(), checksum(bytes, seed_)};
  index_ += encode(entry, seed_ + ++blocks_);
  write(bytes);
  block_.codes.clear();
  block_.values.clear();
}

}  // namespace ramify::table
