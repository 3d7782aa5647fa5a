#include "tracking/adapt/train_network.h"

#include <algorithm>

#include "core/error.h"
#include "deep_learning/module.h"
#include "deep_learning/onnx_model.h"
#include "numeric/square.h"
#include "tracking/adapt/augment.h"

namespace kinfant::tracking {
namespace {

constexpr double kLeastLearningRate = 2e-5;
constexpr double kMostLearningRate = 8e-5;
constexpr double kGreatDifficulty = 0.3;
constexpr int kFrozenHalvings = 2;  // The layers on the largest maps cost most, and see only edges.
constexpr int kHiddenInTen = 3;
constexpr double kHiddenWeight = 0.5;
constexpr std::uint64_t kSeed = 1;
constexpr double kUsualModelBytes = 23e6;  // A larger network gets fewer steps.

// As RTMPose was trained (Jiang et al. 2023).
constexpr double kSharpness = 10;
constexpr double kTargetWidthPx = 2.7;

deep_learning::Graph with_later_layers_learned(deep_learning::Graph graph) {
  int halvings = 0;
  for (const deep_learning::GraphNode& node : graph.nodes) {
    const auto strides = node.integers.find("strides");
    halvings += strides != node.integers.end() && strides->second.at(0) > 1 ? 1 : 0;
    for (const std::string& name : node.inputs) {
      if (const auto array = graph.arrays.find(name); array != graph.arrays.end()) {
        array->second.learned = halvings > kFrozenHalvings && array->second.reals.size() > 1;
      }
    }
  }
  return graph;
}

/// Throws unless libtorch works out what the network does. The network's integers move an output
/// by up to 0.007, and an operation that is read wrongly moves it by tenths.
void require_agreement(const deep_learning::GraphTrainer& trainer, const Tensor& image,
                       std::span<const Tensor> expected) {
  const std::vector<std::vector<float>> found = trainer.predict(image.values);
  const auto close = [](float a, float b) { return std::abs(a - b) < 0.05; };
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (!std::ranges::equal(found.at(i), expected[i].values, close)) {
      throw std::runtime_error("libtorch reads its graph differently");
    }
  }
}

/// A hidden joint's target is flat.
deep_learning::PoseExample example_of(const LabelledLook& look, const PoseNetwork& network,
                                      std::span<const Tensor> outputs) {
  deep_learning::PoseExample example{.image = network.input_for(look.rgb).values,
                                     .weights = std::vector<float>(outputs[0].shape[1])};
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<float>& target = example.targets.emplace_back(outputs[axis].values.size());
    const std::int64_t bins = outputs[axis].shape[2];
    const double bin_px = 1.0 * (axis == 0 ? look.rgb.cols : look.rgb.rows) / bins;
    for (int row = 0; const Joint joint : network.joints()) {
      const JointLabel& label = look.joints[joint];
      example.weights[row] = label.weight * (label.hidden ? kHiddenWeight : 1);
      const double centre_px = axis == 0 ? label.position.x : label.position.y;
      const double width_px = std::max(kTargetWidthPx, label.error_px);
      for (int bin = 0; bin < bins && label.weight > 0 && !label.hidden; ++bin) {
        target[row * bins + bin] =
            std::exp(-numeric::square((bin * bin_px - centre_px) / width_px) / 2);
      }
      ++row;
    }
  }
  return example;
}

/// A look at a random time. Going by the clock, a look more or fewer changes only its own draws, so
/// that two runs whose keyframes differ a little still learn from nearly the same batches.
const LabelledLook& draw(std::span<const LabelledLook> looks, deep_learning::RandomDraws& random) {
  constexpr double kSpanS = 64;  // The clock wraps round after this.
  constexpr double kReachS = 0.15;
  while (true) {
    const double drawn_s = kSpanS / 2 + random.within(kSpanS / 2);
    const auto away_s = [&](const LabelledLook& look) {
      return std::abs(std::remainder(look.time_s - drawn_s, kSpanS));
    };
    if (const auto nearest = std::ranges::min_element(looks, {}, away_s);
        away_s(*nearest) <= kReachS) {
      return *nearest;
    }
  }
}

/// Training adds noise of its own, so a network that has little to learn is changed little.
double peak_learning_rate(std::span<const LabelledLook> looks) {
  double difficulty = 0;
  for (const LabelledLook& look : looks) {
    difficulty += look.difficulty / looks.size();
  }
  return std::clamp(kMostLearningRate * difficulty / kGreatDifficulty, kLeastLearningRate,
                    kMostLearningRate);
}

double schedule(int step, int steps) {
  const double done = (step + 0.5) / steps;
  return std::min(done / 0.1, (1 - done) / 0.9);
}

std::vector<LabelledLook> batch_for(int step, std::span<const LabelledLook> looks) {
  std::vector<LabelledLook> batch;
  for (int i = 0; i < kTrainingBatch; ++i) {
    deep_learning::RandomDraws random(kSeed, step, i);
    deep_learning::RandomDraws timing(kSeed + 1, step, i);
    LabelledLook look = varied(draw(looks, timing), 1, random);
    if (random.below(10) < kHiddenInTen) {
      look = partly_hidden(std::move(look), random);
    }
    batch.push_back(std::move(look));
  }
  return batch;
}

/// libtorch's errors, as for an operation that it lacks, run to many lines.
template <typename Work>
auto or_input_error(Work work) {
  try {
    return work();
  } catch (const std::exception& error) {
    const std::string_view cause = error.what();
    throw input_error("{}", cause.substr(0, cause.find('\n')));
  }
}

}  // namespace

NetworkTrainer::NetworkTrainer(std::string_view model, const PoseNetwork& network,
                               const cv::Mat& sample, int threads)
    : network_(network), outputs_(network.run(sample)) {
  if (network.family().coding != Family::Coding::kSimcc) {
    throw input_error("only RTMPose networks can be trained");
  }
  or_input_error([&] {
    trainer_ = deep_learning::make_graph_trainer(
        with_later_layers_learned(deep_learning::read_graph(model)),
        {sample.rows, sample.cols, kSharpness, threads});
    require_agreement(*trainer_, network.input_for(sample), outputs_);
  });
}

void NetworkTrainer::learn(std::span<const LabelledLook> batch, double peak_rate, int step,
                           int steps) {
  std::vector<deep_learning::PoseExample> examples;
  for (const LabelledLook& look : batch) {
    examples.push_back(example_of(look, network_, outputs_));
  }
  or_input_error([&] { trainer_->step(examples, peak_rate * schedule(step, steps)); });
}

deep_learning::GraphArrays train_network(std::string_view model, const PoseNetwork& network,
                                         std::span<const LabelledLook> looks,
                                         const AdaptOptions& options, const Progress& progress) {
  NetworkTrainer trainer(model, network, looks.front().rgb, options.threads);
  const double peak_rate = peak_learning_rate(looks);
  const int steps =
      static_cast<int>(options.steps * std::min(1.0, kUsualModelBytes / model.size()));
  for (int step = 0; step < steps; ++step) {
    report_progress(progress, "Adapting the network", step, steps);
    trainer.learn(batch_for(step, looks), peak_rate, step, steps);
  }
  report_progress(progress, "Adapting the network", steps, steps);
  return trainer.graph().learned();
}

}  // namespace kinfant::tracking
