"""Connect Four's notation, and its C++ model against its rules and against published values."""
import json
import random

from harness import ProgramTest

# From Pascal Pons's test sets: the columns played, and 22 less the number of the winner's last disc.
PUBLISHED = {"2252576253462244111563365343671351441": -1, "7422341735647741166133573473242566": 1,
             "23163416124767223154467471272416755633": 0, "274552224131661": 0, "5455174361263362": -1,
             "2531276566711153": 2, "32751571231557": -3}


def has_line(cells):
    return any(all((x + k * dx, y + k * dy) in cells for k in range(1, 4))
               for x, y in cells for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)))


def ending(width, height, empty, chance):
    """The columns of a random game that nobody has won with so many cells left."""
    while True:
        discs, levels, columns = (set(), set()), [0] * width, []
        while len(columns) < width * height - empty:
            mine = discs[len(columns) % 2]
            choices = (x for x in chance.sample(range(width), width)
                       if levels[x] < height and not has_line(mine | {(x, levels[x])}))
            if (x := next(choices, None)) is None:
                break
            mine.add((x, levels[x]))
            levels[x] += 1
            columns.append(str(x + 1))
        else:
            return ",".join(columns)


class Connect4Test(ProgramTest):
    def answers(self, options, positions):
        run = self.ramify(f"solve connect4 --file - --json {options}", stdin="\n".join(positions))
        return [json.loads(line) for line in run.stdout.splitlines()]

    def position(self, *arguments):
        return self.answer(["moves", "connect4", *arguments])["position"]

    def test_model_agrees_with_the_rules(self):
        def values(options):
            return [[answer[field] for field in ("value", "plies", "best", "moves", "line")]
                    for answer in self.answers(f"--set width={width} --set height={height} {options}", positions)]

        chance = random.Random(1)
        for width, height in ((5, 4), (7, 6), (9, 7), (11, 4)):
            positions = [ending(width, height, 8, chance) for _ in range(6)]
            self.assertEqual(values("--each --line"), values("--each --line --algorithm minimax --no-hints"))

    def test_published_scores_are_met_and_may_stay_in_the_file(self):
        answers = self.answers("", [f"{moves} {score}" for moves, score in PUBLISHED.items()])
        for (moves, score), answer in zip(PUBLISHED.items(), answers, strict=True):
            sign = {"win": 1, "draw": 0, "loss": -1}[answer["value"]]
            self.assertEqual(sign and sign * (22 - (len(moves) + answer["plies"] + 1) // 2), score, moves)
            self.assertIn("C++ model", answer["stats"]["why"])

    def test_empty_boards(self):
        self.expect("solve connect4 --set width=6 --set height=4", value="loss", plies=24, assumes=[])
        self.expect("solve connect4 --set width=6 --set height=4 --weak --memory 200K", value="loss", plies=None)
        self.expect("solve connect4 --set width=3 --set height=3", value="draw")

    def test_every_notation_gives_one_position(self):
        picture = "......./......./......./......./...O.../..OXX.."
        for text in ("4453", "4,4,5,3", "4 4 5 3", "[4, 4, 5, 3]", "44 53", "ddec", "D1 D2 E1 C1", picture,
                     "...o.../..oxx..", "| . . . O . . . |\n| . . O X X . . |"):
            self.assertEqual(self.position(text), picture, text)
        self.assertEqual(self.position("44", "--after", "ec"), picture)
        self.assertTrue(self.position("12,1", "--set", "width=12").endswith("/O..........X"))
        self.expect("verify connect4 --moves 1212121", complete=True, winner="A")
        self.expect('verify connect4 --positions "4 > 44 > 445"', valid=True, length=2)

    def test_errors_name_the_move(self):
        self.refuse("solve connect4 4444444", "move 7", "column 4 is full")
        self.refuse("solve connect4 448", "move 3", "1 to 7")
        self.refuse("solve connect4 40", "move 2")
        self.refuse("solve connect4 4é", "move 2", "é")
        self.refuse("solve connect4 12121212", "move 8", "already over")
        self.refuse("solve connect4 'd1 d3'", "move 2", "lands on d2")
        self.refuse("solve connect4 444 --after 4444", "move 4", "full")
        self.refuse("solve connect4 11 --set width=12", "one column or several")

    def test_errors_name_the_fault_in_a_picture(self):
        self.refuse("solve connect4 ...X.../.......", "row 1", "column 4")
        self.refuse("solve connect4 ..XX...", "2 X and 0 O")
        self.refuse("solve connect4 ..O../..X....", "row 1", "5 cells")
        self.refuse("solve connect4 OOO..../XXXX..O", "O has moved after X")
