"""Games from plain rules: what is derived from them, and their values against published ones."""
from harness import ROOT, ProgramTest

BOARD = "game plain\nparam width = 4\nparam height = 4\nboard grid(width, height)\n"
RULES = {
    "domineering": BOARD + """const along = [north, east]
state free : cells = board
move lay(c in free & (free - along[mover])):
    free -= {c, c + along[mover]}
""",
    "cram": BOARD + """state free : cells = board
move lay(d in [north, east], c in free & (free - d)):
    free -= {c, c + d}
""",
    "clobber": BOARD + """param first = 0
state stones[p in players] : distinct cells = {c for c in board if ((c.x + c.y) % 2 if first == 0 else
                                                                    0 if c.x < first else 1) == p}
move take(d in orthogonal, c in stones[mover] & (stones[other] - d)):
    stones[other] -= {c + d}
    stones[mover] ^= {c, c + d}
""",
    "drop": BOARD + """state at[c in board] : 0..2 = 0
def held(p) = {c for c in board if at[c] == p + 1}
move drop(c in board) if at[c] == 0 and (c.y == 0 or at[c + south] != 0):
    at[c] = mover + 1
lose if has_line(held(other), 4)
stuck draws
""",
    "maze": """game maze
# The march is long but forced. To wander is to be lost in a wide tree.
state step : 0..400 = 0
state trail : 0..1 << 61 = 0
move wander(way in 0..1) if step == 0 and trail < 1 << 60:
    trail = 2 * max(trail, 1) + way
    prefer 1
move march() if trail == 0:
    step += 1
lose if step == 399
win if trail >= 1 << 60 and trail % 1000003 * 7919 % 1009 < 624
""",
    "stalk": """game stalk
param colours = [0, 1]
state height : 0..len(colours) = len(colours)
move chop(i in indices(colours)) if i < height and colours[i] == mover:
    height = i
"""}


