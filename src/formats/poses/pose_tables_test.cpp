// Tables of poses: their clocks, corrections and long forms, and what Kinfant's own file carries.

#include <boost/algorithm/string/replace.hpp>
#include <boost/regex.hpp>
#include <random>

#include "formats/mirrored_poses.h"
#include "formats/pose_writers.h"
#include "support/pose_reading.h"

namespace kinfant::formats {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// `time_of` is called for each frame in turn.
std::string timed_table(std::string_view title, const std::function<std::string(int)>& time_of) {
  std::string text = fmt::format("frame,{},nose_x,nose_y,nose_visibility\n", title);
  for (int frame = 0; frame < 300; ++frame) {
    text += fmt::format("{},{},50,60,1\n", frame, time_of(frame));
  }
  return text;
}

TEST(Clocks, AComputersIsRefusedAndFpsTakesItsPlace) {
  std::mt19937 random(1);
  std::vector<std::string> tables = {timed_table("timestamp", [](int frame) {
    return fmt::format("2026-05-01 10:00:{:06.3f}", frame / 20.0);
  })};
  for (int trial = 0; trial < 20; ++trial) {
    const bool in_ms = trial % 2 == 1;
    double now_s = trial < 4 ? 1.7e9 : 0;
    std::normal_distribution<double> step_s(0.045, trial < 2 ? 1e-9 : 0.001 * (1 + trial % 5));
    tables.push_back(timed_table("timestamp", [&](int) {
      now_s += step_s(random);
      return fmt::to_string(in_ms ? std::round(1000 * now_s) : now_s);
    }));
  }
  tables.push_back(boost::replace_first_copy(tables[5], "timestamp,nose_x,nose_y,nose_visibility",
                                             "time_s,nose_x,nose_y,nose_conf"));
  for (const std::string& table : tables) {
    EXPECT_THAT(reading(table, {}), FailsWith("not the video's"));
    EXPECT_EQ(read_text_as_poses(table, {.fps = 30}).track.time_s(150), 5);
  }
  EXPECT_THAT(
      reading("time_s,a_x,a_y,a_confidence\n1700000000,50,60,1\n1700000000.05,50,60,1\n", {}),
      FailsWith("`fps`"));
}

TEST(Clocks, ACamerasIsKeptThoughRoundedJitteryOrOfChangingRate) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> late_ms(0, 2.6);
  int dropped = 0;
  const std::vector<std::function<double(int)>> clocks_ms = {
      [](int frame) { return std::floor(frame * 1001 / 30.0); },
      [](int frame) { return 10 * std::round(frame * 100 / 30.0); },
      [](int frame) { return frame < 120 ? frame * 100 / 3.0 : 4000 + (frame - 120) * 125 / 3.0; },
      [&](int frame) { return frame * 100 / 3.0 + late_ms(random); },
      [&](int frame) {
        dropped += random() % 10 == 0 ? 1 : 0;
        return std::round((frame + dropped) * 100 / 3.0);
      }};
  for (const auto& clock_ms : clocks_ms) {
    std::vector<double> times_ms;
    const std::string table = timed_table(
        "time", [&](int frame) { return fmt::to_string(times_ms.emplace_back(clock_ms(frame))); });
    EXPECT_NEAR(read_text_as_poses(table).track.time_s(299), (times_ms[299] - times_ms[0]) / 1000,
                1e-9);
  }
}

TEST(Corrections, ReplaceThePredictionInEachOfSleapsTables) {
  const std::string rows = "track,frame_idx,instance.score,a.x,a.y,a.score,b.x,b.y,b.score\n";
  const std::string instance =
      "{0}.track,{0}.track_score,{0}.score,{0}.a.x,{0}.a.y,{0}.b.x,{0}.b.y";
  for (const std::string& content :
       {rows + "t,0,0.9,400,400,1,400,500,1\nt,1,0.9,51,60,1,51,160,1\nt,0,,50,60,,50,160,\n",
        rows + ",0,,50,60,,50,160,\n,0,0.9,58,60,1,50,160,1\n,1,0.9,51,60,1,51,160,1\n",
        "frame_idx," + fmt::format(fmt::runtime(instance), "inst0") + ',' +
            fmt::format(fmt::runtime(instance), "inst1") +
            "\n0,t,,,50,60,50,160,t,1,0.9,400,400,400,500\n1,t,1,0.9,51,60,51,160,,,,,,,\n",
        std::string("frame_idx,node,x,y,track,instance_score,score\n0,a,50,60,t,,\n0,b,50,160,t,,\n"
                    "0,a,400,400,t,1,1\n0,b,400,500,t,1,1\n1,a,51,60,t,1,1\n1,b,51,160,t,1,1\n")}) {
    const PoseReadResult read = read_text_as_poses(content, {.fps = 30});
    EXPECT_EQ(read.track.at(0, 0).x, 50) << content;
    EXPECT_EQ(read.track.at(1, 0).x, 51) << content;
    EXPECT_THAT(read.findings, IsEmpty()) << content;
  }
  const std::string with_other = rows + ",0,,50,60,,50,160,\n,0,0.9,400,400,1,400,900,1\n";
  EXPECT_THAT(codes_of(read_text_as_poses(with_other, {.fps = 30})), ElementsAre("several_people"));
}

