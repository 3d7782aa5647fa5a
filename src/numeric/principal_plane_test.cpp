#include "numeric/principal_plane.h"

#include <gmock/gmock.h>

#include <cmath>

namespace kinfant::numeric {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;

TEST(PrincipalPlane, TakesItsAxesFromTheFittedRowsAlone) {
  // Around (1, 1, 1): 5 either way along (3, 4, 0) / 5, and 2 either way along (0, 0, 1). The last
  // row lies far off along the third direction, (4, -3, 0) / 5, and 10 along the first.
  const Matrix<double> rows{3, {4, 5, 1, -2, -3, 1, 1, 1, 3, 1, 1, -1, 407, -291, 1}};
  const PlaneProjection plane = project_on_principal_plane(rows, 4);
  EXPECT_THAT(plane.variance_shares,
              ElementsAre(DoubleNear(25.0 / 29, 1e-9), DoubleNear(4.0 / 29, 1e-9)));
  EXPECT_NEAR(std::abs(plane.points[0].x), 5, 1e-9);
  EXPECT_NEAR(std::abs(plane.points[2].y), 2, 1e-9);
  EXPECT_NEAR(plane.points[4].x, 2 * plane.points[0].x, 1e-9);
  EXPECT_NEAR(plane.points[4].y, 0, 1e-9);
}

TEST(PrincipalPlane, GivesNoAxisWhereTheFittedRowsDoNotVary) {
  const PlaneProjection line = project_on_principal_plane({3, {0, 0, 0, 2, 0, 0, 1, 7, 7}}, 2);
  EXPECT_THAT(line.variance_shares, ElementsAre(DoubleNear(1, 1e-9), 0));
  EXPECT_EQ(line.points[2].y, 0);

  const PlaneProjection spot = project_on_principal_plane({3, {1, 2, 3, 1, 2, 3, 4, 4, 4}}, 2);
  EXPECT_THAT(spot.variance_shares, ElementsAre(0, 0));
  EXPECT_EQ(spot.points[2].x, 0);
}

}  // namespace
}  // namespace kinfant::numeric
