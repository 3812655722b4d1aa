"""Puzzles and games of Python functions, against plain searches on seeded graphs."""
import collections
import functools
import gc
import itertools
import math
import pickle
import random
import time
import weakref

import numpy
import pytest

import ramify


def doubling(n):
    return [("+1", n + 1), ("*2", 2 * n)]


def takes(pile):
    return [(n, pile - n) for n in (1, 2, 3) if n <= pile]


def random_graph(seed, costs):
    """For each node, its moves. Labels are all different."""
    chooser = random.Random(seed)
    size = chooser.randrange(2, 150)
    labels = itertools.count()
    return [[(next(labels), chooser.randrange(size), *[chooser.randrange(5)][:costs])
             for _ in range(chooser.randrange(5))] for _ in range(size)]


def costs_to(graph, goals):
    """By Bellman and Ford."""
    costs = [0 if node in goals else math.inf for node in range(len(graph))]
    while (better := [min([cost] + [costs[move[1]] + (move[2:] or [1])[0] for move in moves])
                      for cost, moves in zip(costs, graph)]) != costs:
        costs = better
    return costs


@pytest.mark.parametrize("costs", [False, True])
@pytest.mark.parametrize("algorithm", ["auto", "bfs", "dfs", "dijkstra", "astar", "idastar"])
def test_solutions_are_legal_and_cheapest(algorithm, costs):
    for seed in range(60):
        graph = random_graph(seed, costs)
        goals = {len(graph) - 1, len(graph) // 2 * (seed % 9)}
        distances = costs_to(graph, goals)
        if algorithm == "idastar" and distances[0] == math.inf:
            continue
        guess = {"heuristic": lambda node: distances[node] * (0.3 + node % 2 * 0.7)} if "astar" in algorithm else {}
        result = ramify.solve(0, lambda node: random.sample(graph[node], len(graph[node])), goals.__contains__,
                              algorithm=algorithm, **guess)
        assert result.status == ("unsolvable" if distances[0] == math.inf else "solved")
        if not result:
            continue
        steps = [next(move for move in graph[node] if move[0] == label)
                 for node, label in zip(result.positions, result.moves)]
        assert [0] + [step[1] for step in steps] == result.positions and result.positions[-1] in goals
        assert (result.length, result.cost) == (len(steps), sum((step[2:] or [1])[0] for step in steps))
        assert result.optimal or algorithm == "dfs" or (algorithm == "bfs" and costs)
        assert result.cost == distances[0] or not result.optimal


def test_counts():
    for seed in range(20):
        graph = random_graph(seed, seed % 2)
        backward = [[(None, before) for before, moves in enumerate(graph) for move in moves if move[1] == node]
                    for node in range(len(graph))]
        depths = collections.Counter(costs_to(backward, {0}))
        depths.pop(math.inf, None)
        assert ramify.count(0, graph.__getitem__).by_depth == [depths[depth] for depth in sorted(depths)]
    assert ramify.count(1, doubling, depth=3).by_depth == [1, 1, 2, 3]


@pytest.mark.parametrize("algorithm, scored", [*itertools.product(["auto", "alphabeta", "minimax"], [False, True]),
                                               ("proof", False), ("retrograde", False)])
def test_games_have_their_minimax_values(algorithm, scored):
    for seed in range(40):
        chooser = random.Random(seed)
        graph = [[(label, chooser.randrange(node), chooser.random() < 0.2) for label in range(chooser.randrange(4))]
                 if node else [] for node in range(40)]
        endings = {node: chooser.randint(-9, 9) if scored else chooser.randint(-1, 1) for node in range(8)}

        @functools.cache
        def score(node):
            return endings.get(node, max((worth(move) for move in graph[node]), default=-1))

        def worth(move):
            return score(move[1]) * (1 if move[2] else -1)

        result = ramify.solve_game(39, graph.__getitem__, endings.get, scored=scored, algorithm=algorithm, each=True)
        for rated, wanted in [(result, score(39)), *zip(result.moves, map(worth, graph[39]), strict=True)]:
            assert rated.value == ("win" if wanted > 0 else "loss" if wanted < 0 else "draw")
            assert rated.score == (wanted if scored else None)
        assert not graph[39] or worth(graph[39][result.best]) == score(39)


def test_a_game_is_the_same_as_its_rules():
    rules = ramify.load("toothpicks", 6)
    ending = {0: "win"}.get
    ours, theirs = ramify.solve_game(6, takes, ending, line=True), rules.solve(line=True)
    assert (ours.plies, list(map(str, ours.line))) == (theirs.plies, theirs.line)
    for options in {}, {"values": True}, {"strategy": True}, {"alpha_beta": True}, {"graph": True}, {"depth": 2}:
        assert str(ramify.game_tree(6, takes, ending, **options)) == str(rules.tree(**options))


def test_endless_play_is_a_draw():
    assert ramify.solve_game(0, lambda n: {"on": (n + 1) % 5}).value == "draw"


def test_a_search_is_drawn():
    tree = ramify.tree(1, doubling, lambda n: n == 5, show=lambda n: f"n\n{n}")
    assert (tree.length, tree.visited, tree.root["position"]) == (3, 5, "n\n1")
    assert ramify.tree(0, lambda n: [("on", (n + 1) % 4, 2)], lambda n: n == 3, graph=True).nodes == 4
    copied = pickle.loads(pickle.dumps(tree))
    assert copied._repr_svg_() == tree._repr_svg_()
    with pytest.raises(ramify.InputError, match="lost its functions"):
        copied.render("dot")


@pytest.mark.parametrize("boards", [["p<\n.q", "<p\n.q"], ["p <\n  q", "p\n<q"], ["p<q", "p<\nq."]])
def test_rows_of_one_length_are_drawn_as_a_board(boards):
    svg = ramify.tree(0, lambda n: [("on", 1)], bool, show=boards.__getitem__)._repr_svg_()
    assert all(mark in svg for mark in ([">p<", ">&lt;<", ">q<"] if "\n" in boards[0] else [">p&lt;q<", ">q.<"]))


class Clash:
    def __init__(self, number):
        self.number = number

    def __hash__(self):
        return 7

    def __eq__(self, other):
        return self.number == other.number


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dijkstra"])
def test_positions_are_told_apart_by_equality(algorithm):
    result = ramify.solve(Clash(0), lambda at: [("on", Clash((at.number + 1) % 300))], lambda at: at.number == 299,
                          algorithm=algorithm)
    assert result.length == 299
    assert hash(-1) == hash(-2) and ramify.solve(-1, lambda n: [("on", n - 1)], lambda n: n == -2).length == 1
    assert ramify.count(1, lambda n: [("same", 1.0), ("too", True)]).positions == 1


def test_moves_in_every_shape():
    def generator(n):
        yield from doubling(n)

    for moves in (generator, lambda n: dict(doubling(n)), lambda n: map(list, doubling(n)), lambda n: set(doubling(n)),
                  lambda n: [(label, after, numpy.int64(1)) for label, after in doubling(n)],
                  lambda n: [(label, after, 1.0) for label, after in doubling(n)]):
        assert ramify.solve(1, moves, lambda n: numpy.equal(n, 100)).length == 8
    assert ramify.solve(None, None.__eq__, lambda position: position is None).positions == [None]


class Trouble(BaseException):
    pass


@pytest.mark.parametrize("kind", [Trouble, TypeError, MemoryError, KeyboardInterrupt, ramify.InputError, StopIteration])
def test_an_exception_reaches_the_caller_intact(kind):
    error = kind("--mine")

    def fail(*_):
        raise error

    def late(n):
        return fail() if n > 20 else doubling(n)

    unequal = type("Unequal", (), {"__hash__": lambda self: 1, "__eq__": fail})
    unhashable = type("Unhashable", (), {"__hash__": fail})
    for search in (lambda: ramify.solve(1, late, lambda n: False), lambda: ramify.solve(1, doubling, fail),
                   lambda: ramify.solve(1, doubling, lambda n: False, heuristic=fail, algorithm="idastar"),
                   lambda: ramify.solve(unequal(), lambda _: [("on", unequal())], lambda n: False),
                   lambda: ramify.count(1, lambda _: [("on", unhashable())]), lambda: ramify.solve_game(1, late),
                   lambda: ramify.solve_game(5, takes, fail), lambda: ramify.game_tree(5, takes, show=fail),
                   lambda: ramify.tree(1, late, lambda n: False)):
        with pytest.raises(kind) as raised:
            search()
        assert raised.value is error and error.args == ("--mine",) and raised.traceback[-1].name == "fail"
        error.__traceback__ = None


@pytest.mark.parametrize("moves, kind, words", [
    (lambda n: None, TypeError, r"moves\(1\) gave None: it must give moves"),
    (lambda n: [n + 1], TypeError, r"moves\(1\) gave 2: .*\(label, next\)"),
    (lambda n: ("up", n + 1), TypeError, "gave 'up'"),
    (lambda n: [("up", [n])], TypeError, r"gave \[1\]: a position must be hashable"),
    (lambda n: [("up", (n, {}))], TypeError, "unhashable type: 'dict'"),
    (lambda n: [("up", n + 1), ("fly", n + 2, 5)], TypeError, "either every move has a cost, or none has"),
    (lambda n: [("up", n + 1, 0.5)], ramify.InputError, "a cost is a whole number"),
    (lambda n: [("up", n + 1, -1)], ramify.InputError, "0 or more"),
    (lambda n: [("up", n + 1, 2 ** 62)], ramify.InputError, "overflows"),
    (lambda n, fresh=itertools.count(2): [("up", next(fresh), 1)], ramify.InputError, "differs from one call"),
    (5, TypeError, "`moves` must be a function"),
])
def test_wrong_moves_are_explained(moves, kind, words):
    with pytest.raises(kind, match=words):
        ramify.solve(1, moves, lambda n: n == 5)


@pytest.mark.parametrize("search, words", [
    (lambda: ramify.solve([1], doubling, bool), r"the start is \[1\]"),
    (lambda: ramify.solve(1, doubling, lambda n: n == 5, heuristic=str), "must give a number"),
    (lambda: ramify.solve(1, doubling, bool, algorithm="minimax"), "minimax cannot solve"),
    (lambda: ramify.solve_game(5, takes, lambda pile: pile == 0), r"outcome\(5\) gave False"),
    (lambda: ramify.solve_game(5, takes, {0: 3}.get), "needs scored=True"),
])
def test_other_mistakes_are_explained(search, words):
    with pytest.raises((TypeError, ramify.InputError), match=words):
        search()


def test_budgets_end_a_search_that_has_no_end():
    def slow(n):
        time.sleep(0.01)
        return doubling(n)

    assert ramify.solve(1, slow, lambda n: False, time=0.1).limit == "time"
    assert ramify.solve(1, doubling, lambda n: False, depth=5).at_least == 6
    assert ramify.count(0, lambda n: [("on", n + 1), ("off", (n, bytes(10_000)))] if type(n) is int else [],
                        memory="60M").limit == "memory"
    assert ramify.count(0, lambda n: zip(itertools.count(), itertools.count()), time=0.1).limit == "time"
    assert ramify.solve_game(1, doubling, time=0.1).value is None
    stopped = ramify.tree(1, slow, lambda n: False, time=0.1)
    assert stopped.limit == "time" and stopped.nodes > 1


def test_no_position_is_kept_afterwards():
    alive = weakref.WeakValueDictionary()

    def moves(at):
        alive[len(alive), at.number] = after = Clash(at.number + 1)
        yield after, after
        if at.number == 30:
            raise Trouble

    for algorithm, goal in itertools.product(["bfs", "dfs"], [20, 40]):
        try:
            ramify.solve(Clash(0), moves, lambda at: at.number == goal, algorithm=algorithm)
        except Trouble:
            pass
    gc.collect()
    assert not alive


def test_a_function_may_search_too():
    def distance(n):
        return ramify.solve(n, doubling, lambda m: m >= 20).length
    assert ramify.solve(1, doubling, lambda n: n == 20, heuristic=distance).length == 5
