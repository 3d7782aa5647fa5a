#include "methods/neural/network_method.h"

#include <gmock/gmock.h>

#include <numeric>

#include "deep_learning/module.h"
#include "methods/test_support.h"
#include "simulation/true_poses.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/puppet.h"

namespace kinfant::methods {
namespace {

using enum Joint;
using Predictions = std::vector<Prediction>;
using Words = std::vector<std::string>;

constexpr double kClipSourceS = 20;
constexpr double kRateHz = 30;
constexpr Stretch kWhole{0, kClipSourceS};
constexpr Stretch kPlantedStretch{8, 20};
constexpr double kPlantedHz = 4;
constexpr double kDecoyHz = 1.2;

/// A simulated infant whose right leg trembles during `trembling`. Its left arm makes a slower one
/// of the same size throughout, which says nothing of the class and must not draw the explanation.
PoseTrack film(int infant, Stretch trembling) {
  const simulation::Camera camera;
  PoseTrack track =
      simulation::true_poses(simulation::make_infant(infant, Movement::kFidgetyAbsent, 0), camera,
                             static_cast<int>(kRateHz * kClipSourceS), kRateHz);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    const double time_s = track.time_s(frame);
    const auto shake = [&](const Limb& limb, double reach_trunks, double hz) {
      for (const auto& [joint, share] : {std::pair{limb.middle, 0.5}, {limb.distal, 1}}) {
        const Point offset = circle(share * reach_trunks * camera.trunk_px, hz, time_s);
        track.at(frame, joint) = keypoint_at(track.position(frame, joint) + offset, 1);
      }
    };
    shake(kLimbs[0], 0.1, kDecoyHz);
    shake(kLimbs[3], trembling.contains(time_s) ? 0.1 : 0, kPlantedHz + 0.01 * (infant % 8));
  }
  return simulation::add_tracker_noise(std::move(track), 0.2, infant);
}

class Networks : public testing::Test {
 protected:
  void SetUp() override {
    if (!deep_learning::has_torch_module()) {
      GTEST_SKIP() << "built without the libtorch module";
    }
  }

  /// Odd infants tremble throughout, and are of the second class.
  void prepare(const std::string& name, const Words& settings, int infant_count) {
    method = ready_method(name, settings).method;
    features.resize(infant_count);
    examples.clear();
    for (int i = 0; i < infant_count; ++i) {
      features[i] = extract(film(i, i % 2 == 1 ? kWhole : Stretch()));
      examples.push_back({&features[i], i % 2, i, i});
    }
  }

  [[nodiscard]] Features extract(const PoseTrack& track) const {
    return method->extract({track, track, std::array{kWhole}});
  }

  /// Of three new infants who tremble in this stretch, and then of three who lack the tremor.
  std::pair<Predictions, Predictions> explanations(const std::string& name, const Words& settings,
                                                   Stretch trembling) {
    prepare(name, settings, 20);
    const NamedArrays arrays = method->fit(examples, {});
    const auto predictor = method->load(arrays, 2);
    std::pair<Predictions, Predictions> predictions;
    for (const int infant : {20, 21, 22}) {
      predictions.first.push_back(
          predictor->predict(extract(film(infant, trembling)), {.explain = true}));
      predictions.second.push_back(
          predictor->predict(extract(film(infant, {})), {.explain = true}));
    }
    return predictions;
  }

