"""The catalog's hints hold on generated boards and parameters: `check` proves them, and they change no answer."""
import json
import random

from harness import ProgramTest
from test_levels import random_level


def peg_board(chance):
    """Square and mostly symmetrical, since that is where a false map can hide. Half of them interlock."""
    staggered = chance.random() < 0.5
    side = 5 if staggered else 3
    colour = chance.randrange(2)
    missing = chance.choice([None, (0, 0), (side // 2, side // 2), (0, 2)])
    rows = [["-" if (staggered and (x + y) % 2 == colour) or (min(x, side - 1 - x), min(y, side - 1 - y)) == missing
             else chance.choice("oo.") for x in range(side)] for y in range(side)]
    return "/".join(map("".join, rows))


class CatalogHints(ProgramTest):
    def assert_hints_hold(self, model, *arguments):
        with self.subTest(model, arguments=arguments):
            self.expect(["check", model, *arguments], ok=True, exhaustive=True)

    def assert_same_answers(self, command, positions, fields, exit=0):
        def answers(options):
            run = self.ramify(f"{command} --file - --json {options}", exit, stdin="\n".join(positions))
            return [[json.loads(line).get(field) for field in fields] for line in run.stdout.splitlines()]
        hinted = answers("")
        self.assertEqual(len(hinted), len(positions))
        self.assertEqual(hinted, answers("--no-hints"), command)

    def test_every_model_with_a_hint_is_tried_here(self):
        hints = ("progress", "symmetry", "estimate", "dead", "bounds")
        hinted = {entry["name"] for entry in self.answer("list")["models"]
                  if any(line.startswith(hints) for line in self.ramify(["list", entry["name"]]).stdout.splitlines())}
        self.assertEqual(hinted, {"brainvita", "coins", "connect4", "hex", "nim", "quixo", "sokoban", "tictactoe",
                                  "toothpicks", "queens", "ballsort", "kalah", "boxes", "polyominoes", "sudoku",
                                  "freecell", "othello", "lights"})

    def test_peg_boards(self):
        chance = random.Random(1)
        boards = [".-.-./-.-.-/o-.-./-.-o-/.-.-o", *(peg_board(chance) for _ in range(24))]
        self.assert_same_answers("count brainvita", boards, ["positions", "by_depth"])
        self.assert_same_answers("solve brainvita --algorithm bfs", boards, ["status", "length"], exit=1)
        for board in boards[:8]:
            self.assert_hints_hold("brainvita", board)
        for settings in ("staggered=true", "finish=a1", "finish=a1,c3"):
            self.assert_hints_hold("brainvita", "ooo/ooo/oo.", "--set", settings)

    def test_sokoban(self):
        chance = random.Random(3)
        for _ in range(4):
            self.assert_hints_hold("sokoban", random_level(chance))

    def test_games(self):
        for width, height in ((1, 1), (1, 4), (2, 2), (3, 2), (4, 1), (2, 4)):
            size = ["--set", f"width={width}", "--set", f"height={height}"]
            self.assert_hints_hold("connect4", *size)
            self.assert_hints_hold("tictactoe", *size, "--set", f"run={min(width + 1, 3)}")
        for size in ("1", "2"):
            self.assert_hints_hold("hex", size)
            self.assert_hints_hold("quixo", size)
        chance = random.Random(2)
        for most in range(4):
            numbers = ",".join(str(chance.randrange(4)) for _ in range(most + 1))
            self.assert_hints_hold("nim", numbers, "--set", f"most={most}", "--set", f"misere={most % 2}")
            self.assert_hints_hold("toothpicks", 3 * most, "--set", f"most={most + 1}", "--set", f"misere={most % 2}")
            self.assert_hints_hold("coins", numbers + ",-2")

    def test_other_puzzles(self):
        chance = random.Random(4)
        for size in (1, 2, 3):
            self.assert_hints_hold("queens", size + 2)
            self.assert_hints_hold("lights", "/".join("".join(chance.choices("#.", k=size)) for _ in range(2)))
            balls = "".join(chance.sample("RRGGBB", 6))
            self.assert_hints_hold("ballsort", f"{balls[:2]},{balls[2:4]},{balls[4:]}", "--set", f"spare={size - 1}")
            cards = chance.sample([rank + suit for rank in "A2" for suit in "CDHS"], 8)
            self.assert_hints_hold("freecell", " ".join(cards[:4]) + " / " + " ".join(cards[4:]), "--set",
                                   f"free={size - 1}")
            self.assert_hints_hold("polyominoes", size + 1, "--set", "height=2", "--set", "pieces=AA,BB/B.,C")
        solved = [[str((3 * y + y // 3 + x) % 9 + 1) for x in range(9)] for y in range(9)]
        self.assert_hints_hold("sudoku", " ".join("".join(digit if chance.random() < 0.9 else "." for digit in row)
                                                  for row in solved))

    def test_other_games(self):
        for first, second in ((1, 1), (1, 2), (2, 1), (3, 1)):
            self.assert_hints_hold("kalah", min(first, 2), "--set", f"seeds={second}")
            self.assert_hints_hold("boxes", first, "--set", f"height={second}")
        for width, height in ((2, 2), (4, 2), (3, 3), (3, 4)):
            self.assert_hints_hold("othello", width, "--set", f"height={height}")
