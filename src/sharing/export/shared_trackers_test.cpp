#include "sharing/export/shared_trackers.h"

#include <gmock/gmock.h>

#include "loading/load_estimator.h"
#include "support/process.h"
#include "tracking/network/model_store.h"

namespace kinfant::sharing {
namespace {

using testing::MatchesRegex;

class TrackersInABundle : public testing::Test {
 protected:
  /// Of one export.
  std::vector<std::string> names(const std::vector<TrackerIdentity>& trackers) {
    Cohort cohort;
    for (const TrackerIdentity& tracker : trackers) {
      cohort.recordings.push_back({.tracker = tracker});
    }
    const SharedTrackers shared = shared_trackers(cohort, key);
    std::vector<std::string> result;
    result.reserve(trackers.size());
    for (const TrackerIdentity& tracker : trackers) {
      result.push_back(shared.at({tracker.name, tracker.weights_sha256}));
    }
    return result;
  }

  std::string name(const TrackerIdentity& tracker) { return names({tracker}).front(); }

  TempFolder study;
  study::ExportKey key{study.path()};
};

TEST_F(TrackersInABundle, KinfantsOwnKeepTheirNames) {
  const tracking::ListedModel& listed = tracking::listed_models().front();
  const TrackerIdentity demo = loading::load_estimator({.kind = TrackerKind::kParts}, {}).identity;
  for (const TrackerIdentity& tracker : {demo,
                                         {demo.name + "+flow", demo.weights_sha256},
                                         {demo.name + "+flow", ""},
                                         {listed.name, listed.sha256},
                                         {listed.name + "+flow", listed.sha256},
                                         {listed.name + "+flow+no-adapt", listed.sha256},
                                         {"flow", listed.sha256},
                                         {"flow+no-adapt", listed.sha256},
                                         {"openpose", ""},
                                         {"simulated", ""},
                                         {"", ""}}) {
    EXPECT_EQ(name(tracker), tracker.name);
  }
}

TEST_F(TrackersInABundle, AFilesNameGoesAndTheKindOfTrackerStays) {
  const std::string parts = name({"parts:Zenobia+flow", "aa"});
  EXPECT_THAT(parts, MatchesRegex(R"(parts:tracker-[a-z]{8}\+flow)"));
  EXPECT_EQ(name({"parts:Zenobia", "aa"}) + "+flow", parts);
  EXPECT_THAT(name({"Zenobia+flow", "bb"}), MatchesRegex(R"(tracker-[a-z]{8}\+flow)"));
  EXPECT_THAT(name({"tracker-zenobias", ""}), testing::Not(testing::HasSubstr("zenobia")));
  EXPECT_EQ(name({parts, ""}), parts);  // The recipient passes it on.
}

TEST_F(TrackersInABundle, OtherWeightsGetAnotherName) {
  EXPECT_EQ(name({"parts:ward", "aa"}), name({"parts:ward", "aa"}));
  EXPECT_NE(name({"parts:ward", "aa"}), name({"parts:ward", "bb"}));
  for (const std::string& known : {tracking::listed_models().front().name,
                                   std::string("parts:demo"), std::string("vitpose")}) {
    EXPECT_NE(name({known, "aa"}), known);
  }
  const std::vector<std::string> with_pose_file = names({{"ward", ""}, {"ward", "aa"}});
  EXPECT_EQ(with_pose_file[0], with_pose_file[1]);
}

TEST_F(TrackersInABundle, OneSetOfWeightsHasOneNameWhateverItsFileWasCalled) {
  const std::string earlier = name({"ward+flow", "aa"});
  EXPECT_THAT(names({{"flow", "aa"}, {"ward+flow", "aa"}, {"copy+flow", "aa"}, {"copy+flow", ""}}),
              testing::ElementsAre("flow", earlier, earlier, earlier));

  const tracking::ListedModel& listed = tracking::listed_models().front();
  EXPECT_EQ(name({"copy+flow", listed.sha256}), listed.name + "+flow");
}

}  // namespace
}  // namespace kinfant::sharing