class GamesTest(ProgramTest):
    def game(self, name, width, height):
        return f"{self.write(name + '.rules', RULES[name])} {width} --set height={height}"

    def test_published_winners(self):
        for game, value, reason in ((self.game("domineering", 6, 6), "win", "safe moves"),
                                    (self.game("domineering", 5, 5), "loss", ""),
                                    (self.game("domineering", 7, 7), "win", "safe moves"),
                                    (self.game("cram", 5, 5), "loss", "nimber"),
                                    (self.game("clobber", 30, 1), "win", "canonical values"),
                                    ("hex --set size=7", "win", "virtual connections"),
                                    ("hex --set size=5 --after a5", "win", "virtual connections"),
                                    ("hex --set size=5 --after a1", "loss", "virtual connections"),
                                    ("tictactoe --set width=5 --set height=5 --set run=4", "draw", "winning sets"),
                                    ("tictactoe --set width=6 --set height=5 --set run=4", "win", "winning sets")):
            with self.subTest(game):
                answer = self.expect(f"solve {game} --weak --threads 1", value=value, assumes=[])
                self.assertIn(reason, answer["stats"]["why"])

    def test_a_rack_is_found_in_other_words(self):
        answer = self.expect(f"solve {self.game('drop', 6, 4)}", value="loss", plies=24)
        self.assertIn("discs fall", answer["stats"]["why"])

    def test_proof_numbers_take_over_where_they_win(self):
        stats = self.expect(f"solve {self.write('maze.rules', RULES['maze'])} --weak --threads 1 --time 300s",
                            value="win")["stats"]
        self.assertEqual((stats["algorithm"], stats["why"]), ("proof", "it found the winner before alpha-beta did"))

    def hinted(self, hints):
        """Domineering, with a record that bears on nothing."""
        rules = RULES["domineering"].replace("move lay", "state ends : cells = {}\nmove lay")
        return self.write("hinted.rules", rules + "    ends |= {c}\n" + hints)

    def test_key_and_leaps_save_work(self):
        plain = self.expect(f"solve {self.hinted('')} 5 --set height=5 --threads 1", value="loss")
        hints = "key free & union(free + d for d in orthogonal), mover\nleaps lay if free != board or c.x < 3\n"
        self.expect(f"check {self.hinted(hints)} 3", hints=["key", "leaps"], exhaustive=True)
        counts = set()
        for engine in ("interpreter", "vm", "native"):
            answer = self.expect(f"solve hinted.rules 5 --set height=5 --threads 1 --engine {engine}",
                                 value="loss", plies=plain["plies"])
            self.assertEqual(sorted(answer["assumes"]), ["key", "leaps"])
            counts.add(answer["stats"]["positions"])
        self.assertEqual(len(counts), 1)
        self.assertLess(counts.pop(), plain["stats"]["positions"])
        self.expect("solve hinted.rules 5 --set height=5 --no-hints", plies=plain["plies"], assumes=[])

    def test_a_key_leaves_out_the_points_so_far(self):
        self.write("row.rules", "game row\nstate n : 0..60 = 60\nstate last : 0..99 = 0\n"
                   "move take(k in 1..3) if k <= n:\n    score n * k % 7\n    n -= k\n"
                   "    last = (7 * last + k) % 100\nkey n\n")
        best = [0]
        for n in range(1, 61):
            best.append(max(n * k % 7 - best[n - k] for k in range(1, min(n, 3) + 1)))
        self.expect("solve row.rules", score=best[60], assumes=["key"])

    def test_false_keys_and_leaps_are_refuted(self):
        for hint, says in (("key ends", "this key is false"), ("key len(free), mover", "this key is false"),
                           ("leaps lay if c.y > 0", "they leave"),
                           ("leaps lay if c == first(free & (free - along[mover]))", "they leave out")):
            with self.subTest(hint):
                self.refuse(f"check {self.hinted(hint)} 3", says, "hinted.rules:11:")
        self.refuse(f"solve {self.hinted('key len(free)')} 8", "this key is false")
        # The result alone is not enough: a hint keeps the distance too.
        sticks = "game g\nstate n : 0..9 = 9\nmove take(k in 1..2) if k <= n: n -= k\n"
        self.refuse(["check", self.write("far.rules", sticks + "key n % 3, n == 0")], "a loss in 4 plies", "n=6")
        self.refuse(["check", self.write("slow.rules", sticks.replace("n -= k", "n = 0 if k == 2 else n - 1")
                                         + "leaps take if k == 1 or n % 2 == 0")], "a win in 1 ply")

    def test_misspelt_keys_and_leaps(self):
        for hint, says in (("key [1, 2]", "one value or a set"), ("key 1\nkey 2", "already declared"),
                           ("leaps lya if true", "'lay'"), ("leaps lay if c", "a condition"), ("leaps lay", "'if'")):
            with self.subTest(hint):
                self.refuse(f"check {self.hinted(hint)}", says)

    def test_dots_and_boxes(self):
        answer = self.expect("solve boxes --set width=3 --set height=3", score=-3)
        self.assertIn("strings", answer["stats"]["why"])

    def test_the_plan_names_what_was_found(self):
        def names(command, part):
            return [decision["technique"] for decision in self.answer(f"solve {command} --explain")[part]]

        self.assertIn("placement", names("hex --weak", "taken"))
        self.assertIn("placement", names("hex", "declined"))
        self.assertIn("symmetry", names(self.game("domineering", 4, 4), "taken"))
        self.assertIn("sums", names(self.game("cram", 4, 4) + " --weak", "taken"))
        self.assertLessEqual({"running score", "value bounds"}, set(names("kalah --no-hints", "taken")))
        self.assertIn("move ordering", names(ROOT / "catalog" / "othello.rules", "taken"))

    def test_canonical_values_are_those_of_winning_ways(self):
        for game, value in ((self.game("domineering", 1, 2), "1"), (self.game("domineering", 2, 2), "{1|-1}"),
                            (self.game("domineering", 3, 2), "{2|-1/2}"), (self.game("domineering", 3, 3), "{1|-1}"),
                            (self.game("domineering", 2, 5), "-1/2"), (self.game("domineering", 4, 3), "-3/2"),
                            (self.game("clobber", 2, 1), "*"), (self.game("clobber", 6, 1), "0"),
                            (self.game("clobber", 3, 1) + " --set first=2", "↑"),
                            (self.game("clobber", 4, 1) + " --set first=3", "⇑*"),
                            (self.game("clobber", 5, 1) + " --set first=1", "↓3"),
                            (self.write("stalk.rules", RULES["stalk"]) + " 0,1,1,0", "3/8"),
                            ("nim 1,2 --set misere=false", "*3")):
            with self.subTest(game):
                self.expect(f"analyze {game}", canonical=value)
        self.assertNotIn("canonical", self.answer("analyze tictactoe"))

    def test_grundy_takes_impartial_rules(self):
        self.expect("grundy nim 3,4,5 --set misere=false", nimber=2, value="win", best="take 2 from pile 1")
        for width, height, nimber in ((4, 5, 2), (5, 5, 0), (3, 6, 4), (3, 8, 3)):
            self.expect(f"grundy {self.game('cram', width, height)}", nimber=nimber)
        self.refuse(f"grundy {self.game('domineering', 3, 3)}", "different moves")
        self.refuse("grundy nim", "without a loss")
        self.refuse("grundy jugs", "no Grundy value")
