// The Tower of Hanoi: a position is a number of discs, each disc's peg from the smallest, or each peg's discs.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "notation/amounts.hpp"
#include "notation/grid.hpp"
#include "notation/models.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

using rules::Int;

constexpr Int most_discs = 64;
constexpr Int most_pegs = 64;

Int read_count(std::string_view text, std::string_view what, Int most) {
  const auto count = parse_integer(trim(text));
  if (!count || *count < 1 || *count > most)
    throw InputError(fmt::format("the number of {} must be from 1 to {}, not {}", what, most, quote(text)));
  return *count;
}

/// A peg is named by its number, or by a letter from A.
std::optional<Int> peg_named(std::string_view word) {
  return word.size() == 1 && is_letter(word[0]) ? lower_case(word)[0] - 'a' + 1 : parse_integer(word);
}

/// What each pair of square brackets holds, or what follows the colon on each line.
std::vector<std::string_view> stacks_in(std::string_view text) {
  std::vector<std::string_view> found;
  if (!has_any(text, "[")) {
    for (const std::string_view line : split(text, "\n/;")) {
      if (has_any(line, ":")) found.push_back(line.substr(line.find(':') + 1));
    }
  }
  for (std::size_t open = text.find('['); open != std::string_view::npos; open = text.find('[', open + 1)) {
    const std::size_t end = text.find_first_of("[]", open + 1);
    if (end != std::string_view::npos && text[end] == ']') found.push_back(text.substr(open + 1, end - open - 1));
  }
  return found;
}

/// Each disc's peg, from `1,1,3`, `A,A,C` or the stacks `[2 1] [] [3]`.
std::vector<Int> read_places(std::string_view text) {
  const std::vector<std::string_view> piles = stacks_in(text);
  if (piles.size() < 2) {
    std::string numbered(text);
    for (const std::string_view word : list_words(text)) {
      if (word.size() == 1 && is_letter(word[0]))
        numbered.replace(numbered.find(word), 1, std::to_string(peg_named(word).value_or(0)));
    }
    return read_amounts(numbered, "peg", 1);
  }
  std::vector<Int> places;
  for (const std::string_view pile : piles) places.resize(places.size() + list_words(pile).size());
  if (places.empty()) throw InputError("the position needs at least one disc");
  for (std::size_t peg = 0; peg < piles.size(); ++peg) {
    const std::vector<Int> discs = trim(piles[peg]).empty() ? std::vector<Int>{} : read_amounts(piles[peg], "disc", 1);
    if (!std::ranges::is_sorted(discs) && !std::ranges::is_sorted(discs, std::greater()))
      throw InputError(fmt::format("peg {} has a disc on a smaller one", peg + 1));
    for (const Int disc : discs) {
      if (disc > std::ssize(places) || places[static_cast<std::size_t>(disc - 1)] != 0)
        throw InputError(
            fmt::format("peg {} has disc {}, but the discs are 1 to {}, once each", peg + 1, disc, places.size()));
      places[static_cast<std::size_t>(disc - 1)] = static_cast<Int>(peg + 1);
    }
  }
  return places;
}

