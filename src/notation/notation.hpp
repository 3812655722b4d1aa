// How a model's positions and moves are read and written. The defaults serve any rules file.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/pack.hpp"
#include "notation/vocabulary.hpp"
#include "rules/program.hpp"

namespace ramify::notation {

using detail::Key;

/// The user's POSITION, if there is one.
using PositionText = std::optional<std::string_view>;

class Notation {
 public:
  Notation() = default;
  explicit Notation(Vocabulary vocabulary) : vocabulary_(std::move(vocabulary)) {}
  Notation(const Notation&) = delete;
  Notation& operator=(const Notation&) = delete;
  virtual ~Notation() = default;

  // Reading. Bad input is an `InputError` that names the place and the cause.

  /// Before the rules are loaded: adds to and rewrites the user's settings. Default: POSITION is the first parameter.
  virtual void configure(PositionText position, rules::Settings& settings) const;
  /// Whether POSITION gives this parameter, though it is not the first. Default: it gives no other.
  virtual bool position_gives(std::string_view parameter) const;
  /// After they are loaded: the start. Default: the rules' own.
  virtual Key start(const rules::Program& program, PositionText position) const;
  /// Splits a file into positions. Default: one a line.
  virtual std::vector<Level> split(std::string_view text) const;
  /// Rewrites the text of `--after` or `--moves` as the rules' labels. Default: as it is.
  virtual std::string labels(const rules::Program& program, const Key& from, std::string_view moves) const;
  /// The start after `--after`, whose text may do more than make moves, such as turn a cube round. Default: `reached`.
  virtual Key regrip(const rules::Program& program, Key reached, std::string_view moves) const;
  /// Whether `text` names this position, for `verify --positions`. Default: compares with `write`, ignoring spacing.
  virtual bool names(const rules::Program& program, const Key& position, std::string_view text) const;

  // Writing.

  /// The position on one line, in a form that can be given back as POSITION where the model has one.
  virtual std::string write(const rules::Program& program, const Key& position) const;
  /// The position for the terminal.
  virtual std::vector<std::string> draw(const rules::Program& program, const Key& position, bool colour) const;
  /// The goal or the rule for winning as it was understood, in sentences.
  virtual std::vector<std::string> explain(const rules::Program& program) const;
  /// A whole solution in a notation of its own, by that notation's name. Default: none.
  virtual std::optional<rules::Setting> transcribe(const rules::Program& program, const std::vector<Key>& path) const;

 private:
  Vocabulary vocabulary_;
};

}  // namespace ramify::notation
