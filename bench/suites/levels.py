"""Rush Hour and Sokoban packs, from the rules files and by Sokoban's C++ model.

Data: rushhour/forty.txt (fewest slides, board, positions), sokoban/microban_155.xsb and
sokoban/microban_155_pushes.tsv (level, fewest pushes).
Peers: `rush`, fogleman/rush's C++ solver for six by six, in a program that reads boards from standard input
and prints each solution's length; `festival`, joriswit/Festival's solver.
"""
import re
from pathlib import Path

from harness import Bench, Run, compare, report, require

ONE_THREAD = ("--threads", 1)
PLAIN_RULES = ("--engine", "native")
ANY_OUTCOME = (0, 3)
SAMPLE = 10  # Sokoban's rules alone take long on some levels, so a short run takes only so many.


def rush_hour(bench: Bench, path: Path) -> None:
    rows = [line.split() for line in path.read_text().splitlines()]
    boards, lengths = [row[1] + "\n" for row in rows], [int(row[0]) for row in rows]

    def ours() -> Run:
        run = bench.ramify("solve", "rushhour", "--file", "-", *ONE_THREAD, stdin="".join(boards))
        require([answer["length"] for answer in run.answers()] == lengths, "Rush Hour's lengths")
        return run

    def theirs() -> Run:
        run = bench.time(bench.peers["rush"], stdin="".join(boards))
        require(list(map(int, run.output.split())) == lengths, "fogleman/rush's lengths")
        return run

    rules, *peer = bench.best(ours, *([theirs] if "rush" in bench.peers else []))
    compare("Rush Hour, forty boards", rules, "fogleman/rush", peer[0] if peer else None, "at most 0.7 times")


def solve_pack(bench: Bench, pack: str, fewest: dict[int, int], *options: str) -> tuple[Run, int]:
    """The run, and how many levels it solved."""
    run = bench.ramify("solve", "sokoban", "--file", "-", "--time", "10s", *ONE_THREAD, *options, stdin=pack,
                       exits=ANY_OUTCOME)
    solved = {number: answer for number, answer in enumerate(run.answers(), 1) if answer["status"] == "solved"}
    for number, answer in solved.items():
        known = fewest.get(number, answer["cost"])
        right = answer["cost"] >= known if "--any" in options else answer["optimal"] and answer["cost"] == known
        require(right, f"Microban {number}")
    return run, len(solved)


def microban(bench: Bench, path: Path, answers: Path) -> None:
    pack = path.read_text()
    rows = [line.split() for line in answers.read_text().splitlines() if not line.startswith("#")]
    fewest = {int(level): int(pushes) for level, pushes in rows}

    run, solved = solve_pack(bench, pack, fewest)
    slowest = max(answer["stats"]["seconds"] for answer in run.answers())
    report("Microban, fewest pushes, 10 s a level", f"{solved} proved, none wrong; {run}; the slowest {slowest:.2g} s",
           "at least 152")

    run, solved = solve_pack(bench, pack, fewest, "--any")
    peer = None
    if "festival" in bench.peers:
        peer = bench.time(bench.peers["festival"], path, "-cores", 1, "-out_dir", bench.scratch, cwd=bench.scratch)
        report("Festival", f"{peer.output.count('SOLVED!')} solved")
    compare(f"Microban, any solution, {solved} solved", run, "Festival", peer, "all 155, under 1 times")

    if not bench.long:
        pack = re.split(rf"^; {SAMPLE + 1}\b", pack, flags=re.MULTILINE)[0]
    first, _ = solve_pack(bench, pack, fewest, *PLAIN_RULES)
    run, solved = solve_pack(bench, pack, fewest, *PLAIN_RULES)
    compare(f"The plain rules, {solved} of {len(run.answers())} levels proved (first run {first})", run,
            "the C++ model", solve_pack(bench, pack, fewest)[0])


def run(bench: Bench) -> None:
    if boards := bench.data("rushhour/forty.txt"):
        rush_hour(bench, boards)
    if (pack := bench.data("sokoban/microban_155.xsb")) and (answers := bench.data("sokoban/microban_155_pushes.tsv")):
        microban(bench, pack, answers)
