"""Runs the built program as a user would. CTest names it in RAMIFY."""
import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("RAMIFY", str(ROOT / "build" / "ramify"))


class ProgramTest(unittest.TestCase):
    """Each test has an empty folder of its own, `self.folder`, in which the program runs."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, content):
        (self.folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def ramify(self, command, exit=0, stdin="", env=None):
        """`command` is a list of arguments, or a line to be split as a shell would."""
        arguments = shlex.split(command) if isinstance(command, str) else list(map(str, command))
        run = subprocess.run([PROGRAM, *arguments], cwd=self.folder, input=stdin, capture_output=True,
                             encoding="utf-8", env={**os.environ, **(env or {})}, timeout=900)
        self.assertEqual(run.returncode, exit, f"{arguments}\n{run.stdout[:2000]}\n{run.stderr[:4000]}")
        return run

    def answer(self, command, exit=0, **options):
        with_json = command + " --json" if isinstance(command, str) else [*command, "--json"]
        return json.loads(self.ramify(with_json, exit, **options).stdout)

    def expect(self, command, exit=0, **fields):
        result = self.answer(command, exit)
        self.assertEqual({name: result.get(name, "(missing)") for name in fields}, fields, command)
        return result

    def refuse(self, command, *says, exit=2):
        message = self.ramify(command, exit).stderr
        for words in says:
            self.assertIn(words, message, command)
        return message
