#pragma once

#include <string>
#include <vector>

#include "sharing/export/export_study.h"
#include "study/export_key.h"

namespace kinfant::sharing {

/// The named columns of `cohort`, each once and under a header that `batch` takes for no option.
/// Sites, and the `raters` in a header, get new ids. Columns that every bundle has are passed over.
/// `files` has each recording's file or folder, as its sheet gave it.
///
/// Throws InputError for an unknown column, and for one that holds files' names, the study's own
/// ids or sentences.
[[nodiscard]] std::vector<SharedColumn> shared_columns(const Cohort& cohort,
                                                       const std::vector<std::string>& files,
                                                       const std::vector<std::string>& names,
                                                       const std::vector<std::string>& raters,
                                                       study::ExportKey& key);

}  // namespace kinfant::sharing
