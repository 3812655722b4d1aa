// Work folders hold packed and folded keys, so these stay as version 0.1.0 made them.
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <string>
#include <utility>

#include "backend/space.hpp"
#include "catalog/catalog.hpp"

namespace ramify {
namespace {

using Digests = std::pair<detail::Word, detail::Word>;

void absorb(detail::Word& digest, const detail::Key& key) {
  for (const detail::Word word : key) digest = ((digest ^ word) * 0x100000001b3) + (digest >> 29);
}

/// Of the packed and of the folded keys along seeded play.
Digests digests_of(const std::string& model) {
  const rules::Program program(catalog::open(model).source);
  detail::Meter meter(Budget{});
  const auto space = backend::open_space(program, program.start(), meter, {.engine = backend::Engine::interpreter});
  std::mt19937 random(1);
  Digests digests;
  detail::Key position = program.start();
  for (int step = 0; step < 40; ++step) {
    absorb(digests.first, position);
    absorb(digests.second, space->folded(position));
    const auto moves = program.moves(position);
    position = moves.empty() ? program.start() : moves[random() % moves.size()].next;
  }
  return digests;
}

TEST(Keys, AreThoseOfTheRelease) {
  const std::map<std::string, Digests> released{
      {"brainvita", {0x139300720afd7b4c, 0xeef1f944bf764c7f}},  {"bridge", {0x3c5f1f78449580de, 0x3c5f1f78449580de}},
      {"coins", {0xaabd4b978705f1a4, 0xaabd4b978705f1a4}},      {"connect4", {0x426a46ca5198451f, 0xa590c9b8b3f7c852}},
      {"cube", {0x8f06499b69c681a3, 0x8f06499b69c681a3}},       {"dodgem", {0xa4328b92c5ea0277, 0xa4328b92c5ea0277}},
      {"hanoi", {0x964af0780257df91, 0x964af0780257df91}},      {"hex", {0x61106c585758485e, 0x61106c585758485e}},
      {"jugs", {0xd2ae2337ac016e48, 0xd2ae2337ac016e48}},       {"klotski", {0xf13787bb8a2d9868, 0xf13787bb8a2d9868}},
      {"nim", {0x13adc088b55ccd00, 0xc2c8b812e587b082}},        {"pocket", {0x802f2d4bb4f0a9e1, 0x802f2d4bb4f0a9e1}},
      {"quixo", {0x5a0c1aa581461172, 0x8e735b4c70f30a6e}},      {"river", {0xe1d546cc370011e5, 0xe1d546cc370011e5}},
      {"rushhour", {0x7e2ad7c67e490b0a, 0x7e2ad7c67e490b0a}},   {"sokoban", {0x6bbab2626057bdb0, 0x6bbab2626057bdb0}},
      {"tictactoe", {0xdc2bb3154da4b08c, 0x309c543e0f5d3697}},  {"tiles", {0xc06ef7558bdb4b84, 0xc06ef7558bdb4b84}},
      {"toothpicks", {0x8aabd38f178cde6e, 0x8aabd38f178cde6e}},
  };
  for (const auto& [model, digests] : released) EXPECT_EQ(digests_of(model), digests) << model;
}

}  // namespace
}  // namespace ramify
