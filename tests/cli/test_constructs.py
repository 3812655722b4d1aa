"""Records, lists, procedures, boards and the rest, each held to Python or to a known answer."""
import functools
import itertools
import math
import random

import test_language
from harness import ProgramTest

ENGINES = ("interpreter", "vm")


@functools.cache
def best_margin(row):
    return max(row[0] - best_margin(row[1:]), row[-1] - best_margin(row[:-1])) if row else 0


class Values(ProgramTest):
    values = test_language.Meaning.values
    check = test_language.Meaning.check

    def as_python(self, expressions, **names):
        self.check({text: str(eval(text, names)).replace(" ", "") for text in expressions})

    def test_bits_and_gcd_are_pythons(self):
        rng = random.Random(2)

        def number(depth):
            if depth == 0:
                return str(rng.randint(-40, 40))
            a, b = number(depth - 1), number(depth - 1)
            return rng.choice([f"{a} & {b}", f"{a} | {b}", f"{a} ^ {b}", f"~{a}", f"({a} << 3)", f"({a} >> 1 + 1)",
                               f"gcd({a}, {b})", f"{a} + {b}"])

        self.as_python((number(3) for _ in range(100)), gcd=math.gcd)

    def test_slices_and_sorting_are_pythons(self):
        ends = ["", "-7", "-2", "0", "3", "9"]
        self.as_python(f"[4, 1, 5, 1, 9][{low}:{high}]" for low, high in itertools.product(ends, ends))
        self.as_python(["sorted([3, -1, 3, 0])", "sorted(x * x % 7 for x in [1, 2, 3, 4, 5])"])

    def test_lists_and_strings(self):
        self.check({"unique([2, 1, 2, 3, 1])": "[2,1,3]", "reversed(1..3)": "[3,2,1]", "last([4, 5])": "5",
                    "first([4, 5])": "4", "last(board)": "c1", "first(x for x in 5..9 if x % 4 == 0)": "8",
                    'sorted(["a", "b", "c"], [2, 3, 2])': "[a,c,b]", "argmin([3, 1, 1])": "1",
                    "argmax(c.x for c in board)": "c2", "[[1, 2], [3, 4]][1, 0]": "3", 'len("né")': "2",
                    '[w[1] for w in ["ab", "cd"]]': "[b,d]", '"b" in "abc"': "true", 'find("abc", "c")': "2",
                    '[number(w) for w in ["007", "120"]]': "[7,120]", "[symbol(c) for c in board]": "[a,.,b,.,a]"})

    def test_the_type_of_an_empty_array_is_not_worked_out(self):
        self.check({"len(a)": "0"}, above="const none = 1..0\nstate a[i in none] : 0..max(none) = 0\n")

    def test_a_function_may_have_a_block(self):
        above = ("def f(x):\n let y = x * x\n if y < 4: return 0\n elif y < 10:\n  let z = y + 1\n  return z\n"
                 " return -y\n")
        self.check({"[f(x) for x in 1..4]": "[0,5,10,-16]"}, above=above)

    def test_records(self):
        above = ("board grid(2, 2)\nenum Suit = red, black\nrecord Card = rank : 1..3, suit : Suit, up : bool\n"
                 "record Robot = at : cell, facing : orthogonal, holds : Card\n"
                 "const r = Robot(cell(1, 0), west, Card(3, black, false))\n")
        self.check({"r": "Robot(b1,west,Card(3,black,false))", "[r.holds.rank, r.at.x, r.facing.x]": "[3,1,-1]",
                    "len(Card)": "12", "count(c.up and c.suit == red for c in Card)": "3"}, above=above)

    def test_the_number_of_fixed_polyominoes(self):
        """There are 19 tetrominoes if turning is not allowed, 7 if turning over is not, and 5 in all."""
        above = 'const all5 = [shape(p) for p in ["####", "##/##", "###/.#.", "###/#..", "##./.##"]]\n'
        self.check({"sum(len(forms(s)) for s in all5)": "19",
                    "count(mirrored(s) not in turns(s) for s in all5)": "2",
                    'shape(".#/##")': "[dir(0,0),southwest,south]", "turned(north)": "east"}, above=above)

    def test_hexagons(self):
        above = "board hexagon(3)\nconst centre = cell(2, 2)\n"
        self.check({"len(board)": "19", "orthogonal": "[northeast,east,southeast,southwest,west,northwest]",
                    "count(centre + d in board for d in diagonal)": "6", "turned(east)": "southeast",
                    "has_line({centre + k * northwest for k in -1..1}, 3)": "true",
                    "has_line({centre, centre + dir(1, 1), centre - dir(1, 1)}, 2)": "false",
                    '[len(forms(shape(p))) for p in ["# # #", " #/# #", "# #/   #"]]': "[3,2,6]"}, above=above)
        self.check({'[symbol(first(marked("o")) + d) for d in orthogonal]': "[b,d,f,e,c,a]"},
                   above='board hexes(" a b\\nc o d\\n e f")\n')

    def test_cubes(self):
        """Noughts and crosses on 3x3x3 has 49 lines."""
        self.check({"len(board)": "27", "len(orthogonal + diagonal)": "26", "(cell(2, 1, 0) + up).z": "1",
                    "sum(len(ray(c, d, board)) // 2 for c in board for d in orthogonal + diagonal)": "98",
                    "any(c + k * east in board for c in board for k in 3..20)": "false",
                    "cell(0, 2, 2) - cell(2, 0, 1)": "dir(-2,2,1)", "len(layer(1) & column(2))": "3",
                    "has_line({cell(k, 2 - k, k) for k in 0..2}, 3)": "true", "(layer(0) + up) == layer(1)": "true",
                    "len(turns(shape([dir(0, 0, 0), east, dir(1, 1, 0), dir(1, 1, 1), dir(2, 0, 0)])))": "24",
                    "len(flood({cell(0, 0, 0)}, board, [up, east]))": "9"}, above="board grid(3, 3, 3)\n")
        self.check({'first(marked("t")) - first(marked("b"))': "dir(1,0,1)"},
                   above='board layers(" b\\n .\\n\\n..t\\n...")\n')

    def test_walls(self):
        maze = 'board maze("""\n+--+--+--+\n|a |     |\n+  +  +--+\n|     |b |\n+--+--+--+\n""")\n'
        self.check({'flood(marked("a"), board, orthogonal)': "{a2,b2,c2,a1,b1}", "exits(east)": "{b2,a1}",
                    "exits(south)": "{a2,b2}", "ray(cell(2, 1), west, board)": "{b2}",
                    "ray(cell(0, 0), northeast, board)": "{b2}"}, above=maze)
        self.check({"exits(west)": "{c1}"}, above="board grid(3, 1)\nwall east on cell(0, 0)\n")


