#include "evaluation/overlaps.h"

#include <gmock/gmock.h>

#include <fmt/format.h>

#include "core/body_segments.h"
#include "formats/read_pose_file.h"
#include "simulation/true_poses.h"
#include "support/files.h"
#include "support/puppet.h"

namespace kinfant::evaluation {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

using Pairs = std::vector<std::pair<int, int>>;

PoseTrack moving(int seed, double seconds = 25, double rate_hz = 30,
                 Movement movement = Movement::kFidgetyAbsent, double effect = 1) {
  return simulation::true_poses(simulation::make_infant(seed, movement, effect),
                                {.trunk_px = kPuppetTrunkPx}, static_cast<int>(seconds * rate_hz),
                                rate_hz);
}

/// `count` frames from `first` on, as a file of their own that claims this rate.
PoseTrack cut(const PoseTrack& track, int first, int count, double rate_hz = 30) {
  PoseTrack part = PoseTrack::at_rate(track.skeleton(), count, rate_hz);
  for (int frame = 0; frame < count; ++frame) {
    std::ranges::copy(track.pose(first + frame), part.pose(frame).begin());
  }
  return part;
}

PoseTrack flipped(const PoseTrack& track) {
  return warped(track, kAlways, [](Point p, double) { return Point{640 - p.x, p.y}; });
}

PoseTrack with_sides_exchanged(const PoseTrack& track) {
  PoseTrack exchanged = track;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (int i = 0; i < track.skeleton().size(); ++i) {
      exchanged.at(frame, i) = track.at(frame, track.skeleton().opposite(i));
    }
  }
  return exchanged;
}

PoseTrack as_segments(const PoseTrack& track) {
  PoseTrack parts(segments_skeleton(), track.times_s());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    std::ranges::transform(segment_centres(track, frame), parts.pose(frame).begin(),
                           [](Point p) { return keypoint_at(p, 1); });
  }
  return parts;
}

/// Each track is another infant's, unless `infants` say otherwise.
std::vector<PoseOverlap> overlaps_in(const std::vector<PoseTrack>& tracks,
                                     const std::vector<int>& infants = {}, int threads = 1) {
  std::vector<std::vector<MovementTrace>> traces(tracks.size());
  std::vector<TracedRecording> recordings;
  for (int i = 0; i < std::ssize(tracks); ++i) {
    traces[i] = movement_traces(tracks[i]);
    recordings.push_back({infants.empty() ? i : infants[i], traces[i]});
  }
  return find_overlaps(recordings, threads, {});
}

Pairs pairs_of(const std::vector<PoseOverlap>& overlaps) {
  Pairs pairs;
  for (const PoseOverlap& overlap : overlaps) {
    pairs.emplace_back(overlap.first, overlap.second);
  }
  return pairs;
}

TEST(Overlaps, AreFoundHoweverTheCopyWasMade) {
  const PoseTrack original = moving(1);
  const PoseTrack later = cut(original, 31, 700);
  const auto elsewhere = [](Point p, double) { return rotate(0.4 * p, 2) + Point{900, 50}; };
  const auto squeezed = [](Point p, double) { return Point{p.x, 0.75 * p.y}; };
  const PoseTrack tracked_again = without_infant(
      without(with_noise(later, 0.05, 0.3, 7), {Joint::kLeftWrist}, {2, 12}), {6, 7});
  const std::map<std::string, PoseTrack> copies = {
      {"trimmed", later},
      {"five seconds", cut(original, 302, 150)},
      {"turned, scaled and shifted", warped(later, kAlways, elsewhere)},
      {"another aspect ratio", warped(later, kAlways, squeezed)},
      {"mirrored", with_sides_exchanged(flipped(later))},
      {"flipped numbers", flipped(later)},
      {"sides exchanged", with_sides_exchanged(later)},
      {"10 frames a second", moving(1, 20, 10)},
      {"25 frames a second", moving(1, 20, 25)},
      {"60 frames a second", moving(1, 20, 60)},
      {"the same frames, said to be 25 a second", cut(original, 31, 700, 25)},
      {"the same frames, said to be 60 a second", cut(original, 31, 700, 60)},
      {"tracked again", tracked_again},
      {"all at once",
       warped(with_sides_exchanged(flipped(with_noise(moving(1, 15, 24), 0.04, 0.3))), kAlways,
              elsewhere)}};
  std::vector<PoseTrack> tracks = {moving(2), with_noise(original, 0.01), moving(3), moving(4)};
  for (const auto& [name, copy] : copies) {
    tracks.back() = copy;
    EXPECT_THAT(pairs_of(overlaps_in(tracks)), ElementsAre(Pair(1, 3))) << name;
  }
}

