#include "import/tws/puzzle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "import/importer.hpp"
#include "support/text.hpp"

namespace ramify::imports::tws {
namespace {

constexpr std::size_t most_slots = 2000;
constexpr std::size_t most_powers = 10'000;
/// What `?` stands for, past every number that a file may hold.
constexpr std::size_t wildcard = 256;

/// The lines of a file that are neither blank nor comments, as words.
class Lines {
 public:
  explicit Lines(const rules::Source& file) : file_(file), lines_(split_lines(file.text)) {}

  bool next() {
    while (number_ < lines_.size()) {
      words_ = split(lines_[number_++]);
      if (!words_.empty() && !words_[0].starts_with('#')) return true;
    }
    return false;
  }
  const std::vector<std::string_view>& words() const { return words_; }
  std::size_t number() const { return number_; }

  [[noreturn]] void fail(const std::string& cause, std::size_t line = 0) const {
    refuse(file_, line == 0 ? number_ : line, cause);
  }
  void expect(std::size_t count, std::string_view form) const {
    if (words_.size() != count) fail(fmt::format("this line has the form '{}'", form));
  }
  std::size_t number_at(std::size_t word, std::size_t least, std::size_t most) const {
    const auto number = parse_integer(words_[word]);
    if (!number || std::cmp_less(*number, least) || std::cmp_greater(*number, most))
      fail(fmt::format("expected a number from {} to {}, not {}", least, most, quote(words_[word])));
    return static_cast<std::size_t>(*number);
  }

 private:
  const rules::Source& file_;
  std::vector<std::string_view> lines_;
  std::vector<std::string_view> words_;
  std::size_t number_ = 0;
};

std::size_t orbit_named(const Puzzle& puzzle, const Lines& lines, std::string_view name) {
  const auto orbit = std::ranges::find(puzzle.orbits, name, &Orbit::name);
  if (orbit == puzzle.orbits.end()) lines.fail(fmt::format("there is no set {}", quote(name)));
  return static_cast<std::size_t>(orbit - puzzle.orbits.begin());
}

/// Of pieces that count from `lowest`, or else of twists.
void read_row(const Lines& lines, const Orbit& orbit, std::optional<std::size_t> lowest, bool is_move,
              Pattern& pattern) {
  const std::vector<std::string_view>& words = lines.words();
  if (words.size() != orbit.size)
    lines.fail(fmt::format("{} has {}, not {}", quote(orbit.name), counted(orbit.size, "piece"), words.size()));
  for (std::size_t at = 0; at < orbit.size; ++at) {
    Slot& slot = pattern[orbit.first + at];
    const bool is_wild = !is_move && words[at] == "?";
    if (lowest) {
      slot = {is_wild ? wildcard : lines.number_at(at, *lowest, wildcard - 1) - *lowest, 0};
    } else {
      slot.twist = is_wild ? wildcard : lines.number_at(at, 0, orbit.twists - 1);
    }
  }
}

/// Up to `End`: each set's name, a row of its pieces and perhaps one of their twists. The rest stay as in `pattern`.
Pattern read_block(const Puzzle& puzzle, Lines& lines, Pattern pattern, std::size_t lowest, bool is_move) {
  const std::size_t heading = lines.number();
  std::vector<const Orbit*> named;
  for (std::size_t rows = 2; lines.next();) {
    const std::vector<std::string_view>& words = lines.words();
    if (!is_one_of(words[0][0], "0123456789?")) {
      if (rows == 0) lines.fail(fmt::format("the set {} above has no row of pieces", quote(named.back()->name)));
      if (words[0] == "End") return pattern;
      if (words.size() != 1) lines.fail("expected a set's name, a row of numbers or 'End'");
      named.push_back(&puzzle.orbits[orbit_named(puzzle, lines, words[0])]);
      if (std::ranges::count(named, named.back()) > 1) lines.fail("this set is given twice");
      rows = 0;
      continue;
    }
    if (rows == 2) lines.fail("a set has its name, a row of pieces and at most one row of orientations");
    read_row(lines, *named.back(), rows++ == 0 ? std::optional(lowest) : std::nullopt, is_move, pattern);
  }
  lines.fail("this block has no 'End'", heading);
}

template <class Slots>
auto part_of(Slots& pattern, const Orbit& orbit) {
  return std::span(pattern).subspan(orbit.first, orbit.size);
}

std::vector<std::size_t> sorted_pieces(std::span<const Slot> slots) {
  std::vector<std::size_t> pieces;
  for (const Slot& slot : slots) pieces.push_back(slot.piece);
  std::ranges::sort(pieces);
  return pieces;
}

std::size_t kind_of(const Orbit& orbit, std::size_t number) {
  return static_cast<std::size_t>(std::ranges::find(orbit.kinds, number) - orbit.kinds.begin());
}

/// `x`, `y'`, or a grip in capitals with a `v`.
bool names_rotation(std::string_view name) {
  if (is_one_of(name[0], "xyz")) return name.size() == 1 || (name.size() == 2 && is_one_of(name[1], "2'"));
  return name.size() > 1 && name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == name.size() - 1 &&
         name.ends_with('v');
}

class DefinitionReader {
 public:
  DefinitionReader(Puzzle& puzzle, const rules::Source& file) : puzzle_(puzzle), lines_(file) {}

