"""What is derived from the rules with no hint, and that no harmless edit takes it away."""
import itertools
import json
import math
import re

from harness import ROOT, ProgramTest

RACES = ROOT / "bench" / "races" / "rules"
DERIVE = ROOT / "tests" / "files" / "derive"
MAZE = "########\n#      #\n# .$*. #\n# $  $ #\n# *  * #\n# .$*. #\n#@     #\n########\n"

# A file, its arguments, its shortest length if that is published, and the technique that it shows.
CASES = {
    "burnt pancakes": (DERIVE / "burnt.rules", ["-1,-2,-3,-4,-5,-6,-7,-8"], 15, "pattern databases"),
    "several goals": (RACES / "topspin.rules", ["3,7,1,8,5,2,6,4,10,9"], None, "pattern databases"),
    "like pairs": (RACES / "elevator.rules", ["2"], 55, "automorphisms"),
    "a cover of knights": (DERIVE / "knights.rules", ["6"], 8, "stubborn sets"),
    "lights": (RACES / "lights.rules", ["6"], 28, "commuting moves"),
    "langford": (DERIVE / "langford.rules", ["10"], None, "backtracking"),
}


def with_unused_variable(text):
    return re.sub(r"^move ", "state spare_flag : bool = false\nmove ", text, count=1, flags=re.M)


def with_useless_hints(text):
    return text + "estimate 0\ndead if false\n"


def with_other_labels(text):
    return re.sub(r"^move (\w+)", r"move other_\1", text, flags=re.M)


def with_doubled_costs(text):
    return re.sub(r"^goal ", "    cost 2\ngoal ", text, flags=re.M)


class Techniques(ProgramTest):
    def solve(self, text, arguments):
        command = ["solve", self.write("p.rules", text), "--threads", 1, "--json", "--", *arguments]
        return json.loads(self.ramify(command, exit=1 if "langford" in text else 0).stdout)

    def test_explain_names_each(self):
        for name, (path, arguments, _, technique) in CASES.items():
            with self.subTest(name):
                taken = self.ramify(["solve", path, "--explain", "--", *arguments]).stdout.split("Declined")[0]
                self.assertIn(technique, taken)

    def test_there_are_no_cliffs(self):
        for name, (path, arguments, length, _) in CASES.items():
            plain = self.solve(path.read_text(), arguments)
            self.assertEqual((plain["length"], plain["assumes"]), (length or plain["length"], []), name)
            for edit in with_unused_variable, with_useless_hints, with_other_labels, with_doubled_costs:
                with self.subTest((name, edit.__name__)):
                    edited = self.solve(edit(path.read_text()), arguments)
                    self.assertEqual(edited["length"], plain["length"])
                    self.assertLessEqual(edited["stats"]["positions"], 2 * plain["stats"]["positions"])

    def test_several_goals_and_signs_agree_with_plain_search(self):
        for path, start in ((RACES / "topspin.rules", "3,7,1,8,5,2,6,4"), (DERIVE / "burnt.rules", "3,-1,6,-2,-5,4")):
            expected = self.answer(["solve", path, start, "--algorithm", "bfs"])["length"]
            self.expect(["solve", path, start, "--algorithm", "idastar"], length=expected, optimal=True)

    def test_like_boxes_are_matched_with_their_targets(self):
        self.write("mine.rules", with_unused_variable(self.ramify("list sokoban").stdout))
        self.assertIn("matching", self.ramify(["solve", "mine.rules", MAZE, "--explain"]).stdout.split("Declined")[0])
        self.expect(["solve", "mine.rules", MAZE], length=self.answer(["solve", "sokoban", MAZE])["length"])

    def test_a_count_is_not_folded_unasked(self):
        self.write("p.rules", "puzzle p\nstate dial[i in 0..8] : 0..3 = 0\n"
                              "move turn(i in 0..8) if dial[i] < 3: dial[i] += 1\ngoal sum(dial) == 27\n")
        self.expect("count p.rules", positions=4 ** 9)
        self.expect("solve p.rules --all --limit 0", shortest_solutions=str(math.factorial(27) // 6 ** 9))


class ExactCovers(ProgramTest):
    def test_published_counts(self):
        for command, count in ((f"{RACES}/queens.rules 11", 2680), (f"{DERIVE}/langford.rules 11", 2 * 17792),
                               (f"{RACES}/pentominoes.rules", 8), ("queens 10", 724)):
            for threads in 1, 3:
                answer = self.expect(f"solve {command} --all --limit 0 --threads {threads}",
                                     shortest_solutions=str(count))
                self.assertIn("conflict in pairs", answer["stats"]["why"])

    def test_solutions_are_listed_in_declared_order(self):
        rows = self.ramify(f"solve {RACES}/queens.rules 8 --all --json").stdout.splitlines()[:-1]
        expected = [[f"{'abcdefgh'[x]}{y + 1}" for y, x in enumerate(xs)] for xs in itertools.permutations(range(8))
                    if len({x + y for y, x in enumerate(xs)}) == len({x - y for y, x in enumerate(xs)}) == 8]
        self.assertEqual([json.loads(row)["moves"] for row in rows], expected)

    def test_a_fill_keeps_its_own_order(self):
        quick, stored = (self.ramify(f"solve queens 9 --all --json {more}").stdout.splitlines()
                         for more in ("", "--algorithm bfs"))
        self.assertEqual(quick[:-1], stored[:-1])
        self.assertIn("conflict in pairs", quick[-1])

    def test_unique(self):
        sudoku = f"solve {RACES}/sudoku.rules @{RACES.parent}/packs/sudoku"
        self.expect(f"{sudoku}-hard.txt --unique", unique=True, length=60, optimal=True)
        loose = self.expect(f"{sudoku}-loose.txt --unique", unique=False)
        self.assertNotEqual(loose["moves"], loose["second"])
        self.assertLess(loose["stats"]["positions"], 100_000)
        self.expect("solve jugs --unique", unique=True, length=6)
        self.assertIn("not unique", self.ramify("solve queens 6 --unique").stdout)
        self.expect("solve queens 3 --unique", 1, status="unsolvable")
        self.refuse("solve nim --unique", "--unique is for puzzles")
