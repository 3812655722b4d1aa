"""Table files: they answer as a search does, outlive their rules file, and are refused when damaged."""
import json

from harness import ROOT, ProgramTest

FILES = ROOT / "tests" / "files"
GAME_FIELDS = ("mover", "value", "plies", "score", "best", "moves", "line")

# Taking 2 earns another move.
AGAIN = """game greedy
param size = 30
state left : 0..size = size
move take(n in 1..3) if n <= left:
    left -= n
    if n == 2:
        again
"""

# The sides differ only deep in the game.
UNEQUAL = """game unequal
param size = 5000
state left : 0..size = size
move take(n in 1..2) if n <= left and (mover == A or left != 3 or n == 2):
    left -= n
"""

# The winner could also go back, so this is one long loop.
CHAIN = """game chain
param size = 300001
state at : 0..size = size
move on() if at > 0:
    at -= 1
move back() if at % 2 == 1 and at < size:
    at += 2
"""


class Tables(ProgramTest):
    def build(self, model, **fields):
        built = self.expect(f"table build {model} -o t.table", **fields)
        verified = self.expect("table verify t.table", ok=True)
        self.assertEqual(verified["positions"], built["positions"])
        return built

    def expect_as_solved(self, model, *questions, fields=GAME_FIELDS, way=""):
        for question in questions:
            solved = self.answer(f"solve {model} {question} {way}")
            self.expect(f"table query t.table {question}", **{name: solved.get(name, "(missing)") for name in fields})

    def test_games_answer_as_minimax_does(self):
        self.write("again.rules", AGAIN)
        for model, after in [("tictactoe", "b2 a2"), ("coins", "take_left()"), ("again.rules", "take(2) take(1)"),
                             ("nim", "take 7 from pile 4"), ("toothpicks", "3")]:
            self.build(model)
            self.expect_as_solved(model, "--each --line", f"--after '{after}' --each --line",
                                  way="--algorithm minimax")

    def test_published_counts(self):
        self.build("tictactoe", positions=765, value="draw")
        self.build("tictactoe --no-hints", positions=5478, assumes=[])
        self.build("dodgem --set size=4", wins=209489, losses=149130, draws=35281)

    def test_puzzles_answer_as_a_search_does(self):
        for model, after in [("jugs", "fill jug 1"), ("bridge", "cross(2,3)"), (FILES / "every-type.rules", "sulk()")]:
            self.build(model)
            self.expect_as_solved(model, "", f"--after '{after}'", fields=("cost", "optimal"))
        self.build("jugs 2,6 --set target=5", hardest=None, dead_ends=8)
        self.expect("table query t.table", exit=1, status="unsolvable")

    def test_sides_are_swapped_only_if_the_rules_allow(self):
        self.build("toothpicks 5000", positions=5001)
        self.build(self.write("unequal.rules", UNEQUAL), positions=10000)
        self.expect_as_solved("unequal.rules", "--each", "3 --each", "4 --each", way="--algorithm minimax")

    def test_a_long_loop(self):
        self.build(self.write("chain.rules", CHAIN), value="win", plies=300001)

    def test_a_table_keeps_its_rules_parameters_start_and_notation(self):
        self.build(self.write("again.rules", AGAIN) + " 5 --after 'take(1)'")
        (self.folder / "again.rules").unlink()
        self.expect("table query t.table", mover="B", value="loss", plies=3, best="take(2)")
        self.build("tictactoe X........")
        self.expect("table query t.table 'X.. .O. ..X'", mover="B", value="draw", best="b3")
        self.refuse("table query t.table ....X....", "t.table does not hold")

    def test_a_position_may_change_only_the_start(self):
        self.build("nim 3,4,5 --set misere=false")
        self.expect("table query t.table 1-1-1", value="win", plies=3)
        self.refuse("table query t.table 1,1,9", "t.table does not hold")
        self.refuse("table query t.table 1,1", "changes the rules")
        self.build("jugs 3,5")
        self.refuse("table query t.table 3,4", "changes the rules")
        self.refuse("table query t.table --each", "for games")
        self.refuse("table query t.table --after 'empty jug 1'", "move 1")

    def test_the_file_is_the_same_for_any_threads_and_engine(self):
        files = set()
        for way in ("--threads 1", "--threads 3", "--engine interpreter"):
            self.answer(f"table build toothpicks 40000 -o t.table {way}")
            files.add((self.folder / "t.table").read_bytes())
        self.assertEqual(len(files), 1)

    def test_version_1_is_read_for_good(self):
        """Never write these two files again: they stand for the tables that users hold."""
        game, puzzle = FILES / "version-1-game.table", FILES / "version-1-puzzle.table"
        self.expect(["table", "verify", game], ok=True, positions=2219)
        self.expect(["table", "query", game], value="win", plies=7)
        self.expect(["table", "query", game, "--after", "a3 east"], mover="B", value="loss", plies=6)
        self.expect(["table", "verify", puzzle], ok=True)
        self.expect(["table", "query", puzzle], cost=7, length=4)
        self.expect(["table", "query", puzzle, "--after", "light(0)"], exit=1)

    def test_bad_files_are_refused_by_name(self):
        whole = (FILES / "version-1-game.table").read_bytes()
        for content, says in [(whole[:-1], "cut short"), (whole[:20], "cut short"), (b"", "cut short"),
                              (whole[:8] + b"\3" + whole[9:], "version 3"), (whole.replace(b"\n", b"\r\n"), "damaged"),
                              (whole.replace(b"size=3", b"size=4"), "header"),
                              (whole[:-200] + bytes([whole[-200] ^ 4]) + whole[-199:], "block 1")]:
            self.write("bad.table", content)
            for verb in ("query", "verify"):
                self.refuse(f"table {verb} bad.table", "bad.table", says, exit=4)
        self.refuse("table query " + self.write("again.rules", AGAIN), "again.rules is not a table")
        self.refuse("table query missing.table", "missing.table")

    def test_verify_trusts_no_symmetry(self):
        # Version 0.1.0 wrote it, under turns of the board that do not keep the moves.
        self.refuse(["table", "verify", ROOT / "tests/files/false-symmetry.table"], "symmetry", exit=4)
        for model in ("nim 1,2,3,4", "tictactoe X...O...."):
            self.expect(f"table build {model} -o t.table", assumes=["symmetry"])
            self.expect("table verify t.table", ok=True, exhaustive=True)

    def test_a_failed_build_leaves_the_old_file(self):
        self.write("t.table", "old")
        self.write("again.rules", AGAIN)
        self.expect("table build quixo -o t.table --memory 200K", exit=3, status="stopped")
        self.expect("table build toothpicks 21 -o t.table --depth 2", exit=3, status="stopped")
        self.refuse("table build again.rules -o again.rules", "its own rules")
        self.refuse("table build quixo -o nowhere/t.table", "nowhere/t.table")
        self.refuse("table build quixo -o .", "folder")
        self.assertEqual({path.name: path.read_text() for path in self.folder.iterdir()},
                         {"t.table": "old", "again.rules": AGAIN})


