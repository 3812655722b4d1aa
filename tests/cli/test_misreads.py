"""What people paste is read as they meant it, or refused with the cause. It is never another puzzle."""
import json

from harness import ProgramTest

ENGLISH = ["  ooo", "  ooo", "ooooooo", "ooo*ooo", "ooooooo", "  ooo", "  ooo"]
KLOTSKI = "BAAC\nBAAC\nDEEF\nDGHF\nI..J\n"
LOT = ["..B...", "..B...", "AAB...", "......", "...x..", "..x..."]


class MisreadTest(ProgramTest):
    def listed(self, command, text, field, exit=0):
        run = self.ramify([*command.split(), "--file", self.write("list.txt", text), "--json"], exit)
        self.notes = run.stderr
        return [json.loads(line).get(field) for line in run.stdout.splitlines()]

    def at(self, text):
        return "@" + self.write("one.txt", text)


class Lists(MisreadTest):
    def test_numbering_quotes_and_empty_cells_are_no_part_of_an_item(self):
        for text in ("1. 1,2,3\n2. 2,2\n", "11) 1 2 3\n12) 2 2\n", 'Piles\n"1,2,3"\n"2,2",,\n',
                     "p1,p2,p3\n1,2,3\n2,2,\n,,\n", '```\n"1","2","3"\n"2","2"\n```\n'):
            self.assertEqual(self.listed("moves nim", text, "position"), ["(1,2,3)", "(2,2)"], text)
        self.assertEqual(self.listed("solve pocket", "1. R U\n2. F\n", "length"), [2, 1])
        self.assertEqual(self.listed("expr", "Homework 3\n1. (2+3)*4\n2. (1+2)*3\n3. -4*5\n", "value"),
                         ["20", "9", "-20"])

    def test_an_index_is_left_out_with_a_note(self):
        for text in ("1\t3,5,7\n2\t2,2\n", "1 - 3 5 7\n2 - 2 2\n"):
            self.assertEqual(self.listed("moves nim", text, "position"), ["(3,5,7)", "(2,2)"])
            self.assertIn("index", self.notes)
        for text in ("1 3 5\n2 2 2\n", "1, 3 , 5\n2, 2, 2\n", "1 , 3 , 5\n2 , 2 , 2\n"):
            self.assertEqual(self.listed("moves nim", text, "position"), ["(1,3,5)", "(2,2,2)"])
        self.assertEqual(self.listed("moves tiles", "1 2;3 0\n2 3;1 0\n", "position"), ["1 2 / 3 0", "2 3 / 1 0"])
        self.assertEqual(self.listed("moves connect4", "1 4453\n2 4454\n", "position"),
                         self.listed("moves connect4", "4453\n4454\n", "position"))

    def test_a_score_is_left_out_with_a_note(self):
        self.assertEqual(self.listed("moves connect4", "445 3\n446 -2\n", "mover"), ["B", "B"])
        self.assertIn("score", self.notes)

    def test_a_slip_is_no_title(self):
        self.assertEqual(self.listed("expr", "price * * 2\n1+2\n", "value", exit=2), [None, "3"])
        self.assertEqual(self.listed("moves nim", "NaN,3,5\n2,2\n", "position", exit=2), [None, "(2,2)"])

    def test_two_divisions_are_no_comment(self):
        self.assertEqual(self.listed("expr", "// 8 2 2\n", "value"), ["2"])

    def test_a_title_above_one_position(self):
        self.expect(["moves", "nim", self.at("Piles\n1,3,5\n")], position="(1,3,5)")
        self.expect(["solve", "klotski", self.at("Easy\n" + KLOTSKI)], length=81)

    def test_two_positions_are_not_one(self):
        self.refuse(["solve", "jugs", self.at("3,5\n4,9\n")], "--file")
        self.refuse(["expr", self.at("(2+3)\n(4*5)\n")], "--file")
        self.expect(["expr", self.at("(2+3)\n-(4*5)\n")], value="-15")
        self.expect(["moves", "nim", self.at("1\n3\n5\n")], position="(1,3,5)")

    def test_amounts(self):
        self.refuse(["solve", "nim", "2\t2,2"], "ambiguous")
        self.refuse(["solve", "nim", "1 -3 - 5"], "pile 2")
        self.expect("solve hanoi 3,", length=7)


