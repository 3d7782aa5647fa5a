#include "review/editing/entered_age.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "cohort/label.h"
#include "cohort/sheet_ages.h"
#include "core/words.h"
#include "formats/sheets/date_mask.h"
#include "formats/text.h"

namespace kinfant::review {
namespace {

/// A sheet's message follows the name of its column. This one stands alone.
std::string as_sentence(const cohort::Problem& problem) {
  static const std::map<std::string, std::string> subjects = {
      {"age", "The age"},
      {"birth_date", "The date of birth"},
      {"gestation", "The gestation"},
      {"recording_date", "The date of the recording"}};
  if (problem.effect == cohort::Problem::Effect::kStopsRun) {
    return subjects.at(problem.column) + " can be read in two ways. Write year-month-day.";
  }
  std::string message = formats::DateMask()(problem.message, formats::DateContext::kFileName);
  if (message.starts_with("is ") || message.starts_with("lies ")) {
    return subjects.at(problem.column) + " " + message;
  }
  return capitalised(std::move(message));
}

/// In a sheet, an empty cell only leaves the age unknown. Here the dates would be lost unnoticed.
AgeRemark ask_for_the_rest(const AgeFields& fields) {
  std::vector<std::string> names;
  std::vector<std::string> words;
  for (const auto& [value, name, word] :
       {std::tuple(fields.birth_date, "birth_date", "the date of birth"),
        std::tuple(fields.gestation, "gestation", "the gestation (40+0 at term)"),
        std::tuple(fields.recording_date, "recording_date", "the date of the recording")}) {
    if (cohort::is_blank_label(formats::trim(value))) {
      names.emplace_back(name);
      words.emplace_back(word);
    }
  }
  if (names.empty()) {
    return {"age", "These give no age. Enter the age after term.", /*is_error=*/true};
  }
  return {names.front(), fmt::format("The age also needs {}.", fmt::join(words, " and ")),
          /*is_error=*/true};
}

}  // namespace

EnteredAge entered_age(const AgeFields& fields) {
  formats::SheetRow row{.number = 1, .cells = {"", ""}};
  for (const std::string& field :
       {fields.age, fields.birth_date, fields.gestation, fields.recording_date}) {
    row.cells.emplace_back(formats::trim(formats::valid_utf8(field)));
  }
  if (std::ranges::all_of(row.cells, &std::string::empty)) {
    return {};
  }
  const formats::Sheet sheet{
      .header = {"file", "infant", "age", "birth_date", "gestation", "recording_date"},
      .rows = {row}};
  cohort::SheetAges ages =
      cohort::ages_of(sheet, cohort::SheetColumns(sheet.header, {}, ""), std::nullopt);
  std::ranges::copy(ages.rows.front().problems, std::back_inserter(ages.problems));
  EnteredAge age{.days = ages.rows.front().days};
  for (const cohort::Problem& problem : ages.problems) {
    const bool is_error = problem.effect != cohort::Problem::Effect::kWarning;
    age.remarks.push_back({problem.column, as_sentence(problem), is_error});
    age.days = is_error ? std::nullopt : age.days;
  }
  if (!age.days && std::ranges::none_of(age.remarks, &AgeRemark::is_error)) {
    age.remarks = {ask_for_the_rest(fields)};
  }
  return age;
}

}  // namespace kinfant::review
