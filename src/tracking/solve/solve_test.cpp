#include "tracking/solve/solve.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <random>

#include "numeric/statistics.h"

namespace kinfant::tracking {
namespace {

using enum Joint;
using Motion = std::function<Point(double time_s)>;

constexpr double kSolveTrunkPx = 100;
constexpr double kSolveRateHz = 30;
constexpr int kKeyframeStep = 6;

Motion at_rest(Point place) {
  return [place](double) { return place; };
}

Point fidget(double time_s) { return {300 + 2 * std::sin(2 * std::numbers::pi * 4 * time_s), 300}; }

/// Made-up observations: exact flow, and on every sixth frame peaks with noise of 3% of the trunk.
class Solve : public testing::Test {
 protected:
  Solve() {
    for (int frame = 0; frame < 600; ++frame) {
      seen.frames.push_back({frame / kSolveRateHz, kSolveTrunkPx, frame % kKeyframeStep == 0});
    }
    seen.frames.back().keyframe = true;
  }

  void add_flow(const Motion& motion) {
    for (Observation& frame : seen.frames) {
      const Point from = motion(frame.time_s - 1 / kSolveRateHz);
      const Point to = motion(frame.time_s);
      frame.flow.push_back({SmallPoint::of(midpoint(from, to)), SmallPoint::of(to - from)});
    }
  }

  void add_peaks(Joint joint, const Motion& motion, float score, int first = 0, int end = 600) {
    for (int i = first; i < end; ++i) {
      if (Observation& frame = seen.frames[i]; frame.keyframe) {
        const Point error{noise(random), noise(random)};
        frame.peaks.push_back({joint, SmallPoint::of(motion(frame.time_s) + error), score});
      }
    }
  }

  void add(Joint joint, const Motion& motion, float score = 0.8) {
    add_flow(motion);
    add_peaks(joint, motion, score);
  }

  /// Enough well-seen joints for the body to score high. They lie off the picture, so that they
  /// are not reported and hold no bone.
  void add_clear_body() {
    for (const Joint joint : {kLeftShoulder, kRightShoulder, kLeftHip, kRightHip, kRightElbow}) {
      add_peaks(joint, at_rest({-100, -100}), 0.9);
    }
  }

  void remove_peaks(int first, int end) {
    for (int frame = first; frame < end; ++frame) {
      seen.frames[frame].peaks.clear();
    }
  }

  /// Infinite if the joint is missing in one of the frames.
  static double worst_error(std::span<const JointEstimate> path, const Motion& truth, int first = 0,
                            int end = 600) {
    double worst = 0;
    for (int i = first; i < end; ++i) {
      const double error = distance(path[i].keypoint().position(), truth(i / kSolveRateHz));
      worst = std::isnan(error) ? std::numeric_limits<double>::infinity() : std::max(worst, error);
    }
    return worst;
  }

  static auto count_reported(std::span<const JointEstimate> path, int first = 0, int end = 600) {
    return std::ranges::count_if(path.subspan(first, end - first),
                                 [](const JointEstimate& one) { return one.keypoint().present(); });
  }

