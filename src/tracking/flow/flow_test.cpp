#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "tracking/flow/camera_motion.h"
#include "tracking/flow/mismatch.h"
#include "tracking/flow/motion_meter.h"
#include "tracking/flow/patch_flow.h"

namespace kinfant::tracking {
namespace {

constexpr Point kMiddle = {199.5, 199.5};

/// Smooth random texture, shifted by any fraction of a pixel.
cv::Mat texture(Point shift, std::uint64_t seed = 1) {
  cv::Mat noise(400, 400, CV_32FC1);
  cv::RNG(seed).fill(noise, cv::RNG::NORMAL, 128, 300);
  cv::GaussianBlur(noise, noise, {}, 3);
  cv::warpAffine(noise.clone(), noise, cv::Matx23d(1, 0, shift.x, 0, 1, shift.y), noise.size(),
                 cv::INTER_CUBIC, cv::BORDER_REFLECT);
  cv::Mat rgb;
  noise.convertTo(rgb, CV_8U);
  cv::cvtColor(rgb, rgb, cv::COLOR_GRAY2RGB);
  return rgb;
}

TEST(Mismatch, IsTheVarianceOfTheDifferenceOfInterpolatedPatchesEvenAtAnEdge) {
  cv::RNG random(1);
  cv::Mat whole(50, 60, CV_8U);
  random.fill(whole, cv::RNG::UNIFORM, 0, 256);
  const cv::Mat gray = whole(cv::Rect(5, 5, 40, 30));
  const auto variance = [](const cv::Mat& values) {
    cv::Scalar mean;
    cv::Scalar deviation;
    cv::meanStdDev(values, mean, deviation);
    return deviation[0] * deviation[0];
  };
  cv::Mat padded;
  cv::copyMakeBorder(gray.clone(), padded, 20, 20, 20, 20, cv::BORDER_REPLICATE);
  for (int trial = 0; trial < 200; ++trial) {
    const int side = trial % 2 == 0 ? 13 : kLargestPatchSide;
    const Point start{random.uniform(0.0, 40.0), random.uniform(0.0, 30.0)};
    const Point end = start + Point{random.uniform(-1.0, 1.0), random.uniform(-1.0, 1.0)};
    cv::Mat a;
    cv::Mat b;
    cv::getRectSubPix(padded, {side, side}, cv::Point2d(start.x + 20, start.y + 20), a, CV_32F);
    cv::getRectSubPix(padded, {side, side}, cv::Point2d(end.x + 20, end.y + 20), b, CV_32F);
    EXPECT_NEAR(mismatch(gray, gray, start, end, side),
                variance(a - b) / (variance(a) + variance(b) + 50), 1e-4);
  }
}

class Window : public testing::Test {
 protected:
  WindowFrame show(const cv::Mat& rgb, Point centre = kMiddle) {
    return window.next(video::Picture::from_rgb(rgb), centre, kWindowPxPerTrunk, 0);
  }

  FlowImage image(const cv::Mat& rgb, int frame) {
    return flow_image(show(rgb).gray, frame / 30.0);
  }

