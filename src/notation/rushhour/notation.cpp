// Rush Hour: a board of letters, and moves as a car, a way and a distance.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "notation/grid.hpp"
#include "notation/models.hpp"
#include "notation/rushhour/lot.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"

namespace ramify::notation {
namespace {

using rules::Program;

bool counts_steps(const Program& program) { return setting_of(program, "metric") == "steps"; }

/// `AR3` for each of `AR3`, `A R 3`, `A right 3` and `A→3`. Other words stay as they are.
std::vector<std::string> slides_in(std::string_view moves) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> ways{
      {{"left", "←"}, {"right", "→"}, {"up", "↑"}, {"down", "↓"}}};
  std::vector<std::string> slides;
  for (const std::string_view piece : split(moves, " \t\n,;")) {
    std::string word(piece);
    const bool after_car = !slides.empty() && slides.back().size() == 1;
    for (const auto& [name, arrow] : ways) {
      if (after_car && lower_case(word) == name) word = name.substr(0, 1);
      if (word.find(arrow) != std::string::npos) word.replace(word.find(arrow), arrow.size(), name.substr(0, 1));
    }
    if (after_car || (!slides.empty() && slides.back().size() == 2 && has_only(word, "0123456789"))) {
      slides.back() += word;
    } else {
      slides.push_back(std::move(word));
    }
  }
  return slides;
}

/// `+` or `-`, for a way that suits the car's lane.
char sign_of(const Program& program, const std::string& slide, std::size_t number) {
  const std::size_t way = std::string_view("lrud").find(lower_case(slide)[1]);
  const std::vector<std::size_t> body = program.board().marked(slide.substr(0, 1)).places();
  if (way == std::string_view::npos || body.size() < 2) return slide[1];
  const bool across = body[1] == body[0] + 1;
  if (across != (way < 2)) {
    throw InputError(fmt::format("move {}, {}, is not legal: car {} goes {}", number, quote(slide), slide[0],
                                 across ? "left and right" : "up and down"));
  }
  return way % 2 == 0 ? '-' : '+';
}

class RushHour final : public Notation {
 public:
  using Notation::Notation;

  void read_settings(PositionText position, rules::Settings& settings) const override {
    give_position("lot", position, settings);
    if (!settings.contains("lot")) return;
    const std::string red = setting(settings, "red");
    const bool is_free = red == "A" && !settings.contains("red");
    const std::size_t letter = red.find_first_not_of("\" ");
    const char named = letter == std::string::npos ? 'A' : red[letter];
    const rushhour::Lot lot = rushhour::read_lot(settings["lot"], file().vocabulary.symbols, is_free ? '\0' : named);
    settings["lot"] = lot.picture;
    if (lot.red == named) return;
    settings["red"] = lot.red;
    if (has_any(lot.picture, "A")) note(fmt::format("{} is taken as the red car; --set red=A takes A", lot.red));
  }

  std::vector<Level> read_pack(std::string_view text) const override { return rushhour::split_lots(text); }

  /// Where each cell is a move, `A+3` is three of them.
  std::string labels(const Program& program, const Key& /*from*/, std::string_view moves) const override {
    const bool by_steps = counts_steps(program);
    std::vector<std::string> plain;
    for (std::size_t number = 0; const std::string& slide : slides_in(moves)) {
      const bool is_slide = slide.size() > 1 && slide.size() < 5 && is_one_of(slide[1], "+-LRUDlrud");
      const auto cells = is_slide ? parse_integer(slide.size() == 2 ? "1" : slide.substr(2)) : std::nullopt;
      if (!cells || *cells < 1) return std::string(moves);
      const char sign = sign_of(program, slide, ++number);
      plain.insert(plain.end(), by_steps ? static_cast<std::size_t>(*cells) : 1,
                   fmt::format("{}{}{}", slide[0], sign, by_steps ? 1 : *cells));
    }
    return join(plain, " ");
  }

  bool is_written(const Program& program, const Key& position, std::string_view text) const override {
    const auto picture = [&](std::string_view lot) {
      return rushhour::read_lot(lot, file().vocabulary.symbols, red_of(program)).picture;
    };
    return picture(text) == picture(write(program, position));
  }

  std::string write(const Program& program, const Key& position) const override {
    std::string text =
        join(shown_rows(program, position), program.board().width() == program.board().height() ? "" : "/");
    std::ranges::replace(text, '.', 'o');
    return text;
  }

  /// Of the whole right edge, the red car can reach only the end of its own lane.
  figure::Board board(const Program& program) const override {
    figure::Board board = Notation::board(program);
    const std::vector<std::size_t> car = program.board().marked(std::string(1, red_of(program))).places();
    std::erase_if(board.goal, [&](std::size_t square) {
      return std::ranges::none_of(car, [&](std::size_t own) { return own / board.width == square / board.width; });
    });
    return board;
  }

  std::vector<figure::Piece> pieces(const Program& program, const Key& position) const override {
    std::vector<figure::Piece> cars = Notation::pieces(program, position);
    for (figure::Piece& car : cars) {
      if (car.text == std::string(1, red_of(program))) car.colour = *figure::colour_named("red");
    }
    return cars;
  }

  std::vector<std::string> describe(const Program& program) const override {
    return {fmt::format("Goal: the red car, {}, touches the right edge. A move slides one car {}; + is right or down.",
                        red_of(program), counts_steps(program) ? "one cell" : "any distance")};
  }

 private:
  static char red_of(const Program& program) { return setting_of(program, "red").value_or("\"A\"")[1]; }
};

}  // namespace

Shared rushhour_notation(RulesFile file) { return std::make_shared<RushHour>(std::move(file)); }

}  // namespace ramify::notation
