"""`cube` and `pocket`, held to published positions and to a plain model of the stickers."""
import json
import random

from harness import ProgramTest

SOLVED = "".join(face * 9 for face in "URFDLB")
POCKET = "".join(face * 4 for face in "URFDLB")
SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"

# The model has only the turn U and two rotations, as cycles of stickers; every other turn is made from those.
RING = [0, 1, 2, 5, 8, 7, 6, 3]


def spin(face, quarters):
    return {9 * face + RING[i]: 9 * face + RING[(i + 2 * quarters) % 8] for i in range(8)}


def carry(faces, stickers):
    return {9 * a + i: 9 * b + i for a, b in zip(faces, faces[1:] + faces[:1]) for i in stickers}


BASIC = {
    "U": spin(0, 1) | carry([2, 4, 5, 1], range(3)),
    "y": spin(0, 1) | spin(3, 3) | carry([2, 4, 5, 1], range(9)),
    "x": spin(1, 1) | spin(4, 3) | {start + i: end for i in range(9)
                                    for start, end in [(18, i), (27, 18 + i), (0, 53 - i), (45, 35 - i)]},
}
DERIVED = {"F": "x U x'", "B": "x' U x", "D": "x2 U x2", "R": "y F y'", "L": "y' F y", "z": "x y x'",
           "r": "L x", "l": "R x'", "u": "D y", "d": "U y'", "f": "B z", "b": "F z'",
           "M": "R L' x'", "E": "U D' y'", "S": "F' B z"}


def play(stickers, moves):
    for move in moves.split():
        for _ in range({"": 1, "2": 2, "'": 3}[move[1:]]):
            if move[0] in DERIVED:
                stickers = play(stickers, DERIVED[move[0]])
            else:
                source = {end: start for start, end in BASIC[move[0]].items()}
                stickers = "".join(stickers[source.get(i, i)] for i in range(54))
    return stickers


def corners(stickers):
    return "".join(stickers[9 * face + i] for face in range(6) for i in (0, 2, 6, 8))


def is_solved(stickers):
    size = len(stickers) // 6
    return all(len(set(stickers[i:i + size])) == 1 for i in range(0, len(stickers), size))


def scramble(chance, length, letters="URFDLB"):
    return " ".join(chance.choice(letters) + chance.choice(["", "2", "'"]) for _ in range(length))


def cycled(stickers, *cycles):
    result = list(stickers)
    for cycle in cycles:
        for start, end in zip(cycle, cycle[1:] + cycle[:1]):
            result[end] = stickers[start]
    return "".join(result)


