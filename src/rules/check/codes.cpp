#include "rules/check/codes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace ramify::rules {
namespace {

constexpr const char* type_forms =
    "a type is LOW..HIGH, bool, an enum, a record, cell, cells, direction, list(TYPE, N), or a constant list or set";

const Enumeration::Field& field_named(const Model& model, Type type, const Node& name) {
  const Enumeration& record = model.enumerations[type.enumeration];
  std::vector<std::string> known;
  for (const Enumeration::Field& field : record.fields) {
    if (field.name == name.text) return field;
    known.push_back(field.name);
  }
  const std::string hint = did_you_mean(name.text, known);
  throw Fault(fmt::format("{} has no field {}{}", record.name, quote(name.text),
                          hint.empty() ? "; it has " + join(known, ", ") : hint),
              name.place);
}

std::size_t count_fields(const Model& model, const Enumeration& record) {
  std::size_t count = record.fields.size();
  for (const Enumeration::Field& field : record.fields) {
    if (field.domain.type.kind == Kind::enumeration)
      count += count_fields(model, model.enumerations[field.domain.type.enumeration]);
  }
  return count;
}

/// A record's weights differ between levels if any of its fields does.
bool varies(const Model& model, Type type) {
  return std::ranges::any_of(model.enumerations[type.enumeration].fields,
                             [](const Enumeration::Field& field) { return field.domain.from_level; });
}

Expr digit_of(ExpressionChecker& checker, Expr record, const Enumeration::Field& field) {
  const bool from_level = varies(checker.model(), record.type);
  const bool is_first = &field == checker.model().enumerations[record.type.enumeration].fields.data();
  const auto by = [&](Op op, Int number) {
    const Place place = record.place;
    record = checker.build(op, {}, std::move(record), ExpressionChecker::integer(number, place, from_level));
  };
  record.type = {};
  if (field.weight > 1) by(Op::divide, field.weight);
  if (!is_first) by(Op::modulo, field.domain.size());
  return record;
}

}  // namespace

Expr type_values(ExpressionChecker& checker, const Node& type) {
  const Model& model = checker.model();
  const Global* global = checker.scope().global(type.text);
  if (type.kind != Node::Kind::name || (global != nullptr && global->role == Global::Role::enumeration))
    return checker.listed(checker.check(type));
  if (type.text == "bool") return ExpressionChecker::constant(Range{0, 1}, boolean_type.list(), type.place);
  if (type.text == "cells")
    throw Fault("a set of cells cannot be a field or an item; use an array of sets", type.place);
  if (type.text == "cell") {
    checker.need_board(type.place);
    return ExpressionChecker::constant(model.board.cells(), cells_type, type.place, model.board_from_level);
  }
  if (global == nullptr && type.text == "direction")
    return checker.build(Op::join, direction_type.list(), checker.directions(true, type.place),
                         checker.directions(false, type.place));
  std::vector<std::string> known{"bool", "cell", "cells", "direction", "players", "orthogonal", "diagonal", "board"};
  if (global != nullptr || checker.scope().local(type.text) != nullptr || std::ranges::count(known, type.text) > 0)
    return checker.listed(checker.check(type));
  for (const Enumeration& enumeration : model.enumerations) known.push_back(enumeration.name);
  const std::string hint = did_you_mean(type.text, known);
  throw Fault(fmt::format("unknown type {}{}", quote(type.text), hint.empty() ? fmt::format("; {}", type_forms) : hint),
              type.place);
}

Domain domain_of(ExpressionChecker& checker, const Expr& values) {
  if (!values.type.is_list() && !values.type.is(Kind::cells)) throw Fault(type_forms, values.place);
  Domain domain{values.type.item(), checker.constant_value(values, "a type"), values.from_level};
  if (domain.size() == 0) {
    const Range range = domain.values.is_range() ? domain.values.range() : Range{};
    throw Fault(domain.values.is_range() ? fmt::format("the type {}..{} holds no value", range.low, range.high)
                                         : "this type holds no value",
                values.place);
  }
  if (domain.values.is_range()) return domain;
  if (values.lowest_local != SIZE_MAX) throw Fault("only a range may depend on the array's index", values.place);
  if (values.type.is_list() && checker.library().call("unique", values.place, {values}).value.size() != domain.size())
    throw Fault("this type lists a value twice", values.place);
  return domain;
}

