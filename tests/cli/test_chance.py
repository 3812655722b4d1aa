"""Rules that roll: published answers, every strategy of small random graphs in fractions, and each verb."""
import itertools
import random
from fractions import Fraction
from xml.etree import ElementTree

from harness import ROOT, ProgramTest

FILES = ROOT / "tests" / "files" / "chance"
LADDERS, MERGE, TWENTY48 = (FILES / f"{name}.rules" for name in ("ladders", "merge", "2048"))
COIN = "puzzle coin\nstate n : 0..20 = 0\nmove go() if n == 0:\n{}\ngoal n == 7\n"
GRAPH = """{kind} graph
const to = {to}
const odds = {odds}
const extra = {extra}
state at : 0..{last} = 0
move go(m in 0..1) if at < {inner}:
    roll i in 0..1 weight odds[at][m][i]
    {effect}
    at = to[at][m][i]
{ending}
"""


def chain_values(steps, rewards, ends):
    """What a Markov chain collects. Where it cannot end, that is 0. `steps[s]` lists (probability, next)."""
    live = set(ends)
    for _ in steps:
        live |= {s for s in steps if any(t in live for _, t in steps[s])}
    rows = {s: {None: rewards.get(s, 0)} for s in steps if s in live}
    for s, row in rows.items():
        for p, t in steps[s]:
            key, weight = (t, p) if t in rows else (None, p * ends.get(t, 0))
            row[key] = row.get(key, 0) + weight
    for s, row in rows.items():
        away = 1 - row.pop(s, Fraction(0))
        row.update({t: weight / away for t, weight in row.items()})
        for other in rows.values():
            weight = other.pop(s, 0)
            other.update({t: other.get(t, 0) + weight * w for t, w in row.items() if weight})
    return {**dict.fromkeys(steps, 0), **{s: row[None] for s, row in rows.items()}, **ends}


def strategies(positions):
    return [dict(zip(positions, picks)) for picks in itertools.product((0, 1), repeat=len(positions))]


class ChanceTest(ProgramTest):
    def near(self, command, within=1e-8, **figures):
        result = self.answer(command)
        self.assertLessEqual(result["tolerance"], 1e-9)
        for name, value in figures.items():
            self.assertAlmostEqual(result[name], value, delta=within or result["tolerance"], msg=command)
        return result

    def coin(self, *lines):
        return self.write("coin.rules", COIN.format("\n".join("    " + line for line in lines)))


class Answers(ChanceTest):
    def test_pig(self):
        """Neller and Presser, "Optimal play of the dice game Pig", give 0.5306 for the first player."""
        self.assertEqual(self.near("solve pig 10", probability=0.70942432, expected=0.41884864)["best"], "throw()")
        self.near("solve pig", probability=0.530592725)

    def test_ladders(self):
        self.near(f"solve {LADDERS}", probability=1, expected=11.27463642)
        self.assertEqual(self.near(f"solve {LADDERS} 6", expected=14.41759988)["best"], "d6")

    def test_2048(self):
        result = self.near(f"solve {MERGE} 4", probability=0.96249996)
        self.assertIsNone(result["expected"])
        self.assertLessEqual(abs(Fraction(result["exact"]["probability"]) - Fraction(result["probability"])),
                             result["tolerance"])
        self.near(f"solve {MERGE}", probability=0.08288634)
        self.expect(f"solve {MERGE} 6", exit=1, status="unsolvable", probability=0, best=None)
        folded, plain = (self.answer(f"solve {TWENTY48} 5 --set size=2 {more}") for more in ("", "--no-hints"))
        self.assertEqual((folded["exact"], folded["assumes"]), (plain["exact"], ["symmetry"]))

    def test_a_slow_walk_keeps_the_tolerance(self):
        self.write("walk.rules", "puzzle walk\nstate n : 0..60 = 30\nmove step() if 0 < n < 60:\n"
                   "    roll d in [-1, 1]\n    n += d\ngoal n in [0, 60]\n")
        self.near("solve walk.rules", within=0, expected=900)

    def test_rolls_in_loops_and_branches_on_every_engine(self):
        cases = {("for i in 1..2:", "    roll d in 1..6", "    n += d"): "1/6",
                 ("for i in 1..3:", "    roll d in 1..6", "    n += d", "    if d == 1: break"): "1/18",
                 ("let k = 1", "roll a in [true, false]", "if a:", "    roll b in 0..3 weight b", "    k += b",
                  "n = k + 3"): "1/4",
                 ("n = 1", "repeat limit 9:", "    if n == 7: break", "    roll d in 0..1", "    n += d"): "1/64"}
        for (lines, chance), engine in itertools.product(cases.items(), ("interpreter", "vm")):
            self.expect(f"solve {self.coin(*lines)} --engine {engine}", exact={"probability": chance, "expected": None})


