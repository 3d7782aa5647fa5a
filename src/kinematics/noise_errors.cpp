#include "kinematics/noise_errors.h"

#include <algorithm>

#include "numeric/statistics.h"

namespace kinfant::kinematics {
namespace {

/// The mean over those joints that are measured.
template <typename Get>
double mean_over(const MeasureSources& s, const JointIndices& joints, const Get& get) {
  std::vector<double> values(joints.size());
  std::ranges::transform(joints, values.begin(),
                         [&](std::size_t j) { return std::invoke(get, s.body.joints[j]); });
  return numeric::mean(values);
}

}  // namespace

NoiseError size_error(JointIndices joints, int order, double unit) {
  return [joints = std::move(joints), order, unit](const MeasureSources& s, double value) {
    const auto noise = [order](const JointSignals& joint) { return joint.noise[order]; };
    return std::hypot(value, unit * mean_over(s, joints, noise)) - value;
  };
}

NoiseError dilution_error(JointIndices joints) {
  return [joints = std::move(joints)](const MeasureSources& s, double value) {
    return std::abs(value) * mean_over(s, joints, &JointSignals::noise_share) / numeric::kZ95;
  };
}

double one_second(const MeasureSources& s) {
  return s.body.rate_hz / s.body.seen_count / numeric::kZ95;
}

NoiseError share_error(JointIndices joints) {
  return [diluted = dilution_error(std::move(joints))](const MeasureSources& s, double value) {
    return std::hypot(diluted(s, value), one_second(s));
  };
}

}  // namespace kinfant::kinematics
