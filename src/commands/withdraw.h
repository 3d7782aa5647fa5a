#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "experiment/tasks/task_notes.h"

namespace kinfant::commands {

/// A row that was listed under the withdrawn id, and that review gave to another infant.
struct ReassignedRow {
  int number = 0;  // In the sheet; 0 for an upload, or a file that was found in a folder.
  std::string recording;
  std::string infant;
  bool uploaded = false;
};

struct WithdrawSummary {
  int rows = 0;     // Removed from the tables.
  int folders = 0;  // Removed, with those that the sheet no longer lists.
  int rated = 0;    // Recordings whose ratings were removed.
  /// Other infants with a recording made from one of this infant's files. Theirs are kept.
  std::vector<std::string> sharing_infants;
  /// Ids that the infant's files once had, and under which the study still has other recordings.
  std::vector<std::string> earlier_ids;
  std::vector<ReassignedRow> reassigned;  // They are kept.
  experiment::RemovedTasks
      parts;  // The work that `train` and `evaluate` have kept, wherever it lies.
  /// What others put in the study's folder, such as models and evaluations. It is kept.
  std::vector<std::filesystem::path> foreign_paths;
  /// The columns in which another infant's row holds this infant's id.
  std::vector<std::string> mentioning_columns;
  /// What bundles call the infant and its recordings. The key no longer has these ids.
  std::set<std::string> exported_as;
  /// The tuned networks that any of the infant's videos went into. They are kept.
  std::set<std::string> networks;
};

/// Removes all that a study holds on an infant, and keeps `batch` from adding it again.
///
/// Letter case does not count in the id. It can be repeated, which finishes one that was cut off.
/// Throws InputError, with nothing changed, if the study has never had such an infant.
WithdrawSummary withdraw(const std::filesystem::path& study, const std::string& infant);

}  // namespace kinfant::commands
