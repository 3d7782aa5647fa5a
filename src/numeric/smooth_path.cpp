#include "numeric/smooth_path.h"

#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>

#include "numeric/square.h"

namespace kinfant::numeric {
namespace {

using StateMatrix = Eigen::Matrix4d;
using Vector = Eigen::Vector4d;

/// For each axis: the position, the velocity that led to it, and its row of G in deviations. The
/// two axes are the mean's columns, and share one covariance.
struct State {
  Eigen::Matrix<double, 4, 2> mean;
  StateMatrix covariance;
};

struct Transition {
  StateMatrix forward;
  StateMatrix noise;

  [[nodiscard]] State of(const State& state) const {
    return {forward * state.mean, forward * state.covariance * forward.transpose() + noise};
  }
};

Transition transition(const PathSample& from, const PathSample& to, double memory) {
  const double elapsed = to.time - from.time;
  const double kept = std::exp(-elapsed / memory);
  const Vector push(elapsed, 1, 0, 0);
  Transition result{Vector(1, 1, kept, kept).asDiagonal(),
                    to.velocity_diffusion * elapsed * push * push.transpose()};
  result.forward(0, 1) = elapsed;
  result.noise(2, 2) = result.noise(3, 3) = 1 - square(kept);
  return result;
}

/// After a measurement of `weights` times the state.
State measured(State state, const Vector& weights, Point value, double precision) {
  const Vector spread = state.covariance * weights;
  const Vector gain = spread * precision / (1 + precision * weights.dot(spread));
  const Eigen::RowVector2d surprise =
      Eigen::RowVector2d(value.x, value.y) - weights.transpose() * state.mean;
  state.mean += gain * surprise;
  const StateMatrix covariance = state.covariance - gain * spread.transpose();
  state.covariance = (covariance + covariance.transpose()) / 2;
  return state;
}

/// Around the surest fix, and wide enough to say nothing. Any wider would cost digits.
State vague_start(const PathSample& surest, double velocity_diffusion) {
  constexpr double kVague = 1e4;
  const double variance = kVague * std::max(velocity_diffusion, 1 / surest.fix_precision);
  State state{Eigen::Matrix<double, 4, 2>::Zero(), Vector(variance, variance, 1, 1).asDiagonal()};
  state.mean.row(0) << surest.fix.x, surest.fix.y;
  return state;
}

}  // namespace

std::vector<PathEstimate> smooth_path(std::span<const PathSample> samples,
                                      const StepDistortion& distortion) {
  std::vector<PathEstimate> path(samples.size());
  const auto surest = std::ranges::max_element(samples, {}, &PathSample::fix_precision);
  if (surest == samples.end() || surest->fix_precision <= 0) {
    return path;
  }
  State state = vague_start(*surest, samples.front().velocity_diffusion);
  std::vector<State> states;
  states.reserve(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const PathSample& sample = samples[i];
    if (i > 0) {
      const Point distorted = distortion.deviation * sample.step;
      state = measured(transition(samples[i - 1], sample, distortion.memory).of(state),
                       {0, sample.time - samples[i - 1].time, -distorted.x, -distorted.y},
                       sample.step, sample.step_precision);
    }
    state = measured(state, {1, 0, 0, 0}, sample.fix, sample.fix_precision);
    states.push_back(state);
  }

  for (int i = static_cast<int>(samples.size()) - 1; i >= 0; --i) {
    if (i + 1 < std::ssize(samples)) {
      const Transition step = transition(samples[i], samples[i + 1], distortion.memory);
      const State ahead = step.of(states[i]);
      const StateMatrix gain =
          states[i].covariance * step.forward.transpose() * ahead.covariance.inverse();
      state = {
          states[i].mean + gain * (state.mean - ahead.mean),
          states[i].covariance + gain * (state.covariance - ahead.covariance) * gain.transpose()};
    }
    path[i] = {{state.mean(0, 0), state.mean(0, 1)}, std::max(state.covariance(0, 0), 0.0)};
  }
  return path;
}

}  // namespace kinfant::numeric
