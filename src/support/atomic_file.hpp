// Writing a file so that it appears whole or not at all. `ramify::scale` holds it, so it uses no other library.
#pragma once

#include <filesystem>
#include <string_view>

namespace ramify {

/// The file is written beside its place, synced, then renamed. It keeps the mode of the file that it replaces, and a
/// symbolic link goes on pointing to it. A pipe or a device is written to as it is, and not opened before that.
/// A path in a folder that does not exist is an `InputError`; other failures are `MachineError`s.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

 private:
  [[noreturn]] void fail(int cause) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  ///< With its links followed.
  std::filesystem::path draft_;   ///< Empty if the path is written to as it is.
  int descriptor_ = -1;
};

void write_atomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace ramify
