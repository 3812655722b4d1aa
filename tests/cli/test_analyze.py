"""analyze, and solve --all."""
import json
import math
import random
import shlex
from html.parser import HTMLParser

from harness import ROOT, ProgramTest

LATTICE = shlex.quote(str(ROOT / "tests" / "files" / "lattice.rules"))

GRAPH = """puzzle graph
const arcs = {arcs}
state at : 0..5 = 0
move go(i in indices(arcs)) if arcs[i][0] == at:
    say "{{i}}"
    cost {cost}
    at = arcs[i][1]
goal at in {goals}
"""

# The start is the middle of the row. Each of the last two moves is legal on one side only, and so is each ending.
MIRRORED = """game mirrored
board grid(5, 1)
state pawn : cells = {cell(2, 0)}
move step(d in [east, west]) if pawn + 2 * d != {} and pawn - 2 * d != {}:
    pawn += d
move left() if pawn + west != {} and pawn + 2 * west == {}:
    pawn += west
move right() if pawn + east != {} and pawn + 2 * east == {}:
    pawn += east
move fly() if len(pawn) == 2:
    pawn = {}
win if pawn + west == {}
win if pawn + east == {}
lose if pawn + east == {}
stuck draws
symmetry mirror
"""

PEGS = """puzzle pegs
param left = 2
board grid(4, 3)
state pegs : cells = board - {cell(0, 0), cell(3, 0)}
move jump(c in pegs, d in orthogonal) if c + d in pegs and c + 2 * d in board - pegs:
    pegs ^= {c, c + d, c + 2 * d}
goal len(pegs) == left
progress -len(pegs)
symmetry board
"""

