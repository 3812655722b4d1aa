// ramify expr: an expression's tree, its three traversals and its value.
#include <fmt/format.h>

#include <algorithm>

#include "api/expressions.hpp"
#include "cli/destination.hpp"
#include "cli/monitor.hpp"
#include "cli/options.hpp"
#include "cli/report.hpp"
#include "draw/lettering.hpp"
#include "expr/picture.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/list.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

std::string value_text(const std::optional<expr::Evaluation>& value, const std::vector<std::string>& unset) {
  if (!value) {
    return fmt::format("none while {} {} unset (try --set {}=1)", figure::shortened(join(unset, ", "), 60),
                       unset.size() == 1 ? "is" : "are", figure::shortened(unset[0], 60));
  }
  if (value->exact.empty()) return value->decimal + " (approximate)";
  return value->exact.find('/') == std::string::npos ? value->exact
                                                     : fmt::format("{} (about {})", value->exact, value->decimal);
}

Report describe(const expr::Expression& expression, const expr::Bindings& bindings, const Arguments& arguments,
                const detail::Meter& meter) {
  const api::Evaluated found = api::evaluate_expression(expression, bindings, arguments, meter);
  if (arguments.json()) return report_of(api::record_of(found));
  Report report;
  report.text = fmt::format("Read as {}.\n", name_of(found.notation));
  for (const std::string& remark : found.remarks) report.text += remark + '\n';
  report.text += fmt::format("Infix:   {}\nPrefix:  {}\nPostfix: {}\nValue:   {}\n", found.infix, found.prefix,
                             found.postfix, value_text(found.value, found.unset));
  return report;
}

bool is_title(std::string_view line, const Arguments& arguments) {
  try {
    if (!looks_like_prose(line)) return false;
    // `Sums and products` is logic too.
    const std::vector<std::string> names = expr::variables(api::read_expression(line, arguments));
    const bool is_words = std::ranges::all_of(line, [](char c) { return is_letter(c) || c == ' '; });
    return is_words && names.size() > 1 && line[0] <= 'Z' && std::ranges::all_of(names, looks_like_prose);
  } catch (const InputError&) {
    // With an operator in it, it is more likely to be a slip.
    return line.find_first_of("+*^") == std::string_view::npos;
  }
}

Exit run_file(const Arguments& arguments, const expr::Bindings& bindings, const detail::Meter& meter) {
  const std::string path = *arguments.text("--file");
  const std::string text = read_text(path, expr::most_bytes);
  std::vector<ListItem> lines = read_list(text, Index::never, "#").items;
  if (lines.empty()) throw InputError(path + " holds no expression");
  if (lines.size() > 1 && is_title(lines[0].text, arguments)) {
    note_title(path, lines[0].line, lines[0].text);
    lines.erase(lines.begin());
  }
  Exit worst = Exit::solved;
  const Monitor monitor(meter);
  for (const auto& [number, line] : lines) {
    Report report;
    try {
      report = describe(api::read_expression(line, arguments), bindings, arguments, meter);
      report.text += '\n';
    } catch (const InputError&) {
      report = report_of_exception();
      report.error = fmt::format("{}, line {}, {}", path, number, report.error);
    }
    report.json["input_line"] = number;
    worst = std::max(worst, print(report, arguments));
  }
  return worst;
}

Exit run_expr(const Arguments& arguments) {
  const Destination destination(arguments);
  const expr::Bindings bindings = api::read_bindings(read_settings(arguments));
  detail::Meter meter(read_options(arguments).budget);
  meter.set_activity("evaluating");
  if (arguments.has("TEXT") == arguments.has("--file")) throw InputError("give either an expression or --file");
  if (arguments.has("--file")) {
    if (destination.file() || destination.is_piped()) throw InputError("--file draws no trees; use @FILE for one");
    return run_file(arguments, bindings, meter);
  }
  const std::string text = *arguments.text("TEXT");
  const expr::Expression expression = api::read_expression(text_or_file(text == "-" ? "@-" : text), arguments);
  api::reject_unused(bindings, expression);
  const Monitor monitor(meter);
  Report report = describe(expression, bindings, arguments, meter);
  if (arguments.json() && !destination.file()) return print(report, arguments);

  const figure::Drawing drawing = expr::drawing_of(expression);
  const std::string bytes = figure::render(drawing, destination.format(), meter);
  if (destination.file() || destination.is_piped()) destination.write(bytes);
  if (destination.is_piped()) return Exit::solved;
  if (destination.file()) {
    for (const std::string& remark : drawing.remarks) report.text += remark + '\n';
    report.text += fmt::format("Wrote {}.\n", *destination.file());
  } else {
    report.text += '\n' + bytes;
  }
  return print(report, arguments);
}

}  // namespace

Verb expr_verb() {
  const std::vector<Option> options{
      {"TEXT", "", "The expression; @FILE reads it from a file, and - from standard input"},
      {"--from", "NOTATION", "infix, prefix or postfix. Default: whichever it is"},
      {"--set", "NAME=VALUE", "Give a variable a value", false, true},
      {"--bracketed", "", "Put brackets around every operation in the infix"},
      {"--file", "FILE", "Many expressions, one a line"},
  };
  return {.name = "expr",
          .summary = "Build an expression's tree, and give its infix, prefix, postfix and value",
          .examples = {"ramify expr \"(a + b*c) + ((d*e + f)*g)\"", "ramify expr \"2(x+4)\" --set x=3",
                       "ramify expr \"ab+c*\" -o tree.svg"},
          .options = options + resource_options() + destination_options(),
          .run = run_expr};
}

}  // namespace ramify::cli
