#include "evaluation/fold_outcome.h"

#include <gmock/gmock.h>

#include <numeric>

#include "evaluation/evaluation.h"
#include "evaluation/fit_pool.h"
#include "evaluation/joint_noise.h"
#include "evaluation/permutations.h"
#include "numeric/statistics.h"
#include "support/puppet.h"

namespace kinfant::evaluation {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::SizeIs;

methods::Features score_of(float score) { return {.values = {1, {score}}}; }

/// Its score is its one feature, unless it has collapsed to the share of positives. Each fit embeds
/// that feature along another axis and at another place, as networks do.
class MadeUpNetwork : public methods::Learner {
 public:
  static constexpr int kEpochs = 4;
  bool collapses = false;
  mutable std::vector<methods::NetworkFitOptions> fits;

  [[nodiscard]] std::vector<methods::FeatureInfo> feature_infos() const override {
    return {{"score"}};
  }
  [[nodiscard]] methods::Features extract(const methods::AssessedRecording&) const override {
    return {};
  }

  [[nodiscard]] NamedArrays fit(std::span<const methods::Example> examples,
                                const methods::FitOptions& options) const override {
    fits.push_back(options.network);
    for (int epoch = 0; epoch < kEpochs; ++epoch) {
      report_progress(options.progress, "Training", epoch, kEpochs);
    }
    const double positives = std::ranges::count(examples, 1, &methods::Example::label);
    NamedArrays arrays;
    arrays.add("state", std::vector{1.0 * fits.size(), positives / examples.size()});
    return arrays;
  }

  [[nodiscard]] std::unique_ptr<methods::Predictor> load(const NamedArrays& arrays,
                                                         int) const override {
    struct Fitted : methods::Predictor {
      int number = 0;
      std::optional<double> constant;

      [[nodiscard]] methods::Prediction predict(const methods::Features& features,
                                                const methods::PredictOptions&) const override {
        const double score = constant.value_or(features.values.values[0]);
        std::vector<float> embedding(3, 100.0F * number);
        embedding[number % 3] -= static_cast<float>(score);
        return {.class_scores = {1 - score, score}, .embedding = embedding};
      }
      [[nodiscard]] std::vector<methods::TrainingEpoch> training_curve() const override {
        return {{1.0 * number, 0.5}};
      }
    };
    const std::span<const double> state = arrays.get<double>("state", {2});
    auto fitted = std::make_unique<Fitted>();
    fitted->number = static_cast<int>(state[0]);
    fitted->constant = collapses ? std::optional(state[1]) : std::nullopt;
    return fitted;
  }
};

/// Twelve infants. The odd ones are positive and score 0.75, and the others 0.25.
class FoldOutcomes : public testing::Test {
 protected:
  FoldOutcomes() {
    static const methods::MethodInfo info{.name = "net"};
    set.methods.push_back({{&info, methods::Settings({}, {})}, {}, network});
    for (int i = 0; i < 12; ++i) {
      const std::string name = fmt::format("{:02}", i);
      set.recordings.push_back({.recording = name,
                                .infant = name,
                                .label = i % 2,
                                .infant_index = i,
                                .group = i,
                                .features = {score_of(i % 2 == 1 ? 0.75F : 0.25F)}});
    }
    folds = stratified_folds(set, 3, 0);
  }

  MethodPredictions validate(const FoldExtras& extras, const CrossValidationOptions& options = {},
                             const Progress& progress = {}) {
    const FoldPlan plan = plan_folds(set, 0, folds, options);
    const auto test = [&](int split, methods::FitOptions own, int at_once) {
      own.network.checkpoints = "kept";
      return test_fold(plan, split, extras, own, at_once);
    };
    return cross_validate(plan, test, progress);
  }

  Results assessed(const CrossValidationOptions& options) {
    return assess_predictions({set.classes, false, {validate({}, options)}}, {});
  }

