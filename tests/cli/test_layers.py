"""Holds the source's includes to the table of folders in docs/architecture.md."""
import re
import unittest

from harness import ROOT

FREESTANDING = ("include/ramify/kernel/", "src/rules/runtime/")


def layers():
    """The folders in the table's first column, a list for each row, the lowest first."""
    rows = re.findall(r"^\| (`[^|]*/`) \|", (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8"),
                      re.MULTILINE)
    return [re.findall(r"`([^`]*)`", row) for row in rows]


def includes(path):
    for bracket, name in re.findall(r'^#include ([<"])(.*)[>"]', path.read_text(encoding="utf-8"), re.MULTILINE):
        if name.startswith("ramify/"):
            yield "include/" + name
        elif bracket == '"':
            yield name if name.startswith("catalog/") else "src/" + name
        else:
            yield name


class Layers(unittest.TestCase):
    def test_no_layer_includes_one_above_it(self):
        rows = layers()

        def level(name):
            found = [(len(folder), row) for row, folders in enumerate(rows)
                     for folder in folders if name.startswith(folder)]
            self.assertTrue(found, f"{name} is in no folder of the table")
            return max(found)[1]

        for folder in (folder for row in rows for folder in row):
            self.assertTrue((ROOT / folder).is_dir(), folder)
        for path in (path for top in ("include", "src", "catalog") for path in (ROOT / top).rglob("*.[ch]pp")):
            name = path.relative_to(ROOT).as_posix()
            for included in includes(path):
                with self.subTest(name, included=included):
                    if name.startswith(FREESTANDING):
                        self.assertTrue(included.startswith(FREESTANDING))
                    if (ROOT / included).exists():
                        self.assertLessEqual(level(included), level(name))
