#include "ir/lower/geometry.hpp"

#include <algorithm>
#include <array>

namespace ramify::ir {
namespace {

constexpr Int farthest = 1'000'000'000;
constexpr std::size_t widest_in_one_loop = 4;
constexpr std::size_t widest_without_loop = 2;
constexpr Int largest_line_table = 1 << 15;

Int count_of(Range range) { return range.high - range.low + 1; }

/// For each place, the squares of the rectangle from there on in one direction.
void append_lines(const rules::Board& board, rules::Point by, std::size_t words, std::vector<Int>& table) {
  const std::size_t start = table.size();
  table.resize(start + (board.places() * words));
  const bool forward = by.x - (by.y * board.width()) > 0;
  for (std::size_t i = 0; i < board.places(); ++i) {
    const std::size_t place = forward ? board.places() - 1 - i : i;
    const rules::Point next{board.point(place).x + by.x, board.point(place).y + by.y};
    Int* line = &table[start + (place * words)];
    if (next.x >= 0 && next.x < board.width() && next.y >= 0 && next.y < board.height() && board.place(next) != place)
      std::copy_n(&table[start + (board.place(next) * words)], words, line);
    line[place / 64] |= static_cast<Int>(Word{1} << (place % 64));
  }
}

}  // namespace

Geometry::Geometry(Builder& builder, const rules::Board& board, bool from_level)
    : builder_(builder),
      board_(board),
      words_(std::max<std::size_t>(1, (board.places() + 63) / 64)),
      width_(builder.known(std::max<Int>(1, board.width()), from_level)),
      height_(builder.known(std::max<Int>(1, board.height()), from_level)),
      cells_(constant(board.cells(), from_level)),
      is_rectangle_(board.cells().size() == board.places()) {}

Set Geometry::constant(const rules::CellSet& cells, bool from_level) const {
  Set set;
  for (std::size_t i = 0; i < words_; ++i)
    set.words.push_back(builder_.known(static_cast<Int>(cells.word(i)), from_level));
  return cells.empty() && set.words[0].literal() ? sets::empty(words_) : set;
}

Scalar Geometry::table_of(const std::vector<rules::CellSet>& sets) const {
  std::vector<Int> table;
  for (const rules::CellSet& set : sets) {
    for (std::size_t i = 0; i < words_; ++i) table.push_back(static_cast<Int>(set.word(i)));
  }
  return builder_.table(table, static_cast<Int>(words_));
}

Set Geometry::load(Scalar table, Scalar row) const {
  Set set;
  const auto width = static_cast<Int>(words_);
  for (Int i = 0; i < width; ++i) set.words.push_back(builder_.load(table, row, width, i, true));
  return set;
}

Scalar Geometry::coordinate(Scalar value) const { return checked::between(builder_, value, -farthest, farthest); }

Point Geometry::direction(Scalar x, Scalar y) const {
  Point made{coordinate(x), coordinate(y), 0};
  made.place = made.x - (made.y * width_);
  return made;
}

Point Geometry::cell(Scalar x, Scalar y) const {
  Point made = direction(x, y);
  made.place = made.place + ((height_ - 1) * width_);
  return made;
}

Point Geometry::at(Scalar place) const { return {place % width_, (height_ - 1) - (place / width_), place, true}; }

Point Geometry::step(const Point& from, const Point& by) const {
  return {coordinate(from.x + by.x), coordinate(from.y + by.y), from.place + by.place};
}

Point Geometry::scale(Scalar times, const Point& by) const {
  return {coordinate(checked::multiply(builder_, times, by.x)), coordinate(checked::multiply(builder_, times, by.y)),
          times * by.place};
}

Scalar Geometry::same(const Point& a, const Point& b) const {
  if (a.on_board || b.on_board) return equal(a.place, b.place) & inside(a) & inside(b);
  return equal(a.x, b.x) & equal(a.y, b.y);
}

Scalar Geometry::inside(const Point& cell) const {
  return cell.on_board ? 1 : is_index(cell.x, width_) & is_index(cell.y, height_);
}

Scalar Geometry::has(const Point& cell, const Set& set) const { return inside(cell) & sets::test(set, cell.place); }

Scalar Geometry::on_board(const Point& cell) const {
  return cell.on_board || is_rectangle_ ? inside(cell) : has(cell, cells_);
}

Scalar Geometry::place_of(const Point& cell) const {
  return cell.on_board ? cell.place : builder_.checked(cell.place, {0, places() - 1}, on_board(cell));
}

/// Off the board it is empty, so that a set is within the board even where it is worked out before its check.
Set Geometry::single(const Point& cell) const {
  const Scalar present = on_board(cell);
  builder_.trap_unless(present);
  return sets::only(words_, cell.place, present);
}

Point Geometry::first(const Set& set) const {
  return at(builder_.checked(sets::first(set), {0, places() - 1}, sets::any(set)));
}

Scalar Geometry::rank(const Point& cell, const Set& set) const {
  const Range size = sets::size(set).range();
  if (size.low == places()) return place_of(cell);
  const Scalar before = sets::size(sets::intersect(set, sets::before(words_, cell.place)));
  return builder_.checked(before, {0, size.high - 1}, has(cell, set));
}

Set Geometry::row(Scalar y) const {
  const Scalar rows_above = height_ - 1 - clamp(y, -1, height_);
  const Set upper = sets::before(words_, rows_above * width_);
  return sets::intersect(sets::remove(sets::before(words_, (rows_above + 1) * width_), upper), cells_);
}

Set Geometry::left_of(Scalar x) {
  if (!columns_) {
    std::vector<rules::CellSet> left(1);
    for (Int column = 0; column < board_.width(); ++column) {
      rules::CellSet more = left.back();
      for (Int y = 0; y < board_.height(); ++y) more.insert(board_.place({column, y}));
      left.push_back(std::move(more));
    }
    columns_ = table_of(left);
  }
  return load(*columns_, clamp(x, 0, width_));
}

Set Geometry::column(Scalar x) {
  const Scalar near = clamp(x, -1, width_);
  return sets::intersect(sets::remove(left_of(near + 1), left_of(near)), cells_);
}

/// The members that a step of `across` columns keeps within the board's width.
Set Geometry::staying(const Set& set, Scalar across) {
  Set kept{set.words};
  if (across.range().high > 0) kept = sets::intersect(kept, left_of(width_ - across));
  if (across.range().low < 0) kept = sets::remove(kept, left_of(-across));
  return kept;
}

/// A shift that may leave members where the board has no cell.
Set Geometry::slide(const Set& set, const Point& by) { return sets::moved(staying(set, by.x), by.place); }

Set Geometry::shift(const Set& set, const Point& by) { return sets::intersect(slide(set, by), cells_); }

Set Geometry::flood(const Set& seed, const Set& within, const Steps& for_steps) {
  Lowered reached = sets::intersect(seed, within);
  const Carried words = reached.carried();
  Scalar settled = 0;
  Carried carried = words;
  carried.push_back(&settled);
  builder_.loop(sets::absent(words_), carried, &settled, [&](Scalar /*round*/) {
    const Set before = reached.set();
    const auto become = [&](const Set& set) {
      for (std::size_t i = 0; i < words_; ++i) *words[i] = set.words[i];
    };
    for_steps(words, [&](const Point& by, const std::optional<Set>& open) {
      const Set entered = slide(before, by);
      become(sets::unite(reached.set(), open ? sets::intersect(entered, *open) : entered));
    });
    become(sets::intersect(reached.set(), within));
    settled = sets::same(reached.set(), before);
  });
  return reached.set();
}

/// The Kogge-Stone fill: each round doubles the stride.
std::optional<Set> Geometry::flood_along(const Set& seed, const Set& within, const Point& by) {
  if (words_ > widest_without_loop) return std::nullopt;
  const auto most_steps = [](Scalar step, Scalar length) {
    const Range range = step.range();
    return range.low <= 0 && range.high >= 0 ? INT64_MAX : (length.range().high - 1) / std::max(range.low, -range.high);
  };
  const Int steps =
      std::min({most_steps(by.x, width_), most_steps(by.y, height_), maximum(width_, height_).range().high - 1});
  Set reached{sets::intersect(seed, within).words};
  Set entered{sets::intersect(slide(cells_, by), within).words};
  for (Int stride = 1; stride <= steps; stride *= 2) {
    reached = sets::unite(reached, sets::intersect(entered, sets::moved(reached, by.place * stride)));
    entered = sets::intersect(entered, sets::moved(entered, by.place * stride));
  }
  return reached;
}

/// The squares from a place on to the rectangle's edge. None if a table of them would be too large.
std::optional<Set> Geometry::line(const Point& from, const Point& by) {
  const Range xs = by.x.range();
  const Range ys = by.y.range();
  if (!within(hull(xs, ys), {-64, 64}) ||
      count_of(xs) * count_of(ys) * places() * static_cast<Int>(words_) > largest_line_table) {
    return std::nullopt;
  }
  const auto [table, fresh] = lines_.try_emplace({xs, ys});
  if (fresh) {
    std::vector<Int> lines;
    for (Int x = xs.low; x <= xs.high; ++x) {
      for (Int y = ys.low; y <= ys.high; ++y) append_lines(board_, {x, y}, words_, lines);
    }
    table->second = builder_.table(lines, static_cast<Int>(words_));
  }
  const Scalar way = ((by.x - xs.low) * count_of(ys)) + (by.y - ys.low);
  const Scalar squares = width_ * height_;
  return sets::choose(inside(from), load(table->second, (way * squares) + clamp(from.place, 0, squares - 1)),
                      sets::empty(words_));
}

/// As chess engines find a rook's reach: the line to the edge, cut at its nearest blocker.
Set Geometry::ray(const Point& from, const Point& by, const Set& within) {
  const auto next = [&](const Point& at) { return Point{at.x + by.x, at.y + by.y, at.place + by.place}; };
  if (const std::optional<Set> whole = line(next(from), by)) {
    const Set blockers = sets::remove(*whole, within);
    const Scalar forward = by.place.range().low > 0 ? 1 : less(0, by.place);
    if (by.place.range().high <= 0) return sets::intersect(*whole, sets::after_last(blockers));
    return sets::intersect(*whole, sets::choose(forward, sets::before_first(blockers), sets::after_last(blockers)));
  }
  Lowered cells = sets::empty(words_);
  Scalar blocked = 0;
  Carried carried = cells.carried();
  carried.push_back(&blocked);
  builder_.loop(maximum(width_, height_), carried, &blocked, [&](Scalar round) {
    const Point at = next({from.x + (round * by.x), from.y + (round * by.y), from.place + (round * by.place)});
    const Scalar open = has(at, within);
    const Set more = sets::unite(cells.set(), sets::only(words_, at.place, open));
    for (std::size_t i = 0; i < words_; ++i) *carried[i] = more.words[i];
    blocked = !open;
  });
  return cells.set();
}

/// Runs double in length each round. Those that wrap round the edge are dropped once, at the end.
Scalar Geometry::has_line(const Set& set, Scalar length) {
  const Scalar wanted = clamp(length, 1, maximum(width_, height_) + 1);
  Set starts = sets::empty(words_);
  for (const auto [across, down] : std::array<rules::Point, 4>{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}}) {
    Set runs{set.words};
    for (Int have = 1; have < wanted.range().high; have *= 2)
      runs = sets::intersect(runs, sets::moved(runs, -clamp(wanted - have, 0, have) * (across + (down * width_))));
    starts = sets::unite(starts, staying(runs, across * (wanted - 1)));
  }
  return sets::any(starts) | less(length, 1);
}

