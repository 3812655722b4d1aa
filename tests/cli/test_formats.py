"""Each format is read back by a reader of its own. Text from a rules file must come through as text."""
import json
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from harness import ProgramTest

AWKWARD = ['<b>&"x"</b>', "]},%$#_^~{[", "\\N\\input{x}\\", "é→字", "</script><!--", "{{data}}"]
SVG = "{http://www.w3.org/2000/svg}"


def awkward_rules():
    labels = ", ".join(json.dumps(label, ensure_ascii=False) for label in AWKWARD)
    return f"""game awkward
const label = [{labels}]
board grid(2, 1)
state taken : cells = {{}}
move pick(i in indices(label)) if taken == {{}}:
    say "{{label[i]}}"
    taken = {{cell(i % 2, 0)}}
show "&" on taken
show "<%>"
"""


def texts_of(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(SVG + "text")]


def read_efg(text):
    """The tree of a file, by the grammar in Gambit's manual: a leaf is its payoffs, else (player, {action: child})."""
    tokens = iter(re.findall(r'"(?:\\"|[^"])*"|[{}]|[^\s{}"]+', text))
    names, information_sets, outcomes = set(), set(), {}

    def label(token):
        assert re.fullmatch(r'"([!-~]+( [!-~]+)*)?"', token), token
        return token[1:-1].replace('\\"', '"')

    def braced():
        assert next(tokens) == "{"
        return list(iter(lambda: next(tokens), "}"))

    def node():
        kind, name = next(tokens), label(next(tokens))
        assert name not in names, name
        names.add(name)
        if kind == "t":
            number, described = int(next(tokens)), (label(next(tokens)), tuple(map(int, braced())))
            assert number > 0 and outcomes.setdefault(number, described) == described
            return described[1]
        player, information_set, _ = int(next(tokens)), int(next(tokens)), label(next(tokens))
        assert kind == "p" and information_set > 0 and (player, information_set) not in information_sets
        information_sets.add((player, information_set))
        actions = list(map(label, braced()))
        assert next(tokens) == "0"
        return player, {action: node() for action in actions}

    assert [next(tokens) for _ in range(3)] == ["EFG", "2", "R"]
    _, players, _ = label(next(tokens)), braced(), label(next(tokens))
    tree = node()
    assert len(players) == 2 and next(tokens, None) is None
    return tree


