// bench_overlaps INFANTS SECONDS EFFECT [POSE_FILE...]
//
// Searches a cohort of different infants, an eighth, a quarter, half and all of it. Then adds noisy
// copies of a part of some, and counts those that are found. Pose files are more infants.

#include "evaluation/overlaps.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "cpu_time.h"
#include "formats/read_pose_file.h"
#include "simulation/chance.h"
#include "simulation/true_poses.h"

namespace kinfant {
namespace {

constexpr double kTrunkPx = 120;
constexpr double kRateHz = 30;
constexpr int kCopies = 50;

using Traces = std::vector<std::vector<evaluation::MovementTrace>>;

PoseTrack simulated(int seed, double seconds, double effect) {
  const auto movement = static_cast<Movement>(seed % simulation::kMovementNames.size());
  return simulation::add_tracker_noise(
      simulation::true_poses(simulation::make_infant(seed, movement, effect),
                             {.trunk_px = kTrunkPx}, static_cast<int>(kRateHz * seconds), kRateHz),
      0.005 * kTrunkPx, seed);
}

/// From the second second on, with errors of 3% of the trunk on each axis that wander within a
/// third of a second, and with each joint lost for a tenth of the time.
PoseTrack tracked_again(const PoseTrack& track, double seconds, int seed) {
  const double step_s = track.median_step_s();
  const int first = static_cast<int>(1.04 / step_s);
  const int count = std::min(track.frame_count() - first, static_cast<int>(seconds / step_s));
  PoseTrack copy = PoseTrack::at_rate(track.skeleton(), count, 1 / step_s);
  for (int joint = 0; joint < track.skeleton().size(); ++joint) {
    const simulation::Chance chance = simulation::Chance(seed).at(joint);
    for (int frame = 0; frame < count; ++frame) {
      const double x = 3 * copy.time_s(frame);
      const Point error{chance.of("x").curve(x), chance.of("y").curve(x)};
      if (chance.of("gaps").at(static_cast<int>(x)).uniform() > 0.1) {
        copy.at(frame, joint) =
            keypoint_at(track.at(first + frame, joint).position() + 0.03 * kTrunkPx * error, 1);
      }
    }
  }
  return copy;
}

std::vector<evaluation::PoseOverlap> search(
    std::span<const std::vector<evaluation::MovementTrace>> traces, double least_evidence) {
  std::vector<evaluation::TracedRecording> recordings;
  for (const std::vector<evaluation::MovementTrace>& own : traces) {
    recordings.push_back({static_cast<int>(recordings.size()), own});
  }
  return evaluation::find_overlaps(recordings, 1, {}, least_evidence);
}

void show_growth(const Traces& traces) {
  for (const std::size_t share : {8, 4, 2, 1}) {
    const std::size_t count = traces.size() / share;
    std::vector<evaluation::PoseOverlap> found = {{}};
    const double cpu_s = cpu_s_of([&] {
      std::ranges::copy(search(std::span(traces).first(count), 1), std::back_inserter(found));
    });
    fmt::print("{:5} infants: {:.2f} s, highest evidence {:.1f}, false alarms {}\n", count, cpu_s,
               std::ranges::max(found, {}, &evaluation::PoseOverlap::evidence).evidence,
               std::ranges::count_if(
                   found, [](auto& o) { return o.evidence >= evaluation::kOverlapEvidence; }));
  }
}

void show_copies(const Traces& traces, const std::vector<PoseTrack>& originals) {
  for (const double seconds : {6, 10, 20}) {
    Traces all = traces;
    for (int seed = 0; const PoseTrack& original : originals) {
      all.push_back(evaluation::movement_traces(tracked_again(original, seconds, seed++)));
    }
    const auto found = std::ranges::count_if(
        search(all, evaluation::kOverlapEvidence),
        [&](auto& overlap) { return overlap.second - overlap.first == std::ssize(traces); });
    fmt::print("Copies of up to {} s: {} of {} found\n", seconds, found, originals.size());
  }
}

void run(const std::vector<std::string>& arguments) {
  Traces traces;
  std::vector<PoseTrack> originals;
  double tracing_s = 0;
  const auto add = [&](PoseTrack track) {
    tracing_s += cpu_s_of([&] { traces.push_back(evaluation::movement_traces(track)); });
    if (originals.size() < kCopies) {
      originals.push_back(std::move(track));
    }
  };
  for (const std::string& file : std::span(arguments).subspan(3)) {
    add(formats::read_pose_file(file, {}).track);
  }
  for (int seed = 0; seed < std::stoi(arguments[0]); ++seed) {
    add(simulated(seed, std::stod(arguments[1]), std::stod(arguments[2])));
  }
  fmt::print("Tracing: {:.1f} ms a recording\n", 1000 * tracing_s / traces.size());
  show_growth(traces);
  show_copies(traces, originals);
}

}  // namespace
}  // namespace kinfant

int main(int count, char** arguments) {
  if (count < 4) {
    fmt::print(stderr, "Usage: bench_overlaps INFANTS SECONDS EFFECT [POSE_FILE...]\n");
    return 2;
  }
  kinfant::run({arguments + 1, arguments + count});
}
