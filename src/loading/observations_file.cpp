#include "loading/observations_file.h"

#include <nlohmann/json.hpp>

#include "formats/array_file.h"

namespace kinfant::loading {
namespace {

constexpr formats::ArrayFileKind kObservationsKind = {"observations", 1, "batch"};

// The numbers in a row of each array.
constexpr int kPerFrame = 8;
constexpr int kPerPeak = 5;
constexpr int kPerFlowSample = 5;

template <typename T>
Array in_rows(std::vector<T> values, int width) {
  return {{static_cast<int>(values.size() / width), width}, std::move(values)};
}

/// Takes `count` rows off the front.
std::span<const float> take_rows(std::span<const float>& rest, double count, int width) {
  if (!(count >= 0 && count * width <= rest.size())) {
    throw input_error("its frames have more peaks or flow than it holds");
  }
  const std::span<const float> rows = rest.first(static_cast<std::size_t>(count) * width);
  rest = rest.subspan(rows.size());
  return rows;
}

std::vector<tracking::Observations> observed_in(const nlohmann::json& header,
                                                const NamedArrays& arrays) {
  const Point size{header.at("width"), header.at("height")};
  const auto frames = arrays.get<double>("frames", {NamedArrays::kAny, kPerFrame});
  auto peaks = arrays.get<float>("peaks", {NamedArrays::kAny, kPerPeak});
  auto flow = arrays.get<float>("flow", {NamedArrays::kAny, kPerFlowSample});
  std::vector<tracking::Observations> observed;
  for (std::size_t start = 0; start < frames.size(); start += kPerFrame) {
    const std::span<const double> row = frames.subspan(start, kPerFrame);
    if (row[0] != 0 || observed.empty()) {
      observed.push_back({size});
    }
    std::deque<tracking::Observation>& own = observed.back().frames;
    if (!(row[2] > 0) || (!own.empty() && row[1] <= own.back().time_s)) {
      throw input_error("its frames are out of order, or without a scale");
    }
    tracking::Observation& seen = own.emplace_back(row[1], row[2], row[3] != 0);
    seen.body_shift = tracking::SmallPoint::of({row[4], row[5]});
    for (auto p = take_rows(peaks, row[6], kPerPeak); !p.empty(); p = p.subspan(kPerPeak)) {
      if (p[0] < 0 || p[0] >= kJointCount) {
        throw input_error("a peak is of no joint");
      }
      seen.peaks.push_back({static_cast<Joint>(static_cast<int>(p[0])), {p[1], p[2]}, p[3], p[4]});
    }
    for (auto f = take_rows(flow, row[7], kPerFlowSample); !f.empty();
         f = f.subspan(kPerFlowSample)) {
      seen.flow.push_back({{f[0], f[1]}, {f[2], f[3]}, f[4]});
    }
  }
  return observed;
}

}  // namespace

std::string to_observations_file(std::span<const tracking::Observations> observed,
                                 const std::string& key) {
  std::vector<double> frames;
  std::vector<float> peaks;
  std::vector<float> flow;
  for (const tracking::Observations& observations : observed) {
    for (const tracking::Observation& seen : observations.frames) {
      const std::size_t earlier = peaks.size();
      for (const tracking::Peak& peak : seen.peaks) {
        if (std::isfinite(peak.position.x + peak.position.y + peak.score + peak.width_px)) {
          peaks.insert(peaks.end(), {static_cast<float>(peak.joint), peak.position.x,
                                     peak.position.y, peak.score, peak.width_px});
        }
      }
      for (const auto& [position, shift, variance] : seen.flow) {
        flow.insert(flow.end(), {position.x, position.y, shift.x, shift.y, variance});
      }
      frames.insert(frames.end(),
                    {&seen == &observations.frames.front() ? 1.0 : 0.0, seen.time_s, seen.trunk_px,
                     seen.keyframe ? 1.0 : 0.0, seen.body_shift.x, seen.body_shift.y,
                     1.0 * (peaks.size() - earlier) / kPerPeak, 1.0 * seen.flow.size()});
    }
  }
  NamedArrays arrays;
  arrays.add("frames", in_rows(std::move(frames), kPerFrame));
  arrays.add("peaks", in_rows(std::move(peaks), kPerPeak));
  arrays.add("flow", in_rows(std::move(flow), kPerFlowSample));
  const Point size = observed.empty() ? Point{0, 0} : observed.front().picture_size;
  return formats::to_array_file(kObservationsKind,
                                {{"key", key}, {"width", size.x}, {"height", size.y}}, arrays);
}

std::vector<tracking::Observations> parse_observations(std::string_view bytes,
                                                       const std::string& key,
                                                       std::string_view name) {
  std::vector<tracking::Observations> observed;
  formats::parse_array_file(kObservationsKind, bytes, name,
                            [&](const nlohmann::json& header, const NamedArrays& arrays) {
                              if (header.at("key").get<std::string>() == key) {
                                observed = observed_in(header, arrays);
                              }
                            });
  return observed;
}

}  // namespace kinfant::loading
