"""What the rules language means, and what it says when a file is wrong."""
import random

from harness import ProgramTest

BOARD = 'board picture("""\n a.\nb.a\n""")\n'


class Meaning(ProgramTest):
    def values(self, expressions, above=BOARD):
        """Each expression's value, as the label of a move."""
        moves = "".join(f'move m{i}():\n  let v = {e}\n  say "{{v}}"\n' for i, e in enumerate(expressions))
        return self.answer(["moves", self.write("p.rules", f"puzzle p\n{above}{moves}goal false\n")])["moves"]

    def check(self, expected, **options):
        self.assertEqual(dict(zip(expected, self.values(expected, **options))), expected)

    def test_arithmetic_and_precedence_are_pythons(self):
        rng = random.Random(1)

        def number(depth):
            if depth == 0:
                return str(rng.randint(1, 9))
            a, b = number(depth - 1), number(depth - 1)
            return rng.choice([f"{a} + {b}", f"{a} - {b}", f"{a} * {b}", f"-{a}", f"({a}) // -7", f"{a} % 5",
                               f"({a}) % -4",
                               f"max({a}, {b})", f"({a} if {a} < {b} <= 5 or not {b} != 3 and 1 > {a} else {b})"])

        self.check({text: str(eval(text)) for text in (number(3) for _ in range(200))})

    def test_lists(self):
        self.check({"1..3": "[1,2,3]", "3..1": "[]", "2 in 0..1 + 1": "true", "[1] + [] + (2..3)": "[1,2,3]",
                    "[[1], [], [2, 3]][2][1]": "3", "indices([7, 8])": "[0,1]", "find([4, 5, 5], 5)": "1",
                    "[x * y for x in 1..3 for y in x..3 if x != y]": "[2,3,6]", "count(x > 1 for x in 0..3)": "2",
                    "sum([])": "0", "all(false for x in [])": "true", "isqrt(24)": "4", "players": "[A,B]",
                    "[1, 2] == 1..2": "true", "0 if true else 1 // 0": "0"})

    def test_cells_and_sets(self):
        self.check({"board": "{b2,c2,a1,b1,c1}", 'marked("ab")': "{b2,a1,c1}", "symbols(board)": "[.,a,b]",
                    "index(cell(0, 0))": "2", "cell(26, 9)": "aa10", "board + north": "{b2,c2}", "row(1)": "{b2,c2}",
                    "column(0) | column(7)": "{a1}", "cell(0, 1) in board": "false", "first(board - row(1))": "a1",
                    "cell(0, 0) + west + east in board": "true", "2 * east + north": "dir(2,1)", "-north": "south",
                    "ray(cell(0, 0), east, board)": "{b1,c1}", "has_line(board, 3)": "true",
                    'flood({cell(0, 0)}, marked("ab"), diagonal)': "{b2,a1,c1}",
                    "orthogonal": "[north,east,south,west]"})

    def test_a_file_may_reuse_built_in_names_and_keywords(self):
        self.check({"north + len([1])": "8", "row(2)": "3", "min(min, 9)": "4", "goal": "5"},
                   above="const north = 7\ndef row(x) = x + 1\nconst min = 4\nconst goal = 5\n")
        self.write("k.rules", "puzzle p\nstate cost : 0..3 = 0\nmove move() if cost < 3:\n"
                   "  cost += 1\n  cost cost\ngoal cost == 3")
        self.expect("solve k.rules", cost=6)

    def test_a_variable_may_stray_within_a_move(self):
        self.write("s.rules", "puzzle p\nstate x : 0..4 = 0\nmove add():\n  x += 13\n  x %= 5\ngoal x == 2")
        for engine in ("interpreter", "native"):
            self.expect(f"solve s.rules --engine {engine}", length=4)

    def test_parameters_take_their_defaults_type(self):
        self.write("t.rules", f'puzzle p\n{BOARD}enum E = x, y\nparam n = [1]\nparam grid = [[0]]\nparam e = x\n'
                   'param c = cell(0, 0)\nparam s = ""\nmove m():\n  say "{n} {grid} {e} {c} {s} {{}}"\ngoal false')
        self.write("text.txt", "from a file")
        for form in ("3,5", "3 5", "(3,5)", "[3, 5]"):
            self.expect(["moves", "t.rules", form, "--set", "grid=1 2 / 3", "--set", "e=y", "--set", "c=B2", "--set",
                         "s=@text.txt"],
                        moves=["[3,5] [[1,2],[3]] y b2 from a file {}"])


