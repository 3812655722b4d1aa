"""ramify tree, against small independent solvers."""
import json
import math
import random

from harness import ProgramTest

LOOPS = """game loops
const exits = [[1, 2], [0], [3], [3]]
state at : 0..3 = 0
move go(to in exits[at]) if at != 3:
    at = to
"""
CHAIN = """game chain
state at : 0..30000 = 0
move step() if at < 30000:
    at += 1
"""


def nodes_of(root):
    found = [root]
    for node in found:
        found.extend(node["children"])
    return found


def marked_line(node):
    line = []
    while node := next((child for child in node["children"] if child.get("marked")), None):
        line.append(node["move"])
    return line


def toothpicks_value(pile):
    """(whether the mover wins, plies)"""
    if pile == 0:
        return True, 0
    after = [toothpicks_value(pile - take) for take in (1, 2, 3) if take <= pile]
    wins = [plies for won, plies in after if not won]
    return (True, min(wins) + 1) if wins else (False, max(plies for _, plies in after) + 1)


def minimax(tree, maximises):
    if not isinstance(tree, list):
        return tree
    return (max if maximises else min)(minimax(child, not maximises) for child in tree)


def alpha_beta(tree, maximises, alpha, beta, read):
    if not isinstance(tree, list):
        read.append(tree)
        return tree
    for child in tree:
        value = alpha_beta(child, not maximises, alpha, beta, read)
        alpha, beta = (max(alpha, value), beta) if maximises else (alpha, min(beta, value))
        if alpha >= beta:
            break
    return alpha if maximises else beta


def random_tree(chance, depth):
    if depth == 0 or chance.random() < 0.1:
        return chance.randint(-4, 4)
    return [random_tree(chance, depth - 1) for _ in range(chance.randint(1, 3))]


def jug_moves(a, b):
    """For jugs of 3 and 5, in the order of the rules."""
    right, left = min(a, 5 - b), min(b, 3 - a)
    moves = [(3, b), (a, 5), (0, b), (a, 0), (a - right, b + right), (a + left, b - left)]
    return [move for move in moves if move != (a, b)]


def levels_of(node):
    return tuple(int(digit) for digit in node["position"] if digit.isdigit())


class GameTrees(ProgramTest):
    def test_known_sizes(self):
        self.expect("tree toothpicks 6", nodes=52, leaves=24, complete=True)
        self.expect("tree toothpicks 0", nodes=1, leaves=1)
        self.expect("tree nim 1,2,2", nodes=150, leaves=60)
        self.expect("tree tictactoe --depth 2", nodes=82, complete=False)
        self.expect("tree tictactoe --depth 2 --fold", nodes=16)
        self.expect("tree tictactoe --graph", nodes=5478, leaves=958, edges=16167)
        self.expect("tree tictactoe --graph --fold", nodes=765, leaves=138)
        self.expect("tree jugs --graph", nodes=16)

    def test_folding_sorts_piles(self):
        root = self.answer("tree nim 2,1,2 --fold --depth 1")["root"]
        self.assertEqual([levels_of(node) for node in nodes_of(root)], [(1, 2, 2), (0, 2, 2), (1, 1, 2), (0, 1, 2)])

    def test_values_winners_and_best_line(self):
        root = self.answer("tree toothpicks 7 --values")["root"]
        for node in nodes_of(root):
            wins, plies = toothpicks_value(int(node["position"]))
            self.assertEqual((node["value"], node["plies"]), ("win" if wins else "loss", plies))
            self.assertEqual(node["winner"], None if node["children"] else node["mover"])
        self.assertEqual(marked_line(root), ["2", "1", "3", "1"])
        self.assertEqual(self.answer("tree coins --values --depth 1")["root"]["score"], 11)

    def test_strategy(self):
        for pile, winner in [(10, "A"), (9, "B")]:
            for node in nodes_of(self.answer(f"tree toothpicks {pile} --strategy")["root"]):
                moves = 1 if node["mover"] == winner else 3
                self.assertEqual(len(node["children"]), min(moves, int(node["position"])))
                self.assertEqual(node["winner"], None if node["children"] else winner)
        winners = {node["winner"] for node in nodes_of(self.answer("tree tictactoe --strategy")["root"])}
        self.assertEqual(winners, {None, "A", "draw"})

    def test_a_repeat_is_not_expanded(self):
        answer = self.expect(["tree", self.write("loops.rules", LOOPS)], nodes=5, complete=True)
        repeat = answer["root"]["children"][0]["children"][0]
        self.assertEqual((repeat["repeat"], repeat["children"], repeat["winner"]), (True, [], None))
        self.expect("tree loops.rules --alpha-beta", value=0, read=[0, -1])

    def test_a_large_tree_is_cut_or_refused(self):
        self.assertIn("Cut at depth 5", self.expect("tree tictactoe", nodes=18730, complete=False)["remarks"][0])
        self.refuse("tree tictactoe --depth 6", "limit of 20,000", "--depth 5 fits")

    def test_depth_costs_no_stack(self):
        self.write("chain.rules", CHAIN)
        for name in "txt", "svg", "dot", "json":
            self.assertIn("20,000 nodes", self.ramify(f"tree chain.rules -o chain.{name}").stdout)
            self.assertLess((self.folder / f"chain.{name}").stat().st_size, 20e6)

    def test_options_that_do_not_go_together(self):
        self.refuse("tree", "MODEL")
        self.refuse("tree jugs --values", "is a puzzle")
        self.refuse("tree nim --alpha-beta --graph", "--graph")
        self.refuse("tree nim --leaves [1]", "--leaves")


