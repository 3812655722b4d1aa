// The text of the library. A definition sees only those above it, and hides those of its name that take as many
// arguments, for the types to which it applies. So one that is restated for a board can call the plain one.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ramify::rules {

struct LibrarySection {
  enum class Boards : std::uint8_t { all, hexagons, cubes, walled };

  Boards boards;
  std::string_view text;
};

inline constexpr std::array<LibrarySection, 5> library_sections{{
    {LibrarySection::Boards::all, R"(
def _front(items) = items[0]
def last(cells) = [c for c in cells][len(cells) - 1]
def last(items) = items[len(items) - 1]
def reversed(items) = [items[len(items) - 1 - i] for i in indices(items)]
def unique(items) = [items[i] for i in indices(items) if find(items, items[i]) == i]
def sorted(items, keys):
    let ranks = [count(keys[j] < keys[i] or keys[j] == keys[i] and j < i for j in indices(items))
                 for i in indices(items)]
    return [items[find(ranks, rank)] for rank in indices(items)]
def sorted(items) = sorted(items, items)
def _slice(items, low, high):
    let start = low + len(items) if low < 0 else low
    let end = high + len(items) if high < 0 else high
    return [items[i] for i in indices(items) if start <= i and i < end]
def _argmin(items, keys) = [item for item in items][find(keys, min(keys))]
def _argmax(items, keys) = [item for item in items][find(keys, max(keys))]
def number(text) = sum(_digit(text[i]) * _power_of_ten(len(text) - 1 - i) for i in indices(text))

# What a `fill` takes next, as a list of one or none.
def _earliest(open) = [] if len(open) == 0 else [first(open)]
def _leftmost(open) = [] if open == {} else [first(first(open & slab for slab in [column(x) for x in 0.._width - 1]
                                                         if open & slab != {}))]
def _hardest(open):
    let items = [item for item in open]
    if len(items) == 0: return []
    let forced = first(i for i in 0..len(items) if i == len(items) or _options(items[i]) < 2)
    return [items[forced] if forced < len(items) else _argmin(items, [_options(item) for item in items])]

# Squares. A direction's rank is its place in reading order, and `_drawn` is its step in the board's rectangle.
def _rank(d) = d.x - d.y * 4294967296
def _drawn(d) = d
def _entered(d) = board
def _offset(column, row) = dir(column, -row)
def turned(d) = dir(d.y, -d.x)
def _turns(d) = [d, turned(d), -d, -turned(d)]
def _mirrored(d) = dir(-d.x, d.y)
)"},
    {LibrarySection::Boards::hexagons, R"(
def _offset(column, row) = dir((column + row) // 2, -row)
def turned(d) = dir(d.x + d.y, -d.x)
def _turns(d) = [d, turned(d), turned(turned(d)), -d, -turned(d), -turned(turned(d))]
def _mirrored(d) = dir(-d.x - d.y, d.y)
def has_line(cells, n) = any(board - union(board - (cells - k * d) for k in 0..n - 1) != {} for d in orthogonal[:3])
)"},
    {LibrarySection::Boards::cubes, R"(
# These read the coordinates in the rectangle. Below them, .x and .z are the file's.
def _cell_z(c) = (c.x + _side // 2) // (2 * _side)
def _dir_z(d) = (d.x + _layer // 2) // _layer
# A step of the layer's width leaves the board from any cell, as every longer one must.
def _drawn(d) = dir(max(-_side, min(_side, d.x - _layer * d.z)) + 2 * _side * d.z, d.y)
def _cell_x(c) = c.x - 2 * _side * c.z
def _dir_x(d) = d.x - _layer * d.z

def dir(x, y, z) = dir(x + _layer * z, y)
def cell(x, y, z) = cell(max(-1, min(_side, x)) + 2 * _side * z, y)
def _between(to, from) = dir(to.x - from.x, to.y - from.y, to.z - from.z)
def column(x) = {c for c in board if c.x == x}
def layer(z) = {c for c in board if c.z == z}
def ray(c, d, within) = ray(c, _drawn(d), within)
def flood(seed, within, steps) = flood(seed, within, [_drawn(d) for d in steps])
def has_line(cells, n) = any(board - union(board - (cells - k * d) for k in 0..n - 1) != {}
                             for d in [d for d in orthogonal + diagonal if _rank(d) > 0])
def turned(d) = dir(d.y, -d.x, d.z)
def _faces(x, y, z) = [dir(x, y, z), dir(x, z, -y), dir(x, -y, -z), dir(x, -z, y), dir(z, y, -x), dir(-z, y, x)]
def _turns(d) = [e for f in _faces(d.x, d.y, d.z) for e in [f, turned(f), dir(-f.x, -f.y, f.z), dir(-f.y, f.x, f.z)]]
def _mirrored(d) = dir(-d.x, d.y, d.z)
)"},
    {LibrarySection::Boards::walled, R"(
def _entered(d) = _open[find(orthogonal, d)] if d in orthogonal else board
def ray(c, d, within) = ray(c, d, within & _entered(d))
def flood(seed, within, steps) = _flood(seed, within, [_drawn(d) for d in steps], [_entered(d) for d in steps])
)"},
    {LibrarySection::Boards::all, R"(
def exits(d) = _entered(d) - d
def _walled(open, side, cells) = [
    open[i] - (cells + side if orthogonal[i] == side else cells if orthogonal[i] == -side else {})
    for i in indices(open)]

# A shape is the steps from its first cell to each of its cells, in reading order.
def _shape(steps):
    let ordered = unique(sorted(steps, [_rank(d) for d in steps]))
    return [d + -ordered[0] for d in ordered]
def shape(cells) = _shape([c - first(cells) for c in cells])
def shape(steps) = _shape(steps)
def shape(text):
    let ends = [-1] + [i for i in indices(text) if text[i] in "\n/"]
    return _shape([_offset(i - max(end for end in ends if end < i), count(end < i for end in ends))
                  for i in indices(text) if text[i] not in " .\n/"])
def mirrored(steps) = _shape([_mirrored(d) for d in steps])
def turns(steps):
    let images = [_turns(d) for d in steps]
    return unique([_shape([image[k] for image in images]) for k in indices(_turns(east))])
def forms(steps) = unique(turns(steps) + turns(mirrored(steps)))
def placements(shapes) = [{c + d for d in steps} for steps in shapes
                          for c in board - union(board - (board - d) for d in steps)]
)"},
}};

}  // namespace ramify::rules
