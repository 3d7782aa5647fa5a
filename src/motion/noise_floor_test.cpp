#include "motion/noise_floor.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "cleaning/body_track.h"
#include "motion/joint_motion.h"
#include "numeric/statistics.h"
#include "support/puppet.h"

namespace kinfant::motion {
namespace {

// How far the joints really stray in the infant's frame: the median of their root mean squares.
double true_noise(const PoseTrack& clean, const PoseTrack& noisy) {
  const PoseTrack a = cleaning::to_body_track(clean);
  const PoseTrack b = cleaning::to_body_track(noisy);
  std::vector<double> joints;
  for (const Joint joint : kMovingJoints) {
    std::vector<double> errors(a.frame_count());
    for (int frame = 0; frame < a.frame_count(); ++frame) {
      errors[frame] = distance(a.position(frame, joint), b.position(frame, joint));
    }
    joints.push_back(numeric::root_mean_square(errors));
  }
  return numeric::median(joints);
}

double estimated_over_true(const PoseTrack& clean, double rms, double memory_s) {
  const PoseTrack noisy = with_noise(clean, rms, memory_s);
  return estimate_noise_floor(cleaning::to_body_track(noisy)).rms / true_noise(clean, noisy);
}

TEST(NoiseFloor, FindsPlantedJitterWithAndWithoutMovement) {
  for (const Motion& motion : {stillness(), wriggling()}) {
    for (const double rate_hz : {25, 30, 120}) {
      const PoseTrack clean = puppet(motion, 40, rate_hz);
      EXPECT_NEAR(estimated_over_true(clean, 0.003, 0), 1, 0.15) << rate_hz;
      EXPECT_NEAR(estimated_over_true(clean, 0.04, 0), 1, 0.15) << rate_hz;
    }
  }
}

TEST(NoiseFloor, FindsPlantedWanderWithAndWithoutMovement) {
  EXPECT_NEAR(estimated_over_true(puppet(stillness(), 60), 0.003, 0.3), 1, 0.15);
  EXPECT_NEAR(estimated_over_true(puppet(wriggling(), 60), 0.003, 0.3), 1, 0.15);
  EXPECT_NEAR(estimated_over_true(puppet(stillness(), 60), 0.02, 0.3), 1, 0.15);
}

TEST(NoiseFloor, HasTheShapeOfPlantedWander) {
  const NoiseFloor floor = estimate_noise_floor(
      cleaning::to_body_track(with_noise(puppet(wriggling(), 180), 0.003, 0.3)));
  const auto at = [&](double hz) { return floor.typical[std::lround(hz / floor.step_hz)]; };
  // A first-order process has the spectrum 1 / (1 + (2 pi f memory)^2).
  const double expected = (1 + std::pow(5.655, 2)) / (1 + std::pow(0.942, 2));
  EXPECT_NEAR(at(0.5) / at(3) / expected, 1, 0.4);
}

TEST(NoiseFloor, DoesNotTakeMovementForNoise) {
  EXPECT_LT(estimate_noise_floor(cleaning::to_body_track(puppet(wriggling()))).rms, 1e-5);
}

TEST(JointMotion, NoiseAloneIsNotMovement) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const double rms = std::array{0.003, 0.02, 0.04}[seed % 3];
    const double memory_s = std::array{0.0, 0.1, 0.3, 1.0}[seed % 4];
    const PoseTrack body =
        cleaning::to_body_track(with_noise(puppet(stillness()), rms, memory_s, seed));
    const NoiseFloor floor = estimate_noise_floor(body);
    for (std::size_t j = 0; j < kMovingJoints.size(); ++j) {
      const std::vector<bool> moving =
          moving_frames(joint_path(body, kMovingJoints[j]), floor.joints[j], floor.step_hz, 0.1);
      EXPECT_FALSE(moves(floor.joints[j], floor.step_hz)) << seed << " " << j;
      EXPECT_LT(std::count(moving.begin(), moving.end(), true), 0.03 * moving.size())
          << seed << " " << j;
    }
  }
}

}  // namespace
}  // namespace kinfant::motion
