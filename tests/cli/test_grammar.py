"""The TextMate grammar, run over the catalog. Its patterns keep to what Python's `re` and Oniguruma share."""
import json
import re
import unittest

from harness import ROOT

GRAMMAR = json.loads((ROOT / "editors" / "rules.tmLanguage.json").read_text())


def rules_in(patterns):
    for rule in patterns:
        rule = GRAMMAR["repository"][rule["include"][1:]] if "include" in rule else rule
        yield from [rule] if "match" in rule or "begin" in rule else rules_in(rule["patterns"])


def tokens(text):
    """Each piece of the text with its scope. As in an editor, the earliest match on a line wins, then the first."""
    inside = []
    for line in text.split("\n"):
        at = 0
        while True:
            outer = inside[-1] if inside else GRAMMAR
            rules = [{"match": outer["end"], "name": outer["name"], "closes": True}] if inside else []
            found = [(match, rule) for rule in rules + list(rules_in(outer.get("patterns", [])))
                     if (match := re.compile(rule.get("match") or rule["begin"]).search(line, at))]
            match, rule = min(found, key=lambda pair: pair[0].start(), default=(None, None))
            yield line[at:match.start() if match else None], outer["name"] if inside else ""
            if not match:
                break
            for group, scope in rule.get("captures", {0: rule}).items():
                yield match[int(group)].strip(), scope["name"]
            inside = inside[:-1] if "closes" in rule else inside + [rule] * ("begin" in rule)
            at = match.end()
    assert not inside, "a string is left open"


class Grammar(unittest.TestCase):
    def test_all_of_the_catalog_has_a_scope(self):
        for path in (ROOT / "catalog").glob("*.rules"):
            with self.subTest(path.name):
                text = path.read_text()
                pieces = list(tokens(text))
                self.assertLessEqual(set("".join(piece for piece, scope in pieces if not scope)), set(" ()[]{},:."))
                code = re.sub(r'""".*?"""|"(\\.|[^"])*"|#[^\n]*', '""', text, flags=re.DOTALL)
                self.assertEqual([piece for piece, scope in pieces if scope.startswith("keyword.other.declaration")],
                                 re.findall(r"^\w+", code, re.MULTILINE))
                own = set(re.findall(r"^(?:def|move|record) (\w+)|with (\w+)", code, re.MULTILINE))
                called = set(re.findall(r"(\w+)\(", code)) - {name for names in own for name in names}
                self.assertLessEqual(called, {piece for piece, scope in pieces if scope.startswith("support")})

    def test_it_knows_the_parsers_keywords(self):
        parser = (ROOT / "src" / "rules" / "syntax" / "parser.cpp").read_text()
        for listed, line in (("known", "{} x"), ("statement_words", "    {} x")):
            words = set(re.findall(r'"(\w+)"', re.search(listed + r"\{(.*?)\}", parser, re.DOTALL)[1])) - {"while"}
            for word in words:
                self.assertRegex(dict(tokens(line.format(word)))[word], "^keyword", word)

    def test_a_roll_and_its_weight(self):
        scopes = dict(tokens("    roll die in 1..6 weight die"))
        self.assertEqual((scopes["roll"], scopes["weight"]), ("keyword.control.ramify",) * 2)
        self.assertNotIn("keyword", dict(tokens("    cost weight + 1"))["weight"])

    def test_a_keyword_may_be_a_name_and_a_picture_is_no_comment(self):
        scopes = dict(tokens('    cost += 1\n    say "{x} #"\nparam p = """\n#.#\n"""'))
        self.assertEqual([scopes[piece].split(".")[0] for piece in ("cost", "say", "{x}", " #", "#.#")],
                         ["variable", "keyword", "variable", "string", "string"])
