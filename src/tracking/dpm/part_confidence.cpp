#include "tracking/dpm/part_confidence.h"

#include <algorithm>

#include "tracking/dpm/infant_tree.h"
#include "tracking/pose.h"

namespace kinfant::tracking {
namespace {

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

}  // namespace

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

}  // namespace kinfant::tracking
