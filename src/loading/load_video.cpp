#include "loading/load_video.h"

#include <algorithm>
#include <utility>

#include "core/corrections.h"
#include "core/error.h"
#include "core/tracker_name.h"
#include "loading/load_estimator.h"
#include "loading/video_pictures.h"
#include "system/sha256.h"

namespace kinfant::loading {
namespace {

void check_subject(std::optional<Point> subject, cv::Size picture) {
  if (subject && !cv::Rect2d({}, picture).contains(cv::Point2d(subject->x, subject->y))) {
    throw input_error("`subject` {},{} lies outside the picture, which is {} by {} pixels.",
                      subject->x, subject->y, picture.width, picture.height);
  }
}

tracking::TrackOptions track_options(const LoadedEstimator& loaded, const TrackerOptions& options,
                                     const Overrides& overrides) {
  tracking::TrackOptions track{.trim = overrides.kept(),
                               .subject = options.subject,
                               .per_frame = options.per_frame,
                               .adapt = loaded.adapt,
                               .threads = options.threads};
  // A tuned network's calibration is strict, so that it seems unsure even of its own videos.
  // Adapting it to some of them and not to others would only add to the scatter between them.
  if (loaded.card) {
    track.sure_score = tracking::kMinJointScore;
  }
  if (overrides.rotate_deg) {
    track.angle_rad = -to_radians(*overrides.rotate_deg);
  }
  return track;
}

std::string tracker_name(const LoadedEstimator& loaded, const TrackerOptions& options) {
  TrackerName name = TrackerName::parse(loaded.identity.name);
  name.with_flow = !options.per_frame;
  name.no_adapt = options.can_adapt() && !options.adapt;
  return name.text();
}

std::vector<Setting> settings_of(const video::VideoInfo& video, const LoadedEstimator& loaded,
                                 const TrackerOptions& options, const Overrides& overrides) {
  std::vector<Setting> settings = video_settings(video);
  settings.insert(settings.end(), loaded.settings.begin(), loaded.settings.end());
  settings.insert(settings.end(),
                  {{"per_frame", options.per_frame},
                   {"device", options.network.device == Device::kCuda ? "cuda" : "cpu"}});
  if (options.can_adapt()) {
    settings.push_back({"adapt", options.adapt});
  }
  if (overrides.rotate_deg) {
    settings.push_back({"rotate_deg", *overrides.rotate_deg});
  }
  if (const std::optional<Point> subject = options.subject) {
    settings.push_back({"subject", fmt::format("{},{}", subject->x, subject->y)});
  }
  return settings;
}

/// What provenance says of adapting, where the options allowed it.
std::vector<Setting> settings_of(const std::optional<tracking::Adaptation>& adaptation) {
  std::vector<Setting> settings = {{"adapted", adaptation && adaptation->network}};
  if (adaptation && adaptation->network) {
    settings.push_back({"adapted_from_s", adaptation->from_s});
  }
  if (adaptation && std::isfinite(adaptation->adapted_right)) {
    settings.insert(
        settings.end(),
        {{"held_out_share_right_stock", tracking::rounded(adaptation->stock_right)},
         {"held_out_share_right_adapted", tracking::rounded(adaptation->adapted_right)},
         {"adapted_doubtful_score", tracking::rounded(adaptation->calibration.doubtful)},
         {"adapted_typical_score", tracking::rounded(adaptation->calibration.typical)}});
  }
  return settings;
}

Finding not_adapted(const tracking::Adaptation& adaptation) {
  return {"not_adapted",
          fmt::format("The pose network was often unsure of the limbs, and was used as it is: {}. "
                      "Joints may be missing that are in plain view.",
                      adaptation.why_not)};
}

}  // namespace

double check_video_timing(const std::filesystem::path& path, const Overrides& overrides,
                          std::optional<double> fps) {
  video::VideoReader reader(path);
  require_plain_video(reader.info(), path);
  const double duration_s = reader.info().duration_s;
  if (duration_s > 0) {
    overrides.validate(duration_s);
  }
  constexpr int kFramesTimed = 16;
  constexpr double kTolerance = 1.5;  // A phone's rate drops in poor light.
  double rate_hz = kMissing;
  for (int index = 0; fps && index < kFramesTimed; ++index) {
    const std::optional<video::VideoFrame> frame = reader.next();
    rate_hz = frame ? index / frame->time_s : rate_hz;
  }
  if (fps && (*fps > kTolerance * rate_hz || rate_hz > kTolerance * *fps)) {
    throw input_error(
        "{}: `fps` is {}, but the video plays at about {:.0f} frames a second, and its own times "
        "are always used. If it is slow motion, use the camera's original; if not, leave out "
        "`fps`.",
        path.string(), *fps, rate_hz);
  }
  return duration_s;
}

void require_plain_video(const video::VideoInfo& video, const std::filesystem::path& path) {
  if (video.comment == video::kOverlayComment) {
    throw input_error("{}: is an overlay, with a skeleton drawn on it. Give the video itself.",
                      path.string());
  }
}

void check_tracker_options(const TrackerOptions& options) {
  if (!options.seed_points.empty() && options.kind != TrackerKind::kFlow) {
    throw input_error("`seed_points` is for the flow tracker. Add `kind` flow.");
  }
}

std::vector<Setting> video_settings(const video::VideoInfo& video) {
  return {{"input_format", "video"},
          {"picture_size", fmt::format("{}x{}", video.size.width, video.size.height)},
          {"display_rotation_deg", std::int64_t{video.rotation_deg}},
          {"display_mirrored", video.mirrored}};
}

TrackedRecording load_video(const std::filesystem::path& path, const TrackerOptions& options,
                            const Overrides& overrides, const Progress& progress) {
  // A bad video is refused before anything is downloaded.
  std::optional<VideoPictures> pictures(std::in_place, path, options.threads);
  const video::VideoInfo video = pictures->info();
  check_subject(options.subject, video.size);
  check_places(overrides.corrections, {1.0 * video.size.width, 1.0 * video.size.height});
  const LoadedEstimator loaded = load_estimator(options, progress);

  bool started = false;
  const tracking::VideoSource source = [&]() -> video::FrameSource {
    if (std::exchange(started, true)) {
      pictures.emplace(path, options.threads);
    }
    return pictures->source();
  };
  tracking::TrackResult tracked =
      tracking::track_frames(source, video.duration_s, *loaded.estimator,
                             track_options(loaded, options, overrides), progress);
  const double end_s = overrides.kept().end_s;
  tracked = pictures->on_frames(std::move(tracked), end_s);
  std::string tracker = tracker_name(loaded, options);
  tracked.track.set_source(video.comment == kSimulatedSource ? video.comment : tracker);
  std::vector<Finding> findings = pictures->findings(end_s);
  findings.insert(findings.end(), tracked.findings.begin(), tracked.findings.end());
  std::vector<Setting> settings = settings_of(video, loaded, options, overrides);
  settings.push_back({"repeated_frames", std::int64_t{pictures->repeat_count()}});
  if (loaded.adapt) {
    std::ranges::move(settings_of(tracked.adaptation), std::back_inserter(settings));
  }
  if (tracked.adaptation && !tracked.adaptation->network) {
    findings.push_back(not_adapted(*tracked.adaptation));
  }
  if (loaded.knows_only_simulated && video.comment != kSimulatedSource) {
    findings.push_back(
        {"tracker_untrained",
         "This part model has seen only simulated infants, and seldom finds a real one. Train one "
         "on your own recordings with 'kinfant tracker train', or use the pose network."});
  }
  std::string sha256 = system::sha256_of_file(path);
  if (loaded.card && loaded.card->videos.contains(sha256)) {
    findings.push_back({kTunedOnCode,
                        "This video went into the tuning of the pose network, which may track it "
                        "better than it would a new one."});
  }
  if (loaded.card && loaded.card->simulated && video.comment != kSimulatedSource) {
    findings.push_back({"tracker_untrained",
                        "This pose network was tuned only on simulated infants. Use the default "
                        "one, or tune one on your own recordings."});
  }
  Recording recording{.raw = std::move(tracked.track),
                      .motion = std::move(tracked.motion),
                      .tracker = {std::move(tracker), loaded.identity.weights_sha256},
                      .findings = std::move(findings),
                      .width_px = static_cast<double>(video.size.width),
                      .input_sha256 = std::move(sha256),
                      .settings = std::move(settings)};
  return {std::move(recording), std::move(tracked.observed)};
}

}  // namespace kinfant::loading
