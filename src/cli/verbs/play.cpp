// ramify play: a game against the solver, or a puzzle by hand, in the terminal.
#include "notation/play.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <utility>

#include "cli/board.hpp"
#include "cli/loading.hpp"
#include "cli/monitor.hpp"
#include "cli/play_page.hpp"
#include "cli/report.hpp"
#include "cli/typed_move.hpp"
#include "draw/lettering.hpp"
#include "explore/adviser.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "table/proof_file.hpp"

namespace ramify::cli {
namespace {

constexpr std::chrono::seconds thinking_time{5};
constexpr std::size_t both_sides = 2;
constexpr std::size_t most_moves_listed = 60;
constexpr std::size_t longest_line = 4096;

/// None at the end of the input. Standard input may come from a file saved in any encoding, so zero bytes and
/// UTF-16's mark are dropped.
std::optional<std::string> read_line() {
  std::string line;
  int byte = std::getchar();
  if (byte == EOF) return std::nullopt;
  for (; byte != EOF && byte != '\n'; byte = std::getchar()) {
    if (byte != 0 && byte < 0xfe && line.size() < longest_line) line += static_cast<char>(byte);
  }
  return std::string(trim(decode_text(line)));
}

class Match {
 public:
  Match(const api::Problem& problem, const explore::Subject& subject, const Arguments& arguments)
      : problem_(problem),
        program_(*problem.instance().program),
        quiet_(arguments.json()),
        adviser_(subject,
                 [](const Meter& meter, const std::function<void()>& work) {
                   const Monitor monitor(meter);
                   work();
                 }),
        play_{problem.start()},
        seed_(arguments.number("--seed").value_or(std::random_device()())),
        dice_(seed_) {
    const auto side = arguments.choice("--side", {"A", "B", "both", "a", "b"});
    if (side && !program_.is_game())
      throw InputError(fmt::format("--side is for games, and {} is a puzzle", program_.name()));
    const int usual = subject.proof ? 1 - subject.proof->strategies.back().player : program_.mover(problem.start());
    side_ = program_.is_game() ? side.value_or(usual) % 3 : both_sides;
  }

  Report run() {
    show(heading_text(problem_) + introduction());
    for (bool shown = true;; shown = false) {
      if (let_solver_move() || !shown) show('\n' + board_text(problem_, play_.back()));
      say(is_over() ? ending() + " Type undo to go back, or press Enter to leave.\n" : list_moves(most_moves_listed));
      if (!take_turn()) return summary();
    }
  }

 private:
  void show(const std::string& bytes) const {
    quiet_ ? static_cast<void>(std::fputs(bytes.c_str(), stderr)) : print_bytes(bytes);
    flush_output();
  }
  void say(const std::string& text) const { show(printable(text)); }

  bool is_over() const {
    return program_.is_game() ? program_.outcome(play_.back()).over : program_.is_goal(play_.back());
  }
  bool is_users(const Key& position) const {
    return side_ == both_sides || std::cmp_equal(program_.mover(position), side_);
  }

  std::vector<std::string> labels() const {
    std::vector<std::string> labels;
    for (const chance::Choice& choice : chance::choices_at(program_, play_.back())) labels.push_back(choice.label);
    return labels;
  }

  std::string introduction() const {
    const std::string you =
        side_ == both_sides ? "" : fmt::format("You play {}. ", player_name(static_cast<int>(side_)));
    const std::string seed = program_.has_chance() ? fmt::format("The dice have --seed {}. ", seed_) : "";
    return you + seed + "Type a move, or hint, undo, help or quit.\n";
  }

  std::string help() const {
    return fmt::format(
        "Type a move as it is listed, some of its words, or # and its place in the list. Or:\n"
        "  hint   the best move, and what it leads to\n"
        "  undo   take back your last move\n"
        "{}"
        "  moves  list all the legal moves\n"
        "  board  show the position again\n"
        "  quit   leave\n"
        "If a move has one of these names, put / before the command.\n",
        side_ == both_sides ? "" : "  swap   change sides\n");
  }

  /// In columns, as many as fit in 80 characters.
  std::string list_moves(std::size_t most) const {
    std::vector<std::string> entries = labels();
    if (entries.empty()) return "There is no legal move. Type undo to go back.\n";
    const std::size_t count = entries.size();
    const bool numbered = are_numbered(entries);
    entries.resize(std::min(count, most));
    std::size_t width = 0;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      entries[i] = (numbered ? fmt::format("{:>2}) ", i + 1) : "") + figure::printable(entries[i]);
      width = std::max(width, columns_of(entries[i]) + 2);
    }
    const std::size_t columns = std::max<std::size_t>(1, 78 / width);
    std::string text = "Moves:";
    for (std::size_t i = 0; i < entries.size(); ++i) {
      text += (i % columns == 0 ? "\n  " : std::string(width - columns_of(entries[i - 1]), ' ')) + entries[i];
    }
    return text + (count > most ? fmt::format("\n  and {} more: type moves to see all.\n", count - most) : "\n");
  }

