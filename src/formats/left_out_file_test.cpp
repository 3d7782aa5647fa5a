#include "formats/left_out_file.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "support/files.h"

namespace kinfant::formats {
namespace {

std::vector<Finding> read(std::string_view content) {
  const TempFolder folder;
  return read_left_out_csv(folder.write(kLeftOutFileName, content), 10);
}

TEST(LeftOutFile, KeepsExactTimesAndNoMessage) {
  const std::string csv = to_left_out_csv(
      {{"several_people", "Anna"}, {"marked_crying", "Anna", Stretch{1.0 / 3, 0.1 + 0.7}}});
  EXPECT_THAT(csv, testing::Not(testing::HasSubstr("Anna")));
  const std::vector<Finding> findings = read(csv);
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].stretch->start_s, 1.0 / 3);
  EXPECT_EQ(findings[0].stretch->end_s, 0.1 + 0.7);
  EXPECT_EQ(findings[0].message, "Left out, as left_out.csv says: marked_crying.");
}

TEST(LeftOutFile, ReadsASpreadsheetsCopyAsFarAsTheRecordingLasts) {
  const std::vector<Finding> findings = read("End_s;Start_s\r\n12;8,5\r\n14;13\r\n");
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].stretch->start_s, 8.5);
  EXPECT_EQ(findings[0].stretch->end_s, 10);
}

TEST(LeftOutFile, RefusesWhatIsNoStretch) {
  for (const char* content :
       {"from,to\n1,2\n", "start_s,end_s\n2,1\n", "start_s,end_s\n-1,1\n", "start_s,end_s\n1,\n"}) {
    EXPECT_THROW(read(content), InputError) << content;
  }
}

}  // namespace
}  // namespace kinfant::formats
