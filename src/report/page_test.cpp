#include "report/page.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

namespace kinfant::report {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Page, TextStaysTextInTheTitleTheBodyAndTheData) {
  const std::string name = R"(</script><b a="{{ 1+1 }}">&)";

  const std::string html = render_page({.title = name, .sections = {"<p>{{ name }}</p>"}},
                                       {{"name", name}}, {{"name", name}});

  const std::string escaped = "&lt;/script&gt;&lt;b a=&quot;{{ 1+1 }}&quot;&gt;&amp;";
  EXPECT_THAT(html, HasSubstr("<title>" + escaped + "</title>"));
  EXPECT_THAT(html, HasSubstr("<p>" + escaped + "</p>"));
  const std::size_t start = html.find("{\"name\"");
  const std::string data = html.substr(start, html.find('<', start) - start);
  EXPECT_EQ(nlohmann::json::parse(data).at("name"), name);
}

TEST(Page, JoinsModulesWithoutTheirImports) {
  const std::string html = render_page(
      {.scripts = {"export const a = 1;\n", "import {\n  a,\n} from \"./a.js\";\nalert(a);\n"}}, {},
      nullptr);
  EXPECT_THAT(html, HasSubstr("export const a = 1;\nalert(a);\n"));
  EXPECT_THAT(html, Not(HasSubstr("import")));
}

}  // namespace
}  // namespace kinfant::report
