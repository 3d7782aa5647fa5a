#include "tracking/flow/body_window.h"

#include <utility>

namespace kinfant::tracking {
namespace {

constexpr double kMaxStrayTrunks = 0.3;
constexpr double kMaxZoom = 1.2;

}  // namespace

Crop window_around(const Crop& where, Point centre, double trunk_px, double angle_rad) {
  const double height = trunk_px * kWindowSidePx / kWindowPxPerTrunk;
  const bool stays = distance(centre, where.centre) <= kMaxStrayTrunks * trunk_px &&
                     height <= kMaxZoom * where.height && where.height <= kMaxZoom * height;
  return stays ? where : Crop{centre, height, angle_rad};
}

WindowFrame BodyWindow::next(const video::Picture& picture, Point centre, double trunk_px,
                             double angle_rad) {
  const Crop before = std::exchange(place_, window_around(place_, centre, trunk_px, angle_rad));
  const bool moves = before.height != place_.height || distance(before.centre, place_.centre) > 0;
  WindowFrame frame{.view = view_of(place_, {kWindowSidePx, kWindowSidePx})};
  frame.gray = picture.gray(frame.view);
  if (moves) {
    frame.previous_gray = previous_ ? previous_->gray(frame.view) : frame.gray;
  }
  previous_ = picture;
  return frame;
}

}  // namespace kinfant::tracking
