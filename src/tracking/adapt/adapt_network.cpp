#include "tracking/adapt/adapt_network.h"

#include <algorithm>

#include "core/error.h"
#include "deep_learning/onnx_model.h"
#include "system/worker_pool.h"
#include "tracking/adapt/answers.h"
#include "tracking/adapt/augment.h"
#include "tracking/adapt/train_network.h"

namespace kinfant::tracking {
namespace {

// Neighbouring frames are nearly the same picture, so whole stretches are held out.
constexpr double kStretchS = 0.3;
constexpr int kStretchesPerHeldOut = 8;
constexpr std::size_t kMinTraining = 8;
constexpr int kChecks = 80;
constexpr double kNearLabel = 0.1;  // In trunks.
constexpr double kChanceLoss = 0.02;

/// Every second picture has something hidden.
std::vector<Answer> examine(const PoseNetwork& network, std::span<const LabelledLook> looks,
                            int threads) {
  const auto check = [&](int index) {
    deep_learning::RandomDraws random(0, index);
    LabelledLook look = varied(looks[index * looks.size() / kChecks], 0.5, random);
    if (index % 2 == 1) {
      look = partly_hidden(std::move(look), random);
    }
    return answers_to(network, look, index % 2 == 0);
  };
  std::vector<Answer> all;
  for (const std::vector<Answer>& answers : system::WorkerPool(threads).map(kChecks, check)) {
    all.insert(all.end(), answers.begin(), answers.end());
  }
  return all;
}

double share_right(std::span<const Answer> answers, const ScoreCalibration& calibration) {
  const auto right = [&](const Answer& answer) {
    const bool found = calibration.apply(answer.score) >= kMinJointScore;
    return answer.hidden ? !found : found && answer.off <= kNearLabel;
  };
  return 1.0 * std::ranges::count_if(answers, right) / answers.size();
}

std::vector<Answer> plain_ones(std::vector<Answer> answers) {
  std::erase_if(answers, [](const Answer& answer) { return !answer.plain; });
  return answers;
}

std::vector<LabelledLook> held_out_or_not(std::vector<LabelledLook> looks, bool held_out) {
  std::erase_if(looks, [&](const LabelledLook& look) {
    return (static_cast<int>(look.time_s / kStretchS) % kStretchesPerHeldOut == 2) != held_out;
  });
  return looks;
}

}  // namespace

std::vector<Point> bias_of(const PoseNetwork& network, std::span<const LabelledLook> looks,
                           int threads) {
  constexpr int kLooks = 120;
  constexpr double kAstray = 0.2;  // In trunks.
  const int count = std::min<int>(kLooks, looks.size());
  const auto look_at = [&](int i) -> const LabelledLook& {
    return looks[i * looks.size() / count];
  };
  const std::vector<Pose> poses = system::WorkerPool(threads).map(count, [&](int i) {
    const cv::Mat& rgb = look_at(i).rgb;
    return best_pose(network.peaks_in(rgb, {cv::Matx23d::eye(), rgb.size()}));
  });
  std::vector<Point> bias;
  for (const Joint joint : network.joints()) {
    Point sum{0, 0};
    double weight = 1;  // So that a few labels move it little.
    for (int i = 0; i < count; ++i) {
      const JointLabel& label = look_at(i).joints[joint];
      if (const Point off = poses[i][joint].position() - label.position;
          norm(off) < kAstray * look_at(i).trunk_px) {
        sum = sum + label.weight * off;
        weight += label.weight;
      }
    }
    bias.push_back(sum / weight);
  }
  return bias;
}

Adaptation adapt_network(std::string_view model, const PoseNetwork& stock,
                         std::span<const Tracklet> infant, const AdaptOptions& options,
                         const Progress& progress) {
  const std::vector<LabelledLook> looks = label_looks(infant, stock, options.threads);
  const std::vector<LabelledLook> training = held_out_or_not(looks, false);
  const std::vector<LabelledLook> held_out = held_out_or_not(looks, true);
  if (training.size() < kMinTraining || held_out.empty()) {
    return {.why_not = "too few frames were tracked to learn from"};
  }
  deep_learning::GraphArrays learned;
  try {
    learned = train_network(model, stock, training, options, progress);
  } catch (const InputError& error) {
    return {.why_not = fmt::format("it cannot be trained here: {}", error.what())};
  }

  const auto load = [&](const ScoreCalibration& calibration, const std::vector<Point>& bias) {
    return std::make_shared<const PoseNetwork>(
        stock, deep_learning::rewritten(model, learned, calibration.properties()), bias);
  };
  const std::vector<Point> bias = bias_of(*load({}, {}), training, options.threads);
  const std::vector<Answer> answers = examine(*load({}, bias), held_out, options.threads);
  const ScoreCalibration calibration = calibration_for(answers);
  const std::vector<Answer> stock_answers = examine(stock, held_out, options.threads);
  // Only the copy has learned the covers, so it must not win on those alone.
  const double plain_loss =
      share_right(plain_ones(stock_answers), {}) - share_right(plain_ones(answers), calibration);
  Adaptation result{.stock_right = share_right(stock_answers, {}),
                    .adapted_right = share_right(answers, calibration),
                    .calibration = calibration};
  if (!tells_hidden(calibration)) {
    result.why_not = "the adapted network could not tell covered joints from seen ones";
  } else if (!(result.adapted_right > result.stock_right) || plain_loss > kChanceLoss) {
    result.why_not = "the adapted network was no better";
  } else {
    result.network = load(calibration, bias);
  }
  return result;
}

}  // namespace kinfant::tracking
