"""ramify.mjs in Node gives the program's answers."""
import gzip
import json
import subprocess
from pathlib import Path

from harness import ROOT, ProgramTest

WEB = ROOT / "build" / "web"
# The rest are quick as they are.
SMALLER = {"connect4": {"width": 4, "height": 4}, "kalah": {"pits": 3, "seeds": 2}, "quixo": {"size": 3},
           "pig": {"target": 12}, "polyominoes": {"width": 20, "height": 3}}
STARTS = {"cube": "R U F'", "pocket": "R U F' R2 U"}
# Among equal answers the pick is free, and so is the effort.
FREE = {"stats", "assumes", "moves", "best", "positions", "turns", "lurd"}


def read(line):
    """A bound on an error is worked out in long double, whose width differs between machines."""
    return json.loads(line, parse_float=lambda digits: round(float(digits), 14))


class Module(ProgramTest):
    def in_node(self, *questions):
        run = subprocess.run(["node", Path(__file__).with_name("ask.js"), WEB / "ramify.mjs"], text=True, check=True,
                             input=json.dumps(questions), stdout=subprocess.PIPE, timeout=900)
        return [read(line) for line in run.stdout.splitlines()]

    def natively(self, model, parameters, start, verb, options):
        flags = [f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
                 for name, value in options.items()]
        settings = [f"--set={name}={json.dumps(value)}" for name, value in parameters.items()]
        return read(self.ramify([verb, model, *start.values(), *settings, *flags, "--json"]).stdout)

    def agree(self, questions, free):
        answers = self.in_node(*questions)
        self.assertEqual(len(answers), len(questions))
        for question, answer in zip(questions, answers):
            with self.subTest(question):
                native = self.natively(*question)
                self.assertEqual({name: value for name, value in answer.items() if name not in free},
                                 {name: value for name, value in native.items() if name not in free})
        return answers

    def catalog(self, verb, **options):
        return [[name, SMALLER.get(name, {}), {"position": STARTS[name]} if name in STARTS else {}, verb, options]
                for name in (model["name"] for model in self.answer("list")["models"])]

    def test_the_catalog_is_solved_alike(self):
        questions = self.catalog("solve")
        for (model, parameters, start, *_), answer in zip(questions, self.agree(questions, FREE)):
            if "length" in answer:
                replayed = self.natively(model, parameters, start, "verify", {"moves": ", ".join(answer["moves"])})
                self.assertTrue(replayed["complete"])

    def test_the_catalog_has_the_same_moves_counts_and_trees(self):
        self.agree(self.catalog("moves") + self.catalog("count", depth=3) + self.catalog("tree", depth=1), {"stats"})

    def test_reports_and_numbers_past_32_bits(self):
        self.agree([[model, parameters, {}, verb, options] for model, parameters, verb, options in (
            ("tictactoe", {}, "analyze", {}), ("toothpicks", {"size": 90}, "analyze", {}),
            ("klotski", {}, "analyze", {}),
            ("pig", {"target": 8}, "analyze", {}), ("nim", {"piles": [3, 4, 5]}, "solve", {"each": True}),
            ("bridge", {"minutes": [1, 2, 5, 10 ** 10]}, "analyze", {}), ("brainvita", {}, "count", {"depth": 8}),
            ("coins", {"worth": [10 ** 8, 7, 3, 1]}, "solve", {"line": True}))], {"stats"})

    def test_text_in_any_language(self):
        ferry = (ROOT / "tests" / "files" / "imports" / "ferry.txt").read_text(encoding="utf-8")
        own = "puzzle steps\nparam goal_at = 3\nstate n : 0..9 = 0\nmove up() if n < 9: n += 1\ngoal n == goal_at\n"
        lengths = self.in_node([ferry, {}, {"position": "2"}, "solve", {}],
                               [own, {"goal_at": 7}, {"after": "up()"}, "solve", {}])
        self.assertEqual([answer["length"] for answer in lengths], [13, 6])

    def test_errors_and_budgets(self):
        typo, name, option, memory, time, after = self.in_node(
            ["puzzle p\nstate n : 0..3 = 0\ngoal m == 1\n", {}, {}, "solve", {}], ["jug", {}, {}, "solve", {}],
            ["jugs", {}, {}, "solve", {"tim": 1}], ["brainvita", {}, {}, "count", {"memory": "1M"}],
            ["connect4", {}, {}, "solve", {"time": "0.1s"}], ["jugs", {}, {}, "tree", {"format": "svg"}])
        self.assertEqual((typo["name"], typo["line"], typo["column"]), ("InputError", 3, 6))
        self.assertIn("'jugs'", name["message"])
        self.assertIn("'time'", option["message"])
        self.assertEqual([memory["reason"], time["status"]], ["the memory budget ran out", "stopped"])
        self.assertIn("<svg", after["text"])

    def test_it_is_small(self):
        sizes = [len(gzip.compress((WEB / name).read_bytes())) for name in ("ramify.wasm", "ramify.mjs")]
        self.assertLess(sum(sizes), 1.5e6)
