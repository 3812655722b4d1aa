"""twsearch's .tws files. The known answers are twsearch's own."""
import json

from harness import ROOT, ProgramTest

RINGS = (ROOT / "tests" / "files" / "imports" / "rings.tws").read_text(encoding="utf-8")
ALL = [1, 6, 18, 54, 162, 486, 1281, 1780, 988, 233, 29, 2]
SCRAMBLE = "L R2 L' R L2 R' L R L R2 L"


class Tws(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("rings.tws", RINGS)

    def test_metrics_and_moves(self):
        self.expect("count rings.tws", by_depth=ALL)
        self.expect("count rings.tws --set metric=quarter",
                    by_depth=[1, 4, 10, 24, 58, 140, 334, 710, 1158, 1270, 834, 343, 123, 29, 2])
        self.expect("count rings.tws --set moves=L2,R", by_depth=[1, 4, 6, 12, 18, 36, 45, 48, 40, 16, 9, 4, 1])
        self.refuse("count rings.tws --set moves=L,Q", "no move 'Q'")
        self.refuse("count rings.tws --set metric=slice", "half or quarter")

    def test_scrambles(self):
        answer = self.expect(["solve", "rings.tws", SCRAMBLE], length=7, optimal=True)
        self.expect(["solve", "rings.tws", SCRAMBLE + " " + " ".join(answer["moves"])], length=0)
        self.expect(["solve", "rings.tws", answer["positions"][2]], length=5)
        self.expect(["solve", "rings.tws", "L3, R2’"], moves=["R2", "L"])
        self.expect("verify rings.tws R2 --set metric=quarter --moves R2", complete=True)
        self.expect("solve rings.tws L --set moves=R", 1, status="unsolvable")
        self.refuse("solve rings.tws 'L U'", "move 2", "'U'")

    def test_like_pieces_and_free_orientations(self):
        self.write("like", RINGS.replace("1 2 3 4 5 6 7\n0 0 0 0 0 0 0", "1 1 3 3 5 6 6\n? ? 0 0 0 1 0"))
        self.expect("count like", by_depth=[1, 6, 18, 54, 153, 360, 548, 112, 8])
        self.expect(["solve", "like", "L R2 L' R L2 R' L R"], length=6, optimal=True)

    def test_illegal_positions(self):
        self.write("p.tws", RINGS + "Illegal TILE 1 5 6\n")
        self.expect("count p.tws", by_depth=[1, 6, 16, 42, 104, 246, 567, 902, 1110, 504, 91, 10, 1])
        self.refuse(["solve", "p.tws", "R L'"], "move 2", "Illegal")

    def test_sequences_are_moves_and_aliases_and_rotations_are_not(self):
        self.write("p.tws", RINGS + "MoveAlias B A\nMoveSequence S L R'\nMoveAlias A L2\n"
                                    "Move y\nTILE\n7 6 5 4 3 2 1\nEnd\n")
        self.expect("count p.tws", by_depth=[1, 12, 59, 209, 700, 1726, 1886, 408, 39])
        self.expect(["solve", "p.tws", "B y R y y R' y"], moves=["L2"])
        self.expect("solve p.tws y --set moves=L,R,y", moves=["y"])

    def test_the_form_that_counts_from_0(self):
        self.write("p.tws", "Set TILE 7 2\nStartState\nEnd\n"
                            "MoveTransformation L\nTILE\n1 2 3 0 4 5 6\n1 0 0 1 0 0 0\nEnd\n"
                            "MoveTransformation R\nTILE\n0 1 2 4 5 6 3\nEnd\n")
        self.assertEqual(*(self.answer(["solve", name, SCRAMBLE])["positions"][0] for name in ("p.tws", "rings.tws")))

    def test_scramble_files(self):
        self.write("a.scr", "# Three\nScrambleAlg long\n" + SCRAMBLE.replace("R' ", "R'\n") + "\nEnd\n\n"
                            "Scramble turned\nTILE\n1 2 3 5 6 7 4\nEnd\nScrambleState same\nTILE\n0 1 2 3 4 5 6\nEnd\n")
        self.write("b.txt", f"{SCRAMBLE}\nR\n\nL L'\n")
        for name in ("a.scr", "b.txt"):
            rows = self.ramify(f"solve rings.tws --file {name} --json").stdout.splitlines()
            self.assertEqual([json.loads(row)["length"] for row in rows], [7, 1, 0])
        self.write("c.scr", "Scramble twice\nTILE\n1 1 3 4 5 6 7\nEnd\n")
        self.refuse("solve rings.tws @c.scr", "other pieces")

    def test_errors_name_the_line(self):
        for old, new, line, cause in (("2 3 4 1 5 6 7", "2 3 4 1 5 6", 13, "7 pieces"),
                                      ("2 3 4 1 5 6 7", "2 3 4 4 5 6 7", 11, "each piece"),
                                      ("1 1 0 0 0 0 0", "1 2 0 0 0 0 0", 14, "from 0 to 1"),
                                      ("Move R\nTILE", "Move R\nTILES", 18, "no set 'TILES'"),
                                      ("Move R", "Mvoe R", 17, "did you mean 'Move'"),
                                      ("7 4\nEnd", "7 4", 17, "no 'End'"),
                                      ("Move R", "MoveAlias A Q\nMove R", 17, "no move 'Q'"),
                                      ("TILE 7 2", "TILE 700 2", 3, "from 1 to 255")):
            self.write("p.tws", RINGS.replace(old, new))
            self.refuse("count p.tws", f"p.tws:{line}:", cause)
