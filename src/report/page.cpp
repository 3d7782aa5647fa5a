#include "report/page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <inja/inja.hpp>
#include <nlohmann/json.hpp>

#include <cmath>

#include "embedded/page.css.h"
#include "embedded/page.html.h"

namespace kinfant::report {
namespace {

using nlohmann::json;

std::string dump(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// Without a "<", nothing in the text can end its script element.
std::string embeddable(const json& data) {
  std::string text = dump(data);
  inja::replace_substring(text, "<", "\\u003c");
  return text;
}

/// A module inside a page cannot import from its neighbours, and once joined has no need to.
std::string join_modules(const std::vector<std::string_view>& modules) {
  std::string script;
  for (std::string_view module : modules) {
    while (module.starts_with("import ")) {
      module.remove_prefix(module.find(";\n") + 2);
    }
    script += module;
  }
  return script;
}

inja::Environment environment(bool escape) {
  inja::Environment result;
  result.set_html_autoescape(escape);
  result.set_trim_blocks(true);
  result.set_lstrip_blocks(true);
  return result;
}

}  // namespace

std::string render_page(const Page& page, json text, const json& data) {
  text["title"] = page.title;
  text = json::parse(dump(text));
  const std::string sections = fmt::to_string(fmt::join(page.sections, ""));
  const json parts = {
      {"title", inja::htmlescape(text["title"])},
      {"kind", page.kind},
      {"style", fmt::format("{}{}", embedded::kPageCss, fmt::join(page.styles, ""))},
      {"content", environment(/*escape=*/true).render(sections, text)},
      {"data", embeddable(data)},
      {"script", join_modules(page.scripts)},
  };
  return environment(/*escape=*/false).render(embedded::kPageHtml, parts);
}

std::string_view page_data(std::string_view html) {
  constexpr std::string_view kOpening = R"(<script type="application/json" id="data">)";
  const std::size_t opening = html.find(kOpening);
  if (opening == std::string_view::npos) {
    return "null";
  }
  html.remove_prefix(opening + kOpening.size());
  return html.substr(0, html.find('<'));
}

json shortened(double value) {
  if (!std::isnormal(value)) {
    return std::isfinite(value) ? json(0) : json();
  }
  const int whole_digits = 1 + static_cast<int>(std::floor(std::log10(std::abs(value))));
  const double scale = std::pow(10, std::max(4 - whole_digits, 0));
  return std::trunc(value * scale) / scale;
}

std::string format_setting_value(const Setting& setting) {
  return std::visit([](const auto& value) { return fmt::to_string(value); }, setting.value);
}

nlohmann::json provenance_text(const std::vector<ProvenanceFact>& facts,
                               const std::string& version) {
  nlohmann::json text;
  for (const auto& [label, value] : facts) {
    if (!value.empty()) {
      text.push_back({{"label", label}, {"value", value}});
    }
  }
  text.push_back({{"label", "Software"}, {"value", "Kinfant " + version}});
  return text;
}

}  // namespace kinfant::report
