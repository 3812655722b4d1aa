#include "function_model.hpp"

#include <ramify/plan/game.hpp>
#include <ramify/plan/puzzle.hpp>
#include <utility>

#include "draw/style.hpp"
#include "explore/face.hpp"
#include "support/text.hpp"

namespace ramify::python {
namespace {

Id id_in(const Key& key) { return static_cast<Id>(key[0]); }

detail::Traits traits_of(const Functions& functions, bool has_costs) {
  detail::Traits traits{.game = functions.is_game, .scored = functions.is_scored, .unit_cost = !has_costs};
  traits.has_estimate = traits.has_dead = !functions.heuristic.is_none();
  traits.has_prefer = false;
  return traits;
}

/// Empty unless the lines are the rows of a small rectangle, with or without a space after each square.
figure::Grid board_of(const std::vector<std::string_view>& lines) {
  constexpr std::size_t longest_side = 20;
  bool is_spaced = true;
  for (const std::string_view line : lines) {
    const std::vector<std::string_view> squares = characters(line);
    if (squares.size() != width_of(lines[0]) || line.find_first_of("=:,") != std::string_view::npos) return {};
    for (std::size_t x = 1; x < squares.size(); x += 2) is_spaced = is_spaced && squares[x] == " ";
  }
  figure::Grid board;
  for (const std::string_view line : lines) {
    const std::vector<std::string_view> squares = characters(line);
    std::vector<std::string>& row = board.emplace_back();
    for (std::size_t x = 0; x < squares.size(); x += is_spaced ? 2 : 1)
      row.emplace_back(squares[x] == " " ? "." : squares[x]);
  }
  const auto fits = [](std::size_t side) { return side >= 2 && side <= longest_side; };
  return fits(board.size()) && fits(board[0].size()) ? board : figure::Grid{};
}

/// A tree also knows who is to move, which no value depends on.
class MoverlessSolver final : public detail::ForwardingSolver {
 public:
  MoverlessSolver(FunctionGraph& graph, const Options& options, Meter& meter, Stats& stats)
      : space_(graph), solver_(detail::search_game(space_, options, meter, stats)) {}

 private:
  GameSolver& inner() const override { return *solver_; }
  Key translate(const Key& position) const override { return {position[0]}; }

  FunctionSpace space_;
  std::unique_ptr<GameSolver> solver_;
};

/// A game's key has the mover as its second word.
class FunctionModel final : public explore::Model {
 public:
  FunctionModel(FunctionGraph& graph, Options options, nb::object show)
      : graph_(graph), options_(std::move(options)), show_(std::move(show)) {}

  bool is_game() const override { return graph_.functions().is_game; }
  bool is_scored() const override { return graph_.functions().is_scored; }
  const Options& options() const override { return options_; }
  std::string title() const override { return (is_game() ? "game " : "puzzle ") + on_one_line(write(start())); }
  std::vector<std::string> legend() const override { return {}; }

  Key start() const override { return key_of(FunctionGraph::start, 0); }
  int mover(const Key& position) const override { return is_game() ? static_cast<int>(position[1]) : 0; }

  Outcome outcome(const Key& position) const override {
    const Id id = id_in(position);
    if (!is_game()) return {graph_.is_over(id), 0};
    const FunctionGraph::Moves moves = graph_.moves(id);
    return moves.begin == moves.end ? margin(graph_.score(id)) : ongoing;
  }

  std::vector<rules::LegalMove> moves(const Key& position) const override {
    std::vector<rules::LegalMove> legal;
    const auto labels = graph_.allowance().untimed([&] { return graph_.labels(id_in(position)); });
    std::uint32_t move = graph_.moves(id_in(position)).begin;
    for (const nb::object& label : labels) {
      const detail::Edge edge = graph_.edge(move);
      const Key next = key_of(graph_.target(move++), edge.again ? mover(position) : 1 - mover(position));
      legal.push_back({nb::cast<std::string>(nb::str(label)), next, edge.cost, edge.again});
    }
    return legal;
  }

  std::string write(const Key& position) const override {
    return nb::cast<std::string>(nb::str(show_(graph_.position(id_in(position)))));
  }

  void show(figure::Node& node, const Key& /*position*/, const std::string& written) const override {
    constexpr std::size_t most_lines = 20;
    const std::vector<std::string_view> lines = split(written, "\n");
    node.text = join({lines.begin(), lines.end()}, "/");
    add_board(node, board_of(lines));
    for (std::size_t i = 0; node.board.empty() && i < lines.size() && i <= most_lines; ++i)
      explore::add_text(node, i < most_lines ? lines[i] : "...");
  }

