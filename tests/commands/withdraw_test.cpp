#include "commands/study_fixture.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Withdraw : public StudyTest {
 protected:
  Outcome withdraw(const std::string& infant) const {
    return run_kinfant({"withdraw", study, infant});
  }
};

TEST_F(Withdraw, LeavesNoTraceOfTheChild) {
  batch_ok("file,infant,recording\nc.csv,Quokka,dropped\n");
  const std::string dropped_hash = column("input_sha256").at(0);
  batch("file,infant,note\na.csv,Quokka,wombat\nb.csv,Other,\ngone.csv,Quokka,wombat\n");
  const std::string listed_hash = column("input_sha256").at(0);
  const Row other = table().at(1);
  folder.write("study/.kinfant-partial-0.csv", "Quokka");
  folder.write("study/recordings/a/.kinfant-partial-1.csv", "0,0");

  const Outcome outcome = withdraw("quokka");

  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("model"), HasSubstr("evaluation"), HasSubstr("export"),
                                 HasSubstr("videos")));
  EXPECT_THAT(list_folder(study / "recordings"), ElementsAre("b"));
  EXPECT_THAT(table(), ElementsAre(other));
  for (const std::string& trace : Arguments{"uokka", "wombat", dropped_hash, listed_hash}) {
    EXPECT_THAT(files_holding(trace), IsEmpty()) << trace;
  }
  EXPECT_TRUE(fs::exists(folder / "a.csv"));
}

TEST_F(Withdraw, TheOldSheetDoesNotBringTheChildBack) {
  const std::string sheet = "file,infant\na.csv,007\nb.csv,008\n";
  batch_ok(sheet);
  withdraw("007");

  EXPECT_THAT(batch(sheet).err, HasSubstr("Row 2, column file: is of a withdrawn infant"));
  EXPECT_THAT(column("infant"), ElementsAre("008"));

  batch_ok("file,infant\na.csv,7\nb.csv,008\n");  // As Excel would have saved it.
  EXPECT_THAT(column("infant"), ElementsAre("008"));

  fs::remove(folder / "a.csv");
  batch_ok(sheet);
  EXPECT_THAT(column("infant"), ElementsAre("008"));
  EXPECT_THAT(list_folder(study / "recordings"), ElementsAre("b"));
  EXPECT_EQ(withdraw("007").exit_code, 0);
}

TEST_F(Withdraw, ANewVisitStaysOutUnderAnIdThatASpreadsheetChanged) {
  batch_ok("file,infant\na.csv,002\nb.csv,020\n");
  withdraw("002");

  for (const char* id : {"2", "2.0", "00002", "\uFF12"}) {
    batch_ok(fmt::format("file,infant\nb.csv,20\nc.csv,{}\n", id));
    EXPECT_THAT(column("infant"), ElementsAre("20")) << id;
  }
  EXPECT_THAT(list_folder(study / "recordings"), ElementsAre("b"));
}

TEST_F(Withdraw, FollowsACorrectedId) {
  batch_ok("file,infant\na.csv,typo\n");
  batch_ok("file,infant\na.csv,right\n");

  EXPECT_EQ(withdraw("right").exit_code, 0);

  EXPECT_THAT(list_folder(study / "recordings"), IsEmpty());
  EXPECT_THAT(table(), IsEmpty());
}

TEST_F(Withdraw, FollowsACorrectedIdThatWasPartOfTheFoldersName) {
  folder.write("x/poses.csv", read_text(folder / "a.csv"));
  folder.write("y/poses.csv", read_text(folder / "b.csv"));
  const std::string first = "file,infant\nx/poses.csv,7\ny/poses.csv,8\n";
  batch_ok(first + "c.csv,7\n");
  batch_ok("file,infant\nx/poses.csv,007\ny/poses.csv,8\n");

  EXPECT_THAT(withdraw("007").err, HasSubstr("other recordings that are kept: 7."));

  EXPECT_THAT(list_folder(study / "recordings"), ElementsAre("8-poses", "c"));
  batch_ok(first);
  EXPECT_THAT(column("infant"), ElementsAre("8"));
}

TEST_F(Withdraw, NamesAndKeepsModelsAndEvaluationsInTheStudysFolder) {
  batch_ok("file,infant\na.csv,1\nb.csv,2\nc.csv,3\n");
  EXPECT_THAT(withdraw("1").err, testing::Not(HasSubstr("not the study's own")));
  folder.write("study/cv/predictions.csv", "infant\n2\n");
  folder.write("study/recordings/c/m", "kinfant model 1\n");
  folder.write("study/recordings/cv/evaluation.json", "{}");

  const Outcome outcome = withdraw("2");

  for (const std::string& path : Arguments{"cv", "recordings/c/m", "recordings/cv"}) {
    EXPECT_THAT(outcome.err, HasSubstr("study/" + path + ": is not the study's own"));
    EXPECT_TRUE(fs::exists(study / path)) << path;
  }
}

TEST_F(Withdraw, KeepsAndNamesAnotherInfantWithTheSameFile) {
  const std::string sheet = "file,infant,recording\na.csv,one,r1\na.csv,twin,r2\n";
  batch_ok(sheet);

  EXPECT_THAT(withdraw("one").err, HasSubstr("keeps that: twin"));

  batch_ok(sheet);
  EXPECT_THAT(column("infant"), ElementsAre("twin"));
  EXPECT_THAT(column("duplicate_of"), ElementsAre(""));
}

TEST_F(Withdraw, AnUnknownIdOrFolderChangesNothing) {
  batch_ok("file,infant\na.csv,007\n");
  const std::vector<std::string> before = list_folder(study);

  for (const char* id : {"7", "", "..", "a"}) {
    EXPECT_EQ(withdraw(id).exit_code, 2) << id;
  }

  EXPECT_EQ(list_folder(study), before);
  EXPECT_THAT(list_folder(study / "recordings"), ElementsAre("a"));
  EXPECT_THAT(run_kinfant({"withdraw", folder.path(), "007"}).err, HasSubstr("is not a study"));
}

}  // namespace
}  // namespace kinfant
