#include "formats/poses/choose_skeleton.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/error.h"
#include "formats/poses/anatomy.h"
#include "formats/poses/joint_names.h"
#include "formats/poses/link_people.h"
#include "formats/poses/pose_input.h"

namespace kinfant::formats {
namespace {

/// The usual skeleton stands unless its points are hardly more like a body than by chance. Another
/// has to fit well, and twenty times as well as its rivals. These are in `AnatomyFit`'s units.
constexpr double kLeastUsualFit = 0.1;
constexpr double kLeastOtherFit = 0.7;
constexpr double kClearLead = 3;

/// The indices of the points, in the order of their numbers, if names such as "kp0", "kp1" and so
/// on make up the skeleton. A box or a centre may stand beside them.
std::vector<int> numbered_points(const std::vector<std::string>& names) {
  constexpr std::size_t kMostOthers = 3;
  std::map<std::string, std::map<double, int>> by_prefix;
  for (int index = 0; index < std::ssize(names); ++index) {
    if (const NumberedName name = split_number(names[index]); name.number) {
      by_prefix[name.prefix][*name.number] = index;
    }
  }
  for (const auto& [prefix, by_number] : by_prefix) {
    const double span = by_number.rbegin()->first - by_number.begin()->first + 1;
    const std::size_t others = names.size() - by_number.size();
    if (others <= kMostOthers && others < by_number.size() &&
        span == static_cast<double>(by_number.size())) {
      std::vector<int> indices;
      for (const auto& [number, index] : by_number) {
        indices.push_back(index);
      }
      return indices;
    }
  }
  return {};
}

std::vector<std::string> renamed(std::vector<std::string> names, const std::vector<int>& points,
                                 const NumberedSkeleton& skeleton) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    names[points[i]] = skeleton.points[i];
  }
  return names;
}

struct Candidate {
  const NumberedSkeleton* skeleton;
  Skeleton joints;
  AnatomyFit fit;
};

/// Whether any pose shows as many limb joints as a usable frame needs.
bool could_be_measured(const Detections& detections, const Skeleton& skeleton) {
  constexpr int kLeastJoints = 7;
  for (int entry = 0; entry < std::ssize(detections.entries()); ++entry) {
    const auto seen = [&](Joint joint) {
      return skeleton.has(joint) && is_reliable(detections.pose(entry)[skeleton.index(joint)]);
    };
    if (std::ranges::count_if(kLimbJoints, seen) >= kLeastJoints) {
      return true;
    }
  }
  return false;
}

/// The skeletons of so many points, the best fit first.
std::vector<Candidate> candidates_for(const Detections& detections, const std::vector<int>& points,
                                      std::optional<Point> picture_size) {
  std::vector<Candidate> candidates;
  for (const NumberedSkeleton& numbered : numbered_skeletons()) {
    if (numbered.points.size() == points.size()) {
      const Skeleton skeleton =
          match_joints(renamed(detections.point_names(), points, numbered), {}, detections.name())
              .skeleton;
      candidates.push_back({&numbered, skeleton,
                            better_fit(fit_in_picture(detections, skeleton, picture_size),
                                       fit_in_space(detections, skeleton))});
    }
  }
  std::ranges::stable_sort(candidates, std::greater(),
                           [](const Candidate& candidate) { return candidate.fit.evidence; });
  return candidates;
}

[[noreturn]] void refuse(const Detections& detections, const std::vector<Candidate>& candidates) {
  std::vector<std::string_view> names;
  names.reserve(candidates.size());
  for (const Candidate& candidate : candidates) {
    names.push_back(candidate.skeleton->name);
  }
  throw input_error(
      "{}: its {} points have no names, and do not clearly form a body in any order that Kinfant "
      "knows. Name their order with `skeleton` {}. For another order, give `skeleton` {} and name "
      "each joint, as in `joint_names` left_wrist=point_9.",
      detections.name(), detections.point_names().size(), fmt::join(names, " or "), kNoSkeleton);
}

const NumberedSkeleton* by_anatomy(const Detections& detections, const std::vector<int>& points,
                                   std::optional<Point> picture_size) {
  const std::vector<Candidate> candidates = candidates_for(detections, points, picture_size);
  if (candidates.empty()) {
    return nullptr;
  }
  const Candidate& best = candidates.front();
  const double rival = candidates.size() > 1 ? candidates[1].fit.evidence : 0;
  if (best.fit.per_distance >= kLeastOtherFit && best.fit.evidence >= rival + kClearLead) {
    return best.skeleton;
  }
  const auto usual = std::ranges::find_if(candidates, [&](const Candidate& candidate) {
    return detections.usual_skeleton.empty()
               ? candidate.skeleton->usual
               : candidate.skeleton->name == detections.usual_skeleton;
  });
  if (usual == candidates.end()) {
    return nullptr;
  }
  if (usual->fit.is_known() ? usual->fit.per_distance >= kLeastUsualFit &&
                                  best.fit.evidence < usual->fit.evidence + kClearLead
                            : !could_be_measured(detections, usual->joints)) {
    return usual->skeleton;
  }
  if (detections.has_no_names()) {
    refuse(detections, candidates);
  }
  return nullptr;
}

bool uses_numbers(const PoseReadOptions& options, const std::vector<std::string>& names,
                  const std::vector<int>& points) {
  return std::ranges::any_of(options.joint_names, [&](const auto& chosen) {
    return std::ranges::any_of(
        points, [&](int index) { return column_key(names[index]) == column_key(chosen.first); });
  });
}

}  // namespace

const NumberedSkeleton* name_numbered_points(Detections& detections,
                                             const PoseReadOptions& options) {
  if (options.skeleton == kNoSkeleton) {
    return nullptr;
  }
  const NumberedSkeleton* chosen =
      options.skeleton.empty() ? nullptr : &skeleton_named(options.skeleton);
  const std::vector<int> points = numbered_points(detections.point_names());
  if (points.empty() || uses_numbers(options, detections.point_names(), points)) {
    return nullptr;
  }
  if (chosen == nullptr) {
    chosen = by_anatomy(detections, points, options.picture_size);
  } else if (chosen->points.size() != points.size()) {
    throw input_error("{}: has {} points, and `skeleton` {} has {}.", detections.name(),
                      points.size(), chosen->name, chosen->points.size());
  }
  if (chosen != nullptr) {
    detections.set_point_names(renamed(detections.point_names(), points, *chosen));
  }
  return chosen;
}

}  // namespace kinfant::formats
