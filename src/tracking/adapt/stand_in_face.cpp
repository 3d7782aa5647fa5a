#include "tracking/adapt/stand_in_face.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "numeric/statistics.h"
#include "system/worker_pool.h"
#include "tracking/network/pose_network.h"
#include "tracking/picture_geometry.h"

namespace kinfant::tracking {
namespace {

constexpr int kTrials = 16;
constexpr double kClearGain = 0.04;  // In `body_score`.

/// An ellipse, in trunks from the middle of the shoulders.
struct Feature {
  double across;
  double up;
  double half_width;
  double half_height;
  double of_skin;  // Its colour, as a multiple of the skin's.
};

// Hair, skin, eyes, nose and mouth. A face of life's size would cover the hands too often.
constexpr std::array<Feature, 6> kFace = {{{0, 0.36, 0.215, 0.235, 0.25},
                                           {0, 0.31, 0.195, 0.22, 1.1},
                                           {-0.08, 0.33, 0.036, 0.02, 0.22},
                                           {0.08, 0.33, 0.036, 0.02, 0.22},
                                           {0, 0.265, 0.026, 0.013, 0.7},
                                           {0, 0.2, 0.052, 0.016, 0.55}}};

/// The median along the forearms and shins, which are bare if anything is.
cv::Scalar skin_colour(const cv::Mat& rgb, const Pose& pose) {
  std::array<std::vector<double>, 3> channels;
  for (const Limb& limb : kLimbs) {
    const Point middle = pose[limb.middle].position();
    for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      const Point at = middle + share * (pose[limb.distal].position() - middle);
      for (int c = 0; c < 3 && on_picture(at, rgb.size()); ++c) {
        channels[c].push_back(rgb.at<cv::Vec3b>(cvRound(at.y), cvRound(at.x))[c]);
      }
    }
  }
  return {numeric::median(channels[0]), numeric::median(channels[1]), numeric::median(channels[2])};
}

bool of_limbs(const Peak& peak) { return std::ranges::count(kLimbJoints, peak.joint) > 0; }

}  // namespace

cv::Mat with_stand_in_face(const cv::Mat& rgb, const Pose& pose) {
  cv::Mat drawn = rgb.clone();
  const Spine spine = spine_of(pose);
  const cv::Scalar skin = skin_colour(rgb, pose);
  if (!on_picture(spine.shoulders, rgb.size()) || !(spine.length() < rgb.rows) ||
      std::isnan(skin[0])) {
    return drawn;
  }
  constexpr int kFractionBits = 4;
  const auto fixed = [](double px) { return cvRound(std::ldexp(px, kFractionBits)); };
  const Point up = spine.up();
  for (const Feature& feature : kFace) {
    const Point centre = spine.shoulders + feature.up * up + feature.across * Point{-up.y, up.x};
    cv::ellipse(drawn, {fixed(centre.x), fixed(centre.y)},
                {fixed(feature.half_width * norm(up)), fixed(feature.half_height * norm(up))},
                to_degrees(spine.angle_rad()), 0, 360, skin * feature.of_skin, cv::FILLED,
                cv::LINE_AA, kFractionBits);
  }
  return drawn;
}

std::optional<Observations> seen_with_face(const PoseNetwork& network, const Tracklet& body,
                                           const Solution& solution, int threads) {
  const std::deque<Observation>& frames = body.observations.frames;
  const auto peaks_with_face = [&](const KeptLook& look) {
    Pose pose = best_guesses_in(solution, frame_at(body.observations, look.time_s));
    for (Keypoint& keypoint : pose) {
      keypoint = keypoint_at(to_view(look.view, keypoint.position()), keypoint.confidence);
    }
    return network.peaks_in(with_stand_in_face(look.rgb, pose), look.view);
  };
  system::WorkerPool pool(threads);
  const int count = static_cast<int>(body.looks.size());
  const int trials = std::min(kTrials, count);
  const std::vector<double> gains = pool.map(trials, [&](int trial) {
    const KeptLook& look = body.looks[trial * count / trials];
    return body_score(best_pose(peaks_with_face(look))) -
           body_score(best_pose(frames[frame_at(body.observations, look.time_s)].peaks));
  });
  if (!(numeric::mean(gains) >= kClearGain)) {
    return std::nullopt;
  }

  Observations seen = body.observations;
  for (Observation& frame : seen.frames) {
    frame.keyframe = false;
    frame.peaks.clear();
  }
  const auto peaks = pool.map(count, [&](int i) { return peaks_with_face(body.looks[i]); });
  for (int i = 0; i < count; ++i) {
    const int frame = frame_at(seen, body.looks[i].time_s);
    seen.frames[frame].keyframe = true;
    // The drawing's own eyes and nose are nobody's.
    std::ranges::remove_copy_if(frames[frame].peaks, std::back_inserter(seen.frames[frame].peaks),
                                of_limbs);
    std::ranges::copy_if(peaks[i], std::back_inserter(seen.frames[frame].peaks), of_limbs);
  }
  return seen;
}

}  // namespace kinfant::tracking
