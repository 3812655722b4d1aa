// TikZ, through the forest package. Forest places the nodes, so that the file can be edited; our own layout only
// tells it how much room the labels need.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "draw/lettering.hpp"
#include "draw/style.hpp"
#include "draw/writers.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ramify::figure {
namespace {

/// What pdfTeX's usual memory holds, counted in a board's squares. A node counts as 4, or as 7 without a board, since
/// its text and labels tend to be longer then.
constexpr std::size_t most_tex_squares = 3500;
/// None of TeX's lengths may pass 16,383 points.
constexpr double most_points = 16000;
constexpr double points = 0.75;

constexpr std::string_view preamble = R"(\documentclass[border=8pt]{standalone}
\usepackage{forest}
% A character that pdfTeX lacks is named by its code.
\newcommand{\unusual}[2]{\ifdefined\Umathchar #2\else U+#1\fi}
\newcommand{\stack}[1]{\begin{tabular}{@{}c@{}}#1\end{tabular}}
\newcommand{\board}[1]{\vbox{\offinterlineskip\scriptsize\fboxsep=0pt\fboxrule=0.3pt#1}}
\newcommand{\row}[1]{\hbox{#1\kern\fboxrule}\kern-\fboxrule}
\newcommand{\room}[1]{\vbox to \cellheight{\vss\hbox to \cellwidth{\hss#1\hss}\vss}}
\newcommand{\cell}[1]{\textcolor{black!35}{\fbox{\textcolor{black}{\room{#1}}}}\kern-\fboxrule}
\newcommand{\nocell}{\phantom{\fbox{\room{}}}\kern-\fboxrule}
\forestset{
  marked/.style={line width=1.4pt},
  marked edge/.style={edge+={line width=1.6pt}},
  faint/.style={dashed, draw=black!45, text=black!50, edge+={dashed, black!45}},
  cut/.style={edge label+={node[pos=0.75, sloped, inner sep=0pt, text=black]{$\|$}}},
  tint/.style={fill=tint#1},
  number/.style={label={[font=\scriptsize\bfseries, inner sep=2pt]left:{#1}}},
  beside/.style={label={[font=\scriptsize, inner sep=2pt]right:{#1}}},
  under/.style={label={[font=\scriptsize\bfseries, inner sep=2pt]below:{#1}}},
)";

// A move is given as its number of lines, and its text.
constexpr std::string_view move_on_edge =
    R"(  move/.style n args={2}{edge label+={node[pos=0.58, fill=white, inner sep=1.5pt, font=\scriptsize]{#2}}},
)";

constexpr std::string_view move_above_node =
    R"(  move/.style n args={2}{tikz+={\node[above, inner sep=1.5pt, font=\scriptsize] at (.north) {#2};},
    edge path'={(!u.parent anchor) -- ([yshift={#1*8pt+4pt}].child anchor)}},
)";

std::string stacked(const std::vector<std::string>& rows) {
  // The empty group keeps `\\` from taking a bracket or a star that follows it as its own.
  return rows.size() > 1 ? fmt::format("\\stack{{{}}}", join(rows, "\\\\{}")) : join(rows, "");
}

std::vector<std::string> escaped(std::vector<std::string> lines) {
  for (std::string& line : lines) line = tex_text(line);
  return lines;
}

std::string board_of(const Grid& board) {
  std::string text = "\\board{";
  for (const auto& row : board) {
    text += "\\row{";
    for (const std::string& mark : row) {
      text += mark.empty() ? "\\nocell" : fmt::format("\\cell{{{}}}", mark == "." ? "" : tex_text(mark));
    }
    text += '}';
  }
  return text + '}';
}

std::string node_of(const Node& node, bool is_leaf) {
  constexpr std::array<std::string_view, 5> shapes{
      "first", "second", "card", "diamond, aspect=1.6, inner sep=1pt, parent anchor=south, child anchor=north",
      "token"};
  std::vector<std::string> content = escaped(node.lines);
  if (!node.board.empty()) content.insert(content.begin(), board_of(node.board));
  std::string text = fmt::format("[{{{}}}, {}", stacked(content), shapes.at(static_cast<std::size_t>(node.shape)));
  const std::vector<std::string> label = escaped(label_lines(node));
  if (!label.empty()) text += fmt::format(", move={{{}}}{{{}}}", label.size(), stacked(label));
  std::vector<std::string> note;
  if (!node.note.empty()) note.push_back(tex_text(node.note));
  if (node.more) note.emplace_back("$\\cdots$");
  if (!note.empty()) text += fmt::format(", {}={{{}}}", is_leaf ? "under" : "beside", stacked(note));
  if (is_leaf && !note.empty()) text += ", fit=band";
  if (node.number != 0) text += fmt::format(", number={}", node.number);
  if (node.tint != Tint::none) text += fmt::format(", tint={}", static_cast<int>(node.tint));
  if (node.marked) text += ", marked";
  if (node.edge_marked) text += ", marked edge";
  if (node.faint) text += ", faint";
  return node.cut ? text + ", cut" : text;
}

/// What forest must be told, since it measures only the nodes themselves.
struct Spacing {
  std::array<Size, 3> shapes{};  ///< The square, the circle and the card.
  double overhang = 0;           ///< The most that labels stick out between two neighbours.

  std::vector<double> falls;  ///< From each level to the next.
  double widest = 0;          ///< No less than the width of forest's picture.
};

Spacing spacing_of(const Tree<Node>& tree, const Layout& layout) {
  Spacing spacing;
  Reach most;
  tree.preorder([&](NodeId id, std::size_t depth) {
    const Placed& placed = layout.nodes[id];
    if (is_position(tree[id].shape)) spacing.shapes.at(static_cast<std::size_t>(tree[id].shape)) = placed.size;
    most.left = std::max(most.left, placed.reach.left - (placed.size.width / 2));
    most.right = std::max(most.right, placed.reach.right - (placed.size.width / 2));

    if (depth <= spacing.falls.size()) return;
    const Placed& parent = layout.nodes[tree.parent(id)];
    spacing.falls.push_back(placed.centre.y - parent.centre.y - ((placed.size.height + parent.size.height) / 2));
  });
  spacing.overhang = most.left + most.right;
  spacing.widest = layout.size.width + (spacing.overhang * static_cast<double>(tally(tree).leaves));
  return spacing;
}

/// A square holds its mark as text, so it is as wide as the widest.
Size cell_size(const Tree<Node>& tree) {
  double widest = 0;
  for (NodeId node = 0; node < tree.size(); ++node) {
    for (const auto& row : tree[node].board) {
      for (const std::string& mark : row) widest = std::max(widest, text_width(mark));
    }
  }
  const double height = tree[tree.root()].board.size() > 4 ? 11 : 14;
  return {std::max(height, std::ceil((0.8 * height * widest) + 2)), height};
}

std::string styles_of(const Layout& layout, const Spacing& spacing, const Size& cell) {
  const auto least = [&](Shape shape) {
    const Size size = spacing.shapes.at(static_cast<std::size_t>(shape));
    return fmt::format("minimum width={:.0f}pt, minimum height={:.0f}pt, parent anchor=south, child anchor=north",
                       points * size.width, points * size.height);
  };
  std::string text(layout.labels_on_edges ? move_on_edge : move_above_node);
  text += fmt::format("  first/.style={{rectangle, {}}},\n", least(Shape::square));
  text += fmt::format("  second/.style={{ellipse, inner sep=0pt, {}}},\n", least(Shape::circle));
  text += fmt::format("  card/.style={{rounded corners=4pt, {}}},\n", least(Shape::card));
  text +=
      "  token/.style={rounded rectangle, minimum size=20pt, inner xsep=4pt, text height=1.5ex, text "
      "depth=0.3ex},\n}\n\\usetikzlibrary{shapes.geometric, shapes.misc}\n";
  text += fmt::format("\\def\\cellwidth{{{:.1f}pt}}\\def\\cellheight{{{:.1f}pt}}\n", points * (cell.width - 1),
                      points * (cell.height - 1));
  for (const Tint tint : {Tint::first, Tint::second, Tint::even}) {
    text += fmt::format("\\definecolor{{tint{}}}{{HTML}}{{{}}}\n", static_cast<int>(tint), fill_of(tint).substr(1));
  }
  return text;
}

}  // namespace

std::string write_forest(const Drawing& drawing) {
  const Tree<Node>& tree = drawing.tree;
  const Layout layout = lay_out(tree);
  const Spacing spacing = spacing_of(tree, layout);
  const Grid& board = tree[tree.root()].board;
  const std::size_t limit = most_tex_squares / (board.empty() ? 7 : 4 + (board.size() * board[0].size()));
  if (tree.size() > limit || points * std::max(spacing.widest, layout.size.height) > most_points) {
    throw InputError(
        fmt::format("a tree of {} is too large for TeX, whose limit is {} and 5 metres a side; "
                    "draw less of it, or write SVG or PDF",
                    counted(tree.size(), "node"), counted(limit, "node")));
  }
  std::string text = fmt::format("% {}\n", printable(drawing.title));
  for (const std::string& remark : drawing.remarks) text += fmt::format("% {}\n", printable(remark));
  text += fmt::format("{}{}\\begin{{document}}\n\\begin{{forest}}\n", preamble,
                      styles_of(layout, spacing, cell_size(tree)));
  // Forest overflows when it intersects long edges with outlines. The nodes stand in rows, so it need not.
  text += fmt::format("for tree={{draw, ignore edge, anchor=center, inner sep=2pt, l=0pt, s sep={:.0f}pt}},\n",
                      points * (spacing.overhang + 10));
  for (std::size_t level = 0; level < spacing.falls.size(); ++level) {
    text += fmt::format("where level={}{{l sep={:.0f}pt}}{{}},\n", level, points * spacing.falls[level]);
  }
  tree.walk(
      [&](NodeId id, std::size_t depth) {
        text += (depth > 0 ? "\n" : "") + std::string(2 * depth, ' ') + node_of(tree[id], tree.is_leaf(id));
      },
      [&](NodeId /*id*/, std::size_t /*depth*/) { text += ']'; });
  return text + "\n\\end{forest}\n\\end{document}\n";
}

}  // namespace ramify::figure