class Pictures(MisreadTest):
    def test_rows_that_touch_are_one_position(self):
        self.assertEqual(self.listed("solve brainvita", "The cross\n" + "\n".join(ENGLISH), "length"), [31])
        self.assertEqual(self.listed("solve klotski", "Classic\n" + KLOTSKI, "title"), ["Classic"])
        self.assertEqual(self.listed("moves tictactoe", "X.O\n.X.\n...\n\nXO.......\n", "position"),
                         ["X.O.X....", "XO......."])
        self.assertEqual(self.listed("moves connect4", ".......\n...O...\n...X...\n", "mover"), ["A"])

    def test_pegs_from_a_spreadsheet_or_a_web_page(self):
        for separator in "\t,;":
            cells = "\n".join(separator.join(mark.strip() for mark in row) for row in ENGLISH)
            self.expect(["solve", "brainvita", self.at(cells)], length=31)
        self.expect(["solve", "brainvita", self.at("\n\n".join(ENGLISH))], length=31)
        self.expect("verify brainvita --moves D2–D4", valid=True)

    def test_klotski(self):
        for layout in ("B,A,A,C/B,A,A,C/D,E,E,F/D,G,H,F/I,.,.,J", "BAAC/BAAC/DEEF/DGHF/I__J"):
            self.expect(["solve", "klotski", layout], length=81)
        self.assertEqual(self.listed("solve klotski", "bAAe\ncAAd\nfggh\ni..j\n", "length"),
                         [self.answer("solve klotski bAAe/cAAd/fggh/i..j")["length"]])
        self.refuse(["solve", "klotski", self.at("bcdex\nfAAg\nhAAi\nj..k\n")], "row 2")
        self.refuse("solve klotski BAAC/BAAC/DEEF/DGHF/I??J", "row 5, column 2")
        self.refuse("solve klotski BAAC/BAAC/DEEF/DGHF/I00J", "no empty square")
        self.refuse("solve klotski BAAC/BAAC/DEEF/DGHF/G..J", "block G is in two pieces")

    def test_a_faulty_row_does_not_make_a_smaller_board(self):
        for row, fault in ((0, "1. ..B..."), (4, "------"), (5, "..?...")):
            self.refuse(["solve", "rushhour", self.at("\n".join([*LOT[:row], fault, *LOT[row + 1:]]))], "holds")
        self.expect(["solve", "rushhour", self.at("..B...\n..B...\nAAB...\n……\n……\n……\n")], length=2)
        self.assertEqual(self.listed("solve tiles", "1 2 3\n0 4 5\n7 8 8\n", "status", exit=2), ["error"])

    def test_a_size_line_gives_no_width(self):
        tiles = " ".join(map(str, [*range(1, 16), 0]))
        self.refuse(["solve", "tiles", "2x8\n" + tiles], "--set width")
        self.refuse(["solve", "tiles", "2x8\n" + tiles, "--set", "width=4"], "2 by 8")

    def test_an_unreadable_level_is_reported(self):
        level = "#####\n#@$.#\n#####\n"
        self.assertEqual(self.listed("solve sokoban", "\n".join([level, level.replace("#", "X"), level]), "status", 2),
                         ["solved", "error", "solved"])


class Output(ProgramTest):
    def test_a_label_cannot_drive_the_terminal(self):
        self.write("p.rules", 'puzzle p\nstate x : 0..1 = 0\nmove m():\n say "a\x1b[2J\x07"\n x = 1\ngoal x == 1')
        for verb in ("solve", "moves", "analyze", "tree"):
            self.assertNotRegex(self.ramify([verb, "p.rules"]).stdout, "[\x1b\x07]")
        self.expect("solve p.rules", moves=["a\x1b[2J\x07"])

    def test_a_count_is_up_to_symmetry_only_if_there_is_one(self):
        self.assertNotIn("up to symmetry", self.ramify("count pocket --depth 2 --fold").stdout)
        self.assertIn("765 positions up to symmetry", self.ramify("count tictactoe --fold").stdout)
