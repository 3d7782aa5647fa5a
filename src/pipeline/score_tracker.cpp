#include "pipeline/score_tracker.h"

#include <algorithm>
#include <set>

#include "cleaning/stretches.h"
#include "core/error.h"
#include "core/input_file.h"
#include "core/limits.h"
#include "core/same_file.h"
#include "core/staged_files.h"
#include "core/version.h"
#include "formats/coco_keypoints.h"
#include "formats/mirrored_poses.h"
#include "pipeline/load_estimator.h"
#include "pipeline/score_file.h"
#include "pipeline/video_labels.h"
#include "tracking/track_image.h"
#include "video/read_image.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kScoreFileName = "score.json";
constexpr std::string_view kKeypointsFileName = "keypoints.json";

struct Scored {
  TrackerScore score;
  std::string keypoints_json;
};

void check_scale(const MetricScale& scale) {
  for (const std::optional<double> value : {scale.mm_per_px, scale.trunk_mm}) {
    if (value && !(std::isfinite(*value) && *value > 0)) {
      throw InputError("The scale is {}. Give a number of millimetres above 0.", *value);
    }
  }
}

void check_output(const fs::path& folder, const std::vector<fs::path>& inputs) {
  for (const std::string_view name : {kScoreFileName, kKeypointsFileName}) {
    for (const fs::path& input : inputs) {
      if (same_file(input, folder / name)) {
        throw InputError("{}: the output would replace this input. Choose another folder with -o.",
                         input.string());
      }
    }
  }
  const fs::path report = folder / kReportFileName;
  if (fs::exists(report) &&
      read_start(report).find(fmt::format("<title>{}<", kAccuracyTitle)) == std::string::npos) {
    throw InputError("{}: is another report, and would be lost. Choose another folder with -o.",
                     report.string());
  }
  require_writable_folder(folder);
}

void require_trunk(const Accuracy& of_labels, const fs::path& labels) {
  if (of_labels.poses == 0) {
    throw InputError("{}: no pose to score has both shoulders and both hips, which give the scale.",
                     labels.string());
  }
}

void check_labels(const ImagePoses& labels, const ScoreTrackerRequest& request) {
  require_trunk(accuracy_of(labels, labels), request.input);
  std::set<std::int64_t> seen;
  for (const ImagePose& pose : labels.poses) {
    if (!seen.insert(pose.image_id).second) {
      throw InputError("{}: {} has several people labelled. Keep only the infant's annotation.",
                       request.input.string(), pose.file_name);
    }
    require_input_file(request.images / pose.file_name, kMaxVideoBytes);
  }
}

/// In the joints of the labels.
ImagePoses predict(const CocoAnnotations& annotations, const PoseEstimator& estimator,
                   const ScoreTrackerRequest& request, const Progress& progress) {
  ImagePoses poses = annotations.labels;
  WorkerPool pool(request.options.tracker.threads);
  int done = 0;
  for (ImagePose& pose : poses.poses) {
    report_progress(progress, "Tracking images", done++, poses.poses.size());
    const fs::path path = request.images / pose.file_name;
    const Picture picture = read_image(path);
    const cv::Size2d size = picture.size();
    require_labelled_size(annotations, pose.image_id, path, {size.width, size.height});
    const Pose found = track_image(picture, estimator, pool);
    for (int index = 0; index < poses.skeleton.size(); ++index) {
      const std::optional<Joint> joint = joint_named(poses.skeleton.names()[index]);
      pose.keypoints[index] = joint ? found[*joint] : Keypoint{};
    }
  }
  return poses;
}

Scored score_images(const ScoreTrackerRequest& request, const Progress& progress) {
  const CocoAnnotations annotations =
      read_coco_keypoints(request.input, request.options.poses.joint_names);
  const ImagePoses& labels = annotations.labels;
  check_labels(labels, request);
  check_output(request.output, {request.input});
  if (request.options.tracker.kind == TrackerKind::kFlow) {
    throw InputError("This tracker finds nothing in a still image. Score it on a video.");
  }
  const LoadedEstimator tracker = load_estimator(request.options.tracker, progress);
  const ImagePoses predictions = predict(annotations, *tracker.estimator, request, progress);
  TrackerScore score{.accuracy = accuracy_of(predictions, labels, request.scale),
                     .truth_name = request.input.filename().string(),
                     .truth_origin = "from COCO annotations",
                     .provenance = {.tracker = {tracker.identity.name,
                                                tracker.identity.weights_sha256, kTrackerRevision},
                                    .settings = tracker.settings}};
  return {std::move(score), to_coco_results(predictions, annotations.categories)};
}

