"""Ramify solves puzzles and two-player games, stated in a rules file or as Python functions.

>>> import ramify
>>> ramify.load("nim", piles=[3, 4, 5]).solve().best
'take 2 from pile 1'
>>> ramify.solve(1, lambda n: [("+1", n + 1), ("*2", 2 * n)], lambda n: n == 100).length
8

A search takes these options as keywords, beside those that its own help names:

time       Seconds, a timedelta, or text such as "10s" or "5m".
memory     Bytes, or text such as "2G". Default: three quarters of what there is.
threads    Default: every core. Python functions are searched on one.
depth      Look no more than so many moves ahead.
progress   True or False, or a function that gets a `Progress`. Default: shown in a terminal or a notebook.

Unsolvable and stopped are results. Bad input raises `InputError`, and Ctrl-C `KeyboardInterrupt`.
"""
from ._calls import Note, Progress
from ._engine import InputError, MachineError, catalog
from ._engine import version as __version__
from ._functions import count, game_tree, solve, solve_game, tree
from ._problems import Pack, Position, Problem, load, value
from ._results import Result, Tree
from ._tools import expr, grundy, leaves_tree

__all__ = ["InputError", "MachineError", "Note", "Pack", "Position", "Problem", "Progress", "Result", "Tree",
           "__version__", "catalog", "count", "expr", "game_tree", "grundy", "leaves_tree", "load", "solve",
           "solve_game", "tree", "value"]

for _public in (Note, Pack, Position, Problem, Progress, Result, Tree):
    _public.__module__ = __name__  # Pickles and help then name no private module.
