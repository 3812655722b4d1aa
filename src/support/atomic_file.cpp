#include "support/atomic_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>
#include <system_error>
#include <utility>

#include "support/errors.hpp"

namespace ramify {

AtomicFile::AtomicFile(std::filesystem::path path)
    : path_(std::move(path)),
      draft_(path_.string() + '.' + std::to_string(std::random_device()()) + ".part"),
      descriptor_(open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail();
}

AtomicFile::~AtomicFile() {
  if (descriptor_ < 0) return;
  close(descriptor_);
  unlink(draft_.c_str());
}

void AtomicFile::fail() const {
  const int cause = errno;
  const bool bad_path = cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == ENAMETOOLONG;
  const std::string message = "cannot write " + path_.string() + ": " + std::generic_category().message(cause);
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

void write_atomically(const std::filesystem::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace ramify
