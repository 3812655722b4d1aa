"""Positions and packs as people write them, for the catalog's notations and for plain rules files."""
import json

from harness import ProgramTest

WALK = '''puzzle walk
param level = """
@.#
..x
"""
board picture(level)
state at : cell = first(marked("@"))
move step(d in orthogonal) if at + d in board - marked("#"):
    at += d
goal at in marked("x")
'''
ROWS = ["@#..", ".#.#", "...x"]
EMPTY = "......./" * 4


def boxed(rows, corner="+", across="-", bar="|"):
    rule = corner + (across * 3 + corner) * len(rows[0]) + "\n"
    return rule + "".join(bar + "".join(f" {cell} {bar}" for cell in row) + "\n" + rule for row in rows)


def drawings(rows):
    """The same picture in every form that all notations share."""
    letters = " ".join("abcdefghi"[:len(rows[0])])
    return ["\n".join(rows), "/".join(rows), "|".join(rows), "\n".join(map(" ".join, rows)), boxed(rows),
            boxed(rows, "┼", "─", "│"), "\n".join(f"|{row}|" for row in rows), "\n".join(map(",".join, rows)),
            "\n".join(map("\t".join, rows)), str([list(row) for row in rows]), json.dumps(rows),
            "".join(f"  {len(rows) - y}  {' '.join(row)}\n" for y, row in enumerate(rows)) + "     " + letters,
            "  " + letters + "".join(f"\n{y + 1} {' '.join(row)}" for y, row in enumerate(rows))]


class InputTest(ProgramTest):
    def pack(self, command, text, *fields, exit=0):
        run = self.ramify([*command.split(), "--file", self.write("pack.txt", text), "--json"], exit)
        self.notes = run.stderr
        return [tuple(json.loads(line).get(field) for field in fields) for line in run.stdout.splitlines()]

    def position(self, model, text, *options):
        run = self.ramify(["moves", model, "@" + self.write("one.txt", text), *options, "--json"])
        self.notes = run.stderr
        return json.loads(run.stdout)["position"]

    def assert_reads(self, model, forms):
        for text, position in forms.items():
            self.assertEqual(self.position(model, text), position, text)


class PlainRules(InputTest):
    def setUp(self):
        super().setUp()
        self.write("walk.rules", WALK)

    def test_every_drawing_is_one_level(self):
        for text in drawings(ROWS):
            self.expect(["solve", "walk.rules", "@" + self.write("one.txt", "; Title\n" + text)], length=5)
        found = self.pack("solve walk.rules", "\n\n".join(drawings(ROWS)), "length")
        self.assertEqual(found, [(5,)] * len(drawings(ROWS)))

    def test_titles(self):
        one, two = "@.\n.x\n", "@..\n..x\n"
        for text, titles in ((f"; A 1\n{one}\n; A 2\n{two}", ["A 1", "A 2"]), (f"{one}\n\n\n{two}", [None, None]),
                             (f"Level 1\n{one}Level 2\n{two}", ["Level 1", "Level 2"]),
                             (f"1\n\n{one}\n2\n\n{two}", ["1", "2"]), (f"#1\n{one}\n#2\n{two}", ["#1", "#2"]),
                             (f"// My set\n\n# First\n{one}\n# Second\n{two}", ["First", "Second"]),
                             (f"{one}Title: Up\nAuthor: Me\n\n{two}Title: Down\n", ["Up", "Down"]),
                             (f"Level, easy\n{one}\nLevel, hard\n{two}", ["Level, easy", "Level, hard"]),
                             (f"Easy\n{one}\nFun\n{two}", ["Easy", "Fun"]), ("@./.x\n@..|..x\n", [None, None]),
                             ('name,level\nUp,@./.x\n"Down, far","@..\n..x"\n', ["Up", "Down, far"])):
            found = self.pack("solve walk.rules", text, "title", "length")
            self.assertEqual([(title or None, length) for title, length in found], list(zip(titles, (2, 3))), text)

    def test_a_symbol_of_the_rules_keeps_its_meaning(self):
        self.write("bars.rules", WALK.replace('marked("#")', 'marked("#/|;")'))
        for level in ("@/x", "@|x", "|@|\n|;|\n|x|"):
            self.expect(["solve", "bars.rules", "@" + self.write("one.txt", level)], exit=1)
        self.write("row.rules", WALK.replace("@.#\n..x", "@.#x"))
        self.assertEqual(self.pack("solve row.rules", "@.x\n@..x\n", "length"), [(2,), (3,)])

    def test_a_space_is_named_as_the_likely_cause(self):
        level = "@" + self.write("one.txt", "#####\n#@ x#\n#####\n")
        self.assertIn('picture(level, "-")', self.answer(["solve", "walk.rules", level], exit=1)["reason"])
        self.write("spaces.rules", WALK.replace("picture(level)", 'picture(level, ".")'))
        self.expect(["solve", "spaces.rules", level], length=2)
        self.assertNotIn("space", self.answer("solve walk.rules ' @#x'", exit=1)["reason"])


