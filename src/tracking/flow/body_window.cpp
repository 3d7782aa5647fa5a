#include "tracking/flow/body_window.h"

namespace kinfant {
namespace {

constexpr double kMaxStrayTrunks = 0.3;
constexpr double kMaxZoom = 1.2;

}  // namespace

WindowFrame BodyWindow::next(const Picture& picture, Point centre, double trunk_px,
                             double angle_rad) {
  const double height = trunk_px * kWindowSidePx / kWindowPxPerTrunk;
  const bool moves = !previous_ || distance(centre, place_.centre) > kMaxStrayTrunks * trunk_px ||
                     height > kMaxZoom * place_.height || place_.height > kMaxZoom * height;
  if (moves) {
    place_ = {centre, height, angle_rad};
  }
  WindowFrame frame{.view = view_of(place_, {kWindowSidePx, kWindowSidePx})};
  frame.gray = picture.gray(frame.view);
  if (moves) {
    frame.previous_gray = previous_ ? previous_->gray(frame.view) : frame.gray;
  }
  previous_ = picture;
  return frame;
}

}  // namespace kinfant
