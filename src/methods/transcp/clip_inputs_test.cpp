#include "methods/transcp/clip_inputs.h"

#include <gmock/gmock.h>

#include "methods/extract.h"
#include "support/puppet.h"

namespace kinfant::methods {
namespace {

using enum Joint;

TEST(SmoothPoses, SpreadsAnImpulseOverFiveGaussianTapsAndKeepsAConstant) {
  numeric::Matrix<Point> impulse{1, std::vector(7, Point{0, 2})};
  impulse.values[3].x = 1;

  const numeric::Matrix<Point> smooth = smooth_poses(impulse);

  for (int i = 0; const double tap : {0., 0.054489, 0.244201, 0.402620, 0.244201, 0.054489, 0.}) {
    EXPECT_NEAR(smooth.values[i].x, tap, 1e-6);
    EXPECT_NEAR(smooth.values[i++].y, 2, 1e-12);
  }
}

TEST(WithDifferences, GivesTheVelocityAndAccelerationOfAParabola) {
  const std::vector<float> clip = {0, 5, 1, 4, 4, 3, 9, 2};  // x = t^2 and y = 5 - t.

  EXPECT_EQ(with_differences(clip, 1), (std::vector<float>{0, 5, 0, 0,  0, 0,  //
                                                           1, 4, 1, -1, 0, 0,  //
                                                           4, 3, 3, -1, 2, 0,  //
                                                           9, 2, 5, -1, 2, 0}));
}

TEST(FlipAndTurn, MakesARaisedLeftHandARaisedRightOne) {
  const JointGraph graph(offered_by(Skeleton::coco17(), false));
  const auto pose = [&](Joint raised, double turn_rad) {
    numeric::Matrix<float> clip;
    for (const Joint joint : graph.joints) {
      const Point rest = joint == kNeck ? Point{0, -1} : rest_position(joint);
      const Point point = rotate(rest + Point{0, joint == raised ? -0.3 : 0}, turn_rad);
      clip.append(std::array{point.x, point.y});
    }
    return clip.values;
  };

  EXPECT_THAT(flip_and_turn(pose(kLeftWrist, 0), graph, true, 0.2),
              testing::Pointwise(testing::FloatNear(1e-6), pose(kRightWrist, 0.2)));
  EXPECT_EQ(flip_and_turn(pose(kLeftWrist, 0), graph, false, 0), pose(kLeftWrist, 0));
}

}  // namespace
}  // namespace kinfant::methods
