"""ramify expr, against Python's own arithmetic and textbook answers."""
import decimal
import json
import random
import re
from fractions import Fraction

from harness import ProgramTest


def random_infix(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return chance.choice(["0", "1", "2", "3", "17", "0.25", "1.5"])
    left, right = random_infix(chance, depth - 1), random_infix(chance, depth - 1)
    return chance.choice([f"{left} + {right}", f"{left}-{right}", f"{left} * {right}", f"{left}/{right}", f"-{left}",
                          f"({left})", f"({left})**{chance.choice(['2', '-1', '0', '2**2'])} * {right}"])


class Expressions(ProgramTest):
    def test_traversals(self):
        traversals = dict(infix="a + b * c + (d * e + f) * g", prefix="+ + a * b c * + * d e f g",
                          postfix="a b c * + d e * f + g * +", value=None)
        for notation, text in [("infix", "(a + b*c) + ((d*e + f)*g)"), ("infix", "{a+b·c}+[(d×e+f)g]"),
                               ("prefix", "++a*bc*+*defg"), ("prefix", "(+ (+ a (* b c)) (* (+ (* d e) f) g))"),
                               ("postfix", "abc*+de*f+g*+"), ("postfix", "a,b,c,*,+,d,e,*,f,+,g,*,+")]:
            self.expect(["expr", text], notation=notation, **traversals)
            self.expect(["expr", text, "--from", notation], **traversals)
        self.expect(["expr", "-a+b*c", "--bracketed", "--from", "infix"], infix="((-a) + (b * c))")

    def test_forms_that_people_write(self):
        for text, postfix in {"2^3^2": "2 3 2 ^ ^", "-3**2": "3 2 ^ neg", "2^-1*4": "2 1 neg ^ 4 *",
                              "2(3+4)": "2 3 4 + *", "(a)(b)2": "a b * 2 *", "3x²−x⁻¹": "3 x 2 ^ * x 1 neg ^ -",
                              "6 ÷ 2 =": "6 2 /", "3 -4 +": "3 4 neg +", "5 3 -2 *": "5 3 - 2 *", "abc**": "a b c * *",
                              "2 3 **": "2 3 ^", "23+": "2 3 +", "12 3+": "12 3 +", "- 2 x": "2 x -", "-12": "12 neg",
                              "-2x": "2 neg x *", "+1*23": "1 2 3 * +", "neg 3": "3 neg", "πr^2": "πr 2 ^"}.items():
            self.expect(["expr", text], postfix=postfix)

    def test_ambiguity_is_stated(self):
        self.assertIn("--from infix", self.ramify(["expr", "-ab"]).stdout)
        self.assertIn("(a/b)*c", self.ramify(["expr", "6/2(1+2)"]).stdout)
        self.expect(["expr", "-3^2"], remarks=[])

    def test_values_agree_with_fractions(self):
        chance = random.Random(1)
        texts = [random_infix(chance, 4) for _ in range(300)]
        run = self.ramify(["expr", "--file", self.write("many.txt", "\r\n".join(texts)), "--json"], exit=2)
        for text, line in zip(texts, run.stdout.splitlines(), strict=True):
            try:
                value = eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", text), {"Fraction": Fraction})
                self.assertEqual(json.loads(line)["value"], str(value), text)
            except ZeroDivisionError:
                self.assertIn("division by zero", json.loads(line)["error"], text)

    def test_exact_powers(self):
        for text, value in {"(8/27)^(-2/3)": "9/4", "(-8)^(1/3)": "-2", "0^0": "1", "(-1)^(10^99+1)": "-1",
                            "2^200": str(2 ** 200), "1e3*.5": "500", "0^(1/2)": "0"}.items():
            self.expect(["expr", text], value=value, approximate=False)
        self.assertEqual(len(self.answer(["expr", "10^99999"])["value"]), 100000)

    def test_approximate_powers(self):
        with decimal.localcontext() as context:
            context.prec = 200
            root = decimal.Decimal(2).sqrt()
            known = {"2^0.5": root, "(10^100 + 2^.5) - 10^100": root, "(2^.5)^(2^.5)": root ** root,
                     "2^0.5 * 2^0.5 - 2": 0, "10^-5000.5": 10 ** decimal.Decimal("-5000.5"),
                     "1/(1-2^.5)": 1 / (1 - root), "(-2)^(1/3)": -(2 ** (decimal.Decimal(1) / 3)), "0^(2^.5)": 0}
            context.prec = 15
            for text, value in known.items():
                answer = self.expect(["expr", text], approximate=True)
                self.assertEqual(decimal.Decimal(answer["value"]), +value, text)
        self.assertIn("(approximate)", self.ramify(["expr", "2^0.5"]).stdout)

    def test_variables(self):
        self.expect(["expr", "2(x+4)", "--set", "x=3"], value="14")
        self.expect(["expr", "x^2 + y", "--set", "x=-1/2", "--set", "y=1"], value="5/4")
        self.expect(["expr", "x + y", "--set", "x=3"], value=None, unset=["y"])
        self.refuse(["expr", "2xy", "--set", "x=3"], "no variable 'x'", "xy")
        self.refuse(["expr", "x", "--set", "x=y"], "--set", "variables")

    def test_mistakes_name_place_and_cause(self):
        for text, says in {"(1+2": "column 1: '(' is never closed", "1+2)": "column 4", "(1+2]": "cannot close",
                           "1 + * 2": "column 5: an operand is missing", "2 3": "operator is missing", "": "empty",
                           "1/(2-2)": "column 2: division by zero", "0^-1": "zero", "9^9^9": "limit",
                           "10^100000": "limit", "1e-200000": "limit",
                           "1e999999999999999999999": "limit", "2^(9^99+.5)": "limit", "(-4)^.5": "no real value",
                           "1/(2^.5*2^.5-2)": "zero", "10^400+2^.5-10^400": "cancels", "1 2 3 +": "no operator to join",
                           "1 2 + +": "needs 2 operands", "sin(x)": "no functions", "1,5+2": "with a point",
                           "1.2.3": "one point", "1 +\n2 × é?": "line 2, column 6", "12 +": "operand"}.items():
            self.refuse(["expr", text], says)
        self.refuse(["expr", "(+ (- 5) 2 3)", "--from", "prefix"], "needs 2 operands")

    def test_a_million_deep(self):
        deep = 1000000
        answer = self.answer(["expr", "-", "--from", "infix", "-o", "top.svg"], stdin="-(" * deep + "1" + ")" * deep)
        self.assertEqual((answer["value"], answer["infix"]), ("1", "-" * deep + "1"))
        self.assertIn("at depth 19,999", (self.folder / "top.svg").read_text()[-500:])

    def test_too_long(self):
        self.refuse(["expr", "@" + self.write("long.txt", b"1+" * (8 << 20) + b"1")], "limit of 16 MiB")

    def test_terminal_picture(self):
        self.assertTrue(self.ramify(["expr", "(1+2)*3"]).stdout.endswith("    *\n  ┌─┴─┐\n  +   3\n┌─┴─┐\n1   2\n"))
