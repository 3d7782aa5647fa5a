// Simulated infants through the real pose network and libtorch.

#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "deep_learning/module.h"
#include "simulation/draw_infant.h"
#include "simulation/true_poses.h"
#include "support/default_network.h"
#include "support/scenes.h"
#include "system/input_file.h"
#include "tracking/adapt/augment.h"
#include "tracking/adapt/stand_in_face.h"
#include "tracking/adapt/train_network.h"

namespace kinfant::tracking {
namespace {

using enum Joint;

constexpr double kAdaptRateHz = 30;
const cv::Size kAdaptSize(400, 320);
const simulation::Camera kCamera = {.centre = {200, 150}, .trunk_px = 70};

void infant(cv::Mat& rgb, double time_s) {
  static const simulation::Infant made = simulation::make_infant(2);
  simulation::draw_infant(rgb, made, kCamera, time_s);
}

/// The default network with lower scores, as it has on a hard video.
class Unsure : public Estimator {
 public:
  [[nodiscard]] Look look(const video::Picture& picture, const Crop& crop) const override {
    Look seen = default_network().look(picture, crop);
    for (Peak& peak : seen.peaks) {
      peak.score = std::min(peak.score, highest);
    }
    return seen;
  }
  [[nodiscard]] Pose estimate(const video::Picture& picture, const Crop& crop) const override {
    return best_pose(look(picture, crop).peaks);
  }
  [[nodiscard]] Skeleton skeleton() const override { return default_network().skeleton(); }

  static constexpr float kLow = 0.48;
  float highest = kLow;
};

class Adapting : public testing::Test {
 protected:
  TrackResult track(const Painter& paint, double seconds, const Estimator& estimator,
                    double rate_hz = kAdaptRateHz) {
    const VideoSource video = filmed(paint, kAdaptSize, rate_hz, seconds);
    const auto counted = [&] {
      ++starts;
      return video();
    };
    const auto recorded = [&](std::span<const Tracklet> seen, const Progress& progress) {
      ++calls;
      parts.assign(seen.begin(), seen.end());
      return adapt(seen, progress);
    };
    return track_frames(counted, seconds, estimator, {.adapt = recorded, .sure_score = sure_score},
                        {});
  }

  static Adaptation to_default(std::span<const Tracklet> /*infant*/, const Progress& /*told*/) {
    return {.network = {std::shared_ptr<void>(), &default_network()}};
  }