  std::string ending() const {
    if (!program_.is_game()) {
      const Cost cost = cost_of(moves_);
      return fmt::format("Solved in {}{}.", counted(moves_.size(), "move"),
                         std::cmp_equal(cost, moves_.size()) ? "" : fmt::format(", at a cost of {}", cost));
    }
    const Score score = program_.outcome(play_.back()).score;
    if (score == 0) return "The game is a draw.";
    const int winner = winner_of(score, program_.mover(play_.back()));
    const char* const whose = std::cmp_equal(winner, side_) ? " You win!" : " You lose.";
    return fmt::format("{} wins{}.{}", player_name(winner),
                       program_.is_scored() ? fmt::format(" by {}", std::abs(score)) : "",
                       side_ == both_sides ? "" : whose);
  }

  /// From the generator's own numbers, which every standard library gives alike.
  rules::LegalMove roll(const chance::Choice& choice) {
    if (choice.outcomes.size() == 1) return choice.outcomes[0];
    mpq_class left(mpz_class(dice_()), mpz_class(1) << 64);
    left.canonicalize();
    return *std::ranges::find_if(choice.outcomes, [&](const rules::LegalMove& outcome) {
      left -= chance::probability_of(outcome.odds);
      return left < 0;
    });
  }

  void make(std::size_t choice) {
    const rules::LegalMove move = roll(chance::choices_at(program_, play_.back()).at(choice));
    const std::string who = program_.is_game() ? player_name(program_.mover(play_.back())) + " moves:"
                                               : fmt::format("Move {}:", moves_.size() + 1);
    say(fmt::format("{} {}.\n", who, figure::printable(move.label)));
    moves_.push_back(move);
    play_.push_back(move.next);
  }

  /// Whether it moved. A solver that could move again for ever stops when it comes round, and the user goes on.
  bool let_solver_move() {
    const std::size_t first = play_.size() - 1;
    const std::ptrdiff_t most_visits = program_.has_chance() ? 1000 : 1;  // Dice may well bring a position back.
    while (!is_over() && !is_users(play_.back())) {
      if (std::count(play_.begin() + static_cast<std::ptrdiff_t>(first), play_.end(), play_.back()) > most_visits) {
        say("The solver can go round in circles for ever, which is a draw. You may move for it, or undo.\n");
        break;
      }
      const explore::Advice advice = adviser_.advise(play_);
      if (!advice.stopped.empty()) {
        say(fmt::format("The game is not solved, as {}. This move {}.\n", advice.stopped,
                        program_.has_chance() ? "is only a guess" : "looks only a little way ahead"));
      }
      make(*advice.move);
    }
    return play_.size() > first + 1;
  }

  std::string hint() {
    if (is_over() || labels().empty()) return "There is no move to make.\n";
    const explore::Advice advice = adviser_.advise(play_);
    if (!advice.move) {
      return advice.stopped.empty() ? fmt::format("No hint: {}. Try undo.\n", advice.outlook)
                                    : fmt::format("No hint: {}.\n", advice.stopped);
    }
    const std::string why = advice.stopped.empty() ? advice.outlook : "it is only a guess, as " + advice.stopped;
    return fmt::format("Hint: {} ({}).\n", figure::printable(labels().at(*advice.move)), why);
  }

  bool undo() {
    std::size_t kept = moves_.size();
    while (kept > 0 && !is_users(play_[kept - 1])) --kept;
    say(kept == 0 ? "You have no move to take back.\n"
                  : fmt::format("Took back {}.\n", figure::printable(moves_[kept - 1].label)));
    if (kept == 0) return false;
    moves_.resize(kept - 1);
    play_.resize(kept);
    return true;
  }

  /// The text in the model's own notation, if it is in it, as the rules' labels.
  std::string translated(const std::string& typed) const {
    try {
      return std::string(trim(problem_.instance().notation->labels(program_, play_.back(), typed)));
    } catch (const InputError&) {
      return typed;
    }
  }

