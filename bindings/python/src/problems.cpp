// Rules, their problems and positions, and packs of levels.
#include <fmt/format.h>
#include <xxhash.h>

#include <cstring>
#include <memory>
#include <mutex>
#include <utility>

#include "api/batch.hpp"
#include "api/heaps.hpp"
#include "api/instance.hpp"
#include "api/pictures.hpp"
#include "call.hpp"
#include "cli/report.hpp"
#include "generate/record.hpp"
#include "parts.hpp"
#include "shared_solver.hpp"
#include "support/notes.hpp"
#include "support/text.hpp"
#include "variables.hpp"

namespace ramify::python {
namespace {

/// Title, line and text.
using Level = std::tuple<std::string, std::size_t, std::string>;

/// Notes come from any thread, so they wait here for Python to fetch them.
struct Notes {
  std::mutex mutex;
  std::vector<std::string> waiting;
};

/// Never destroyed, since a compile may end while the process does.
Notes& notes() {
  static auto* const all = new Notes;
  return *all;
}

void keep_note(std::string_view place, std::string_view note) {
  const std::scoped_lock lock(notes().mutex);
  notes().waiting.push_back(
      in_python_terms(place == "ramify" ? std::string(note) : fmt::format("{}: {}", place, note)));
}

std::vector<std::string> take_notes() {
  const std::scoped_lock lock(notes().mutex);
  return std::exchange(notes().waiting, {});
}

api::Rules open_rules(const std::string& model, bool is_text, api::Settings settings, Call& call) {
  return call.run([&] {
    api::Config config = api::read_config(call.arguments());
    config.note = keep_note;
    const api::Context context(config);
    listen_to_notes([](std::string_view note) { keep_note("ramify", note); });  // It outlives this context.
    for (auto& [name, value] : settings) value = decode_text(value);
    if (!is_text && std::ranges::count(api::model_names(), model) == 0 && table::is_table_file(model)) {
      if (!settings.empty()) throw InputError("parameters cannot change the rules of a table");
      return context.open_table(model);
    }
    const api::Rules rules = is_text ? context.load_text(model, settings) : context.load(model, settings);
    const auto table = call.arguments().text("--table");
    return table ? rules.with_table(*table) : rules;
  });
}

std::vector<Level> levels_of(const std::vector<api::LevelText>& texts) {
  std::vector<Level> levels;
  levels.reserve(texts.size());
  for (const api::LevelText& level : texts) levels.emplace_back(level.title, level.line, level.text);
  return levels;
}

struct Answered {
  std::string json;
  bool out_of_memory = false;
};

Answered answer(const std::string& verb, const api::Problem& problem, const api::Request& request) {
  const auto answered = [](const auto& result) {
    return Answered{api::text_of(api::record_of(result)), detail::ran_out_of_memory(result)};
  };
  if (verb == "count") return answered(api::count(problem, request));
  if (verb == "analyze") return answered(api::analyze(problem, request));
  if (verb == "grundy") return answered(api::grundy(problem, request));
  if (verb == "verify_table") return answered(api::verify_table(problem, request));
  return answered(api::solve(problem, request));
}

std::vector<std::string> answer_pack(const api::Rules& rules, const std::string& verb, const std::vector<Level>& levels,
                                     Call& call) {
  api::Batch batch;
  for (const auto& [title, line, text] : levels) batch.levels.push_back({title, line, decode_text(text)});
  std::vector<std::string> rows;
  const auto answer_row = [&](const api::Row& /*row*/, const std::function<api::Problem()>& bind,
                              const api::Request& share) {
    Answered found;
    try {
      found = answer(verb, bind(), share);
    } catch (...) {
      cli::Report report = cli::report_of_exception();
      if (!report.error.empty()) report.json["error"] = in_python_terms(report.error);
      found = {api::text_of(report), report.out_of_memory};
    }
    return api::RowDone{found.out_of_memory, [&rows, json = found.json] { rows.push_back(json); }};
  };
  if (!levels.empty()) call.run([&] { api::run_batch(rules, batch, call.request(), answer_row); });
  return rows;
}

std::string generate_levels(const api::Rules& rules, const std::optional<std::string>& example, Call& call) {
  return call.run([&] {
    const api::Generated generated = api::generate(rules, example ? std::optional(decode_text(*example)) : std::nullopt,
                                                   api::read_generate_request(call.arguments(), call.request()));
    api::Record record = api::record_of(generated);
    record.json["pack"] = generated.pack;
    return api::text_of(record);
  });
}

/// A problem, asked about positions that Python holds as bytes.
class Loaded {
 public:
  explicit Loaded(api::Problem problem)
      : problem_(std::move(problem)), solver_(std::make_shared<SharedSolver>(problem_)) {}

  std::string title() const { return problem_.instance().title(); }
  bool is_game() const { return problem_.is_game(); }
  nb::bytes start() const { return packed(problem_.start()); }

