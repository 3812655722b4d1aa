// A small space as SVG: a row of dots for each number of moves from the start.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "draw/lettering.hpp"
#include "report/view.hpp"

namespace ramify::report {
namespace {

using analysis::Sketch;

class SpacePicture {
 public:
  SpacePicture(const api::Instance& problem, const Sketch& sketch) : problem_(problem), sketch_(sketch) {
    for (const Sketch::Node& node : sketch.nodes) names_.push_back(problem.write(node.position));
    place_nodes();
    choose_arcs();
  }

  std::string svg() const {
    std::string svg = fmt::format(
        "<p class=\"note\">{} Rows go by moves from the start, and a line without a head goes both ways. Point at a "
        "dot to see its position.{}</p>\n"
        "<div class=\"space\"><svg width=\"{:.0f}\" height=\"{:.0f}\" role=\"img\" aria-label=\"The whole space\">\n"
        "<marker id=\"head\" viewBox=\"0 0 8 8\" refX=\"8\" refY=\"4\" markerWidth=\"8\" markerHeight=\"8\" "
        "markerUnits=\"userSpaceOnUse\" orient=\"auto\"><path d=\"M0 1L8 4L0 7Z\"/></marker>\n",
        key(), arcs_.size() > most_arcs ? " Only the moves to the next row are drawn." : "", width_,
        points_.back().y + border);
    for (const bool bold : {false, true}) {
      for (const auto& [ends, is_best] : arcs_) svg += is_best == bold ? arc(ends.first, ends.second, bold) : "";
    }
    for (std::size_t node = 0; node < points_.size(); ++node) svg += dot(node);
    return svg + "</svg></div>\n";
  }

 private:
  static constexpr double radius = 12;
  static constexpr double row_height = 64;
  static constexpr double border = 40;
  /// Beyond so many arcs, those that do not lead to the next row would hide the rest.
  static constexpr std::size_t most_arcs = 1500;

  struct Point {
    double x;
    double y;
  };

  /// On the rim of the dot at `centre`, facing `other`.
  static Point rim(Point centre, Point other) {
    const double part = (radius + 1) / std::hypot(other.x - centre.x, other.y - centre.y);
    return {std::lerp(centre.x, other.x, part), std::lerp(centre.y, other.y, part)};
  }

  bool is_game() const { return problem_.program->is_game(); }

  std::string key() const {
    if (!is_game()) {
      return "A dot shows its distance to a goal. Goals are dark blue, dead ends orange, and the shortest solutions "
             "bold.";
    }
    return fmt::format("A wins from a blue dot and B from an orange one, {}. Grey is a draw.",
                       problem_.program->is_scored() ? "by the margin shown" : "in the plies shown");
  }

  /// Breadth-first order keeps children under their parents.
  void place_nodes() {
    std::vector<double> sizes(sketch_.nodes.back().depth + 1);
    for (const Sketch::Node& node : sketch_.nodes) ++sizes[node.depth];
    double longest = 0;
    for (const std::string& name : names_) longest = std::max(longest, 11 * figure::text_width(name));
    const double widest = std::ranges::max(sizes);
    const double named_pitch = longest + (2 * radius) + 24;
    is_named_ = widest * named_pitch < 1000;
    const double span = is_named_ ? widest * std::max(named_pitch, std::min(160.0, 1000 / widest))
                                  : widest * std::clamp(1000 / widest, (2 * radius) + 3, 100.0);
    width_ = span + (2 * border) + (is_named_ ? longest / 2 : 0);
    std::vector<double> placed(sizes.size());
    for (const Sketch::Node& node : sketch_.nodes) {
      points_.push_back({border + (span * (placed[node.depth]++ + 0.5) / sizes[node.depth]),
                         border + (row_height * static_cast<double>(node.depth))});
    }
  }

  void choose_arcs() {
    for (const Sketch::Arc& arc : sketch_.arcs) {
      if (arc.from != arc.to) arcs_[{arc.from, arc.to}] |= arc.on_solution;
    }
  }

  /// Two plain arcs that undo each other are one line, without a head.
  std::string arc(std::size_t from, std::size_t to, bool bold) const {
    const std::size_t depth = sketch_.nodes[from].depth;
    const std::size_t next_depth = sketch_.nodes[to].depth;
    const auto back = arcs_.find({to, from});
    const bool both_ways = !bold && back != arcs_.end();
    if (both_ways && (back->second || from > to)) return "";
    if (!bold && arcs_.size() > most_arcs && next_depth != depth + 1) return "";
    const Point a = points_[from];
    const Point b = points_[to];
    const bool straight = next_depth == depth + 1 || next_depth + 1 == depth;
    const double bend = straight ? 0 : std::min(0.25, 70 / std::hypot(b.x - a.x, b.y - a.y));
    const Point pull{((a.x + b.x) / 2) + (bend * (b.y - a.y)), ((a.y + b.y) / 2) - (bend * (b.x - a.x))};
    const Point start = rim(a, pull);
    const Point end = rim(b, pull);
    return fmt::format("<path class=\"arc{}{}\" d=\"M{:.1f} {:.1f}Q{:.1f} {:.1f} {:.1f} {:.1f}\"/>\n",
                       bold ? " best" : "", both_ways ? "" : " headed", start.x, start.y, pull.x, pull.y, end.x, end.y);
  }

  /// Its class, and its number.
  std::pair<const char*, std::string> look(const Sketch::Node& node) const {
    const rules::Program& program = *problem_.program;
    const Value value = node.value;
    if (!is_game()) {
      if (value.score < 0) return {"second", ""};
      return {program.is_goal(node.position) ? "goal" : "first", std::to_string(value.score)};
    }
    if (value.score == 0) return {"even", ""};
    return {(value.score > 0) == (program.mover(node.position) == 0) ? "first" : "second",
            program.is_scored() ? std::to_string(std::abs(value.score)) : std::to_string(value.plies)};
  }

  std::string dot(std::size_t node) const {
    const auto [tint, number] = look(sketch_.nodes[node]);
    const std::string name = figure::xml_text(names_[node]);
    const std::string mover =
        is_game() ? fmt::format(", {} to move", player_name(problem_.program->mover(sketch_.nodes[node].position)))
                  : "";
    const std::string beside = fmt::format(R"(<text class="name" x="{}" y="4">{}</text>)", radius + 4, name);
    return fmt::format(
        "<g class=\"{}\" transform=\"translate({:.1f} {:.1f})\"><title>{}{}</title><circle r=\"{}\"/>"
        "<text y=\"4\">{}</text>{}</g>\n",
        tint, points_[node].x, points_[node].y, name, mover, radius, number, is_named_ ? beside : "");
  }

  const api::Instance& problem_;
  const Sketch& sketch_;
  std::vector<std::string> names_;
  std::vector<Point> points_;
  std::map<std::pair<std::size_t, std::size_t>, bool> arcs_;  ///< Whether each is on a shortest solution.
  double width_ = 0;
  bool is_named_ = false;
};

}  // namespace

std::string sketch_svg(const api::Instance& problem, const Sketch& sketch) {
  return SpacePicture(problem, sketch).svg();
}

}  // namespace ramify::report
