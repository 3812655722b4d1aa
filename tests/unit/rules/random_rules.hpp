// Writes random well-typed rules files that use every part of the language.
#pragma once

#include <map>
#include <random>
#include <string>
#include <vector>

/// A pattern's `$x` stands for a random phrase of kind x: i integer, b truth, c cell, d direction, s set, l list,
/// t statement. `$I` and `$C` bind an integer or a cell over the rest of the pattern, written `@`.
class RandomRules {
 public:
  explicit RandomRules(unsigned seed)
      : random_(seed), game_(seed % 2 == 1), scores_(seed % 6 == 1), rolls_(seed % 5 == 4) {}

  std::string file() {
    std::string text = game_ ? "game random\n" : "puzzle random\n";
    text += pick({"board grid(3, 3)\n", "board grid(8, 8)\n", "board grid(11, 7)\n", "board grid(1, 5)\n",
                  "board picture(\"ab.\\n. a\\n.b..\")\n", "board hexagon(3)\n", "board grid(2, 2, 3)\n",
                  "board grid(4, 3)\nwall east on cell(1, 1)\nwall north on row(1) - column(2)\n"});
    text +=
        "enum Colour = red, green, blue\n"
        "const ragged = [[1], [], [2, -3, 5]]\n"
        "const some = {c for c in board if index(c) % 3 == 0 and index(c) < 12}\n"
        "state n : -3..4 = 0\nstate flag : bool = false\nstate hue : Colour = red\nstate at : cell = first(board)\n"
        "state pegs : cells = some\nstate own[p in 0..1] : distinct cells = {}\nstate a[i in 1..3] : 0..i + 1 = 1\n"
        "state order[i in [5, 2, 7]] : distinct 0..2 = find([5, 2, 7], i)\nstate height[c in some] : 0..2 = 0\n"
        "record Card = rank : 1..3, hue : Colour, up : bool\nstate card : Card = Card(2, red, true)\n"
        "state pile[p in 0..1] : list(-1..3, 3) = [p, 2]\nstate grid[i in 0..1, j in \"ab\"] : 0..3 = i\n"
        "state facing : orthogonal = east\n";
    names_['i'] = {"x"};
    text += fill("def twice(x):\n  let y = $i\n  if $b: return y\n  return y + $i\n", 2);
    text += fill("def act(x):\n$t$t", 2);
    names_['i'].clear();
    has_function_ = true;
    // Whatever the other moves turn out to be, this one takes play through varied positions.
    text += "move stir(d in orthogonal) if at + d in board:\n  at += d\n  pegs ^= {at}\n  n = index(at) % 6 - 3\n";
    for (int rule = 0; rule < 4; ++rule) text += "move m" + std::to_string(rule) + move();
    if (rolls_) {
      text += "move dice()" + fill(":\n$t~roll $I in [1] + $l weight abs(@) if $b else 1\n~n = @ % 4\n$t", 2);
      text +=
          "move more()" +
          fill(":\n~for k in 0..n % 3:\n>~if $b:\n>~roll $C in some\n~at = @\n~if $b: break\n<a[1] += 1\n<a[1] %= 3\n",
               2);
      text += fill("$t", 2);  // The rolled cell is out of scope here.
    }
    return text +
           fill(game_ ? "score $i if $b and n == 3\nlose if n == 4 and $b\n" : "goal $b\nestimate $i\ndead if $b\n", 2);
  }

 private:
  using Patterns = std::vector<std::string>;

  std::string pick(const Patterns& patterns) { return patterns[random_() % patterns.size()]; }

  std::string rejecting(const std::string& pattern) const { return rolls_ ? "flag = not flag\n" : pattern; }

  std::string move() {
    const std::string head = pick({"($I in 0..2)", "($C in some | {at})", "($I in $l)",
                                   "($C in pegs & some, k in orthogonal) if @ + k not in $s and $b",
                                   "($C in pegs & some, $I in 0..1)", "()"});
    return fill(head + (head.ends_with(')') ? pick({"", " if $b", " if $c + $d in $s or $b"}) : "") + ":\n$t$t$t", 3);
  }

