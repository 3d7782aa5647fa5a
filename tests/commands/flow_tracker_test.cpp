#include <fmt/format.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/body_segments.h"
#include "formats/read_pose_file.h"
#include "support/process.h"

namespace kinfant {
namespace {

using nlohmann::json;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

std::string header(std::string_view when) {
  std::string text(when);
  for (const std::string_view part : kBodySegments) {
    text += fmt::format(",{0}_x,{0}_y", part);
  }
  return text + "\n";
}

std::string row(double when, const SegmentPoints& parts) {
  std::string text = fmt::to_string(when);
  for (const Point point : parts) {
    text += point.present() ? fmt::format(",{:.2f},{:.2f}", point.x, point.y) : ",,";
  }
  return text + "\n";
}

class FlowTracker : public testing::Test {
 protected:
  /// Makes a video of 75 frames and marks for its first and last, and returns the true poses.
  PoseTrack simulate() const {
    run_kinfant({"simulate", "-o", folder.path(), "--infants", "1", "--seconds", "2.5", "--video",
                 "--size", "320x240"});
    PoseTrack truth = formats::read_pose_file(folder / "simulated-1-001.csv", {}).track;
    folder.write("marks.csv", header("frame") + row(0, segment_centres(truth, 0)) +
                                  row(74, segment_centres(truth, 74)));
    return truth;
  }

  Outcome analyze(const std::string& input, const std::string& output,
                  std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"analyze", folder / input, "-o", folder / output, "--offline",
                               "--min-usable", "1"});
    return run_kinfant(more);
  }

  Outcome follow(const std::string& output, std::vector<std::string> more = {}) const {
    more.insert(more.end(), {"--tracker", "flow", "--marks", folder / "marks.csv"});
    return analyze("simulated-1-001.mp4", output, more);
  }

  /// Ten seconds of six parts, of which `change` may move or remove some.
  template <typename Change>
  json result_of_parts(Change change) const {
    std::string text = header("time_s");
    for (int frame = 0; frame < 300; ++frame) {
      SegmentPoints parts = {{{100, 12}, {100, 100}, {160, 70}, {40, 70}, {130, 190}, {70, 190}}};
      change(frame / 30.0, parts);
      text += row(frame / 30.0, parts);
    }
    folder.write("parts.csv", text);
    const Outcome outcome = analyze("parts.csv", "out");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return result("out");
  }

  json result(const std::string& output) const {
    return json::parse(read_text(folder / output / "result.json"));
  }

  static std::vector<std::string> codes(const json& result) {
    std::vector<std::string> found;
    for (const json& finding : result["findings"]) {
      found.push_back(finding["code"]);
    }
    return found;
  }

  TempFolder folder;
};

TEST_F(FlowTracker, FollowsMarksWithoutWeightsAndItsPosesAreAnInputAgain) {
  const PoseTrack truth = simulate();

  const Outcome outcome = follow("out");

  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  const PoseTrack track = formats::read_pose_file(folder / "out/poses.csv", {}).track;
  ASSERT_EQ(track.skeleton(), segments_skeleton());
  const SegmentPoints expected = segment_centres(truth, 37);
  for (int part = 0; part < kSegmentCount; ++part) {
    EXPECT_LT(distance(track.at(37, part).position(), expected[part]),
              0.15 * distance(expected[kHeadSegment], expected[kTrunkSegment]));
  }
  const json first = result("out");
  EXPECT_EQ(first["assessable"], true);
  EXPECT_EQ(first["provenance"]["tracker"], "flow");
  EXPECT_TRUE(first["measures"].at("left_wrist_speed_mean").is_null());
  EXPECT_GT(first["measures"]["quantity_of_motion_mean"], 0);
  const std::string report = read_text(folder / "out/report.html");
  EXPECT_THAT(report, HasSubstr("an approximation"));
  EXPECT_THAT(report, Not(HasSubstr("Joint angles")));

  ASSERT_EQ(analyze("out/poses.csv", "again").exit_code, 0);
  EXPECT_EQ(result("again")["usable_s"], first["usable_s"]);
  EXPECT_NEAR(result("again")["measures"]["centroid_of_motion_sd"],
              first["measures"]["centroid_of_motion_sd"], 1e-3);
}

TEST_F(FlowTracker, TrimsAndMirrors) {
  const PoseTrack truth = simulate();

  ASSERT_EQ(follow("out", {"--start", "0.1", "--end", "0.5", "--mirror"}).exit_code, 0);

  const PoseTrack track = formats::read_pose_file(folder / "out/poses.csv", {}).track;
  EXPECT_EQ(track.frame_count(), 15);
  EXPECT_FALSE(track.at(2, kTrunkSegment).present());
  const int left_leg = *track.skeleton().find("left_leg");
  EXPECT_NEAR(track.at(4, left_leg).x, 319 - segment_centres(truth, 4)[left_leg + 1].x, 3);
}

TEST_F(FlowTracker, RefusesMarksThatWouldBeIgnored) {
  folder.write("input.csv", "frame\n");
  const std::string marks = folder.write("marks.csv", "frame\n");

  EXPECT_THAT(analyze("input.csv", "out", {"--marks", marks}).err, HasSubstr("Add --tracker flow"));
  EXPECT_THAT(analyze("input.csv", "out", {"--marks", marks, "--tracker", "flow"}).err,
              HasSubstr("--marks is for a video"));
}

TEST_F(FlowTracker, LeavesOutALostTrunkWhollyAndALostLimbAlone) {
  const json found = result_of_parts([](double time_s, SegmentPoints& parts) {
    parts[2].y += 20 * std::sin(5 * time_s);
    if (time_s >= 4 && time_s < 6) {
      parts[kTrunkSegment] = {};
    } else if (time_s >= 8) {
      parts[5] = {};
    }
  });

  EXPECT_NEAR(found["usable_s"], 10 - 2 - 2 * 0.25, 0.05);  // With a margin on either side.
  EXPECT_THAT(codes(found), testing::UnorderedElementsAre("parts_lost", "limb_lost"));
}

TEST_F(FlowTracker, TrimmedTimeIsNotAlsoCalledLost) {
  result_of_parts(
      [](double time_s, SegmentPoints& parts) { parts[2].y += 20 * std::sin(5 * time_s); });

  ASSERT_EQ(analyze("parts.csv", "trimmed", {"--start", "3"}).exit_code, 0);

  EXPECT_THAT(codes(result("trimmed")), testing::ElementsAre("trimmed"));
}

TEST_F(FlowTracker, ADollUnderAMovingCameraIsNotAssessable) {
  const json found = result_of_parts([](double time_s, SegmentPoints& parts) {
    for (Point& point : parts) {
      point.x += 20 * std::sin(5 * time_s);
    }
  });

  EXPECT_EQ(found["assessable"], false);
  EXPECT_THAT(codes(found), Contains("no_movement"));
}

}  // namespace
}  // namespace kinfant
