#pragma once

#include <string>
#include <vector>

#include "analysis/stored_result.h"
#include "sharing/export/bundle_folder.h"
#include "sharing/export/export_study.h"
#include "study/export_key.h"

namespace kinfant::sharing {

/// What a bundle's tables may know of a recording.
struct BundleRow {
  study::NewIds ids;
  std::optional<int> age_days;
  std::string tracker;
  analysis::StoredResult result;  // Only its numbers and its findings' codes are written.
};

/// Writes the sheet, the measures, their dictionary and the README. `rows` is not empty.
void write_bundle_tables(BundleFolder& bundle, const std::vector<BundleRow>& rows,
                         const std::vector<SharedColumn>& columns);

}  // namespace kinfant::sharing