  /// Whether the text named one move, which is then made.
  bool try_move(const std::string& typed) {
    const std::vector<std::string> known = labels();
    std::vector<std::size_t> meant = moves_meant(typed, known);
    if (meant.empty()) meant = moves_meant(translated(typed), known);
    if (meant.size() == 1) {
      make(meant[0]);
      return true;
    }
    std::vector<std::string> choices;
    choices.reserve(meant.size());
    for (const std::size_t i : meant) choices.push_back(fmt::format("#{} {}", i + 1, figure::printable(known[i])));
    std::vector<std::string> words = known;
    words.insert(words.end(), {"hint", "undo", "moves", "board", "help", "quit"});
    const std::string guess = did_you_mean(typed, words);
    say(meant.empty()
            ? fmt::format("{} is not a legal move{}\n{}", quote(typed), guess.empty() ? "." : guess,
                          list_moves(most_moves_listed))
            : fmt::format("{} could be any of: {}.\n", quote(typed), figure::shortened(join(choices, ", "), 400)));
    return false;
  }

  /// Reads lines until one changes the position or the sides. False when the user leaves.
  bool take_turn() {
    while (const auto line = prompt()) {
      const bool is_label = !is_over() && std::ranges::count(labels(), *line) > 0;
      const std::string command = is_label ? "" : lower_case(line->starts_with('/') ? line->substr(1) : *line);
      if (command == "quit" || command == "exit" || command == "q" || (line->empty() && is_over())) return false;
      if (command == "undo") {
        if (undo()) return true;
      } else if (command == "swap" && side_ != both_sides) {
        side_ = 1 - side_;
        say(fmt::format("You play {}.\n", player_name(static_cast<int>(side_))));
        return true;
      } else if (command == "board") {
        show(board_text(problem_, play_.back()));
      } else if (const auto answer = answer_to(command)) {
        say(*answer);
      } else if (is_over()) {
        say("It is over. Type undo or quit.\n");
      } else if (!line->empty() && try_move(*line)) {
        return true;
      }
    }
    return false;
  }

  std::optional<std::string> answer_to(const std::string& command) {
    if (command == "hint") return hint();
    if (command == "help" || command == "?") return help();
    if (command == "moves") return list_moves(SIZE_MAX);
    return std::nullopt;
  }

  std::optional<std::string> prompt() const {
    say(program_.is_game() && !is_over() ? player_name(program_.mover(play_.back())) + "> " : "> ");
    const auto line = read_line();
    // A terminal shows what was typed by itself. A transcript should show it too.
    if (!line || isatty(STDIN_FILENO) == 0) say(figure::printable(line.value_or("")) + '\n');
    return line;
  }

  Report summary() const {
    Report report;
    report.json["moves"] = Json::array();
    for (const rules::LegalMove& move : moves_) report.json["moves"].push_back(move.label);
    report.json["position"] = problem_.write(play_.back());
    report.json["complete"] = is_over();
    report.json["winner"] = Json();
    if (program_.has_chance()) report.json["seed"] = seed_;
    if (program_.is_game() && is_over()) {
      const Score score = program_.outcome(play_.back()).score;
      report.json["winner"] = winner_name(score, program_.mover(play_.back()));
    }
    return report;
  }

  const api::Problem& problem_;
  const rules::Program& program_;
  bool quiet_;  ///< Standard output is kept for the JSON.
  explore::Adviser adviser_;
  std::size_t side_ = both_sides;
  std::vector<Key> play_;
  Play moves_;
  std::uint64_t seed_;
  std::mt19937_64 dice_;
};

Exit run_play(const Arguments& arguments) {
  if (arguments.has("--output")) return write_play_page(arguments);
  api::Request request = read_options(arguments);
  if (!request.budget.time) request.budget.time = thinking_time;
  const api::Problem problem = load_model_or_table(arguments);
  const api::Instance task = problem.instance().asked(request);
  explore::Subject subject = task.subject();
  if (request.proof)
    subject.proof = std::make_shared<const table::StoredProof>(table::read_proof(*request.proof, task));
  Report report;
  api::explaining_faults(task, [&] { report = Match(problem, subject, arguments).run(); });
  return print(report, arguments);
}

}  // namespace

Verb play_verb() {
  const std::vector<Option> own{
      {"--side", "A|B|both", "The side that you play. Default: the one to move"},
      {"--proof", "FILE", "Play from this proof file. You then take the side that it plays against"},
      {"--seed", "N", "With chance: the same number gives the same rolls"},
      {"-o,--output", "FILE", "Write a page that plays it offline, such as page.html. It needs the web build"}};
  return {.name = "play",
          .summary = "Play a game against the solver, or try a puzzle, with hints and undo",
          .examples = {"ramify play nim 1,3,5,7 --side B", "ramify play tictactoe", "ramify play connect4 --time 2s",
                       "ramify play jugs"},
          .options = subject_options() + own,
          .run = run_play};
}

}  // namespace ramify::cli
