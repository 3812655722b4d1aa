#include "scale/codec.hpp"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

namespace ramify::detail {
namespace {

using Byte = unsigned char;

constexpr std::array<Word, sizeof(Word) + 1> low_bytes = [] {
  std::array<Word, sizeof(Word) + 1> masks{};
  for (std::size_t count = 1; count <= sizeof(Word); ++count) masks.at(count) = (masks.at(count - 1) << 8) | 0xff;
  return masks;
}();

/// Room for `words` lengths and for every byte of as many words.
Byte* scratch(std::size_t words) {
  thread_local std::vector<Byte> bytes;
  bytes.resize(std::max(bytes.size(), words * (1 + sizeof(Word))));
  return bytes.data();
}

void append_compressed(std::string& out, const Byte* bytes, std::size_t count) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  if (!context) throw std::bad_alloc();
  const std::size_t before = out.size();
  out.resize(before + ZSTD_compressBound(count));
  const std::size_t size = ZSTD_compressCCtx(context.get(), &out[before], out.size() - before, bytes, count, 1);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();  // With room for the bound, nothing else can fail.
  out.resize(before + size);
}

}  // namespace

std::string encode_block(std::span<const Word> records, std::size_t words) {
  Byte* const lengths = scratch(records.size());
  Byte* const tails = lengths + records.size();
  Byte* length = lengths;
  Byte* tail = tails;
  for (std::size_t column = 0; column < words; ++column) {
    Word previous = 0;
    for (std::size_t at = column; at < records.size(); at += words) {
      const Word change = records[at] ^ previous;
      const auto count = static_cast<Byte>((std::bit_width(change) + 7) / 8);
      std::memcpy(tail, &change, sizeof change);
      tail += count;
      *length++ = count;
      previous = records[at];
    }
  }
  std::string out;
  append_compressed(out, lengths, records.size());
  append_compressed(out, tails, static_cast<std::size_t>(tail - tails));
  return out;
}

std::size_t decode_block(std::string_view bytes, std::size_t words, std::span<Word> room) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) throw std::bad_alloc();
  const auto size = static_cast<std::size_t>(ZSTD_getFrameContentSize(bytes.data(), bytes.size()));
  if (size > room.size() || size % words != 0) return 0;
  Byte* const lengths = scratch(size);
  const std::size_t most = size * (1 + sizeof(Word));
  if (ZSTD_isError(ZSTD_decompressDCtx(context.get(), lengths, most, bytes.data(), bytes.size())) != 0) return 0;
  const Byte* length = lengths;
  const Byte* tail = lengths + size;
  for (std::size_t column = 0; column < words; ++column) {
    Word word = 0;
    for (std::size_t at = column; at < size; at += words) {
      const std::size_t count = std::min<std::size_t>(*length++, sizeof(Word));
      Word low = 0;
      std::memcpy(&low, tail, sizeof low);
      tail += count;
      word ^= low & low_bytes[count];
      room[at] = word;
    }
  }
  return size;
}

}  // namespace ramify::detail
