#include "methods/neural/network_predictor.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/interrupt.h"
#include "deep_learning/module.h"
#include "methods/neural/pose_runs.h"
#include "numeric/classifiers/classifier.h"
#include "system/worker_pool.h"

namespace kinfant::methods {
namespace {

double sum_of(const auto& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

constexpr int kInputsAtOnce = 4;
constexpr int kExplainedRows = 6;
constexpr int kGradientsPerRow = 2 * kInputsAtOnce;

/// What the network makes of each row of a recording.
struct RowOutputs {
  numeric::Matrix<double> scores;
  numeric::Matrix<float> embeddings;
  numeric::Matrix<float> attention;
};

template <typename T>
std::vector<T> mean_row(const numeric::Matrix<T>& rows) {
  std::vector<T> means(rows.columns);
  for (int row = 0; row < rows.rows(); ++row) {
    std::ranges::transform(means, rows.row(row), means.begin(),
                           [&](T sum, T value) { return sum + value / rows.rows(); });
  }
  return means;
}

class NetworkPredictor : public Predictor {
 public:
  NetworkPredictor(const NetworkMethod& method, LearnedNetwork learned,
                   std::span<const float> weights, Device device)
      : method_(method),
        learned_(std::move(learned)),
        device_(device),
        network_(deep_learning::torch_engine().make(
            learned_.architecture, deep_learning::weight_specs(learned_.architecture), weights,
            device == Device::kCuda)) {}

  [[nodiscard]] Prediction predict(const Features& features,
                                   const PredictOptions& options) const override {
    if (options.device != device_) {
      deep_learning::require_cuda();
      return NetworkPredictor(method_, learned_, network_->state(), options.device)
          .predict(features, options);
    }
    system::WorkerPool pool(std::min(options.threads, features.values.rows()));
    const RowOutputs rows = run_rows(features.values, pool);
    Prediction prediction{.class_scores = mean_row(rows.scores),
                          .embedding = mean_row(rows.embeddings)};
    for (int row = 0; row < std::ssize(features.windows); ++row) {
      const std::span scores = rows.scores.row(row);
      prediction.windows.push_back({features.windows[row], {scores.begin(), scores.end()}});
    }
    if (options.explain) {
      const std::vector<double>& scores = prediction.class_scores;
      const int top = static_cast<int>(std::ranges::max_element(scores) - scores.begin());
      prediction.attention = explain(features, rows, top, pool);
      prediction.limb_weights = limb_shares(prediction.attention.joints);
    }
    return prediction;
  }

  [[nodiscard]] std::vector<TrainingEpoch> training_curve() const override {
    return learned_.curve;
  }

 private:
  [[nodiscard]] std::vector<float> input_of(std::span<const float> row) const {
    return learned_.scaling.apply(method_.input_of(row));
  }

  /// The row's input as the other classes would have it.
  [[nodiscard]] std::vector<float> contrast_to(std::span<const float> row, int label) const {
    return learned_.scaling.apply(
        with_summary(method_.contrast(), method_.input_of(row), learned_.contrasts.row(label)));
  }

  [[nodiscard]] RowOutputs run_rows(const numeric::Matrix<float>& rows,
                                    system::WorkerPool& pool) const {
    const auto run_part = [&](int part) {
      throw_if_interrupted();
      numeric::Matrix<float> inputs;
      for (int row = part * kInputsAtOnce; row < std::min((part + 1) * kInputsAtOnce, rows.rows());
           ++row) {
        inputs.append(input_of(rows.row(row)));
      }
      return network_->predict(inputs.values);
    };
    RowOutputs outputs{.scores = {learned_.architecture.class_count}};
    for (const deep_learning::NetworkOutput& part :
         pool.map((rows.rows() - 1) / kInputsAtOnce + 1, run_part)) {
      for (auto at = part.logits.begin(); at != part.logits.end(); at += outputs.scores.columns) {
        outputs.scores.append(numeric::softmax({at, at + outputs.scores.columns}));
      }
      outputs.embeddings.append(part.embeddings);
      outputs.attention.append(part.attention);
    }
    outputs.embeddings.columns = static_cast<int>(outputs.embeddings.values.size() / rows.rows());
    outputs.attention.columns = static_cast<int>(outputs.attention.values.size() / rows.rows());
    return outputs;
  }

  /// Each joint's integrated gradients (Sundararajan et al. 2017) of the class's log-odds, on the
  /// way from the other classes' input to the row's.
  [[nodiscard]] std::vector<double> attributions(std::span<const float> row, int label) const {
    const std::vector<float> input = input_of(row);
    const std::vector<float> start = contrast_to(row, label);
    std::vector<double> sums(learned_.architecture.joints);
    for (int first = 0; first < kGradientsPerRow; first += kInputsAtOnce) {
      throw_if_interrupted();
      std::vector<float> on_the_way;
      for (int point = first; point < first + kInputsAtOnce; ++point) {
        const float share = (point + 0.5F) / kGradientsPerRow;
        std::ranges::transform(
            start, input, std::back_inserter(on_the_way),
            [share](float from, float to) { return from + share * (to - from); });
      }
      for (std::size_t i = 0; const float gradient : network_->input_gradients(on_the_way, label)) {
        const std::size_t joint = i / learned_.architecture.channels % sums.size();
        sums[joint] += gradient * (input[i] - start[i]) / kGradientsPerRow;
        i = (i + 1) % input.size();
      }
    }
    return sums;
  }

  [[nodiscard]] Attention explain(const Features& features, const RowOutputs& rows, int label,
                                  system::WorkerPool& pool) const {
    std::vector<double> leads(rows.scores.rows());
    for (int row = 0; row < rows.scores.rows(); ++row) {
      leads[row] = std::max(0.0, rows.scores.row(row)[label] - 1.0 / rows.scores.columns);
    }
    std::vector<int> surest(leads.size());
    std::iota(surest.begin(), surest.end(), 0);
    std::ranges::stable_sort(surest, std::greater(), [&](int row) { return leads[row]; });

    const int count = std::min(kExplainedRows, rows.scores.rows());
    numeric::Matrix<double> of_rows{.columns = learned_.architecture.joints};
    const auto attribute = [&](int i) {
      return attributions(features.values.row(surest[i]), label);
    };
    for (const std::vector<double>& of_row : pool.map(count, attribute)) {
      of_rows.append(of_row);
    }
    Attention attention{.joints = joint_weights(mean_row(of_rows), method_.graph())};
    if (!features.windows.empty()) {
      attention.moments = moment_attention(features.windows, leads, rows.attention);
      return attention;
    }
    return with_bands(std::move(attention), method_.bands(), rows.attention.values);
  }

  const NetworkMethod& method_;
  LearnedNetwork learned_;
  Device device_;
  std::unique_ptr<const deep_learning::TorchNetwork> network_;
};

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

std::unique_ptr<Predictor> make_network_predictor(const NetworkMethod& method,
                                                  LearnedNetwork learned,
                                                  std::span<const float> weights) {
  return std::make_unique<NetworkPredictor>(method, std::move(learned), weights, Device::kCpu);
}

}  // namespace kinfant::methods
