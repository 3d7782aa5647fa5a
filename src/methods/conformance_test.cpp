#include <gmock/gmock.h>

#include <map>
#include <numeric>

#include "cleaning/assess.h"
#include "deep_learning/module.h"
#include "formats/model_file.h"
#include "methods/classified/classifier_table.h"
#include "methods/test_support.h"
#include "numeric/shuffle.h"
#include "simulation/true_poses.h"
#include "support/puppet.h"

// What every row of the table of methods must do.

namespace kinfant::methods {
namespace {

using enum Joint;

constexpr int kInfants = 24;
constexpr int kTrainingInfants = 16;
constexpr double kDurationS = 16;

struct Filming {
  double rate_hz = 30;
  int joint_count = 17;
  double duration_s = kDurationS;
};

struct Tremor {
  double reach_trunks = 0.08;  // At the wrist or ankle.
  int limb_count = 1;          // From the left arm on.
  double step_hz = 0.01;       // From one infant to the next.
  double rise_hz_per_s = 0;    // Of its frequency.
};

/// One that shows in what the method looks at.
Tremor tremor_for(const std::string& method) {
  if (method == "cima") {
    return {.reach_trunks = 0.16};  // It sees the limb's centre, which moves half as far.
  }
  // With one trembling limb, the centre of motion would roam with it as widely as before.
  return {.limb_count = method == "motion-centroid" ? 4 : 1};
}

/// The networks' default schedules take minutes here, and are used if KINFANT_FULL_SCHEDULES is
/// set.
std::vector<std::string> short_schedule(const std::string& method) {
  const std::map<std::string, std::vector<std::string>> schedules = {
      {"faigcn", {"epochs=12", "cutoff_hz=2.5", "learning_rate=0.003"}},
      {"transcp", {"epochs=8", "clip_s=1", "learning_rate=0.001"}},
      {"st-gcn", {"epochs=6", "clip_s=1", "width=4"}}};
  const bool is_short = schedules.contains(method) && !std::getenv("KINFANT_FULL_SCHEDULES");
  return is_short ? schedules.at(method) : std::vector<std::string>();
}

Skeleton skeleton_of(int joint_count) {
  std::vector<std::string> names = Skeleton::coco17().names();
  if (joint_count == 14) {
    names.erase(names.begin(), names.begin() + 5);
    names.emplace_back("head");
  }
  if (joint_count != 17) {
    names.insert(names.begin() + 1, "neck");
  }
  return Skeleton(names);
}

/// A simulated infant with its own build, posture and habits. The left arm of an even one also
/// trembles, as that of an odd one, which is positive, does not.
PoseTrack film_infant(int infant, const Filming& filming, Tremor planted) {
  const simulation::Camera camera;
  const int frame_count = static_cast<int>(filming.duration_s * filming.rate_hz);
  const PoseTrack truth =
      simulation::true_poses(simulation::make_infant(infant, Movement::kFidgetyAbsent, 0), camera,
                             frame_count, filming.rate_hz);
  PoseTrack track(skeleton_of(filming.joint_count), truth.times_s());
  const double reach_px = infant % 2 == 0 ? planted.reach_trunks * camera.trunk_px : 0;
  for (int frame = 0; frame < frame_count; ++frame) {
    for (const std::string& name : track.skeleton().names()) {
      const Joint joint = *joint_named(name);
      double share = 0;
      for (const Limb& limb : std::span(kLimbs).first(planted.limb_count)) {
        share += joint == limb.distal ? 1 : (joint == limb.middle ? 0.5 : 0);
      }
      const double time_s = track.time_s(frame);
      const double mean_hz = 2 + planted.step_hz * infant + planted.rise_hz_per_s * time_s / 2;
      const Point tremor = circle(share * reach_px, mean_hz, time_s);
      track.at(frame, joint) = keypoint_at(truth.position(frame, joint) + tremor, 1);
    }
  }
  return simulation::add_tracker_noise(std::move(track), 0.2, infant);
}

/// The share of pairs of a positive and a negative that are in order, ties counting half.
double auc(const std::vector<double>& scores, const std::vector<int>& labels) {
  double right = 0;
  double pairs = 0;
  for (std::size_t a = 0; a < scores.size(); ++a) {
    for (std::size_t b = 0; b < scores.size(); ++b) {
      if (labels[a] > labels[b]) {
        right += scores[a] == scores[b] ? 0.5 : (scores[a] > scores[b] ? 1 : 0);
        ++pairs;
      }
    }
  }
  return right / pairs;
}

class Conformance : public testing::TestWithParam<std::string> {
 protected:
  void use(const Filming& filming,
           const std::vector<std::string>& settings = short_schedule(GetParam())) {
    ready_ = ready_method(GetParam(), settings, skeleton_of(filming.joint_count));
  }

