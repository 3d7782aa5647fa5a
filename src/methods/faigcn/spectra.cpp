#include "methods/faigcn/spectra.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>
#include <vector>

#include "kinfant/point.h"
#include "methods/sampling.h"
#include "numeric/spectrum.h"
#include "numeric/statistics.h"

namespace kinfant::methods {
namespace {

struct FadedPath {
  std::vector<Point> path;  // Empty if no point was present.
  double frames_seen = 0;   // A faded frame counts by the share of its power that is kept.
};

constexpr int kFadeFrames = 6;
constexpr int kSlowReach = 12;  // Of a Hann window, which then halves what moves at 1 Hz.

double squared_sine(double quarter_turns) {
  return std::pow(std::sin(quarter_turns * std::numbers::pi / 2), 2);
}

Point slow_course(std::span<const Point> path, int frame) {
  Point sum{0, 0};
  for (int lag = 1 - kSlowReach; lag < kSlowReach; ++lag) {
    const Point point = path[std::clamp<int>(frame + lag, 0, std::ssize(path) - 1)];
    sum = sum + squared_sine(1 - 1.0 * lag / kSlowReach) * point;
  }
  return sum / kSlowReach;
}

/// 0 in a gap, and 1 far from any.
std::vector<double> fades(int count, std::span<const numeric::Run> gaps) {
  std::vector<double> weights(count, 1);
  for (const numeric::Run gap : gaps) {
    const int end = std::min(gap.end + kFadeFrames, count);
    for (int frame = std::max(gap.begin - kFadeFrames, 0); frame < end; ++frame) {
      const int away = std::max({gap.begin - frame, frame + 1 - gap.end, 0});
      weights[frame] *= squared_sine(1.0 * away / kFadeFrames);
    }
  }
  return weights;
}

/// A path at `kSpectrumRateHz` without missing points, whose spectrum has the level of what was
/// seen.
///
/// Cutting at a gap would spread the large slow movements over all frequencies, and a straight line
/// alone would count as stillness. So only the slow course of the path crosses a gap. The rest
/// fades out before it and in after it, and is raised elsewhere by the power that is lost. A path
/// without gaps stays as it is.
FadedPath fade_gaps(std::span<const Point> seen) {
  const int count = static_cast<int>(seen.size());
  const std::vector<numeric::Run> gaps = gaps_of(seen);
  if (gaps.empty()) {
    return {{seen.begin(), seen.end()}, 1.0 * count};
  }
  if (gaps.front().size() == count) {
    return {};
  }
  const std::vector<Point> lines = with_straight_lines(seen, gaps);
  const std::vector<double> weights = fades(count, gaps);
  FadedPath faded;
  for (const double weight : weights) {
    faded.frames_seen += weight * weight;
  }
  const double gain = std::sqrt(count / faded.frames_seen);
  for (int frame = 0; frame < count; ++frame) {
    const Point slow = slow_course(lines, frame);
    faded.path.push_back(slow + gain * weights[frame] * (lines[frame] - slow));
  }
  return faded;
}

using Complex = std::complex<double>;

/// Of x + iy, without its mean and padded to a full window at least.
std::vector<Complex> transform_of(std::span<const Point> path) {
  const Point centre = std::reduce(path.begin(), path.end(), Point{0, 0}) / std::ssize(path);
  auto row = numeric::Matrix<Complex>::zeros(1, std::max<int>(std::ssize(path), kSpectrumWindow));
  std::ranges::transform(path, row.values.begin(), [centre](Point point) {
    return Complex(point.x - centre.x, point.y - centre.y);
  });
  return numeric::fourier_transform(std::move(row)).values;
}

/// The magnitudes of x and y at a coefficient of a full window. A longer transform has several
/// there, and gives their mean.
Point magnitudes_at(std::span<const Complex> transform, std::int64_t coefficient) {
  const std::int64_t length = std::ssize(transform);
  const auto first_from = [length](std::int64_t halves) {
    return (halves * length + 2 * kSpectrumWindow - 1) / (2 * kSpectrumWindow);
  };
  const std::int64_t first = first_from(2 * coefficient - 1);
  const std::int64_t end = first_from(2 * coefficient + 1);
  Point sum{0, 0};
  for (std::int64_t k = first; k < end; ++k) {
    const Complex mirrored = std::conj(transform[length - k]);
    sum = sum + 0.5 * Point{std::abs(transform[k] + mirrored), std::abs(transform[k] - mirrored)};
  }
  return sum / static_cast<double>(end - first);
}

}  // namespace

PoseRun align_trunk(PoseRun run, const JointGraph& graph) {
  const int neck = graph.index(Joint::kNeck);
  const int left_hip = graph.index(Joint::kLeftHip);
  const int right_hip = graph.index(Joint::kRightHip);
  std::vector<double> lengths;
  for (int frame = 0; frame < run.poses.rows(); ++frame) {
    const std::span pose = run.poses.row(frame);
    const Point origin = (pose[neck] + pose[left_hip] + pose[right_hip]) / 3;
    const Point up = pose[neck] - origin;
    const double turn_rad = std::atan2(up.x, up.y);
    for (Point& point : pose) {
      point = rotate(point - origin, turn_rad);
    }
    lengths.push_back(norm(up));
  }
  const double unit = numeric::median(lengths);
  for (Point& point : run.poses.values) {
    point = point / unit;
  }
  return run;
}

std::vector<float> joint_spectra(const PoseRun& run, int coefficient_count, bool whole) {
  const int joint_count = run.poses.columns;
  const std::array all = {numeric::Run{0, run.poses.rows()}};
  const std::vector<numeric::Run> windows =
      numeric::overlapping_windows(all, whole ? run.poses.rows() : kSpectrumWindow, 0);
  std::vector<Point> sums(coefficient_count * joint_count, Point{0, 0});
  std::vector<double> frames_seen(joint_count);
  for (int joint = 0; joint < joint_count; ++joint) {
    const std::vector<Point> path = run.path(joint);
    for (const numeric::Run window : windows) {
      const FadedPath faded = fade_gaps(window.of<Point>(path));
      if (faded.frames_seen == 0) {
        continue;
      }
      frames_seen[joint] += faded.frames_seen;
      const std::vector<Complex> transform = transform_of(faded.path);
      // Divided by the length itself, irregular movement would look larger in a shorter window.
      const double weight = faded.frames_seen / std::sqrt(1.0 * window.size() * kSpectrumWindow);
      for (int k = 0; k < coefficient_count; ++k) {
        Point& sum = sums[k * joint_count + joint];
        sum = sum + weight * magnitudes_at(transform, k + 1);
      }
    }
  }
  numeric::Matrix<float> spectra;
  for (std::size_t i = 0; i < sums.size(); ++i) {
    const Point mean = sums[i] / frames_seen[i % joint_count];
    spectra.append(std::array{mean.x, mean.y});
  }
  return std::move(spectra.values);
}

std::vector<numeric::Run> frequency_bins(int coefficient_count, double constant) {
  std::vector<numeric::Run> bins;
  for (int begin = 0; begin < coefficient_count; begin = bins.back().end) {
    const double growth = std::pow(constant, bins.size());
    const int width = static_cast<int>(growth < 3 ? std::round(growth) : std::ceil(growth));
    bins.push_back({begin, std::min(begin + width, coefficient_count)});
  }
  return bins;
}

std::vector<float> bin_spectra(std::span<const float> spectra, std::span<const numeric::Run> bins) {
  const std::size_t step_size = spectra.size() / bins.back().end;
  std::vector<float> binned(bins.size() * step_size);
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    for (int k = bins[bin].begin; k < bins[bin].end; ++k) {
      for (std::size_t i = 0; i < step_size; ++i) {
        binned[bin * step_size + i] += spectra[k * step_size + i] / bins[bin].size();
      }
    }
  }
  return binned;
}

}  // namespace kinfant::methods
