#include "api/record.hpp"

#include <array>
#include <utility>

#include "support/text.hpp"

template class nlohmann::basic_json<nlohmann::ordered_map>;

namespace ramify::api {

std::string dump(const Json& value) {
  const auto text = [&](bool ascii) { return value.dump(-1, ' ', ascii, Json::error_handler_t::replace); };
  // JSON itself escapes only the control characters below the space.
  std::string plain = text(false);
  return plain.find_first_of("\x7f\xc2") == std::string::npos || printable(plain) == plain ? plain : text(true);
}

void Record::add_list(const std::string& name, std::size_t size, std::function<Json(std::size_t)> item) {
  json[name] = Json::array();
  lists[name] = {size, std::move(item)};
}

void Record::write(const std::function<void(std::string_view)>& sink) const {
  constexpr std::size_t piece = 4096;
  std::string text = "{";
  for (auto field = json.begin(); field != json.end(); ++field) {
    text += (field == json.begin() ? "" : ",") + dump(field.key()) + ':';
    const auto list = lists.find(field.key());
    if (list == lists.end()) {
      text += dump(*field);
      continue;
    }
    text += '[';
    for (std::size_t i = 0; i < list->second.size; ++i) {
      text += (i == 0 ? "" : ",") + dump(list->second.item(i));
      if (text.size() >= piece) sink(std::exchange(text, {}));
    }
    text += ']';
  }
  sink(text + '}');
}

std::string text_of(const Record& record) {
  std::string text;
  record.write([&](std::string_view piece) { text += piece; });
  return text;
}

Record status_record(const ramify::Result& result) {
  constexpr std::array statuses{"solved", "unsolvable", "stopped"};
  const Stats& stats = result.stats;
  Record record;
  record.json["status"] = statuses.at(static_cast<std::size_t>(result.status));
  record.json["reason"] = result.reason.empty() ? Json() : Json(result.reason);
  record.json["assumes"] = result.assumes;
  record.json["stats"] = {{"algorithm", name_of(stats.algorithm)},
                          {"why", stats.why.empty() ? Json() : Json(stats.why)},
                          {"positions", stats.positions},
                          {"seconds", stats.seconds},
                          {"peak_bytes", stats.peak_bytes}};
  return record;
}

Record search_record(const Result& result) {
  constexpr std::array limits{"time", "memory", "depth", "request"};
  Record record = status_record(result);
  if (const auto limit = result.limit()) record.json["limit"] = limits.at(static_cast<std::size_t>(*limit));
  if (const auto& usage = result.usage) {
    record.json["stats"].update({{"ranks", usage->ranks},
                                 {"resumed_at", or_null(usage->resumed_at)},
                                 {"disk_bytes", usage->disk_bytes},
                                 {"written_bytes", usage->written_bytes},
                                 {"sent_bytes", usage->sent_bytes}});
  }
  if (!result.advice.empty()) record.json["advice"] = result.advice;
  return record;
}

void add_value(Json& json, const Value& value, bool has_distances, bool scored) {
  const char* const decided = value.score > 0 ? "win" : "loss";
  json["value"] = value.score == 0 ? "draw" : decided;
  json["plies"] = has_distances && !scored && value.score != 0 ? Json(value.plies) : Json();
  json["score"] = scored ? Json(value.score) : Json();
}

}  // namespace ramify::api
