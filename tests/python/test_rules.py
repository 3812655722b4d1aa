"""Questions about rules: the same answers as the command's, from Python values."""
import copy
import datetime
import enum
import math
import os
import pickle
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import numpy
import pandas
import pytest

import ramify

STAIRS = """
    puzzle stairs
    param top = 10
    state at : 0..top = 0
    move up(n in 1..2) if at + n <= top:
        at += n
    goal at == top
"""
PUZZLESCRIPT = """title Walk
OBJECTS
Background
black
Player
red
Target
blue
LEGEND
. = Background
P = Player
T = Target
SOUNDS
COLLISIONLAYERS
Background
Target
Player
RULES
WINCONDITIONS
All Target on Player
LEVELS
P.T

P...T
"""
TWS = "Name Three\nSet A 3 1\nSolved\nA\n1 2 3\nEnd\nMove R\nA\n2 3 1\nEnd\n"


def without_stats(fields):
    return {name: value for name, value in fields.items() if name != "stats"}


@pytest.mark.parametrize("verb, model, position, options, flags", [
    ("solve", "jugs", "3,5", {"unique": True}, ["--unique"]),
    ("solve", "jugs", "3,6", {}, []),
    ("solve", "hanoi", "5", {"depth": 3}, ["--depth", 3]),
    ("solve", "nim", "3,4,5", {"each": True, "line": True}, ["--each", "--line"]),
    ("count", "tictactoe", ".........", {"fold": True}, ["--fold"]),
    ("tree", "toothpicks", "4", {"values": True}, ["--values"]),
    ("tree", "jugs", "3,5", {"algorithm": "dfs"}, ["--algorithm", "dfs"]),
])
def test_answers_are_the_commands(command, verb, model, position, options, flags):
    ours = getattr(ramify.load(model, position), verb)(**options).to_dict()
    [theirs] = command(verb, model, position, *flags)
    assert without_stats(ours) == without_stats(theirs)
    assert ours["stats"].keys() == theirs["stats"].keys()


def test_every_kind_of_model_loads():
    Path("nim").write_text(STAIRS.replace("\n    ", "\n"))
    assert ramify.load(STAIRS, top=7).solve().length == 4
    assert ramify.load(Path("nim"), 8).solve().length == 4
    assert ramify.load("nim").is_game
    assert ramify.load(PUZZLESCRIPT, 2).solve().length == 4
    assert ramify.load(TWS, after="R").solve().length == 1
    name = os.fsdecode(b"caf\xe9.rules")
    Path(name).write_bytes(STAIRS.replace("\n    ", "\r\n").encode("utf-16"))
    assert ramify.load(name).solve().length == 5


def test_a_missing_file_of_the_catalog_is_noted():
    with pytest.warns(ramify.Note, match="no file 'jugs.rules'") as notes:
        assert ramify.load("jugs.rules") == ramify.load("jugs")
    assert notes[0].filename == __file__


class Holder(enum.Enum):
    total = 1


@pytest.mark.parametrize("model, given, typed", [
    ("nim", {"piles": numpy.array([3, 4]), "misere": numpy.False_}, {"piles": "3,4", "misere": "no"}),
    ("nim", {"piles": (numpy.int8(3), 4.0), "most": None}, {"piles": "3,4"}),
    ("nim", {"piles": range(1, 4)}, {"piles": "1,2,3"}),
    ("nim", {"piles": (n for n in {12, 3} if n > 3)}, {"piles": "12"}),
    ("nim", {"piles": {12, 3}}, {"piles": "3,12"}),
    ("nim", {"parameters": {"piles": pandas.Series([1, 2])}}, {"piles": "1,2"}),
    ("jugs", {"holder": Holder.total}, {"holder": "total"}),
    ("klotski", {"exit": {(0, 0), (1, 0)}}, {"exit": "{a1,b1}"}),
    ("tiles", {"position": numpy.arange(9).reshape(3, 3)}, {"position": "0 1 2 3 4 5 6 7 8"}),
    ("lights", {"position": ["#.", ".#"]}, {"position": "#./.#"}),
    ("sokoban", {"position": [list("######"), list("#@ $.#"), list("######")]}, {"position": "######\n#@ $.#\n######"}),
    ("river", {"cargo": ["big wolf", "goat"], "eats": [("big wolf", "goat")]},
     {"cargo": "big wolf,goat", "eats": '[["big wolf","goat"]]'}),
    ("tictactoe", {"after": ["b2", "a1"]}, {"after": "b2 a1"}),
])
def test_python_values_read_as_their_text(model, given, typed):
    assert ramify.load(model, **given) == ramify.load(model, **typed) != ramify.load(model)


