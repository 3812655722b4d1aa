#include "support/notes.hpp"

#include <mutex>
#include <utility>

namespace ramify {
namespace {

std::mutex notes_mutex;
std::function<void(std::string_view)> notes_listener;

}  // namespace

void note(std::string_view text) {
  std::unique_lock lock(notes_mutex);
  const auto listener = notes_listener;
  lock.unlock();
  if (listener) listener(text);
}

void listen_to_notes(std::function<void(std::string_view)> listener) {
  const std::scoped_lock lock(notes_mutex);
  notes_listener = std::move(listener);
}

}  // namespace ramify
