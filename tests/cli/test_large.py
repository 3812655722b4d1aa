"""What is derived from rules (ranks, patterns, invariants, reverse moves), and the models that rest on it."""
import functools
import json
import random

from harness import ROOT, ProgramTest

FILES = ROOT / "tests" / "files" / "derive"
KORF_12 = "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15"


def distances(start, moves):
    found, queue = {start: 0}, [start]
    for position in queue:
        for after in moves(position):
            if after not in found:
                found[after] = found[position] + 1
                queue.append(after)
    return found


def by_depth(found):
    depths = list(found.values())
    return [depths.count(depth) for depth in range(max(depths) + 1)]


def slides(tiles, width):
    blank = tiles.index(0)
    for to in (blank - width, blank + width, blank - 1, blank + 1):
        if 0 <= to < len(tiles) and (to // width == blank // width or to % width == blank % width):
            after = list(tiles)
            after[blank], after[to] = after[to], 0
            yield tuple(after)


@functools.cache
def tile_distances(count, width):
    return distances((*range(1, count), 0), lambda tiles: slides(tiles, width))


def flips(stack):
    return (tuple(-size for size in reversed(stack[:k])) + stack[k:] for k in range(1, len(stack) + 1))


def turns_back(beads):
    return (beads[:first] + beads[first + 1:first + 5] + (beads[first],) + beads[first + 5:] for first in (0, 4))


def shifts(pegs, count):
    tops = {peg: disc for disc, peg in reversed(list(enumerate(pegs)))}
    return (pegs[:disc] + (to,) + pegs[disc + 1:]
            for disc in tops.values() for to in range(count) if tops.get(to, len(pegs)) > disc)


def line(numbers):
    return " ".join(map(str, numbers))


class Derived(ProgramTest):
    def agrees(self, model, truth, *options):
        """Seeded arrangements, of which some have no solution, must get the distances in `truth`."""
        size = len(next(iter(truth)))
        chance = random.Random(1)
        starts = [tuple(chance.sample(range(size), size)) for _ in range(16)]
        self.write("starts.txt", "\n".join(map(line, starts)))
        expected = [truth.get(start) for start in starts]
        run = self.ramify(["solve", model, "--file", "starts.txt", "--json", *options], 1 if None in expected else 0)
        answers = [json.loads(answer) for answer in run.stdout.splitlines()]
        self.assertEqual([answer["length"] for answer in answers], expected)
        return {answer["stats"]["algorithm"] for answer in answers if answer["optimal"]}

    def test_sliding_tiles_in_any_phrasing(self):
        for model in ("tiles", FILES / "gap.rules", FILES / "squares.rules"):
            self.assertIn("idastar", self.agrees(model, tile_distances(9, 3)))
        self.assertIn("idastar", self.agrees("tiles", tile_distances(8, 4), "--set", "width=4"))

    def test_moves_that_permute_and_twist(self):
        burnt = distances((1, 2, 3, 4, 5, 6), flips)
        truth = {tuple(size - 1 for size in stack): moves for stack, moves in burnt.items() if min(stack) > 0}
        self.assertIn("idastar", self.agrees(FILES / "pancakes.rules", truth))
        self.expect(["count", FILES / "pancakes.rules", "0 1 2 3 4 5"], by_depth=by_depth(burnt))

    def test_moves_without_inverses(self):
        truth = distances(tuple(range(9)), turns_back)
        self.assertIn("idastar", self.agrees(FILES / "rings.rules", truth))
        self.assertIn("parity", self.answer(["solve", FILES / "rings.rules", "1 0 2 3 4 5 6 7 8"], 1)["reason"])

    def test_bidirectional(self):
        truth = tile_distances(6, 3)
        self.assertEqual(self.agrees("tiles", truth, "--set", "width=3", "--algorithm", "bidirectional"),
                         {"bidirectional"})
        self.expect("solve jugs --algorithm bidirectional", length=6, optimal=True)
        self.expect("solve bridge --algorithm bidirectional", cost=17, optimal=True)

    def test_fifteen_puzzle_on_any_threads(self):
        one, three = (self.expect(["solve", "tiles", KORF_12, "--set", "target=first", "--threads", threads],
                                  length=45, optimal=True) for threads in (1, 3))
        self.assertEqual(one["moves"], three["moves"])

    def test_budgets_stop_the_search(self):
        hard = ["solve", "tiles", KORF_12, "--set", "target=first"]
        self.assertEqual(self.answer([*hard, "--depth", "43"], 3)["at_least"], 45)
        self.expect([*hard, "--memory", "20K"], 3, status="stopped")

    def test_ranked_counts(self):
        for threads in (1, 3):
            result = self.expect(f"count tiles 123456780 --threads {threads}", by_depth=by_depth(tile_distances(9, 3)))
            self.assertIn("ranked", result["stats"]["why"])
        self.expect("count tiles 123456780 --depth 20", by_depth=by_depth(tile_distances(9, 3))[:21])
        self.expect("count hanoi 7 --set pegs=4", by_depth=by_depth(distances((0,) * 7, lambda pegs: shifts(pegs, 4))))
        self.expect(["count", FILES / "lights.rules"], positions=4096)

    def test_sums_prove_impossibility(self):
        twisted = (ROOT / "catalog" / "pocket.rules").read_text().replace("twist[i] == 0", "twist[i] == i // 6")
        self.assertIn("the sum of twist", self.answer(["solve", self.write("twisted.rules", twisted)], 1)["reason"])
        self.assertIn("parity", self.answer(["solve", FILES / "lights.rules", "5"], 1)["reason"])
        self.expect(["solve", FILES / "lights.rules", "5", "--set", "start=a1 b1 a2 e5 d5 e4 c3 b3 d3 c2 c4"], length=3)


class Tiles(ProgramTest):
    def test_forms_of_a_position(self):
        for form in ("123405786", "1,2,3,4,0,5,7,8,6", "1 2 3 / 4 _ 5 / 7 8 6", "1 2 3;4 . 5;7 8 6", "123/4x5/786",
                     "[[1, 2, 3], [4, 0, 5], [7, 8, 6]]", "3\r\n1 2 3\r\n4 * 5\r\n7 8 6\r\n", "3 3\n123405786",
                     "3x3\n1\t2\t3\n4\t0\t5\n7\t8\t6", "123 405 786", "| 1 | 2 | 3 |\n| 4 | 0 | 5 |\n| 7 | 8 | 6 |"):
            self.expect(["solve", "tiles", form], moves=["5", "6"])
        self.expect(["solve", "tiles", "1 2 / 3 4 / 0 5"], moves=["5"])

    def test_a_file_of_lines_and_grids(self):
        self.write("mixed.txt", "123405786\n123456708\n\n3\n1 2 3\n4 5 6\n \n0 7 8\n\n1 2\n3 0\n")
        run = self.ramify("solve tiles --file mixed.txt --json")
        self.assertEqual([json.loads(answer)["length"] for answer in run.stdout.splitlines()], [2, 1, 2, 0])

    def test_goals(self):
        self.expect("solve tiles 134802765 --set target=spiral", length=4)
        self.expect("solve tiles 102345678 --set target=first", length=1)
        self.expect("solve tiles 123456780 --set target=123/456/708", moves=["8"])
        self.expect(["solve", "tiles", "1 2 3 4 / 10 11 0 5 / 9 8 7 6", "--set", "target=spiral"], length=0)
        self.assertIn("target=spiral", self.answer("solve tiles 134802765", 1)["reason"])

    def test_bad_positions(self):
        self.refuse(["solve", "tiles", "1 2 3 4 5 6 7 7 0"], "tile 7 twice", "lacks tile 8")
        self.refuse("solve tiles 1,2,3,4", "lacks the blank")
        self.refuse("solve tiles 1,2,3,4,5,0", "--set width")
        self.refuse(["solve", "tiles", "1 2 3 / 4 0"], "row 2")
        self.refuse("solve tiles 1,2,q,0", "square 3")
        self.refuse("solve tiles --set target=spirel", "spiral")
        self.refuse("solve tiles --set target=1,2,3,0", "the target has 4")

    def test_any_solution_at_any_size(self):
        chance = random.Random(2)
        for count, width in ((25, 5), (14, 2), (14, 7), (49, 7)):
            tiles = (*range(1, count), 0)
            for _ in range(3000):
                tiles = chance.choice(list(slides(tiles, width)))
            self.expect(["solve", "tiles", line(tiles), "--set", f"width={width}", "--any"], status="solved",
                        optimal=False)
        self.expect(["solve", "tiles", line([2, 1, *range(3, 36), 0]), "--set", "target=spiral", "--any"],
                    status="solved")


class Hanoi(ProgramTest):
    def test_known_lengths(self):
        self.expect("solve hanoi 2", moves=["1-2", "1-3", "2-3"])
        self.expect("solve hanoi 9", length=511, optimal=True)
        self.expect("solve hanoi 8 --set pegs=4", length=33, optimal=True)
        self.expect("solve hanoi 6 --set pegs=5", length=15, optimal=True)
        self.expect("solve hanoi 2 --set pegs=2", 1, status="unsolvable")

    def test_starts_and_targets(self):
        self.expect("solve hanoi 2,2,1 --set target=2", length=7)
        self.refuse("solve hanoi 1,4", "--set pegs=4")
        self.refuse("solve hanoi 0", "discs")
        self.refuse("solve hanoi 3 --set target=1,2", "2 discs")


class Brainvita(ProgramTest):
    def test_boards(self):
        self.assertEqual(self.expect("solve brainvita english", length=31, optimal=True)["stats"]["algorithm"], "dfs")
        self.expect("solve brainvita triangle", length=13, optimal=True)
        self.expect("count brainvita triangle", positions=3016)
        self.expect("solve brainvita european --set start=c7 --set finish=anywhere", length=35, optimal=True)

    def test_the_colouring(self):
        for finish in ("d4", "anywhere"):
            self.assertIn("parity", self.answer(f"solve brainvita european --set finish={finish}", 1)["reason"])
        self.assertIn("parity", self.answer("solve brainvita --set finish=d5", 1)["reason"])

    def test_pictures(self):
        for picture in ("oo.o", "o o . o", "XX.X", "\r\n  oo.o\r\n"):
            self.expect(["solve", "brainvita", picture], moves=["a1-c1", "d1-b1"])
        self.expect("solve brainvita oo*o", 1, status="unsolvable")
        self.expect(["solve", "brainvita", "  o\n o .\n. . ."], length=1)
        self.refuse("solve brainvita englsh", "english")
        self.refuse("solve brainvita oo./o?o", "row 2, column 2")
        self.refuse("solve brainvita --set start=a1", "a1")
