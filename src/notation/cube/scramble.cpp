#include "notation/cube/scramble.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::cube {
namespace {

constexpr std::size_t most_turns = 100'000;
constexpr unsigned deepest_brackets = 200;

/// Faces, wide turns, slices and rotations; and the face that each turns like.
constexpr std::string_view letters = "URFDLBurfdlbMESxyz";
constexpr std::string_view turns_like = "URFDLBURFDLBLDFRUF";

struct Turn {
  std::uint8_t letter;
  std::uint8_t quarters;
};
using Turns = std::vector<Turn>;

bool is_among(std::string_view character, std::string_view set) {
  return !character.empty() && set.find(character) != std::string_view::npos;
}
bool is_prime(std::string_view character) { return is_among(character, "'’‘‛′‵ʹʼ`´＇"); }
bool is_digit(std::string_view character) { return is_among(character, "0123456789"); }

Turns undone(Turns turns) {
  std::ranges::reverse(turns);
  for (Turn& turn : turns) turn.quarters = static_cast<std::uint8_t>((4 - turn.quarters) % 4);
  return turns;
}

/// So many layers from a face, turned as that face is.
Turns outer_layers(Turn turn, std::size_t layers) {
  const auto face = static_cast<std::uint8_t>(turn.letter % 6);
  if (layers == 0) return {};
  if (layers < 3) return {{static_cast<std::uint8_t>(face + (6 * (layers - 1))), turn.quarters}};
  const Turns rotation{{static_cast<std::uint8_t>(letters.find("yxz"[face % 3])), turn.quarters}};
  return face < 3 ? rotation : undone(rotation);
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(uncommented(text)) {}

  Turns all() {
    Turns turns = sequence(true);
    if (!peek().empty()) fail(at_, quote(peek()) + " is outside any bracket");
    return turns;
  }

 private:
  std::string_view peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : ""; }

  bool take(std::string_view set) {
    if (!is_among(peek(), set)) return false;
    ++at_;
    return true;
  }

  [[noreturn]] void fail(std::size_t at, const std::string& cause) const {
    std::size_t line = 1;
    std::size_t column = 1;
    for (std::size_t i = 0; i < at; ++i) {
      line += text_[i] == "\n" ? 1U : 0U;
      column = text_[i] == "\n" ? 1 : column + 1;
    }
    throw InputError(fmt::format("move {} ({}column {}): {}", written_ + 1,
                                 line == 1 ? "" : fmt::format("line {}, ", line), column, cause));
  }

  void append(Turns& turns, const Turns& more) const {
    if (turns.size() + more.size() > most_turns) fail_as_too_long();
    turns.insert(turns.end(), more.begin(), more.end());
  }

  [[noreturn]] void fail_as_too_long() const {
    fail(at_, fmt::format("the sequence is longer than the limit of {} turns", with_commas(most_turns)));
  }

  /// Up to a closing bracket, a colon or the end.
  Turns sequence(bool commas_separate) {
    Turns turns;
    while (!peek().empty() && !is_among(peek(), commas_separate ? ")]:" : ")]:,")) {
      if (take(" \t\n,.") || take_count()) continue;
      append(turns, is_among(peek(), "([") ? group() : turn());
    }
    return turns;
  }

  /// Solvers print the length after a sequence: `(20f*)`, `(3)` or `(18 HTM)`.
  bool take_count() {
    if (peek() != "(" || !is_digit(peek(1))) return false;
    std::size_t end = 2;
    while (is_among(peek(end), "0123456789 ,*/fqshHQSETMtmove")) ++end;
    if (peek(end) != ")") return false;
    at_ += end + 1;
    return true;
  }

  /// A number before a face counts layers: all up to that one for a wide turn, or else that one alone.
  Turns turn() {
    const bool is_counted = is_among(peek(), "123") && is_among(peek(1), letters.substr(0, 12));
    const std::size_t layers = is_counted ? static_cast<std::size_t>(text_[at_++][0] - '0') : 0;
    if (!is_among(peek(), letters) && !is_among(peek(), "XYZ")) fail(at_, why_no_turn(peek()));
    std::size_t letter = letters.find(is_among(peek(), "XYZ") ? lower_case(peek()) : peek());
    ++at_;
    if (letter < 6 && take("w")) letter += 6;
    const Suffix suffix = read_suffix();
    ++written_;
    const Turn written{static_cast<std::uint8_t>(letter),
                       static_cast<std::uint8_t>(suffix.times * (suffix.prime ? 3 : 1) % 4)};
    if (layers == 0) return {written};
    Turns turns = outer_layers(written, layers);
    if (letter < 6) append(turns, undone(outer_layers(written, layers - 1)));
    return turns;
  }

  static std::string why_no_turn(std::string_view character) {
    if (is_prime(character)) return "a prime must come right after a turn or a bracket, and only once";
    if (is_digit(character)) return "a number must come right after a turn or a bracket, as in U2";
    if (is_among(character, "mes")) {
      return quote(character) + " is not a turn; case matters: slices are M E S";
    }
    return quote(character) + " is not a turn; turns are U R F D L B, wide Rw or r, slices M E S and rotations x y z";
  }

