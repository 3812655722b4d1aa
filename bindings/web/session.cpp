#include "session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "api/instance.hpp"
#include "support/text.hpp"

namespace ramify::web {
namespace {

std::vector<std::string> notes;

api::Rules rules_of(const Json& source) {
  constexpr std::size_t largest = std::size_t{1} << 20;
  static const api::Context context(
      {.note = [](std::string_view, std::string_view note) { notes.emplace_back(note); }});
  api::Settings settings;
  const Json given = source.value("settings", Json::object());
  for (const auto& setting : given.items())
    settings[setting.key()] =
        decode_text(setting.value().is_string() ? setting.value().get<std::string>() : api::dump(setting.value()));
  const std::string text = source.at("rules");
  if (text.size() > largest) throw InputError("the rules are past the limit of " + byte_size(largest));
  const bool is_name = !text.empty() && text.find_first_of(" \n./") == std::string::npos;
  return is_name ? context.load(text, std::move(settings)) : context.load_text(text, std::move(settings));
}

}  // namespace

Session::Session(Json source) : source_(std::move(source)), rules_(rules_of(source_)) {}

const api::Problem& Session::problem() {
  if (problem_) return *problem_;
  const Json position = source_.value("position", Json());
  const auto level = position.is_null() ? std::nullopt : std::optional(decode_text(position.get<std::string>()));
  return problem_.emplace(rules_.bind(level, {}, decode_text(source_.value("after", ""))));
}

explore::Frames& Session::frames() {
  const api::Instance& instance = problem().instance();
  return frames_ ? *frames_ : frames_.emplace(*instance.notation, *instance.program);
}

explore::Adviser& Session::adviser(const api::Request& request) {
  if (adviser_ && adviser_time_ == request.budget.time) return *adviser_;
  adviser_time_ = request.budget.time;
  return adviser_.emplace(problem().instance().asked(request).subject(),
                          [](const Meter& /*meter*/, const std::function<void()>& work) { work(); });
}

api::Play Session::follow(const Json& path) {
  api::Play play(problem().start());
  for (const Json& place : path) {
    const std::vector<api::LegalMove> moves = problem().moves(play.position(play.size()));
    if (!place.is_number_unsigned() || place.get<std::uint64_t>() >= moves.size())
      throw InputError(fmt::format("move {} of the saved play is not legal", play.size() + 1));
    play.push_back(moves[place.get<std::size_t>()]);
  }
  return play;
}

std::vector<std::string> take_notes() { return std::exchange(notes, {}); }

}  // namespace ramify::web
