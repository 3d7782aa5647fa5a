#include <gmock/gmock.h>

#include <csignal>
#include <map>

#include "commands/command_checks.h"
#include "core/age.h"
#include "formats/read_pose_file.h"

namespace kinfant {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Arguments kShortVideo = {"--video", "--seconds", "0.4", "--size", "160x120"};

Outcome run_simulate(const TempFolder& folder, const Arguments& options) {
  return run_kinfant(Arguments{"simulate", "-o", folder.path()} + options);
}

std::vector<std::string> sheet_column(const TempFolder& folder, const std::string& name) {
  return read_column(folder / "cohort.csv", name);
}

std::map<std::string, std::string> contents(const TempFolder& folder) {
  std::map<std::string, std::string> files;
  for (const std::string& name : list_folder(folder.path())) {
    files[name] = read_text(folder / name);
  }
  return files;
}

PoseTrack first_poses(const TempFolder& folder) {
  return formats::read_pose_file(folder / "simulated-1-001.csv", {}).track;
}

TEST(Simulate, WritesATwoClassCohortOfLabelledPoseFiles) {
  const TempFolder folder;
  const Outcome outcome = run_simulate(folder, {"--infants", "3", "--seconds", "2", "--fps", "25"});

  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, IsEmpty());
  EXPECT_THAT(sheet_column(folder, "movement"),
              ElementsAre("fidgety-present", "fidgety-absent", "fidgety-present"));
  EXPECT_THAT(sheet_column(folder, "source"), testing::Each("simulated"));
  EXPECT_EQ(list_folder(folder.path()), Arguments{"cohort.csv"} + sheet_column(folder, "file"));
  const PoseTrack track = first_poses(folder);
  EXPECT_EQ(track.source(), kSimulatedSource);
  EXPECT_EQ(track.frame_count(), 50);
  EXPECT_NEAR(track.duration_s(), 2, 1e-9);
}

TEST(Simulate, GivesAgesThatFitEachPatternsPeriod) {
  const TempFolder folder;
  ASSERT_EQ(run_simulate(folder, {"--infants", "30", "--seconds", "0.1", "--movement",
                                  "normal-writhing,poor-repertoire,cramped-synchronised",
                                  "--movement", "fidgety-present", "fidgety-absent"})
                .exit_code,
            0);

  const std::vector<std::string> ages = sheet_column(folder, "age");
  ASSERT_EQ(ages.size(), 30);
  for (std::size_t row = 0; row < ages.size(); ++row) {
    const int weeks = parse_age_days(ages[row]) / 7;
    EXPECT_TRUE(row % 5 < 3 ? weeks < 6 : weeks >= 9 && weeks < 20) << ages[row];
  }
}

TEST(Simulate, WritesALabelledVideoBesideEachPoseFile) {
  const TempFolder folder;
  ASSERT_EQ(run_simulate(folder, kShortVideo + Arguments{"--infants", "1"}).exit_code, 0);

  EXPECT_THAT(sheet_column(folder, "file"), ElementsAre("simulated-1-001.mp4"));
  EXPECT_EQ(first_poses(folder).frame_count(), 12);
  const Outcome probe = run({"ffprobe", "-v", "error", "-count_frames", "-show_entries",
                             "stream=width,height,nb_read_frames:format_tags=comment", "-of",
                             "csv=p=0", folder / "simulated-1-001.mp4"});
  EXPECT_EQ(probe.out, "160,120,12\nsimulated\n");
}

TEST(Simulate, GivesAnInfantTheSameBytesWhateverTheCohortsSizeAndTheThreads) {
  const TempFolder one;
  const TempFolder three;
  const TempFolder other_seed;
  const Arguments options = kShortVideo + Arguments{"--noise", "0.02"};
  run_simulate(one, options + Arguments{"--infants", "1", "--threads", "1"});
  run_simulate(three, options + Arguments{"--infants", "3", "--threads", "3"});
  run_simulate(other_seed, options + Arguments{"--infants", "1", "--seed", "2"});

  for (const std::string extension : {".csv", ".mp4"}) {
    const std::string first = read_text(one / ("simulated-1-001" + extension));
    EXPECT_TRUE(first == read_text(three / ("simulated-1-001" + extension)));
    EXPECT_FALSE(first == read_text(three / ("simulated-1-003" + extension)));
    EXPECT_FALSE(first == read_text(other_seed / ("simulated-2-001" + extension)));
  }
}

TEST(Simulate, MakesThePatternsAlikeAtEffectZero) {
  const auto poses = [](const std::string& movement, const std::string& effect) {
    const TempFolder folder;
    run_simulate(folder,
                 {"--infants", "1", "--seconds", "1", "--movement", movement, "--effect", effect});
    return read_text(folder / "simulated-1-001.csv");
  };
  EXPECT_TRUE(poses("fidgety-present", "0") == poses("poor-repertoire", "0"));
  EXPECT_FALSE(poses("fidgety-present", "1") == poses("poor-repertoire", "1"));
}

