"""Calls the engine: options in, progress and notes out, and a clean end when Python exits or forks."""
from __future__ import annotations

import atexit
import os
import sys
import threading
import time
import warnings
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar

from . import _engine
from ._values import path_of, text_of

T = TypeVar("T")

RESOURCES = ("time", "memory", "threads", "progress")
BUDGET = (*RESOURCES, "depth")
_FLAGS = frozenset({"alpha_beta", "any", "bracketed", "each", "fold", "graph", "line", "min", "no_hints", "shortest",
                    "strategy", "unique", "values", "weak"})
_PATHS = frozenset({"proof", "table", "work"})
_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_REPORTS = 0.2


class Note(UserWarning):
    """A remark from Ramify: how an input was read, say, or that there is no compiler."""


class Progress(NamedTuple):
    """How far a search has come. Its `str` is the line that `progress=True` shows."""

    activity: str
    depth: int
    positions: int
    bytes: int
    seconds: float

    def __str__(self) -> str:
        return (f"{self.activity}: depth {self.depth}, {self.positions:,} positions, {self.bytes / 2**20:,.0f} MB, "
                f"{self.seconds:.0f} s")


class _Watcher:
    """The engine calls it some twenty times a second, on the caller's thread."""

    running: set[_Watcher] = set()
    exiting = False

    def __init__(self, progress: bool | Callable[[Progress], object] | None) -> None:
        self.progress = progress
        self.started = time.monotonic()
        self.due = _SECONDS_BETWEEN_REPORTS if callable(progress) else _QUIET_SECONDS
        self.shown = 0

    def __call__(self, activity: str, depth: int, positions: int, size: int) -> None:
        self.end_if_exiting()
        seconds = time.monotonic() - self.started
        if seconds < self.due:
            return
        self.due = seconds + _SECONDS_BETWEEN_REPORTS
        reading = Progress(activity, depth, positions, size, seconds)
        if callable(self.progress):
            self.progress(reading)
        elif self.progress or (self.progress is None and _is_watched()):
            self.show(str(reading))

    def show(self, line: str) -> None:
        if sys.stderr is not None:
            print("\r" + line.ljust(self.shown), end="" if line else "\r", file=sys.stderr, flush=True)
        self.shown = len(line)

    def end_if_exiting(self) -> None:
        if self.exiting and threading.current_thread() is not threading.main_thread():
            raise SystemExit


def _is_watched() -> bool:
    """Other threads would write over the main thread's line."""
    is_seen = "ipykernel" in sys.modules or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())
    return is_seen and threading.current_thread() is threading.main_thread()


def _option_text(name: str, value: Any) -> str:
    if name in _PATHS:
        return path_of(value)
    return str(value.total_seconds()) if hasattr(value, "total_seconds") else text_of(value)


def ask(question: Callable[..., T], *arguments: object, known: Sequence[str] = (),
        options: Mapping[str, Any] = MappingProxyType({})) -> T:
    """Calls one of the engine's functions, whose last argument is a `Call`."""
    texts = {name: "" if name in _FLAGS or name == "progress" else _option_text(name, value)
             for name, value in options.items()
             if name not in known or (value if name in _FLAGS else value is not None)}
    watcher = _Watcher(options.get("progress"))
    try:
        _Watcher.running.add(watcher)
        watcher.end_if_exiting()
        answer = question(*arguments, _engine.Call(texts, known, watcher))
    finally:
        _Watcher.running.discard(watcher)
        if watcher.shown:
            watcher.show("")
    for text in _engine.take_notes():
        note(text)
    return answer


def note(text: str) -> None:
    """Warns at the caller's own line."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(text, Note, stacklevel=level)


@atexit.register
def _end_searches() -> None:
    """A daemon thread's search must not run on while the process is taken apart."""
    _Watcher.exiting = True
    deadline = time.monotonic() + 10
    while _Watcher.running and time.monotonic() < deadline:
        time.sleep(0.01)


os.register_at_fork(before=_engine.finish_compiles, after_in_child=_Watcher.running.clear)
