#include "study/study_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "cohort/private_folder.h"
#include "core/error.h"
#include "core/file_names.h"
#include "study/recording_folders.h"
#include "system/file_stamp.h"

namespace kinfant::study {
namespace fs = std::filesystem;

/// An open file, whose lock lasts until it is closed.
class FileLock {
 public:
  FileLock(const fs::path& file, int flags, int kind)
      : descriptor_(::open(file.c_str(), flags | O_CLOEXEC, DEFFILEMODE)),
        failure_(descriptor_ < 0 ? errno : take(kind)) {}
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock() { ::close(descriptor_); }

  /// 0, or the reason why the lock was not to be had.
  [[nodiscard]] int failure() const { return failure_; }

 private:
  [[nodiscard]] int take(int kind) const {
    // The children of a run that was just killed take a moment to end.
    constexpr int kTries = 20;
    constexpr std::chrono::milliseconds kPause(50);
    for (int tries = 1; ::flock(descriptor_, kind | LOCK_NB) != 0; ++tries) {
      if (errno != EWOULDBLOCK || tries == kTries) {
        return errno;
      }
      std::this_thread::sleep_for(kPause);
    }
    return 0;
  }

  int descriptor_;
  int failure_;
};

namespace {

/// Readers share it. It is written before any of the study's files and never removed, so it also
/// marks a study that lost its study.json.
constexpr std::string_view kLockFileName = ".kinfant-study.lock";

/// Keeps apart also those changes that allow readers.
constexpr std::string_view kWritersLockFileName = ".kinfant-writers.lock";

[[noreturn]] void fail_locked(const fs::path& study, std::string_view doing) {
  throw input_error("{}: is locked, as another run is {} this study. Wait for it to end.",
                    study.string(), doing);
}

/// `doing` says what a run that has the lock does.
std::shared_ptr<const FileLock> lock_to_write(const fs::path& study, const fs::path& file, int kind,
                                              std::string_view doing = "working on") {
  auto lock = std::make_shared<const FileLock>(file, O_RDWR | O_CREAT, kind);
  if (lock->failure() == EWOULDBLOCK) {
    fail_locked(study, doing);
  }
  if (lock->failure() != 0) {
    throw input_error("{}: cannot be locked: {}. Keep the study on a disk that you can write to.",
                      study.string(), std::generic_category().message(lock->failure()));
  }
  return lock;
}

/// A change rewrites one of these two before it touches a result.
std::string stamp_of(const fs::path& study) {
  return system::file_stamp(study / kStudyFileName).text + " " +
         system::file_stamp(study / kWithdrawalsFileName).text;
}

}  // namespace

void require_study_or_room(const fs::path& folder) {
  if (folder.empty()) {
    throw input_error("The study's folder has no name. Give one with -o.");
  }
  if (!fs::exists(folder)) {
    return;
  }
  if (!fs::is_directory(folder)) {
    throw input_error("{}: is a file. Give a new folder, or a study, with -o.", folder.string());
  }
  const auto is_in_use = [](const fs::directory_entry& entry) {
    return !entry.path().filename().string().starts_with('.');
  };
  if (std::ranges::any_of(fs::directory_iterator(folder), is_in_use) &&
      !fs::exists(folder / kLockFileName) && !fs::exists(folder / kStudyFileName)) {
    throw input_error(
        "{}: holds other files and is not a study. Give a new or empty folder with -o.",
        folder.string());
  }
  if (fs::exists(folder / kStudyFileName)) {
    std::ignore = read_study_file(folder);
  }
  cohort::require_access_to_private_folder(folder);
}

StudyLock::StudyLock(const fs::path& folder, Readers readers)
    : writers_(lock_to_write(folder, folder / kWritersLockFileName, LOCK_EX)),
      readers_(lock_to_write(folder, folder / kLockFileName,
                             readers == Readers::kAllow ? LOCK_SH : LOCK_EX,
                             "training or evaluating on")) {
  cohort::protect_private_folder(folder);
  remove_unfinished_files(folder);
}

StudyLock::StudyLock(const fs::path& folder, const std::string& job)
    : writers_(lock_to_write(folder, folder / kWritersLockFileName, LOCK_SH)),
      readers_(lock_to_write(folder, folder / kLockFileName, LOCK_SH)),
      job_(lock_to_write(folder, cohort::jobs_folder(folder) / (job + ".lock"), LOCK_EX)) {}

StudyReadLock::StudyReadLock(fs::path folder)
    : folder_(std::move(folder)),
      lock_(std::make_shared<const FileLock>(folder_ / kLockFileName, O_RDONLY, LOCK_SH)),
      stamp_(stamp_of(folder_)) {
  if (lock_->failure() == EWOULDBLOCK) {
    fail_locked(folder_, "working on");
  }
}

void StudyReadLock::require_unchanged() const {
  if (stamp_of(folder_) != stamp_) {
    throw input_error("{}: was changed during this run, so no result is written. Run it again.",
                      folder_.string());
  }
}

}  // namespace kinfant::study
