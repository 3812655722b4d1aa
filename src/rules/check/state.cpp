// Checks a `state` declaration, lays it out as a flat array, and works out its start value.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "rules/check/check.hpp"
#include "rules/check/codes.hpp"
#include "rules/model/packing.hpp"
#include "rules/runtime/fold.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr Int most_elements = 4096;

void limit_elements(Int count, Place place) {
  if (count > most_elements) throw Fault("an array this long is past the limit of 4,096 elements", place);
}

/// Consecutive numbers become a range, in which an index is found by subtraction.
Value array_domain(ExpressionChecker& checker, const Expr& each) {
  if (each.lowest_local != SIZE_MAX)
    throw Fault("an array's indices cannot depend on one another; for rows that differ, use list(TYPE, N)", each.place);
  Value domain = checker.constant_value(each.args[0], "an array's indices");
  if (domain.is_cells()) return domain;
  limit_elements(domain.size(), each.place);
  for (Int j = 1; j < domain.size() && !domain.is_range(); ++j) {
    for (Int i = 0; i < j; ++i) {
      if (domain[i] != domain[j]) continue;
      throw Fault(fmt::format("the index {} is listed twice", to_text(checker.model(), domain[i], each.type)),
                  each.place);
    }
  }
  if (domain.size() == 0 || !domain[0].is_number()) return domain;
  const Int low = domain[0].number();
  const Value range = low < INT64_MAX - most_elements ? Value(Range{low, low + domain.size() - 1}) : domain;
  return range == domain ? range : domain;
}

/// A list's length and items, and as many more elements as make them fill whole words alike.
std::size_t padded_size(Int capacity, Int codes) {
  const auto size = static_cast<std::size_t>(capacity) + 1;
  const auto bits = static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(std::max(capacity, codes - 1))));
  const std::size_t per_word = 64 / std::max<std::size_t>(1, bits);
  const std::size_t words = (size + per_word - 1) / per_word;
  return (size + words - 1) / words * words;
}

class StateChecker {
 public:
  explicit StateChecker(ExpressionChecker& checker) : checker_(checker), model_(checker.model()) {}

  void check(const Node& declaration) && {
    const Node& name = declaration.parts[0];
    const Node& type = declaration.parts[2];
    variable_.name = name.text;
    variable_.place = name.place;
    variable_.first = model_.start.fields.size();
    variable_.is_array = !declaration.parts[1].parts.empty();
    variable_.distinct = type.kind == Node::Kind::unary && type.text == "distinct";
    if (variable_.distinct && !variable_.is_array) throw Fault("only an array can be distinct", type.place);
    bind_indices(declaration.parts[1].parts);
    check_type(variable_.distinct ? type.parts[0] : type);
    flatten();
    for_each_element(0, [&] { add_ranges(); });
    const Expr start = checker_.check(declaration.parts[3], declared_.capacity ? declared_.type.list() : declared_.type,
                                      "the start of " + name.text);
    try {
      for_each_element(0, [&] { add_start(start); });
    } catch (Fault& fault) {
      if (!fault.place) fault.place = start.place;
      throw;
    }
    checker_.scope().drop_to(0);
    if (model_.start.fields.size() > 16 * most_elements)
      throw Fault("a position is past the limit of 8 KiB", name.place);
    try {
      check_types(model_, variable_, model_.start);
    } catch (const Fault& fault) {
      throw Fault(fmt::format("at the start, {}", fault.what()), start.place);
    }
    checker_.scope().declare(name, {Global::Role::variable, model_.variables.size()});
    model_.variables.push_back(std::move(variable_));
  }

 private:
  void bind_indices(const std::vector<Node>& bindings) {
    for (const Node& binding : bindings) {
      const Expr each = checker_.bind(binding);
      declared_.indices.push_back({each.type, array_domain(checker_, each), each.from_level});
      variable_.from_level = variable_.from_level || each.from_level;
      limit_elements(static_cast<Int>(declared_.stride(0)), each.place);
    }
  }

  template <class Visit>
  void for_each_element(std::size_t given, const Visit& visit) {
    if (given == declared_.indices.size()) {
      visit();
      return;
    }
    for (const Value& index : items_of(model_.board, declared_.indices[given].values)) {
      checker_.evaluator().local(given) = index;
      for_each_element(given + 1, visit);
    }
  }

