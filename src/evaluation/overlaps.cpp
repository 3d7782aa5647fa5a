#include "evaluation/overlaps.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "evaluation/trace_match.h"
#include "numeric/neighbour_forest.h"
#include "system/parallel_map.h"

namespace kinfant::evaluation {
namespace {

constexpr int kBlockRows = 4;
constexpr int kWindowRows = kBlockRows * std::tuple_size_v<numeric::ByteVector> / kTraceChannels;

/// The windows of all the traces, each as it is and in a mirror.
struct WindowIndex {
  struct Source {
    int recording = 0;
    const MovementTrace* trace = nullptr;
  };
  struct Place {
    int source = 0;
    int row = 0;  // The middle one.
  };

  std::vector<MovementTrace> mirrors;
  std::vector<Source> sources;
  std::vector<Place> places;
  std::vector<numeric::ByteVector> shapes;
  std::vector<int> infants;
};

/// The sums over blocks of rows, scaled to one length. Nothing if nothing moves.
std::optional<numeric::ByteVector> shape_at(const MovementTrace& trace, int middle) {
  constexpr double kLength = 250;
  std::array<double, std::tuple_size_v<numeric::ByteVector>> sums{};
  for (int i = 0; i < kWindowRows; ++i) {
    int place = i / kBlockRows * kTraceChannels;
    for (const std::int8_t value : trace.velocities.row(middle - kWindowRows / 2 + i)) {
      sums[place++] += value;
    }
  }
  const double length = std::sqrt(std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0));
  if (length == 0) {
    return std::nullopt;
  }
  numeric::ByteVector shape;
  std::ranges::transform(sums, shape.begin(), [&](double sum) {
    return static_cast<std::int8_t>(std::clamp(kLength * sum / length, -127.0, 127.0));
  });
  return shape;
}

/// A short trace has few peaks, which noise may move, and can afford a window every other row.
std::vector<int> window_rows(const MovementTrace& trace) {
  constexpr int kShortRows = 200;
  const int count = trace.velocities.rows();
  std::vector<int> rows;
  for (int row = kWindowRows / 2; row + kWindowRows / 2 <= count; ++row) {
    if (count <= kShortRows ? row % 2 == 0 : std::ranges::binary_search(trace.peaks, row)) {
      rows.push_back(row);
    }
  }
  return rows;
}

WindowIndex index_windows(std::span<const TracedRecording> recordings) {
  WindowIndex index;
  for (const TracedRecording& recording : recordings) {
    std::ranges::transform(recording.traces, std::back_inserter(index.mirrors), mirrored_trace);
  }
  const MovementTrace* mirror = index.mirrors.data();
  for (int i = 0; i < std::ssize(recordings); ++i) {
    for (const MovementTrace& trace : recordings[i].traces) {
      index.sources.insert(index.sources.end(), {{i, &trace}, {i, mirror++}});
    }
  }
  for (int source = 0; source < std::ssize(index.sources); ++source) {
    const auto [recording, trace] = index.sources[source];
    for (const int row : window_rows(*trace)) {
      if (const std::optional<numeric::ByteVector> shape = shape_at(*trace, row)) {
        index.places.push_back({source, row});
        index.shapes.push_back(*shape);
        index.infants.push_back(recordings[recording].infant);
      }
    }
  }
  return index;
}

PoseOverlap overlap_at(const WindowIndex& index, WindowIndex::Place a, WindowIndex::Place b) {
  if (a.source > b.source) {
    std::swap(a, b);
  }
  const auto [first, first_trace] = index.sources[a.source];
  const auto [second, second_trace] = index.sources[b.source];
  const TraceMatch match = match_traces(*first_trace, a.row, *second_trace, b.row);
  const auto time_s = [&](const MovementTrace& trace, int row) {
    return trace.start_s + (row + match.rows / 2.0) * trace.step_s;
  };
  return {first, second, time_s(*first_trace, match.first_row),
          time_s(*second_trace, match.second_row), match.evidence};
}

}  // namespace

std::vector<PoseOverlap> find_overlaps(std::span<const TracedRecording> recordings, int threads,
                                       const Progress& progress, double least_evidence) {
  constexpr int kBatch = 4096;
  const WindowIndex index = index_windows(recordings);
  const std::vector<int> nearest =
      numeric::nearest_of_other_groups(index.shapes, index.infants, threads, progress);
  const int count = static_cast<int>(nearest.size());
  const auto check_batch = [&](int batch) {
    std::vector<PoseOverlap> found;
    for (int i = batch * kBatch; i < std::min((batch + 1) * kBatch, count); ++i) {
      if (nearest[i] >= 0) {
        const PoseOverlap overlap = overlap_at(index, index.places[i], index.places[nearest[i]]);
        if (overlap.evidence >= least_evidence) {
          found.push_back(overlap);
        }
      }
    }
    return found;
  };
  std::map<std::pair<int, int>, PoseOverlap> strongest;
  for (const auto& found :
       system::parallel_map((count + kBatch - 1) / kBatch, threads, "", {}, check_batch)) {
    for (const PoseOverlap& overlap : found) {
      PoseOverlap& known = strongest[{overlap.first, overlap.second}];
      known = overlap.evidence > known.evidence ? overlap : known;
    }
  }
  std::vector<PoseOverlap> overlaps;
  overlaps.reserve(strongest.size());
  for (const auto& [pair, overlap] : strongest) {
    overlaps.push_back(overlap);
  }
  return overlaps;
}

}  // namespace kinfant::evaluation
