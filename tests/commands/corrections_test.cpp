// Overlays and corrections, from the command line and in a study.

#include <nlohmann/json.hpp>

#include "commands/study_fixture.h"
#include "formats/read_pose_file.h"
#include "ratings/recording_register.h"
#include "ratings/track_edits.h"
#include "support/videos.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;

class CorrectedVideo : public StudyTest {
 protected:
  using enum Joint;
  static constexpr const char* kVideoSheet = "file,infant,recording\nv.mp4,1,one\n";

  void SetUp() override { simulate_video("v.mp4", {"--seconds", "3"}); }

  Outcome analyse(const Arguments& options = {}, const std::string& input = "v.mp4") const {
    return run_kinfant(Arguments{"analyze", folder / input, "-o", out} + quick + options);
  }

  Outcome correct(const std::string& rows, const Arguments& options = {},
                  const std::string& input = "v.mp4") const {
    const fs::path file = folder.write("fixes.csv", "frame,joint,x,y,last_frame\n" + rows);
    return analyse(Arguments{"--corrections", file} + options, input);
  }

  static PoseTrack poses_in(const fs::path& holder) {
    return formats::read_pose_file(holder / "poses.csv", {}).track;
  }

  static nlohmann::json result_in(const fs::path& holder) {
    return nlohmann::json::parse(read_text(holder / "result.json"));
  }

  void place_in_review(Point place) const {
    ratings::add_track_edit(
        study, ratings::read_register(study).at(0).key,
        {.rater = "Ada", .corrections = {{.joint = kLeftWrist, .frame = 40, .position = place}}});
  }

  Arguments quick = {"--offline", "--min-usable", "1", "--no-adapt"};
  fs::path out = folder / "out";
  fs::path own = study / "recordings" / "one";
};

TEST_F(CorrectedVideo, APointIsObeyedAndCarriedAndTheMeasuresFollow) {
  ASSERT_TRUE(succeeded(analyse()));
  const PoseTrack plain = poses_in(out);
  const nlohmann::json before = result_in(out);
  const Point shift{9, 9};
  const Point place = plain.position(40, kRightKnee) + shift;
  ASSERT_TRUE(succeeded(
      correct(fmt::format("40,right_knee,{},{}\n10,right_ankle,,,20\n", place.x, place.y))));
  const PoseTrack mended = poses_in(out);
  EXPECT_EQ(distance(mended.position(40, kRightKnee), place), 0);
  for (const int frame : {39, 41}) {
    EXPECT_LT(
        distance(mended.position(frame, kRightKnee), plain.position(frame, kRightKnee) + shift),
        norm(shift) / 2);
  }
  for (int frame = 0; frame < plain.frame_count(); ++frame) {
    EXPECT_EQ(mended.at(frame, kRightAnkle).present(), frame < 10 || frame > 20) << frame;
    for (const Joint joint : {kRightHip, kLeftKnee, kLeftAnkle}) {
      EXPECT_EQ(distance(mended.position(frame, joint), plain.position(frame, joint)), 0);
    }
  }
  const nlohmann::json after = result_in(out);
  EXPECT_EQ(std::pair(before["corrections"], after["corrections"]),
            (std::pair<nlohmann::json, nlohmann::json>(0, 2)));
  EXPECT_LT(after["coverage"]["right_ankle"], 0.95);
  EXPECT_THAT(read_text(out / "report.html"), testing::HasSubstr("A person made 2 corrections"));
}

TEST_F(CorrectedVideo, PixelsAreThoseOfThePoseFileWhateverTheView) {
  for (const Arguments& view :
       {Arguments{"--mirror"}, {"--rotate", "90"}, {"--start", "1", "--end", "2"}}) {
    ASSERT_TRUE(succeeded(correct("40,left_wrist,30,20\n80,nose,5,5\n", view)));
    EXPECT_EQ(distance(poses_in(out).position(40, kLeftWrist), {30, 20}), 0) << view[0];
  }
  EXPECT_THAT(read_text(out / "result.json"), testing::HasSubstr("no such joint: 1."));
}

