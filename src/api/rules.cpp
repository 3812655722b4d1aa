// Loads rules, splits packs and binds levels.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <utility>

#include "api/instance.hpp"
#include "api/table_rules.hpp"
#include "catalog/catalog.hpp"
#include "import/importer.hpp"
#include "notation/play.hpp"
#include "support/files.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"
#include "table/same_rules.hpp"

namespace ramify::api {

struct Rules::Parts {
  std::shared_ptr<const Config> config;
  std::string model;
  std::optional<catalog::Listed> listed;              ///< None for the rules of a table.
  std::shared_ptr<const imports::Importer> importer;  ///< If there is one, it gives each level its source and notation.
  Settings settings;
  std::shared_ptr<TableFile> table;
  std::shared_ptr<const notation::Notation> notation;  ///< The table's, if there is one.

  /// The last program whose hints held, so that the positions of a file share it.
  std::mutex mutex;
  Settings last_settings;
  std::shared_ptr<const rules::Program> last_program;
  std::size_t programs_tested = 0;
};

namespace {

using notation::PositionText;

/// A hint may be false on one board alone, so every level tests them. Past the first few, the sample is smaller.
constexpr std::size_t well_tested_levels = 8;

Rules rules_of(std::shared_ptr<const Config> config, std::string model, std::optional<catalog::Listed> listed,
               Settings settings, std::shared_ptr<TableFile> table = nullptr,
               std::shared_ptr<const imports::Importer> importer = nullptr) {
  auto parts = std::make_shared<Rules::Parts>();
  parts->importer = std::move(importer);
  parts->notation = table ? notation_of(table->table.subject()) : listed->notation;
  parts->config = std::move(config);
  parts->model = std::move(model);
  parts->listed = std::move(listed);
  parts->settings = std::move(settings);
  parts->table = std::move(table);
  return Rules(std::move(parts));
}

/// A rules file, or one in another language.
Rules rules_of(std::shared_ptr<const Config> config, std::string model, rules::Source file, Settings settings) {
  const std::shared_ptr<const imports::Importer> importer = imports::open(file);
  catalog::Listed listed =
      importer ? catalog::Listed{{}, nullptr, std::make_shared<const Solver>()} : catalog::open(std::move(file));
  return rules_of(std::move(config), std::move(model), std::move(listed), std::move(settings), nullptr, importer);
}

std::vector<LevelText> texts_of(std::vector<notation::Level> levels) {
  std::vector<LevelText> texts;
  texts.reserve(levels.size());
  for (notation::Level& level : levels) texts.push_back({std::move(level.title), level.line, std::move(level.text)});
  return texts;
}

/// The level's own rules, and the part of it that they leave to their notation.
imports::Imported rules_for(const Rules::Parts& parts, PositionText level, Settings settings) {
  if (parts.importer) return parts.importer->translate(level, settings);
  parts.listed->notation->configure(level, settings);
  return {parts.listed->source, std::move(settings), parts.listed->notation, std::optional<std::string>(level)};
}

Instance blank_instance(const Rules::Parts& parts) {
  Instance problem;
  problem.config = parts.config;
  problem.model = parts.model;
  problem.hints = parts.config->hints;
  problem.engine = static_cast<backend::Engine>(parts.config->engine);
  return problem;
}

void play_after(Instance& problem, std::string_view moves) {
  if (moves.empty()) return;
  const rules::Program& program = *problem.program;
  const ramify::Play play = read_moves(program, problem.start, problem.notation->labels(program, problem.start, moves));
  problem.start = problem.notation->regrip(program, play.empty() ? problem.start : play.back().next, moves);
}

Instance bind_model(Rules::Parts& parts, PositionText level, Settings given, std::string_view after) {
  Instance problem = blank_instance(parts);
  auto [source, settings, notation, position] = rules_for(parts, level, std::move(given));
  problem.notation = std::move(notation);
  problem.solver = parts.listed->solver;
  std::unique_lock lock(parts.mutex);
  const bool has_same_source = parts.last_program && parts.last_program->source().parsed == source.parsed;
  if (has_same_source && settings == parts.last_settings) problem.program = parts.last_program;
  const auto testing = parts.programs_tested < well_tested_levels ? rules::Testing::quick : rules::Testing::brief;
  lock.unlock();
  const bool is_new = !problem.program;
  if (is_new) problem.program = std::make_shared<const rules::Program>(std::move(source), settings);
  problem.start = problem.notation->start(*problem.program, position);
  explaining_faults(problem, [&] {
    play_after(problem, after);
    if (is_new) sample_hints(problem, testing);
  });
  lock.lock();
  parts.programs_tested += is_new ? 1 : 0;
  parts.last_settings = std::move(settings);
  parts.last_program = problem.program;
  return problem;
}

/// A table carries its parameters, so a model with the same text need not repeat them. Any other keeps its own start.
Instance bind_table(Rules::Parts& parts, PositionText level, const Settings& settings, std::string_view after) {
  const table::Subject& subject = parts.table->table.subject();
  Instance problem = blank_instance(parts);
  problem.notation = parts.notation;
  problem.table = parts.table;
  problem.program = subject.program;
  if (parts.listed && (parts.importer || !settings.empty() ||
                       !catalog::is_same_text(parts.listed->source, subject.program->source()))) {
    const Instance own = bind_model(parts, level, settings, after);
    const auto applies = [&](const auto& program) {
      return program && table::has_same_rules(program->model(), subject.program->model());
    };
    if (!applies(own.program) && !applies(catalog::as_released(*own.program))) {
      throw InputError(
          fmt::format("{} is a table of {}, whose rules are not those of {}; give the table in place of the model",
                      parts.table->path, subject.program->name(), quote(parts.model)));
    }
    problem.start = own.start;
    if (parts.importer) std::tie(problem.program, problem.notation) = std::tie(own.program, own.notation);
  } else {
    if (!settings.empty()) throw InputError("--set cannot change the rules of a table");
    problem.start = level ? position_in_table(problem, std::string(*level)) : subject.start;
    explaining_faults(problem, [&] { play_after(problem, after); });
  }
  const auto lock = problem.lock_table();
  if (problem.start != subject.start) parts.table->table.record(problem.start);  // Refuses one that it does not hold.
  return problem;
}

/// A first line that is no position is a title if it is prose, or if it names the columns of the numbers below.
bool is_title(const Rules& rules, const notation::Level& level, const notation::Level& next) {
  const std::vector<std::string_view> fields = split(level.text, " \t,;");
  const auto numbers =
      std::ranges::count_if(fields, [](std::string_view field) { return parse_integer(field).has_value(); });
  if (2 * numbers > std::ssize(fields)) return false;
  const bool names_columns = numbers == 0 && is_letter(level.text[0]) && std::ranges::none_of(next.text, is_letter) &&
                             next.text.find_first_of("0123456789") != std::string::npos;
  if (level.text.find('\n') != std::string::npos || !(names_columns || looks_like_prose(level.text))) return false;
  try {
    rules.bind(level.text);
    return false;
  } catch (const InputError&) {
    return true;
  }
}

}  // namespace

std::vector<LevelText> Rules::split(std::string_view pack, const std::string& name) const {
  const auto say = [&](std::string_view place, std::string_view note) {
    if (parts_->config->note) parts_->config->note(place, note);
  };
  const std::string text = decode_text(pack);
  std::vector<notation::Level> levels =
      parts_->importer ? parts_->importer->split(text) : parts_->notation->split(text);
  if (levels.size() > 1 && levels[0].title.empty() && is_title(*this, levels[0], levels[1])) {
    say(fmt::format("{}:{}", name, levels[0].line), quote(levels[0].text) + " is read as a title");
    levels.erase(levels.begin());
  }
  if (levels.empty()) throw InputError(name + " holds no position");
  for (const notation::Level& level : levels) {
    if (!level.note.empty()) say(name, level.note);
  }
  return texts_of(std::move(levels));
}

std::vector<LevelText> Rules::levels() const {
  return parts_->importer ? texts_of(parts_->importer->levels()) : std::vector<LevelText>{};
}

std::vector<std::string> Rules::parameters() const {
  if (parts_->importer) return parts_->importer->parameters();
  const auto program = parts_->table ? parts_->table->table.subject().program
                                     : std::make_shared<const rules::Program>(parts_->listed->source);
  std::vector<std::string> names;
  for (const rules::Setting& setting : program->settings()) names.push_back(setting.name);
  return names;
}

Problem Rules::bind(std::optional<std::string_view> level, const Settings& settings, std::string_view after) const {
  Settings all = settings;
  all.insert(parts_->settings.begin(), parts_->settings.end());
  return Problem(std::make_shared<const Instance>(parts_->table ? bind_table(*parts_, level, all, after)
                                                                : bind_model(*parts_, level, std::move(all), after)));
}

Rules Rules::with_table(const std::string& path) const {
  return rules_of(parts_->config, parts_->model, parts_->listed, parts_->settings, std::make_shared<TableFile>(path),
                  parts_->importer);
}

Context::Context(Config config) : config_(std::make_shared<const Config>(std::move(config))) {
  if (!config_->note) return;
  listen_to_notes([weak = std::weak_ptr(config_)](std::string_view text) {
    if (const auto alive = weak.lock()) alive->note("ramify", text);
  });
}

Rules Context::load(const std::string& model, Settings settings) const {
  std::error_code ignored;
  const bool is_file =
      model == "-" || (std::ranges::count(catalog::names(), model) == 0 && std::filesystem::exists(model, ignored));
  if (!is_file) return rules_of(config_, model, catalog::open(model), std::move(settings));
  return rules_of(config_, model, rules::Source{model, read_text(model, std::size_t{1} << 20)}, std::move(settings));
}

Rules Context::load_text(std::string_view text, Settings settings, std::string name) const {
  return rules_of(config_, "", rules::Source{std::move(name), decode_text(text)}, std::move(settings));
}

Rules Context::open_table(const std::string& path) const {
  return rules_of(config_, "", std::nullopt, {}, std::make_shared<TableFile>(path));
}

std::vector<std::string> model_names() { return catalog::names(); }

}  // namespace ramify::api
