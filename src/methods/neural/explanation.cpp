#include "methods/neural/explanation.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "methods/neural/pose_runs.h"
#include "numeric/classifiers/classifier.h"

namespace kinfant::methods {
namespace {

double sum_of(const auto& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

}  // namespace

std::vector<JointAttention> joint_weights(std::span<const double> attributions,
                                          const JointGraph& graph) {
  constexpr double kLeastLogOdds = 0.04;  // Moves a score of 0.5 by 0.01.
  const int neck = graph.index(Joint::kNeck);
  std::vector<JointAttention> joints;
  double in_favour = 0;
  double against = 0;
  for (int place = 0; place < neck; ++place) {
    const Joint joint = graph.joints[place];
    const bool is_shoulder = joint == Joint::kLeftShoulder || joint == Joint::kRightShoulder;
    const double own = attributions[place] + (is_shoulder ? attributions[neck] / 2 : 0);
    joints.push_back({joint, std::max(0.0, own)});
    (own > 0 ? in_favour : against) += std::abs(own);
  }
  if (in_favour - against < kLeastLogOdds || in_favour < 2 * against) {
    return {};
  }
  for (JointAttention& joint : joints) {
    joint.weight /= in_favour;
  }
  return joints;
}

Attention with_bands(Attention attention, std::vector<AttentionBand> bands,
                     std::span<const float> weights) {
  if (weights.empty() || attention.joints.empty()) {
    return attention;
  }
  for (JointAttention& joint : attention.joints) {
    const std::span own = weights.first(bands.size());
    joint.band_weights = numeric::as_shares({own.begin(), own.end()});
    weights = weights.subspan(bands.size());
  }
  attention.bands = std::move(bands);
  return attention;
}

std::vector<double> limb_shares(std::span<const JointAttention> joints) {
  std::vector<double> weights(kLimbs.size());
  for (const JointAttention& joint : joints) {
    for (std::size_t limb = 0; limb < weights.size(); ++limb) {
      weights[limb] += limb_of(joint.joint)[limb] ? joint.weight : 0;
    }
  }
  return sum_of(weights) > 0 ? numeric::as_shares(std::move(weights)) : std::vector<double>();
}

std::vector<MomentAttention> moment_attention(std::span<const Stretch> clips,
                                              std::span<const double> leads,
                                              const numeric::Matrix<float>& attention) {
  constexpr int kMomentFrames = kClipRateHz / 2;
  std::map<std::int64_t, std::vector<double>> by_first_frame;
  for (int clip = 0; clip < attention.rows(); ++clip) {
    const std::int64_t first = std::lround((clips[clip].start_s - clips[0].start_s) * kClipRateHz);
    for (int frame = 0; frame < attention.columns; frame += kMomentFrames) {
      by_first_frame[first + frame].push_back(
          leads[clip] * sum_of(attention.row(clip).subspan(frame, kMomentFrames)));
    }
  }
  const auto time_s = [&](double frame) { return clips[0].start_s + frame / kClipRateHz; };
  std::vector<MomentAttention> moments;
  double total = 0;
  for (const auto& [frame, weights] : by_first_frame) {
    moments.push_back(
        {{time_s(frame), time_s(frame + kMomentFrames)}, sum_of(weights) / weights.size()});
    total += moments.back().weight;
  }
  for (MomentAttention& moment : moments) {
    moment.weight /= total;
  }
  return total > 0 ? moments : std::vector<MomentAttention>();
}

}  // namespace kinfant::methods
