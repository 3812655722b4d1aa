#include "ground/terms.hpp"

#include <algorithm>
#include <set>

namespace ramify::rules {

Term known(Value value) { return compound(Form::known, {}, {std::move(value)}); }

Term truth(bool holds) {
  static const Term yes = known(Int{1});
  static const Term no = known(Int{0});
  return holds ? yes : no;
}

Term compound(Form form, std::vector<Term> parts, std::vector<Value> values) {
  std::size_t depth = 0;
  for (const Term& part : parts) depth = std::max(depth, part->depth + 1);
  if (depth > 100) throw TooHard();  // Terms are read and freed by recursion.
  return std::make_shared<const TermNode>(TermNode{form, std::move(values), 0, std::move(parts), depth});
}

Cases::Cases(const Model& model, Allowance allowance) : model_(model), left_(allowance) {
  for (std::size_t slot = 0; slot < model.variables.size(); ++slot) {
    for (std::size_t element = 0; element < model.variables[slot].size(); ++element) {
      first_var_.push_back(vars_.size());
      position_.push_back(add_element(slot, element));
    }
  }
  const auto number = [](std::size_t code) { return Value(static_cast<Int>(code)); };
  position_.push_back(model.is_game ? add_var({GroundVariable::mover, 0, 0, model.mover_offset, 1, 0b11}, number)
                                    : truth(false));
}

Term Cases::add_var(GroundVariable var, const std::function<Value(std::size_t)>& value_of) {
  vars_.push_back(var);
  allowed_.push_back(var.codes);
  return own_terms_.emplace_back(tabulate(vars_.size() - 1, value_of));
}

Term Cases::add_element(std::size_t slot, std::size_t element) {
  const Variable& variable = model_.variables[slot];
  const Board& board = model_.board;
  GroundVariable var{slot, element, 0, variable.offset_of(element), variable.bits, {}};
  if (variable.type.is(Kind::cells)) {
    std::vector<Term> bits(board.places(), truth(false));
    for (const std::size_t place : board.cells().places()) {
      bits[place] = add_var({slot, element, place, var.offset + place, 1, 0b11},
                            [](std::size_t code) { return Value(static_cast<Int>(code)); });
    }
    return compound(Form::cells, std::move(bits));
  }
  if (variable.bits > 8) throw TooHard();
  if (variable.type.is(Kind::cell)) {
    for (const std::size_t place : board.cells().places()) var.codes.set(place);
    return add_var(var, [&](std::size_t code) { return Value(board.point(code)); });
  }
  const Range range = variable.ranges[element];
  for (Int code = range.low - variable.low; code <= range.high - variable.low; ++code)
    var.codes.set(static_cast<std::size_t>(code));
  return add_var(var, [&](std::size_t code) { return Value(variable.low + static_cast<Int>(code)); });
}

/// The splits are replayed from the start each time, and advanced like an odometer.
void Cases::each(const std::function<void()>& work) {
  std::vector<Split> splits;
  std::vector<Split>* const outer = std::exchange(splits_, &splits);
  const std::size_t outer_next = next_split_;
  const std::size_t mark = trail_.size();
  do {
    spend(1);
    next_split_ = 0;
    try {
      work();
    } catch (const Fault&) {
      const bool can_arise = is_possible();
      if (can_arise && notes_ == nullptr) throw TooHard();
      if (can_arise) notes_->faults.push_back(conditions());
      spend(100);
    }
    for (; !remembered_.empty() && remembered_.back().second > mark; remembered_.pop_back())
      recalled_.erase(remembered_.back().first);
    for (; trail_.size() > mark; trail_.pop_back()) allowed_[trail_.back().first] = trail_.back().second;
    while (!splits.empty() && ++splits.back().taken == splits.back().ways) splits.pop_back();
  } while (!splits.empty());
  splits_ = outer;
  next_split_ = outer_next;
}

std::size_t Cases::take_way(std::size_t ways) {
  if (next_split_ == splits_->size()) splits_->push_back({0, ways});
  return (*splits_)[next_split_++].taken;
}

void Cases::restrict_to(std::size_t var, const ValueSet& codes) {
  trail_.emplace_back(var, std::exchange(allowed_[var], codes));
}

/// The ways are taken in the order of their least codes.
Value Cases::settle_table(const TermNode& table) {
  if (table.ones) {
    const ValueSet allowed = allowed_[table.var];
    const ValueSet ones = allowed & *table.ones;
    if (ones.none() || ones == allowed) return Int{ones.any() ? 1 : 0};
    std::size_t least = 0;
    while (!allowed[least]) ++least;
    const bool is_one = ones[least] == (take_way(2) == 0);
    restrict_to(table.var, is_one ? ones : allowed ^ ones);
    return Int{is_one ? 1 : 0};
  }
  std::vector<std::pair<const Value*, ValueSet>> ways;
  for (std::size_t code = 0; code < table.values.size(); ++code) {
    if (!allowed_[table.var][code]) continue;
    auto way = std::ranges::find_if(ways, [&](const auto& other) { return *other.first == table.values[code]; });
    if (way == ways.end()) way = ways.insert(way, {&table.values[code], {}});
    way->second.set(code);
    spend(ways.size() / 8);
  }
  if (ways.size() == 1) return *ways[0].first;
  const auto& [value, codes] = ways[take_way(ways.size())];
  restrict_to(table.var, codes);
  return *value;
}

std::optional<Value> Cases::settle_count(const TermNode& sum) {
  constexpr std::ptrdiff_t fewest_parts = 13;
  if (notes_ == nullptr || std::ranges::count(sum.parts, Form::table, &TermNode::form) < fewest_parts)
    return std::nullopt;
  std::vector<Counted::Addend> addends;
  Int constant = 0;
  for (std::size_t i = 0; i < sum.parts.size(); ++i) {
    const TermNode& part = *sum.parts[i];
    if (part.form == Form::known) {
      constant += sum.values[i].number() * part.values[0].number();
    } else if (part.form == Form::table && part.ones && sum.values[i].number() == 1) {
      addends.push_back({part.var, *part.ones});
    } else {
      return std::nullopt;
    }
  }
  spend(addends.size() / 4);
  if (!count_) {
    notes_->addends = addends;
    count_ =
        add_var({GroundVariable::mover, 0, 0, 0, 8, ~ValueSet() >> (255 - std::min<std::size_t>(addends.size(), 255))},
                [](std::size_t code) { return Value(static_cast<Int>(code)); });
  }
  if (addends != notes_->addends) return std::nullopt;
  // One way for each number, as `settle_table` would find more slowly.
  const ValueSet allowed = allowed_[count_->var];
  std::size_t code = 0;
  for (std::size_t before = allowed.count() == 1 ? 0 : take_way(allowed.count()); before > 0 || !allowed[code]; ++code)
    before -= allowed[code] ? 1U : 0U;
  if (allowed.count() > 1) restrict_to(count_->var, ValueSet().set(code));
  return constant + static_cast<Int>(code);
}

Term Cases::recall(const Expr& expr) const {
  const auto found = recalled_.find(&expr);
  return found == recalled_.end() ? nullptr : found->second;
}

void Cases::remember(const Expr& expr, Term term) {
  recalled_[&expr] = std::move(term);
  remembered_.emplace_back(&expr, trail_.size());
}

Value Cases::settle(const Term& term) {
  spend(1);
  const std::vector<Term>& parts = term->parts;
  switch (term->form) {
    case Form::known:
      return term->values[0];
    case Form::table:
      return settle_table(*term);
    case Form::negation:
      return Int{settle(parts[0]).truth() ? 0 : 1};
    case Form::conjunction:
      return Int{std::ranges::all_of(parts, [&](const Term& part) { return settle(part).truth(); }) ? 1 : 0};
    case Form::sum: {
      if (std::optional<Value> count = settle_count(*term)) return *count;
      Int total = 0;
      for (std::size_t i = 0; i < parts.size(); ++i) total += term->values[i].number() * settle(parts[i]).number();
      return total;
    }
    case Form::cells: {
      CellSet cells;
      for (std::size_t place = 0; place < parts.size(); ++place) {
        if (settle(parts[place]).truth()) cells.insert(place);
      }
      return cells;
    }
    default: {
      std::vector<Value> items;
      items.reserve(parts.size());
      for (const Term& part : parts) items.push_back(settle(part));
      return items;
    }
  }
}

bool Cases::assume(const Term& term, bool wanted) {
  if (term->form == Form::negation) return assume(term->parts[0], !wanted);
  if (term->form == Form::conjunction && wanted) {
    return std::ranges::all_of(term->parts, [&](const Term& part) { return assume(part, true); });
  }
  if (!term->ones) return settle(term).truth() == wanted;
  spend(1);
  const ValueSet codes = allowed_[term->var] & (wanted ? *term->ones : ~*term->ones);
  if (codes.any() && codes != allowed_[term->var]) restrict_to(term->var, codes);
  return codes.any();
}

Range Cases::range_of(const TermNode& table) const {
  Range range{INT64_MAX, INT64_MIN};
  for (std::size_t code = 0; code < table.values.size(); ++code) {
    if (!allowed_[table.var][code]) continue;
    range.low = std::min(range.low, table.values[code].number());
    range.high = std::max(range.high, table.values[code].number());
  }
  return range;
}

bool Cases::narrow(const TermNode& table, const std::function<bool(Int)>& fits) {
  spend(1 + (table.values.size() / 8));
  ValueSet codes = allowed_[table.var];
  for (std::size_t code = 0; code < table.values.size(); ++code) {
    if (codes[code] && !fits(table.values[code].number())) codes.reset(code);
  }
  if (codes != allowed_[table.var]) restrict_to(table.var, codes);
  return codes.any();
}

/// Split one at a time, "sorted" would have a case for every rising prefix. So the orders first narrow one another.
bool Cases::impose(const std::vector<Order>& orders) {
  for (std::size_t narrowings = SIZE_MAX; narrowings != trail_.size();) {
    narrowings = trail_.size();
    for (const Order& order : orders) {
      const Int least = range_of(*order.low).low;
      const Int greatest = range_of(*order.high).high;
      if (!narrow(*order.low, [&](Int low) { return order.holds(low, greatest); })) return false;
      if (!narrow(*order.high, [&](Int high) { return order.holds(least, high); })) return false;
    }
  }
  return std::ranges::all_of(orders, [&](const Order& order) {
    const Int low = settle(order.low).number();
    return narrow(*order.high, [&](Int high) { return order.holds(low, high); });
  });
}

Term Cases::simplify(const Term& term) const {
  if (term->form != Form::table) return term;
  if (term->ones) {
    const ValueSet ones = allowed_[term->var] & *term->ones;
    return allowed_[term->var].any() && (ones.none() || ones == allowed_[term->var]) ? truth(ones.any()) : term;
  }
  const Value* only = nullptr;
  for (std::size_t code = 0; code < term->values.size(); ++code) {
    if (!allowed_[term->var][code]) continue;
    if (only != nullptr && *only != term->values[code]) return term;
    only = &term->values[code];
  }
  return only != nullptr ? known(*only) : term;
}

Term Cases::table_of(std::size_t var, const ValueSet& codes, const std::function<Value(std::size_t)>& value_of) {
  std::vector<Value> values(std::size_t{1} << vars_[var].bits);
  spend(values.size() / 2);
  std::optional<ValueSet> ones = ValueSet();
  for (std::size_t code = 0; code < values.size(); ++code) {
    if (!codes[code]) continue;
    const Value& value = values[code] = value_of(code);
    if (!value.is_number() || (value.number() != 0 && value.number() != 1)) ones.reset();
    if (ones) ones->set(code, value.truth());
  }
  return std::make_shared<const TermNode>(TermNode{Form::table, std::move(values), var, {}, 0, ones});
}

Term Cases::tabulate(std::size_t var, const std::function<Value(std::size_t)>& value_of) {
  return simplify(table_of(var, allowed_[var], value_of));
}

Term Cases::equate(const Term& term, const Value& value) {
  if (term->form != Form::table || own_terms_[term->var] != term || !value.is_number()) return nullptr;
  Term& equation = equations_[{term->var, value.number()}];
  if (!equation) {
    equation = table_of(term->var, vars_[term->var].codes,
                        [&](std::size_t code) { return Value(Int{term->values[code] == value ? 1 : 0}); });
  }
  return simplify(equation);
}

Term Cases::negate(const Term& term) {
  if (is_known(term)) return truth(!term->values[0].truth());
  if (term->form == Form::negation) return term->parts[0];
  if (term->form != Form::table) return compound(Form::negation, {term});
  return tabulate(term->var, [&](std::size_t code) { return Value(Int{term->values[code].truth() ? 0 : 1}); });
}

Term Cases::conjoin(const Term& a, const Term& b) const {
  const Term first = is_known(b) ? b : simplify(a);
  const Term second = is_known(b) ? a : simplify(b);
  if (is_known(first)) return first->values[0].truth() ? second : first;
  if (is_known(second)) return second->values[0].truth() ? first : second;
  return compound(Form::conjunction, {first, second});
}

std::optional<ValueSet> Cases::pinned(const Variable& variable) const {
  ValueSet codes;
  for (std::size_t element = 0; element < variable.size(); ++element) {
    const ValueSet& allowed = allowed_[first_var_[variable.first + element]];
    if (allowed.count() != 1) continue;
    if ((codes & allowed).any()) return std::nullopt;
    codes |= allowed;
  }
  return codes;
}

bool Cases::sets_overlap(std::size_t slot) const {
  std::set<std::size_t> taken;
  for (const auto& [var, before] : trail_) {
    const bool is_member = vars_[var].variable == slot && !allowed_[var][0];
    if (is_member && !taken.insert(vars_[var].place).second) return true;
  }
  return false;
}

bool Cases::is_possible() {
  for (std::size_t slot = 0; slot < model_.variables.size(); ++slot) {
    const Variable& variable = model_.variables[slot];
    if (!variable.distinct) continue;
    spend(1 + (variable.size() / 4));
    if (variable.type.is(Kind::cells)) {
      if (sets_overlap(slot)) return false;
      continue;
    }
    ValueSet available;
    for (std::size_t element = 0; element < variable.size(); ++element)
      available |= allowed_[first_var_[variable.first + element]];
    if (!pinned(variable) || available.count() < variable.size()) return false;
  }
  return true;
}

std::vector<Condition> Cases::conditions() const {
  std::vector<std::size_t> narrowed;
  narrowed.reserve(trail_.size());
  for (const auto& [var, before] : trail_) narrowed.push_back(var);
  std::ranges::sort(narrowed);
  narrowed.erase(std::ranges::unique(narrowed).begin(), narrowed.end());
  std::vector<Condition> found;
  std::map<std::size_t, ValueSet> taken;  // By variable.
  for (const std::size_t var : narrowed) {
    ValueSet implied;
    const std::size_t slot = vars_[var].variable;
    if (slot != GroundVariable::mover && model_.variables[slot].distinct && allowed_[var].count() > 1) {
      const Variable& variable = model_.variables[slot];
      const auto [codes, fresh] = taken.try_emplace(slot);
      if (fresh && !variable.type.is(Kind::cells)) codes->second = pinned(variable).value_or(0);
      implied = codes->second;
    }
    if ((vars_[var].codes & ~implied & ~allowed_[var]).any()) found.push_back({var, allowed_[var]});
  }
  return found;
}

}  // namespace ramify::rules
