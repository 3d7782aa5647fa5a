#include "loading/video_pictures.h"

#include <fmt/format.h>

#include <algorithm>

#include "cleaning/assess.h"
#include "video/slowed_middle.h"

namespace kinfant::loading {
namespace {

double frame_rate_hz(const video::PictureLog& log) {
  return (log.frame_times_s.size() - 1) / (log.frame_times_s.back() - log.frame_times_s.front());
}

}  // namespace

VideoPictures::VideoPictures(const std::filesystem::path& path, int threads)
    : reader_(path, {threads}), pictures_([this] { return reader_.next(); }) {}

video::FrameSource VideoPictures::source() {
  return [this] { return pictures_.next(); };
}

bool VideoPictures::too_few() const {
  constexpr double kMaxShare = 0.9;
  const double rate_hz = video::picture_rate_hz(pictures_.log());
  return repeat_count() > 0 && rate_hz < cleaning::kGoodRateHz &&
         rate_hz < kMaxShare * frame_rate_hz(pictures_.log());
}

tracking::TrackResult VideoPictures::on_frames(tracking::TrackResult tracked, double end_s) const {
  const video::PictureLog& log = pictures_.log();
  const PoseTrack& pictures = tracked.track;
  if (repeat_count() == 0 || pictures.frame_count() == 0) {
    return tracked;
  }
  const auto end = std::ranges::lower_bound(log.frame_times_s, end_s);
  PoseTrack frames(pictures.skeleton(), {log.frame_times_s.begin(), end});
  std::vector<MotionSample> motion(frames.frame_count());
  // The repeats that a rest hid are left empty too, so that the rows keep one rate.
  constexpr double kLeastShareOfStep = 0.6;
  const bool thinned = too_few();
  const double least_step_s = thinned ? kLeastShareOfStep / video::picture_rate_hz(log) : 0;
  double filled_s = -HUGE_VAL;
  for (int frame = 0, shown = 0, before = 0; frame < frames.frame_count(); ++frame) {
    const double time_s = frames.time_s(frame);
    const int last = pictures.frame_count() - 1;
    shown += shown < last && log.pictures[shown + 1].frame == frame ? 1 : 0;
    while (before < last && pictures.time_s(before + 1) <= time_s) {
      ++before;
    }
    if (thinned && (log.pictures[shown].frame != frame || time_s - filled_s < least_step_s)) {
      continue;
    }
    filled_s = time_s;
    motion[frame] = tracked.motion.samples[shown];
    for (int joint = 0; joint < frames.skeleton().size(); ++joint) {
      frames.at(frame, joint) = tracking::between_frames(pictures, before, joint, time_s);
    }
  }
  tracked.track = std::move(frames);
  tracked.motion = {std::move(motion)};
  return tracked;
}

std::vector<Finding> VideoPictures::findings(double end_s) const {
  const video::PictureLog& log = pictures_.log();
  std::vector<Finding> findings = reader_.findings();
  std::ranges::move(video::freezes_and_cuts(log), std::back_inserter(findings));
  if (const std::optional<Finding> slowed = video::slowed_middle(log)) {
    findings.push_back(*slowed);
  }
  std::erase_if(findings, [&](const Finding& finding) {
    return finding.stretch && finding.stretch->start_s >= end_s;
  });
  if (too_few()) {
    findings.push_back({std::string(cleaning::kRepeatedFramesCode),
                        fmt::format("The video has {:.0f} frames a second, but only about {:.0f} "
                                    "differ. The others repeat them, and have no pose.",
                                    frame_rate_hz(log), video::picture_rate_hz(log))});
  }
  return findings;
}

}  // namespace kinfant::loading
