#include "cleaning/joint_coverage.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/puppet.h"

namespace kinfant::cleaning {
namespace {

double share_of(const std::vector<JointCoverage>& coverage, std::string_view joint) {
  return std::ranges::find(coverage, joint, &JointCoverage::joint)->share;
}

TEST(JointCoverage, IsAShareOfTheUsableTimeAndNotOfTheFrames) {
  // Ten seconds at 60 frames a second, and then twenty at 20.
  std::vector<double> times_s = even_times(10, 60);
  for (const double time_s : even_times(20, 20)) {
    times_s.push_back(10 + time_s);
  }
  PoseTrack track = without(puppet(wriggling(), times_s), {Joint::kLeftWrist}, {0, 5});
  track = without(std::move(track), {Joint::kRightAnkle}, {15, 30});
  const std::vector<JointCoverage> coverage = joint_coverage(track, std::vector<Stretch>{{0, 20}});
  EXPECT_NEAR(share_of(coverage, "left_wrist"), 0.75, 1e-9);
  EXPECT_NEAR(share_of(coverage, "right_ankle"), 0.75, 1e-9);
  EXPECT_EQ(share_of(coverage, "nose"), 1);
}

TEST(JointCoverage, IsZeroWithoutUsableTime) {
  EXPECT_EQ(share_of(joint_coverage(puppet(wriggling()), {}), "left_wrist"), 0);
}

}  // namespace
}  // namespace kinfant::cleaning
