#pragma once

#include <cmath>
#include <limits>
#include <numbers>

namespace kinfant {

/// Marks a value that is not known. It spreads through arithmetic.
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

/// A position or a displacement in a plane whose y axis points down, as in a picture.
struct Point {
  double x = kMissing;
  double y = kMissing;

  [[nodiscard]] bool present() const { return std::isfinite(x) && std::isfinite(y); }
};

[[nodiscard]] constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
[[nodiscard]] constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
[[nodiscard]] constexpr Point operator*(double k, Point a) { return {k * a.x, k * a.y}; }
[[nodiscard]] constexpr Point operator/(Point a, double k) { return {a.x / k, a.y / k}; }
[[nodiscard]] constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
[[nodiscard]] constexpr double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
[[nodiscard]] constexpr Point midpoint(Point a, Point b) { return 0.5 * (a + b); }
[[nodiscard]] inline double norm(Point a) { return std::sqrt(dot(a, a)); }
[[nodiscard]] inline double distance(Point a, Point b) { return norm(a - b); }

/// Turns `a` about the origin; a positive angle is clockwise as seen in the picture.
[[nodiscard]] inline Point rotate(Point a, double angle_rad) {
  const double c = std::cos(angle_rad);
  const double s = std::sin(angle_rad);
  return {c * a.x - s * a.y, s * a.x + c * a.y};
}

[[nodiscard]] constexpr double to_radians(double deg) { return deg * std::numbers::pi / 180; }
[[nodiscard]] constexpr double to_degrees(double rad) { return rad * 180 / std::numbers::pi; }

/// From 0 to 180.
[[nodiscard]] inline double angle_between_deg(Point a, Point b) {
  return to_degrees(std::atan2(std::abs(cross(a, b)), dot(a, b)));
}

}  // namespace kinfant
