#include "evaluation/trace_match.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>

#include "numeric/square.h"

namespace kinfant::evaluation {
namespace {

using Bytes = std::span<const std::int8_t>;
using Signal = Eigen::Matrix<float, kTraceChannels, Eigen::Dynamic>;  // A column for each step.
using Covariance = Eigen::Matrix<float, kTraceChannels, kTraceChannels>;

Bytes bytes_of(const MovementTrace& trace, int first_row, int rows) {
  return std::span(trace.velocities.values)
      .subspan(std::size_t{kTraceChannels} * first_row, std::size_t{kTraceChannels} * rows);
}

Signal signal_of(Bytes bytes) {
  Signal signal(kTraceChannels, std::ssize(bytes) / kTraceChannels);
  std::ranges::copy(bytes, signal.data());
  return signal;
}

double inner_product(Bytes a, Bytes b) {
  int sum = 0;
  for (std::size_t row = 0; row < a.size(); row += kTraceChannels) {
    for (int channel = 0; channel < kTraceChannels; ++channel) {  // A fixed count vectorises.
      sum += a[row + channel] * b[row + channel];
    }
  }
  return sum;
}

Covariance covariance_of(const Signal& signal) { return signal * signal.transpose(); }

double autocovariance(const Signal& signal, Eigen::Index lag) {
  const Eigen::Index shared = signal.cols() - lag;
  return signal.leftCols(shared).cwiseProduct(signal.rightCols(shared)).sum();
}

/// How many independent values the correlation of `a` and `b` rests on, by Bartlett's formula over
/// the channels and over time. It is small for what different infants do agree in: limbs that move
/// as one, a repeated stroke, or one twitch amid rest.
double independent_values(const Signal& a, const Signal& b) {
  const double powers = autocovariance(a, 0) * autocovariance(b, 0);
  const double over_channels = covariance_of(a).cwiseProduct(covariance_of(b)).sum() / powers;
  double over_time = 1;
  for (Eigen::Index lag = 1; lag < a.cols(); ++lag) {
    over_time += 2 * autocovariance(a, lag) * autocovariance(b, lag) / powers;
  }
  const double moving_steps = powers / a.colwise().squaredNorm().dot(b.colwise().squaredNorm());
  return std::min(moving_steps, static_cast<double>(a.cols())) /
         (std::max(over_time, 1.0) * std::max(over_channels, 1.0 / kTraceChannels));
}

/// After whitening, so that what all the limbs do together does not hide what each does by itself.
/// `ridge`, a share of the mean variance, keeps noise from being amplified.
double evidence_of(const Signal& first, const Signal& second, float ridge) {
  constexpr double kMostCorrelation = 0.99;  // Or a few values could be evidence enough.
  Covariance pooled = covariance_of(first) + covariance_of(second);
  pooled.diagonal().array() += ridge * pooled.diagonal().mean();
  const Eigen::LLT<Covariance> root(pooled);
  const Signal a = root.matrixL().solve(first);
  const Signal b = root.matrixL().solve(second);
  const double r = a.cwiseProduct(b).sum() / (a.norm() * b.norm());
  return -independent_values(a, b) / 2 *
         std::log(1 - numeric::square(std::clamp(r, 0.0, kMostCorrelation)));
}

}  // namespace

TraceMatch match_traces(const MovementTrace& first, int first_row, const MovementTrace& second,
                        int second_row) {
  constexpr int kMaxSlip = 2;
  constexpr double kLeastCorrelation = 0.4;
  constexpr int kLongest = 400;
  TraceMatch best;
  for (const int length : {kLongest / 8, kLongest / 4, kLongest / 2, kLongest}) {
    TraceMatch match;
    double highest = 0;
    bool is_whole = false;
    for (int slip = -kMaxSlip; slip <= kMaxSlip; ++slip) {
      const int offset = second_row + slip - first_row;
      const int begin = std::max(0, -offset);
      const int end = std::min(first.velocities.rows(), second.velocities.rows() - offset);
      const int rows = std::min(length, end - begin);
      if (rows <= 0) {
        continue;
      }
      const int row = std::clamp(first_row - rows / 2, begin, end - rows);
      const Bytes a = bytes_of(first, row, rows);
      const Bytes b = bytes_of(second, row + offset, rows);
      const double r = inner_product(a, b) / std::sqrt(inner_product(a, a) * inner_product(b, b));
      if (r > highest) {
        highest = r;
        is_whole = rows == std::min(kLongest, end - begin);
        match = {row, row + offset, rows};
      }
    }
    if (highest < kLeastCorrelation) {
      break;
    }
    const Signal a = signal_of(bytes_of(first, match.first_row, match.rows));
    const Signal b = signal_of(bytes_of(second, match.second_row, match.rows));
    // The first suits a noisy copy, and the second a clean one.
    match.evidence = std::max(evidence_of(a, b, 0.5F), evidence_of(a, b, 0.05F));
    // A copy goes on agreeing as far as both traces go, unless it was edited. Chance does not.
    match.evidence *= is_whole ? 1 : 0.5;
    best = match.evidence > best.evidence ? match : best;
  }
  return best;
}

}  // namespace kinfant::evaluation
