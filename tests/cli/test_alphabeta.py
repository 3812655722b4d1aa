"""Alpha-beta on rules files: both engines, handing over, and budgets."""
from harness import ProgramTest

# A move that completes a pair scores, and moves again.
PAIRS = """game pairs
param size = 9
board grid(size, 1)
state taken : cells = {}
state lead : -2 * size..2 * size = 0
def sign() = 1 if mover == A else -1
move take(c in board - taken):
    say "{c}"
    taken |= {c}
    if c + east in taken and c.x % 3 != 1:
        lead += sign() * (1 + c.x % 2)
        again
score lead if taken == board
bounds sign() * lead - 2 * len(board - taken)..sign() * lead + 2 * len(board - taken)
"""

# The start is won at once, and only its other move leads into a loop.
EXIT_OR_CIRCLE = """game exit_or_circle
state at : 0..3 = 0
move leave if at == 0:
    at = 3
move circle if at < 3:
    at = at % 2 + 1
bounds -1..(-1 if at == 3 else 1)
"""

FAULTY = """game faulty
state n : 0..20 = 0
move step(k in 1..2):
    n += k
"""


class AlphaBetaTest(ProgramTest):
    def values(self, command, algorithm):
        answer = self.answer(f"solve {command} --each --line")
        self.assertEqual(answer["stats"]["algorithm"], algorithm)
        return [answer[field] for field in ("value", "plies", "score", "best", "moves", "line")]

    def test_both_engines_agree_with_retrograde(self):
        for model in (self.write("pairs.rules", PAIRS), "hex --set size=3", "nim 2,3,5,6"):
            expected = self.values(f"{model} --algorithm retrograde --no-hints", "retrograde")
            self.assertEqual(self.values(f"{model} --engine interpreter", "alphabeta"), expected)
            self.assertEqual(self.values(f"{model} --engine native --threads 3", "alphabeta"), expected)

    def test_a_search_goes_on_in_native_code(self):
        self.expect("solve othello 6 --set height=4", score=16, assumes=["symmetry"])

    def test_hints_that_were_used_are_named(self):
        self.write("pairs.rules", PAIRS)
        self.expect("solve pairs.rules --set size=5", assumes=["bounds"])
        self.expect("solve pairs.rules --set size=5 --no-hints", assumes=[])

    def test_a_hint_is_still_named_after_a_handover(self):
        answer = self.expect(["solve", self.write("exit.rules", EXIT_OR_CIRCLE), "--each"], assumes=["bounds"])
        self.assertEqual(answer["stats"]["algorithm"], "retrograde")

    def test_loops_go_to_retrograde_and_long_games_to_minimax(self):
        answer = self.expect("solve dodgem --algorithm alphabeta", value="win", plies=19)
        self.assertEqual(answer["stats"]["algorithm"], "retrograde")
        answer = self.expect("solve toothpicks 10001", value="loss", plies=5001)
        self.assertEqual(answer["stats"]["algorithm"], "minimax")

    def test_a_depth_limit_is_reached_exactly(self):
        for engine in ("interpreter", "native"):
            self.expect(f"solve tictactoe XO....... --depth 5 --engine {engine}", value="win", plies=5)
            self.expect(f"solve tictactoe XO....... --depth 4 --engine {engine}", exit=3)
        self.expect("solve nim 1,2,2 --set misere=false --depth 5", value="win", plies=5)
        self.expect("solve connect4 4455 --depth 3 --no-hints", value="win", plies=3)

    def test_a_score_may_count_debts(self):
        self.expect("solve coins 5,-9,3", score=-7)

    def test_a_stopped_search_gives_its_bounds(self):
        self.assertIn("at best a win in", self.expect("solve tictactoe --depth 3", exit=3, value=None)["reason"])
        self.assertRegex(self.expect("solve connect4 --set width=9 --set height=7 --time 0.1s", exit=3)["reason"],
                         "time budget.*at worst a loss in")

    def test_a_depth_limit_still_finds_a_short_win(self):
        self.expect("solve tictactoe --after 'b2 a2' --depth 5", value="win", plies=5)

    def test_a_fault_in_the_rules_is_named_by_either_engine(self):
        self.write("faulty.rules", FAULTY)
        for engine in ("interpreter", "native"):
            self.refuse(f"solve faulty.rules --engine {engine}", "faulty.rules:", "0..20")
