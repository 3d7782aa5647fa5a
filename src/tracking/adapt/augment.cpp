#include "tracking/adapt/augment.h"

#include <opencv2/imgproc.hpp>

#include "tracking/network/crop.h"
#include "tracking/picture_geometry.h"

namespace kinfant::tracking {
namespace {

constexpr double kTurnRad = 0.4;
constexpr double kLogZoom = 0.15;
constexpr double kShift = 0.05;  // Of the picture's height.
constexpr double kLogGain = 0.2;
constexpr double kBlurPx = 1.2;
constexpr double kDeep = 0.1;    // In trunks: a joint this far under a cover is hidden,
constexpr double kClear = 0.06;  // and one this far from it is not.

double between(deep_learning::RandomDraws& random, double low, double high) {
  return std::midpoint(low, high) + random.within((high - low) / 2);
}

cv::Point to_pixel(Point point) { return {cvRound(point.x), cvRound(point.y)}; }

cv::Mat relit(const cv::Mat& rgb, double strength, deep_learning::RandomDraws& random) {
  const double gain = std::exp(random.within(strength * kLogGain));
  const double saturation = std::exp(random.within(1.5 * strength * kLogGain));
  cv::Matx33d mix = cv::Matx33d::all((1 - saturation) / 3) + saturation * cv::Matx33d::eye();
  const auto tint = [&] { return gain * std::exp(random.within(strength * kLogGain / 4)); };
  mix = cv::Matx33d::diag({tint(), tint(), tint()}) * mix;
  cv::Mat result;
  cv::transform(rgb, result, mix);
  if (const double blur_px = random.within(strength * kBlurPx); blur_px > 0.3) {
    cv::GaussianBlur(result, result, {}, blur_px);
  }
  return result;
}

/// A colour with blotches and folds of some size, or a corner of the picture's own bedding.
cv::Mat cloth_for(const cv::Mat& rgb, deep_learning::RandomDraws& random) {
  cv::Mat cloth;
  if (random.below(3) == 0) {
    const cv::Size tile = rgb.size() / 4;
    const cv::Point corner(random.below(2) * (rgb.cols - tile.width),
                           random.below(2) * (rgb.rows - tile.height));
    cv::copyMakeBorder(rgb(cv::Rect(corner, tile)), cloth, 0, rgb.rows - tile.height, 0,
                       rgb.cols - tile.width, cv::BORDER_REFLECT | cv::BORDER_ISOLATED);
    return cloth;
  }
  const double level = between(random, 40, 240);
  const cv::Vec3d colour{level + random.within(50), level + random.within(50),
                         level + random.within(50)};
  const double contrast = between(random, 0, 50);
  cv::Mat_<cv::Vec3b> pattern(cvRound(std::exp2(between(random, 1, 6))),
                              cvRound(std::exp2(between(random, 1, 6))));
  for (cv::Vec3b& pixel : pattern) {
    pixel = colour + cv::Vec3d::all(random.within(contrast));
  }
  cv::resize(pattern, cloth, rgb.size(), 0, 0, cv::INTER_CUBIC);
  return cloth;
}

/// The corners of a rectangle that starts at `edge` and reaches `depth` along `direction`.
std::vector<cv::Point> slab(Point edge, Point direction, double depth, double half_width) {
  const Point across = half_width * Point{-direction.y, direction.x};
  const Point far = edge + depth * direction;
  return {to_pixel(edge - across), to_pixel(edge + across), to_pixel(far + across),
          to_pixel(far - across)};
}

/// From somewhere on a limb outwards, over the limb's end or over all that lies beyond.
std::vector<cv::Point> limb_cover(const LabelledLook& look, bool endless,
                                  deep_learning::RandomDraws& random) {
  const Limb& limb = kLimbs[random.below(kLimbs.size())];
  const Point root = look.joints[limb.proximal].position;
  const Point end = look.joints[limb.distal].position;
  const double length = distance(root, end);
  if (!(length > 1)) {
    return {};
  }
  const Point direction = rotate((end - root) / length, random.within(1.2));
  const double inward = between(random, 0.15, 1) * std::max(length, 0.5 * look.trunk_px);
  const double beyond = endless ? 2 * look.rgb.rows : between(random, 0.3, 0.9) * look.trunk_px;
  return slab(end - inward * direction, direction, inward + beyond, beyond);
}

}  // namespace

LabelledLook varied(const LabelledLook& look, double strength, deep_learning::RandomDraws& random) {
  const cv::Size size = look.rgb.size();
  const double zoom = std::exp(random.within(strength * kLogZoom));
  const double shift_px = strength * kShift * size.height;
  const Crop crop{.centre = {(size.width - 1) / 2.0 + random.within(shift_px),
                             (size.height - 1) / 2.0 + random.within(shift_px)},
                  .height = size.height / zoom,
                  .angle_rad = random.within(strength * kTurnRad),
                  .mirrored = random.below(2) == 1};
  const video::View view = view_of(crop, size);
  LabelledLook result{.time_s = look.time_s, .trunk_px = zoom * look.trunk_px};
  cv::warpAffine(look.rgb, result.rgb, view.to_picture, size,
                 cv::INTER_CUBIC | cv::WARP_INVERSE_MAP,
                 random.below(2) == 0 ? cv::BORDER_REPLICATE : cv::BORDER_CONSTANT);
  result.rgb = relit(result.rgb, strength, random);
  for (int index = 0; index < kJointCount; ++index) {
    const auto joint = static_cast<Joint>(index);
    JointLabel label = look.joints[joint];
    const bool shown = on_picture(label.position, size);
    label.position = to_view(view, label.position);
    if (!label.hidden && !(shown && on_picture(label.position, size))) {
      label.weight = 0;
    }
    result.joints[crop.mirrored ? opposite(joint) : joint] = label;
  }
  return result;
}

LabelledLook face_blurred(LabelledLook look, deep_learning::RandomDraws& random) {
  using enum Joint;
  const auto middle = [&](Joint left) {
    return midpoint(look.joints[left].position, look.joints[opposite(left)].position);
  };
  const Point shoulders = middle(kLeftShoulder);
  const Point centre = look.joints[kNose].weight > 0 && look.joints[kNose].position.present()
                           ? look.joints[kNose].position
                           : shoulders + 0.35 * (shoulders - middle(kLeftHip));
  if (!on_picture(centre, look.rgb.size())) {
    return look;
  }
  const cv::Size half(cvCeil(between(random, 0.25, 0.5) * look.trunk_px),
                      cvCeil(between(random, 0.25, 0.5) * look.trunk_px));
  const cv::Rect box =
      cv::Rect(to_pixel(centre) - cv::Point(half), half * 2) & cv::Rect({}, look.rgb.size());
  cv::Mat mask(box.size(), CV_8U, cv::Scalar(random.below(2) * 255));  // A box or an ellipse.
  cv::ellipse(mask, to_pixel(centre) - box.tl(), half, 0, 0, 360, 255, cv::FILLED);
  cv::Mat blurred;
  cv::GaussianBlur(look.rgb(box), blurred, {}, between(random, 0.06, 0.25) * look.trunk_px + 1);
  look.rgb = look.rgb.clone();
  blurred.copyTo(look.rgb(box), mask);
  return look;
}

LabelledLook partly_hidden(LabelledLook look, deep_learning::RandomDraws& random) {
  enum Kind { kAll, kBlanket, kEdge, kEdgeAgain, kCloth };
  const int kind = std::min<int>(random.below(8), kCloth);
  const double side = look.rgb.rows;
  const std::vector<cv::Point> outline = kind == kAll ? slab({0, -side}, {0, 1}, 3 * side, 2 * side)
                                                      : limb_cover(look, kind != kCloth, random);
  if (outline.empty()) {
    return look;
  }
  cv::Mat mask = cv::Mat::zeros(look.rgb.size(), CV_8U);
  cv::fillConvexPoly(mask, outline, 255);
  look.rgb = look.rgb.clone();
  if (kind == kEdge || kind == kEdgeAgain) {
    look.rgb.setTo(0, mask);
  } else {
    cloth_for(look.rgb, random).copyTo(look.rgb, mask);
  }
  for (JointLabel& label : look.joints) {
    if (label.hidden || !label.position.present()) {
      continue;
    }
    const double depth =
        cv::pointPolygonTest(outline, cv::Point2d(label.position.x, label.position.y), true) /
        look.trunk_px;
    if (depth > kDeep) {
      label.hidden = true;
    } else if (depth > -kClear) {
      label.weight = 0;
    }
  }
  return look;
}

}  // namespace kinfant::tracking
