#include "motion/gap_dependence.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>

#include "core/point_path.h"
#include "numeric/statistics.h"

namespace kinfant::motion {
namespace {

constexpr double kStepS = 0.1;  // Over which a speed is taken.

int step_of(double rate_hz) { return std::max(static_cast<int>(std::lround(kStepS * rate_hz)), 1); }

Point point_at(std::span<const Point> path, int frame) {
  return frame >= 0 && frame < std::ssize(path) ? path[frame] : Point{};
}

// What is known of the movement in a stretch without seeing the joint in it, as a distance in
// trunk lengths. NaN if nothing is.
using Clue = std::function<double(numeric::Run stretch)>;

// The mean over both ends of `measure(the last point outside, the point a step further out)`.
template <typename Measure>
Clue at_ends(const GappedPath& joint, const Measure& measure) {
  return [&path = joint.path, step = step_of(joint.rate_hz), measure](numeric::Run run) {
    return numeric::mean(
        std::array{measure(point_at(path, run.begin - 1), point_at(path, run.begin - 1 - step)),
                   measure(point_at(path, run.end), point_at(path, run.end + step))});
  };
}

Clue step_at_ends(const GappedPath& joint) {
  return at_ends(joint, [](Point edge, Point before) { return distance(edge, before); });
}

Clue distance_across(const GappedPath& joint) {
  return [&path = joint.path](numeric::Run run) {
    return distance(point_at(path, run.begin - 1), point_at(path, run.end));
  };
}

// How far outside the polygon around its usual places one more step would take the joint.
Clue overshoot_at_ends(const GappedPath& joint) {
  constexpr int kSides = 16;
  constexpr double kUsualShare = 0.98;
  std::vector<std::pair<Point, double>> sides;
  std::vector<double> reaches(joint.path.size());
  for (int side = 0; side < kSides; ++side) {
    const Point outward = rotate({1, 0}, 2 * std::numbers::pi * side / kSides);
    std::ranges::transform(joint.path, reaches.begin(), [=](Point p) { return dot(p, outward); });
    sides.emplace_back(outward, numeric::quantile(reaches, kUsualShare));
  }
  return at_ends(joint, [sides](Point edge, Point before) {
    double furthest = kMissing;
    for (const auto& [outward, reach] : sides) {
      furthest = std::fmax(furthest, dot(2 * edge - before, outward) - reach);
    }
    return furthest;
  });
}

// The mean step of other joints, if any is seen for most of the stretch.
Clue step_of_others(const std::vector<const GappedPath*>& others) {
  std::vector<double> sums = {0};
  std::vector<int> counts = {0};
  std::vector<double> speeds(others.size());
  for (std::size_t frame = 0; frame < others.front()->speeds.size(); ++frame) {
    std::ranges::transform(others, speeds.begin(),
                           [frame](const GappedPath* other) { return other->speeds[frame]; });
    const double speed = numeric::mean(speeds);
    sums.push_back(sums.back() + (std::isfinite(speed) ? kStepS * speed : 0));
    counts.push_back(counts.back() + (std::isfinite(speed) ? 1 : 0));
  }
  return [sums = std::move(sums), counts = std::move(counts)](numeric::Run run) {
    const int count = counts[run.end] - counts[run.begin];
    return 2 * count > run.size() ? (sums[run.end] - sums[run.begin]) / count : kMissing;
  };
}

double logit(double rank) { return std::log(rank / (1 - rank)); }

// Ranks a stretch by a clue, among the stretches of its length all along the recording.
class Ranking {
 public:
  Ranking(Clue clue, const GappedPath& joint)
      : clue_(std::move(clue)),
        frame_count_(static_cast<int>(joint.path.size())),
        step_(step_of(joint.rate_hz)),
        usable_count_(joint.usable_count) {}

  // From 0 to 1, both excluded. NaN where the clue says nothing.
  double rank(numeric::Run stretch) {
    return rank_of(clue_(stretch), reference_for(stretch.size()));
  }

  // The mean logit of the ranks of all stretches of this size. Ties take it away from 0.
  double usual_logit(int size) { return reference_for(size).usual_logit; }

 private:
  struct Reference {
    std::vector<double> sorted;
    double alike_share = 0;  // Stretches that nearly coincide are alike, so no rank is surer.
    double usual_logit = 0;
  };

  static double rank_of(double value, const Reference& reference) {
    const std::vector<double>& sorted = reference.sorted;
    if (!std::isfinite(value) || sorted.empty()) {
      return kMissing;
    }
    const double tie = 0.002 + 0.05 * std::abs(value);  // Less than a tracker can tell.
    const auto below = std::ranges::lower_bound(sorted, value - tie) - sorted.begin();
    const auto up_to = std::ranges::upper_bound(sorted, value + tie) - sorted.begin();
    const double share = static_cast<double>(below + up_to) / (2.0 * std::ssize(sorted));
    return (share + reference.alike_share) / (1 + 2 * reference.alike_share);
  }

