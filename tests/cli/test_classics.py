"""The catalog's puzzles and games that have no notation of their own, against published or independent answers."""
from harness import ProgramTest


def distance(start, successors, is_goal):
    seen, layer, depth = {start}, {start}, 0
    while layer and not any(map(is_goal, layer)):
        layer = {after for position in layer for after in successors(position)} - seen
        seen |= layer
        depth += 1
    return depth if layer else None


class Puzzles(ProgramTest):
    def test_queens(self):
        """OEIS A000170."""
        for size, solutions in ((1, 1), (4, 2), (6, 4), (8, 92)):
            self.expect(f"solve queens {size} --all --limit 0", shortest_solutions=str(solutions))
        self.expect("solve queens 3", exit=1, status="unsolvable")

    def test_sudoku(self):
        """The default is Wikipedia's example. There are 288 grids of 4 by 4."""
        grid = "534678912 672195348 198342567 859761423 426853791 713924856 961537284 287419635 345286179".split()
        moves = self.expect("solve sudoku", length=51)["moves"]
        self.assertEqual([move[3] for move in moves], [grid[9 - int(m[1])][ord(m[0]) - ord("a")] for m in moves])
        self.expect(["solve", "sudoku", "0" * 16, "--all", "--limit", "0"], shortest_solutions="288")
        self.write("pack.txt", "".join(f"Grid {n}\n0{grid[0][1:]}\n" + "\n".join(grid[1:]) + "\n" for n in (1, 2)))
        self.assertIn("2 in all: 2 answered", self.ramify("solve sudoku --file pack.txt").stdout)
        self.refuse(["solve", "sudoku", "." * 80], "these clues have 80")
        self.refuse(["solve", "sudoku", "11" + "." * 79], "comes twice")

    def test_polyominoes(self):
        """The five tetrominoes fill no rectangle. The pentominoes fill 20 by 3 in 2 ways, and 4 mirror images."""
        self.expect("solve polyominoes 5 --set height=4 --set pieces=IIII,OO/OO,TTT/.T.,LLL/L..,SS./.SS", exit=1,
                    status="unsolvable")
        self.expect("solve polyominoes 20 --set height=3 --all --limit 0", shortest_solutions="8")

    def test_lights_out(self):
        """OEIS A075464."""
        for size, presses in ((2, 4), (3, 5), (4, 4)):
            self.expect(["solve", "lights", "\n".join(["#" * size] * size)], length=presses)

    def test_ball_sort(self):
        def drops(tubes):
            for a, source in enumerate(tubes):
                for b, target in enumerate(tubes):
                    if a != b and source and len(target) < 3 and target[-1:] in ("", source[-1]):
                        yield tuple(sorted([source[:-1], target + source[-1]] +
                                           [tube for t, tube in enumerate(tubes) if t not in (a, b)]))

        for start, spare in (("RGB,GBR,BRG", 2), ("RRG,GGB,BBR", 1), ("RGB,RGB,RGB", 1), ("RGR,GRG", 1)):
            fewest = distance((*start.split(","), *[""] * spare), drops,
                              lambda tubes: all(tube == tube[:1] * 3 for tube in tubes))
            self.expect(f"solve ballsort {start} --set spare={spare}", exit=0 if fewest else 1,
                        **({"length": fewest} if fewest else {"status": "unsolvable"}))

    def test_ricochet_robots(self):
        rows = ["..|...", ".....F", "_..J..", "......", ".L..7.", "...|.."]
        sides = {(0, 1): "F7", (1, 0): "J7|", (0, -1): "LJ_", (-1, 0): "LF"}

        def slides(robots):
            for i, (x0, y0) in enumerate(robots):
                for (dx, dy), walled in sides.items():
                    x, y = x0, y0
                    while (0 <= x + dx < 6 and 0 <= y + dy < 6 and (x + dx, y + dy) not in robots
                           and rows[5 - y][x] not in walled and rows[5 - y - dy][x + dx] not in sides[-dx, -dy]):
                        x, y = x + dx, y + dy
                    yield (*robots[:i], (x, y), *robots[i + 1:])

        for name, target in (("d4", (3, 3)), ("b3", (1, 2)), ("c3", (2, 2))):
            self.expect(["solve", "ricochet", name, "--set", "others={f6}", "--set", "layout=" + "\n".join(rows)],
                        length=distance(((0, 0), (5, 5)), slides, lambda robots: robots[0] == target))

    def test_freecell(self):
        def plays(position):
            piles, held = position
            out = {card for pile in piles for card in pile} | held
            for p, card in [(p, pile[-1]) for p, pile in enumerate(piles) if pile] + [(None, card) for card in held]:
                rest = [pile[:-1] if q == p else pile for q, pile in enumerate(piles)]
                if (card[0] - 1, card[1]) not in out:
                    yield tuple(sorted(rest)), held - {card}
                if not held:
                    yield tuple(sorted(rest)), frozenset([card])
                for q, pile in enumerate(rest):
                    if not pile or (pile[-1][0] == card[0] + 1 and (pile[-1][1] in "DH") != (card[1] in "DH")):
                        yield tuple(sorted([*rest[:q], (*pile, card), *rest[q + 1:]])), held - {card}

        self.refuse(["solve", "freecell", "AC AD / AH 1S"], "deal each card once")
        for deal in ("AC 2H 3S 2D / AD 3C 2S 3D / AH AS 2C 3H", "AC AD 2C 3C / AH 2D 2H 3D / AS 3H 3S 2S"):
            piles = tuple(tuple(("A23".index(name[0]), name[1]) for name in pile.split()) for pile in deal.split("/"))
            fewest = distance((piles, frozenset()), plays, lambda position: not any(position[0]) and not position[1])
            self.expect(["solve", "freecell", deal, "--set", "free=1"], exit=0 if fewest else 1,
                        **({"length": fewest} if fewest else {"status": "unsolvable"}))

    def test_the_freecell_deal_that_cannot_be_won(self):
        """Of the 32,000 deals that came with Windows, only number 11982."""
        seed, pack, dealt = 11982, [face + suit for face in "A23456789TJQK" for suit in "CDHS"], []
        while pack:
            seed = (seed * 214013 + 2531011) % 2 ** 31
            at = (seed >> 16) % len(pack)
            pack[at], pack[-1] = pack[-1], pack[at]
            dealt.append(pack.pop())
        self.expect(["solve", "freecell", " / ".join(" ".join(dealt[pile::8]) for pile in range(8)), "--set", "free=4"],
                    exit=1, status="unsolvable")


class Games(ProgramTest):
    def test_kalah(self):
        """Irving, Donkers and Uiterwijk, Solving Kalah (2000): the first player's results for 1 to 6 seeds."""
        for pits, results in ((1, "DLWLWD"), (2, "WLLLWW"), (3, "DWW"), (4, "W")):
            scores = [self.answer(f"solve kalah {pits} --set seeds={n + 1}")["score"] for n in range(len(results))]
            self.assertEqual("".join("DWL"[(score > 0) - (score < 0)] for score in scores), results)

    def test_dots_and_boxes(self):
        """The first player wins 2 by 2 boxes, three to one."""
        for width, height, margin in ((1, 1, -1), (2, 1, 0), (2, 2, 2)):
            self.expect(f"solve boxes {width} --set height={height}", score=margin)

    def test_othello(self):
        """On 4 by 4, White wins by 11 discs to 3."""
        self.expect("solve othello", score=-8)