void Geometry::for_each(const Set& set, const Carried& carried, Scalar* done,
                        const std::function<void(const Point&)>& visit) const {
  const Scalar count = size(set);
  if (count.range().low == places()) {
    builder_.loop(count, carried, done, [&](Scalar place) { visit(at(place)); });
    return;
  }
  if (std::ranges::all_of(set.words, [&](Scalar word) { return builder_.graph().known(word).has_value(); })) {
    rules::CellSet cells;
    for (std::size_t i = 0; i < words_; ++i) cells.set_word(i, static_cast<Word>(set.words[i].range().low));
    const std::vector<std::size_t> members = cells.places();
    const Scalar table = builder_.table(std::vector<Int>(members.begin(), members.end()));
    builder_.loop(count, carried, done,
                  [&](Scalar round) { visit(at(builder_.narrow(builder_.load(table, round), {0, places() - 1}))); });
    return;
  }
  // One loop over all the words mispredicts least, but each round pays for every word.
  const auto over = [&](Set rest, Scalar size, Scalar first_place) {
    Carried with_rest = carried;
    for (Scalar& word : rest.words) with_rest.push_back(&word);
    builder_.loop(size, with_rest, done, [&](Scalar /*round*/) {
      const Scalar place = builder_.narrow(sets::first(rest) + first_place, {0, places() - 1});
      std::ranges::copy(sets::without_first(rest).words, rest.words.begin());
      visit(at(place));
    });
  };
  if (words_ <= widest_in_one_loop) {
    over({set.words}, count, 0);
    return;
  }
  builder_.loop(static_cast<Int>(words_), carried, done, [&](Scalar word) {
    const Set part{{pick(word, set.words)}};
    over(part, sets::size(part), word * 64);
  });
}

}  // namespace ramify::ir
