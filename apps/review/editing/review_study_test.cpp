#include "cohort/target.h"
#include "commands/review_fixture.h"
#include "formats/pose_writers.h"
#include "formats/read_pose_file.h"
#include "study/current_study.h"
#include "support/errors.h"

// Ratings and marks, as they reach a study's tables, measures and models.

namespace kinfant::review {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using enum ratings::RaterMarkKind;
using RatedStudy = ReviewTest;

TEST_F(RatedStudy, KeepsRatingsWhenFilesAreRenamedMovedDroppedOrSwapped) {
  batch_ok(kTwoInfants);
  rate(0, "AB", {.category = "absent", .note = "wombat"});
  rate(1, "AB", {.category = "continual"});

  fs::create_directory(folder / "moved");
  fs::rename(folder / "a.csv", folder / "moved/x.csv");
  fs::rename(folder / "b.csv", folder / "a.csv");
  batch_ok("file,infant\na.csv,002\nmoved/x.csv,001\n", {"--min-usable", "5"});
  EXPECT_THAT(column("rating_ab"), ElementsAre("continual", "absent"));

  EXPECT_THAT(batch("file,infant,recording\nc.csv,001,x\na.csv,002,a\n").err,
              HasSubstr("Their ratings are kept"));
  EXPECT_THAT(column("rating_ab"), ElementsAre("", "continual"));

  fs::remove_all(study / "recordings");
  fs::remove(study / "study.json");
  batch_ok("file,infant\nmoved/x.csv,001\n");
  EXPECT_THAT(column("rating_ab"), ElementsAre("absent"));
  EXPECT_THAT(files_holding("wombat"), ElementsAre("private/ratings.sqlite"));
}

TEST_F(RatedStudy, MeasuresNothingInAMarkedStretchAndAllAgainOnceTheMarkIsGone) {
  // b.csv is a.csv, but that from 8 to 11 s its left wrist goes to and fro.
  PoseTrack track = formats::read_pose_file(folder / "a.csv", {}).track;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (const double time_s = track.times_s()[frame]; time_s > 8 && time_s < 11) {
      track.at(frame, Joint::kLeftWrist).x += static_cast<float>(15 * std::sin(4 * M_PI * time_s));
    }
  }
  folder.write("b.csv", formats::to_kinfant_csv(track));
  batch_ok(kTwoInfants);
  const std::vector<Row> unmarked = table();
  const auto speed = [this](int row) { return std::stod(column("left_wrist_speed_mean")[row]); };
  ASSERT_GT(speed(1), 1.05 * speed(0));
  const auto tracked = written_at("b/poses.csv");
  fs::remove(folder / "b.csv");

  rate(0, "AB", {.marks = {{kCrying, {8, 11}}, {kFidgety, {0, 5}}}});
  rate(1, "AB", {.marks = {{kHandling, {8, 11}}, {kPacifier, {50, 60}}}});
  EXPECT_EQ(listed(0).status, ReviewStatus::kWaiting);
  update_ok();

  EXPECT_NEAR(speed(1), speed(0), 1e-4 * speed(0));
  EXPECT_NEAR(std::stod(column("usable_s")[0]), 17, 0.1);
  EXPECT_THAT(column("findings"), ElementsAre("marked_crying", "marked_handling"));
  EXPECT_EQ(written_at("b/poses.csv"), tracked);
  rate(1, "AB", {});
  update_ok();
  EXPECT_EQ(column("left_wrist_speed_mean")[1], unmarked[1].at("left_wrist_speed_mean"));
}

TEST_F(RatedStudy, ListsNothingOfOthersWorkToABlindRater) {
  batch_ok(kTwoInfants);
  rate(0, "AB", {.category = "absent", .marks = {{kCrying, {0, 10}}}});
  rate(0, "CD", {.category = "sporadic"});
  ratings::RatingStore(study).save({listed(0).key, "AB", true, 0, {.category = "absent"}});
  update_ok();

  const ListedRecording blind = review().list("CD").at(0);
  const ListedRecording shown = review().list("AB").at(0);

  EXPECT_EQ(blind.recording.status, ReviewStatus::kOk);
  EXPECT_NEAR(blind.recording.usable_s, 20, 0.1);
  EXPECT_EQ(blind.own_category, "sporadic");
  EXPECT_EQ(blind.consensus_category, "");
  EXPECT_FALSE(blind.raters_differ);
  EXPECT_EQ(shown.recording.status, ReviewStatus::kNotAssessable);
  EXPECT_EQ(shown.consensus_category, "absent");
  EXPECT_TRUE(shown.raters_differ);
}

