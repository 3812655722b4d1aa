// Conway's canonical forms of short games: the values of positions in which whoever cannot move loses.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <ramify/store/key_index.hpp>
#include <string>
#include <vector>

namespace ramify::games {

using detail::Id;

/// Equal games have the same id, and the game 0 has id 0. Player 0 is Left. It recurses as deep as play is long.
class CanonicalForms {
 public:
  using Options = std::array<std::vector<Id>, 2>;  ///< By player.

  explicit CanonicalForms(detail::Meter& meter);
  CanonicalForms(const CanonicalForms&) = delete;
  CanonicalForms& operator=(const CanonicalForms&) = delete;
  ~CanonicalForms() { meter_.refund(charged_); }

  Id make(Options options);
  Id negation(Id game);
  Id sum(Id a, Id b);
  Id integer(int number);
  bool is_at_most(Id a, Id b);

  const std::vector<Id>& options(Id game, std::size_t player) const { return forms_[game].options[player]; }
  bool is_number(Id game) const { return forms_[game].is_number; }
  /// The number that play comes to if the player starts, and both stop at the first number.
  double stop(Id game, std::size_t player) const { return forms_[game].stops[player]; }
  /// The nodes of its tree, in which a number is a leaf.
  double size(Id game) const { return forms_[game].size; }
  /// `1/2`, `*2`, `↑*`, `{2|-1}`. Nothing if that takes more than `most` bytes.
  std::optional<std::string> text(Id game, std::size_t most) const;

 private:
  /// A number, plus so many ups, plus a nimber.
  struct Near {
    int ups = 0;
    std::size_t nimber = 0;
  };

  struct Form {
    Options options;
    std::array<double, 2> stops{};
    bool is_number = false;
    std::optional<Near> near;
    double size = 1;
    std::optional<Id> negation;
  };

  class Draft;

  Id intern(Options options);
  std::optional<Near> near_number(const Form& form) const;
  bool is_beyond(std::size_t player, Id a, Id b) { return player == 0 ? is_at_most(b, a) : is_at_most(a, b); }
  void drop_dominated(std::vector<Id>& options, std::size_t player);
  void write(Id game, std::size_t most, std::string& text) const;
  template <class Find>
  Id remembered(Id a, Id b, detail::Word question, const Find& find);

  detail::Meter& meter_;
  std::size_t charged_ = 0;
  std::deque<Form> forms_;
  std::map<Options, Id> ids_;
  std::vector<Id> integers_{0};
  detail::KeyIndex questions_;
  detail::Buffer<Id> answers_;
};

}  // namespace ramify::games
