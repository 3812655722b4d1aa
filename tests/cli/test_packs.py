"""--file, --sweep and --csv."""
import csv
import io
import json
import signal
import subprocess

from harness import PROGRAM, ROOT, ProgramTest

EASY = "#####\n#@$.#\n#####\n"
STUCK = "#####\n#$@.#\n#####\n"
NO_PLAYER = "#####\n# $.#\n#####\n"

LATTICE = (ROOT / "tests" / "files" / "lattice.rules").read_text()


def pack(*levels):
    return "\n".join(f"{picture}Title: {title}\n" for title, picture in levels)


class TableTest(ProgramTest):
    def rows(self, command, exit=0):
        return [json.loads(line) for line in self.ramify(command + " --json", exit).stdout.splitlines()]

    def cells(self, command, exit=0):
        return list(csv.DictReader(io.StringIO(self.ramify(command + " --csv", exit).stdout)))


class Packs(TableTest):
    def test_answers_keep_the_input_order_on_any_threads(self):
        sizes = [(37 * n) % 101 for n in range(150)]
        self.write("piles.txt", "\n".join(map(str, sizes)))
        for threads in (1, 5):
            rows = self.rows(f"solve toothpicks --file piles.txt --threads {threads}")
            self.assertEqual([row["input_line"] for row in rows], list(range(1, 151)))
            self.assertEqual([row["value"] for row in rows], ["loss" if size % 4 == 1 else "win" for size in sizes])

    def test_a_bad_level_is_named_and_the_rest_still_run(self):
        self.write("pack.xsb", pack(("Broken", NO_PLAYER), ("Easy", EASY), ("Stuck", STUCK)))
        run = self.ramify("solve sokoban --file pack.xsb", exit=2)
        self.assertRegex(run.stderr, r"^pack.xsb:1: error: in 'Broken': .*player")
        self.assertRegex(run.stdout, r"^line  title   result\n   1  Broken  error.*\n   6  Easy    1 move.*\n"
                                     r"  11  Stuck   unsolvable.*\n\n"
                                     r"3 in all: 1 answered, 1 unsolvable, 1 with bad input.\n$")
        table = self.ramify("analyze sokoban --file pack.xsb", exit=2).stdout.splitlines()
        self.assertEqual(table[0].split()[:4], ["line", "title", "positions", "shortest"])
        self.assertEqual([line.split() for line in table[2:4]],
                         [["6", "Easy", "2", "1", "1", "0", "1"], ["11", "Stuck", "1", "-", "0", "1", "-"]])

    def test_a_title_stays_text_in_a_spreadsheet(self):
        guarded = ["=1+1", "+cmd", "-2", "@SUM(A1)", "1-2", "007", "3/4", "123456789012345678"]
        plain = ["12", 'Say "hi", twice; or not', "Étude"]
        self.write("pack.xsb", pack(*[(title, EASY) for title in guarded + plain]))
        rows = self.cells("solve sokoban --file pack.xsb")
        self.assertEqual([row["title"] for row in rows], ["'" + title for title in guarded] + plain)
        self.assertEqual({(row["status"], row["cost"], row["lurd"]) for row in rows}, {("solved", "1", "R")})

    def test_a_label_is_no_formula_either(self):
        self.write("sly.rules", 'puzzle sly\nstate x : 0..1 = 0\nmove go():\n    say "=1+1"\n    x = 1\ngoal x == 1\n')
        self.assertEqual(self.cells("solve sly.rules")[0]["moves"], "'=1+1")

    def test_a_title_cannot_drive_the_terminal(self):
        self.write("pack.xsb", pack(("a\x1b[2Jb", EASY)))
        self.assertNotIn("\x1b", self.ramify("solve sokoban --file pack.xsb").stdout)

    def test_a_level_that_needs_most_of_the_memory_gets_it(self):
        self.write("lattice.rules", LATTICE)
        plain = "solve lattice.rules --algorithm bfs"
        alone = self.answer(f"{plain} 1000 --threads 8")["stats"]["peak_bytes"]
        self.refuse(f"{plain} 1000 --threads 1 --memory {alone // 4}", exit=3)
        self.write("sizes.txt", "1000\n" + "3\n" * 8 + "1000\n")
        rows = self.rows(f"{plain} --file sizes.txt --threads 8 --memory {2 * alone}")
        self.assertEqual([row["length"] for row in rows], [2000] + [6] * 8 + [2000])

    def test_time_is_for_each_level(self):
        self.write("lattice.rules", LATTICE)
        rows = self.rows("count lattice.rules --sweep size=1000000000,2 --time 1s --threads 1 --engine interpreter", 3)
        self.assertEqual([row["status"] for row in rows], ["stopped", "solved"])

    def test_an_interruption_keeps_the_rows_that_are_done(self):
        self.write("lattice.rules", LATTICE)
        command = "count lattice.rules --sweep size=2,1000000000,1000000001,3 --threads 2 --engine interpreter --json"
        with subprocess.Popen([PROGRAM, *command.split()], cwd=self.folder, stdout=subprocess.PIPE, text=True) as run:
            first = json.loads(run.stdout.readline())
            run.send_signal(signal.SIGINT)
            rest = [json.loads(line) for line in run.stdout]
        self.assertEqual(first["positions"], 9)
        self.assertEqual(run.returncode, 3)
        self.assertLessEqual({row["status"] for row in rest}, {"stopped"})


class Sweeps(TableTest):
    def test_each_verb_takes_a_range(self):
        rows = self.rows("solve toothpicks --sweep size=1..6")
        self.assertEqual([(row["sweep"]["size"], row["value"]) for row in rows],
                         [(1, "loss"), (2, "win"), (3, "win"), (4, "win"), (5, "loss"), (6, "win")])
        self.assertEqual([row["positions"] for row in self.cells("count tictactoe --sweep run=3..4")], ["5478", "6046"])
        self.assertEqual([row["plays"] for row in self.cells("analyze toothpicks --sweep size=1..6")],
                         ["1", "2", "4", "7", "13", "24"])

    def test_values_may_be_names_and_lists(self):
        rows = self.rows("solve nim 1,1 --sweep misere=true,false")
        self.assertEqual([row["value"] for row in rows], ["win", "loss"])
        rows = self.rows("solve jugs --sweep 'capacity=(3,5), [4,9]' --set target=3")
        self.assertEqual([row["length"] for row in rows], [1, 6])

    def test_a_file_and_a_sweep_multiply(self):
        self.write("jugs.txt", "3,5\n2,6\n")
        rows = self.cells("solve jugs --file jugs.txt --sweep target=1..2", exit=1)
        self.assertEqual([(row["input_line"], row["set:target"], row["length"]) for row in rows],
                         [("1", "1", "4"), ("1", "2", "2"), ("2", "1", ""), ("2", "2", "1")])

    def test_bad_sweeps(self):
        for sweep in ("size", "=1..3", "size=", "size=1,,2"):
            self.refuse(["solve", "toothpicks", "--sweep", sweep], "NAME=1..6")
        self.refuse("solve toothpicks --sweep size=6..1", "rising")
        self.refuse("solve toothpicks --sweep size=-9223372036854775807..9223372036854775807", "limit")
        self.refuse("solve toothpicks --sweep size=1..3 --set size=2", "both")
        self.refuse("solve toothpicks --sweep sise=1..2", "with sise=2", "size")
        self.refuse("count toothpicks --sweep size=1..2 --work folder", "--work", "--sweep")
        self.refuse("solve toothpicks --csv --json", "exclude")