  Adapter adapt = [](auto, const auto&) { return Adaptation{.why_not = "it is a test"}; };
  double sure_score = kSureJointScore;
  int starts = 0;
  int calls = 0;
  std::vector<Tracklet> parts;
};

TEST_F(Adapting, IsNotTriedOnAnInfantThatIsSeenWellADollOrAnEmptyCot) {
  EXPECT_FALSE(track(infant, 4, default_network()).adaptation);
  EXPECT_FALSE(track([](cv::Mat& rgb, double) { infant(rgb, 0); }, 4, Unsure()).adaptation);
  EXPECT_FALSE(track([](cv::Mat&, double) {}, 2, Unsure()).adaptation);
  EXPECT_EQ(calls, 0);
}

TEST_F(Adapting, IsNotTriedWhileTheScoresReachWhatIsAskedOfATunedNetwork) {
  sure_score = kMinJointScore;
  EXPECT_FALSE(track(infant, 4, Unsure()).adaptation);
  sure_score = Unsure::kLow + 0.01;
  EXPECT_TRUE(track(infant, 4, Unsure()).adaptation);
}

TEST_F(Adapting, LabelsLieOnTheJointsInEveryVariationAndTheStockNetworkIsKeptIfAsked) {
  const TrackResult result = track(infant, 4, Unsure());
  EXPECT_EQ(starts, 1);
  EXPECT_EQ(result.adaptation.value_or(Adaptation{}).why_not, "it is a test");
  const std::vector<LabelledLook> looks = label_looks(parts, default_network(), 1);
  ASSERT_GT(looks.size(), 15);
  // The network, which is right about a simulated infant, must find each joint at its label.
  std::vector<double> hits;
  for (int i = 0; i < 15; ++i) {
    deep_learning::RandomDraws random(1, i);
    const LabelledLook look = varied(looks[i], 1, random);
    const Pose pose = default_network().estimate(video::Picture::from_rgb(look.rgb),
                                                 crop_of_all(look.rgb.size(), 0));
    for (const Joint joint : kLimbJoints) {
      hits.push_back(distance(pose[joint].position(), look.joints[joint].position) <
                     0.15 * look.trunk_px);
    }
  }
  EXPECT_GT(numeric::mean(hits), 0.95);
}

TEST_F(Adapting, AFaceIsDrawnOnlyWhereTheRealOneIsHidden) {
  const auto with_face = [&](const Painter& paint) {
    (void)track(paint, 4, Unsure());
    Tracklet& body = parts.at(0);
    for (const KeptLook& look : body.looks) {  // With the network's real scores.
      body.observations.frames[frame_at(body.observations, look.time_s)].peaks =
          default_network().peaks_in(look.rgb, look.view);
    }
    return seen_with_face(default_network(), body, solve(body.observations), 1);
  };
  EXPECT_FALSE(with_face(infant));

  const PoseTrack truth =
      simulation::true_poses(simulation::make_infant(2), kCamera, 120, kAdaptRateHz);
  const std::optional<Observations> seen = with_face([&](cv::Mat& rgb, double time_s) {
    infant(rgb, time_s);
    const Point neck = truth.middle(0, kLeftShoulder);
    const cv::Mat head = rgb(cv::Rect(cvRound(neck.x) - 35, cvRound(neck.y) - 72, 70, 68));
    cv::GaussianBlur(head.clone(), head, {}, 20);
  });
  ASSERT_TRUE(seen);
  std::vector<double> hits;
  for (const Observation& frame : seen.value_or(Observations{}).frames) {
    for (const Joint joint : kLimbJoints) {
      const Point expected = truth.position(std::lround(frame.time_s * kAdaptRateHz), joint);
      const double off_px = distance(best_pose(frame.peaks)[joint].position(), expected);
      hits.push_back(frame.keyframe ? off_px < 0.2 * kCamera.trunk_px : kMissing);
    }
  }
  EXPECT_GT(numeric::mean(hits), 0.95);
}

TEST_F(Adapting, StartsAgainAlsoIfTheInfantIsLaidDownLate) {
  adapt = to_default;
  const Painter late = [](cv::Mat& rgb, double time_s) {
    if (time_s > 25) {
      infant(rgb, time_s);
    }
  };
  const TrackResult result = track(late, 36, Unsure(), 4);
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(starts, 2);
  EXPECT_EQ(result.adaptation.value_or(Adaptation{.from_s = 1}).from_s, 0);
}

TEST_F(Adapting, TakesOverWithoutStartingAgainWhereTheStockNetworkWasSureAtFirst) {
  adapt = to_default;
  Unsure estimator;
  const Painter harder = [&](cv::Mat& rgb, double time_s) {
    estimator.highest = time_s < 33 ? 1 : Unsure::kLow;
    infant(rgb, time_s);
  };
  const TrackResult result = track(harder, 62, estimator, 2);
  EXPECT_EQ(starts, 1);
  EXPECT_EQ(result.adaptation.value_or(Adaptation{}).from_s, 60);
  EXPECT_EQ(count_seen(result.track, {kLeftHip}, {59.9, 62}), 4);
}

class Training : public Adapting {
 protected:
  void SetUp() override {
    if (!deep_learning::has_torch_module()) {
      GTEST_SKIP() << "Built without libtorch";
    }
  }

