#include "derive/slides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "derive/slide_iteration.hpp"

namespace ramify::derive {
namespace {

Word bit(std::size_t slot) { return Word{1} << slot; }
Slot lowest(Word slots) { return static_cast<Slot>(std::countr_zero(slots)); }

Word covered_by(const std::vector<Place>& places) {
  Word covered = 0;
  for (const Place place : places) covered |= bit(place.slot);
  return covered;
}

/// For `RankedSpace::reordering`, when the piece on `from` moves to `to`.
Order sources_of(Word covered, Slot from, Slot to) {
  const auto rank = [](Word slots, Slot slot) { return std::popcount(slots & (bit(slot) - 1)); };
  Order sources{};
  std::size_t count = 0;
  for (Word rest = covered ^ bit(from) ^ bit(to); rest != 0; rest &= rest - 1)
    sources.at(count++) = static_cast<std::uint8_t>(rank(covered, lowest(rest) == to ? from : lowest(rest)));
  return sources;
}

}  // namespace

Slides::Slides(const GroundTask& task, Key start, SlotGraph graph, std::vector<std::vector<const Operator*>> operators,
               std::vector<Piece> pieces, Piece blank)
    : PermutationPuzzle(std::move(pieces)),
      task_(task),
      start_(std::move(start)),
      graph_(std::move(graph)),
      operators_(std::move(operators)),
      blank_(std::move(blank)) {}

bool Slides::has_one_goal() const {
  return has_one_arrangement() && blank_.homes.size() == 1 &&
         std::ranges::find(pieces(), blank_.homes, &Piece::homes) == pieces().end();
}

std::optional<std::string> Slides::unsolvability_proof() const {
  if (blank_.homes.empty() || std::ranges::any_of(pieces(), [](const Piece& piece) { return piece.homes.empty(); }))
    return "the goal has no place for one of the pieces";
  if (!has_one_goal() || !graph_.is_chequered()) return std::nullopt;
  std::vector<Slot> homes(graph_.slots());
  for (const Piece& piece : pieces()) homes[piece.at.slot] = piece.homes[0].slot;
  homes[blank_.at.slot] = blank_.homes[0].slot;
  const bool odd = is_odd(homes);
  if (odd == (graph_.distance(blank_.at.slot, blank_.homes[0].slot) % 2 == 1)) return std::nullopt;
  return fmt::format(
      "the parity is wrong: every move is one swap and one step of the blank, but the goal is an {} number of swaps "
      "away, and the blank an {} number of steps from its place",
      odd ? "odd" : "even", odd ? "even" : "odd");
}

/// Pieces whose homes lie close get in each other's way, which only a pattern that holds both can see. So each
/// pattern grows as a compact block, from the home that is farthest from the blank's.
std::vector<Pattern> Slides::patterns(std::size_t size) const {
  const std::size_t count = (pieces().size() + size - 1) / size;
  const bool is_wasteful = graph_.slots() <= few_slots && count > few_patterns;
  if (graph_.slots() > many_slots || count > many_patterns || is_wasteful || factorial(size) > slide_columns) return {};
  const auto home = [&](std::size_t piece) { return pieces()[piece].homes[0].slot; };
  Pattern left(pieces().size());
  std::iota(left.begin(), left.end(), std::size_t{0});
  std::vector<Pattern> patterns(count);
  for (Pattern& pattern : patterns) {
    while (pattern.size() < size && !left.empty()) {
      const auto next = std::ranges::min_element(left, {}, [&](std::size_t piece) {
        unsigned spread = 0;
        for (const std::size_t other : pattern) spread += graph_.distance(home(piece), home(other));
        return std::pair(spread, SlotGraph::far - graph_.distance(home(piece), blank_.homes[0].slot));
      });
      pattern.push_back(*next);
      left.erase(next);
    }
  }
  return patterns;
}

/// The pieces often wall the blank in, which makes about half as many frames again.
double Slides::positions(const Pattern& pattern) const { return 1.5 * arrangements(graph_.slots(), pattern.size()); }

Slides::Frame Slides::frame_of(Word covered, Slot blank) const {
  Word region = bit(blank);
  for (Word fresh = region; fresh != 0;) {
    Word around = 0;
    for (const Slot next : graph_.neighbours(lowest(fresh))) around |= bit(next);
    fresh = (fresh & (fresh - 1)) | (around & ~covered & ~region);
    region |= fresh;
  }
  return {covered, region};
}

std::unique_ptr<Abstraction> Slides::abstraction(const Pattern& pattern, const Meter& meter) const {
  auto abstraction = std::make_unique<Abstraction>(meter.free_bytes(), Frame().size(), pattern.size());
  RankedSpace& space = abstraction->space;
  for_each_goal(pattern, meter, [&](const std::vector<Place>& places) {
    const Word covered = covered_by(places);
    Word barred = covered;
    for (const Place blank : blank_.homes) {
      if ((barred & bit(blank.slot)) != 0) continue;
      const Frame frame = frame_of(covered, blank.slot);
      abstraction->goals.push_back({space.add_row(frame.data()), column_of(places)});
      barred |= frame[1];
    }
  });
  space.explore(meter, [&](const Key& frame) {
    if (space.rows() > slide_rows) throw detail::Stopped(detail::Limit::memory);
    const Word covered = frame[0];
    for (Word rest = covered; rest != 0; rest &= rest - 1) {
      const Slot from = lowest(rest);
      for (const Slot to : graph_.neighbours(from)) {
        if ((frame[1] & bit(to)) == 0) continue;
        space.add_link(frame_of(covered ^ bit(from) ^ bit(to), from).data(),
                       space.reordering(sources_of(covered, from, to), pattern.size()), graph_.arc_between(to, from));
      }
    }
  });
  abstraction->steps.resize(space.rows() * graph_.arcs().size());
  for (std::size_t row = 0; row < space.rows(); ++row) {
    for (const Link link : space.links(row))
      abstraction->steps[(row * graph_.arcs().size()) + link.move] = (link.row * slide_columns) + link.table;
  }
  return abstraction;
}

void Slides::measure(const Abstraction& abstraction, Meter& meter, std::uint8_t* depths) const {
  abstraction.space.sweep(
      {abstraction.goals.data(), abstraction.goals.size()}, meter, [](auto) { return true; }, depths);
}

/// A witness has a byte for each slot's piece, then one for the blank's slot.
detail::MoveAutomaton Slides::automaton(Meter& meter, std::size_t positions) const {
  const std::size_t slots = graph_.slots();
  std::vector<Key> witnesses(slots, Key((slots + 8) / 8));
  for (std::size_t blank = 0; blank < slots; ++blank) {
    std::uint8_t* const witness = bytes(witnesses[blank].data());
    std::iota(witness, witness + slots, std::uint8_t{0});
    witness[slots] = static_cast<Slot>(blank);
  }
  const auto play = [&](const Word* from, unsigned move, Word* to) {
    const std::size_t arc = graph_.arc_of(bytes(from)[slots], move);
    if (arc == SlotGraph::no_arc) return false;
    std::copy_n(from, witnesses[0].size(), to);
    std::swap(bytes(to)[graph_.arcs()[arc].from], bytes(to)[graph_.arcs()[arc].to]);
    bytes(to)[slots] = graph_.arcs()[arc].to;
    return true;
  };
  return find_redundant(meter, graph_.moves(), witnesses, play, positions);
}

std::optional<Spot> Slides::spot_of(const PatternDatabase& database, const std::vector<Place>& places,
                                    Slot blank) const {
  const RankedSpace& space = database.abstraction->space;
  const auto row = space.frames().find(frame_of(covered_by(places), blank).data());
  if (!row || database.depths[(*row * space.columns()) + column_of(places)] == 0) return std::nullopt;
  return Spot{*row, column_of(places)};
}

std::unique_ptr<detail::IdaIteration> Slides::iteration(std::span<const PatternDatabase> databases,
                                                        detail::MoveFilter filter) const {
  std::vector<View> views(1);
  views[0].images.resize(graph_.slots());
  std::iota(views[0].images.begin(), views[0].images.end(), Slot{0});
  if (auto images = has_one_goal() ? graph_.symmetry(blank_.homes[0].slot) : std::nullopt)
    views.emplace_back().images = std::move(*images);
  for (View& view : views) {
    view.owners.resize(graph_.slots());
    // In an image, the part of each piece is played by the one whose home is mapped to its own.
    const auto actor = [&](const Piece& part) -> const Piece& {
      return &view == views.data() ? part : *std::ranges::find(pieces(), part.homes[0].slot, [&](const Piece& piece) {
        return view.images[piece.homes[0].slot];
      });
    };
    for (const PatternDatabase& database : databases) {
      std::vector<Place> places;
      for (const std::size_t piece : database.pattern) {
        const Slot slot = actor(pieces()[piece]).at.slot;
        view.owners[slot] = static_cast<std::uint8_t>(view.spots.size());
        places.push_back({view.images[slot]});
      }
      const auto spot = spot_of(database, places, view.images[blank_.at.slot]);
      if (!spot) return nullptr;
      view.spots.push_back(*spot);
    }
  }
  return slide_iteration({graph_, blank_, databases, views, filter});
}

std::optional<std::vector<unsigned>> Slides::any_solution(Meter& meter) const {
  return has_one_goal() ? solve_piece_by_piece(graph_, pieces(), blank_, meter) : std::nullopt;
}

std::vector<Key> Slides::path(detail::MoveSpan moves) const {
  std::vector<Key> path{start_};
  Slot blank = blank_.at.slot;
  for (const unsigned move : moves) {
    const std::size_t arc = graph_.arc_of(blank, move);
    const Operator* const legal =
        *std::ranges::find_if(operators_[arc], [&](const Operator* one) { return task_.allows(*one, path.back()); });
    path.push_back(task_.after(*legal, path.back()));
    blank = graph_.arcs()[arc].to;
  }
  return path;
}

std::string Slides::setting() const {
  std::string text = "slides";
  for (const SlotGraph::Arc& arc : graph_.arcs()) text += fmt::format(" {}-{}", arc.from, arc.to);
  for (const Place home : blank_.homes) text += fmt::format(" blank {}", home.slot);
  return text;
}

}  // namespace ramify::derive
