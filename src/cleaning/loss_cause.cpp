#include "cleaning/loss_cause.h"

#include <algorithm>
#include <map>

#include "cleaning/sightings.h"
#include "cleaning/trunk.h"
#include "numeric/statistics.h"

// Lengths are in trunk lengths, unless their names say otherwise.

namespace kinfant::cleaning {
namespace {

using enum Joint;

constexpr double kSpeedOverS = 0.2;

// From the shoulders to the hips, in pixels. Without the hips it follows from the shoulders' width.
Point down_the_trunk(const PoseTrack& track, int frame) {
  constexpr double kLengthInShoulders = 1.4;
  const Trunk trunk = trunk_in(track, frame);
  return trunk.axis.present() ? -1 * trunk.axis
                              : kLengthInShoulders * rotate(trunk.shoulders, to_radians(90));
}

double typical_trunk_px(const PoseTrack& track) {
  std::vector<double> lengths(track.frame_count());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    lengths[frame] = norm(down_the_trunk(track, frame));
  }
  return numeric::median(lengths);
}

// Where the joint is, or would be if the unseen part of its limb were stretched out.
Point furthest_place(const PoseTrack& track, int frame, Joint joint) {
  constexpr double kUpperBone = 0.45;
  const auto has_it = [joint](const Limb& limb) {
    return joint == limb.proximal || joint == limb.middle || joint == limb.distal;
  };
  const Limb& limb = *std::ranges::find_if(kLimbs, has_it);
  const auto seen_or = [&](Joint j, Point guess) {
    return track.position(frame, j).present() ? track.position(frame, j) : guess;
  };
  const bool left = limb.name.starts_with("left");
  const bool leg = limb.name.ends_with("leg");
  const Point down = down_the_trunk(track, frame);
  const Point proximal = seen_or(
      limb.proximal, leg ? track.position(frame, left ? kLeftShoulder : kRightShoulder) + down
                         : track.position(frame, left ? kLeftHip : kRightHip) - down);
  const Point outward = leg ? down : rotate(down, to_radians(left ? -90 : 90));
  const Point middle = seen_or(limb.middle, proximal + kUpperBone * outward);
  if (joint == limb.distal) {
    return seen_or(joint, 2 * middle - proximal);
  }
  return joint == limb.middle ? middle : proximal;
}

// What two thirds of the votes are for, or else the enumeration's first value.
template <typename Choice>
Choice clear_majority(const std::map<Choice, int>& votes) {
  int total = 0;
  for (const auto& [choice, count] : votes) {
    total += count;
  }
  for (const auto& [choice, count] : votes) {
    if (3 * count >= 2 * total) {
      return choice;
    }
  }
  return Choice{};
}

}  // namespace

LossCauses::LossCauses(PoseTrack seen, std::optional<Point> picture_size)
    : seen_(std::move(seen)),
      picture_size_(picture_size.value_or(Point{})),
      trunk_px_(typical_trunk_px(seen_)) {}

// How far inside the picture's nearest edge; negative outside it.
double LossCauses::inset(Point pixel) const {
  const Point rest = picture_size_ - pixel;
  return rest.present() ? std::min({pixel.x, pixel.y, rest.x, rest.y}) / trunk_px_ : kMissing;
}

// From `frame` in the direction `away`, 1 or -1, for as long as the joint is seen.
double LossCauses::speed_beside(Joint joint, int frame, int away) const {
  const auto shows = [&](int f) {
    return f >= 0 && f < seen_.frame_count() && seen_.position(f, joint).present();
  };
  if (!shows(frame)) {
    return kMissing;
  }
  const auto apart_s = [&](int f) { return std::abs(seen_.time_s(f) - seen_.time_s(frame)); };
  int other = frame;
  while (apart_s(other) < kSpeedOverS && shows(other + away)) {
    other += away;
  }
  return distance(seen_.position(frame, joint), seen_.position(other, joint)) /
         (trunk_px_ * apart_s(other));
}

LossPlace LossCauses::place_of(Joint joint, numeric::Run gap) const {
  constexpr double kNear = 0.15;  // A tracker lets go of a joint a little before the edge.
  constexpr double kFar = 0.25;
  constexpr double kUnseenS = 0.1;
  std::vector<double> ends;
  for (const auto& [frame, away] : {std::pair{gap.begin - 1, -1}, std::pair{gap.end, 1}}) {
    if (frame >= 0 && frame < seen_.frame_count()) {
      const double further = std::fmax(kUnseenS * speed_beside(joint, frame, away), 0.0);
      ends.push_back(inset(seen_.position(frame, joint)) - std::min(further, kNear));
    }
  }
  std::vector<double> insets;
  for (int frame = gap.begin; frame < gap.end; ++frame) {
    insets.push_back(inset(furthest_place(seen_, frame, joint)));
  }
  const double nearest = numeric::quantile(ends, 0);
  const double stretched = numeric::median(insets);
  if (nearest < kNear || (std::isnan(nearest) && stretched < 0)) {
    return LossPlace::kAtEdge;
  }
  // A joint that came back well inside the picture has not left it; one that did not may have.
  const bool inside = std::isnan(nearest) ? stretched > kFar
                                          : nearest > kFar && (ends.size() == 2 || stretched >= 0);
  return inside ? LossPlace::kInPicture : LossPlace::kUnknown;
}

LossPace LossCauses::pace_of(Joint joint, numeric::Run gap) const {
  constexpr double kBrisk = 0.5;  // Per second.
  constexpr double kResting = 0.15;
  const double speed = speed_beside(joint, gap.begin - 1, -1);
  if (speed > kBrisk) {
    return LossPace::kMoving;
  }
  return speed < kResting ? LossPace::kAtRest : LossPace::kUnknown;
}

LossCause LossCauses::of(JointSet joints, Stretch stretch) const {
  const numeric::Run frames = frames_of(stretch, seen_.times_s());
  std::map<LossPlace, int> places;
  std::map<LossPace, int> paces;
  for (const Joint joint : kLimbJoints) {
    if (!joints[static_cast<int>(joint)]) {
      continue;
    }
    const auto missing = [&](int frame) { return !seen_.position(frame, joint).present(); };
    for (const numeric::Run gap : numeric::runs_where(seen_.frame_count(), missing)) {
      int count = 0;
      for (int f = std::max(gap.begin, frames.begin); f < std::min(gap.end, frames.end); ++f) {
        count += infant_seen(seen_, f) ? 1 : 0;
      }
      if (count > 0) {
        places[place_of(joint, gap)] += count;
        paces[pace_of(joint, gap)] += count;
      }
    }
  }
  return {clear_majority(places), clear_majority(paces)};
}

}  // namespace kinfant::cleaning