Expr values_of(const Domain& domain, Place place) {
  return ExpressionChecker::constant(domain.values, domain.values.is_cells() ? cells_type : domain.type.list(), place,
                                     domain.from_level);
}

Expr encode(ExpressionChecker& checker, const Domain& domain, Expr value) {
  const Place place = value.place;
  if (!domain.values.is_range() || domain.type.is_number())
    return checker.make(Op::locate, {}, place, operands(values_of(domain, place), std::move(value)), sought_in_type);
  if (domain.type.is(Kind::boolean)) {
    return checker.build(Op::choose, {}, std::move(value), ExpressionChecker::integer(1, place),
                         ExpressionChecker::integer(0, place));
  }
  value.type = {};
  return value;
}

Expr decode(ExpressionChecker& checker, const Domain& domain, Expr code) {
  const Place place = code.place;
  if (!domain.values.is_range()) {
    Expr items = ExpressionChecker::constant(items_of(checker.model().board, domain.values), domain.type.list(), place,
                                             domain.from_level);
    return checker.build(Op::item, domain.type, std::move(items), std::move(code));
  }
  if (domain.type.is(Kind::boolean))
    return checker.build(Op::equal, boolean_type, std::move(code), ExpressionChecker::integer(1, place));
  const Int low = domain.values.range().low;
  Expr value = low == 0 ? std::move(code)
                        : checker.plus(std::move(code), ExpressionChecker::integer(low, place, domain.from_level));
  value.type = domain.type;
  return value;
}

void check_record(ExpressionChecker& checker, const Node& declaration) {
  Enumeration record{declaration.parts[0].text, {}, {}};
  Int size = 1;
  for (const Node& field : std::span(declaration.parts).subspan(1)) {
    if (std::ranges::count(record.fields, field.text, &Enumeration::Field::name) > 0)
      throw Fault(quote(field.text) + " is already a field", field.place);
    Domain domain = domain_of(checker, type_values(checker, field.parts[0]));
    if (domain.size() > (Int{1} << 62) / size) throw Fault("a record is past the limit of 62 bits", field.place);
    size *= domain.size();
    for (Enumeration::Field& earlier : record.fields) earlier.weight *= domain.size();
    record.fields.push_back({field.text, std::move(domain)});
    if (count_fields(checker.model(), record) > 200)
      throw Fault("a record is past the limit of 200 fields, with those of its fields", field.place);
  }
  std::vector<Enumeration>& all = checker.model().enumerations;
  checker.scope().declare(declaration.parts[0], {Global::Role::enumeration, all.size()});
  all.push_back(std::move(record));
}

bool is_record(const Model& model, Type type) {
  return type.is(Kind::enumeration) && !model.enumerations[type.enumeration].fields.empty();
}

Expr make_record(ExpressionChecker& checker, const Node& call, std::size_t enumeration) {
  const Type type{Kind::enumeration, 0, enumeration};
  const std::vector<Enumeration::Field>& fields = checker.model().enumerations[enumeration].fields;
  need_arguments(call, fields.size());
  Expr record = ExpressionChecker::integer(0, call.place);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    Expr value = checker.check(call.parts[i + 1], fields[i].domain.type, "the field " + fields[i].name);
    record = checker.plus(std::move(record), checker.times(encode(checker, fields[i].domain, std::move(value)),
                                                           fields[i].weight, varies(checker.model(), type)));
  }
  record.type = type;
  record.place = call.place;
  return record;
}

Expr read_field(ExpressionChecker& checker, Expr record, const Node& field) {
  const Enumeration::Field& named = field_named(checker.model(), record.type, field);
  Expr value = decode(checker, named.domain, digit_of(checker, std::move(record), named));
  value.place = field.place;
  return value;
}

Expr with_field(ExpressionChecker& checker, Expr record, const Node& field, Expr value) {
  const Type type = record.type;
  const Enumeration::Field& named = field_named(checker.model(), type, field);
  Expr change = checker.build(Op::subtract, {}, encode(checker, named.domain, std::move(value)),
                              digit_of(checker, checker.copy(record), named));
  record.type = {};
  return checker.build(Op::add, type, std::move(record),
                       checker.times(std::move(change), named.weight, varies(checker.model(), type)));
}

}  // namespace ramify::rules