  std::shared_ptr<MadeUpNetwork> network = std::make_shared<MadeUpNetwork>();
  methods::ExampleSet set{.classes = {"no", "yes"}};
  Folds folds;
};

TEST_F(FoldOutcomes, EveryInnerFitGetsTheDeviceAndTheCheckpoints) {
  validate({}, {.decision = {.calibrate = true}, .device = Device::kCuda});
  EXPECT_THAT(network->fits, SizeIs(3 * (kDefaultFoldCount + 1)));
  EXPECT_THAT(network->fits, Each(Field(&methods::NetworkFitOptions::device, Device::kCuda)));
  EXPECT_THAT(network->fits, Each(Field(&methods::NetworkFitOptions::checkpoints, "kept")));
}

TEST_F(FoldOutcomes, ProgressRisesWithEveryEpochUnderOneName) {
  std::vector<double> shares;
  validate({}, {}, [&](std::string_view task, double done, double total) {
    EXPECT_EQ(task, "Testing net");
    shares.push_back(std::round(1e6 * done / total));
  });
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_GT(std::set(shares.begin(), shares.end()).size(), 3 * MadeUpNetwork::kEpochs);
  EXPECT_EQ(shares.back(), 1e6);
}

TEST_F(FoldOutcomes, EachFoldHasItsOwnCurveAndItsOwnMap) {
  const MethodPredictions predictions = validate({.map = true});
  for (int fold = 0; fold < 3; ++fold) {
    const FoldTraining& training = predictions.training[fold];
    EXPECT_THAT(training.curve, ElementsAre(Field(&methods::TrainingEpoch::loss, fold + 1)));
    ASSERT_THAT(training.map.infants, SizeIs(12));
    for (const MappedInfant& infant : training.map.infants) {
      EXPECT_EQ(infant.held_out, folds.of_infant.at(std::stoi(infant.infant)) == fold);
      EXPECT_NEAR(infant.x, infant.label == 1 ? 0.25 : -0.25, 1e-6);
      EXPECT_EQ(infant.y, 0);
    }
  }
}

TEST_F(FoldOutcomes, NoisyRecordingsWithoutAScoreAreCountedAndNeverRight) {
  FoldExtras extras{.noisy_infants = {0, 1, 2, 3, 4, 5}};
  extras.with_noise = [](const methods::LabelledRecording& recording) {
    const int i = recording.infant_index;
    const NoisyFeatures same{true, recording.features[0]};
    const NoisyFeatures refused{false, {}};
    const NoisyFeatures unusable{true, {}};
    return std::vector{same, i == 1 ? NoisyFeatures{true, score_of(0)} : same,
                       i < 2 ? refused : (i == 2 ? unusable : same), refused};
  };
  const std::vector<NoiseResult> noise = validate(extras).noise;
  ASSERT_THAT(noise, SizeIs(5));
  EXPECT_THAT(noise, Each(Field(&NoiseResult::infants, 6)));
  EXPECT_EQ(noise[0].accuracy.value, 1);
  EXPECT_EQ(noise[2].level, 0.3);
  EXPECT_DOUBLE_EQ(noise[2].balanced_accuracy.value, (1 + 2.0 / 3) / 2);
  EXPECT_EQ(noise[3].not_assessable, 2);
  EXPECT_EQ(noise[3].withheld, 1);
  EXPECT_EQ(noise[3].accuracy.value, 1);
  EXPECT_EQ(noise[3].right_of_all.value, 0.5);
  EXPECT_TRUE(std::isnan(noise[4].accuracy.value));
  EXPECT_EQ(noise[4].right_of_all.value, 0);
}

TEST_F(FoldOutcomes, OneAnswerForAllIsTheGravestVerdict) {
  EXPECT_THAT(assessed({}).cautions, testing::Not(Contains(HasSubstr("same answer"))));

  network->collapses = true;
  const Results evaluation = assessed({});
  EXPECT_EQ(evaluation.verdict.headline, "The method gives every infant the same answer");
  EXPECT_THAT(evaluation.verdict.statements,
              ElementsAre(HasSubstr("all 12 infants the same answer, 'no'"), HasSubstr("chance")));
}

TEST_F(FoldOutcomes, FoldsThatEachHaveOneAnswerAreFoundThoughTheirAnswersDiffer) {
  network->collapses = true;
  folds = leave_one_out_folds(set);
  const Results evaluation = assessed({.rebalance = false});
  EXPECT_EQ(evaluation.predictors[0].same_answer, std::nullopt);
  EXPECT_THAT(evaluation.cautions, Contains(HasSubstr("In 12 of 12 folds, the model of net")));
}

TEST_F(FoldOutcomes, ASampleTakesAllOfARareClass) {
  std::vector<methods::Example> examples;
  examples.reserve(200);
  for (int i = 0; i < 200; ++i) {
    examples.push_back({.label = i / 2 < 3 ? 1 : 0, .infant = i / 2});
  }
  std::vector<int> places(examples.size());
  std::iota(places.begin(), places.end(), 0);
  const std::set<int> sample = balanced_sample(examples, places, 10, 0);
  EXPECT_THAT(sample, testing::AllOf(SizeIs(10), testing::IsSupersetOf({0, 1, 2})));
  EXPECT_NE(sample, balanced_sample(examples, places, 10, 1));
}

TEST_F(FoldOutcomes, ShufflesAreTheSameInAnyRuns) {
  const FoldPlan plan = plan_folds(set, 0, folds, {});
  const std::vector<double> whole = permuted_aucs(plan, 0, 6, {});
  EXPECT_EQ(permuted_aucs(plan, 4, 6, {}), std::vector(whole.begin() + 4, whole.end()));
  EXPECT_GT(std::set(whole.begin(), whole.end()).size(), 1);
}

TEST(JointNoise, IsAShareOfEachJointsOwnSpread) {
  // A circle of radius r has a standard deviation of r / sqrt(2) along each axis.
  const PoseTrack clean = puppet(circling(Joint::kLeftWrist, 0.2, 1), 100);
  const PoseTrack noisy = with_joint_noise(clean, clean, 0.3, 0, "a");
  std::vector<double> shifts;
  for (int frame = 0; frame < clean.frame_count(); ++frame) {
    shifts.push_back(noisy.at(frame, Joint::kLeftWrist).x - clean.at(frame, Joint::kLeftWrist).x);
    shifts.push_back(noisy.at(frame, Joint::kLeftWrist).y - clean.at(frame, Joint::kLeftWrist).y);
  }
  const double expected_px = 0.3 * 0.2 * kPuppetTrunkPx / std::sqrt(2);
  EXPECT_NEAR(numeric::root_mean_square(shifts), expected_px, 0.03 * expected_px);
  EXPECT_NEAR(noisy.at(9, Joint::kRightKnee).x, clean.at(9, Joint::kRightKnee).x, 1e-6);

  const auto wrist_x = [&](std::uint64_t seed, const char* recording) {
    return with_joint_noise(clean, clean, 0.3, seed, recording).at(0, Joint::kLeftWrist).x;
  };
  EXPECT_EQ(wrist_x(0, "a"), noisy.at(0, Joint::kLeftWrist).x);
  EXPECT_NE(wrist_x(0, "a"), wrist_x(1, "a"));
  EXPECT_NE(wrist_x(0, "a"), wrist_x(0, "b"));
}

}  // namespace
}  // namespace kinfant::evaluation