TEST(WideTable, TellsPeopleApartByTheirColumn) {
  const PoseTrack track =
      read_text_as_poses("frame,track_id,a_x,a_y\n0,1,50,60\n0,2,400,60\n1,2,401,60\n1,1,51,60\n",
                         {.fps = 30, .person = "2"})
          .track;
  EXPECT_EQ(track.at(0, 0).x, 400);
  EXPECT_EQ(track.at(1, 0).x, 401);
}

TEST(LongTable, FindsItsFramesByNumberTimeOrRepetition) {
  for (const char* content :
       {"frame,joint,x,y\n0,nose,50,60\n1,nose,51,61\n1,neck,71,81\n0,neck,70,80\n",
        "time_ms,name,x,y\n0,NOSE,50,60\n0,NECK,70,80\n100,NOSE,51,61\n100,NECK,71,81\n",
        "landmark,y,x\nPoseLandmark.NOSE,60,50\nneck,80,70\nPoseLandmark.NOSE,61,51\nneck,81,"
        "71\n"}) {
    const PoseTrack track = read_text_as_poses(content, {.fps = 10}).track;
    ASSERT_THAT(track.times_s(), ElementsAre(0, 0.1)) << content;
    EXPECT_EQ(track.at(0, Joint::kNeck).y, 80) << content;
    EXPECT_EQ(track.at(1, Joint::kNose).x, 51) << content;
  }
  EXPECT_THAT(reading("frame_idx,node,x,y,video_path\n0,a,50,60,a.mp4\n1,a,50,60,b.mp4\n"),
              FailsWith("another video"));
}

class TrackedPoses : public testing::Test {
 protected:
  TrackedPoses() {
    track.set_source("net+flow");
    text = to_kinfant_csv(track, origin);
  }

  /// The file without the rows of these frames.
  [[nodiscard]] std::string without(const std::string& frames) const {
    return regex_replace(text, boost::regex("\n(" + frames + "),[^\n]*"), "");
  }

  PoseTrack track = sample_motion(12);
  const PoseOrigin origin = {
      .tracker_revision = 2,
      .findings = {{"camera_moves", "It moves, \"a lot\"; 100% | #1 é."},
                   {"any_new_code", "A cut.", Stretch{track.time_s(4), track.time_s(7) + 0.01}}}};
  std::string text;
};

TEST_F(TrackedPoses, CarryTheirFindingsInACellWithoutSeparators) {
  const PoseReadResult read = read_text_as_poses(text);
  ASSERT_THAT(codes_of(read), ElementsAre("camera_moves", "any_new_code"));
  EXPECT_EQ(read.findings[0].message, origin.findings[0].message);
  EXPECT_FALSE(read.findings[0].stretch);
  EXPECT_EQ(read.findings[1].stretch->start_s, track.time_s(4));
  EXPECT_NEAR(read.findings[1].stretch->end_s, 0.29, 1e-12);
  EXPECT_EQ(std::ranges::count(text, ','), 13 * (2 + 17 * 3 + 3));
  EXPECT_THAT(reading(boost::replace_all_copy(text, "any_new_code|4", "any_new_code|x"), {}),
              FailsWith("kinfant_findings"));
}

TEST_F(TrackedPoses, KeepTheirTrackerThroughASpreadsheetAndWithAnEndCutOff) {
  const std::string fewer_digits = regex_replace(text, boost::regex(R"((\.\d{5})\d+)"), "$1");
  for (const std::string& content : {fewer_digits, without("0|1"), without("11")}) {
    const PoseReadResult read = read_text_as_poses(content);
    EXPECT_THAT(codes_of(read), ElementsAre("camera_moves", "any_new_code"));
    EXPECT_EQ(read.track.source(), "net+flow");
    EXPECT_EQ(read.tracker_revision, 2);
  }
  EXPECT_NEAR(read_text_as_poses(without("0|1")).findings[1].stretch->start_s, 0.08, 1e-12);
}

