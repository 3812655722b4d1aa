"""`ramify generate`: every level is solved again from the file that it wrote."""
import json
from collections import Counter

from harness import ROOT, ProgramTest

ICE = str(ROOT / "bench" / "races" / "rules" / "ice.rules")
FERRY = str(ROOT / "tests" / "files" / "imports" / "ferry.txt")
RINK = "@..#..\n.....#\n#..x..\n..#...\nx...@."


def images(picture):
    rows = picture.split("\n")
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows))]
        yield from ("\n".join(rows), "\n".join(reversed(rows)))


class Generate(ProgramTest):
    def generate(self, model, options, count=3, threads=1):
        """The pictures and their lengths."""
        made = self.answer(["generate", model, *options, "--count", count, "--threads", threads, "--engine", "vm",
                            "-o", "pack.txt"])["levels"]
        solved = self.ramify(["solve", model, "--file", "pack.txt", "--all", "--limit", 0, "--json"]).stdout
        self.solved = [json.loads(line) for line in solved.splitlines()]
        pictures, lengths = [level["picture"] for level in made], [level["length"] for level in made]
        self.assertEqual([row["cost"] for row in self.solved], sorted(lengths))
        self.assertEqual(len({min(images(picture)) for picture in pictures}), count)
        return pictures, lengths

    def test_lengths_and_counts(self):
        pictures, lengths = self.generate(ICE, ["--length", "14..16"], 6, 2)
        self.assertLessEqual(set(lengths), {14, 15, 16})
        for picture in pictures:
            self.assertEqual(Counter(picture), Counter(RINK))

    def test_the_rest_stays(self):
        for picture in self.generate(ICE, ["--vary", "#", "--length", "8.."])[0]:
            self.assertEqual(picture.replace("#", "."), RINK.replace("#", "."))

    def test_unique(self):
        self.generate(ICE, ["--unique", "--length", "8.."])
        self.assertEqual([str(row["shortest_solutions"]) for row in self.solved], ["1"] * 3)

    def test_a_seed_gives_the_same_levels(self):
        first, second, other = (self.generate(ICE, ["--length", "10..", "--seed", seed]) for seed in (5, 5, 6))
        self.assertEqual(first, second)
        self.assertNotEqual(first, other)

    def test_cars_move_whole(self):
        example = "BBB..C/..DE.C/AADE.C/..DFF./....../......"
        for picture in self.generate("rushhour", [example, "--length", "6.."], 2)[0]:
            lanes = [*picture.split("\n"), *next(images(picture)).split("\n")]
            for car in ("AA", "BBB", "CCC", "DDD", "EE", "FF"):
                self.assertEqual((picture.count(car[0]), sum(car in lane for lane in lanes)), (len(car), 1))

    def test_a_border_stays(self):
        example = " #####\n##---#\n#@$-.#\n#--#-#\n######"
        for picture in self.generate("sokoban", [example, "--length", "2.."], 2)[0]:
            rows = picture.split("\n")
            self.assertEqual((rows[0], rows[1][:2], rows[4], {row[-1] for row in rows}),
                             (" #####", "##", "######", {"#"}))

    def test_puzzlescript(self):
        self.generate(FERRY, ["###### #p*~.# #..~f# #..~.# ######", "--vary", "p*f", "--length", "6.."], 2)
        self.assertTrue((self.folder / "pack.txt").read_text(encoding="utf-8").startswith("=======\nLEVELS\n"))

    def test_when_time_runs_out_it_writes_what_it_has(self):
        made = self.answer(["generate", ICE, "x.@", "--length", "1", "--time", "1s", "-o", "pack.txt"], 3)
        self.assertEqual(made["status"], "stopped")
        self.assertIn([level["picture"] for level in made["levels"]], (["x@."], [".@x"]))
        self.expect(["solve", ICE, "--file", "pack.txt"], length=1)

    def test_refusals(self):
        self.refuse("generate jugs", "picture")
        self.refuse("generate ricochet", "picture")
        self.refuse("generate tictactoe", "puzzle")
        self.refuse(["generate", ICE, "--vary", "q"], "'q'")
        self.refuse(["generate", ICE, "--length", "9..3"], "--length")
        self.refuse(["generate", ICE, "--length", "long"], "--length")
        self.write("own.rules", "puzzle p\ngoal true\n")
        self.refuse("generate own.rules -o own.rules", "replace the model")
