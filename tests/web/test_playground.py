"""The playground and the pages that it saves, as a user meets them."""
import base64
import functools
import http.server
import json
import threading
import time
import zlib
from xml.etree import ElementTree

from browser import Browser, Firefox
from harness import ROOT, ProgramTest
from test_formats import AWKWARD, awkward_rules

WEB = ROOT / "build" / "web"
PACK = "; One\n#######\n#@-$-.#\n#######\n\n; Two\n#####\n#@$.#\n#####\n"


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.asked.append(self.path)


class Served(ProgramTest):
    kind = Browser

    @classmethod
    def setUpClass(cls):
        files = functools.partial(Files, directory=WEB)
        cls.server = cls.enterClassContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), files))
        cls.server.asked = []
        threading.Thread(target=cls.server.serve_forever, daemon=True).start()
        cls.addClassCleanup(cls.server.shutdown)
        cls.browser = cls.enterClassContext(cls.kind())

    def open(self, model=None, **state):
        """With a state, by a link such as the page makes."""
        if model:
            state["rules"] = self.ramify(["list", model]).stdout
        link = base64.urlsafe_b64encode(zlib.compress(json.dumps(state).encode())).decode() if state else ""
        self.browser.open(f"http://127.0.0.1:{self.server.server_port}/#{link}")

    def play(self, model=None, **state):
        self.open(model, **state)
        self.browser.wait(".moves button")

    def tab(self, name):
        self.browser.choose(f"nav [data-tab={name}]")

    def played(self, moves):
        self.assertEqual(self.browser.wait(".line", moves).partition(": ")[2], moves)

    def first_game(self):
        self.play()
        self.browser.tap(self.browser.square(1, 1))
        self.played("b2, a3")
        self.tab("solve")
        self.browser.wait(".answer", "draw")


class InFirefox(Served):
    kind = Firefox

    def test_it_plays_solves_and_draws(self):
        self.first_game()
        self.tab("tree")
        self.browser.wait("#tree .caption", "The thick line is best play")


