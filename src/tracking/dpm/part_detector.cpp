#include "tracking/dpm/part_detector.h"

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "tracking/dpm/infant_tree.h"
#include "tracking/dpm/refine_joints.h"
#include "tracking/network/search.h"
#include "tracking/pose.h"

namespace kinfant::tracking {
namespace {

constexpr double kMaxScoreIfHidden = kMinJointScore / 2;

bool ends_limb(Joint joint) { return std::ranges::count(kLimbs, joint, &Limb::distal) > 0; }

/// The springs put a covered limb somewhere, often with a clear lead, so only its looks can tell.
/// One part in plain view often misses its threshold a little; a limb's outer two together seldom.
std::vector<bool> hidden_parts(const Placement& placement, std::span<const float> thresholds) {
  // In the units of the score, where training puts infants above 1.
  constexpr double kShortfallAlone = 0.1;
  constexpr double kShortfallTogether = 0.05;
  const auto shortfall = [&](int part) {
    return thresholds[placement.parts[part].filter] - placement.parts[part].appearance;
  };
  std::vector<bool> hidden(kInfantPartCount);
  for (int part = 0; part < kInfantPartCount; ++part) {
    hidden[part] = shortfall(part) > kShortfallAlone;
    if (ends_limb(kInfantParts[part].joint)) {
      const int middle = kInfantParts[part].parent;
      const double together = shortfall(part) + shortfall(middle);
      hidden[part] = hidden[part] || together > kShortfallTogether;
      // A hand that is only hard to see says little about an elbow that looks right.
      const bool shares_it = shortfall(middle) > kShortfallTogether / 2;
      hidden[middle] =
          hidden[middle] || together > (shares_it ? kShortfallTogether : kShortfallAlone);
    }
  }
  return hidden;
}

/// For each part of a placed infant, from 0 to 1 on the network's scale. It reaches
/// `kMinJointScore` only if the whole scores like an infant, the part can be seen, and no other
/// place for it is nearly as good. `thresholds` has each filter's occlusion threshold.
std::vector<double> part_confidences(const Placement& placement,
                                     std::span<const float> thresholds) {
  constexpr double kMaxConfidence = 0.85;
  // Under this lead, about one elbow, wrist, knee or ankle in three is astray; at four times it,
  // one in twenty.
  constexpr double kMinLead = 0.025;
  constexpr double kConfidencePerLead = 4;
  // Most parts that fail the occlusion threshold are still in the right place.
  constexpr double kOccludedShare = 0.75;

  // Training puts infants above 1 and backgrounds below -1.
  const double whole = std::clamp(kMinJointScore + placement.score, 0.0, kMaxConfidence);
  const std::vector<bool> hidden = hidden_parts(placement, thresholds);
  std::vector<double> confidences(kInfantPartCount);
  for (int index = 0; index < kInfantPartCount; ++index) {
    const PlacedPart& part = placement.parts[index];
    const double own = kMinJointScore + kConfidencePerLead * (part.lead - kMinLead);
    const double most = hidden[index] ? std::min(whole, kMaxScoreIfHidden) : whole;
    confidences[index] = std::clamp(own * (part.occluded ? kOccludedShare : 1), 0.0, most);
  }
  return confidences;
}

constexpr double kLevelsPerOctave = 5;
constexpr double kPaddingCells = 2;  // Beyond the picture, for a template's centre.

/// Training holds backgrounds to -1. A lead may be that poor, being at the wrong turn and scale.
constexpr float kMinLeadResponse = -1.2;
constexpr float kMinResponse = -1;

double score_of(const PartDetection& detection) { return detection.placement.score; }

/// Every second level of the pyramid, in turns of 45 degrees: near enough for a lead.
std::vector<CellGrid> coarse_grids(cv::Size picture, const SearchOptions& options) {
  constexpr int kTurns = 8;
  constexpr double kMinTrunkPx = 16;
  // The picture's mean side in trunks, for the largest infant that fits and the smallest sought.
  constexpr double kFewestTrunks = 2.4;
  const double most_trunks = options.tiles || options.near ? 10 : 6;
  const double side_px = std::sqrt(picture.area());
  // A very long picture would make a vast grid when turned.
  const double finest_px = std::max(
      {kMinTrunkPx, side_px / most_trunks, (picture.width + picture.height) / (3 * most_trunks)});
  std::vector<CellGrid> grids;
  for (int level = 0;; level += 2) {
    const double trunk_px = side_px / kFewestTrunks / std::exp2(level / kLevelsPerOctave);
    if (trunk_px < finest_px) {
      return grids;
    }
    for (int turn = 0; turn < (options.angle_rad ? 1 : kTurns); ++turn) {
      const double angle_rad = options.angle_rad.value_or(2 * std::numbers::pi * turn / kTurns);
      grids.push_back(CellGrid::around(corners_of(picture), kPaddingCells,
                                       {trunk_px / kCellsPerTrunk, angle_rad}));
    }
  }
}

/// The best of each body, the best first.
std::vector<PartDetection> without_overlaps(std::vector<PartDetection> detections,
                                            std::size_t max_count, std::span<const Pose> ignored) {
  std::ranges::stable_sort(detections, std::greater(), score_of);
  std::vector<PartDetection> kept;
  for (PartDetection& detection : detections) {
    const auto overlaps = [&](const Pose& pose) { return same_body(pose, detection.pose); };
    if (kept.size() < max_count && std::ranges::none_of(ignored, overlaps) &&
        std::ranges::none_of(kept, overlaps, &PartDetection::pose)) {
      kept.push_back(std::move(detection));
    }
  }
  return kept;
}

}  // namespace

std::vector<PartDetection> PartDetector::detect(const video::Picture& picture, const CellGrid& grid,
                                                int max_count) const {
  const TreeScores scores(model_.tree, responses_of(model_.tree, grid.features(picture)));
  std::vector<PartDetection> detections;
  for (Placement& placement : scores.best(max_count, kMinLeadResponse, model_.low_appearance)) {
    const std::vector<double> confidences = part_confidences(placement, model_.low_appearance);
    Pose pose;
    for (int part = 0; part < kInfantPartCount; ++part) {
      pose[kInfantParts[part].joint] =
          keypoint_at(grid.in_picture(placement.parts[part].cell), confidences[part]);
    }
    detections.push_back({grid.axes().mirrored ? swap_sides(pose) : pose, std::move(placement)});
  }
  return detections;
}

std::optional<PartDetection> PartDetector::detect_in(const video::Picture& picture,
                                                     const Crop& crop) const {
  constexpr double kWidthPerHeight = 0.75;
  constexpr double kMaxTrunks = 6;  // No infant is longer, whatever a wrong pose implies.
  std::optional<PartDetection> best;
  for (const int level : {0, -1, 1}) {
    const double cell_px = std::max(crop.trunk_px, crop.height / kMaxTrunks) *
                           std::exp2(level / kLevelsPerOctave) / kCellsPerTrunk;
    // A crop leaves room for the outline, where the grid needs only the joints.
    const double height = crop.height / cell_px - kTemplateCells;
    const cv::Size places(cvCeil(std::max(kWidthPerHeight * height, 3 * kCellsPerTrunk)),
                          cvCeil(std::max(height, 3 * kCellsPerTrunk)));
    const CellGrid grid(crop.centre, places, {cell_px, crop.angle_rad, crop.mirrored});
    for (PartDetection& found : detect(picture, grid, 1)) {
      if (!best || score_of(found) > score_of(*best)) {
        best = std::move(found);
      }
    }
    if (level == 0 && best && score_of(*best) >= model_.low_score) {
      break;
    }
  }
  return best;
}

Pose PartDetector::refined(const video::Picture& picture, const PartDetection& detection) const {
  Pose pose = refine_joints(picture, detection.pose, model_.refinement);
  if (!model_.locates_head) {
    pose[Joint::kHead] = {};
  }
  return pose;
}

Pose PartDetector::estimate(const video::Picture& picture, const Crop& crop) const {
  const std::optional<PartDetection> found = detect_in(picture, crop);
  return found ? refined(picture, *found) : Pose{};
}

// A part that can be seen scores low if another place is nearly as good. The solver settles that by
// the frames around it, so in a video it counts for more than in one picture.
Look PartDetector::look(const video::Picture& picture, const Crop& crop) const {
  constexpr double kMaxGain = 0.2;
  Look seen = Estimator::look(picture, crop);
  for (Peak& peak : seen.peaks) {
    peak.score += std::clamp(peak.score - kMaxScoreIfHidden, 0.0, kMaxGain);
  }
  return seen;
}

/// Moves the window onto the body for as long as that raises the score.
PartDetection PartDetector::confirm(const video::Picture& picture, PartDetection lead,
                                    std::optional<double> angle_rad) const {
  constexpr int kMaxMoves = 3;
  for (int move = 0; move < kMaxMoves; ++move) {
    Crop crop = crop_around(refined(picture, lead));
    crop.angle_rad = angle_rad.value_or(crop.angle_rad);
    std::optional<PartDetection> next = detect_in(picture, crop);
    if (!next || score_of(*next) <= score_of(lead)) {
      break;
    }
    lead = std::move(*next);
  }
  return lead;
}

std::vector<Sighting> PartDetector::search(const video::Picture& picture,
                                           const SearchOptions& options,
                                           system::WorkerPool& pool) const {
  constexpr int kLeadsPerGrid = 3;
  constexpr std::size_t kMaxBodies = 3;
  const std::vector<CellGrid> grids = coarse_grids(picture.size(), options);
  std::vector<PartDetection> leads;
  for (auto& found : pool.map(static_cast<int>(grids.size()),
                              [&](int i) { return detect(picture, grids[i], kLeadsPerGrid); })) {
    std::ranges::move(found, std::back_inserter(leads));
  }
  for (const Crop& hint : options.hints) {
    if (std::optional<PartDetection> found = detect_in(picture, hint)) {
      leads.push_back(std::move(*found));
    }
  }
  // The second best view of the best body may be the one that has it the right way round.
  std::ranges::stable_sort(leads, std::greater(), score_of);
  std::vector<PartDetection> chosen = without_overlaps(leads, kMaxBodies, options.ignored);
  if (leads.size() > 1) {
    chosen.push_back(leads[1]);
  }
  chosen = pool.map(static_cast<int>(chosen.size()),
                    [&](int i) { return confirm(picture, chosen[i], options.angle_rad); });

  std::vector<Sighting> sightings;
  for (const PartDetection& body : without_overlaps(chosen, kMaxBodies, options.ignored)) {
    if (score_of(body) > kMinResponse) {
      const Pose pose = refined(picture, body);
      sightings.push_back({pose, crop_around(pose), body_score(pose)});
    }
  }
  return sightings;
}

// The filters know turns of 15 degrees, and the infant needs most of that. So a variant is only
// mirrored and shifted within a cell, which lets the solver average the grid away.
Crop PartDetector::variant(const Crop& crop, int index, bool /*hard*/) const {
  constexpr int kShifts = 5;
  Crop varied = Estimator::variant(crop, index, false);
  varied.centre = crop.centre + rotate({0.4 * crop.trunk_px / kCellsPerTrunk, 0},
                                       2 * std::numbers::pi * (index % kShifts) / kShifts);
  return varied;
}

Skeleton PartDetector::skeleton() const {
  std::vector<std::string> names;
  names.reserve(kInfantPartCount);
  for (const Joint joint : kLimbJoints) {
    names.emplace_back(joint_name(joint));
  }
  names.emplace_back(joint_name(Joint::kNeck));
  if (model_.locates_head) {
    names.emplace_back(joint_name(Joint::kHead));
  }
  return Skeleton(std::move(names));
}

}  // namespace kinfant::tracking
