#include "experiment/example_labels.h"

#include "support/errors.h"

namespace kinfant::experiment {
namespace {

using testing::ElementsAre;

/// One assessable recording for each label, each of another infant.
Cohort cohort_with(const std::vector<std::string>& labels) {
  Cohort cohort{.columns = {"outcome"}};
  for (const std::string& label : labels) {
    const std::string number = std::to_string(cohort.recordings.size());
    cohort.recordings.push_back({.id = "r" + number,
                                 .infant = "i" + number,
                                 .status = RecordingStatus::kOk,
                                 .input_sha256 = "hash" + number,
                                 .tracker = {"openpose"},
                                 .values = {label}});
  }
  return cohort;
}

Cohort three_of_each() { return cohort_with({"0", "0", "0", "1", "1", "1"}); }

auto labelling(const Cohort& cohort, const std::optional<std::string>& positive = {}) {
  return [=] {
    methods::ExampleSet examples = label_examples(
        cohort, {"outcome", positive}, [](std::size_t) { return study::FileSelection(); });
    require_class_sizes(examples, kMinInfantsPerClass, std::nullopt);
    return examples;
  };
}

TEST(ExampleLabels, PutThePositiveClassSecond) {
  const Cohort words = cohort_with({"absent", "absent", "Absent", "present", "present", "present"});
  const methods::ExampleSet examples = labelling(words, "ABSENT")();

  EXPECT_THAT(examples.classes, ElementsAre("present", "absent"));
  EXPECT_EQ(examples.recordings.front().label, 1);
  EXPECT_THAT(labelling(three_of_each())().classes, ElementsAre("0", "1"));
  EXPECT_THAT(labelling(words), FailsWith("Say with `positive`"));
  EXPECT_THAT(labelling(words, "yes"), FailsWith("holds 'absent', 'present'"));
  EXPECT_THAT(labelling(cohort_with({"a", "a", "a", "b", "b", "b", "c", "c", "c"}), "a")().classes,
              ElementsAre("not a", "a"));
}

TEST(ExampleLabels, CountNoSlipOrUnknownOutcomeAsNegative) {
  const auto with = [](const std::string& label, int count) {
    std::vector<std::string> labels = {"yes", "yes", "yes", "no", "no", "no"};
    labels.insert(labels.end(), count, label);
    return cohort_with(labels);
  };
  for (const std::string word : {"Unknown", "?", "yes?", "pending", "not_assessable", "n.a."}) {
    EXPECT_THAT(labelling(with(word, 4), "yes"),
                FailsWith("holds '" + word + "' (4 infants), which"));
  }
  EXPECT_THAT(labelling(with("yess", 2), "yes"), FailsWith("Empty those cells"));
  Cohort one_infant = with("yess", 3);
  one_infant.recordings[7].infant = one_infant.recordings[8].infant = "i6";
  EXPECT_THAT(labelling(one_infant, "yes"), FailsWith("'yess' (1 infant)"));

  EXPECT_EQ(labelling(with("-", 3), "yes")().recordings.size(), 9);
  EXPECT_EQ(labelling(with("n/a", 1), "yes")().recordings.size(), 6);
}

TEST(ExampleLabels, RefuseTwoInfantsThatOnlyZerosTellApart) {
  Cohort cohort = three_of_each();
  cohort.recordings[0].infant = "007";
  cohort.recordings[1].infant = "7";

  EXPECT_THAT(labelling(cohort), FailsWith("'007' and '7'"));
}

TEST(ExampleLabels, SayWhyEachRecordingIsLeftOut) {
  Cohort cohort = cohort_with({"", "1", "0", "0", "0", "0", "1", "1", "1"});
  cohort.recordings[1].status = RecordingStatus::kFailed;
  cohort.recordings[2].status = RecordingStatus::kNotAssessable;

  const methods::ExampleSet examples = labelling(cohort)();

  using enum methods::LeftOutRecording::Reason;
  EXPECT_EQ(examples.recordings.size(), 6);
  ASSERT_EQ(examples.left_out.size(), 3);
  EXPECT_EQ(examples.left_out[0].reason, kUnlabelled);
  EXPECT_EQ(examples.left_out[1].reason, kFailed);
  EXPECT_EQ(examples.left_out[2].reason, kNotAssessable);
}

TEST(ExampleLabels, JoinAFamilyThroughAnyRowOfTheSheet) {
  Cohort cohort = cohort_with({"0", "0", "0", "1", "1", "1", ""});
  cohort.recordings[0].family = "twins";
  cohort.recordings[6].family = "twins";
  cohort.recordings[6].infant = "i4";

  std::vector<int> groups;
  for (const methods::LabelledRecording& recording : labelling(cohort)().recordings) {
    groups.push_back(recording.group);
  }
  EXPECT_THAT(groups, ElementsAre(0, 1, 2, 3, 0, 5));
}

TEST(ExampleLabels, RefuseTooFewInfantsOrClasses) {
  EXPECT_THAT(labelling(cohort_with({"", "NA"})), FailsWith("is empty"));
  EXPECT_THAT(labelling(cohort_with({"1", "1", "1"})), FailsWith("one class only"));

  Cohort lost = three_of_each();
  lost.recordings[5].status = RecordingStatus::kNotAssessable;
  EXPECT_THAT(labelling(lost), FailsWith("the class '1' of 'outcome' has 2"));
  EXPECT_THAT(labelling(lost), FailsWith("1 failed or could not be assessed"));

  Cohort twins = three_of_each();
  twins.recordings[0].family = twins.recordings[1].family = "f";
  EXPECT_THAT(labelling(twins), FailsWith("the class '0' of 'outcome' has 2"));
}

TEST(ExampleLabels, RefuseWhatWouldMakeTheFiguresMeaningless) {
  Cohort copied = three_of_each();
  copied.recordings[2].input_sha256 = "hash0";
  EXPECT_THAT(labelling(copied), FailsWith("'r0' and 'r2' are the same file, under two infants"));

  Cohort torn = three_of_each();
  torn.recordings[3].infant = "i0";
  EXPECT_THAT(labelling(torn), FailsWith("'i0' is '0' in the recording 'r0' and '1' in 'r3'"));

  Cohort mixed = three_of_each();
  mixed.recordings[4].tracker.name = "";
  EXPECT_THAT(labelling(mixed), FailsWith("'r4' from an unknown tracker"));

  Cohort retrained = three_of_each();
  retrained.recordings[1].tracker.weights_sha256 = "aaaa";
  EXPECT_EQ(labelling(retrained)().tracker, TrackerIdentity("openpose", "aaaa"));
  retrained.recordings[4].tracker.weights_sha256 = "bbbb";
  EXPECT_THAT(labelling(retrained), FailsWith("(weights bbbb)"));
}

TEST(ExampleLabels, KnowWeightsByTheirHashWhateverTheirFileWasCalled) {
  Cohort cohort = three_of_each();
  for (CohortRecording& recording : cohort.recordings) {
    recording.tracker.name = "mine+flow";
    recording.tracker.weights_sha256 = "aaaa";
  }
  cohort.recordings[4].tracker.name = "renamed+flow";
  EXPECT_EQ(labelling(cohort)().tracker, TrackerIdentity("mine+flow", "aaaa"));

  for (const char* other_use : {"mine", "flow", "mine+flow+no-adapt"}) {
    cohort.recordings[4].tracker.name = other_use;
    EXPECT_THAT(labelling(cohort), FailsWith("in one way"));
  }
}

}  // namespace
}  // namespace kinfant::experiment
