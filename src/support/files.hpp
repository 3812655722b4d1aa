// Reading and writing whole files, and the cache folder.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace ramify {

/// The file's bytes; `-` is standard input. Throws `InputError` if it cannot be read or passes the limit.
std::string read_bytes(const std::filesystem::path& path, std::size_t most_bytes);
/// The same through `decode_text`.
std::string read_text(const std::filesystem::path& path, std::size_t most_bytes);

/// A file that appears whole or not at all: it is written beside its place, synced, then renamed.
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
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  int descriptor_ = -1;
};

void write_atomically(const std::filesystem::path& path, std::string_view bytes);

/// A new folder that only this user can enter, removed with its contents at the end.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// The named folder inside the cache, made if need be. None if it cannot be had, or if another user
/// could write to it. Callers must work without it.
std::optional<std::filesystem::path> cache_folder(std::string_view name);

/// An environment variable, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

}  // namespace ramify
