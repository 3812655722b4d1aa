// How a model's positions and moves are read and written. This class serves any rules file; a `notation` line chooses
// one derived from it: see models.hpp.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "draw/board.hpp"
#include "notation/pack.hpp"
#include "notation/vocabulary.hpp"
#include "rules/program.hpp"

namespace ramify::notation {

using detail::Key;

/// The user's POSITION, if there is one.
using PositionText = std::optional<std::string_view>;

/// What a notation knows of the rules file that it serves.
struct RulesFile {
  Vocabulary vocabulary;
  std::shared_ptr<const rules::Program> defaults;  ///< The rules with no setting. Null for the plain notation.
  bool is_usual = false;  ///< They are the rules that the notation was made for, and not an edited copy.
};

/// What rules that were translated from another language are wanted for.
enum class Purpose : std::uint8_t { play, solve, count };

class Notation {
 public:
  Notation() = default;
  explicit Notation(RulesFile file) : file_(std::move(file)) {}
  Notation(const Notation&) = delete;
  Notation& operator=(const Notation&) = delete;
  virtual ~Notation() = default;

  // Reading. Bad input is an `InputError` that names the place and the cause.

  /// Whether the text gives state variables, and no parameter: by name, as in `level=[0,5] torch=far`, which every
  /// notation reads; or as the rules draw them, if that is no level.
  bool gives_state(std::string_view text) const;
  /// Before the rules are loaded: adds to and rewrites the user's settings.
  void configure(PositionText position, rules::Settings& settings) const;
  /// After they are loaded: the start.
  Key start(const rules::Program& program, PositionText position) const;
  /// Splits a file into positions.
  std::vector<Level> split(std::string_view text) const;
  /// Whether `text` names this position, for `verify --positions`.
  bool names(const rules::Program& program, const Key& position, std::string_view text) const;
  /// Whether POSITION gives this parameter, though it is not the first. Default: it gives no other.
  virtual bool position_gives(std::string_view parameter) const;
  /// Rewrites the text of `--after` or `--moves` as the rules' labels. Default: as it is.
  virtual std::string labels(const rules::Program& program, const Key& from, std::string_view moves) const;
  /// The start after `--after`, whose text may do more than make moves, such as turn a cube round. Default: `reached`.
  virtual Key regrip(const rules::Program& program, Key reached, std::string_view moves) const;

  // Writing.

  /// The position on one line, in a form that can be given back as POSITION.
  virtual std::string write(const rules::Program& program, const Key& position) const;
  /// The marks of every drawing. Default: what the rules show.
  virtual rules::Picture picture(const rules::Program& program, const Key& position) const;
  /// How positions look in pictures and pages. Default: see pieces.hpp and diagram.hpp.
  virtual figure::Board board(const rules::Program& program) const;
  virtual std::vector<figure::Piece> pieces(const rules::Program& program, const Key& position) const;
  /// What stands below such a picture, or in its place if the board is empty.
  std::vector<std::string> caption(const rules::Program& program, const Key& position,
                                   const figure::Board& board) const;
  /// The position for the terminal.
  virtual std::vector<std::string> draw(const rules::Program& program, const Key& position, bool colour) const;
  /// Pictures with their titles, as `split` reads them.
  virtual std::string write_pack(const std::vector<Level>& levels) const;
  /// The goal or the rule for winning as it was understood, in sentences.
  std::vector<std::string> explain(const rules::Program& program) const;
  /// What may be amiss in the input of an unsolvable puzzle, or nothing. Default: spaces inside a picture.
  virtual std::string remark(const rules::Program& program, const Key& start) const;
  /// A whole solution in a notation of its own, by that notation's name. Default: none.
  virtual std::optional<rules::Setting> transcribe(const rules::Program& program, const std::vector<Key>& path) const;

  /// The same level in rules that suit the purpose better, or null. They have the same labels, and some of the same
  /// variables. To solve, they have the same solutions.
  virtual std::shared_ptr<const rules::Program> restated(const rules::Program& program, Purpose purpose) const;

 protected:
  const RulesFile& file() const { return file_; }
  /// A parameter's value as the user gave it, or else its default.
  std::string setting(const rules::Settings& settings, const std::string& parameter) const;

  // The notation's own forms, behind the public functions above.

  /// Default: POSITION is the first parameter.
  virtual void read_settings(PositionText position, rules::Settings& settings) const;
  /// Default: the rules' own start.
  virtual Key read_start(const rules::Program& program, PositionText position) const;
  /// Default: pictures if the first parameter is one, or else one position a line.
  virtual std::vector<Level> read_pack(std::string_view text) const;
  /// Default: compares with `write`, ignoring spacing.
  virtual bool is_written(const rules::Program& program, const Key& position, std::string_view text) const;
  /// For the usual rules alone. Default: none, so that the goal is quoted from the file.
  virtual std::vector<std::string> describe(const rules::Program& program) const;

 private:
  bool is_spelled(std::string_view text) const;

  RulesFile file_;
};

/// Moves POSITION, if there is one, into a parameter that `--set` must not give as well.
void give_position(const std::string& parameter, PositionText position, rules::Settings& settings);

/// A parameter's value as text. None if the rules have no such parameter.
std::optional<std::string> setting_of(const rules::Program& program, std::string_view parameter);

/// Each row of what the rules' `show` lines draw, as one string.
std::vector<std::string> shown_rows(const rules::Program& program, const Key& position, std::string_view outside = "");

}  // namespace ramify::notation
