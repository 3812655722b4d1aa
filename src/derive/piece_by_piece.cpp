// Pieces that are home stay frozen. When that leaves the next one no way in, the nearest of them are thawed, and
// searched for together with it.
#include <algorithm>
#include <limits>
#include <ramify/puzzle/frontier.hpp>
#include <ramify/store/key_index.hpp>

#include "derive/slot_graph.hpp"

namespace ramify::derive {
namespace {

/// The keys hold the blank's slot, then that of each piece in play. The first piece is the one to bring home.
class PiecesInPlay final : public detail::Space {
 public:
  /// The blank never enters a frozen slot.
  PiecesInPlay(const SlotGraph& graph, std::span<const Piece> pieces, Slot blank, const std::vector<bool>& frozen)
      : Space({.words = (pieces.size() + 8) / 8, .has_estimate = true}, key_of(pieces, blank)),
        graph_(graph),
        pieces_(pieces),
        frozen_(frozen) {}

  void expand(const Word* keys, std::size_t count, detail::Listing /*how*/, detail::Sink& sink) const override {
    for (std::size_t i = 0; i < count; ++i, keys += words()) {
      const Slot from = bytes(keys)[0];
      for (const Slot to : graph_.neighbours(from)) {
        if (frozen_[to]) continue;
        if (sink.count == sink.capacity) sink.grow(sink);
        Word* const child = sink.keys + (sink.count * words());
        std::copy_n(keys, words(), child);
        std::replace(bytes(child) + 1, bytes(child) + 1 + pieces_.size(), to, from);
        bytes(child)[0] = to;
        sink.edges[sink.count++] = {detail::Frontier::greed, false, 0};
      }
      sink.ends[i] = sink.count;
    }
  }

  /// A step of a piece must count for more than the five moves that the blank may need to get round it.
  void evaluate(const Word* keys, std::size_t count, detail::Questions /*asked*/, detail::Facts* facts) const override {
    for (std::size_t i = 0; i < count; ++i, keys += words()) {
      const Slot* const slots = bytes(keys);
      Cost left = 0;
      for (std::size_t k = 0; k < pieces_.size(); ++k) left += graph_.distance(slots[k + 1], pieces_[k].homes[0].slot);
      facts[i] = {left == 0, false, 0, (8 * left) + graph_.distance(slots[0], slots[1]), 0};
    }
  }

  void canonicalize(Word* /*keys*/, std::size_t /*count*/) const override {}

 private:
  static Key key_of(std::span<const Piece> pieces, Slot blank) {
    Key key((pieces.size() + 8) / 8);
    bytes(key.data())[0] = blank;
    for (std::size_t i = 0; i < pieces.size(); ++i) bytes(key.data())[i + 1] = pieces[i].at.slot;
    return key;
  }

  const SlotGraph& graph_;
  std::span<const Piece> pieces_;
  const std::vector<bool>& frozen_;
};

/// The slots that the blank visits, by a greedy search. None if there is no way, or none among so many positions.
std::optional<std::vector<Slot>> find_trail(const PiecesInPlay& space, std::size_t most_positions, Meter& meter) {
  detail::Frontier front(space, meter, detail::Guidance::greedy, space.start());
  for (;; front.step()) {
    for (const detail::Id id : front.improved()) {
      if (!front.is_goal(id)) continue;
      std::vector<Slot> trail;
      for (const Key& key : front.path_to(id)) trail.push_back(bytes(key.data())[0]);
      trail.erase(trail.begin());
      return trail;
    }
    if (front.exhausted() || front.index().size() >= most_positions) return std::nullopt;
  }
}

/// Brings the last of the pieces home, and leaves the others there.
std::optional<std::vector<Slot>> bring_home(const SlotGraph& graph, std::span<const Piece> placed, Slot blank,
                                            Meter& meter) {
  std::vector<Piece> nearest(placed.rbegin(), placed.rend());
  const Slot home = nearest[0].homes[0].slot;
  std::ranges::stable_sort(nearest, {}, [&](const Piece& piece) { return graph.distance(home, piece.homes[0].slot); });
  std::vector<bool> frozen(graph.slots());
  for (const Piece& piece : nearest) frozen[piece.homes[0].slot] = true;
  for (std::size_t count = 1; count <= nearest.size(); ++count) {
    frozen[nearest[count - 1].homes[0].slot] = false;
    const std::size_t most = count == nearest.size() ? std::numeric_limits<std::size_t>::max()
                                                     : count * count * (graph.slots() * graph.slots() + 50'000);
    if (auto trail = find_trail({graph, std::span(nearest).first(count), blank, frozen}, most, meter)) return trail;
  }
  return std::nullopt;
}

/// The graph is peeled from the outside in, toward the blank's home. A dead end could trap a piece that is needed
/// elsewhere, so the slot with the fewest open neighbours comes first.
void put_in_order(const SlotGraph& graph, std::span<Piece> pieces, Slot last) {
  std::vector<bool> filled(graph.slots());
  const auto rank = [&](const Piece& piece) {
    const Slot home = piece.homes[0].slot;
    const auto open = std::ranges::count_if(graph.neighbours(home), [&](Slot next) { return !filled[next]; });
    return std::pair(open, SlotGraph::far - graph.distance(home, last));
  };
  for (; !pieces.empty(); pieces = pieces.subspan(1)) {
    std::swap(pieces[0], *std::ranges::min_element(pieces, {}, rank));
    filled[pieces[0].homes[0].slot] = true;
  }
}

}  // namespace

std::optional<std::vector<unsigned>> solve_piece_by_piece(const SlotGraph& graph, std::vector<Piece> pieces,
                                                          const Piece& blank, Meter& meter) {
  put_in_order(graph, pieces, blank.homes[0].slot);
  std::vector<Slot> walk{blank.at.slot};
  for (std::size_t count = 1; count <= pieces.size(); ++count) {
    const auto trail = bring_home(graph, std::span(pieces).first(count), walk.back(), meter);
    if (!trail) return std::nullopt;
    for (const Slot to : *trail) {
      std::ranges::find(pieces, Place{to}, &Piece::at)->at.slot = walk.back();
      if (walk.size() > 1 && walk[walk.size() - 2] == to) {
        walk.pop_back();
      } else {
        walk.push_back(to);
      }
    }
  }
  std::vector<unsigned> moves;
  for (std::size_t i = 1; i < walk.size(); ++i)
    moves.push_back(graph.arcs()[graph.arc_between(walk[i - 1], walk[i])].move);
  return moves;
}

}  // namespace ramify::derive
