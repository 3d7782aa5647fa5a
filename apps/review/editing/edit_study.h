#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "review/editing/review_study.h"

// Changing a study in review. Each change is on the disk when its call returns, and outlasts any
// run of `batch`. All throw InputError, with the study as it was, and a message fit for the user.

namespace kinfant::review {

/// A new empty file in the study, to receive an upload of up to kMaxVideoBytes. The caller removes
/// it unless `add_upload` succeeds. Those that were abandoned a day ago are removed here.
[[nodiscard]] std::filesystem::path reserve_upload(const ReviewStudy& study);

struct UploadRequest {
  std::filesystem::path file;  // From `reserve_upload`.
  std::string file_name;       // The user's, of which only a known extension is kept.
  std::string infant;
  std::optional<int> age_days;  // From `entered_age`.
};

/// Moves the file to its place and returns its key. The recording is then waiting; a file that is
/// no video fails when it is analysed. It works while `batch` runs.
///
/// Refuses an empty file, one that the study has already, a withdrawn infant or file, and an id
/// that is empty, very long or holds a date.
[[nodiscard]] std::string add_upload(const ReviewStudy& study, const UploadRequest& request);

/// Replaces the recording's correction, so start from that of `details`. If that changes anything,
/// the recording is then waiting. Its ratings stay. It works while `batch` runs.
///
/// Refuses ids as `add_upload` does, values that mean nothing, a row whose file could not be read,
/// and another view where the source is out of reach, since that needs tracking again.
void correct_recording(const ReviewStudy& study, const std::string& key,
                       const RecordingCorrection& correction);

enum class RatedUpload { kRefuse, kRemoveWithRatings };

/// Removes an uploaded recording with its video, results and rows, for good. Unlike a withdrawn
/// one, it can be added again. Refuses a recording of the sheet, and while `batch` runs.
void remove_upload(const ReviewStudy& study, const std::string& key, RatedUpload if_rated);

}  // namespace kinfant::review
