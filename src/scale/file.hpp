// An open file of the work folder. Its contents are frames: a length, a checksum, and that many bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ramify::detail {

/// Every failure is a `MachineError` that names the file.
class File {
 public:
  /// `flags` are those of `open`.
  File(std::string path, int flags);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  std::uint64_t size() const { return size_; }

  void append(std::string_view bytes);
  /// The checksum also covers `salt` and the frame's place, so a frame is sound only where it was written.
  void append_frame(std::string_view bytes, std::string_view salt);
  /// Fewer bytes if the file ends first.
  std::string read(std::uint64_t offset, std::uint64_t count) const;
  /// Moves `offset` past the frame.
  std::string read_frame(std::uint64_t& offset, std::string_view salt) const;

  void sync() const;
  /// A network file system may report a failed write only here.
  void close();
  /// Takes the file's lock until it is closed or the process ends. False if another holds it.
  bool try_lock() const;

  [[noreturn]] void damaged() const;

 private:
  [[noreturn]] void fail(const char* action) const;

  std::string path_;
  int descriptor_;
  std::uint64_t size_ = 0;
};

/// 32 hexadecimal digits that depend on all the bytes.
std::string digest(std::string_view bytes);

}  // namespace ramify::detail
