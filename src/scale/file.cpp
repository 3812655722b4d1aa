#include "scale/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "support/errors.hpp"

namespace ramify::detail {
namespace {

struct FrameHeader {
  std::uint64_t size;
  std::uint64_t checksum;
};

std::uint64_t checksum_of(std::string_view bytes, std::string_view salt, std::uint64_t offset) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), XXH3_64bits_withSeed(salt.data(), salt.size(), offset));
}

}  // namespace

File::File(std::string path, int flags)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail((flags & O_ACCMODE) == O_RDONLY ? "read" : "write");
  if (struct stat status{}; fstat(descriptor_, &status) == 0) size_ = static_cast<std::uint64_t>(status.st_size);
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void File::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write");
    if (written <= 0) continue;
    bytes.remove_prefix(static_cast<std::size_t>(written));
    size_ += static_cast<std::uint64_t>(written);
  }
}

void File::append_frame(std::string_view bytes, std::string_view salt) {
  const FrameHeader header{bytes.size(), checksum_of(bytes, salt, size_)};
  append(std::string(reinterpret_cast<const char*>(&header), sizeof header).append(bytes));
}

std::string File::read(std::uint64_t offset, std::uint64_t count) const {
  std::string bytes(std::min(count, size_ - std::min(offset, size_)), '\0');
  for (std::size_t done = 0; done < bytes.size();) {
    const ssize_t got = pread(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    if (got < 0 && errno != EINTR) fail("read");
    if (got == 0) damaged();
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return bytes;
}

std::string File::read_frame(std::uint64_t& offset, std::string_view salt) const {
  FrameHeader header{};
  const std::string head = read(offset, sizeof header);
  if (head.size() != sizeof header) damaged();
  std::memcpy(&header, head.data(), sizeof header);
  if (header.size > size_ - offset - sizeof header) damaged();
  std::string bytes = read(offset + sizeof header, header.size);
  if (checksum_of(bytes, salt, offset) != header.checksum) damaged();
  offset += sizeof header + header.size;
  return bytes;
}

void File::sync() const {
  // Some file systems cannot sync a folder, and say so with EINVAL.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail("write");
}

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) fail("write");
}

bool File::try_lock() const {
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return true;
  if (errno != EWOULDBLOCK) fail("lock");
  return false;
}

void File::damaged() const {
  throw MachineError(path_ + " is damaged; restore it from a copy, or start again in an empty folder");
}

void File::fail(const char* action) const {
  const int cause = errno;
  const bool full = cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  throw MachineError(std::string("cannot ") + action + ' ' + path_ + ": " + std::generic_category().message(cause) +
                     (full ? "; the finished layers are safe, so make room and run the same command again" : ""));
}

std::string digest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  std::string digits;
  for (const std::uint64_t half : {hash.high64, hash.low64}) {
    for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(half >> shift) & 15];
  }
  return digits;
}

}  // namespace ramify::detail
