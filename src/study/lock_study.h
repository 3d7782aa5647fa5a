#pragma once

#include <filesystem>
#include <tuple>

#include "study/study_file.h"
#include "study/study_lock.h"

namespace kinfant::study {

/// The sole right to change a study. Throws InputError for any other folder, and leaves no lock in
/// it: that would mark it as a study.
[[nodiscard]] inline StudyLock lock_study(const std::filesystem::path& folder,
                                          Readers readers = Readers::kKeepOut) {
  std::ignore = read_study_file(folder);
  return StudyLock(folder, readers);
}

}  // namespace kinfant::study
