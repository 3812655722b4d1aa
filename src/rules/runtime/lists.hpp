// Lists in a kernel. Constant ones are static data; the rest live in scratch memory that a scope gives back.
#pragma once

#include "rules/runtime/arithmetic.hpp"

namespace ramify::rules::runtime {

/// Without `items`, it is the range that starts at `low`.
struct List {
  const void* items;
  Int size;
  Int low;
};

template <class T>
RAMIFY_INLINE T known_item(const List& list, Int at) {
  if constexpr (__is_same(T, Int)) {
    if (list.items == nullptr) return list.low + at;
  }
  return static_cast<const T*>(list.items)[at];
}

template <class T>
RAMIFY_INLINE T item(const auto& at, const List& list, Int index) {
  if (index < 0 || index >= list.size) at.fail("");
  return known_item<T>(list, index);
}

RAMIFY_INLINE List range(const auto& at, Int low, Int high) { return {nullptr, range_size(at, low, high), low}; }

/// A kernel cannot be interrupted, so it leaves a very long loop to the interpreter, which can.
/// Returns the rounds of this loop and those around it.
RAMIFY_INLINE Int rounds_of(const auto& at, const List& list, Int outer_rounds) {
  constexpr Int most = Int{1} << 24;
  if (list.size > most || list.size * outer_rounds > most) at.fail("");
  return list.size * outer_rounds;
}

/// Compares values that are `Depth` levels of list around a `T`.
template <class T, int Depth, class Held>
RAMIFY_INLINE bool same(const Held& a, const Held& b) {
  if constexpr (Depth == 0) {
    return a == b;
  } else {
    if (a.size != b.size) return false;
    if (a.items == nullptr && b.items == nullptr) return a.size == 0 || a.low == b.low;
    for (Int at = 0; at < a.size; ++at) {
      if constexpr (Depth == 1) {
        if (!(known_item<T>(a, at) == known_item<T>(b, at))) return false;
      } else {
        if (!same<T, Depth - 1>(known_item<List>(a, at), known_item<List>(b, at))) return false;
      }
    }
    return true;
  }
}

/// -1 if it is nowhere.
template <class T, int Depth, class Held>
RAMIFY_INLINE Int position_in(const List& list, const Held& wanted) {
  if constexpr (__is_same(Held, Int)) {
    if (list.items == nullptr) {
      const Word at = static_cast<Word>(wanted) - static_cast<Word>(list.low);
      return at < static_cast<Word>(list.size) ? static_cast<Int>(at) : -1;
    }
  }
  for (Int at = 0; at < list.size; ++at) {
    if (same<T, Depth>(known_item<Held>(list, at), wanted)) return at;
  }
  return -1;
}

RAMIFY_INLINE Int found(const auto& at, Int position) {
  if (position < 0) at.fail("");
  return position;
}

struct Scratch {
  static constexpr Size capacity = Size{1} << 17;

  Size used;
  Word words[capacity];
};

inline Scratch& scratch() {
  static thread_local Scratch memory;
  return memory;
}

class ScratchScope {
 public:
  ScratchScope() = default;
  ScratchScope(const ScratchScope&) = delete;
  ScratchScope& operator=(const ScratchScope&) = delete;
  ~ScratchScope() { scratch().used = used_; }

 private:
  Size used_ = scratch().used;
};

/// For rules that make no list as they run.
struct NoScope {};

template <class T>
class ListBuilder {
 public:
  ListBuilder& add(const auto& at, const T& item) {
    if (size_ == room_) grow(at);
    items_[size_++] = item;
    return *this;
  }

  ListBuilder& add_all(const auto& at, const List& list) {
    for (Int i = 0; i < list.size; ++i) add(at, known_item<T>(list, i));
    return *this;
  }

  List list() const { return {items_, size_, 0}; }

 private:
  void grow(const auto& at) {
    room_ = room_ == 0 ? 8 : 2 * room_;
    Scratch& memory = scratch();
    const Size words = static_cast<Size>(room_) * sizeof(T) / sizeof(Word);
    if (words > Scratch::capacity - memory.used) at.fail("");
    T* larger = reinterpret_cast<T*>(memory.words + memory.used);
    memory.used += words;
    for (Int i = 0; i < size_; ++i) larger[i] = items_[i];
    items_ = larger;
  }

  T* items_ = nullptr;
  Int size_ = 0;
  Int room_ = 0;
};

}  // namespace ramify::rules::runtime