class Errors(ProgramTest):
    def test_an_error_shows_its_line_with_a_caret(self):
        self.write("typo.rules",
                   "puzzle typo\nstate level : 0..3 = 0\nmove up() if level < 3:\n    levle += 1\ngoal level == 3\n")
        self.assertEqual(self.refuse("check typo.rules"),
                         "typo.rules:4:5: error: unknown name 'levle'; did you mean 'level'?\n"
                         "    4 |     levle += 1\n"
                         "      |     ^~~~~\n")

    def test_each_mistake_is_named_with_its_place(self):
        for line, place, cause in [
            ("gaol x == 1", "3:1", "did you mean 'goal'"),
            ("goal x = 1", "3:8", "'=='"),
            ("goal x", "3:6", "true or false"),
            ("goal (x == 1", "3:6", "never closed"),
            ("goal x / 2 == 1", "3:8", "'//'"),
            ("goal x + true == 1", "3:8", "a number and true or false"),
            ("goal mover == A", "3:6", "only a game"),
            ("goal abs(1, 2) == 1", "3:6", "1 argument"),
            ("goal cell(0, 0) in {}", "3:6", "needs a board"),
            ("const c = x", "3:11", "must be constant"),
            ("const x = 1", "3:7", "already declared"),
            ("const c = 99999999999999999999", "3:11", "64 bits"),
            ("const c = 1 // 0", "3:11", "division by zero"),
            ("def f(n) = f(n)", "3:12", "unknown name 'f'"),
            ("def f(n) = n + 1\ngoal f(true) == 1", "3:14", "as called on line 4"),
            ("state y : 0..1 = 2", "3:18", "outside its type"),
            ("state y : boool = true", "3:11", "did you mean 'bool'"),
            ("state y[i in 0..1] : distinct 0..1 = 0", "3:38", "distinct"),
            ("move m(n in 0..1):\n  n = 1", "4:3", "can be assigned"),
            ("move m():\nx = 1", "4:1", "indented"),
            ("move m():\n    x = 1\n  x = 0", "5:1", "indentation"),
            ("move m():\n\tx = 1\n    x = 0", "5:1", "tabs and spaces"),
            ('move m():\n  say "{y}"', "4:9", "unknown name 'y'"),
            ("move m():\n  again", "4:3", "only a game"),
            ("", "1:1", "no 'goal'"),
        ]:
            with self.subTest(line):
                self.write("e.rules", f"puzzle p\nstate x : 0..3 = 0\n{line}\n")
                self.refuse("check e.rules", f"e.rules:{place}: error:", cause)

    def test_a_fault_names_the_line_the_position_and_the_moves(self):
        for statement, cause in [("x += 9", "outside its type 0..3"), ("x = [0][x]", "out of range"),
                                 ("x = 1 // (x - 2)", "division by zero"), ("x = x * 9223372036854775807", "overflow"),
                                 ("s = {cell(x, 0)}", "off the board"), ("x = first(s).x", "first finds nothing"),
                                 ("x = find([0], x)", "find finds nothing"), ("cost -x", "0 or more")]:
            self.write("f.rules", "puzzle p\nboard grid(1, 1)\nstate x : 0..3 = 0\nstate s : cells = {}\n"
                       f"move up() if x < 2: x += 1\nmove bad() if x == 2:\n  {statement}\ngoal x == 3\n")
            for engine in ("interpreter", "native"):
                with self.subTest(statement, engine=engine):
                    self.refuse(f"solve f.rules --engine {engine}", "f.rules:7:", cause, "x=2",
                                "after 2 moves: up(), up()")


class Habits(ProgramTest):
    def test_those_of_other_languages_get_advice(self):
        for lines, advice in (("move m(): swap(x, x)", "swap x, y"), ("move m(): x, x = 1, 0", "one variable at a"),
                              ("move m(): pass", "there is no 'pass'"), ("state y = 0", "needs a type"),
                              ("move m():\n if true: x = 1\n else if true: x = 0", "'elif'"),
                              ("def f = x", "def f()"), ("move m():\n while x < 1: x += 1", "'repeat:'"),
                              ("move m():\n let t = [x]\n t[0] = 1", "local list t"),
                              ("const c = b1", "cell(1, 0)"), ("const c = subsets(board, [2])", "a list, not")):
            self.write("p.rules", f"puzzle p\nboard grid(2, 2)\nstate x : 0..1 = 0\n{lines}\ngoal x == 1\n")
            self.refuse("check p.rules", advice)
