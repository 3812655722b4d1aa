"""Rules files: problems, their positions, and packs of levels."""
from __future__ import annotations

import contextlib
import functools
import operator
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from . import _engine
from ._calls import BUDGET, RESOURCES, ask, note
from ._results import Result, Tree, draw_tree, fields_of
from ._values import FilePath, path_of, settings_of, text_of

if TYPE_CHECKING:
    from fractions import Fraction

_SEARCH = ("algorithm", "seen", "any", "shortest", "weak")
_OPTIONS = {
    "solve": (*BUDGET, *_SEARCH, "unique", "each", "line", "proof", "work"),
    "count": (*BUDGET, "fold", "work"),
    "analyze": BUDGET,
    "grundy": RESOURCES,
    "verify_table": BUDGET,
    "tree": (*BUDGET, *_SEARCH, "values", "strategy", "proof", "graph", "fold", "alpha_beta", "format"),
}


class _Source(NamedTuple):
    """What `load` was given, as text."""

    model: str
    is_text: bool
    settings: tuple[tuple[str, str], ...]
    engine: str
    hints: bool
    table: str | None

    def open(self) -> _engine.Rules:
        options = {"engine": self.engine, "no_hints": not self.hints, "table": self.table}
        return ask(_engine.open_rules, self.model, self.is_text, dict(self.settings), known=[*options], options=options)

    def anywhere(self) -> _Source:
        """The same from any working folder."""
        is_file = not self.is_text and self.model not in _engine.catalog()
        return self._replace(model=os.path.abspath(self.model) if is_file else self.model,
                             table=self.table and os.path.abspath(self.table))


class _Questions:
    """What can be asked of a problem's start, and of any other position."""

    __slots__ = ()

    def _subject(self) -> Position:
        raise NotImplementedError

    def _ask(self, verb: str, options: Mapping[str, Any]) -> Result:
        at = self._subject()
        return Result(fields_of(ask(at.problem._loaded.ask, verb, at._key, known=_OPTIONS[verb], options=options)))

    def solve(self, **options: Any) -> Result:
        """The cheapest way to a puzzle's goal, or perfect play in a game.

        Options, beside the budget (see `help(ramify)`): `algorithm` and `work`; for puzzles `any`, `shortest`,
        `unique` and `seen`; for games `each`, `line`, `weak` and `proof`.
        """
        return self._ask("solve", options)

    def count(self, **options: Any) -> Result:
        """The `positions` in reach, and `by_depth`. With `fold`, up to symmetry; with `work`, in that folder."""
        return self._ask("count", options)

    def analyze(self, **options: Any) -> Result:
        """A designer's report: solutions, dead ends and hardest starts, or wins, losses and draws."""
        return self._ask("analyze", options)

    def grundy(self, **options: Any) -> Result:
        """An impartial game's `nimber`, and the `best` move."""
        return self._ask("grundy", options)

    def tree(self, **options: Any) -> Tree:
        """A game's tree, or what a puzzle's search visits, to `depth` or as far as fits.

        Options: `graph` and `fold`; for puzzles `algorithm`; for games `values`, `strategy` and `alpha_beta`.
        """
        return draw_tree(functools.partial(_draw, self._subject()), options)


def _draw(at: Position, options: Mapping[str, Any]) -> tuple[str, bytes]:
    return ask(at.problem._loaded.draw, at._key, known=_OPTIONS["tree"], options=options)


