#include "tracking/dpm/training/training_views.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "numeric/shuffle.h"
#include "numeric/statistics.h"

namespace kinfant::tracking {
namespace {

constexpr double kBoxTrunks = kTemplateCells / kCellsPerTrunk;

double bone_px(const Pose& pose, const InfantPart& part) {
  return part.parent < 0 ? kMissing
                         : distance(pose[part.joint].position(),
                                    pose[kInfantParts[part.parent].joint].position());
}

PositiveView view_of_infant(const PartExample& infant, GridAxes axes, Point shift_cells) {
  constexpr double kMarginCells = 4;  // Room for wrong poses.
  const Pose pose = axes.mirrored ? swap_sides(infant.pose) : infant.pose;
  std::vector<Point> outline;
  outline.reserve(kInfantPartCount + 1);
  for (const InfantPart& part : kInfantParts) {
    outline.push_back(pose[part.joint].position() + axes.cell_px * shift_cells);
  }
  const Spine spine = spine_of(pose);
  outline.push_back(spine.shoulders + 0.3 * spine.up());  // For a head without a label.
  PositiveView view{&infant.picture, CellGrid::around(outline, kMarginCells, axes)};
  for (int part = 0; part < kInfantPartCount; ++part) {
    view.places[part] = view.grid.place_of(pose[kInfantParts[part].joint].position());
  }
  return view;
}

}  // namespace

std::vector<double> part_box_sides(std::span<const Pose> poses) {
  constexpr double kPercentile = 0.75;
  PerPart<double> usual_trunks;
  std::vector<double> values(poses.size());
  for (int part = 0; part < kInfantPartCount; ++part) {
    std::ranges::transform(poses, values.begin(), [&](const Pose& pose) {
      return std::log(bone_px(pose, kInfantParts[part]) / spine_of(pose).length());
    });
    usual_trunks[part] = std::exp(numeric::median(values));
  }
  std::vector<double> sides(poses.size());
  for (std::size_t i = 0; i < poses.size(); ++i) {
    PerPart<double> estimates;
    for (int part = 0; part < kInfantPartCount; ++part) {
      estimates[part] = bone_px(poses[i], kInfantParts[part]) / usual_trunks[part];
    }
    sides[i] = numeric::quantile(estimates, kPercentile);
    values[i] = sides[i] / spine_of(poses[i]).length();
  }
  const double factor = kBoxTrunks / numeric::median(values);
  for (double& side : sides) {
    side *= factor;
  }
  return sides;
}

std::vector<PositiveView> positive_views(std::span<const PartExample> infants, std::uint64_t seed) {
  constexpr double kScaleOctaves = 0.1;  // Half the step between the pyramid's levels.
  std::vector<Pose> poses(infants.size());
  std::ranges::transform(infants, poses.begin(), &PartExample::pose);
  const std::vector<double> boxes_px = part_box_sides(poses);
  cv::RNG random(seed);
  std::vector<PositiveView> views;
  for (std::size_t i = 0; i < infants.size(); ++i) {
    for (const bool mirrored : {false, true}) {
      for (int turn_deg = -15; turn_deg <= 15; turn_deg += 5) {
        const double scale = std::exp2(random.uniform(-kScaleOctaves, kScaleOctaves));
        const Point shift{random.uniform(-0.5, 0.5), random.uniform(-0.5, 0.5)};
        const GridAxes axes{scale * boxes_px[i] / kTemplateCells,
                            spine_of(poses[i]).angle_rad() + to_radians(turn_deg), mirrored};
        views.push_back(view_of_infant(infants[i], axes, shift));
      }
    }
  }
  std::vector<PositiveView> shuffled;
  shuffled.reserve(views.size());
  for (const int index : numeric::shuffled_indices(static_cast<int>(views.size()), seed)) {
    shuffled.push_back(views[index]);
  }
  return shuffled;
}

std::vector<NegativeView> negative_views(const PartExamples& examples, int count,
                                         std::uint64_t seed) {
  constexpr double kWrongTurnRad = to_radians(60);
  constexpr double kTrunksPerEmptyPicture = 6;
  const cv::Size places(34, 42);
  cv::RNG random(seed);
  std::vector<NegativeView> views;
  for (int i = 0; i < count; ++i) {
    const auto& pictures =
        i % 2 == 0 || examples.empties.empty() ? examples.backgrounds : examples.empties;
    const PartExample& background = pictures[random.uniform(0, static_cast<int>(pictures.size()))];
    const cv::Size size = background.picture.size();
    const Spine spine = spine_of(background.pose);
    const double trunk_px =
        spine.present() ? spine.length() : std::sqrt(size.area()) / kTrunksPerEmptyPicture;
    const double scale = std::exp2(random.uniform(-2, 2) / 2.0);
    const double turn_rad = random.uniform(-std::numbers::pi, std::numbers::pi);
    const Point centre{size.width * random.uniform(0.25, 0.75),
                       size.height * random.uniform(0.25, 0.75)};
    const GridAxes axes{scale * trunk_px / kCellsPerTrunk,
                        turn_rad + (spine.present() ? spine.angle_rad() : 0)};
    NegativeView view{&background.picture, CellGrid(centre, places, axes)};
    for (const Point joint : positions_of(background.pose)) {
      if (joint.present() && std::abs(turn_rad) < kWrongTurnRad) {
        view.avoided.push_back(view.grid.place_of(joint));
      }
    }
    views.push_back(std::move(view));
  }
  return views;
}

}  // namespace kinfant::tracking
