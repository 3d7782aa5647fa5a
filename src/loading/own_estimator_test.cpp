#include "loading/own_estimator.h"

#include <gmock/gmock.h>

#include "kinfant/pose_files.h"
#include "support/default_network.h"
#include "support/errors.h"
#include "support/process.h"

namespace kinfant::loading {
namespace {

/// The default network behind the public interface, which shows it only crops.
class WrappedNetwork : public PoseEstimator {
 public:
  [[nodiscard]] std::string name() const override { return "mine"; }
  [[nodiscard]] Skeleton skeleton() const override { return Skeleton::coco17(); }

  [[nodiscard]] std::vector<Keypoint> estimate(std::span<const std::uint8_t> rgb) const override {
    cv::Mat crop(kCropHeight, kCropWidth, CV_8UC3);
    std::ranges::copy(rgb, crop.data);
    const Pose pose = default_network().estimate(
        video::Picture::from_rgb(crop),
        {.centre = {(kCropWidth - 1) / 2.0, (kCropHeight - 1) / 2.0}, .height = kCropHeight});
    return {pose.begin(), pose.begin() + 17};
  }
};

class TooFewPoints : public WrappedNetwork {
  [[nodiscard]] std::vector<Keypoint> estimate(std::span<const std::uint8_t>) const override {
    return std::vector<Keypoint>(3);
  }
};

class NoLegs : public WrappedNetwork {
  [[nodiscard]] Skeleton skeleton() const override { return Skeleton({"left_wrist"}); }
};

TEST(OwnEstimator, TracksASimulatedInfantWithItsSidesRight) {
  const TempFolder folder;
  run_kinfant({"simulate", "-o", folder.path(), "--infants", "1", "--seconds", "2", "--video"});
  const PoseTrack truth = read_poses(folder / "simulated-1-001.csv").raw;

  const Recording tracked = track_video(folder / "simulated-1-001.mp4",
                                        {.estimator = std::make_shared<WrappedNetwork>()});

  EXPECT_EQ(tracked.tracker.name, "mine+flow");
  const double trunk_px =
      distance(truth.middle(0, Joint::kLeftHip), truth.middle(0, Joint::kLeftShoulder));
  int right = 0;
  for (int frame = 0; frame < truth.frame_count(); ++frame) {
    right += std::ranges::count_if(kLimbJoints, [&](Joint joint) {
      return distance(tracked.raw.position(frame, joint), truth.position(frame, joint)) <
             0.2 * trunk_px;
    });
  }
  EXPECT_GT(right, 0.9 * truth.frame_count() * kLimbJoints.size());
}

TEST(OwnEstimator, IsRefusedIfItBreaksItsContract) {
  EXPECT_THAT([] { return as_estimator(std::make_shared<NoLegs>()); },
              FailsWith("lacks left_shoulder"));
  const video::Picture picture = video::Picture::from_rgb(cv::Mat::zeros(64, 64, CV_8UC3));
  EXPECT_THAT(
      [&] {
        return as_estimator(std::make_shared<TooFewPoints>())
            ->estimate(picture, tracking::crop_of_all(picture.size(), 0));
      },
      FailsWith("gave 3 points, and its skeleton has 17"));
}

}  // namespace
}  // namespace kinfant::loading
