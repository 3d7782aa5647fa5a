#include "study/export_key.h"

#include <gmock/gmock.h>

#include "core/error.h"
#include "support/files.h"

namespace kinfant::study {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class ExportKeyTest : public testing::Test {
 protected:
  [[nodiscard]] std::string saved() const {
    key.save();
    return read_text(key.file());
  }

  TempFolder study;
  ExportKey key{study.path()};
};

TEST_F(ExportKeyTest, IdsLastInTheirOwnStudyAndDifferInAnother) {
  const NewIds ids = key.ids_for("k1", {.id = "first", .infant = "Anna"});
  EXPECT_THAT(ids.infant, testing::MatchesRegex("infant-[b-z]{8}"));
  EXPECT_EQ(ids.family, "");
  key.save();
  const NewIds again = ExportKey(study.path()).ids_for("k1", {.id = "renamed", .infant = "ANNA"});
  EXPECT_EQ(again.recording, ids.recording);
  EXPECT_EQ(again.infant, ids.infant);
  EXPECT_NE(ExportKey(study / "other").id_for("infant", "Anna"), ids.infant);
}

TEST_F(ExportKeyTest, AFamilyGoesWithItsLastInfant) {
  const NewIds anna = key.ids_for("k1", {.id = "anna1", .infant = "anna", .family = "berg"});
  std::ignore = key.ids_for("k2", {.id = "ben1", .infant = "ben", .family = "berg"});
  EXPECT_THAT(key.forget("Anna", {"k1"}, {"k2"}), ElementsAre(anna.infant, anna.recording));
  EXPECT_THAT(saved(), AllOf(Not(HasSubstr("anna")), HasSubstr("berg")));
  // Its recording has left the study since.
  EXPECT_EQ(key.forget("ben", {}, {}).size(), 2);
  EXPECT_THAT(saved(), Not(AnyOf(HasSubstr("ben"), HasSubstr("berg"))));
}

TEST_F(ExportKeyTest, AnIdThatWasCorrectedSinceGoesTooUnlessItIsAnotherChilds) {
  const NewIds mistyped = key.ids_for("k1", {.infant = "annna"});
  const NewIds misfiled = key.ids_for("k2", {.infant = "ben"});
  std::ignore = key.ids_for("k3", {.infant = "ben"});
  EXPECT_THAT(
      key.forget("anna", {"k1", "k2"}, {"k3"}),
      testing::UnorderedElementsAre(mistyped.infant, mistyped.recording, misfiled.recording));
  EXPECT_THAT(saved(), AllOf(Not(HasSubstr("annna")), HasSubstr(misfiled.infant)));
}

TEST_F(ExportKeyTest, ARecordingThatIsAnotherInfantsNowStays) {
  const NewIds ids = key.ids_for("k1", {.infant = "anna"});
  EXPECT_THAT(key.forget("anna", {}, {"k1"}), ElementsAre(ids.infant));
  EXPECT_THAT(key.forget("ben", {"k1"}, {}), ElementsAre(ids.recording));
}

TEST_F(ExportKeyTest, ADamagedKeyIsNotReplaced) {
  study.write("private/export_key.json", R"({"format": 1, "ids": {"inf)");
  EXPECT_THROW(ExportKey{study.path()}, InputError);
}

}  // namespace
}  // namespace kinfant::study
