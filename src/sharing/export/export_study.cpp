#include "sharing/export/export_study.h"

#include <map>

#include "cleaning/assess.h"
#include "cleaning/sightings.h"
#include "core/cohort.h"
#include "core/error.h"
#include "drawing/skeleton_video.h"
#include "formats/left_out_file.h"
#include "formats/motion_file.h"
#include "formats/pose_writers.h"
#include "formats/recording_facts.h"
#include "loading/load_estimator.h"
#include "loading/load_pose_file.h"
#include "ratings/rating.h"
#include "sharing/covered_video.h"
#include "sharing/export/bundle_tables.h"
#include "sharing/export/shared_columns.h"
#include "sharing/export/shared_trackers.h"
#include "study/current_study.h"
#include "study/lost_ratings.h"
#include "study/one_revision.h"
#include "study/publish.h"
#include "study/recording_folders.h"
#include "study/review_input.h"
#include "study/source_finder.h"
#include "study/stored_tracking.h"
#include "study/study_lock.h"
#include "study/withdrawals.h"

namespace kinfant::sharing {
namespace {

/// All of a recording that its measures depend on.
struct SharedPoses {
  PoseTrack track;  // Only the points that Kinfant names: a file can call the others anything.
  MotionSignal motion;
  std::vector<Finding> left_out;  // The stretches that tracking or raters excluded.
  std::vector<Finding> noted;     // The codes of what tracking found of the whole recording.
  bool mirrored = false;          // Whether --mirror has flipped the poses.
  bool accompanied = false;       // Whether tracking saw someone else at some time.
};

PoseTrack named_points(const PoseTrack& raw) {
  PoseTrack track(cleaning::joints_of(raw.skeleton()), raw.times_s());
  track.set_source(raw.source());
  for (int index = 0; index < track.skeleton().size(); ++index) {
    const int source = *raw.skeleton().find(track.skeleton().names()[index]);
    for (int frame = 0; frame < raw.frame_count(); ++frame) {
      track.at(frame, index) = raw.at(frame, source);
    }
  }
  return track;
}

/// Throws InputError if the recording's folder no longer holds what `batch` wrote.
SharedPoses read_shared_poses(const CohortRecording& recording,
                              const std::vector<ratings::RaterMark>& excluded) {
  std::optional<Recording> stored = study::read_corrected_tracking(
      recording.folder, study::read_folder_state(recording.folder).tracking_key);
  if (!stored) {
    throw input_error("{}: is not as batch wrote it. Remove the folder and run batch again.",
                      recording.folder.string());
  }
  SharedPoses poses{.track = named_points(stored->raw),
                    .motion = std::move(stored->motion),
                    .mirrored = formats::is_mirrored(*stored)};
  for (const Finding& finding : stored->findings) {
    poses.accompanied |= finding.code == "several_people" || finding.code == "several_infants";
    if (finding.stretch) {
      poses.left_out.push_back({.code = finding.code, .stretch = finding.stretch});
    } else {
      poses.noted.push_back({.code = finding.code});
    }
  }
  for (const ratings::RaterMark& mark : excluded) {
    poses.left_out.push_back({.code = study::marked_code(mark.kind), .stretch = mark.stretch});
  }
  return poses;
}

/// The joints that a video may rely on: those that pass the quality checks, and none near a time at
/// which a rater saw the infant handled.
PoseTrack joints_to_cover_by(const SharedPoses& poses) {
  constexpr double kHandlingMarginS = 2;  // A hand is in view before it touches.
  std::vector<Finding> left_out = poses.left_out;
  for (Finding& finding : left_out) {
    if (finding.code == study::marked_code(ratings::RaterMarkKind::kHandling)) {
      finding.stretch->start_s -= kHandlingMarginS;
      finding.stretch->end_s += kHandlingMarginS;
    }
  }
  return cleaning::assess_track(poses.track, {.min_usable_s = 0, .earlier_findings = left_out})
      .trusted;
}

/// The recordings that leave, in the order of their new ids: that of the sheet tells who came when.
struct Selection {
  Cohort cohort;
  std::vector<std::size_t> study_rows;
  std::vector<std::string> files;
  std::vector<BundleRow> rows;
};

Selection select(const std::filesystem::path& study, const Cohort& cohort,
                 const study::StudyState& state, study::ExportKey& key) {
  const study::Withdrawals withdrawals(study);  // A withdrawal that was cut off leaves its rows.
  std::map<std::pair<std::string, std::string>, std::pair<std::size_t, BundleRow>> sorted;
  for (std::size_t row = 0; row < cohort.recordings.size(); ++row) {
    const CohortRecording& recording = cohort.recordings[row];
    if (recording.status == RecordingStatus::kFailed || withdrawals.has_infant(recording.infant)) {
      continue;
    }
    std::optional<analysis::StoredResult> result = analysis::read_stored_result(recording.folder);
    if (!result) {
      throw input_error("{}: has lost its result. Run batch again.", recording.folder.string());
    }
    const study::NewIds ids = key.ids_for(state.file.entries[row].key, recording);
    sorted[{ids.infant, ids.recording}] = {
        row, {.ids = ids, .age_days = recording.age_days, .result = std::move(*result)}};
  }
  if (sorted.empty()) {
    throw input_error("{}: has no recording with a result, so there is nothing to export.",
                      study.string());
  }
  Selection selection{.cohort = {.columns = cohort.columns}};
  for (auto& [ids, entry] : sorted) {
    selection.cohort.recordings.push_back(cohort.recordings[entry.first]);
    selection.study_rows.push_back(entry.first);
    selection.files.push_back(state.file.entries[entry.first].file);
    selection.rows.push_back(std::move(entry.second));
  }
  return selection;
}

/// Writes the files of one recording after another, and notes in a summary what became of them.
class RecordingWriter {
 public:
  RecordingWriter(const ExportRequest& request, const study::StudyState& state,
                  SharedTrackers trackers, BundleFolder& bundle)
      : request_(request),
        state_(state),
        trackers_(std::move(trackers)),
        bundle_(bundle),
        sources_(request.study) {}