def test_a_path_stands_for_its_text():
    Path("piles.txt").write_bytes(b"\xef\xbb\xbf3, 4\r\n")
    assert ramify.load("nim", Path("piles.txt")) == ramify.load("nim", piles=[3, 4])


@pytest.mark.parametrize("mistake, words", [
    (lambda: ramify.load("jugz"), "did you mean 'jugs'"),
    (lambda: ramify.load("-"), "cannot read ./-"),
    (lambda: ramify.load("jugs\0"), "null character"),
    (lambda: ramify.load("nim", pile=3), "did you mean 'piles'"),
    (lambda: ramify.load("jugs", target=2.5), "target: '2.5' is not a whole number"),
    (lambda: ramify.load(STAIRS, top="a --b"), "'a --b'"),
    (lambda: ramify.load(STAIRS.replace("at ==", "ta ==")), "rules:7:6: error: .*'ta'"),
    (lambda: ramify.load(STAIRS.replace(" if at + n <= top", ""), 1).solve(), "outside its type"),
    (lambda: ramify.load("jugs").solve(tim=None), "no option 'tim'; did you mean 'time'"),
    (lambda: ramify.load("jugs").solve(time=-1), "`time` needs an amount"),
    (lambda: ramify.load("jugs").tree(alpha_beta=True), "`alpha_beta` is for games"),
    (lambda: ramify.load("jugs").tree().save("tree.doc"), "doc"),
    (lambda: ramify.load("jugs").tree().save("no/tree.svg"), "no/tree.svg"),
    (lambda: ramify.load("jugs").pack(), "holds no levels"),
    (lambda: ramify.load("jugs").pack("none.txt"), "none.txt"),
    (lambda: ramify.expr("2+*"), "column 3"),
    (lambda: ramify.expr("x", y=1), "no variable 'y'"),
    (lambda: ramify.grundy(".8"), "8"),
])
def test_bad_input_names_the_place_and_the_cause(mistake, words):
    with pytest.raises(ramify.InputError, match=words) as raised:
        mistake()
    assert pickle.loads(pickle.dumps(raised.value)).args == raised.value.args


@pytest.mark.parametrize("budget, limit", [({"time": datetime.timedelta(milliseconds=50)}, "time"),
                                           ({"time": numpy.float32(0.05)}, "time"), ({"memory": 2 ** 20}, "memory")])
def test_a_spent_budget_is_a_result(budget, limit):
    result = ramify.load("connect4").count(**budget)
    assert (result.status, result.limit, bool(result)) == ("stopped", limit, False)


def test_a_flag_that_is_false_is_off():
    assert "moves" not in ramify.load("nim").solve(each=numpy.False_, line=0, depth=None)


def test_big_counts_are_integers():
    ways = [1, 1]
    while len(ways) <= 25_000:
        ways.append(ways[-1] + ways[-2])
    report = ramify.load(STAIRS.replace("at += n", "cost n\n        at += n"), top=25_000).analyze()
    assert report.shortest_solutions == ways[-1]
    assert "shortest_solutions=<10**5224." in repr(report)
    assert ramify.load(STAIRS.replace("1..2", "0..2").replace("at += n", "cost n\n        at += n"),
                       top=3).analyze().shortest_solutions == math.inf


def test_results_are_plain_data():
    result = ramify.load("nim", [1, 2]).solve(each=True)
    assert result.stats.positions == result["stats"]["positions"] == result.to_dict()["stats"]["positions"]
    assert type(result.to_dict()["moves"][0]) is dict
    assert pickle.loads(pickle.dumps(result)) == copy.deepcopy(result) == copy.copy(result) == result
    with pytest.raises(AttributeError, match="no field 'length'; it has status"):
        result.length