fs::path find_truth(const ScoreTrackerRequest& request) {
  if (!request.truth.empty()) {
    return request.truth;
  }
  fs::path beside = fs::path(request.input).replace_extension(".csv");
  if (is_pose_input(request.input) || !fs::exists(beside)) {
    throw InputError(
        "{}: there is nothing to compare it with. For a recording, name its true poses with "
        "--truth. For COCO annotations, name the folder of their images with --images.",
        request.input.string());
  }
  return beside;
}

/// With a video, --joint can only mean the labels' points. With a pose file it means that file's.
PoseReadResult read_truth(const fs::path& path, const ScoreTrackerRequest& request) {
  const PoseReadOptions& given = request.options.poses;
  PoseReadOptions options{
      .fps = given.fps, .picture_size = given.picture_size, .subject = given.subject};
  if (is_pose_input(request.input)) {
    return read_poses(path, options);
  }
  options.joint_names = given.joint_names;
  options.skeleton = given.skeleton;
  return read_video_labels(path, request.input, options);
}

void check_mirror(const PoseReadResult& truth, const fs::path& truth_path, bool mirrored) {
  if (says_mirrored(truth.findings) && !mirrored) {
    throw InputError(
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
    throw InputError(
        "{}: has {} frames in {:.2f} s, but the recording has {} in {:.2f} s. Give one row for "
        "each frame from the first, with empty cells where nothing is labelled.",
        truth_path.string(), truth.frame_count(), truth.duration_s(), found.frame_count(),
        found.duration_s());
  }
}

PoseTrack excerpt_of(const PoseTrack& track, Run frames) {
  const auto [first, end] = frames;
  PoseTrack part(track.skeleton(),
                 {track.times_s().begin() + first, track.times_s().begin() + end});
  for (int frame = first; frame < end; ++frame) {
    std::ranges::copy(track.pose(frame), part.pose(frame - first).begin());
  }
  return part;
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
  const AnalyzeOptions& options = request.options;
  const fs::path truth_path = find_truth(request);
  const PoseReadResult labels = read_truth(truth_path, request);
  const PoseTrack& truth = labels.track;
  // A video is refused before it is tracked. A pose file may be flipped already.
  check_mirror(labels, truth_path, options.overrules.mirror || is_pose_input(request.input));
  require_trunk(accuracy_of(truth, truth), truth_path);
  check_output(request.output, {request.input, truth_path, options.tracker.marks});

  Recording recording = load_recording({.input = request.input, .options = options}, progress);
  check_mirror(labels, truth_path, is_mirrored(recording));
  const Overrules& trim = options.overrules;
  check_pairing(recording.raw, truth, truth_path, trim.end_s.has_value());
  const Run frames = frames_of(trim.kept(), recording.raw.times_s());
  const PoseTrack found = excerpt_of(recording.raw, frames);
  TrackerScore score{
      .accuracy = accuracy_of(found, excerpt_of(truth, frames), request.scale),
      .over_time = true,
      .simulated = truth.source() == kSimulatedSource || recording.raw.source() == kSimulatedSource,
      .model_labelled = is_model_labelled(truth),
      .truth_name = truth_path.filename().string(),
      .truth_origin = origin_of(truth),
      .provenance = {.input_name = request.input.filename().string(),
                     .tracker = std::move(recording.tracker),
                     .settings = std::move(recording.settings)}};
  require_trunk(score.accuracy, truth_path);
  return {std::move(score), to_coco_results(as_images(found, frames.begin))};
}

}  // namespace

TrackerScore score_tracker(const ScoreTrackerRequest& request, const Progress& progress) {
  check_options(request.options);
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

  StagedFiles files;
  files.write(request.output / kKeypointsFileName, keypoints_json);
  files.write(request.output / kReportFileName, accuracy_report(score));
  files.write(request.output / kScoreFileName, to_score_json(score));
  files.commit();
  return std::move(score);
}

}  // namespace kinfant