  const Reference& reference_for(int size) {
    constexpr int kMaxCount = 1000;
    const auto [found, is_new] = references_.try_emplace(size);
    Reference& reference = found->second;
    if (!is_new) {
      return reference;
    }
    std::vector<double>& values = reference.sorted;
    const int last = frame_count_ - size;
    const int count = std::min(last, kMaxCount);
    for (int i = 0; i <= count && count > 0; ++i) {
      const int begin = static_cast<int>(std::int64_t{last} * i / count);
      values.push_back(clue_({begin, begin + size}));
    }
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    std::ranges::sort(values);
    reference.alike_share = (step_ + 0.1 * size) / usable_count_;
    for (const double value : values) {
      reference.usual_logit += logit(rank_of(value, reference)) / std::ssize(values);
    }
    return reference;
  }

  Clue clue_;
  int frame_count_;
  int step_;
  int usable_count_;
  std::map<int, Reference> references_;  // By the size of the stretch.
};

// A bridge keeps most of the path, so its frames count half.
double hidden_count(const GappedPath& joint, numeric::Run gap) {
  return gap.size() * (joint.path[gap.begin].present() ? 0.5 : 1);
}

// How many standard deviations the gaps' ranks lie above chance, by Mudholkar and George's sum of
// logits. It is 0 if the frames of high gaps outnumber those of low ones, or the reverse, by too
// few to matter.
double lean_of(const GappedPath& joint, Ranking& ranking) {
  constexpr double kLogitVariance = std::numbers::pi * std::numbers::pi / 3;
  double sum = 0;
  double variance = 0;
  double excess = 0;
  for (const numeric::Run gap : joint.gaps) {
    if (const double rank = ranking.rank(gap); std::isfinite(rank)) {
      const double count = hidden_count(joint, gap);
      sum += std::sqrt(count) * (logit(rank) - ranking.usual_logit(gap.size()));
      variance += count * kLogitVariance;
      excess += count * (2 * rank - 1);
    }
  }
  return std::abs(excess) >= kHarmlessGapShare * joint.usable_count ? sum / std::sqrt(variance) : 0;
}

}  // namespace

int total_size(std::span<const numeric::Run> runs) {
  int total = 0;
  for (const numeric::Run run : runs) {
    total += run.size();
  }
  return total;
}

GappedPath gapped_path(const PoseTrack& body, Joint joint) {
  const int count = body.frame_count();
  GappedPath result{.path = joint_path(body, joint),
                    .rate_hz = count > 1 ? 1 / body.median_step_s() : 1};
  const int step = step_of(result.rate_hz);
  std::vector<bool> unseen(count);
  for (int frame = 0; frame < count; ++frame) {
    const bool usable = std::ranges::any_of(body.pose(frame), &Keypoint::present);
    const bool seen = result.path[frame].present() && body.at(frame, joint).confidence != 0;
    unseen[frame] = usable && !seen;
    result.usable_count += usable ? 1 : 0;
    const auto reach = [&](int by) {
      return distance(point_at(result.path, frame + by), result.path[frame]);
    };
    result.speeds.push_back((reach(-step) + reach(step)) * result.rate_hz / (2 * step));
  }
  result.gaps = numeric::runs_where(count, [&](int frame) { return unseen[frame]; });
  return result;
}

GapDependence gap_dependence(const PerMovingJoint<GappedPath>& paths, std::size_t j) {
  constexpr double kSingleLean = 3.3;  // In standard deviations.
  const GappedPath& joint = paths[j];
  const double gap_share = static_cast<double>(total_size(joint.gaps)) / joint.usable_count;
  if (joint.gaps.empty() || gap_share < kHarmlessGapShare) {
    return GapDependence::kNone;
  }
  // The more that gaps can hide, the less evidence is asked for: down to p = 0.014 with a fifth
  // missing.
  const double least_lean = std::clamp(3.6 - 7 * gap_share, 2.2, kSingleLean);
  std::vector<const GappedPath*> other_limbs;
  for (std::size_t other = 0; other < paths.size(); ++other) {
    if (other != j && other != neighbour_of(j)) {
      other_limbs.push_back(&paths[other]);
    }
  }
  Ranking ends(step_at_ends(joint), joint);
  Ranking across(distance_across(joint), joint);
  Ranking overshoot(overshoot_at_ends(joint), joint);
  Ranking neighbour(step_of_others({&paths[neighbour_of(j)]}), joint);
  Ranking body(step_of_others(other_limbs), joint);
  Ranking together(
      [&](numeric::Run run) {
        const double others = body.rank(run);  // The other limbs may never be seen.
        return logit(ends.rank(run)) + logit(across.rank(run)) +
               (std::isnan(others) ? 0 : logit(others));
      },
      joint);

  const auto lean = [&joint](Ranking* ranking) { return lean_of(joint, *ranking); };
  if (std::max(lean(&together), lean(&overshoot)) > least_lean ||
      std::max({lean(&ends), lean(&across), lean(&neighbour)}) > kSingleLean) {
    return GapDependence::kOnMovement;
  }
  const bool other = std::abs(lean(&body)) > kSingleLean ||
                     std::min({lean(&together), lean(&ends), lean(&neighbour)}) < -kSingleLean;
  return other ? GapDependence::kOther : GapDependence::kNone;
}

}  // namespace kinfant::motion
