// A growing array whose memory counts against a budget.
#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ramify/model/meter.hpp>
#include <type_traits>
#include <utility>

namespace ramify::detail {

/// Zeroed bytes. Large blocks are mapped: they get huge pages, and grow without a copy.
class Block {
 public:
  explicit Block(Meter& meter) : meter_(&meter) {}
  Block(Block&& other) noexcept
      : meter_(other.meter_), data_(std::exchange(other.data_, nullptr)), bytes_(std::exchange(other.bytes_, 0)) {}
  Block& operator=(Block&& other) noexcept {
    std::swap(meter_, other.meter_);
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~Block() {
    release(data_, bytes_);
    meter_->refund(bytes_);
  }

  void* data() const { return data_; }
  std::size_t bytes() const { return bytes_; }
  Meter& meter() const { return *meter_; }

  void grow_to(std::size_t bytes) {
    if (is_mapped(bytes)) bytes = (bytes + page - 1) / page * page;
    meter_->charge(bytes - bytes_);
    void* grown = reallocate(bytes);
    if (grown == nullptr) {
      meter_->refund(bytes - bytes_);
      throw Stopped(Limit::memory);
    }
    data_ = grown;
    bytes_ = bytes;
  }

 private:
  static constexpr std::size_t page = 65536;
#ifdef __EMSCRIPTEN__
  static bool is_mapped(std::size_t /*bytes*/) { return false; }
#else
  /// A smaller block gets no huge page, and the heap can pass it on to the next search without a page fault.
  static bool is_mapped(std::size_t bytes) { return bytes >= 32 * page; }
#endif

  static void release(void* data, std::size_t bytes) {
    if (is_mapped(bytes)) {
      munmap(data, bytes);
    } else {
      std::free(data);
    }
  }

  static void* adopt(void* mapping, [[maybe_unused]] std::size_t bytes) {
    if (mapping == MAP_FAILED) return nullptr;
#ifdef MADV_HUGEPAGE
    madvise(mapping, bytes, MADV_HUGEPAGE);
#endif
    return mapping;
  }

  void* reallocate(std::size_t bytes) const {
    // The thread sanitizer does not follow mremap.
#if defined(MREMAP_MAYMOVE) && !defined(__SANITIZE_THREAD__)
    if (is_mapped(bytes_)) return adopt(mremap(data_, bytes_, bytes, MREMAP_MAYMOVE), bytes);
#endif
    if (!is_mapped(bytes) && data_ != nullptr) {
      auto* grown = static_cast<char*>(std::realloc(data_, bytes));
      if (grown != nullptr) std::memset(grown + bytes_, 0, bytes - bytes_);
      return grown;
    }
    void* fresh = is_mapped(bytes)
                      ? adopt(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), bytes)
                      : std::calloc(bytes, 1);
    if (fresh != nullptr && data_ != nullptr) {
      std::memcpy(fresh, data_, bytes_);
      release(data_, bytes_);
    }
    return fresh;
  }

  Meter* meter_;
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

/// Like a vector of plain data, but growing past the budget throws `Stopped`. New items are zero.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit Buffer(Meter& meter, std::size_t size = 0) : block_(meter), size_(size) {
    if (size > 0) block_.grow_to(bytes_for(size));
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* data() const { return static_cast<T*>(block_.data()); }
  T* begin() const { return data(); }
  T* end() const { return data() + size_; }
  T& operator[](std::size_t at) const { return data()[at]; }
  T& back() const { return data()[size_ - 1]; }

  void push_back(T item) {
    reserve(size_ + 1);
    data()[size_++] = item;
  }

  /// `items` must not point into this buffer.
  void append(const T* items, std::size_t count) {
    reserve(size_ + count);
    std::copy_n(items, count, end());
    size_ += count;
  }

  void resize(std::size_t size) {
    reserve(size);
    if (size > size_) std::fill(end(), data() + size, T{});
    size_ = size;
  }

  void pop_back() { --size_; }
  void clear() { size_ = 0; }

 private:
  /// Where addresses have 32 bits, the product can wrap round.
  static std::size_t bytes_for(std::size_t size) {
    if (sizeof(size) < 8 && size > PTRDIFF_MAX / sizeof(T)) throw Stopped(Limit::memory);
    return size * sizeof(T);
  }

  void reserve(std::size_t size) {
    const std::size_t needed = bytes_for(size);
    if (needed <= block_.bytes()) return;
    // Spare room is charged too, so take less of it as the budget nears its end.
    block_.grow_to(needed + std::min(std::max<std::size_t>(needed / 4, 256), block_.meter().free_bytes() / 8));
  }

  Block block_;
  std::size_t size_;
};

}  // namespace ramify::detail
