#include "tracking/observe_video.h"

#include <algorithm>

#include "tracking/adapt/survey.h"
#include "tracking/scene/scene_tracker.h"

namespace kinfant::tracking {
namespace {

/// The network is judged, and adapted, on this much of the video at a time.
constexpr double kSurveyS = 30;
// It takes this much of the infant to judge by, or at the video's end this much.
constexpr double kMinInfantS = 10;
constexpr double kMinLastInfantS = 3;

class Observer {
 public:
  Observer(double duration_s, const Estimator& estimator, const TrackOptions& options,
           const Progress& progress)
      : duration_s_(duration_s), estimator_(estimator), options_(options), progress_(progress) {}

  /// Nothing if the network was adapted, and the video is to be started again.
  std::optional<ObservedVideo> observe(const video::FrameSource& frames) {
    SceneTracker scene(estimator_, {.follow = {.per_frame = options_.per_frame,
                                               .angle_rad = options_.angle_rad,
                                               .keep_looks = may_adapt()},
                                    .subject = options_.subject,
                                    .threads = options_.threads});
    if (adaptation_) {
      scene.settle_on(adapted_);
    }
    const Stretch trim = options_.trim;
    std::vector<double> times_s;
    double surveyed_s = trim.start_s;
    ReadAhead ahead(frames, trim.end_s, options_.threads);
    while (const std::optional<video::VideoFrame> frame = ahead.next()) {
      const double time_s = frame->time_s;
      times_s.push_back(time_s);
      if (time_s < trim.start_s) {
        report_progress(progress_, "Skipping to the start", time_s, trim.start_s);
        continue;
      }
      scene.add(*frame, static_cast<int>(times_s.size()) - 1);
      report_progress(progress_, "Tracking", time_s - trim.start_s,
                      std::min(duration_s_, trim.end_s) - trim.start_s);
      if (time_s - surveyed_s >= kSurveyS) {
        surveyed_s = time_s;
        if (survey(scene, kMinInfantS, time_s) == Next::kStartAgain) {
          return std::nullopt;
        }
      }
    }
    if (!accepted_ && survey(scene, kMinLastInfantS, 0) == Next::kStartAgain) {
      return std::nullopt;
    }
    return ObservedVideo{estimator_.skeleton(), std::move(times_s), scene.finish(), adaptation_};
  }

 private:
  enum class Next { kGoOn, kStartAgain };

  [[nodiscard]] bool may_adapt() const {
    return options_.adapt && !options_.per_frame && !adaptation_;
  }

  /// A stretch that the stock network was sure of is never observed again, so that adapting costs
  /// the same however late it comes.
  Next survey(SceneTracker& scene, double min_infant_s, double time_s) {
    if (!may_adapt()) {
      return Next::kGoOn;
    }
    const Survey found = survey_of(scene.take_recent(), options_.subject, options_.sure_score);
    if (found.infant_s < min_infant_s) {
      return Next::kGoOn;
    }
    if (found.infant.empty()) {
      accepted_ = true;
      return Next::kGoOn;
    }
    adaptation_ = options_.adapt(found.infant, progress_);
    adaptation_->from_s = accepted_ ? time_s : 0;
    if (adaptation_->network) {
      adapted_.estimator = adaptation_->network.get();
      for (const Tracklet& part : found.infant) {
        adapted_.places.insert(adapted_.places.end(), {part.first_crop, part.last_crop});
      }
    }
    scene.settle_on(adapted_);
    return adaptation_->network && !accepted_ ? Next::kStartAgain : Next::kGoOn;
  }

  double duration_s_;
  const Estimator& estimator_;
  const TrackOptions& options_;
  const Progress& progress_;
  std::optional<Adaptation> adaptation_;
  AdaptedEstimator adapted_;
  bool accepted_ = false;  // Whether the stock network has been sure of the infant.
};

}  // namespace

ObservedVideo observe_video(const VideoSource& video, double duration_s, const Estimator& estimator,
                            const TrackOptions& options, const Progress& progress) {
  Observer observer(duration_s, estimator, options, progress);
  std::optional<ObservedVideo> observed;
  while (!observed) {
    observed = observer.observe(video());
  }
  return std::move(*observed);
}

}  // namespace kinfant::tracking