class EveryStrategy(ChanceTest):
    """Positions from `inner` on are endings. Many moves are sure, so that play can often go round for ever."""

    def graph(self, seed, inner, kind, effect, ending, extras):
        generator = random.Random(seed)

        def table(pick):
            return [[pick() for _ in range(2)] for _ in range(inner)]

        to = table(lambda: generator.choices(range(inner + 3), [3] * inner + [1] * 3, k=2))
        odds = table(lambda: generator.choice([[1, 0], [0, 2], [1, 1], [1, 3]]))
        extra = table(lambda: generator.choices(extras, k=2))
        self.write("graph.rules", GRAPH.format(kind=kind, to=to, odds=odds, extra=extra, last=inner + 2, inner=inner,
                                               effect=effect, ending=ending))
        return {(s, m): [(Fraction(w, sum(odds[s][m])), t, x)
                         for w, t, x in zip(odds[s][m], to[s][m], extra[s][m]) if w]
                for s in range(inner) for m in range(2)}

    def test_puzzles(self):
        for seed in range(60):
            moves = self.graph(seed, 5, "puzzle", "cost extra[at][m][i]", "goal at > 5", [0, 0, 1, 7])
            found = {}
            for picks in strategies(range(5)):
                steps = {s: [(p, t) for p, t, _ in moves[s, m]] for s, m in picks.items()}
                costs = {s: sum(p * cost for p, _, cost in moves[s, m]) for s, m in picks.items()}
                chance = chain_values(steps, {}, {6: 1, 7: 1})[0]
                value = (chance, -chain_values(steps, costs, {6: 0, 7: 0})[0] if chance == 1 else 0)
                found.setdefault(value, set()).add(f"go({picks[0]})")
            chance, gain = max(found)
            with self.subTest(seed):
                result = self.answer("solve graph.rules", exit=0 if chance else 1)
                self.assertLessEqual(abs(Fraction(result["probability"]) - chance), result["tolerance"])
                self.assertEqual(result["expected"] is not None, chance == 1)
                self.assertLessEqual(abs(Fraction(result["expected"] or 0) + gain), result["tolerance"])
                self.assertLessEqual(result["tolerance"], 1e-9)
                self.assertIn(result["best"], found[chance, gain] if chance else [None])

    def test_games(self):
        for seed in range(60):
            scores = [3, -2, 0] if seed % 2 else [1, -1, 0]
            ending = f"score {scores}[at - 3] if at >= 3" if seed % 2 else (
                "win if at == 3 + mover\nlose if at == 4 - mover\ndraw if at == 5")
            moves = self.graph(seed, 3, "game", "if extra[at][m][i] == 1: again", ending, [0, 1])
            ends = {(3 + i, side): score for i, score in enumerate(scores) for side in (0, 1)}
            wins = {end: int(score > 0) for end, score in ends.items()}

            def play(picks, payoffs):
                return chain_values({(s, side): [(p, (t, side if again else 1 - side)) for p, t, again in moves[s, m]]
                                     for (s, side), m in picks.items()}, {}, payoffs)[0, 0]

            firsts, seconds = (strategies([(s, side) for s in range(3)]) for side in (0, 1))
            payoffs = [[play({**a, **b}, ends) for b in seconds] for a in firsts]
            value = max(map(min, payoffs))
            best_firsts = [a for a, row in zip(firsts, payoffs) if min(row) == value]
            best_seconds = [b for b, column in zip(seconds, zip(*payoffs)) if max(column) == value]
            with self.subTest(seed):
                result = self.answer("solve graph.rules")
                self.assertLessEqual(result["tolerance"], 1e-9)
                self.assertLessEqual(abs(Fraction(result["expected"]) - value), result["tolerance"])
                self.assertIn(result["best"], {f"go({a[0, 0]})" for a in best_firsts})
                self.assertLessEqual(min(abs(Fraction(result["probability"]) - play({**a, **b}, wins))
                                         for a in best_firsts for b in best_seconds), result["tolerance"])


class Faults(ChanceTest):
    def test_bad_rolls_are_placed(self):
        for lines, says in ((["roll d in 1..n"], "domain is empty"), (["roll d in 1..2 weight n - d"], "0 or more"),
                            (["roll d in 1..2 weight n"], "sum to 0"), (["roll d in 1..2 weight true"], "a weight"),
                            (["roll d in 1..2", "require d == 1"], "weight 0"),
                            (["for i in 1..2:", "    require n < 3", "    roll d in 1..2", "    n += d"], "weight 0")):
            self.refuse(f"solve {self.coin(*lines)}", "coin.rules:", says)
        self.refuse(f"solve {self.coin('roll d in [1, 30]', 'n = d')}", "coin.rules:5", "which is the start")

    def test_a_symmetry_must_keep_the_odds(self):
        self.write("odds.rules", "puzzle odds\nstate a[i in 0..1] : 0..3 = 0\nmove go() if sum(a) < 3:\n"
                   "    roll i in 0..1 weight i + 1\n    a[i] += 1\ngoal max(a) == 3\nsymmetry a\n")
        self.refuse("solve odds.rules", "symmetry is false", "odds")

    def test_what_cannot_handle_chance_says_so(self):
        for command in ("solve pig 5 --algorithm alphabeta", "solve pig 5 --line", f"solve {MERGE} --algorithm bfs",
                        f"solve {MERGE} --all", f"solve {MERGE} --any", "tree pig 5 --alpha-beta"):
            self.refuse(command, "cannot handle chance")
        self.refuse("solve pig 5 --work folder", "in memory")
        self.refuse("solve nim --algorithm expectimax", "has no 'roll'")
        self.expect("solve pig --memory 1M", exit=3, status="stopped", probability=None)

    def test_roll_and_weight_are_still_names(self):
        self.write("names.rules", "puzzle names\nstate weight : 0..2 = 0\ndef roll(x):\n    weight += x\n"
                   "move go() if weight < 2:\n    roll(1)\ngoal weight == 2\n")
        self.expect("solve names.rules", length=2)


