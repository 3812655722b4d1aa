// Positions as a page's script takes them: see draw/page/pieces.js.
#pragma once

#include <string>
#include <vector>

#include "draw/board.hpp"
#include "notation/notation.hpp"

namespace ramify::explore {

class Frames {
 public:
  /// Both must outlive it.
  Frames(const notation::Notation& notation, const rules::Program& program)
      : notation_(notation), program_(program), artwork_(notation.board(program)) {}

  figure::Placement place(const detail::Key& position) { return artwork_.place(notation_.pieces(program_, position)); }
  std::vector<std::string> caption(const detail::Key& position) const {
    return notation_.caption(program_, position, artwork_.board());
  }
  /// It draws the positions that have been placed so far.
  const figure::Artwork& artwork() const { return artwork_; }
  /// The goal or the endings, and a key to the marks.
  std::vector<std::string> about() const;

 private:
  const notation::Notation& notation_;
  const rules::Program& program_;
  figure::Artwork artwork_;
};

}  // namespace ramify::explore