TEST_F(CorrectedVideo, ABadRowIsNamedAndNothingIsWritten) {
  EXPECT_TRUE(refused(correct("1,nose,5,5\n90,nose,5,5\n"), "fixes.csv:3: there is no frame 90"));
  EXPECT_TRUE(refused(correct("1,nose,900,5\n"), "fixes.csv:2: 900, 5 lies outside the picture"));
  EXPECT_TRUE(refused(correct("1,nose,5,5\n", {"--tracker", "flow"}), "body segments"));
  EXPECT_FALSE(fs::exists(out / "poses.csv"));
}

TEST_F(CorrectedVideo, APoseFileIsCorrectedInItsOwnFramesAndNeverInPlace) {
  fs::copy_file(folder / "made" / "simulated-1-001.csv", folder / "truth.csv");
  const PoseTrack truth = formats::read_pose_file(folder / "truth.csv", {}).track;
  ASSERT_TRUE(succeeded(correct("40,left_wrist,30,20\n", {"--overlay"}, "truth.csv")));
  EXPECT_EQ(poses_in(out).at(40, kLeftWrist).x, 30);
  EXPECT_EQ(poses_in(out).at(41, kLeftWrist).x, truth.at(41, kLeftWrist).x);
  EXPECT_EQ(read_whole(out / "overlay.mp4").pictures.size(), 90);
  EXPECT_TRUE(refused(correct("1,nose,5,5\n", {}, "out/poses.csv"), "would replace this input"));
}

TEST_F(CorrectedVideo, TheOverlayHasEachRowWithItsSidesAndWhatWasLeftOut) {
  ASSERT_TRUE(succeeded(analyse({"--overlay", "--mirror", "--start", "0.5", "--end", "2.5"})));
  const PoseTrack track = poses_in(out);
  const WholeVideo overlay = read_whole(out / "overlay.mp4");
  ASSERT_EQ(overlay.pictures.size(), track.frame_count());
  EXPECT_NEAR(overlay.times_s.back(), track.times_s().back(), 1e-4);
  const double scale = overlay.info.size.width / 320.0;
  const auto colour_at = [&](int frame, Point at) {
    return cv::Vec3d(overlay.rgb(frame).at<cv::Vec3b>(cvRound(at.y), cvRound(at.x)));
  };
  const auto colour_of = [&](Joint joint) {
    return colour_at(50, scale * (track.position(50, joint) + Point{0.5, 0.5}) - Point{0.5, 0.5});
  };
  EXPECT_LT(cv::norm(colour_of(kLeftAnkle) - cv::Vec3d(86, 180, 233)), 40);
  EXPECT_LT(cv::norm(colour_of(kRightAnkle) - cv::Vec3d(230, 159, 0)), 40);
  const cv::Vec3d banner(150, 30, 30);
  EXPECT_LT(cv::norm(colour_at(5, {470, 4}) - banner), 20);
  EXPECT_GT(cv::norm(colour_at(50, {470, 4}) - banner), 40);
  // The picture is flipped with the poses.
  const cv::Mat source = read_whole(folder / "v.mp4").rgb(50);
  const cv::Rect corner(0, 40, 40, 40);
  EXPECT_LT(
      cv::norm(cv::mean(overlay.rgb(50)(cv::Rect(420, 60, 60, 60))) - cv::mean(source(corner))), 5);

  EXPECT_TRUE(refused(analyse({}, "out/overlay.mp4"), "is an overlay"));
  ASSERT_TRUE(succeeded(analyse()));
  EXPECT_FALSE(fs::exists(out / "overlay.mp4"));
  fs::copy_file(folder / "v.mp4", out / "overlay.mp4");
  EXPECT_TRUE(refused(analyse({"--overlay"}), "is not Kinfant's"));
  ASSERT_TRUE(succeeded(analyse()));
  EXPECT_TRUE(fs::exists(out / "overlay.mp4"));
}

