#include "plan/table_cache.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <ramify/model/parallel.hpp>
#include <string>

#include "support/atomic_file.hpp"
#include "support/files.hpp"

namespace ramify {
namespace {

class TableCache : public testing::Test {
 protected:
  static constexpr std::size_t bytes = 700'001;

  void SetUp() override {
    setenv("RAMIFY_CACHE", folder.path().c_str(), 1);
    forget();
  }

  /// A table that takes a whole budget drives the others out of memory.
  static void forget() {
    detail::Meter meter({.memory = 1});
    const CachedTable table({"filler", "", 1}, meter, [](auto /*bytes*/) {});
  }

  void use(const std::string& details = "") {
    detail::Meter meter;
    const CachedTable table({"counting", details, bytes, how}, meter, [&](std::span<std::uint8_t> fresh) {
      ++builds;
      EXPECT_EQ(std::accumulate(fresh.begin(), fresh.end(), 0), 0);
      std::iota(fresh.begin(), fresh.end(), std::uint8_t{0});
    });
    EXPECT_EQ(meter.held_bytes(), bytes);
    for (std::size_t i = 0; i < bytes; ++i) ASSERT_EQ(table.data()[i], i % 256);
  }

  std::filesystem::path file() const {
    for (const auto& entry : std::filesystem::directory_iterator(folder.path() / "tables")) {
      if (entry.file_size() > bytes) return entry.path();
    }
    return {};
  }

  ScratchFolder folder;
  TableUse how = TableUse::heavy;
  int builds = 0;
};

TEST_F(TableCache, BuildsEachRecipeOnce) {
  EXPECT_FALSE(CachedTable::is_ready({"counting", "", bytes}));
  use();
  forget();
  EXPECT_TRUE(CachedTable::is_ready({"counting", "", bytes}));
  use();
  EXPECT_EQ(builds, 1);
  use("other");
  EXPECT_EQ(builds, 2);
}

TEST_F(TableCache, ThreadsShareOneBuild) {
  detail::parallel_for(3, 3, 1, [&](unsigned, std::size_t, std::size_t) { use(); });
  EXPECT_EQ(builds, 1);
}

TEST_F(TableCache, RebuildsADamagedFile) {
  use();
  for (const std::size_t offset : {std::size_t{0}, bytes - 1, bytes + 1, bytes + 60}) {
    std::fstream(file()).seekp(static_cast<std::streamoff>(offset)).put('!');
    forget();
    use();
  }
  std::filesystem::resize_file(file(), bytes + 1);
  forget();
  use();
  forget();
  use();
  EXPECT_EQ(builds, 6);
}

TEST_F(TableCache, ChecksAMappedFileToo) {
  how = TableUse::light;
  use();
  forget();
  use();
  EXPECT_EQ(builds, 1);
  forget();
  std::fstream(file()).seekp(bytes / 2).put('!');
  use();
  EXPECT_EQ(builds, 2);
}

TEST_F(TableCache, WorksWithoutAFolder) {
  write_atomically(folder.path() / "plain", "");
  setenv("RAMIFY_CACHE", (folder.path() / "plain").c_str(), 1);
  use();
  use();
  EXPECT_EQ(builds, 1);
}

TEST_F(TableCache, KeepsToTheBudgetAndKeepsNothingHalfBuilt) {
  detail::Meter meter({.memory = bytes});
  const auto interrupt = [](auto /*bytes*/) { throw detail::Stopped(detail::Limit::request); };
  EXPECT_THROW(CachedTable({"counting", "", bytes + 1}, meter, [](auto /*bytes*/) {}), detail::Stopped);
  EXPECT_THROW(CachedTable({"counting", "", bytes}, meter, interrupt), detail::Stopped);
  EXPECT_EQ(meter.held_bytes(), 0U);
  EXPECT_FALSE(CachedTable::is_ready({"counting", "", bytes}));
}

}  // namespace
}  // namespace ramify
