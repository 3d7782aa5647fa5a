#include "pipeline/analyze.h"

#include <fmt/ranges.h>

#include "cleaning/assess.h"
#include "cleaning/body_motion.h"
#include "cleaning/body_track.h"
#include "cleaning/joint_coverage.h"
#include "core/body_parts.h"
#include "core/error.h"
#include "core/interrupt.h"
#include "core/same_file.h"
#include "core/sha256.h"
#include "core/staged_files.h"
#include "core/version.h"
#include "formats/motion_file.h"
#include "formats/write_poses.h"
#include "pipeline/load_parts.h"
#include "pipeline/recording.h"
#include "pipeline/result_file.h"
#include "pipeline/screening_model.h"
#include "report/recording_report.h"
#include "study/input_search.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

struct Analysis {
  AnalysisResult result;
  std::optional<MeasuredMovement> movement;  // Only if assessable.
};

/// Poses may be analysed again in their own folder, unless that would lose or contradict something.
void check_in_place(const AnalyzeRequest& request) {
  const Overrules& overrules = request.options.overrules;
  const bool changes_poses = overrules.mirror || overrules.start_s || overrules.end_s;
  if (same_file(request.input, request.output / kPosesFileName) &&
      (changes_poses || is_motion_file(request.output / kMotionFileName))) {
    throw InputError("{}: {}. Choose another folder with -o.", request.input.string(),
                     changes_poses ? "the trimmed or mirrored poses would replace this input"
                                   : "the result beside it is the only record of how its video "
                                     "was tracked, and would be replaced");
  }
}

/// Only what can be told before the video is tracked.
void check_video(const AnalyzeRequest& request) {
  const AnalyzeOptions& options = request.options;
  const fs::path motion = request.output / kMotionFileName;
  if (fs::exists(motion) && !is_motion_file(motion)) {
    throw InputError("{}: is not Kinfant's, and would be replaced. Choose another folder with -o.",
                     motion.string());
  }
  if (!options.poses.person.empty()) {
    throw InputError("{}: is a video, and --person is for a pose file. Use --subject X,Y.",
                     request.input.string());
  }
  check_video_timing(request.input, options.overrules, options.poses.fps);
}

void check_request(const AnalyzeRequest& request) {
  check_options(request.options);
  const TrackerOptions& tracker = request.options.tracker;
  for (const std::string_view name :
       {kPosesFileName, kMotionFileName, kResultFileName, kReportFileName}) {
    if (same_file(tracker.marks, request.output / name)) {
      throw InputError("{}: the output would replace these marks. Choose another folder with -o.",
                       tracker.marks.string());
    }
  }
  if (request.output.empty()) {
    throw InputError("The output folder has no name. Give one with -o.");
  }
  for (const std::string_view name : {kResultFileName, kReportFileName}) {
    if (same_file(request.input, request.output / name)) {
      throw InputError("{}: the output {} would replace this input. Choose another folder with -o.",
                       request.input.string(), name);
    }
  }
}

void require_limb_joints(const Skeleton& skeleton, const fs::path& input) {
  const std::vector<std::string_view> missing = missing_limb_joints(skeleton);
  if (!missing.empty() && !has_parts_only(skeleton)) {
    throw InputError(
        "{}: the analysis needs both shoulders, elbows, wrists, hips, knees and ankles, and the "
        "file lacks {}. If it has them under other names, say so with --joint {}=NAME, or with "
        "--skeleton if its points are numbered.",
        input.string(), fmt::join(missing, ", "), missing.front());
  }
}

Provenance provenance_of(const Recording& recording, const AnalyzeRequest& request) {
  Provenance provenance{
      .version = std::string(version()),
      .input_name = request.shown_name.empty() ? recording_name(request.input) : request.shown_name,
      .input_sha256 = recording.input_sha256,
      .tracker = recording.tracker,
      .settings = recording.settings};
  provenance.settings.push_back({"min_usable_s", request.options.min_usable_s});
  return provenance;
}

std::string poses_csv(const Recording& recording) {
  return to_kinfant_csv(recording.raw,
                        {is_mirrored(recording), recording.tracker.revision, recording.findings});
}

std::vector<ModelOutput> apply_models(const Recording& recording, const Assessment& assessment,
                                      const AnalyzeRequest& request) {
  if (request.options.models.empty()) {
    return {};
  }
  const RecordingOrigin origin{recording.tracker, recording.input_sha256,
                               sha256(poses_csv(recording))};
  const AssessedRecording assessed{recording.raw, assessment.trusted, assessment.usable,
                                   recording.motion.samples, request.age_days};
  std::vector<ModelOutput> outputs;
  outputs.reserve(request.options.models.size());
  for (const auto& model : request.options.models) {
    outputs.push_back(
        assessment.assessable
            ? model->score(assessed, origin, request.options.tracker.threads, request.device)
            : model->withhold("The recording is not assessable."));
  }
  return outputs;
}

