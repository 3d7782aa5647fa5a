#include "methods/kinematics/chambers.h"

#include <algorithm>
#include <map>

#include "numeric/filter.h"
#include "numeric/runs.h"
#include "numeric/statistics.h"

namespace kinfant::methods {
namespace {

using Timecourse = std::vector<double>;

constexpr double kPositionFilterS = 0.5;
constexpr double kDerivativeFilterS = 0.25;

constexpr std::array kEndFeatures = {
    "x_median", "x_iqr",           "x_speed_median", "x_velocity_iqr", "x_acceleration_iqr",
    "y_median", "y_iqr",           "y_speed_median", "y_velocity_iqr", "y_acceleration_iqr",
    "entropy",  "side_correlation"};
constexpr std::array kAngleFeatures = {"angle_mean",      "angle_spread", "entropy",
                                       "speed_median",    "velocity_iqr", "acceleration_iqr",
                                       "side_correlation"};

/// One limb in trunk lengths, from the middle of its shoulder or hip line: x runs along that line
/// to the limb's own side, and y towards the feet.
struct LimbSeries {
  Timecourse x;  // Of the wrist or the ankle.
  Timecourse y;
  Timecourse angle_deg;  // At the elbow or the knee, from 0 to 360; 180 is straight.
};

int reach_of(double width_s, double step_s) { return static_cast<int>(width_s / 2 / step_s); }

/// A running median, which removes spikes, and then a running mean.
Timecourse smoothed(const Timecourse& values, double step_s) {
  const int reach = reach_of(kPositionFilterS, step_s);
  const int count = static_cast<int>(values.size());
  Timecourse medians = values;
  for (int i = 0; i < count; ++i) {
    if (std::isfinite(values[i])) {
      const numeric::Run near{std::max(i - reach, 0), std::min(i + reach + 1, count)};
      medians[i] = numeric::median(near.of<double>(values));
    }
  }
  return numeric::moving_mean(medians, reach);
}

std::vector<Point> smoothed_path(const PoseTrack& body, Joint joint, double step_s) {
  Timecourse x(body.frame_count());
  Timecourse y(body.frame_count());
  for (int frame = 0; frame < body.frame_count(); ++frame) {
    x[frame] = body.position(frame, joint).x;
    y[frame] = body.position(frame, joint).y;
  }
  std::vector<Point> path(x.size());
  std::ranges::transform(smoothed(x, step_s), smoothed(y, step_s), path.begin(),
                         [](double a, double b) { return Point{a, b}; });
  return path;
}

LimbSeries limb_series(const PoseTrack& body, const Limb& limb, bool is_left, double step_s) {
  const std::vector<Point> root = smoothed_path(body, limb.proximal, step_s);
  const std::vector<Point> other_root = smoothed_path(body, opposite(limb.proximal), step_s);
  const std::vector<Point> middle = smoothed_path(body, limb.middle, step_s);
  const std::vector<Point> end = smoothed_path(body, limb.distal, step_s);
  const double handedness = is_left ? 1 : -1;
  LimbSeries series;
  for (std::size_t t = 0; t < root.size(); ++t) {
    const Point outward = (root[t] - other_root[t]) / distance(root[t], other_root[t]);
    const Point from_centre = end[t] - midpoint(root[t], other_root[t]);
    series.x.push_back(dot(outward, from_centre));
    series.y.push_back(handedness * cross(outward, from_centre));
    const Point upper = middle[t] - root[t];
    const Point lower = end[t] - middle[t];
    series.angle_deg.push_back(
        180 + to_degrees(std::atan2(handedness * cross(upper, lower), dot(upper, lower))));
  }
  return series;
}

/// With a `period`, each step is taken the short way round.
Timecourse derivative(const Timecourse& values, double step_s, double period = INFINITY) {
  Timecourse rates(values.size(), kMissing);
  for (std::size_t t = 1; t < values.size(); ++t) {
    rates[t] = std::remainder(values[t] - values[t - 1], period) / step_s;
  }
  return numeric::moving_mean(rates, reach_of(kDerivativeFilterS, step_s));
}

double interquartile_range(const Timecourse& values) {
  return numeric::quantile(values, 0.75) - numeric::quantile(values, 0.25);
}

/// In nats, of the values rounded to multiples of `unit`.
double entropy(const Timecourse& values, double unit) {
  std::map<double, int> counts;
  for (const double value : values) {
    if (std::isfinite(value)) {
      ++counts[std::round(value / unit)];
    }
  }
  const double total = numeric::count_present(values);
  double sum = counts.empty() ? kMissing : 0;
  for (const auto& [level, count] : counts) {
    sum -= count / total * std::log(count / total);
  }
  return sum;
}

/// The median speed, and the spreads of the velocity and of the acceleration.
Timecourse dynamics(const Timecourse& velocity, double step_s) {
  Timecourse speed(velocity.size());
  std::ranges::transform(velocity, speed.begin(), [](double v) { return std::abs(v); });
  return {numeric::median(speed), interquartile_range(velocity),
          interquartile_range(derivative(velocity, step_s))};
}

Timecourse joined(std::initializer_list<Timecourse> parts) {
  Timecourse all;
  for (const Timecourse& part : parts) {
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

Timecourse end_features(const LimbSeries& limb, double step_s) {
  constexpr double kUnit = 0.01;
  return joined({{numeric::median(limb.x), interquartile_range(limb.x)},
                 dynamics(derivative(limb.x, step_s), step_s),
                 {numeric::median(limb.y), interquartile_range(limb.y)},
                 dynamics(derivative(limb.y, step_s), step_s),
                 {(entropy(limb.x, kUnit) + entropy(limb.y, kUnit)) / 2}});
}

Timecourse angle_features(const LimbSeries& limb, double step_s) {
  Timecourse cosines;
  Timecourse sines;
  for (const double angle_deg : limb.angle_deg) {
    cosines.push_back(std::cos(to_radians(angle_deg - 180)));
    sines.push_back(std::sin(to_radians(angle_deg - 180)));
  }
  const Point resultant{numeric::mean(cosines), numeric::mean(sines)};
  return joined({{180 + to_degrees(std::atan2(resultant.y, resultant.x)),
                  to_degrees(std::sqrt(-2 * std::log(std::min(norm(resultant), 1.0)))),
                  entropy(limb.angle_deg, 1)},
                 dynamics(derivative(limb.angle_deg, step_s, 360), step_s)});
}

Timecourse reach_from_centre(const LimbSeries& limb) {
  Timecourse reach(limb.x.size());
  std::ranges::transform(limb.x, limb.y, reach.begin(),
                         [](double x, double y) { return std::hypot(x, y); });
  return reach;
}

Timecourse mean_of_sides(Timecourse left, const Timecourse& right) {
  std::ranges::transform(left, right, left.begin(),
                         [](double a, double b) { return numeric::mean(std::array{a, b}); });
  return left;
}

}  // namespace

std::vector<FeatureInfo> chambers_feature_infos() {
  const LimbSet arms = limb_of(Joint::kLeftWrist) | limb_of(Joint::kRightWrist);
  std::vector<FeatureInfo> infos;
  const auto add = [&](std::string_view joints, const auto& names, LimbSet limbs) {
    for (const char* name : names) {
      infos.push_back({fmt::format("chambers_{}_{}", joints, name), limbs});
    }
  };
  add("wrists", kEndFeatures, arms);
  add("ankles", kEndFeatures, ~arms);
  add("elbows", kAngleFeatures, arms);
  add("knees", kAngleFeatures, ~arms);
  return infos;
}

std::vector<double> chambers_features(const PoseTrack& body) {
  // Just under the true step, so that rounding does not decide a filter's reach.
  const double step_s = body.frame_count() < 2 ? 1 : body.median_step_s() * (1 - 1e-9);
  Timecourse ends;
  Timecourse angles;
  for (std::size_t pair = 0; pair < kLimbs.size(); pair += 2) {
    const LimbSeries left = limb_series(body, kLimbs[pair], true, step_s);
    const LimbSeries right = limb_series(body, kLimbs[pair + 1], false, step_s);
    ends = joined({ends,
                   mean_of_sides(end_features(left, step_s), end_features(right, step_s)),
                   {numeric::correlation(reach_from_centre(left), reach_from_centre(right))}});
    angles = joined({angles,
                     mean_of_sides(angle_features(left, step_s), angle_features(right, step_s)),
                     {numeric::correlation(left.angle_deg, right.angle_deg)}});
  }
  return joined({ends, angles});
}

}  // namespace kinfant::methods
