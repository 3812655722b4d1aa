"""Puzzles that fill a board a step at a time."""
from harness import ProgramTest

TOUR = """puzzle tour
param n = 5
board grid(n, n)
const leaps = [dir(x, y) for x in -2..2 for y in -2..2 if abs(x * y) == 2]
state at : cell = cell(0, 0)
state seen : cells = {at}
move leap(d in leaps) if at + d in board - seen:
    at += d
    seen |= {at}
    prefer -count(at + e in board - seen for e in leaps)
goal seen == board
progress len(seen)
"""
QUEENS = """puzzle queens
param n = 8
state k : 0..n = 0
state file[i in 0..n-1] : 0..n-1 = 0
move place(c in 0..n-1) if k < n and all(file[i] != c and abs(file[i] - c) != k - i for i in 0..k-1):
    file[k] = c
    k += 1
goal k == n
progress k
"""


class Backtracking(ProgramTest):
    def test_depth_first_tries_preferred_moves_first(self):
        # Warnsdorff's rule finds this tour without a step back.
        answer = self.expect(["solve", self.write("p.rules", TOUR), 20], length=399, optimal=True)
        self.assertEqual(answer["stats"]["positions"], 400)
        self.assertNotEqual(self.answer("solve p.rules --algorithm dfs")["moves"],
                            self.answer("solve p.rules --algorithm dfs --no-hints")["moves"])

    def test_a_move_that_stalls_is_caught(self):
        self.write("p.rules", "puzzle p\nstate k : 0..9999 = 0\nstate rested : bool = false\n"
                              "move rest() if k == 9000 and not rested: rested = true\n"
                              "move step() if k < 9999: k += 1\ngoal k == 9999\nprogress k\n")
        for seen in ("all", "memo"):
            self.refuse(f"solve p.rules --seen {seen}", "progress")

    def test_any_placing_of_the_queens_is_shortest(self):
        self.write("p.rules", QUEENS)
        answer = self.expect("solve p.rules 15", length=15, optimal=True, assumes=[])
        self.assertEqual(answer["stats"]["algorithm"], "dfs")
        self.expect("solve p.rules 3", exit=1, status="unsolvable")

    def test_progress_may_be_left_out(self):
        self.write("p.rules", QUEENS.replace("progress k", ""))
        self.assertEqual(self.expect("solve p.rules 15", length=15, optimal=True, assumes=[])["stats"]["algorithm"],
                         "dfs")

    def test_a_wrong_guess_at_progress_is_dropped(self):
        self.write("p.rules", "puzzle p\nstate k : 0..9999 = 0\nstate rested : bool = false\n"
                              "move rest() if k == 9000 and not rested: rested = true\n"
                              "move step() if k < 9999: k += 1\ngoal k == 9999\n")
        self.expect("solve p.rules", length=9999, optimal=True, assumes=[])

    def test_any_solution_is_sought_depth_first(self):
        self.write("p.rules", QUEENS.replace("progress k", "").replace("goal k == n", "goal k >= n and sum(file) > 0"))
        self.assertEqual(self.expect("solve p.rules 15 --any", length=15, optimal=False)["stats"]["algorithm"], "dfs")

    def test_a_move_that_may_gain_more_rules_that_out(self):
        # The first move in order is the slow way, and the wide type puts the rules beyond a proof by cases.
        for start, goal, slow, quicker in (
                ("state k : 0..999 = 0\nprogress k", "k == 2", "k += 1", (
                    "k += 2", "k -= -2", "k = 2", "k = k * 2 + 2", "k += 1\n k += 1", "for i in 1..2: k += 1",
                    "if k == 1: k += 1\n else: k += 2", "let two = 2\n swap k, two")),
                ("state k : 0..999 = 2\nprogress -k", "k == 0", "k -= 1", ("k -= 2", "k += -2")),
                ("state k : cells = {}\nprogress len(k)", "k == board", "k |= {first(board - k)}", (
                    "k |= board", "k = board", "k ^= board", "k |= {cell(0, 0), cell(1, 0)}"))):
            for body in quicker:
                fresh = start.split(" = ")[1].split("\n")[0]
                self.write("p.rules", f"puzzle p\nboard grid(2, 1)\nstate wide : 0..999 = 0\n{start}\n"
                                      f"move slow() if not {goal}: {slow}\nmove quick() if k == {fresh}:\n {body}\n"
                                      f"goal {goal}\n")
                with self.subTest(body):
                    self.expect("solve p.rules", length=1, optimal=True)
