#include "cohort/redcap_columns.h"

#include <algorithm>

#include "cohort/id_spellings.h"
#include "cohort/label.h"

namespace kinfant::cohort {
namespace {

std::optional<int> find_column(const std::vector<std::string>& header, const std::string& label) {
  const auto found = std::ranges::find_if(header, [&label](const std::string& name) {
    return formats::column_key(name) == label || formats::column_key(name) == "redcap_" + label;
  });
  return found == header.end() ? std::nullopt : std::optional<int>(found - header.begin());
}

/// R writes NA for an empty cell, and pandas 1.0 for the first instance.
std::string key_in(const formats::SheetRow& row, std::optional<int> column) {
  return column && !is_blank_label(row.cells[*column]) ? id_key(row.cells[*column]) : "";
}

}  // namespace

RedcapColumns::RedcapColumns(const std::vector<std::string>& header)
    : event_(find_column(header, "event_name")),
      instrument_(find_column(header, "repeat_instrument")),
      instance_(find_column(header, "repeat_instance")) {}

RedcapForm RedcapColumns::form_of(const formats::SheetRow& row) const {
  return {key_in(row, event_), key_in(row, instrument_), !instance_of(row).empty()};
}

std::string RedcapColumns::instance_of(const formats::SheetRow& row) const {
  return key_in(row, instance_);
}

bool RedcapColumns::is_bookkeeping(int column, const std::string& header) const {
  const std::string key = formats::column_key(header);
  return (event_ || instrument_ || instance_) &&
         (column == event_ || column == instrument_ || column == instance_ ||
          key.ends_with("_complete") || key == "complete?" || key.ends_with("_timestamp"));
}

}  // namespace kinfant::cohort
