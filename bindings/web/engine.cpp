// The WebAssembly module's one entry: a call as JSON, and its answer as JSON. calls.js describes both.
#include <emscripten.h>

#include <functional>
#include <map>
#include <new>

#include "api/expressions.hpp"
#include "api/instance.hpp"
#include "api/pictures.hpp"
#include "draw/render.hpp"
#include "expr/picture.hpp"
#include "support/text.hpp"
#include "views.hpp"

// clang-format off
EM_JS_DEPS(ramify, "$UTF8ToString");
EM_JS(void, report_progress, (const char* activity, double depth, double positions, double bytes, double seconds), {
  Module.onProgress({activity: UTF8ToString(activity), depth, positions, bytes, seconds});
});
// clang-format on

void ramify::detail::show_progress(const Meter& meter) {
  // The clock is outside WebAssembly, and slow to read.
  static unsigned polls = 0;
  static double shown = 0;
  if (++polls % 16 != 0 || emscripten_get_now() < shown + 200) return;
  shown = emscripten_get_now();
  report_progress(meter.activity(), static_cast<double>(meter.depth()), static_cast<double>(meter.positions()),
                  meter.held_bytes(), meter.seconds());
}

namespace ramify::web {
namespace {

class Call {
 public:
  Call(std::string_view text, std::string_view file)
      : json_(Json::parse(text)),
        bytes_(file),
        arguments_(
            api::arguments_from(json_.value("options", Json::object()),
                                {"algorithm", "alpha_beta", "any",   "bracketed", "branching", "depth",  "each", "fold",
                                 "format",    "from",       "graph", "levels",    "line",      "memory", "min",  "seen",
                                 "shortest",  "strategy",   "time",  "unique",    "values",    "weak"})),
        request_(api::read_request(arguments_)) {}

  std::string answer() {
    const std::string verb = json_.at("verb");
    if (verb == "catalog") return api::dump(catalog_json());
    if (verb == "file") return api::dump(file_json(bytes_));
    if (verb == "expression") return api::dump(expression());
    if (verb == "leaves")
      return api::dump(picture(api::draw(api::read_leaves(json_.at("text"), arguments_), svg_request())));
    if (verb == "split")
      return api::dump({{"levels", levels_json(session().rules().split(json_.at("text").get<std::string>()))}});
    std::string text;
    api::explaining_faults(session().problem().instance(), [&] { text = about_problem(verb); });
    return text;
  }

 private:
  Session& session() const {
    static std::optional<Session> latest;
    if (!latest || latest->source() != json_.at("source")) latest.emplace(json_.at("source"));
    return *latest;
  }

  std::string about_problem(const std::string& verb) {
    Session& own = session();
    const api::Play play = own.follow(json_.value("path", Json::array()));
    const api::Problem problem = own.problem().from(play.position(play.size()));
    if (verb == "solve") return to_json(api::solve(problem, request_));
    if (verb == "count") return to_json(api::count(problem, request_));
    if (verb == "analyze") return to_json(api::analyze(problem, request_));
    if (verb == "moves") return to_json(api::choices(problem));
    if (verb == "tree") return tree(problem);
    if (verb == "describe") return api::dump(description_json(own));
    if (verb == "view") return api::dump(view_json(own, play));
    if (verb == "advise") return api::dump(advice_json(own, play, request_));
    if (verb == "report") return api::dump({{"html", report_html(own, json_.value("levels", Json()), request_)}});
    if (verb == "board") return api::dump({{"svg", api::board_svg(problem, problem.start())}});
    if (verb == "picture") return api::dump(picture(api::draw(problem, svg_request())));
    if (verb == "solution") return solution(problem);
    throw InputError("there is no verb " + quote(verb));
  }

  /// In another format than JSON, the picture is its `text`.
  std::string tree(const api::Problem& problem) const {
    api::TreeRequest request = api::read_tree_request(arguments_, request_);
    if (!arguments_.has("--format")) request.format = "json";
    const api::Tree tree = api::draw(problem, request);
    if (request.format == "json") return to_json(tree);
    Json json = api::search_record(tree).json;
    json["text"] = tree.bytes;
    return api::dump(json);
  }

  std::string solution(const api::Problem& problem) const {
    constexpr std::size_t longest_film = 20000;
    const api::Answer answer = api::solve(problem, request_);
    const bool is_shown = answer.play && answer.play->size() <= longest_film;
    return R"({"answer":)" + to_json(answer) + R"(,"film":)" +
           api::dump(is_shown ? api::film_json(session().frames(), *answer.play) : Json()) + '}';
  }

  api::TreeRequest svg_request() const {
    api::TreeRequest request = api::read_tree_request(arguments_, request_);
    request.format = "svg";
    return request;
  }

  static Json picture(const api::Tree& tree) {
    return {{"svg", tree.bytes},
            {"nodes", tree.drawing ? nodes_json(*tree.drawing) : Json::array()},
            {"stopped", tree.status == Status::stopped ? tree.reason : ""}};
  }

  Json expression() const {
    const expr::Bindings bindings = api::read_bindings(json_.value("variables", Json::object()).get<api::Settings>());
    const expr::Expression read = api::read_expression(decode_text(json_.at("text").get<std::string>()), arguments_);
    api::reject_unused(bindings, read);
    Meter meter(request_.budget);
    Json json = api::record_of(api::evaluate_expression(read, bindings, arguments_, meter)).json;
    const figure::Drawing drawing = expr::drawing_of(read);
    json.update({{"svg", figure::render(drawing, figure::Format::svg, meter)},
                 {"nodes", nodes_json(drawing)},
                 {"stopped", ""}});
    return json;
  }

  Json json_;
  std::string_view bytes_;
  api::Arguments arguments_;
  api::Request request_;
};

std::string failure(const char* cause) { return api::dump({{"status", "error"}, {"error", cause}}); }

}  // namespace
}  // namespace ramify::web

/// The call's JSON is followed by a file's bytes, if it has any. The answer lasts until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* ramify_call(const char* input, std::size_t json_size,
                                                        std::size_t file_size) {
  using namespace ramify;
  static std::string answer;
  answer = {};
  try {
    answer = web::Call({input, json_size}, {input + json_size, file_size}).answer();
  } catch (const std::bad_alloc&) {
    answer = web::failure(detail::Stopped(detail::Limit::memory).what());
  } catch (const std::exception& error) {
    answer = web::failure(error.what());
  }
  return answer.c_str();
}