  Turns group() {
    const std::size_t opening = at_;
    if (++depth_ > deepest_brackets) fail(at_, fmt::format("brackets are more than {} deep", deepest_brackets));
    const bool round = text_[at_++] == "(";
    const std::size_t before = written_;
    const bool is_small = is_among(peek(), letters.substr(6, 6));
    Turns once = round ? sequence(true) : square_body();
    // One small letter in square brackets turns the whole cube.
    if (!round && is_small && written_ == before + 1 && once.size() == 1) once = outer_layers(once[0], 3);
    if (peek().empty()) fail(opening, quote(text_[opening]) + " is never closed");
    if (!take(round ? ")" : "]")) fail(at_, fmt::format("expected '{}', not {}", round ? ')' : ']', quote(peek())));
    --depth_;
    if (is_among(peek(), "xX") && is_digit(peek(1))) {
      fail(at_, "x could be a repeat or a rotation; leave it out for a repeat, or put a space before a rotation");
    }
    if (is_digit(peek(1))) take("*×^");
    const Suffix suffix = read_suffix();
    if (suffix.prime) once = undone(once);
    Turns turns;
    for (std::size_t i = 0; i < suffix.times && !once.empty(); ++i) append(turns, once);
    return turns;
  }

  /// [A, B] is A B A' B', and [A: B] is A B A'. After a colon, a commutator needs no brackets of its own.
  Turns square_body() {
    Turns setup;
    Turns body = sequence(false);
    while (take(":")) {
      append(setup, body);
      body = sequence(false);
    }
    if (take(",")) {
      const Turns first = body;
      const Turns second = sequence(false);
      for (const Turns& part : {second, undone(first), undone(second)}) append(body, part);
    }
    append(body, undone(setup));
    append(setup, body);
    return setup;
  }

  struct Suffix {
    std::size_t times = 1;
    bool prime = false;
  };

  Suffix read_suffix() {
    const auto take_prime = [&] { return (is_prime(peek()) || peek() == "i") && take(peek()); };
    Suffix suffix{.prime = take_prime()};
    if (is_digit(peek())) suffix.times = 0;
    while (is_digit(peek())) {
      suffix.times = (10 * suffix.times) + static_cast<std::size_t>(text_[at_++][0] - '0');
      if (suffix.times > most_turns) fail_as_too_long();
    }
    suffix.prime = suffix.prime || take_prime();
    return suffix;
  }

  std::vector<std::string_view> text_;
  std::size_t at_ = 0;
  std::size_t written_ = 0;
  unsigned depth_ = 0;
};

Cube effect_of(const Turn& turn) {
  static const std::array<Cube, letters.size()> quarter = [] {
    std::array<Cube, letters.size()> all;
    for (unsigned i = 0; i < letters.size(); ++i) {
      const auto face = static_cast<unsigned>(face_names.find(turns_like[i]));
      const bool is_slice = is_among(letters.substr(i, 1), "MES");
      const int last = i < 6 ? 0 : 1 + static_cast<int>(is_among(letters.substr(i, 1), "xyz"));
      all[i] = quarter_turn(face, is_slice ? 1 : 0, last);
    }
    return all;
  }();
  Cube cube;
  for (unsigned i = 0; i < turn.quarters; ++i) cube = cube * quarter[turn.letter];
  return cube;
}

/// Adds the face turns that make `twist`, which turns the layers of one axis. A face that it turns takes its first
/// corner along, and no other face moves that corner.
void add_face_turns(const Cube& twist, std::vector<unsigned>& moves) {
  for (unsigned move = 0; move < move_count; ++move) {
    const unsigned corner = 9 * (move / 3);
    if (twist.home[corner] == face_turn(move).home[corner]) moves.push_back(move);
  }
}

}  // namespace

Scramble read_scramble(std::string_view text, Order order) {
  Scramble scramble;
  for (const Turn& turn : Parser(text).all()) {
    const Cube turned = scramble.rotation * effect_of(turn);
    // The still pieces' new places are where the inverse has their stickers.
    scramble.rotation = inverse(grip_of(inverse(turned), order));
    add_face_turns(turned * inverse(scramble.rotation), scramble.moves);
  }
  return scramble;
}

bool has_turn_marks(std::string_view text) {
  std::string_view before;
  for (const std::string_view character : uncommented(text)) {
    const bool after_turn = is_among(before, letters) || before == "w";
    if (is_among(character, "()") || (after_turn && (is_prime(character) || character == "2"))) return true;
    before = character;
  }
  return false;
}

std::vector<std::string_view> uncommented(std::string_view text) {
  std::vector<std::string_view> kept;
  std::string_view until;
  while (!text.empty()) {
    if (until.empty() && text.starts_with("//")) until = "\n";
    if (until.empty() && text.starts_with("/*") && text.find("*/", 2) != std::string_view::npos) until = "*/";
    const bool ends = !until.empty() && text.starts_with(until);
    const std::string_view next = ends ? until : text.substr(0, character_length(text[0]));
    kept.push_back(until.empty() || next == "\n" ? next : " ");
    text.remove_prefix(next.size());
    if (ends) until = "";
  }
  return kept;
}

}  // namespace ramify::cube
