// Writes a table as a stream. It holds one block and the index, so the table may be far larger than memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "scale/table/format.hpp"
#include "support/atomic_file.hpp"

namespace ramify::table {

class Writer {
 public:
  /// The file must outlive the writer.
  Writer(AtomicFile& file, std::size_t code_words, const Description& description,
         std::uint64_t version = plain_format);

  /// Codes must rise.
  void add(const Word* code, const Value& value);
  /// Commits the file, and returns its size.
  std::uint64_t finish();

 private:
  void write(const std::string& bytes);
  void close_block();

  AtomicFile& file_;
  std::size_t words_;
  std::uint64_t seed_;  ///< The header's checksum, which seeds all the others.
  Block block_;
  std::string index_;
  std::uint64_t blocks_ = 0;
  std::uint64_t records_ = 0;
  std::uint64_t written_ = 0;
};

}  // namespace ramify::table
