"""Options and file names as people give them, and output that stays text and within the budgets."""
import csv
import io
import os
import pty
import subprocess

from harness import PROGRAM, ProgramTest

WALK = "puzzle walk\nparam n = 5\nstate x : 0..n = 0\nmove up() if x < n:\n    x += 1\ngoal x == n\n"
STEPS = '''puzzle steps
param level = """
@..
..x
"""
board picture(level)
state at : cells = marked("@")
move go(s in at, d in orthogonal) if s + d in board:
    say "{d}"
    at = {s + d}
goal at == marked("x")
'''


class Arguments(ProgramTest):
    def test_a_flag_takes_true_or_false(self):
        for off, on in (("false", "true"), ("0", "1"), ("No", "YES"), ("off", "on")):
            self.expect(f"count nim 1,1 --fold={off}", positions=4)
            self.expect(f"count nim 1,1 --fold={on}", positions=3)
        self.assertNotIn("moves", self.answer("solve nim 1,1 --each --each=false"))
        self.assertIn("Solved", self.ramify("solve jugs --json=false").stdout)
        self.assertIn('"error"', self.ramify("solve nothing --json=true", exit=2).stdout)
        self.refuse("count nim --fold=maybe", "--fold", "true or false")

    def test_an_output_joined_to_its_option(self):
        self.ramify("tree nim 1,1 -opicture.svg")
        self.assertTrue((self.folder / "picture.svg").exists())
        self.expect("expr -o+1.5", postfix="o neg 1.5 +")

    def test_file_names_are_bytes(self):
        for name in ("five\u00a0stairs", os.fsdecode(b"caf\xe9")):
            rules, level = self.write(name + ".rules", WALK), self.write(name + ".txt", "3")
            for more in (["@" + level], ["--file", level], ["--set", "n=@" + level], ["--sweep", "n=@" + level]):
                self.expect(["solve", rules, *more], length=3)
            self.ramify(["table", "build", rules, "-o", name + ".table"])
            self.assertTrue((self.folder / (name + ".table")).exists())
            self.expect(["table", "query", name + ".table"], length=5)

    def test_files_in_a_sweep(self):
        self.write("a.txt", "@.x\n")
        self.write("b..txt", "; Two rows\n@..\n..x\n\n; One\n@x\n")
        table = self.ramify(["solve", self.write("s.rules", STEPS), "--sweep", "level=@a.txt,@b..txt,@../.x.", "--csv"])
        self.assertEqual([(row["set:level"], row["length"]) for row in csv.DictReader(io.StringIO(table.stdout))],
                         [("'@a.txt", "2"), ("'@b..txt:2", "3"), ("'@b..txt:6", "1"), ("'@../.x.", "2")])

    def test_every_level_tests_the_hints(self):
        self.write("w.rules", WALK + "estimate 2 * (n - x) if n == 20 else 0\n")
        run = self.ramify("solve w.rules --sweep n=1..21 --threads 1", exit=2)
        self.assertIn("with n=20", run.stderr)
        self.assertIn("20 answered", run.stdout)

    def test_every_verb_on_a_model_takes_a_budget(self):
        for verb in ("moves", "check", "verify --moves 1", "solve", "count", "analyze", "tree"):
            self.expect(f"{verb} toothpicks 3 --threads 1 --memory 64M --time 1m", status="solved")

    def test_directions_in_play(self):
        self.write("s.rules", STEPS)
        played = self.answer("play s.rules", stdin="e\ns\nup\nLEFT\nd\nright\nr\n")
        self.assertEqual(played["moves"], ["east", "south", "north", "west", "south", "east", "east"])

    def test_leaves_as_courses_write_them(self):
        for text in ("[[D=3,E=5],[F=2,G=9]]", "A=[B=[3 5] C: [2 9]]", "['A',['B',('D',3),('E',5)],['C',('F',2),9]]"):
            self.expect(["tree", "--alpha-beta", "--leaves", text], value=3, read=[3, 5, 2], cut=[9], nodes=7)
        self.expect("tree --alpha-beta --leaves [[3,inf],[-∞,9]]", value=3, read=[3, "inf", "-inf"], cuts=1)
        for row in ("4 7 8 2 1 3 9 5", "[4,7,8,2,1,3,9,5]"):
            self.expect(["tree", "--alpha-beta", "--leaves", row, "--branching", 2], value=7, cuts=2, leaves=8)
        self.refuse("tree --leaves '1 2 3' --branching 2", "power of 2")
        self.refuse("tree --leaves '1 2 3 4'", "--branching")


class Output(ProgramTest):
    def test_positions_along_a_solution(self):
        answer = self.answer("solve jugs")
        self.assertEqual((len(answer["positions"]), answer["positions"][0]), (7, "(0,0)"))
        self.expect(["verify", "jugs", "--positions", " > ".join(answer["positions"])], complete=True, length=6)

    def test_explain_searches_nothing(self):
        plan = self.expect("solve tictactoe --explain", search="alphabeta")
        self.assertEqual(plan["stats"]["positions"], 0)
        self.assertIn("symmetry", [one["technique"] for one in plan["taken"]])
        plain = self.answer("count tictactoe --explain --no-hints")
        self.assertIn("symmetry", [one["technique"] for one in plain["declined"]])

    def in_terminal(self, arguments):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        subprocess.run([PROGRAM, *arguments], cwd=self.folder, stdout=theirs, stderr=theirs, stdin=subprocess.DEVNULL,
                       env={**os.environ, "TERM": "xterm", "NO_COLOR": ""}, timeout=60)
        os.close(theirs)
        return os.read(ours, 1 << 16)

    def test_control_characters_stay_text(self):
        evil = "a\x1b[35mb\x07\u009b"
        self.write("w.rules", WALK.replace("    x += 1", f'    say "{evil}"\n    x += 1'))
        self.write("p.xsb", f"; {evil}\n#####\n#@$.#\n#####\n")
        for command in ("solve w.rules", "solve w.rules --csv", "solve w.rules --json", "moves w.rules", "play w.rules",
                        "tree w.rules", "analyze w.rules", "solve w.rules --all", "solve sokoban --file p.xsb",
                        "solve sokoban --file p.xsb --csv"):
            shown = self.in_terminal(command.split())
            self.assertNotIn(b"error", shown, command)
            for raw in (b"\x1b[35m", b"\x07", b"\xc2\x9b"):
                self.assertNotIn(raw, shown, command)

    def test_a_long_solution_counts_against_the_memory(self):
        self.write("w.rules", WALK)
        self.expect("solve w.rules 5000 --memory 2M", length=5000)
        self.expect("solve w.rules 5000 --memory 2M --all", exit=3, limit="memory", listed=0)

    def test_a_picture_obeys_the_budgets(self):
        for name in ("t.svg", "t.dot", "t.json", "t.txt"):
            self.expect(f"tree connect4 --depth 5 -o {name} --memory 2M", exit=3, limit="memory")
            self.expect(f"tree connect4 --depth 5 -o {name} --time 1ms", exit=3, limit="time")
            self.assertFalse((self.folder / name).exists())
        self.assertLess(self.expect("tree tiles -o t.html --memory 1M", complete=False)["positions"], 1000)