class Moves(ProgramTest):
    def each_engine(self, text, command, exit=0, **fields):
        self.write("m.rules", text)
        for engine in ENGINES:
            with self.subTest(engine):
                self.expect(f"{command} m.rules --engine {engine}", exit, **fields)

    def after(self, states, statements, shown):
        """The label of the one move, which shows a value once the statements have run."""
        body = "".join(f"  {line}\n" for line in statements.split("\n"))
        self.write("a.rules", f'puzzle p\n{states}\nmove m():\n{body}  say "{shown}"\ngoal false\n')
        return self.answer("moves a.rules")["moves"]

    def test_a_move_is_rejected_after_its_effects(self):
        """Three missionaries and three cannibals cross in 11 moves."""
        self.each_engine("puzzle p\nstate m : 0..3 = 3\nstate c : 0..3 = 3\nstate way : [-1, 1] = -1\n"
                         "move row(a in 0..2, b in 0..2):\n let load = a + b\n require load in 1..2\n"
                         " m += way * a\n c += way * b\n way = -way\n"
                         " require m in 0..3 and c in 0..3 and (m in [0, 3] or m == c)\ngoal m + c == 0",
                         "solve", length=11)

    def test_a_player_whose_moves_are_all_rejected_is_stuck(self):
        self.each_engine("game g\nstate n : 0..9 = 6\nmove take(k in 1..2):\n n -= k\n require n >= 0\n",
                         "solve", value="loss")

    def test_symmetry_over_records_rows_and_lists(self):
        """Classes of four things with n states each are multisets."""
        for state, move, states in [
            ("record R = a : 0..2, b : bool\nstate x[i in 1..4] : R = R(0, false)",
             "move a(i in 1..4): x[i].a = (x[i].a + 1) % 3\nmove b(i in 1..4): x[i].b = not x[i].b", 6),
            ("state x[i in 1..4, j in 0..2] : 0..1 = 0", "move f(i in 1..4, j in 0..2): x[i, j] ^= 1", 8),
            ("state x[i in 1..4, j in 0..2] : 0..1 << 30 = 0", "move f(i in 1..4, j in 0..2): x[i, j] ^= 1", 8),
            ("state x[i in 1..4] : list(bool, 2) = []",
             "move a(i in 1..4, v in [true, false]) if len(x[i]) < 2: x[i].append(v)\n"
             "move p(i in 1..4) if x[i] != []: x[i].pop()", 7),
            ("state x[i in 1..4] : list(0..999, 16) = [7 for k in 1..14]",
             "move a(i in 1..4, v in [0, 999]) if len(x[i]) < 16: x[i] += [v]", 7),
        ]:
            text = f"puzzle p\n{state}\n{move}\ngoal false\n"
            self.each_engine(text, "count", positions=states ** 4)
            self.each_engine(text + "symmetry x\n", "solve --algorithm bfs", exit=1, status="unsolvable")
            stored = self.answer("solve m.rules --algorithm bfs", exit=1)["stats"]["positions"]
            self.assertEqual(stored, math.comb(states + 3, 4), state)

    def test_hanoi_with_stacks(self):
        self.each_engine("puzzle p\nstate peg[p in 0..2] : list(1..5, 5) = reversed(1..5) if p == 0 else []\n"
                         "def carry(a, b):\n peg[b].append(last(peg[a]))\n peg[a].pop()\n"
                         "move go(a in 0..2, b in 0..2) if peg[a] != [] and all(d > last(peg[a]) for d in peg[b]):\n"
                         " carry(a, b)\ngoal len(peg[2]) == 5", "solve", length=31)

    def test_assignments_to_parts(self):
        states = ("record P = a : 0..3, b : 0..3\nstate s[i in 0..1] : list(P, 3) = [P(i, 2)]\n"
                  "state g[i in 0..1, j in [5, 7]] : 0..9 = i + j\nstate d : direction = east")
        self.assertEqual(self.after(states, "s[0] = s[1] + s[0]\ns[0][1].b += 1\nswap s[0], s[1]\n"
                                    "swap s[1][0].a, s[1][0].b\nswap g[0, 5], g[1][7]\nd = turned(d + north)",
                                    "{s} {g} {g[1]} {find(g[1], 5)} {d}"),
                         ["[[P(1,2)],[P(2,1),P(0,3)]] [[8,7],[6,5]] [6,5] 7 southeast"])
        self.assertEqual(self.after("state s : list(0..2, 3) = [1, 0, 2]", "swap s[0], s[s[0]]", "{s}"), ["[0,1,2]"])

    def test_a_position_is_read_as_it_is_printed(self):
        self.write("p.rules", 'puzzle p\nboard grid(2, 2, 2)\nrecord R = at : cell, mark : "xy"\n'
                   'param start = R(cell(0, 0), "x")\nstate s[i in 0..1] : list(R, 2) = [start]\n'
                   "state g[i in 0..1, j in 0..1] : 0..9 = 0\nstate d : direction = up\n"
                   'move m(): say "s={s} g={g} d={d}"\ngoal false')
        position = "s=[[],[R(b2,y),R(e1,x)]] g=[[1,2],[3,4]] d=dir(1,-1,-1)"
        self.expect(["moves", "p.rules", position], moves=[position])
        self.expect("moves p.rules --set start=R(a2,y)", moves=["s=[[R(a2,y)],[R(a2,y)]] g=[[0,0],[0,0]] d=up"])
        self.refuse(["moves", "p.rules", "s=[[],[R(a1,z)]]"], "outside the type [x,y]")

    def test_an_index_with_a_loop_of_its_own(self):
        states = "state s[i in 0..2] : list(0..9, 3) = [i, 7, 8]"
        self.assertEqual(self.after(states, "s[sum(k for k in 0..1)] = s[max(k for k in 0..2)][:2]",
                                    "{[x for x in s[sum(k for k in 0..1)]]}"), ["[2,7]"])

    def test_procedures_keep_their_names_and_take_values(self):
        states = "state x : 0..99 = 1\ndef add(n):\n let k = n\n x += n\n x += k + n\ndef twice(k):\n add(k)\n add(k)"
        self.assertEqual(self.after(states, "let k = 50\ntwice(x)\nx += k", "{x}"), ["57"])

    def test_loops_end(self):
        """The Collatz sequence from 27 takes 111 steps, and bubble sort settles."""
        self.each_engine("puzzle p\nstate steps : 0..200 = 0\nstate a[i in 0..4] : 0..4 = 4 - i\n"
                         "move m() if steps == 0:\n let n = 27\n repeat:\n  if n == 1: break\n"
                         "  n = 3 * n + 1 if n % 2 == 1 else n // 2\n  steps += 1\n"
                         " repeat limit 5:\n  for i in 0..3:\n   if a[i] > a[i + 1]: swap a[i], a[i + 1]\n"
                         "goal steps == 111 and a == 0..4", "solve", length=1)

    def test_no_move_is_tried_after_a_win(self):
        self.each_engine("puzzle p\nboard grid(3, 1)\nstate left : cells = board\n"
                         "move take(c in {first(left)}): left -= {c}\nwin if left == {}", "count", positions=4)

    def test_fill_finds_each_solution_once(self):
        """There are 576 Latin squares of order 4, and 24 first rows."""
        self.each_engine("puzzle p\nboard grid(4, 4)\nstate v[c in board] : 0..4 = c.x + 1 if c.y == 0 else 0\n"
                         "fill c in {c for c in board if v[c] == 0} with put(d in 1..4):\n"
                         " require all(v[p] != d for p in row(c.y) | column(c.x))\n v[c] = d\n",
                         "solve --all --limit 0", shortest_solutions="24")

    def test_dominoes_fill_a_cube(self):
        """A 2x2x3 box has 32 tilings."""
        self.each_engine('puzzle p\nboard grid(2, 2, 3)\nconst spots = placements(turns(shape("##")))\n'
                         "state empty : cells = board\nfill c in empty with put(s in spots) if c in s:\n"
                         " require s - empty == {}\n empty -= s\n", "solve --all --limit 0", shortest_solutions="32")

    def test_the_soma_cube(self):
        """It has 240 solutions, each in 48 orientations."""
        self.write("s.rules", "puzzle p\nboard grid(3, 3, 3)\nconst o = dir(0, 0, 0)\n"
                   'const pieces = ([shape(p) for p in ["##/#.", "###/#..", "###/.#.", "##./.##"]]\n'
                   "  + [shape([o, east, north, d + up]) for d in [o, east, north]])\n"
                   "const spots = [placements(turns(p)) for p in pieces]\n"
                   "state empty : cells = board\nstate used[p in 0..6] : bool = false\n"
                   "fill c in empty with put(p in 0..6, s in spots[p]) if not used[p] and c in s and s - empty == {}:\n"
                   " empty -= s\n used[p] = true\n")
        self.expect("solve s.rules --all --limit 0", shortest_solutions=str(240 * 48))

    def test_points_count_at_every_ending(self):
        coins = [3, 9, 1, 2, 7, 4, 6]
        text = (f"game g\nstate row : list(1..9, 7) = {coins}\nmove left() if row != []:\n score row[0]\n"
                " row = row[1:]\nmove right() if row != []:\n score last(row)\n row.pop()\n")
        # Seven coins, so B is to move at the end.
        for ending, bonus in (("", 0), ("stuck loses", 1), ("win if row == []", -1), ("score 5 if row == []", 5),
                              ("score 5 if false\nbounds -sum(row)..sum(row)", 0)):
            self.each_engine(text + ending, "solve", score=best_margin(tuple(coins)) + bonus)
        for algorithm in ("minimax", "alphabeta", "retrograde"):
            self.expect(f"solve m.rules --algorithm {algorithm}", score=best_margin(tuple(coins)))

    def test_positions_with_one_future_are_searched_once(self):
        """Each move takes a coin from either end, so 24 coins leave 300 rows, whatever was taken by whom."""
        rng = random.Random(3)
        coins = [rng.randint(1, 999) for _ in range(24)]
        self.write("c.rules", f"game g\nconst worth = {coins}\nstate low : 0..24 = 0\nstate high : 0..24 = 24\n"
                   "move left() if low < high:\n score worth[low]\n low += 1\n"
                   "move right() if low < high:\n high -= 1\n score worth[high]\n")
        result = self.expect("solve c.rules --algorithm alphabeta --threads 1", score=best_margin(tuple(coins)))
        self.assertLess(result["stats"]["positions"], 300 * 32)

    def test_parameters_may_come_above_the_board(self):
        self.write("p.rules", 'puzzle p\nparam at = cell(1, 0)\nconst next = at + east\nparam n = 4\n'
                   'board grid(n, 1)\nmove m(): say "{next}"\ngoal false')
        self.expect("moves p.rules", moves=["c1"])
        self.expect("moves p.rules e1 --set n=6", moves=["f1"])

    def test_symmetries_by_name(self):
        domineering = ("game g\nboard grid(3, 3)\nstate free : cells = board\n"
                       "move lay(c in free & (free - [north, east][mover])): free -= {c, c + [north, east][mover]}\n")
        self.write("d.rules", domineering + "symmetry mirror, flip")
        self.assertIn("a half turn", self.ramify("check d.rules").stdout)
        self.write("d.rules", domineering + "symmetry quarter_turn")
        self.refuse("check d.rules", "this symmetry is false")
        self.write("h.rules", "game g\nboard hexes(3, 3)\nstate own[p in players] : cells = {}\n"
                   "move put(c in board - union(own)): own[mover] |= {c}\n"
                   "lose if flood([row(0), column(0)][other], own[other], orthogonal) & [row(2), column(2)][other]"
                   " != {}\nsymmetry half_turn")
        self.expect("solve h.rules", value="win", assumes=["symmetry"])


