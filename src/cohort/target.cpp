#include "cohort/target.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <ranges>
#include <variant>

#include "cohort/label.h"
#include "cohort/loose_key.h"
#include "core/error.h"
#include "formats/table.h"
#include "formats/text.h"

namespace kinfant::cohort {
namespace {

/// Orders numbers by value, before words.
using ClassKey = std::variant<double, std::string>;

ClassKey class_key(std::string_view value) {
  std::string key = loose_key(value);
  const std::optional<double> number = label_number(key);
  return number ? ClassKey(*number) : ClassKey(std::move(key));
}

using Getter = std::function<std::string(const CohortRecording&)>;

/// Empty if there is no such column.
Getter getter_of(const Cohort& cohort, std::string_view column) {
  const std::string key = formats::column_key(column);
  for (std::size_t i = 0; i < cohort.columns.size(); ++i) {
    if (formats::column_key(cohort.columns[i]) == key) {
      return [i](const CohortRecording& recording) { return recording.values.at(i); };
    }
  }
  const std::map<std::string, Getter> own = {
      {"infant", &CohortRecording::infant},
      {"family", &CohortRecording::family},
      {"site", &CohortRecording::site},
      {"age_days", [](const CohortRecording& recording) {
         return recording.age_days ? std::to_string(*recording.age_days) : "";
       }}};
  return own.contains(key) ? own.at(key) : Getter();
}

std::vector<std::string> plain_values(const Cohort& cohort, std::string_view column) {
  const Getter getter = getter_of(cohort, column);
  if (!getter) {
    throw input_error(
        "The study has no column '{}'. Its columns are: {}. To add one, put it in the sheet and "
        "run batch again. A copy without private/ has only those of its tables.",
        formats::excerpt(column), fmt::join(cohort.columns, ", "));
  }
  std::vector<std::string> values(cohort.recordings.size());
  std::ranges::transform(cohort.recordings, values.begin(), getter);
  return values;
}

/// The name of each value's group.
std::map<ClassKey, std::string> parse_groups(std::string_view text) {
  std::map<ClassKey, std::string> groups;
  for (const auto part : std::views::split(text, '/')) {
    const std::string_view group(part.begin(), part.end());
    const std::size_t equals = group.find('=');
    if (equals == std::string_view::npos) {
      throw input_error("'{}' is no group of values. Write it as NAME=VALUE,VALUE.",
                        formats::excerpt(group));
    }
    for (const auto item : std::views::split(group.substr(equals + 1), ',')) {
      const std::string_view value(item.begin(), item.end());
      if (!groups.emplace(class_key(value), formats::trim(group.substr(0, equals))).second) {
        throw input_error("The groups name '{}' twice. Put it in one.", formats::excerpt(value));
      }
    }
  }
  return groups;
}

std::vector<std::string> grouped(std::vector<std::string> values, std::string_view text) {
  const std::map<ClassKey, std::string> groups = parse_groups(text);
  for (std::string& value : values) {
    if (const auto group = groups.find(class_key(value)); group != groups.end()) {
      value = group->second;
    } else if (!is_blank_label(value)) {
      throw input_error(
          "The column holds '{0}', which is in none of the groups. Put it in one, or add /={0} to "
          "leave those recordings out.",
          formats::excerpt(value));
    }
  }
  return values;
}

}  // namespace

std::vector<std::string> column_values(const Cohort& cohort, std::string_view column) {
  const std::size_t colon = column.rfind(':', column.find('='));
  if (colon == std::string_view::npos || getter_of(cohort, column)) {
    return plain_values(cohort, column);
  }
  return grouped(plain_values(cohort, column.substr(0, colon)), column.substr(colon + 1));
}

Target make_target(std::string name, const std::vector<std::string>& values) {
  std::map<ClassKey, std::string> spellings;
  for (const std::string& value : values) {
    if (!is_blank_label(value)) {
      spellings.try_emplace(class_key(value), formats::trim(value));
    }
  }
  Target target{.name = std::move(name)};
  std::map<ClassKey, int> indices;
  for (const auto& [key, spelling] : spellings) {
    indices[key] = static_cast<int>(target.classes.size());
    target.classes.push_back(spelling);
  }
  for (const std::string& value : values) {
    target.labels.push_back(is_blank_label(value) ? std::optional<int>()
                                                  : indices.at(class_key(value)));
  }
  return target;
}

Target make_target(const Cohort& cohort, std::string_view column) {
  return make_target(std::string(column), column_values(cohort, column));
}

std::optional<int> find_class(const Target& target, std::string_view value) {
  const auto found = std::ranges::find(target.classes, class_key(value), class_key);
  if (found == target.classes.end()) {
    return std::nullopt;
  }
  return static_cast<int>(found - target.classes.begin());
}

}  // namespace kinfant::cohort
