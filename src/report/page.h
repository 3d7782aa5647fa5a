#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "kinfant/analyze.h"

namespace kinfant::report {

/// What makes one kind of page. All of it but the title is our own source, never a user's text.
struct Page {
  std::string title;
  std::string_view kind;  // Shown beside the product's name, such as "Movement report".
  std::vector<std::string_view> sections;  // Inja templates, in order.
  std::vector<std::string_view> styles;    // Added to styles/page.css.
  /// JavaScript modules, each after those that it imports. They are joined into one, so their
  /// top-level names must differ.
  std::vector<std::string_view> scripts;
};

/// One HTML file that needs, and is allowed, nothing from outside itself.
///
/// The templates see `text`; the scripts find `data` in the element with the id "data". Strings
/// in either stay text, and bytes that are not UTF-8 become U+FFFD.
[[nodiscard]] std::string render_page(const Page& page, nlohmann::json text,
                                      const nlohmann::json& data);

/// The JSON that `render_page` gave the scripts of `html`, or "null".
[[nodiscard]] std::string_view page_data(std::string_view html);

/// For a page's data: null unless finite, and cut off after four significant digits, for a third of
/// the bytes. A page rounds to three, and rounding here too would turn 1.2346 into 1.24.
[[nodiscard]] nlohmann::json shortened(double value);

/// A plot of more recordings than this shows an even sample of them.
inline constexpr std::size_t kMaxDots = 1000;

struct ProvenanceFact {
  std::string label;
  std::string value;
};

[[nodiscard]] std::string format_setting_value(const Setting& setting);

/// What templates/provenance.html shows: those of `facts` that have a value, and then the software.
[[nodiscard]] nlohmann::json provenance_text(const std::vector<ProvenanceFact>& facts,
                                             const std::string& version);

}  // namespace kinfant::report
