// Holds what is derived from a game's rules to minimax, on generated small games and on near misses.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <map>
#include <ramify/game/choices.hpp>
#include <ramify/plan/game.hpp>
#include <random>
#include <tuple>

#include "games/derived_hints.hpp"
#include "plan/backward.hpp"
#include "plan/game_techniques.hpp"
#include "rules/analyse/hints.hpp"

namespace ramify {
namespace {

class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int number(int low, int high) { return low + static_cast<int>(random_() % static_cast<unsigned>(high - low + 1)); }
  std::string one_of(const std::vector<std::string>& all) { return all[random_() % all.size()]; }
  /// The first, but for one time in five.
  std::string mostly(const std::vector<std::string>& all) { return number(0, 4) > 0 ? all[0] : one_of(all); }
  std::string board(int least, int most) {
    const int width = number(2, 4);
    return fmt::format("board grid({}, {})\n", width, number((least + width - 1) / width, most / width));
  }
  std::string some_cells() {
    return fmt::format("{{c for c in board if (index(c) * {} + {}) % 7 < 2}}", number(1, 6), number(0, 6));
  }

 private:
  std::minstd_rand random_;
};

std::string placement_game(Dice& dice) {
  const std::string steps =
      dice.mostly({"orthogonal + [northeast, southwest]", "orthogonal", "orthogonal + diagonal", "[north, east]"});
  const std::string path = "flood([row(0), column(0)][p], s[p], " + steps +
                           ") & ([board - (board + south), board - (board + west)][p]) != {}";
  const std::string won = dice.one_of({"has_line(s[p], 3)", "has_line(s[p], 2 + p)", path, path, "p == A and " + path,
                                       "p == B and has_line(s[p], 3)", "s[p] & (s[p] + east) & (s[p] + north) != {}",
                                       "len(s[p] & row(0)) >= 2 or " + path, "len(s[p] & row(0)) == 2",
                                       "any(len(s[p] & row(y)) > len(s[1 - p] & row(y)) + 1 for y in 0..1)"});
  return dice.board(6, 9) + "state s[p in players] : distinct cells = " +
         dice.mostly({"{}", "{cell(p, p)}", "{cell(0, 1)} if p == A else {}"}) +
         "\ndef free() = board - s[A] - s[B]\ndef won(p) = " + won + "\nmove put(c in free())" +
         dice.mostly({"", " if c + south not in free()", " if mover == A or c != cell(1, 0)",
                      " if c not in " + dice.some_cells()}) +
         ":\n    s[mover] |= {c}\n" +
         dice.mostly({"", "    if c == cell(0, 0): again\n",
                      "    s[other] -= {c} + east\n    require c + east not in free()\n    require c.x > 9 or "
                      "len(s[A]) < 3\n"}) +
         dice.mostly({"", "win if won(mover)\n", "draw if free() == {}\n"}) + dice.mostly({"lose", "win", "draw"}) +
         " if won(other)\n" +
         dice.one_of({"", "stuck draws\n", "stuck wins\n", "draw if free() == {}\n",
                      "win if mover == B and free() == {}\nstuck loses\n"});
}

std::string array_game(Dice& dice) {
  return fmt::format(
      "const lines = [[0, 1, 2], [3, 4, {}], [0, 3], [1, {}, 6], [2, 4, 6, 5]]\nstate at[i in 0..6] : 0..2 = 0\n"
      "move put(i in 0..6) if at[i] == 0:\n    at[i] = mover + 1\n"
      "lose if any(all(at[i] {} for i in line) for line in lines)\nstuck draws\n",
      dice.number(5, 6), dice.number(2, 5), dice.mostly({"== other + 1", "!= 0", "!= mover + 1"}));
}

std::string rack_game(Dice& dice) {
  return fmt::format(
      "board grid(5, 5)\nstate s[p in players] : distinct cells = {{c for c in board if c.y < 3 and (c.x // 2 + c.y + "
      "{}) % 2 == p}}\n"
      "move put(c in board - s[A] - s[B]) if c.y == 0 or c + south in s[A] | s[B]:\n    s[mover] |= {{c}}\n"
      "lose if has_line(s[other], {})\nstuck {}\n",
      dice.number(0, 1), dice.number(4, 5), dice.mostly({"draws", "loses"}));
}

std::string token_game(Dice& dice) {
  const std::string start = dice.one_of({"board", "board - " + dice.some_cells()});
  const std::string stones = "state s[p in players] : distinct cells = ";
  const std::string around = "union({c} + d for d in orthogonal)";
  const std::string rules = dice.one_of(
      {dice.board(12, 20) + "state f : cells = " + start +
           "\nconst way = " + dice.one_of({"[north, east]", "[north, northeast]", "[east, east]"}) +
           "\nmove lay(c in f & (f - way[mover])):\n    f -= {c, c + way[mover]}\n",
       dice.board(12, 20) + "state f : cells = " + start +
           "\nmove lay(d in [[north], [east, north]][mover], c in f & (f - d)) if mover == A or c - d in f:\n"
           "    f -= {c, c + d}\n    if mover == B: f -= {c - d}\n",
       dice.board(10, 16) + "state used : cells = board - (" + start +
           ")\nmove lay(c in board - used, d in [north, east]) if c + d in board - used:\n    used |= {c, c + d}\n",
       dice.board(9, 16) + "state f : cells = " + start + "\nmove take(c in f):\n    f -= {c} | " +
           dice.one_of({around, "({c} + [north, east][mover])"}) + '\n',
       dice.board(8, 12) + stones + "{c for c in " + start + " if (c.x + c.y * " + dice.one_of({"1", "2"}) +
           ") % 2 == p}\nmove take(d in " + dice.mostly({"orthogonal", "[east, north]"}) +
           ", c in s[mover] & (s[other] - d)):\n"
           "    s[other] -= {c + d}\n    s[mover] ^= {c, c + d}\n",
       dice.board(6, 10) + stones + "{}\nmove put(c in board - s[A] - s[B]) if " + around + " & " +
           dice.one_of({"s[mover]", "s[other]", "(s[A] | s[B])"}) + " == {}:\n    s[mover] |= {c}\n",
       "state up[i in 0..11] : bool = i % 11 != " + std::to_string(dice.number(1, 12)) +
           "\nmove one(i in 0..11) if up[i]" + dice.one_of({"", " and mover == A"}) +
           ":\n    up[i] = false\n"
           "move two(i in 0..10) if up[i] and up[i + 1]:\n    up[i] = false\n    up[i + 1] = false\n"});
  return rules + dice.mostly({"", "    if mover == A: again\n"}) +
         dice.mostly({"", "stuck wins\n", "stuck wins\n", "stuck draws\n"});
}

std::string sowing_game(Dice& dice) {
  return "state pit[i in 0..5] : 0..20 = 0 if i % 3 == 2 else " + dice.one_of({"2", "1 + i % 2", "1 + i % 3"}) +
         "\ndef side(p) = pit[3 * p] + pit[3 * p + 1]\nmove sow(h in 0..1) if pit[3 * mover + h] > 0" +
         dice.mostly({"", " and pit[2] != 3", " and h + pit[0] != 2"}) +
         ":\n    let n = pit[3 * mover + h]\n    pit[3 * mover + h] = 0\n    for k in 1..n:\n        pit[(3 * mover + "
         "(h + k) % 5) % 6] += 1\n" +
         dice.mostly({"    if h + n == 2: again\n", "    if pit[5] > 1: again\n", "    if h + n == 2: pit[2] += 1\n",
                      "    if n == 3: pit[5] = 0\n"}) +
         "score " +
         dice.mostly({"pit[2] - pit[5] + side(A) - side(B)", "2 * pit[2] - pit[5]", "pit[2] - pit[5] + 7 * mover",
                      "pit[2] * pit[5]"}) +
         " if side(A) == 0 or side(B) == 0" + dice.mostly({"", " or pit[2] > 3"}) + '\n';
}

std::string boxes_game(Dice& dice) {
  const bool has_lead = dice.number(0, 1) == 0;
  const std::string gain =
      dice.mostly({"before - open()", "2 * (before - open())", "open() - before", "before - open() + mover"});
  return dice.one_of({"board grid(5, 5)\n", "board grid(7, 3)\n", "board grid(9, 3)\n"}) +
         "const boxes = {c for c in board if c.x % 2 == 1 and c.y % 2 == 1}\n"
         "state lines : cells = {c for c in board if (c.x + c.y) % 2 == 1} - " +
         dice.some_cells() + (has_lead ? "\nstate lead : -40..40 = 1" : "") +
         "\ndef open() = len(boxes & union(lines + d for d in " + dice.mostly({"orthogonal", "[north, east, west]"}) +
         "))\nmove draw(c in lines):\n    let before = open()\n    lines -= {c}\n    " +
         (has_lead ? "lead += (1 - 2 * mover) * (" : "score (") + gain + ")\n" +
         dice.mostly({"    if open() < before: again\n", "", "    if open() + 1 < before: again\n"}) + "score " +
         (has_lead ? "lead" : "0") +
         dice.mostly({" if lines == {}\n", " if len(lines) < 2\n", " + 1 if lines == {}\n"});
}

std::string racing_game(Dice& dice) {
  return "board grid(3, 4)\nstate s[p in players] : distinct cells = row(3 * p) - " +
         dice.one_of({"{}", "{cell(1, 0)}"}) + "\nconst ahead = [north, south]\nmove step(c in s[mover], x in " +
         dice.mostly({"-1..1", "0..1"}) +
         ") if c + ahead[mover] + dir(x, 0) in board - s[mover]:\n    s[other] -= {c + ahead[mover] + dir(x, 0)}\n"
         "    s[mover] ^= {c, c + ahead[mover] + dir(x, 0)}\n" +
         dice.mostly({"lose", "win"}) + " if s[other] & (row(3 * mover) - " + dice.mostly({"{}", "column(0)"}) +
         ") != {}\n";
}

/// Each player has one or two pieces.
std::string packing_game(Dice& dice) {
  const std::vector<std::string> pieces{"[north]",          "[north]",       "[east]",
                                        "[east]",           "[northeast]",   "[north, 2 * north]",
                                        "[east, 2 * east]", "[north, east]", "[2 * east]"};
  std::string text = dice.board(16, 20) + "state f : cells = board" + dice.mostly({"", " - {cell(1, 1)}"}) + '\n';
  for (int move = 0, moves = dice.number(2, 4); move < moves; ++move) {
    const std::string piece = dice.one_of(pieces);
    text += fmt::format(
        "move lay{0}(c in f) if mover == {1} and all(c + d in f for d in {2}):\n    f -= {{c}} | {{c + d for d in "
        "{2}}}\n",
        move, move % 2 == 0 ? 'A' : 'B', piece);
  }
  return text;
}

/// Othello, and its near misses.
std::string flipping_game(Dice& dice) {
  return dice.one_of({"board grid(4, 3)\n", "board grid(3, 4)\n", "board grid(5, 2)\n"}) +
         "const ways = " + dice.mostly({"orthogonal + diagonal", "orthogonal", "[east, west, northeast, 2 * south]"}) +
         "\nstate s[p in players] : distinct cells = {cell(1, p), cell(2, 1 - p)}\n"
         "def legal(p) = union(flood(s[p] + d, s[1 - p], [d]) + d for d in ways) - s[A] - s[B]\n"
         "move put(c in legal(mover)" +
         dice.mostly({"", " | (row(0) - s[A] - s[B])"}) +
         "):\n    for d in ways:\n        let run = ray(c, d, s[other])\n"
         "        if (run + d) & s[" +
         dice.mostly({"mover", "A"}) +
         "] != {}:\n            s[other] -= run\n            s[mover] |= run\n    s[mover] |= {c}\n"
         "move skip() if legal(mover) == {}:\n    say \"pass\"\nscore " +
         dice.mostly({"len(s[A]) - len(s[B])", "len(s[B]) - 2 * len(s[A])", "3 * len(s[A] & row(0))"}) +
         " if legal(A) == {} and legal(B) == {}\n";
}

/// The hints are true: the colour of a counter is of no account, and nor is the order of the heaps.
std::string hinted_game(Dice& dice) {
  return fmt::format(
      "board grid(3, 3)\nstate heap[i in 0..1] : 0..9 = {} + i\nstate red : cells = {{}}\n"
      "move take(i in 0..1, n in {}, c in row(i)) if n <= heap[i]:\n    heap[i] -= n\n    red ^= {{c}}\n{}{}{}{}",
      dice.number(3, 5), dice.one_of({"1..2", "[1, 3]", "2..3"}), dice.one_of({"", "    if n == 2: again\n"}),
      dice.one_of({"", "stuck wins\n", "stuck draws\n"}),
      dice.one_of({"", "key min(heap), max(heap)\n", "key heap[0] * 10 + heap[1], red & row(2), mover\n"}),
      dice.one_of(
          {"", "leaps take if c.x == 0\n", "leaps take if i == 0 or heap[0] != heap[1]\nleaps take if c.x > 0\n"}));
}

/// Compares values and best moves along seeded play. Returns the names of the techniques that were taken.
std::vector<std::string> compare(const std::string& text, bool weak, Dice& dice) {
  rules::Source source;
  source.text = "game generated\n" + text;
  Task task{std::make_shared<const rules::Program>(source), {}, {.weak = weak}};
  task.start = task.program->start();
  Meter meter({.threads = 1});
  const GameTechniques found(task, meter);
  task.engine = backend::Engine::vm;
  rules::test_hints(*task.program, task.start, rules::Testing::quick, meter);
  Task plain = task;
  plain.engine = text.find("flood(s[p] + d") != std::string::npos ? backend::Engine::interpreter : task.engine;
  const auto space = plain.space(meter);
  detail::Minimax exact(*space, meter);
  const auto sides = sides_of(task.program->model());
  const rules::Operators* const operators = operators_of(*task.program, {20'000});
  const bool are_alike =
      sides && operators != nullptr && games::are_sides_alike(task.program->model(), *sides, *operators, {20'000});
  detail::AlphaBeta guided(rules_kernel(task, meter, found.guidance ? &*found.guidance : nullptr), meter, weak);
  detail::ProofNumberSearch proof_numbers(*space, meter);
  detail::GameSolver& solver = found.solver ? *found.solver : guided;
  for (int play = 0; play < 4 && !testing::Test::HasFailure(); ++play) {
    for (Key position = task.start;;) {
      const Value expected = exact.value(position);
      const Value value = solver.value(position);
      EXPECT_EQ(value, (Value{expected.score, solver.has_distances() ? expected.plies : 0}))
          << task.program->spell(position);
      EXPECT_TRUE(play > 0 || proof_numbers.value(position).score == expected.score);
      EXPECT_TRUE(!are_alike || exact.value(sides->with_a_to_move(position)) == expected);
      const auto moves = detail::rate_moves(*space, exact, position);
      if (moves.empty() || testing::Test::HasFailure()) break;
      const Value best = moves[detail::best_move(*space, solver, position, value)->move].value;
      EXPECT_TRUE(solver.has_distances() ? best == expected : best.score == expected.score);
      position = moves[static_cast<std::size_t>(dice.number(1, static_cast<int>(moves.size())) - 1)].next;
    }
  }
  std::vector<std::string> names{are_alike ? "sides alike" : ""};
  for (const detail::Decision& taken : found.taken) names.push_back(fmt::format("{}: {}", taken.name(), taken.reason));
  return names;
}

/// RAMIFY_GAMES sets how many games of each kind are made. Each of `reasons` must be given for some.
void expect_agreement(const std::function<std::string(Dice&)>& make, const std::vector<std::string>& reasons,
                      int usually = 60) {
  const char* const asked = std::getenv("RAMIFY_GAMES");
  const int games = asked != nullptr ? std::stoi(asked) : usually;
  std::string given;
  for (int seed = 1; seed <= games && !testing::Test::HasFailure(); ++seed) {
    Dice dice(static_cast<unsigned>(seed) * 2654435761U);
    const std::string text = make(dice);
    SCOPED_TRACE(text);
    try {
      for (const std::string& name : compare(text, seed % 4 != 0, dice)) given += name + '\n';
    } catch (const rules::PositionError& error) {
      // A near miss may leave its types, but no hint here is false.
      EXPECT_EQ(std::string(error.what()).find(" false: "), std::string::npos) << error.what();
    } catch (const detail::GameLoops&) {  // NOLINT(bugprone-empty-catch): or never end
    }
  }
  for (const std::string& reason : reasons) EXPECT_NE(given.find(reason), std::string::npos) << reason;
}

TEST(GameTechniques, Placement) {
  expect_agreement(placement_game, {"winning sets", "virtual connections", "sides alike"});
}
TEST(GameTechniques, PlacementInArrays) { expect_agreement(array_game, {"winning sets"}); }
TEST(GameTechniques, Racks) { expect_agreement(rack_game, {"a line of 4", "a line of 5"}); }
TEST(GameTechniques, Sums) { expect_agreement(token_game, {"nimber", "safe moves", "small ones", "parts;"}); }
TEST(GameTechniques, Packings) { expect_agreement(packing_game, {"safe moves"}, 20); }
TEST(GameTechniques, Flips) { expect_agreement(flipping_game, {"no ending gives"}, 12); }
TEST(GameTechniques, Hints) { expect_agreement(hinted_game, {"key:", "leaps:"}, 20); }
TEST(GameTechniques, Sowing) { expect_agreement(sowing_game, {"leave out pit[2] and pit[5]", "value bounds"}); }
TEST(GameTechniques, Boxes) { expect_agreement(boxes_game, {"cut strings", "and the mover", "value bounds"}); }
TEST(GameTechniques, Races) { expect_agreement(racing_game, {"symmetry", "fewest replies"}); }

/// Plays out a packing game in which each player also has some free moves.
class PlayedOut {
 public:
  explicit PlayedOut(const games::TokenRules& rules) {
    for (const games::TokenMove& move : rules.moves) moves_.at(move.player).push_back(move.needs[0]);
  }

  /// A negative number of free moves is the other player's.
  bool wins(detail::Word free, std::size_t mover, int free_moves) {
    const auto [known, fresh] = known_.try_emplace({free, mover, free_moves});
    if (!fresh) return known->second;
    const auto is_good = [&](detail::Word move) {
      return (move & ~free) == 0 && !wins(free ^ move, 1 - mover, -free_moves);
    };
    return known->second = std::ranges::any_of(moves_.at(mover), is_good) ||
                           (free_moves > 0 && !wins(free, 1 - mover, 1 - free_moves));
  }

 private:
  std::array<std::vector<detail::Word>, 2> moves_;
  std::map<std::tuple<detail::Word, std::size_t, int>, bool> known_;
};

/// On a board 8 wide. Dominoes come up most, since the counts have the most to say about them.
games::TokenRules random_pieces(Dice& dice) {
  constexpr std::array<detail::Word, 8> pieces{0x101, 0x3, 0x201, 0x10101, 0x7, 0x103, 0x5, 0x303};
  games::TokenRules rules;
  for (std::size_t kind = 0, kinds = dice.number(0, 3) == 0 ? 3 : 2; kind < kinds; ++kind) {
    const detail::Word piece = pieces.at(dice.number(0, 2) > 0 ? kind : static_cast<std::size_t>(dice.number(0, 7)));
    for (std::size_t cell = 0; cell < 40; ++cell) {
      if (cell % 8 < 6) rules.moves.insert({kind % 2, {piece << cell, 0}, {piece << cell, 0}, {}});
    }
  }
  return rules;
}

// In a search, small parts have exact values, so only this sees many of the counts.
TEST(MoveCounts, NoLeadIsMoreThanPlayGives) {
  const char* const asked = std::getenv("RAMIFY_GAMES");
  int exact = 0;
  const int games = asked != nullptr ? std::stoi(asked) : 200;
  for (int seed = 1; seed <= games && !HasFailure(); ++seed) {
    Dice dice(static_cast<unsigned>(seed) * 2654435761U);
    const games::TokenRules rules = random_pieces(dice);
    detail::Word free = 0;
    for (const int cells = dice.number(8, asked != nullptr ? 26 : 18); games::size_of(free) < cells;)
      free |= detail::Word{dice.number(0, 3) > 0 ? 0x303U : 1U} << ((8 * dice.number(0, 4)) + dice.number(0, 4));
    PlayedOut play(rules);
    for (std::size_t player = 0; player < 2; ++player) {
      const games::Lead lead = games::MoveCounts(rules).outlook(free, player).lead;
      EXPECT_TRUE(play.wins(free, player, -lead.first)) << seed;
      EXPECT_FALSE(play.wins(free, 1 - player, lead.second)) << seed;
      exact += play.wins(free, 1 - player, lead.second + 1) ? 1 : 0;
    }
  }
  EXPECT_GT(exact, games / 2);
}

}  // namespace
}  // namespace ramify
