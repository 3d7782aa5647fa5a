// Scenes of simulated infants through the real pose network.

#include "tracking/track_frames.h"

#include <gmock/gmock.h>

#include <complex>
#include <opencv2/imgproc.hpp>

#include "cleaning/assess.h"
#include "cleaning/body_track.h"
#include "kinematics/kinematics.h"
#include "numeric/statistics.h"
#include "simulation/bedding.h"
#include "simulation/draw_infant.h"
#include "simulation/true_poses.h"
#include "support/adult.h"
#include "support/default_network.h"
#include "support/scenes.h"

namespace kinfant::tracking {
namespace {

using testing::Contains;
using testing::Field;

constexpr double kRateHz = 30;
constexpr double kTrunkPx = 70;
const cv::Size kSize(480, 320);

TrackResult track(const Painter& paint, double seconds, const TrackOptions& options = {}) {
  return track_frames(filmed(paint, kSize, kRateHz, seconds), seconds, default_network(), options,
                      {});
}

struct Actor {
  simulation::Infant infant = simulation::make_infant(2);
  simulation::Camera camera = {.centre = {240, 150}, .trunk_px = kTrunkPx};

  void operator()(cv::Mat& rgb, double time_s) const {
    simulation::draw_infant(rgb, infant, camera, time_s);
  }