  std::shared_ptr<const Learner> method;
  std::vector<Features> features;
  std::vector<Example> examples;
};

const JointAttention& top_joint(const Prediction& prediction) {
  return *std::ranges::max_element(prediction.attention.joints, {}, &JointAttention::weight);
}

void expect_the_right_leg(const Prediction& prediction) {
  EXPECT_GT(prediction.class_scores[1], 0.5);
  ASSERT_EQ(prediction.attention.joints.size(), 12);
  double total = 0;
  for (const JointAttention& joint : prediction.attention.joints) {
    total += joint.weight;
  }
  EXPECT_NEAR(total, 1, 1e-9);
  EXPECT_THAT(top_joint(prediction).joint, testing::AnyOf(kRightKnee, kRightAnkle));
  EXPECT_GT(prediction.limb_weights.at(3), 0.5);
}

/// No joints is an honest answer, but not for all.
void expect_the_lack_in_the_right_leg(const Predictions& predictions) {
  int explained = 0;
  for (const Prediction& prediction : predictions) {
    EXPECT_LT(prediction.class_scores[1], 0.5);
    if (!prediction.attention.joints.empty()) {
      EXPECT_GT(prediction.limb_weights.at(3), 0.5);
      ++explained;
    }
  }
  EXPECT_GE(explained, 2);
}

TEST_F(Networks, FaigcnPointsAtThePlantedLimbAndBand) {
  const auto [trembling, lacking] = explanations("faigcn", {"epochs=30"}, kWhole);
  expect_the_lack_in_the_right_leg(lacking);
  for (const Prediction& prediction : trembling) {
    expect_the_right_leg(prediction);
    const std::vector<double>& weights = top_joint(prediction).band_weights;
    ASSERT_EQ(weights.size(), 99);
    double in_band = 0;  // A twelfth of the frequencies.
    for (int i = 0; const AttentionBand band : prediction.attention.bands) {
      in_band += std::abs(band.low_hz - kPlantedHz) < 0.25 ? weights[i] : 0;
      ++i;
    }
    EXPECT_NEAR(std::reduce(weights.begin(), weights.end()), 1, 1e-6);
    EXPECT_GT(in_band, 0.5);
  }
}

TEST_F(Networks, TranscpPointsAtThePlantedLimbAndStretch) {
  const auto [trembling, lacking] =
      explanations("transcp", {"epochs=12", "clip_s=1", "learning_rate=0.001"}, kPlantedStretch);
  expect_the_lack_in_the_right_leg(lacking);
  for (const Prediction& prediction : trembling) {
    expect_the_right_leg(prediction);
    ASSERT_EQ(prediction.attention.moments.size(), 2 * kClipSourceS);
    double inside = 0;
    for (double end_s = 0; const auto& [stretch, weight] : prediction.attention.moments) {
      EXPECT_NEAR(stretch.start_s, std::exchange(end_s, stretch.end_s), 1e-9);
      inside += kPlantedStretch.contains(stretch.start_s + 0.25) ? weight : 0;
    }
    EXPECT_NEAR(inside, 1, 0.1);  // An even spread would give 0.6.
  }
}

TEST_F(Networks, StGcnPointsAtThePlantedLimbAndScoresItsStretchHigher) {
  const auto [trembling, lacking] =
      explanations("st-gcn", {"epochs=10", "clip_s=1"}, kPlantedStretch);
  expect_the_lack_in_the_right_leg(lacking);
  for (const Prediction& prediction : trembling) {
    expect_the_right_leg(prediction);
    int right = 0;
    for (const auto& [stretch, scores] : prediction.windows) {
      right += (scores[1] > 0.5) == kPlantedStretch.contains(stretch.start_s + 0.25) ? 1 : 0;
    }
    EXPECT_GT(right, 0.85 * prediction.windows.size());
  }
}

TEST_F(Networks, TrainTheLargePresetOfTranscpForAStepAndPredict) {
  prepare("transcp", {"preset=large", "head=on", "epochs=1", "clip_s=1"}, 2);
  const NamedArrays arrays = method->fit(examples, {});
  std::size_t parameters = 0;
  for (const auto& [name, array] : arrays.all()) {
    if (!name.starts_with("input.") && name != "training_curve") {
      parameters += std::get<std::vector<float>>(array.values).size();
    }
  }
  Features clip = features[0];
  clip.values.values.resize(clip.values.columns);
  clip.windows.resize(1);

  const Prediction prediction = method->load(arrays, 2)->predict(clip, {});

  EXPECT_EQ(parameters, 47'232'797);
  EXPECT_EQ(prediction.embedding.size(), 256);
  EXPECT_NEAR(prediction.class_scores[1], 0.5, 0.4);
}

TEST_F(Networks, HeedEverySwitchAndTakeThreeClasses) {
  const std::map<std::string, Words> switches = {
      {"faigcn",
       {"head=on", "binning=off", "binning_constant=1.02", "attention=cosine", "attention=off",
        "joint_attention=on", "scaling=joint", "dropout=0"}},
      {"transcp",
       {"head=on", "smoothing=off", "differences=off", "graph=off", "spatial_attention=off",
        "temporal_transformer=off", "attention_reach=3", "fusion=one-way", "fusion=off",
        "smoothness_weight=0", "diversity_weight=0", "augmentation=off", "clips=2"}},
      {"st-gcn", {"head=on", "width=2", "input=position", "clips=1"}}};
  for (const auto& [name, settings] : switches) {
    const auto first_loss = [&](const std::string& setting) {
      prepare(name, {"epochs=1", setting}, 3);
      examples[2].label = 2;
      const NamedArrays arrays = method->fit(examples, {.class_count = 3});
      return method->load(arrays, 3)->training_curve().at(0).loss;
    };
    const double usual = first_loss("epochs=1");
    EXPECT_NEAR(usual, std::log(3), 0.3);
    for (const std::string& setting : settings) {
      EXPECT_NE(first_loss(setting), usual) << setting;
    }
  }
}

TEST_F(Networks, StoreTheBinningThatTheSearchChose) {
  prepare("faigcn", {"epochs=1", "cutoff_hz=2", "binning=search", "binning_constant=1.02"}, 6);
  const NamedArrays searched = method->fit(examples, {});
  const double score = method->load(searched, 2)->predict(features[0], {}).class_scores[1];
  const double constant = searched.get<double>("binning_constant", {1})[0];

  prepare("faigcn", {"epochs=1", "cutoff_hz=2", fmt::format("binning_constant={}", constant)}, 6);

  EXPECT_EQ(method->load(method->fit(examples, {}), 2)->predict(features[0], {}).class_scores[1],
            score);
}

TEST_F(Networks, ShareAFolderOfCheckpointsWithoutMixingUpTheirFits) {
  const TempFolder folder;
  FitOptions options{.network = {.checkpoints = folder.path()}};
  const auto fit_anew = [&](std::size_t files) {
    EXPECT_TRUE(method->fit(examples, options) == method->fit(examples, {.seed = options.seed}));
    EXPECT_EQ(list_folder(folder.path()).size(), files);
  };
  prepare("faigcn", {"epochs=1", "cutoff_hz=1"}, 3);
  fit_anew(1);
  fit_anew(1);
  options.seed = 1;
  fit_anew(2);
  prepare("faigcn", {"epochs=1", "cutoff_hz=1", "dropout=0"}, 3);
  fit_anew(3);
  examples[0].label = 1;
  fit_anew(4);
  features[0].values.values[7] *= 2;
  fit_anew(5);
}

TEST_F(Networks, RefuseANegativeVarianceAndAnotherNumberOfClasses) {
  prepare("faigcn", {"epochs=1", "cutoff_hz=1"}, 2);
  const NamedArrays sound = method->fit(examples, {});
  NamedArrays arrays;
  for (const auto& [name, array] : sound.all()) {
    arrays.add(name, name == "layer0.norm.variance" ? Array{{32}, std::vector(32, -1.F)} : array);
  }

  EXPECT_THAT([&] { return method->load(arrays, 2); }, FailsWith("negative variance"));
  EXPECT_THAT([&] { return method->load(sound, 2'000'000'000); }, FailsWith("wrong shape"));
}

}  // namespace
}  // namespace kinfant::methods
