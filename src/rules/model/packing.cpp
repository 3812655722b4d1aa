#include "rules/model/packing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "rules/runtime/bits.hpp"
#include "rules/runtime/fold.hpp"

namespace ramify::rules {
namespace {

using runtime::Word;

void measure(const Board& board, Variable& variable) {
  if (variable.type.is(Kind::cells)) {
    variable.bits = board.places();
  } else if (variable.type.is(Kind::cell)) {
    variable.bits = std::bit_width(board.places() - 1);
  } else if (variable.size() > 0) {
    variable.low = std::ranges::min(variable.ranges, {}, &Range::low).low;
    const Int high = std::ranges::max(variable.ranges, {}, &Range::high).high;
    variable.bits = std::bit_width(static_cast<Word>(high) - static_cast<Word>(variable.low));
  }
}

void place_variable(Variable& variable, BitAllocator& allocator) {
  const std::size_t size = variable.size();
  if (variable.bits * size <= 64) {
    variable.per_word = std::max<std::size_t>(1, size);
    variable.offset = allocator.bits(variable.bits * size);
  } else if (variable.bits <= 64) {
    variable.per_word = 64 / variable.bits;
    while (variable.per_word % variable.row != 0 && variable.row % variable.per_word != 0) --variable.per_word;
    const std::size_t in_last = ((size - 1) % variable.per_word) + 1;
    variable.offset = allocator.words(((size - 1) / variable.per_word) + 1, in_last * variable.bits);
  } else {
    variable.offset = allocator.words(size * ((variable.bits + 63) / 64), ((variable.bits - 1) % 64) + 1);
  }
}

void check_distinct(const Model& model, const Variable& variable, const Value* fields) {
  CellSet covered;
  std::vector<Int> numbers;
  bool clash = false;
  for (std::size_t i = 0; i < variable.size(); ++i) {
    if (fields[i].is_cells()) {
      clash = clash || !(covered & fields[i].cells()).empty();
      covered = covered | fields[i].cells();
    } else {
      numbers.push_back(fields[i].is_point() ? static_cast<Int>(model.board.place(fields[i].point()))
                                             : fields[i].number());
    }
  }
  std::ranges::sort(numbers);
  if (!clash && std::ranges::adjacent_find(numbers) == numbers.end()) return;
  for (std::size_t j = 1; j < variable.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const Value shared = fields[i].is_cells() ? Value(fields[i].cells() & fields[j].cells()) : fields[i];
      if (shared.is_cells() ? shared.cells().empty() : shared != fields[j]) continue;
      throw Fault(fmt::format("{} and {} both hold {}, but {} is distinct", element_name(model, variable, i),
                              element_name(model, variable, j), to_text(model, shared, variable.type), variable.name));
    }
  }
}

}  // namespace

std::size_t BitAllocator::bits(std::size_t count) {
  if (count == 0) return 0;
  auto word = std::ranges::find_if(used_, [&](std::size_t used) { return used + count <= 64; });
  if (word == used_.end()) word = used_.insert(word, 0);
  *word += count;
  return (64 * static_cast<std::size_t>(word - used_.begin())) + *word - count;
}

std::size_t BitAllocator::words(std::size_t count, std::size_t last) {
  used_.resize(used_.size() + count, 64);
  used_.back() = last;
  return 64 * (used_.size() - count);
}

void lay_out(Model& model) {
  BitAllocator allocator;
  const auto check_limit = [&](Place place) {
    if (allocator.words() > runtime::widest_key) throw Fault("a position is past the limit of 8 KiB", place);
  };
  for (Variable& variable : model.variables) {
    measure(model.board, variable);
    place_variable(variable, allocator);
    check_limit(variable.place);
  }
  if (model.is_game) model.mover_offset = allocator.bits(1);
  if (!model.variables.empty()) check_limit(model.variables.back().place);
  model.words = allocator.words();
}

void check_types(const Model& model, const Variable& variable, const Position& position) {
  const Value* fields = position.fields.data() + variable.first;
  for (std::size_t i = 0; i < variable.size(); ++i) {
    if (fields[i].is_point() && !model.board.contains(fields[i].point())) {
      throw Fault(fmt::format("{} is {}, which is off the board", element_name(model, variable, i),
                              cell_name(fields[i].point())));
    }
    const Range range = variable.ranges[i];
    if (fields[i].is_number() && (fields[i].number() < range.low || fields[i].number() > range.high)) {
      throw Fault(fmt::format("{} is {}, outside its type {}..{}", element_name(model, variable, i), fields[i].number(),
                              range.low, range.high));
    }
  }
  if (variable.distinct) check_distinct(model, variable, fields);
}

void pack(const Model& model, const Position& position, Word* key) {
  std::fill_n(key, model.words, 0);
  for (const Variable& variable : model.variables) {
    for (std::size_t i = 0; i < variable.size(); ++i) {
      const Value& field = position.fields[variable.first + i];
      const std::size_t offset = variable.offset_of(i);
      if (field.is_cells()) {
        for (std::size_t at = 0; at < field.cells().words(); ++at) {
          key[(offset / 64) + at] |= field.cells().word(at) << (offset % 64);
        }
      } else {
        const Word code = field.is_point() ? model.board.place(field.point())
                                           : static_cast<Word>(field.number()) - static_cast<Word>(variable.low);
        runtime::put_bits(key, offset, variable.bits, code);
      }
    }
  }
  if (position.mover != 0) runtime::put_bits(key, model.mover_offset, 1, 1);
}

Position unpack(const Model& model, const Word* key) {
  Position position;
  position.fields.reserve(model.start.fields.size());
  for (const Variable& variable : model.variables) {
    for (std::size_t i = 0; i < variable.size(); ++i) {
      const std::size_t offset = variable.offset_of(i);
      if (variable.type.is(Kind::cells)) {
        CellSet cells;
        for (std::size_t at = 0; at < variable.bits; at += 64) {
          cells.set_word(at / 64, runtime::get_bits(key, offset + at, std::min<std::size_t>(64, variable.bits - at)));
        }
        position.fields.emplace_back(std::move(cells));
      } else if (variable.type.is(Kind::cell)) {
        position.fields.emplace_back(model.board.point(runtime::get_bits(key, offset, variable.bits)));
      } else {
        const Word code = runtime::get_bits(key, offset, variable.bits);
        position.fields.emplace_back(static_cast<Int>(code + static_cast<Word>(variable.low)));
      }
    }
  }
  if (model.is_game) position.mover = static_cast<int>(runtime::get_bits(key, model.mover_offset, 1));
  return position;
}

}  // namespace ramify::rules
