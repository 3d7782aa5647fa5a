#include "cohort/row_scopes.h"

#include <fmt/format.h>

#include <algorithm>

#include "cohort/id_spellings.h"
#include "cohort/input_search.h"
#include "cohort/label.h"

namespace kinfant::cohort {
namespace {

using Kind = RowScope::Kind;

constexpr std::array<std::string_view, 3> kTimeRoles = {"age", "age_days", "recording_date"};

std::string file_key(std::string_view file) {
  std::string key(file);
  std::ranges::replace(key, '\\', '/');
  return std::filesystem::path(key).lexically_normal().string();
}

}  // namespace

RowScopes::RowScopes(const StackedSheets& sheets, const SheetColumns& columns)
    : sheets_(sheets), columns_(columns), redcap_(sheets.table.header) {
  const std::vector<formats::SheetRow>& rows = sheets.table.rows;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    infants_.push_back(id_key(cell(row, "infant")));
    forms_.push_back(redcap_.form_of(rows[row]));
    if (sheets.is_joined(row) || rows[row].overflows) {
      continue;
    }
    has_events_ |= forms_[row] != RedcapForm();
    if (!cell(row, "file").empty()) {
      has_dates_ |= !cell(row, "recording_date").empty();
      ++file_counts_[infants_[row]];
      filmed_forms_.insert(forms_[row]);
      filmed_events_.insert(forms_[row].event);
    }
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    // Outside REDCap, a row with a visit's values is a recording whose file was forgotten.
    const auto fills = [&](std::string_view role) { return !cell(row, role).empty(); };
    const bool is_of_infant =
        !rows[row].overflows && !fills("file") && fills("infant") &&
        (has_events_ || (recordings_of_infant(row) > 0 && !dates_a_visit(row) &&
                         !fills("recording") && std::ranges::none_of(kOptionRoles, fills)));
    is_recording_.push_back(!sheets.is_joined(row) && !is_of_infant);
  }
  for (int column = 0; column < std::ssize(sheets.table.header); ++column) {
    reaches_.push_back(reach_of(column));
  }
}

std::vector<RowScope> RowScopes::around(std::size_t recording) const {
  const std::string& infant = infants_[recording];
  const std::string file = file_key(cell(recording, "file"));
  if (sheets_.table.rows[recording].overflows || infant.empty() || file.empty()) {
    return {};
  }
  const std::string_view typed = cell(recording, "recording");
  const std::string id = id_key(typed.empty() ? recording_stem(file) : std::string(typed));
  return {{Kind::kInfant, infant},
          {Kind::kEvent, infant, forms_[recording].event},
          instance_of(recording),
          {Kind::kDate, infant, std::string(cell(recording, "recording_date"))},
          {Kind::kFile, infant, file},
          {Kind::kFile, "", file},
          {Kind::kRecording, infant, id},
          {Kind::kRecording, "", id}};
}

RowScope RowScopes::of_row(std::size_t row) const {
  const std::string& infant = infants_[row];
  if (!sheets_.is_joined(row)) {
    return {Kind::kInfant, infant};
  }
  if (const std::string_view file = cell(row, "file"); !file.empty()) {
    return {Kind::kFile, infant, file_key(file)};
  }
  if (const std::string_view id = cell(row, "recording"); !id.empty()) {
    return {Kind::kRecording, infant, id_key(id)};
  }
  if (forms_[row] != RedcapForm() && filmed_forms_.contains(forms_[row])) {
    return instance_of(row);
  }
  const std::string_view date = cell(row, "recording_date");
  if (has_dates_ && !date.empty() && forms_[row] == RedcapForm() && recordings_of_infant(row) > 1) {
    return {Kind::kDate, infant, std::string(date)};
  }
  return {Kind::kInfant, infant};
}

std::optional<RowScope> RowScopes::of_cell(std::size_t row, int column) const {
  const Reach reach = reaches_[column];
  const RedcapForm& form = forms_[row];
  RowScope whole_infant{Kind::kInfant, infants_[row]};
  if (reach == Reach::kOwnRow || sheets_.table.rows[row].overflows ||
      (is_recording_[row] && !has_events_)) {
    return std::nullopt;
  }
  if (reach == Reach::kInfant && !infants_[row].empty()) {
    return whole_infant;
  }
  if (sheets_.is_joined(row)) {
    if (RowScope scope = of_row(row); scope.kind != Kind::kInfant || form == RedcapForm()) {
      return scope;
    }
  } else if (has_events_ && filmed_forms_.contains(form)) {
    return std::nullopt;  // A recording, or the place of one that was not made.
  }
  if (reach != Reach::kVisit) {
    return whole_infant;
  }
  // Another repeating instrument has visits of its own.
  if (form.repeats && !columns_.role_of(column).empty()) {
    return std::nullopt;
  }
  return RowScope{Kind::kEvent, infants_[row], form.event};
}

bool RowScopes::is_unplaced(std::size_t row) const {
  return sheets_.is_joined(row) && forms_[row] == RedcapForm() && dates_a_visit(row) &&
         of_row(row).kind == Kind::kInfant && recordings_of_infant(row) > 1;
}

bool RowScopes::lacks_its_file(std::size_t row) const {
  return !sheets_.is_joined(row) && !is_recording_[row] && filmed_forms_.contains(forms_[row]) &&
         dates_a_visit(row);
}

std::string_view RowScopes::cell(std::size_t row, std::string_view role) const {
  return columns_.cell(sheets_.table.rows[row], role);
}

bool RowScopes::dates_a_visit(std::size_t row) const {
  return std::ranges::any_of(kTimeRoles, [&](auto role) { return !cell(row, role).empty(); });
}

int RowScopes::recordings_of_infant(std::size_t row) const {
  const auto found = file_counts_.find(infants_[row]);
  return found == file_counts_.end() ? 0 : found->second;
}

RowScope RowScopes::instance_of(std::size_t row) const {
  return {Kind::kInstance, infants_[row],
          fmt::format("{}\n{}\n{}", forms_[row].event, forms_[row].instrument,
                      redcap_.instance_of(sheets_.table.rows[row]))};
}

RowScopes::Reach RowScopes::reach_of(int column) const {
  const std::string_view role = columns_.role_of(column);
  if (role == "file" || role == "infant" || role == "recording" ||
      (role.empty() && redcap_.is_bookkeeping(column, sheets_.table.header[column]))) {
    return Reach::kOwnRow;
  }
  if (role == "birth_date" || role.starts_with("gestation") || role == "family") {
    return Reach::kInfant;
  }
  // What is entered at more than one of the filmed events is measured anew at each.
  std::set<std::string_view> events;
  for (std::size_t row = 0; row < forms_.size() && filmed_events_.size() > 1; ++row) {
    if (!is_blank_label(sheets_.table.rows[row].cells[column]) && !forms_[row].event.empty() &&
        filmed_events_.contains(forms_[row].event)) {
      events.insert(forms_[row].event);
    }
  }
  if (events.size() > 1 || (!role.empty() && role != "site")) {
    return Reach::kVisit;
  }
  return role == "site" ? Reach::kInfant : Reach::kOther;
}

}  // namespace kinfant::cohort
