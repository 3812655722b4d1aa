// A drawing in each format. None of them uses the call stack for depth.
#pragma once

#include <algorithm>
#include <ramify/model/meter.hpp>
#include <string>
#include <string_view>
#include <utility>

#include "draw/drawing.hpp"
#include "draw/layout.hpp"

namespace ramify::figure {

/// Text that grows within a budget of memory and time. What is taken from it stays charged.
class Output {
 public:
  explicit Output(detail::Meter& meter) : meter_(meter) {}

  void operator+=(std::string_view piece) {
    meter_.poll();
    if (text_.size() + piece.size() > charged_) {
      const std::size_t room = (text_.size() * 2) + piece.size();
      meter_.charge(room);
      text_.reserve(room);
      meter_.refund(std::exchange(charged_, room));
    }
    text_ += piece;
  }
  void prepend(std::string_view piece) {
    *this += piece;
    std::ranges::rotate(text_, text_.end() - std::ssize(piece));
  }
  std::string take() { return std::move(text_); }

 private:
  detail::Meter& meter_;
  std::string text_;
  std::size_t charged_ = 0;
};

struct Svg {
  std::string text;
  Size size;
};

std::string write_text(const Drawing& drawing, bool colour, detail::Meter& meter);
Svg write_svg(const Drawing& drawing, detail::Meter& meter);
std::string write_dot(const Drawing& drawing, detail::Meter& meter);
/// A LaTeX document with a `forest` environment. Throws `InputError` if the tree is too large for TeX.
std::string write_forest(const Drawing& drawing);
/// Gambit's extensive form. Throws `InputError` unless the drawing is a game's tree with a payoff at every leaf.
std::string write_efg(const Drawing& drawing);
std::string write_json(const Drawing& drawing, detail::Meter& meter);

/// `"name":value` for each, with commas between them.
std::string json_members(const Fields& fields);

template <class Items, class Spell>
std::string json_list(const Items& items, const Spell& spell) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ",") + spell(item);
  return '[' + text + ']';
}

}  // namespace ramify::figure