TEST(Overlaps, GiveTheSameMomentInBothWhateverTheThreads) {
  const PoseTrack whole = moving(5, 70);
  const std::vector tracks = {cut(whole, 0, 1200), cut(whole, 900, 1200)};

  const std::vector<PoseOverlap> found = overlaps_in(tracks);

  ASSERT_THAT(pairs_of(found), ElementsAre(Pair(0, 1)));
  EXPECT_NEAR(found[0].first_s - found[0].second_s, 30, 0.15);
  EXPECT_NEAR(found[0].first_s, 35, 5);
  EXPECT_EQ(overlaps_in(tracks, {}, 3).at(0).evidence, found[0].evidence);
}

TEST(Overlaps, AreNotWithinOneInfantNorBetweenTwoHalves) {
  const PoseTrack whole = moving(6, 40);
  EXPECT_THAT(overlaps_in({whole, cut(whole, 30, 900)}, {4, 4}), IsEmpty());
  EXPECT_THAT(overlaps_in({cut(whole, 0, 600), cut(whole, 600, 600)}), IsEmpty());
}

TEST(Overlaps, AreFoundInSixBodyParts) {
  const PoseTrack copy = with_sides_exchanged(flipped(with_noise(cut(moving(7), 31, 600), 0.02)));
  EXPECT_THAT(
      pairs_of(overlaps_in({as_segments(moving(7)), as_segments(moving(8)), as_segments(copy)})),
      ElementsAre(Pair(0, 2)));
}

TEST(Overlaps, AreNotBetweenInfantsWhoseLimbsRepeatOneStrokeButInTheirCopies) {
  std::vector<PoseTrack> tracks;
  for (int seed = 0; seed < 60; ++seed) {
    const auto movement =
        seed % 2 == 0 ? Movement::kCrampedSynchronised : Movement::kPoorRepertoire;
    tracks.push_back(moving(seed, 20, 15, movement, simulation::kMaxEffect));
  }
  EXPECT_THAT(overlaps_in(tracks), IsEmpty());

  tracks.push_back(with_noise(cut(tracks[0], 16, 280, 15), 0.01));
  EXPECT_THAT(pairs_of(overlaps_in(tracks)), ElementsAre(Pair(0, 60)));
}

TEST(Overlaps, AreNotBetweenRestingInfantsButInACopyOfTheirNoise) {
  std::vector<PoseTrack> tracks;
  for (int seed = 0; seed < 40; ++seed) {
    // All breathe alike and twitch once in the same way. Half are tracked without any noise.
    const Motion resting = [seed](Joint joint, double time_s) {
      const bool twitched = joint == Joint::kLeftWrist && time_s > 3 + 0.3 * seed;
      const double breath = joint == Joint::kLeftShoulder || joint == Joint::kRightShoulder
                                ? 0.01 * (seed % 4 >= 2 ? 1 : 0) * std::sin(4 * time_s)
                                : 0;
      return Point{twitched ? 0.1 : 0, breath};
    };
    tracks.push_back(with_noise(puppet(resting, 20), 0.01 * (seed % 2), 0, seed));
  }
  EXPECT_THAT(overlaps_in(tracks), IsEmpty());

  tracks.push_back(cut(tracks[1], 31, 500));
  EXPECT_THAT(pairs_of(overlaps_in(tracks)), ElementsAre(Pair(1, 40)));
}

TEST(Overlaps, PairRealMotionWithItsTracksByOpenPoseAndWithNothingElse) {
  SKIP_WITHOUT_TEST_DATA();
  std::vector<PoseTrack> tracks;
  Pairs expected;
  for (int i = 1; i <= 12; ++i) {
    for (const char* set : {"minirgbd-truth", "minirgbd-openpose"}) {
      tracks.push_back(
          formats::read_pose_file(test_data() / set / fmt::format("seq{:02}.csv", i), {}).track);
    }
    expected.emplace_back(2 * i - 2, 2 * i - 1);
  }
  EXPECT_EQ(pairs_of(overlaps_in(tracks)), expected);
}

}  // namespace
}  // namespace kinfant::evaluation
