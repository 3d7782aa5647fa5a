#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <tuple>

#include "study/study_file.h"

namespace kinfant::study {

/// Throws InputError unless `folder` is a study that this program can read, is empty or is absent.
void require_study_or_room(const std::filesystem::path& folder);

class FileLock;

/// Whether a change may be made while `train` or `evaluate` runs.
enum class Readers { kKeepOut, kAllow };

/// The right to change a study. Child processes share it, and the system takes it back when the
/// last of them has ended, however they end.
class StudyLock {
 public:
  /// The sole right. It also protects the private folder, and removes the half-written files of
  /// killed runs. The folder must exist. Throws InputError if another run is in the way.
  explicit StudyLock(const std::filesystem::path& folder, Readers readers = Readers::kKeepOut);

  /// The right to do one job of a split run. It keeps out all changes but the other jobs.
  StudyLock(const std::filesystem::path& folder, const std::string& job);

 private:
  std::shared_ptr<const FileLock> writers_;
  std::shared_ptr<const FileLock> readers_;
  std::shared_ptr<const FileLock> job_;
};

/// Holds a study still for a run that learns from it. Any number of runs may have one, and it needs
/// no right to write. Copies share the lock.
class StudyReadLock {
 public:
  /// Throws InputError while the study's tables or results are being changed.
  explicit StudyReadLock(std::filesystem::path folder);

  /// Throws InputError if the study has changed all the same: by a withdrawal, which waits for no
  /// reader, or where no lock could be had. Call it before any result is written.
  void require_unchanged() const;

  /// Of the study as it was when the lock was taken.
  [[nodiscard]] const std::string& stamp() const { return stamp_; }

 private:
  std::filesystem::path folder_;
  std::shared_ptr<const FileLock> lock_;
  std::string stamp_;
};

/// The sole right to change a study. Throws InputError for any other folder, and leaves no lock in
/// it: that would mark it as a study.
[[nodiscard]] inline StudyLock lock_study(const std::filesystem::path& folder,
                                          Readers readers = Readers::kKeepOut) {
  std::ignore = read_study_file(folder);
  return StudyLock(folder, readers);
}

}  // namespace kinfant::study