TEST_F(CorrectedVideo, AStudyCorrectsWithoutTheVideoAndGivesTheSameAsTrackingAgain) {
  batch_ok(kVideoSheet, quick);
  const std::string tracked = read_text(own / "poses.csv");
  place_in_review({30, 20});
  fs::rename(folder / "v.mp4", folder / "archived.mp4");
  batch_ok(kVideoSheet, quick);
  ASSERT_TRUE(succeeded(correct("40,left_wrist,30,20\n", {}, "archived.mp4")));
  EXPECT_TRUE(read_text(own / "poses.csv") == read_text(out / "poses.csv"));
  EXPECT_EQ(result_in(own)["corrections"], 1);

  fs::rename(study / "private", folder / "private");
  EXPECT_TRUE(refused(batch(kVideoSheet, quick), "has corrected tracks"));
  ratings::register_recordings(study, {{.key = "0123456789abcdef"}});  // As review may.
  EXPECT_TRUE(refused(batch(kVideoSheet, quick), "has corrected tracks"));
  fs::remove_all(study / "private");
  fs::rename(folder / "private", study / "private");

  const auto [key, edits] = *ratings::read_track_edits(study).begin();
  ratings::remove_track_edit(study, key, edits.at(0).id);
  batch_ok(kVideoSheet, quick);
  EXPECT_TRUE(read_text(own / "poses.csv") == tracked);
  EXPECT_FALSE(fs::exists(own / "uncorrected"));
}

TEST_F(CorrectedVideo, ExchangedIdsAndALostFileOfObservationsChangeNoPose) {
  simulate_video("w.mp4", {"--seconds", "3", "--seed", "2"});
  quick = quick + Arguments{"--threads", "2"};
  batch_ok("file,infant,recording\nv.mp4,1,one\nw.mp4,1,two\n", quick);
  for (const ratings::RegisteredRecording& recording : ratings::read_register(study)) {
    ratings::add_track_edit(
        study, recording.key,
        {.corrections = {{.joint = kRightKnee, .frame = 40, .position = {160, 120}}}});
  }
  batch_ok("file,infant,recording\nv.mp4,1,one\nw.mp4,1,two\n", quick);
  const auto files_in = [&](const char* name) {
    const fs::path holder = study / "recordings" / name;
    return read_text(holder / "poses.csv") + read_text(holder / "uncorrected" / "poses.csv");
  };
  const std::pair before(files_in("one"), files_in("two"));
  fs::remove(own / "observations.bin");
  batch_ok("file,infant,recording\nv.mp4,1,two\nw.mp4,1,one\n", quick);
  EXPECT_TRUE(std::pair(files_in("two"), files_in("one")) == before);
  EXPECT_THAT(batch("file,infant,recording\nv.mp4,1,two\n", quick).err,
              testing::HasSubstr("Corrected tracks whose file the sheet no longer leads to: 1."));
  ASSERT_TRUE(succeeded(analyse({}, "study/recordings/two/poses.csv")));
  EXPECT_TRUE(result_in(out)["corrections"].is_null());
}

TEST_F(CorrectedVideo, ASplitRunCorrectsAndNoOverlayIsExportedAndWithdrawalErasesAll) {
  batch_ok(kVideoSheet, quick);
  place_in_review({30, 20});
  const Outcome plan = batch(kVideoSheet, quick + Arguments{"--plan"});
  ASSERT_TRUE(
      succeeded(run_kinfant({"batch", study, "--job", printed_words(plan).at(0), "--offline"})));
  ASSERT_TRUE(succeeded(run_kinfant({"batch", study, "--merge"})));
  EXPECT_EQ(poses_in(own).at(40, kLeftWrist).x, 30);

  ASSERT_TRUE(succeeded(analyse({"--overlay"})));
  fs::copy_file(out / "overlay.mp4", own / "overlay.mp4");
  ASSERT_TRUE(succeeded(run_kinfant({"export", study, "-o", folder / "bundle"})));
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder / "bundle")) {
    EXPECT_THAT(entry.path().filename().string(), testing::Not(testing::ContainsRegex("mp4|bin")));
  }
  ASSERT_TRUE(succeeded(run_kinfant({"withdraw", study, "1"})));
  EXPECT_TRUE(ratings::read_track_edits(study).empty());
  EXPECT_FALSE(fs::exists(own));
}

}  // namespace
}  // namespace kinfant
