"""Positions, and their values against a plain minimax."""
import copy
import functools
import os
import pickle
import random
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import ramify

MARKUP = '''
game marks
board grid(2, 1)
state taken : cells = {}
move take(c in board - taken):
    say "<script>&{c}"
    taken |= {c}
show "<" on taken
show "</text><script>alert(1)</script>"
'''


def all_positions(start):
    found, seen = [start], {start}
    for position in found:
        fresh = dict.fromkeys(after for after in map(position.play, position.moves) if after not in seen)
        seen.update(fresh)
        found.extend(fresh)
    return found


@functools.cache
def minimax(position):
    """The mover's score, and the plies to the end."""
    if position.is_over:
        return {position.mover: 1, "draw": 0}.get(position.winner, -1), 0
    options = [(-score, plies + 1) for score, plies in (minimax(position.play(move)) for move in position.moves)]
    return max(options, key=lambda option: (option[0], -option[0] * option[1]))


def test_tictactoe_has_its_known_positions():
    positions = all_positions(ramify.load("tictactoe").start)
    winners = [position.winner for position in positions]
    assert (len(positions), winners.count("A"), winners.count("B"), winners.count("draw")) == (5478, 626, 316, 16)


@pytest.mark.parametrize("model, parameters", [("tictactoe", {}), ("nim", {"piles": [2, 3, 4]}), ("hex", {"size": 3}),
                                               ("connect4", {"width": 4, "height": 4, "after": "1 2 3 4 1 2 4"})])
def test_values_are_those_of_minimax(model, parameters):
    problem = ramify.load(model, **parameters)
    positions = all_positions(problem.start)
    for position in random.Random(1).choices(positions, k=300):
        score, plies = minimax(position)
        value = problem.value(position)
        assert (value.value, value.plies) == (["draw", "win", "loss"][score], plies if score else None)
        assert (value.best is None) if position.is_over else minimax(position.play(value.best))[0] == -score


@pytest.mark.parametrize("model", ["dodgem", "kalah", "othello", "boxes", "coins", "jugs", "bridge"])
def test_a_shared_search_answers_as_a_new_one(model):
    chooser = random.Random(2)
    start = position = ramify.load(model).start
    for _ in range(25):
        shared, new = ramify.value(position), position.solve()
        assert all(shared.get(field) == new.get(field) for field in ("status", "value", "plies", "score", "cost"))
        position = position.play(chooser.choice(position.moves)) if position.moves else start


@pytest.mark.parametrize("model", ramify.catalog())
def test_variables_give_the_position_back(model):
    problem = ramify.load(model)
    position = problem.start.play(problem.start.moves[0])
    mover = {"mover": position.mover} if problem.is_game else {}
    assert problem.position({**position.variables, **mover}) == position
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize("given", [{"position": [9, 8]}, {"piles": [9, 8]}])
def test_a_position_keeps_the_level_or_replaces_it(given):
    nim = ramify.load("nim", misere=False, **given)
    moved = nim.position({"pile": (9, 7), "mover": "B"})
    assert moved == nim.start.play("take 1 from pile 2") == pickle.loads(pickle.dumps(moved))
    assert nim.position([1, 1, 1]) == ramify.load("nim", [1, 1, 1], misere=False).start
    assert [result.get("value") for result in nim.pack(["x", [1, 1], [1, 1, 1]]).solve()] == [None, "loss", "win"]


def test_variables_are_python_values():
    position = ramify.load("tictactoe").start.play("b2 a1", "c3")
    assert position.marks == position["marks"] == ({"b2", "c3"}, {"a1"})
    assert ramify.load("bridge").start.torch == "near"
    assert ramify.load("freecell").start["pile"][0][0] == {"rank": 1, "suit": "C"}
    with pytest.raises(KeyError, match="no variable 'mark'; the rules have marks"):
        position["mark"]


def test_chance():
    odds = ramify.load("pig", 10).start.odds
    assert list(odds.values()) == [Fraction(1, 6)] * 6
    assert 0.5 < ramify.value(ramify.load("pig", 10).start).probability < 1


@pytest.mark.parametrize("move, words", [(4, "'4', is not legal: the legal moves are 1, 2, 3"), ("", "no move"),
                                         (None, "'None', is not legal")])
def test_an_illegal_move_is_refused(move, words):
    with pytest.raises(ramify.InputError, match=words):
        ramify.load("toothpicks").start.play(move)


def test_positions_are_immutable_values():
    start = ramify.load("toothpicks", 6).start
    assert {start.play(1, 2): "met"}[ramify.load("toothpicks", 6).start.play(2, 1)] == "met"
    assert start != ramify.load("toothpicks", 6, most=2).start
    for name in "pile", "problem", "other":
        with pytest.raises(AttributeError):
            setattr(start, name, 1)
    assert pickle.loads(pickle.dumps(start.play(1))) == copy.deepcopy(start.play(1)) == copy.copy(start.play(1))


def test_a_pickle_finds_its_file_and_refuses_a_changed_one(script):
    Path("own.rules").write_text(MARKUP)
    Path("position.pickle").write_bytes(pickle.dumps(ramify.load("own.rules").start))
    os.mkdir("elsewhere")
    assert script("import pickle; print(pickle.load(open('../position.pickle', 'rb')).mover)", cwd="elsewhere") == "A\n"
    Path("own.rules").write_text(MARKUP.replace("(2, 1)", "(3, 1)"))
    with pytest.raises(ramify.InputError, match="have changed"):
        pickle.loads(Path("position.pickle").read_bytes())


def test_text_stays_text_in_pictures():
    position = ramify.load(MARKUP).start.play("<script>&a1")
    functions = ramify.game_tree("<script>", lambda text: [("<script>&", "</svg>\x1b\ud800")] * (text == "<script>"))
    for picture in position, position.tree(), functions:
        root = ElementTree.fromstring(picture._repr_svg_())
        assert "<script>" in "".join(root.itertext())
        assert not any(element.tag.endswith("script") for element in root.iter())
