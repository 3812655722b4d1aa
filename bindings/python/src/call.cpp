#include "call.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace ramify::python {

Call::Call(const std::map<std::string, std::string>& options, const std::vector<std::string>& known, nb::object watcher)
    : watcher_(std::move(watcher)),
      arguments_(api::arguments_from(options, known)),
      request_(api::read_request(arguments_)) {
  request_.budget.stop = stop_.get_token();
  request_.progress = &progress_;
}

void Call::report() const {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
  const auto now = progress_.read().value_or(api::Progress::Reading{"working", 0, 0, 0, 0});
  watcher_(now.activity, now.depth, now.positions, now.bytes);
}

std::string in_python_terms(std::string_view message) {
  std::string text;
  bool quoted = false;
  // The user's own text is in quotes, or on the lines after the first.
  while (!message.empty() && message[0] != '\n') {
    const bool starts_word = text.empty() || is_one_of(text.back(), " (");
    if (message[0] == '\'') quoted = !quoted && starts_word;
    std::size_t length = 1;
    if (!quoted && starts_word && message.starts_with("--") && message.size() > 2 && is_letter(message[2])) {
      length = std::min(message.size(), message.find_first_not_of("-abcdefghijklmnopqrstuvwxyz"));
      std::string name(message.substr(2, length - 2));
      std::ranges::replace(name, '-', '_');
      text += '`' + (name == "set" ? "parameters" : name) + '`';
    } else {
      text += message[0];
    }
    message.remove_prefix(length);
  }
  return printable(text.append(message));
}

}  // namespace ramify::python
