#include "games/values.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "games/nimber_search.hpp"
#include "games/sums.hpp"
#include "ground/terms.hpp"
#include "rules/runtime/bits.hpp"

namespace ramify::games {
namespace {

using detail::Key;

std::optional<TokenGame> normal_token_game(const rules::Program& program, const Key& start,
                                           const detail::Meter& meter) try {
  const rules::Operators* operators = operators_of(program, {.meter = &meter});
  insist(operators != nullptr);
  TokenGame game(derive_token_rules(program.model(), *operators, start, {.meter = &meter}));
  insist(!game.rules().is_misere);
  return game;
} catch (const rules::TooHard&) {
  return std::nullopt;
}

/// Gives each position in reach of either player a value, from the values of both players' options.
class OptionWalk {
 public:
  using Combine = std::function<Id(CanonicalForms::Options)>;

  OptionWalk(const rules::Program& program, const detail::Space& space, bool impartial, std::size_t longest,
             detail::Meter& meter)
      : program_(program),
        space_(space),
        impartial_(impartial),
        longest_(longest),
        meter_(meter),
        children_(space),
        seen_(meter, space.words()),
        values_(meter) {}

  Id value(const Key& start, const Combine& combine) {
    const Id root = number_of(start.data());
    detail::Buffer<Id> waiting(meter_);
    std::size_t depth = 0;
    for (waiting.push_back(root); !waiting.empty(); meter_.poll()) {
      const Id id = waiting.back();
      if (values_[id] >= first_value) {
        waiting.pop_back();
        continue;
      }
      CanonicalForms::Options options = options_of(id);
      if (std::exchange(values_[id], on_path) == on_path) {
        for (std::vector<Id>& own : options)
          std::ranges::transform(own, own.begin(), [&](Id option) { return values_[option] - first_value; });
        values_[id] = combine(std::move(options)) + first_value;
        --depth;
        meter_.tally(1);
        continue;
      }
      if (++depth > longest_) throw detail::Stopped(detail::Limit::depth);
      for (const std::vector<Id>& own : options) {
        require(std::ranges::none_of(own, [&](Id option) { return values_[option] == on_path; }),
                "play can go round in circles", id);
        waiting.append(own.data(), own.size());
      }
    }
    return values_[root] - first_value;
  }

 private:
  static constexpr Id on_path = 1;
  static constexpr Id first_value = 2;

  void require(bool holds, const std::string& fault, Id id) const {
    if (!holds) throw rules::PositionError(program_.name() + " has no Grundy value: " + fault, seen_.copy(id));
  }

  Id number_of(const Word* position) {
    Key key(position, position + space_.words());
    rules::runtime::put_bits(key.data(), program_.model().mover_offset, 1, 0);
    values_.resize(seen_.size() + 1);
    return seen_.insert(key.data()).first;
  }

  CanonicalForms::Options options_of(Id id) {
    CanonicalForms::Options options;
    for (std::size_t player = 0; player < 2; ++player) {
      const Key position = program_.with_mover(seen_.copy(id), static_cast<int>(player));
      children_.expand(position.data(), 1, detail::Listing::declared);
      require(children_.size() > 0 || space_.facts(position.data(), detail::ask_ending).score < 0,
              "it can end without a loss for the player to move", id);
      for (std::size_t i = 0; i < children_.size(); ++i) {
        require(!children_.edge(i).again, "a player can move again", id);
        options[player].push_back(number_of(children_.key(i)));
      }
      std::ranges::sort(options[player]);
      options[player].erase(std::ranges::unique(options[player]).begin(), options[player].end());
    }
    require(!impartial_ || options[0] == options[1], "the players have different moves, for which see `analyze`", id);
    return options;
  }

  const rules::Program& program_;
  const detail::Space& space_;
  bool impartial_;
  std::size_t longest_;
  detail::Meter& meter_;
  detail::Children children_;
  detail::KeyIndex seen_;  ///< With A to move.
  detail::Buffer<Id> values_;
};

Id least_missing(const CanonicalForms::Options& options) {
  const std::set<Id> taken(options[0].begin(), options[0].end());
  Id nimber = 0;
  while (taken.contains(nimber)) ++nimber;
  return nimber;
}

}  // namespace

std::optional<std::string> canonical_value(const rules::Program& program, const Key& start, detail::Meter& meter) {
  constexpr std::size_t most_bytes = std::size_t{16} << 20;
  constexpr std::size_t longest_play = 200;
  constexpr std::size_t longest_text = 4000;
  if (!program.is_game() || program.is_scored()) return std::nullopt;
  Budget budget = meter.budget();
  budget.memory = std::clamp<std::size_t>(meter.free_bytes(), 1, most_bytes);
  if (budget.time) *budget.time -= std::chrono::duration<double>(meter.seconds());
  detail::Meter own(budget);
  try {
    insist(score_when_stuck(program.model(), {.steps = 100'000}) < 0);
    if (const std::optional<TokenGame> game = normal_token_game(program, start, own)) {
      Sums sums(*game, own);
      return sums.forms().text(sums.value_of(game->rules().tokens_in(start)), longest_text);
    }
    CanonicalForms forms(own);
    const auto space = backend::open_space(program, start, own, {false, backend::Folding::none, backend::Engine::vm});
    const auto make = [&](CanonicalForms::Options options) { return forms.make(std::move(options)); };
    return forms.text(OptionWalk(program, *space, false, longest_play, own).value(start, make), longest_text);
  } catch (const rules::TooHard&) {
    return std::nullopt;
  } catch (const detail::Stopped&) {
    return std::nullopt;
  } catch (const rules::PositionError&) {
    return std::nullopt;
  }
}

GrundyValue grundy_value(const rules::Program& program, const Key& start, backend::Engine engine,
                         detail::Meter& meter) {
  if (!program.is_game() || program.is_scored() || program.has_chance())
    throw InputError(program.name() + " has no Grundy value: that needs a game without scores or chance");
  const auto answer = [&](const std::function<Score(const Key&)>& nimber,
                          const std::function<bool(const Key&)>& is_lost) {
    GrundyValue found{nimber(start), std::nullopt};
    const std::vector<rules::LegalMove> moves = program.moves(start);
    if (found.nimber != 0)
      found.winning_move = std::ranges::find_if(moves, is_lost, &rules::LegalMove::next) - moves.begin();
    return found;
  };
  if (const std::optional<TokenGame> game = normal_token_game(program, start, meter); game && game->is_impartial()) {
    NimberSearch search(*game, meter);
    return answer([&](const Key& position) { return search.nimber(position); },
                  [&](const Key& position) { return search.value(position).score < 0; });
  }
  const auto space = backend::open_space(program, start, meter, {false, backend::Folding::none, engine});
  OptionWalk walk(program, *space, true, SIZE_MAX, meter);
  const auto nimber = [&](const Key& position) { return Score{walk.value(position, least_missing)}; };
  return answer(nimber, [&](const Key& position) { return nimber(position) == 0; });
}

}  // namespace ramify::games
