// Remarks for the user on what the whole process shares, such as a missing compiler. Nothing here prints.
#pragma once

#include <functional>
#include <string_view>

namespace ramify {

/// From any thread. It is dropped if nobody listens.
void note(std::string_view text);
/// Replaces the listener.
void listen_to_notes(std::function<void(std::string_view)> listener);

}  // namespace ramify
