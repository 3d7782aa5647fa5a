#include "tracking/accuracy.h"

#include <algorithm>

#include "core/body_segments.h"
#include "numeric/statistics.h"
#include "tracking/pose.h"

namespace kinfant::tracking {
namespace {

constexpr double kNotFound = std::numeric_limits<double>::infinity();

// The curves reach half a trunk, and twice the larger of the paper's limits of 30 and 50 mm.
constexpr int kCurveSteps = 50;
constexpr double kCurveEndTrunks = 0.5;
constexpr double kCurveEndMm = 100;

/// A frame whose labels give a trunk length.
struct ScoredFrame {
  int index = 0;
  double trunk_px = kMissing;
  double mm_per_px = kMissing;
};

/// How far one labelled point was missed in one frame: `kNotFound` if the tracker did not give it.
struct Miss {
  int pose = 0;  // Among the scored frames.
  double px = kNotFound;
  double trunks = kNotFound;
  double mm = kNotFound;
  bool confident = false;
};

struct Comparison {
  const PoseTrack& found;
  const PoseTrack& truth;
  std::vector<ScoredFrame> frames;
};

std::vector<ScoredFrame> scored_frames(const PoseTrack& truth, const MetricScale& scale) {
  std::vector<ScoredFrame> frames;
  for (int frame = 0; frame < truth.frame_count(); ++frame) {
    const double trunk_px =
        distance(truth.middle(frame, Joint::kLeftShoulder), truth.middle(frame, Joint::kLeftHip));
    if (trunk_px > 0) {
      frames.push_back({frame, trunk_px,
                        scale.mm_per_px.value_or(scale.trunk_mm.value_or(kMissing) / trunk_px)});
    }
  }
  return frames;
}

/// `label_in` gives the true position of the point called `name` in a frame.
template <typename LabelIn>
std::vector<Miss> misses_of(const Comparison& comparison, std::string_view name, LabelIn label_in) {
  const std::optional<int> point = comparison.found.skeleton().find(name);
  std::vector<Miss> misses;
  for (int pose = 0; pose < std::ssize(comparison.frames); ++pose) {
    const ScoredFrame& frame = comparison.frames[pose];
    const Point label = label_in(frame.index);
    if (!label.present()) {
      continue;
    }
    const Keypoint found = point ? comparison.found.at(frame.index, *point) : Keypoint{};
    const double px = distance(found.position(), label);
    const bool doubted = found.confidence < kMinJointScore;  // Not if it gave no score.
    misses.push_back(found.present()
                         ? Miss{pose, px, px / frame.trunk_px, px * frame.mm_per_px, !doubted}
                         : Miss{pose});
  }
  return misses;
}

std::vector<double> values_of(const std::vector<Miss>& misses, double Miss::* unit) {
  std::vector<double> values(misses.size());
  std::ranges::transform(misses, values.begin(), unit);
  return values;
}

double share_within(const std::vector<double>& errors, double limit) {
  const auto within = std::ranges::count_if(errors, [=](double error) { return error <= limit; });
  return static_cast<double>(within) / errors.size();
}

double share_found(const std::vector<double>& errors) {
  return static_cast<double>(numeric::count_present(errors)) / errors.size();
}

JointError joint_error(std::string_view name, const std::vector<Miss>& misses) {
  const std::vector<double> trunks = values_of(misses, &Miss::trunks);
  return {.name = std::string(name),
          .labelled = static_cast<int>(misses.size()),
          .coverage = share_found(trunks),
          .mean_trunks = numeric::mean(trunks),
          .mean_px = numeric::mean(values_of(misses, &Miss::px)),
          .mean_mm = numeric::mean(values_of(misses, &Miss::mm)),
          .pck = share_within(trunks, kPckThreshold)};
}

/// Unlike `median`, it counts infinite values.
double median_with_infinity(std::vector<double> values) {
  std::ranges::sort(values);
  return values.empty() ? kMissing
                        : (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::vector<SharesWithin> curve_of(const std::vector<Miss>& misses, double Miss::* unit, double end,
                                   int poses) {
  std::vector<double> worst(poses, 0);
  for (const Miss& miss : misses) {
    worst[miss.pose] = std::max(worst[miss.pose], miss.*unit);
  }
  const std::vector<double> errors = values_of(misses, unit);
  std::vector<SharesWithin> curve;
  for (int step = 0; step <= kCurveSteps; ++step) {
    const double limit = end * step / kCurveSteps;
    curve.push_back({limit, share_within(worst, limit), share_within(errors, limit)});
  }
  return curve;
}

std::vector<Miss> misses_at(const Comparison& comparison, Joint joint) {
  return misses_of(comparison, joint_name(joint),
                   [&](int frame) { return comparison.truth.position(frame, joint); });
}

/// Of the points of the head and the neck that are labelled.
std::vector<JointError> errors_off_the_limbs(const Comparison& comparison) {
  std::vector<JointError> errors;
  for (int index = 0; index < kJointCount; ++index) {
    const auto joint = static_cast<Joint>(index);
    const std::vector<Miss> misses = misses_at(comparison, joint);
    if (std::ranges::count(kLimbJoints, joint) == 0 && !misses.empty()) {
      errors.push_back(joint_error(joint_name(joint), misses));
    }
  }
  return errors;
}

Accuracy position_errors(const Comparison& comparison, bool in_mm) {
  const PoseTrack& truth = comparison.truth;
  Accuracy accuracy{.of_parts = has_segments_only(comparison.found.skeleton()),
                    .poses = static_cast<int>(comparison.frames.size())};
  std::vector<Miss> all;
  const auto count = [&](std::string_view name, const std::vector<Miss>& misses) {
    accuracy.by_joint.push_back(joint_error(name, misses));
    all.insert(all.end(), misses.begin(), misses.end());
  };
  if (accuracy.of_parts) {
    for (int part = 0; part < kSegmentCount; ++part) {
      const auto centre = [&](int frame) { return segment_centres(truth, frame)[part]; };
      count(kBodySegments[part], misses_of(comparison, kBodySegments[part], centre));
    }
  } else {
    for (const Joint joint : kLimbJoints) {
      count(joint_name(joint), misses_at(comparison, joint));
    }
    accuracy.by_other_joint = errors_off_the_limbs(comparison);
  }

  accuracy.overall = joint_error("all", all);
  accuracy.median_error = median_with_infinity(values_of(all, &Miss::trunks));
  accuracy.within_trunks = curve_of(all, &Miss::trunks, kCurveEndTrunks, accuracy.poses);
  if (in_mm) {
    accuracy.within_mm = curve_of(all, &Miss::mm, kCurveEndMm, accuracy.poses);
  }
  std::erase_if(all, [](const Miss& miss) { return !miss.confident; });
  accuracy.confident_share = static_cast<double>(all.size()) / accuracy.overall.labelled;
  accuracy.confident_pck = share_within(values_of(all, &Miss::trunks), kPckThreshold);
  return accuracy;
}

/// The angle at `vertex` between the bones to the two others.
struct Corner {
  Joint from;
  Joint vertex;
  Joint to;
};

constexpr std::array<Corner, 6> kCorners = {{
    {Joint::kNeck, Joint::kLeftShoulder, Joint::kLeftElbow},
    {Joint::kNeck, Joint::kRightShoulder, Joint::kRightElbow},
    {Joint::kLeftShoulder, Joint::kLeftElbow, Joint::kLeftWrist},
    {Joint::kRightShoulder, Joint::kRightElbow, Joint::kRightWrist},
    {Joint::kLeftHip, Joint::kLeftKnee, Joint::kLeftAnkle},
    {Joint::kRightHip, Joint::kRightKnee, Joint::kRightAnkle},
}};

bool ever_has_neck(const PoseTrack& track) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (track.position(frame, Joint::kNeck).present()) {
      return true;
    }
  }
  return false;
}

double angle_deg(const PoseTrack& track, int frame, Corner corner, bool from_neck) {
  const Point vertex = track.position(frame, corner.vertex);
  const Point from = corner.from == Joint::kNeck && !from_neck
                         ? track.middle(frame, Joint::kLeftShoulder)
                         : track.position(frame, corner.from);
  const Point a = from - vertex;
  const Point b = track.position(frame, corner.to) - vertex;
  return norm(a) > 0 && norm(b) > 0 ? angle_between_deg(a, b) : kMissing;
}

AngleError angle_error(std::string_view name, const std::vector<double>& errors_deg) {
  return {.name = std::string(name),
          .labelled = static_cast<int>(errors_deg.size()),
          .coverage = share_found(errors_deg),
          .mean_deg = numeric::mean(errors_deg),
          .share_right = share_within(errors_deg, kAngleToleranceDeg)};
}

Accuracy with_angles(Accuracy accuracy, const Comparison& comparison) {
  const bool from_neck = ever_has_neck(comparison.truth) && ever_has_neck(comparison.found);
  std::vector<double> all_deg;
  for (const Corner corner : kCorners) {
    AngleComparison angle;
    std::vector<double> errors_deg;  // NaN where only the true angle is defined.
    for (const ScoredFrame& frame : comparison.frames) {
      angle.true_deg.push_back(angle_deg(comparison.truth, frame.index, corner, from_neck));
      angle.estimated_deg.push_back(angle_deg(comparison.found, frame.index, corner, from_neck));
      if (std::isfinite(angle.true_deg.back())) {
        errors_deg.push_back(std::abs(angle.estimated_deg.back() - angle.true_deg.back()));
      }
    }
    angle.error = angle_error(joint_name(corner.vertex), errors_deg);
    accuracy.angles.push_back(std::move(angle));
    all_deg.insert(all_deg.end(), errors_deg.begin(), errors_deg.end());
  }
  accuracy.all_angles = angle_error("all", all_deg);
  accuracy.angles_from_neck = from_neck;
  return accuracy;
}

PoseTrack as_track(const ImagePoses& images) {
  PoseTrack track = PoseTrack::at_rate(images.skeleton, static_cast<int>(images.poses.size()), 1);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    std::ranges::copy(images.poses[frame].keypoints, track.pose(frame).begin());
  }
  return track;
}

}  // namespace

Accuracy accuracy_of(const PoseTrack& found, const PoseTrack& truth, const MetricScale& scale) {
  const Comparison comparison{found, truth, scored_frames(truth, scale)};
  Accuracy accuracy = position_errors(comparison, scale.mm_per_px || scale.trunk_mm);
  accuracy.poses_skipped = truth.frame_count() - accuracy.poses;
  for (const ScoredFrame& frame : comparison.frames) {
    accuracy.times_s.push_back(found.time_s(frame.index));
  }
  return accuracy.of_parts ? accuracy : with_angles(std::move(accuracy), comparison);
}

Accuracy accuracy_of(const ImagePoses& predictions, const ImagePoses& labels,
                     const MetricScale& scale) {
  return accuracy_of(as_track(predictions), as_track(labels), scale);
}

}  // namespace kinfant::tracking
