#include "study/study_file.h"

#include "support/errors.h"
#include "support/files.h"

namespace kinfant::study {
namespace {

TEST(StudyFile, KeepsARecording) {
  const TempFolder study;
  const CohortRecording written{.id = "../x",
                                .infant = "007",
                                .age_days = -19,
                                .status = RecordingStatus::kNotAssessable,
                                .folder = "x",
                                .simulated = true,
                                .values = {"=1+1"}};
  write_study_file(study.path(),
                   {.cohort = {.columns = {"note"}, .recordings = {written, {.values = {""}}}},
                    .entries = {{.key = "0123456789abcdef"}, {.key = "fedcba9876543210"}}});

  const Cohort cohort = read_study(study.path());

  const CohortRecording& read = cohort.recordings.at(0);
  EXPECT_EQ(read.infant, "007");
  EXPECT_EQ(read.age_days, -19);
  EXPECT_EQ(read.status, RecordingStatus::kNotAssessable);
  EXPECT_EQ(read.folder, study / "recordings/x");
  EXPECT_TRUE(read.simulated);
  EXPECT_EQ(read.values, written.values);
  EXPECT_EQ(cohort.recordings.at(1).folder, "");
}

TEST(StudyFile, RefusesWhatItCannotTrust) {
  const TempFolder study;
  const auto read = [&] { (void)read_study(study.path()); };

  EXPECT_THAT(read, FailsWith("is not a study"));
  study.write("study.json", R"({"format": 2})");
  EXPECT_THAT(read, FailsWith("Use a newer Kinfant"));
  study.write("study.json", R"({"format": 1, "colu)");
  EXPECT_THAT(read, FailsWith("is damaged"));
  write_study_file(study.path(), {.finished = false});
  EXPECT_THAT(read, FailsWith("has not finished"));
}

}  // namespace
}  // namespace kinfant::study
