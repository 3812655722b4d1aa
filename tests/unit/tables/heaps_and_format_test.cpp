// Heap games against their definitions, and table files against the records that were written.
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "catalog/nim/bouton.hpp"
#include "heaps/grundy.hpp"
#include "scale/table/reader.hpp"
#include "scale/table/writer.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "table/verify.hpp"

namespace ramify {
namespace {

using detail::Meter;
using detail::Word;
using heaps::Heap;
using heaps::Nimber;

/// `digits[k]` says what taking k may leave.
std::vector<Nimber> plain_values(const std::vector<int>& digits, std::size_t count) {
  std::vector<Nimber> values;
  for (std::size_t heap = 0; heap < count; ++heap) {
    std::vector<char> left(2 * count);
    for (std::size_t taken = 0; taken < digits.size() && taken <= heap; ++taken) {
      const std::size_t rest = heap - taken;
      if ((digits[taken] & (rest == 0 ? 1 : 2)) != 0) left[rest == 0 ? 0 : values[rest]] = 1;
      for (std::size_t a = 1; (digits[taken] & 4) != 0 && 2 * a <= rest; ++a) left[values[a] ^ values[rest - a]] = 1;
    }
    values.push_back(static_cast<Nimber>(std::ranges::find(left, 0) - left.begin()));
  }
  return values;
}

TEST(Grundy, EveryShortCodeMatchesTheDefinitionBeyondItsProof) {
  for (int code = 0; code < 1024; ++code) {
    const std::vector<int> digits{code / 512 * 4, code / 64 % 8, code / 8 % 8, code % 8};
    std::string text;
    for (const int digit : digits) text += std::to_string(digit) + (text.empty() ? "." : "");
    const std::vector<Nimber> expected = plain_values(digits, 300);
    const heaps::HeapGame game = heaps::octal_game(text);
    Meter meter({.threads = 1});
    heaps::Grundy grundy(game, meter);
    // A period is claimed here at the first heap that allows it, which is where a wrong bound would show.
    for (Heap heap = 0; heap < expected.size(); ++heap) {
      grundy.reach(heap);
      ASSERT_EQ(grundy.value(heap), expected[heap]) << text << " at " << heap;
    }
  }
}

TEST(Grundy, WinningMovesLeaveZero) {
  std::mt19937_64 random(1);
  for (const char* code : {".77", ".137", "4.3", ".45", ".156", ".3033"}) {
    const heaps::HeapGame game = heaps::octal_game(code);
    Meter meter;
    heaps::Grundy grundy(game, meter);
    grundy.reach(heaps::largest_heap);
    for (int trial = 0; trial < 200; ++trial) {
      std::vector<Heap> sum{random() % 8, random() % 500, random() % heaps::largest_heap};
      const auto move = grundy.winning_move(sum);
      ASSERT_EQ(move.has_value(), grundy.value(sum) != 0);
      if (!move) continue;
      const std::array<const std::vector<Heap>*, 3> allowed{&game.clearing, &game.shortening, &game.splitting};
      EXPECT_THAT(*allowed.at(move->left.size()), testing::Contains(move->taken));
      EXPECT_EQ(std::accumulate(move->left.begin(), move->left.end(), move->taken), sum[move->heap]);
      sum[move->heap] = 0;
      sum.insert(sum.end(), move->left.begin(), move->left.end());
      EXPECT_EQ(grundy.value(sum), 0);
    }
  }
}

TEST(Nim, BoutonAgreesWithSearch) {
  constexpr Heap sizes = 8;
  for (const bool misere : {false, true}) {
    std::map<std::vector<Heap>, bool> wins;
    for (Heap number = 0; number < sizes * sizes * sizes * sizes; ++number) {
      const std::vector<Heap> piles{number % 8, number / 8 % 8, number / 64 % 8, number / 512};
      std::vector<std::pair<std::size_t, Heap>> winning;
      for (std::size_t pile = 0; pile < piles.size(); ++pile) {
        for (std::vector<Heap> next = piles; next[pile]-- > 0;) {
          if (!wins.at(next)) winning.emplace_back(pile, piles[pile] - next[pile]);
        }
      }
      wins[piles] = number == 0 ? misere : !winning.empty();
      ASSERT_EQ(nim::wins_nim(piles, misere), wins[piles]);
      const auto move = nim::winning_nim_move(piles, misere);
      ASSERT_EQ(move.has_value(), !winning.empty());
      if (move) ASSERT_EQ(std::pair(move->pile, move->taken), winning.front());
    }
  }
}

using Records = std::map<std::vector<Word>, Value>;

Records random_records(std::size_t count, std::size_t words) {
  std::mt19937_64 random(count);
  const auto any_size = [&] {
    const auto shift = random() % 64;
    return random() >> shift;
  };
  Records records{{std::vector<Word>(words, ~Word{0}), {INT64_MIN, UINT64_MAX}}};
  while (records.size() < count) {
    std::vector<Word> code(words);
    std::ranges::generate(code, any_size);
    records[code] = {static_cast<Score>(any_size() % 7) - 3, any_size() % 1000};
  }
  return records;
}

void write_table(const std::filesystem::path& path, const Records& records) {
  AtomicFile file(path);
  table::Writer writer(file, records.begin()->first.size(), {{"rules", "two\nlines"}, {"empty", ""}});
  for (const auto& [code, value] : records) writer.add(code.data(), value);
  writer.finish();
}

TEST(TableFile, GivesBackWhatWasWritten) {
  const ScratchFolder folder;
  for (const std::size_t words : {1U, 3U}) {
    const Records records = random_records(20000, words);
    write_table(folder.path() / "t", records);
    table::Reader reader(folder.path() / "t");
    EXPECT_EQ(reader.description().at(0).text, "two\nlines");
    for (const auto& [code, value] : records) {
      ASSERT_EQ(reader.find(code.data()), value);
      std::vector<Word> beside = code;
      --beside.back();
      ASSERT_EQ(reader.find(beside.data()).has_value(), records.contains(beside));
    }
    std::size_t seen = 0;
    reader.for_each_block([&](const table::Block& block) { seen += block.values.size(); });
    EXPECT_EQ(seen, records.size());
  }
}

TEST(TableFile, EveryChangedByteAndEveryCutIsRefusedByName) {
  const ScratchFolder folder;
  const auto path = folder.path() / "small.table";
  write_table(path, random_records(20, 2));
  const std::string whole = read_bytes(path, 1 << 20);
  const auto read_all = [&] { table::Reader(path).for_each_block([](const table::Block& /*block*/) {}); };
  for (std::size_t at = 0; at < whole.size(); ++at) {
    std::string changed = whole;
    changed[at] = static_cast<char>(changed[at] ^ 1);
    for (const std::string& bytes : {changed, whole.substr(0, at), std::string(whole).erase(at, 1)}) {
      std::filesystem::remove(path);
      std::ofstream(path, std::ios::binary) << bytes;
      ASSERT_THAT(read_all, testing::ThrowsMessage<MachineError>(testing::HasSubstr("small.table"))) << at;
    }
  }
}

TEST(TableFile, AnUnfinishedOneLeavesNothing) {
  const ScratchFolder folder;
  {
    AtomicFile file(folder.path() / "t");
    table::Writer writer(file, 1, {});
    const Word code = 5;
    writer.add(&code, {});
    EXPECT_THROW(writer.add(&code, {}), std::logic_error);
  }
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

/// A copy of a table with sound checksums, in which one record is changed, or dropped if `change` gives nothing.
void forge(const char* name, const std::filesystem::path& path, std::size_t record,
           const std::function<std::optional<Value>(Value)>& change) {
  table::Reader reader(std::filesystem::path(TEST_FILES) / name);
  AtomicFile file(path);
  table::Writer writer(file, reader.code_words(), reader.description());
  reader.for_each_block([&](const table::Block& block) {
    for (std::size_t i = 0; i < block.values.size(); ++i) {
      const std::optional<Value> value = record-- == 0 ? change(block.values[i]) : block.values[i];
      if (value) writer.add(&block.codes[i * reader.code_words()], *value);
    }
  });
  writer.finish();
}

TEST(TableFile, VerifyFindsWrongAndMissingValues) {
  const ScratchFolder folder;
  const auto path = folder.path() / "forged.table";
  const auto verify = [&] {
    table::Table table(path);
    Meter meter({.threads = 1});
    table::verify(table, meter);
  };
  for (const char* name : {"version-1-game.table", "version-1-puzzle.table"}) {
    for (const std::size_t record : {1U, 20U}) {
      forge(name, path, record, [](Value value) { return Value{value.score, value.plies + 2}; });
      EXPECT_THAT(verify, testing::ThrowsMessage<MachineError>(testing::HasSubstr("but the moves from there give")));
      forge(name, path, record, [](Value /*value*/) { return std::nullopt; });
      EXPECT_THAT(verify, testing::ThrowsMessage<MachineError>(testing::HasSubstr("it lacks")));
    }
  }
}

}  // namespace
}  // namespace ramify
