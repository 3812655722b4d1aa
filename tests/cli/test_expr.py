"""ramify expr, against Python's own arithmetic and textbook answers."""
import decimal
import itertools
import json
import math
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
                           "1 2 + +": "needs 2 operands", "sqr(x)": "did you mean 'sqrt'", "1,5+2": "with a point",
                           "1.2.3": "one point", "1 +\n2 × é?": "line 2, column 6", "12 +": "operand"}.items():
            self.refuse(["expr", text], says)
        self.refuse(["expr", "(+ (- 5) 2 3)", "--from", "prefix"], "needs 2 operands")

    def values(self, texts, *options, exit=0):
        run = self.ramify(["expr", "--file", self.write("many.txt", "\n".join(texts)), "--json", *options], exit)
        return [json.loads(line) for line in run.stdout.splitlines()]

    def check_all(self, field, cases):
        self.assertEqual(dict(zip(cases, (answer[field] for answer in self.values(cases)), strict=True)), cases)

    def test_functions_comparisons_and_logic_as_trees(self):
        self.check_all("postfix", {
            "sin(x) + abs(y)": "x sin y abs +", "+ sin x abs y": "x sin y abs +", "ab+sqrt": "a b + sqrt",
            "2sin x cos x": "2 x sin * x cos *", "SIN(x)^2": "x sin 2 ^", "(max 1 (sqrt x))": "1 x sqrt max",
            "max(a, b, c)": "a b c max max", "pow(a, 2) mod 3": "a 2 ^ 3 %", "-n!^2": "n ! 2 ^ neg",
            "2|x| - ||y| - 1|": "2 x abs * y abs 1 - abs -", "|a||b|": "a abs b abs *", "⌊n/2⌋": "n 2 / floor",
            "a + b < c * d": "a b + c d * <", "x = a + b": "x a b + =", "xab+=": "x a b + =", "3 4 + =": "3 4 +",
            "0 ≤ i+1 < n": "0 i 1 + <= i 1 + n < and", "p or q and not r": "p q r not and or",
            "not a < b": "a b < not", "!a == b": "a not b ==", "p && !q": "p q not and", "p q ! &&": "p q not and",
            "!p": "p not", "! 5": "5 !", "a b < !": "a b < not", "p | q | r": "p q or r or",
            "|x| > 1 || y": "x abs 1 > y or", "~p & q": "p not q and", "~p + q": "p neg q +",
            "¬p ∧ q → r → s ↔ ⊤": "p not q and r s implies implies true iff", "abc//": "a b c / /"})

    def test_functions_are_exact_where_they_can_be(self):
        cases = {"81 sqrt": "9", "sqrt 81": "9", "√81 + 1": "10", "sqrt(9) + max(10, 50)": "53", "sqrt(4/9)": "2/3",
                 "cbrt(-27)": "-3", "|3 - 8| * 2": "10", "5! / 3!": "20", "30!": str(math.factorial(30)),
                 "2 + 17 % 5 * 3": "8", "-7 % 3": "2", "-7 // 2": "-4", "5.5 mod 2": "3/2", "1_000 + 24": "1024",
                 "0x10 + 0b11 + 0o7": "26", "0x1e+1": "31", "log(0.001)": "-3", "log2(1024)": "10", "ln(1)": "0",
                 "exp(0) + cos(0) + sin(0) + acos(1)": "2", "floor(100 sqrt(2))": "141", "ceil(-1/2)": "0",
                 "round(-2.5)": "-3", "gcd(12, 18) + lcm(4, 6)": "18", "min(sqrt(2), 1)": "1", "3 > 2 > 1": "true",
                 "0.1 + 0.2 == 0.3": "true", "sqrt(2) >= 1.5": "false", "0 != 0 and 1/0 > 2": "false"}
        self.check_all("value", cases)
        self.check_all("approximate", dict.fromkeys(cases, False))

    def test_functions_agree_with_python(self):
        names = "sqrt exp log2 log10 sin cos tan asin acos atan sinh cosh tanh".split()
        known = {f"{name}({x})": getattr(math, name)(x) for name in names for x in (0.3, 0.875)}
        known.update({"sin(pi/6)": 0.5, "ln(e^2)": 2, "2π": math.tau, "sin(π)": 0, "max(√2, √2)": math.sqrt(2)})
        for answer, (text, value) in zip(self.values(known), known.items(), strict=True):
            self.assertTrue(answer["approximate"] and math.isclose(float(answer["value"]), value, rel_tol=1e-13), text)

    def test_logic_agrees_with_python(self):
        forms = ["{} or {} and not {}", "not {} == {} or {}", "{} < {} <= {}", "({} != {}) >= {}",
                 "not ({} and {}) and {}"]
        texts = [form.format(*bits) for form in forms for bits in itertools.product([False, True], repeat=3)]
        self.check_all("value", {text: str(eval(text)).lower() for text in texts})
        self.expect(["expr", "p -> q", "--set", "p=true", "--set", "q=0"], value="false")

    def test_words_may_still_be_variables(self):
        answer = self.expect(["expr", "(max - min) / 2", "--set", "max=9", "--set", "min=1"], value="4")
        self.assertIn("'max' is taken for a variable.", answer["remarks"])
        self.check_all("infix", {"max min - 2 /": "(max - min) / 2", "abs-12": "abs - 12", "log": "log"})
        self.expect(["expr", "2e + pi"], value=None, unset=["e", "pi"])
        self.expect(["expr", "sqrt(pi)", "--set", "pi=4"], value="2", remarks=[])
        self.assertEqual(len(self.values(["Sums and products", "rain and cold"])), 1)

    def test_mistakes_with_functions(self):
        cases = {"sqrt(-4)": "no real value", "ln(0)": "above zero", "asin(2)": "no real value",
                 "tan(pi/2)": "no value",
                 "2.5!": "whole number", "(-1)!": "negative", "99999!": "limit", "5!!": "double factorial",
                 "exp(10^30)": "limit", "5 % 0": "zero", "6 & 3": "bitwise", "15% + 3": "percentage",
                 "25%": "operand",
                 "max(1)": "takes 2 arguments", "sqrt(1, 5)": "takes 1 argument", "sin 2x": "brackets",
                 "sqrt(2)^2 == 2": "may differ", "floor(sqrt(2)^2)": "too near", "0b12": "no digit",
                 "|3 - 8": "never closed", "sin(10^400)": "digits", "abs(max - 1)": "brackets"}
        for answer, (text, says) in zip(self.values(["1 + 1", *cases], exit=2)[1:], cases.items(), strict=True):
            self.assertIn(says, answer.get("error", ""), text)

    def test_a_million_deep(self):
        deep = 1000000
        answer = self.answer(["expr", "-", "--from", "infix", "-o", "top.svg"], stdin="-(" * deep + "1" + ")" * deep)
        self.assertEqual((answer["value"], answer["infix"]), ("1", "-" * deep + "1"))
        self.assertIn("at depth 19,999", (self.folder / "top.svg").read_text()[-500:])

    def test_too_long(self):
        self.refuse(["expr", "@" + self.write("long.txt", b"1+" * (8 << 20) + b"1")], "limit of 16 MiB")

    def test_terminal_picture(self):
        self.assertTrue(self.ramify(["expr", "(1+2)*3"]).stdout.endswith("    *\n  ┌─┴─┐\n  +   3\n┌─┴─┐\n1   2\n"))