class ReadingBack(InputTest):
    def test_every_model_reads_what_it_prints(self):
        settings = {"jugs": ["--set", "capacity=3,5"]}
        impartial = ("nim", "toothpicks")
        for model in (entry["name"] for entry in self.answer("list")["models"]):
            with self.subTest(model):
                options = ["--no-hints", *settings.get(model, [])]
                start = self.answer(["moves", model, *options])
                moves = [one["label"] for one in start["outcomes"][-1]] if model == "pig" else start["moves"]
                after = self.answer(["moves", model, "--after", moves[-1], *options])
                again = self.answer(["moves", model, "@" + self.write("one.txt", after["position"]), *options])
                self.assertEqual(again["position"], after["position"])
                self.assertEqual(len(again["moves"]), len(after["moves"]))
                if model not in impartial:
                    self.assertEqual(again.get("mover"), after.get("mover"))

    def test_a_drawing_is_read_back(self):
        self.write("walk.rules", WALK)
        for model, move in (("connect4", "4"), ("tictactoe", "b2"), ("sokoban", "R"), ("rushhour", "B+1"),
                            ("klotski", "a1-b1"), ("hanoi", "1-2"), ("tiles", "5"), ("cube", "R U"),
                            ("toothpicks", "2"), ("river", "take [goat]"), ("bridge", "cross(0,1)"),
                            ("hex", "b2"), ("walk.rules", "step(south)")):
            with self.subTest(model):
                command = ["moves", model, "--after", move, "--no-hints"]
                lines = self.ramify(command).stdout.split("\n\n")[0].splitlines()
                drawing = "\n".join(line for line in lines if line.startswith("  "))
                self.assertEqual(self.position(model, drawing, "--no-hints"), self.answer(command)["position"])

    def test_variables_by_name(self):
        self.expect(["solve", "jugs", "level=[3,2]"], length=4)
        self.expect(["solve", "bridge", "torch = far, side = [far, far, near, near]"], cost=15)
        self.expect(["moves", "nim", "pile=[0,0,1,2] mover=B"], mover="B", position="(0,0,1,2)")
        self.assertEqual(self.pack("solve jugs", "level=[3,4]\nlevel=[2,5]\n", "length"), [(0,), (1,)])
        for text, says in (("level=[9,0]", "level[0] is 9"), ("level=[1]", "2 elements"), ("level=x", "'x'"),
                           ("level=[0,0] levle=2", "did you mean 'level'"), ("level=[0,0] level=[0,5]", "twice")):
            self.refuse(["solve", "jugs", text], says)
        self.refuse(["solve", "connect4", "discs=[{a2},{}] mover=B"], "nothing under it")


