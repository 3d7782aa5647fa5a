#include "simulation/draw_infant.h"

#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>
#include <opencv2/video/tracking.hpp>

#include "numeric/statistics.h"
#include "simulation/bedding.h"
#include "simulation/film.h"
#include "simulation/true_poses.h"
#include "support/adult.h"

namespace kinfant::simulation {
namespace {

const cv::Size kSize(640, 480);

cv::Mat drawn_on(const cv::Mat& background, const Infant& infant, const Camera& camera,
                 double time_s = 0) {
  cv::Mat rgb = background.clone();
  draw_infant(rgb, infant, camera, time_s);
  return rgb;
}

/// Where the figure is opaque, so that the background makes no difference.
cv::Mat1b silhouette(const Infant& infant, const Camera& camera) {
  const auto on = [&](int level) {
    return drawn_on(cv::Mat(kSize, CV_8UC3, cv::Scalar::all(level)), infant, camera);
  };
  cv::Mat1b same;
  cv::inRange(on(255) - on(0), cv::Scalar::all(0), cv::Scalar::all(1), same);
  return same;
}

/// How far Lucas and Kanade's method sees each limb joint of the first frame move.
std::vector<Point> optical_flow(const cv::Mat& before, const cv::Mat& after,
                                const PoseTrack& track) {
  std::vector<cv::Point2f> from;
  from.reserve(kLimbJoints.size());
  for (const Joint joint : kLimbJoints) {
    from.emplace_back(track.at(0, joint).x, track.at(0, joint).y);
  }
  std::vector<cv::Point2f> to;
  std::vector<uchar> found;
  cv::calcOpticalFlowPyrLK(before, after, from, to, found, cv::noArray(), {13, 13}, 1);
  std::vector<Point> steps(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    steps[i] = {to[i].x - from[i].x, to[i].y - from[i].y};
  }
  return steps;
}

TEST(DrawInfant, CoversEveryTrueJointAndLittleElse) {
  for (int seed = 0; seed < 10; ++seed) {
    const Infant infant = make_infant(seed);
    const Camera camera = make_camera(seed, kSize);
    const cv::Mat1b covered = silhouette(infant, camera);
    const PoseTrack track = true_poses(infant, camera, 1, 30);
    for (const Keypoint& joint : track.pose(0)) {
      EXPECT_TRUE(covered(cvRound(joint.y), cvRound(joint.x))) << "seed " << seed;
    }
    EXPECT_LT(cv::countNonZero(covered), 2.5 * camera.trunk_px * camera.trunk_px);
  }
}

TEST(DrawInfant, PutsThePupilsAtTheTrueEyes) {
  const Infant infant = make_infant(4);
  const Camera camera = {.trunk_px = 150, .turn_deg = 70, .tilt_deg = {5, 10}};
  const cv::Mat3b rgb = drawn_on(draw_bedding(4, kSize), infant, camera);
  const PoseTrack track = true_poses(infant, camera, 1, 30);

  for (const Joint eye : {Joint::kLeftEye, Joint::kRightEye}) {
    EXPECT_LT(rgb(cvRound(track.at(0, eye).y), cvRound(track.at(0, eye).x))[0], 55);
  }
}

TEST(DrawInfant, ShowsAShiftOfAFractionOfAPixel) {
  const Point shift = {0.25, -0.15};
  std::vector<double> errors_px;
  for (int seed = 0; seed < 6; ++seed) {
    const Infant infant = make_infant(seed);
    const cv::Mat bedding = draw_bedding(seed, kSize);
    const Camera camera = make_camera(seed, kSize);
    Camera shifted = camera;
    shifted.centre = camera.centre + shift;
    for (const Point step :
         optical_flow(drawn_on(bedding, infant, camera), drawn_on(bedding, infant, shifted),
                      true_poses(infant, camera, 1, 30))) {
      errors_px.push_back(distance(step, shift));
    }
  }
  EXPECT_LT(numeric::quantile(errors_px, 0.9), 0.05);
}

TEST(DrawInfant, MovesTheSkinWithTheJoints) {
  std::vector<double> moved_px;
  std::vector<double> errors_px;
  for (int seed = 0; seed < 10; ++seed) {
    const Infant infant = make_infant(seed);
    const Camera camera = make_camera(seed, kSize);
    const Film film(infant, camera, kSize);
    const PoseTrack track = true_poses(infant, camera, 2, 30);
    const std::vector<Point> steps = optical_flow(film.frame(0), film.frame(1.0 / 30), track);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Point truth = track.position(1, kLimbJoints[i]) - track.position(0, kLimbJoints[i]);
      if (std::ranges::count(kTrunkJoints, kLimbJoints[i]) == 0) {
        moved_px.push_back(norm(truth));
        errors_px.push_back(distance(steps[i], truth));
      }
    }
  }
  // Not exact even so: skin lies nearer to the camera than the joint, and rolls about it.
  EXPECT_LT(numeric::median(errors_px), 0.4 * numeric::median(moved_px));
}

TEST(DrawInfant, CutsOffWhatIsOutsideThePicture) {
  const Infant infant = make_infant(1);
  const cv::Mat bedding = draw_bedding(1, kSize);
  const cv::Rect part(320, 240, 101, 77);
  const cv::Mat whole = drawn_on(bedding, infant, {.centre = {320, 240}});
  const cv::Mat cut = drawn_on(bedding(part), infant, {.centre = {0, 0}});

  EXPECT_LT(cv::norm(whole(part), cut, cv::NORM_L1) / (3 * part.area()), 0.1);
  EXPECT_EQ(cv::norm(drawn_on(bedding, infant, {.centre = {-900, 2000}}), bedding), 0);
}

TEST(DrawInfant, DrawsOtherProportions) {
  Infant adult = make_infant(1);
  adult.proportions = kAdultProportions;
  const Camera camera = {.trunk_px = 90};
  const PoseTrack track = true_poses(adult, camera, 1, 30);
  const cv::Mat1b covered = silhouette(adult, camera);

  EXPECT_LT(distance(track.position(0, Joint::kLeftEar), track.position(0, Joint::kRightEar)), 31);
  for (const Keypoint& joint : track.pose(0)) {
    EXPECT_TRUE(covered(cvRound(joint.y), cvRound(joint.x)));
  }
}

TEST(SensorNoise, IsAboutTwoLevelsUnbiasedAndNewInEachFrame) {
  cv::Mat first(kSize, CV_8UC3, cv::Scalar::all(100));
  cv::Mat second = first.clone();
  add_sensor_noise(first, 1);
  add_sensor_noise(second, 2);

  cv::Scalar level;
  cv::Scalar deviation;
  cv::meanStdDev(first.reshape(1), level, deviation);
  EXPECT_NEAR(level[0], 100, 0.05);
  EXPECT_NEAR(deviation[0], 2, 0.1);
  EXPECT_NEAR(cv::norm(first, second) / std::sqrt(3.0 * kSize.area()), 2 * std::sqrt(2), 0.15);
}

TEST(Film, HasACaptionAndRepeatsAFrameExactly) {
  const Film film(make_infant(1), {}, kSize);
  const cv::Mat frame = film.frame(2);

  const cv::Mat corner = frame(cv::Rect(0, 0, 70, 15)).clone().reshape(1);
  const int dark = cv::countNonZero(corner < 50);
  const int bright = cv::countNonZero(corner > 180);
  EXPECT_GT(dark, corner.total() / 2);
  EXPECT_GT(bright, corner.total() / 20);
  EXPECT_EQ(cv::norm(frame, film.frame(2)), 0);
}

}  // namespace
}  // namespace kinfant::simulation
