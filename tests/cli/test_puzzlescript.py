"""PuzzleScript games. The known answers are those of its own engine."""
import json
import re

from harness import ROOT, ProgramTest
from random_games import random_game

FILES = ROOT / "tests" / "files" / "imports"
FERRY = (FILES / "ferry.txt").read_text(encoding="utf-8")
FOOTPRINTS = "late [ Player ] -> [ Player Footprint ]"


class PuzzleScript(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("ferry.txt", FERRY)

    def edited(self, old, new):
        """Writes game.txt, and returns the line of the edit."""
        self.assertIn(old, FERRY)
        self.write("game.txt", FERRY.replace(old, new))
        return FERRY[:FERRY.index(old)].count("\n") + 1

    def lines(self, command, exit=0):
        return [json.loads(line) for line in self.ramify(command + " --json", exit).stdout.splitlines()]

    def test_a_level_by_number_or_picture(self):
        self.expect("solve ferry.txt 1", length=3, optimal=True, keys="rrr", moves=["right"] * 3)
        self.expect("solve ferry.txt 2", length=13, optimal=True)
        self.expect("solve ferry.txt 3", 1, status="unsolvable")
        for picture in ("P.*~f", "p.*~f #####", "p.*~f/#####", "p.*~f\n#\n"):
            self.expect(["solve", "ferry.txt", picture], keys="rrrr")
        self.refuse("solve ferry.txt 4", "no level 4", "3 levels")
        self.refuse("solve ferry.txt p?f", "'?' is not in the legend")
        self.refuse("solve ferry.txt 1 --set speed=2", "'speed'")

    def test_a_game_is_a_pack(self):
        self.assertEqual([row.get("length") for row in self.lines("solve ferry.txt", 1)], [3, 13, None])
        self.assertEqual(self.ramify("solve -", 1, stdin=FERRY).stdout.count("proved shortest"), 2)
        self.write("more.txt", "======\nLEVELS\n======\n(one)\np*~f\n....\n\nmessage two\npf\n")
        self.assertEqual([row["keys"] for row in self.lines("solve ferry.txt --file more.txt")], ["rrr", "r"])

    def test_keys(self):
        for moves in ("rrr", "RRR", "r, r r", "right right right", "uxrrr"):
            self.expect(["verify", "ferry.txt", "1", "--moves", moves], complete=True)
        self.expect("solve ferry.txt 2 --after rrdd", length=9)
        self.edited("title Ferry", "noaction")
        self.refuse("solve game.txt 1 --after x", "'action', is not legal")

    def test_each_position_can_be_given_back(self):
        self.edited(FOOTPRINTS, "")
        for game in ("ferry.txt", "game.txt"):
            positions = self.answer(f"solve {game} 2")["positions"]
            for done in (0, 1, 2, 12, 13):
                self.expect(["solve", game, positions[done]], length=13 - done)

    def test_decoration_is_counted_and_not_searched(self):
        self.expect("count ferry.txt 2 --depth 8", by_depth=[1, 4, 12, 27, 66, 124, 257, 432, 767])
        self.assertLess(self.answer("solve ferry.txt 2 --threads 1")["stats"]["positions"], 2000)

    def test_chance_and_time_only_in_decoration(self):
        self.edited(FOOTPRINTS, "random [ no Footprint ] -> [ Footprint ]")
        self.expect("solve game.txt 2", length=13)
        for rule in ("random [ Crate ] -> [ ]", "[ Crate ] -> [ randomdir Crate ]", "[ Water ] -> [ random Raft ]",
                     "random [ ] -> [ Footprint ]\n[ Footprint Crate ] -> cancel"):
            line = self.edited(FOOTPRINTS, rule)
            self.refuse("solve game.txt 2", f"game.txt:{line}:", "random")
        self.edited("title Ferry", "realtime_interval 0.2")
        self.refuse("solve game.txt 2", "game.txt:1:", "real time")
        self.write("game.txt", "realtime_interval 0.2\n" + re.sub(r"late \[ Crate Water.*", "", FERRY))
        self.expect("solve game.txt p..f", length=3)

    def test_a_press_that_never_ends_leads_nowhere(self):
        self.write("game.txt", FERRY.replace(FOOTPRINTS, "[ Raft Footprint ] -> [ action Raft ] again\n"
                                                         "[ stationary Raft ] -> [ Raft Footprint ] again\n"
                                                         "late [ Raft ] -> again"))
        self.assertNotIn("right", self.answer("moves game.txt 1")["moves"])

    def test_errors_name_the_games_own_line(self):
        for old, new, cause in (("[ Crate Water ] ->", "[ Crate Watr ] ->", "did you mean 'water'"),
                                ("[ Raft ] message", "[ Raft | ] message", "as many cells"),
                                ("late [ Player ] ->", "late [ > Player ] ->", "no movement"),
                                ("[ > Player | > Crate ]", "[ > Player | moving Crate ]", "which movement"),
                                ("[ > Player | > Crate ]", "[ > Player Rock | Crate ]", "its layer"),
                                (FOOTPRINTS, "startloop", "no 'endloop'"),
                                ("All Flag on Player", "All Flag in Player", "win condition"),
                                ("# = Rock", "# = Rock and Crate or Raft", "legend"),
                                ("lightgreen", "lightgren", "colour"),
                                ("title Ferry", "titel Ferry", "did you mean 'title'"),
                                ("#p*~f#", "#p*~e#", "not in the legend")):
            line = self.edited(old, new)
            self.refuse("solve game.txt 1", f"game.txt:{line}:", cause)

    def test_as_editors_save_it(self):
        for text in (FERRY.replace("\n", "\r\n").encode("utf-16"), FERRY.replace("\n", " \t\n"), FERRY.upper(),
                     "\ufeff" + FERRY.replace(" | ", "|").replace(" -> ", "->").rstrip()):
            self.write("game", text)
            self.expect("solve game 2", length=13)

    def test_limits(self):
        self.write("game.txt", FERRY + "\n" + ("p" + "." * 99 + "\n") * 100)
        self.refuse("solve game.txt 4", "8,192 cells")
        line = self.edited(FOOTPRINTS, "[ " + " | ".join(["moving Crate"] * 20) + " ] -> cancel")
        self.refuse("solve game.txt 1", f"game.txt:{line}:", "200,000 cells")

    def test_pages_have_the_games_colours_and_tables_its_answers(self):
        self.ramify("analyze ferry.txt 1 -o report.html")
        self.assertIn('fill="#1d57f7"', (self.folder / "report.html").read_text(encoding="utf-8"))
        self.edited("title Ferry", "color_palette ega")
        self.ramify("tree game.txt 1 --depth 1 -o tree.svg")
        self.assertIn('fill="#5555ff"', (self.folder / "tree.svg").read_text(encoding="utf-8"))
        self.ramify("table build ferry.txt 1 -o ferry.table")
        self.expect("table query ferry.table --after right", length=2)
        self.assertIn("Goal", self.ramify("play ferry.txt 1 --table ferry.table", stdin="right\nquit\n").stdout)

    def test_random_games_agree_with_the_engine(self):
        known = [line.split() for line in (FILES / "random-games.txt").read_text(encoding="utf-8").splitlines()[2:]]
        for seed, length, counts in known:
            with self.subTest(seed):
                self.write("game.txt", random_game(int(seed)))
                by_depth = json.loads(f"[{counts}]")
                self.expect(f"count game.txt 1 --engine vm --depth {len(by_depth) - 1}", by_depth=by_depth)
                if length != "?":
                    answer = self.answer("solve game.txt 1 --engine vm", 1 if length == "none" else 0)
                    self.assertEqual(str(answer.get("length") or "none"), length)
