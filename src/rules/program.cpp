#include "rules/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <random>

#include "rules/analyse/operators.hpp"
#include "rules/analyse/pace.hpp"
#include "rules/analyse/progress.hpp"
#include "rules/check/check.hpp"
#include "rules/load/native.hpp"
#include "rules/model/packing.hpp"
#include "rules/rules_space.hpp"
#include "support/text.hpp"

namespace ramify::rules {
namespace {

/// No budget covers work on a single position, so a limit does.
void limit_one_position(std::uint64_t steps) {
  if (steps > 200'000'000) throw Fault("one position is past the limit of 200 million steps of the interpreter");
}

template <class Work>
auto in_position(const Model& model, const Key& key, const Work& work) {
  try {
    Interpreter interpreter(model, limit_one_position);
    return work(interpreter, unpack(model, key.data()));
  } catch (const Fault& fault) {
    throw PositionError(describe(model.source, fault), key);
  }
}

Key key_of(const Model& model, const Position& position) {
  Key key(model.words);
  pack(model, position, key.data());
  return key;
}

template <class Named>
const Named& find_named(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found == all.end()) throw std::logic_error(fmt::format("the rules declare no {}", name));
  return *found;
}

bool has_unit_cost(const Model& model) {
  bool unit = true;
  for (const Rule& rule : model.rules) {
    for_each_statement(rule.body, [&](const Statement& statement) {
      if (statement.verb != Statement::Verb::cost) return;
      unit = unit && statement.args[0].is_constant() && statement.args[0].value.number() == 1;
    });
  }
  return unit;
}

std::string setting_text(const Model& model, const Value& value, Type type) {
  if (type.kind != Kind::string) return to_text(model, value, type);
  std::vector<std::string> items;
  for (Int at = 0; type.is_list() && at < value.size(); ++at)
    items.push_back(setting_text(model, value[at], type.item()));
  return type.is_list() ? '[' + join(items, ",") + ']' : '"' + to_text(model, value, type) + '"';
}

/// Progress orders folded positions only if a position's images share it. One seeded play tells.
bool progress_survives(const Program& program, const Symmetry& symmetry, Key key) {
  const auto progress = [&](const Key& at) {
    return in_position(program.model(), at, [](Interpreter& interpreter, const Position& position) {
      return interpreter.facts(position, detail::ask_progress).progress;
    });
  };
  std::minstd_rand random(1);
  try {
    for (int ply = 0; ply < 12; ++ply) {
      Key folded = key;
      runtime::fold_key(symmetry.group(), folded.data());
      if (progress(folded) != progress(key)) return false;
      const std::vector<LegalMove> moves = program.moves(key);
      if (moves.empty()) break;
      key = moves[random() % moves.size()].next;
    }
  } catch (const PositionError&) {
    return true;  // The search reports it, if it comes that way.
  }
  return true;
}

}  // namespace

/// Worked out when it is first needed, by whichever thread needs it.
template <class T>
class Lazy {
 public:
  const T& get(const std::function<T()>& make) {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.emplace(make());
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::optional<T> value_;
};

struct Program::Parts {
  explicit Parts(const Program& program) : native(program) {}

