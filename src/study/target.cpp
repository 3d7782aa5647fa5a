#include "study/target.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <variant>

#include "core/error.h"
#include "formats/table.h"
#include "formats/text.h"
#include "study/label.h"

namespace kinfant {
namespace {

/// Orders numbers by value, before words.
using ClassKey = std::variant<double, std::string>;

ClassKey class_key(std::string_view value) {
  const std::optional<double> number = label_number(value);
  const std::string key = label_key(value);
  return number ? ClassKey(*number) : ClassKey(key.substr(0, key.find_last_not_of('.') + 1));
}

using Getter = std::function<std::string(const CohortRecording&)>;

Getter getter_of(const Cohort& cohort, std::string_view column) {
  const std::string key = column_key(column);
  for (std::size_t i = 0; i < cohort.columns.size(); ++i) {
    if (column_key(cohort.columns[i]) == key) {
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
  if (!own.contains(key)) {
    throw InputError(
        "The study has no column '{}'. Its sheet's columns are: {}. To add one, put it in the "
        "sheet and run batch again.",
        excerpt(column), fmt::join(cohort.columns, ", "));
  }
  return own.at(key);
}

}  // namespace

std::vector<std::string> column_values(const Cohort& cohort, std::string_view column) {
  std::vector<std::string> values(cohort.recordings.size());
  std::ranges::transform(cohort.recordings, values.begin(), getter_of(cohort, column));
  return values;
}

Target make_target(std::string name, const std::vector<std::string>& values) {
  std::map<ClassKey, std::string> spellings;
  for (const std::string& value : values) {
    if (!is_blank_label(value)) {
      spellings.try_emplace(class_key(value), trim(value));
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

}  // namespace kinfant