  std::string model = system::read_file(default_network_path(), kMaxNetworkBytes);
};

TEST_F(Training, GivesTheSameWeightsOnAnyNumberOfThreads) {
  (void)track(infant, 4, Unsure());
  const std::vector<LabelledLook> looks = label_looks(parts, default_network(), 1);
  const deep_learning::GraphArrays one = train_network(model, default_network(), looks, {2, 1}, {});
  const deep_learning::GraphArrays three =
      train_network(model, default_network(), looks, {2, 3}, {});
  ASSERT_FALSE(one.empty());
  for (const auto& [name, array] : one) {
    EXPECT_TRUE(array.reals == three.at(name).reals) << name;
  }
}

TEST_F(Training, ANetworksJointsAreCentredOnTheLabels) {
  (void)track(infant, 4, Unsure());
  // Labels a pixel lower than the network finds them.
  for (Observation& seen : parts.at(0).observations.frames) {
    for (Peak& peak : seen.peaks) {
      peak.position.y += 1;
    }
  }
  const std::vector<LabelledLook> looks = label_looks(parts, default_network(), 1);
  const PoseNetwork centred(default_network(), model, bias_of(default_network(), looks, 1));
  const auto mean_offset_px = [&](const PoseNetwork& network) {
    std::vector<double> offsets;
    for (const LabelledLook& look : looks) {
      const Pose pose =
          best_pose(network.peaks_in(look.rgb, {cv::Matx23d::eye(), look.rgb.size()}));
      offsets.push_back(look.joints[kLeftHip].position.y - pose[kLeftHip].y);
    }
    return numeric::mean(offsets);
  };
  EXPECT_GT(mean_offset_px(default_network()), 0.5);
  EXPECT_NEAR(mean_offset_px(centred), 0, 0.2);
}

TEST_F(Training, KeepsTheStockNetworkIfNothingCanBeLearned) {
  (void)track(infant, 4, Unsure());
  for (KeptLook& look : parts.at(0).looks) {
    look.rgb = cv::Mat(look.rgb.size(), CV_8UC3, cv::Scalar::all(128));
  }
  const Adaptation result = adapt_network(model, default_network(), parts, {.steps = 2}, {});
  EXPECT_EQ(result.network, nullptr);
  EXPECT_THAT(result.why_not, testing::HasSubstr("the adapted network"));
}

TEST_F(Training, LeavesCoveredLegsAndAnEmptiedCotMissing) {
  adapt = [&](std::span<const Tracklet> seen, const Progress& progress) {
    return adapt_network(model, default_network(), seen, {.steps = 30}, progress);
  };
  const cv::Mat blanket = simulation::draw_bedding(9, kAdaptSize);
  const Painter paint = [&](cv::Mat& rgb, double time_s) {
    if (time_s < 8) {
      infant(rgb, time_s);
    }
    if (time_s > 5 && time_s < 8) {
      const cv::Range legs(cvRound(kCamera.centre.y + 0.6 * kCamera.trunk_px), kAdaptSize.height);
      blanket.rowRange(legs).copyTo(rgb.rowRange(legs));
    }
  };
  const TrackResult result = track(paint, 11, Unsure());
  ASSERT_EQ(starts, 2) << result.adaptation.value_or(Adaptation{}).why_not;
  const PoseTrack& found = result.track;
  const PoseTrack truth = simulation::true_poses(simulation::make_infant(2), kCamera,
                                                 found.frame_count(), kAdaptRateHz);
  EXPECT_GT(share_near(found, truth, 0.2 * kCamera.trunk_px, {0, 4.7}), 0.97);
  EXPECT_EQ(count_seen(found, {kLeftAnkle, kRightAnkle}, {5.1, 8}), 0);
  EXPECT_GT(count_seen(found, {kLeftWrist, kRightWrist}, {5.1, 7.6}), 140);
  EXPECT_EQ(count_seen(found, {kLimbJoints.begin(), kLimbJoints.end()}, {8.1, 11}), 0);
}

}  // namespace
}  // namespace kinfant::tracking
