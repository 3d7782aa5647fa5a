#include "analysis/lost_time.h"

#include <gmock/gmock.h>

namespace kinfant::analysis {
namespace {

Finding found(const std::string& code, std::optional<Stretch> stretch = std::nullopt) {
  return {code, code, stretch};
}

std::string cause(const std::vector<Finding>& findings, const std::vector<Stretch>& usable,
                  double duration_s) {
  return deciding_cause({findings, usable, duration_s, 15});
}

TEST(DecidingCause, IsTheLengthOfAClipThatCouldNeverHaveBeenEnough) {
  EXPECT_EQ(cause({found("camera_moves"), found("too_short"), found("no_infant", {{0, 4}})},
                  {{4, 13}}, 13),
            "too_short");
}

TEST(DecidingCause, IsTheCodeThatCostTheMostTimeInAll) {
  // The hidden joint's 12 s are usable, the marks cost 2 x 7 s and the trim 10 s.
  EXPECT_EQ(cause({found("camera_moves"), found("too_short"), found("trimmed", {{0, 10}}),
                   found("marked_crying", {{10, 17}}), found("joints_out_of_view", {{17, 29}}),
                   found("marked_crying", {{29, 36}})},
                  {{17, 29}}, 36),
            "marked_crying");
}

TEST(DecidingCause, IsAFindingOnTheWholeOnlyWhereThatLeftNothing) {
  const std::vector findings = {found("camera_moves"), found("noisy_tracking"),
                                found("low_frame_rate"), found("trimmed", {{0, 10}})};
  EXPECT_EQ(cause(findings, {}, 60), "noisy_tracking");
  EXPECT_EQ(cause(findings, {{10, 22}}, 22), "trimmed");
}

}  // namespace
}  // namespace kinfant::analysis
