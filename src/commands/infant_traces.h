#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "study/study_state.h"

namespace kinfant::commands {

/// What a study holds on one infant.
struct InfantTraces {
  int rows = 0;
  std::vector<std::string> keys;  // Of its rows, and of its other recordings in the register.
  std::set<std::filesystem::path> folders;
  std::set<std::string> contents;         // The hashes of the files that are this infant's alone.
  std::set<std::string> sharing_infants;  // As in `WithdrawSummary`,
  std::set<std::string> earlier_ids;      // and likewise.
};

/// `cohort` is the state's `corrected_cohort`, and `key` the `label_key` of the infant's id.
///
/// A folder that no row owns, made from one of the infant's files, is the infant's under an id that
/// was corrected since. Only an infant with a row can share a file.
[[nodiscard]] InfantTraces find_traces(const std::filesystem::path& study,
                                       const study::StudyState& state, const Cohort& cohort,
                                       const std::string& key);

}  // namespace kinfant::commands
