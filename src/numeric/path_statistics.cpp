#include "numeric/path_statistics.h"

namespace kinfant::numeric {

Point centre_of(std::span<const Point> path) {
  Point sum{0, 0};
  int count = 0;
  for (const Point point : path) {
    if (point.present()) {
      sum = sum + point;
      ++count;
    }
  }
  return count > 0 ? sum / count : Point{};
}

double spread_of(std::span<const Point> path) {
  const Point centre = centre_of(path);
  double squares = 0;
  int count = 0;
  for (const Point point : path) {
    if (point.present()) {
      squares += dot(point - centre, point - centre);
      ++count;
    }
  }
  return count > 1 ? std::sqrt(squares / (count - 1)) : kMissing;
}

}  // namespace kinfant::numeric
