#include "simulation/figure.h"

#include <cmath>

namespace kinfant::simulation {
namespace {

/// Adds solids that are given in one segment's axes.
class Sculptor {
 public:
  Sculptor(const Projection& project, double girth) : project_(project), girth_(girth) {}

  void work_on(const Segment& segment, Region region) {
    segment_ = segment;
    region_ = region;
  }

  /// The radii are for a girth of 1.
  void capsule(const cv::Vec3d& start, const cv::Vec3d& end, double start_radius,
               double end_radius) {
    const cv::Vec3d from = segment_.place(start);
    const cv::Vec3d to = segment_.place(end);
    add(Capsule{project_(from), project_(to),
                static_cast<float>(girth_ * start_radius * project_.scale_at(from)),
                static_cast<float>(girth_ * end_radius * project_.scale_at(to))},
        (start + end) / 2);
  }

  void ellipsoid(const cv::Vec3d& centre, const cv::Vec3d& radii) {
    add(Ellipsoid{project_(segment_.place(centre)), axes_at(centre) * cv::Matx33d::diag(radii)},
        centre);
  }

  [[nodiscard]] std::vector<Solid> finish() && { return std::move(solids_); }

 private:
  /// The segment's axes in the picture, near one of its points.
  [[nodiscard]] cv::Matx33d axes_at(const cv::Vec3d& local) const {
    constexpr double kStep = 0.1;
    cv::Matx33d axes;
    for (int axis = 0; axis < 3; ++axis) {
      cv::Vec3d step;
      step[axis] = kStep / 2;
      const cv::Vec3d seen =
          project_(segment_.place(local + step)) - project_(segment_.place(local - step));
      for (int row = 0; row < 3; ++row) {
        axes(row, axis) = seen[row] / kStep;
      }
    }
    return axes;
  }

  void add(const std::variant<Capsule, Ellipsoid>& shape, const cv::Vec3d& middle) {
    const cv::Matx33d axes = axes_at(middle);
    solids_.push_back({.shape = shape,
                       .region = region_,
                       .origin = project_(segment_.place(middle)) - axes * middle,
                       .to_local = axes.inv()});
  }

  Projection project_;
  double girth_;
  Segment segment_;
  Region region_ = Region::kBare;
  std::vector<Solid> solids_;
};

void add_trunk(Sculptor& sculptor, const Body& body, const Proportions& size) {
  const double girth = size.girth;
  const double shoulder = size.shoulder_width / 2;
  sculptor.work_on(body.chest, Region::kTrunk);
  sculptor.ellipsoid({0, 0.26, 0.01}, {shoulder * 1.02, 0.40, 0.235 * girth});
  sculptor.ellipsoid({0, 0.58, 0.01}, {0.36 * girth, 0.50, 0.255 * girth});
  sculptor.ellipsoid({0, 0.97, 0}, {size.hip_width / 2 + 0.12 * girth, 0.27, 0.22 * girth});
  for (const double side : {-1, 1}) {
    sculptor.capsule({0, 0.01, 0}, {side * (shoulder - 0.03), 0.01, 0}, 0.145, 0.11);
  }
  sculptor.work_on(body.chest, Region::kBare);
  const double neck_radius = 0.04 + 0.2 * size.head_width;
  sculptor.capsule({0, -0.04, 0.01}, {0, -0.12 - size.neck, 0.03}, neck_radius, neck_radius);
}

void add_head(Sculptor& sculptor, const Body& body) {
  sculptor.work_on(body.head, Region::kHead);
  sculptor.ellipsoid({0, -0.07, 0}, {0.49, 0.55, 0.53});
  sculptor.ellipsoid({0, 0.21, 0.10}, {0.43, 0.38, 0.42});
  sculptor.ellipsoid(kNoseOnHead - cv::Vec3d(0, 0.01, 0.07), {0.085, 0.085, 0.09});
  for (const double side : {-1, 1}) {
    sculptor.ellipsoid(kEarOnHead.mul({side, 1, 1}), {0.06, 0.125, 0.085});
  }
}

void add_arm(Sculptor& sculptor, const LimbSegments& arm, const Proportions& size) {
  sculptor.work_on(arm.upper, Region::kUpperArm);
  sculptor.capsule({0, 0.01, 0}, {0, size.upper_arm, 0}, 0.112, 0.088);
  sculptor.work_on(arm.lower, Region::kBare);
  sculptor.capsule({0, 0, 0}, {0, 0.35 * size.forearm, 0}, 0.086, 0.092);
  sculptor.capsule({0, 0.35 * size.forearm, 0}, {0, size.forearm, 0}, 0.092, 0.058);

  sculptor.work_on(arm.tip, Region::kBare);
  sculptor.ellipsoid({0, 0.085, 0}, {0.078, 0.095, 0.05});
  for (const double finger : {-1.5, -0.5, 0.5, 1.5}) {
    const cv::Vec3d knuckle(0.046 * finger, 0.215 - 0.014 * std::abs(finger), 0.02);
    sculptor.capsule({0.034 * finger, 0.13, 0}, knuckle, 0.023, 0.021);
    sculptor.capsule(knuckle, knuckle + cv::Vec3d(0.002 * finger, 0.03, 0.045), 0.021, 0.017);
  }
  sculptor.capsule({-0.05, 0.06, 0.015}, {-0.115, 0.125, 0.04}, 0.03, 0.02);
}

void add_leg(Sculptor& sculptor, const LimbSegments& leg, const Proportions& size) {
  sculptor.work_on(leg.upper, Region::kThigh);
  sculptor.capsule({0, 0.04, 0}, {0, size.thigh, 0}, 0.168, 0.113);
  sculptor.work_on(leg.lower, Region::kBare);
  sculptor.capsule({0, 0, 0}, {0, 0.35 * size.shin, 0.015}, 0.108, 0.113);
  sculptor.capsule({0, 0.35 * size.shin, 0.015}, {0, size.shin, 0}, 0.113, 0.066);

  // The sole is on the side of z, and the big toe on the side of x.
  sculptor.work_on(leg.tip, Region::kBare);
  sculptor.capsule({0, -0.015, 0.04}, {0, 0.13, 0.04}, 0.066, 0.058);
  sculptor.ellipsoid({0, 0.17, 0.05}, {0.082, 0.11, 0.048});
  for (int toe = 0; toe < 5; ++toe) {
    const double x = 0.055 - 0.031 * toe;
    const double radius = toe == 0 ? 0.025 : 0.017;
    sculptor.capsule({0.9 * x, 0.21, 0.05}, {1.1 * x, 0.30 - 0.012 * toe, 0.055}, radius, radius);
  }
}

}  // namespace

std::vector<Solid> flesh_out(const Body& body, const Proportions& proportions,
                             const Projection& project) {
  Sculptor sculptor(project, proportions.girth);
  add_trunk(sculptor, body, proportions);
  add_head(sculptor, body);
  for (int side = 0; side < 2; ++side) {
    add_arm(sculptor, body.limbs[side], proportions);
    add_leg(sculptor, body.limbs[2 + side], proportions);
  }
  return std::move(sculptor).finish();
}

}  // namespace kinfant::simulation
