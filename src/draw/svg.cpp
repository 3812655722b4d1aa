// Plain SVG 1.1, with attributes in place of a style sheet, so that editors and converters all show the same.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "draw/lettering.hpp"
#include "draw/style.hpp"
#include "draw/writers.hpp"
#include "support/text.hpp"

namespace ramify::figure {
namespace {

constexpr double margin = 16;
constexpr double sign_font = 19;
constexpr double caption_line = 16;
constexpr double least_caption_width = 340;

/// `at` is the middle of the letters' height. Not every viewer knows `dominant-baseline`.
std::string text_at(Point at, double font, std::string_view text, std::string_view attributes = "") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}"{}>{}</text>)", at.x, at.y + (0.35 * font), attributes,
                     xml_text(text));
}

std::string stroke_of(const Node& node, double width) {
  return fmt::format(R"( stroke="{}" stroke-width="{}"{})", ink_of(node), width,
                     node.faint ? R"( stroke-dasharray="4 3")" : "");
}

std::string shape_at(Point centre, Size size, const Node& node) {
  const std::string paint =
      fmt::format(R"( fill="{}"{})", fill_of(node.tint), stroke_of(node, node.marked ? 2.4 : 1.1));
  if (node.shape == Shape::diamond) {
    return fmt::format(R"(<polygon points="{0:.1f},{3:.1f} {4:.1f},{1:.1f} {0:.1f},{5:.1f} {2:.1f},{1:.1f}"{6}/>)",
                       centre.x, centre.y, centre.x - (size.width / 2), centre.y - (size.height / 2),
                       centre.x + (size.width / 2), centre.y + (size.height / 2), paint);
  }
  if (node.shape == Shape::circle || node.shape == Shape::token) {
    if (size.width == size.height) {
      return fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}"{}/>)", centre.x, centre.y, size.width / 2,
                         paint);
    }
    if (node.shape == Shape::circle) {
      return fmt::format(R"(<ellipse cx="{:.1f}" cy="{:.1f}" rx="{:.1f}" ry="{:.1f}"{}/>)", centre.x, centre.y,
                         size.width / 2, size.height / 2, paint);
    }
  }
  const double corner = node.shape == Shape::token ? size.height / 2 : 6;
  return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="{:.1f}"{}/>)",
                     centre.x - (size.width / 2), centre.y - (size.height / 2), size.width, size.height,
                     node.shape == Shape::square ? 0 : corner, paint);
}

/// Two strokes across the edge, near its lower end.
std::string cut_mark(const Placed& placed) {
  const Point along{placed.edge_to.x - placed.edge_from.x, placed.edge_to.y - placed.edge_from.y};
  const double length = std::hypot(along.x, along.y);
  const Point unit{along.x / length, along.y / length};
  std::string path;
  for (const double apart : {-2.0, 2.0}) {
    const double back = (length * (placed.label.empty() ? 0.4 : 0.22)) + apart;
    path += fmt::format("M{:.1f} {:.1f}l{:.1f} {:.1f}", placed.edge_to.x - (back * unit.x) - (6 * unit.y),
                        placed.edge_to.y - (back * unit.y) + (6 * unit.x), 12 * unit.y, -12 * unit.x);
  }
  return fmt::format(R"(<path class="cut" d="{}" stroke="{}" stroke-width="1.8"/>)", path, cut_ink);
}

class SvgWriter {
 public:
  SvgWriter(const Drawing& drawing, detail::Meter& meter)
      : drawing_(drawing), layout_(lay_out(drawing.tree)), body_(meter) {}