class AlphaBeta(ProgramTest):
    def test_textbook_trees(self):
        answer = self.expect("tree --leaves [[[3,5],[11,900]],[[1,2],[0,7]]] --alpha-beta",
                             value=5, read=[3, 5, 11, 1, 2], cut=[900, 0, 7])
        self.assertEqual([node["bound"] for node in nodes_of(answer["root"])[:7]],
                         ["5", "5", "<= 2", "5", ">= 11", "2", None])
        self.expect("tree --leaves [[3,5],[3,9]] --alpha-beta", value=3, cut=[9])
        self.expect("tree --leaves [[3,5],[3,9]]", value=3, cut=[])
        self.expect(["tree", "--leaves", "((−1.50 +2) {.25, 007})", "--min"], value=2, read=[-1.5, 2, 0.25, 7])
        self.assertIn(">= 11", self.ramify("tree --leaves [[[3,5],[11,900]]] --alpha-beta").stdout)

    def check_bounds(self, node, tree, maximises):
        if node["bound"] is not None:
            relation = node["bound"] if node["value"] is None else "== " + node["bound"]
            self.assertTrue(eval(f"{minimax(tree, maximises)} {relation}"), (tree, relation))
        for child, subtree in zip(node["children"], tree if isinstance(tree, list) else []):
            self.check_bounds(child, subtree, not maximises)

    def test_random_trees(self):
        chance = random.Random(3)
        for turn in range(40):
            tree, maximises, read = random_tree(chance, 5), turn % 2 == 0, []
            value = alpha_beta(tree, maximises, -math.inf, math.inf, read)
            command = ["tree", "--leaves", json.dumps(tree), "--alpha-beta"] + ([] if maximises else ["--min"])
            self.check_bounds(self.expect(command, value=value, read=read)["root"], tree, maximises)

    def test_a_game_reads_what_its_tree_would(self):
        def lists(pile, sign):
            return [lists(pile - take, -sign) for take in (1, 2, 3) if take <= pile] or sign
        read = []
        self.expect("tree toothpicks 8 --alpha-beta", value=alpha_beta(lists(8, 1), True, -2, 2, read), read=read)
        self.expect("tree toothpicks 41 --alpha-beta", value=-1, complete=False)
        self.expect("tree coins --alpha-beta --depth 2", value=11)

    def test_bad_lists(self):
        for text, says in {"[[1,2]": "column 1", "[1,[]]": "at least one", "[1][2]": "has ended", "[1,x]": "column 4",
                           "[1,-]": "column 4", "[1e99]": "limit", "": "nested lists", "[" * 20001: "limit"}.items():
            self.refuse(["tree", "--leaves", text], says)


class SearchTrees(ProgramTest):
    def visits(self, options):
        root = self.answer(f"tree jugs {options}")["root"]
        return sorted((node for node in nodes_of(root) if "number" in node), key=lambda node: node["number"])

    def test_depth_first_order(self):
        order = []

        def search(levels):
            order.append(levels)
            return 4 in levels or any(search(move) for move in jug_moves(*levels) if move not in order)
        search((0, 0))
        visits = self.visits("--algorithm dfs")
        self.assertEqual([levels_of(node) for node in visits], order)
        for node in visits[:-1]:
            self.assertEqual([levels_of(child) for child in node["children"]], jug_moves(*levels_of(node)))
        self.assertEqual({node["state"] for node in nodes_of(visits[0])}, {"visited", "seen", "unvisited"})

    def test_the_marked_line_is_the_searchs_solution(self):
        for algorithm in "dfs", "dfs --depth 7", "bfs", "dijkstra", "astar", "idastar":
            for model in "jugs", "bridge":
                options = f"{model} --algorithm {algorithm}"
                line = marked_line(self.answer(f"tree {options}")["root"])
                self.assertEqual([move.split(" costs ")[0] for move in line], self.answer(f"solve {options}")["moves"],
                                 options)

    def test_breadth_first_visits_each_position_once_by_distance(self):
        visits = self.visits("--algorithm bfs")
        self.assertEqual([node["cost"] for node in visits], [0, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 5, 6])
        self.assertEqual([levels_of(node) for node in visits[:6]], [(0, 0), (3, 0), (0, 5), (3, 5), (0, 3), (3, 2)])
        self.assertEqual(len({node["position"] for node in visits}), len(visits))

    def test_searches_that_find_nothing(self):
        self.expect("tree jugs 2,6 --set target=5", search="unsolvable", visited=8, complete=True)
        self.assertEqual(max(node["cost"] for node in nodes_of(self.answer("tree jugs --depth 2")["root"])), 2)
        self.assertLessEqual(self.expect("tree tiles --algorithm bfs", search="stopped")["nodes"], 20000)
