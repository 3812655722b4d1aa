// Reingold and Tilford's method: subtrees are pushed together until their outlines meet. Siblings are packed once
// from the left and once from the right, and take the mean, which spreads small subtrees between large ones.
//
// The time is linear because a parent takes over the outline of its tallest child, and reads no outline deeper than
// its second tallest. So a level of an outline is read a few times, and then is either merged away or left alone.
#include "draw/tidy.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

namespace ramify::figure {
namespace {

/// Cousins stand this much further apart than siblings, so that families can be told at a glance.
constexpr double cousin_spacing = 1.5;

struct Span {
  double left;
  double right;
};

/// A subtree's span at each level, measured from its root.
class Outline {
 public:
  std::size_t height() const { return spans_.size(); }
  Span at(std::size_t level) const {
    const Span& span = spans_[height() - 1 - level];
    return {span.left + shift_, span.right + shift_};
  }

  void shift(double by) { shift_ += by; }
  void put_on_top(const Reach& reach) { spans_.push_back({-reach.left - shift_, reach.right - shift_}); }

  /// `other` must be no taller.
  void absorb(const Outline& other) {
    for (std::size_t level = 0; level < other.height(); ++level) {
      Span& span = spans_[height() - 1 - level];
      span.left = std::min(span.left, other.at(level).left - shift_);
      span.right = std::max(span.right, other.at(level).right - shift_);
    }
  }

 private:
  std::vector<Span> spans_;  ///< The deepest first.
  double shift_ = 0;
};

/// How far each subtree stands from the first when they are packed towards it. `mirrored` starts from the last.
std::vector<double> pack(const std::vector<Outline>& siblings, std::size_t levels, double gap, bool mirrored) {
  std::vector<double> wall(levels, -std::numeric_limits<double>::infinity());
  std::vector<double> places(siblings.size());
  for (std::size_t step = 0; step < siblings.size(); ++step) {
    const std::size_t i = mirrored ? siblings.size() - 1 - step : step;
    const auto span = [&](std::size_t level) {
      const Span plain = siblings[i].at(level);
      return mirrored ? Span{-plain.right, -plain.left} : plain;
    };
    const std::size_t height = std::min(levels, siblings[i].height());
    for (std::size_t level = 0; level < height; ++level) {
      places[i] = std::max(places[i], wall[level] + (level == 0 ? gap : cousin_spacing * gap) - span(level).left);
    }
    for (std::size_t level = 0; level < height; ++level) wall[level] = places[i] + span(level).right;
  }
  return places;
}

/// Merges the siblings' outlines, and gives each one's offset from the parent.
std::pair<Outline, std::vector<double>> arrange(std::vector<Outline> siblings, double gap) {
  Outline& tallest = *std::ranges::max_element(siblings, {}, &Outline::height);
  std::size_t shared_levels = 0;
  for (const Outline& sibling : siblings) {
    if (&sibling != &tallest) shared_levels = std::max(shared_levels, sibling.height());
  }
  const std::vector<double> from_left = pack(siblings, shared_levels, gap, false);
  const std::vector<double> from_right = pack(siblings, shared_levels, gap, true);
  std::vector<double> offsets(siblings.size());
  for (std::size_t i = 0; i < siblings.size(); ++i) {
    offsets[i] = ((from_left[i] - (from_left.back() / 2)) - (from_right[i] - (from_right.front() / 2))) / 2;
    siblings[i].shift(offsets[i]);
  }
  for (const Outline& sibling : siblings) {
    if (&sibling != &tallest) tallest.absorb(sibling);
  }
  return {std::move(tallest), std::move(offsets)};
}

}  // namespace

std::vector<double> tidy(const Tree<Node>& tree, const std::vector<Reach>& reaches, double gap) {
  std::vector<double> centres(tree.size());
  std::vector<Outline> outlines(tree.size());
  tree.postorder([&](NodeId node, std::size_t /*depth*/) {
    const std::vector<NodeId> children = tree.children(node);
    if (!children.empty()) {
      std::vector<Outline> siblings;
      siblings.reserve(children.size());
      for (const NodeId child : children) siblings.push_back(std::move(outlines[child]));
      auto [merged, offsets] = arrange(std::move(siblings), gap);
      outlines[node] = std::move(merged);
      for (std::size_t i = 0; i < children.size(); ++i) centres[children[i]] = offsets[i];
    } else if (reaches[node].below) {
      outlines[node].put_on_top(reaches[node]);
    }
    outlines[node].put_on_top(reaches[node]);
  });
  double least = 0;
  tree.preorder([&](NodeId node, std::size_t depth) {
    if (depth > 0) centres[node] += centres[tree.parent(node)];
    least = std::min(least, centres[node] - reaches[node].left);
  });
  for (double& centre : centres) centre -= least;
  return centres;
}

}  // namespace ramify::figure
