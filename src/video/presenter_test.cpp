// What the pictures of a video look like.

#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "support/videos.h"

namespace kinfant::video {
namespace {

using VideoPictures = VideoTest;

TEST_F(VideoPictures, EveryDisplayMatrixShowsWhatAPlayerShows) {
  const cv::Mat stored =
      read_whole(make_pattern("stored.mp4", 2, "-c:v libvpx-vp9 -pix_fmt yuv444p")).rgb(0);
  for (const bool flip : {false, true}) {
    for (const int anticlockwise_deg : {0, 90, 180, 270}) {
      SCOPED_TRACE(fmt::format("{} degrees, flip {}", anticlockwise_deg, flip));
      const WholeVideo video = read_whole(
          make("tagged.mp4", fmt::format("-display_rotation {} {} -i @stored.mp4 -c copy",
                                         anticlockwise_deg, flip ? "-display_hflip" : "")));
      EXPECT_EQ(video.info.mirrored, flip);
      ASSERT_EQ(video.info.size,
                anticlockwise_deg % 180 == 0 ? cv::Size(128, 96) : cv::Size(96, 128));
      EXPECT_GT(cv::PSNR(video.rgb(0), shown_by_ffmpeg("tagged.mp4", video.info.size)), 45);

      cv::Mat described = stored.clone();
      if (video.info.mirrored) {
        cv::flip(stored, described, 1);
      }
      for (int deg = 0; deg < video.info.rotation_deg; deg += 90) {
        cv::rotate(described.clone(), described, cv::ROTATE_90_CLOCKWISE);
      }
      EXPECT_EQ(cv::norm(video.rgb(0), described, cv::NORM_INF), 0);
    }
  }
}

TEST_F(VideoPictures, ColoursComeBackFromEveryWayOfStoringThem) {
  struct Storage {
    const char* pixels;
    const char* matrix;
    const char* range;
    const char* codec = "ffv1";
  };
  for (const auto& [pixels, matrix, range, codec] : {Storage{"yuv420p", "bt709", "tv"},
                                                     {"yuv420p", "bt709", "pc"},
                                                     {"yuv420p", "smpte170m", "tv"},
                                                     {"yuv411p", "smpte170m", "pc"},
                                                     {"yuv422p10le", "bt709", "tv"},
                                                     {"yuv444p16le", "bt2020nc", "pc"},
                                                     {"yuvj422p", "bt470bg", "pc", "mjpeg"},
                                                     {"yuyv422", "bt709", "tv", "rawvideo"},
                                                     {"nv12", "smpte170m", "pc", "rawvideo"},
                                                     {"bgr0", "bt709", "pc"}}) {
    SCOPED_TRACE(fmt::format("{} {} {}", pixels, matrix, range));
    const WholeVideo video = read_whole(
        make("a.mkv", fmt::format("-f lavfi -i color=0xDC5028:s=32x32,format=rgb24 -frames:v 2 -vf "
                                  "scale=out_color_matrix={}:out_range={},format={} -c:v {}",
                                  matrix, range, pixels, codec)));
    EXPECT_LT(cv::norm(cv::mean(video.rgb(1)) - cv::Scalar(220, 80, 40), cv::NORM_INF), 2.5);
  }
}

TEST_F(VideoPictures, GrayRunsFromBlackToWhiteInEitherRange) {
  for (const char* storage : {"tv,format=yuv420p", "pc,format=yuv420p", "pc,format=gray"}) {
    const WholeVideo video = read_whole(
        make("a.mkv", fmt::format("-f lavfi -i nullsrc=s=256x16,format=gbrp,geq=r=X:g=X:b=X "
                                  "-frames:v 2 -vf scale=out_range={} -c:v ffv1",
                                  storage)));
    for (const int level : {0, 40, 128, 255}) {
      EXPECT_NEAR(video.gray(0).at<uchar>(8, level), level, 1) << storage;
    }
  }
}

TEST_F(VideoPictures, OddSizesAreKeptWhole) {
  const WholeVideo video = read_whole(make(
      "a.mkv",
      "-f lavfi -i color=red:s=64x64,scale=33:17,setsar=1,format=yuv420p -frames:v 2 -c:v ffv1"));
  ASSERT_EQ(video.info.size, cv::Size(33, 17));
  EXPECT_LE(cv::norm(video.rgb(0), cv::Mat(17, 33, CV_8UC3, {255, 0, 0}), cv::NORM_INF), 2);
}

TEST_F(VideoPictures, ColourLiesWhereItsSitingSays) {
  // A blob at chroma sample (12, 10), which the tag places among luma samples (24, 20) to (25, 21).
  for (const auto& [siting, expected] : {std::pair{"left", cv::Point2d(24, 20.5)},
                                         {"center", {24.5, 20.5}},
                                         {"topleft", {24, 20}}}) {
    const WholeVideo video = read_whole(
        make("a.mkv",
             fmt::format(
                 "-f lavfi -i nullsrc=s=64x48,format=yuv420p,geq=lum=16:cb=128:cr='128.5+100*"
                 "exp(-((X-12)^2+(Y-10)^2)/12)',setparams=chroma_location={} -frames:v 2 -c:v ffv1",
                 siting)));
    cv::Mat red;
    cv::extractChannel(video.rgb(0), red, 0);
    EXPECT_LT(cv::norm(centroid(red) - expected), 0.05) << siting;
  }
}

TEST_F(VideoPictures, NonSquarePixelsBecomeSquareBeforeTheTurn) {
  make("wide.mp4",
       "-f lavfi -i "
       "nullsrc=s=48x64,geq=lum='16.5+200*exp(-((2*(X-20))^2+(Y-25)^2)/50)':cb=128:cr=128"
       ",setsar=2 -frames:v 2 -c:v libvpx-vp9 -lossless 1");
  const WholeVideo video = read_whole(make("a.mp4", "-display_rotation -90 -i @wide.mp4 -c copy"));
  ASSERT_EQ(video.info.size, cv::Size(64, 96));
  EXPECT_LT(cv::norm(centroid(video.gray(0)) - cv::Point2d(63 - 25, 40.5)), 0.05);
  const cv::Moments moments = cv::moments(video.gray(0));
  EXPECT_NEAR(moments.mu20 / moments.mu02, 1, 0.05);
}

TEST_F(VideoPictures, MarginsThatTheContainerCropsAreLeftOut) {
  // FFmpeg cannot ask for a crop, so a PixelCropLeft of 16 takes the Colour element's place.
  make_pattern("a.mkv", 2, "-c:v ffv1 -pix_fmt yuv444p -write_crc32 0");
  const cv::Mat uncropped = read_whole(folder / "a.mkv").rgb(0);
  std::string bytes = read_text(folder / "a.mkv");
  const std::size_t range = bytes.find("\x55\xB9\x81");
  ASSERT_NE(range, std::string::npos);
  const std::size_t colour = bytes.rfind("\x55\xB0", range);
  const int length = bytes[colour + 2] & 0x7f;
  bytes.replace(colour, 3 + length,
                "\x54\xCC" + bytes.substr(colour + 2, 1) + std::string(length - 1, '\0') + "\x10");
  const WholeVideo video = read_whole(folder.write("cropped.mkv", bytes));
  ASSERT_EQ(video.info.size, cv::Size(112, 96));
  EXPECT_EQ(cv::norm(video.rgb(0), uncropped.colRange(16, 128), cv::NORM_INF), 0);
}

TEST_F(VideoPictures, HighDynamicRangeHasNormalContrast) {
  // BT.2408 gives the signals, in percent, of black, an 18% gray card and the reference white.
  for (const auto& [transfer, card, white] :
       {std::tuple{"arib-std-b67", 38, 75}, {"smpte2084", 38, 58}}) {
    SCOPED_TRACE(transfer);
    const WholeVideo video = read_whole(make(
        "a.webm",
        fmt::format("-f lavfi -i nullsrc=s=64x16,format=yuv420p10le,geq=cb=512:cr=512:lum='64+8.76*"
                    "if(lt(X,16),0,if(lt(X,32),{},if(lt(X,48),{},100)))',setparams=range=tv:"
                    "color_trc={}:color_primaries=bt2020:colorspace=bt2020nc -frames:v 2 -c:v "
                    "libvpx-vp9 -lossless 1",
                    card, white, transfer)));
    const cv::Mat gray = video.gray(0);
    EXPECT_EQ(gray.at<uchar>(8, 8), 0);
    EXPECT_NEAR(gray.at<uchar>(8, 24), 255 * std::pow(26.0 / 203, 1 / 2.4),
                2);  // The card's 26 nits.
    EXPECT_GT(gray.at<uchar>(8, 40), 215);
    EXPECT_GT(gray.at<uchar>(8, 56), gray.at<uchar>(8, 40) + 20);
    cv::Mat green;
    cv::extractChannel(video.rgb(0), green, 1);
    EXPECT_LE(cv::norm(green, gray, cv::NORM_INF), 1);
  }
}

TEST_F(VideoPictures, HighDynamicRangeKeepsASkinTone) {
  // BT.709's (170, 125, 100), with white at 203 nits, by the equations of BT.2087 and BT.2100.
  for (const auto& [transfer, samples] : {std::pair{"arib-std-b67", "lum=473:cb=454:cr=563"},
                                          {"smpte2084", "lum=437:cb=486:cr=532"}}) {
    const WholeVideo video = read_whole(make(
        "a.mkv",
        fmt::format("-f lavfi -i nullsrc=s=16x16,format=yuv420p10le,geq={},setparams=range=tv:"
                    "color_trc={}:color_primaries=bt2020:colorspace=bt2020nc -frames:v 2 -c:v ffv1",
                    samples, transfer)));
    EXPECT_LE(cv::norm(cv::mean(video.rgb(0)) - cv::Scalar(170, 125, 100), cv::NORM_INF), 2)
        << transfer;
  }
}

TEST_F(VideoPictures, InterlacedFramesShowOneMoment) {
  // A bar that moves 4 pixels from each field to the next.
  for (const char* order : {"top", "bottom"}) {
    const WholeVideo video = read_whole(make(
        "a.mts",
        fmt::format("-f lavfi -i nullsrc=s=128x64:r=50,geq=cb=128:cr=128:lum='16+200*between(X-4*N,"
                    "10,19)',separatefields,select='not(mod(n,2))',weave={}"
                    " -r 25 -frames:v 10 -c:v mpeg2video -q:v 1 -flags +ildct+ilme",
                    order)));
    ASSERT_EQ(video.times_s.size(), 10);
    EXPECT_THAT(video.findings, testing::IsEmpty());
    for (int i = 1; i < 9; ++i) {
      EXPECT_NEAR(video.times_s[i], i / 25.0, 1e-6);
      for (const int row : {30, 31}) {
        EXPECT_NEAR(centroid(video.gray(i).row(row) > 128).x, 14.5 + 8 * i, 0.5) << order << i;
      }
    }
  }
}

TEST_F(VideoPictures, LaterFramesOfAnotherSizeAreFittedAndNotStretched) {
  std::string joined;
  for (const char* size : {"128x96", "64x48", "48x48"}) {
    joined += read_text(
        make("part.h264",
             fmt::format("-f lavfi -i color=white:s={} -frames:v 3 -c:v libopenh264", size)));
  }
  folder.write("joined.h264", joined);
  const WholeVideo video =
      read_whole(make("a.ts", "-r 25 -i @joined.h264 -c copy -bsf:v setts=ts=N/25/TB"));
  ASSERT_EQ(video.pictures.size(), 9);
  EXPECT_EQ(cv::boundingRect(video.gray(4)), cv::Rect(0, 0, 128, 96));
  EXPECT_EQ(cv::boundingRect(video.gray(7)), cv::Rect(16, 0, 96, 96));
  EXPECT_EQ(video.pictures[7].size(), video.info.size);
}

}  // namespace
}  // namespace kinfant::video
