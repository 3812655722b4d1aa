"""Levels as data, the VM, and the bets that lowered code makes."""
import json
import math
import random

from harness import ROOT, ProgramTest

ICE = ROOT / "bench" / "races" / "rules" / "ice.rules"
QUEENS = ROOT / "bench" / "races" / "rules" / "queens.rules"

GROWING = """puzzle growing
board grid(12, 12)
state seeds : cells = {cell(0, 0)}
state walker : cell = cell(0, 0)
move walk(d in [east, north]) if walker + d in board: walker += d
move sow() if walker.x == walker.y >= 3 and len(seeds) < 3: seeds |= {walker}
goal len(seeds) == 3
"""

STRAYING = """puzzle straying
state dial[i in 0..5] : 0..4 = 0
move turn(i in 0..4):
    dial[i] += 3
    dial[i + 1] += 4
    dial[i] %= 5
    dial[i + 1] %= 5
goal dial[0] == 1 and dial[5] == 2
"""

DOMINOES = """puzzle dominoes
board grid(2, 60)
state free : cells = board
move lay(d in [east, south]) if free != {} and first(free) + d in free: free -= {first(free), first(free) + d}
goal free == {}
"""


def rink(rng, width, height):
    squares = list("@@xx" + "#" * 6 + "." * (width * height - 10))
    rng.shuffle(squares)
    return "\n".join("".join(squares[y * width:(y + 1) * width]) for y in range(height))


class Engines(ProgramTest):
    def setUp(self):
        super().setUp()
        self.own_cache = {"RAMIFY_CACHE": str(self.folder / "cache")}

    def kernels(self):
        return len(list((self.folder / "cache" / "kernels").iterdir()))

    def lengths(self, engine):
        run = self.ramify(f"solve {ICE} --file rinks.txt --json --engine {engine}", exit=1, env=self.own_cache)
        return [json.loads(line).get("length") for line in run.stdout.splitlines()]

    def test_a_pack_compiles_once_for_each_size_class(self):
        rng = random.Random(1)
        self.write("rinks.txt", "\n\n".join(rink(rng, rng.randint(5, 7), rng.randint(5, 8)) for _ in range(30)))
        expected = self.lengths("interpreter")
        self.assertTrue(any(expected))
        self.assertEqual(self.lengths("vm"), expected)
        self.assertEqual(self.lengths("native"), expected)
        self.assertLessEqual(self.kernels(), 2)  # The larger rinks compute a step that the smaller look up.

    def test_a_number_or_a_list_that_changes_no_type_costs_no_compile(self):
        self.write("p.rules", "puzzle p\nparam target = 7\nparam steps = [2, 5]\nstate n : 0..99 = 0\n"
                              "move add(s in steps) if n + s <= 99: n += s\ngoal n == target")
        for target, steps, length in (7, "2,5", 2), (40, "2,5", 8), (31, "3,7,11", 5):
            answer = self.answer(f"solve p.rules {target} --set steps={steps} --engine native", env=self.own_cache)
            self.assertEqual(answer["length"], length)
        self.assertEqual(self.kernels(), 1)

    def test_a_set_may_outgrow_its_list(self):
        self.write("p.rules", GROWING)
        for engine in "vm", "native":
            self.expect(f"solve p.rules --engine {engine} --algorithm bfs", length=10, optimal=True)

    def test_elements_may_leave_their_type_in_mid_move(self):
        self.write("p.rules", STRAYING)
        for engine in "vm", "native":
            self.expect(f"count p.rules --engine {engine}", positions=5 ** 5)

    def test_check_prints_the_ir(self):
        self.assertRegex(self.ramify("check jugs --ir").stdout, r"(?s)moves:\n  %0 = key 0\n.*emit .*ending:")


class AllSolutions(ProgramTest):
    def listing(self, command, exit=0):
        return [json.loads(line) for line in self.ramify(f"{command} --json", exit=exit).stdout.splitlines()]

    def test_backtracking_lists_what_a_stored_search_does(self):
        stored = self.listing(f"solve {QUEENS} 7 --all --algorithm bfs")
        for threads in 1, 3:
            *solutions, summary = self.listing(f"solve {QUEENS} 7 --all --threads {threads}")
            self.assertEqual([one["moves"] for one in solutions], [one["moves"] for one in stored[:-1]])
            self.assertEqual((summary["shortest_solutions"], summary["stats"]["algorithm"]), ("40", "dfs"))
        self.assertEqual(self.listing(f"solve {QUEENS} 3 --all", exit=1)[-1]["status"], "unsolvable")

    def test_only_the_shortest_count_and_two_moves_with_one_result_are_two(self):
        self.write("p.rules", "puzzle p\nboard grid(9, 1)\nstate free : cells = board\n"
                              "move take(n in [1, 2, 2, 4]) if n <= len(free):\n"
                              "  free -= {first(free) + k * east for k in 0..n - 1}\ngoal free == {}")
        for threads in 1, 3:
            self.expect(f"solve p.rules --all --limit 0 --threads {threads}", shortest_solutions="3")
            self.write("q.rules", (self.folder / "p.rules").read_text().replace("9, 1", "10, 1"))
            self.expect(f"solve q.rules --all --limit 0 --threads {threads}", shortest_solutions="6")

    def test_equal_positions_are_merged_where_that_wins(self):
        self.write("p.rules", DOMINOES)
        fibonacci = sum(math.comb(60 - k, k) for k in range(31))
        self.expect("solve p.rules --all --limit 0", shortest_solutions=str(fibonacci))
