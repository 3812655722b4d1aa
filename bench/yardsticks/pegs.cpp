// Counts the positions of English peg solitaire up to symmetry: what an expert writes for this one job.
// Eight images of a position travel together, so a jump costs one XOR on each. One thread.
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

using u64 = std::uint64_t;
using Images = std::array<u64, 8>;

static u64 turned(u64 set, int how) {
  u64 out = 0;
  for (; set; set &= set - 1) {
    int x = std::countr_zero(set) % 8, y = std::countr_zero(set) / 8;
    if (how & 1) x = 6 - x;
    if (how & 2) y = 6 - y;
    if (how & 4) std::swap(x, y);
    out |= u64{1} << (y * 8 + x);
  }
  return out;
}

int main() {
  constexpr u64 board = 0x1c1c7f7f7f1c1c;
  constexpr int steps[] = {1, 8, -1, -8};
  static Images row_images[7][128], jump_images[4][64];
  for (int how = 0; how < 8; ++how) {
    for (int y = 0; y < 7; ++y)
      for (u64 bits = 0; bits < 128; ++bits) row_images[y][bits][how] = turned(bits << (8 * y), how);
    for (int d = 0; d < 4; ++d)
      for (int at = 0; at < 64; ++at) {
        const u64 peg = u64{1} << at, jump = peg | std::rotl(peg, steps[d]) | std::rotl(peg, 2 * steps[d]);
        if (!(jump & ~board)) jump_images[d][at][how] = turned(jump, how);
      }
  }

  constexpr std::size_t most_slots = 1 << 23;
  auto* table =
      static_cast<u64*>(mmap(nullptr, most_slots * 8, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  madvise(table, most_slots * 8, MADV_HUGEPAGE);

  std::vector<u64> layer{board ^ u64{1} << 27}, next, batch;
  u64 total = 0;
  while (!layer.empty()) {
    total += layer.size();
    const std::size_t slots = std::min(most_slots, std::bit_ceil(layer.size() * 16));
    const int shift = 64 - std::countr_zero(slots);
    auto home = [&](u64 key) { return key * 0x9e3779b97f4a7c15 >> shift; };
    auto flush = [&] {
      for (u64 key : batch) {
        std::size_t at = home(key);
        while (table[at] && table[at] != key) at = (at + 1) & (slots - 1);
        if (!table[at]) next.push_back(table[at] = key);
      }
      batch.clear();
    };
    std::memset(table, 0, slots * 8);
    for (u64 pegs : layer) {
      Images images{};
      for (int y = 0; y < 7; ++y)
        for (int how = 0; how < 8; ++how) images[how] |= row_images[y][pegs >> (8 * y) & 127][how];
      for (int d = 0; d < 4; ++d)
        for (u64 from = pegs & std::rotr(pegs, steps[d]) & std::rotr(board ^ pegs, 2 * steps[d]); from;
             from &= from - 1) {
          const Images& jump = jump_images[d][std::countr_zero(from)];
          u64 least = ~u64{0};
          for (int how = 0; how < 8; ++how) least = std::min(least, images[how] ^ jump[how]);
          __builtin_prefetch(table + home(least));
          batch.push_back(least);
        }
      if (batch.size() >= 128) flush();
    }
    flush();
    layer.swap(next);
    next.clear();
  }
  std::printf("%llu\n", static_cast<unsigned long long>(total));
}
