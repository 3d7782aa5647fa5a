#include "deep_learning/training.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>

#include "core/interrupt.h"
#include "deep_learning/module.h"
#include "support/errors.h"
#include "support/files.h"
#include "system/worker_pool.h"

namespace kinfant::deep_learning {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Ge;
using testing::Lt;

constexpr TranscpLayers kTinyTranscp = {.width = 8, .feed_forward = 8, .heads = 2};

Architecture tiny(const decltype(Architecture::layers)& layers) {
  return {.steps = 6, .joints = 2, .channels = 2, .adjacency = {.5, .5, .5, .5}, .layers = layers};
}

/// Noise, to which the second class adds `signal`.
TrainingSet noisy_set(const std::vector<int>& labels, double signal) {
  TrainingSet set{.labels = labels};
  for (const int label : labels) {
    set.weights.push_back(0.5 * labels.size() / std::ranges::count(labels, label));
  }
  set.draw = [=](int recording, RandomDraws& random) {
    std::vector<float> input(tiny({}).input_size());
    std::ranges::generate(input, [&] { return random.within(1) + signal * labels[recording]; });
    return input;
  };
  return set;
}

class NetworkTraining : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_torch_module()) {
      GTEST_SKIP() << "built without the libtorch module";
    }
  }

  [[nodiscard]] TrainedNetwork train(const Architecture& architecture,
                                     const TrainingOptions& options = {}) const {
    return train_network(architecture, schedule, set, options);
  }

  const std::vector<Architecture> all = {tiny(FaigcnLayers()), tiny(kTinyTranscp),
                                         tiny(StGcnLayers{2})};
  TrainingSchedule schedule{
      .epochs = 4, .draws = 2, .batch_size = 6, .learning_rate = 0.01, .dropout = 0.1};
  TrainingSet set = noisy_set({0, 1, 0, 1, 0, 1, 0}, 1);  // Three steps in an epoch.
};

TEST(TrainingSchedule, LowersTheRateInTenthsOrAlongACosine) {
  const TrainingSchedule steps{.epochs = 500, .learning_rate = 1e-3, .decay_epochs = 100};
  EXPECT_DOUBLE_EQ(steps.rate_in(99), 1e-3);
  EXPECT_DOUBLE_EQ(steps.rate_in(100), 1e-4);
  EXPECT_DOUBLE_EQ(steps.rate_in(499), 1e-7);

  const TrainingSchedule cosine{.epochs = 150, .learning_rate = 4};
  EXPECT_DOUBLE_EQ(cosine.rate_in(0), 4);
  EXPECT_DOUBLE_EQ(cosine.rate_in(50), 3);
  EXPECT_DOUBLE_EQ(cosine.rate_in(75), 2);
}

TEST_F(NetworkTraining, RecordsAFallingLossAndARisingAccuracy) {
  schedule.epochs = 15;
  const std::vector<double> curve = train(all[0]).curve;

  ASSERT_EQ(curve.size(), 30);
  EXPECT_LT(curve[28], curve[0] / 2);
  EXPECT_NEAR(curve[29], 1, 1e-6);
}

TEST_F(NetworkTraining, RepeatsWithAnyThreadsAndBesideOtherTrainings) {
  for (const Architecture& architecture : all) {
    const std::vector<float> alone = train(architecture, {.seed = 3}).weights;
    const auto run = [&](int i) {
      return train(architecture, {.seed = 3, .threads = i + 1}).weights;
    };

    EXPECT_THAT(system::WorkerPool(3).map(3, run), Each(alone));
    EXPECT_NE(train(architecture, {.seed = 4}).weights, alone);
  }
}

TEST_F(NetworkTraining, GoesOnFromAnInterruptionToTheSameWeights) {
  for (const Architecture& architecture : all) {
    const TempFolder folder;
    std::vector<double> steps;
    TrainingOptions options{.checkpoint = folder / "state"};
    options.progress = [&](std::string_view, double done, double) {
      steps.push_back(done);
      if (steps.size() == 6) {
        throw Interrupted();
      }
    };
    EXPECT_THROW(static_cast<void>(train(architecture, options)), Interrupted);

    const TrainedNetwork resumed = train(architecture, options);

    const TrainedNetwork whole = train(architecture);
    EXPECT_EQ(resumed.weights, whole.weights);
    EXPECT_EQ(resumed.curve, whole.curve);
    EXPECT_EQ(train(architecture, options).weights, whole.weights);  // It takes no further step.
    EXPECT_THAT(steps, testing::ElementsAre(0, 1, 2, 3, 4, 5, 5, 6, 7, 8, 9, 10, 11));
  }
}

TEST_F(NetworkTraining, StartsAnewFromADamagedCheckpoint) {
  const TempFolder folder;
  const TrainingOptions options{.checkpoint = folder / "state"};
  const std::vector<float> expected = train(all[0], options).weights;
  std::string bytes = read_text(options.checkpoint);
  bytes[500] ^= 1;

  for (const std::string& damaged : {bytes, bytes.substr(0, 500), std::string()}) {
    folder.write("state", damaged);
    EXPECT_EQ(train(all[0], options).weights, expected);
  }
}