TEST(Simulate, AddsNoiseInTrunkLengths) {
  const TempFolder clean;
  const TempFolder noisy;
  run_simulate(clean, {"--infants", "1", "--seconds", "5"});
  run_simulate(noisy, {"--infants", "1", "--seconds", "5", "--noise", "0.03"});
  const PoseTrack truth = first_poses(clean);
  const PoseTrack seen = first_poses(noisy);

  double sum_of_squares = 0;
  for (int frame = 0; frame < truth.frame_count(); ++frame) {
    for (const Joint joint : kLimbJoints) {
      sum_of_squares +=
          std::pow(distance(truth.position(frame, joint), seen.position(frame, joint)), 2);
    }
  }
  const double deviation_px = std::sqrt(sum_of_squares / (2 * 12 * truth.frame_count()));
  const double trunk_px = distance(
      midpoint(truth.position(0, Joint::kLeftShoulder), truth.position(0, Joint::kRightShoulder)),
      midpoint(truth.position(0, Joint::kLeftHip), truth.position(0, Joint::kRightHip)));
  EXPECT_NEAR(deviation_px / trunk_px, 0.03, 0.002);
}

TEST(Simulate, ReplacesItsOwnFilesAndLeavesNoVideoThatBeliesThePoses) {
  const TempFolder folder;
  folder.write("notes.txt", "mine");
  ASSERT_EQ(run_simulate(folder, kShortVideo + Arguments{"--infants", "1"}).exit_code, 0);
  ASSERT_EQ(run_simulate(folder, kShortVideo + Arguments{"--infants", "1"}).exit_code, 0);
  const Outcome outcome = run_simulate(folder, {"--infants", "1", "--seconds", "1"});

  EXPECT_THAT(outcome.err, HasSubstr("Removed the earlier simulated video"));
  EXPECT_THAT(list_folder(folder.path()),
              ElementsAre("cohort.csv", "notes.txt", "simulated-1-001.csv"));
  EXPECT_EQ(first_poses(folder).frame_count(), 30);
}

TEST(Simulate, RefusesToReplaceAUsersFile) {
  const TempFolder source;
  run_ffmpeg({"-f", "lavfi", "-i", "testsrc=duration=0.2", source / "own.mp4"});
  const std::string simulated_row = "a.csv,a,12+0,fidgety-absent,simulated";
  const std::vector<std::pair<std::string, std::string>> files = {
      {"cohort.csv", "file,infant\nward.mp4,007\n"},
      {"cohort.csv", "file,infant,age,movement,source\n" + simulated_row + "\nward.mp4,007,,,\n"},
      {"cohort.csv", "file,infant,age,movement,source,rating\n" + simulated_row + ",absent\n"},
      {"simulated-1-002.csv",
       "frame,time_s,nose_x,nose_y,nose_confidence,source\n0,0,1,2,1,mine\n"},
      {"simulated-1-002.mp4", read_text(source / "own.mp4")},
      {"simulated-1-002.mp4", "a damaged video"}};

  for (const auto& [name, content] : files) {
    const TempFolder folder;
    folder.write(name, content);
    const auto before = contents(folder);
    const Outcome outcome = run_simulate(folder, {"--infants", "2", "--seconds", "1"});

    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(name + " is in the way"));
    EXPECT_TRUE(contents(folder) == before) << name;
  }
}

TEST(Simulate, NamesTheSettingThatIsOutOfRange) {
  const std::vector<Arguments> mistakes = {
      {"--infants", "0"},   {"--seconds", "0"},      {"--seconds", "nan"},
      {"--seconds", "1e9"}, {"--fps", "1000"},       {"--seconds", "7000", "--fps", "240"},
      {"--effect", "-1"},   {"--noise", "3"},        {"--size", "641x480"},
      {"--size", "640"},    {"--size", "8000x6000"}, {"--movement", "chaotic"},
      {"--seed", "-1"}};
  const TempFolder folder;
  for (const Arguments& mistake : mistakes) {
    const Outcome outcome = run_simulate(folder, mistake);
    EXPECT_EQ(outcome.exit_code, 2) << mistake[0];
    EXPECT_THAT(outcome.err, HasSubstr(mistake[0]));
  }
  EXPECT_THAT(list_folder(folder.path()), IsEmpty());
}

TEST(Simulate, LeavesTheEarlierCohortWholeWhenInterrupted) {
  const TempFolder folder;
  run_simulate(folder, {"--infants", "1", "--seconds", "1"});
  const auto before = contents(folder);

  Process process({kinfant_program(), "simulate", "-o", folder.path(), "--video"});
  // Wait for the stand-ins of the first pose file and video.
  ASSERT_TRUE(wait_until([&] { return list_folder(folder.path()).size() >= 4; }));
  process.send(SIGINT);

  EXPECT_EQ(process.wait().exit_code, 130);
  EXPECT_TRUE(contents(folder) == before);
}

}  // namespace
}  // namespace kinfant
