// Holds what is derived from a game's rules to minimax, on generated small games and on near misses.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <ramify/game/choices.hpp>
#include <ramify/plan/game.hpp>
#include <random>

#include "plan/game_techniques.hpp"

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

/// Compares values and best moves along seeded play. Returns the names of the techniques that were taken.
std::vector<std::string> compare(const std::string& text, bool weak, Dice& dice) {
  rules::Source source;
  source.text = "game generated\n" + text;
  Task task{std::make_shared<const rules::Program>(source), {}, {.weak = weak}};
  task.start = task.program->start();
  Meter meter({.threads = 1});
  const GameTechniques found(task, meter);
  task.engine = backend::Engine::vm;
  const auto space = task.space(meter);
  detail::Minimax exact(*space, meter);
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
      const auto moves = detail::rate_moves(*space, exact, position);
      if (moves.empty() || testing::Test::HasFailure()) break;
      const Value best = moves[detail::best_move(*space, solver, position, value)->move].value;
      EXPECT_TRUE(solver.has_distances() ? best == expected : best.score == expected.score);
      position = moves[static_cast<std::size_t>(dice.number(1, static_cast<int>(moves.size())) - 1)].next;
    }
  }
  std::vector<std::string> names;
  names.reserve(found.taken.size());
  for (const detail::Decision& taken : found.taken) names.push_back(fmt::format("{}: {}", taken.name(), taken.reason));
  return names;
}

/// RAMIFY_GAMES sets how many games of each kind are made. Each of `reasons` must be given for some.
void expect_agreement(const std::function<std::string(Dice&)>& make, const std::vector<std::string>& reasons) {
  const char* const asked = std::getenv("RAMIFY_GAMES");
  const int games = asked != nullptr ? std::stoi(asked) : 60;
  std::string given;
  for (int seed = 1; seed <= games && !testing::Test::HasFailure(); ++seed) {
    Dice dice(static_cast<unsigned>(seed) * 2654435761U);
    const std::string text = make(dice);
    SCOPED_TRACE(text);
    try {
      for (const std::string& name : compare(text, seed % 4 != 0, dice)) given += name + '\n';
    } catch (const rules::PositionError&) {  // NOLINT(bugprone-empty-catch): a near miss may leave its types
    } catch (const detail::GameLoops&) {     // NOLINT(bugprone-empty-catch): or never end
    }
  }
  for (const std::string& reason : reasons) EXPECT_NE(given.find(reason), std::string::npos) << reason;
}

TEST(GameTechniques, Placement) { expect_agreement(placement_game, {"winning sets", "virtual connections"}); }
TEST(GameTechniques, PlacementInArrays) { expect_agreement(array_game, {"winning sets"}); }
TEST(GameTechniques, Racks) { expect_agreement(rack_game, {"a line of 4", "a line of 5"}); }
TEST(GameTechniques, Sums) { expect_agreement(token_game, {"nimber", "safe moves", "small ones", "parts;"}); }
TEST(GameTechniques, Sowing) { expect_agreement(sowing_game, {"leave out pit[2] and pit[5]", "value bounds"}); }
TEST(GameTechniques, Boxes) { expect_agreement(boxes_game, {"cut strings", "and the mover", "value bounds"}); }
TEST(GameTechniques, Races) { expect_agreement(racing_game, {"symmetry", "fewest replies"}); }

}  // namespace
}  // namespace ramify
