"""The explorer and the report, used with mouse, keyboard and touch in a real browser."""
from browser import Browser
from harness import ProgramTest
from test_formats import AWKWARD, awkward_rules

PACK = """\
; Long
#######
#@-$-.#
#######

; Short
#####
#@$.#
#####

; Large
##########
#@-------#
#-$-$-$--#
#--------#
#-$------#
#---....-#
##########
"""


class PageTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def setUp(self):
        super().setUp()
        self.browser.use_phone(False)

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def open(self, arguments, exit=0, verb="tree"):
        run = self.ramify(f"{verb} {arguments} -o page.html --json", exit)
        self.browser.open(self.folder / "page.html")
        return run.stdout

    def status(self):
        return self.browser.texts(".status")[0]

    def played(self):
        return self.browser.texts(".line")[0].partition(": ")[2]

    def nodes(self):
        return len(self.browser.texts(".node"))

    def view(self):
        return self.browser.run("const m = document.querySelector('.scene').getCTM(); return [m.e, m.a]")


class Explorer(PageTest):
    def test_all_of_tic_tac_toe(self):
        self.assertIn('"positions":5478,"complete":true', self.open("tictactoe --time 10m"))
        self.assertLess((self.folder / "page.html").stat().st_size, 1e6)
        self.browser.click(".node .shape", 5)
        self.assertEqual(self.nodes(), 1 + 9 + 8)
        # After the centre, a corner holds the draw and a side loses. The tree and the list agree on how soon.
        self.assertEqual(self.browser.texts(".moves button :last-child").count("draw"), 4)
        self.assertIn("b1A wins in 5 moves", self.browser.texts(".moves button"))
        self.assertEqual(" ".join(self.browser.texts(".verdict")).count("A wins in 5 moves"), 4)
        self.browser.click(".selected .shape")
        self.assertEqual(self.nodes(), 1 + 9)

        self.browser.click("#restart")
        self.browser.choose("#side option[value='0']")
        for column, row in (0, 0), (1, 0), (0, 1):
            self.browser.tap(self.browser.square(column, row))
        self.assertEqual(self.status(), "Game over: B wins.")
        self.browser.click("#back")
        self.assertEqual(self.status(), "A to move. With best play: draw.")
        self.assertEqual(self.played(), "a3, b2, b3, c3")
        self.browser.reload()
        self.assertEqual((self.played(), self.browser.run("return side.value")), ("a3, b2, b3, c3", "0"))

    def test_nobody_moves_for_perfect_play(self):
        self.open("tictactoe")
        self.browser.choose("#side option[value='0']")
        self.browser.click(".selected .shape")
        for key in "Down Up Down Right Left Down Right Right Up Right Down Down Left Down".split():
            self.browser.press(key)
            self.assertNotRegex(self.status(), "B to move|A wins")
        for node in range(1, 8):
            self.browser.run("document.querySelectorAll('.node')[arguments[0]].dispatchEvent(new Event('click'))", node)
            self.assertNotRegex(self.status(), "B to move|A wins")

    def test_a_double_click_is_one_move(self):
        self.open("connect4 --set width=4 --set height=4 --depth 4")
        self.browser.tap(self.browser.square(1, 0), times=2)
        self.assertEqual((self.played(), self.browser.pieces()), ("2", [("X", "b1")]))
        self.browser.click(".moves button", times=2)
        self.assertEqual(len(self.browser.pieces()), 2)

    def test_a_column_takes_the_disc_and_the_page_says_how_to_go_on(self):
        self.open("connect4 --depth 2 --time 0.2s", exit=3)
        self.browser.tap(self.browser.square(2, 0))
        self.browser.tap(self.browser.square(2, 5))
        self.assertEqual(self.browser.pieces(), [("O", "c2"), ("X", "c1")])
        self.assertIn("ramify play", self.status())

    def test_blocks_keep_their_names_and_the_goal_is_known_off_the_solution(self):
        self.open("klotski --time 10m")
        self.assertIn("81 moves to go", self.status())
        before = dict(self.browser.pieces())
        for _ in range(12):
            self.browser.press("n")
            after = dict(self.browser.pieces())
            moved = [f"{before[name]}-{after[name]}" for name in before if before[name] != after[name]]
            self.assertEqual(moved, self.played().split(", ")[-1:])
            before = after
        self.assertEqual(len(self.browser.texts(".last-move path")), 1)
        self.browser.click("#restart")
        self.browser.tap(self.browser.square(0, 4))
        self.assertEqual(self.browser.texts(".moves button:not([hidden]) :first-child"), ["a1-b1", "a1-c1"])
        self.browser.tap(self.browser.square(2, 4))
        self.browser.drag((self.browser.square(0, 2), self.browser.square(0, 3)))
        self.assertEqual(self.played(), "a1-c1, a3-a2")
        length = self.answer(["solve", "klotski", "--after", self.played()])["length"]
        self.assertEqual(self.status(), f"With best play: {length} moves to go.")

    def test_keyboard_pan_zoom_and_theme(self):
        self.open("toothpicks 6")
        self.browser.press("Down", "Right", "Enter", "Down")
        self.assertEqual((self.browser.pieces()[-1][0], self.played()), ("3", "2, 1"))
        self.browser.press("Up", "Enter")
        self.assertEqual(self.nodes(), 4)
        self.browser.press("Home", "n", "n", "n", "n")
        self.assertEqual(self.status(), "Game over: A wins.")

        x, scale = self.view()
        start = self.browser.centre(".selected .shape")
        self.browser.drag((start, (start[0] + 50, start[1])))
        self.assertAlmostEqual(self.view()[0], x + 50, 2)
        self.browser.press("+")
        self.assertGreater(self.view()[1], scale)
        background = "return getComputedStyle(document.body).backgroundColor"
        before = self.browser.run(background)
        self.browser.click("#theme")
        self.assertNotEqual(self.browser.run(background), before)

    def test_a_phone_pinches_the_tree(self):
        self.browser.use_phone()
        for arguments in "tictactoe", "tictactoe --alpha-beta --depth 2":
            self.open(arguments)
            self.assertFalse(self.browser.overflows())
            (x, y), scale = self.browser.centre(".canvas"), self.view()[1]
            self.browser.drag(((x - 30, y), (x - 90, y)), ((x + 30, y), (x + 90, y)))
            self.assertGreater(self.view()[1], 2 * scale)

    def test_stepping_through_a_puzzle(self):
        self.open("bridge")
        self.assertIn("cost 17 to go", self.status())
        self.browser.press(*"nnnn")
        self.browser.click("#best")
        self.assertEqual(self.status(), "This is a goal.")

    def test_a_large_space_keeps_its_solution(self):
        self.assertIn('"complete":false', self.open("tiles 1,2,3,4,0,5,7,8,6 --depth 1"))
        self.assertIn("only a part", self.browser.texts(".about")[0])
        self.browser.press("n", "n")
        self.assertEqual(self.status(), "This is a goal.")

    def test_unknown_values_are_not_guessed(self):
        self.open("hex --set size=7 --depth 1 --time 0.05s", exit=3)
        self.assertIn("not known", self.status())

    def test_text_stays_text(self):
        self.open(self.write("awkward.rules", awkward_rules()))
        self.assertEqual(self.browser.texts(".moves button :first-child"), AWKWARD)
        self.browser.click(".moves button")
        self.assertEqual((self.browser.pieces(), self.browser.texts(".caption")), ([("&", "a1")], ["<%>"]))


class Report(PageTest):
    def test_a_pack(self):
        self.browser.use_phone()
        self.open(f"sokoban --file {self.write('pack.xsb', PACK)} --depth 6", exit=3, verb="analyze")
        self.assertFalse(self.browser.overflows())
        for order in ["Short", "Long", "Large"], ["Long", "Short", "Large"]:
            self.browser.choose("thead th:nth-child(3) button")
            self.assertEqual(self.browser.texts("tbody th"), order)
        self.browser.choose("#row1 [title='Last step']")
        self.assertEqual(self.browser.texts("#row1 .told"), ["Move 2 of 2: e2-f2"])
        self.assertEqual(self.browser.pieces("#row1"), [("", "f2"), ("@", "e2")])
        page = self.browser.texts("article")[0]
        self.assertIn("longest of the shortest solutions", page)
        self.assertNotIn("walk (line", page)
        self.assertRegex(self.browser.texts("#row3 dl")[0],
                         r"at least [\d,]+\nSearched6 moves .*\nSolution.*at least \d")
