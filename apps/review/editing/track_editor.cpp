#include "review/editing/track_editor.h"

#include "core/corrections.h"
#include "core/error.h"
#include "formats/recording_facts.h"
#include "ratings/recording_register.h"
#include "study/lost_ratings.h"
#include "study/recording_folders.h"
#include "study/stored_tracking.h"
#include "study/study_state.h"

namespace kinfant::review {

struct TrackEditor::OpenTrack {
  std::string tracking_key;
  loading::TrackedRecording tracked;
  tracking::Corrector corrector = loading::corrector_for(tracked);
};

TrackEditor::TrackEditor(const ReviewStudy& study) : study_(study) {}

TrackEditor::~TrackEditor() = default;

TrackEditor::OpenTrack& TrackEditor::open(const std::string& key) {
  const RecordingDetails details = study_.details(key);
  if (!details.recording.is_video || details.folder.empty()) {
    throw input_error("Only the track of a video that has been analysed can be corrected.");
  }
  const std::string tracking_key = study::read_folder_state(details.folder).tracking_key;
  if (last_ && last_->tracking_key == tracking_key) {
    return *last_;
  }
  last_.reset();
  std::optional<study::StoredTracking> stored =
      study::read_stored_tracking(details.folder, tracking_key);
  if (!stored) {
    throw input_error(
        "This recording's poses are being replaced, or were changed. Wait for its analysis, or run "
        "batch again.");
  }
  if (!formats::missing_limb_joints(stored->recording.raw.skeleton()).empty()) {
    throw input_error("This study's tracker follows body segments, and has no joints to correct.");
  }
  last_ = std::make_unique<OpenTrack>(
      tracking_key,
      loading::TrackedRecording{std::move(stored->recording),
                                study::read_stored_observations(details.folder, tracking_key)});
  return *last_;
}

EditedTrack TrackEditor::track(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  OpenTrack& opened = open(key);
  const auto& [recording, observed] = opened.tracked;
  std::vector<ratings::TrackEdit> edits = study_.details(key).track_edits;
  for (ratings::TrackEdit& edit : edits) {
    edit.corrections = loading::across_mirror(std::move(edit.corrections), recording);
  }
  const std::vector<TrackCorrection> corrections =
      opened.corrector.in_force(ratings::corrections_in(edits));
  EditedTrack edited{.track = opened.corrector.corrected(corrections),
                     .mirrored = formats::is_mirrored(recording),
                     .carries = !observed.empty(),
                     .edits = std::move(edits)};
  edited.doubts = tracking::doubts_of(edited.track, observed, corrections);
  edited.moments = tracking::doubtful_moments(edited.track, edited.doubts, corrections);
  return edited;
}

void TrackEditor::add(const std::string& key, ratings::TrackEdit edit, bool mirrored) {
  const std::scoped_lock lock(mutex_);
  const OpenTrack& opened = open(key);
  const Recording& recording = opened.tracked.recording;
  if (mirrored != formats::is_mirrored(recording)) {
    throw input_error("The recording was mirrored meanwhile. Open this page again.");
  }
  check_corrections(edit.corrections);
  loading::require_correctable(recording, {.corrections = edit.corrections});
  const auto applies = [&](const TrackCorrection& one) { return opened.corrector.applies(one); };
  if (edit.corrections.empty() || !std::ranges::all_of(edit.corrections, applies)) {
    throw input_error("This frame is left out of the analysis, so a correction would not be used.");
  }
  std::vector<TrackCorrection> all =
      loading::across_mirror(ratings::corrections_in(study_.details(key).track_edits), recording);
  edit.corrections = opened.corrector.anchored(all, std::move(edit.corrections));
  all.insert(all.end(), edit.corrections.begin(), edit.corrections.end());
  check_corrections(all);
  edit.corrections = loading::across_mirror(std::move(edit.corrections), recording);
  study::require_no_lost_ratings(study_.folder());
  ratings::register_recordings(study_.folder(),
                               study::read_study_state(study_.folder()).unregistered());
  ratings::add_track_edit(study_.folder(), key, edit);
}

}  // namespace kinfant::review
