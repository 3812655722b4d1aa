#include "views.hpp"

#include "api/pictures.hpp"
#include "catalog/catalog.hpp"
#include "import/importer.hpp"
#include "report/page.hpp"
#include "support/text.hpp"

namespace ramify::web {
namespace {

/// Whether the first word outside a comment opens a rules file.
bool declares_model(std::string_view text) {
  for (const std::string_view line : split_lines(text)) {
    const std::vector<std::string_view> words = split(line);
    if (!words.empty() && !words[0].starts_with('#')) return words[0] == "puzzle" || words[0] == "game";
  }
  return false;
}

bool is_imported(const std::string& text) {
  try {
    return imports::open({"rules", text}) != nullptr;
  } catch (const InputError&) {
    return true;  // The editor will show its fault.
  }
}

Json choices_json(Session& session, const api::Position& position) {
  Json choices = Json::array();
  for (std::size_t place = 0;
       const chance::Choice& choice : chance::choices_at(*session.problem().instance().program, position)) {
    Json outcomes = Json::array();
    for (const rules::LegalMove& outcome : choice.outcomes)
      outcomes.push_back({{"place", place++}, {"probability", chance::probability_of(outcome.odds).get_d()}});
    Json& added = choices.emplace_back(api::frame_json(session.frames(), choice.label, choice.outcomes[0].next));
    added["outcomes"] = std::move(outcomes);
  }
  return choices;
}

}  // namespace

Json catalog_json() {
  Json models = Json::array();
  for (const std::string& name : catalog::names()) {
    const std::string text = catalog::open(name).source.text;
    models.push_back({{"name", name}, {"game", text.find("\ngame ") != std::string::npos}, {"rules", text}});
  }
  return {{"models", std::move(models)}};
}

Json file_json(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  return {{"text", text}, {"isRules", declares_model(text) || is_imported(text)}};
}

Json levels_json(const std::vector<api::LevelText>& levels) {
  Json all = Json::array();
  for (const api::LevelText& level : levels) all.push_back({{"title", level.title}, {"text", level.text}});
  return all;
}

Json description_json(Session& session) {
  const rules::Program& program = *session.problem().instance().program;
  const std::vector<rules::Setting> settings = program.settings();
  Json parameters = Json::array();
  for (const std::string& name : session.rules().parameters()) {
    const auto setting = std::ranges::find(settings, name, &rules::Setting::name);
    std::string value = setting == settings.end() ? "" : setting->value;
    if (value.starts_with('"')) value = value.substr(1, value.size() - 2);
    parameters.push_back({{"name", name}, {"value", value}});
  }
  return {{"name", program.name()},
          {"description", program.description()},
          {"game", program.is_game()},
          {"scored", program.is_scored()},
          {"chance", program.has_chance()},
          {"about", session.frames().about()},
          {"parameters", std::move(parameters)},
          {"levels", levels_json(session.rules().levels())},
          {"notes", take_notes()}};
}

Json view_json(Session& session, const api::Play& play) {
  const rules::Program& program = *session.problem().instance().program;
  const api::Position position = play.position(play.size());
  Json choices = choices_json(session, position);
  Json view = api::film_json(session.frames(), play);
  for (std::size_t made = 0; made <= play.size(); ++made)
    view["movers"].push_back(player_name(program.mover(play.position(made))));
  const Outcome outcome = program.is_game() ? program.outcome(position) : Outcome{program.is_goal(position), 0};
  view.update({{"choices", std::move(choices)},
               {"over", outcome.over},
               {"score", explore::first_players(outcome.score, program.mover(position))},
               {"cost", play.cost()}});
  return view;
}

Json advice_json(Session& session, const api::Play& play, const api::Request& request) {
  std::vector<Key> positions(play.size() + 1);
  for (std::size_t made = 0; made < positions.size(); ++made) positions[made] = play.position(made);
  const explore::Advice advice = session.adviser(request).advise(positions);
  return {{"choice", api::or_null(advice.move)}, {"outlook", advice.outlook}, {"stopped", advice.stopped}};
}

std::string report_html(Session& session, const Json& levels, const api::Request& request) {
  const api::Instance& instance = session.problem().instance();
  if (levels.is_null())
    return report::body_of(instance.title(), report::analysis_html(api::analyze(session.problem(), request), request));
  report::BatchPage page;
  for (const Json& given : levels) {
    const api::LevelText level{given.at("title"), 0, given.at("text")};
    const api::Row row{&level, "", nullptr};
    try {
      const api::Analysis analysis = api::analyze(session.rules().bind(level.text), request);
      page.add(row, api::record_of(analysis).json, report::analysis_html(analysis, request));
    } catch (const InputError& error) {
      page.add(row, {{"status", "error"}, {"error", error.what()}}, "");
    }
  }
  return report::body_of(instance.program->name(), page.html());
}

Json nodes_json(const figure::Drawing& drawing) {
  Json nodes = Json::array();
  drawing.tree.preorder([&](figure::NodeId id, std::size_t depth) {
    const figure::Node& node = drawing.tree[id];
    nodes.push_back(
        {{"depth", depth},
         {"shape", std::array{"square", "circle", "card", "diamond", "token"}.at(static_cast<std::size_t>(node.shape))},
         {"text", node.text},
         {"move", node.move},
         {"note", node.note},
         {"window", node.window},
         {"number", node.number},
         {"faint", node.faint},
         {"cut", node.cut}});
  });
  return nodes;
}

}  // namespace ramify::web
