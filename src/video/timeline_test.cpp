// When the frames of a video were taken.

#include "video/timeline.h"

#include <fmt/format.h>

#include "kinfant/point.h"
#include "support/videos.h"

namespace kinfant::video {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

using VideoTimes = VideoTest;

auto are_times(const std::vector<double>& times_s) { return Pointwise(DoubleNear(1e-3), times_s); }

auto are_steady(int frames, double rate_hz) {
  std::vector<double> times_s(frames);
  for (int i = 0; i < frames; ++i) {
    times_s[i] = i / rate_hz;
  }
  return are_times(times_s);
}

auto says(const std::string& text) { return Field(&Finding::message, HasSubstr(text)); }

WholeVideo place(const std::vector<double>& clocks_s, bool clock_may_jump = false) {
  Timeline timeline(clock_may_jump);
  WholeVideo video;
  for (std::size_t i = 0; i < clocks_s.size(); ++i) {
    const double next_s = i + 1 < clocks_s.size() ? clocks_s[i + 1] : kMissing;
    if (const auto time_s = timeline.place({.clock_s = clocks_s[i], .duration_s = 0.1}, next_s)) {
      video.times_s.push_back(*time_s);
    }
  }
  video.findings = timeline.findings();
  return video;
}

TEST(Timeline, OneWrongTimestampCostsOneFrameAndMovesNoOther) {
  for (const double wrong_s : {5.1, 5.05, 0.0, 7.0, 9000.0}) {
    for (const bool clock_may_jump : {false, true}) {
      const WholeVideo video = place({5.0, 5.1, wrong_s, 5.3, 5.4}, clock_may_jump);
      EXPECT_THAT(video.findings, ElementsAre(says("(1 in all)"))) << wrong_s;
      EXPECT_EQ(video.times_s.size(), 4);
      EXPECT_THAT(std::vector(video.times_s.end() - 2, video.times_s.end()), are_times({0.3, 0.4}));
    }
  }
}

TEST(Timeline, APauseIsKept) {
  const WholeVideo video = place({0, 0.1, 30, 30.1});
  EXPECT_THAT(video.times_s, are_times({0, 0.1, 30, 30.1}));
  EXPECT_THAT(video.findings, IsEmpty());
}

TEST(Timeline, AnUnstampedFrameFollowsByItsDuration) {
  EXPECT_THAT(place({2, kMissing, kMissing, 2.3}).times_s, are_steady(4, 10));
}

TEST(Timeline, NoSpeedIsMeasuredAcrossAClockThatSlippedBack) {
  const WholeVideo video = place({0, 0.1, 0.2, 0.3, 0.05, 0.15, 0.25, 0.35, 0.45});
  EXPECT_THAT(video.times_s, are_times({0, 0.1, 0.2, 0.3, 0.35, 0.45}));
  const Stretch stretch = video.findings.at(0).stretch.value();
  EXPECT_TRUE(stretch.contains(0.3) && stretch.contains(0.35) && !stretch.contains(0.45));
}

TEST(Timeline, DamageReachesBackToFramesDecodedLaterAndOnToAKeyFrame) {
  // In display order I B B P B B I P; the first P is damaged, and the Bs are predicted from it.
  const std::vector<int> packets = {1, 3, 4, 2, 6, 7, 5, 8};
  Timeline timeline(false);
  for (int i = 0; i < 8; ++i) {
    const auto damage = i == 3 ? std::optional(PacketRange{2, 2}) : std::nullopt;
    EXPECT_TRUE(timeline.place(
        {.clock_s = 1.0 * i, .packet = packets[i], .key = i % 6 == 0, .damage = damage}, i + 1));
  }
  const Stretch stretch = timeline.findings().at(0).stretch.value();
  EXPECT_EQ(stretch.start_s, 1);
  EXPECT_EQ(stretch.end_s, 6);
}

TEST_F(VideoTimes, ADotKeepsItsSpeedAtAVariableRate) {
  const WholeVideo video = read_whole(make(
      "a.mp4",
      "-f lavfi -i nullsrc=s=128x32:r=60:d=1,geq=cb=128:cr=128:lum='16.5+200*exp(-((X-20-80*T)^2+"
      "(Y-16)^2)/18)',select='lt(n,10)+not(mod(n,7))' -fps_mode vfr -c:v libvpx-vp9 -lossless 1"));
  ASSERT_EQ(video.times_s.size(), 17);
  for (int i = 0; i < 17; ++i) {
    EXPECT_NEAR(centroid(video.gray(i)).x, 20 + 80 * video.times_s[i], 0.05);
  }
  EXPECT_THAT(video.findings, IsEmpty());
}

TEST_F(VideoTimes, EveryRateAndResolutionShowsTheSameMovement) {
  for (const auto& [rate_hz, width, height] : {std::tuple{25, 854, 480},
                                               {30, 3840, 2160},
                                               {60, 1920, 1080},
                                               {120, 1280, 720},
                                               {240, 854, 480}}) {
    // A blob that crosses the picture ten times a second.
    const WholeVideo video = read_whole(make(
        "a.mp4",
        fmt::format(
            "-f lavfi -i nullsrc=s=128x72:r={},geq=cb=128:cr=128:lum='16.5+200*exp(-((X-20-"
            "1280*T)^2+(Y-30)^2)/32)',scale={}:{}:bilinear,setsar=1 -frames:v 2 -c:v mpeg4 -q:v 1",
            rate_hz, width, height)));
    ASSERT_THAT(video.times_s, are_steady(2, rate_hz));
    const double x = width / 128.0;
    const double y = height / 72.0;
    const View view{.to_picture = {x, 0, (x - 1) / 2, 0, y, (y - 1) / 2}, .size = {128, 72}};
    const cv::Point2d expected(20 + 1280.0 / rate_hz, 30);
    EXPECT_LT(cv::norm(centroid(video.pictures[1].gray(view) - 10) - expected), 0.1) << rate_hz;
  }
}

TEST_F(VideoTimes, AHeadersRateIsIgnored) {
  make_pattern("plain.mov", 10, "-c:v mjpeg");
  for (const char* name : {"a.mkv", "a.avi"}) {
    const auto path = make(name, "-i @plain.mov -c copy -r 1000");
    EXPECT_THAT(run({"ffprobe", path}).err, HasSubstr("1k fps")) << name;
    const WholeVideo video = read_whole(path);
    EXPECT_THAT(video.times_s, are_steady(10, 25)) << name;
    EXPECT_THAT(video.findings, IsEmpty()) << name;
  }
}

TEST_F(VideoTimes, StartAtZeroHoweverLateTheClockStarts) {
  make_pattern("plain.mp4", 25);
  // The transport stream's 33-bit clock wraps at 95,443.7 s, within this video.
  for (const char* name : {"a.mp4", "a.mkv", "a.flv", "a.ts"}) {
    const WholeVideo video =
        read_whole(make(name, "-i @plain.mp4 -c copy -output_ts_offset 95441.8"));
    EXPECT_THAT(video.times_s, are_steady(25, 25)) << name;
    EXPECT_NEAR(video.info.duration_s, 1, 0.1) << name;
    EXPECT_THAT(video.findings, IsEmpty()) << name;
  }
}

TEST_F(VideoTimes, ATrimByStreamCopyIsHealthy) {
  make_pattern("long.mp4", 60, "-c:v libopenh264 -g 60");
  const WholeVideo video = read_whole(make("a.mp4", "-ss 0.6 -i @long.mp4 -c copy"));
  EXPECT_THAT(video.times_s, are_steady(45, 25));
  EXPECT_THAT(video.findings, IsEmpty());
  EXPECT_EQ(cv::norm(video.gray(0), read_whole(folder / "long.mp4").gray(15)), 0);
}

TEST_F(VideoTimes, ReorderedFramesAreInOrderInEveryContainer) {
  for (const char* name : {"a.mov", "a.mkv", "a.avi", "a.m2ts", "a.mpg", "a.mxf"}) {
    const WholeVideo video = read_whole(make_pattern(name, 30, "-c:v mpeg2video -bf 2"));
    EXPECT_THAT(video.times_s, are_steady(30, 25)) << name;
    EXPECT_THAT(video.findings, IsEmpty()) << name;
  }
}

TEST_F(VideoTimes, RepeatedTimestampsAreLeftOutAndCounted) {
  make_pattern("plain.mkv", 10);
  const WholeVideo video =
      read_whole(make("a.mkv", "-i @plain.mkv -c copy -bsf:v setts=ts=TS-40*eq(N\\,5)"));
  EXPECT_THAT(video.times_s, are_times({0, 0.04, 0.08, 0.12, 0.16, 0.24, 0.28, 0.32, 0.36}));
  EXPECT_THAT(video.findings, ElementsAre(says("(1 in all)")));
}

TEST_F(VideoTimes, JoinedTransportStreamsRunOnAndTheJoinIsFlagged) {
  make_pattern("plain.mp4", 25);
  const auto part = [&](int start_s) {
    return read_text(
        make("part.ts",
             fmt::format(
                 "-i @plain.mp4 -c copy -mpegts_flags initial_discontinuity -output_ts_offset {}",
                 start_s)));
  };
  const std::string first = part(1000);
  for (const int start_s : {0, 1000, 20'000}) {
    const WholeVideo video = read_whole(folder.write("a.ts", first + part(start_s)));
    EXPECT_THAT(video.times_s, are_steady(50, 25)) << start_s;
    ASSERT_THAT(video.findings, ElementsAre(says("clock jumps"))) << start_s;
    EXPECT_TRUE(video.findings[0].stretch.value().contains(1.0));
  }
}

TEST_F(VideoTimes, TaggedSlowMotionIsRefusedAndTheAdviceRestoresIt) {
  const std::string tag =
      "-c:v libopenh264 -movflags use_metadata_tags -metadata com.android.capture.fps=";
  EXPECT_THAT(read_whole(make_pattern("dim.mp4", 10, tag + "30")).times_s, are_steady(10, 25));
  for (const char* rate : {"50", "75", "12"}) {
    const auto other = make_pattern(rate + std::string(".mp4"), 10, tag + rate);
    EXPECT_THAT([&] { read_whole(other); }, FailsWith("slow motion or time lapse")) << rate;
  }
  EXPECT_THAT(read_whole(make("b.mp4", "-i @50.mp4 -an -c copy")).times_s, are_steady(10, 25));
  const auto lapse =
      make_pattern("lapse.mov", 10, tag + "25 -metadata com.apple.photos.captureMode=Time-lapse");
  EXPECT_THAT([&] { read_whole(lapse); }, FailsWith("is a time lapse"));
  const auto slow = make_pattern("slow.mp4", 10, tag + "200");
  EXPECT_THAT([&] { read_whole(slow); }, FailsWith("-itsscale 0.125 -i"));
  EXPECT_THAT(read_whole(make("a.mp4", "-itsscale 0.125 -i @slow.mp4 -an -c copy")).times_s,
              are_steady(10, 200));
}

TEST_F(VideoTimes, AreNeverGuessed) {
  for (const auto& [name, options] :
       {std::pair{"a.h264", "-c:v libopenh264"}, {"a.m2v", ""}, {"a.mjpeg", ""}}) {
    const auto bare = make_pattern(name, 30, options);
    EXPECT_THAT([&] { read_whole(bare); }, FailsWith("no timestamps")) << name;
  }
  const auto frozen = make_pattern("a.mkv", 5, "-c:v mjpeg -bsf:v setts=ts=0");
  EXPECT_THAT([&] { read_whole(frozen); }, FailsWith("no timestamps"));

  // An AVI's only clock is the rate in its two headers.
  std::string avi = read_text(make_pattern("a.avi", 5, "-c:v mjpeg"));
  avi.replace(avi.find("avih") + 8, 4, 4, '\0');
  avi.replace(avi.find("strh") + 28, 8, 8, '\0');
  EXPECT_THAT([&] { read_whole(folder.write("a.avi", avi)); }, FailsWith("no frame rate"));
}

}  // namespace
}  // namespace kinfant::video
