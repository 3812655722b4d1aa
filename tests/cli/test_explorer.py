"""The explorer, used with mouse and keyboard in a real browser."""
from browser import Browser
from harness import ProgramTest
from test_formats import AWKWARD, awkward_rules


class Explorer(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(Browser())

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def open(self, arguments, exit=0):
        answer = self.answer(f"tree {arguments} -o page.html", exit)
        self.browser.open(self.folder / "page.html")
        return answer

    def status(self):
        return self.browser.texts("#status")[0]

    def nodes(self):
        return len(self.browser.texts(".node"))

    def view(self):
        return self.browser.run("const m = document.getElementById('scene').getCTM(); return [m.e, m.a]")

    def test_all_of_tic_tac_toe(self):
        answer = self.open("tictactoe")
        self.assertEqual((answer["positions"], answer["complete"]), (5478, True))
        self.assertLess((self.folder / "page.html").stat().st_size, 1e6)
        self.browser.click(".node .shape", 5)
        self.assertEqual(self.nodes(), 1 + 9 + 8)
        # After the centre, a corner holds the draw and a side loses.
        self.assertEqual(self.browser.texts("#moves button :last-child").count("draw"), 4)
        self.assertIn("b1A wins in 6", self.browser.texts("#moves button"))
        self.browser.click(".selected .shape")
        self.assertEqual(self.nodes(), 1 + 9)

        self.browser.click("#restart")
        self.browser.choose("#side option[value='0']")
        for _ in range(3):
            self.browser.click(".board button")
        self.assertEqual(self.status(), "Game over: B wins.")
        self.browser.click("#back")
        self.assertEqual(self.status(), "A to move. With best play: draw.")
        self.assertEqual(self.browser.texts("#line"), ["Moves so far (4): a3, b2, b3, c3"])

    def test_keyboard_pan_zoom_and_theme(self):
        self.open("toothpicks 6")
        self.browser.press("Down", "Right", "Enter", "Down")
        self.assertEqual(self.browser.texts("#position") + self.browser.texts("#line"), ["3", "Moves so far (2): 2, 1"])
        self.browser.press("Up", "Enter")
        self.assertEqual(self.nodes(), 4)
        self.browser.press("Home", "n", "n", "n", "n")
        self.assertEqual(self.status(), "Game over: A wins.")

        x, scale = self.view()
        self.browser.click(".selected .shape", drag=50)
        self.assertAlmostEqual(self.view()[0], x + 50, 2)
        self.browser.press("+")
        self.assertGreater(self.view()[1], scale)
        background = "return getComputedStyle(document.body).backgroundColor"
        before = self.browser.run(background)
        self.browser.click("#theme")
        self.assertNotEqual(self.browser.run(background), before)

    def test_stepping_through_a_puzzle(self):
        self.open("bridge")
        self.assertIn("goal costs 17", self.status())
        self.browser.press(*"nnnn")
        self.browser.click("#best")
        self.assertEqual(self.status(), "This is a goal.")

    def test_a_large_space_keeps_its_solution(self):
        self.assertFalse(self.open("tiles 1,2,3,4,0,5,7,8,6 --depth 1")["complete"])
        self.assertIn("only a part", self.browser.texts("#about")[0])
        self.browser.press("n", "n")
        self.assertEqual(self.status(), "This is a goal.")

    def test_unknown_values_are_not_guessed(self):
        self.open("hex --set size=7 --depth 1 --time 0.05s", exit=3)
        self.assertIn("not known", self.status())

    def test_text_stays_text(self):
        self.open(self.write("awkward.rules", awkward_rules()))
        self.assertEqual(self.browser.texts("#moves button :first-child"), AWKWARD)
