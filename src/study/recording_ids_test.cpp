#include "study/recording_ids.h"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "cohort/label.h"
#include "system/sha256.h"

namespace kinfant::study {
namespace {

using testing::ElementsAre;

/// Each row's content is the one letter "a", "b" and so on.
cohort::CohortSheet with_ids(std::string_view content,
                             const std::vector<RecordingFolder>& existing = {}) {
  cohort::CohortSheet sheet = cohort::parse_cohort_sheet(content, "sheet.csv", {});
  for (char letter = 'a'; cohort::CohortRow& row : sheet.rows) {
    row.recording.input_sha256 = system::sha256(std::string(1, letter++));
  }
  return assign_ids(std::move(sheet), existing);
}

std::vector<std::string> ids(const cohort::CohortSheet& sheet) {
  std::vector<std::string> list(sheet.rows.size());
  std::ranges::transform(sheet.rows, list.begin(),
                         [](const auto& row) { return row.recording.id; });
  return list;
}

TEST(RecordingIds, AreTheFilesNamesToldApartWhereNeeded) {
  // SHA-256 of "a" starts with ca978112, and of "e" with 3f79bb7b.
  EXPECT_THAT(ids(with_ids("file,infant\nVID_20260614.mp4,1\nx/a.1.mp4,1\nx/v.mp4,2\ny/v.mp4,3\n"
                           "z/v.mp4,3\nframes/,4\n")),
              ElementsAre("VID_DATE-ca978112", "a.1", "2-v", testing::StartsWith("3-v-"),
                          "3-v-3f79bb7b", "frames"));
}

TEST(RecordingIds, LoseTheRowsOwnSixDigitDateAndKeepSerialNumbers) {
  EXPECT_THAT(ids(with_ids("file,infant,recording,recording_date\na,1,v1_140926,2026-09-14\n"
                           "b,2,v1_151026,2026-10-15\n")),
              ElementsAre("v1_DATE-ca978112", testing::StartsWith("v1_DATE-")));
  EXPECT_THAT(ids(with_ids("file,infant,recording\na,1,100101\nb,2,100102\n")),
              ElementsAre("100101", "100102"));
}

TEST(RecordingIds, StayWhenANewRowHasTheSameName) {
  const RecordingFolder held = {
      "v", {.recording = "v", .infant = "1", .input_sha256 = system::sha256("b")}};

  EXPECT_THAT(ids(with_ids("file,infant\ny/v.mp4,2\nx/v.mp4,1\n", {held})),
              ElementsAre("2-v", "v"));
}

TEST(RecordingIds, ARepeatedOneFailsTheLaterRow) {
  const cohort::CohortSheet sheet = with_ids("file,infant,recording\na,1,r\nb,2,r\n");

  EXPECT_THAT(ids(sheet), ElementsAre("r", "r-2"));
  EXPECT_FALSE(sheet.rows[0].fails());
  EXPECT_TRUE(sheet.rows[1].fails());
}

TEST(RecordingFolders, AreSafeAndDistinctForAnyIds) {
  const std::vector<std::string> pieces = {"..", "/",   "\\", "x", "X",
                                           ".",  "é",   "É",  "~", "_",
                                           "-",  "con", "\n", " ", std::string(150, 'y')};
  std::mt19937 random(2);
  std::set<std::string> distinct = {"../x", "a", "A", ".", "..", "/"};
  while (distinct.size() < 500) {
    distinct.insert(pieces[random() % pieces.size()] + pieces[random() % pieces.size()] +
                    pieces[random() % pieces.size()]);
  }
  cohort::CohortSheet sheet;
  for (const std::string& id : distinct) {
    sheet.rows.push_back({.recording = {.id = id}});
  }

  std::set<std::string> folded;
  for (const cohort::CohortRow& row : assign_folders(sheet, "study", {}).rows) {
    const std::string name = row.recording.folder.filename();
    EXPECT_EQ(row.recording.folder.lexically_normal().parent_path(), "study/recordings");
    EXPECT_THAT(name, testing::MatchesRegex("[^-. /\\\n][^/\\\n]*"));
    EXPECT_LE(name.size(), 120);
    folded.insert(cohort::label_key(name));
  }
  EXPECT_EQ(folded.size(), distinct.size());
}

}  // namespace
}  // namespace kinfant::study
