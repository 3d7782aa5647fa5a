#include "loading/video_labels.h"

#include <algorithm>

#include "core/interrupt.h"
#include "video/video_reader.h"

namespace kinfant::loading {
namespace {

/// Over the whole video, since a phone's rate wavers. Any rate is true to a single frame.
double mean_rate_hz(video::VideoReader& reader) {
  double rate_hz = 1;
  int index = 0;
  for (auto frame = reader.next(); frame; frame = reader.next(), ++index) {
    throw_if_interrupted();
    rate_hz = index > 0 ? index / frame->time_s : rate_hz;
  }
  return rate_hz;
}

}  // namespace

formats::PoseReadResult read_video_labels(const std::filesystem::path& poses,
                                          const std::filesystem::path& video,
                                          PoseReadOptions options) {
  video::VideoReader reader(video);
  const cv::Size2d size = reader.info().size;
  options.picture_size = options.picture_size.value_or(Point{size.width, size.height});
  return formats::read_pose_file(poses, std::move(options),
                                 [&reader] { return mean_rate_hz(reader); });
}

bool is_model_labelled(const PoseTrack& labels) {
  const auto doubted = [](const Keypoint& point) {
    return point.present() && point.confidence < 1;
  };
  for (int frame = 0; frame < labels.frame_count(); ++frame) {
    if (std::ranges::any_of(labels.pose(frame), doubted)) {
      return true;
    }
  }
  return false;
}

// A tracked video of a simulated infant is marked as simulated too, and does not name its tracker.
std::string origin_of(const PoseTrack& labels) {
  const std::string& source = labels.source();
  const bool names_tool = !source.empty() && source != kSimulatedSource;
  if (is_model_labelled(labels)) {
    return names_tool ? "model-labelled by " + source : "model-labelled";
  }
  if (names_tool) {
    return "from " + source;
  }
  return source.empty() ? "labels of unknown origin" : "the simulator's true poses";
}

}  // namespace kinfant::loading
