#include "import/tws/translation.hpp"

#include <algorithm>
#include <functional>

#include "import/importer.hpp"
#include "import/writer.hpp"
#include "support/text.hpp"

namespace ramify::imports::tws {
namespace {

class Translator {
 public:
  Translator(const Puzzle& puzzle, notation::Purpose purpose) : puzzle_(puzzle), purpose_(purpose) {}

  Translation translate(const rules::Source& file, const std::vector<Power>& moves) {
    out_.comment("Translated from a .tws file.");
    out_.heading(puzzle_.name);
    for (const Orbit& orbit : puzzle_.orbits) write_state(orbit);
    for (std::size_t number = 0; number < moves.size(); ++number) {
      write_move(number, moves[number]);
      if (out_.text().size() > longest_translation - (longest_translation / 16))
        refuse(file, puzzle_.moves[moves[number].move].line,
               "with this move, the puzzle is past the limit of 1 MiB of rules; --set moves=U,R takes fewer");
    }
    out_.line("goal {}", goal_.empty() ? "true" : join(goal_, " and "));
    return {{file.name + " as rules", out_.text()}, arrays_};
  }

 private:
  std::string list_of(const Orbit& orbit, const std::function<std::size_t(const Slot&)>& number) const {
    std::vector<std::string> items;
    for (const Slot& slot : std::span(puzzle_.solved).subspan(orbit.first, orbit.size))
      items.push_back(std::to_string(number(slot)));
    return '[' + join(items, ", ") + ']';
  }

  void write_state(const Orbit& orbit) {
    const std::string name = out_.new_name(lower_case(orbit.name));
    auto& [pieces, twists] = arrays_.emplace_back();
    const std::size_t last = orbit.size - 1;
    if (orbit.kinds.size() > 1) {
      pieces = name + "_piece";
      out_.line("const {}_solved = {}", pieces, list_of(orbit, &Slot::piece));
      out_.line("state {0}[i in 0..{1}] : {2}0..{3} = {0}_solved[i]", pieces, last,
                orbit.kinds.size() == orbit.size ? "distinct " : "", orbit.kinds.size() - 1);
      goal_.push_back(fmt::format("all({0}[i] == {0}_solved[i] for i in 0..{1})", pieces, last));
    }
    if (orbit.twists == 1 || std::ranges::count(orbit.is_free, false) == 0) return;
    twists = name + "_twist";
    out_.line("const {}_solved = {}", twists, list_of(orbit, &Slot::twist));
    out_.line("state {0}[i in 0..{1}] : 0..{2} = {0}_solved[i]", twists, last, orbit.twists - 1);
    std::vector<std::string> bound;
    std::vector<std::string> counts;
    counts.reserve(orbit.is_free.size());
    for (std::size_t slot = 0; slot <= last; ++slot) {
      if (!orbit.is_free[puzzle_.solved[orbit.first + slot].piece]) bound.push_back(std::to_string(slot));
    }
    for (const bool is_free : orbit.is_free) counts.emplace_back(is_free ? "0" : "1");
    if (zeroes_twists(orbit)) out_.line("const {}_counts = [{}]", twists, join(counts, ", "));
    goal_.push_back(fmt::format("all({0}[i] == {0}_solved[i] for i in [{1}])", twists, join(bound, ", ")));
  }

  bool zeroes_twists(const Orbit& orbit) const {
    return purpose_ != notation::Purpose::solve && std::ranges::count(orbit.is_free, true) > 0;
  }

  void write_move(std::size_t number, Power power) {
    out_.line("move turn{}():", number);
    out_.line("say {}", label_literal(puzzle_.name_of(power)));
    const Pattern pattern = puzzle_.pattern_of(power);
    for (const Illegal& illegal : puzzle_.illegal) {
      const std::string& pieces = arrays_[illegal.orbit].pieces;
      const std::size_t source = pattern[puzzle_.orbits[illegal.orbit].first + illegal.slot].piece;
      out_.line("require {} != {}", pieces.empty() ? "0" : fmt::format("{}[{}]", pieces, source), illegal.kind);
    }
    for (std::size_t at = 0; at < arrays_.size(); ++at) {
      const Orbit& orbit = puzzle_.orbits[at];
      const std::span<const Slot> slots = std::span(pattern).subspan(orbit.first, orbit.size);
      const auto& [pieces, twists] = arrays_[at];
      write_cycles(pieces, slots);
      write_cycles(twists, slots);
      for (std::size_t slot = 0; slot < slots.size() && !twists.empty(); ++slot) {
        if (slots[slot].twist == 0) continue;
        out_.line("{0}[{1}] = ({0}[{1}] + {2}{3}) % {4}", twists, slot, slots[slot].twist,
                  zeroes_twists(orbit) ? fmt::format(" * {}_counts[{}[{}]]", twists, pieces, slot) : "", orbit.twists);
      }
    }
    out_.close();
  }

  void write_cycles(const std::string& array, std::span<const Slot> slots) {
    std::vector<bool> done(slots.size(), array.empty());
    for (std::size_t first = 0; first < slots.size(); ++first) {
      for (std::size_t slot = first; !done[slot]; slot = slots[slot].piece) {
        done[slot] = true;
        if (slots[slot].piece != first) out_.line("swap {0}[{1}], {0}[{2}]", array, slot, slots[slot].piece);
      }
    }
  }

  const Puzzle& puzzle_;
  notation::Purpose purpose_;
  Writer out_;
  std::vector<Translation::Arrays> arrays_;
  std::vector<std::string> goal_;
};

}  // namespace

Translation translate(const rules::Source& file, const Puzzle& puzzle, const std::vector<Power>& moves,
                      notation::Purpose purpose) {
  return Translator(puzzle, purpose).translate(file, moves);
}

}  // namespace ramify::imports::tws