TEST_F(TrackedPoses, NoLongerClaimItOnceEdited) {
  const auto replaced = [&](const char* from, const char* to) {
    return boost::replace_first_copy(text, from, to);
  };
  for (const std::string& content :
       {replaced(",322,300,1,", ",322.5,300,1,"), replaced(",322,300,1,", ",,,,"),
        replaced(",322,300,1,278,300,1,", ",278,300,1,322,300,1,"),
        replaced("\n1,0.04,", "\n1,0.05,"), without("6"), without("0|11")}) {
    const PoseReadResult read = read_text_as_poses(content);
    EXPECT_THAT(codes_of(read), testing::Contains("poses_edited"));
    EXPECT_EQ(read.track.source(), "edited");
    EXPECT_EQ(read.tracker_revision, 0);
  }
}

TEST(RowChecksums, StayAsStoredFilesHoldThem) {
  // With the weights from the SHA-256 of "nose", by Python's hashlib.
  const std::string header = "time_s,nose_x,nose_y,nose_confidence,kinfant_checksum\n";
  EXPECT_THAT(read_text_as_poses(header + "0.5,640,480,0.9,731.732\n").findings, IsEmpty());
}

TEST_F(TrackedPoses, StayMarkedAsMirroredInOtherToolsFormats) {
  const PoseOrigin flipped = {.mirrored = true, .tracker_revision = 2};
  for (const std::string& content :
       {to_kinfant_csv(track, flipped), to_deeplabcut_csv(track, flipped),
        to_openpose_json(track, 0, flipped)}) {
    const PoseReadResult read = read_text_as_poses(content, {.fps = kSampleFps});
    EXPECT_TRUE(says_mirrored(read.findings));
    EXPECT_EQ(read.track.source(), "net+flow");
    EXPECT_EQ(read.tracker_revision, 2);
  }
}

TEST(LongTable, TakesANameInFullWidthOrDecomposedLettersForTheSamePoint) {
  const PoseTrack track =
      read_text_as_poses(
          "frame,joint,x,y\n0,\uFF4E\uFF4F\uFF53\uFF45,50,60\n0,c\u00F4te,70,80\n"
          "1,nose,51,61\n1,co\u0302te,71,81\n",
          {.fps = 10})
          .track;
  ASSERT_EQ(track.skeleton().size(), 2);
  EXPECT_EQ(track.at(0, Joint::kNose).x, 50);
  EXPECT_EQ(track.at(1, Joint::kNose).x, 51);
  EXPECT_EQ(track.at(1, 1).x, 71);
}

TEST(PoseTables, RefuseARowOfTotalsInAnyLanguageButNotALatePerson) {
  for (const std::string header :
       {"track,frame_idx,a.x,a.y\n", "person,frame,a_x,a_y\n", "note,frame,a_x,a_y\n"}) {
    const std::string rows = header + "t,1,50,60\nt,2,50,60\nt,3,50,60\n";
    EXPECT_THAT(reading(rows + "Total,6,150,180\n"), FailsWith(":5: the row holds the totals"));
    EXPECT_THAT(reading(rows + "Ergebnis,6,150,180\n"), FailsWith("totals"));
    const PoseTrack late = read_text_as_poses(rows + "t,6,53,60\n", {.fps = 30}).track;
    EXPECT_EQ(late.at(late.frame_count() - 1, 0).x, 53);
    EXPECT_NO_THROW(reading(rows + "other,4,400,60\n")());
  }
}

TEST(JsonPoses, AreReadBehindCommentsAndInACodeFence) {
  const std::string json = R"({"people": [{"pose_keypoints_2d": [50, 60, 1]}]})";
  for (const std::string& content :
       {"// exported\r\n# by me\n" + json, "\xEF\xBB\xBF/* a\nb */ " + json,
        "```json\n" + json + "\n```\n"}) {
    EXPECT_EQ(read_text_as_poses(content, {.fps = 30}).track.at(0, 0).y, 60) << content;
  }
  EXPECT_THAT(reading("#"), FailsWith("not a pose file"));
  EXPECT_THAT(reading("/* " + json), testing::Throws<InputError>());
  EXPECT_EQ(read_text_as_poses("# title\na_x,a_y,a_c\n50,60,1\n", {.fps = 30}).track.at(0, 0).y,
            60);
}

TEST(Clocks, AComputersIsRefusedInKinfantsLayoutUnlessTheFileNamesItsSource) {
  std::mt19937 random(1);
  std::normal_distribution<double> step_s(0.045, 0.003);
  double now_s = 0;
  const std::string table = boost::replace_first_copy(
      timed_table("time_s", [&](int) { return fmt::to_string(now_s += step_s(random)); }),
      "visibility", "confidence");
  EXPECT_THAT(reading(table, {}), FailsWith("not the video's"));
  EXPECT_EQ(read_text_as_poses(table, {.fps = 30}).track.time_s(150), 5);
  EXPECT_NEAR(
      read_text_as_poses(boost::replace_first_copy(table, "\n", ",source\n")).track.time_s(200), 9,
      0.2);
}

}  // namespace
}  // namespace kinfant::formats