  void read() {
    while (lines_.next()) read_line(lines_.words()[0]);
    while (!sequences_.empty()) add_sequences();
    if (std::ranges::all_of(puzzle_.moves, [](const Move& move) { return move.is_alias || move.is_rotation; }))
      lines_.fail("the puzzle has no 'Move'");
  }

 private:
  struct Sequence {
    Move move;
    std::vector<std::string> parts;
  };

  void read_line(std::string_view word) {
    const bool is_start = word == "Solved" || word == "StartState";
    const bool is_move = word == "Move" || word == "MoveTransformation";
    const bool is_sequence = word == "MoveAlias" || word == "MoveSequence";
    if ((word == "Set" || is_start) && !puzzle_.solved.empty()) lines_.fail("the solved position is already given");
    if ((is_move || is_sequence || word == "Illegal") && puzzle_.solved.empty())
      lines_.fail("'Solved' comes before this");
    if (word == "Name") {
      lines_.expect(2, "Name WORD");
      puzzle_.name = lines_.words()[1];
    } else if (word == "Set") {
      read_set();
    } else if (is_start) {
      read_solved(word == "Solved" ? 1 : 0);
    } else if (is_move) {
      read_move(word == "Move");
    } else if (is_sequence) {
      read_sequence(word == "MoveAlias");
    } else if (word == "Illegal") {
      read_illegal();
    } else {
      lines_.fail(fmt::format("{} starts no line of a .tws file{}", quote(word),
                              did_you_mean(word, {"Name", "Set", "Solved", "StartState", "Move", "MoveTransformation",
                                                  "MoveAlias", "MoveSequence", "Illegal"})));
    }
  }

  void read_set() {
    lines_.expect(4, "Set NAME PIECES ORIENTATIONS");
    const std::string name(lines_.words()[1]);
    if (std::ranges::count(puzzle_.orbits, name, &Orbit::name) > 0) lines_.fail("there is already a set of this name");
    puzzle_.orbits.push_back({name, slots_, lines_.number_at(2, 1, 255), lines_.number_at(3, 1, 127), {}, {}});
    slots_ += puzzle_.orbits.back().size;
    if (slots_ > most_slots) lines_.fail("the puzzle is past the limit of 2,000 pieces");
  }

