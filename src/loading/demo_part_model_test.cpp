// Scenes of simulated infants that the built-in model has not seen.

#include <gmock/gmock.h>

#include <functional>

#include "loading/part_model_file.h"
#include "numeric/statistics.h"
#include "simulation/bedding.h"
#include "simulation/draw_infant.h"
#include "simulation/film.h"
#include "simulation/true_poses.h"
#include "support/scenes.h"
#include "tracking/accuracy.h"
#include "tracking/dpm/part_detector.h"
#include "tracking/network/search.h"
#include "tracking/track_frames.h"
#include "tracking/track_image.h"

namespace kinfant::loading {
namespace {

constexpr double kRateHz = 10;
constexpr double kTrunkPx = 70;
const cv::Size kSize(400, 300);

const tracking::PartDetector& detector() {
  static const tracking::PartDetector made(parse_part_model(demo_part_model_bytes(), "demo").model);
  return made;
}

/// `camera_at` gives nothing while the cot is empty.
PoseTrack track(const std::function<std::optional<simulation::Camera>(double time_s)>& camera_at,
                double seconds, const tracking::TrackOptions& options = {}) {
  const Painter paint = [&](cv::Mat& rgb, double time_s) {
    if (const std::optional<simulation::Camera> camera = camera_at(time_s)) {
      simulation::draw_infant(rgb, simulation::make_infant(2), *camera, time_s);
    }
  };
  return tracking::track_frames(filmed(paint, kSize, kRateHz, seconds), seconds, detector(),
                                options, {})
      .track;
}

/// The share of the limb joints in a stretch that lie within `limit` trunks of the truth.
double share_within(double limit, const PoseTrack& found, const simulation::Camera& camera,
                    Stretch stretch) {
  const PoseTrack truth =
      simulation::true_poses(simulation::make_infant(2), camera, found.frame_count(), kRateHz);
  return share_near(found, truth, limit * kTrunkPx, stretch);
}

TEST(DemoPartModel, IsSmallAndKnowsOnlySimulatedInfants) {
  EXPECT_LT(demo_part_model_bytes().size(), 600'000);
  const PartModelCard card = parse_part_model(demo_part_model_bytes(), "demo").card;
  EXPECT_TRUE(card.simulated);
  EXPECT_EQ(describe_labels(card.labels), "650 images (the simulator's true poses)");
}

// The odd turns lie half-way between two that are searched.
TEST(DemoPartModel, FindsTheInfantAtAnyTurnAndSize) {
  system::WorkerPool pool(1);
  int seed = 0;
  for (const double turn_deg : {0.0, 90.0, 180.0, 270.0, 22.5, 157.5, 202.5, 292.5}) {
    const simulation::Infant infant = simulation::make_infant(++seed);
    const simulation::Camera camera{
        .centre = {190, 150}, .trunk_px = 80.0 - 5 * seed, .turn_deg = turn_deg};
    const Pose found = tracking::track_image(
        video::Picture::from_rgb(simulation::Film(infant, camera, kSize).frame(1)), detector(),
        pool);
    const PoseTrack truth = simulation::true_poses(infant, camera, 2, 1);
    std::vector<double> errors;
    errors.reserve(kLimbJoints.size());
    for (const Joint joint : kLimbJoints) {
      errors.push_back(distance(found[joint].position(), truth.position(1, joint)));
    }
    EXPECT_LT(numeric::mean(errors) / camera.trunk_px, 0.065) << turn_deg;
    EXPECT_GT(body_score(found), 0.5) << turn_deg;
  }
}

TEST(DemoPartModel, SeesNoInfantInAnEmptyCot) {
  system::WorkerPool pool(1);
  for (int seed = 0; seed < 6; ++seed) {
    cv::Mat rgb = simulation::draw_bedding(seed, kSize);
    simulation::add_sensor_noise(rgb, seed);
    for (const tracking::Sighting& sighting :
         detector().search(video::Picture::from_rgb(rgb), {}, pool)) {
      EXPECT_LT(sighting.score, tracking::kMinJointScore) << seed;
    }
  }
}

TEST(DemoPartModel, IsUnsureOfLegsUnderTheBeddingAndStillSureOfTheArms) {
  using enum Joint;
  system::WorkerPool pool(1);
  const simulation::Camera camera{.centre = {200, 130}, .trunk_px = kTrunkPx};
  std::vector<double> covered;  // 1 for each joint that it is sure of.
  std::vector<double> in_view;
  for (int seed = 1; seed <= 8; ++seed) {
    const cv::Mat bedding = simulation::draw_bedding(seed, kSize);
    cv::Mat rgb = bedding.clone();
    simulation::draw_infant(rgb, simulation::make_infant(seed), camera, 0);
    const PoseTrack truth = simulation::true_poses(simulation::make_infant(seed), camera, 1, 1);
    const int top = cvRound(truth.position(0, kLeftHip).y);
    bedding.rowRange(top, kSize.height).copyTo(rgb.rowRange(top, kSize.height));
    simulation::add_sensor_noise(rgb, seed);

    const Pose found = tracking::track_image(video::Picture::from_rgb(rgb), detector(), pool);

    for (const Joint joint : {kLeftKnee, kRightKnee, kLeftAnkle, kRightAnkle}) {
      if (truth.position(0, joint).y > top + 0.2 * kTrunkPx) {
        covered.push_back(tracking::confident(found[joint]) ? 1 : 0);
      }
    }
    for (const Joint joint : {kLeftElbow, kRightElbow}) {
      in_view.push_back(tracking::confident(found[joint]) ? 1 : 0);
    }
  }
  EXPECT_LT(numeric::mean(covered), 0.1);  // A hand can be taken for a foot.
  EXPECT_GT(numeric::mean(in_view), 0.8);
}

// Much further off, it would be taken for another infant.
TEST(DemoPartModel, LosesTheInfantAndFindsItAgainTurnedAndMoved) {
  const simulation::Camera before{.centre = {170, 150}, .trunk_px = kTrunkPx};
  const simulation::Camera after{.centre = {230, 150}, .trunk_px = kTrunkPx, .turn_deg = 100};
  const auto camera_at = [&](double time_s) -> std::optional<simulation::Camera> {
    if (time_s < 1.5) {
      return before;
    }
    return time_s < 3.5 ? std::nullopt : std::optional(after);
  };
  const PoseTrack found = track(camera_at, 5.5);
  EXPECT_GT(share_within(0.2, found, before, {0, 1.2}), 0.9);
  for (int frame = 16; frame < 35; ++frame) {
    EXPECT_TRUE(std::ranges::none_of(found.pose(frame), &Keypoint::present)) << frame;
  }
  EXPECT_GT(share_within(0.2, found, after, {4, 5.5}), 0.9);
}

TEST(DemoPartModel, FollowsEveryFrameInItsWindowWhateverTheThreads) {
  const simulation::Camera camera{.centre = {200, 150}, .trunk_px = kTrunkPx, .turn_deg = -60};
  const auto per_frame = [&](int threads) {
    return track([&](double) { return camera; }, 1.5, {.per_frame = true, .threads = threads});
  };
  const PoseTrack found = per_frame(1);
  EXPECT_GT(share_within(0.065, found, camera, {0, 1.5}), 0.85);
  EXPECT_EQ(tracking::accuracy_of(per_frame(3), found).overall.mean_px, 0);
}

}  // namespace
}  // namespace kinfant::loading