TEST_F(NetworkTraining, SaysThatItDiverged) {
  schedule.learning_rate = 1000;
  for (const Architecture& architecture : all) {
    EXPECT_THAT([&] { return train(architecture); }, FailsWith("diverged in epoch 1 of 4"));
  }
}

// With nothing to learn, the best score is the weighted share of the class: a half, not an eighth.
TEST_F(NetworkTraining, DoesNotFavourTheLargerClass) {
  set = noisy_set({0, 0, 0, 0, 0, 0, 0, 1}, 0);
  schedule = {.epochs = 20, .batch_size = 8, .learning_rate = 0.01};
  const auto network =
      torch_engine().make(all[1], weight_specs(all[1]), train(all[1]).weights, false);

  RandomDraws random(9, 9);
  const std::vector<float> logits = network->predict(set.draw(0, random)).logits;

  EXPECT_NEAR(logits[1] - logits[0], 0, 0.5);  // An eighth would be -1.95.
}

TEST_F(NetworkTraining, UsesCudaOrSaysThatThereIsNone) {
  const auto on_cuda = [&] { return train(all[1], {.on_cuda = true}); };
  if (torch_engine().has_cuda()) {
    EXPECT_NEAR(on_cuda().curve.front(), train(all[1]).curve.front(), 1e-3);
  } else {
    EXPECT_THAT(on_cuda, FailsWith("built without CUDA"));
  }
}

/// TransCP-Net's extra losses for an input, with the attention's weights scaled by `sharpness`.
std::vector<float> penalties(const TranscpLayers& layers, const std::vector<float>& input,
                             double sharpness) {
  std::vector<WeightSpec> specs = weight_specs(tiny(layers));
  for (WeightSpec& spec : specs) {
    spec.spread *= spec.name.find("query_key_value") == std::string::npos ? 1 : sharpness;
  }
  return torch_engine()
      .make(tiny(layers), specs, initial_weights(specs, 1), false)
      ->penalties(input);
}

TEST_F(NetworkTraining, HasADiversityLossFromZeroForEqualHeadsDownToMinusOne) {
  TranscpLayers layers = kTinyTranscp;
  layers.temporal_layers = 1;
  layers.heads = 4;
  layers.smoothness_weight = 0;
  layers.diversity_weight = 1;
  RandomDraws random(1, 1);
  const std::vector<float> input = set.draw(0, random);

  EXPECT_EQ(penalties(layers, input, 0).at(0), 0);
  EXPECT_THAT(penalties(layers, input, 1000).at(0), AllOf(Ge(-1), Lt(-0.25)));
}

TEST_F(NetworkTraining, HasNoSmoothnessLossForAConstantSequence) {
  TranscpLayers layers = kTinyTranscp;
  layers.temporal_layers = 0;  // Their code of position changes from frame to frame.
  RandomDraws random(1, 1);

  EXPECT_NEAR(penalties(layers, std::vector(24, 0.7F), 1).at(0), 0, 1e-12);
  EXPECT_GT(penalties(layers, set.draw(0, random), 1).at(0), 1e-4);
}

TEST_F(NetworkTraining, ScoresClipsThatShareFramesAsEachAlone) {
  const deep_learning::Architecture architecture = tiny(kTinyTranscp);
  const std::vector<WeightSpec> specs = weight_specs(architecture);
  const auto network = torch_engine().make(architecture, specs, initial_weights(specs, 1), false);
  RandomDraws random(1, 1);
  const std::vector<float> first = set.draw(0, random);
  std::vector<float> second = set.draw(1, random);
  std::copy(first.begin() + first.size() / 2, first.end(), second.begin());
  std::vector<float> both = first;
  both.insert(both.end(), second.begin(), second.end());

  std::vector<float> alone = network->predict(first).logits;
  std::ranges::copy(network->predict(second).logits, std::back_inserter(alone));

  EXPECT_THAT(network->predict(both).logits, testing::Pointwise(testing::FloatNear(1e-6), alone));
}

std::size_t parameter_count(const Architecture& architecture) {
  std::size_t count = 0;
  for (const WeightSpec& spec : weight_specs(architecture)) {
    count += spec.learned ? spec.size() : 0;
  }
  return count;
}

// An encoder block has 4 d^2 + 2 d ff + ff + 9 d.
TEST(Architecture, HasTheParametersOfItsLayers) {
  EXPECT_EQ(parameter_count({.channels = 2, .layers = FaigcnLayers()}), 22'146);
  EXPECT_EQ(parameter_count({.channels = 6, .layers = TranscpLayers()}), 173'285);
  const auto large = [](int width, int feed_forward) {
    return parameter_count(
        {.channels = 6, .layers = TranscpLayers{width, feed_forward, 6, 8, 512, 256}});
  };
  EXPECT_EQ(large(512, 2048), 23'514'885);
  EXPECT_EQ(large(768, 2048), 41'293'829);
  EXPECT_EQ(large(768, 2600), 47'232'797);
  EXPECT_EQ(large(768, 3072), 52'311'045);
}

}  // namespace
}  // namespace kinfant::deep_learning