class Problem(_Questions):
    """Rules with their parameters and a start, as `load` gives them. Threads may share one."""

    def __init__(self, source: _Source, rules: _engine.Rules, level: str | None, after: str = "",
                 moved: tuple[str, _engine.Loaded] | None = None) -> None:
        state, loaded = moved or (None, ask(rules.bind, level, after))
        self._source = source
        self._rules = rules
        self._level = level
        self._after = after
        self._state = state
        self._loaded = loaded
        self._digest = loaded.digest
        # A player asks for a position's moves, and then plays each.
        self._moves = functools.lru_cache(maxsize=64)(loaded.moves)

    @property
    def start(self) -> Position:
        """Where play begins."""
        return Position(self, self._loaded.start)

    @property
    def is_game(self) -> bool:
        """False for a puzzle."""
        return self._loaded.is_game

    def _subject(self) -> Position:
        return self.start

    def position(self, position: object) -> Position:
        """A position of this problem by its variables, as a dictionary or as text; or the start of another level."""
        text = text_of(position)
        if loaded := ask(self._loaded.with_state, text):
            return Problem(self._source, self._rules, self._level, self._after, (text, loaded)).start
        return self._with_level(text).start

    def _with_level(self, level: str) -> Problem:
        """The level replaces a parameter that gave the old one."""
        try:
            return Problem(self._source, self._rules, level)
        except _engine.InputError as error:
            clash = str(error).partition(" is given twice: as the position")[0]
            settings = tuple(setting for setting in self._source.settings if setting[0] != clash)
            if settings == self._source.settings:
                raise
        source = self._source._replace(settings=settings)
        return Problem(source, source.open(), level)

    def value(self, position: Position, **options: Any) -> Result:
        """The same as `ramify.value`."""
        return value(position, **options)

    def pack(self, levels: FilePath | Iterable[object] | None = None) -> Pack:
        """Many levels: a file, the text of one if it has several lines, or a list of positions.

        Without an argument, those that a PuzzleScript game holds itself.
        """
        if levels is None:
            if not (own := self._rules.levels()):
                raise _engine.InputError(f"{self._loaded.title} holds no levels of its own; give a file or a list")
            return Pack(self, "the game" if self._source.is_text else os.path.basename(self._source.model), own)
        if isinstance(levels, str) and "\n" in levels:
            name, text = "the pack", levels
        elif isinstance(levels, (str, os.PathLike)):
            name, text = path_of(levels), _engine.read_text(path_of(levels))
        elif isinstance(levels, Mapping):
            return Pack(self, "the pack", [(str(title), line, text_of(level))
                                           for line, (title, level) in enumerate(levels.items(), 1)])
        else:
            return Pack(self, "the list", [("", line, text_of(level)) for line, level in enumerate(levels, 1)])
        return Pack(self, name, ask(self._rules.split, text, name))

    def generate(self, *, length: int | range | tuple[int | None, int | None] | str | None = None,
                 **options: Any) -> Result:
        """Invents `levels` like this one, each a `picture` with the proved `length` of its shortest solution.

        `length` is a number, a range, or a pair (least, most) in which None sets no bound. Other options: `count`,
        `vary`, `unique` and `seed`. The result's `pack` is the levels as a file's text.
        """
        if isinstance(length, range):
            length = (length.start, length.stop - 1)
        if isinstance(length, (tuple, list)):
            length = "..".join("" if bound is None else text_of(bound) for bound in length)
        known = (*RESOURCES, "length", "count", "vary", "unique", "seed")
        return Result(fields_of(ask(self._rules.generate, self._level, known=known,
                                    options={**options, "length": length})))

    def build_table(self, path: FilePath, **options: Any) -> Result:
        """Writes every position's value to a file, which `load` opens. With `work`, it spills to that folder."""
        return Result(fields_of(ask(self._loaded.build_table, path_of(path), known=(*BUDGET, "work"), options=options)))

    def verify_table(self, **options: Any) -> Result:
        """Checks the table that this was loaded from: its checksums, and each value against its children."""
        return self._ask("verify_table", options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and self.start == other.start

    def __hash__(self) -> int:
        return hash(self.start)

    def __deepcopy__(self, memo: object) -> Problem:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _reload, (tuple(self._source), self._level, self._after, self._state, self._digest)

    def __repr__(self) -> str:
        return f"<Problem {self._loaded.title}>"

    def _repr_svg_(self) -> str:
        return self.start._repr_svg_()


@functools.lru_cache(maxsize=8)
def _reload(fields: tuple[Any, ...], level: str | None, after: str, state: str | None, digest: str) -> Problem:
    """A worker process gets its problem again with every task, and should not load it each time."""
    source = _Source(*fields)
    problem = Problem(source, source.open(), level, after)
    if problem._digest != digest:
        raise _engine.InputError(f"{source.model}: the rules have changed since this was pickled")
    return problem if state is None else problem.position(state).problem


class Position(_Questions):
    """A position of a problem. It is immutable and hashable, and a notebook draws it.

    Its variables are `position["name"]`, and attributes too where a name is free.
    """

    __slots__ = ("problem", "_key")
    problem: Problem
    _key: bytes

    def __init__(self, problem: Problem, key: bytes) -> None:
        object.__setattr__(self, "problem", problem)
        object.__setattr__(self, "_key", key)

    def _subject(self) -> Position:
        return self

    @property
    def moves(self) -> tuple[str, ...]:
        """The labels of the legal moves, in declared order. A move that rolls has one for each outcome."""
        return tuple(move[0] for move in self.problem._moves(self._key))

    @property
    def odds(self) -> dict[str, Fraction]:
        """For each of `moves`, its probability once the player has chosen: 1 unless the move rolls."""
        from fractions import Fraction  # It is slow to import.
        return {label: Fraction(weight, total) for label, _, weight, total in self.problem._moves(self._key)}

    def play(self, *moves: object) -> Position:
        """The position after a move or several: labels, or text in the model's own notation for moves."""
        key = self._key
        for move in map(str, moves):
            reached = {after for label, after, _, _ in self.problem._moves(key) if label == move}
            if not reached and not move.strip(" \t\n,;"):
                raise _engine.InputError(f"{move!r} is no move")
            key = reached.pop() if len(reached) == 1 else self.problem._loaded.replay(key, move)
        return Position(self.problem, key)

    @property
    def mover(self) -> str | None:
        """Who is to move, "A" or "B". None in a puzzle."""
        return self.problem._loaded.mover(self._key) if self.problem.is_game else None

    @property
    def is_over(self) -> bool:
        """Whether it is a puzzle's goal, or the end of a game."""
        return self.problem._loaded.ending(self._key)[0]

    @property
    def winner(self) -> str | None:
        """At the end of a game, "A", "B" or "draw". Otherwise None."""
        return self.problem._loaded.ending(self._key)[1]

    @property
    def variables(self) -> dict[str, Any]:
        """The state by name. Arrays and lists are tuples, sets of cells frozensets, and records dictionaries."""
        return self.problem._loaded.variables(self._key)

    def __getitem__(self, name: str) -> Any:
        variables = self.variables
        if name not in variables:
            raise KeyError(f"there is no variable {name!r}; the rules have {', '.join(variables)}")
        return variables[name]

    __iter__ = None  # Python would otherwise try the variables 0, 1 and so on.

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a position is immutable; play() gives a new one")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._key == other._key and self.problem._digest == other.problem._digest

    def __hash__(self) -> int:
        return hash(self._key)

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self.problem, self._key)

    def __str__(self) -> str:
        """On one line, in the model's notation."""
        return self.problem._loaded.write(self._key)

    def __repr__(self) -> str:
        return f"<Position {self}>"

    def show(self) -> str:
        """The position as the terminal draws it."""
        return self.problem._loaded.show(self._key)

    def _repr_svg_(self) -> str:
        return self.problem._loaded.svg(self._key)


