#include <gtest/gtest.h>

#include <algorithm>

#include "numeric/statistics.h"
#include "simulation/true_poses.h"

// The patterns are judged as a user meets them: in the picture's plane, in trunk lengths.

namespace kinfant::simulation {
namespace {

constexpr double kRateHz = 30;
constexpr int kFrames = 1800;
constexpr int kInfants = 8;

PoseTrack record(int seed, Movement movement, double effect = 1) {
  return true_poses(make_infant(seed, movement, effect), {.trunk_px = 1}, kFrames, kRateHz);
}

/// From the shoulder or hip to the wrist or ankle.
std::vector<Point> reach(const PoseTrack& track, const Limb& limb) {
  std::vector<Point> path(track.frame_count());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    path[frame] = track.position(frame, limb.distal) - track.position(frame, limb.proximal);
  }
  return path;
}

std::vector<double> speeds(const std::vector<Point>& path) {
  std::vector<double> values(path.size() - 1);
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = distance(path[i], path[i + 1]) * kRateHz;
  }
  return values;
}

/// What a fidget adds: the same infant's path with it, less the path without.
std::vector<Point> fidgets(int seed, const Limb& limb, double effect = 1) {
  std::vector<Point> path = reach(record(seed, Movement::kFidgetyPresent, effect), limb);
  const std::vector<Point> without = reach(record(seed, Movement::kFidgetyAbsent, effect), limb);
  std::ranges::transform(path, without, path.begin(), std::minus());
  return path;
}

std::vector<cv::Vec2d> as_vectors(const std::vector<Point>& path) {
  std::vector<cv::Vec2d> vectors(path.size());
  std::ranges::transform(path, vectors.begin(), [](Point p) { return cv::Vec2d(p.x, p.y); });
  return vectors;
}

/// The RMS distance from the mean along the path's widest and narrowest directions.
std::pair<double, double> spread(const std::vector<Point>& path) {
  cv::Mat covariance;
  cv::Mat centre;
  cv::calcCovarMatrix(cv::Mat(as_vectors(path)).reshape(1), covariance, centre,
                      cv::COVAR_NORMAL | cv::COVAR_ROWS | cv::COVAR_SCALE);
  cv::Mat1d variances;
  cv::eigen(covariance, variances);
  return {std::sqrt(variances(0)), std::sqrt(variances(1))};
}

double power_share(const std::vector<Point>& path, double low_hz, double high_hz) {
  std::vector<cv::Vec2d> spectrum;
  cv::dft(as_vectors(path), spectrum);
  double inside = 0;
  double total = 0;
  for (int bin = 0; bin < kFrames; ++bin) {
    const double frequency_hz = std::min(bin, kFrames - bin) * kRateHz / kFrames;
    const double power = spectrum[bin].dot(spectrum[bin]);
    inside += frequency_hz >= low_hz && frequency_hz <= high_hz ? power : 0;
    total += power;
  }
  return inside / total;
}

/// A statistic's mean over the four limbs, for each infant. It gets a limb's path and the next's.
template <typename Statistic>
std::vector<double> per_infant(Movement movement, Statistic statistic) {
  std::vector<double> values(kInfants);
  for (int seed = 0; seed < kInfants; ++seed) {
    const PoseTrack track = record(seed, movement);
    for (int limb = 0; limb < 4; ++limb) {
      values[seed] +=
          statistic(reach(track, kLimbs[limb]), reach(track, kLimbs[(limb + 1) % 4])) / 4;
    }
  }
  return values;
}

TEST(FidgetyMovements, AreSmallQuickOfEveryDirectionAndInEveryLimb) {
  for (int seed = 0; seed < 4; ++seed) {
    for (const Limb& limb : kLimbs) {
      const std::vector<Point> path = fidgets(seed, limb);
      const auto [widest, narrowest] = spread(path);
      EXPECT_GT(widest, 0.015);
      EXPECT_LT(widest, 0.06);
      EXPECT_GT(narrowest, 0.35 * widest);
      EXPECT_GT(power_share(path, 1, 6), 0.9);
    }
  }
}

TEST(FidgetyMovements, GrowInProportionToTheEffect) {
  const double full = spread(fidgets(1, kLimbs[0], 1)).first;
  EXPECT_NEAR(spread(fidgets(1, kLimbs[0], 0.25)).first / full, 0.25, 0.01);
}

TEST(FidgetyMovements, GoOnThroughTheRestsThatAreStillWithoutThem) {
  const auto still_share = [](const auto& path, const auto&) {
    const std::vector<double> values = speeds(path);
    return std::ranges::count_if(values, [](double speed) { return speed < 0.01; }) /
           static_cast<double>(values.size());
  };
  EXPECT_LT(std::ranges::max(per_infant(Movement::kFidgetyPresent, still_share)), 0.01);
  EXPECT_GT(std::ranges::min(per_infant(Movement::kFidgetyAbsent, still_share)), 0.05);
}

