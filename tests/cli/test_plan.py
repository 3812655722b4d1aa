"""The chooser's choices for rules files, and verdicts that rest on symmetry."""
import itertools

from harness import ROOT, ProgramTest

FILES = ROOT / "tests" / "files"
TILES = """puzzle tiles
param start = [8, 6, 7, 2, 5, 4, 3, 0, 1]
board grid(3, 3)
state tile[c in board] : distinct 0..8 = start[index(c)]
{state}
move slide(d in orthogonal) if find(tile, 0) + d in board{guard}:
    let blank = find(tile, 0)
    swap tile[blank], tile[blank + d]
    {effect}
goal all(tile[c] == (index(c) + 1) % 9 for c in board){goal}
"""
HANOI = """puzzle hanoi
state peg[d in 1..9] : 1..4 = 1
def is_clear(p, d) = all(peg[smaller] != p for smaller in 1..d - 1)
move shift(d in 1..9, b in 1..4) if peg[d] != b and is_clear(peg[d], d) and is_clear(b, d):
    peg[d] = b
goal all(peg[d] == 4 for d in 1..9)
"""
LANE = """puzzle lane
const bay = [13, 10, 8]
state at[i in 0..2] : 0..13 = {start}
move drive(i in 0..2) if at[i] < 13 and all(at[k] != at[i] + 1 for k in 0..2):
    at[i] += 1
symmetry at
goal all(at[i] in bay for i in 0..2){more}
"""
TOKENS = """puzzle tokens
board grid(3, 3)
state at[i in 0..1] : cell = cell(1, 1)
move go(i in 0..1, d in orthogonal) if at[i] + d in board:
    at[i] += d
move hop(i in 0..1) if at[i].x == 1:
    at[i] += east
goal all(at[i] in {cell(0, 0), cell(2, 0), cell(0, 2), cell(2, 2)} for i in 0..1)
symmetry at
symmetry board
"""


class Choices(ProgramTest):
    def tiles(self, state="", guard="", effect="", goal=""):
        return ["solve", self.write("t.rules", TILES.format(state=state, guard=guard, effect=effect, goal=goal))]

    def test_what_cannot_matter_hides_no_shape(self):
        plain = self.expect(self.tiles(), length=31)["stats"]
        for twist in ({"state": "state sound : bool = false"},
                      {"state": "state clock : 0..6 = 0", "effect": "clock = (clock + 1) % 7"},
                      {"state": "state power : bool = true", "guard": " and power"},
                      {"effect": "cost 3"},
                      {"goal": "\nestimate 0 * tile[cell(0, 0)]"},
                      {"goal": "\ndead if false"}):
            with self.subTest(twist):
                stats = self.expect(self.tiles(**twist), length=31, optimal=True)["stats"]
                self.assertEqual(stats["algorithm"], "idastar")
                self.assertLess(stats["positions"], 2 * plain["positions"])

    def test_a_variable_that_matters_is_kept(self):
        clock = {"state": "state clock : 0..2 = 0", "effect": "clock = (clock + 1) % 3", "goal": " and clock == 2"}
        self.expect([*self.tiles(**clock), "1,2,3,4,5,6,0,7,8"], length=2)
        expected = self.answer([*self.tiles(**clock), "4,1,3,7,2,6,5,8,0", "--algorithm", "bfs"])["length"]
        self.assertEqual(expected % 3, 2)
        self.expect([*self.tiles(**clock), "4,1,3,7,2,6,5,8,0"], length=expected, optimal=True)

    def test_a_bound_is_in_the_rules_own_costs(self):
        self.expect([*self.tiles(effect="cost 3"), "--depth", "30"], 3, at_least=93)

    def test_an_estimate_leaves_patterns_on(self):
        pancakes = (FILES / "derive" / "pancakes.rules").read_text()
        answers = [self.answer(["solve", self.write("p.rules", pancakes + hint), "3,0,5,1,6,4,2"])
                   for hint in ("", "estimate 0\n", "estimate 2 if size[0] == 3 and size[1] == 0 else 0\n")]
        self.assertEqual({(answer["length"], answer["stats"]["algorithm"]) for answer in answers},
                         {(answers[0]["length"], "idastar")})

    def test_a_dead_hint_leaves_reverse_moves_on(self):
        for hint in ("", "dead if false\n"):
            answer = self.expect(["solve", self.write("h.rules", HANOI + hint)], length=41, optimal=True)
            self.assertEqual(answer["stats"]["algorithm"], "bidirectional")

    def test_the_plain_search_goes_on_where_meeting_in_the_middle_saves_little(self):
        self.write("h.rules", HANOI.replace("1..9", "1..10").replace("1..4", "1..3").replace("== 4", "== 3"))
        self.assertEqual(self.expect("solve h.rules", length=1023)["stats"]["positions"], 3 ** 10)

    def test_explain_names_what_is_taken_and_why_not(self):
        text = self.ramify([*self.tiles(state="state sound : bool = false", effect="cost 2"), "--explain"]).stdout
        taken, declined = text.split("Declined")
        for words in ("idastar", "pattern databases", "sound cannot matter", "multiple of 2"):
            self.assertIn(words, taken)
        self.assertIn("--any allows that", declined)

    def test_idastar_gives_way_where_there_is_no_solution(self):
        self.expect(["solve", FILES / "verdicts" / "geared.rules"], 1, status="unsolvable")

    def test_a_path_counts_against_memory(self):
        self.write("w.rules", "puzzle walk\nstate x : 0..20000 = 0\nmove up() if x < 20000:\n    x += 1\n"
                              "goal x == 20000\n")
        for algorithm in ("bfs", "dfs", "dijkstra"):
            answer = self.expect(f"solve w.rules --algorithm {algorithm} --threads 1", length=20000)
            self.assertGreater(answer["stats"]["peak_bytes"], 20000 * 56)