/// The pegs that moves name, in pairs: `1-3`, `A->C`, `AC`, `(1, 3)` or `Move disc 1 from A to C`. None for other text.
std::optional<std::vector<Int>> pegs_in(std::string_view moves) {
  std::string plain;
  for (const std::string_view mark : characters(moves)) plain += mark.size() > 1 ? " " : lower_case(mark);
  std::vector<Int> pegs;
  for (std::string_view line : split_lines(plain)) {
    const bool is_sentence = line.find("from") != std::string_view::npos;
    bool is_next = !is_sentence;
    for (const std::string_view word : list_words(line, "->=.:")) {
      if (word == "from" || word == "to" || word == "onto") {
        is_next = true;
      } else if (const auto peg = peg_named(word); peg && is_next) {
        pegs.push_back(*peg);
        is_next = !is_sentence;
      } else if (word.size() == 2 && has_only(word, "abcdef") && !is_sentence) {
        pegs.insert(pegs.end(), {word[0] - 'a' + 1, word[1] - 'a' + 1});
      } else if (!is_sentence) {
        return std::nullopt;
      }
    }
    if (pegs.size() % 2 != 0) return std::nullopt;
  }
  return pegs;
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

class Hanoi final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    const auto words = ramify::split(position.value_or(""), " \t\n,;");
    const bool is_count = words.size() == 1 && parse_integer(words[0]);
    give_position(is_count ? "discs" : "start", is_count ? words[0] : position, settings);
    for (const std::string name : {"start", "target"}) {
      if (!settings.contains(name)) continue;
      if (const std::size_t drawn = stacks_in(settings[name]).size(); drawn > 2)
        settings.emplace("pegs", std::to_string(drawn));
      const Int pegs = read_count(setting(settings, "pegs"), "pegs", most_pegs);
      std::vector<Int> places = read_places(settings[name]);
      if (places.size() > 1 || (position && !is_count)) settings.emplace("discs", std::to_string(places.size()));
      const auto discs = static_cast<std::size_t>(read_count(setting(settings, "discs"), "discs", most_discs));
      if (places.size() == 1) places = std::vector(discs, places[0]);
      if (places.size() != discs)
        throw InputError(
            fmt::format("the {} places {}, but there are {}", name, counted(places.size(), "disc"), discs));
      if (const Int last = std::ranges::max(places); last > pegs)
        throw InputError(
            fmt::format("the {} uses peg {}, but there are {}; add --set pegs={}", name, last, pegs, last));
      settings[name] = write_amounts(value_of(places));
    }
    read_count(setting(settings, "pegs"), "pegs", most_pegs);
    read_count(setting(settings, "discs"), "discs", most_discs);
  }

  /// Edited rules may label their moves in another way.
  std::string labels(const rules::Program& program, const Key& from, std::string_view moves) const override {
    const auto pegs = pegs_in(moves);
    const auto is_usual = [](const rules::LegalMove& move) { return has_only(move.label, "0123456789-"); };
    if (!pegs || !std::ranges::all_of(program.moves(from), is_usual)) return std::string(moves);
    std::string plain;
    for (std::size_t at = 0; at < pegs->size(); at += 2) plain += fmt::format("{}-{} ", (*pegs)[at], (*pegs)[at + 1]);
    return plain;
  }

  bool position_gives(std::string_view parameter) const override { return parameter == "start"; }

  std::string write(const rules::Program& program, const Key& position) const override {
    return write_amounts(program.get(position, "peg"));
  }

  std::vector<std::string> draw(const rules::Program& program, const Key& position, bool /*colour*/) const override {
    return {stacks(program, program.get(position, "peg"))};
  }

  figure::Board board(const rules::Program& program) const override {
    figure::Board board;
    board.width = static_cast<std::size_t>(program.constant("pegs").number());
    const auto discs = static_cast<std::size_t>(program.get(program.start(), "peg").size());
    board.floor.assign(board.width * (discs + 1), figure::Board::Floor::bare);
    board.aspect = 2 + (0.45 * static_cast<double>(discs));
    board.piles = figure::Board::Piles::columns;
    for (std::size_t square = 0; square < board.floor.size(); ++square) {
      if (square < board.width) board.columns.push_back(std::to_string(square + 1));
      if (square >= board.width) board.fixtures.push_back({figure::Form::line, "#96683f", "|", {square}, 0.56});
    }
    return board;
  }

  std::vector<figure::Piece> pieces(const rules::Program& program, const Key& position) const override {
    const rules::Value pegs = program.get(position, "peg");
    const Int width = program.constant("pegs").number();
    std::map<Int, Int> heights;
    std::vector<figure::Piece> discs;
    for (Int disc = pegs.size(); disc > 0; --disc) {
      const Int peg = std::clamp<Int>(pegs[disc - 1].number(), 1, width);
      const auto square = static_cast<std::size_t>(((pegs.size() - heights[peg]++) * width) + peg - 1);
      discs.push_back({figure::Form::tile,
                       figure::nth_colour(static_cast<std::size_t>(disc - 1)),
                       std::to_string(disc),
                       {square},
                       static_cast<double>(disc + 1) / static_cast<double>(pegs.size() + 1)});
    }
    return discs;
  }

  std::vector<std::string> describe(const rules::Program& program) const override {
    return {fmt::format("Goal: {}. The move 1-3 takes the top disc from peg 1 to peg 3.",
                        stacks(program, program.constant("target")))};
  }
};

}  // namespace

Shared hanoi_notation(RulesFile file) { return std::make_shared<Hanoi>(std::move(file)); }

}  // namespace ramify::notation
