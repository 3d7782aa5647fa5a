#include "simulation/take.h"

#include "core/error.h"
#include "core/limits.h"
#include "simulation/chance.h"
#include "simulation/true_poses.h"

namespace kinfant::simulation {
namespace {

constexpr int kMinPictureSide = 64;

int frames_in(const SimulateOptions& options) {
  return static_cast<int>(std::lround(options.seconds * options.fps));
}

void require_range(std::string_view option, double value, double low, double high) {
  if (!(value >= low && value <= high)) {
    throw input_error("{} is {}. Give a value from {:g} to {:g}.", with_option_names(option), value,
                      low, high);
  }
}

}  // namespace

void validate_simulation(const SimulateOptions& options) {
  require_range("`fps`", options.fps, 5, 240);
  require_range("`seconds`", options.seconds, 2 / options.fps, kMaxDurationS);
  require_range("`effect`", options.effect, 0, kMaxEffect);
  require_range("`noise`", options.noise, 0, 0.5);
  require_range("`tempo`", options.tempo, 0.05, 20);
  require_range("`visit`", options.visit, 0, kMaxVisits - 1);
  for (const int side : {options.width, options.height}) {
    if (side < kMinPictureSide || side > kMaxPictureSide || side % 2 != 0) {
      throw input_error("`size` is {}x{}. Give even numbers from {} to {}, such as 640x480.",
                        options.width, options.height, kMinPictureSide, kMaxPictureSide);
    }
  }
  if (frames_in(options) > kMaxFrames) {
    throw input_error(
        "{} frames are more than the {} that Kinfant reads. Lower `seconds` or `fps`.",
        frames_in(options), kMaxFrames);
  }
}

Take take_of(const SimulateOptions& options) {
  const std::uint64_t seed = Chance(options.seed).at(options.infant).bits();
  Infant infant = make_infant(seed, options.movement, options.effect);
  infant.style.tempo *= options.tempo;
  infant.start_s = options.visit * kMaxDurationS;
  const std::uint64_t own_seed =
      options.visit == 0 ? seed : Chance(seed).of("visit").at(options.visit).bits();
  return {infant, make_camera(own_seed, {options.width, options.height}), frames_in(options),
          own_seed};
}

std::string simulated_name(const SimulateOptions& options) {
  return fmt::format("simulated-{}-{:03}", options.seed, options.infant + 1);
}

}  // namespace kinfant::simulation

namespace kinfant {

Recording simulate(const SimulateOptions& options) {
  simulation::validate_simulation(options);
  const auto [infant, camera, frames, seed] = simulation::take_of(options);
  PoseTrack track =
      simulation::add_tracker_noise(simulation::true_poses(infant, camera, frames, options.fps),
                                    options.noise * camera.trunk_px, seed);
  // Finer digits than these would double a pose file and tell nothing.
  constexpr double kStepsPerPixel = 1000;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (Keypoint& keypoint : track.pose(frame)) {
      keypoint.x = std::round(keypoint.x * kStepsPerPixel) / kStepsPerPixel;
      keypoint.y = std::round(keypoint.y * kStepsPerPixel) / kStepsPerPixel;
    }
  }
  return {.raw = std::move(track),
          .tracker = {std::string(kSimulatedSource)},
          .input_name = simulation::simulated_name(options)};
}

}  // namespace kinfant
