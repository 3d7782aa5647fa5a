// Simulated infants, tracked by the real network, against the simulator's own heads.

#include "sharing/covered_video.h"

#include <gtest/gtest.h>

#include <functional>
#include <opencv2/imgproc.hpp>

#include "cleaning/assess.h"
#include "drawing/skeleton_video.h"
#include "simulation/draw_infant.h"
#include "simulation/film.h"
#include "simulation/raster.h"
#include "support/adult.h"
#include "support/default_network.h"
#include "support/videos.h"
#include "tracking/track_frames.h"
#include "video/video_writer.h"

namespace kinfant::sharing {
namespace {

const cv::Size kSize(400, 300);
constexpr double kRateHz = 15;

/// Every pixel that the region touches, also where a limb hides it.
cv::Mat1b pixels_of(simulation::Region region, const simulation::Infant& infant,
                    const simulation::Camera& camera, double time_s) {
  const std::vector<simulation::Solid> solids = simulation::flesh_out(
      simulation::body_at(infant, time_s), infant.proportions, simulation::Projection(camera));
  simulation::Raster raster(solids, kSize);
  cv::Mat1b mask(kSize, 0);
  const cv::Rect bounds = raster.bounds();
  for (int y = bounds.y; y < bounds.br().y; ++y) {
    for (int x = bounds.x; const simulation::FragmentStack& stack : raster.row(y)) {
      for (const simulation::Fragment& fragment : stack.fragments()) {
        mask(y, x) |= fragment.solid->region == region ? 255 : 0;
      }
      ++x;
    }
  }
  return mask;
}

/// The pixels that differ from the backdrop by more than `tolerance` in any channel.
cv::Mat1b off_backdrop(const cv::Mat& rgb, int tolerance) {
  cv::Mat1b plain;
  cv::inRange(rgb, drawing::kBackdropRgb - cv::Scalar::all(tolerance),
              drawing::kBackdropRgb + cv::Scalar::all(tolerance), plain);
  return ~plain;
}

// A limb of the figure that moves fast leaves a few pixels behind in the codec.
constexpr int kMostStrayPixels = 20;

class TrackedAndCovered : public testing::Test {
 protected:
  void track(const std::function<cv::Mat(double time_s)>& paint, double seconds) {
    video::VideoWriter writer(request_.source, {.size = kSize, .rate_hz = kRateHz});
    for (int frame = 0; frame < seconds * kRateHz; ++frame) {
      writer.write(paint(frame / kRateHz));
    }
    writer.finish();
    video::VideoReader reader(request_.source);
    const video::FrameSource frames = [&] { return reader.next(); };
    const tracking::TrackResult tracked = tracking::track_frames(
        [&] { return video::FrameSource(frames); }, 0, default_network(), {}, {});
    trusted_ = cleaning::assess_track(tracked.track, {.min_usable_s = 0}).trusted;
  }

  void cover(bool accompanied = false) {
    request_.accompanied = accompanied;
    write_covered_video(trusted_, default_network(), request_, {});
    covered_ = read_whole(request_.output);
  }

  [[nodiscard]] int frame_count() const { return trusted_.frame_count(); }

  /// Where anything shows but the backdrop and the stick figure, whose colours the codec smears.
  [[nodiscard]] cv::Mat1b picture_in(int frame) const {
    constexpr int kCodecError = 16;
    cv::Mat figure(kSize, CV_8UC3, drawing::kBackdropRgb);
    drawing::draw_pose(figure, trusted_, frame);
    cv::Mat1b near_figure;
    cv::dilate(off_backdrop(figure, 0), near_figure, cv::Mat1b(5, 5, 1));
    return off_backdrop(covered_.rgb(frame), kCodecError) & ~near_figure;
  }

  /// Tracks an infant, and returns how near its true head ever comes to a pixel that may show, in
  /// trunk lengths. That is 0 if a single pixel of it would show.
  double clearance_in_film(const simulation::Infant& infant, const simulation::Camera& camera) {
    const simulation::Film film(infant, camera, kSize);
    track([&film](double time_s) { return film.frame(time_s); }, 3);
    const InfantPlaces places = places_of(trusted_);
    double least_px = kSize.width;
    for (int frame = 0; frame < frame_count(); ++frame) {
      const cv::Mat1b head = pixels_of(simulation::Region::kHead, infant, camera, frame / kRateHz);
      EXPECT_GT(cv::countNonZero(head), 500);
      cv::Mat away_px;
      cv::distanceTransform(~body_outline(trusted_.times_s(), places, frame, kSize), away_px,
                            cv::DIST_L2, cv::DIST_MASK_PRECISE);
      double nearest_px = 0;
      cv::minMaxLoc(away_px, &nearest_px, nullptr, nullptr, nullptr, head);
      least_px = std::min(least_px, nearest_px);
    }
    return least_px / camera.trunk_px;
  }

 private:
  TempFolder folder_;
  CoveredVideoRequest request_{.source = folder_ / "in.mp4", .output = folder_ / "out.mp4"};
  PoseTrack trusted_{Skeleton::coco17(), {}};
  WholeVideo covered_;
};

TEST_F(TrackedAndCovered, TheTrunkShowsAndNoPixelOfTheHead) {
  const simulation::Infant infant = simulation::make_infant(1);
  const simulation::Camera camera = simulation::make_camera(1, kSize);
  EXPECT_GT(clearance_in_film(infant, camera), 0);
  cover();
  for (int frame = 0; frame < frame_count(); ++frame) {
    const auto shown = [&](simulation::Region region) {
      return cv::countNonZero(picture_in(frame) &
                              pixels_of(region, infant, camera, frame / kRateHz));
    };
    EXPECT_LT(shown(simulation::Region::kHead), kMostStrayPixels) << frame;
    EXPECT_GT(shown(simulation::Region::kTrunk), 500) << frame;
  }
}

// It takes most of a minute. docs/reference/sharing.md gives its result.
TEST_F(TrackedAndCovered, DISABLED_NoPixelOfTheHeadInTwelveInfants) {
  for (int seed = 1; seed <= 12; ++seed) {
    const double clearance =
        clearance_in_film(simulation::make_infant(seed), simulation::make_camera(seed, kSize));
    EXPECT_GT(clearance, 0);
    std::cout << "Infant " << seed << ": " << clearance << " trunk lengths to spare\n";
  }
}

TEST_F(TrackedAndCovered, NothingShowsWhileAnAdultIsInView) {
  constexpr double kArrivalS = 3.4;
  simulation::Infant adult = simulation::make_infant(7);
  adult.proportions = simulation::kAdultProportions;
  const simulation::Film film(simulation::make_infant(1), {.centre = {110, 150}, .trunk_px = 60},
                              kSize);
  track(
      [&](double time_s) {
        cv::Mat rgb = film.frame(time_s);
        if (time_s >= kArrivalS) {
          simulation::draw_infant(rgb, adult, {.centre = {300, 120}, .trunk_px = 80}, time_s);
        }
        return rgb;
      },
      4);
  cover();
  EXPECT_GT(cv::countNonZero(picture_in(5)), 60 * 36);  // The trunk's length by its width.
  for (int frame = kArrivalS * kRateHz; frame < frame_count(); ++frame) {
    EXPECT_LT(cv::countNonZero(picture_in(frame)), kMostStrayPixels) << frame;
  }

  // That the search finds someone at one time does not say when tracking saw them.
  cover(/*accompanied=*/true);
  EXPECT_LT(cv::countNonZero(picture_in(5)), kMostStrayPixels);
}

}  // namespace
}  // namespace kinfant::sharing
