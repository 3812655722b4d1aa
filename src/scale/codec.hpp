// Compresses a block of sorted records.
#pragma once

#include <cstddef>
#include <ramify/kernel/batch.hpp>
#include <span>
#include <string>
#include <string_view>

namespace ramify::detail {

/// Each word is stored as its XOR with the same word of the record before: the bytes up to the highest that is not
/// zero, and their number. The numbers and the bytes are one zstd frame each.
std::string encode_block(std::span<const Word> records, std::size_t words);

/// Returns how many words of `room` it filled: 0 if the bytes are not a block that fits.
std::size_t decode_block(std::string_view bytes, std::size_t words, std::span<Word> room);

}  // namespace ramify::detail