  Observations seen{{1000, 1000}};
  std::mt19937 random{1};
  std::normal_distribution<double> noise{0, 3};
};

TEST_F(Solve, ResolvesAMovementSmallerThanThePeaksNoise) {
  add(kLeftWrist, fidget);
  const std::vector<JointEstimate> path = solve(seen)[kLeftWrist];
  // Noise of 3 px is brought to under a third, and the amplitude of 2 px is kept to 5%.
  std::vector<double> errors;
  std::vector<double> in_phase;
  for (int i = 0; i < 600; ++i) {
    errors.push_back(path[i].position.x - fidget(i / kSolveRateHz).x);
    in_phase.push_back((path[i].position.x - 300) * (fidget(i / kSolveRateHz).x - 300));
  }
  EXPECT_LT(numeric::root_mean_square(errors), 1);
  EXPECT_NEAR(numeric::mean(in_phase), 2, 0.1);
}

TEST_F(Solve, KeepsAKickWhoseFlowIsLost) {
  const Motion kick = [](double time_s) {
    return Point{300, 300 + 80 * std::exp(-std::pow((time_s - 5) / 0.15, 2))};
  };
  add_flow(kick);
  for (int frame = 135; frame < 165; ++frame) {
    seen.frames[frame].keyframe = true;
    seen.frames[frame].flow.clear();
  }
  add_peaks(kLeftAnkle, kick, 0.6);
  EXPECT_LT(worst_error(solve(seen)[kLeftAnkle], kick), 10);
}

TEST_F(Solve, TakesTheLowerPeakWhereTheHigherLiesOnAnotherLimb) {
  add(kLeftWrist, fidget, 0.5);
  add_flow(at_rest({380, 300}));
  add_peaks(kLeftWrist, at_rest({380, 300}), 0.7, 120, 150);
  EXPECT_LT(worst_error(solve(seen)[kLeftWrist], fidget), 4);
}

TEST_F(Solve, PutsBackSidesThatTheNetworkSwapped) {
  const Motion right = at_rest({200, 300});
  add(kLeftAnkle, fidget);
  add(kRightAnkle, right);
  remove_peaks(120, 140);
  add_peaks(kLeftAnkle, right, 0.8, 120, 140);
  add_peaks(kRightAnkle, fidget, 0.8, 120, 140);
  const Solution solution = solve(seen);
  EXPECT_LT(worst_error(solution[kLeftAnkle], fidget), 4);
  EXPECT_LT(worst_error(solution[kRightAnkle], right), 4);
}

TEST_F(Solve, TakesOutTheFlowsDrift) {
  add(kLeftWrist, fidget);
  for (Observation& frame : seen.frames) {
    frame.flow[0].shift.y += 0.1F;  // 60 px in all.
    frame.flow[0].variance = 0.25;
  }
  EXPECT_LT(worst_error(solve(seen)[kLeftWrist], fidget), 5);
}

TEST_F(Solve, DoesNotBelieveTheFlowAloneAndKnowsThatItIsLessSure) {
  add(kLeftWrist, fidget);
  remove_peaks(61, 240);
  const std::vector<JointEstimate> path = solve(seen)[kLeftWrist];
  EXPECT_EQ(count_reported(path, 0, 61), 61);
  EXPECT_EQ(count_reported(path, 66, 235), 0);
  EXPECT_GT(path[150].error_px, 1.5 * path[400].error_px);
}

TEST_F(Solve, ALowScoreIsBelievedOnlyWhereThePictureMoves) {
  add_clear_body();
  const Motion circling = [](double time_s) {
    return Point{300, 300} + rotate({40, 0}, 3 * time_s);
  };
  for (const auto& [joint, motion] :
       {std::pair(kLeftWrist, circling), {kLeftAnkle, at_rest({600, 600})}}) {
    add_flow(motion);
    add_peaks(joint, motion, 0.8, 0, 100);
    add_peaks(joint, motion, 0.26, 100, 500);
    add_peaks(joint, motion, 0.8, 500);
  }
  const Solution solution = solve(seen);
  EXPECT_EQ(count_reported(solution[kLeftWrist], 105, 495), 390);
  EXPECT_EQ(count_reported(solution[kLeftAnkle], 105, 495), 0);
}

TEST_F(Solve, AJointNeedsLessInABodyThatScoresLowAsAWhole) {
  const auto reported_among = [&](float others) {
    remove_peaks(0, 600);
    for (int i = 0; const Joint joint : kLimbJoints) {
      add(joint, at_rest({200.0 + 25 * i++, 300}), joint == kLeftWrist ? 0.29F : others);
    }
    return count_reported(solve(seen)[kLeftWrist]);
  };
  EXPECT_EQ(reported_among(0.8), 0);
  EXPECT_GT(reported_among(0.4), 580);
}

TEST_F(Solve, DropsAWristThatWouldDoubleTheForearm) {
  add(kLeftElbow, at_rest({300, 300}));
  add_flow(at_rest({345, 300}));
  add_flow(at_rest({400, 300}));
  add_peaks(kLeftWrist, at_rest({345, 300}), 0.8, 0, 560);
  add_peaks(kLeftWrist, at_rest({400, 300}), 0.8, 560);
  const Solution solution = solve(seen);
  EXPECT_LT(worst_error(solution[kLeftWrist], at_rest({345, 300}), 0, 550), 2);
  EXPECT_EQ(count_reported(solution[kLeftWrist], 564), 0);
  EXPECT_EQ(count_reported(solution[kLeftElbow], 0, 595), 595);
}

TEST_F(Solve, DropsALegThatIsFoldedAgainstTheEdge) {
  add_clear_body();
  add(kLeftKnee, at_rest({500, 988}), 0.45);
  add(kLeftAnkle, at_rest({500, 960}), 0.4);
  add(kRightKnee, at_rest({300, 930}), 0.4);
  add(kRightAnkle, at_rest({300, 985}), 0.7);
  const Pose pose = pose_in(solve(seen), 300);
  EXPECT_FALSE(pose[kLeftKnee].present());
  EXPECT_FALSE(pose[kLeftAnkle].present());
  EXPECT_TRUE(pose[kRightKnee].present());
  EXPECT_TRUE(pose[kRightAnkle].present());
}

TEST_F(Solve, DropsAWeakJointOnItsTwinButKeepsHandsThatTouch) {
  add_clear_body();
  add(kLeftAnkle, at_rest({200, 300}), 0.35);
  add(kRightAnkle, at_rest({203, 300}), 0.6);
  add(kLeftWrist, at_rest({200, 100}), 0.7);
  add(kRightWrist, at_rest({205, 100}), 0.7);
  const Pose pose = pose_in(solve(seen), 300);
  EXPECT_FALSE(pose[kLeftAnkle].present());
  EXPECT_TRUE(pose[kRightAnkle].present());
  EXPECT_TRUE(pose[kLeftWrist].present());
  EXPECT_TRUE(pose[kRightWrist].present());
}

TEST_F(Solve, CarriesAFixedPointThatIsATrunkAwayIntoTheFramesAroundIt) {
  add_flow(fidget);
  add(kLeftWrist, at_rest({400, 300}));
  const std::vector<FixedPoint> point = {{303, fidget(303 / kSolveRateHz)}};
  const std::vector<JointEstimate> path = JointSolver(seen).solve(kLeftWrist, point);
  EXPECT_EQ(worst_error(path, fidget, 303, 304), 0);
  EXPECT_LT(worst_error(path, fidget, 273, 333), 3);
  EXPECT_LT(worst_error(path, at_rest({400, 300}), 0, 200), 3);
  // No frame is reported on the way from the one place to the other.
  for (const JointEstimate& estimate : path) {
    EXPECT_FALSE(std::abs(estimate.keypoint().x - 350) < 35);
  }
}

TEST_F(Solve, RefusesAFixedPointOutsideTheFrames) {
  const std::vector<FixedPoint> point = {{600, {1, 1}}};
  EXPECT_THROW((void)JointSolver(seen).solve(kLeftWrist, point), std::invalid_argument);
}

}  // namespace
}  // namespace kinfant::tracking