  static constexpr Point kStart = {160, 160};
  BodyWindow window;
  MotionMeter meter;
};

TEST_F(Window, FlowAddsUpStepsOfASixteenthOfAPixel) {
  std::vector<FlowImage> images;
  for (int frame = 0; frame <= 32; ++frame) {
    images.push_back(image(texture({frame / 16.0, 0}), frame));
  }
  EXPECT_LT(distance(follow_patch(images, {kStart}).back().to, kStart + Point{2, 0}), 0.1);
  std::ranges::reverse(images);
  EXPECT_LT(distance(follow_patch(images, {kStart}).back().to, kStart - Point{2, 0}), 0.1);
}

TEST_F(Window, FlowFindsALongStepWhereItIsLikelyToEnd) {
  const std::vector images = {image(texture({0, 0}), 0), image(texture({60, 0}), 1)};
  const std::vector<PatchStep> steps = follow_patch(images, {kStart, true, kStart + Point{58, 1}});
  ASSERT_EQ(steps.size(), 1);
  EXPECT_LT(distance(steps[0].to, kStart + Point{60, 0}), 0.1);
}

TEST_F(Window, FlowDropsAPatchThatIsCovered) {
  const cv::Mat blanket(400, 400, CV_8UC3, cv::Scalar::all(128));
  const std::vector images = {image(texture({0, 0}), 0), image(blanket, 1)};
  EXPECT_TRUE(follow_patch(images, {kStart}).empty());
}

TEST_F(Window, MeterGivesTheShareAndCentreOfWhatChanged) {
  cv::Mat rgb = texture({0, 0});
  EXPECT_TRUE(std::isnan(meter.measure(show(rgb), 0).quantity));
  const MotionSample still = meter.measure(show(rgb), 1.0 / 30);
  EXPECT_EQ(still.quantity, 0);
  EXPECT_FALSE(still.centroid.present());

  rgb = rgb.clone();
  rgb(cv::Rect(100, 240, 20, 30)) += cv::Scalar::all(20);
  rgb(cv::Rect(250, 100, 20, 30)) += cv::Scalar::all(10);  // Under 5% of full scale.
  const MotionSample changed = meter.measure(show(rgb), 2.0 / 30);
  // The median filter takes the four corners.
  EXPECT_DOUBLE_EQ(changed.quantity, (20.0 * 30 - 4) / (kWindowSidePx * kWindowSidePx));
  EXPECT_LT(distance(changed.centroid, {109.5, 254.5}), 1e-6);
}

TEST_F(Window, MeterDoesNotCountTheCamerasMovement) {
  (void)meter.measure(show(texture({0, 0})), 0);
  EXPECT_LT(meter.measure(show(texture({2.5, -1.5})), 1.0 / 30).quantity, 1e-4);
}

TEST_F(Window, AnInfantWhoShiftsOnAPlainNoisySheetIsNoDriftOfTheCamera) {
  for (const double noise : {0, 2, 8}) {
    const auto on_sheet = [&](Point shift, int seed) {
      cv::Mat rgb(400, 400, CV_8UC3);
      cv::RNG(seed).fill(rgb, cv::RNG::NORMAL, cv::Scalar::all(128), cv::Scalar::all(noise));
      const cv::Rect infant(150, 90, 100, 220);
      texture(shift)(infant).copyTo(rgb(infant));
      return show(rgb).gray;
    };
    EXPECT_FALSE(viewpoint_drifts(on_sheet({0, 0}, 1), on_sheet({1, 0}, 2))) << noise;
  }
  EXPECT_TRUE(viewpoint_drifts(show(texture({0, 0})).gray, show(texture({0.5, 0})).gray));
}

TEST_F(Window, MeterDoesNotCountChangesOfLight) {
  using Light = std::function<double(double level, int x, int y)>;
  const auto wave = [](int place) { return 1 + 0.1 * std::sin(place / 20.0); };
  const std::vector<Light> lights = {[](double level, int, int) { return level + 11; },
                                     [](double level, int, int) { return 0.93 * level; },
                                     [&](double level, int, int y) { return level * wave(y); },
                                     [&](double level, int x, int) { return level * wave(x); }};
  for (int index = 0; const Light& light : lights) {
    meter = {};
    cv::Mat_<cv::Vec3b> rgb = texture({0, 0});
    (void)meter.measure(show(rgb), 0);
    rgb = rgb.clone();
    rgb(cv::Rect(100, 240, 20, 30)) += cv::Scalar::all(30);
    rgb.forEach([&](cv::Vec3b& pixel, const int* at) {
      pixel = cv::Vec3b::all(cv::saturate_cast<uchar>(light(pixel[0], at[1], at[0])));
    });
    const double active = meter.measure(show(rgb), 1.0 / 30).quantity;
    EXPECT_NEAR(active * kWindowSidePx * kWindowSidePx, 20 * 30, 10) << index++;
    EXPECT_EQ(meter.unsteady_frames(), 0);
  }
}

TEST_F(Window, MeterGivesNothingWhereTheExposureLeaps) {
  (void)meter.measure(show(texture({0, 0})), 0);
  EXPECT_TRUE(std::isnan(meter.measure(show(texture({0, 0}) * 1.2), 1.0 / 30).quantity));
}

TEST_F(Window, MeterComparesWithTheFrameBeforeThoughThatWasStampedLate) {
  MotionSample sample;
  for (int frame = 0; const double late_s : {0.0, 0.0026, 0.0}) {
    cv::Mat rgb = texture({0, 0});
    rgb(cv::Rect(100 + 10 * frame, 240, 10, 30)) += cv::Scalar::all(20);
    sample = meter.measure(show(rgb), frame++ / 30.0 + late_s);
  }
  EXPECT_DOUBLE_EQ(sample.quantity, (20.0 * 30 - 4) / (kWindowSidePx * kWindowSidePx));
}

TEST_F(Window, MeterComparesAcrossAThirtiethOfASecondAtAnyRate) {
  MotionSample sample;
  for (int frame = 0; frame < 6; ++frame) {
    cv::Mat rgb = texture({0, 0});
    rgb(cv::Rect(100, 240, 20, 30)) += cv::Scalar::all(4 * frame);
    sample = meter.measure(show(rgb), frame / 120.0);
  }
  EXPECT_DOUBLE_EQ(sample.quantity, (20.0 * 30 - 4) / (kWindowSidePx * kWindowSidePx));
}

}  // namespace
}  // namespace kinfant::tracking
