"""The verbs solve, count, moves, verify, check and list, against known answers."""
import json
import signal
import subprocess

from harness import PROGRAM, ROOT, ProgramTest

FAULTS = ROOT / "tests" / "files" / "faults"
RULES = ROOT / "tests" / "files" / "rules"


class Puzzles(ProgramTest):
    def test_jugs(self):
        self.expect("solve jugs", status="solved", length=6, optimal=True)
        self.expect("solve jugs 97,101 --set target=50", length=146)
        self.expect("solve jugs --set target=0", length=0, moves=[])
        self.expect("solve jugs 2,6 --set target=5", exit=1, status="unsolvable")
        self.expect("solve jugs --algorithm dfs", status="solved", optimal=False)

    def test_jug_variants(self):
        self.expect("solve jugs 3,5 --set holder=first", exit=1)
        self.expect("solve jugs 3,5 --set holder=total --set target=8", length=2)
        self.expect("solve jugs 8,5,3 --set tap=false", length=6)
        self.expect("solve jugs 8,5,3 --set tap=no --set filling=0,5,3 --set target=8", length=2)
        self.refuse("solve jugs --set filling=4,0", "jug 1 holds 3")
        self.refuse("solve jugs 3,0", "jug 2")

    def test_costs(self):
        for algorithm in ("auto", "dijkstra", "astar", "idastar"):
            self.expect(f"solve bridge --algorithm {algorithm}", cost=17, length=5, optimal=True)
        self.expect("solve bridge --algorithm bfs", optimal=False)

    def test_peg_solitaire_goes_depth_first_and_is_proved_shortest(self):
        for model in ("brainvita", RULES / "pegs_by_flags.rules"):
            result = self.expect(f"solve {model}", length=31, optimal=True)
            self.assertEqual(result["stats"]["algorithm"], "dfs")
            self.expect(["verify", model, "--moves", " ".join(result["moves"])], complete=True, length=31)
        self.expect("solve brainvita --algorithm dfs --seen none", length=31)

    def test_counts(self):
        self.expect("count jugs", positions=16, by_depth=[1, 2, 3, 2, 2, 2, 2, 2])
        for model in ("brainvita", *RULES.glob("pegs_by_*.rules")):
            self.expect(f"count {model} --depth 6", by_depth=[1, 4, 12, 60, 296, 1338, 5648])
            self.expect(f"count {model} --depth 6 --fold", by_depth=[1, 1, 2, 8, 39, 171, 719])
        self.expect("count tictactoe", positions=5478)
        self.expect("count tictactoe --fold", positions=765)
        self.expect("count nim", positions=752)
        self.expect("count nim --fold", positions=270)
        self.expect("count dodgem --set size=4", positions=393900)

    def test_hints_never_change_a_count(self):
        for arguments in ("tictactoe --after a1", "tictactoe --after b1", f"{RULES}/tokens.rules --depth 4"):
            self.assertEqual(self.answer(f"count {arguments}")["by_depth"],
                             self.answer(f"count {arguments} --no-hints")["by_depth"])

    def test_depth_costs_no_stack(self):
        for algorithm in ("dfs", "bfs", "dijkstra"):
            self.expect(f"solve {FAULTS}/long-chain.rules --algorithm {algorithm}", length=199999)


class Games(ProgramTest):
    def test_toothpicks(self):
        result = self.expect("solve toothpicks 6 --each --line", value="win", plies=4, best="1",
                             line=["1", "1", "3", "1"])
        self.assertEqual([(move["value"], move["plies"]) for move in result["moves"]],
                         [("win", 4), ("loss", 3), ("loss", 3)])
        self.expect("solve toothpicks 21", value="loss", plies=11)
        self.expect("solve toothpicks 0", value="win", plies=0, best=None)
        self.expect("solve toothpicks 8 --set misere=false", value="loss", plies=4)
        self.expect("solve toothpicks 100001", value="loss", plies=50001)

    def test_nim_in_every_form(self):
        for piles in ("1,3,5,7", "(1,3,5,7)", "1 3 5 7", "1;3;5;7", "1-3-5-7", "[7, 5, 3, 1]", "1\u00a03\t5 7\r\n"):
            self.expect(["solve", "nim", piles], value="loss", plies=15)
        self.expect("solve nim 1,1,1 --set misere=false", value="win", plies=3)
        self.expect("solve nim '2 2 3 9 110'", plies=26, best="take 100 from pile 5")
        for bad in ("1,-2", "1 -2", "-1-2", "1,,2", "1,x", "1.5", "1,000", ""):
            self.refuse(["solve", "nim", bad], "pile")
        self.assertIn("last one loses", self.ramify("solve nim").stdout)

    def test_tictactoe(self):
        self.expect("solve tictactoe", value="draw", plies=None)
        self.expect("solve tictactoe --after 'a3 b3 b2'", mover="B", value="loss", plies=4, best="c1")
        for position in ("XO.XO....", "xo./xo./...", "X O -\nX O -\n- - -"):
            self.expect(["solve", "tictactoe", position], value="win", plies=1, best="a1")
        self.refuse("solve tictactoe XX.......", "2 X and 0 O")
        self.refuse("solve tictactoe XXXOOO...", "has a line")
        self.refuse("solve tictactoe XO", "2 squares")

    def test_loops_and_scores(self):
        self.expect("solve dodgem", value="win", plies=19, best="a3-b3")
        self.expect(f"solve {FAULTS}/repetition.rules 0", value="draw")
        self.expect(f"solve {FAULTS}/repetition.rules 5", value="loss", plies=2)
        self.refuse(f"solve {FAULTS}/repetition.rules --algorithm minimax", "circles")
        self.expect("solve coins", value="win", score=11, plies=None, best="take_right()")
        self.expect("solve coins --after 'take_right()'", mover="B", value="loss", score=-11)


