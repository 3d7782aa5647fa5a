#include "video/playable_copy.h"

#include <gmock/gmock.h>

#include "support/videos.h"

namespace kinfant::video {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

using PlayableCopy = VideoTest;

TEST_F(PlayableCopy, KeepsUnevenTimesAndCountsThemFromZero) {
  // Without colour, since the copy's colour matrix is not the source's, and so neither is its luma.
  const auto source = make_pattern("uneven.mkv", 6,
                                   "-vf format=gray,format=yuv420p,settb=1/1000,setpts=7000+20*N*N "
                                   "-fps_mode passthrough -enc_time_base 1/1000 -c:v ffv1");
  const PlayableFrames frames =
      write_playable_copy(source, folder / "copy.mp4", {.threads = 2}, {});

  const std::vector<double> expected_s = {0, 0.02, 0.08, 0.18, 0.32, 0.5};
  EXPECT_THAT(frames.times_s, Pointwise(DoubleNear(1e-6), expected_s));
  const WholeVideo copy = read_whole(folder / "copy.mp4");
  EXPECT_THAT(copy.times_s, Pointwise(DoubleNear(1e-5), expected_s));
  EXPECT_GT(cv::PSNR(copy.gray(5), read_whole(source).gray(5)), 30);
}

TEST_F(PlayableCopy, ShowsWhatAPlayerShowsOrItsMirrorImage) {
  make_pattern("stored.mp4", 2, "-c:v libvpx-vp9 -pix_fmt yuv420p10le -vf gblur=sigma=2");
  for (const char* turn : {"0", "90", "180 -display_hflip", "270"}) {
    const auto source =
        make("tagged.mp4", std::string("-display_rotation ") + turn + " -i @stored.mp4 -c copy");
    for (const bool mirror : {false, true}) {
      std::ignore = write_playable_copy(source, folder / "copy.mp4", {.mirror = mirror}, {});
      cv::Mat shown = read_whole(source).rgb(0);
      if (mirror) {
        cv::flip(shown, shown, 1);
      }
      EXPECT_GT(cv::PSNR(read_whole(folder / "copy.mp4").rgb(0), shown), 27) << turn << mirror;
    }
  }
}

TEST_F(PlayableCopy, ShrinksALargePictureWithoutShiftingIt) {
  const auto source = make("large.mkv",
                           "-f lavfi -i color=black:s=1920x480:r=25 -frames:v 2 -vf "
                           "drawbox=x=1500:y=100:w=40:h=40:c=white:t=fill -c:v ffv1");
  EXPECT_EQ(write_playable_copy(source, folder / "copy.mp4", {}, {}).size, cv::Size(1920, 480));

  const WholeVideo copy = read_whole(folder / "copy.mp4");
  EXPECT_EQ(copy.info.size, cv::Size(960, 240));
  const cv::Point2d centre = centroid(copy.gray(0) > 127);
  EXPECT_NEAR(centre.x, 759.5, 0.2);
  EXPECT_NEAR(centre.y, 59.5, 0.2);
}

}  // namespace
}  // namespace kinfant::video
