#include <gtest/gtest.h>

#include <csignal>
#include <filesystem>
#include <ramify/model/machine.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "support/atomic_file.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace ramify {
namespace {

using namespace std::string_view_literals;

TEST(Text, IsDecoded) {
  for (const std::string_view bytes : {"é€ x\n"sv, "\ufeffé€\u00a0x\r\n"sv, "\xe9\x80 x\r"sv,
                                       "\xff\xfe\xe9\0\xac\x20 \0x\0\n\0"sv, "\0\xe9\x20\xac\0 \0x\0\n"sv}) {
    EXPECT_EQ(decode_text(bytes), "é€ x\n");
  }
  EXPECT_EQ(decode_text("a\r\r\nb\r\rc"), "a\nb\n\nc");
  EXPECT_EQ(decode_text("\xff\xfe\x3d\xd8\x00\xde\x3d\xd8"sv), "😀\ufffd");
  EXPECT_EQ(decode_text({}), "");
}

TEST(Text, TakesItsTrueColumns) {
  EXPECT_EQ(columns_of("a字😀"), 5U);
  EXPECT_EQ(columns_of("e\u0301─"), 2U);
}

TEST(Text, CannotDriveATerminal) {
  EXPECT_EQ(printable("é\t\x1b[31m\u009b\x7f\r\n"), "é\t\ufffd[31m\ufffd\ufffd\ufffd\n");
  EXPECT_EQ(printable("caf\xe9.txt\xc3"), "caf\ufffd.txt\ufffd");
  EXPECT_EQ(quote("\xe9\x1b\n"), "'\ufffd\\x1b\\n'");
}

TEST(Text, HasNumbersFromSpreadsheets) {
  EXPECT_EQ(parse_integer("4E+00"), 4);
  EXPECT_EQ(parse_integer("-1.20E+01"), -12);
  EXPECT_EQ(parse_integer("1e18"), 1'000'000'000'000'000'000);
  for (const char* text : {"4.5E+00", "4E-01", "10e18", "E+2", "-e1", "4E", "1.-2e3", "1e2e3", "east"}) {
    EXPECT_EQ(parse_integer(text), std::nullopt) << text;
  }
}

TEST(Programs, RunWhileSigchldIsIgnored) {
  const auto before = std::signal(SIGCHLD, SIG_IGN);
  EXPECT_TRUE(run_program({"/bin/sh", "-c", "true"}).ok);
  EXPECT_FALSE(run_program({"/bin/sh", "-c", "echo no; exit 1"}).ok);
  std::signal(SIGCHLD, before);
}

TEST(Cgroups, LimitMemoryAndCores) {
  const ScratchFolder root;
  const auto put = [&](const std::string& name, std::string_view text) {
    create_directories((root.path() / name).parent_path());
    write_atomically(root.path() / name, text);
  };
  const auto limits = [&](std::string_view listing) {
    put("listing", listing);
    const detail::Resources found = detail::within_cgroups({64, 9000}, root.path() / "listing", root.path());
    return std::to_string(found.cores) + ' ' + std::to_string(found.memory);
  };
  put("jobs/cpu.max", "250000 100000\n");
  put("jobs/memory.max", "max\n");
  put("jobs/pod:7/cpu.max", "max 100000\n");
  put("jobs/pod:7/memory.max", "5000\n");
  EXPECT_EQ(limits("0::/jobs/pod:7\n"), "3 5000");
  put("memory/a:b/memory.limit_in_bytes", "4000\n");
  put("cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  put("cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  put("cpu,cpuacct/a:b/cpu.cfs_quota_us", "50000\n");
  put("cpu,cpuacct/a:b/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(limits("5:memory:/a:b\n3:cpu,cpuacct:/a:b\n2:cpuset:/\n"), "1 4000");
  EXPECT_EQ(limits(""), "64 9000");
}

}  // namespace
}  // namespace ramify
