#include "draw/render.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "draw/lettering.hpp"
#include "draw/page.hpp"
#include "draw/writers.hpp"
#include "support/atomic_file.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace ramify::figure {
namespace {

/// Graphviz takes minutes to untangle a larger graph.
constexpr std::size_t most_graphviz_edges = 1000;
/// Cairo, which both converters use, draws no more than 32,767 pixels a side.
constexpr double most_pixels_a_side = 32000;
constexpr double most_pixels = 100e6;

/// Runs `command -o OUTPUT INPUT` in a folder of its own.
std::string convert(std::vector<std::string> command, std::string_view input, const detail::Meter& meter) {
  const ScratchFolder folder;
  write_atomically(folder.path() / "in", input);
  command.insert(command.end(), {"-o", folder.path() / "out", folder.path() / "in"});
  const Finished finished = run_program(command, [&] { meter.poll(); });
  if (!finished.ok) throw MachineError(fmt::format("{} failed: {}", command[0], trim(finished.output)));
  return read_bytes(folder.path() / "out", std::numeric_limits<std::size_t>::max());
}

std::optional<std::string> by_graphviz(const Drawing& drawing, Format format, detail::Meter& meter) {
  const auto dot = find_program("dot");
  if (!dot || drawing.tree.size() > most_graphviz_edges) return std::nullopt;
  return convert({*dot, "-T" + name_of(format)}, write_dot(drawing, meter), meter);
}

/// Twice the SVG's size, for print, or as near to that as fits.
double png_zoom(const Size& size) {
  const double zoom = std::min({2.0, most_pixels_a_side / std::max(size.width, size.height),
                                std::sqrt(most_pixels / (size.width * size.height))});
  if (zoom < 0.5) {
    throw InputError(
        fmt::format("the picture is {:.0f} by {:.0f} pixels, past the limit for a PNG that can be read; "
                    "draw less of the tree, or write SVG",
                    size.width, size.height));
  }
  return zoom;
}

/// SVG, PNG or PDF. Graphviz untangles a graph if it can; our own layout shows it as a tree with references.
std::string picture(const Drawing& drawing, Format format, detail::Meter& meter) {
  if (drawing.is_graph) {
    if (auto bytes = by_graphviz(drawing, format, meter)) return std::move(*bytes);
  }
  Svg svg = write_svg(drawing, meter);
  if (format == Format::svg) return std::move(svg.text);
  if (const auto rsvg = find_program("rsvg-convert")) {
    const double zoom = format == Format::png ? png_zoom(svg.size) : 1;
    return convert({*rsvg, "--unlimited", "--format", name_of(format), "--zoom", fmt::format("{:.3f}", zoom)}, svg.text,
                   meter);
  }
  if (auto bytes = by_graphviz(drawing, format, meter)) return std::move(*bytes);
  throw MachineError(
      fmt::format("a .{} file needs rsvg-convert (Debian: librsvg2-bin), which is not installed; "
                  "SVG needs nothing",
                  name_of(format)));
}

std::string page(const Drawing& drawing, detail::Meter& meter) {
  const std::string svg = picture(drawing, Format::svg, meter);
  meter.charge(2 * svg.size());
  return html_page(drawing.title, std::string_view(svg).substr(svg.find("<svg")),
                   {"draw/page/base.css", "draw/page/dom.js", "draw/page/viewport.js", "draw/page/picture.js"});
}

}  // namespace

std::vector<std::string> format_names() { return {"text", "svg", "dot", "tex", "efg", "json", "html", "png", "pdf"}; }

std::optional<Format> format_named(std::string_view name) {
  const std::string lower = lower_case(name);
  if (lower == "txt") return Format::text;
  if (lower == "gv") return Format::dot;
  if (lower == "tikz" || lower == "forest") return Format::tex;
  if (lower == "htm") return Format::html;
  const std::vector<std::string> names = format_names();
  const auto found = std::ranges::find(names, lower);
  if (found == names.end()) return std::nullopt;
  return static_cast<Format>(found - names.begin());
}

std::string name_of(Format format) { return format_names().at(static_cast<std::size_t>(format)); }

Format format_of(std::string_view name) {
  if (const auto named = format_named(name)) return *named;
  throw InputError(fmt::format("--format is one of {}, not {}", join(format_names(), ", "), quote(name)));
}

std::string render(const Drawing& drawing, Format format, detail::Meter& meter) {
  // These two write a line or so for each node.
  if (format == Format::tex || format == Format::efg) meter.charge(512 * drawing.tree.size());
  switch (format) {
    case Format::text:
      return write_text(drawing, false, meter);
    case Format::dot:
      return write_dot(drawing, meter);
    case Format::tex:
      return write_forest(drawing);
    case Format::efg:
      return write_efg(drawing);
    case Format::json:
      return write_json(drawing, meter);
    case Format::html:
      return page(drawing, meter);
    default:
      return picture(drawing, format, meter);
  }
}

}  // namespace ramify::figure
