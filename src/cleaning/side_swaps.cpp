#include "cleaning/side_swaps.h"

#include <algorithm>

#include "cleaning/trunk.h"

namespace kinfant::cleaning {
namespace {

using enum Joint;

constexpr double kMaxRepairedS = 2;
constexpr double kMinSwapJump = 0.25;  // Trunk lengths, of the line between the two joints.

// Elbows or knees this far on the wrong sides of each other are beyond an infant's reach.
constexpr double kMaxCrossing = 0.3;

// The line from a right joint to its left one, in trunk lengths. An exchange reverses it.
struct Sighting {
  int frame = 0;
  double time_s = 0;
  Point line;
};

std::vector<Sighting> sightings_of(const PoseTrack& track, Joint left,
                                   std::span<const double> trunk_lengths) {
  const Joint right = opposite(left);
  std::vector<Sighting> sightings;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    const Point line =
        (track.position(frame, left) - track.position(frame, right)) / trunk_lengths[frame];
    if (line.present()) {
      sightings.push_back({frame, track.time_s(frame), line});
    }
  }
  return sightings;
}

// Whether the joints trade places between sighting `i - 1` and `i`. Joints that really pass each
// other do so at much the same speed as just before and after.
bool trades_places(std::span<const Sighting> sightings, int i) {
  constexpr double kMaxStepS = 0.35;
  constexpr double kMinContrast = 2;
  const auto step_s = [&](int k) { return sightings[k].time_s - sightings[k - 1].time_s; };
  const auto kept = [&](int k) { return distance(sightings[k].line, sightings[k - 1].line); };
  const auto traded = [&](int k) { return norm(sightings[k].line + sightings[k - 1].line); };
  if (step_s(i) > kMaxStepS || kept(i) < kMinSwapJump || kept(i) < kMinContrast * traded(i)) {
    return false;
  }
  return std::ranges::all_of(std::array{i - 1, i + 1}, [&](int k) {
    return k < 1 || k >= std::ssize(sightings) ||
           kept(i) > kMinContrast * std::min(kept(k), traded(k)) * step_s(i) / step_s(k);
  });
}

// Of sightings, not frames.
struct Exchanges {
  std::vector<numeric::Run> undone;  // From an exchange to the one that undoes it.
  std::vector<int> unpaired;         // The first sighting after each other exchange.
};

// Exchanges in quick succession form a burst. With an even number, the sides end as they began.
// With an odd number one was missed, and the shorter stretches are taken to be the wrong ones.
Exchanges find_exchanges(std::span<const Sighting> sightings) {
  std::vector<int> edges;
  for (int i = 1; i < std::ssize(sightings); ++i) {
    if (trades_places(sightings, i)) {
      edges.push_back(i);
    }
  }
  const auto lasts_s = [&](std::size_t e) {
    return sightings[edges[e + 1]].time_s - sightings[edges[e]].time_s;
  };
  Exchanges exchanges;
  for (std::size_t first = 0; first < edges.size();) {
    std::size_t end = first + 1;
    while (end < edges.size() && lasts_s(end - 1) <= kMaxRepairedS) {
      ++end;
    }
    const bool even = (end - first) % 2 == 0;
    for (std::size_t e = first; e < end; ++e) {
      if (e + 1 < end && (even || e + 2 == end || lasts_s(e) <= lasts_s(e + 1))) {
        exchanges.undone.push_back({edges[e], edges[e + 1]});
        ++e;
      } else {
        exchanges.unpaired.push_back(edges[e]);
      }
    }
    first = end;
  }
  return exchanges;
}

// Sightings in which a pair lies the other way round from the pair that it hangs from, if an
// unpaired exchange begins or ends them or they are crossed further than `max_crossing`.
std::vector<numeric::Run> wrongly_crossed(std::span<const Sighting> sightings,
                                          std::span<const int> unpaired, const PoseTrack& track,
                                          Joint left_root, double max_crossing) {
  const Joint right_root = opposite(left_root);
  std::vector<double> alignment;
  for (const Sighting& sighting : sightings) {
    const Point roots =
        track.position(sighting.frame, left_root) - track.position(sighting.frame, right_root);
    alignment.push_back(dot(sighting.line, roots) / norm(roots));
  }
  std::vector<numeric::Run> runs = numeric::runs_where(static_cast<int>(alignment.size()),
                                                       [&](int i) { return alignment[i] < 0; });
  std::erase_if(runs, [&](numeric::Run run) {
    return !std::ranges::binary_search(unpaired, run.begin) &&
           !std::ranges::binary_search(unpaired, run.end) &&
           std::ranges::min(run.of<double>(alignment)) > -max_crossing;
  });
  return runs;
}

struct Pair {
  Joint left;
  std::optional<Joint> left_root;  // The trunk joint that its limb hangs from, if any.
  double max_crossing = std::numeric_limits<double>::infinity();
};

constexpr std::array<Pair, 8> kPairs = {{{kLeftEye},
                                         {kLeftEar},
                                         {kLeftShoulder},
                                         {kLeftHip},
                                         {kLeftElbow, kLeftShoulder, kMaxCrossing},
                                         {kLeftKnee, kLeftHip, kMaxCrossing},
                                         {kLeftWrist, kLeftShoulder},
                                         {kLeftAnkle, kLeftHip}}};

}  // namespace

Mended repair_side_swaps(PoseTrack track) {
  const std::vector<double> trunk_lengths = local_trunk_lengths(track);
  const double step_s = track.median_step_s();
  std::vector<Incident> incidents;
  for (const Pair& pair : kPairs) {
    const Joint right = opposite(pair.left);
    std::vector<Sighting> sightings = sightings_of(track, pair.left, trunk_lengths);
    const auto mend = [&](numeric::Run run, const auto& change) {
      const numeric::Run frames{sightings[run.begin].frame, sightings[run.end - 1].frame + 1};
      for (int frame = frames.begin; frame < frames.end; ++frame) {
        change(track.at(frame, pair.left), track.at(frame, right));
      }
      if (std::ranges::count(kLimbJoints, right) > 0) {  // The face enters no measure.
        incidents.push_back({Fault::kSwapped, stretch_of(frames, track.times_s(), step_s),
                             joint_set({pair.left, right})});
      }
    };

    const Exchanges exchanges = find_exchanges(sightings);
    for (const numeric::Run run : exchanges.undone) {
      mend(run, [](Keypoint& a, Keypoint& b) { std::swap(a, b); });
    }
    if (pair.left_root) {
      sightings = sightings_of(track, pair.left, trunk_lengths);
      for (const numeric::Run run : wrongly_crossed(sightings, exchanges.unpaired, track,
                                                    *pair.left_root, pair.max_crossing)) {
        mend(run, [](Keypoint& a, Keypoint& b) { a = b = {}; });
      }
    }
  }
  return {std::move(track), std::move(incidents)};
}

}  // namespace kinfant::cleaning