class Pack:
    """Many levels of the same rules. It is a sequence of problems, and answers them all side by side.

    Each question gives a list of results, with each level's `input_line` and any `title`. The `time` is for each
    level. A level that is bad input has the status "error" and the field `error`, so that the rest are not lost.
    """

    def __init__(self, problem: Problem, name: str, levels: Sequence[tuple[str, int, str]]) -> None:
        self._problem = problem
        self._name = name
        self._levels = levels

    def __len__(self) -> int:
        return len(self._levels)

    @overload
    def __getitem__(self, index: int) -> Problem: ...
    @overload
    def __getitem__(self, index: slice) -> Pack: ...

    def __getitem__(self, index: int | slice) -> Problem | Pack:
        if isinstance(index, slice):
            return Pack(self._problem, self._name, self._levels[index])
        return self._problem._with_level(self._levels[operator.index(index)][2])

    def __iter__(self) -> Iterator[Problem]:
        return (self[index] for index in range(len(self)))

    def _shared_rules(self) -> _engine.Rules:
        """Without a parameter that the levels replace. The first that is good input tells."""
        for index in range(len(self) if self._problem._source.settings else 0):
            with contextlib.suppress(_engine.InputError):
                return self[index]._rules
        return self._problem._rules

    def _ask(self, verb: str, options: Mapping[str, Any]) -> list[Result]:
        known = [name for name in _OPTIONS[verb] if name not in ("proof", "work")]
        rows = ask(self._shared_rules().ask_pack, verb, self._levels, known=known, options=options)
        return [Result({"input_line": line, **({"title": title} if title else {}), **fields_of(row)})
                for (title, line, _), row in zip(self._levels, rows)]

    def solve(self, **options: Any) -> list[Result]:
        """As `Problem.solve`, for each level."""
        return self._ask("solve", options)

    def count(self, **options: Any) -> list[Result]:
        """As `Problem.count`, for each level."""
        return self._ask("count", options)

    def analyze(self, **options: Any) -> list[Result]:
        """As `Problem.analyze`, for each level."""
        return self._ask("analyze", options)

    def __repr__(self) -> str:
        return f"<Pack of {len(self):,} from {self._name}>"