SLY = """puzzle sly
param note = "</title><script>alert(1)</script>"
board grid(2, 1)
state pawn : cells = {cell(0, 0)}
move go() if pawn + east != {}:
    say "<img src=x onerror='alert(2)'>&amp;"
    pawn += east
goal pawn + west == {} and "<b>" != note
show "<" on pawn
show "</pre><script>alert(3)</script>"
"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append("position" if ("class", "position") in attributes else tag)

    def handle_data(self, data):
        self.text += data


def cheapest_walks(arcs, goals, most_moves):
    """Every walk that ends at its first goal, by brute force, and of those the cheapest."""
    done, walks = [], [(0, 0, [])]
    for _ in range(most_moves + 1):
        done += [(cost, moves) for at, cost, moves in walks if at in goals]
        walks = [(to, cost + price, moves + [i]) for at, cost, moves in walks if at not in goals
                 for i, (source, to, price) in enumerate(arcs) if source == at]
    return sorted(moves for cost, moves in done if cost == min(done)[0])


class Analyze(ProgramTest):
    def test_known_puzzles(self):
        self.expect("analyze jugs", positions=16, finite=False, shortest=6, shortest_solutions="1", dead_ends=0,
                    hardest=7, ruinous_moves=0, unused_moves=[], unreached_endings=[])
        self.expect("analyze jugs 2,6 --set target=5", solvable=False, shortest=None, shortest_solutions="0",
                    positions=8, dead_ends=8, hardest=None)
        self.expect("analyze bridge", shortest=17, shortest_solutions="2")
        self.expect(f"analyze {LATTICE} 40", finite=True, shortest_solutions=str(math.comb(80, 40)), bottlenecks=[])

    def test_known_games(self):
        for hints in ("", "--no-hints"):
            self.expect(f"analyze tictactoe {hints}", positions=5478, wins=2836, losses=1574, draws=1068, ends=958,
                        finite=True, tree_nodes="549946", plays="255168", longest_win=5, most_moves=9, value="draw")
        self.expect("analyze toothpicks 200", plays="52622583840983769603765180599790256716084480555530641")
        self.expect("analyze dodgem", finite=False, tree_nodes=None, plays=None)
        self.expect("analyze coins", value="win", score=11, plies=None, finite=True)

    def test_symmetry_and_layers_change_no_figure(self):
        self.write("pegs.rules", PEGS)
        figures = ["positions", "shortest", "shortest_solutions", "dead_ends", "ruinous_moves", "live_moves",
                   "by_distance", "by_depth", "bottlenecks", "finite", "hardest"]
        for left in (2, 4):
            quick, plain = [self.answer(f"analyze pegs.rules {left} {hints}") for hints in ("", "--no-hints")]
            self.assertTrue(quick["solvable"] and quick["ruinous_moves"])
            self.assertEqual([quick[name] for name in figures], [plain[name] for name in figures], left)

    def test_a_hardest_start_can_be_given_back(self):
        report = self.answer("analyze rushhour")
        for start in report["hardest_starts"]:
            self.expect(["solve", "rushhour", start["position"]], length=report["hardest"])
            self.expect(["solve", "rushhour", "--after", ", ".join(start["after"])], length=report["hardest"])
        options = [line for line in self.ramify("analyze jugs").stdout.splitlines() if "--after" in line]
        self.assertTrue(options)
        for option in options:
            self.expect(["solve", "jugs", *shlex.split(option)], length=7)

    def test_the_nearest_dead_end_is_one(self):
        level = "#######|#-----#|#-@$.-#|#-----#|#######"
        dead = self.answer(["analyze", "sokoban", level])["nearest_dead_end"]
        self.assertEqual(len(dead["after"]), 1)
        self.expect(["solve", "sokoban", dead["position"]], exit=1, status="unsolvable")

    def test_unused_rules_are_judged_on_real_positions(self):
        self.write("mirrored.rules", MIRRORED)
        for hints in ("", "--no-hints"):
            self.expect(f"analyze mirrored.rules {hints}", positions=5, unused_moves=["fly"],
                        unreached_endings=["lose if pawn + east == {}", "stuck draws"])

    def test_a_move_that_is_legal_once_in_a_large_space(self):
        for size, engine in ((60, "interpreter"), (900, "auto")):
            command = f"analyze {LATTICE} {size} --engine {engine} --set needle="
            self.expect(command + "37", unused_moves=[])
            self.expect(command + "-1", unused_moves=["rare"])

    def test_budgets(self):
        stopped = self.expect("analyze tictactoe --depth 2", exit=3, status="stopped", by_depth=[1, 9, 72])
        self.assertNotIn("wins", stopped)
        self.expect("analyze tictactoe --memory 4k", exit=3, reason="the memory budget ran out")

    def test_the_page_has_charts_and_a_small_space(self):
        self.ramify("analyze jugs -o jugs.html")
        page = Page(self.folder / "jugs.html")
        self.assertEqual((page.tags.count("svg"), page.tags.count("circle")), (3, 16))
        self.ramify("analyze tictactoe -o large.html")
        self.assertEqual(Page(self.folder / "large.html").tags.count("svg"), 2)
        self.refuse("analyze jugs -o jugs.rules", ".html")
        self.refuse("analyze jugs -o nowhere/jugs.html", "nowhere")

    def test_text_stays_text_on_the_page(self):
        self.write("sly.rules", SLY)
        self.ramify("analyze sly.rules -o one.html")
        self.write("pack.xsb", "#####\n#@$.#\n#####\nTitle: <b>Good</b>\n\n#####\n# $.#\n#####\nTitle: <i>Bad\n")
        self.ramify("analyze sokoban --file pack.xsb -o pack.html", exit=2)
        one, many = Page(self.folder / "one.html"), Page(self.folder / "pack.html")
        self.assertFalse({"img", "b", "i"} & set(one.tags + many.tags))
        self.assertEqual((one.tags.count("script"), many.tags.count("script")), (1, 1))  # The page's own.
        for text in ("</title><script>alert(1)", "<img src=x", ">&amp;", "</pre><script>alert(3)", '"<b>"'):
            self.assertIn(text, one.text)
        for text in ("<b>Good</b>", "<i>Bad", "player"):
            self.assertIn(text, many.text)


class AllSolutions(ProgramTest):
    def listed(self, command, exit=0):
        *solutions, closing = map(json.loads, self.ramify(command + " --all --json", exit).stdout.splitlines())
        return [solution["moves"] for solution in solutions], closing

    def test_random_graphs_against_brute_force(self):
        kinds = set()
        for seed in range(45):
            dice = random.Random(seed)
            prices = [[1], [1, 2], [0, 0, 1]][seed % 3]
            arcs = [[at, dice.randrange(6), dice.choice(prices)] for at in range(6) for _ in range(dice.randint(1, 3))]
            goals = dice.sample(range(6), 2 if seed % 4 == 0 else 1)
            self.write("graph.rules", GRAPH.format(arcs=arcs, goals=goals, cost="arcs[i][2]" if seed % 3 else 1))
            walks, longer = cheapest_walks(arcs, goals, 5), cheapest_walks(arcs, goals, 10)
            endless = walks != longer
            if endless:
                walks.sort(key=len)
            found, closing = self.listed(f"solve graph.rules --limit {len(walks) + (not endless)}", 0 if walks else 1)
            self.assertEqual(found, [list(map(str, walk)) for walk in walks], seed)
            count = "infinite" if endless else str(len(walks))
            self.assertEqual(closing.get("shortest_solutions", "0"), count, seed)
            self.expect("analyze graph.rules", shortest_solutions=count)
            if endless:
                self.refuse("solve graph.rules --all", "--limit")
            kinds.add(count if endless else min(len(walks), 2))
        self.assertEqual(kinds, {0, 1, 2, "infinite"})

    def test_symmetric_solutions_are_all_listed(self):
        self.write("pegs.rules", PEGS)
        found, closing = self.listed("solve pegs.rules 6")
        self.assertEqual(found, self.listed("solve pegs.rules 6 --no-hints")[0])
        self.assertIn("symmetry", closing["assumes"])
        self.assertEqual(str(len({tuple(moves) for moves in found})), closing["shortest_solutions"])
        self.expect("analyze pegs.rules 6", shortest_solutions=closing["shortest_solutions"])

    def test_a_space_too_large_to_list_is_left_to_the_solver(self):
        found, closing = self.listed("solve cube \"R L U D F2 B2\"")
        self.assertEqual(len(found), 8)
        self.assertEqual({frozenset(moves) for moves in found}, {frozenset(["R'", "L'", "U'", "D'", "F2", "B2"])})

    def test_a_limit_cuts_the_list_and_not_the_count(self):
        found, closing = self.listed(f"solve {LATTICE} 40 --limit 3")
        self.assertEqual(found[0], ["right()"] * 40 + ["up()"] * 40)
        self.assertEqual((len(found), closing["listed"], closing["shortest_solutions"]), (3, 3, str(math.comb(80, 40))))

    def test_in_a_batch_the_rows_hold_the_solutions(self):
        rows = self.ramify(f"solve {LATTICE} --sweep size=1..3 --all --limit 10 --json").stdout.splitlines()
        self.assertEqual([len(json.loads(row)["solutions"]) for row in rows], [2, 6, 10])

    def test_options_that_do_not_fit(self):
        self.refuse("solve jugs --limit 3", "--all")
        self.refuse("solve jugs --all --any", "exclude")
        self.refuse("solve jugs --all --algorithm dfs", "proves")
        self.refuse("solve jugs --all --sweep target=1..2", "--limit")
        self.refuse("solve jugs --all --work folder", "--work")
        self.refuse("solve nim --all", "puzzles")


class Endings(ProgramTest):
    def test_stuck_is_found_by_its_declaration_and_not_by_its_spelling(self):
        game = 'game g\nconst s = """\nstuck in a string\n"""\nstate n : 0..1 = 1\nmove m(): n = 0\nwin if n == 0\n'
        self.assertNotIn("stuck", self.ramify(["analyze", self.write("a.rules", game)]).stdout)
        self.assertIn("stuck wins", self.ramify(["analyze", self.write("b.rules", game + "stuck\twins\n")]).stdout)
