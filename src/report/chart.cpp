// A histogram as SVG. Its colours come from the page's styles.
#include <fmt/format.h>

#include <algorithm>

#include "report/view.hpp"
#include "support/text.hpp"

namespace ramify::report {
namespace {

/// 1, 2 or 5 times a power of ten, of which five reach `largest`.
std::uint64_t grid_step(std::uint64_t largest) {
  for (std::uint64_t power = 1;; power *= 10) {
    for (const std::uint64_t step : {power, 2 * power, 5 * power}) {
      if (5 * step >= largest) return step;
    }
  }
}

class Plot {
 public:
  explicit Plot(const Chart& chart)
      : chart_(chart), bins_(bins_of(chart, 100)), largest_(std::ranges::max(bins_, {}, &Bin::total).total) {}

  std::string svg() const {
    return fmt::format(
        "<svg class=\"chart\" viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">\n{}{}{}"
        "<text x=\"{:.1f}\" y=\"{}\">{}</text>\n</svg>\n",
        width, height, chart_.title, grid(), bars(), legend(), (left_ + right) / 2, height - 6, chart_.axis);
  }

 private:
  static constexpr double width = 520;
  static constexpr double height = 250;
  static constexpr double top = 24;
  static constexpr double base = height - 42;
  static constexpr double right = width - 12;
  static constexpr double letter = 6.5;

  double y_of(std::uint64_t count) const {
    return base - ((base - top) * static_cast<double>(count) / static_cast<double>(ceiling_));
  }

  std::string grid() const {
    std::string svg;
    for (std::uint64_t count = 0; count <= ceiling_; count += step_) {
      svg += fmt::format(
          R"(<path class="grid" d="M{0:.1f} {1:.1f}H{2}"/><text class="end" x="{3:.1f}" y="{4:.1f}">{5}</text>)", left_,
          y_of(count), right, left_ - 6, y_of(count) + 4, with_commas(count));
    }
    return svg + '\n';
  }

  std::string bars() const {
    const double pitch = (right - left_) / static_cast<double>(bins_.size());
    const double label_room =
        (letter * static_cast<double>(bins_.back().label.substr(0, bins_.back().label.find('-')).size())) + 10;
    const std::uint64_t every = grid_step(static_cast<std::uint64_t>(5 * label_room / pitch) + 1);
    std::string svg;
    for (std::size_t i = 0; i < bins_.size(); ++i) {
      const double middle = left_ + (pitch * (static_cast<double>(i) + 0.5));
      svg += bar(bins_[i], middle, std::min(0.84 * pitch, 48.0));
      if (i % every != 0) continue;
      svg += fmt::format(R"(<text x="{:.1f}" y="{}">{}</text>)", middle, base + 16,
                         bins_[i].label.substr(0, bins_[i].label.find('-')));
    }
    return svg + '\n';
  }

  /// A count that is not 0 is never too thin to see.
  std::string bar(const Bin& bin, double middle, double thickness) const {
    std::string svg;
    double y = base;
    for (std::size_t series = 0; series < bin.counts.size(); ++series) {
      if (bin.counts[series] == 0) continue;
      const double tall = std::max(1.0, base - y_of(bin.counts[series]));
      y -= tall;
      svg += fmt::format(
          R"(<rect class="series{}" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"><title>{} {}: {} {}</title></rect>)",
          series, middle - (thickness / 2), y, thickness, tall, chart_.axis, bin.label, with_commas(bin.counts[series]),
          chart_.series[series].name);
    }
    return svg + '\n';
  }

  std::string legend() const {
    std::string svg;
    for (std::size_t series = 0; chart_.series.size() > 1 && series < chart_.series.size(); ++series) {
      const double x = right - 230 + (120 * static_cast<double>(series));
      svg += fmt::format(
          R"(<rect class="series{}" x="{}" y="3" width="10" height="10"/><text class="start" x="{}" y="12">{} by the mover</text>)",
          series, x, x + 14, chart_.series[series].name);
    }
    return svg;
  }

  const Chart& chart_;
  std::vector<Bin> bins_;
  std::uint64_t largest_;
  std::uint64_t step_ = grid_step(largest_);
  std::uint64_t ceiling_ = (largest_ + step_ - 1) / step_ * step_;
  double left_ = 12 + (letter * static_cast<double>(with_commas(ceiling_).size()));
};

}  // namespace

std::string chart_svg(const Chart& chart) { return Plot(chart).svg(); }

}  // namespace ramify::report
