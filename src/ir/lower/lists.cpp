#include "ir/lower/lists.hpp"

#include <algorithm>
#include <utility>

namespace ramify::ir {
namespace {

using rules::Kind;

/// Compiled code cannot be interrupted, so it leaves longer loops to the interpreter, which can.
constexpr Int most_rounds = Int{1} << 24;
/// A fixed count this high, on a loop that can be left, is a limit that is seldom reached.
constexpr Int least_limit = 100;
/// In words: what a list may take while it is being built.
constexpr Int list_room = scratch_words / 8;
constexpr Int longest_itemised = 32;
constexpr std::size_t longest_picked = 4;

bool is_point(Type type) { return type.is(Kind::cell) || type.is(Kind::direction); }

}  // namespace

Int Lists::width(Type type) const {
  if (type.is_list() || is_point(type)) return 3;
  return type.is(Kind::cells) ? static_cast<Int>(geometry_.words()) : 1;
}

Lowered Lists::blank(Type type) const {
  if (type.is_list()) return List{};
  if (is_point(type)) return Point{};
  return type.is(Kind::cells) ? Lowered(sets::empty(geometry_.words())) : Lowered(Scalar());
}

/// Puts the lists' items in one table, so that a load from it has a narrow range, and returns each list's words.
std::vector<Int> Lists::headers(std::span<const rules::Value> lists, Type type) {
  std::vector<rules::Value> items;
  Int longest = 0;
  for (const rules::Value& list : lists) {
    if (list.is_range()) continue;
    for (Int at = 0; at < list.size(); ++at) items.push_back(list[at]);
    longest = std::max(longest, list.size());
  }
  // A range analysis takes the last list for as long as the longest.
  if (lists.size() > 1 && !items.empty()) items.insert(items.end(), static_cast<std::size_t>(longest), items.back());
  const Type item = type.item();
  std::vector<Int> words = item.is_list() ? headers(items, item) : std::vector<Int>{};
  for (std::size_t i = 0; !item.is_list() && i < items.size(); ++i) {
    for (const Scalar word : constant(items[i], item, false).words()) words.push_back(word.range().low);
  }
  Int address = builder_.table(words, width(item)).range().low;
  std::vector<Int> found;
  for (const rules::Value& list : lists) {
    const bool is_range = list.is_range();
    found.insert(found.end(),
                 {is_range ? List::range : List::tables, is_range ? list.range().low : address, list.size()});
    if (!is_range) address += list.size() * width(item);
  }
  return found;
}

Lowered Lists::constant(const rules::Value& value, Type type, bool from_level) {
  if (value.is_number()) return builder_.known(value.number(), from_level);
  if (value.is_cells()) return geometry_.constant(value.cells(), from_level);
  if (value.is_point()) {
    const Scalar x = builder_.known(value.point().x, from_level);
    const Scalar y = builder_.known(value.point().y, from_level);
    return type.is(Kind::cell) ? geometry_.cell(x, y) : geometry_.direction(x, y);
  }
  const Scalar size = builder_.known(value.size(), from_level);
  if (value.is_range()) {
    const Int low = value.range().low;
    return List{List::range, builder_.known(low, from_level && low != 0 && low != 1), size};
  }
  List list{List::tables, builder_.known(headers({&value, 1}, type)[1], true), size};
  if (size.literal() && value.size() <= longest_itemised && value.weight() <= 8 * longest_itemised) {
    std::vector<Lowered> items;
    items.reserve(static_cast<std::size_t>(value.size()));
    for (Int at = 0; at < value.size(); ++at) items.push_back(constant(value[at], type.item(), from_level));
    list.items = of(std::move(items)).items;
  }
  return list;
}

List Lists::of(std::vector<Lowered> items) {
  const auto size = static_cast<Int>(items.size());
  return {
      .size = size, .is_stored = size == 0, .items = std::make_shared<const std::vector<Lowered>>(std::move(items))};
}

List Lists::range(Scalar low, Scalar high) {
  const Scalar is_empty = less(high, low);
  const Scalar overflows = apply(Opcode::subtract_overflows, high, low);
  builder_.trap_unless(is_empty | ((!overflows) & unequal(high - low, INT64_MAX)));
  const Scalar size = (high - low) + 1;
  return {List::range, low, maximum(overflows == 0 ? size : select(is_empty, 0, size), 0)};
}

List Lists::allocate(Type item, Scalar size) {
  const List list{List::scratch, top, size};
  top = checked::index(builder_, top + (size * width(item)), scratch_words + 1);
  return list;
}

void Lists::put(const List& list, Scalar index, const Lowered& item) {
  const std::vector<Scalar> words = item.words();
  const Scalar row = list.base + (index * static_cast<Int>(words.size()));
  for (std::size_t i = 0; i < words.size(); ++i) builder_.scratch_store(row + static_cast<Int>(i), words[i]);
}

Lowered Lists::stored(Lowered value) {
  auto* list = std::get_if<List>(&value);
  if (list == nullptr || list->is_stored) return value;
  std::vector<Lowered> items;
  for (const Lowered& item : *list->items) items.push_back(stored(item));
  const List room = allocate({}, list->size * static_cast<Int>(items[0].words().size()));
  *list = {List::scratch, room.base, list->size, true, list->items, items[0].words()[0].range()};
  for (std::size_t i = 0; i < items.size(); ++i) {
    put(*list, static_cast<Int>(i), items[i]);
    list->numbers = hull(list->numbers, items[i].words()[0].range());
  }
  return value;
}

List Lists::build(Type item, const std::function<void(const Carried&, const Append&)>& produce) {
  const Int capacity = list_room / width(item);
  List list = allocate(item, capacity);
  list.size = 0;
  std::optional<Range> numbers;
  double most = 0;
  const double outer_rounds = builder_.rounds();
  produce(item.is_list() ? Carried{&list.size, &top} : Carried{&list.size}, [&](const Lowered& value) {
    const Lowered kept = stored(value);
    const Scalar index = checked::index(builder_, list.size, capacity);
    put(list, index, kept);
    list.size = index + 1;
    const Range range = kept.words()[0].range();
    numbers = hull(range, numbers.value_or(range));
    most += builder_.rounds() / outer_rounds;
  });
  list.size = builder_.narrow(list.size, {0, static_cast<Int>(std::min(most + 0.5, static_cast<double>(capacity)))});
  list.numbers = numbers.value_or(any_word);
  if (!item.is_list()) top = list.base + (list.size * width(item));
  return list;
}

Lowered Lists::fetch(const List& list, Scalar index, Type type) {
  Lowered value = blank(type);
  const Carried words = value.carried();
  const Int stride = width(type);
  const auto read = [&](bool from_scratch) {
    const Scalar row = list.storage.range().low == list.storage.range().high ? index : builder_.pin(index);
    for (Int i = 0; i < stride; ++i) {
      *words[static_cast<std::size_t>(i)] = from_scratch
                                                ? builder_.scratch_load(list.base + (row * stride) + i)
                                                : builder_.load(list.base, row, stride, i, type.is(Kind::cells));
    }
  };
  const auto from_memory = [&] {
    builder_.when(equal(list.storage, List::scratch), words, [&] { read(true); }, [&] { read(false); });
  };
  builder_.when(equal(list.storage, List::range), words, [&] { *words[0] = list.base + index; }, from_memory);
  if (list.storage == List::scratch) builder_.narrow(*words[0], list.numbers);
  return value;
}

Lowered Lists::item(const List& list, Scalar index, Type type) {
  if (list.size == 0) return blank(type);
  if (list.items && index.literal() && is_index(index, list.size) == 1) return (*list.items)[index.node()];
  if (list.is_stored) return fetch(list, index, type);
  if (type.is_list() || list.items->size() > longest_picked) return fetch(stored(list).list(), index, type);
  Lowered value = blank(type);
  const Carried words = value.carried();
  for (std::size_t i = 0; i < words.size(); ++i) {
    std::vector<Scalar> options;
    for (const Lowered& option : *list.items) options.push_back(option.words()[i]);
    *words[i] = pick(index, options);
  }
  return value;
}

void Lists::count_to(Scalar count, const Loop& loop, const std::function<void(Scalar)>& visit) {
  const bool keeps_lists = std::ranges::find(loop.carried, &top) != loop.carried.end();
  const auto round = [&](Scalar index) {
    const Scalar mark = top;
    visit(index);
    if (!keeps_lists) top = mark;
  };
  const Scalar outer = rounds_;
  count = checked::index(builder_, count, most_rounds + 1);
  const std::optional<Scalar> spent_outside = spent_;
  if (spent_ && outer.range().high * count.range().high > most_rounds) {
    // The product of the counts says little there, so the loops that it cannot clear are charged as they start.
    const Scalar spent = builder_.narrow(builder_.scratch_load(*spent_), {0, most_rounds});
    builder_.scratch_store(*spent_, checked::index(builder_, spent + count, most_rounds + 1));
    rounds_ = most_rounds + 1;
  } else {
    rounds_ = checked::index(builder_, outer * count, most_rounds + 1);
  }
  const bool runs_until_done = loop.done != nullptr && count.literal() && count.range().low >= least_limit;
  if (!spent_ && runs_until_done && outer.range().high < least_limit) {
    spent_ = allocate({}, 1).base;
    builder_.scratch_store(*spent_, 0);
  }
  if (const auto rounds = count.literal(); rounds && is_unrolled(*rounds, loop.weight)) {
    for (Int index = 0; index < *rounds; ++index)
      builder_.when(loop.done != nullptr ? !*loop.done : 1, loop.carried, [&] { round(index); });
  } else {
    builder_.loop(count, loop.carried, loop.done, round);
  }
  rounds_ = outer;
  spent_ = spent_outside;
}

void Lists::for_each(const List& list, Type item, const Loop& loop, const std::function<void(const Lowered&)>& visit) {
  const bool unrolled = list.size.literal() && is_unrolled(*list.size.literal(), loop.weight);
  const List over = unrolled ? list : stored(list).list();
  count_to(over.size, loop, [&](Scalar index) { visit(this->item(over, index, item)); });
}

Scalar Lists::same(const Lowered& a, const Lowered& b, Type type) {
  if (std::holds_alternative<Scalar>(a)) return equal(a.number(), b.number());
  if (std::holds_alternative<Point>(a)) return geometry_.same(a.point(), b.point());
  if (std::holds_alternative<Set>(a)) return sets::same(a.set(), b.set());
  const Scalar size = a.list().size.literal() ? a.list().size : b.list().size;
  Scalar differs = unequal(a.list().size, b.list().size);
  if (size == 0) return !differs;
  builder_.when(!differs, {&differs}, [&] {
    differs = 0;
    count_to(size, {{&differs}, &differs, 8}, [&](Scalar round) {
      const Scalar index = round.literal() && a.list().items && b.list().items ? round : builder_.pin(round);
      const Lowered left = item(a.list(), index, type.item());
      differs = !same(left, item(b.list(), index, type.item()), type.item());
    });
  });
  return !differs;
}

Scalar Lists::find(const List& list, const Lowered& wanted, Type type) {
  if (list.is_range() && std::holds_alternative<Scalar>(wanted)) {
    const Scalar index = wanted.number() - list.base;
    return select(is_index(index, list.size), index, -1);
  }
  Scalar found = 0;
  Scalar place = -1;
  count_to(list.size, {{&found, &place}, &found, 4}, [&](Scalar index) {
    found = same(item(list, index, type), wanted, type);
    place = select(found, index, -1);
  });
  return place;
}

}  // namespace ramify::ir