  /// Returns the row with its tracker's name in the bundle.
  BundleRow write(std::size_t study_row, BundleRow row, const Progress& progress) {
    SharedPoses poses =
        read_shared_poses(state_.file.cohort.recordings[study_row],
                          state_.review.input_for(state_.file.entries[study_row].key).excluded);
    row.tracker = tracker_name(state_.file.cohort.recordings[study_row]);
    if (poses.track.source() != kSimulatedSource) {
      poses.track.set_source(row.tracker);
    }
    const std::string& id = row.ids.recording;
    bundle_.write(in_bundle(id, kPosesFileName),
                  formats::to_kinfant_csv(poses.track, {poses.mirrored, row.result.tracker.revision,
                                                        poses.noted, row.tracker}));
    if (!poses.motion.samples.empty()) {
      bundle_.write(in_bundle(id, formats::kMotionFileName), formats::to_motion_csv(poses.motion));
    }
    if (!poses.left_out.empty()) {
      bundle_.write(in_bundle(id, formats::kLeftOutFileName),
                    formats::to_left_out_csv(poses.left_out));
    }
    if (request_.skeleton_videos) {
      drawing::write_skeleton_video(cleaning::confident_joints(poses.track),
                                    bundle_.reserve(in_bundle(id, kSkeletonVideoName)), progress);
    }
    if (request_.covered_videos && row.result.is_video) {
      cover(study_row, row, poses, progress);
    }
    return row;
  }

  [[nodiscard]] const ExportSummary& summary() const { return summary_; }

 private:
  std::string tracker_name(const CohortRecording& recording) {
    const TrackerIdentity& tracker = recording.tracker;
    if (request_.keep_tracker_names) {
      return tracker.name;
    }
    const std::string& name = trackers_.at({tracker.name, tracker.weights_sha256});
    if (name != tracker.name) {
      summary_.renamed_trackers.insert(tracker.name);
    }
    return name;
  }

  void cover(std::size_t study_row, const BundleRow& row, const SharedPoses& poses,
             const Progress& progress) {
    const std::string& recording = state_.file.cohort.recordings[study_row].id;
    const std::optional<study::RecordingSource> source = sources_.find(state_, study_row);
    if (!source) {
      summary_.missing_videos.push_back(recording);
      return;
    }
    if (!network_) {
      network_ = loading::load_network(request_.network, progress).network;
    }
    const CoveredVideoRequest video{
        .source = source->path,
        .output = bundle_.reserve(in_bundle(row.ids.recording, kCoveredVideoName)),
        .mirror = row.result.view.mirror,
        .accompanied = poses.accompanied,
        .threads = request_.threads};
    summary_.covered.push_back(
        {recording, write_covered_video(joints_to_cover_by(poses), *network_, video, progress)});
  }

  const ExportRequest& request_;
  const study::StudyState& state_;
  SharedTrackers trackers_;
  BundleFolder& bundle_;
  study::SourceFinder sources_;
  std::shared_ptr<const tracking::PoseNetwork> network_;
  ExportSummary summary_;
};

}  // namespace

ExportSummary export_study(const ExportRequest& request, const Progress& progress) {
  const study::StudyLock lock = study::lock_study(request.study, study::Readers::kAllow);
  study::require_no_lost_ratings(request.study);
  const Cohort cohort = study::read_study(request.study);
  study::require_one_revision(cohort, request.study);
  const study::StudyState state = study::read_study_state(request.study);
  study::require_current(state, request.study);
  study::ExportKey key(request.study);
  Selection selection = select(request.study, cohort, state, key);
  std::vector<SharedColumn> columns =
      shared_columns(selection.cohort, selection.files, request.columns,
                     ratings::RatingStore(request.study).raters(), key);

  BundleFolder bundle(request.output, key.id_for("study", ""));
  RecordingWriter writer(request, state, shared_trackers(state.file.cohort, key), bundle);
  std::vector<BundleRow>& rows = selection.rows;
  std::set<std::string> infants;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Progress of_video = [&](std::string_view task, double done, double total) {
      report_progress(progress, fmt::format("{} ({} of {})", task, i + 1, rows.size()), done,
                      total);
    };
    report_progress(request.skeleton_videos || request.covered_videos ? Progress() : progress,
                    "Exporting", i, rows.size());
    rows[i] = writer.write(selection.study_rows[i], std::move(rows[i]), of_video);
    infants.insert(rows[i].ids.infant);
  }
  write_bundle_tables(bundle, rows, columns);
  key.save();  // First: no bundle may exist that `withdraw` does not know of.
  bundle.commit();

  ExportSummary summary = writer.summary();
  summary.recordings = static_cast<int>(rows.size());
  summary.infants = static_cast<int>(infants.size());
  summary.failed = static_cast<int>(cohort.recordings.size() - rows.size());
  summary.columns = std::move(columns);
  summary.key = key.file();
  return summary;
}

}  // namespace kinfant::sharing