class CubeTest(ProgramTest):
    def solve_all(self, positions, *options, model="cube"):
        run = self.ramify(["solve", model, "--file", "-", "--json", *options], stdin="\n".join(positions))
        answers = [json.loads(line) for line in run.stdout.splitlines()]
        self.assertEqual(len(answers), len(positions))
        return answers

    def position(self, text, *options, model="cube"):
        return self.answer(["moves", model, text, *options])["position"]

    def test_the_plain_model_solves_a_published_example(self):
        cube = "DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD"
        solution = "D2 R' D' F2 B D R2 D2 R' F2 D' F2 U' B2 L2 U2 D R2 U"
        self.assertEqual(play(cube, solution), SOLVED)
        self.expect(["verify", "cube", cube, "--moves", solution], complete=True, length=19)

    def test_random_cubes_take_at_most_21_turns_as_they_are_held(self):
        chance = random.Random(1)
        scrambles = [SUPERFLIP] + [scramble(chance, 40, "URFDLBurfdlbMESxyz") for _ in range(8)]
        scrambles.append(" ".join(chance.choice(["U", "D'", "R2", "F2", "L2", "B2"]) for _ in range(60)))
        cubes = [play(SOLVED, moves) for moves in scrambles]
        answers = self.solve_all(scrambles, "--threads", 1)
        for cube, answer, again in zip(cubes, answers, self.solve_all(cubes, "--threads", 3)):
            self.assertLessEqual(answer["length"], 21)
            self.assertTrue(is_solved(play(cube, " ".join(answer["moves"]))))
            self.assertEqual(answer["moves"], again["moves"])
            self.assertEqual(answer["turns"].split(), answer["moves"])
        self.assertFalse(answers[0]["optimal"])

    def test_known_patterns_get_their_proved_shortest(self):
        lengths = {"": 0, "x'": 0, "[R, U]6": 0, "M2": 2, "R U2' r'": 3, "R U R’ U’": 4, "M2 E2 S2": 6,
                   "R U R' U R U2 R'": 7, "U D' R L' F B' U D'": 8, "F2 B2 U D' R2 L2 U D'": 8}
        answers = self.solve_all([f"({moves})" for moves in lengths])
        self.assertEqual([(a["length"], a["optimal"]) for a in answers], [(n, True) for n in lengths.values()])

    def test_short_scrambles_agree_with_breadth_first_search_of_the_rules(self):
        chance = random.Random(2)
        scrambles = [scramble(chance, 4, "RLUM") for _ in range(20)]
        scrambles = [s for s, a in zip(scrambles, self.solve_all(scrambles)) if a["length"] <= 3]
        self.assertGreater(len(scrambles), 5)
        self.assertEqual([a["length"] for a in self.solve_all(scrambles)],
                         [a["length"] for a in self.solve_all(scrambles, "--algorithm", "bfs")])

    def test_shortest_proves_the_optimum_with_a_table_that_fits(self):
        # The first 14 moves of a shortest solution are a shortest solution.
        cube = "U' D F2 U2 R F' R' U' D2 F' U B R D"
        self.expect(["solve", "cube", cube, "--shortest", "--memory", "100M"], length=14, optimal=True)

    def test_budgets_stop_without_a_false_claim(self):
        self.expect(["solve", "cube", SUPERFLIP, "--depth", "9", "--memory", "100M"], exit=3, status="stopped")
        self.expect(["solve", "cube", SUPERFLIP, "--shortest", "--time", "0.3s"], exit=3, status="stopped")
        self.assertIn("memory", self.answer("solve cube R --memory 10M", exit=3)["reason"])

    def test_forms_of_a_scramble(self):
        forms = {
            "R3 U2' F'2 D4": "R' U2 F2", "RUR′U`": "R U R' U'", "R, U,\nF // and R\n D": "R U F D",
            "Rw Uw' Fw2": "r u' f2", "(R U)2": "R U R U", "(R U)*2'": "U' R' U' R'", "((R U)2 F)'": "F' U' R' U' R'",
            "[R U, F]": "R U F U' R' F'", "[F: R U]": "F R U F'", "[F: [R, U]]": "F R U R' U' F'",
            "[F: R, U]": "F R U R' U' F'", "R U " * 27: "(R U)27",
        }
        for written, plain in forms.items():
            self.assertEqual(self.position(written), self.position(plain), written)

    def test_forms_of_the_stickers(self):
        cube = play(SOLVED, "R U F' L2 D B")
        faces = [cube[i:i + 9] for i in range(0, 54, 9)]
        rows = [[face[i:i + 3] for i in (0, 3, 6)] for face in faces]
        net = rows[0] + [" ".join(rows[face][row] for face in (4, 2, 1, 5)) for row in range(3)] + rows[3]
        words = dict(zip("URFDLB", ["white", "red", "green", "yellow", "orange", "blue"]))
        forms = [" ".join(faces), " ".join(cube), "\r\n".join(faces), "/".join(faces), "\n".join(net), str(list(cube)),
                 " ".join(map(words.get, cube))]
        for symbols in ["wrgyob", "012345", "FULDBR", "⬜🟥🟩🟨🟧🟦", "#,.;*+"]:
            forms.append(cube.translate(str.maketrans("URFDLB", symbols)))
        for form in forms:
            self.assertEqual(self.position(form), cube, form)

    def test_bad_scrambles_are_named_with_their_place(self):
        faults = {"R U 2'": "column 5", "R Q": "move 2", "R m": "case matters", "R''": "prime", "(R U": "never closed",
                  "R U)": "outside", "[R, U, F]": "expected ']'", "R\nU ?": "line 2, column 3", "(R U)x3": "repeat",
                  "((R U)999)999": "limit", "R" + "9" * 30: "limit", "(" * 300: "200 deep"}
        for text, words in faults.items():
            self.refuse(["solve", "cube", text], words)

    def test_each_impossible_cube_has_its_own_reason(self):
        cube = play(SOLVED, "R U F' L2 D B")
        faults = {"twisted clockwise": [[8, 9, 20]], "twisted anticlockwise": [[20, 9, 8]], "flipped": [[5, 10]],
                  "swapped": [[5, 7], [10, 19]]}
        for fault, cycles in faults.items():
            reason = self.answer(["solve", "cube", cycled(cube, *cycles)], exit=1)["reason"]
            self.assertEqual([words for words in faults if words in reason], [fault])

    def test_bad_stickers_are_named(self):
        faults = {SOLVED[1:]: "53 stickers", POCKET: "use pocket", "R" + SOLVED[1:]: "10 of 'R'",
                  "U" * 54: "54 of 'U'", "white white red green yellow orange " * 9 + "blue": "55 stickers",
                  cycled(SOLVED, [4, 9]): "centres of U and R",
                  cycled(SOLVED, [9, 20]): "corner at URF cannot exist",
                  cycled(SOLVED, [10, 28]): "edge at UR cannot exist",
                  cycled(SOLVED, [10, 25]): "cannot both exist"}
        for stickers, words in faults.items():
            self.refuse(["solve", "cube", stickers], words)

    def test_after_and_verify_take_the_whole_notation(self):
        for model in ("cube", "pocket"):
            self.assertEqual(self.position("F D", "--after", "y [r, U] L'", model=model),
                             self.position("F D y [r, U] L'", model=model))
            self.expect(["verify", model, "R U L", "--moves", "y2 R' U’ l x"], valid=True, complete=False, length=3)
            self.expect(["verify", model, "R U L", "--moves", "y2 R' U’ L' x"], complete=True)
            self.refuse(["verify", model, "--moves", "R U Q"], "move 3")

    def test_the_net_and_the_metric_are_shown(self):
        shown = self.ramify("solve cube R").stdout
        self.assertIn("L L L  F F D  R R R  U B B", shown)
        self.assertIn("face-turn metric", shown)
        self.assertIn("quarter-turn metric", self.ramify("solve pocket R --set amounts=1,3").stdout)

    def test_pocket_takes_all_six_faces_and_24_stickers(self):
        chance = random.Random(3)
        scrambles = [scramble(chance, 5, "URFDLBxyz") for _ in range(6)]
        cubes = [play(SOLVED, moves) for moves in scrambles]
        answers = self.solve_all(scrambles, model="pocket")
        for cube, answer, again in zip(cubes, answers, self.solve_all(list(map(corners, cubes)), model="pocket")):
            self.assertTrue(is_solved(corners(play(cube, " ".join(answer["moves"])))))
            self.assertEqual(answer["moves"], again["moves"])
            self.assertEqual(answer["turns"].split(), answer["moves"])
        self.expect(["solve", "pocket", "R L'"], length=0)
        self.expect(["solve", "pocket", "--after", "L2", "--set", "amounts=1,3"], length=2)

    def test_pocket_faults(self):
        for twist in ([3, 4, 9], [14, 23, 18]):
            self.assertIn("twisted", self.answer(["solve", "pocket", cycled(POCKET, twist)], exit=1)["reason"])
        self.refuse(["solve", "pocket", cycled(POCKET, [23, 18])], "corner at DBL cannot exist")
        self.refuse(["solve", "pocket", SOLVED], "use cube")
