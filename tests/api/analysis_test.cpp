// The public API as a user's program sees it: through its headers and libkinfant alone.

#include <gmock/gmock.h>
#include <kinfant/kinfant.h>

#include <future>
#include <numbers>

#include "support/errors.h"
#include "support/process.h"

namespace kinfant {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A still infant with a trunk of 100 pixels, whose left hand circles the elbow once in 2 s.
Recording circling_hand() {
  constexpr int kFrames = 900;
  PoseTrack track = PoseTrack::at_rate(Skeleton::coco17(), kFrames, 30);
  const std::vector<std::pair<Joint, Point>> left = {
      {Joint::kLeftShoulder, {34, -100}}, {Joint::kLeftElbow, {74, -100}},
      {Joint::kLeftWrist, {74, -140}},    {Joint::kLeftHip, {21, 0}},
      {Joint::kLeftKnee, {45, 44}},       {Joint::kLeftAnkle, {30, 95}}};
  for (int frame = 0; frame < kFrames; ++frame) {
    for (const auto& [joint, place] : left) {
      track.at(frame, joint) = {300 + place.x, 300 + place.y, 1};
      track.at(frame, opposite(joint)) = {300 - place.x, 300 + place.y, 1};
    }
    const Point hand = Point{374, 200} + rotate({40, 0}, std::numbers::pi * track.time_s(frame));
    track.at(frame, Joint::kLeftWrist) = keypoint_at(hand, 1);
  }
  return {.raw = std::move(track)};
}

std::vector<std::optional<double>> values_of(const std::vector<Measure>& measures) {
  std::vector<std::optional<double>> values(measures.size());
  std::ranges::transform(measures, values.begin(), &Measure::value);
  return values;
}

std::filesystem::path simulated_video(const TempFolder& folder) {
  run_kinfant({"simulate", "-o", folder.path(), "--infants", "1", "--seconds", "2", "--video"});
  return folder / "simulated-1-001.mp4";
}

TEST(Analyze, MeasuresPosesInMemory) {
  const AnalysisResult result = analyze(circling_hand());

  ASSERT_TRUE(result.assessable);
  // A circle of 0.4 trunk lengths, at pi radians a second.
  EXPECT_NEAR(result.measure("left_wrist_speed_mean").value(), 0.4 * std::numbers::pi, 0.02);
  EXPECT_NEAR(result.measure("right_wrist_speed_mean").value(), 0, 1e-6);
  EXPECT_EQ(result.measures.size(), measure_catalogue().size());
  EXPECT_THAT([&] { return result.measure("speed"); }, FailsWith("no measure named 'speed'"));
}

TEST(Analyze, IsAssessingAndThenMeasuring) {
  const Recording recording = simulate({.seconds = 20});
  EXPECT_EQ(values_of(measure_movement(assess(recording)).value().kinematics.measures),
            values_of(analyze(recording).measures));
}

TEST(Analyze, GivesNoNumberForTooLittleUsableTime) {
  const Recording recording = circling_hand();
  const AnalyzeOptions options{.left_out = {{"crying", "Crying.", Stretch{5, 25}}}};

  const AnalysisResult result = analyze(recording, options);

  EXPECT_FALSE(result.assessable);
  EXPECT_NEAR(result.usable_s, 10, 0.1);
  EXPECT_THAT(values_of(result.measures), testing::Each(std::nullopt));
  EXPECT_FALSE(measure_movement(assess(recording, options)));
}

TEST(Analyze, WritesWhatTheCommandWrites) {
  const TempFolder folder;
  write_poses(simulate({.seconds = 20, .noise = 0.005}), folder / "baby.csv");
  ASSERT_EQ(run_kinfant({"analyze", folder / "baby.csv", "-o", folder / "command", "--age", "12+3"})
                .exit_code,
            0);

  const Recording recording = read_poses(folder / "baby.csv");
  const AnalysisResult result = analyze(recording, {.age_days = 12 * 7 + 3});
  write_poses(recording, folder / "api/poses.csv");
  write_result(result, folder / "api/result.json");
  write_report(result, folder / "api/report.html");

  for (const std::string name : {"poses.csv", "result.json", "report.html"}) {
    EXPECT_TRUE(read_text(folder / "api" / name) == read_text(folder / "command" / name)) << name;
  }
}

TEST(Analyze, NamesWhatIsWrongWithARecordingInMemory) {
  const auto analysing = [](Skeleton skeleton, std::vector<double> times_s, int samples = 0) {
    return [recording = Recording{PoseTrack(std::move(skeleton), std::move(times_s)),
                                  {std::vector<MotionSample>(samples)}}] {
      return analyze(recording);
    };
  };
  EXPECT_THAT(analysing(Skeleton::coco17(), {}), FailsWith("no frames"));
  EXPECT_THAT(analysing(Skeleton::coco17(), {5, 6}), FailsWith("first frame is at 5 s"));
  EXPECT_THAT(analysing(Skeleton::coco17(), {0, 1e9}), FailsWith("must be in seconds"));
  EXPECT_THAT(analysing(Skeleton::coco17(), {0, 1}, 3), FailsWith("2 frames and 3 motion"));
  EXPECT_THAT(analysing(Skeleton({"nose"}), {0, 1}), FailsWith("lacks left_shoulder"));
  EXPECT_FALSE(analysing(Skeleton::coco17(), {0})().assessable);
  EXPECT_THAT([] { return analyze(circling_hand(), {.left_out = {{"crying", "Crying."}}}); },
              FailsWith("without a stretch"));
}

TEST(Messages, NameFieldsAndNoFlag) {
  EXPECT_THAT([] { return analyze(circling_hand(), {.min_usable_s = -1}); },
              FailsWith("`min_usable_s` is -1"));
  EXPECT_THAT([] { return simulate({.fps = 0}); }, FailsWith("`fps` is 0"));
  const Recording trimmed = apply_overrides(circling_hand(), {.start_s = 2});
  EXPECT_THAT(trimmed.findings.at(0).message, AllOf(HasSubstr("`start_s`"), Not(HasSubstr("--"))));
}

TEST(Messages, LeaveAUsersBackticksAloneInTheCommand) {
  const Outcome outcome = run_kinfant({"convert", "`fps`.csv", "-o", "unused.csv"});
  EXPECT_THAT(outcome.err, HasSubstr("`fps`.csv"));
}

TEST(Simulate, GivesTheInfantsOfTheCommandsCohort) {
  const TempFolder folder;
  run_kinfant({"simulate", "-o", folder.path(), "--infants", "2", "--seconds", "2", "--seed", "9"});
  write_poses(
      simulate({.seconds = 2, .movement = Movement::kFidgetyAbsent, .seed = 9, .infant = 1}),
      folder / "mine.csv");
  EXPECT_TRUE(read_text(folder / "mine.csv") == read_text(folder / "simulated-9-002.csv"));
}

TEST(TrackVideo, GivesTheCommandsPosesOnTwoThreadsAtOnceAndPrintsNothing) {
  const TempFolder folder;
  const std::filesystem::path video = simulated_video(folder);
  run_kinfant({"analyze", video, "-o", folder / "command", "--no-adapt", "--offline"});

  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  const auto track = [&](const char* name) {
    write_poses(track_video(video, {.network = {.offline = true}, .adapt = false, .threads = 2}),
                folder / name);
  };
  std::future<void> other = std::async(std::launch::async, track, "second.csv");
  track("first.csv");
  other.get();
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");

  EXPECT_TRUE(read_text(folder / "first.csv") == read_text(folder / "command/poses.csv"));
  EXPECT_TRUE(read_text(folder / "second.csv") == read_text(folder / "command/poses.csv"));
}

TEST(Control, AStopEndsOnlyItsOwnCall) {
  const TempFolder folder;
  const std::filesystem::path video = simulated_video(folder);
  const TrackerOptions options{.kind = TrackerKind::kParts, .threads = 2};
  std::future<Recording> other =
      std::async(std::launch::async, [&] { return track_video(video, options); });

  std::stop_source source;
  int reports = 0;
  const Control control{source.get_token(), [&](std::string_view, double, double) {
                          ++reports;
                          source.request_stop();
                        }};
  EXPECT_THROW(std::ignore = track_video(video, options, {}, control), Interrupted);

  EXPECT_EQ(reports, 1);
  EXPECT_EQ(other.get().raw.frame_count(), 60);
  EXPECT_TRUE(analyze(circling_hand()).assessable);
}

TEST(Threads, ShareOneRecording) {
  const Recording recording = simulate({.seconds = 20, .noise = 0.005});
  const auto measure = [&] { return values_of(analyze(recording).measures); };
  std::future<std::vector<std::optional<double>>> other = std::async(std::launch::async, measure);
  const std::vector<std::optional<double>> own = measure();
  EXPECT_EQ(own, other.get());
}

}  // namespace
}  // namespace kinfant
