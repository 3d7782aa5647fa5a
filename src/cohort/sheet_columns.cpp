#include "cohort/sheet_columns.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "cohort/label.h"
#include "core/error.h"
#include "formats/text.h"

namespace kinfant::cohort {
namespace {

std::vector<std::string_view> all_roles() {
  std::vector<std::string_view> roles(kRecordingRoles.begin(), kRecordingRoles.end());
  roles.insert(roles.end(), kOptionRoles.begin(), kOptionRoles.end());
  return roles;
}

std::string list_of(const std::vector<std::string>& header) {
  constexpr std::size_t kMostListed = 40;
  std::vector<std::string> names(std::min(header.size(), kMostListed));
  std::transform(header.begin(), header.begin() + std::ssize(names), names.begin(),
                 formats::excerpt);
  return fmt::format("{}{}", fmt::join(names, ", "), header.size() > kMostListed ? ", ..." : "");
}

}  // namespace

ColumnMap parse_column_map(const std::vector<std::string>& pairs) {
  const std::vector<std::string_view> roles = all_roles();
  ColumnMap map;
  for (const std::string& pair : pairs) {
    const std::size_t at = pair.find('=');
    const std::string role = formats::column_key(pair.substr(0, at));
    if (at == std::string::npos || std::ranges::find(roles, role) == roles.end()) {
      throw input_error(
          "--column is '{}'. Give Kinfant's name and then the sheet's, as in infant=record_id. "
          "Kinfant's names are: {}.",
          formats::excerpt(pair), fmt::join(roles, ", "));
    }
    if (!map.emplace(role, formats::trim(pair.substr(at + 1))).second) {
      throw input_error("--column names {} twice.", role);
    }
  }
  return map;
}

std::vector<std::string> header_keys(const ColumnMap& map, const std::string& role) {
  static const std::map<std::string, std::string> other_names = {{"rotate", "rotation"},
                                                                 {"gestation", "gestation_weeks"}};
  if (const auto own = map.find(role); own != map.end()) {
    return own->second.empty() ? std::vector<std::string>()
                               : std::vector{formats::column_key(own->second)};
  }
  return other_names.contains(role) ? std::vector{role, other_names.at(role)} : std::vector{role};
}

SheetColumns::SheetColumns(const std::vector<std::string>& header, const ColumnMap& map,
                           std::string_view sheet_name)
    : header_(header), roles_(header.size()) {
  // The user's names first: a column "subject" that is said to be the infant is nothing else.
  for (const bool mapped : {true, false}) {
    for (const std::string_view role : all_roles()) {
      for (const std::string& key : header_keys(map, std::string(role))) {
        if (map.contains(std::string(role)) == mapped && !find(role)) {
          assign(role, key, sheet_name);
        }
      }
    }
  }
}

void SheetColumns::require_complete(const ColumnMap& map, std::string_view sheet_name) const {
  std::vector<std::string> missing;
  for (const std::string_view role : all_roles()) {
    const auto own = map.find(std::string(role));
    const bool named = own != map.end() && !own->second.empty();
    if (!find(role) && (named || role == "file" || role == "infant")) {
      missing.push_back(fmt::format("no column '{}' (name the right one with --column {}=HEADER)",
                                    named ? formats::excerpt(own->second) : role, role));
    }
  }
  if (!missing.empty()) {
    throw input_error("{}: has {}. Its columns are: {}.", sheet_name, fmt::join(missing, " and "),
                      list_of(header_));
  }
}

void SheetColumns::assign(std::string_view role, std::string_view key,
                          std::string_view sheet_name) {
  for (std::size_t column = 0; column < header_.size(); ++column) {
    if (!roles_[column].empty() || formats::column_key(header_[column]) != key) {
      continue;
    }
    if (const std::optional<int> earlier = find(role)) {
      throw input_error("{}: columns {} and {} are both named '{}'. Rename or remove one.",
                        sheet_name, *earlier + 1, column + 1, formats::excerpt(key));
    }
    roles_[column] = role;
  }
}

std::optional<int> SheetColumns::find(std::string_view role) const {
  const auto found = std::ranges::find(roles_, role);
  return found == roles_.end() ? std::nullopt : std::optional<int>(found - roles_.begin());
}

std::string SheetColumns::header_of(std::string_view role) const {
  const std::optional<int> column = find(role);
  return formats::excerpt(column ? header_[*column] : role);
}

std::string_view SheetColumns::cell(const formats::SheetRow& row, std::string_view role) const {
  const std::optional<int> column = find(role);
  return column && !is_blank_label(row.cells[*column]) ? row.cells[*column] : std::string_view();
}

}  // namespace kinfant::cohort