class Formats(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("awkward.rules", awkward_rules())

    def drawn(self, command, format):
        return self.ramify(f"{command} --format {format}").stdout

    def test_svg_has_the_textbook_shapes(self):
        groups = ElementTree.fromstring(self.drawn("tree toothpicks 6", "svg")).iter(SVG + "g")
        shapes = [group[0].tag.removeprefix(SVG) for group in groups if group.get("class") == "node"]
        self.assertEqual((len(shapes), shapes[:3]), (52, ["rect", "circle", "rect"]))

    def test_svg_keeps_text(self):
        self.assertLessEqual({*AWKWARD, "&", "<%>"}, set(texts_of(self.drawn("tree awkward.rules", "svg"))))

    def test_json_keeps_text(self):
        root = json.loads(self.drawn("tree awkward.rules", "json"))["root"]
        self.assertEqual([child["move"] for child in root["children"]], AWKWARD)

    def test_graphviz_reads_the_dot(self):
        def texts(command):
            run = subprocess.run(["dot", "-Tsvg"], input=self.drawn(command, "dot"), capture_output=True, text=True)
            self.assertEqual((run.returncode, run.stderr), (0, ""), command)
            return [text.strip() for text in texts_of(run.stdout)]
        self.assertLessEqual({*AWKWARD, "&", "<%>"}, set(texts("tree awkward.rules")))
        self.assertEqual(texts("tree toothpicks 3 --graph").count("0"), 2)
        self.assertIn("≥ 11", texts("tree --leaves [[[3,5],[11,900]]] --alpha-beta"))
        self.assertIn("seen", texts("tree jugs"))

    def test_efg(self):
        self.assertEqual(read_efg(self.drawn("tree toothpicks 2", "efg")),
                         (1, {"1": (2, {"1": (1, -1)}), "2": (-1, 1)}))
        self.assertEqual(read_efg(self.drawn("tree toothpicks 6 --depth 1", "efg")),
                         (1, {"1": (1, -1), "2": (-1, 1), "3": (-1, 1)}))
        self.assertEqual(list(read_efg(self.drawn("tree awkward.rules", "efg"))[1]),
                         [label.replace("\\", "/").replace("é→字", "<U+00E9><U+2192><U+5B57>") for label in AWKWARD])
        self.assertEqual(len(read_efg(self.drawn("tree nim 1,2,2", "efg"))[1]), 5)
        for command in "tree jugs", "tree nim 1,2 --graph", "expr 1+2":
            self.refuse(f"{command} -o game.efg", ".efg")
        self.assertFalse((self.folder / "game.efg").exists())

    def test_tex_keeps_text(self):
        text = self.drawn("tree awkward.rules", "tex")
        self.assertNotIn("\\input", text)
        self.assertIn(r"]\textbraceright{},\%\$", text)
        self.refuse("tree connect4 --depth 3 -o big.tex", "limit is 76 nodes")

    @unittest.skipUnless(shutil.which("kpsewhich") and subprocess.getoutput("kpsewhich forest.sty"), "needs TeX")
    def test_tex_compiles(self):
        self.ramify("tree awkward.rules --values -o tree.tex")
        run = subprocess.run(["pdflatex", "-halt-on-error", "tree.tex"], cwd=self.folder, capture_output=True,
                             stdin=subprocess.DEVNULL)
        self.assertEqual(run.returncode, 0, run.stdout[-1000:])

    def test_converters(self):
        for name, start in {"tree.png": b"\x89PNG", "tree.PDF": b"%PDF"}.items():
            self.ramify(f"tree toothpicks 3 -o {name}")
            self.assertEqual((self.folder / name).read_bytes()[:4], start)
        self.assertIn("rsvg-convert", self.ramify("expr 1+2 -o sum.png", exit=4, env={"PATH": "/nowhere"}).stderr)
        without_graphviz = self.ramify("tree toothpicks 3 --graph --format svg", env={"PATH": "/nowhere"}).stdout
        self.assertTrue(any(text.startswith("#") for text in texts_of(without_graphviz)))

    def test_a_failure_keeps_the_old_file(self):
        self.write("old.svg", "old")
        self.refuse("tree tictactoe --depth 9 -o old.svg", "limit")
        self.refuse("tree nim 1 -o tree.bmp", "svg")
        self.refuse("tree nim 1 -o missing/tree.svg", "cannot write")
        self.assertEqual((self.folder / "old.svg").read_text(), "old")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["awkward.rules", "old.svg"])


class Boards(ProgramTest):
    def drawn(self, shows, exit=0):
        self.write("mine.rules", "puzzle mine\nboard picture(\"#..\\n...\")\nstate at : cell = cell(0, 0)\n"
                                 f"move go() if at.x < 2: at += east\ngoal at == cell(2, 0)\n{shows}\n")
        run = self.ramify("tree mine.rules --format svg", exit)
        return run.stderr if exit else run.stdout

    def test_rules_without_a_show_get_their_walls_goal_and_pieces(self):
        shapes = [(element.tag.removeprefix(SVG), element.get("fill"))
                  for element in ElementTree.fromstring(self.drawn("")).find(SVG + "defs").iter()]
        wall, target, disc = ("path", "#4a5361"), ("g", "#0c7a43"), ("circle", "#3678c8")
        self.assertEqual([shapes.count(shape) for shape in (wall, target, disc)], [1, 1, 1])

    def test_a_look_may_depend_on_the_position(self):
        svg = self.drawn('const colours = ["red", "#123abc", "lime"]\nshow "P" on at as "tile {colours[at.x]}"')
        for colour in "#d6402f", "#123abc", "#b3d15f":
            self.assertRegex(svg, f'<rect [^>]*fill="{colour}"')
        self.assertNotIn('r="16.5"', svg)

    def test_a_wrong_look_is_refused_with_its_place(self):
        self.assertRegex(self.drawn('show "P" on at as "disk"', 2), "mine.rules:6:19: error: 'disk' is no shape")
        self.assertIn("mine.rules:6:", self.drawn('show "P" on at as "disc {at}"', 2))
        self.assertIn("no colour", self.drawn('show "P" on at as "#12\\"/><x"', 2))
