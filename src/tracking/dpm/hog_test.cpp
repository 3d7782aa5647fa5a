#include "tracking/dpm/hog.h"

#include <gmock/gmock.h>

#include <opencv2/core.hpp>

#include "tracking/dpm/cell_grid.h"

namespace kinfant::tracking {
namespace {

using testing::Each;

constexpr int kSide = 40;
const cv::Point kInterior(3, 4);

/// Grey, changing by `slope` with each pixel along x.
cv::Mat ramp(int slope) {
  cv::Mat3b rgb(kSide, kSide);
  for (int x = 0; x < kSide; ++x) {
    rgb.col(x).setTo(cv::Scalar::all(128 + slope * (x - kSide / 2.0)));
  }
  return rgb;
}

Hog whole_hog(const cv::Mat& rgb) {
  return hog_of(rgb, std::vector(rgb.rows, cv::Range(0, rgb.cols)));
}

void expect_one_direction(const Hog& hog, int signed_bin) {
  for (int channel = 0; channel < kHogChannels; ++channel) {
    const bool voted = channel == signed_bin || channel == kSignedBins;
    const bool energy = channel >= kEnergyChannel && channel < kPaddingChannel;
    const double rest = energy ? 0.04714 : 0;
    EXPECT_NEAR(hog.at(channel, kInterior), voted ? 0.4 : rest, 1e-5) << channel;
  }
}

TEST(Hog, IsZeroOnAConstantImageAndDropsTheOuterRing) {
  const Hog hog = whole_hog(ramp(0));
  EXPECT_EQ(hog.size, cv::Size(8, 8));
  EXPECT_THAT(hog.values, Each(0));
}

TEST(Hog, PutsARampInOneClippedBin) {
  expect_one_direction(whole_hog(ramp(3)), 0);
  expect_one_direction(whole_hog(ramp(-3)), 9);
}

TEST(Hog, FollowsTheStrongestColour) {
  cv::Mat rgb = ramp(2);
  cv::Mat falling;
  cv::extractChannel(ramp(-3), falling, 0);
  cv::insertChannel(falling, rgb, 2);
  expect_one_direction(whole_hog(rgb), 9);
}

TEST(Hog, SeesPaddingAndNoEdgeWhereThePictureEnds) {
  const CellGrid grid({0, 20}, {7, 1}, {.cell_px = kCellPx});
  const Hog hog = grid.features(video::Picture::from_rgb(ramp(0)));
  for (int channel = 0; channel < kHogChannels; ++channel) {
    for (int x = 0; x < hog.size.width; ++x) {
      EXPECT_EQ(hog.at(channel, {x, 2}), channel == kPaddingChannel && x < 5 ? 1 : 0);
    }
  }
}

TEST(CellGrid, TurnsAndMirrorsAboutItsMiddlePlace) {
  const CellGrid grid({100, 50}, {5, 3},
                      {.cell_px = 10, .angle_rad = to_radians(90), .mirrored = true});
  EXPECT_NEAR(distance(grid.in_picture(cv::Point(2, 1)), {100, 50}), 0, 1e-9);
  // The grid's top points to the picture's right, and its right to the picture's top.
  EXPECT_NEAR(distance(grid.in_picture(cv::Point(4, 0)), {110, 30}), 0, 1e-9);
  EXPECT_NEAR(distance(grid.place_of({110, 30}), {4, 0}), 0, 1e-9);
}

}  // namespace
}  // namespace kinfant::tracking