  /// The same for problems whose positions mean the same.
  std::string digest() const {
    std::string rules = program().source().text;
    for (const rules::Setting& setting : program().settings()) rules += '\0' + setting.value;
    const XXH128_hash_t hash = XXH3_128bits(rules.data(), rules.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
  }

  /// Each has its label, the next position, and the two terms of its probability.
  nb::list moves(const nb::bytes& position) const {
    nb::list moves;
    api::explaining_faults(problem_.instance(), [&] {
      for (const rules::LegalMove& move : program().moves(unpacked(position)))
        moves.append(nb::make_tuple(move.label, packed(move.next), move.odds.weight, move.odds.total));
    });
    return moves;
  }

  nb::bytes replay(const nb::bytes& position, const std::string& moves) const {
    const api::Play play = at(unpacked(position)).replay(decode_text(moves));
    return packed(play.position(play.size()));
  }

  /// Whether it is a goal or the end of the game, and then the winner.
  std::pair<bool, std::optional<std::string>> ending(const nb::bytes& position) const {
    const Key key = unpacked(position);
    Outcome outcome;
    api::explaining_faults(problem_.instance(),
                           [&] { outcome = is_game() ? program().outcome(key) : Outcome{program().is_goal(key), 0}; });
    if (!outcome.over || !is_game()) return {outcome.over, std::nullopt};
    return {true, winner_name(outcome.score, program().mover(key))};
  }

  std::string mover(const nb::bytes& position) const { return player_name(program().mover(unpacked(position))); }
  nb::dict variables(const nb::bytes& position) const { return variables_of(program(), unpacked(position)); }
  std::string write(const nb::bytes& position) const { return printable(problem_.write(unpacked(position))); }
  std::string show(const nb::bytes& position) const { return printable(join(problem_.show(unpacked(position)), "\n")); }
  std::string svg(const nb::bytes& position) const { return api::board_svg(problem_, unpacked(position)); }

  /// The same problem from the position that the text gives by its variables. None if it is a level instead.
  std::optional<Loaded> with_state(const std::string& given, Call& call) const {
    const std::string text = decode_text(given);
    const notation::Notation& notation = *problem_.instance().notation;
    if (!notation.gives_state(text)) return std::nullopt;
    return Loaded(call.run([&] { return problem_.from(notation.start(program(), text)); }));
  }

  std::string ask(const std::string& verb, const nb::bytes& position, Call& call) const {
    return call.run([&, key = unpacked(position)] { return answer(verb, at(key), call.request()).json; });
  }

  std::string value(const nb::bytes& position, Call& call) const {
    return call.run([&, key = unpacked(position)] { return api::to_json(solver_->solve(key, call.request())); });
  }

  std::pair<std::string, nb::bytes> draw(const nb::bytes& position, Call& call) const {
    const api::Tree tree = call.run([&, key = unpacked(position)] {
      return api::draw(at(key), api::read_tree_request(call.arguments(), call.request()));
    });
    return {api::to_json(tree), as_bytes(tree.bytes)};
  }

  std::string build_table(const std::string& path, Call& call) const {
    return call.run([&] { return api::to_json(api::build_table(problem_, path, call.request())); });
  }

 private:
  const rules::Program& program() const { return *problem_.instance().program; }
  api::Problem at(const Key& position) const {
    return position == problem_.start() ? problem_ : problem_.from(position);
  }

  static nb::bytes packed(const Key& position) {
    return nb::bytes(position.data(), position.size() * sizeof position[0]);
  }
  Key unpacked(const nb::bytes& position) const {
    Key key(problem_.instance().start.size());
    if (position.size() != key.size() * sizeof key[0]) throw InputError("the position is one of another problem");
    std::memcpy(key.data(), position.data(), position.size());
    return key;
  }

  api::Problem problem_;
  std::shared_ptr<SharedSolver> solver_;
};

Loaded bind_level(const api::Rules& rules, const std::optional<std::string>& level, const std::string& after,
                  Call& call) {
  return Loaded(call.run(
      [&] { return rules.bind(level ? std::optional(decode_text(*level)) : std::nullopt, {}, decode_text(after)); }));
}

}  // namespace

void bind_problems(nb::module_& module) {
  module.def("catalog", api::model_names, "The names of the models that come with Ramify.");
  module.def("take_notes", take_notes);
  module.def("open_rules", open_rules);
  nb::class_<Loaded>(module, "Loaded")
      .def_prop_ro("title", &Loaded::title)
      .def_prop_ro("is_game", &Loaded::is_game)
      .def_prop_ro("start", &Loaded::start)
      .def_prop_ro("digest", &Loaded::digest)
      .def("moves", &Loaded::moves)
      .def("replay", &Loaded::replay)
      .def("ending", &Loaded::ending)
      .def("mover", &Loaded::mover)
      .def("variables", &Loaded::variables)
      .def("write", &Loaded::write)
      .def("show", &Loaded::show)
      .def("svg", &Loaded::svg)
      .def("with_state", &Loaded::with_state)
      .def("ask", &Loaded::ask)
      .def("value", &Loaded::value)
      .def("draw", &Loaded::draw)
      .def("build_table", &Loaded::build_table);
  nb::class_<api::Rules>(module, "Rules")
      .def("bind", bind_level, nb::arg("level").none(), nb::arg("after"), nb::arg("call"))
      .def("levels", [](const api::Rules& rules) { return levels_of(rules.levels()); })
      .def("split", [](const api::Rules& rules, const std::string& pack, const std::string& name,
                       Call& call) { return levels_of(call.run([&] { return rules.split(pack, name); })); })
      .def("ask_pack", answer_pack)
      .def("generate", generate_levels, nb::arg("example").none(), nb::arg("call"));
}

}  // namespace ramify::python