TEST_F(RatedStudy, OffersRatingsAsTargetsOnlyWhenCurrentAndOfOnePeriod) {
  batch_ok("file,infant\na.csv,1\nb.csv,2\nc.csv,3\n");
  const auto target = [this] {
    return cohort::column_values(study::read_current_study(study, "rating_ab"), "rating_ab");
  };
  rate(0, "AB", {.category = "absent"});
  rate(1, "AB", {.category = "not_assessable"});
  EXPECT_THAT(target, FailsWith("--waiting"));

  update_ok();
  EXPECT_THAT(column("rating_ab"), ElementsAre("absent", "not_assessable", ""));
  EXPECT_THAT(target(), ElementsAre("absent", "", ""));

  rate(2, "AB", {.category = "normal"});
  update_ok();
  EXPECT_THAT(target, FailsWith("both writhing and fidgety"));

  // So it is for whoever gets the column in a bundle.
  const auto bundle = folder / "bundle";
  const auto theirs = folder / "theirs";
  ASSERT_EQ(run_kinfant({"export", study, "-o", bundle, "--include", "rating_ab"}).exit_code, 0);
  ASSERT_EQ(run_kinfant({"batch", bundle, "-o", theirs}).exit_code, 0);
  const std::string column = study::read_current_study(theirs, "").columns.back();
  EXPECT_THAT([&] { return study::read_current_study(theirs, column); },
              FailsWith("both writhing and fidgety"));

  std::filesystem::remove_all(study / "private");
  EXPECT_THAT(run_kinfant({"export", study, "-o", folder / "other"}).err,
              testing::HasSubstr("ratings.sqlite is missing"));
}

TEST_F(RatedStudy, TrainsAndEvaluatesOnTheConsensus) {
  run_kinfant({"simulate", "-o", folder / "made", "--infants", "9", "--seconds", "16"});
  ASSERT_EQ(run_kinfant({"batch", folder / "made/cohort.csv", "-o", study}).exit_code, 0);
  const Arguments categories = {"absent",    "absent",    "sporadic",
                                "sporadic",  "continual", "intermittent",
                                "continual", "continual", "not_assessable"};
  for (std::size_t row = 0; row < categories.size(); ++row) {
    rate(row, "AB", {.category = categories[row]});
    rate(row, "CD", {.category = categories[row]});
  }
  update_ok();
  const auto learn = [&](const std::string& command) {
    return run_kinfant({command, study, "--target",
                        "consensus_rating:few=absent,sporadic/many=continual,intermittent",
                        "--positive", "few", "--method", "motion-centroid", "--folds", "4", "-o",
                        folder / command});
  };

  const Outcome trained = learn("train");
  const Outcome evaluated = learn("evaluate");

  EXPECT_EQ(trained.exit_code, 0) << trained.err;
  ASSERT_EQ(evaluated.exit_code, 0) << evaluated.err;
  Arguments labels;
  for (const Row& row : table("../evaluate/predictions.csv")) {
    if (row.at("method") == "motion-centroid") {
      labels.push_back(row.at("label"));
    }
  }
  EXPECT_THAT(labels, ElementsAre("few", "few", "few", "few", "many", "many", "many", "many"));
}

TEST_F(RatedStudy, ForgetsAWithdrawnInfantsRatingsUploadsAndCopies) {
  batch_ok("file,infant\na.csv,quokka\nb.csv,2\n");
  const std::string uploaded = upload("c.csv", "Quokka");
  rate(0, "AB", {.category = "absent", .note = "numbat"});
  rate(1, "AB", {.category = "continual"});
  rate(2, "AB", {.note = "bilby"});
  const std::string dropped = listed(0).key;
  folder.write(review().derived_folder(dropped) / "playable.mp4", "");
  batch_ok("file,infant\nb.csv,2\n");

  EXPECT_THAT(run_kinfant({"withdraw", study, "quokka"}).err, HasSubstr("were removed: 2."));

  for (const std::string& trace : Arguments{"uokka", "numbat", "bilby", dropped, uploaded}) {
    EXPECT_THAT(files_holding(trace), IsEmpty()) << trace;
  }
  EXPECT_THAT(column("rating_ab"), ElementsAre("continual"));
  EXPECT_THAT([this] { upload("c.csv", "3"); }, FailsWith("withdrawn"));
}

TEST_F(RatedStudy, WithoutItsPrivateFolderCanBeLearnedFromButLosesNoRatingToARun) {
  batch_ok(kTwoInfants);
  rate(0, "AB", {.category = "absent"});
  update_ok();

  fs::remove_all(study / "private");

  EXPECT_THAT(batch(kTwoInfants).err, HasSubstr("ratings.sqlite is missing"));
  EXPECT_THAT(update().err, HasSubstr("ratings.sqlite is missing"));
  EXPECT_THAT(cohort::column_values(study::read_current_study(study, "rating_ab"), "rating_ab"),
              ElementsAre("absent", ""));
}

TEST_F(RatedStudy, CanBeACopyWithoutItsPrivateFolder) {
  batch_ok("file,infant,start\na.csv,1,2\nb.csv,2,\n", {"--min-usable", "5"});
  fs::remove_all(study / "private");

  EXPECT_EQ(listed(0).status, ReviewStatus::kOk);
  EXPECT_TRUE(review().needs_update());
  update_ok();
  const double usable_s = listed(0).usable_s;
  rate(0, "AB", {.category = "absent", .marks = {{kCrying, {10, 20}}}});
  update_ok();

  EXPECT_NEAR(std::stod(column("usable_s")[0]), usable_s - 10, 0.1);
  const std::vector<Row> updated = table();
  batch_ok("file,infant,start\na.csv,1,2\nb.csv,2,\n", {"--min-usable", "5"});
  EXPECT_EQ(table(), updated);
}

}  // namespace
}  // namespace kinfant::review
