"""Sokoban, Rush Hour, Klotski and the river crossing, against solvers written here and published figures."""
import json
import random
import unittest
from collections import deque

from harness import ProgramTest

STEPS = {"l": (-1, 0), "u": (0, -1), "r": (1, 0), "d": (0, 1)}
HOOK = "7#|#+-_2-#|#-#$#-#|#-$.2-#|#5-#|7#"
ONE_PUSH = "#####\n#@$.#\n#####\n"
TWO_PUSHES = "######\n#@$ .#\n######\n"
HARDEST = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM"
BY_THE_RULES = ["--engine", "interpreter"]


def squares(level, symbols):
    return frozenset((x, y) for y, row in enumerate(level.split("|")) for x, s in enumerate(row) if s in symbols)


def take_step(walls, player, boxes, letter):
    """The position after a step, or None."""
    dx, dy = STEPS[letter]
    to, beyond = (player[0] + dx, player[1] + dy), (player[0] + 2 * dx, player[1] + 2 * dy)
    if to in walls or (to in boxes and (beyond in walls or beyond in boxes)):
        return None
    return to, (boxes - {to} | {beyond} if to in boxes else boxes)


def fewest(level, walk_cost):
    """Breadth-first search over single steps, with no pruning. None if there is no solution."""
    walls, targets, (player,) = squares(level, "#"), squares(level, ".*+"), squares(level, "@+")
    waiting, seen = deque([(0, (player, squares(level, "$*")))]), set()
    while waiting:
        cost, position = waiting.popleft()
        if position[1] == targets:
            return cost
        if position not in seen:
            seen.add(position)
            for after in filter(None, (take_step(walls, *position, letter) for letter in STEPS)):
                if walk_cost == 0 and after[1] == position[1]:
                    waiting.appendleft((cost, after))
                else:
                    waiting.append((cost + 1, after))
    return None


def random_level(chance):
    """Boxes are pulled off their targets, so most levels have a solution. Some are mirrored, or spoilt."""
    width, height, mirrored = chance.randint(4, 5), chance.randint(3, 4), chance.random() < 0.3

    def both(cells):
        return set(cells) | {(width + 1 - x, y) for x, y in cells if mirrored}

    inside = [(x, y) for x in range(1, width + 1) for y in range(1, height + 1)]
    floor = set(inside) - both(chance.sample(inside, 1 if mirrored else 3))
    targets = both(chance.sample(sorted(floor), 2 if mirrored else 3))
    boxes, player = set(targets), chance.choice(sorted(floor - targets))
    for _ in range(300):
        dx, dy = chance.choice(list(STEPS.values()))
        to, behind = (player[0] + dx, player[1] + dy), (player[0] - dx, player[1] - dy)
        if to in floor - boxes:
            if behind in boxes and chance.random() < 0.7:
                boxes ^= {behind, player}
            player = to
    if mirrored and len(images := both([box for box in boxes if 2 * box[0] <= width + 1]) - {player}) == len(boxes):
        boxes = images
    if chance.random() < 0.2:
        player = chance.choice(sorted(floor - boxes))
    return "|".join("".join("#" if (x, y) not in floor else "-.$*@+"[((x, y) in targets) + 2 * ((x, y) in boxes)
                                                                     + 4 * ((x, y) == player)]
                            for x in range(width + 2)) for y in range(height + 2))


class PackTest(ProgramTest):
    def solve_pack(self, model, text, *options, exit=0):
        run = self.ramify(["solve", model, "--file", self.write("pack.txt", text), "--json", *options], exit)
        return [json.loads(line) for line in run.stdout.splitlines()]


