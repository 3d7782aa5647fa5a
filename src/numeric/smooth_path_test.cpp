#include "numeric/smooth_path.h"

#include <gtest/gtest.h>

#include <Eigen/Dense>
#include <random>

namespace kinfant::numeric {
namespace {

/// The same problem without distortion as one dense system: the precision matrix and, for x, the
/// right-hand side.
std::pair<Eigen::MatrixXd, Eigen::VectorXd> normal_equations(std::span<const PathSample> samples) {
  const auto count = std::ssize(samples);
  Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(count, count);
  Eigen::VectorXd side = Eigen::VectorXd::Zero(count);
  const auto add = [&](const Eigen::VectorXd& row, double value, double precision) {
    matrix += precision * row * row.transpose();
    side += precision * value * row;
  };
  const auto point = [&](int i) -> Eigen::VectorXd { return Eigen::VectorXd::Unit(count, i); };
  const auto elapsed = [&](int i) { return samples[i].time - samples[i - 1].time; };
  for (int i = 0; i < count; ++i) {
    add(point(i), samples[i].fix.x, samples[i].fix_precision);
    if (i > 0) {
      add(point(i) - point(i - 1), samples[i].step.x, samples[i].step_precision);
    }
    if (i > 1) {
      add((point(i) - point(i - 1)) / elapsed(i) - (point(i - 1) - point(i - 2)) / elapsed(i - 1),
          0, 1 / (samples[i].velocity_diffusion * elapsed(i)));
    }
  }
  return {matrix, side};
}

TEST(SmoothPath, IsTheLeastSquaresSolutionWithItsVariances) {
  std::mt19937 random(1);
  std::uniform_real_distribution share(0.2, 1.0);
  std::vector<PathSample> samples;
  for (double time = 0; samples.size() < 30; time += share(random)) {
    samples.push_back({.time = time,
                       .step = {share(random), 0},
                       .step_precision = samples.size() % 7 == 0 ? 0 : 9 * share(random),
                       .fix = {time + share(random), 0},
                       .fix_precision = samples.size() % 3 == 1 ? share(random) : 0,
                       .velocity_diffusion = 5 * share(random)});
  }
  const auto [matrix, side] = normal_equations(samples);
  const Eigen::MatrixXd covariance = matrix.inverse();
  const Eigen::VectorXd expected = covariance * side;
  const std::vector<PathEstimate> path = smooth_path(samples);
  for (int i = 0; i < std::ssize(path); ++i) {
    EXPECT_NEAR(path[i].position.x, expected[i], 2e-3) << i;
    EXPECT_NEAR(path[i].variance, covariance(i, i), 2e-3) << i;
  }
}

TEST(SmoothPath, LearnsFromAFewFixesThatTheStepsAreTooShort) {
  const auto truth = [](int i) { return Point{10 * std::sin(0.5 * i), 10 * std::cos(0.3 * i)}; };
  std::vector<PathSample> samples;
  samples.reserve(200);
  for (int i = 0; i < 200; ++i) {
    samples.push_back(
        {1.0 * i, 0.7 * (truth(i) - truth(i - 1)), 1e4, truth(i), i % 11 == 0 ? 100.0 : 0.0, 1e3});
  }
  const std::vector<PathEstimate> path = smooth_path(samples, {0.3, 1e4});
  for (int i = 0; i < 200; ++i) {
    EXPECT_LT(distance(path[i].position, truth(i)), 0.1) << i;
  }
}

TEST(SmoothPath, IsMissingWithoutAFix) {
  EXPECT_FALSE(smooth_path(std::vector<PathSample>{{0}, {1}}).front().position.present());
}

}  // namespace
}  // namespace kinfant::numeric
