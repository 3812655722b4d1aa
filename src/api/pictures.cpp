#include "api/pictures.hpp"

#include "api/instance.hpp"

namespace ramify::api {

std::string board_svg(const Problem& problem, const Position& position) {
  const Instance& instance = problem.instance();
  std::string svg;
  explaining_faults(instance, [&] {
    explore::Frames frames(*instance.notation, *instance.program);
    const figure::Placement placement = frames.place(position);
    svg = frames.artwork().svg(placement, frames.caption(position));
  });
  return svg;
}

Json frame_json(explore::Frames& frames, const std::string& label, const Position& position) {
  return {{"label", label},
          {"placed", Json::parse(figure::json_of(frames.place(position)))},
          {"lines", frames.caption(position)}};
}

Json film_json(explore::Frames& frames, const Play& play) {
  Json all = Json::array();
  for (std::size_t made = 0; made <= play.size(); ++made)
    all.push_back(frame_json(frames, made == 0 ? "" : play[made - 1].label, play.position(made)));
  return {{"frames", std::move(all)}, {"art", Json::parse(frames.artwork().json())}};
}

}  // namespace ramify::api