class Verbs(ChanceTest):
    def test_moves_count_and_verify(self):
        result = self.expect("moves pig --after 'throw() die=3'", moves=["throw()", "hold()"], mover="A")
        self.assertEqual([[one["fraction"] for one in move] for move in result["outcomes"]], [["1/6"] * 6, ["1"]])
        self.expect("verify pig 10 --moves 'throw() die=1, throw() die=6, throw() die=4'", winner="B", length=3)
        self.refuse("verify pig --moves 'throw()'", "throw() die=1")
        self.expect(f"count {self.coin('roll a in 1..6', 'roll b in 1..6', 'n = a + b')}", by_depth=[1, 11])

    def test_each_move_and_the_second_player(self):
        moves = self.answer(f"solve {LADDERS} --each")["moves"]
        self.assertAlmostEqual(min(move["expected"] for move in moves), 11.27463642)
        self.near("solve pig 10 --after 'throw() die=1'", probability=0.70942432, expected=0.41884864)

    def test_analyze(self):
        self.expect(f"analyze {self.coin('roll d in 1..7', 'n = d')} -o page.html",
                    positions=8, certain=1, uncertain=1, dead_ends=6, finite=True)
        self.assertIn("1/7", (self.folder / "page.html").read_text())
        self.expect("analyze pig 6", positions=self.answer("count pig 6")["positions"], finite=False)

    def test_play_follows_its_seed(self):
        def play(seed):
            return self.answer(f"play pig 20 --seed {seed}", stdin="hint\n" + "throw\n" * 200)

        first = play(1)
        self.assertEqual(first, play(1))
        self.assertNotEqual(first["moves"], play(2)["moves"])
        self.expect(["verify", "pig", "20", "--moves", ", ".join(first["moves"])], complete=True,
                    winner=first["winner"])

    def test_tables(self):
        for model, after in (("pig 8", "throw() die=3"), (LADDERS, "d4 die=2"),
                             (f"{TWENTY48} 4 --set size=2", "deal() square=a1 fresh=1 square=b2 fresh=2")):
            self.answer(f"table build {model} -o t.table")
            self.assertEqual((self.folder / "t.table").read_bytes()[8], 2)
            self.expect("table verify t.table", ok=True)
            solved = self.answer(f"solve {model} --after '{after}'")
            read = self.near(f"table query t.table --after '{after}'", probability=solved["probability"])
            self.assertEqual(read["best"], solved["best"])

    def test_a_stored_table_opens_for_good(self):
        self.near(f"table query {FILES}/version-2-pig.table", probability=self.answer("solve pig 6")["probability"])
        self.expect(f"table verify {FILES}/version-2-pig.table", ok=True)

    def test_trees(self):
        roll, = self.answer("tree pig 6 --depth 1 --values")["root"]["children"]
        self.assertEqual((roll["chance"], [child["fraction"] for child in roll["children"]]), (True, ["1/6"] * 6))
        self.assertAlmostEqual(sum(child["expected"] for child in roll["children"]) / 6, roll["expected"])
        for extension, mark in (("svg", "<polygon"), ("dot", "diamond"), ("tex", "diamond"), ("html", "<polygon"),
                                ("efg", '\nc "roll" 1 "" { "die=1 (1/6)" 1/6 "die=2 (1/6)" 1/6'), ("txt", "<roll>")):
            self.ramify(f"tree pig 6 --depth 2 -o tree.{extension}")
            self.assertIn(mark, (self.folder / f"tree.{extension}").read_text())
        ElementTree.parse(self.folder / "tree.svg")

    def test_textbook_expectimax(self):
        """The first is Russell and Norvig's, whose chance nodes are worth 2.1 and 1.3."""
        tree = "[[.9:[2,2], .1:[3,3]], [90%:[1,1], 1/10:[4,4]]]"
        result = self.expect(["tree", "--leaves", tree, "--levels", "max,chance,min"], value=2.1)
        self.assertEqual([child["value"] for child in result["root"]["children"]], [2.1, 1.3])
        self.expect("tree --leaves '3 12 9 2 4 6 15 6 1' --branching 3 --levels min,chance", value=4)
        self.expect("tree --leaves [1,1,2] --levels chance", exact="4/3")
        self.refuse("tree --leaves [.3:1,.3:2] --levels chance", "sum to 0.6")
        self.refuse("tree --leaves [.5:1,.5:2] --levels max", "no chance node")
