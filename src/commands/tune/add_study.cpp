#include <algorithm>

#include "analysis/stored_result.h"
#include "cleaning/assess.h"
#include "commands/tune/tuning_inputs.h"
#include "core/error.h"
#include "core/words.h"
#include "formats/recording_facts.h"
#include "numeric/shuffle.h"
#include "study/lost_ratings.h"
#include "study/recording_folders.h"
#include "study/source_finder.h"
#include "study/stored_tracking.h"
#include "study/withdrawals.h"
#include "tracking/tune/label_pictures.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

/// The tracked videos: all with corrections, and then the others in a random order in which no
/// infant has a second before every infant has one. No outcome has a say in it.
std::vector<std::size_t> rows_in_order(const study::StudyState& state, const Cohort& cohort,
                                       const study::Withdrawals& withdrawals) {
  std::multimap<int, std::size_t> by_turn;
  std::map<std::string, int> turns;
  for (const int row : numeric::shuffled_indices(static_cast<int>(cohort.recordings.size()), 1)) {
    const cohort::StudyEntry& entry = state.file.entries[row];
    const CohortRecording& recording = cohort.recordings[row];
    const bool corrected = !state.review.input_for(entry.key).track_edits.empty();
    if (entry.is_video && !recording.folder.empty() && !withdrawals.has_infant(recording.infant) &&
        (corrected || entry.usable_s > 0)) {
      by_turn.emplace(corrected ? 0 : ++turns[recording.infant], row);
    }
  }
  std::vector<std::size_t> rows;
  for (const auto& [turn, row] : by_turn) {
    rows.push_back(row);
  }
  return rows;
}

/// For each video, a name that it shares with all of the same infant or family, and with whoever
/// else is in one of those.
std::map<std::string, std::string> groups_by_video(const Cohort& cohort) {
  std::map<std::string, std::string> parents;
  const auto root = [&](std::string name) {
    while (parents.contains(name)) {
      name = parents[name];
    }
    return name;
  };
  for (const CohortRecording& recording : cohort.recordings) {
    for (const auto& [kind, id] :
         {std::pair("video ", recording.input_sha256), {"family ", recording.family}}) {
      const std::string own = root("infant " + recording.infant);
      if (const std::string other = root(kind + id); !id.empty() && other != own) {
        parents[other] = own;
      }
    }
  }
  std::map<std::string, std::string> groups;
  for (const CohortRecording& recording : cohort.recordings) {
    groups[recording.input_sha256] = root("infant " + recording.infant);
  }
  return groups;
}

/// `corrected_count` is the number of the study's recordings that share the room for corrections.
std::vector<tracking::LabelledLook> labels_of_recording(const fs::path& folder,
                                                        const std::vector<TrackCorrection>& entered,
                                                        int corrected_count,
                                                        const TuningContext& context) {
  const std::string key = study::read_folder_state(folder).tracking_key;
  std::optional<study::StoredTracking> stored = study::read_stored_tracking(folder, key);
  if (!stored) {
    throw input_error("{}: is not as batch wrote it. Run batch again.", folder.string());
  }
  const loading::TrackedRecording tracked{std::move(stored->recording),
                                          study::read_stored_observations(folder, key)};
  const Recording& recording = tracked.recording;
  tracking::Corrector corrector = loading::corrector_for(tracked);
  if (!formats::missing_limb_joints(recording.raw.skeleton()).empty()) {
    return {};
  }
  const std::vector<TrackCorrection> corrections =
      corrector.in_force(loading::across_mirror(entered, recording));
  const PoseTrack track = corrector.corrected(corrections);
  const double width_px = formats::picture_size_of(recording).value_or(Point()).x;
  constexpr int kMostCorrectedFrames = 4000;
  const int each = std::clamp(kMostCorrectedFrames / (corrected_count + 1), 4, 500);
  return tracking::label_track(
      {track, cleaning::assess_track(track, {.min_usable_s = 1}).trusted, tracked.observed,
       corrections, analysis::read_result(folder).usable,
       formats::is_mirrored(recording) ? width_px : kMissing},
      context.start.network->input_size(), each,
      entered.empty() ? context.looks_per_video : std::min(context.looks_per_video, each));
}

}  // namespace

void add_study(TuningPictures& pictures, const fs::path& folder, const TuningContext& context) {
  study::require_no_lost_ratings(folder);
  const study::StudyState state = study::read_study_state(folder);
  const Cohort cohort = state.corrected_cohort();
  const std::vector<std::size_t> rows = rows_in_order(state, cohort, study::Withdrawals(folder));
  pictures.group_of.merge(groups_by_video(cohort));
  const std::set<std::string> earlier = pictures.videos;
  study::SourceFinder sources(folder);
  std::vector<std::string> absent;
  std::vector<std::string> unlabelled;
  int uncorrected = 0;
  int done = 0;
  for (const std::size_t row : rows) {
    const CohortRecording& recording = cohort.recordings[row];
    const std::vector<TrackCorrection> corrections =
        ratings::corrections_in(state.review.input_for(state.file.entries[row].key).track_edits);
    if (corrections.empty() && uncorrected >= context.request.max_videos) {
      break;
    }
    if (earlier.contains(recording.input_sha256)) {
      continue;
    }
    const std::size_t most = done - uncorrected + context.request.max_videos + 1;
    report_progress(context.progress, "Reading the study's videos", done++,
                    std::min(rows.size(), most));
    const std::optional<study::RecordingSource> source = sources.find(state, row);
    if (!source) {
      absent.push_back(recording.id);
      continue;
    }
    video::VideoReader reader(source->path, {context.request.threads});
    std::vector<tracking::LabelledLook> looks = tracking::with_pictures(
        labels_of_recording(recording.folder, corrections,
                            static_cast<int>(state.review.corrected_count()), context),
        [&] { return reader.next(); });
    if (looks.empty()) {
      unlabelled.push_back(recording.id);
      continue;
    }
    tracking::TuningGroup& group = pictures.groups[pictures.group_of[recording.input_sha256]];
    group.of_study = true;
    group.kind = corrections.empty() ? group.kind : tracking::TuningGroup::Kind::kCorrectedVideos;
    std::ranges::move(looks, std::back_inserter(group.looks));
    pictures.videos.insert(recording.input_sha256);
    pictures.simulated = pictures.simulated && recording.simulated;
    uncorrected += corrections.empty() ? 1 : 0;
  }
  if (!absent.empty()) {
    context.tell(fmt::format("{}: left out, as their videos have moved or changed: {}.",
                             folder.string(), list_some(absent, 5)));
  }
  if (!unlabelled.empty()) {
    context.tell(fmt::format("{}: left out, as no joints of a trunk were tracked in them: {}.",
                             folder.string(), list_some(unlabelled, 5)));
  }
  if (done == 0) {
    context.tell(fmt::format("{}: has no tracked video to learn from.", folder.string()));
  }
}

}  // namespace kinfant::commands
