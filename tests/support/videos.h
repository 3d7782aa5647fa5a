#pragma once

// For tests that make videos and read them back. They link the video library.

#include <gtest/gtest.h>

#include <opencv2/core.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "support/errors.h"
#include "support/process.h"
#include "video/video_reader.h"

namespace kinfant {

struct WholeVideo {
  video::VideoInfo info;
  std::vector<video::Picture> pictures;
  std::vector<double> times_s;
  std::vector<Finding> findings;

  [[nodiscard]] cv::Mat rgb(int i) const { return pictures.at(i).rgb(pictures.at(i).whole()); }
  [[nodiscard]] cv::Mat gray(int i) const { return pictures.at(i).gray(pictures.at(i).whole()); }
};

inline WholeVideo read_whole(const std::filesystem::path& path,
                             const video::VideoOptions& options = {}) {
  video::VideoReader reader(path, options);
  WholeVideo video{.info = reader.info()};
  while (const std::optional<video::VideoFrame> frame = reader.next()) {
    video.pictures.push_back(frame->picture);
    video.times_s.push_back(frame->time_s);
  }
  video.findings = reader.findings();
  return video;
}

/// The centre of a gray image's brightness.
inline cv::Point2d centroid(const cv::Mat& gray) {
  cv::Point2d moment;
  for (int y = 0; y < gray.rows; ++y) {
    for (int x = 0; x < gray.cols; ++x) {
      moment += cv::Point2d(x, y) * gray.at<uchar>(y, x);
    }
  }
  return moment / cv::sum(gray)[0];
}

inline void PrintTo(const Finding& finding, std::ostream* out) { *out << finding.message; }

class VideoTest : public testing::Test {
 protected:
  /// Runs ffmpeg to make the file `name`. In `arguments`, `@file` is a file made earlier.
  std::filesystem::path make(const std::string& name, const std::string& arguments) const {
    std::vector<std::string> words;
    std::istringstream stream(arguments);
    for (std::string word; stream >> word;) {
      words.push_back(word.starts_with('@') ? (folder / word.substr(1)).string() : word);
    }
    words.push_back(folder / name);
    run_ffmpeg(words);
    return folder / name;
  }

  /// A moving test pattern of 128 x 96 pixels at 25 frames a second.
  std::filesystem::path make_pattern(const std::string& name, int frames,
                                     const std::string& arguments = "-c:v libopenh264") const {
    return make(name, "-f lavfi -i testsrc2=s=128x96:r=25 -frames:v " + std::to_string(frames) +
                          " " + arguments);
  }

  /// The first picture as FFmpeg's own program shows it.
  [[nodiscard]] cv::Mat shown_by_ffmpeg(const std::string& name, cv::Size size) const {
    std::string bytes =
        read_text(make("shown.rgb", "-i @" + name + " -frames:v 1 -pix_fmt rgb24 -sws_flags " +
                                        "bilinear+accurate_rnd+full_chroma_int -f rawvideo"));
    EXPECT_EQ(bytes.size(), size.area() * 3);
    bytes.resize(size.area() * 3);
    return cv::Mat(size, CV_8UC3, bytes.data()).clone();
  }

  TempFolder folder;
};

}  // namespace kinfant
