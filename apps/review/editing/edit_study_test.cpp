#include <nlohmann/json.hpp>

#include <sstream>

#include "commands/review_fixture.h"
#include "ratings/recording_register.h"
#include "review/editing/playable_video.h"
#include "support/errors.h"

namespace kinfant::review {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using EditedStudy = ReviewTest;

TEST_F(EditedStudy, StartsInAnEmptyFolderButNotAmongOtherFiles) {
  fs::create_directory(study);

  start_study(study);

  EXPECT_THAT(review().list("AB"), IsEmpty());
  EXPECT_FALSE(review().needs_update());
  EXPECT_THAT([this] { start_study(folder.path()); }, FailsWith("holds other files"));
}

TEST_F(EditedStudy, AnalysesAnUploadAndKeepsItBesideAnySheet) {
  start_study(study);
  const ReviewStudy open(study);
  const std::string key = upload("c.csv", "007");
  EXPECT_EQ(open.details(key).recording.status, ReviewStatus::kWaiting);

  std::istringstream lines(update().out);

  Arguments ended;
  for (std::string line; std::getline(lines, line);) {
    if (const json report = json::parse(line); report.contains("ended")) {
      ended.push_back(report["ended"]);
    } else {
      EXPECT_THAT(report.at("share").get<double>(), testing::DoubleNear(0.5, 0.5));
    }
  }
  EXPECT_THAT(ended, ElementsAre(key));
  EXPECT_EQ(open.details(key).recording.status, ReviewStatus::kOk);
  const auto analysed = written_at("upload-1/result.json");
  batch_ok("file,infant,outcome\na.csv,1,yes\n", {"--age", "10"});
  EXPECT_THAT(column("infant"), ElementsAre("1", "007"));
  EXPECT_THAT(column("age_days"), ElementsAre("70", "83"));
  EXPECT_EQ(written_at("upload-1/result.json"), analysed);
  EXPECT_THAT(files_holding("Wombat"), IsEmpty());
}

TEST_F(EditedStudy, RefusesAnUploadThatIsEmptyKnownOrUnderABadId) {
  batch_ok(kTwoInfants);
  folder.write("empty.mp4", "");

  EXPECT_THAT([this] { upload("empty.mp4", "3"); }, FailsWith("is empty"));
  EXPECT_THAT([this] { upload("a.csv", "3"); }, FailsWith("as recording 'a' of infant '1'"));
  EXPECT_THAT([this] { upload("c.csv", " "); }, FailsWith("Give the infant's id"));
  EXPECT_THAT([this] { upload("c.csv", "AB 2026-01-01"); }, FailsWith("holds a date"));
  EXPECT_FALSE(review().needs_update());
}

TEST_F(EditedStudy, TriesAFailedUploadOnlyWhenAskedAndRemovesItWithoutATrace) {
  batch_ok(kTwoInfants);
  folder.write("text.mp4", "no video");
  const std::string key = upload("text.mp4", "quokka");

  EXPECT_EQ(update().exit_code, 3);
  EXPECT_EQ(listed(2).status, ReviewStatus::kFailed);
  update_ok();
  EXPECT_EQ(update("--recording=" + key).exit_code, 3);

  rate(2, "AB", {.note = "numbat"});
  EXPECT_THAT([&] { remove_upload(review(), key, RatedUpload::kRefuse); }, FailsWith("ratings"));
  EXPECT_THAT([&] { remove_upload(review(), listed(0).key, RatedUpload::kRefuse); },
              FailsWith("the sheet's"));
  remove_upload(review(), key, RatedUpload::kRemoveWithRatings);
  for (const std::string& trace : Arguments{"quokka", "numbat", "no video", key}) {
    EXPECT_THAT(files_holding(trace), IsEmpty()) << trace;
  }
  EXPECT_THAT(column("status"), ElementsAre("ok", "ok"));
}

TEST_F(EditedStudy, RemovesAnUploadOnceAllThatWasEnteredHasBeenTakenBack) {
  start_study(study);
  const std::string key = upload("c.csv", "1");
  const auto remove = [&] { remove_upload(review(), key, RatedUpload::kRefuse); };
  rate(0, "AB", {.marks = {{ratings::RaterMarkKind::kCrying, {1, 2}}}});
  rate(0, "CD", {.category = "absent"});
  ratings::RatingStore(study).save({key, "CD", true, 0, {.category = "absent"}});

  rate(0, "CD", {});
  ratings::RatingStore(study).save({key, "EF", true, 1, {}});
  EXPECT_THAT(remove, FailsWith("has ratings, marks or corrections"));
  rate(0, "AB", {});
  remove();

  EXPECT_THAT(files_holding(key), IsEmpty());
}

TEST_F(EditedStudy, ACopyThatIsBeingMadeOfARemovedVideoLeavesNothing) {
  run_ffmpeg({"-f", "lavfi", "-i", "testsrc=s=64x48:r=10:d=1", "-c:v", "mpeg4", folder / "v.mp4"});
  start_study(study);
  const std::string key = upload("v.mp4", "1");
  bool removed = false;
  const Progress remove_meanwhile = [&](std::string_view, double, double) {
    if (!std::exchange(removed, true)) {
      remove_upload(review(), key, RatedUpload::kRefuse);
    }
  };

  EXPECT_THROW(prepare_playable_video(review(), key, 1, remove_meanwhile), InputError);

  EXPECT_TRUE(removed);
  EXPECT_THAT(list_folder(study / "private/derived"), IsEmpty());
  // As for a process that had found the video just before it was removed.
  EXPECT_THAT([&] { ratings::while_registered(study, key, [] { FAIL(); }); },
              FailsWith("was removed"));
}

TEST_F(EditedStudy, ACorrectionOverridesTheSheetInEveryRunUntilItIsTakenBack) {
  const std::string sheet = "file,infant,age,start\na.csv,1,10,1\nb.csv,2,10.3,\n";
  EXPECT_EQ(batch(sheet).exit_code, 3);
  const Row before = table().at(0);

  correct_recording(review(), listed(0).key,
                    {.infant = "9", .age_days = 83, .view = RecordingView{.end_s = 16}});
  correct_recording(review(), listed(1).key, {.age_days = 73});
  update_ok();

  EXPECT_THAT(column("infant"), ElementsAre("9", "2"));
  EXPECT_THAT(column("age_days"), ElementsAre("83", "73"));
  run_kinfant(
      {"analyze", folder / "a.csv", "-o", folder / "alone", "--end", "16", "--age", "11+6"});
  EXPECT_EQ(read_text(study / "recordings/a/result.json"), read_text(folder / "alone/result.json"));
  const std::vector<Row> corrected = table();
  EXPECT_THAT(batch(sheet).err, HasSubstr("Up to date: 2."));
  EXPECT_EQ(table(), corrected);
  correct_recording(review(), listed(0).key, {});
  update_ok();
  EXPECT_EQ(table().at(0), before);
}

TEST_F(EditedStudy, ACorrectionIsWarnedOfAndEndsWhenTheSheetsOwnValueIsEntered) {
  batch_ok("file,infant,age\na.csv,1,10\n");
  correct_recording(review(), listed(0).key, {.infant = "9", .age_days = 83});

  const std::string warnings = batch("file,infant,age\na.csv,2,12\n").err;

  EXPECT_THAT(warnings, HasSubstr("Row 2: the infant is '2' here, but was corrected"));
  EXPECT_THAT(warnings, HasSubstr("Row 2: the age is '12+0' here, but was corrected"));
  correct_recording(review(), listed(0).key, {.infant = "2", .age_days = 84});
  EXPECT_THAT(batch("file,infant,age\na.csv,3,13\n").err, testing::Not(HasSubstr("corrected")));
  EXPECT_THAT(column("infant"), ElementsAre("3"));
  EXPECT_THAT(column("age_days"), ElementsAre("91"));
}

TEST_F(EditedStudy, AWithdrawalForgetsTheIdOfARowThatWasCorrectedAndKeepsItsRatings) {
  for (const bool taken_up : {true, false}) {
    fs::remove_all(study);
    batch_ok("file,infant\na.csv,quokka\nb.csv,quokka\n");
    const std::string uploaded = upload("c.csv", "quokka");
    rate(1, "AB", {.category = "absent"});
    correct_recording(review(), listed(1).key, {.infant = "numbat"});
    correct_recording(review(), uploaded, {.infant = "bilby"});
    if (taken_up) {
      update_ok();
    }

    const Outcome outcome = run_kinfant({"withdraw", study, "quokka"});

    EXPECT_THAT(
        outcome.err,
        HasSubstr("Row 3: The recording 'b' is kept, as review gave it to infant 'numbat'"));
    EXPECT_THAT(files_holding("quokka"), IsEmpty());
    batch_ok("file,infant\nb.csv,numbat\n");
    EXPECT_THAT(column("infant"), ElementsAre("numbat", "bilby"));
    EXPECT_THAT(column("rating_ab"), ElementsAre("absent", ""));
  }
}

TEST_F(EditedStudy, AnIdCanBeWithdrawnThoughAllItsRowsWereCorrected) {
  batch_ok("file,infant\na.csv,quokka\n");
  const std::string uploaded = upload("c.csv", "quokka");
  correct_recording(review(), listed(0).key, {.infant = "numbat"});
  correct_recording(review(), uploaded, {.infant = "bilby"});
  update_ok();

  const Outcome outcome = run_kinfant({"withdraw", study, "quokka"});

  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("'a' is kept, as review gave it to infant 'numbat'"));
  EXPECT_THAT(outcome.err, HasSubstr("'upload-1' is kept, as review gave it to infant 'bilby'"));
  EXPECT_THAT(files_holding("quokka"), IsEmpty());
  EXPECT_THAT(column("infant"), ElementsAre("numbat", "bilby"));
  EXPECT_THAT(column("status"), ElementsAre("ok", "ok"));
}

