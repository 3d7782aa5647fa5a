#include "video/video_writer.h"

#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "support/errors.h"
#include "support/process.h"
#include "system/staged_files.h"
#include "video/video_reader.h"

namespace kinfant::video {
namespace {

namespace fs = std::filesystem;
const cv::Size kSize(162, 98);

/// Smooth colours that differ from frame to frame.
cv::Mat frame_number(int index) {
  cv::Mat coarse(6, 10, CV_8UC3);
  cv::RNG(index + 1).fill(coarse, cv::RNG::UNIFORM, 20, 236);
  cv::Mat rgb;
  cv::resize(coarse, rgb, kSize, 0, 0, cv::INTER_CUBIC);
  return rgb;
}

void write_video(const fs::path& path, int frames, double rate_hz = 30) {
  VideoWriter writer(path, {.size = kSize, .rate_hz = rate_hz, .comment = "Simulated: 婴儿"});
  for (int i = 0; i < frames; ++i) {
    writer.write(frame_number(i));
  }
  writer.finish();
}

TEST(VideoWriter, FramesTimesAndCommentComeBack) {
  const TempFolder folder;
  system::StagedFiles files;
  write_video(files.reserve(folder / "a:b %d.mp4"), 8, 29.97);
  files.commit();

  VideoReader reader(folder / "a:b %d.mp4");
  EXPECT_EQ(reader.info().comment, "Simulated: 婴儿");
  for (int i = 0; i < 8; ++i) {
    const VideoFrame frame = reader.next().value();
    EXPECT_NEAR(frame.time_s, i / 29.97, 1e-6);
    EXPECT_GT(cv::PSNR(frame.picture.rgb(frame.picture.whole()), frame_number(i)), 38);
  }
  EXPECT_FALSE(reader.next());
  EXPECT_TRUE(reader.findings().empty());
}

TEST(VideoWriter, TagsItsColours) {
  const TempFolder folder;
  write_video(folder / "a.mp4", 2);
  const Outcome probe =
      run({"ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries",
           "stream=codec_name,color_range,color_space,color_transfer,color_primaries",
           folder / "a.mp4"});
  EXPECT_EQ(probe.out, "h264,tv,bt709,bt709,bt709\n");
}

TEST(VideoWriter, RepeatsByteForByte) {
  const TempFolder folder;
  write_video(folder / "a.mp4", 5);
  write_video(folder / "b.mp4", 5);
  EXPECT_EQ(read_text(folder / "a.mp4"), read_text(folder / "b.mp4"));
}

TEST(VideoWriter, NamesWhatStopsIt) {
  const TempFolder folder;
  EXPECT_THAT([&] { write_video(folder / "missing" / "a.mp4", 2); }, FailsWith("No such file"));
  EXPECT_THAT([] { write_video("/dev/full", 2); }, FailsWith("No space left"));
  EXPECT_THAT([&] { write_video(folder / "a.mp4", 2, 0); }, FailsWith("frames a second"));
  EXPECT_THAT([&] { VideoWriter(folder / "a.mp4", {.size = {33, 32}}); }, FailsWith("even"));
}

}  // namespace
}  // namespace kinfant::video
