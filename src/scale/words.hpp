// Checkpoints and messages between ranks are both sequences of words.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <ramify/puzzle/sweep_parts.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/errors.hpp"

namespace ramify::detail {

static_assert(std::endian::native == std::endian::little, "the files and messages are little-endian");

using Words = std::vector<Word>;

inline std::string_view bytes_of(std::span<const Word> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

/// Padded with zeros.
inline Words words_of_bytes(std::string_view bytes) {
  Words words((bytes.size() + sizeof(Word) - 1) / sizeof(Word));
  std::ranges::copy(bytes, reinterpret_cast<char*>(words.data()));
  return words;
}

class Packer {
 public:
  const Words& packed() const { return words_; }

  Packer& number(auto number) {
    words_.push_back(static_cast<Word>(number));
    return *this;
  }

  Packer& words(std::span<const Word> words) {
    number(words.size());
    words_.insert(words_.end(), words.begin(), words.end());
    return *this;
  }

  Packer& text(std::string_view text) { return number(text.size()).words(words_of_bytes(text)); }

  Packer& findings(const Findings& found) {
    number(found.size).number(found.weight).number(found.least).number(found.most).number(found.dead);
    return words(found.goal.value_or(Key{}));
  }

 private:
  Words words_;
};

/// Reads what a `Packer` wrote, in the same order.
class Unpacker {
 public:
  explicit Unpacker(std::span<const Word> words) : left_(words) {}

  template <class Number = Word>
  Number number() {
    return static_cast<Number>(take(1).front());
  }

  Words words() {
    const auto taken = take(number());
    return {taken.begin(), taken.end()};
  }

  std::string text() {
    const Word size = number();
    return std::string(bytes_of(take(number())).substr(0, size));
  }

  Findings findings() {
    Findings found{number(), number(), number<Score>(), number<Score>(), number<bool>(), words()};
    if (found.goal->empty()) found.goal.reset();
    return found;
  }

 private:
  std::span<const Word> take(std::size_t count) {
    if (count > left_.size()) throw MachineError("a checkpoint or a message between ranks ends too soon");
    const auto taken = left_.first(count);
    left_ = left_.subspan(count);
    return taken;
  }

  std::span<const Word> left_;
};

}  // namespace ramify::detail
