"""What a change must not alter by accident: the work that each search does, and the moves of each game.

`RAMIFY=/path/to/ramify python3 tests/cli/test_pinned.py` rewrites the node counts. A commit that changes one says why.
"""
import json

from harness import ROOT, ProgramTest

NODES = ROOT / "tests/files/pinned/nodes.json"

# The nodes of a game's tree by depth, worked out by hand. No line is finished this early.
PERFT = {
    "tictactoe": [1, 9, 72, 504, 3024],
    "connect4": [7 ** depth for depth in range(5)],
    "hex 3": [1, 9, 9 * 8, 9 * 8 * 7, 9 * 8 * 7 * 6],
    "toothpicks 6": [1, 3, 9, 17, 15, 6, 1],  # The ways to write at most 6 as a sum of `depth` ones, twos and threes.
    "coins": [1, 2, 4, 8, 16],
}

# Distinct positions by depth, as published.
POSITIONS = {
    "tictactoe": [1, 9, 72, 252, 756, 1260, 1520, 1140, 390, 78],
    "connect4": [1, 7, 49, 238, 1120, 4263],
    "brainvita": [1, 4, 12, 60, 296, 1338],
    "brainvita --fold": [1, 1, 2, 8, 39, 171, 719],
    "cube": [1, 18, 243, 3240],
    "pocket": [1, 9, 54, 321, 1847],
    "tiles 123456780": [1, 2, 4, 8, 16, 20, 39, 62, 116, 152],
}


class Pinned(ProgramTest):
    def work_of(self, command):
        """On one thread and with an empty cache, where it is the same in every run."""
        cache = self.folder / f"cache{len(list(self.folder.iterdir()))}"
        cache.mkdir()
        stats = self.answer(command + " --threads 1", env={"RAMIFY_CACHE": str(cache)})["stats"]
        return f"{stats['algorithm']} {stats['positions']}"

    def test_node_counts(self):
        for command, work in json.loads(NODES.read_text()).items():
            with self.subTest(command):
                self.assertEqual(self.work_of(command), work)

    def test_perft(self):
        for game, counts in PERFT.items():
            layer, found = [self.answer(f"tree {game} --depth {len(counts) - 1}")["root"]], []
            while layer:
                found.append(len(layer))
                layer = [child for node in layer for child in node.get("children", [])]
            self.assertEqual(found, counts, game)

    def test_positions_by_depth(self):
        for model, counts in POSITIONS.items():
            self.expect(f"count {model} --depth {len(counts) - 1}", by_depth=counts)


if __name__ == "__main__":
    runner = Pinned()
    runner.setUp()
    counts = {command: runner.work_of(command) for command in json.loads(NODES.read_text())}
    NODES.write_text(json.dumps(counts, indent=2) + "\n")
    runner.doCleanups()
