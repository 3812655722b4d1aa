#include "rules/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "rules/analyse/symmetry.hpp"
#include "rules/check/check.hpp"
#include "rules/interpret/interpreter.hpp"
#include "rules/model/packing.hpp"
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

std::string setting_text(const Model& model, const Value& value, Type type) {
  if (type.kind != Kind::string) return to_text(model, value, type);
  std::vector<std::string> items;
  for (Int at = 0; type.is_list() && at < value.size(); ++at)
    items.push_back(setting_text(model, value[at], type.item()));
  return type.is_list() ? '[' + join(items, ",") + ']' : '"' + to_text(model, value, type) + '"';
}

}  // namespace

struct Program::Parts {
  struct Derived {
    std::mutex mutex;
    std::shared_ptr<void> value;
  };

  Model model;
  Settings given;
  Key start;
  std::mutex mutex;
  std::map<std::type_index, Derived> derived;
};

Program::Program(Source source, const Settings& settings) : parts_(std::make_unique<Parts>()) {
  Model& model = parts_->model;
  model.source = std::move(source);
  parts_->given = settings;
  for (const auto& [known_as, name] : model.source.renamed) {
    if (const auto setting = parts_->given.extract(known_as)) parts_->given.emplace(name, setting.mapped());
  }
  try {
    check_model(model, parts_->given);
  } catch (const Fault& fault) {
    throw InputError(describe(model.source, fault));
  }
  parts_->start = key_of(model, model.start);
}

Program::~Program() = default;

const Model& Program::model() const { return parts_->model; }
const Source& Program::source() const { return model().source; }
const std::string& Program::name() const { return model().name; }
const std::string& Program::description() const { return model().description; }
bool Program::is_game() const { return model().is_game; }
bool Program::is_scored() const { return model().is_scored; }
bool Program::has_chance() const { return model().has_chance; }
const Board& Program::board() const { return model().board; }
const Settings& Program::given_settings() const { return parts_->given; }
const Key& Program::start() const { return parts_->start; }
const Value& Program::constant(std::string_view name) const {
  return find_named(model().constants, source().own_name(name)).value;
}
const std::string& Program::text(const Value& string) const {
  return model().strings.at(static_cast<std::size_t>(string.number()));
}

void* Program::derived(std::type_index type, const std::function<std::shared_ptr<void>()>& make) const {
  std::unique_lock finding(parts_->mutex);
  Parts::Derived& found = parts_->derived[type];
  finding.unlock();
  const std::scoped_lock making(found.mutex);
  if (!found.value) found.value = make();
  return found.value.get();
}

const Symmetry& Program::symmetry() const {
  struct Hinted : Symmetry {
    explicit Hinted(const Program& program) : Symmetry(hinted(program.model())) {}
  };
  return derived<Hinted>();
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
      const std::string label = made.outcome.empty() ? made.label : made.label + ' ' + made.outcome;
      legal.push_back({label, key_of(model(), made.next), made.cost, made.again, made.odds, made.outcome});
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
  const Variable& found = find_named(model().variables, source().own_name(variable));
  const Position unpacked = unpack(model(), position.data());
  const Value* first = unpacked.fields.data() + found.first;
  return found.is_array ? std::vector<Value>(first, first + found.size()) : *first;
}

Key Program::with(const Key& position, std::string_view variable, const Value& value) const {
  const Variable& found = find_named(model().variables, source().own_name(variable));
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

}  // namespace ramify::rules
