#include "draw/page.hpp"

#include <fmt/format.h>

#include "draw/lettering.hpp"
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace ramify::figure {

std::string html_page(std::string_view title, std::string_view body, std::initializer_list<std::string_view> parts) {
  std::string style;
  std::string script;
  for (const std::string_view part : parts) {
    for (const std::string_view line : split_lines(embedded(fmt::format("src/{}", part)))) {
      if (!line.starts_with("import ")) (part.ends_with(".css") ? style : script).append(line) += '\n';
    }
  }
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{}</title>
<style>
{}</style>
</head>
<body>
{}<script type="module">
{}</script>
</body>
</html>
)",
                     xml_text(title), style, body, script);
}

}  // namespace ramify::figure