class Notations(InputTest):
    def test_drawings(self):
        for model, rows in (("tictactoe", ["X.O", ".X.", "..."]), ("connect4", ["...O...", "..OXX.."]),
                            ("klotski", ["BAAC", "BAAC", "D..E"]), ("rushhour", ["..B.", "AAB.", "....", "...x"]),
                            ("brainvita", ["oo.o", "o*oo", "oooo"])):
            forms = [text for text in drawings(rows) if model != "brainvita" or "│" in text or "| " not in text]
            found = self.pack(f"moves {model} --no-hints", "\n\n".join(forms), "position")
            self.assertEqual(found, [(self.position(model, "/".join(rows)),)] * len(forms), model)

    def test_rush_hour(self):
        self.expect("solve rushhour B...../B..AAA/XXPEF./.CPEF./DC.QQ./D.OOO.", length=6)
        self.expect("solve rushhour ...FF./.DDBE./rr.BE./...B../GG.IIH/.CCAAH", length=7)
        self.expect("solve rushhour ..B./XXB./..../AA.. --set red=A", moves=["A+2"])
        for frame in ("|ZZ..|\n|..B.|\n|..B.|\n|CC..>", "######\n#ZZ..#\n#..B.#\n#..B.#\n#CC..>\n######",
                      "ZZ..\n..B.\n..B.\nCC.. =>", "11..\n..2.\n..2.\nCC..  <- exit"):
            self.expect(["solve", "rushhour", frame], moves=["C+2"])
        for lot in ("..b./xxb./..../....", "######\n#..B.#\n#XXB..\n#....#\n#....#\n######"):
            self.expect(["solve", "rushhour", lot], length=2)
        for moves in ("BD2 AR2", "B down 2, A right 2", "B↓2 A→2", "B D 2 A+2"):
            self.expect(["verify", "rushhour", "__B_/AAB_/____/____", "--moves", moves], complete=True)
        self.refuse("verify rushhour ..B./AAB./..../.... --moves BL1", "move 1", "up and down")

    def test_klotski(self):
        self.assertEqual(self.position("klotski", "ABBC/ABBC/D..E"), "BAAC/BAAC/D..E")
        self.assertIn("called A", self.notes)
        self.assertEqual(self.position("klotski", "BAAC\nBAAC\nD  E"), "BAAC/BAAC/D..E")
        self.assertEqual(self.position("klotski", "2 1 1 3\n2 1 1 3\n4 0 0 5"), "2AA3/2AA3/4..5")
        for foot in ("######", "##..##"):
            self.expect(["solve", "klotski", "######/#BAAC#/#BAAC#/#D..E#/" + foot], length=1)

    def test_connect_four(self):
        played = EMPTY + "...O.../..OXXX."
        self.assert_reads("connect4", {
            "...Y.../..YRRR.": played, "...R.../..RYYY.": played, "44536 -2": played, "44536 3": played,
            "1. d1 d2 2. e1 c1 3. f1": played, "[[0, 0, 0, -1, 0, 0, 0], [0, 0, -1, 1, 1, 1, 0]]": played,
            "0 1 2 3 4 5 6\n. . . O . . .\n. . O X X X .\n-------------": played,
            "| | | |O| | | |\n| | |O|X|X|X| |": played, "[[0 0 0 2 0 0 0]\n [0 0 2 1 1 1 0]]": played,
            str([0] * 31 + [2, 0, 0, 0, 0, 0, 2, 1, 1, 1, 0]): played, "⚪⚪⚪🟡⚪⚪⚪\n⚪⚪🟡🔴🔴🔴⚪": played})
        self.assertEqual(self.position("connect4", "33425", "--set", "base=0"), played)
        self.assertEqual(self.pack("moves connect4", "Games\n\nid;moves;score\n7;44536;-2\n8;;0\n", "position"),
                         [(played,)])
        self.assertIn("empty in 1 row", self.notes)

    def test_tic_tac_toe(self):
        self.assert_reads("tictactoe", dict.fromkeys(
            ["X| |O\n---\n |X| \n---\n | | ", " X |   | O\n---+---+---\n   | X |\n---+---+---\n   |   |",
             "x,b,o,b,x,b,b,b,b", "[['X',' ','O'],[' ','X',' '],[' ',' ',' ']]", "[[1,0,2],[0,1,0],[0,0,0]]",
             "[X][ ][O]\n[ ][X][ ]\n[ ][ ][ ]", "X,,O\n,X,\n,,", "X O X    ", "X|2|O\n-----\n4|X|6\n-----\n7|8|9",
             "_X_|___|_O_\n___|_X_|___\n   |   |   ", "[['X',None,'O'],[None,'X',None],['','','']]"], "X.O.X...."))
        self.assertEqual(self.pack("moves tictactoe", "x,x,x,x,o,o,x,o,o,positive\n", "title"), [("positive",)])

    def test_tiles(self):
        self.assert_reads("tiles", dict.fromkeys(
            [boxed(["123", "7 6", "548"]), "# Easy\n3\n1 2 3 # top\n7 - 6\n5 4 8", "1,2,3\n7,,6\n5,4,8",
             "1 2 3\n7   6\n5 4 8", "1 2 3 7 B 6 5 4 8", "1 2 3 7 9 6 5 4 8", "ABC/G_F/EDH"],
            "1 2 3 / 7 0 6 / 5 4 8"))
        self.assert_reads("tiles", {"123457A8D96CE0BF": "1 2 3 4 / 5 7 10 8 / 13 9 6 12 / 14 0 11 15"})
        self.assertEqual(self.pack("solve tiles", "1 1 2 3 4 5 6 7 0 8 1\n2 1 2 3 4 5 6 0 7 8 2\n", "length"),
                         [(1,), (2,)])
        for moves in ("lurdrd", "left up right down right down"):
            self.expect(["verify", "tiles", "413205786", "--moves", moves], complete=True)
        self.refuse("verify tiles 413205786 --moves ll", "move 2", "off the tray")

    def test_cube(self):
        self.assert_reads("cube", {
            "RD UL UF BL BU LF BR DB FD FR UR DL RDB ULF BDL DRF BLU UFR BUR LDF":
                "BUUBUUDRRBLLDRRLFFFDDFFFFUUUBBDDLBBLLLRLLRUBRFFDUBDDRR"})
        forms = {"R [u2] L' F": "R y2 L' F", "R U F2 (3f*)": "R U F2", "2Rw U 3Lw 2F'": "r U x' S'",
                 "Ri . U /* pair */ Y' F": "R' U y' F"}
        self.assertEqual(self.pack("moves cube", "\n".join(forms), "position"),
                         self.pack("moves cube", "\n".join(forms.values()), "position"))
        plain = self.pack("moves cube", "R U\nF\n", "position")
        for text in ("best: 9.20\n\nTime List:\n1. 9.20   R U\n2. DNF(1:02.50)[pop]   F   @2026-03-04 09:15:00\n",
                     "No.;Time;Comment;Scramble;Date\n1;9.20;;R U;2026-03-04\n2;8.10;;F;2026-03-04\n"):
            self.assertEqual(self.pack("moves cube", text, "position"), plain)

    def test_sokoban(self):
        level = '<Level Id="{}"><L>######</L><L>#@{}.#</L><L>######</L></Level>\n'.format
        xml = f'<?xml version="1.0"?>\n<SokobanLevels><LevelCollection>\n{level("A &amp; B", "$ ")}{level("C", " $")}'
        self.assertEqual(self.pack("solve sokoban", xml + "</LevelCollection></SokobanLevels>", "title", "input_line",
                                   "length"), [("A & B", 3, 2), ("C", 4, 1)])
        self.refuse(["solve", "sokoban", "--file", self.write("cut.slc", xml)], "XML")
        self.assert_reads("sokoban", dict.fromkeys(["# # # # #\n# @ $ . #\n# # # # #", '["#####", "#@$.#", "#####"]'],
                                                   "#####|#@$.#|#####"))
        self.assertEqual(self.pack("solve sokoban", "Lesson: one\n\n#####\n#@$.#\n#####\n", "title"),
                         [("Lesson: one",)])

    def test_pegs(self):
        triangle = self.position("brainvita", "triangle", "--set", "start=4")
        self.assertEqual(triangle, "----o/---o-o/--*-o-o/-o-o-o-o/o-o-o-o-o")
        self.assert_reads("brainvita", {"o\no o\n* o o\no o o o\no o o o o": triangle, " 1\n101\n 1": "-o/o.o/-o",
                                        "[[-1, 1, -1], [1, 0, 1]]": "-o/o.o"})
        self.expect("verify brainvita triangle --moves '4-1 6-4'", length=2)

    def test_hanoi(self):
        self.assert_reads("hanoi", dict.fromkeys(
            ["[3 1] [2] []", "[[1, 3], [2], []]", "A,B,A", "A: 3 1\nB: 2\nC:"], "(1,2,1)"))
        self.refuse(["solve", "hanoi", "[3 1] [1] []"], "once each")
        for moves in ("A-B A-C B-C", "A → B, A → C, B → C", "AB AC BC", "(1, 2), (1, 3), (2, 3)",
                      "Move disk 1 from rod A to rod B\nMove disk 2 from A to C\n3. Move a disk from B to C."):
            self.expect(["verify", "hanoi", "2", "--moves", moves], complete=True)

    def test_crossings(self):
        self.expect(["solve", "river", "fox,goose,bag of beans", "--set", "eats=fox,goose/goose,bag of beans"],
                    length=7)
        self.expect("solve river Farmer,Wolf,Goat,Cabbage", length=7)
        self.refuse("solve river fox,goose,beans", "eats")
        self.refuse("solve river fox,goose,beans --set 'eats=fox goose beans'", "pair")
        # The published lengths; four couples cannot cross in a boat for two.
        self.assertEqual(self.pack("solve missionaries", "2,2\n3,3\n4,4\n", "length", exit=1), [(5,), (11,), (None,)])
        self.assertEqual(self.pack("solve missionaries --set seats=3", "4,4\n5\n", "length"), [(9,), (11,)])
        self.expect("solve bridge 1,2,5,10,12 --set capacity=3", cost=18)

    def test_amounts(self):
        self.assert_reads("nim", dict.fromkeys(["Heap 1: 1\nHeap 2: 3", "  |\n| | |"], "(1,3)"))
        self.expect("solve jugs 8,5,3 --set tap=false --set target=4,4,0", length=7)
        self.refuse("solve jugs --set target=4,4", "jug 1 holds 3")
        self.expect("solve nim 3,4,5 --set most=2", value="win", plies=8)
        self.expect("solve nim 3 --set most=2 --set misere=false --weak", value="loss")
