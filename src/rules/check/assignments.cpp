#include "rules/check/assignments.hpp"

#include <fmt/format.h>

#include "rules/check/codes.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

Statement assignment(Expr into, Expr value, Place place) {
  return {Statement::Verb::assign, place, operands(std::move(into), std::move(value)), {}};
}

}  // namespace

void AssignmentChecker::let(const Node& line, Block& block) {
  Expr value = checker_.check(line.parts[1]);
  if (next_let_ == let_types_.size()) let_types_.push_back(value.type);
  Type& type = let_types_[next_let_];
  type = unify(type, value.type).value_or(value.type);
  const std::size_t slot = scope_.bind({line.parts[0].text, type, next_let_++});
  block.push_back({Statement::Verb::let,
                   line.place,
                   operands(checker_.make(Op::local, type, line.parts[0].place, {}, slot), std::move(value)),
                   {}});
}

Expr AssignmentChecker::keep(Expr value, Block& block) {
  if (value.is_constant()) return value;
  Expr local = checker_.make(Op::local, value.type, value.place, {}, scope_.bind({"", value.type}));
  block.push_back({Statement::Verb::let, local.place, operands(local, std::move(value)), {}});
  return local;
}

AssignmentChecker::Target AssignmentChecker::target(const Node& node) {
  Target found{&node, &node, std::nullopt, {}};
  for (; found.root->kind == Node::Kind::field; found.root = found.root->parts.data())
    found.fields.insert(found.fields.begin(), found.root);
  const Node& root = *found.root;
  if (part_named(checker_, root)) {
    found.location = location_of(checker_, root);
    if (!found.location->is_array()) return found;
    throw Fault(fmt::format("{0} is an array; assign to one element, as in {0}[i]",
                            text_of(checker_.model().source, root.place)),
                root.place);
  }
  checker_.check(node);
  const Node& name = root.kind == Node::Kind::index ? root.parts[0] : root;
  const Local* local = name.kind == Node::Kind::name ? scope_.local(name.text) : nullptr;
  if (local != nullptr && root.kind == Node::Kind::index) {
    throw Fault(fmt::format("an element of the local list {} cannot be assigned to; make a new list", name.text),
                node.place);
  }
  if (local != nullptr && local->let) return found;
  throw Fault("only a state variable, an element of a state array, or a name from 'let' can be assigned to",
              node.place);
}

void AssignmentChecker::pin(Target& target, Block& block) {
  if (target.location) target.location->first = keep(std::move(target.location->first), block);
}

Expr AssignmentChecker::load_root(const Target& target) {
  return target.location ? load(checker_, *target.location) : checker_.check(*target.root);
}

Expr AssignmentChecker::load_whole(const Target& target) {
  Expr value = load_root(target);
  for (const Node* field : target.fields) {
    if (!is_record(checker_.model(), value.type))
      throw Fault("only a record's field can be assigned to; move a cell with '+= east' and the like", field->place);
    value = read_field(checker_, std::move(value), *field);
  }
  return value;
}

Expr AssignmentChecker::replaced(Expr record, std::span<const Node* const> fields, Expr value) {
  if (fields.empty()) return value;
  Expr inner = replaced(read_field(checker_, checker_.copy(record), *fields[0]), fields.subspan(1), std::move(value));
  return with_field(checker_, std::move(record), *fields[0], std::move(inner));
}

void AssignmentChecker::accept(const Target& target, Type held, const Expr& value) {
  const Type type = unify(held, value.type).value_or(held);
  if (!unify(held, value.type))
    checker_.require(value, held, fmt::format("a value for {}", text_of(checker_.model().source, target.whole->place)));
  if (target.location || !target.fields.empty() || type == held) return;
  Local& local = *scope_.local(target.root->text);
  local.type = let_types_[local.let.value_or(0)] = type;
  widened_ = true;
}

void AssignmentChecker::store(const Target& target, Expr value, Place place, Block& block) {
  if (!target.fields.empty()) value = replaced(load_root(target), target.fields, std::move(value));
  if (!target.location) {
    block.push_back(assignment(load_root(target), std::move(value), place));
  } else if (const Location& location = *target.location; location.is_list()) {
    store_list(location, std::move(value), place, block);
  } else {
    const std::optional<Domain>& codes = location.variable->declared.codes;
    block.push_back(assignment(element_at(checker_, location, ExpressionChecker::integer(0, place)),
                               codes ? encode(checker_, *codes, std::move(value)) : std::move(value), place));
  }
}