TEST(LargeMovements, HaveTheSpeedsOfRealInfants) {
  // The ranges are those of the wrists and ankles of MINI-RGBD's twelve infants.
  const auto average = [](const auto& path, const auto&) { return numeric::mean(speeds(path)); };
  const auto top = [](const auto& path, const auto&) {
    return numeric::quantile(speeds(path), 0.99);
  };
  for (const Movement movement : {Movement::kFidgetyPresent, Movement::kFidgetyAbsent}) {
    EXPECT_GT(numeric::median(per_infant(movement, average)), 0.24);
    EXPECT_LT(numeric::median(per_infant(movement, average)), 1.13);
    EXPECT_GT(numeric::median(per_infant(movement, top)), 1.97);
    EXPECT_LT(numeric::median(per_infant(movement, top)), 6.84);
  }
}

TEST(NormalWrithing, IsSlowAndFluent) {
  const auto burstiness = [](const auto& path, const auto&) {
    return numeric::quantile(speeds(path), 0.99) / numeric::median(speeds(path));
  };
  const std::vector<double> writhing = per_infant(Movement::kNormalWrithing, burstiness);
  const std::vector<double> later = per_infant(Movement::kFidgetyAbsent, burstiness);
  for (int seed = 0; seed < kInfants; ++seed) {
    EXPECT_LT(writhing[seed], 0.7 * later[seed]);
  }
}

TEST(PoorRepertoire, RetracesOneLineWhereNormalWrithingFillsAnArea) {
  const auto breadth = [](const auto& path, const auto&) { return spread(path).second; };
  EXPECT_LT(std::ranges::max(per_infant(Movement::kPoorRepertoire, breadth)),
            0.5 * std::ranges::min(per_infant(Movement::kNormalWrithing, breadth)));
}

TEST(CrampedSynchronised, AloneStartsAndStopsAllLimbsTogether) {
  const auto together = [](const auto& path, const auto& next_limb) {
    return numeric::correlation(speeds(path), speeds(next_limb));
  };
  EXPECT_GT(std::ranges::min(per_infant(Movement::kCrampedSynchronised, together)), 0.8);
  // The rests, which all limbs share, keep these above 0.
  EXPECT_LT(std::ranges::max(per_infant(Movement::kNormalWrithing, together)), 0.55);
  EXPECT_LT(std::ranges::max(per_infant(Movement::kPoorRepertoire, together)), 0.55);
}

TEST(Effect, OfZeroMakesAllPatternsTheSame) {
  const PoseTrack first = record(3, Movement::kFidgetyPresent, 0);
  for (int movement = 1; movement < std::ssize(kMovementNames); ++movement) {
    const PoseTrack other = record(3, static_cast<Movement>(movement), 0);
    for (int frame = 0; frame < kFrames; frame += 7) {
      for (int joint = 0; joint < kJointCount; ++joint) {
        ASSERT_EQ(distance(first.at(frame, joint).position(), other.at(frame, joint).position()),
                  0);
      }
    }
  }
}

TEST(Habits, IdentifyAnInfantAtAnotherTimeAndInAnotherPattern) {
  constexpr int kCohort = 20;
  // Every infant gets the same build, so that only habits can tell them apart.
  const auto mean_posture = [](int seed, Movement movement, int first_frame) {
    Infant infant = make_infant(seed, movement);
    infant.proportions = {};
    const PoseTrack track = true_poses(infant, {.trunk_px = 1}, 240, 2);
    cv::Mat1d sum(kJointCount, 2, 0.0);
    for (int frame = first_frame; frame < first_frame + 120; ++frame) {
      for (int joint = 0; joint < kJointCount; ++joint) {
        sum(joint, 0) += track.at(frame, joint).x;
        sum(joint, 1) += track.at(frame, joint).y;
      }
    }
    return sum;
  };
  std::vector<cv::Mat1d> known(kCohort);
  for (int seed = 0; seed < kCohort; ++seed) {
    known[seed] = mean_posture(seed, Movement::kFidgetyPresent, 0);
  }

  int recognised = 0;
  for (int seed = 0; seed < kCohort; ++seed) {
    const cv::Mat1d unknown = mean_posture(seed, Movement::kFidgetyAbsent, 120);
    const auto nearest = std::ranges::min_element(
        known, {}, [&](const cv::Mat1d& posture) { return cv::norm(posture, unknown); });
    recognised += nearest - known.begin() == seed ? 1 : 0;
  }
  EXPECT_GE(recognised, 17);  // Chance would give 1.
}

}  // namespace
}  // namespace kinfant::simulation
