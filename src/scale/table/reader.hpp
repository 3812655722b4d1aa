// Reads a table a block at a time. No byte is used before its checksum is.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "scale/table/format.hpp"

namespace ramify::table {

/// Whether the path is a plain file that opens as a table does.
bool is_table_file(const std::filesystem::path& path);

/// A file that is missing or is no table is an `InputError`. One that is damaged, cut or too new is a
/// `MachineError`. Both name the file. Not for many threads.
class Reader {
 public:
  explicit Reader(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }
  const Description& description() const { return description_; }
  std::size_t code_words() const { return words_; }
  std::uint64_t records() const { return records_; }
  std::uint64_t bytes() const { return size_; }

  std::optional<Value> find(const Word* code);
  /// Visits the blocks in order, and checks every byte of the file on the way.
  void for_each_block(const std::function<void(const Block&)>& visit);

  [[noreturn]] void refuse_damaged(const std::string& why) const;

 private:
  std::string read(std::uint64_t offset, std::uint64_t size);
  void check_marks();
  void read_header();
  void read_trailer();
  const IndexEntry& entry(std::uint64_t number);
  Block read_block(std::uint64_t number);

  std::filesystem::path path_;
  std::ifstream file_;
  std::uint64_t size_ = 0;
  std::size_t words_ = 0;
  Description description_;
  std::uint64_t seed_ = 0;
  std::uint64_t blocks_offset_ = 0;
  std::uint64_t index_offset_ = 0;
  std::uint64_t blocks_ = 0;
  std::uint64_t records_ = 0;
  std::map<std::uint64_t, IndexEntry> kept_entries_;
  std::map<std::uint64_t, Block> kept_blocks_;
};

}  // namespace ramify::table