  [[nodiscard]] PoseTrack truth(const PoseTrack& like) const {
    return simulation::true_poses(infant, camera, like.frame_count(), kRateHz);
  }
};

Actor at(double x, std::uint64_t seed = 2) {
  return {simulation::make_infant(seed), {.centre = {x, 150}, .trunk_px = kTrunkPx}};
}

/// The share of the limb joints that lie within 0.2 trunks of the actor's.
double share_on(const Actor& actor, const PoseTrack& found, Stretch stretch = kWholeScene) {
  return share_near(found, actor.truth(found), 0.2 * kTrunkPx, stretch);
}

const std::vector<Joint> kAllLimbs(kLimbJoints.begin(), kLimbJoints.end());

Assessment assessed(const PoseTrack& found) {
  return cleaning::assess_track(found, {.min_usable_s = 2});
}

double measure(const PoseTrack& found, std::string_view name) {
  const Kinematics kinematics =
      kinematics::measure_body_track(cleaning::to_body_track(assessed(found).trusted));
  return std::ranges::find(kinematics.measures, name, &Measure::name)->value.value_or(kMissing);
}

auto has_finding(const std::string& code) { return Contains(Field(&Finding::code, code)); }

double usable_within(const Assessment& assessment, Stretch stretch) {
  double usable_s = 0;
  for (const Stretch usable : assessment.usable) {
    usable_s += std::max(
        0.0, std::min(usable.end_s, stretch.end_s) - std::max(usable.start_s, stretch.start_s));
  }
  return usable_s;
}

TEST(Scene, AnInfantLyingAnyWayIsTrackedInThePicturesCoordinates) {
  for (const double turn_deg : {0, 90, 180, 235}) {
    Actor actor;
    actor.camera.turn_deg = turn_deg;
    EXPECT_GT(share_on(actor, track(actor, 1).track), 0.95) << turn_deg;
  }
}

TEST(Scene, AnEmptyCotAHandOrAChairGivesNoSkeleton) {
  const Painter hand = [](cv::Mat& rgb, double time_s) {
    const Actor actor = {simulation::make_infant(2), {.centre = {-330, 330}, .trunk_px = 500}};
    const Point wrist =
        simulation::true_poses(actor.infant, actor.camera, 1, 1).position(0, Joint::kLeftWrist);
    simulation::draw_infant(
        rgb, actor.infant,
        {.centre = actor.camera.centre + Point{60, 160} - wrist, .trunk_px = 500}, time_s);
  };
  const Painter chair = [](cv::Mat& rgb, double) {
    for (const cv::Rect bar : {cv::Rect(190, 40, 100, 90), cv::Rect(180, 150, 120, 30),
                               cv::Rect(185, 40, 14, 250), cv::Rect(281, 40, 14, 250)}) {
      cv::rectangle(rgb, bar, {150, 100, 70}, cv::FILLED);
    }
  };
  for (const Painter& paint : {Painter([](cv::Mat&, double) {}), hand, chair}) {
    const PoseTrack found = track(paint, 1).track;
    EXPECT_EQ(count_seen(found, kAllLimbs), 0);
    EXPECT_THAT(assessed(found).findings, has_finding("no_infant"));
  }
}

TEST(Scene, StaysOnTheInfantBesideAnAdult) {
  const Actor infant = at(120);
  Actor adult = at(360, 7);
  adult.infant.proportions = simulation::kAdultProportions;
  adult.camera = {.centre = {360, 120}, .trunk_px = 80};
  const TrackResult result = track(
      [&](cv::Mat& rgb, double time_s) {
        adult(rgb, time_s);
        infant(rgb, time_s);
      },
      3);
  EXPECT_GT(share_on(infant, result.track), 0.95);
  EXPECT_THAT(result.findings, has_finding("several_people"));
}

TEST(Scene, StaysOnTheInfantBesideADollUnlessTheUserPointsAtIt) {
  const Actor infant = at(360);
  const Actor doll = at(120, 7);
  const Painter both = [&](cv::Mat& rgb, double time_s) {
    doll(rgb, 0);
    infant(rgb, time_s);
  };
  EXPECT_GT(share_on(infant, track(both, 3).track), 0.95);
  EXPECT_EQ(share_on(doll, track(both, 1, {.subject = Point{120, 150}}).track, {0, 0.01}), 1);
}

TEST(Scene, TwinsAreNoticedEvenIfTheVideoStartsWithoutThem) {
  const TrackResult result = track(
      [](cv::Mat& rgb, double time_s) {
        if (time_s > 0.6) {
          at(120)(rgb, time_s);
          at(360, 7)(rgb, time_s);
        }
      },
      5);
  EXPECT_THAT(result.findings, has_finding("several_infants"));
  EXPECT_FALSE(assessed(result.track).assessable);
}

TEST(Scene, ATwinWhoComesLaterIsNoticed) {
  const TrackResult result = track(
      [](cv::Mat& rgb, double time_s) {
        at(120)(rgb, time_s);
        if (time_s > 3) {
          at(360, 7)(rgb, time_s);
        }
      },
      12);
  EXPECT_THAT(result.findings, has_finding("several_infants"));
}

TEST(Scene, LegsOutOfThePictureAreMissing) {
  Actor actor;
  actor.camera.centre.y = kSize.height - 0.72 * kTrunkPx;
  const PoseTrack found = track(actor, 3).track;
  EXPECT_EQ(count_seen(found, {Joint::kLeftAnkle, Joint::kRightAnkle}), 0);
  EXPECT_GT(count_seen(found, {Joint::kLeftWrist, Joint::kRightWrist}), 170);
  EXPECT_THAT(assessed(found).findings, has_finding("joints_out_of_view"));
}

TEST(Scene, AHandHeldCameraIsNotCountedAsMovement) {
  const Actor actor;
  const Painter shaken = [&](cv::Mat& rgb, double time_s) {
    actor(rgb, time_s);
    const auto sway = [&](double hz) { return std::sin(2 * std::numbers::pi * hz * time_s); };
    cv::Matx23d move = cv::getRotationMatrix2D_({240, 160}, 3 * sway(0.7), 1 + 0.15 * sway(0.2));
    move(0, 2) += 8 * sway(0.5) + 3 * sway(2.7);
    move(1, 2) += 3 * sway(4.3);
    cv::warpAffine(rgb.clone(), rgb, move, kSize, cv::INTER_CUBIC, cv::BORDER_REFLECT);
  };
  const TrackResult found = track(shaken, 8);
  const TrackResult steady = track(actor, 8);
  EXPECT_THAT(found.findings, has_finding("camera_moves"));
  EXPECT_THAT(steady.findings, testing::IsEmpty());
  // The camera alone moves the joints by about 1.3 trunks a second.
  for (const std::string_view name : {"left_wrist_speed_mean", "right_ankle_speed_mean"}) {
    EXPECT_NEAR(measure(found.track, name), measure(steady.track, name), 0.07) << name;
  }
}

TEST(Scene, ACameraThatSlowlyTiltsAboutTheInfantHasAFinding) {
  const Painter tilting = [](cv::Mat& rgb, double time_s) {
    Actor()(rgb, time_s);
    const double tilt_rad = to_radians(5) * std::sin(2 * time_s);
    const cv::Matx33d lens(380, 0, 240, 0, 380, 160, 0, 0, 1);
    const cv::Matx33d turn(1, 0, 0, 0, std::cos(tilt_rad), 0, 0, std::sin(tilt_rad), 1);
    cv::warpPerspective(rgb.clone(), rgb, lens * turn * lens.inv(), kSize, cv::INTER_CUBIC,
                        cv::BORDER_REFLECT);
  };
  EXPECT_THAT(track(tilting, 3).findings, has_finding("camera_moves"));
}

TEST(Scene, ASmallInfantHasAFindingAndNoFrameDifferences) {
  for (const double trunk_px : {36, 54}) {
    Actor actor;
    actor.camera = {.centre = {100, 80}, .trunk_px = trunk_px};
    const TrackResult found =
        track_frames(filmed(actor, {200, 180}, kRateHz, 1), 1, default_network(), {}, {});
    const bool small = trunk_px < 45;
    EXPECT_GT(share_near(found.track, actor.truth(found.track), 0.2 * trunk_px, kWholeScene), 0.8);
    EXPECT_EQ(testing::Matches(has_finding("small_infant"))(found.findings), small);
    EXPECT_EQ(std::isnan(found.motion.samples.at(15).quantity), small);
  }
}

TEST(Scene, ACoveredInfantIsLeftOutAndFoundAgain) {
  const Actor actor;
  const cv::Mat blanket = simulation::draw_bedding(9, kSize);
  const PoseTrack found =
      track(
          [&](cv::Mat& rgb, double time_s) {
            actor(rgb, time_s);
            // Drawn up from the feet, left for a while, and drawn off again.
            const double share = std::clamp(4 - 3 * std::abs(time_s - 4.5), 0.0, 1.0);
            const cv::Range rows(cvRound((1 - share) * kSize.height), kSize.height);
            if (!rows.empty()) {
              blanket.rowRange(0, rows.size()).copyTo(rgb.rowRange(rows));
            }
          },
          9)
          .track;
  EXPECT_EQ(count_seen(found, kAllLimbs, {3.6, 5.4}), 0);
  EXPECT_GT(share_on(actor, found, {6.5, 9}), 0.95);
  const Assessment assessment = assessed(found);
  EXPECT_EQ(usable_within(assessment, {3.4, 5.6}), 0);
  EXPECT_GT(assessment.usable_s, 5);
}

TEST(Scene, AnInfantOnItsSideOrLiftedIsLeftOut) {
  const auto envelope = [](double time_s) {
    return std::clamp(3 - 2 * std::abs(time_s - 4.5), 0.0, 1.0);
  };
  const Painter rolls = [&](cv::Mat& rgb, double time_s) {
    Actor actor;
    actor.camera.tilt_deg.x = 80 * envelope(time_s);
    actor(rgb, time_s);
  };
  const Painter lifted = [&](cv::Mat& rgb, double time_s) {
    Actor actor;
    actor.camera.centre.x += 110 * envelope(time_s);
    actor.camera.trunk_px *= 1 + 0.7 * envelope(time_s);
    actor.camera.tilt_deg.y = 55 * envelope(time_s);
    actor(rgb, time_s);
  };
  for (const Painter& paint : {rolls, lifted}) {
    const Assessment assessment = assessed(track(paint, 9).track);
    EXPECT_EQ(usable_within(assessment, {3.6, 5.4}), 0);
    EXPECT_GT(assessment.usable_s, 4);
  }
}

TEST(Scene, LimbsAreTrackedUnderABlurredFace) {
  const Actor actor;
  const Painter blurred = [&](cv::Mat& rgb, double time_s) {
    actor(rgb, time_s);
    const cv::Mat face = rgb(cv::Rect(208, 50, 64, 60));
    cv::GaussianBlur(face, face, {}, 12);
  };
  EXPECT_GT(share_on(actor, track(blurred, 2).track), 0.9);
}

TEST(Tracking, GivesTheSamePosesOnAnyNumberOfThreads) {
  const PoseTrack one = track(Actor(), 2).track;
  const PoseTrack three = track(Actor(), 2, {.threads = 3}).track;
  for (int frame = 0; frame < one.frame_count(); ++frame) {
    const std::span<const Keypoint> pose = one.pose(frame);
    ASSERT_EQ(std::memcmp(pose.data(), three.pose(frame).data(), pose.size_bytes()), 0)
        << frame;  // NOLINT
  }
}

/// From 1 Hz up, and relative to its median there.
std::vector<double> relative_power(const std::vector<double>& x, const std::vector<double>& y) {
  const int count = static_cast<int>(x.size());
  std::vector<double> power;
  for (int k = static_cast<int>(count / kRateHz); k < count / 2; ++k) {
    std::complex<double> sum;
    for (int i = 0; i < count; ++i) {
      sum += std::complex(x[i], y[i]) * std::polar(1.0, 2 * std::numbers::pi * k * i / count);
    }
    power.push_back(std::norm(sum));
  }
  const double typical = numeric::median(power);
  std::ranges::transform(power, power.begin(), [&](double value) { return value / typical; });
  return power;
}

TEST(Tracking, AStillJointHardlyWandersAndShowsNoTraceOfTheKeyframes) {
  const PoseTrack found = track([](cv::Mat& rgb, double) { Actor()(rgb, 0); }, 8).track;
  std::vector<double> total;
  for (const Joint joint : kLimbJoints) {
    std::vector<double> x;
    std::vector<double> y;
    for (int frame = 0; frame < found.frame_count(); ++frame) {
      x.push_back(found.at(frame, joint).x / kTrunkPx);
      y.push_back(found.at(frame, joint).y / kTrunkPx);
    }
    EXPECT_LT(std::hypot(numeric::standard_deviation(x), numeric::standard_deviation(y)), 0.003)
        << joint_name(joint);
    const std::vector<double> power = relative_power(x, y);
    total.resize(power.size());
    std::ranges::transform(total, power, total.begin(), std::plus());
  }
  // For white noise, a sum of twelve passes three times its median once in a million.
  EXPECT_LT(std::ranges::max(total), 3 * numeric::median(total));
}

}  // namespace
}  // namespace kinfant::tracking
