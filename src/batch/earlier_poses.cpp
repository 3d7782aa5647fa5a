#include "batch/earlier_poses.h"

#include <fmt/format.h>

#include "analysis/stored_result.h"
#include "formats/motion_file.h"
#include "study/recording_folders.h"
#include "system/staged_files.h"

namespace kinfant::batch {
namespace fs = std::filesystem;

std::string earlier_poses_name(int revision) { return fmt::format("revision-{}", revision); }

void keep_earlier_poses(const fs::path& folder, const Recording& recording) {
  if (study::read_folder_state(folder).input_sha256 != recording.input_sha256) {
    for (int revision = kFirstTrackerRevision; revision < kTrackerRevision; ++revision) {
      fs::remove_all(folder / earlier_poses_name(revision));
    }
    return;
  }
  const std::optional<analysis::StoredResult> earlier = analysis::read_stored_result(folder);
  if (!earlier || !earlier->is_of_earlier_tracker() ||
      earlier->input_sha256 != recording.input_sha256 ||
      earlier->tracker.revision == recording.tracker.revision) {
    return;
  }
  const fs::path kept = folder / earlier_poses_name(earlier->tracker.revision);
  // After a run that was killed between two files, the folder's own poses may be the new ones.
  if (fs::exists(kept / kResultFileName)) {
    return;
  }
  study::remove_partial_files(kept);
  system::StagedFiles files;
  for (const std::string_view name : {kPosesFileName, formats::kMotionFileName, kResultFileName}) {
    if (fs::exists(folder / name)) {
      fs::copy_file(folder / name, files.reserve(kept / name),
                    fs::copy_options::overwrite_existing);
    }
  }
  files.commit();
}

}  // namespace kinfant::batch
