#include "evaluation/cross_validation.h"

#include <gmock/gmock.h>

#include <random>

#include "evaluation/evaluation.h"
#include "evaluation/learning.h"
#include "evaluation/permutations.h"
#include "methods/classified/classified_method.h"
#include "numeric/statistics.h"
#include "support/errors.h"

namespace kinfant::evaluation {
namespace {

using testing::Each;
using testing::ElementsAre;

/// A library classifier on features that the test supplies.
class GivenFeatures : public methods::ClassifiedMethod {
 public:
  using ClassifiedMethod::ClassifiedMethod;
  static constexpr int kCount = 5;

  [[nodiscard]] std::vector<methods::FeatureInfo> feature_infos() const override {
    return std::vector<methods::FeatureInfo>(kCount);
  }
  [[nodiscard]] methods::Features extract(const methods::AssessedRecording&) const override {
    return {};
  }
};

/// Learns nothing but the share of positives, and keeps the families of each fit.
class ShareOfPositives : public methods::Learner {
 public:
  mutable std::vector<std::set<int>> fits;

  [[nodiscard]] std::vector<methods::FeatureInfo> feature_infos() const override { return {}; }
  [[nodiscard]] methods::Features extract(const methods::AssessedRecording&) const override {
    return {};
  }

  [[nodiscard]] NamedArrays fit(std::span<const methods::Example> examples,
                                const methods::FitOptions&) const override {
    std::set<int>& groups = fits.emplace_back();
    for (const methods::Example& example : examples) {
      groups.insert(example.group);
    }
    NamedArrays arrays;
    arrays.add("share",
               std::vector{1.0 * std::ranges::count(examples, 1, &methods::Example::label) /
                           examples.size()});
    return arrays;
  }

