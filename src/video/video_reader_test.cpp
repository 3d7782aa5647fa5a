// Which files are read, which are refused, and what is said of damaged ones.

#include "video/video_reader.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "support/videos.h"

namespace kinfant::video {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::IsEmpty;

using VideoFiles = VideoTest;

auto opening(const fs::path& path) {
  return [path] { const VideoReader reader(path); };
}

/// Holds that each picture either equals the sound file's or lies in a finding's stretch.
void expect_wrong_pictures_flagged(const WholeVideo& damaged, const WholeVideo& sound) {
  for (int i = 0; i < std::ssize(damaged.times_s); ++i) {
    const double time_s = damaged.times_s[i];
    const bool flagged = std::ranges::any_of(damaged.findings, [&](const Finding& finding) {
      return finding.code == "damaged_file" && finding.stretch && finding.stretch->contains(time_s);
    });
    EXPECT_TRUE(flagged || cv::norm(damaged.gray(i), sound.gray(cvRound(time_s * 25))) == 0)
        << time_s;
  }
}

TEST_F(VideoFiles, CutShortSaysHowMuchWasRead) {
  make_pattern("plain.mp4", 100, "-c:v libopenh264 -g 10");
  const WholeVideo sound = read_whole(folder / "plain.mp4");
  for (const auto& [name, options] : {std::pair{"a.mp4", "-movflags faststart"},
                                      {"fragments.mp4", "-movflags frag_keyframe+empty_moov"},
                                      {"a.mkv", ""},
                                      {"a.ts", ""},
                                      {"a.m2ts", ""},
                                      {"a.flv", ""},
                                      {"a.avi", "-bsf:v h264_mp4toannexb"}}) {
    SCOPED_TRACE(name);
    const std::string bytes =
        read_text(make(name, fmt::format("-i @plain.mp4 -c copy {}", options)));
    EXPECT_THAT(read_whole(folder / name).findings, IsEmpty());
    const WholeVideo video = read_whole(folder.write(name, bytes.substr(0, bytes.size() / 2 + 1)));
    EXPECT_NEAR(video.times_s.size(), 50, 15);
    ASSERT_EQ(video.findings.size(), 1);
    EXPECT_EQ(video.findings[0].code, "damaged_file");
    EXPECT_THAT(video.findings[0].message,
                HasSubstr(fmt::format("only the first {:.1f} s", video.times_s.back() + 0.04)));
    expect_wrong_pictures_flagged(video, sound);
  }
}

TEST_F(VideoFiles, CutExactlyBetweenTwoFramesIsNoticedToo) {
  for (const auto& [name, options] : {std::pair{"a.mov", "-movflags faststart"}, {"a.avi", ""}}) {
    const std::string bytes =
        read_text(make_pattern(name, 50, fmt::format("-c:v mjpeg {}", options)));
    const std::size_t end_of_jpeg = bytes.find("\xFF\xD9", bytes.size() / 2) + 2;
    const WholeVideo video = read_whole(folder.write(name, bytes.substr(0, end_of_jpeg)));
    ASSERT_EQ(video.findings.size(), 1) << name;
    EXPECT_THAT(video.findings[0].message, HasSubstr("s of 2.0 s could be read"));
  }
}

TEST_F(VideoFiles, ALostDiskSectorIsFlaggedUpToTheNextKeyFrame) {
  for (const auto& [name, codec] : {std::pair{"a.mp4", "libopenh264"},
                                    {"a.mkv", "libopenh264"},
                                    {"a.ts", "libopenh264"},
                                    {"b.mp4", "mpeg4 -bf 2"},
                                    {"b.ts", "mpeg2video -bf 2"}}) {
    std::string bytes = read_text(make_pattern(name, 100, fmt::format("-g 12 -c:v {}", codec)));
    const WholeVideo sound = read_whole(folder / name);
    bytes.replace(bytes.size() / 2, 4096, 4096, '\0');
    for (const int threads : {1, 3}) {
      SCOPED_TRACE(fmt::format("{}, {} threads", name, threads));
      const WholeVideo video = read_whole(folder.write(name, bytes), {.threads = threads});
      EXPECT_NEAR(video.times_s.back(), 3.96, 1e-3);
      ASSERT_THAT(video.findings, testing::SizeIs(1));
      EXPECT_LT(video.findings[0].stretch.value().duration_s(), 1.5);
      expect_wrong_pictures_flagged(video, sound);
    }
  }
}

TEST_F(VideoFiles, ABlankSectorInsideAPictureOfVp8OrVp9IsFlagged) {
  for (const char* codec : {"libvpx", "libvpx-vp9"}) {
    SCOPED_TRACE(codec);
    std::string bytes = read_text(make_pattern(
        "a.webm", 24, fmt::format("-vf noise=alls=40:allf=t -g 12 -b:v 4M -c:v {}", codec)));
    const WholeVideo sound = read_whole(folder / "a.webm");
    EXPECT_THAT(sound.findings, IsEmpty());
    bytes.replace(2048, 512, 512, '\0');  // In the first picture.
    const WholeVideo video = read_whole(folder.write("a.webm", bytes));
    ASSERT_THAT(video.findings, testing::SizeIs(1));
    EXPECT_NEAR(video.findings[0].stretch.value().end_s, 0.48, 1e-3);
    expect_wrong_pictures_flagged(video, sound);
  }
}

TEST_F(VideoFiles, AStreamThatBeginsBetweenKeyFramesIsHealthy) {
  for (const char* codec : {"libopenh264", "mpeg2video -bf 2"}) {
    const std::string bytes =
        read_text(make_pattern("a.ts", 60, fmt::format("-g 15 -c:v {}", codec)));
    const WholeVideo sound = read_whole(folder / "a.ts");
    const WholeVideo video =
        read_whole(folder.write("a.ts", bytes.substr(bytes.size() / 188 / 3 * 188)));
    EXPECT_THAT(video.findings, IsEmpty()) << codec;
    EXPECT_EQ(cv::norm(video.gray(0), sound.gray(60 - video.times_s.size())), 0) << codec;
  }
}

TEST_F(VideoFiles, ThreadsChangeNothing) {
  const WholeVideo one = read_whole(make_pattern("a.mp4", 20));
  const WholeVideo four = read_whole(folder / "a.mp4", {.threads = 4});
  ASSERT_EQ(four.times_s, one.times_s);
  EXPECT_EQ(cv::norm(four.rgb(19), one.rgb(19)), 0);
}

TEST_F(VideoFiles, WhatIsNoVideoIsRefusedByItsCause) {
  const std::string whole = read_text(make_pattern("whole.mp4", 25));
  EXPECT_THAT(opening(folder.write("a.mp4", whole.substr(0, whole.size() / 2))),
              FailsWith("no index"));
  EXPECT_THAT(opening(folder.write("a.mp4", "")), FailsWith("0 bytes"));
  EXPECT_THAT(opening(folder / "missing.mp4"), FailsWith("no such file"));
  EXPECT_THAT(opening(folder.path()), FailsWith("not an ordinary file"));
  for (const char* name : {"notes.txt", "notes.mp4"}) {
    EXPECT_THAT(opening(folder.write(name, std::string(5000, 'a'))), FailsWith("not a video"));
  }
  for (const char* name : {"sound.mp4", "sound.wav"}) {
    EXPECT_THAT(opening(make(name, "-f lavfi -i sine=d=0.2")), FailsWith("no video stream"));
  }
  for (const char* name : {"a.png", "a.jpg", "one-frame.mkv"}) {
    EXPECT_THAT(opening(make_pattern(name, 1, "")), FailsWith("still picture"));
  }
  const fs::path song =
      make("song.mp4", "-i @sound.mp4 -i @a.png -map 0 -map 1 -c copy -disposition:v attached_pic");
  EXPECT_THAT(opening(song), FailsWith("no video stream"));

  std::string blank = whole;
  const std::size_t pictures = blank.find("mdat") + 4;
  std::fill(blank.begin() + pictures, blank.begin() + blank.rfind("moov") - 4, '\0');
  EXPECT_THAT(opening(folder.write("a.mp4", blank)), FailsWith("not one frame"));
}

TEST_F(VideoFiles, TheRealVideoIsFoundAmongOtherStreams) {
  make_pattern("real.mp4", 10);
  make("cover.png", "-f lavfi -i color=s=320x320 -frames:v 1");
  make("preview.mp4", "-i @real.mp4 -s 32x24 -c:v mpeg4");
  for (const auto& [name, options] : {std::pair{"a.mp4", "-disposition:v:0 attached_pic"},
                                      {"a.mov", "-timecode 01:00:00:00"},
                                      {"a.mkv", ""}}) {
    const WholeVideo video = read_whole(make(
        name, fmt::format("-f lavfi -i sine=d=2 -i @cover.png -i @preview.mp4 -i @real.mp4 -map 0 "
                          "-map 1 -map 2 -map 3 -c:v copy -c:a aac {}",
                          options)));
    EXPECT_EQ(video.info.size, cv::Size(128, 96)) << name;
    EXPECT_EQ(video.times_s.size(), 10) << name;
    EXPECT_THAT(video.findings, IsEmpty()) << name;
  }
}

TEST_F(VideoFiles, AnyNameIsALocalFile) {
  const std::string bytes = read_text(make_pattern("plain.mp4", 3));
  const fs::path previous = fs::current_path();
  fs::current_path(folder.path());
  for (const char* name : {"a b [1] (2).mp4", "100%.mp4", "frame%03d.png", "12:30.mp4", "婴儿.mp4",
                           "-i", "-", "pipe:0", "file:other.mp4", "concat:plain.mp4|plain.mp4",
                           "cache://plain.mp4", "a.mp4?x=1#y", "list.m3u8"}) {
    folder.write(name, bytes);
    EXPECT_NO_THROW(EXPECT_EQ(read_whole(name).times_s.size(), 3)) << name;
  }
  fs::current_path(previous);
}

TEST_F(VideoFiles, APlaylistOpensNothing) {
  const fs::path other = make_pattern("other.ts", 25);
  const std::string hls =
      "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n" + other.string() + "\n#EXT-X-ENDLIST\n";
  for (const char* name : {"a.mp4", "a.m3u8", "a.ffconcat"}) {
    EXPECT_THAT(opening(folder.write(name, hls)), FailsWith("not a video"));
    EXPECT_THAT(opening(folder.write(name, "ffconcat version 1.0\nfile other.ts\n")),
                FailsWith("playlist"));
  }
}

TEST_F(VideoFiles, PastALimitIsRefusedOnOpening) {
  EXPECT_THAT(opening(make("a.mp4", "-f lavfi -i color=s=4112x16 -frames:v 2 -c:v mpeg4")),
              FailsWith("4112 x 16"));
  EXPECT_THAT(opening(make_pattern("a.mkv", 2, "-vf setsar=40 -c:v ffv1")), FailsWith("5120 x 96"));
  EXPECT_THAT(opening(make("a.mp4", "-f lavfi -i color=s=16x16:r=1/60:d=7500 -c:v mjpeg")),
              FailsWith("too long"));
  EXPECT_THAT(opening(make("a.ts", "-f lavfi -i color=s=16x16:r=1/5:d=7500 -c:v libopenh264")),
              FailsWith("too long"));

  make("second.mov", "-f lavfi -i color=s=2x2:r=1000:d=1 -c:v rawvideo -pix_fmt rgb24");
  EXPECT_THAT(opening(make("many.mov", "-stream_loop 500 -i @second.mov -c copy")),
              FailsWith("too many frames"));

  fs::resize_file(folder / "a.mp4", kMaxVideoBytes + 1);  // Sparse.
  EXPECT_THAT(opening(folder / "a.mp4"), FailsWith("too large"));
}

TEST_F(VideoFiles, PastALimitIsRefusedWhileReadingIfTheHeaderHidIt) {
  const fs::path endless =
      make("a.mkv", "-f lavfi -i color=s=16x16:r=1/60:d=7500 -c:v mjpeg -live 1");
  EXPECT_NO_THROW(opening(endless)());
  EXPECT_THAT([&] { read_whole(endless); }, FailsWith("too long"));

  const std::string small = read_text(make_pattern("small.mjpeg", 5, ""));
  folder.write("both.mjpeg",
               small + read_text(make("wide.mjpeg", "-f lavfi -i color=s=4112x16 -frames:v 2")));
  const fs::path growing = make("a.mov", "-i @both.mjpeg -c copy");
  EXPECT_THAT([&] { read_whole(growing); }, FailsWith("4112 x 16"));
}

TEST_F(VideoFiles, FfmpegPrintsNothing) {
  const std::string bytes = read_text(make_pattern("a.mkv", 50));
  const fs::path cut = folder.write("a.mkv", bytes.substr(0, bytes.size() / 2));
  testing::internal::CaptureStderr();
  EXPECT_EQ(read_whole(cut).findings.size(), 1);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace kinfant::video
