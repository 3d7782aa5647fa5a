#include "study/study_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <thread>

#include "core/error.h"
#include "study/study_file.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

/// Written before all else and never removed, so it also marks a study that lost its study.json.
constexpr std::string_view kLockFileName = ".kinfant-study.lock";

/// 0, or the reason why the lock is not to be had.
int take_lock(int descriptor) {
  // The children of a run that was just killed take a moment to end.
  constexpr int kTries = 20;
  constexpr std::chrono::milliseconds kPause(50);
  for (int tries = 1; ::flock(descriptor, LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (errno != EWOULDBLOCK || tries == kTries) {
      return errno;
    }
    std::this_thread::sleep_for(kPause);
  }
  return 0;
}

}  // namespace

void require_study_or_room(const fs::path& folder) {
  if (folder.empty()) {
    throw InputError("The study's folder has no name. Give one with -o.");
  }
  if (!fs::exists(folder)) {
    return;
  }
  if (!fs::is_directory(folder)) {
    throw InputError("{}: is a file. Give a new folder, or a study, with -o.", folder.string());
  }
  const auto is_in_use = [](const fs::directory_entry& entry) {
    return !entry.path().filename().string().starts_with('.');
  };
  if (std::ranges::any_of(fs::directory_iterator(folder), is_in_use) &&
      !fs::exists(folder / kLockFileName) && !fs::exists(folder / kStudyFileName)) {
    throw InputError(
        "{}: holds other files and is not a study. Give a new or empty folder with -o.",
        folder.string());
  }
  if (fs::exists(folder / kStudyFileName)) {
    std::ignore = read_study_file(folder);
  }
}

StudyLock::StudyLock(const fs::path& folder)
    : descriptor_(::open((folder / kLockFileName).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  const int reason = descriptor_ < 0 ? errno : take_lock(descriptor_);
  if (reason == 0) {
    return;
  }
  ::close(descriptor_);
  if (reason == EWOULDBLOCK) {
    throw InputError("{}: is locked, as another run is working on this study. Wait for it to end.",
                     folder.string());
  }
  throw InputError("{}: cannot be locked: {}. Keep the study on a disk that you can write to.",
                   folder.string(), std::generic_category().message(reason));
}

StudyLock::~StudyLock() { ::close(descriptor_); }

}  // namespace kinfant
