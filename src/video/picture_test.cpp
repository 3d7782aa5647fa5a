#include "video/picture.h"

#include <hwy/targets.h>

#include <numbers>

#include "support/videos.h"

namespace kinfant::video {
namespace {

template <typename Brightness>
Picture paint(cv::Size size, Brightness brightness) {
  cv::Mat rgb(size, CV_8UC3);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      rgb.at<cv::Vec3b>(y, x) = cv::Vec3b::all(cv::saturate_cast<uchar>(brightness(x, y)));
    }
  }
  return Picture::from_rgb(rgb);
}

cv::Mat noise(cv::Size size) {
  cv::Mat rgb(size, CV_8UC3);
  cv::RNG(1).fill(rgb, cv::RNG::UNIFORM, 0, 256);
  return rgb;
}

View view_around(cv::Point2d centre, double shrink, double angle_rad, int side) {
  const double c = shrink * std::cos(angle_rad);
  const double s = shrink * std::sin(angle_rad);
  const double half = (side - 1) / 2.0;
  return {.to_picture = {c, -s, centre.x - half * (c - s), s, c, centre.y - half * (s + c)},
          .size = {side, side}};
}

TEST(Picture, WholeViewReturnsItsPixels) {
  for (const cv::Size size : {cv::Size(37, 20), cv::Size(1, 1), cv::Size(1, 5)}) {
    const Picture picture = Picture::from_rgb(noise(size));
    EXPECT_EQ(cv::norm(picture.rgb(picture.whole()), noise(size), cv::NORM_INF), 0);
  }
}

TEST(Picture, BlobStaysWhereItIsInAnyView) {
  cv::RNG random(2);
  for (const double shrink : {0.6, 1.0, 1.3, 1.9, 2.0, 2.6, 3.0, 4.0, 5.5}) {
    const cv::Point2d blob(random.uniform(115.0, 125.0), random.uniform(115.0, 125.0));
    const Picture picture = paint({240, 237}, [&](int x, int y) {
      return 250 * std::exp(-std::pow(std::hypot(x - blob.x, y - blob.y) / (3 * shrink), 2) / 2);
    });
    for (int turn = 0; turn < 8; ++turn) {
      const cv::Point2d centre = blob + cv::Point2d(random.gaussian(1), random.gaussian(1));
      const View view = view_around(centre, shrink, turn * turn * 0.13, 40);
      const cv::Point2d seen = centroid(picture.gray(view));
      const cv::Point2d found(view.to_picture * cv::Vec3d(seen.x, seen.y, 1));
      // Rounding to 8 bits alone moves the centroid by about 0.01 pixels of the view.
      EXPECT_LT(cv::norm(found - blob), std::max(0.05, 0.0125 * shrink))
          << "shrink " << shrink << ", turn " << turn;
    }
  }
}

TEST(Picture, ShrinkingRemovesStripesTooFineToShowAndKeepsCoarseOnes) {
  for (const double shrink : {1.9, 2.0, 2.9, 4.0, 7.3}) {
    const auto share_kept = [&](double cycles_per_view_pixel) {
      const Picture picture = paint({300, 300}, [&](int x, int /*y*/) {
        return 128 + 100 * std::cos(2 * std::numbers::pi * cycles_per_view_pixel * x / shrink);
      });
      const cv::Mat seen = picture.gray(view_around({150, 150}, shrink, 0.3, 28));
      return cv::norm(seen, cv::Mat(seen.size(), CV_8U, cv::Scalar(128)), cv::NORM_INF) / 100;
    };
    EXPECT_LE(share_kept(0.9), shrink < 2.5 ? 0.16 : 0.1) << shrink;
    EXPECT_GT(share_kept(0.1), 0.9) << shrink;
  }
}

TEST(Picture, TurnedPictureGivesTheSameView) {
  const cv::Mat upright = noise({202, 151});
  cv::Mat quarter;
  cv::Mat half;
  cv::rotate(upright, quarter, cv::ROTATE_90_CLOCKWISE);
  cv::rotate(upright, half, cv::ROTATE_180);
  for (const double shrink : {0.8, 1.5, 2.0, 3.4, 4.0}) {
    const auto see = [&](const cv::Mat& rgb, cv::Point2d centre, int quarter_turns) {
      const double angle_rad = 0.4 + quarter_turns * std::numbers::pi / 2;
      return Picture::from_rgb(rgb).rgb(view_around(centre, shrink, angle_rad, 48));
    };
    const cv::Mat expected = see(upright, {90.3, 70.6}, 0);
    EXPECT_LE(cv::norm(see(quarter, {150 - 70.6, 90.3}, 1), expected, cv::NORM_INF), 1);
    EXPECT_LE(cv::norm(see(half, {201 - 90.3, 150 - 70.6}, 2), expected, cv::NORM_INF), 1);
  }
}

TEST(Picture, AViewEqualsThatPartOfALargerOne) {
  cv::RNG random(3);
  for (int trial = 0; trial < 400; ++trial) {
    const cv::Size size(random.uniform(1, 90), random.uniform(1, 90));
    const Picture picture = Picture::from_rgb(noise(size));
    const cv::Point2d centre(random.uniform(-9.0, size.width + 9.0),
                             random.uniform(-9.0, size.height + 9.0));
    const double shrink = std::exp(random.uniform(-0.5, 3.0));
    const double angle_rad = trial % 4 == 0 ? 0 : random.uniform(0.0, 7.0);
    const int side = random.uniform(1, 20);
    const cv::Mat small = picture.gray(view_around(centre, shrink, angle_rad, side));
    const cv::Mat large = picture.gray(view_around(centre, shrink, angle_rad, side + 40));
    ASSERT_LE(cv::norm(small, large({20, 20, side, side}), cv::NORM_INF), 1) << trial;
  }
}

TEST(Picture, EveryProcessorGivesTheSameColours) {
  const Picture picture = Picture::from_rgb(noise({333, 211}));
  for (const double shrink : {0.7, 1.5, 4.2}) {
    const View view = view_around({170.3, 99.1}, shrink, 0.4, 77);
    const cv::Mat expected = picture.rgb(view);
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
      hwy::SetSupportedTargetsForTest(left);
      EXPECT_EQ(cv::norm(picture.rgb(view), expected, cv::NORM_INF), 0) << shrink;
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Picture, IsBlackOutsideAndUndimmedUpToItsEdge) {
  const Picture white = paint({60, 30}, [](int, int) { return 255; });
  const View view = view_around({29.5, 14.5}, 3, 0, 40);
  cv::Mat expected = cv::Mat::zeros(40, 40, CV_8U);
  expected(cv::Rect(10, 15, 20, 10)) = 255;
  EXPECT_EQ(cv::norm(white.gray(view), expected, cv::NORM_INF), 0);
  EXPECT_EQ(cv::sum(white.rgb(view)), cv::Scalar(255, 255, 255) * 200);
  EXPECT_EQ(cv::countNonZero(white.gray(view_around({-1e7, 1e7}, 3, 1, 40))), 0);
  EXPECT_EQ(cv::countNonZero(white.gray(view_around({30, 15}, 1e6, 1, 41))), 1);
}

}  // namespace
}  // namespace kinfant::video
