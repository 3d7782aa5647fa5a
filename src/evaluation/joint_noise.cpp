#include "evaluation/joint_noise.h"

#include <cmath>
#include <numbers>
#include <random>

#include "numeric/statistics.h"

namespace kinfant::evaluation {
namespace {

/// NaN if the point is seen in fewer than two frames.
double spread_px(const PoseTrack& track, int index) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    xs.push_back(track.at(frame, index).x);
    ys.push_back(track.at(frame, index).y);
  }
  return std::hypot(numeric::standard_deviation(xs), numeric::standard_deviation(ys)) /
         std::numbers::sqrt2;
}

}  // namespace

PoseTrack with_joint_noise(PoseTrack raw, const PoseTrack& trusted, double level,
                           std::uint64_t seed, std::string_view recording) {
  std::vector<std::uint64_t> words = {seed, seed >> 32};
  for (const unsigned char letter : recording) {
    words.push_back(letter);
  }
  std::seed_seq sequence(words.begin(), words.end());
  std::mt19937_64 engine(sequence);
  std::normal_distribution<double> normal;

  for (int index = 0; index < trusted.skeleton().size(); ++index) {
    const double deviation_px = level * spread_px(trusted, index);
    const std::optional<int> in_raw = raw.skeleton().find(trusted.skeleton().names()[index]);
    for (int frame = 0; in_raw && deviation_px > 0 && frame < raw.frame_count(); ++frame) {
      raw.at(frame, *in_raw).x += deviation_px * normal(engine);
      raw.at(frame, *in_raw).y += deviation_px * normal(engine);
    }
  }
  return raw;
}

}  // namespace kinfant::evaluation
