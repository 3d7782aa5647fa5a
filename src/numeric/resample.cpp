#include "numeric/resample.h"

#include <algorithm>

#include "numeric/filter.h"

namespace kinfant::numeric {
namespace {

// Time is counted in steps of the oversampled grid.
struct Knot {
  double time = 0;
  Point position;
};

// The second derivatives of the natural cubic spline, by the tridiagonal algorithm.
std::vector<Point> spline_curvatures(std::span<const Knot> knots) {
  const int count = static_cast<int>(knots.size());
  std::vector<Point> curvatures(count, Point{0, 0});
  std::vector<double> upper(count, 0);
  for (int i = 1; i + 1 < count; ++i) {
    const double before = knots[i].time - knots[i - 1].time;
    const double after = knots[i + 1].time - knots[i].time;
    const Point bend = (knots[i + 1].position - knots[i].position) / after -
                       (knots[i].position - knots[i - 1].position) / before;
    const double pivot = 2 * (before + after) - before * upper[i - 1];
    upper[i] = after / pivot;
    curvatures[i] = (6 * bend - before * curvatures[i - 1]) / pivot;
  }
  for (int i = count - 2; i > 0; --i) {
    curvatures[i] = curvatures[i] - upper[i] * curvatures[i + 1];
  }
  return curvatures;
}

std::vector<Point> sample_spline(std::span<const Knot> knots, int first, int last) {
  const std::vector<Point> curvatures = spline_curvatures(knots);
  std::vector<Point> samples;
  samples.reserve(last - first + 1);
  std::size_t i = 0;
  for (int time = first; time <= last; ++time) {
    while (i + 2 < knots.size() && knots[i + 1].time < time) {
      ++i;
    }
    const double step = knots[i + 1].time - knots[i].time;
    const double b = (time - knots[i].time) / step;
    const double a = 1 - b;
    const Point bow = (a * a * a - a) * curvatures[i] + (b * b * b - b) * curvatures[i + 1];
    samples.push_back(a * knots[i].position + b * knots[i + 1].position + (step * step / 6) * bow);
  }
  return samples;
}

// The knots of each piece of the path between gaps that are too long to cross.
std::vector<std::vector<Knot>> knots_by_piece(std::span<const double> times_s,
                                              std::span<const Point> path,
                                              const ResampleOptions& options) {
  // Two noisy samples at almost the same time would give the spline a huge slope.
  constexpr double kMinStep = 0.3;
  const double max_curved_step = kMaxCurvedSteps * options.oversampling;
  const double fine_rate_hz = options.rate_hz * options.oversampling;

  std::vector<std::vector<Knot>> pieces;
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (!path[i].present()) {
      continue;
    }
    const Knot knot{(times_s[i] - options.start_s) * fine_rate_hz, path[i]};
    if (pieces.empty() ||
        knot.time - pieces.back().back().time > options.max_gap_s * fine_rate_hz) {
      pieces.push_back({knot});
      continue;
    }
    const Knot previous = pieces.back().back();
    const double step = knot.time - previous.time;
    const int parts = step > max_curved_step ? static_cast<int>(std::lround(step)) : 1;
    for (int part = 1; part <= parts && step >= kMinStep; ++part) {
      const double share = static_cast<double>(part) / parts;
      pieces.back().push_back({previous.time + share * step,
                               previous.position + share * (knot.position - previous.position)});
    }
  }
  return pieces;
}

}  // namespace

std::vector<Point> resample(std::span<const double> times_s, std::span<const Point> path,
                            const ResampleOptions& options) {
  constexpr double kRounding = 0.05;  // Files round their times.
  const int factor = options.oversampling;
  std::vector<Point> result(options.count);
  for (const std::vector<Knot>& knots : knots_by_piece(times_s, path, options)) {
    const int first = std::max(static_cast<int>(std::ceil(knots.front().time - kRounding)), 0);
    const int last = std::min(static_cast<int>(std::floor(knots.back().time + kRounding)),
                              options.count * factor - 1);
    const int first_kept = (first + factor - 1) / factor;
    if (knots.size() >= 2 && first_kept * factor <= last) {
      const std::vector<Point> fine = sample_spline(knots, first, last);
      std::ranges::copy(decimate(fine, first_kept * factor - first, factor),
                        result.begin() + first_kept);
    }
  }
  return result;
}

}  // namespace kinfant::numeric