  /// For tests that do not need the signal to be found.
  void learn_briefly() {
    if (std::vector<std::string> settings = short_schedule(GetParam()); !settings.empty()) {
      settings.emplace_back("epochs=3");
      use({}, settings);
    }
  }

  void SetUp() override {
    if (find_method(GetParam()).is_network && !deep_learning::has_torch_module()) {
      GTEST_SKIP() << "built without the libtorch module";
    }
    use({});
  }

  [[nodiscard]] PoseTrack film(int infant, const Filming& filming = {}) const {
    return film_infant(infant, filming, tremor);
  }

  [[nodiscard]] const Learner& method() const { return *ready_->method; }

  [[nodiscard]] Features extract(const PoseTrack& raw, std::vector<Finding> findings = {}) const {
    const Assessment assessment =
        cleaning::assess_track(raw, {.min_usable_s = 10, .earlier_findings = std::move(findings)});
    if (!assessment.assessable) {
      throw std::runtime_error(assessment.findings.front().message);
    }
    Features features = extract_features(*ready_, {raw, assessment.trusted, assessment.usable});
    if (features.values.rows() == 0) {
      throw std::runtime_error(features.why_empty);
    }
    return features;
  }

  /// Of the infants from `first` up to `end`.
  [[nodiscard]] std::vector<Features> cohort(int first, int end,
                                             const Filming& filming = {}) const {
    std::vector<Features> features;
    for (int infant = first; infant < end; ++infant) {
      features.push_back(extract(film(infant, filming)));
    }
    return features;
  }

  [[nodiscard]] NamedArrays fit(const std::vector<Features>& training,
                                const FitOptions& options = {}) const {
    std::vector<Example> examples(training.size());
    for (int i = 0; i < std::ssize(training); ++i) {
      examples[i] = {&training[i], i % 2, i, i};
    }
    return method().fit(examples, options);
  }

  [[nodiscard]] double score(const NamedArrays& arrays, const Features& features) const {
    return method().load(arrays, 2)->predict(features, {}).class_scores[1];
  }

  [[nodiscard]] double auc_on(const NamedArrays& arrays, const std::vector<Features>& test) const {
    std::vector<double> scores;
    std::vector<int> labels;
    for (const Features& features : test) {
      labels.push_back(static_cast<int>(scores.size() % 2));
      scores.push_back(score(arrays, features));
    }
    return auc(scores, labels);
  }

  Tremor tremor = tremor_for(GetParam());

