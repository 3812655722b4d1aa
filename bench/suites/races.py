"""Rules files as users write them, against solvers written by hand for the same puzzle. It needs no data and no peer.

Each row of races/races.tsv has a command, its right result and a reference: a yardstick with its arguments, or another
Ramify command. `answers=FILE` lists a pack's shortest lengths, with - for none. Without --long, only the kinds `plain`
and `packs` are run, which are also timed on the VM.
"""
import csv
import json
import shlex
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path

from harness import ROOT, Bench, Run, compare, report, require

RACES = ROOT / "bench" / "races"
QUICK_KINDS = ("plain", "packs")
OPTIONS = ("--threads", 1, "--time", "60s", "--memory", "2G")
STOPPED = 3


def holds(run: Run, expectation: str) -> bool:
    field, _, wanted = expectation.partition("=")
    if field == "answers":
        return [str(answer.get("length") or "-") for answer in run.answers()] == Path(wanted).read_text().split()
    return field == "exit" or json.dumps(run.answers()[-1][field]).strip('"') == wanted


def reference(bench: Bench, command: str) -> Callable[[], Run]:
    name, *arguments = shlex.split(command)
    if name == "ramify":
        return partial(bench.ramify, *arguments, *OPTIONS)
    return partial(bench.time, bench.yardstick(name), *arguments)


def race(bench: Bench, row: dict[str, str]) -> None:
    ours = partial(bench.ramify, *shlex.split(row["arguments"]), *OPTIONS, exits=(0, 1, STOPPED))
    first = ours(cold=True)
    if first.answers()[-1]["status"] == "stopped":
        report(row["name"], f"no answer: {first.answers()[-1]['reason']}", f"{row['limit']} times")
        return
    require(all(holds(first, expectation) for expectation in row["expectations"].split()), row["name"])
    ours()
    warm, theirs = bench.best(ours, reference(bench, row["reference"]))
    compare(f"{row['name']} (first run {first.seconds:.2f} s)", warm, "the reference", theirs, f"{row['limit']} times")
    if row["kind"] in QUICK_KINDS:
        [virtual] = bench.best(partial(ours, "--engine", "vm"))
        compare(f"{row['name']} on the VM", virtual, "native code", warm, "10 times")


def run(bench: Bench) -> None:
    with chdir(RACES):
        for row in csv.DictReader(Path("races.tsv").read_text().splitlines(), delimiter="\t"):
            if bench.long or row["kind"] in QUICK_KINDS:
                race(bench, row)
