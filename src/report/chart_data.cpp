#include "report/chart_data.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "core/body_segments.h"
#include "report/thinning.h"
#include "report/wording.h"

namespace kinfant::report {
namespace {

using nlohmann::json;

constexpr int kMaxPlayerFrames = 18'000;  // Ten minutes at 30 frames a second.
constexpr int kMaxAngleValues = 6'000;    // Enough to zoom in on.
constexpr int kMaxActivityValues = 2'000;

// Each is finer than a screen can show.
constexpr double kTimeUnitS = 0.001;
constexpr double kPositionUnit = 0.002;  // Trunk lengths.
constexpr double kAngleUnitDeg = 0.1;
constexpr double kActivityUnit = 0.001;  // Trunk lengths/s.
constexpr double kLogPowerUnit = 0.01;

/// Whole steps of `unit` from each value to the next, which take two or three characters each.
json pack(const std::vector<double>& values, double unit) {
  json::array_t steps;
  steps.reserve(values.size());
  long previous = 0;
  for (const double value : values) {
    if (std::isfinite(value)) {
      const long units = std::lround(value / unit);
      steps.emplace_back(units - previous);
      previous = units;
    } else {
      steps.emplace_back(nullptr);
    }
  }
  return {{"unit", unit}, {"steps", std::move(steps)}};
}

json stretch_data(Stretch stretch) {
  return {{"startS", stretch.start_s}, {"endS", stretch.end_s}};
}

json stretches_data(const std::vector<Stretch>& stretches) {
  json list = json::array();
  for (const Stretch stretch : stretches) {
    list.push_back(stretch_data(stretch));
  }
  return list;
}

json findings_data(const std::vector<Finding>& findings) {
  json list = json::array();
  for (const Finding& finding : findings) {
    if (finding.stretch) {
      list.push_back(stretch_data(*finding.stretch));
      list.back()["label"] = finding_label(finding.code);
    }
  }
  return list;
}

/// The limb joints and the one point that best places the head, or else the six body parts.
std::vector<int> drawn_points(const Skeleton& skeleton) {
  std::vector<int> points;
  const Joint head = skeleton.has(Joint::kNose) ? Joint::kNose : Joint::kHead;
  for (int index = 0; index < skeleton.size(); ++index) {
    const std::optional<Joint> joint = joint_named(skeleton.names()[index]);
    if (has_segments_only(skeleton) || joint == head ||
        std::ranges::count(kLimbJoints, joint) > 0) {
      points.push_back(index);
    }
  }
  return points;
}

json poses_data(const PoseTrack& body, const std::vector<Stretch>& active) {
  const std::vector<int> frames = thin_frames(body.times_s(), kMaxPlayerFrames, active);
  const auto pack_frames = [&frames](const auto& value_at, double unit) {
    std::vector<double> values(frames.size());
    std::ranges::transform(frames, values.begin(), value_at);
    return pack(values, unit);
  };
  json poses;
  poses["thinned"] = std::ssize(frames) < body.frame_count();
  poses["timesS"] = pack_frames([&](int frame) { return body.time_s(frame); }, kTimeUnitS);
  for (const int point : drawn_points(body.skeleton())) {
    json& path = poses["joints"][body.skeleton().names()[point]];
    path["x"] = pack_frames([&](int frame) { return body.at(frame, point).x; }, kPositionUnit);
    path["y"] = pack_frames([&](int frame) { return body.at(frame, point).y; }, kPositionUnit);
  }
  return poses;
}

json signals_data(const std::vector<Series>& signals, const PoseTrack& body, int max_count,
                  double unit) {
  const double step_s = body.median_step_s();
  json named = json::object();
  for (const Series& signal : signals) {
    const ThinnedValues thinned = thin_keeping_peaks(signal.values, max_count);
    named[signal.name] = {{"startS", body.time_s(0)},
                          {"stepS", step_s * thinned.stride},
                          {"values", pack(thinned.values, unit)}};
  }
  return named;
}

json pack_logarithms(std::vector<double> powers) {
  for (double& power : powers) {
    power = std::log10(power);
  }
  return pack(powers, kLogPowerUnit);
}

json spectra_data(const Kinematics& kinematics) {
  json spectra = {{"frequenciesHz", kinematics.frequencies_hz},
                  {"logNoise", pack_logarithms(kinematics.noise_spectrum)},
                  {"logPower", json::object()}};
  for (const Series& spectrum : kinematics.spectra) {
    spectra["logPower"][spectrum.name] = pack_logarithms(spectrum.values);
  }
  return spectra;
}

}  // namespace

json chart_data(const AnalysisResult& result, const PoseTrack& body, const Kinematics& kinematics) {
  json data;
  data["durationS"] = result.duration_s;
  data["usable"] = stretches_data(result.usable);
  data["active"] = stretches_data(result.active_stretches);
  data["findings"] = findings_data(result.findings);
  data["poses"] = poses_data(body, result.active_stretches);
  data["anglesDeg"] = signals_data(kinematics.angles_deg, body, kMaxAngleValues, kAngleUnitDeg);
  data["activity"] =
      signals_data(kinematics.limb_activity, body, kMaxActivityValues, kActivityUnit);
  data["spectra"] = spectra_data(kinematics);
  return data;
}

}  // namespace kinfant::report
