// Each result's fields in the JSON. They are only ever added to.
#include <ramify/plan/plan.hpp>

#include "api/chance.hpp"
#include "api/instance.hpp"
#include "api/record.hpp"
#include "draw/writers.hpp"

namespace ramify::api {
namespace {

void add_labels(Record& record, const std::string& name, const Play& play) {
  record.add_list(name, play.size(), [&play](std::size_t i) { return play[i].label; });
}

void add_positions(Record& record, const Answer& answer) {
  record.add_list("positions", answer.play->size() + 1,
                  [&answer](std::size_t i) { return answer.problem.write(answer.play->position(i)); });
}

void add_solution(Record& record, const Answer& answer) {
  Json& json = record.json;
  for (const char* field : {"moves", "length", "cost"}) json[field] = nullptr;
  json["optimal"] = answer.optimal;
  if (answer.status == Status::stopped) json["at_least"] = answer.at_least;
  if (answer.status != Status::solved) return;
  add_labels(record, "moves", *answer.play);
  json["length"] = answer.play->size();
  json["cost"] = answer.play->cost();
  if (answer.transcript) json[answer.transcript->first] = answer.transcript->second;
  add_positions(record, answer);
  if (answer.unique) json["unique"] = *answer.unique;
  if (answer.second) add_labels(record, "second", *answer.second);
}

Json proof_json(const ProofFile& proof) {
  return {{"file", proof.file}, {"bytes", proof.bytes}, {"positions", proof.positions}};
}

void add_verdict(Record& record, const Answer& answer) {
  const Instance& problem = answer.problem.instance();
  const bool scored = problem.program->is_scored();
  Json& json = record.json;
  json["mover"] = player_name(problem.program->mover(problem.start));
  for (const char* field : {"value", "plies", "score", "best"}) json[field] = nullptr;
  if (answer.status != Status::solved) return;
  add_value(json, answer.value, answer.has_distances, scored);
  json["best"] = or_null(answer.best);
  if (answer.proof) json["proof"] = proof_json(*answer.proof);
  if (answer.moves) {
    json["moves"] = Json::array();
    for (const MoveValue& rated : *answer.moves)
      add_value(json["moves"].emplace_back(Json{{"move", rated.move}}), rated.value, answer.has_distances, scored);
  }
  if (!answer.play) return;
  add_labels(record, "line", *answer.play);
  add_positions(record, answer);
}

Json stage_json(const detail::Stage& stage) {
  const auto figure = [](std::uint64_t nodes) { return nodes == detail::unlimited ? Json() : Json(nodes); };
  return {{"algorithm", name_of(stage.algorithm)},
          {"why", stage.why},
          {"technique", stage.technique ? Json(detail::facts_of(*stage.technique).name) : Json()},
          {"after", figure(stage.after)},
          {"limit", figure(stage.limit)}};
}

Json decisions_json(const std::vector<detail::Decision>& decisions) {
  Json list = Json::array();
  for (const detail::Decision& one : decisions)
    list.push_back({{"technique", one.name()}, {"reason", one.reason}, {"keeps", one.keeps()}});
  return list;
}

}  // namespace

Record record_of(const Plan& plan) {
  Record record = search_record(plan);
  if (!plan.details) return record;
  const detail::Plan& chosen = *plan.details;
  Json& json = record.json;
  json["search"] = name_of(plan.stats.algorithm);
  json["plain"] = stage_json(chosen.plain);
  json["stages"] = Json::array();
  for (const detail::Stage& stage : chosen.stages) json["stages"].push_back(stage_json(stage));
  json["fallback"] = chosen.fallback ? stage_json(*chosen.fallback) : Json();
  json["taken"] = decisions_json(chosen.taken);
  json["declined"] = decisions_json(chosen.declined);
  return record;
}

Record record_of(const Answer& answer) {
  Record record = search_record(answer);
  if (answer.problem.instance().program->has_chance()) {
    add_prospects(record.json, answer);
  } else {
    answer.problem.is_game() ? add_verdict(record, answer) : add_solution(record, answer);
  }
  if (answer.from_table) record.json["stats"]["algorithm"] = "table";
  return record;
}

Record record_of(const Listing& listing) {
  if (!listing.play) return record_of(static_cast<const Answer&>(listing));
  Record record = search_record(listing);
  record.json.update({{"cost", listing.play->cost()},
                      {"optimal", true},
                      {"shortest_solutions", or_null(listing.shortest_solutions)},
                      {"listed", listing.listed}});
  return record;
}

Json solution_json(const Answer& answer, std::uint64_t number) {
  const Play& play = *answer.play;
  Json json{{"solution", number}, {"moves", Json::array()}, {"length", play.size()}, {"cost", play.cost()}};
  for (std::size_t i = 0; i < play.size(); ++i) json["moves"].push_back(play[i].label);
  if (answer.transcript) json[answer.transcript->first] = answer.transcript->second;
  return json;
}

Record record_of(const Counts& counts) {
  Record record = search_record(counts);
  record.json["positions"] = counts.positions;
  record.add_list("by_depth", counts.by_depth.size(), [&counts](std::size_t i) { return counts.by_depth[i]; });
  return record;
}

Record record_of(const TableInfo& table) {
  Record record = search_record(table);
  Json& json = record.json;
  json["file"] = table.file;
  if (table.status == Status::solved) {
    json.update({{"bytes", table.bytes}, {"positions", table.positions}});
    if (table.prospect) {
      add_census(json, *table.census, table.problem.is_game());
      add_prospect(json, *table.prospect);
    } else if (table.problem.is_game()) {
      const bool scored = table.problem.instance().program->is_scored();
      json.update({{"wins", table.wins},
                   {"losses", table.losses},
                   {"draws", table.draws},
                   {"longest", scored ? Json() : Json(table.longest)}});
      add_value(json, table.start, true, scored);
    } else {
      const bool any = table.losses < table.positions;
      json.update({{"dead_ends", table.losses},
                   {"hardest", any ? Json(table.hardest) : Json()},
                   {"cost", any ? Json(table.start.score) : Json()},
                   {"length", any ? Json(table.start.plies) : Json()}});
    }
  }
  if (table.verified) {
    json["stats"]["algorithm"] = "table";
    json["ok"] = table.status == Status::solved ? Json(true) : Json();
    json["exhaustive"] = table.exhaustive;
  }
  return record;
}

Record record_of(const Choices& choices) {
  const Instance& problem = choices.problem.instance();
  Record record;
  record.json["position"] = choices.problem.write(problem.start);
  if (problem.program->is_game()) record.json["mover"] = player_name(problem.program->mover(problem.start));
  if (problem.program->has_chance()) {
    add_outcomes(record.json, choices.problem);
    return record;
  }
  record.add_list("moves", choices.moves.size(), [&choices](std::size_t i) { return choices.moves[i].label; });
  return record;
}

Record record_of(const Verified& verified) {
  Record record;
  record.json.update({{"valid", true},
                      {"complete", verified.complete},
                      {"length", verified.play.size()},
                      {"positions", verified.play.size() + 1},
                      {"winner", or_null(verified.winner)}});
  if (!verified.problem.is_game()) record.json["cost"] = verified.play.cost();
  return record;
}

Record record_of(const ProofInfo& info) {
  const Instance& problem = info.problem.instance();
  Record record = search_record(info);
  record.json["valid"] = nullptr;
  if (info.status != Status::solved) return record;
  record.json.update({{"valid", true}, {"mover", player_name(problem.program->mover(problem.start))}});
  add_value(record.json, info.value, true, problem.program->is_scored());
  record.json["proof"] = proof_json(info.proof);
  return record;
}

Record record_of(const Checked& checked) {
  if (checked.status != Status::solved) return search_record(checked);
  Record record;
  record.json.update({{"ok", true},
                      {"hints", checked.hints},
                      {"symmetries", checked.symmetries},
                      {"positions", checked.positions},
                      {"exhaustive", checked.exhaustive}});
  return record;
}

std::string to_json(const Tree& tree) {
  if (tree.drawing) {
    Meter unlimited({.threads = 1});
    std::string text = figure::write_json(*tree.drawing, unlimited);
    text.pop_back();  // The line's end.
    return text;
  }
  Record record = search_record(tree);
  if (tree.positions > 0)
    record.json.update({{"positions", tree.positions}, {"complete", tree.complete}, {"remarks", tree.remarks}});
  return text_of(record);
}

std::string to_json(const Plan& plan) { return text_of(record_of(plan)); }
std::string to_json(const Answer& answer) { return text_of(record_of(answer)); }
std::string to_json(const Listing& listing) { return text_of(record_of(listing)); }
std::string to_json(const Counts& counts) { return text_of(record_of(counts)); }
std::string to_json(const Analysis& analysis) { return text_of(record_of(analysis)); }
std::string to_json(const TableInfo& table) { return text_of(record_of(table)); }
std::string to_json(const Choices& choices) { return text_of(record_of(choices)); }
std::string to_json(const Verified& verified) { return text_of(record_of(verified)); }
std::string to_json(const ProofInfo& info) { return text_of(record_of(info)); }
std::string to_json(const Checked& checked) { return text_of(record_of(checked)); }

}  // namespace ramify::api