  void read_solved(std::size_t lowest) {
    if (puzzle_.orbits.empty()) lines_.fail("a 'Set' comes before this");
    const std::size_t line = lines_.number();
    puzzle_.solved = read_block(puzzle_, lines_, puzzle_.identity(), lowest, false);
    for (Orbit& orbit : puzzle_.orbits) {
      const std::span<Slot> slots = part_of(puzzle_.solved, orbit);
      orbit.kinds = sorted_pieces(slots);
      orbit.kinds.erase(std::ranges::unique(orbit.kinds).begin(), orbit.kinds.end());
      for (const std::size_t number : orbit.kinds)
        orbit.is_free.push_back(std::ranges::count(slots, Slot{number, wildcard}) > 0);
      for (Slot& slot : slots) {
        slot.piece = kind_of(orbit, slot.piece);
        if (!orbit.is_free[slot.piece]) continue;
        if (std::exchange(slot.twist, 0) != wildcard && orbit.twists > 1)
          lines_.fail(fmt::format("in {}, like pieces must all have the orientation '?', or none", quote(orbit.name)),
                      line);
      }
    }
  }

  /// In the older form pieces count from 1, and a twist stands at the slot that its piece leaves.
  void read_move(bool is_older) {
    lines_.expect(2, "Move NAME");
    Move move{std::string(lines_.words()[1]), lines_.number(), {}};
    const Pattern identity = puzzle_.identity();
    const Pattern given = move.pattern = read_block(puzzle_, lines_, identity, is_older ? 1 : 0, true);
    for (const Orbit& orbit : puzzle_.orbits) {
      if (sorted_pieces(part_of(given, orbit)) != sorted_pieces(part_of(identity, orbit)))
        lines_.fail(fmt::format("this move does not name each piece of {} once", quote(orbit.name)), move.line);
      for (Slot& slot : part_of(move.pattern, orbit))
        slot.twist = is_older ? given[orbit.first + slot.piece].twist : slot.twist;
    }
    add(std::move(move));
  }

  void read_sequence(bool is_alias) {
    const std::vector<std::string_view>& words = lines_.words();
    if (words.size() < 3) lines_.fail("this needs a name, and then the moves that it stands for");
    if (sequences_.size() == most_powers / 10) lines_.fail("this is past the limit of 1,000 aliases and sequences");
    Sequence& sequence =
        sequences_.emplace_back(Move{std::string(words[1]), lines_.number(), puzzle_.identity(), 2, is_alias},
                                move_names(join({words.begin() + 2, words.end()}, " ")));
    if (sequence.parts.size() > 1000) lines_.fail("a sequence is past the limit of 1,000 moves");
  }

  /// Those whose parts are all known by now.
  void add_sequences() {
    const auto is_known = [&](const std::string& part) { return puzzle_.find(part).has_value(); };
    std::vector<Sequence> waiting;
    for (Sequence& sequence : sequences_) {
      if (!std::ranges::all_of(sequence.parts, is_known)) {
        waiting.push_back(std::move(sequence));
        continue;
      }
      for (const std::string& part : sequence.parts)
        sequence.move.pattern =
            puzzle_.product(sequence.move.pattern, puzzle_.pattern_of(puzzle_.find(part).value_or(Power{})));
      add(std::move(sequence.move));
    }
    if (waiting.size() == sequences_.size())
      lines_.fail("there is no move " + quote(*std::ranges::find_if_not(waiting[0].parts, is_known)),
                  waiting[0].move.line);
    sequences_ = std::move(waiting);
  }

  void read_illegal() {
    if (lines_.words().size() < 4) lines_.expect(4, "Illegal SET SLOT PIECE...");
    const std::size_t orbit = orbit_named(puzzle_, lines_, lines_.words()[1]);
    const std::size_t slot = lines_.number_at(2, 1, puzzle_.orbits[orbit].size) - 1;
    for (std::size_t word = 3; word < lines_.words().size(); ++word)
      puzzle_.illegal.push_back({orbit, slot, lines_.number_at(word, 1, wildcard - 1) - 1});
  }

