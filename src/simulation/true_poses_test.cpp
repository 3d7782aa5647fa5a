#include "simulation/true_poses.h"

#include <gtest/gtest.h>

#include "numeric/statistics.h"

namespace kinfant::simulation {
namespace {

TEST(TruePoses, HaveEveryJointAndSayThatTheyAreSimulated) {
  const PoseTrack track = true_poses(make_infant(1), {}, 50, 25);

  EXPECT_EQ(track.source(), kSimulatedSource);
  EXPECT_DOUBLE_EQ(track.time_s(49), 1.96);
  for (int joint = 0; joint < kJointCount; ++joint) {
    EXPECT_TRUE(track.position(49, static_cast<Joint>(joint)).present());
  }
}

TEST(TruePoses, ShowTheLeftSideOnTheRightWhenTheHeadIsUp) {
  for (int seed = 0; seed < 20; ++seed) {
    const PoseTrack track = true_poses(make_infant(seed), {}, 1, 30);
    EXPECT_LT(track.position(0, Joint::kHead).y, track.position(0, Joint::kNeck).y);
    EXPECT_LT(track.position(0, Joint::kNeck).y, track.position(0, Joint::kLeftHip).y);
    for (const Joint left : {Joint::kLeftEye, Joint::kLeftEar, Joint::kLeftShoulder,
                             Joint::kLeftElbow, Joint::kLeftHip, Joint::kLeftKnee}) {
      EXPECT_GT(track.position(0, left).x, track.position(0, opposite(left)).x);
    }
  }
}

TEST(TruePoses, FollowTheCamerasPlaceTurnAndSize) {
  const Infant infant = make_infant(2);
  const PoseTrack plain = true_poses(infant, {.centre = {0, 0}, .trunk_px = 100}, 1, 30);
  const PoseTrack moved =
      true_poses(infant, {.centre = {50, 70}, .trunk_px = 200, .turn_deg = 90}, 1, 30);

  for (int joint = 0; joint < kJointCount; ++joint) {
    EXPECT_NEAR(moved.at(0, joint).x, 50 - 2 * plain.at(0, joint).y, 1e-9);
    EXPECT_NEAR(moved.at(0, joint).y, 70 + 2 * plain.at(0, joint).x, 1e-9);
  }
  const Point shoulders =
      midpoint(plain.position(0, Joint::kLeftShoulder), plain.position(0, Joint::kRightShoulder));
  const Point hips =
      midpoint(plain.position(0, Joint::kLeftHip), plain.position(0, Joint::kRightHip));
  EXPECT_NEAR(distance(shoulders, hips), 100, 1);
}

TEST(TruePoses, SampleOneMovementWhateverTheFrameRate) {
  const PoseTrack slow = true_poses(make_infant(3), {}, 26, 25);
  const PoseTrack fast = true_poses(make_infant(3), {}, 200, 120);

  EXPECT_EQ(slow.at(25, Joint::kLeftWrist).x, fast.at(120, Joint::kLeftWrist).x);
}

TEST(TruePoses, ForeshortenARaisedLimb) {
  const Infant infant = make_infant(4);
  const PoseTrack track = true_poses(infant, {.trunk_px = 1}, 1000, 10);
  std::vector<double> shares(track.frame_count());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    shares[frame] = distance(track.position(frame, Joint::kLeftElbow),
                             track.position(frame, Joint::kLeftWrist)) /
                    infant.proportions.forearm;
  }

  EXPECT_LT(numeric::quantile(shares, 0), 0.6);
  EXPECT_NEAR(numeric::quantile(shares, 1), 1, 0.1);
}

TEST(TruePoses, StayInsideThePictureOfARandomCamera) {
  for (int seed = 0; seed < 150; ++seed) {
    const cv::Size size = seed % 2 == 0 ? cv::Size(640, 480) : cv::Size(360, 640);
    const Infant infant = make_infant(seed, static_cast<Movement>(seed % 5));
    const PoseTrack track = true_poses(infant, make_camera(seed, size), 150, 2);
    for (int frame = 0; frame < track.frame_count(); ++frame) {
      for (const Keypoint& joint : track.pose(frame)) {
        ASSERT_TRUE(joint.x > 0 && joint.x < size.width - 1 && joint.y > 0 &&
                    joint.y < size.height - 1)
            << "seed " << seed;
      }
    }
  }
}

TEST(TrackerNoise, HasTheDeviationAskedForAndNoMemory) {
  const PoseTrack truth = true_poses(make_infant(5), {}, 4000, 30);
  const PoseTrack noisy = add_tracker_noise(truth, 3, 7);
  std::vector<double> x;
  std::vector<double> y;
  for (int frame = 0; frame < truth.frame_count(); ++frame) {
    x.push_back(noisy.at(frame, 9).x - truth.at(frame, 9).x);
    y.push_back(noisy.at(frame, 9).y - truth.at(frame, 9).y);
  }

  // Each tolerance is about four standard errors.
  EXPECT_NEAR(numeric::mean(x), 0, 0.2);
  EXPECT_NEAR(numeric::standard_deviation(x), 3, 0.14);
  EXPECT_NEAR(numeric::standard_deviation(y), 3, 0.14);
  EXPECT_NEAR(numeric::correlation(x, y), 0, 0.065);
  EXPECT_NEAR(numeric::correlation(std::span(x).subspan(1), std::span(x).first(x.size() - 1)), 0,
              0.065);
}

}  // namespace
}  // namespace kinfant::simulation