class Plays(ProgramTest):
    def test_moves(self):
        self.expect("verify toothpicks 6 --moves '1 3 1 1'", valid=True, complete=True, length=4, winner="A")
        self.expect("verify toothpicks 6 --moves 1,3", valid=True, complete=False, winner=None)
        self.refuse("verify toothpicks 6 --moves '3 2 2'", "move 3")
        self.refuse("verify toothpicks 6 --moves '3 3 1'", "move 3", "over")
        self.refuse("verify toothpicks 6 --moves 12", "move 1")
        self.expect("verify bridge --moves 'cross(0, 1),cross(0,0)'", length=2, cost=3)

    def test_positions(self):
        self.expect("verify toothpicks --positions '6 > 5 > 2 > 1 > 0'", complete=True, positions=5, winner="A")
        self.expect("verify toothpicks --positions '4 -> 1 -> 0'", complete=True, winner="A")
        self.expect("verify nim --positions '(1,3,5,7) > (1,1,3,5) > (5,1,1)'", valid=True, complete=False)
        self.refuse("verify nim --positions '(1,3,5,7) > (1,1,3,3)'", "move 1")
        self.refuse("verify toothpicks 6 --positions '5 > 4'", "not the start")

    def test_listing(self):
        self.expect("moves tictactoe XOXOXO...", position="XOXOXO...", moves=["a1", "b1", "c1"])
        kinds = {model["name"]: model["kind"] for model in self.answer("list")["models"]}
        self.assertEqual((kinds["jugs"], kinds["nim"]), ("puzzle", "game"))
        self.write("mine.rules", self.ramify("list nim").stdout)
        self.expect("solve mine.rules 1,2,2", value="win", plies=4)


class Hints(ProgramTest):
    def test_false_ones_come_with_a_counterexample(self):
        self.refuse(f"solve {FAULTS}/false-progress.rules", "progress", "down()", "level=1", "after 1 move: up()")
        self.refuse(f"check {FAULTS}/false-estimate.rules", "estimate", "at=1")
        self.refuse(f"solve {FAULTS}/false-symmetry.rules", "symmetry", "top-bottom mirror")
        self.expect(f"solve {FAULTS}/false-estimate.rules --no-hints", cost=2, assumes=[])
        chain = "state x : 0..5 = 0\nmove up() if x < 5: x += 1\n"
        self.refuse(["check", self.write("d.rules", f"puzzle p\n{chain}goal x == 5\ndead if x == 3")], "dead", "x=3")
        self.refuse(["check", self.write("b.rules", f"game g\n{chain}bounds -1..0")], "bounds", "at least 1")

    def test_progress_is_checked_beyond_the_sample(self):
        self.write("far.rules", "puzzle p\nstate x : 0..99999 = 0\nmove up() if x < 99999: x += 1\n"
                   "move back() if x == 90000: x = 5\ngoal false\nprogress x")
        for command in ("count", "solve --algorithm dfs", "solve --algorithm layered"):
            self.refuse(f"{command} far.rules", "progress", "x=90000")

    def test_check_says_how_far_it_looked(self):
        self.expect("check tictactoe", ok=True, exhaustive=True, positions=5478)
        self.expect(f"check {RULES}/sticks.rules", ok=True, hints=["progress", "symmetry", "bounds"])


class Budgets(ProgramTest):
    def test_each_ends_in_stopped(self):
        self.expect("solve jugs --depth 5", exit=3, status="stopped")
        self.expect("count connect4 --time 200ms", exit=3, reason="the time budget ran out")
        self.expect("solve toothpicks 1000000000000 --time 200ms --memory 4G", exit=3, reason="the time budget ran out")
        result = self.expect("count connect4 --memory 8M", exit=3, status="stopped")
        self.assertEqual(result["by_depth"][:5], [1, 7, 49, 238, 1120])
        self.assertLessEqual(result["stats"]["peak_bytes"], 8 << 20)

    def test_an_interrupt_ends_in_stopped(self):
        self.write("two.txt", "1\n99,99,99,99,99,99,99\n")
        with subprocess.Popen([PROGRAM, "count", "nim", "--file", "two.txt", "--json", "--threads", "1"],
                              cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            process.stdout.readline()
            try:
                process.wait(timeout=1)
            except subprocess.TimeoutExpired:
                process.send_signal(signal.SIGINT)
            self.assertEqual(json.loads(process.stdout.readline())["reason"], "interrupted")
        self.assertEqual(process.returncode, 3)


class Usage(ProgramTest):
    def test_mistakes_are_named(self):
        self.refuse("slove jugs", "did you mean 'solve'")
        self.refuse("solve jgus", "did you mean 'jugs'")
        self.refuse("solve jugs --tiem 3s", "did you mean '--time'")
        self.refuse("solve jugs --set targte=2", "did you mean 'target'")
        self.refuse("solve jugs --set target=two", "target", "'two'")
        self.refuse("solve jugs --time soon", "--time")
        self.refuse("solve jugs --each", "for games")
        self.refuse("solve nim 1 2 3", "quotes")
        self.refuse("solve missing.rules", "missing.rules", "No such file")
        self.expect("solve jugs --threads 0", exit=2, status="error")

    def test_help_and_version(self):
        self.assertRegex(self.ramify("--version").stdout, r"^ramify \d+\.\d+\.\d+\n$")
        self.assertIn("ramify solve jugs", self.ramify("solve --help").stdout)
