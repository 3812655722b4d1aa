// What the playground asks for beyond the command line's verbs. calls.js describes each answer.
#pragma once

#include <string>

#include "draw/drawing.hpp"
#include "session.hpp"

namespace ramify::web {

Json catalog_json();
/// A dropped file as text, and whether it holds rules.
Json file_json(std::string_view bytes);
Json levels_json(const std::vector<api::LevelText>& levels);
Json description_json(Session& session);
Json view_json(Session& session, const api::Play& play);
Json advice_json(Session& session, const api::Play& play, const api::Request& request);
/// Of the problem, or of each of `levels` if that is not null.
std::string report_html(Session& session, const Json& levels, const api::Request& request);
Json nodes_json(const figure::Drawing& drawing);

}  // namespace ramify::web
