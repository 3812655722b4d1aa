"""Runs the examples in the README and the manual.

In a `console` block, each `$ ramify ...` line is run and the lines after it must match its output: `...` within a
line matches anything, and alone on a line skips any lines. A block headed `rules NAME` or `text NAME` is a file.
A block headed `cpp PATH` must be part of that source file.
"""
import re
import shlex
import subprocess

from harness import PROGRAM, ROOT, ProgramTest

BLOCK = re.compile(r"^```(\w+) *(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def pattern(expected):
    return "".join(r"(.*\n)*?" if line.strip() == "..." else ".*".join(map(re.escape,
                                                                           line.rstrip().split("..."))) + r" *\n"
                   for line in expected)


class Docs(ProgramTest):
    def run_session(self, session):
        for example in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
            command, *expected = example.replace("\\\n", "").rstrip("\n").split("\n")
            with self.subTest(command):
                output = subprocess.run(["bash", "-c", f"ramify() {{ {shlex.quote(PROGRAM)} \"$@\"; }}\n{command}"],
                                        cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT, encoding="utf-8", timeout=900).stdout
                self.assertTrue(re.fullmatch(pattern(expected), output), f"{command} printed:\n{output}")

    def test_examples(self):
        for page in PAGES:
            self.setUp()
            for kind, name, body in BLOCK.findall(page.read_text(encoding="utf-8")):
                with self.subTest(page=page.name):
                    if kind == "console":
                        self.run_session(body)
                    elif kind == "cpp" and name:
                        self.assertIn(body, (ROOT / name).read_text(encoding="utf-8"))
                    elif name:
                        self.write(name, body)

    def test_links(self):
        for page in PAGES:
            prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
            for target in re.findall(r"\]\((?!https?:)([^)#\s]+)[^)]*\)", re.sub(r"`[^`]*`", "", prose)):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")
