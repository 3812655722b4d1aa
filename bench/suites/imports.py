"""PuzzleScript games, .tws puzzles and the level generator.

Peers:
  puzzlescript   A program that takes GAME LEVEL --count --seconds S, searches breadth first with the engine of
                 increpare/PuzzleScript, and prints JSON with its `rate` in positions a second
  twsearch       rokicki/twsearch
"""
import csv
import json
import shlex
from pathlib import Path
from statistics import median

from harness import ROOT, Bench, Run, Word, compare, report, require


def rows_of(table: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(table.read_text(encoding="utf-8").splitlines(), delimiter="\t"))


def count_rate(bench: Bench, game: Path, row: dict[str, str]) -> float:
    known = json.loads(f"[{row['positions_by_distance']}]")
    command: list[Word] = ["count", game, row["level"], "--threads", 1]
    bench.ramify(*command, "--engine", "native", "--depth", 1)  # Compiles the rules.
    answer = bench.ramify(*command, "--time", "0.4s", exits=(0, 3)).answers()[0]
    require(answer["by_depth"][:len(known)] == known[:len(answer["by_depth"])], f"{game.name} {row['level']}")
    return float(answer["stats"]["positions"] / answer["stats"]["seconds"])


def puzzlescript(bench: Bench) -> None:
    if not (table := bench.data("puzzlescript/counts.tsv")):
        return
    rates, ratios = [], []
    for row in rows_of(table):
        game = table.parent / row["game"]
        rates.append(count_rate(bench, game, row))
        if "puzzlescript" in bench.peers:
            theirs = bench.time(bench.peers["puzzlescript"], game, row["level"], "--count", "--seconds", 1,
                                exits=(0, 3))
            ratios.append(rates[-1] / theirs.answers()[0]["rate"])
    against = f"{median(ratios):.0f} times the engine" if ratios else "no engine given"
    report("PuzzleScript, breadth first, the median", f"{median(rates):,.0f} positions/s; {against}", "200 times")
    games = sorted({row["game"] for row in rows_of(table.parent / "answers.tsv") if row["level"] == "1"})
    slowest = max(bench.ramify("solve", table.parent / game, 1, cold=True, exits=(0, 1)).seconds for game in games)
    report("A game's first level from a cold start, the slowest", f"{slowest:.2f} s", "2 s")


def total(runs: list[Run]) -> Run:
    return Run(sum(run.seconds for run in runs), max(run.megabytes for run in runs), "")


def twisty(bench: Bench) -> None:
    if not (table := bench.data("tws/answers.tsv")):
        return
    ours, theirs = [], []
    for row in rows_of(table):
        command: list[Word] = [row["task"], table.parent / row["puzzle"], "--threads", 1]
        command += [row["scramble"]] if row["task"] == "solve" else []
        command += ["--set", f"moves={row['moves']}"] if row["moves"] != "all" else []
        command += ["--set", "metric=quarter"] if row["one_move_is"] == "quarter" else []
        ours.append(bench.ramify(*command, cold=True))
        answer = ours[-1].answers()[0]
        require(answer["length"] == int(row["length"]) if row["task"] == "solve" else
                answer["by_depth"] == json.loads(f"[{row['positions_by_distance']}]"), row["command"])
        if "twsearch" in bench.peers:
            theirs.append(bench.time(bench.peers["twsearch"], *shlex.split(row["command"])[1:], cwd=table.parent))
        compare(f"{row['puzzle']}, {row['task']}", ours[-1], "twsearch", theirs[-1] if theirs else None)
    compare("All .tws cases", total(ours), "twsearch", total(theirs) if theirs else None, "0.8, in no more memory")


def generate(bench: Bench, work: str, model: Word, least: int, *example: Word) -> None:
    pack = bench.scratch / "generated.txt"
    made = bench.ramify("generate", model, *example, "--length", f"{least}..", "--threads", 2, "--time", "1m",
                        "-o", pack, exits=(0, 3))
    lengths = [answer["length"] for answer in bench.ramify("solve", model, "--file", pack).answers()]
    require(min(lengths) >= least, work)
    report(work, f"{len(lengths)} of {min(lengths)} to {max(lengths)} moves in {made}", "10 in a minute")


def run(bench: Bench) -> None:
    puzzlescript(bench)
    twisty(bench)
    races = ROOT / "bench" / "races"
    generate(bench, "Ice levels", races / "rules" / "ice.rules", 45, f"@{races / 'packs' / 'ice.txt'}")
    generate(bench, "Rush Hour lots", "rushhour", 35)