class SokobanSolving(PackTest):
    def assert_replays(self, level, lurd):
        walls, (player,), boxes = squares(level, "#"), squares(level, "@+"), squares(level, "$*")
        for letter in lurd:
            player, after = take_step(walls, player, boxes, letter.lower())
            self.assertEqual(letter.isupper(), after != boxes, (level, lurd))
            boxes = after
        self.assertEqual(boxes, squares(level, ".*+"), (level, lurd))

    def test_the_model_and_the_rules_agree_with_plain_search(self):
        chance = random.Random(1)
        levels = [random_level(chance) for _ in range(80)]
        for metric, walk_cost in ("pushes", 0), ("moves", 1):
            costs = [fewest(level, walk_cost) for level in levels]
            self.assertTrue(5 < costs.count(None) < 40)
            for options, count in ([], 80), (["--algorithm", "astar"], 80), (["--any"], 80), (BY_THE_RULES, 20):
                answers = self.solve_pack("sokoban", "\n".join(levels[:count]), "--set", f"metric={metric}", *options,
                                          exit=1)
                self.assertEqual([answer["status"] == "solved" for answer in answers],
                                 [cost is not None for cost in costs[:count]])
                for level, cost, answer in zip(levels, costs, answers):
                    if cost is not None:
                        self.assert_replays(level, answer["lurd"])
                        self.assertEqual(answer["cost"], sum(walk_cost or s.isupper() for s in answer["lurd"]))
                        self.assertEqual(answer["optimal"], options != ["--any"])
                        self.assertTrue(answer["cost"] == cost or not answer["optimal"], (level, options))

    def test_known_answers(self):
        self.expect(["solve", "sokoban", HOOK], cost=4, optimal=True)
        self.expect(["solve", "sokoban", HOOK, "--set", "metric=moves"], cost=17, length=17, optimal=True)
        self.expect("solve sokoban", cost=7)
        self.expect("count sokoban", positions=21223)
        self.expect("solve sokoban '5#|#@*-#|5#'", cost=0, lurd="")
        self.expect("solve sokoban '5#|#$@.#|5#'", exit=1, status="unsolvable")

    def test_every_width_of_bitboard(self):
        for width, rows in (9, 3), (20, 5), (30, 5), (40, 6), (50, 10), (60, 20), (70, 2):
            level = f"{width + 2}#|#@{width - 1}-#|{rows - 2 or ''}{f'(#{width}-#|)' if rows > 2 else ''}"
            self.expect(["solve", "sokoban", level + f"#-${width - 3}-.#|{width + 2}#"], cost=width - 2)

    def test_a_symmetric_level_is_answered_in_its_own_orientation(self):
        level = "#######|#-----#|#-$.$-#|#-.-.-#|#-$.$-#|#----@#|#######"
        for metric, walk_cost in ("pushes", 0), ("moves", 1):
            answer = self.expect(["solve", "sokoban", level, "--set", f"metric={metric}"],
                                 cost=fewest(level, walk_cost))
            self.assert_replays(level, answer["lurd"])

    def test_budgets(self):
        self.expect(["solve", "sokoban", HOOK, "--depth", 3], exit=3, status="stopped")
        self.expect(["solve", "sokoban", HOOK, "--depth", 4, "--any"], cost=4)
        self.expect(["solve", "sokoban", HOOK, "--depth", 16, "--set", "metric=moves"], exit=3, status="stopped")
        crowded = "14#|#@11-#|3(#-5($-)-#|#12-#|)#7.5-#|#8.4-#|14#"
        self.expect(["solve", "sokoban", crowded, "--memory", "2M"], exit=3, status="stopped")

    def test_lurd_is_verified(self):
        lurd = self.answer(["solve", "sokoban", HOOK])["lurd"]
        self.expect(["verify", "sokoban", HOOK, "--moves", lurd], valid=True, complete=True, length=4)
        self.expect(["verify", "sokoban", HOOK, "--moves", lurd.lower(), "--set", "metric=moves"], length=len(lurd))
        self.expect("verify sokoban '7#|#@-$-.#|7#' --moves 'r 2(R)'", complete=True, length=2)
        self.expect("verify sokoban '7#|#@-$-.#|7#' --moves d2-e2", complete=False, length=1)
        self.expect("solve sokoban '7#|#@-$-.#|7#' --after rR --set metric=moves", lurd="R")
        self.expect("verify sokoban '5#|#@$.#|5#' --positions '5#|#@$.#|5# > 5#|#-@*#|5#'", complete=True)
        self.refuse("verify sokoban '7#|#@-$-.#|7#' --moves r3R", "move 4", "into a wall")
        self.refuse("verify sokoban '7#|#@-$-.#|7#' --moves ru", "move 2", "walks into a wall")
        self.refuse("verify sokoban '7#|#@-$-.#|7#' --moves rx", "move 2", "none of l, u, r and d")


