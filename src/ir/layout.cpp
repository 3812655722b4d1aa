#include "ir/layout.hpp"

#include <algorithm>
#include <bit>

#include "rules/model/packing.hpp"

namespace ramify::ir {
namespace {

/// Longer lists cost more to keep sorted than their bits save.
constexpr std::size_t longest_member_list = 6;

std::size_t last_word(const Layout::Field& field) {
  return (field.offset + std::max<std::size_t>(1, field.bits) - 1) / 64;
}

}  // namespace

Layout::Layout(const rules::Model& model)
    : variables_(model.variables.size()), set_words_(std::max<std::size_t>(1, (model.board.places() + 63) / 64)) {
  for (const rules::Variable& variable : model.variables) holds_sets_.push_back(variable.type.is(rules::Kind::cells));
}

Layout Layout::standard(const rules::Model& model) {
  Layout layout(model);
  for (std::size_t n = 0; n < model.variables.size(); ++n) {
    const rules::Variable& variable = model.variables[n];
    for (std::size_t i = 0; i < variable.size(); ++i)
      layout.variables_[n].fields.push_back({variable.offset_of(i), variable.bits, variable.low});
  }
  layout.words_ = model.words;
  layout.mover_offset_ = model.mover_offset;
  layout.measure(model.is_game);
  return layout;
}

std::optional<Layout> Layout::compact(const rules::Model& model, const std::vector<std::size_t>& most_members) {
  if (model.is_game) return std::nullopt;
  Layout layout(model);
  rules::BitAllocator allocator;
  for (std::size_t n = 0; n < model.variables.size(); ++n) {
    const rules::Variable& variable = model.variables[n];
    const std::size_t listed_bits = most_members[n] * layout.member_bits();
    if (most_members[n] <= longest_member_list && listed_bits <= std::min<std::size_t>(64, variable.bits / 2))
      layout.variables_[n].members = most_members[n];
    for (const rules::Range range : variable.ranges) {
      Field field{0, layout.variables_[n].members > 0 ? listed_bits : variable.bits, 0};
      if (variable.holds_numbers())
        field = {0,
                 static_cast<std::size_t>(
                     64 - std::countl_zero(static_cast<Word>(range.high) - static_cast<Word>(range.low))),
                 range.low};
      field.offset = field.bits <= 64 ? allocator.bits(field.bits)
                                      : allocator.words(layout.set_words_, ((field.bits - 1) % 64) + 1);
      layout.variables_[n].fields.push_back(field);
    }
  }
  layout.words_ = allocator.words();
  layout.measure(false);
  if (layout.words_ >= model.words) return std::nullopt;
  return layout;
}

void Layout::measure(bool has_mover) {
  tenants_.resize(words_);
  if (has_mover) {
    ++tenants_[mover_offset_ / 64];
    bits_ = mover_offset_ + 1;
  }
  for (const Variable& variable : variables_) {
    for (const Field& field : variable.fields) {
      ++tenants_[last_word(field)];
      bits_ = std::max(bits_, field.offset + field.bits);
    }
  }
}

bool Layout::is_alone(const Field& field) const { return field.offset % 64 == 0 && tenants_[last_word(field)] == 1; }

std::size_t Layout::member_bits() const { return std::bit_width(64 * set_words_); }

rules::CellSet Layout::read_set(const Word* key, const Field& field, std::size_t members) const {
  rules::CellSet set;
  for (std::size_t i = 0; i < members; ++i) {
    const Word place = runtime::get_bits(key, field.offset + (i * member_bits()), member_bits());
    if (static_cast<Int>(place) != absent()) set.insert(place);
  }
  for (std::size_t at = 0; members == 0 && at < field.bits; at += 64)
    set.set_word(at / 64, runtime::get_bits(key, field.offset + at, field.bits - at));
  return set;
}

void Layout::write_set(Word* key, const Field& field, std::size_t members, const rules::CellSet& set) const {
  if (members == 0) {
    for (std::size_t at = 0; at < set.words(); ++at)
      key[(field.offset / 64) + at] |= set.word(at) << (field.offset % 64);
    return;
  }
  std::vector<std::size_t> places = set.places();
  places.resize(members, static_cast<std::size_t>(absent()));
  for (std::size_t i = 0; i < members; ++i)
    runtime::put_bits(key, field.offset + (i * member_bits()), member_bits(), places[i]);
}

std::vector<Word> Layout::convert(const Word* key, const Layout& to) const {
  std::vector<Word> converted(to.words_);
  for (std::size_t n = 0; n < variables_.size(); ++n) {
    for (std::size_t i = 0; i < variables_[n].fields.size(); ++i) {
      const Field& here = variables_[n].fields[i];
      const Field& there = to[n].fields[i];
      if (holds_sets_[n]) {
        const rules::CellSet set = read_set(key, here, variables_[n].members);
        if (to[n].members > 0 && set.size() > to[n].members) throw LayoutOverflow(n);
        to.write_set(converted.data(), there, to[n].members, set);
      } else {
        const Word code = runtime::get_bits(key, here.offset, here.bits) + static_cast<Word>(here.low);
        runtime::put_bits(converted.data(), there.offset, there.bits, code - static_cast<Word>(there.low));
      }
    }
  }
  return converted;
}

}  // namespace ramify::ir
