#include "support/atomic_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>

#include "support/errors.hpp"

namespace ramify {
namespace {

/// The last link may point to a file that is yet to be made.
std::filesystem::path behind_links(std::filesystem::path path) {
  std::error_code error;
  while (is_symlink(path, error)) path = path.parent_path() / read_symlink(path);
  return path;
}

}  // namespace

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)) {
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail(errno);
  if (S_ISDIR(old.st_mode)) throw InputError("cannot write " + path_.string() + ": it is a folder");
  target_ = behind_links(path_);
  // A link to an open file that has been deleted leads to no name.
  if (std::error_code ignored; exists && !is_regular_file(target_, ignored)) return;
  draft_ = target_.string() + '.' + std::to_string(std::random_device()()) + ".part";
  descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor_ < 0) fail(errno);
  if (!exists) return;
  // Only root may give a file away, but others may keep its group.
  if (fchown(descriptor_, old.st_uid, old.st_gid) != 0) {
    std::ignore = fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid);
  }
  fchmod(descriptor_, old.st_mode & 0777);
}

AtomicFile::~AtomicFile() {
  if (descriptor_ < 0) return;
  close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void AtomicFile::fail(int cause) const {
  const bool bad_path =
      cause == ENOENT || cause == ENOTDIR || cause == EISDIR || cause == ENAMETOOLONG || cause == ELOOP;
  const std::string message = "cannot write " + path_.string() + ": " + std::generic_category().message(cause);
  if (bad_path) throw InputError(message);
  throw MachineError(message);
}

void AtomicFile::write(std::string_view bytes) {
  if (descriptor_ < 0) descriptor_ = open(path_.c_str(), O_WRONLY | O_TRUNC | O_NOCTTY | O_CLOEXEC);
  if (descriptor_ < 0) fail(errno);
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail(errno);
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void AtomicFile::commit() {
  if (!draft_.empty() && (fsync(descriptor_) != 0 || std::rename(draft_.c_str(), target_.c_str()) != 0)) fail(errno);
  close(std::exchange(descriptor_, -1));
}

void write_atomically(const std::filesystem::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace ramify