  Svg write() {
    const Tree<Node>& tree = drawing_.tree;
    tree.preorder([&](NodeId id, std::size_t depth) {
      if (depth > 0) add_edge(tree[id], layout_.nodes[id]);
    });
    tree.preorder([&](NodeId id, std::size_t /*depth*/) { add_node(id); });
    const bool captioned = !drawing_.players.empty() || !drawing_.key.empty() || !drawing_.remarks.empty();
    const double width = std::max(layout_.size.width, captioned ? least_caption_width : 0);
    double bottom = margin + layout_.size.height;
    const std::string below = captioned ? caption(width, bottom) : "";
    const Size size{std::ceil(width + (2 * margin)), std::ceil(bottom + margin)};
    std::string text = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{0}" )"
        R"(height="{1}" viewBox="0 0 {0} {1}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="{2}">)"
        "\n<title>{3}</title>\n"
        R"(<rect width="{0}" height="{1}" fill="#ffffff"/>)"
        "\n",
        size.width, size.height, small_font, xml_text(drawing_.title));
    if (const auto& artwork = tree[tree.root()].artwork) text += "<defs>" + artwork->definitions() + "</defs>";
    body_.prepend(text + fmt::format("<g transform=\"translate({:.1f} {})\" text-anchor=\"middle\">\n",
                                     (size.width - layout_.size.width) / 2, margin));
    body_ += "</g>\n" + below + "</svg>\n";
    return {body_.take(), size};
  }

 private:
  void add_edge(const Node& node, const Placed& placed) {
    body_ += fmt::format(R"(<g class="edge" fill="{}"><line x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}"{}/>)",
                         node.faint ? faint_ink : soft_ink, placed.edge_from.x, placed.edge_from.y, placed.edge_to.x,
                         placed.edge_to.y, stroke_of(node, node.edge_marked ? 3 : 1.1));
    if (node.cut) body_ += cut_mark(placed);
    Point at{placed.label_centre.x, placed.label_centre.y - (placed.label_size.height / 2)};
    if (layout_.labels_on_edges && !placed.label.empty()) {
      body_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" rx="4" fill="#ffffff"/>)",
                           at.x - (placed.label_size.width / 2) - 2, at.y - 1.5, placed.label_size.width + 4,
                           placed.label_size.height + 3);
    }
    for (const std::string& line : placed.label) {
      body_ += text_at({at.x, at.y + (small_line / 2)}, small_font, line);
      at.y += small_line;
    }
    body_ += "</g>\n";
  }

  void add_node(NodeId id) {
    const Node& node = drawing_.tree[id];
    const Placed& placed = layout_.nodes[id];
    const bool is_leaf = drawing_.tree.is_leaf(id);
    const auto [x, y] = placed.centre;
    body_ += fmt::format(R"(<g class="node" fill="{}">{})", ink_of(node), shape_at(placed.centre, placed.size, node));
    double top = y - (placed.content.height / 2);
    if (node.artwork) {
      add_board(id, x, top);
      top += layout_.board.height;
    }
    for (const std::string& line : node.lines) {
      // A sign is small, and sits lower than the middle of a capital.
      const bool is_sign = line == "+" || line == "−" || line == "×";
      body_ += text_at({x, top + (node_line / 2) - (is_sign ? 2 : 0)}, is_sign ? sign_font : node_font, line,
                       fmt::format(R"( font-size="{}")", is_sign ? sign_font : node_font));
      top += node_line;
    }
    const double side = (placed.size.width / 2) + side_gap;
    double bottom = y + (placed.size.height / 2) + 3;
    if (node.number != 0) {
      body_ +=
          text_at({x - side, y}, small_font, std::to_string(node.number), R"( text-anchor="end" font-weight="bold")");
    }
    if (!node.note.empty() && is_leaf) {
      body_ += text_at({x, bottom + (small_line / 2)}, small_font, node.note,
                       node.faint ? "" : R"( class="note" font-weight="bold")");
      bottom += small_line;
    } else if (!node.note.empty()) {
      body_ += text_at({x + side, y}, small_font, node.note, R"( class="note" text-anchor="start")");
    }
    if (node.more) {
      body_ += fmt::format(R"(<path class="more" d="M{:.1f} {:.1f}v11" stroke="{}" stroke-width="1.8" )"
                           R"(stroke-linecap="round" stroke-dasharray="0.1 4.4"/>)",
                           x, bottom + 2, soft_ink);
    }
    body_ += "</g>\n";
  }

  void add_board(NodeId id, double centre, double top) {
    const Tree<Node>& tree = drawing_.tree;
    const Node& node = tree[id];
    const Node* parent = id != tree.root() && tree[tree.parent(id)].artwork ? &tree[tree.parent(id)] : nullptr;
    body_ += fmt::format(R"svg(<g transform="translate({:.1f} {:.1f}) scale({:.3g})"{}>{}</g>)svg",
                         centre - (layout_.board.width / 2), top, layout_.board.height / node.artwork->height(),
                         node.faint ? R"( opacity="0.4")" : "",
                         node.artwork->use(node.pieces, parent != nullptr ? &parent->pieces : nullptr));
  }

  /// Moves `bottom` down past the caption.
  std::string caption(double width, double& bottom) const {
    std::string text = fmt::format(R"(<g class="caption" fill="{}">)", soft_ink);
    bottom += caption_line;
    double x = margin;
    Node sample;
    sample.shape = Shape::square;
    for (const std::string& player : drawing_.players) {
      const std::string meaning = player + " to move";
      const double y = bottom + (caption_line / 2);
      text += shape_at({x + 6, y}, {11, 11}, sample) + text_at({x + 17, y}, small_font, meaning);
      x += 32 + (small_font * text_width(meaning));
      sample.shape = Shape::circle;
    }
    if (!drawing_.players.empty()) bottom += caption_line + 2;
    for (const auto* sentences : {&drawing_.key, &drawing_.remarks}) {
      for (const std::string& line :
           wrap(join(*sentences, " "), static_cast<std::size_t>(std::min(width, 900.0) / 6))) {
        text += text_at({margin, bottom + (caption_line / 2)}, small_font, line);
        bottom += caption_line;
      }
    }
    return text + "</g>\n";
  }

  const Drawing& drawing_;
  Layout layout_;
  Output body_;
};

}  // namespace

Svg write_svg(const Drawing& drawing, detail::Meter& meter) {
  meter.charge(2 * sizeof(Placed) * drawing.tree.size());  // For the layout.
  return SvgWriter(drawing, meter).write();
}

}  // namespace ramify::figure
