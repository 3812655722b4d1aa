#include "heaps/game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/list.hpp"
#include "support/text.hpp"

namespace ramify::heaps {
namespace {

constexpr std::size_t longest_list = 1'000'000;

Heap read_number(std::string_view word, std::string_view what) {
  const std::int64_t number = parse_integer(word).value_or(-1);
  if (number < 0 || static_cast<Heap>(number) > largest_heap) {
    throw InputError(fmt::format("{} needs whole numbers from 0 to 10^18, not {}", what, quote(word)));
  }
  return static_cast<Heap>(number);
}

}  // namespace

Heap HeapGame::most_taken() const {
  Heap most = 0;
  for (const auto* amounts : {&clearing, &shortening, &splitting}) {
    if (!amounts->empty()) most = std::max(most, amounts->back());
  }
  return most;
}

HeapGame octal_game(std::string_view code) {
  std::string text;
  for (const std::string_view character : characters(trim(code))) {
    text += character == "·" || character == "•" ? "." : character;  // As books write the point.
  }
  const auto refuse = [&](const std::string& why) {
    return InputError(fmt::format("{} is not an octal code: {}", quote(code), why));
  };
  const std::size_t point = text == "4" ? 1 : text.find('.');
  if (point == std::string::npos) {
    throw refuse("it needs a point, as in .77 or 0.137; for a list of amounts to take, use --subtract");
  }
  const std::string whole = text.substr(0, point);
  const std::string digits = text.substr(std::min(point + 1, text.size()));
  if (!whole.empty() && whole != "0" && whole != "4") throw refuse("only 0 or 4 may stand before the point");
  if (digits.empty() && whole != "4") throw refuse("it needs a digit after the point");

  HeapGame game;
  game.name = fmt::format("octal game {}{}{}", whole == "4" ? "4" : "", digits.empty() ? "" : ".", digits);
  if (whole == "4") game.splitting.push_back(0);
  for (Heap taken = 1; taken <= digits.size(); ++taken) {
    const int digit = digits[taken - 1] - '0';
    if (digit < 0 || digit > 7) throw refuse(fmt::format("place {} after the point is not a digit from 0 to 7", taken));
    if ((digit & 1) != 0) game.clearing.push_back(taken);
    if ((digit & 2) != 0) game.shortening.push_back(taken);
    if ((digit & 4) != 0) game.splitting.push_back(taken);
  }
  return game;
}

HeapGame subtraction_game(std::string_view amounts) {
  std::vector<Heap> taken = read_numbers(amounts, "a subtraction set");
  std::ranges::sort(taken);
  taken.erase(std::ranges::unique(taken).begin(), taken.end());
  if (taken.front() == 0) throw InputError("a subtraction set cannot hold 0: play would never end");
  const std::string members = taken.size() <= 20 ? fmt::format("{}", fmt::join(taken, ", "))
                                                 : fmt::format("{}, {}, ..., {}", taken[0], taken[1], taken.back());
  return {"subtraction game {" + members + "}", taken, taken, {}};
}

std::vector<Heap> read_numbers(std::string_view list, std::string_view what) {
  std::vector<Heap> numbers;
  for (const std::string_view word : list_words(list, "+")) {
    const std::size_t dots = word.find("..");
    const Heap low = read_number(word.substr(0, dots), what);
    const Heap high = dots == std::string_view::npos ? low : read_number(word.substr(dots + 2), what);
    if (high < low) throw InputError(fmt::format("{} has a range that runs backward: {}", what, quote(word)));
    if (high - low >= longest_list - numbers.size()) {
      throw InputError(fmt::format("{} is past the limit of {} numbers", what, with_commas(longest_list)));
    }
    for (Heap number = low; number <= high; ++number) numbers.push_back(number);
  }
  if (numbers.empty()) throw InputError(fmt::format("{} needs at least one number, as in 1,3,4", what));
  return numbers;
}

}  // namespace ramify::heaps
