#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/sheets/sheet.h"

namespace kinfant::cohort {

/// The columns that say what a recording is.
inline constexpr std::array<std::string_view, 11> kRecordingRoles = {
    "file",     "infant",     "recording", "family",         "site",          "age",
    "age_days", "birth_date", "gestation", "gestation_days", "recording_date"};

/// The columns that overrule, for one recording, the option of the same name.
inline constexpr std::array<std::string_view, 8> kOptionRoles = {
    "fps", "picture_size", "person", "subject", "rotate", "mirror", "start", "end"};

/// For some roles, the user's own header; an empty one means that no column has the role.
using ColumnMap = std::map<std::string, std::string>;

/// From arguments such as "infant=record_id". Throws InputError.
[[nodiscard]] ColumnMap parse_column_map(const std::vector<std::string>& pairs);

/// The `column_key`s that a role's column may have.
[[nodiscard]] std::vector<std::string> header_keys(const ColumnMap& map, const std::string& role);

/// Which column of a sheet has which role.
class SheetColumns {
 public:
  /// Throws InputError if a role's header occurs twice.
  SheetColumns(const std::vector<std::string>& header, const ColumnMap& map,
               std::string_view sheet_name);

  /// Throws InputError if `file`, `infant` or a mapped header is missing.
  void require_complete(const ColumnMap& map, std::string_view sheet_name) const;

  [[nodiscard]] std::optional<int> find(std::string_view role) const;

  /// Empty for a column that has none.
  [[nodiscard]] std::string_view role_of(int column) const { return roles_[column]; }

  /// The sheet's own name for a role's column, or the role if it has no column.
  [[nodiscard]] std::string header_of(std::string_view role) const;

  /// Empty if there is no such column, or the cell holds NA or the like.
  [[nodiscard]] std::string_view cell(const formats::SheetRow& row, std::string_view role) const;

 private:
  void assign(std::string_view role, std::string_view key, std::string_view sheet_name);

  std::vector<std::string> header_;
  std::vector<std::string_view> roles_;
};

}  // namespace kinfant::cohort
