"""Files as people save them give the same answers."""
import json

from harness import ROOT, ProgramTest


def variants(text):
    yield "CRLF", text.replace("\n", "\r\n").encode()
    yield "CRLF twice over", text.replace("\n", "\r\r\n").encode()
    yield "CR", text.replace("\n", "\r").encode()
    yield "byte-order mark", text.encode("utf-8-sig")
    yield "UTF-16 from Notepad", text.replace("\n", "\r\n").encode("utf-16")
    yield "UTF-16, big-endian", b"\xfe\xff" + text.encode("utf-16-be")
    yield "UTF-16 without a mark", text.encode("utf-16-le")
    yield "Windows-1252", text.encode("cp1252")
    yield "trailing spaces", text.replace("\n", "  \n").encode()
    yield "no-break spaces", text.replace(" ", "\u00a0").encode()
    yield "blank lines around", f"\n\n{text}\n \n".encode()
    yield "no final newline", text.rstrip("\n").encode()


class Files(ProgramTest):
    def test_rules(self):
        text = "# Solitaire à la française\n" + (ROOT / "tests/files/rules/pegs_by_flags.rules").read_text()
        for name, content in [*variants(text), ("tabs", text.replace("\n    ", "\n\t").encode())]:
            with self.subTest(name):
                self.expect(["count", self.write("p.rules", content), "--depth", "3"], by_depth=[1, 4, 12, 60])

    def test_a_tab_in_a_picture_is_refused(self):
        self.refuse(["check", self.write("p.rules", 'puzzle p\nboard picture("""\noo\n\to\n""")\ngoal true')], "row 2",
                    "tab")

    def plies(self, content, exit=0):
        output = self.ramify(["solve", "nim", "--file", self.write("list.txt", content), "--json"], exit).stdout
        return [json.loads(line).get("plies") for line in output.splitlines()]

    def test_lists(self):
        text = "Positions préférées\n1, 2, 2\n\n# a comment\n1 3 5 7\n"
        for name, content in [*variants(text), ("tabs", text.replace("1 3 5 7", "1\t3\t5\t7").encode())]:
            with self.subTest(name):
                self.assertEqual(self.plies(content), [4, 15])

    def test_a_bad_line_is_reported_and_the_rest_run(self):
        self.assertEqual(self.plies("1,x\n1,2,2\nsome words\n1,3,5,7\n", exit=2), [None, 4, None, 15])
        self.refuse("solve nim --file list.txt", "list.txt:1", "list.txt:3")

    def statuses(self, model, text):
        output = self.ramify(["solve", model, "--file", self.write("list.txt", text), "--json"], exit=2).stdout
        return [json.loads(line)["status"] for line in output.splitlines()]

    def test_a_faulty_entry_is_not_taken_for_a_title(self):
        board = "ooBoCCooBoooAABoooDDDooEoooooEoooooE"
        self.assertEqual(self.statuses("rushhour", f"{board}\n\n{board[6:18]}\n\n{board.lower()[1:]}\n"),
                         ["solved", "error", "error"])
        self.assertEqual(self.statuses("pocket", "RUFQ U\nR U\n"), ["error", "solved"])

    def test_a_difference_is_not_two_leaves(self):
        self.refuse("tree --leaves [[3-5],[2,9]]", "column 4")
        self.expect("tree --leaves '[[3 -5],[2,-9]]' --alpha-beta", value=-5)