class Errors(ProgramTest):
    ABOVE = ("puzzle p\nboard grid(3, 2)\nrecord R = a : 1..2, b : bool\nstate x : 0..3 = 0\n"
             "state r : R = R(1, true)\nstate s : list(1..3, 2) = [1]\n")

    def test_each_mistake_is_named_with_its_place(self):
        for lines, place, cause in [
            ("move m(): break", "7:11", "in no loop"),
            ("def f(): break\nmove m():\n for i in 1..2: f()", "7:10", "as called on line 9"),
            ("def f(): f()", "7:10", "unknown name 'f'"),
            ("def f(): x = 1\nconst c = f()", "8:11", "has no 'return'"),
            ("def f() = 1\nmove m(): f()", "8:11", "changes nothing"),
            ("def f():\n if x > 0: return 1", "8:2", "'return' is missing"),
            ("def f():\n x = 1\n return 1", "8:4", "changes nothing"),
            ("move m(): x = s.pop()", "7:15", "last(L)"),
            ("move m(): s.push(1)", "7:11", "only 'append' and 'pop'"),
            ("move m(): r.c = 1", "7:11", "it has a, b"),
            ("move m():\n while x < 3: x += 1", "8:2", "'repeat:'"),
            ("move m(): score 1", "7:11", "only a game"),
            ("const c = R(3, true)", "7:13", "3 is outside the type 1..2"),
            ("const c = sorted([north])", "7:11", "sorted does not apply to a list of directions"),
            ("const c = last(1, 2)", "7:11", "takes 1 argument"),
            ("const c = _drawn(north)", "7:11", "unknown name"),
            ("state t : list(1..3, 1) = [1, 2]", "7:27", "holds at most 1"),
            ("state t : [1, 2, 1] = 1", "7:11", "twice"),
            ("state t[i in 0..2, j in 0..i] : bool = true", "7:25", "depend on one another"),
            ("wall northeast on board", "7:6", "one of [north,east,south,west]"),
            ("const c = exits(north)\nwall north on board", "8:6", "above the first use"),
            ("symmetry diagonal", "7:10", "onto itself"),
            ("state d : direction = north\nsymmetry board", "8:10", "cannot turn d"),
            ("move m(): x = 1\nfill c in board with f(): x = 2", "8:1", "only move"),
            ('require x > 0 else "x is {x}"', "7:9", "x is 0"),
        ]:
            with self.subTest(lines):
                self.write("e.rules", f"{self.ABOVE}{lines}\ngoal false\n")
                self.refuse("check e.rules", f"e.rules:{place}: error:", cause)

    def test_a_fault_names_its_line_and_position(self):
        for statement, cause in [("s.append(1)\n  s.append(1)", "full"), ("s.pop()\n  s.pop()", "empty"),
                                 ("s += s + s", "too long"), ("s.append(x + 4)", "4 is outside the type 1..3"),
                                 ("x = s[1]", "out of range"), ("r.a += 2", "3 is outside the type 1..2"),
                                 ("repeat limit 9: x = 1 - x", "after 9 rounds"), ("x = 1 << x - 1", "0 to 62")]:
            self.write("f.rules", f"{self.ABOVE}move m():\n  {statement}\ngoal x == 3\n")
            for engine in ENGINES:
                with self.subTest(statement, engine=engine):
                    self.refuse(f"solve f.rules --engine {engine}", f"f.rules:{8 + statement.count(chr(10))}:", cause,
                                "s=[1]")

    def test_pictures_that_are_unclear(self):
        for board, cause in [('hexes("ab")', "out of step"), ('layers("a\\n\\nb\\nc")', "layer 2 has 2 rows"),
                             ('maze("#.#")', "corners"), ("grid(32, 32, 32)", "8,192"), ("hexagon(0)", "no cells")]:
            self.write("b.rules", f"puzzle p\nboard {board}\ngoal false\n")
            self.refuse("check b.rules", "b.rules:2:7:", cause)

    def test_procedures_that_double_are_refused(self):
        chain = "".join(f"def p{i + 1}():\n p{i}()\n p{i}()\n" for i in range(60))
        self.write("d.rules", f"puzzle p\ndef p0(): prefer 1\n{chain}move m(): p60()\ngoal false\n")
        self.refuse("check d.rules", "past the limit")
