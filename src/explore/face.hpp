// How a position looks inside a node of a picture.
#pragma once

#include <memory>
#include <string>

#include "draw/drawing.hpp"
#include "explore/subject.hpp"

namespace ramify::explore {

/// Adds a line of text, on several lines if it is long.
void add_text(figure::Node& node, std::string_view line, std::size_t columns = 24);
/// A board if there is one, else the model's own notation, which is `written`, else what the rules show.
void add_face(figure::Node& node, const Subject& subject, const std::shared_ptr<figure::Artwork>& artwork,
              const detail::Key& position, const std::string& written);

}  // namespace ramify::explore