  void add(Move move) {
    const Pattern identity = puzzle_.identity();
    for (Pattern power = puzzle_.product(move.pattern, move.pattern);; ++move.order) {
      if (++powers_ > most_powers) lines_.fail("the moves and their powers are past the limit of 10,000", move.line);
      if (power == identity) break;
      power = puzzle_.product(power, move.pattern);
    }
    move.is_rotation = names_rotation(move.name);
    puzzle_.moves.push_back(std::move(move));
    for (Power power{puzzle_.moves.size() - 1, 1}; power.times < puzzle_.moves.back().order; ++power.times)
      puzzle_.powers.emplace(puzzle_.name_of(power), power);
  }

  Puzzle& puzzle_;
  Lines lines_;
  std::size_t slots_ = 0;
  std::size_t powers_ = 0;
  std::vector<Sequence> sequences_;
};

bool opens_block(std::string_view word) {
  return word == "Scramble" || word == "ScrambleState" || word == "StartState" || word == "ScrambleAlg";
}

Pattern with_free_twists(const Puzzle& puzzle, Pattern position) {
  for (const Orbit& orbit : puzzle.orbits) {
    for (Slot& slot : part_of(position, orbit)) slot.twist = orbit.is_free[slot.piece] ? 0 : slot.twist;
  }
  return position;
}

bool is_legal(const Puzzle& puzzle, const Pattern& position) {
  return std::ranges::none_of(puzzle.illegal, [&](const Illegal& illegal) {
    return position[puzzle.orbits[illegal.orbit].first + illegal.slot].piece == illegal.kind;
  });
}

Pattern scrambled(const Puzzle& puzzle, const std::vector<std::string>& names) {
  Pattern position = puzzle.solved;
  for (std::size_t at = 0; at < names.size(); ++at) {
    const std::optional<Power> power = puzzle.find(names[at]);
    if (!power) {
      std::vector<std::string> known;
      for (const Move& move : std::span(puzzle.moves).first(std::min<std::size_t>(30, puzzle.moves.size())))
        known.push_back(move.name);
      throw InputError(fmt::format("move {} of the scramble, {}, is none of the puzzle's: {}{}", at + 1,
                                   quote(names[at]), join(known, ", "),
                                   known.size() < puzzle.moves.size() ? " and more" : ""));
    }
    position = puzzle.product(position, puzzle.pattern_of(*power));
    if (!is_legal(puzzle, position))
      throw InputError(
          fmt::format("move {} of the scramble, {}, leads to an 'Illegal' position", at + 1, quote(names[at])));
  }
  return with_free_twists(puzzle, std::move(position));
}

Pattern read_state(const Puzzle& puzzle, Lines& lines) {
  const std::size_t heading = lines.number();
  Pattern usual = puzzle.solved;
  for (const Orbit& orbit : puzzle.orbits) {
    for (Slot& slot : part_of(usual, orbit)) slot = {orbit.kinds[slot.piece], 0};
  }
  Pattern position = read_block(puzzle, lines, usual, lines.words()[0] == "Scramble" ? 1 : 0, false);
  for (const Orbit& orbit : puzzle.orbits) {
    if (sorted_pieces(part_of(position, orbit)) != sorted_pieces(part_of(usual, orbit)))
      lines.fail(fmt::format("{} has other pieces than in the solved position", quote(orbit.name)), heading);
    for (Slot& slot : part_of(position, orbit)) {
      slot.piece = kind_of(orbit, slot.piece);
      if (orbit.twists == 1) slot.twist = 0;
      if (slot.twist == wildcard && !orbit.is_free[slot.piece])
        lines.fail(fmt::format("{} has a '?' for an orientation that the solved position gives", quote(orbit.name)),
                   heading);
    }
  }
  if (!is_legal(puzzle, position)) lines.fail("this position is 'Illegal'", heading);
  return with_free_twists(puzzle, std::move(position));
}

}  // namespace

Puzzle::Puzzle(const rules::Source& file) { DefinitionReader(*this, file).read(); }

Pattern Puzzle::identity() const {
  Pattern pattern;
  for (const Orbit& orbit : orbits) {
    for (std::size_t slot = 0; slot < orbit.size; ++slot) pattern.push_back({slot, 0});
  }
  return pattern;
}

Pattern Puzzle::product(const Pattern& first, const Pattern& second) const {
  Pattern both = second;
  for (const Orbit& orbit : orbits) {
    for (Slot& slot : part_of(both, orbit)) {
      const Slot taken = first[orbit.first + slot.piece];
      slot = {taken.piece, (taken.twist + slot.twist) % orbit.twists};
    }
  }
  return both;
}

Pattern Puzzle::pattern_of(Power power) const {
  Pattern pattern = identity();
  for (Pattern square = moves[power.move].pattern; power.times > 0; power.times /= 2) {
    if (power.times % 2 == 1) pattern = product(pattern, square);
    square = product(square, square);
  }
  return pattern;
}

std::string Puzzle::name_of(Power power) const {
  const Move& move = moves[power.move];
  const std::size_t amount = std::min(power.times, move.order - power.times);
  return move.name + (amount == 1 ? "" : std::to_string(amount)) + (amount == power.times ? "" : "'");
}

std::optional<Power> Puzzle::find(std::string_view word) const {
  if (const auto found = powers.find(word); found != powers.end()) return found->second;
  // Other ways to write a power, such as U2' for a half turn and U3 for U'.
  const bool is_inverse = word.ends_with('\'');
  word.remove_suffix(is_inverse ? 1 : 0);
  const std::size_t digits = word.find_last_not_of("0123456789") + 1;
  const auto move = std::ranges::find(moves, word.substr(0, digits), &Move::name);
  const auto amount = digits == word.size() ? 1 : parse_integer(word.substr(digits));
  if (move == moves.end() || !amount) return std::nullopt;
  const std::size_t times = static_cast<std::size_t>(*amount) % move->order;
  return Power{static_cast<std::size_t>(move - moves.begin()),
               is_inverse ? (move->order - times) % move->order : times};
}

Pattern Puzzle::read_position(std::string_view text) const {
  const rules::Source block{"the scramble", std::string(text)};
  Lines lines(block);
  const bool is_block = lines.next() && opens_block(lines.words()[0]);
  if (!is_block) return scrambled(*this, move_names(text));
  Pattern position;
  if (lines.words()[0] == "ScrambleAlg") {
    const std::size_t heading = lines.number();
    std::string sequence;
    while (lines.next() && lines.words()[0] != "End")
      sequence += join({lines.words().begin(), lines.words().end()}, " ") + ' ';
    if (lines.words().empty() || lines.words()[0] != "End") lines.fail("this block has no 'End'", heading);
    position = scrambled(*this, move_names(sequence));
  } else {
    position = read_state(*this, lines);
  }
  if (lines.next()) lines.fail("this comes after the scramble's 'End'; --file takes many scrambles");
  return position;
}

std::vector<std::string> move_names(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string_view word : split(text, " \t\n,")) {
    std::string& name = names.emplace_back();
    for (const std::string_view mark : characters(word)) name += mark == "’" || mark == "′" ? "'" : mark;
  }
  return names;
}

std::vector<notation::Level> split_scrambles(std::string_view text) {
  std::vector<notation::Level> levels;
  bool is_open = false;
  for (std::size_t number = 0; const std::string_view line : split_lines(text)) {
    ++number;
    const std::vector<std::string_view> words = split(line);
    const bool says_nothing = words.empty() || words[0].starts_with('#');
    if (!says_nothing && (!is_open || opens_block(words[0]))) {
      is_open = opens_block(words[0]);
      levels.push_back({is_open && words.size() > 1 ? std::string(words[1]) : "", number, ""});
    }
    if (is_open || !says_nothing) levels.back().text.append(line) += '\n';
    is_open = is_open && (says_nothing || words[0] != "End");
  }
  const bool has_blocks =
      std::ranges::any_of(levels, [](const notation::Level& level) { return opens_block(split(level.text)[0]); });
  return has_blocks ? levels : notation::split_list(text);
}

}  // namespace ramify::imports::tws