  Model model;
  Settings given;
  Key start;
  Native native;
  Lazy<Symmetry> symmetry;
  Lazy<std::optional<Operators>> operators;
  Lazy<ProgressProof> progress;
};

Program::Program(Source source, const Settings& settings) : parts_(std::make_unique<Parts>(*this)) {
  Model& model = parts_->model;
  model.source = std::move(source);
  parts_->given = settings;
  try {
    check_model(model, settings);
  } catch (const Fault& fault) {
    throw InputError(describe(model.source, fault));
  }
  parts_->start = key_of(model, model.start);
}

Program::~Program() = default;

const Model& Program::model() const { return parts_->model; }
Native& Program::native() const { return parts_->native; }
const Source& Program::source() const { return model().source; }
const std::string& Program::name() const { return model().name; }
const std::string& Program::description() const { return model().description; }
bool Program::is_game() const { return model().is_game; }
bool Program::is_scored() const { return model().is_scored; }
const Board& Program::board() const { return model().board; }
const Settings& Program::given_settings() const { return parts_->given; }
const Key& Program::start() const { return parts_->start; }
const Value& Program::constant(std::string_view name) const { return find_named(model().constants, name).value; }
const std::string& Program::text(const Value& string) const {
  return model().strings.at(static_cast<std::size_t>(string.number()));
}

const Symmetry& Program::symmetry() const {
  return parts_->symmetry.get([&] { return Symmetry::hinted(model()); });
}

const Operators* Program::operators() const {
  const std::optional<Operators>& found = parts_->operators.get([&] { return find_operators(model()); });
  return found ? &*found : nullptr;
}

std::vector<Setting> Program::settings() const {
  std::vector<Setting> all;
  for (const Constant& constant : model().constants) {
    if (constant.is_parameter) all.push_back({constant.name, setting_text(model(), constant.value, constant.type)});
  }
  return all;
}

std::vector<LegalMove> Program::moves(const Key& position) const {
  return in_position(model(), position, [&](Interpreter& interpreter, const Position& unpacked) {
    std::vector<LegalMove> legal;
    interpreter.moves(unpacked, Interpreter::Labels::wanted, [&](const Interpreter::Made& made) {
      legal.push_back({made.label, key_of(model(), made.next), made.cost, made.again});
    });
    return legal;
  });
}

bool Program::is_goal(const Key& position) const {
  return !is_game() && in_position(model(), position, [](Interpreter& interpreter, const Position& unpacked) {
    return interpreter.facts(unpacked, detail::ask_ending).over;
  });
}

Outcome Program::outcome(const Key& position) const {
  if (!is_game()) return ongoing;
  return in_position(model(), position, [&](Interpreter& interpreter, const Position& unpacked) {
    const Outcome ended = interpreter.outcome(unpacked);
    return ended.over || interpreter.has_move(unpacked) ? ended : margin(model().stuck_score);
  });
}

int Program::mover(const Key& position) const {
  return is_game() ? static_cast<int>(runtime::get_bits(position.data(), model().mover_offset, 1)) : 0;
}

Value Program::get(const Key& position, std::string_view variable) const {
  const Variable& found = find_named(model().variables, variable);
  const Position unpacked = unpack(model(), position.data());
  const Value* first = unpacked.fields.data() + found.first;
  return found.is_array ? std::vector<Value>(first, first + found.size()) : *first;
}

Key Program::with(const Key& position, std::string_view variable, const Value& value) const {
  const Variable& found = find_named(model().variables, variable);
  return in_position(model(), position, [&](Interpreter& /*interpreter*/, Position unpacked) {
    if (found.is_array && value.size() != static_cast<Int>(found.size())) {
      throw Fault(fmt::format("{} has {}, not {}", found.name, counted(found.size(), "element"), value.size()));
    }
    for (std::size_t i = 0; i < found.size(); ++i)
      unpacked.fields[found.first + i] = found.is_array ? value[static_cast<Int>(i)] : value;
    check_types(model(), found, unpacked);
    return key_of(model(), unpacked);
  });
}

Key Program::with_mover(const Key& position, int mover) const {
  Key key = position;
  if (is_game()) runtime::put_bits(key.data(), model().mover_offset, 1, mover == 0 ? 0 : 1);
  return key;
}

Picture Program::show(const Key& position) const {
  return in_position(model(), position, [&](Interpreter& /*interpreter*/, const Position& unpacked) {
    return picture_of(model(), unpacked);
  });
}

std::string Program::spell(const Key& position) const { return spell_out(model(), unpack(model(), position.data())); }

std::string Program::goal_text() const {
  return model().goal ? on_one_line(text_of(source(), model().goal->place)) : "";
}

std::unique_ptr<detail::Space> Program::space(const Key& start, detail::Meter& meter,
                                              const SpaceOptions& options) const {
  Symmetry group = options.hints && options.folding != Folding::none ? symmetry() : Symmetry::none(model());
  if (options.folding == Folding::weighed) group = group.keeping(start.data());
  detail::Traits traits{
      .words = model().words, .game = is_game(), .scored = is_scored(), .unit_cost = has_unit_cost(model())};
  traits.folds = !group.is_trivial();
  traits.has_prefer = options.hints;
  if (options.hints) {
    const Hints& hints = model().hints;
    traits.has_dead = hints.dead.has_value();
    traits.has_estimate = hints.estimate.has_value();
    traits.has_bounds = hints.bounds.has_value();
    traits.has_progress = hints.progress && (!traits.folds || progress_survives(*this, group, start));
  }
  if (traits.has_progress) {
    const ProgressProof& proof = parts_->progress.get([&] { return prove_progress(model()); });
    traits.progress_proved = proof.rises;
    traits.equal_solutions = proof.equal_solutions || (traits.unit_cost && steps_by_one(model()));
  }
  return std::make_unique<RulesSpace>(*this, traits, start, std::move(group), meter, options);
}

}  // namespace ramify::rules
