// The module, its errors, and the questions that need no rules.
#include <exception>
#include <stdexcept>

#include "api/expressions.hpp"
#include "api/heaps.hpp"
#include "api/instance.hpp"
#include "backend/cpp/compiler.hpp"
#include "call.hpp"
#include "cli/command.hpp"
#include "draw/render.hpp"
#include "expr/picture.hpp"
#include "parts.hpp"
#include "support/atomic_file.hpp"
#include "support/files.hpp"
#include "support/platform.hpp"

namespace ramify::python {
namespace {

template <class Error>
void raise_as(nb::handle type) {
  nb::register_exception_translator(
      [](const std::exception_ptr& thrown, void* raised) {
        try {
          std::rethrow_exception(thrown);
        } catch (const Error& error) {
          PyErr_SetObject(static_cast<PyObject*>(raised), nb::cast(in_python_terms(error.what())).ptr());
        }
      },
      type.ptr());
}

void bind_errors(nb::module_& module) {
  const nb::handle input = PyErr_NewExceptionWithDoc(
      "ramify.InputError", "Bad input. The message names the place and the cause.", PyExc_ValueError, nullptr);
  const nb::handle machine = PyErr_NewExceptionWithDoc(
      "ramify.MachineError", "The machine failed: the disk, a damaged file or a converter.", PyExc_OSError, nullptr);
  module.attr("InputError") = input;
  module.attr("MachineError") = machine;
  raise_as<std::invalid_argument>(input);
  raise_as<std::overflow_error>(input);
  raise_as<MachineError>(machine);
}

/// The JSON, and with a `format` the tree in it.
std::pair<std::string, nb::bytes> expression(const std::string& text, const api::Settings& values, Call& call) {
  std::string picture;
  const std::string json = call.run([&] {
    const expr::Bindings bindings = api::read_bindings(values);
    const expr::Expression read = api::read_expression(decode_text(text), call.arguments());
    api::reject_unused(bindings, read);
    Meter meter(call.request().budget);
    meter.set_activity("evaluating");
    const api::Watched watched(call.request().progress, meter);
    api::Result stopped{api::Problem(nullptr)};
    std::optional<api::Record> record;
    detail::run_metered(stopped, meter, [&] {
      if (const auto format = call.arguments().text("--format"))
        picture = figure::render(expr::drawing_of(read), figure::format_of(*format), meter);
      record = api::record_of(api::evaluate_expression(read, bindings, call.arguments(), meter));
    });
    return api::text_of(record ? *record : api::search_record(stopped));
  });
  return {json, as_bytes(picture)};
}

std::string heap_values(const std::optional<std::string>& code, Call& call) {
  return call.run(
      [&] { return api::text_of(api::record_of(api::HeapValues(code, call.arguments(), call.request()))); });
}

std::pair<std::string, nb::bytes> draw_leaves(const std::string& text, Call& call) {
  const api::Tree tree = call.run([&] {
    return api::draw(api::read_leaves(decode_text(text), call.arguments()),
                     api::read_tree_request(call.arguments(), call.request()));
  });
  return {api::to_json(tree), as_bytes(tree.bytes)};
}

void bind_module(nb::module_& module) {
  nb::set_leak_warnings(false);
  widen_thread_stacks(std::size_t{8} << 20);
  module.attr("version") = RAMIFY_VERSION;
  bind_errors(module);
  nb::class_<Call>(module, "Call")
      .def(nb::init<const std::map<std::string, std::string>&, const std::vector<std::string>&, nb::object>());
  bind_problems(module);
  bind_functions(module);
  module.def("expression", expression);
  module.def("heap_values", heap_values, nb::arg("code").none(), nb::arg("call"));
  module.def("draw_leaves", draw_leaves);
  module.def("format_name", [](const std::string& name) { return figure::name_of(figure::format_of(name)); });
  module.def("read_text", [](const std::string& path) { return read_text(path, std::size_t{256} << 20); });
  module.def("write_file", [](const std::string& path, const nb::bytes& content) {
    write_atomically(path, {content.c_str(), content.size()});
  });
  module.def("finish_compiles", backend::finish_compiles);
  module.def("run_command", cli::run_command);
}

}  // namespace
}  // namespace ramify::python

NB_MODULE(_engine, module) { ramify::python::bind_module(module); }