  [[nodiscard]] std::unique_ptr<methods::Predictor> load(const NamedArrays& arrays,
                                                         int) const override {
    struct Constant : methods::Predictor {
      explicit Constant(double own) : share(own) {}
      [[nodiscard]] methods::Prediction predict(const methods::Features&,
                                                const methods::PredictOptions&) const override {
        return {{1 - share, share}};
      }
      double share;
    };
    return std::make_unique<Constant>(arrays.get<double>("share", {1})[0]);
  }
};

methods::ReadyMethod ready(std::shared_ptr<const methods::Learner> method) {
  static const methods::MethodInfo info{.name = "test"};
  return {{&info, methods::Settings({}, {})}, {}, std::move(method)};
}

methods::ReadyMethod classifier(const std::string& name) {
  std::vector<methods::SettingSpec> specs = methods::settings_of_classifiers();
  specs.push_back(methods::classifier_setting(name));
  return ready(std::make_shared<GivenFeatures>(methods::Settings(specs, {})));
}

struct Design {
  int infants = 12;
  int positives = 4;
  double signal = 0;  // How far the positives' features are shifted.
  int windows = 1;    // They lie close around each infant's own habit.
  unsigned seed = 1;
};

methods::ExampleSet cohort_of(const Design& design, methods::ReadyMethod method) {
  std::mt19937 random(design.seed);
  std::normal_distribution<float> normal;
  methods::ExampleSet set{.classes = {"no", "yes"}, .methods = {std::move(method)}};
  for (int i = 0; i < design.infants; ++i) {
    const int label = i < design.positives ? 1 : 0;
    std::vector<float> habit(GivenFeatures::kCount);
    std::ranges::generate(habit, [&] { return normal(random) + label * design.signal; });
    methods::Features features{.values = {.columns = GivenFeatures::kCount}};
    for (int window = 0; window < design.windows; ++window) {
      for (const float value : habit) {
        features.values.values.push_back(value + 0.05F * normal(random));
      }
    }
    const std::string name = fmt::format("{:03}", i);
    set.recordings.push_back({.recording = name,
                              .infant = name,
                              .row = i,
                              .label = label,
                              .infant_index = i,
                              .group = i,
                              .features = {features}});
  }
  return set;
}

std::vector<ScoredInfant> held_out(const methods::ExampleSet& set, const Folds& folds,
                                   const CrossValidationOptions& options = {}) {
  return join_by_infant(cross_validate(set, 0, folds, options, {}).recordings);
}

double auc_of(const methods::ExampleSet& set, const Folds& folds,
              const CrossValidationOptions& options = {}) {
  return fit_auc(held_out(set, folds, options), 2).value;
}

TEST(CrossValidation, LearningOnlyTheShareOfPositivesIsChanceInAnyFolds) {
  methods::ExampleSet set = cohort_of({}, ready(std::make_shared<ShareOfPositives>()));
  for (methods::LabelledRecording& recording : set.recordings) {
    recording.site = recording.row < 2 ? "a" : recording.row % 2 == 0 ? "b" : "c";
  }
  EXPECT_EQ(auc_of(set, leave_one_out_folds(set), {.rebalance = false}), 0);
  EXPECT_LT(auc_of(set, site_folds(set), {.rebalance = false}), 0.3);

  EXPECT_EQ(auc_of(set, leave_one_out_folds(set)), 0.5);
  EXPECT_EQ(auc_of(set, stratified_folds(set, 5, 0)), 0.5);
  EXPECT_EQ(auc_of(set, site_folds(set)), 0.5);
}

TEST(CrossValidation, NoiseGivesAMeanAucOfAHalfWithFourPositivesInTwelve) {
  constexpr int kRuns = 600;  // The mean's standard error is then about 0.009.
  for (const char* name : {"logistic", "lda", "knn"}) {
    const methods::ReadyMethod method = classifier(name);
    std::vector<double> five_folds;
    std::vector<double> one_out;
    for (unsigned seed = 0; seed < kRuns; ++seed) {
      const methods::ExampleSet set = cohort_of({.seed = seed}, method);
      five_folds.push_back(auc_of(set, stratified_folds(set, 5, seed), {.seed = seed}));
      one_out.push_back(auc_of(set, leave_one_out_folds(set), {.seed = seed}));
    }
    EXPECT_NEAR(numeric::mean(five_folds), 0.5, 0.025) << name;
    EXPECT_NEAR(numeric::mean(one_out), 0.5, 0.025) << name;
  }
}

TEST(CrossValidation, FindsARealSignalWhateverTheThreads) {
  const methods::ExampleSet set = cohort_of({30, 10, 1.5}, classifier("logistic"));
  const Folds folds = stratified_folds(set, 5, 0);
  const DecisionOptions decision{.rule = DecisionOptions::Rule::kYouden, .calibrate = true};
  const std::vector<ScoredInfant> one = held_out(set, folds, {.decision = decision});
  const std::vector<ScoredInfant> many = held_out(set, folds, {.decision = decision, .threads = 3});
  EXPECT_GT(fit_auc(one, 2).value, 0.9);
  EXPECT_EQ(scores_of(one, 1), scores_of(many, 1));
  EXPECT_EQ(one[0].probability, many[0].probability);
  EXPECT_EQ(fit_auc(one, 2).value, auc_of(set, folds)) << "calibration must not move the AUC";
}

TEST(CrossValidation, NoFitSeesTheHeldOutFamiliesEvenForItsThreshold) {
  const auto spy = std::make_shared<ShareOfPositives>();
  methods::ExampleSet set = cohort_of({24, 8}, ready(spy));
  for (methods::LabelledRecording& recording : set.recordings) {
    recording.group = recording.row % 12;  // Twins, some of them of different classes.
  }
  const Folds folds = stratified_folds(set, 3, 0);
  held_out(set, folds, {.decision = {.rule = DecisionOptions::Rule::kYouden}});

  ASSERT_EQ(spy->fits.size(), 3 * (kDefaultFoldCount + 1));
  for (const methods::LabelledRecording& recording : set.recordings) {
    const int fold = folds.of_infant.at(recording.infant_index);
    for (int fit = 0; fit <= kDefaultFoldCount; ++fit) {
      EXPECT_FALSE(spy->fits[fold * (kDefaultFoldCount + 1) + fit].contains(recording.group));
    }
  }
}

TEST(CrossValidation, AFoldsModelIsTheOneThatTrainingWouldShip) {
  const methods::ExampleSet set = cohort_of({20, 8, 1}, classifier("logistic"));
  Folds folds{.folds = {{"1"}}, .of_infant = {{0, 0}}};
  std::vector<methods::Example> training;
  for (int i = 1; i < 20; ++i) {
    folds.of_infant[i] = Folds::kTrainingOnly;
    training.push_back(methods::example_of(set.recordings[i], 0));
  }
  const DecisionOptions decision{DecisionOptions::Rule::kSensitivity, 0.8, true};
  const methods::Learner& method = *set.methods[0].method;
  const LearnedModel model = learn_model(method, training, decision, {});
  const auto raw = method.load(model.arrays, 2)->predict(set.recordings[0].features[0], {});

  const ScoredInfant tested = held_out(set, folds, {.decision = decision}).at(0);
  EXPECT_EQ(tested.class_scores, raw.class_scores);
  EXPECT_EQ(tested.threshold, model.decision.threshold);
  EXPECT_EQ(tested.probability, calibrated(model.decision, raw.class_scores)[1]);
}

TEST(CrossValidation, AFamilyAcrossSitesIsLearnedFromForNeither) {
  const auto spy = std::make_shared<ShareOfPositives>();
  methods::ExampleSet set = cohort_of({12, 6}, ready(spy));
  for (methods::LabelledRecording& recording : set.recordings) {
    recording.site = std::string(1, "abc"[recording.row % 3]);
  }
  set.recordings[1].group = set.recordings[4].group = 0;  // One at a and two at b.
  const Folds folds = site_folds(set);
  held_out(set, folds, {.rebalance = false});

  EXPECT_EQ(folds.of_infant.at(0), 1);
  EXPECT_THAT(spy->fits,
              ElementsAre(ElementsAre(2, 5, 7, 8, 10, 11), ElementsAre(2, 3, 5, 6, 8, 9, 11),
                          ElementsAre(0, 3, 6, 7, 9, 10)));
}

TEST(CrossValidation, RefusesSitesThatCannotBeHeldOut) {
  methods::ExampleSet set = cohort_of({}, classifier("logistic"));
  EXPECT_THAT([&] { (void)site_folds(set); }, FailsWith("\"000\" has none"));
  for (methods::LabelledRecording& recording : set.recordings) {
    recording.site = recording.row < 6 ? "north" : "south";
  }
  EXPECT_THAT([&] { held_out(set, site_folds(set)); },
              FailsWith("site \"north\" held out, no infant of the class \"yes\""));
}

TEST(CrossValidation, CountsWhatWasWithheldAndWhatWasLearnedFrom) {
  methods::ExampleSet set = cohort_of({}, classifier("logistic"));
  set.recordings[11].features[0] = {.why_empty = "Too short."};
  const MethodPredictions predictions = cross_validate(set, 0, leave_one_out_folds(set), {}, {});
  EXPECT_EQ(predictions.recordings.size(), 11);
  ASSERT_EQ(predictions.withheld.size(), 1);
  EXPECT_EQ(predictions.withheld[0].reason, "Too short.");
  EXPECT_THAT(predictions.training,
              Each(testing::Field(&FoldTraining::infants, ElementsAre(6, 3))));
}

TEST(Permutations, PassARealSignalAndNotOneThatOnlyTellsSitesApart) {
  methods::ExampleSet set = cohort_of({20, 10, 2}, classifier("logistic"));
  const Folds folds = stratified_folds(set, 5, 0);
  const auto test = [&] {
    return permutation_result(auc_of(set, folds),
                              permuted_aucs(plan_folds(set, 0, folds, {}), 0, 199, {.threads = 2}));
  };
  const PermutationResult real = test();
  EXPECT_EQ(real.p, 1.0 / 200);
  EXPECT_NEAR(real.mean_auc, 0.5, 0.05);

  for (methods::LabelledRecording& recording : set.recordings) {
    recording.site = set.classes[recording.label];
  }
  EXPECT_EQ(test().count, 0);
  EXPECT_TRUE(std::isnan(test().p));
}

TEST(Permutations, NeedTwentyArrangementsOfTheLabels) {
  // The first `count` of each class share a site, and every other site has one class.
  const auto rounds_with_mixed = [](int count) {
    methods::ExampleSet set = cohort_of({20, 10, 2}, classifier("logistic"));
    std::array<int, 2> seen{};
    for (methods::LabelledRecording& recording : set.recordings) {
      recording.site = seen[recording.label]++ < count ? "mixed" : set.classes[recording.label];
    }
    const Folds folds = stratified_folds(set, 5, 0);
    return permuted_aucs(plan_folds(set, 0, folds, {}), 0, 3, {}).size();
  };
  EXPECT_EQ(rounds_with_mixed(2), 0);  // 4 choose 2 is 6,
  EXPECT_EQ(rounds_with_mixed(3), 3);  // and 6 choose 3 is 20.
}

TEST(WindowFolds, ScoreNearlyPerfectlyOnLabelsThatMeanNothing) {
  const methods::ExampleSet set =
      cohort_of({.infants = 60, .positives = 30, .windows = 10}, classifier("knn"));
  const WindowLeak leak =
      window_leak(plan_folds(set, 0, stratified_folds(set, 5, 0), {}), {}).value();
  EXPECT_EQ(leak.windows, 600);
  EXPECT_GT(leak.leaking_accuracy, 0.99);
  EXPECT_NEAR(leak.honest_accuracy, 0.5, 0.2);
}

}  // namespace
}  // namespace kinfant::evaluation
