#include "cli/problem.hpp"

#include "cli/faults.hpp"
#include "cli/monitor.hpp"
#include "cli/report.hpp"
#include "notation/play.hpp"
#include "rules/analyse/hints.hpp"
#include "support/text.hpp"

namespace ramify::cli {

std::string Problem::draw(const Key& position, const std::string& indent) const {
  std::string text;
  for (const std::string& line : notation->draw(*program, position, use_colour())) text += indent + line + '\n';
  return text;
}

void Problem::play_after(const Arguments& arguments) {
  const auto after = arguments.text("--after");
  if (!after) return;
  const std::string moves = text_or_file(*after);
  const Play play = read_moves(*program, start, notation->labels(*program, start, moves));
  start = notation->regrip(*program, play.empty() ? start : play.back().next, moves);
}

std::string Problem::title() const {
  std::string text = program->name();
  std::vector<std::string> short_settings;
  for (const rules::Setting& setting : program->settings()) {
    if (setting.value.size() <= 40 && setting.value.find('\n') == std::string::npos)
      short_settings.push_back(setting.name + '=' + setting.value);
  }
  if (!short_settings.empty()) text += " (" + join(short_settings, " ") + ')';
  return text;
}

std::string Problem::heading() const {
  std::string text = title() + '\n' + draw(start);
  // A legend belongs to the rules' own picture, not to an entry's.
  const rules::Picture picture = program->show(start);
  if (!picture.legend.empty() && notation->draw(*program, start, false) == rules::picture_lines(picture, true)) {
    text += "  (" + join(picture.legend, ", ") + ")\n";
  }
  for (const std::string& line : notation->explain(*program)) text += line + '\n';
  return text;
}

Loader::Loader(const Arguments& arguments)
    : arguments_(arguments),
      listed_(catalog::open(arguments.text("MODEL").value_or(""))),
      settings_(read_settings(arguments)) {
  read_options(arguments);  // A bad option is reported once, and not for each position.
}

Loader::Loader(const Arguments& arguments, std::shared_ptr<const notation::Notation> notation, Load load)
    : arguments_(arguments), load_(std::move(load)) {
  listed_.notation = std::move(notation);
}

Problem Loader::load(notation::PositionText position, const rules::Settings& more) {
  if (load_) return load_(position);
  rules::Settings settings = more;
  settings.insert(settings_.begin(), settings_.end());
  notation().configure(position, settings);
  if (!last_program_ || settings != last_settings_) {
    last_program_ = std::make_shared<const rules::Program>(listed_.source, settings);
    last_settings_ = settings;
    hints_tested_ = false;
  }
  Problem problem;
  problem.notation = listed_.notation;
  problem.solver = listed_.solver;
  problem.program = last_program_;
  problem.options = read_options(arguments_);
  problem.hints = !arguments_.has("--no-hints");
  problem.shortest = arguments_.has("--shortest");
  problem.engine = read_engine(arguments_);
  const rules::Program& program = *problem.program;
  problem.start = notation().start(program, position);
  explaining_faults(problem, [&] {
    problem.play_after(arguments_);
    if (problem.hints && !hints_tested_) rules::test_hints(program, problem.start, rules::Testing::quick, Meter());
    hints_tested_ = true;
  });
  return problem;
}

std::optional<Problem> Loader::try_to_load(std::string_view position) {
  try {
    return load(position);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Problem load_problem(const Arguments& arguments) {
  const auto position = arguments.text("POSITION");
  Loader loader(arguments);
  if (!position) return loader.load(std::nullopt);
  const std::string text = text_or_file(*position);
  const std::string_view first = trim(text).substr(0, trim(text).find('\n'));
  try {
    return loader.load(text);
  } catch (const InputError&) {
    if (text == *position || first == trim(text) || !looks_like_heading(first)) throw;
    if (auto problem = loader.try_to_load(text.substr(text.find(first) + first.size() + 1))) {
      print_note(position->substr(1), quote(first) + " is read as a title");
      return std::move(*problem);
    }
    throw;
  }
}

void run_watched(const Problem& problem, const std::function<void(Meter&)>& work) {
  explaining_faults(problem, [&] {
    Meter meter(problem.options.budget);
    const Monitor monitor(meter);
    work(meter);
  });
}

}  // namespace ramify::cli
