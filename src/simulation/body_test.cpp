#include "simulation/body.h"

#include <gtest/gtest.h>

#include "simulation/motion.h"

namespace kinfant::simulation {
namespace {

/// Calls `check(infant, time_s)` for many infants of every pattern, at the strongest effect too.
template <typename Check>
void for_many_moments(Check check) {
  for (int seed = 0; seed < 40; ++seed) {
    const Infant infant =
        make_infant(seed, static_cast<Movement>(seed % 5), seed % 2 == 0 ? 1 : kMaxEffect);
    for (int step = 0; step < 150; ++step) {
      check(infant, 0.37 * step);
    }
  }
}

TEST(Body, KeepsTheLengthOfEveryBone) {
  for_many_moments([](const Infant& infant, double time_s) {
    const Body body = body_at(infant, time_s);
    const Proportions& size = infant.proportions;
    const auto length = [&](Joint a, Joint b) {
      return cv::norm(body.position(a) - body.position(b));
    };
    ASSERT_NEAR(cv::norm(body.chest.origin - body.pelvis.origin), 1, 1e-9);
    ASSERT_NEAR(length(Joint::kLeftShoulder, Joint::kRightShoulder), size.shoulder_width, 1e-9);
    ASSERT_NEAR(length(Joint::kLeftHip, Joint::kRightHip), size.hip_width, 1e-9);
    for (const Limb& limb : kLimbs) {
      const bool arm = limb.name.ends_with("arm");
      ASSERT_NEAR(length(limb.proximal, limb.middle), arm ? size.upper_arm : size.thigh, 1e-9);
      ASSERT_NEAR(length(limb.middle, limb.distal), arm ? size.forearm : size.shin, 1e-9);
    }
  });
}

TEST(Body, StaysAboveTheMattress) {
  for_many_moments([](const Infant& infant, double time_s) {
    const Body body = body_at(infant, time_s);
    for (const Joint joint : kLimbJoints) {
      ASSERT_GT(body.position(joint)[2], 0.05) << joint_name(joint) << " of " << infant.seed;
    }
  });
}

TEST(Body, BendsElbowsAndKneesAsAskedAndWithinTheirLimits) {
  for_many_moments([](const Infant& infant, double time_s) {
    const Body body = body_at(infant, time_s);
    const Posture posture = posture_at(infant, time_s);
    for (int index = 0; index < 4; ++index) {
      const Limb& limb = kLimbs[index];
      const cv::Vec3d upper = body.position(limb.middle) - body.position(limb.proximal);
      const cv::Vec3d lower = body.position(limb.distal) - body.position(limb.middle);
      const double bend_deg =
          std::acos(cv::normalize(upper).dot(cv::normalize(lower))) * 180 / CV_PI;
      const LimbLimits& limits = index < 2 ? kArmLimits : kLegLimits;
      ASSERT_NEAR(bend_deg, posture.limbs_deg[index][kBend], 1e-6);
      ASSERT_GT(bend_deg, limits.low_deg[kBend]);
      ASSERT_LT(bend_deg, limits.high_deg[kBend]);
    }
  });
}

TEST(Body, NeverJumps) {
  // Real infants' wrists and ankles seldom pass 7 trunk lengths a second.
  constexpr double kStepS = 1.0 / 60;
  double top_speed = 0;
  for (int seed = 0; seed < 20; ++seed) {
    const Infant infant = make_infant(seed, static_cast<Movement>(seed % 5));
    Body before = body_at(infant, -kStepS);
    for (int step = 0; step < 3000; ++step) {
      const Body body = body_at(infant, step * kStepS);
      for (int limb = 0; limb < 4; ++limb) {
        const double moved = cv::norm(body.limbs[limb].tip.origin - before.limbs[limb].tip.origin);
        top_speed = std::max(top_speed, moved / kStepS);
      }
      before = body;
    }
  }
  EXPECT_LT(top_speed, 12);
}

}  // namespace
}  // namespace kinfant::simulation
