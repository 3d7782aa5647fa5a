#include "commands/score_tracker.h"

#include <algorithm>
#include <set>

#include "cleaning/stretches.h"
#include "commands/score_file.h"
#include "core/error.h"
#include "core/limits.h"
#include "core/version.h"
#include "formats/coco_keypoints.h"
#include "formats/mirrored_poses.h"
#include "formats/recording_facts.h"
#include "loading/load_estimator.h"
#include "loading/video_labels.h"
#include "methods/sampling.h"
#include "system/input_file.h"
#include "system/same_file.h"
#include "system/staged_files.h"
#include "tracking/track_image.h"
#include "video/read_image.h"

namespace kinfant::commands {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kScoreFileName = "score.json";
constexpr std::string_view kKeypointsFileName = "keypoints.json";

struct Scored {
  report::TrackerScore score;
  std::string keypoints_json;
};

void check_scale(const tracking::MetricScale& scale) {
  for (const std::optional<double> value : {scale.mm_per_px, scale.trunk_mm}) {
    if (value && !(std::isfinite(*value) && *value > 0)) {
      throw input_error("The scale is {}. Give a number of millimetres above 0.", *value);
    }
  }
}

void check_output(const fs::path& folder, const std::vector<fs::path>& inputs) {
  for (const std::string_view name : {kScoreFileName, kKeypointsFileName}) {
    for (const fs::path& input : inputs) {
      if (system::same_file(input, folder / name)) {
        throw input_error("{}: the output would replace this input. Choose another folder with -o.",
                          input.string());
      }
    }
  }
  const fs::path report = folder / kReportFileName;
  if (fs::exists(report) && system::read_start(report).find(fmt::format(
                                "<title>{}<", report::kAccuracyTitle)) == std::string::npos) {
    throw input_error("{}: is another report, and would be lost. Choose another folder with -o.",
                      report.string());
  }
  system::require_writable_folder(folder);
}

void require_trunk(const Accuracy& of_labels, const fs::path& labels) {
  if (of_labels.poses == 0) {
    throw input_error(
        "{}: no pose to score has both shoulders and both hips, which give the scale.",
        labels.string());
  }
}

void check_labels(const ImagePoses& labels, const ScoreTrackerRequest& request) {
  require_trunk(tracking::accuracy_of(labels, labels), request.input);
  std::set<std::int64_t> seen;
  for (const ImagePose& pose : labels.poses) {
    if (!seen.insert(pose.image_id).second) {
      throw input_error("{}: {} has several people labelled. Keep only the infant's annotation.",
                        request.input.string(), pose.file_name);
    }
    system::require_input_file(request.images / pose.file_name, kMaxVideoBytes);
  }
}

/// In the joints of the labels.
ImagePoses predict(const formats::CocoAnnotations& annotations,
                   const tracking::Estimator& estimator, const ScoreTrackerRequest& request,
                   const Progress& progress) {
  ImagePoses poses = annotations.labels;
  system::WorkerPool pool(request.options.tracker.threads);
  int done = 0;
  for (ImagePose& pose : poses.poses) {
    report_progress(progress, "Tracking images", done++, poses.poses.size());
    const fs::path path = request.images / pose.file_name;
    const video::Picture picture = video::read_labelled_image(path, {pose.width, pose.height});
    const Pose found = tracking::track_image(picture, estimator, pool);
    for (int index = 0; index < poses.skeleton.size(); ++index) {
      const std::optional<Joint> joint = joint_named(poses.skeleton.names()[index]);
      pose.keypoints[index] = joint ? found[*joint] : Keypoint{};
    }
  }
  return poses;
}

Scored score_images(const ScoreTrackerRequest& request, const Progress& progress) {
  const formats::CocoAnnotations annotations =
      formats::read_coco_keypoints(request.input, request.options.poses.joint_names);
  const ImagePoses& labels = annotations.labels;
  check_labels(labels, request);
  check_output(request.output, {request.input});
  if (request.options.tracker.kind == TrackerKind::kFlow) {
    throw input_error("This tracker finds nothing in a still image. Score it on a video.");
  }
  const loading::LoadedEstimator tracker =
      loading::load_estimator(request.options.tracker, progress);
  ImagePoses predictions = predict(annotations, *tracker.estimator, request, progress);
  report::TrackerScore score{
      .accuracy = tracking::accuracy_of(predictions, labels, request.scale),
      .truth_name = request.input.filename().string(),
      .truth_origin = "from COCO annotations",
      .provenance = {
          .tracker = {tracker.identity.name, tracker.identity.weights_sha256, kTrackerRevision},
          .settings = tracker.settings}};
  for (ImagePose& pose : predictions.poses) {
    for (Keypoint& keypoint : pose.keypoints) {
      if (tracker.card) {
        keypoint.confidence = tracker.card->reliability.chance(keypoint.confidence);
      }
    }
  }
  return {std::move(score), formats::to_coco_results(predictions, annotations.categories)};
}

fs::path find_truth(const ScoreTrackerRequest& request) {
  if (!request.truth.empty()) {
    return request.truth;
  }
  fs::path beside = fs::path(request.input).replace_extension(".csv");
  if (formats::is_pose_input(request.input) || !fs::exists(beside)) {
    throw input_error(
        "{}: there is nothing to compare it with. For a recording, name its true poses with "
        "--truth. For COCO annotations, name the folder of their images with --images.",
        request.input.string());
  }
  return beside;
}

/// With a video, --joint can only mean the labels' points. With a pose file it means that file's.
formats::PoseReadResult read_truth(const fs::path& path, const ScoreTrackerRequest& request) {
  const PoseReadOptions& given = request.options.poses;
  PoseReadOptions options{
      .fps = given.fps, .picture_size = given.picture_size, .subject = given.subject};
  if (formats::is_pose_input(request.input)) {
    return formats::read_pose_file(path, options);
  }
  options.joint_names = given.joint_names;
  options.skeleton = given.skeleton;
  return loading::read_video_labels(path, request.input, options);
}

void check_mirror(const formats::PoseReadResult& truth, const fs::path& truth_path, bool mirrored) {
  if (formats::says_mirrored(truth.findings) && !mirrored) {
    throw input_error(
        "{}: was made with --mirror, so its poses are those of the picture flipped. Add --mirror.",
        truth_path.string());
  }
}

/// Frames are paired by their number. A pose file's time starts at its first row, wherever that
/// lies in the video, so only the length can show that the two belong together.
void check_pairing(const PoseTrack& found, const PoseTrack& truth, const fs::path& truth_path,
                   bool cut_short) {
  const int last = found.frame_count() - 1;
  const bool paired = cut_short && truth.frame_count() > found.frame_count()
                          ? std::abs(truth.time_s(last) - found.time_s(last)) <=
                                std::max(truth.median_step_s(), found.median_step_s())
                          : truth.frame_count() == found.frame_count();
  if (!paired) {
    throw input_error(
        "{}: has {} frames in {:.2f} s, but the recording has {} in {:.2f} s. Give one row for "
        "each frame from the first, with empty cells where nothing is labelled.",
        truth_path.string(), truth.frame_count(), truth.duration_s(), found.frame_count(),
        found.duration_s());
  }
}

ImagePoses as_images(const PoseTrack& track, int first_id) {
  ImagePoses images{.skeleton = track.skeleton()};
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    images.poses.push_back({.image_id = first_id + frame,
                            .keypoints = {track.pose(frame).begin(), track.pose(frame).end()}});
  }
  return images;
}