class OtherModels(ProgramTest):
    """A table answers only for its own rules, and from the start that was asked for."""

    PILE = "game g\nstate n : 0..4 = {}\nmove take() if n > 0: n -= 1\nstuck {}\n"

    def test_another_rules_file(self):
        self.ramify(["table", "build", self.write("a.rules", self.PILE.format(4, "loses")), "-o", "t.table"])
        self.refuse(["tree", self.write("b.rules", self.PILE.format(4, "wins")), "--table", "t.table"], "not those of")
        self.expect(["tree", self.write("c.rules", self.PILE.format(2, "loses")), "--table", "t.table"], nodes=3)

    def test_a_position_in_the_catalogs_notation(self):
        self.ramify("table build brainvita triangle -o pegs.table")
        self.ramify("table query pegs.table ----@/---o-o/--.-.-o/-o-o-o-o/o-o-o-o-o", exit=2)
        self.ramify("table build hanoi 3 -o hanoi.table")
        self.expect("table query hanoi.table 1,2,3", length=self.answer("solve hanoi 1,2,3")["length"])


class ManyQueries(ProgramTest):
    def test_a_file_of_positions(self):
        self.ramify("table build toothpicks 21 -o game.table")
        run = self.ramify("table query game.table --file - --json", exit=2, stdin="Piles to try\n5\n99\n6\n")
        rows = [json.loads(line) for line in run.stdout.splitlines()]
        self.assertEqual([(row["input_line"], row.get("value")) for row in rows], [(2, "loss"), (3, None), (4, "win")])