class InChromium(Served):
    def setUp(self):
        super().setUp()
        self.browser.use_phone(False)
        self.browser.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])

    def downloaded(self, name):
        deadline = time.monotonic() + 60
        while not (self.folder / name).exists() and time.monotonic() < deadline:
            time.sleep(0.02)
        return self.folder / name

    def drop(self, name, content):
        self.browser.run("const dataTransfer = new DataTransfer();"
                         "dataTransfer.items.add(new File([new Uint8Array(arguments[1])], arguments[0]));"
                         "document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}))",
                         name, list(content))

    def test_a_first_game_a_reload_and_a_link(self):
        self.first_game()
        self.tab("play")
        self.browser.click("#hint")
        self.browser.wait(".outlook", "Hint: ")
        self.browser.tap(self.browser.square(2, 2), times=2)
        self.played("b2, a3, c1, c3")
        self.browser.reload()
        self.played("b2, a3, c1, c3")
        self.browser.click("#share")
        self.browser.wait("#notice", "holds the rules")
        self.browser.open(self.browser.run("return location.href"))
        self.played("b2, a3, c1, c3")
        self.browser.click("#undo")
        self.browser.click("#values")
        self.browser.wait(".moves button", "b1draw")
        self.assertEqual(len(self.browser.pieces()), 2)

    def test_the_editor_colours_and_underlines_and_parameters_are_fields(self):
        self.play("jugs", tab="play")
        self.assertIn("puzzle", self.browser.texts(".cm-line span"))
        self.tab("solve")
        self.browser.wait(".answer", "Solved in 6 moves: proved")
        self.browser.type("[name=target]", "0")
        self.browser.wait(".answer", "Unsolvable")
        self.browser.click(".cm-line", 2)
        self.browser.press("Home", *"oops ")
        self.assertEqual(self.browser.wait(".cm-lintRange-error"), "oops")
        self.browser.wait("#fault", "rules:3:1: error")
        self.browser.reload()
        self.browser.wait(".cm-line", "oops ")
        self.assertEqual(self.browser.run("return document.querySelector('[name=target]').value"), "40")

    def test_every_model_of_the_catalog_has_a_board_and_moves(self):
        self.play()
        for model in self.answer("list")["models"]:
            with self.subTest(model["name"]):
                self.browser.run("catalog.value = arguments[0]; catalog.onchange()", model["name"])
                self.browser.wait(".about", model["description"].split("\n")[0])
                self.browser.wait(".moves button")
                self.assertTrue(self.browser.run("return document.querySelector('.board').getBBox().width"))

    def test_moves_by_mouse_and_keys(self):
        square = self.browser.square
        self.play("rushhour")
        self.browser.drag((square(0, 0), square(2, 0)))
        self.played("B+2")
        self.browser.tap(square(3, 0))
        self.browser.press("Left")
        self.played("B+2, B-1")
        self.browser.press("Left")
        self.played("B+2, B-1, B-1")
        self.play("tiles")
        self.browser.press("Down")
        self.played("5")
        self.play("sokoban", settings={"level": "#######\n#@-$-.#\n#######"})
        self.browser.press("Right", "Right")
        self.played("d2-e2")
        self.browser.press("Right")
        self.browser.wait(".status", "Solved in 2 moves")
        self.play("nim", match={"side": "both"})
        self.browser.click(".pieces [data-square='28']")
        self.played("take 3 from pile 4")
        self.play("tictactoe", match={"side": "both"})
        self.browser.press("Down", "Down", "Right", "Enter")
        self.played("b2")

    def test_a_phone(self):
        self.browser.use_phone()
        self.play("connect4", settings={"width": "4", "height": "4"})
        self.browser.tap(self.browser.square(3, 0))
        self.browser.wait(".line", "(2): 4, ")
        self.play("hanoi")
        self.browser.drag((self.browser.centre(".pieces [data-text='1']"), (330, self.browser.centre(".board")[1])))
        self.played("1-3")
        for name, ready in ("rules", ".cm-line"), ("solve", ".told"), ("report", ".report dd"), ("tree", "#tree .node"):
            self.tab(name)
            self.browser.wait(ready)
            self.assertFalse(self.browser.overflows(), name)
        scale = "return document.querySelector('#tree .scene').getCTM().a"
        (x, y), before = self.browser.centre("#tree .canvas"), self.browser.run(scale)
        self.browser.drag(((x - 30, y), (x - 90, y)), ((x + 30, y), (x + 90, y)))
        self.assertGreater(self.browser.run(scale), 2 * before)

    def steps(self, pane):
        """What the stepper says, from the first step to the last but one."""
        self.browser.wait(f"#{pane} .told", "The whole tree")
        return self.browser.run("const pane = document.getElementById(arguments[0]);"
                                "const slider = pane.querySelector('[type=range]');"
                                "return Array.from({length: slider.max}, (_, step) => {"
                                "slider.value = step; slider.oninput();"
                                "return pane.querySelector('.told').textContent.trim(); })", pane)

    def test_step_by_step(self):
        self.open("jugs", tab="leaves", leaves={"text": "[[3, 5], [2, 9]]"})
        self.assertEqual(self.steps("leaves")[5:], [
            "One level down: MIN is to move, with α = 3, β = ∞.", "One level down: a leaf, worth 2.",
            "Cut off: α ≥ β above it, so it cannot change the result.", "MIN takes the best of what was read: ≤ 2.",
            "MAX takes the best of what was read: 3."])
        self.browser.choose("#leaves [value=expectimax]")
        self.browser.wait("#leaves .caption", "The value is 5.5")
        self.assertIn("Chance takes the mean, weighted by the probabilities: 4.", self.steps("leaves"))
        for order, written in ("prefix", "* + a b c"), ("infix", "a + b * c"), ("postfix", "a b + c *"):
            self.open("jugs", tab="expression",
                      expression={"text": "(a+b)*c", "variables": "a=1, b=1/2 c=4", "order": order})
            self.assertEqual(self.steps("expression")[-1], written)
        self.assertEqual(self.browser.texts(".traversals dd"), ["* + a b c", "(a + b) * c", "a b + c *", "6"])
        self.browser.choose("#expression .download")
        self.assertEqual(ElementTree.parse(self.downloaded("expression.svg")).getroot()[0].text, "(a + b) * c")
        self.open("toothpicks", tab="tree", tree={"kind": "prune"})
        self.assertEqual(self.steps("tree")[-1], "A takes the best of what was read: 1.")

    def test_a_long_search_shows_progress_and_stops(self):
        self.open("connect4", tab="solve")
        self.browser.wait("footer:not([hidden]) #progress", "positions")
        self.browser.choose("#stop")
        self.browser.wait("#solve .answer", "Stopped.")
        self.browser.run("catalog.value = 'nim'; catalog.onchange()")
        self.browser.wait("#solve .answer", "B wins")

    def test_dropped_files(self):
        self.play()
        self.drop("pack.xsb", PACK.encode("utf-16"))
        self.browser.wait("#levels option", "Level 2: Two")
        self.tab("report")
        self.browser.wait(".report tbody", "Two")
        self.drop("ferry.txt", (ROOT / "tests" / "files" / "imports" / "ferry.txt").read_bytes())
        self.browser.wait("#levels option", "Level 3")
        self.tab("play")
        self.browser.wait(".moves button", "right")
        for count in 1, 2, 3:
            self.browser.press("Right")
            self.browser.wait(".line", f"({count})")
        self.browser.wait(".status", "Solved in 3 moves")
        self.drop("notes.txt", b"Dear diary!\n")
        self.browser.wait("#notice", "notes.txt is neither rules nor a pack")
        self.browser.run("history.back()")
        self.browser.wait(".cm-line", "puzzle sokoban")

    def test_a_link_is_only_data(self):
        self.server.asked.clear()
        self.play(rules=awkward_rules(), tab="play", match={"side": "both", "path": ["x"]}, level={})
        self.assertEqual(self.browser.texts(".moves button :first-child"), AWKWARD)
        for name, ready in ("tree", "#tree .node"), ("report", ".report dd"):
            self.tab(name)
            self.browser.wait(ready)
            self.assertEqual(self.browser.texts("main b, main script"), [])
        self.assertLessEqual(set(self.server.asked),
                             {"/", "/playground.css", "/playground.js", "/ramify.wasm", "/worker.js"})
        self.browser.open(f"http://127.0.0.1:{self.server.server_port}/#eJyr")
        self.browser.wait("#notice", "damaged")

    def test_a_saved_page_plays_offline(self):
        self.play("nim", settings={"piles": "1 2"}, match={"side": "B"})
        self.browser.click("#save")
        self.browser.open(self.downloaded("nim.html"))
        self.played("take 2 from pile 2")
        self.browser.click(".moves button")
        self.browser.wait(".status", "You lose")

    def test_the_program_writes_the_same_page(self):
        self.ramify(["play", self.write("awkward.rules", awkward_rules()), "-o", "awkward.html"],
                    env={"RAMIFY_WEB": str(WEB)})
        self.browser.open(self.folder / "awkward.html")
        self.browser.wait(".moves button")
        self.assertEqual(self.browser.texts(".moves button :first-child"), AWKWARD)
        self.ramify("play hanoi 2 --after 1-2 -o hanoi.html", env={"RAMIFY_WEB": str(WEB)})
        self.browser.open(self.folder / "hanoi.html")
        self.browser.wait(".moves button")
        self.browser.click("#hint")
        self.browser.wait(".outlook", "Hint: 1-3 (the best way from here takes 2 moves)")
        self.browser.click(".moves button")
        line = self.browser.wait(".line", "(1)")
        self.browser.reload()
        self.browser.wait(".line", line)
