"""Times whole processes, and prints each figure beside its target."""
import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
Word = str | int | Path


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str

    def answers(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output.splitlines()]

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.megabytes:.0f} MB"


def by_turns(runners: Sequence[Callable[[], Run]], repeats: int) -> list[list[Run]]:
    """Each runner's runs, the quickest first. They take turns, so that a slow spell of the machine falls on all."""
    rounds = [[runner() for runner in runners] for _ in range(repeats)]
    return [sorted(runs, key=lambda run: run.seconds) for runs in zip(*rounds)]


@dataclass
class Bench:
    program: Path
    scratch: Path
    cache: Path
    peers: dict[str, Path]
    data_folder: Path | None
    repeats: int
    long: bool
    cpu: bool = False

    def clock(self) -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) if self.cpu else time.perf_counter()

    def time(self, *command: Word, stdin: str = "", cwd: Path | None = None, env: dict[str, str] | None = None,
             exits: Sequence[int] = (0,)) -> Run:
        """One run. Raises if it ends with another exit code."""
        # A child of this process would inherit its peak memory, so the small program `time` starts the command.
        peak = self.scratch / "peak"
        with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+", errors="replace") as output:
            given.write(stdin)
            given.seek(0)
            started = self.clock()
            code = subprocess.call(["time", "--quiet", "--format=%M", f"--output={peak}", *map(str, command)],
                                   stdin=given, stdout=output, cwd=cwd, env={**os.environ, **(env or {})})
            seconds = self.clock() - started
            if code not in exits:
                raise RuntimeError(f"exit {code} from {' '.join(map(str, command))}")
            output.seek(0)
            return Run(seconds, int(peak.read_text()) / 1024, output.read())

    def ramify(self, *arguments: Word, cold: bool = False, stdin: str = "", env: dict[str, str] | None = None,
               exits: Sequence[int] = (0,)) -> Run:
        """One run with --json. A cold one starts with an empty cache."""
        cache = tempfile.mkdtemp(dir=self.scratch) if cold else str(self.cache)
        return self.time(self.program, *arguments, "--json", stdin=stdin, exits=exits,
                         env={"RAMIFY_CACHE": cache, **(env or {})})

    def best(self, *runners: Callable[[], Run]) -> list[Run]:
        """Each runner's quickest run."""
        return [runs[0] for runs in by_turns(runners, self.repeats)]

    def typical(self, *runners: Callable[[], Run]) -> list[Run]:
        """Each runner's median run. A search whose work differs from run to run has lucky ones."""
        return [runs[len(runs) // 2] for runs in by_turns(runners, self.repeats)]

    def yardstick(self, name: str) -> Path:
        program = self.scratch / name
        source = ROOT / "bench" / "yardsticks" / f"{name}.cpp"
        subprocess.run([os.environ.get("CXX", "g++"), "-std=c++20", "-O3", "-march=native", source, "-o", program],
                       check=True)
        return program

    def data(self, name: str) -> Path | None:
        """A file of the public data sets, or None, with a note, if they were not given."""
        if self.data_folder and (self.data_folder / name).exists():
            return self.data_folder / name
        print(f"  skipped: no {name} under --data")
        return None


def require(holds: bool, what: str) -> None:
    """A time counts only if the answer was right."""
    if not holds:
        raise RuntimeError(f"wrong answer: {what}")


def report(work: str, figure: str, target: str = "") -> None:
    print(f"  {work}: {figure}" + (f" (target: {target})" if target else ""), flush=True)


def compare(work: str, ours: Run, peer_name: str, peer: Run | None, target: str = "") -> None:
    against = f"{ours.seconds / peer.seconds:.2f} times {peer_name} ({peer})" if peer else f"no {peer_name} given"
    report(work, f"{ours}; {against}", target)