  std::unique_ptr<detail::Space> space(Meter& /*meter*/, bool /*fold*/) const override {
    return std::make_unique<FunctionSpace>(graph_);
  }

  PuzzleAnswer solve(Meter& meter) const override {
    detail::Route route = detail::search_puzzle(FunctionSpace(graph_), options_, meter);
    return {static_cast<const Result&>(route), std::move(route.path), route.optimal, route.at_least};
  }

  std::shared_ptr<detail::GameSolver> open_solver(Meter& meter, Stats& stats) const override {
    return std::make_shared<MoverlessSolver>(graph_, options_, meter, stats);
  }

 private:
  /// A picture has one artwork, so only a board of the start's size is drawn as one.
  void add_board(figure::Node& node, figure::Grid rows) const {
    const std::size_t width = rows.empty() ? 0 : rows[0].size();
    if (!artwork_) {
      figure::Board board;
      board.width = width;
      board.floor.assign(width * rows.size(), figure::Board::Floor::tiled);
      artwork_ = std::make_shared<figure::Artwork>(std::move(board));
    }
    if (rows.empty() || width != artwork_->board().width || rows.size() != artwork_->board().height()) return;
    std::vector<figure::Piece> pieces;
    for (std::size_t square = 0; square < width * rows.size(); ++square) {
      const std::string& mark = rows[square / width][square % width];
      if (mark != ".") pieces.push_back({figure::Form::text, std::string(figure::ink), mark, {square}});
    }
    node.pieces = artwork_->place(pieces);
    node.artwork = artwork_;
    node.board = std::move(rows);
  }

  Key key_of(Id id, int player) const { return is_game() ? Key{id, static_cast<detail::Word>(player)} : Key{id}; }

  FunctionGraph& graph_;
  Options options_;
  nb::object show_;
  mutable std::shared_ptr<figure::Artwork> artwork_;  ///< Made for the first node, which is the start.
};

}  // namespace

FunctionSpace::FunctionSpace(FunctionGraph& graph)
    : Space(traits_of(graph.functions(), graph.has_costs()), {FunctionGraph::start}), graph_(graph) {}

void FunctionSpace::expand(const detail::Word* keys, std::size_t count, detail::Listing /*how*/,
                           detail::Sink& sink) const {
  graph_.allowance().poll();  // A search may go on for long among the positions that are known.
  graph_.expand({keys, count});
  for (std::size_t i = 0; i < count; ++i) {
    const FunctionGraph::Moves moves = graph_.moves(static_cast<Id>(keys[i]));
    for (std::uint32_t move = moves.begin; move < moves.end; ++move, ++sink.count) {
      if (sink.count == sink.capacity) sink.grow(sink);
      sink.keys[sink.count] = graph_.target(move);
      if (sink.edges != nullptr) sink.edges[sink.count] = graph_.edge(move);
    }
    if (sink.ends != nullptr) sink.ends[i] = sink.count;
  }
}

void FunctionSpace::evaluate(const detail::Word* keys, std::size_t count, detail::Questions asked,
                             detail::Facts* facts) const {
  const bool estimates = traits().has_estimate && (asked & detail::ask_estimate) != 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto id = static_cast<Id>(keys[i]);
    const Cost estimate = estimates && !graph_.is_over(id) ? graph_.estimate(id) : 0;
    const bool dead = estimate == FunctionGraph::hopeless;
    facts[i] = {graph_.is_over(id), dead, traits().game ? graph_.score(id) : 0, dead ? 0 : estimate, 0};
  }
}

FunctionGraph::Keep moves_needed(const Functions& functions, const Options& options) {
  const detail::Plan plan = detail::plan(detail::question_of(options), traits_of(functions, false), {}, options.budget);
  const bool is_sweep = !functions.is_game && plan.plain.algorithm == Algorithm::bfs;
  return is_sweep ? FunctionGraph::Keep::first_ways : FunctionGraph::Keep::all_moves;
}

std::unique_ptr<const explore::Model> model_of(FunctionGraph& graph, const Options& options, nb::object show) {
  return std::make_unique<FunctionModel>(graph, options, std::move(show));
}

}  // namespace ramify::python
