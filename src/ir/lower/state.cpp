#include "ir/lower/state.hpp"

#include <algorithm>
#include <utility>

namespace ramify::ir {
namespace {

using Field = Layout::Field;

Int low_mask(std::size_t bits) { return static_cast<Int>(runtime::low_bits(bits)); }

}  // namespace

void State::reset() {
  unpacked_.clear();
  key_.resize(layout_.words());
  for (std::size_t word = 0; word < key_.size(); ++word) key_[word] = builder_.key(static_cast<Int>(word));
}

std::optional<std::vector<Scalar>> State::identity() const {
  std::vector<Scalar> words = key_;
  for (const auto& [variable, value] : unpacked_) {
    if (is_list(variable)) return std::nullopt;
    words.emplace_back(static_cast<Int>(variable));
    for (const Scalar word : value.words()) words.push_back(word);
  }
  return words;
}

Scalar State::mover() const {
  const auto bit = static_cast<Int>(layout_.mover_offset() % 64);
  return (builder_.key(static_cast<Int>(layout_.mover_offset() / 64)) >> bit) & 1;
}

void State::pass_turn(Scalar truth) {
  Scalar& word = key_[layout_.mover_offset() / 64];
  word = word ^ (truth << static_cast<Int>(layout_.mover_offset() % 64));
}

bool State::is_pair(std::size_t variable) const {
  const rules::Variable& declared = model_.variables[variable];
  return model_.is_game && declared.type.is(rules::Kind::cells) && declared.index_type.is(rules::Kind::player) &&
         declared.size() == 2 && layout_[variable].members == 0;
}

Scalar State::is_mover(Scalar player) const { return player == 1 - mover() ? 0 : equal(player, mover()); }

Set State::read_pair(const Set& pair, Scalar player) const {
  const auto middle = pair.words.begin() + (std::ssize(pair.words) / 2);
  return sets::choose(is_mover(player), {{pair.words.begin(), middle}}, {{middle, pair.words.end()}});
}

Scalar State::size_of(std::size_t variable) const {
  return builder_.known(static_cast<Int>(model_.variables[variable].size()), model_.variables[variable].from_level);
}

/// `property(i)` for an element that the code may know only when it runs. The name tells properties apart.
template <class Property>
Scalar State::by_element(std::size_t variable, Scalar element, char name, const Property& property) {
  const auto up_to_it = std::span(model_.variables).first(variable + 1);
  const bool from_level = std::ranges::any_of(up_to_it, &rules::Variable::from_level);
  std::vector<Int> values(model_.variables[variable].size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = property(i);
  const bool has_one_type = layout_[variable].fields.size() == 1 || !model_.variables[variable].holds_numbers();
  const bool may_vary = builder_.is_data(from_level) && !has_one_type && name != 'r';
  const bool uniform = !may_vary && std::ranges::count(values, values[0]) == std::ssize(values);
  const std::optional<Int> index = uniform ? std::optional<Int>(0) : element.literal();
  const auto [found, fresh] = properties_.try_emplace({variable, name, index.value_or(-1)});
  if (fresh && !index) found->second = builder_.table(values);
  if (fresh && index) {
    const Int value = values.at(static_cast<std::size_t>(*index));
    found->second = builder_.known(value, from_level && name != 'r' && (value != 0 || name != 's' || !uniform));
  }
  return index ? found->second : builder_.load(found->second, element);
}

State::Location State::locate(std::size_t variable, Scalar element) {
  const std::vector<Field>& fields = layout_[variable].fields;
  Location found{{}, 0, 0, true};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (element.literal() && element != static_cast<Int>(i)) continue;
    found.runs.push_back(fields[i].offset / 64);
    found.is_alone = found.is_alone && layout_.is_alone(fields[i]);
  }
  std::ranges::sort(found.runs);
  found.runs.erase(std::ranges::unique(found.runs).begin(), found.runs.end());
  const auto run_of = [&](std::size_t i) {
    return std::ranges::find(found.runs, fields[i].offset / 64) - found.runs.begin();
  };
  if (found.runs.size() > 1) {
    const bool in_order = std::ranges::is_sorted(fields, {}, &Field::offset) && found.runs.size() == fields.size();
    found.run = in_order ? element : by_element(variable, element, 'r', run_of);
  }
  if (std::ranges::any_of(fields, [](const Field& field) { return field.offset % 64 != 0; }))
    found.shift =
        by_element(variable, element, 's', [&](std::size_t i) { return static_cast<Int>(fields[i].offset % 64); });
  return found;
}

Scalar State::word(const Location& location, std::size_t offset) const {
  std::vector<Scalar> options;
  bool untouched = location.runs.back() - location.runs[0] + 1 == location.runs.size();
  for (const std::size_t run : location.runs) {
    options.push_back(key_[run + offset]);
    untouched = untouched && options.back() == builder_.key(static_cast<Int>(run + offset));
  }
  if (untouched && options.size() > 2) return builder_.key(location.run + static_cast<Int>(location.runs[0] + offset));
  return pick(location.run, options);
}

/// The element's bits, a word at a time.
std::vector<Scalar> State::codes(std::size_t variable, Scalar element, const Location& location) {
  const std::vector<Field>& fields = layout_[variable].fields;
  const std::size_t whole_words = (std::max<std::size_t>(1, fields[0].bits) - 1) / 64;
  std::vector<Scalar> words;
  for (std::size_t i = 0; i <= whole_words; ++i) words.push_back(word(location, i));
  if (location.is_alone) return words;
  const auto mask = [&](std::size_t i) { return low_mask(fields[i].bits - (64 * whole_words)); };
  words.back() = (words.back() >> location.shift) & by_element(variable, element, 'm', mask);
  return words;
}

Lowered State::read(std::size_t variable, Scalar element) {
  const rules::Variable& declared = model_.variables[variable];
  if (const auto found = unpacked_.find(variable); found != unpacked_.end()) {
    if (is_pair(variable)) return read_pair(found->second.set(), element);
    return declared.is_array ? lists_.item(found->second.list(), element, declared.type) : found->second;
  }
  // Code that the level never runs may ask for an element that it does not have.
  if (element.range().low >= static_cast<Int>(declared.size())) return lists_.blank(declared.type);
  std::vector<Scalar> words = codes(variable, element, locate(variable, element));
  if (declared.type.is(rules::Kind::cell)) return geometry_.at(builder_.narrow(words[0], {0, geometry_.places() - 1}));
  if (declared.holds_numbers()) {
    const std::vector<Field>& fields = layout_[variable].fields;
    Range codes{0, 0};
    Range numbers = declared.ranges[element.literal() ? element.node() : 0];
    for (std::size_t i = 0; i < fields.size(); ++i) {
      codes = hull(codes, range_of(Opcode::subtract, declared.ranges[i], {fields[i].low, fields[i].low}, {}));
      if (!element.literal()) numbers = hull(numbers, declared.ranges[i]);
    }
    const bool from_zero = std::ranges::all_of(declared.ranges, [](Range range) { return range.low == 0; });
    const Scalar low = from_zero ? 0 : by_element(variable, element, 'l', [&](std::size_t i) { return fields[i].low; });
    return builder_.narrow(builder_.narrow(words[0], codes) + low, numbers);
  }
  if (layout_[variable].members == 0) {
    const Int last = low_mask(declared.bits - (64 * (words.size() - 1)));
    if (last > 0 && !builder_.is_data(declared.from_level)) builder_.narrow(words.back(), {0, last});
    return Set{std::move(words)};
  }
  std::vector<Scalar> members;
  for (std::size_t i = 0; i < layout_[variable].members; ++i) {
    const Scalar place = (words[0] >> static_cast<Int>(i * layout_.member_bits())) & low_mask(layout_.member_bits());
    members.push_back(builder_.narrow(place, {0, layout_.absent()}));
  }
  return sets::of_members(geometry_.words(), members);
}

std::vector<Scalar> State::encode(std::size_t variable, Scalar element, const Lowered& value) {
  const rules::Variable& declared = model_.variables[variable];
  if (declared.type.is(rules::Kind::cell)) return {geometry_.place_of(value.point())};
  if (declared.holds_numbers()) {
    Scalar number = value.number();
    if (!std::ranges::all_of(declared.ranges, [&](Range range) { return within(number.range(), range); })) {
      const Scalar low = by_element(variable, element, '<', [&](std::size_t i) { return declared.ranges[i].low; });
      const Scalar high = by_element(variable, element, '>', [&](std::size_t i) { return declared.ranges[i].high; });
      number = checked::between(builder_, number, low, high);
    }
    return {number -
            by_element(variable, element, 'l', [&](std::size_t i) { return layout_[variable].fields[i].low; })};
  }
  if (layout_[variable].members == 0) return value.set().words;
  Scalar code = 0;
  Int shift = 0;
  for (const Scalar place : sets::sorted_members(builder_, value.set(), layout_[variable].members))
    code = code | (place << std::exchange(shift, shift + static_cast<Int>(layout_.member_bits())));
  return {code};
}

void State::write(std::size_t variable, Scalar element, const Lowered& value) {
  if (const auto found = unpacked_.find(variable); found != unpacked_.end()) {
    if (is_pair(variable)) {
      std::vector<Scalar>& words = std::get<Set>(found->second).words;
      const std::vector<Scalar>& set = value.set().words;
      for (std::size_t i = 0; i < set.size(); ++i) {
        words[i] = select(is_mover(element), set[i], words[i]);
        words[set.size() + i] = select(is_mover(element), words[set.size() + i], set[i]);
      }
    } else if (model_.variables[variable].is_array) {
      lists_.put(found->second.list(), element, value);
    } else {
      assign(found->second, value);
    }
    return;
  }
  if (element.range().low >= static_cast<Int>(model_.variables[variable].size())) return;
  const std::vector<Scalar> after = encode(variable, element, value);
  const Location location = locate(variable, element);
  const std::vector<Scalar> before = codes(variable, element, location);
  for (std::size_t i = 0; i < after.size(); ++i) {
    const bool is_whole = location.is_alone || i + 1 < after.size();
    const Scalar change = (before[i] ^ after[i]) << location.shift;
    for (std::size_t run = 0; run < location.runs.size(); ++run) {
      Scalar& word = key_[location.runs[run] + i];
      const Scalar is_here = equal(location.run, static_cast<Int>(run));
      word = is_whole && is_here == 1 ? after[i] : word ^ select(is_here, change, 0);
    }
  }
}

void State::unpack(std::size_t variable) {
  if (is_pair(variable)) {
    Set pair{read(variable, mover()).words()};
    std::ranges::copy(read(variable, 1 - mover()).words(), std::back_inserter(pair.words));
    unpacked_.emplace(variable, std::move(pair));
    return;
  }
  const rules::Variable& declared = model_.variables[variable];
  Lowered value = declared.is_array ? lists_.allocate(declared.type, size_of(variable)) : read(variable, 0);
  if (declared.is_array)
    lists_.count_to(size_of(variable), {{}, nullptr, 10},
                    [&](Scalar i) { lists_.put(value.list(), i, read(variable, i)); });
  unpacked_.emplace(variable, std::move(value));
}

State::Saved State::save() {
  Saved saved{key_, unpacked_};
  for (auto& [variable, value] : unpacked_) {
    const rules::Variable& declared = model_.variables[variable];
    if (!is_list(variable)) continue;
    const List original = value.list();
    const List copy = lists_.allocate(declared.type, size_of(variable));
    lists_.count_to(size_of(variable), {{}, nullptr, 10},
                    [&](Scalar i) { lists_.put(copy, i, lists_.item(original, i, declared.type)); });
    value = copy;
  }
  return saved;
}

void State::repack(std::size_t variable) {
  const Lowered value = std::move(unpacked_.extract(variable).mapped());
  const rules::Variable& declared = model_.variables[variable];
  if (!declared.is_array) {
    write(variable, 0, value);
    return;
  }
  if (is_pair(variable)) {
    for (const Int player : {0, 1}) write(variable, player, read_pair(value.set(), player));
    return;
  }
  Loop loop{{}, nullptr, 20};
  carry({variable}, loop.carried);
  lists_.count_to(size_of(variable), loop,
                  [&](Scalar i) { write(variable, i, lists_.item(value.list(), i, declared.type)); });
}

void State::carry(const std::vector<std::size_t>& variables, Carried& carried) {
  std::vector<bool> changes(key_.size());
  for (const std::size_t variable : variables) {
    if (const auto found = unpacked_.find(variable); found != unpacked_.end()) {
      if (!is_list(variable)) std::ranges::copy(found->second.carried(), std::back_inserter(carried));
      continue;
    }
    for (const Field& field : layout_[variable].fields) {
      for (std::size_t bit = 0; bit == 0 || bit < field.bits; bit += 64) changes[(field.offset + bit) / 64] = true;
    }
  }
  for (std::size_t word = 0; word < key_.size(); ++word) {
    if (changes[word]) carried.push_back(&key_[word]);
  }
}

void State::check_distinct(std::size_t variable) {
  const rules::Variable& declared = model_.variables[variable];
  const Scalar size = size_of(variable);
  Range numbers = declared.ranges.empty() ? Range{0, 0} : declared.ranges[0];
  for (const Range range : declared.ranges) numbers = hull(numbers, range);
  if (declared.holds_numbers() && static_cast<Word>(numbers.high) - static_cast<Word>(numbers.low) >= 64) {
    lists_.count_to(size, {{}, nullptr, 100}, [&](Scalar i) {
      const Scalar later = read(variable, i).number();
      lists_.count_to(i, {{}, nullptr, 10},
                      [&](Scalar j) { builder_.trap_unless(unequal(read(variable, j).number(), later)); });
    });
    return;
  }
  Set seen{std::vector<Scalar>(declared.holds_numbers() ? 1 : geometry_.words())};
  Scalar twice = 0;
  Loop loop{{&twice}, nullptr, 10 * seen.words.size()};
  for (Scalar& word : seen.words) loop.carried.push_back(&word);
  lists_.count_to(size, loop, [&](Scalar i) {
    const Lowered element = read(variable, i);
    Set held = declared.holds_numbers() ? Set{{Scalar(1) << element.number()}} : Set{};
    if (!declared.holds_numbers())
      held = declared.type.is(rules::Kind::cell) ? geometry_.single(element.point()) : element.set();
    for (std::size_t word = 0; word < seen.words.size(); ++word) {
      twice = twice | (seen.words[word] & held.words[word]);
      seen.words[word] = seen.words[word] | held.words[word];
    }
  });
  builder_.trap_unless(equal(twice, 0));
}

}  // namespace ramify::ir
