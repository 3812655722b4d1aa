// Reading whole files, and the folders for scratch work and the cache.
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
/// could write to it, which is noted once. Callers must work without it.
std::optional<std::filesystem::path> cache_folder(std::string_view name);

/// An environment variable, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

}  // namespace ramify