  Patterns leaves(char kind) const {
    switch (kind) {
      case 'i':
        return {"0",
                "1",
                "2",
                "-2",
                "7",
                "n",
                "a[2]",
                "order[7]",
                "at.x",
                game_ ? "mover" : "3",
                "len(pegs)",
                "card.rank",
                "grid[1, \"a\"]",
                "len(pile[0])"};
      case 'b':
        return {"flag", "true", "(hue == green)", "(n > 0)", "(at in pegs)", "card.up", "(pile[1] == [])"};
      case 'c':
        return {"at", "first(board)", "cell(1, 1)"};
      case 'd':
        return {"north", "west", "southeast", "dir(2, -1)", "dir(0, 0)", "facing"};
      case 's':
        return {"pegs", "board", "some", "own[0]", "own[1]", "{}", "{at}", "marked(\"a\")"};
      case 'l':
        return {"[1, 2]", "(0..n)", "a", "ragged[2]", "order", "pile[0]", "grid[0][:]"};
      default:
        return {"flag = not flag\n"};
    }
  }

  Patterns branches(char kind) const {
    switch (kind) {
      case 'i':
        return {"($i + $i)",
                "($i - $i)",
                "($i * $i)",
                "($i // (2 * $i + 1))",
                "($i % (2 * $i - 1))",
                "(-$i)",
                "abs($i)",
                "($i & $i | $i ^ $i)",
                "($i << $i % 3 >> $i % 4)",
                "gcd($i, $i)",
                "argmax($l + [0])",
                "last([$i] + $l)",
                R"(grid[$i % 2, "ab"[$i % 2]])",
                R"(number(["12", "7"][$i % 2]))",
                "sum([@ + 1 for $I in pile[$i % 2] if $b])",
                "min($i, $i, $i)",
                "max($l + [0])",
                "isqrt(abs($i))",
                "($i if $b else $i)",
                "len($l)",
                "len($s)",
                "sum($l)",
                "count($b for k in 0..1)",
                "sum([@ * $i for $I in $l if $b])",
                "a[$i % 3 + 1]",
                "[$i, $i][$i % 2]",
                "$c.y",
                "$d.x",
                "find(order, $i % 3)",
                "index(first($s | {at}))",
                "height[first(some)]",
                "(n + $i - 1 + n - 2 + n - 3 + n - 4 + $i + n)",
                has_function_ ? "twice($i)" : "$i"};
      case 'b':
        return {"($b and $b)",
                "($b or $b)",
                "(not $b)",
                "($i < $i)",
                "($i <= $i < $i)",
                "($i != $i)",
                "($s == $s)",
                "($c == $c)",
                "($l == $l)",
                "($i in $l)",
                "($l in ragged)",
                "($c in $s)",
                "($c not in $s)",
                "($d in diagonal)",
                "(card == Card($i % 3 + 1, hue, $b))",
                R"((symbol(at) in "a."))",
                "has_line($s, $i % 5)",
                "any(@ + $d in pegs for $C in some)",
                "all(@ < 3 for $I in $l)"};
      case 'c':
        return {"($c + $d)", "($c - $d)", "cell($i % 4, $i % 4)", "first($s | {at})", "($c if $b else $c)"};
      case 'd':
        return {"($i % 3 * $d)",   "(-$d)",      "($d + $d)", "orthogonal[$i % 4]",
                "dir($i % 3, -1)", "turned($d)", "($c - $c)"};
      case 's':
        return {"($s | $s)",
                "($s & $s)",
                "($s ^ $s)",
                "($s - $s)",
                "($s + $d)",
                "($s - $d)",
                "row($i)",
                "column($i)",
                "flood($s, $s, [$d, east])",
                "flood($s, $s, [$d])",
                "flood({at}, $s, orthogonal)",
                "ray($c, $d, $s)",
                "union(own)",
                "exits($d)",
                "{@ for $C in some if @ + $d not in $s and $b}",
                "union([$s, $s])",
                R"(marked(["a", "b."][$i % 2]))"};
      case 'l':
        return {
            "[$i, $i]",           "($l + $l)",   "($i % 3..$i % 4)",  "ragged[$i % 3]", "[@ + 1 for $I in $l if $b]",
            "($l if $b else [])", "indices($l)", "$l[$i % 3 - 1:$i]", "sorted($l)",     "unique(reversed($l))"};
      default:
        return {"n = $i % 8 - 3\n",
                "n += 9\n~n = n % 5\n",
                "flag = $b\n",
                "hue = blue if $b else green\n",
                "pegs ^= $s\n",
                "at = first($s | {at})\n",
                "at += east\n~at -= east\n",
                "a[$i % 3 + 1] = $i % 3\n",
                "a[1] += 1\n~a[1] %= 3\n",
                "swap order[2], order[[5, 7][$i % 2]]\n",
                "swap own[0], own[1]\n",
                "own[0] = $s - own[1]\n",
                "height[first(some)] = $i % 3\n",
                "if $b:\n>$t<elif $b:\n>$t<else:\n>$t<",
                "for $I in $l:\n>$t<",
                "let v = []\n~v += $l\n~n = len(v) % 4\n",
                "let w = $i % 2\n~swap w, a[3]\n",
                game_ ? "if $b: again\n" : "cost abs($i)\n",
                "prefer $i\n",
                scores_ ? "score $i % 5\n" : rejecting("require $b or $b\n"),
                scores_ ? "score 1\n" : rejecting("n += 5\n~require n <= 4\n"),
                scores_ ? "score n\n" : rejecting("let u = $i\n~require u != $i\n"),
                "for $I in $l:\n>~if $b: break\n$t<",
                "repeat limit 40:\n>~if n < $i % 5: n += 1\n~if $b and $b: break\n<",
                "card.rank = $i % 3 + 1\n",
                "swap card.hue, hue\n",
                "if len(pile[0]) < 3: pile[0].append($i % 5 - 1)\n",
                "if pile[n % 2] != []: pile[n % 2].pop()\n",
                "pile[$i % 2] = [k % 4 for k in $l][:3]\n",
                "swap pile[0], pile[1]\n",
                "grid[$i % 2, \"b\"] = $i % 4\n",
                "facing = orthogonal[$i % 4]\n",
                has_function_ ? "act($i)\n" : "prefer 1\n",
                "if $b and $b and $b: n += 3\n"};
    }
  }