/// The list must be pinned.
void AssignmentChecker::store_list(const Location& list, Expr value, Place place, Block& block) {
  const Declared& declared = list.variable->declared;
  const Int capacity = declared.capacity.value_or(0);
  const auto number = [&](Int n) { return ExpressionChecker::integer(n, place); };
  const auto sized = [&](Int n) { return ExpressionChecker::integer(n, place, list.variable->from_level); };
  if (value.type.kind == Kind::unknown) value.type = declared.type.list();
  const Expr items = keep(std::move(value), block);
  const Expr length = checker_.length(items);
  block.push_back(assignment(
      length_at(checker_, list),
      checker_.ensure(checker_.build(Op::less, boolean_type, length, sized(capacity + 1)), length,
                      fmt::format("this is too long: a list in {} holds at most {}", list.variable->name, capacity),
                      place),
      place));

  Statement loop{
      Statement::Verb::loop,
      place,
      operands(checker_.each(checker_.build(Op::range, integer_type.list(), number(0), sized(capacity - 1)), "")),
      {{}}};
  const Expr at = checker_.make(Op::local, {}, place, {}, loop.args[0].slot);
  Expr code = encode(checker_, declared.codes.value_or(Domain{}), checker_.build(Op::item, declared.type, items, at));
  loop.bodies[0].push_back(assignment(
      element_at(checker_, list, checker_.plus(at, number(1))),
      checker_.build(Op::choose, {}, checker_.build(Op::less, boolean_type, at, length), std::move(code), number(0)),
      place));
  scope_.drop_to(at.slot);
  block.push_back(std::move(loop));
}

void AssignmentChecker::assign(const Node& line, Block& block) {
  Target into = target(line.parts[0]);
  if (into.location && into.location->is_list()) pin(into, block);
  Expr old = load_whole(into);
  const Type held = old.type;
  Expr value = checker_.check(line.parts[1]);
  if (line.text != "=") {
    const Node sign{Node::Kind::name, line.text.substr(0, line.text.size() - 1), line.place, {}};
    value = checker_.binary(sign, std::move(old), std::move(value));
  }
  accept(into, held, value);
  store(into, std::move(value), {line.parts[0].place.begin, line.parts[1].place.end}, block);
}

void AssignmentChecker::swap(const Node& line, Block& block) {
  const Place place{line.place.begin, line.parts[1].place.end};
  const auto is_plain = [&](const Node& node) {
    const auto part = part_named(checker_, node);
    return node.kind != Node::Kind::field && (!part || !part->variable->declared.codes);
  };
  const bool plain = is_plain(line.parts[0]) && is_plain(line.parts[1]);
  Target first = target(line.parts[0]);
  if (!plain) pin(first, block);
  Target second = target(line.parts[1]);
  if (!plain) pin(second, block);
  Expr one = plain ? load_whole(first) : keep(load_whole(first), block);
  Expr other = plain ? load_whole(second) : keep(load_whole(second), block);
  accept(first, one.type, other);
  accept(second, other.type, one);
  if (plain) {
    block.push_back({Statement::Verb::swap, place, operands(std::move(one), std::move(other)), {}});
  } else {
    store(first, std::move(other), place, block);
    store(second, std::move(one), place, block);
  }
}

void AssignmentChecker::call_method(const Node& call, Block& block) {
  const Place place = call.place;
  const bool appends = call.text == "append";
  if (!appends && call.text != "pop")
    throw Fault(fmt::format("a list has no method {}, only 'append' and 'pop'; assign it a new list", quote(call.text)),
                place);
  if (call.parts.size() != (appends ? 2 : 1))
    throw Fault(appends ? "append takes one item" : "pop takes no argument: it drops the last item", place);
  if (const auto part = part_named(checker_, call.parts[0]); !part || !part->is_list()) {
    checker_.check(call.parts[0]);
    throw Fault(
        fmt::format(
            "only state of the type list(TYPE, N) has {}; for a local list, write 'x += [item]' or 'x = x[:-1]'",
            quote(call.text)),
        place);
  }
  Target whole = target(call.parts[0]);
  pin(whole, block);
  const Location list = whole.location.value_or(Location{});
  const Declared& declared = list.variable->declared;
  const auto number = [&](Int n) { return ExpressionChecker::integer(n, place); };
  const Expr length = length_at(checker_, list);
  if (appends) {
    Expr item = checker_.check(call.parts[1], declared.type, "an item of " + list.variable->name);
    const Int capacity = declared.capacity.value_or(0);
    Expr has_room = checker_.build(Op::less, boolean_type, length,
                                   ExpressionChecker::integer(capacity, place, list.variable->from_level));
    Expr at = checker_.ensure(std::move(has_room), checker_.plus(length, number(1)),
                              fmt::format("this list is full: it holds at most {}", capacity), place);
    block.push_back(assignment(element_at(checker_, list, std::move(at)),
                               encode(checker_, declared.codes.value_or(Domain{}), std::move(item)), place));
  } else {
    block.push_back(assignment(element_at(checker_, last_at(checker_, list, place), number(0)), number(0), place));
  }
  block.push_back(assignment(length, checker_.build(appends ? Op::add : Op::subtract, {}, length, number(1)), place));
}

}  // namespace ramify::rules
