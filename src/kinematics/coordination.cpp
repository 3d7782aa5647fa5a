#include "kinematics/coordination.h"

#include <algorithm>

#include "numeric/filter.h"
#include "numeric/runs.h"
#include "numeric/statistics.h"

namespace kinfant::kinematics {
namespace {

std::size_t frame_count(const BodySignals& body) { return body.joints[0].speed.size(); }

bool is_left(std::size_t limb) { return kLimbs[limb].name.starts_with("left"); }

// Per frame, the mean speed of the joints that are seen.
std::vector<double> body_speed(const BodySignals& body) {
  std::vector<double> speeds(frame_count(body));
  for (std::size_t i = 0; i < speeds.size(); ++i) {
    motion::PerMovingJoint<double> joints{};
    std::ranges::transform(body.joints, joints.begin(),
                           [i](const JointSignals& joint) { return joint.speed[i]; });
    speeds[i] = numeric::mean(joints);
  }
  return speeds;
}

// Per frame, 1 if any joint moves, 0 if none that is seen does, or else NaN.
std::vector<double> body_moving(const BodySignals& body) {
  std::vector<double> moving(frame_count(body), kMissing);
  for (const JointSignals& joint : body.joints) {
    std::ranges::transform(moving, joint.moving, moving.begin(),
                           [](double a, double b) { return std::fmax(a, b); });
  }
  return moving;
}

std::vector<double> limb_mean(const BodySignals& body, std::size_t limb,
                              std::vector<double> JointSignals::* series) {
  std::vector<double> means(frame_count(body));
  std::ranges::transform(body.middle(limb).*series, body.distal(limb).*series, means.begin(),
                         [](double a, double b) { return (a + b) / 2; });
  return means;
}

}  // namespace

std::vector<double> limb_speed(const BodySignals& body, std::size_t limb) {
  return limb_mean(body, limb, &JointSignals::speed);
}

numeric::Replicates at_least(numeric::Replicates seen, numeric::Replicates across_gaps) {
  return across_gaps[0] > seen[0] ? std::move(across_gaps) : std::move(seen);
}

numeric::Replicates mean_limb_speed(const BodySignals& body, std::size_t limb) {
  return at_least(body.blocks.mean(body.if_enough(limb_speed(body, limb))),
                  body.blocks.mean(limb_mean(body, limb, &JointSignals::least_speed)));
}

std::vector<double> limb_moving(const BodySignals& body, std::size_t limb) {
  std::vector<double> moving = limb_mean(body, limb, &JointSignals::moving);
  std::ranges::transform(moving, moving.begin(), [](double share) { return std::ceil(share); });
  return moving;
}

numeric::Replicates moving_share(const BodySignals& body,
                                 const motion::PerMovingJoint<motion::Measurability>& verdicts) {
  constexpr double kMaxDoubt = 0.05;
  const std::vector<double> seen = body_moving(body);
  std::vector<double> at_most = seen;
  for (std::size_t j = 0; j < verdicts.size(); ++j) {
    for (std::size_t i = 0; motion::has_biased_gaps(verdicts[j]) && i < seen.size(); ++i) {
      at_most[i] = body.seen[i] && !body.joints[j].position[i].present() ? 1 : at_most[i];
    }
  }
  return numeric::mean(at_most) - numeric::mean(seen) <= kMaxDoubt
             ? body.blocks.mean(body.if_enough(seen))
             : body.blocks.constant(kMissing);
}

numeric::Replicates speed_asymmetry(const BodySignals& body, std::size_t left, std::size_t right) {
  const auto limb_moves = [&](std::size_t l) {
    return body.middle(l).moves || body.distal(l).moves;
  };
  if (!limb_moves(left) && !limb_moves(right)) {
    return body.blocks.constant(kMissing);
  }
  const numeric::Replicates left_speed = mean_limb_speed(body, left);
  const numeric::Replicates right_speed = mean_limb_speed(body, right);
  return (left_speed - right_speed) / (left_speed + right_speed);
}

numeric::Replicates synchrony(const BodySignals& body, std::size_t a, std::size_t b) {
  const JointSignals& first = body.distal(a);
  const JointSignals& second = body.distal(b);
  const double mirror = is_left(a) == is_left(b) ? 1 : -1;
  // The mean of a term over x and y, in the frames that have both velocities.
  const auto mean_of = [&](const auto& term) {
    std::vector<double> terms(frame_count(body));
    std::ranges::transform(first.velocity, second.velocity, terms.begin(), [&](Point u, Point v) {
      return u.present() && v.present() ? (term(u.x, mirror * v.x) + term(u.y, v.y)) / 2 : kMissing;
    });
    return body.blocks.mean(body.if_enough(terms));
  };
  if (!first.moves || !second.moves) {
    return body.blocks.constant(kMissing);
  }
  const numeric::Replicates mean_u = mean_of([](double u, double /*v*/) { return u; });
  const numeric::Replicates mean_v = mean_of([](double /*u*/, double v) { return v; });
  return (mean_of(std::multiplies()) - mean_u * mean_v) /
         std::sqrt((mean_of([](double u, double /*v*/) { return u * u; }) - mean_u * mean_u) *
                   (mean_of([](double /*u*/, double v) { return v * v; }) - mean_v * mean_v));
}

std::vector<Stretch> most_active(const BodySignals& body, std::span<const double> times_s) {
  constexpr int kCount = 3;
  constexpr double kLengthS = 10;
  constexpr double kMinMovingShare = 0.25;
  const std::vector<double> speeds = body_speed(body);
  const int count = static_cast<int>(speeds.size());
  const std::vector<numeric::Run> runs =
      numeric::runs_where(count, [&](int i) { return std::isfinite(speeds[i]); });
  if (runs.empty()) {
    return {};
  }
  const int size = std::min({static_cast<int>(kLengthS * body.rate_hz), body.seen_count / kCount,
                             std::ranges::max(runs, {}, &numeric::Run::size).size()});
  const int reach = (size - 1) / 2;
  const std::vector<double> means = numeric::moving_mean(speeds, reach);
  const std::vector<double> shares = numeric::moving_mean(body_moving(body), reach);

  // By the frame at the centre of the stretch; 0 for a stretch that cannot be chosen.
  std::vector<double> scores(count, 0);
  for (const numeric::Run run : runs) {
    for (int i = run.begin + reach; i < run.end - reach; ++i) {
      scores[i] = shares[i] >= kMinMovingShare ? means[i] : 0;
    }
  }
  std::vector<Stretch> stretches;
  while (std::ssize(stretches) < kCount && std::ranges::max(scores) > 0) {
    const int best = static_cast<int>(std::ranges::max_element(scores) - scores.begin());
    stretches.push_back({times_s[best - reach], times_s[best + reach] + 1 / body.rate_hz});
    std::fill(scores.begin() + std::max(best - 2 * reach - 1, 0),
              scores.begin() + std::min(best + 2 * reach + 2, count), 0);
  }
  return stretches;
}

}  // namespace kinfant::kinematics
