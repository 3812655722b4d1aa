// The manual page and shell completion, written from the verbs' own descriptions so that they cannot drift.
#include <fmt/format.h>

#include "catalog/catalog.hpp"
#include "cli/report.hpp"
#include "support/text.hpp"

namespace ramify::cli {
namespace {

/// The verbs that run, with a subverb named as it is typed: "table build".
std::vector<Verb> leaf_verbs() {
  std::vector<Verb> leaves;
  for (const Verb& verb : all_verbs()) {
    if (verb.subverbs.empty()) leaves.push_back(verb);
    for (const Verb& subverb : verb.subverbs) leaves.emplace_back(subverb).name.insert(0, verb.name + ' ');
  }
  return leaves;
}

std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    if (c == '-' || c == '\\') escaped += '\\';
    escaped += c == '\\' ? 'e' : c;
  }
  return escaped;
}

std::string manual_page() {
  std::string page = fmt::format(R"(.TH RAMIFY 1 "" "Ramify {}"
.SH NAME
ramify \- solve puzzles and two-player games from their rules
.SH SYNOPSIS
.B ramify
.I VERB
.RI [ MODEL ]
.RI [ POSITION ]
.RI [ OPTION ]...
.SH DESCRIPTION
A model is a name from the catalog or a rules file. Every verb takes \-\-json and \-\-help.
.SH VERBS
)",
                                 RAMIFY_VERSION);
  for (const Verb& verb : leaf_verbs()) {
    page += fmt::format(".SS {}\n{}.\n", verb.name, roff(verb.summary));
    for (const Option& option : verb.options)
      page += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(option.name), roff(option.value), roff(option.help));
    page += ".PP\n.nf\n";
    for (const std::string& example : verb.examples) page += roff(example) + '\n';
    page += ".fi\n";
  }
  return page + R"(.SH EXIT STATUS
0 answered, 1 proved impossible, 2 bad input, 3 stopped by a budget or a signal, 4 the machine failed.
.SH ENVIRONMENT
.TP
.B RAMIFY_CACHE
The folder for compiled rules and tables. Default: ramify under the XDG cache home.
.TP
.B CXX
The C++ compiler for rules files.
.TP
.B NO_COLOR
Turns colour off.
.SH SEE ALSO
The manual in share/doc/ramify under the installation's prefix.
)";
}

std::string bash_completion() {
  std::vector<std::string> verbs;
  std::string cases;
  for (const Verb& verb : all_verbs()) {
    verbs.push_back(verb.name);
    std::vector<std::string> subverbs;
    subverbs.reserve(verb.subverbs.size());
    for (const Verb& subverb : verb.subverbs) subverbs.push_back(subverb.name);
    if (!subverbs.empty()) cases += fmt::format("    '{} ') words='{}' ;;\n", verb.name, join(subverbs, " "));
  }
  for (const Verb& verb : leaf_verbs()) {
    std::vector<std::string> words{"--json", "--help"};
    for (const Option& option : verb.options) {
      if (option.name == "MODEL") words.push_back(join(catalog::names(), " "));
      if (option.name.starts_with('-')) words.push_back(option.last_name());
    }
    cases += fmt::format("    '{} '*) words='{}' ;;\n", verb.name, join(words, " "));
  }
  const std::vector<std::string> algorithms(detail::algorithm_names.begin(), detail::algorithm_names.end());
  return fmt::format(R"(_ramify() {{
  local words=
  case "${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
    ' ') words='{} --help --version' ;;
    *' --algorithm ') words='{}' ;;
{}  esac
  COMPREPLY=($(compgen -W "$words" -- "${{COMP_WORDS[COMP_CWORD]}}"))
  ((COMP_CWORD == 1)) || while IFS= read -r words; do COMPREPLY+=("$words"); done < <(compgen -f -- "${{COMP_WORDS[COMP_CWORD]}}")
}}
complete -o filenames -F _ramify ramify
)",
                     join(verbs, " "), join(algorithms, " "), cases);
}

}  // namespace

Verb reference_verb() {
  return {.name = "reference",
          .summary = "Print the manual page, or completion for bash",
          .examples = {"ramify reference man | man -l -", "source <(ramify reference bash)"},
          .options = {{"FORMAT", "", "man or bash", true}},
          .run = [](const Arguments& arguments) {
            Report report;
            report.json["text"] = report.text =
                arguments.choice("FORMAT", {"man", "bash"}) == 0 ? manual_page() : bash_completion();
            return print(report, arguments);
          }};
}

}  // namespace ramify::cli