class SokobanReading(PackTest):
    def test_dialects(self):
        for level in ("######|#@$-.#|######", "6#|#pb_.#|6#", TWO_PUSHES, "; Title\n\n" + TWO_PUSHES,
                      "\t######\n\t#@$ .# ; here\n\t######", "*4#*|#@$-.#|*4#*", "6#-$|#@$-.#|6#-.-.",
                      "2(3#)|#@$-.#|6#|", "-5#|2#@$-.#|-5#", "8#|#@$-.#$#|8#", "8#|#@$-.#*#|8#"):
            self.expect(["solve", "sokoban", "--set", "level=" + level], lurd="RR")
        self.expect("solve sokoban '9#|#@$.#$-.#|9#'", exit=1, status="unsolvable")

    def test_capital_b_is_a_box_on_a_target(self):
        self.assertIn("B was read as a box on a target", self.ramify("solve sokoban '6#|#B@b.#|6#'").stdout)
        self.refuse("solve sokoban '5#|#@B.#|5#'", "1 box but 2 targets", "B is a box on a target")

    def test_faults_are_named(self):
        for level, says in (("5#|#-$.#|5#", "no player"), ("6#|#@$.@#|6#", "row 2, column 5"),
                            ("5#|#@$.#|2#-2#", "walk out from row 2, column 3"), ("5#|#@--#|5#", "no box"),
                            ("6#|#@$$.#|6#", "2 boxes but 1 target"), ("5#|#@é.#|5#", "row 2, column 3: 'é'"),
                            ("5#|#@$.#|2(#", "'(' has no ')'"), ("5#|#@$.#|5#3", "nothing to repeat"),
                            ("99(99(99(99#)))|#@$.#|5#", "limit"), (ONE_PUSH + "\n" + ONE_PUSH, "--file")):
            self.refuse(["solve", "sokoban", level], says)

    def test_titles_and_lines(self):
        for pack, lines in (
            (f"; A set\n; by me\n\n; One\n\n{ONE_PUSH}\n; Two\n\n{TWO_PUSHES}", [6, 12]),
            (f"One\n{ONE_PUSH}Two\n{TWO_PUSHES}", [2, 6]),
            (f"{ONE_PUSH}; One\n\n{TWO_PUSHES}; Two\n", [1, 6]),
            (f"Title: Set\n\n1\n{ONE_PUSH}Title: One\nAuthor: Me\n\n2\n{TWO_PUSHES}Title: Two\n", [4, 11]),
            (f"Title: One\n{ONE_PUSH}\nTitle: Two\n{TWO_PUSHES}", [2, 7]),
            (f":: # wall ::\n\nOne\n\n{ONE_PUSH}Comment:\n{ONE_PUSH}Comment-End:\n\nSolution\nR\n\n########\n\n"
             f"Two\n\n{TWO_PUSHES}", [5, 21]),
            ("; One\n5#|#@$.#|5#\n; Two\n6#|#@$-.#|\n6#", [2, 4]),
        ):
            for encoded in pack, pack.replace("\n", "\r\n").encode("utf-16"):
                levels = self.solve_pack("sokoban", encoded)
                found = [(level["title"], level["input_line"], level["cost"]) for level in levels]
                self.assertEqual(found, [("One", lines[0], 1), ("Two", lines[1], 2)], pack)

    def test_a_bad_level_leaves_the_rest(self):
        pack = f"#1\n{ONE_PUSH}\n#2\n#####\n#@x.#\n#####\n\n#3\n{TWO_PUSHES}"
        found = [(level["title"], level["status"]) for level in self.solve_pack("sokoban", pack, exit=2)]
        self.assertEqual(found, [("#1", "solved"), ("#2", "error"), ("#3", "solved")])


def random_lot(chance):
    """Five by five, so that the interpreter is soon done."""
    lot = ["o"] * 25
    lot[10:12] = "AA"
    for name in "BCDEFGx":
        length, stride = 1 if name == "x" else chance.choice([2, 2, 2, 3]), chance.choice([1, 5])
        for start in chance.sample(range(25), 4):
            body = range(start, start + length * stride, stride)
            fits = body[-1] < 25 if stride == 5 else start % 5 + length <= 5 and start // 5 != 2
            if fits and all(lot[at] == "o" for at in body):
                lot[body.start:body.stop:stride] = name * length
                break
    return "".join(lot)