  bool is_built_in(const Node& name, std::string_view word, Global::Role hidden_by) const {
    const Global* global = checker_.scope().global(name.text);
    return name.kind == Node::Kind::name && name.text == word && (global == nullptr || global->role != hidden_by);
  }

  void check_type(const Node& type) {
    if (type.kind == Node::Kind::call && is_built_in(type.parts[0], "list", Global::Role::function)) {
      check_list_type(type);
    } else if (is_built_in(type, "cell", Global::Role::enumeration) ||
               is_built_in(type, "cells", Global::Role::enumeration)) {
      if (model_.board.places() == 0) throw Fault("cells need a board: declare one above this line", type.place);
      declared_.type = {type.text == "cell" ? Kind::cell : Kind::cells};
      variable_.from_level = variable_.from_level || model_.board_from_level;
    } else {
      const Expr& values = range_.emplace(type_values(checker_, type));
      declared_.type = values.type.item();
      variable_.from_level = variable_.from_level || values.from_level;
      if (values.is_constant() && !values.value.is_range()) declared_.codes = domain_of(checker_, values);
    }
  }

  void check_list_type(const Node& type) {
    if (type.parts.size() != 3) throw Fault("a list's type is list(TYPE, N), for at most N items", type.place);
    if (variable_.distinct) throw Fault("an array of lists cannot be distinct", type.place);
    const Expr values = type_values(checker_, type.parts[1]);
    const Expr most = checker_.check(type.parts[2], {}, "the most items");
    if (std::min(values.lowest_local, most.lowest_local) != SIZE_MAX)
      throw Fault("a list's type cannot depend on the array's index", type.place);
    const Domain& codes = declared_.codes.emplace(domain_of(checker_, values));
    const Int capacity = declared_.capacity.emplace(checker_.constant_value(most, "the most items").number());
    if (capacity < 0) throw Fault(fmt::format("a list cannot hold {} items", capacity), most.place);
    limit_elements(capacity, most.place);
    declared_.type = codes.type;
    declared_.list_size = padded_size(capacity, codes.size());
    limit_elements(static_cast<Int>(declared_.stride(0)), most.place);
    variable_.from_level = variable_.from_level || values.from_level || most.from_level;
  }

  void flatten() {
    variable_.type = declared_.codes ? integer_type : declared_.type;
    variable_.is_array = variable_.is_array || declared_.capacity;
    variable_.domain = Range{0, static_cast<Int>(declared_.stride(0)) - 1};
    if (declared_.indices.size() != 1 || declared_.capacity) return;
    variable_.index_type = declared_.indices[0].type;
    variable_.domain = declared_.indices[0].values;
  }

  void add_ranges() {
    std::vector<Range>& ranges = variable_.ranges;
    if (declared_.codes) {
      if (declared_.capacity) ranges.push_back({0, *declared_.capacity});
      ranges.insert(ranges.end(), declared_.list_size - (declared_.capacity ? 1 : 0), {0, declared_.codes->size() - 1});
    } else {
      ranges.push_back(range_ ? domain_of(checker_, *range_).values.range() : Range{});
    }
  }

  void add_start(const Expr& start) {
    std::vector<Value>& fields = model_.start.fields;
    const Value value = checker_.evaluator().evaluate(start);
    const auto add = [&](const Value& item) {
      const Expr held = ExpressionChecker::constant(item, declared_.type, start.place);
      fields.push_back(declared_.codes ? checker_.evaluator().evaluate(encode(checker_, *declared_.codes, held))
                                       : item);
    };
    if (!declared_.capacity) {
      add(value);
      return;
    }
    if (value.size() > *declared_.capacity) {
      throw Fault(fmt::format("at the start, {} has {}, but holds at most {}",
                              element_name(model_, variable_, fields.size() - variable_.first),
                              counted(static_cast<std::uint64_t>(value.size()), "item"), *declared_.capacity));
    }
    const std::size_t end = fields.size() + declared_.list_size;
    fields.emplace_back(value.size());
    for (Int at = 0; at < value.size(); ++at) add(value[at]);
    fields.resize(end, Int{0});
  }

  ExpressionChecker& checker_;
  Model& model_;
  Variable variable_;
  Declared& declared_ = variable_.declared;
  std::optional<Expr> range_;  ///< Of the types that hold numbers. It may read the indices.
};

}  // namespace

void check_state(ExpressionChecker& checker, const Node& declaration) { StateChecker(checker).check(declaration); }

}  // namespace ramify::rules
