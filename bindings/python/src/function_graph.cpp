#include "function_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "draw/lettering.hpp"

namespace ramify::python {
namespace {

constexpr std::size_t most_numbered = std::numeric_limits<Id>::max() - 1;
constexpr std::size_t most_moves_a_position = (1U << 30) - 1;
/// The look-ups of so many moves overlap.
constexpr std::size_t moves_a_batch = 32;
constexpr Score largest_score = Score{1} << 40;

nb::object checked(PyObject* result) {
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

nb::object call_on(nb::handle function, nb::handle position) {
  return checked(PyObject_CallOneArg(function.ptr(), position.ptr()));
}

bool truth_of(nb::handle value) {
  const int truth = PyObject_IsTrue(value.ptr());
  if (truth < 0) throw nb::python_error();
  return truth != 0;
}

std::string shown(nb::handle value) { return figure::shortened(nb::cast<std::string>(nb::repr(value)), 80); }

std::string complaint(std::string_view function, nb::handle position, nb::handle given, std::string_view cause) {
  return fmt::format("{}({}) gave {}: {}", function, shown(position), shown(given), cause);
}

/// None if it is no number.
std::optional<double> real_number(nb::handle value) {
  if (PyNumber_Check(value.ptr()) == 0) return std::nullopt;
  const double number = PyFloat_AsDouble(value.ptr());
  if (number == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  return std::isnan(number) ? std::nullopt : std::optional(number);
}

/// None unless it is a whole number of 64 bits, of any numeric type.
std::optional<std::int64_t> whole_number(nb::handle value) {
  nb::object integer;
  if (PyIndex_Check(value.ptr()) != 0) {
    integer = checked(PyNumber_Index(value.ptr()));
  } else if (const auto real = real_number(value); real && std::isfinite(*real)) {
    integer = checked(PyNumber_Long(value.ptr()));
    if (!integer.equal(value)) return std::nullopt;
  } else {
    return std::nullopt;
  }
  int overflow = 0;
  const std::int64_t number = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
  return overflow == 0 ? std::optional(number) : std::nullopt;
}

/// The low bits come first, so that neighbouring numbers share the cache, and the others then come into play.
class Probe {
 public:
  Probe(std::uint32_t hash, std::size_t slots) : mask_(slots - 1), at_(hash & mask_), rest_(hash) {}

  std::size_t at() const { return at_; }
  void advance() { at_ = ((5 * at_) + (rest_ >>= 5) + 1) & mask_; }

 private:
  std::size_t mask_;
  std::size_t at_;
  std::uint32_t rest_;
};

}  // namespace

FunctionGraph::Held::~Held() {
  for (const Node& node : nodes) Py_DECREF(node.position);
  for (const nb::handle label : labels) label.dec_ref();
}

FunctionGraph::FunctionGraph(const Functions& functions, Keep keep, Allowance& allowance)
    : functions_(functions),
      keep_(keep),
      allowance_(allowance),
      held_{detail::Buffer<Node>(allowance.meter()), detail::Buffer<nb::handle>(allowance.meter())},
      slots_(allowance.meter(), 64),
      values_(allowance.meter()),
      targets_(allowance.meter()),
      extras_(allowance.meter()) {
  number(functions.start, hash_of(functions.start, std::nullopt));
  if (!is_over(start)) moves(start);
}

std::uint32_t FunctionGraph::hash_of(nb::handle position, std::optional<Id> parent) const {
  const Py_hash_t hash = PyObject_Hash(position.ptr());
  if (hash == -1) {
    nb::python_error error;
    // With a traceback, it comes from the user's own __hash__.
    if (!error.matches(PyExc_TypeError) || error.traceback().is_valid()) throw std::move(error);
    const std::string cause = fmt::format("a position must be hashable, as a tuple or a frozenset is ({})",
                                          nb::cast<std::string>(nb::str(error.value())));
    throw nb::type_error((parent ? complaint("moves", this->position(*parent), position, cause)
                                 : fmt::format("the start is {}: {}", shown(position), cause))
                             .c_str());
  }
  const auto bits = static_cast<std::uint64_t>(hash);
  return static_cast<std::uint32_t>(bits + (((bits >> 32) * 0x9e3779b97f4a7c15) >> 32));
}

Id FunctionGraph::number(nb::handle position, std::uint32_t hash) {
  Probe probe(hash, slots_.size());
  for (; slots_[probe.at()].id_plus_one != 0; probe.advance()) {
    const Slot slot = slots_[probe.at()];
    if (slot.hash != hash) continue;
    const int equal = PyObject_RichCompareBool(nodes_[slot.id_plus_one - 1].position, position.ptr(), Py_EQ);
    if (equal < 0) throw nb::python_error();
    if (equal != 0) return slot.id_plus_one - 1;
  }
  const auto id = static_cast<Id>(nodes_.size());
  add(position);
  slots_[probe.at()] = {hash, id + 1};
  if (3 * nodes_.size() > 2 * slots_.size()) grow();
  return id;
}

void FunctionGraph::add(nb::handle position) {
  if (nodes_.size() == most_numbered) throw detail::Stopped(detail::Limit::memory);
  Outcome outcome;
  if (!functions_.ending.is_none()) {
    const nb::object given = call_on(functions_.ending, position);
    outcome = functions_.is_game ? read_outcome(given, position) : Outcome{truth_of(given), 0};
  }
  if (functions_.is_game || !functions_.heuristic.is_none()) values_.resize(nodes_.size() + 1);
  if (functions_.is_game) values_.back() = outcome.score;
  nodes_.push_back({position.ptr(), 0, 0, functions_.is_game && outcome.over, outcome.over});
  position.inc_ref();
  has_met_ending_ = has_met_ending_ || outcome.over;
}

void FunctionGraph::grow() {
  detail::Buffer<Slot> old(allowance_.meter(), 2 * slots_.size());
  std::swap(old, slots_);
  for (const Slot& slot : old) {
    if (slot.id_plus_one == 0) continue;
    Probe probe(slot.hash, slots_.size());
    while (slots_[probe.at()].id_plus_one != 0) probe.advance();
    slots_[probe.at()] = slot;
  }
}

Outcome FunctionGraph::read_outcome(nb::handle given, nb::handle position) const {
  if (given.is_none()) return ongoing;
  if (nb::isinstance<nb::str>(given)) {
    for (const auto& [name, outcome] : {std::pair("win", win), std::pair("loss", loss), std::pair("draw", draw)}) {
      if (PyUnicode_CompareWithASCIIString(given.ptr(), name) == 0) return outcome;
    }
  }
  // True and False could mean that the game is over or goes on, as well as that it is won or lost.
  const auto score = PyBool_Check(given.ptr()) ? std::nullopt : whole_number(given);
  if (!score) {
    throw nb::type_error(complaint("outcome", position, given,
                                   "it must give None, or the mover's 'win', 'loss', 'draw' or whole-number margin")
                             .c_str());
  }
  const Score most = functions_.is_scored ? largest_score : 1;
  if (*score < -most || *score > most) {
    throw InputError(
        complaint("outcome", position, given,
                  functions_.is_scored ? "a margin is at most 2**40 either way" : "a margin needs scored=True"));
  }
  return margin(*score);
}

Cost FunctionGraph::estimate(Id id) {
  if (values_[id] == 0) {
    allowance_.poll();
    const nb::object given = call_on(functions_.heuristic, position(id));
    const auto number = real_number(given);
    if (!number) throw nb::type_error(complaint("heuristic", position(id), given, "it must give a number").c_str());
    // Rounding down keeps it admissible. Past 2**53, a double may have rounded up.
    values_[id] = std::isinf(*number) && *number > 0 ? -1 : 1 + static_cast<Cost>(std::clamp(*number, 0.0, 0x1p53));
  }
  return values_[id] < 0 ? hopeless : values_[id] - 1;
}

/// `again` in a game, and the cost in a puzzle. A count, which has no goal, needs neither.
Cost FunctionGraph::read_extra(nb::handle move, Id from) {
  const bool is_given = PyTuple_GET_SIZE(move.ptr()) == 3;
  const nb::handle extra = is_given ? PyTuple_GET_ITEM(move.ptr(), 2) : nullptr;
  if (functions_.is_game) return is_given && truth_of(extra) ? 1 : 0;
  if (functions_.ending.is_none()) return 1;
  if (!has_costs_) has_costs_ = is_given;
  if (*has_costs_ != is_given)
    throw nb::type_error(complaint("moves", position(from), move, "either every move has a cost, or none has").c_str());
  const auto cost = is_given ? whole_number(extra) : 1;
  if (!cost || *cost < 0)
    throw InputError(complaint("moves", position(from), move, "a cost is a whole number of 64 bits, 0 or more"));
  return *cost;
}

void FunctionGraph::ask_moves(Id id) {
  const auto refuse = [&](nb::handle given) {
    const std::string cause = fmt::format("it must give moves, each (label, next) or (label, next, {})",
                                          functions_.is_game ? "again" : "cost");
    throw nb::type_error(complaint("moves", position(id), given, cause).c_str());
  };
  nb::object given = call_on(functions_.moves, position(id));
  if (PyDict_Check(given.ptr())) given = checked(PyDict_Items(given.ptr()));
  if (Py_TYPE(given.ptr())->tp_iter == nullptr && PySequence_Check(given.ptr()) == 0) refuse(given);
  const nb::object iterator = checked(PyObject_GetIter(given.ptr()));
  for (nb::object move; (move = nb::steal(PyIter_Next(iterator.ptr()))).is_valid();) {
    if (PyList_Check(move.ptr())) move = checked(PyList_AsTuple(move.ptr()));
    if (!PyTuple_Check(move.ptr()) || PyTuple_GET_SIZE(move.ptr()) < 2 || PyTuple_GET_SIZE(move.ptr()) > 3)
      refuse(move);
    const Cost extra = read_extra(move, id);
    const std::uint32_t hash = hash_of(PyTuple_GET_ITEM(move.ptr(), 1), id);
    __builtin_prefetch(&slots_[Probe(hash, slots_.size()).at()]);
    given_.push_back({std::move(move), extra, hash});
    if (given_.size() % 256 != 0) continue;
    // A position may have any number of moves, even no end of them.
    allowance_.poll();
    if (given_.size() > most_moves_a_position) throw detail::Stopped(detail::Limit::memory);
  }
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
}

void FunctionGraph::prefetch_targets() const {
  const auto likely = [&](const Given& move) -> const Node* {
    const Slot slot = slots_[Probe(move.hash, slots_.size()).at()];
    return slot.id_plus_one != 0 && slot.hash == move.hash ? &nodes_[slot.id_plus_one - 1] : nodes_.data();
  };
  for (const Given& move : given_) __builtin_prefetch(likely(move));
  for (const Given& move : given_) __builtin_prefetch(likely(move)->position);
}

void FunctionGraph::record(const Given& move) {
  const Id next = number(move.next(), move.hash);
  if (keeps_first_ways()) {
    if (next <= held_.labels.size()) return;
    held_.labels.push_back(move.label());
    move.label().inc_ref();
    return;
  }
  if (targets_.size() == most_numbered) throw detail::Stopped(detail::Limit::memory);
  if (has_extras()) {
    extras_.resize(targets_.size() + 1);
    extras_.back() = move.extra;
  }
  targets_.push_back(next);
}

void FunctionGraph::record_moves() {
  if (given_.size() >= moves_a_batch) prefetch_targets();
  const auto recorded = [&] { return keeps_first_ways() ? nodes_.size() : targets_.size(); };
  std::size_t at = 0;
  for (const auto& [id, end] : asked_) {
    const std::size_t first = recorded();
    for (; at < end && !(keeps_first_ways() && has_met_ending_); ++at) {
      record(given_[at]);
      if (at >= 2 * moves_a_batch) allowance_.poll();
    }
    Node& node = nodes_[id];
    node.first_move = static_cast<std::uint32_t>(first);
    node.move_count = (recorded() - first) & most_moves_a_position;
    node.is_expanded = true;
  }
}

void FunctionGraph::expand(std::span<const detail::Word> ids) {
  for (auto next = ids.begin(); next != ids.end() && !(keeps_first_ways() && has_met_ending_);) {
    given_.clear();
    asked_.clear();
    for (; next != ids.end() && given_.size() < moves_a_batch; ++next) {
      const auto id = static_cast<Id>(*next);
      if (nodes_[id].is_expanded) continue;
      allowance_.poll();
      ask_moves(id);
      asked_.emplace_back(id, given_.size());
    }
    record_moves();
  }
}

FunctionGraph::Moves FunctionGraph::moves(Id id) {
  if (const detail::Word one = id; !nodes_[id].is_expanded) expand({&one, 1});
  const Node& node = nodes_[id];
  return {node.first_move, node.first_move + node.move_count};
}

std::vector<nb::object> FunctionGraph::labels(Id id) {
  const Moves known = moves(id);
  std::vector<nb::object> labels(known.end - known.begin);
  if (labels.empty()) return labels;
  given_.clear();
  ask_moves(id);
  std::size_t matched = 0;
  for (const Given& move : given_) {
    const Id next = number(move.next(), move.hash);
    // The order may differ, as it does after a shuffle.
    for (std::size_t tried = 0; tried < labels.size(); ++tried) {
      const std::size_t at = (matched + tried) % labels.size();
      if (labels[at].is_valid() || targets_[known.begin + at] != next) continue;
      if (has_extras() && extras_[known.begin + at] != move.extra) continue;
      labels[at] = nb::borrow(move.label());
      ++matched;
      break;
    }
  }
  if (matched == labels.size() && matched == given_.size()) return labels;
  throw InputError(fmt::format("moves({}) differs from one call to the next, or equal positions do not compare equal",
                               shown(position(id))));
}

nb::object FunctionGraph::label(Id id, std::size_t choice) {
  return keeps_first_ways() ? nb::borrow(held_.labels[moves(id).begin + choice - 1]) : labels(id)[choice];
}

}  // namespace ramify::python