/// The recording's own findings, and the marks as far as they lie within it.
std::vector<Finding> findings_before(const Recording& recording, const AnalyzeRequest& request) {
  std::vector<Finding> findings = recording.findings;
  for (Finding mark : request.marked) {
    mark.stretch->end_s = std::min(mark.stretch->end_s, recording.raw.duration_s());
    if (mark.stretch->duration_s() > 0) {
      findings.push_back(std::move(mark));
    }
  }
  return findings;
}

Analysis analyze_recording(const Recording& recording, const AnalyzeRequest& request) {
  const double min_usable_s = request.options.min_usable_s;
  Assessment assessment =
      assess(recording.raw, {.min_usable_s = min_usable_s,
                             .earlier_findings = findings_before(recording, request),
                             .picture_size = picture_size_of(recording)});
  std::vector<ModelOutput> models = apply_models(recording, assessment, request);
  std::vector<JointCoverage> coverage = joint_coverage(assessment.trusted, assessment.usable);
  AnalysisResult result{.assessable = assessment.assessable,
                        .simulated = recording.raw.source() == kSimulatedSource,
                        .age_days = request.age_days,
                        .frames = recording.raw.frame_count(),
                        .duration_s = recording.raw.duration_s(),
                        .usable_s = assessment.usable_s,
                        .min_usable_s = min_usable_s,
                        .usable = std::move(assessment.usable),
                        .findings = std::move(assessment.findings),
                        .coverage = std::move(coverage),
                        .models = std::move(models),
                        .provenance = provenance_of(recording, request)};
  if (!result.assessable) {
    for (const MeasureInfo& measure : measure_catalogue()) {
      result.measures.push_back({.name = measure.name});
    }
    return {.result = std::move(result)};
  }
  throw_if_interrupted();
  PoseTrack body = to_body_track(assessment.trusted);
  Kinematics kinematics =
      measure_movement(body, to_body_motion(recording.motion, assessment.trusted));
  result.measures = kinematics.measures;
  result.active_stretches = kinematics.active_stretches;
  return {std::move(result), MeasuredMovement{std::move(body), std::move(kinematics)}};
}

void write_outputs(const Recording& recording, const Analysis& analysis,
                   const AnalyzeRequest& request) {
  StagedFiles files;
  const fs::path motion_path = request.output / kMotionFileName;
  const bool has_motion = !recording.motion.samples.empty();
  if (!same_file(request.input, request.output / kPosesFileName)) {
    files.write(request.output / kPosesFileName, poses_csv(recording));
    if (has_motion) {
      files.write(motion_path, to_motion_csv(recording.motion));
    }
  }
  files.write(request.output / kReportFileName,
              recording_report(analysis.result, analysis.movement));
  // Last, so that a new result.json means that the others are new as well.
  files.write(request.output / kResultFileName, to_result_json(analysis.result));
  files.commit();
  if (!has_motion && is_motion_file(motion_path)) {
    fs::remove(motion_path);  // It was of the poses that have just been replaced.
  }
}

}  // namespace

void check_options(const AnalyzeOptions& options) {
  const double min_usable_s = options.min_usable_s;
  if (!std::isfinite(min_usable_s) || min_usable_s < 0) {
    throw InputError("--min-usable is {}. Give a number of seconds, such as 15.", min_usable_s);
  }
  check_overrules(options.overrules);
  if (!options.tracker.marks.empty() && options.tracker.kind != TrackerKind::kFlow) {
    throw InputError("--marks is for the flow tracker. Add --tracker flow.");
  }
}

AnalysisResult analyze(const AnalyzeRequest& request, const Progress& progress) {
  check_request(request);
  check_in_place(request);
  for (const auto& model : request.options.models) {
    model->require_device(request.device);
  }
  std::ignore = is_pose_input(request.input);  // A missing input leaves no empty folder.
  require_writable_folder(request.output);
  return analyze(load_recording(request, progress), request, progress);
}

Recording load_recording(const AnalyzeRequest& request, const Progress& progress) {
  const AnalyzeOptions& options = request.options;
  const bool poses = is_pose_input(request.input);
  if (poses && !options.tracker.marks.empty()) {
    throw InputError("{}: is a pose file, and --marks is for a video.", request.input.string());
  }
  if (!poses) {
    check_video(request);
  }
  const auto track = options.tracker.kind == TrackerKind::kFlow ? load_parts : load_video;
  Recording recording = overrule(poses ? load_pose_file(request.input, options.poses)
                                       : track(request.input, options.tracker, options.overrules,
                                               options.poses.subject, progress),
                                 options.overrules);
  if (!poses) {
    recording.tracker.revision = kTrackerRevision;
  }
  require_limb_joints(recording.raw.skeleton(), request.input);
  return recording;
}

AnalysisResult analyze(const Recording& recording, const AnalyzeRequest& request,
                       const Progress& progress) {
  report_progress(progress, "Measuring movement", 0, 0);
  Analysis analysis = analyze_recording(recording, request);
  throw_if_interrupted();
  write_outputs(recording, analysis, request);
  return std::move(analysis.result);
}

}  // namespace kinfant