  std::string phrase(char kind, int depth) {
    Patterns choices = depth > 0 && (kind == 't' || random_() % 4 != 0) ? branches(kind) : leaves(kind);
    if (depth <= 0) choices.insert(choices.end(), names_[kind].begin(), names_[kind].end());
    return fill((kind == 't' ? "~" : "") + pick(choices), depth - 1);
  }

  /// In a statement, `~` indents a line, and `>` and `<` after a line's end open and close a block.
  std::string fill(const std::string& pattern, int depth) {
    const auto outer = names_;
    const std::string bound = "v" + std::to_string(++bound_);
    std::string text;
    std::vector<std::pair<char, std::string>> pending;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      const char c = pattern[at];
      const bool starts_line = text.ends_with('\n');
      if (c == '$' && std::isupper(pattern[at + 1]) != 0) {
        pending.emplace_back(std::tolower(pattern[++at]), bound + std::string(pending.size(), 'x'));
        text += pending.back().second;
      } else if (c == '$') {
        text += phrase(pattern[++at], depth);
      } else if (c == '>' && starts_line) {
        ++indent_;
      } else if (c == '<' && starts_line) {
        --indent_;
        if (at + 1 < pattern.size()) text += std::string(2 * indent_, ' ');
      } else if (c == '~' || c == '@') {
        text += c == '~' ? std::string(2 * indent_, ' ') : bound;
      } else {
        text += c;
      }
      if (text.ends_with(" if ") || text.ends_with(":\n")) {
        for (const auto& [kind, name] : pending) names_[kind].push_back(name);
      }
    }
    names_ = outer;
    return text;
  }

  std::mt19937 random_;
  bool game_;
  bool scores_;  ///< Its moves score, so none is rejected after its effects.
  bool rolls_;   ///< The same holds if some roll.
  bool has_function_ = false;
  int bound_ = 0;
  std::size_t indent_ = 1;
  std::map<char, Patterns> names_;
};
