#include "support/files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "support/errors.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

namespace ramify {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

std::optional<fs::path> cache_root() {
  if (const auto chosen = environment("RAMIFY_CACHE")) return *chosen;
  if (const auto xdg = environment("XDG_CACHE_HOME"); xdg && xdg->starts_with('/')) return fs::path(*xdg) / "ramify";
  if (const auto home = environment("HOME")) return fs::path(*home) / ".cache" / "ramify";
  return std::nullopt;
}

/// Makes the folder if need be. Says why it is of no use, or nothing if it is.
std::string prepare_private(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder.parent_path(), error);
  if (error) return fmt::format("{}: {}", folder.parent_path().string(), error.message());
  struct stat status{};
  if ((mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) || stat(folder.c_str(), &status) != 0) {
    return fmt::format("{}: {}", folder.string(), last_error());
  }
  if (!S_ISDIR(status.st_mode)) return folder.string() + " is no folder";
  const bool is_private = status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  return is_private ? "" : "another user could write to " + folder.string();
}

}  // namespace

std::string read_bytes(const fs::path& path, std::size_t most_bytes) {
  const auto close = [](std::FILE* file) { return file == stdin ? 0 : std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"), close);
  std::string bytes;
  std::array<char, 65536> piece{};
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    bytes.append(piece.data(), std::fread(piece.data(), 1, piece.size(), file.get()));
    if (bytes.size() > most_bytes) {
      throw InputError(fmt::format("{}: the file is larger than the limit of {} MiB", path.string(), most_bytes >> 20));
    }
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), last_error()));
  }
  return bytes;
}

std::string read_text(const fs::path& path, std::size_t most_bytes) {
  return decode_text(read_bytes(path, most_bytes));
}

ScratchFolder::ScratchFolder() {
  std::string name = environment("TMPDIR").value_or("/tmp") + "/ramify-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw MachineError(fmt::format("cannot make {}: {}", name, last_error()));
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::optional<fs::path> cache_folder(std::string_view name) {
#ifdef __EMSCRIPTEN__
  return std::nullopt;  // Its files are in memory, so a cache would hold each table twice.
#endif
  const auto root = cache_root();
  const std::string fault = root ? prepare_private(*root / name) : "there is no home folder";
  if (fault.empty()) return *root / name;
  if (static std::atomic<bool> noted = false; !noted.exchange(true)) {
    note(
        fmt::format("the cache cannot be used, so each run compiles and builds its tables again: {}. "
                    "RAMIFY_CACHE names another folder",
                    fault));
  }
  return std::nullopt;
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace ramify
