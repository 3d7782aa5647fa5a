#include "methods/path_gaps.h"

namespace kinfant::methods {

std::vector<numeric::Run> gaps_of(std::span<const Point> path) {
  return numeric::runs_where(static_cast<int>(path.size()),
                             [path](int i) { return !path[i].present(); });
}

std::vector<Point> with_straight_lines(std::span<const Point> path,
                                       std::span<const numeric::Run> gaps) {
  std::vector<Point> filled(path.begin(), path.end());
  for (const numeric::Run gap : gaps) {
    const Point before = path[gap.begin > 0 ? gap.begin - 1 : gap.end];
    const Point after = gap.end < std::ssize(path) ? path[gap.end] : before;
    for (int i = 0; i < gap.size(); ++i) {
      filled[gap.begin + i] = before + (i + 1.0) / (gap.size() + 1) * (after - before);
    }
  }
  return filled;
}

}  // namespace kinfant::methods
