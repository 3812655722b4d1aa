"""These tests run against an installed package: see scripts/test-python."""
import json
import subprocess
import sys
import textwrap

import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """The JSON objects that the command prints."""
    def run(*words):
        done = subprocess.run([sys.executable, "-m", "ramify", *map(str, words), "--json"], capture_output=True,
                              timeout=120)
        return [json.loads(line) for line in done.stdout.splitlines()]
    return run


@pytest.fixture
def script():
    """Runs a program in a new interpreter, and gives what it prints. It must end well and say nothing else."""
    def run(source, **options):
        done = subprocess.run([sys.executable, "-c", textwrap.dedent(source)], capture_output=True, text=True,
                              timeout=120, **options)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout
    return run