Scored score_recording(const ScoreTrackerRequest& request, const Progress& progress) {
  const analysis::AnalyzeFileOptions& options = request.options;
  const fs::path truth_path = find_truth(request);
  const formats::PoseReadResult labels = read_truth(truth_path, request);
  const PoseTrack& truth = labels.track;
  // A video is refused before it is tracked. A pose file may be flipped already.
  check_mirror(labels, truth_path,
               options.overrides.mirror || formats::is_pose_input(request.input));
  require_trunk(tracking::accuracy_of(truth, truth), truth_path);
  check_output(request.output, {request.input, truth_path, options.tracker.seed_points});

  Recording recording =
      analysis::load_recording({.input = request.input, .options = options}, progress).recording;
  check_mirror(labels, truth_path, formats::is_mirrored(recording));
  const Overrides& trim = options.overrides;
  check_pairing(recording.raw, truth, truth_path, trim.end_s.has_value());
  const numeric::Run frames = cleaning::frames_of(trim.kept(), recording.raw.times_s());
  const PoseTrack found = methods::part_of(recording.raw, frames);
  report::TrackerScore score{
      .accuracy = tracking::accuracy_of(found, methods::part_of(truth, frames), request.scale),
      .over_time = true,
      .simulated = truth.source() == kSimulatedSource || recording.raw.source() == kSimulatedSource,
      .model_labelled = loading::is_model_labelled(truth),
      .truth_name = truth_path.filename().string(),
      .truth_origin = loading::origin_of(truth),
      .provenance = {.input_name = request.input.filename().string(),
                     .tracker = std::move(recording.tracker),
                     .settings = std::move(recording.settings)}};
  require_trunk(score.accuracy, truth_path);
  return {std::move(score), formats::to_coco_results(as_images(found, frames.begin))};
}

}  // namespace

report::TrackerScore score_tracker(const ScoreTrackerRequest& request, const Progress& progress) {
  analysis::check_options(request.options);
  check_scale(request.scale);
  auto [score, keypoints_json] =
      request.images.empty() ? score_recording(request, progress) : score_images(request, progress);
  score.provenance.version = version();
  if (request.scale.mm_per_px) {
    score.provenance.settings.push_back({"mm_per_pixel", *request.scale.mm_per_px});
  }
  if (request.scale.trunk_mm) {
    score.provenance.settings.push_back({"trunk_mm", *request.scale.trunk_mm});
  }

  system::StagedFiles files;
  files.write(request.output / kKeypointsFileName, keypoints_json);
  files.write(request.output / kReportFileName, report::accuracy_report(score));
  files.write(request.output / kScoreFileName, to_score_json(score));
  files.commit();
  return std::move(score);
}

}  // namespace kinfant::commands
