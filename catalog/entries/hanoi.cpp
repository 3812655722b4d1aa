// The Tower of Hanoi: a position is a number of discs, or each disc's peg, smallest disc first.
#include <fmt/core.h>

#include <algorithm>

#include "catalog/catalog.hpp"
#include "catalog/notation.hpp"
#include "support/text.hpp"

namespace ramify::catalog {
namespace {

using rules::Int;

constexpr Int most_discs = 64;
constexpr Int most_pegs = 64;

Int read_count(const rules::Settings& settings, const std::string& name, Int usual, Int most) {
  if (!settings.contains(name)) return usual;
  const auto count = parse_integer(trim(settings.at(name)));
  if (!count || *count < 1 || *count > most)
    throw InputError(
        fmt::format("the number of {} must be from 1 to {}, not {}", name, most, quote(settings.at(name))));
  return *count;
}

/// Each peg's discs, from the bottom: `[4 3] [] [2 1]`.
std::string stacks(const rules::Program& program, const rules::Value& pegs) {
  std::vector<std::string> all;
  for (Int peg = 1; peg <= program.constant("pegs").number(); ++peg) {
    std::vector<std::string> discs;
    for (Int disc = pegs.size(); disc > 0; --disc) {
      if (pegs[disc - 1].number() == peg) discs.push_back(std::to_string(disc));
    }
    all.push_back('[' + join(discs, " ") + ']');
  }
  return join(all, " ");
}

class Hanoi final : public Entry {
 public:
  void configure(PositionText position, rules::Settings& settings) const override {
    const auto words = ramify::split(position.value_or(""), " \t\n,;");
    const bool is_count = words.size() == 1 && parse_integer(words[0]);
    if (is_count && !settings.emplace("discs", words[0]).second)
      throw InputError("discs is given twice: as the position, and with --set");
    set_amounts("start", is_count ? std::nullopt : position, settings, "peg", 1);
    const Int pegs = read_count(settings, "pegs", 3, most_pegs);
    for (const std::string name : {"start", "target"}) {
      if (!settings.contains(name)) continue;
      std::vector<Int> places = read_amounts(settings[name], "peg", 1);
      if (places.size() > 1 || (position && !is_count)) settings.emplace("discs", std::to_string(places.size()));
      const auto discs = static_cast<std::size_t>(read_count(settings, "discs", 4, most_discs));
      if (places.size() == 1) places = std::vector(discs, places[0]);
      if (places.size() != discs)
        throw InputError(
            fmt::format("the {} places {}, but there are {}", name, counted(places.size(), "disc"), discs));
      if (const Int last = std::ranges::max(places); last > pegs)
        throw InputError(
            fmt::format("the {} uses peg {}, but there are {}; add --set pegs={}", name, last, pegs, last));
      settings[name] = write_amounts(std::vector<rules::Value>(places.begin(), places.end()));
    }
    read_count(settings, "discs", 4, most_discs);
  }

  bool position_gives(std::string_view parameter) const override { return parameter == "start"; }

  std::string write(const rules::Program& program, const Key& position) const override {
    return write_amounts(program.get(position, "peg"));
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool /*colour*/) const override {
    return {stacks(program, program.get(position, "peg"))};
  }

  std::vector<std::string> explain(const rules::Program& program) const override {
    return {fmt::format("Goal: {}. The move 1-3 takes the top disc from peg 1 to peg 3.",
                        stacks(program, program.constant("target")))};
  }
};

}  // namespace

std::shared_ptr<const Entry> hanoi_entry() { return std::make_shared<Hanoi>(); }

}  // namespace ramify::catalog