 private:
  std::optional<ReadyMethod> ready_;
};

TEST_P(Conformance, LearnsAPlantedSignalOn14And17And18Joints) {
  for (const int joint_count : {14, 17, 18}) {
    const Filming filming{.joint_count = joint_count};
    std::vector<std::string> settings = short_schedule(GetParam());
    if (find_method(GetParam()).is_network) {
      settings.emplace_back("head=on");
    }
    use(filming, settings);
    const NamedArrays arrays = fit(cohort(0, kTrainingInfants, filming));
    EXPECT_GE(auc_on(arrays, cohort(kTrainingInfants, kInfants, filming)), 0.9) << joint_count;
  }
}

TEST_P(Conformance, GivesAnInfantTheSameScoreAtOtherFrameRatesThanItLearnedFrom) {
  const NamedArrays arrays = fit(cohort(0, kTrainingInfants));
  const std::vector<Features> usual = cohort(kTrainingInfants, kInfants);
  for (const double rate_hz : {24, 25, 50, 60}) {
    const std::vector<Features> test = cohort(kTrainingInfants, kInfants, {.rate_hz = rate_hz});
    EXPECT_GE(auc_on(arrays, test), 0.9) << rate_hz;
    for (std::size_t i = 0; i < test.size(); ++i) {
      EXPECT_NEAR(score(arrays, test[i]), score(arrays, usual[i]), 0.1) << rate_hz;
    }
  }
  if (GetParam() == "small-movements") {  // It would score a fidgety infant like one who is not.
    EXPECT_THROW(std::ignore = extract(film(0, {.rate_hz = 15})), std::runtime_error);
  } else if (!find_method(GetParam()).is_network) {  // A network gives no score at this rate.
    EXPECT_GE(auc_on(arrays, cohort(kTrainingInfants, kInfants, {.rate_hz = 15})), 0.9);
  }
}

TEST_P(Conformance, TakesEveryOtherClassifier) {
  if (find_method(GetParam()).classifier.empty()) {
    GTEST_SKIP() << "it has no features of a fixed length";
  }
  use({}, {});
  // Among FAIGCN's 5,122 features, one limb's peak is lost, and some part 16 infants by chance.
  const bool has_many_features = GetParam() == "faigcn";
  if (has_many_features) {
    tremor = {.reach_trunks = 0.16, .limb_count = 4, .step_hz = 0, .rise_hz_per_s = 0.2};
  }
  const std::vector<Features> training =
      has_many_features ? cohort(kInfants, 3 * kInfants) : cohort(0, kTrainingInfants);
  const std::vector<Features> test = cohort(kTrainingInfants, kInfants);
  for (const ClassifierInfo& classifier : classifier_table()) {
    use({}, {"classifier=" + classifier.name});
    EXPECT_GE(auc_on(fit(training), test), 0.7) << classifier.name;
  }
}

TEST_P(Conformance, ExplainsItsScoreInTimeAndByTheLimbWithTheSignal) {
  const NamedArrays arrays = fit(cohort(0, kTrainingInfants));
  std::vector<double> limb_totals(kLimbs.size());
  for (const Features& features : cohort(kTrainingInfants, kInfants)) {
    const Prediction prediction = method().load(arrays, 2)->predict(features, {.explain = true});

    EXPECT_EQ(features.values.columns, method().feature_infos().size());
    EXPECT_NEAR(prediction.class_scores[0] + prediction.class_scores[1], 1, 1e-9);
    EXPECT_EQ(prediction.class_scores[1], score(arrays, features));
    for (const WindowScore& window : prediction.windows) {
      EXPECT_GE(window.stretch.start_s, 0);
      EXPECT_LE(window.stretch.end_s, kDurationS + 1e-6);
      EXPECT_NEAR(window.class_scores.at(1), 0.5, 0.5);
    }
    if (const std::vector<double>& weights = prediction.limb_weights; !weights.empty()) {
      EXPECT_NEAR(std::reduce(weights.begin(), weights.end()), 1, 1e-9);
      std::ranges::transform(limb_totals, weights, limb_totals.begin(), std::plus());
    }
  }
  EXPECT_EQ(std::ranges::max_element(limb_totals), limb_totals.begin());  // The left arm.
}

TEST_P(Conformance, RepeatsUnderASeedWithAnyNumberOfThreads) {
  learn_briefly();
  const std::vector<Features> training = cohort(0, kTrainingInfants);
  const NamedArrays arrays = fit(training, {.seed = 5});

  EXPECT_TRUE(arrays == fit(cohort(0, kTrainingInfants), {.seed = 5, .threads = 3}));
  const Features test = extract(film(kInfants));
  EXPECT_EQ(method().load(arrays, 2)->predict(test, {.threads = 3}).class_scores[1],
            score(arrays, test));
}

TEST_P(Conformance, SurvivesItsModelFileAndRefusesOneWithAnArrayMissingOrCut) {
  learn_briefly();
  const formats::ModelFile model{.card = {.classes = {{"no", 1, 1}, {"yes", 1, 1}}},
                                 .arrays = fit(cohort(0, kTrainingInfants))};
  const Features test = extract(film(kInfants));

  EXPECT_EQ(score(formats::parse_model(formats::to_model_bytes(model), "model").arrays, test),
            score(model.arrays, test));

  for (const auto& [lost_name, lost] : model.arrays.all()) {
    NamedArrays rest;
    for (const auto& [name, array] : model.arrays.all()) {
      if (name != lost_name) {
        rest.add(name, array);
      }
    }
    EXPECT_THROW(static_cast<void>(method().load(rest, 2)), InputError) << lost_name;
    Array cut = lost;
    cut.shape.at(0) = 0;
    std::visit([](auto& values) { values.clear(); }, cut.values);
    rest.add(lost_name, cut);
    EXPECT_THROW(static_cast<void>(method().load(rest, 2)), InputError) << lost_name;
  }
}

// Half of the infants tremble, which is as strong a habit as can be, but the labels ignore it.
TEST_P(Conformance, StaysAtChanceOnRandomLabels) {
  learn_briefly();
  constexpr int kRounds = 12;
  const std::vector<Features> all = cohort(0, kInfants);
  double total = 0;
  for (int round = 0; round < kRounds; ++round) {
    std::vector<Features> training;
    std::vector<Features> test;
    for (const int infant : numeric::shuffled_indices(kInfants, round)) {
      (training.size() < kTrainingInfants ? training : test).push_back(all[infant]);
    }
    total += auc_on(fit(training), test);
  }
  // One AUC of four against four has a standard deviation of 0.22.
  EXPECT_NEAR(total / kRounds, 0.5, 2.5 * 0.22 / std::sqrt(kRounds));
}

TEST_P(Conformance, GivesATurnedShiftedOrDriftingRecordingTheSameScore) {
  const NamedArrays arrays = fit(cohort(0, kTrainingInfants));
  for (const int infant : {kInfants, kInfants + 1}) {
    const PoseTrack upright = film(infant);
    const double expected = score(arrays, extract(upright));
    for (const double turn_deg : {37, 90, 180}) {
      const auto turn = [&](Point p, double) {
        return 2.5 * rotate(p, to_radians(turn_deg)) + Point{2000, 1900};
      };
      EXPECT_NEAR(score(arrays, extract(warped(upright, kAlways, turn))), expected, 1e-3);
    }
    const auto drift = [](Point p, double time_s) {
      return rotate(p, 0.02 * time_s) + Point{100, 100} + circle(30, 0.1, time_s);
    };
    EXPECT_NEAR(score(arrays, extract(warped(upright, kAlways, drift))), expected, 0.02);
  }
}

TEST_P(Conformance, SkipsUnusableStretches) {
  learn_briefly();
  constexpr Stretch kUnusable{11, 19};
  const PoseTrack calm = film(1, {.duration_s = 30});
  PoseTrack flailing = calm;
  for (int frame = 0; frame < calm.frame_count(); ++frame) {
    if (Stretch{12, 18}.contains(calm.time_s(frame))) {
      flailing.at(frame, kLeftWrist).x += 15 * std::sin(4 * std::numbers::pi * calm.time_s(frame));
    }
  }
  const NamedArrays arrays = fit(cohort(0, kTrainingInfants));
  const std::vector<Finding> findings = {{"cut", "", kUnusable}};

  const Features features = extract(flailing, findings);

  EXPECT_THAT(features.values.values, testing::Pointwise(testing::NanSensitiveFloatEq(),
                                                         extract(calm, findings).values.values));
  EXPECT_THAT(extract(flailing).values.values,
              testing::Not(
                  testing::Pointwise(testing::NanSensitiveFloatEq(), extract(calm).values.values)));
  for (const auto& [stretch, scores] :
       method().load(arrays, 2)->predict(features, {.explain = true}).windows) {
    EXPECT_FALSE(kUnusable.contains(stretch.start_s + 0.05)) << stretch.start_s;
    EXPECT_FALSE(kUnusable.contains(stretch.end_s - 0.05)) << stretch.end_s;
  }
}

// A change here, in cleaning too, changes what stored models see, and a released model must go on
// scoring. The values only record; each method's own tests hold its features against mathematics.
TEST_P(Conformance, KeepsTheFeaturesOfItsRevision) {
  struct Golden {
    int revision;
    int rows;
    int columns;
    double checksum;
  };
  const std::map<std::string, Golden> golden = {
      {"pose-lbp", {1, 33, 289, 2795.270}},   {"cima", {2, 4, 990, -4628.004}},
      {"motion-centroid", {1, 1, 1, 0.036}},  {"histograms", {1, 1, 96, 58.343}},
      {"kinematics", {2, 1, 127, 772.578}},   {"faigcn", {2, 1, 5122, 14.377}},
      {"transcp", {2, 19, 1560, -831.027}},   {"st-gcn", {2, 19, 1560, -20294.820}},
      {"small-movements", {1, 1, 6, 13.898}},
  };
  use({}, {});
  const Features features = extract(with_noise(puppet(wriggling(), 20), 0.005));
  double checksum = 0;
  for (int i = 0; const float value : features.values.values) {
    checksum += (1 + i++ % 7) * (std::isfinite(value) ? std::asinh(value) : -1);
  }

  SCOPED_TRACE(fmt::format("{{{}, {}, {}, {:.3f}}}", find_method(GetParam()).revision,
                           features.values.rows(), features.values.columns, checksum));
  ASSERT_TRUE(golden.contains(GetParam()));
  const Golden& expected = golden.at(GetParam());
  EXPECT_EQ(find_method(GetParam()).revision, expected.revision);
  EXPECT_EQ(features.values.rows(), expected.rows);
  EXPECT_EQ(features.values.columns, expected.columns);
  EXPECT_NEAR(checksum, expected.checksum, 0.01);
}

std::vector<std::string> method_names() {
  std::vector<std::string> names(method_table().size());
  std::ranges::transform(method_table(), names.begin(), &MethodInfo::name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Methods, Conformance, testing::ValuesIn(method_names()),
                         [](const auto& test) {
                           std::string name = test.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace kinfant::methods
