#include "cli/board.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "cli/report.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t page_width = 80;

/// Colour codes take no room.
std::size_t shown_width(std::string line) {
  for (std::size_t at = line.find('\033'); at != std::string::npos; at = line.find('\033', at)) {
    line.erase(at, std::min(line.find('m', at), line.size() - 1) + 1 - at);
  }
  return columns_of(line);
}

std::string padded(const std::string& line, std::size_t width) {
  return line + std::string(width - shown_width(line), ' ');
}

/// In colour only if the rules' own text holds no control code, which could not be told from ours.
Lines picture_of(const api::Problem& problem, const api::Position& position) {
  const Lines plain = problem.show(position);
  Lines safe = plain;
  for (std::string& line : safe) line = printable(line);
  const api::Instance& instance = problem.instance();
  return use_colour() && safe == plain ? instance.notation->draw(*instance.program, position, true) : safe;
}

/// A move's caption, and under it the position that it leads to.
Lines block_of(const api::Problem& problem, const api::Play& play, std::size_t i) {
  const api::LegalMove move = play[i];
  std::string caption = fmt::format("{}. ", i + 1);
  if (problem.is_game()) caption += player_name(problem.instance().program->mover(play.position(i))) + ": ";
  caption += printable(move.label) + (move.cost == 1 ? "" : fmt::format(" (cost {})", move.cost));
  Lines block = picture_of(problem, move.next);
  block.insert(block.begin(), std::move(caption));
  return block;
}

void print_side_by_side(const std::vector<Lines>& blocks, std::size_t width, std::size_t height) {
  for (std::size_t row = 0; row < height; ++row) {
    std::string line = "  ";
    for (const Lines& block : blocks) line += padded(row < block.size() ? block[row] : "", width);
    print_bytes(line.substr(0, line.find_last_not_of(' ') + 1) + '\n');
  }
}

}  // namespace

std::string board_text(const api::Problem& problem, const api::Position& position) {
  std::string text;
  for (const std::string& line : picture_of(problem, position)) text += "  " + line + '\n';
  return text;
}

std::string heading_text(const api::Problem& problem) {
  const api::Instance& instance = problem.instance();
  const std::string board = board_text(problem, instance.start);
  std::string below;
  // A legend belongs to the rules' own picture, not to an entry's.
  const rules::Picture picture = instance.notation->picture(*instance.program, instance.start);
  if (!picture.legend.empty() && problem.show(instance.start) == rules::picture_lines(picture, true)) {
    below = "  (" + join(picture.legend, ", ") + ")\n";
  }
  for (const std::string& line : instance.notation->explain(*instance.program)) below += line + '\n';
  return printable(instance.title()) + '\n' + board + printable(below);
}

/// Each block is made twice, to measure it and to print it, so that a long play takes no memory.
void print_play(const api::Problem& problem, const api::Play& play) {
  const auto indent = [&](std::size_t i) {
    return std::string(std::to_string(play.size()).size() - std::to_string(i + 1).size(), ' ');
  };
  std::size_t caption_width = 0;
  std::size_t width = 1;
  std::size_t height = 0;
  bool one_line = true;
  for (std::size_t i = 0; i < play.size(); ++i) {
    const Lines block = block_of(problem, play, i);
    one_line = one_line && block.size() == 2;
    height = std::max(height, block.size());
    caption_width = std::max(caption_width, shown_width(indent(i) + block[0]));
    for (const std::string& line : block) width = std::max(width, shown_width(line) + 4);
  }
  const std::size_t across = one_line ? 1 : std::max<std::size_t>(1, (page_width + 2) / width);
  for (std::size_t first = 0; first < play.size(); first += across) {
    std::vector<Lines> blocks;
    for (std::size_t i = first; i < std::min(play.size(), first + across); ++i)
      blocks.push_back(block_of(problem, play, i));
    if (one_line) {
      print_bytes(fmt::format("  {}   {}\n", padded(indent(first) + blocks[0][0], caption_width), blocks[0][1]));
    } else {
      if (first > 0) print("\n");
      print_side_by_side(blocks, width, height);
    }
  }
}

}  // namespace ramify::cli