def test_a_pack_goes_into_a_data_frame(command):
    Path("pack.txt").write_text("; Near\n#####\n#@$.#\n#####\n\n; Stuck\n#####\n#@.$#\n#####\n\n"
                                "; Bad\n####\n#@$#\n####\n")
    pack = ramify.load("sokoban").pack(Path("pack.txt"))
    results = pack.solve()
    assert [without_stats(result.to_dict()) for result in results] == list(map(
        without_stats, command("solve", "sokoban", "--file", "pack.txt")))
    for frame in pandas.DataFrame(result.to_dict() for result in results), pandas.DataFrame(results):
        assert list(zip(frame.title, frame.status)) == [("Near", "solved"), ("Stuck", "unsolvable"), ("Bad", "error")]
    assert [problem.solve().length for problem in pack[:2]] == [1, None]
    assert ramify.load("sokoban").pack(Path("pack.txt").read_text())[0] == pack[0]
    assert pack[:0].solve() == []


def test_other_packs():
    assert [result.length for result in ramify.load(PUZZLESCRIPT).pack().solve()] == [2, 4]
    assert [result.positions for result in ramify.load(STAIRS).pack(range(1, 30)).count()] == list(range(2, 31))
    [report] = ramify.load(STAIRS).pack({"low": 3}).analyze()
    assert (report.title, report.shortest) == ("low", 2)


def test_generated_levels_have_their_lengths():
    rushhour = ramify.load("rushhour")
    made = rushhour.generate(length=range(6, 9), count=2, threads=1)
    lengths = [level.length for level in made.levels]
    assert len(lengths) == 2 and set(lengths) <= {6, 7, 8}
    assert [result.length for result in rushhour.pack(made.pack).solve()] == lengths


def test_tables():
    dodgem = ramify.load("dodgem")
    assert dodgem.build_table(Path("dodgem.table")).bytes == Path("dodgem.table").stat().st_size
    for stored in ramify.load("dodgem.table"), ramify.load("dodgem", table="dodgem.table"):
        for move in dodgem.start.moves:
            answer = ramify.value(stored.start.play(move))
            assert answer.stats.algorithm == "table"
            assert answer.plies == dodgem.start.play(move).solve().plies
    assert ramify.load("dodgem.table").verify_table().ok
    Path("dodgem.table").write_bytes(Path("dodgem.table").read_bytes()[:-9])
    with pytest.raises(ramify.MachineError):
        ramify.load("dodgem.table")


def test_trees_in_every_form(command):
    tree = ramify.load("toothpicks", size=4).tree()
    assert ElementTree.fromstring(tree._repr_svg_()).tag.endswith("svg")
    assert (tree.nodes, len(tree.root["children"])) == (15, 3)
    assert str(tree).startswith("[4]\n")
    for extension in "svg", "tex", "efg", "html":
        pickle.loads(pickle.dumps(tree)).save(Path("ours." + extension))
        command("tree", "toothpicks", 4, "-o", "theirs." + extension)
        assert Path("ours." + extension).read_bytes() == Path("theirs." + extension).read_bytes()


def test_a_deep_tree_can_be_drawn_and_copied():
    tree = ramify.load(STAIRS.replace("1..2", "1..1"), top=5000).tree()
    assert copy.deepcopy(tree).nodes == 5001


def test_expressions():
    assert ramify.expr("2(x+4)/3", x=3).value == Fraction(14, 3)
    assert ramify.expr("time * x", {"time": Fraction(1, 3)}, x=-6).value == -2
    assert ramify.expr("7^6000").value == 7 ** 6000
    assert ramify.expr("1 < 2").value is True
    assert ramify.expr("sqrt(2)").value == pytest.approx(math.sqrt(2))
    assert abs(ramify.expr("exp(1000)").value / Decimal(1000).exp() - 1) < 1e-12
    unset = ramify.expr("ab+c*", notation="postfix")
    assert (unset.infix, unset.value, unset.unset) == ("(a + b) * c", None, ["a", "b", "c"])
    assert ElementTree.fromstring(unset._repr_svg_()).tag.endswith("svg")


def test_grundy_values():
    assert ramify.grundy(subtract={1, 2, 3}, up_to=9).values == [n % 4 for n in range(10)]
    kayles = ramify.grundy(".77", up_to=300, heaps=numpy.array([10, 3]))
    assert (kayles.period, kayles.preperiod, kayles.nimber) == (12, 71, 2 ^ 3)
    assert ramify.load("nim", [3, 4, 5], misere=False).grundy().nimber == 3 ^ 4 ^ 5


def test_trees_of_leaves():
    assert ramify.leaves_tree([[3, 5], [2, 9]], alpha_beta=True).read == [3, 5, 2]
    assert ramify.leaves_tree(numpy.array([3, 5, 2, 9]), branching=2, min=True).value == 5