class Symmetry(ProgramTest):
    def test_maps_keep_the_directions_of_the_moves(self):
        self.expect("solve brainvita .-.-./-.-.-/o-.-./-.-o-/.-.-o --algorithm bfs", length=2)
        self.expect("count brainvita o-o-o/-o-o/o-.-o/-o-o/o-o-o", positions=438)
        self.assertEqual(len(self.answer("check brainvita o-o-o/-o-o/o-.-o/-o-o/o-o-o")["symmetries"]), 3)

    def test_hints_are_tested_on_images_out_of_reach(self):
        for name, verb in itertools.product(("lane-dead", "three-cars"), ("check", "solve")):
            self.refuse([verb, FILES / "verdicts" / f"{name}.rules"], "symmetry", "false")
        for more in (" and at[0] > at[2]", "\ndead if any(at[i] > bay[i] for i in 0..2)",
                     "\nestimate sum(abs(bay[i] - at[i]) for i in 0..2)"):
            self.write("lane.rules", LANE.format(start="2 - i", more=more))
            for verb in ("check", "solve"):
                self.refuse([verb, "lane.rules"], "symmetry", "false")

    def test_images_that_no_search_meets_do_not_matter(self):
        self.write("lane.rules", LANE.format(start="i", more="\ndead if any(at[i] > bay[2 - i] for i in 0..2)"))
        self.expect("check lane.rules", exhaustive=True)
        self.expect("solve lane.rules", length=28)

    def test_a_table_may_be_right_in_play_alone(self):
        self.write("lane.rules", LANE.format(start="i", more=" and at[0] < at[2]"))
        self.answer("table build lane.rules -o lane.table")
        self.expect("table verify lane.table", ok=True, exhaustive=False)
        self.assertIn("false elsewhere", self.ramify("table verify lane.table").stderr)

    def test_moves_that_coincide_on_one_side(self):
        self.expect(["analyze", FILES / "verdicts" / "twice.rules"], shortest_solutions="3")
        self.write("t.rules", TOKENS)
        # Each token has 3 ways across, 2 up or down, and 2 orders; the two tokens interleave in 6 ways.
        for command in ("analyze t.rules", "solve t.rules --all --limit 0"):
            self.expect(command, shortest_solutions=str(12 * 12 * 6))
