"""Past each limit comes a refusal that names it. Below it, nothing overflows."""
from harness import ProgramTest

COUNTER = "puzzle p\nstate x : 0..1 = 0\nmove m(): x = 1\n"


class Limits(ProgramTest):
    def past(self, text, *says):
        self.refuse(["solve", self.write("p.rules", text)], "limit", *says)

    def within(self, text):
        self.expect(["solve", self.write("p.rules", text)], length=1)

    def test_the_size_of_a_file(self):
        self.within(COUNTER + "goal x == 1\n#" + "." * 1_000_000)
        self.past(COUNTER + "goal x == 1\n#" + "." * 1_050_000, "1 MiB")
        self.refuse("solve /dev/zero", "1 MiB")

    def test_nesting(self):
        self.within(COUNTER + "goal " + "(" * 200 + "x == 1" + ")" * 200)
        self.within(COUNTER + "goal 1 == " + "(0 + " * 200 + "x" + ")" * 200)
        self.within(COUNTER + "goal 1 == " + "abs(" * 200 + "x" + ")" * 200)
        for deep in ("(" * 201 + "x" + ")" * 201, "[" * 9999 + "]" * 9999, "-" * 99999 + "x", "not " * 99999 + "true",
                     "x" + "[0]" * 99999, "1 if true else " * 9999 + "1"):
            self.past(COUNTER + "goal " + deep, "200")

        def blocks(depth):
            return "".join(" " * level + "if true:\n" for level in range(1, depth)) + " " * depth + "x = 1\n"

        self.within(f"puzzle p\nstate x : 0..1 = 0\nmove m():\n{blocks(200)}goal x == 1")
        self.past(f"puzzle p\nstate x : 0..1 = 0\nmove m():\n{blocks(201)}goal x == 1", "200")
        calls = "def f0() = x\n" + "".join(f"def f{i + 1}() = f{i}()\n" for i in range(5000))
        self.past(COUNTER + calls + "goal f5000() == 1", "1,000")

    def test_long_chains_are_not_nesting(self):
        self.within(COUNTER + "goal 50000 == " + " + ".join(["x"] * 50000))
        self.within(COUNTER + "goal " + " and ".join(["x == 1"] * 30000))
        self.within(COUNTER + "goal 1 == max(" + ", ".join(["x"] * 50000) + ")")

    def test_work_on_constants(self):
        self.within(COUNTER + "const c = sum(i for i in 1..1000000)\ngoal x == 1")
        self.past(COUNTER + "const c = sum(i for i in 1..1000000000000)\ngoal x == 1", "10 million")
        self.past(COUNTER + "const c = (1..1000000000000) + [1]\ngoal x == 1", "10 million")
        differences = "(c + (" * 60 + "c" + " - c))" * 60
        self.past(f"puzzle p\nboard grid(2, 2)\nstate c : cell = cell(0, 0)\ngoal c == {differences}", "10 million")
        for step in ("c{0} + c{0}", "[c{0}, c{0}]"):
            doubling = "const c0 = [1]\n" + "".join(f"const c{i + 1} = {step.format(i)}\n" for i in range(80))
            self.past(COUNTER + doubling + "goal x == 1", "10 million")

    def test_positions_boards_and_moves(self):
        board = "puzzle p\nboard grid({}, 64)\nstate s : cells = {{}}\nmove m(): s = board\ngoal s == board\n"
        self.within(board.format(128))
        self.past(board.format(129), "8,192 cells")
        full = board.format(128) + "state more[i in 1..7] : cells = {}\n"
        self.within(full)
        self.past(full + "state last : bool = true", "8 KiB")
        self.past("puzzle p\nstate a[i in 1..1000000000] : bool = true\ngoal true", "4,096 elements")
        moves = "puzzle p\nstate x : 0..1 = 0\nmove m(i in 1..{}): x = 1\ngoal x == 1"
        self.within(moves.format(65536))
        self.past(moves.format(65537), "65,536 moves")
        self.refuse("solve p.rules --engine native", "65,536 moves")

    def test_an_endless_rule_obeys_the_clock(self):
        self.write("p.rules",
                   "puzzle p\nstate x : 0..1 = 0\nmove m(i in 1..1000000000000000) if i < x: x = 1\ngoal x == 1")
        for engine in ("auto", "native"):
            self.expect(f"solve p.rules --time 1s --engine {engine}", exit=3, status="stopped")
        self.write("p.rules", "puzzle p\nstate x : 0..1 = 0\n"
                              "move m(i in 1..9999999, j in 1..9999999) if i * j % 77 + x == 99: x = 1\ngoal x == 1")
        self.expect("solve p.rules --time 1s --engine native --no-hints", exit=3, status="stopped")

    def test_loops_that_run_until_done_are_charged_by_their_rounds(self):
        self.write("p.rules", "puzzle p\nstate x : 0..1 = 0\nmove m():\n  for i in 1..9999999:\n"
                              "    for j in 1..9999999:\n      if i * j % 77 + x == 99: break\n  x = 1\ngoal x == 1")
        self.expect("solve p.rules --time 1s --engine vm --no-hints", exit=3, status="stopped")

    def test_a_long_evaluation_obeys_the_clock(self):
        self.expect(["expr", "@" + self.write("sum.txt", "2^.5+" * 500_000 + "1"), "--time", "0.1s"], exit=3)