def _model_of(model: FilePath) -> tuple[str, bool]:
    """What the engine is to open, and whether that is the rules' own text."""
    if isinstance(model, str) and "\n" in model:
        lines = model.splitlines(keepends=True)
        margin = os.path.commonprefix([line[:len(line) - len(line.lstrip())] for line in lines[1:] if line.strip()])
        return "".join(line.removeprefix(margin) for line in lines), True
    name, catalog = path_of(model), _engine.catalog()
    if not isinstance(model, str):
        return os.path.join(".", name) if name in catalog else name, False
    if (stem := name.removesuffix(".rules")) != name and stem in catalog and not os.path.lexists(name):
        note(f"there is no file {name!r}, so the catalog's {stem} is loaded")
        return stem, False
    return name, False


def load(model: FilePath, position: object = None, *, after: str | Iterable[object] = "",
         parameters: Mapping[str, object] | None = None, table: FilePath | None = None, engine: str = "auto",
         hints: bool = True, **keywords: object) -> Problem:
    """Loads a name from the catalog, a file, or rules text, which has several lines and may be indented.

    The file or the text may be rules, a PuzzleScript game or a .tws puzzle, and the file may be a table.

    position   The start, in the model's notation. For a rules file, the value of its first parameter.
    keywords   Parameters, as Python values. A path stands for its file's text.
    parameters The same as a dictionary, for names that this function has taken.
    after      Moves to play first.
    table      A table file of these rules, to answer from.
    engine     "auto", "vm", "native" or "interpreter".
    hints      False uses none of the rules' hints.
    """
    name, is_text = _model_of(model)
    source = _Source(name, is_text, tuple(settings_of(parameters, keywords).items()), engine, bool(hints),
                     None if table is None else path_of(table))
    moves = text_of(after) if isinstance(after, (str, os.PathLike)) else "\n".join(map(str, after))
    return Problem(source.anywhere(), source.open(), None if position is None else text_of(position), moves)


def value(position: Position, **options: Any) -> Result:
    """What `position.solve()` gives: in a game, the mover's `value`, `plies`, `score` and `best` move.

    Without options, the positions of one game share a search, so that asking about many is far quicker.
    """
    if not isinstance(position, Position):
        raise TypeError(f"value() takes a Position, such as problem.start, and not {position!r:.80}")
    if options.keys() - {"progress"}:
        return position.solve(**options)
    return Result(fields_of(ask(position.problem._loaded.value, position._key, known=["progress"], options=options)))
