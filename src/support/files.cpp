#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify {
namespace {

namespace fs = std::filesystem;

std::string last_error() { return std::generic_category().message(errno); }

std::optional<fs::path> cache_root() {
  if (const auto chosen = environment("RAMIFY_CACHE")) return *chosen;
  if (const auto xdg = environment("XDG_CACHE_HOME")) return fs::path(*xdg) / "ramify";
  if (const auto home = environment("HOME")) return fs::path(*home) / ".cache" / "ramify";
  return std::nullopt;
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

AtomicFile::AtomicFile(fs::path path)
    : path_(std::move(path)),
      draft_(fmt::format("{}.{:08x}.part", path_.string(), std::random_device()())),
      descriptor_(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail();
}

AtomicFile::~AtomicFile() {
  if (descriptor_ < 0) return;
  close(descriptor_);
  unlink(draft_.c_str());
}

void AtomicFile::fail() const {
  const bool bad_path = errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG;
  const std::string message = fmt::format("cannot write {}: {}", path_.string(), last_error());
  if (bad_path) throw InputError(message);
  throw MachineError(message);
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void AtomicFile::commit() {
  if (fsync(descriptor_) != 0 || std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
  close(std::exchange(descriptor_, -1));
}

void write_atomically(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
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
  const auto root = cache_root();
  if (!root) return std::nullopt;
  std::error_code ignored;
  fs::create_directories(*root, ignored);
  fs::path folder = *root / name;
  mkdir(folder.c_str(), 0700);
  struct stat status{};
  const bool is_private = stat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
                          (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
  if (!is_private) return std::nullopt;
  return folder;
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace ramify