TEST_F(EditedStudy, TracksAVideoWithThePointTurnAndTrimAsAnalyzeDoes) {
  simulate_video("v.mp4", {"--seconds", "1"});
  start_study(study);
  const std::string key = upload("v.mp4", "1");
  const RecordingView view{.subject = Point{160, 120}, .rotate_deg = 90, .start_s = 0.6};

  correct_recording(review(), key, {.view = view});
  update_ok();

  run_kinfant({"analyze", folder / "v.mp4", "-o", folder / "alone", "--subject", "160,120",
               "--rotate", "90", "--start", "0.6", "--offline"});
  const RecordingDetails details = review().details(key);
  EXPECT_EQ(read_text(details.folder / "poses.csv"), read_text(folder / "alone/poses.csv"));
  EXPECT_EQ(details.view.rotate_deg, 90);
  EXPECT_EQ(details.view.start_s, 0.6);
  EXPECT_EQ(details.view.subject.value_or(Point()).x, 160);
  EXPECT_TRUE(details.recording.is_video);
}

TEST_F(EditedStudy, FindsASourceOnlyWhileItIsTheFileThatWasAnalysed) {
  fs::rename(folder / "a.csv", folder / "VID_20260614.csv");
  fs::rename(folder / "b.csv", folder / "VID_20260615.csv");
  batch_ok("file,infant\nVID_20260614.csv,1\nVID_20260615.csv,1\n");
  const std::string key = listed(1).key;
  EXPECT_EQ(review().source(key), canonical(folder / "VID_20260615.csv"));
  EXPECT_THAT(files_holding("2026061"), IsEmpty());

  folder.write("VID_20260615.csv", read_text(folder / "c.csv"));

  EXPECT_EQ(review().source(key), std::nullopt);
  EXPECT_THAT([&] { correct_recording(review(), key, {.view = RecordingView{.start_s = 1}}); },
              FailsWith("Another view needs the video"));
}

TEST_F(EditedStudy, KeepsOneSpellingOfAnInfantAndRefusesOneThatOnlyZerosTellApart) {
  batch_ok("file,infant\na.csv,007\nb.csv,B2\n");

  EXPECT_THAT([this] { upload("c.csv", "7"); }, FailsWith("has an infant '007'"));
  EXPECT_THAT([this] { correct_recording(review(), listed(1).key, {.infant = "7.0"}); },
              FailsWith("has an infant '007'"));
  upload("c.csv", "\uFF22\uFF12");
  correct_recording(review(), listed(0).key, {.infant = "7"});

  EXPECT_EQ(listed(0).infant, "7");
  EXPECT_EQ(listed(2).infant, "B2");
}

}  // namespace
}  // namespace kinfant::review