class RushHour(PackTest):
    def test_published_figures(self):
        answer = self.expect(["solve", "rushhour", HARDEST], length=60, optimal=True)
        self.expect(["verify", "rushhour", HARDEST, "--moves", " ".join(answer["moves"])], complete=True)
        self.expect("solve rushhour BBBCDEFGGCDEF.AADEHHI....JI.KK.JLLMM --set metric=steps", cost=93)
        self.expect("count rushhour ooBoooooBooCooBAACDDDEoCoooEFFoooooo", positions=377)

    def test_the_engines_agree(self):
        chance = random.Random(2)
        pack = "\n".join(random_lot(chance) for _ in range(30))
        for metric in "slides", "steps":
            model, rules = ([answer.get("cost") for answer in
                             self.solve_pack("rushhour", pack, "--set", f"metric={metric}", *options, exit=1)]
                            for options in ([], BY_THE_RULES))
            self.assertEqual(model, rules)
            self.assertGreater(len(set(model)), 3)

    def test_forms(self):
        rows = ["..B.", "AAB.", "....", "...x"]
        for lot in "".join(rows), "/".join(rows), "\n".join(map(" ".join, rows)), "".join(rows).replace(".", "o"):
            self.expect(["solve", "rushhour", lot], moves=["B+2", "A+2"])
        self.expect("solve rushhour ..B.AAB........x --after B+1", moves=["B+1", "A+2"])
        self.expect("verify rushhour ..B.AAB........x --moves 'B+2 A+2' --set metric=steps", complete=True, length=4)
        self.expect("solve rushhour AA......../.........x", moves=["A+8"])
        self.expect("solve rushhour ....AAx.........", exit=1, status="unsolvable")
        pack = f"Moves Board Size\n60 {HARDEST} 2332\n\nSMALL\n" + "\n".join(rows) + "\n\nooBoAABoooooooo?\n"
        pack += HARDEST.replace("A", "?")
        found = [(lot["input_line"], lot.get("length")) for lot in self.solve_pack("rushhour", pack, exit=2)]
        self.assertEqual(found, [(2, 60), (5, 2), (10, None), (11, None)])

    def test_faults_are_named(self):
        for lot, says in ((HARDEST[1:], "35 characters"), ("BB../..../..../....", "no red car"),
                          ("A.../A.../..../....", "must lie in a row"), ("AA../.B../..../....", "only one square"),
                          ("AA../BB../B.../....", "car B is not one straight piece"), ("AA../...", "row 2 has 3"),
                          ("AA../..#./..../....", "'#'")):
            self.refuse(["solve", "rushhour", lot], says)


class RulesFiles(ProgramTest):
    def test_klotski(self):
        self.expect("solve klotski", length=81, optimal=True)
        self.expect("solve klotski --set metric=steps", length=116)
        self.expect("count klotski", positions=25955)
        self.expect("solve klotski 'AB./.BB/#..' --set exit=c1", length=4)
        self.refuse("solve klotski BB/..", "mark it with A")

    def test_subsets(self):
        rules = "puzzle p\nstate n : 0..1 = 0\nmove m(s in subsets({})):\n    n = 1\ngoal n == 1\n".format
        self.write("p.rules", rules("5..7, [2, 0, 4, -1, 3]"))
        self.expect("moves p.rules", moves=["m([5,6])", "m([5,7])", "m([6,7])", "m([])", "m([5,6,7])"])
        self.refuse(["check", self.write("p.rules", rules("1..60, [30]"))], "p.rules:3", "10 million steps")
        self.refuse(["check", self.write("p.rules", rules("[n], [1]"))], "p.rules:3", "must be constant")

    def test_a_difference_of_cells_and_a_show_that_loops(self):
        self.write("p.rules", """puzzle p
board grid(3, 2)
state at : cell = cell(0, 0)
move jump(to in board) if to - at in [dir(2, 1), east]:
    say "{to - at}"
    at = to
goal false
show "{(c - at).x}" on c for c in board if c.y == at.y
show "line {n}" for n in 1..2
""")
        self.expect("moves p.rules", moves=["dir(2,1)", "east"])
        for engine in "interpreter", "native":
            self.expect(f"count p.rules --engine {engine}", by_depth=[1, 2, 1])
        self.assertRegex(self.ramify("moves p.rules --after east").stdout, r"(?s)-1  0  1\n.*line 1\n *line 2\n")

    def test_river(self):
        answer = self.expect("solve river", length=7, optimal=True)
        self.expect(["verify", "river", "--moves", ", ".join(answer["moves"])], complete=True)
        self.expect("count river", positions=10)
        self.expect("solve river --set seats=2", length=3)
        self.expect("solve river wolf,goat,cabbage,rabbit --set 'eats=wolf goat/goat cabbage/wolf rabbit'", exit=1)


if __name__ == "__main__":
    unittest.main()
