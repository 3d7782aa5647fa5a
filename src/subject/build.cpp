#include "subject/build.h"

#include <algorithm>
#include <vector>

#include "numeric/filter.h"
#include "numeric/statistics.h"

namespace kinfant::subject {
namespace {

using enum Joint;

/// A length along some joints, in trunks, as Kinfant's network sees it on infants and on adults.
struct Trait {
  std::vector<Joint> path;
  double infant;
  double adult;
  double weight;
};

const std::vector<Trait> kTraits = {
    {{kNeck, kHead}, 0.66, 0.43, 2},
    {{kLeftHip, kRightHip}, 0.44, 0.29, 1.5},
    {{kLeftHip, kLeftKnee, kLeftAnkle}, 1.1, 1.45, 0.5},
    {{kRightHip, kRightKnee, kRightAnkle}, 1.1, 1.45, 0.5},
    {{kLeftHip, kLeftKnee}, 0.52, 0.73, 0.5},
    {{kRightHip, kRightKnee}, 0.52, 0.73, 0.5},
    // Counts for little, since a blurred or turned face looks narrow.
    {{kLeftEar, kRightEar}, 0.55, 0.26, 0.7},
};

// No one trait may decide: an infant on its side has narrow hips too.
constexpr double kMinWeight = 2.1;

/// A distance between joints, and roughly what it is in an infant, in trunks.
struct Span {
  Joint from;
  Joint to;
  double infant;
};

constexpr std::array kSpans = {
    Span{kLeftShoulder, kLeftHip, 1},  Span{kLeftHip, kLeftKnee, 0.55},
    Span{kLeftKnee, kLeftAnkle, 0.55}, Span{kLeftShoulder, kRightShoulder, 0.7},
    Span{kLeftHip, kRightHip, 0.45},   Span{kLeftShoulder, kLeftElbow, 0.5},
    Span{kLeftElbow, kLeftWrist, 0.45}};

double length_in_trunks(const Pose& pose, const Trait& trait, double min_score) {
  if (std::ranges::any_of(trait.path,
                          [&](Joint joint) { return pose[joint].confidence < min_score; })) {
    return kMissing;
  }
  double length = 0;
  for (std::size_t i = 1; i < trait.path.size(); ++i) {
    length += distance(pose[trait.path[i - 1]].position(), pose[trait.path[i]].position());
  }
  return length / spine_of(pose).length();
}

}  // namespace

double build_of(std::span<const Pose> poses, double min_score) {
  double sum = 0;
  double weight = 0;
  std::vector<double> lengths(poses.size());
  for (const Trait& trait : kTraits) {
    std::ranges::transform(poses, lengths.begin(), [&](const Pose& pose) {
      return length_in_trunks(pose, trait, min_score);
    });
    const double growth = (numeric::median(lengths) - trait.infant) / (trait.adult - trait.infant);
    if (std::isfinite(growth)) {
      sum += trait.weight * std::clamp(growth, -0.5, 1.5);
      weight += trait.weight;
    }
  }
  return weight >= kMinWeight ? sum / weight : kMissing;
}

// An adult's legs are about five times as long as the head is wide; in SyRIP no infant's reach 3.7
// times. Perspective can lengthen legs or shrink a head, so both must be out of proportion.
std::vector<bool> unmistakably_adult(const PoseTrack& track, std::span<const double> trunks_px) {
  constexpr double kMaxFace = 0.4;
  constexpr double kMinLeg = 1.35;
  constexpr double kMinLegInFaces = 4;
  constexpr double kReachS = 5;
  std::vector<double> faces;
  std::vector<double> legs;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    const auto span = [&](Joint a, Joint b) {
      return distance(track.position(frame, a), track.position(frame, b)) / trunks_px[frame];
    };
    const double ears = span(kLeftEar, kRightEar);
    const double profile = std::fmax(span(kNose, kLeftEar), span(kNose, kRightEar));
    faces.push_back(profile > ears ? profile : ears);
    legs.push_back(std::fmin(span(kLeftHip, kLeftKnee) + span(kLeftKnee, kLeftAnkle),
                             span(kRightHip, kRightKnee) + span(kRightKnee, kRightAnkle)));
  }
  faces = numeric::moving_median(track.times_s(), faces, kReachS);
  legs = numeric::moving_median(track.times_s(), legs, kReachS);
  std::vector<bool> adult(faces.size());
  std::transform(faces.begin(), faces.end(), legs.begin(), adult.begin(),
                 [](double face, double leg) {
                   return face < kMaxFace && leg > kMinLeg && leg > kMinLegInFaces * face;
                 });
  return adult;
}

double reach_of(std::span<const Pose> poses) {
  const auto range = [](const std::vector<double>& values) {
    return numeric::quantile(values, 0.98) - numeric::quantile(values, 0.02);
  };
  double reach = kMissing;
  for (const Limb& limb : kLimbs) {
    std::vector<double> along;
    std::vector<double> across;
    for (const Pose& pose : poses) {
      const Spine spine = spine_of(pose);
      const Point offset = pose[limb.distal].position() - spine.centre();
      along.push_back(dot(offset, spine.up()) / dot(spine.up(), spine.up()));
      across.push_back(cross(offset, spine.up()) / dot(spine.up(), spine.up()));
    }
    reach = std::fmax(reach, std::hypot(range(along), range(across)));
  }
  return reach;
}

double trunk_by_bones_px(const Pose& pose) {
  const auto length = [&](Joint a, Joint b) {
    return distance(pose[a].position(), pose[b].position());
  };
  std::array<double, kSpans.size()> sizes{};
  std::ranges::transform(kSpans, sizes.begin(), [&](const Span& span) {
    // The longer side is the less foreshortened.
    return std::fmax(length(span.from, span.to), length(opposite(span.from), opposite(span.to))) /
           span.infant;
  });
  return numeric::median(sizes);
}

}  // namespace kinfant::subject
