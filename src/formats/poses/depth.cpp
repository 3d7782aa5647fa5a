#include "formats/poses/depth.h"

#include <algorithm>
#include <numeric>

#include "core/error.h"
#include "formats/poses/anatomy.h"
#include "formats/poses/link_people.h"

namespace kinfant::formats {
namespace {

constexpr double kMillimetresPerMetre = 1000;

/// No trunk is so long in metres, or so short in centimetres.
constexpr double kMaxTrunkM = 5;

/// A plane faces the camera if it is tilted by less than 45 degrees.
constexpr double kFacing = std::numbers::sqrt2 / 2;

Place operator+(Place a, Place b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Place operator-(Place a, Place b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Place operator*(double k, Place a) { return {k * a.x, k * a.y, k * a.z}; }
double dot_3d(Place a, Place b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
double norm_3d(Place a) { return std::sqrt(dot_3d(a, a)); }
Place unit(Place a) { return (1 / norm_3d(a)) * a; }
Place cross_3d(Place a, Place b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Its x is NaN if the joint is not reliable.
Place place_of(const Detections& detections, const Skeleton& skeleton, int entry, Joint joint) {
  if (!skeleton.has(joint) || !is_reliable(detections.pose(entry)[skeleton.index(joint)])) {
    return {kMissing, kMissing, kMissing};
  }
  const Keypoint& point = detections.pose(entry)[skeleton.index(joint)];
  return {point.x, point.y, detections.z(entry, skeleton.index(joint))};
}

/// Means over the poses. In a picture of a supine infant with the head up, the three directions are
/// x, y and away from the camera.
struct Trunk {
  Place left;
  Place down;
  Place back;
  double length = 0;
  double hips_z = 0;  // Without its sign.
};

std::optional<Trunk> mean_trunk(const Detections& detections, const Skeleton& skeleton,
                                const std::vector<int>& entries) {
  Trunk sum;
  int count = 0;
  for (const int entry : entries) {
    const auto at = [&](Joint joint) { return place_of(detections, skeleton, entry, joint); };
    const Place hips = 0.5 * (at(Joint::kLeftHip) + at(Joint::kRightHip));
    const Place down = hips - 0.5 * (at(Joint::kLeftShoulder) + at(Joint::kRightShoulder));
    const Place left = (at(Joint::kLeftShoulder) - at(Joint::kRightShoulder)) +
                       (at(Joint::kLeftHip) - at(Joint::kRightHip));
    if (const Place back = unit(cross_3d(left, down)); std::isfinite(norm_3d(back))) {
      sum.down = sum.down + unit(down);
      sum.back = sum.back + back;
      sum.length += norm_3d(down);
      sum.hips_z += std::abs(hips.z);
      ++count;
    }
  }
  const Place left = unit(cross_3d(sum.down, sum.back));
  if (!std::isfinite(norm_3d(left))) {
    return std::nullopt;
  }
  const Place back = unit(sum.back);
  return Trunk{left, cross_3d(back, left), back, sum.length / count, sum.hips_z / count};
}

void turn(Detections& detections, const Trunk& trunk) {
  const double scale = trunk.length < kMaxTrunkM ? kMillimetresPerMetre : 1;
  // An infant who turns the back to a known camera is shown so, and is then found not supine.
  const double side = detections.z_points_from_camera && trunk.back.z < -kFacing ? -1 : 1;
  detections.move_points([&](Place place) {
    return scale * Place{side * dot_3d(place, trunk.left), dot_3d(place, trunk.down),
                         side * dot_3d(place, trunk.back)};
  });
}

/// MediaPipe's world landmarks are in metres, with the origin between the hips.
bool is_centred_on_hips(const Detections& detections, const Skeleton& skeleton) {
  constexpr double kToleranceM = 0.02;
  bool seen = false;
  for (int entry = 0; entry < std::ssize(detections.entries()); ++entry) {
    const Place middle = 0.5 * (place_of(detections, skeleton, entry, Joint::kLeftHip) +
                                place_of(detections, skeleton, entry, Joint::kRightHip));
    if (std::hypot(middle.x, middle.y) > kToleranceM) {
      return false;
    }
    seen = seen || std::isfinite(middle.x);
  }
  return seen;
}

/// Whether x and y are a picture's, although z varies.
bool shows_picture(const Detections& detections, const Skeleton& skeleton,
                   const std::optional<Trunk>& trunk, std::optional<Point> picture_size) {
  constexpr double kNegligibleDepth = 0.02;  // Of the range of x and y.
  constexpr double kAtHipsTrunks = 0.01;
  constexpr double kPoorFit = 0.6;
  constexpr double kClearlyBetterFit = 0.25;
  constexpr double kSameFit = 0.01;
  const auto [low, high] = detections.coordinate_range();
  const bool fractions = low >= -1 && high <= 2;
  if (high - low > Detections::kUsualFractionMargin &&
      detections.depth_range() < kNegligibleDepth * (high - low)) {
    return true;
  }
  if (!trunk) {
    return detections.z_points_from_camera;
  }
  const double flat_fit = fit_in_picture(detections, skeleton, picture_size).per_distance;
  const double solid_fit = std::fmax(0, fit_in_space(detections, skeleton).per_distance);
  // Beside a place in the picture, MediaPipe guesses at the depth from the hips.
  const bool from_hips = trunk->hips_z < kAtHipsTrunks * trunk->length;
  const bool faces_camera = detections.z_points_from_camera && std::abs(trunk->back.z) > kFacing;
  if (fractions && (from_hips || (faces_camera && picture_size))) {
    return !(flat_fit < kPoorFit && solid_fit > flat_fit + kClearlyBetterFit);
  }
  // Otherwise z is believed unless the points are more like a body without it.
  const bool like_mediapipe = detections.z_points_from_camera && (from_hips || fractions);
  return flat_fit > solid_fit + (like_mediapipe ? -kSameFit : kClearlyBetterFit);
}

std::vector<int> all_entries(const Detections& detections) {
  std::vector<int> entries(detections.entries().size());
  std::iota(entries.begin(), entries.end(), 0);
  return entries;
}

}  // namespace

Depth settle_depth(Detections& detections, const Skeleton& skeleton,
                   std::optional<Point> picture_size) {
  if (!detections.has_depth() || !(detections.is_in_space || detections.depth_range() > 0)) {
    detections.drop_depth();
    if (detections.z_points_from_camera && detections.holds_fractions() &&
        is_centred_on_hips(detections, skeleton)) {
      detections.transform({0, 0}, {kMillimetresPerMetre, kMillimetresPerMetre});
      return Depth::kProjected;
    }
    return Depth::kNone;
  }
  const std::optional<Trunk> trunk = mean_trunk(detections, skeleton, all_entries(detections));
  if (!detections.is_in_space && !is_centred_on_hips(detections, skeleton) &&
      shows_picture(detections, skeleton, trunk, picture_size)) {
    detections.drop_depth();
    return Depth::kUnused;
  }
  if (!trunk) {
    throw input_error(
        "{}: holds 3D points, and no pose shows both shoulders and hips, which give the plane to "
        "measure in. If it has them under other names, say so with `joint_names` or `skeleton`. If "
        "x and "
        "y are places in a picture, delete the z columns.",
        detections.name());
  }
  detections.drop_points([](const Keypoint&, double z) { return std::isnan(z); });
  turn(detections, *trunk);
  return Depth::kProjected;
}

void face_body(Detections& detections, const Skeleton& skeleton, const std::vector<int>& entries) {
  if (const std::optional<Trunk> trunk = mean_trunk(detections, skeleton, entries)) {
    turn(detections, *trunk);
  }
}

}  // namespace kinfant::formats
