"""Connect Four, from the catalog's C++ model and from its rules alone.

Peers, each a program that solves one position a line, given as packed columns:
  c4-6x6, c4-7x6   ChristopheSteininger/c4 for that board, on one thread, with a 64 MB table and no book
  pons-6x6         PascalPons/connect4 for 6x6, without a book
"""
from collections.abc import Callable
from typing import Any

from harness import ROOT, Bench, Run, compare, report, require

SIX_BY_SIX = ("--set", "width=6", "--set", "height=6")


def score(answer: dict[str, Any], played: int) -> int:
    """As the test sets give it: 22 less the number of the winner's last disc, and negative if the mover loses."""
    if answer["value"] == "draw":
        return 0
    size = 22 - (played + int(answer["plies"]) + 1) // 2
    return size if answer["value"] == "win" else -size


def race(bench: Bench, ours: list[Callable[[], Run]], peer: str, stdin: str) -> tuple[list[Run], Run | None]:
    if peer not in bench.peers:
        return bench.typical(*ours), None
    *runs, theirs = bench.typical(*ours, lambda: bench.time(bench.peers[peer], stdin=stdin))
    return runs, theirs


def test_set(bench: Bench, name: str, every: int, raced: bool = False) -> None:
    path = bench.data(f"connect4/{name}")
    if not path:
        return
    cases = [line.split() for line in path.read_text().splitlines()[::every]]
    positions = "".join(f"{moves}\n" for moves, _ in cases)

    def solve() -> Run:
        return bench.ramify("solve", "connect4", "--file", "-", "--threads", 1, stdin=positions)

    (ours,), peer = race(bench, [solve], "c4-7x6", positions) if raced else ([solve()], None)
    found = [score(answer, len(moves)) for answer, (moves, _) in zip(ours.answers(), cases, strict=True)]
    require(found == [int(expected) for _, expected in cases], name)
    report(f"{name}, {len(cases)} positions", f"no wrong score; {ours}", "no wrong score")
    if raced:
        compare(name, ours, "c4", peer, "at most 1 times")


def empty_board(bench: Bench, size: str, settings: tuple[str, ...], value: tuple[str, int]) -> None:
    def solver(threads: int) -> Callable[[], Run]:
        return lambda: bench.ramify("solve", "connect4", *settings, "--threads", threads)

    (one, two), peer = race(bench, [solver(1), solver(2)], f"c4-{size}", "\n")
    for ours in (one, two):
        require((ours.answers()[0]["value"], ours.answers()[0]["plies"]) == value, f"empty {size}")
    compare(f"empty {size}", one, "c4", peer, "at most 2 times")
    report(f"empty {size}, two threads", f"{two}; {one.seconds / two.seconds:.2f} times faster", "at least 1.5 times")


def from_rules(bench: Bench) -> None:
    edited = bench.scratch / "edited.rules"  # A copy would be given the specialist.
    edited.write_text((ROOT / "catalog" / "connect4.rules").read_text() + "const unused = 0\n")
    ours = bench.ramify("solve", edited, *SIX_BY_SIX, "--threads", 1, cold=True)
    require(ours.answers()[0]["plies"] == 36, "empty 6x6 from the rules")
    peer = bench.time(bench.peers["pons-6x6"], stdin="\n") if "pons-6x6" in bench.peers else None
    compare("empty 6x6 from connect4.rules, compile included", ours, "Pons", peer, "at most 0.5 times")


def run(bench: Bench) -> None:
    test_set(bench, "Test_L3_R1", 1)
    test_set(bench, "Test_L2_R2", 1, raced=True)
    test_set(bench, "Test_L1_R2", 1 if bench.long else 20)
    test_set(bench, "Test_L1_R3", 10 if bench.long else 100)
    empty_board(bench, "6x6", SIX_BY_SIX, ("loss", 36))
    from_rules(bench)
    if bench.long:
        empty_board(bench, "7x6", (), ("win", 41))
