#include <nlohmann/json.hpp>

#include "commands/study_fixture.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

/// A reference of 32 fidgety infants at 6 to 14 weeks. The fixture's own three files are of others.
class ReferenceCommand : public StudyTest {
 protected:
  void SetUp() override {
    StudyTest::SetUp();
    ASSERT_TRUE(succeeded(run_kinfant({"simulate", "-o", folder / "cohort", "--infants", "32",
                                       "--seconds", "16", "--seed", "5", "--movement",
                                       "fidgety-present", "--ages", "10", "--age-spread", "28"})));
    ASSERT_TRUE(succeeded(run_kinfant({"batch", folder / "cohort/cohort.csv", "-o", source})));
    ASSERT_TRUE(succeeded(
        run_kinfant({"reference", source, "-o", reference, "--report", folder / "charts"})));
  }

  [[nodiscard]] json placed(const std::string& file,
                            const Arguments& options = {"--age", "10"}) const {
    EXPECT_TRUE(succeeded(run_kinfant(
        Arguments{"analyze", folder / file, "-o", folder / "out", "--reference", reference} +
        options)));
    return json::parse(read_text(folder / "out/result.json"));
  }

  /// Why it has no centile, which is checked too.
  [[nodiscard]] std::string withheld(const std::string& file,
                                     const Arguments& options = {"--age", "10"}) const {
    const json result = placed(file, options);
    EXPECT_THAT(result["centiles"], testing::Each(json()));
    EXPECT_TRUE(result["reference"]["deviation"].is_null());
    return result["reference"]["withheld"].dump();
  }

  fs::path source = folder / "source";
  fs::path reference = folder / "fidgety.reference";
};

TEST_F(ReferenceCommand, PlacesNewInfantsAndHoldsNobodysData) {
  const json alike = placed("a.csv");
  const json absent = placed("b.csv");
  EXPECT_LT(absent["centiles"]["small_movement_variety"], 1);
  EXPECT_GT(absent["reference"]["deviation"]["centile"], 90);
  EXPECT_GT(absent["reference"]["deviation"]["rms_z"], alike["reference"]["deviation"]["rms_z"]);
  const json& deviation = alike["reference"]["deviation"];
  EXPECT_NEAR(deviation["expected_outside"], 0.1 * deviation["measures"].get<int>(), 1e-9);
  EXPECT_TRUE(alike["centiles"]["tracking_noise"].is_null());
  EXPECT_THAT(alike["reference"]["without_centile"]["moving_share"].dump(),
              HasSubstr("same value"));

  const std::string text = read_text(reference);
  for (const Row& row : read_rows(source / "recordings.csv")) {
    for (const std::string& own : {row.at("infant"), row.at("input_sha256").substr(0, 12),
                                   row.at("left_arm_speed_mean").substr(0, 10)}) {
      EXPECT_THAT(text, Not(HasSubstr(own)));
    }
  }
  // Held out, its own infants spread over the centiles.
  int low = 0;
  for (const std::string& centile :
       read_column(folder / "charts/centiles.csv", "left_arm_speed_mean_centile")) {
    low += std::stod(centile) < 50 ? 1 : 0;
  }
  EXPECT_NEAR(low, 16, 4);
}

TEST_F(ReferenceCommand, GivesNoCentileThatWouldMisleadAndSaysWhy) {
  EXPECT_THAT(withheld("a.csv", {}), HasSubstr("age is unknown"));
  EXPECT_THAT(withheld("a.csv", {"--age", "15"}), HasSubstr("does not cover the age 15+0"));
  EXPECT_THAT(withheld("a.csv", {"--age", "10", "--end", "5", "--min-usable", "4"}),
              HasSubstr("5 s of usable time"));

  for (const auto& [option, value, cause] :
       {std::tuple("--noise", "0.012", "tracking noise"), {"--fps", "12", "frame rate"}}) {
    ASSERT_TRUE(succeeded(run_kinfant(
        {"simulate", "-o", folder / "poor", "--infants", "1", "--seconds", "20", option, value})));
    EXPECT_THAT(withheld("poor/simulated-1-001.csv"), HasSubstr(cause));
  }

  const std::string member = "cohort/simulated-5-001-visit-1.csv";
  EXPECT_THAT(withheld(member), HasSubstr("holds this infant"));
  folder.write("saved-again.csv", read_text(folder / member) + "\n");
  EXPECT_THAT(withheld("saved-again.csv"), HasSubstr("holds this infant"));

  auto file = nlohmann::ordered_json::parse(read_text(reference));
  file["tracker"] = "OpenPose";
  folder.write("fidgety.reference", file.dump());
  EXPECT_THAT(withheld("a.csv"), HasSubstr("their own tracker"));
}

TEST_F(ReferenceCommand, ABatchKnowsAMembersNewVisitAndKeepsTheReferenceForReview) {
  const Arguments options = {"--reference", reference};
  batch_ok(
      "file,infant,age\ncohort/simulated-5-001-visit-1.csv,old,9\na.csv,new,10\nb.csv,other,10\n",
      options);
  EXPECT_THAT(column("reference_note"),
              testing::ElementsAre(HasSubstr("holds this infant"), "", ""));
  EXPECT_EQ(std::stod(column("left_arm_speed_mean_centile").at(1)),
            placed("a.csv")["centiles"]["left_arm_speed_mean"]);
  EXPECT_THAT(
      read_column(study / "dictionary.csv", "column"),
      testing::IsSupersetOf({"deviation_centile", "moving_share_low", "moving_share_centile"}));

  // The same file is now a visit of the member, whose own row is gone.
  const std::string sheet = "file,infant,age\na.csv,old,10\nb.csv,other,10\n";
  batch_ok(sheet, options);
  EXPECT_THAT(column("reference_note"), testing::ElementsAre(HasSubstr("holds this infant"), ""));
  EXPECT_THAT(batch(sheet, options).err, HasSubstr("Up to date: 2"));
  batch_ok(sheet);
  EXPECT_FALSE(table().at(0).contains("deviation"));
}

TEST_F(ReferenceCommand, NamesNoChosenInfantAndPlacesNoCopyOfAnothersFile) {
  std::string sheet = "file,infant,age\n";
  Arguments choosing = {"reference", study, "-o", reference, "--report", folder / "charts"};
  for (const Row& row : read_rows(folder / "cohort/cohort.csv")) {
    sheet += fmt::format("cohort/{},{},{}\n", row.at("file"), row.at("infant"), row.at("age"));
    choosing = choosing + Arguments{"--where", "infant=" + row.at("infant")};
  }
  folder.write("copy.csv", read_text(folder / "cohort/simulated-5-001-visit-1.csv"));
  batch_ok(sheet + "copy.csv,simulated-5-002,10\n");
  ASSERT_TRUE(succeeded(run_kinfant(choosing)));

  EXPECT_THAT(read_text(reference), Not(HasSubstr("simulated-5")));
  const Row last = read_rows(folder / "charts/centiles.csv").back();
  EXPECT_THAT(last.at("reference_note"), HasSubstr("also that of an infant"));
  EXPECT_EQ(last.at("left_arm_speed_mean_centile"), "");
}

TEST_F(ReferenceCommand, RefusesTooFewInfantsAFileInTheWayAndADamagedReference) {
  batch_ok(kTwoInfants);
  EXPECT_TRUE(
      refused(run_kinfant({"reference", study, "-o", reference}), "2 recordings without an age"));
  EXPECT_TRUE(refused(run_kinfant({"reference", source, "-o", folder / "a.csv"}), "is in the way"));

  const auto use = [&](const fs::path& path) {
    return run_kinfant({"analyze", folder / "a.csv", "-o", folder / "out", "--reference", path});
  };
  EXPECT_TRUE(refused(use(folder / "b.csv"), "is not a reference"));
  const auto whole = nlohmann::ordered_json::parse(read_text(reference));
  for (const char* place :
       {"/charts/left_arm_speed_mean/below/3", "/charts/left_arm_speed_mean/margin",
        "/charts/left_arm_speed_mean/shape/8", "/overall", "/held"}) {
    nlohmann::ordered_json file = whole;
    file[json::json_pointer(place)] = -9;
    EXPECT_TRUE(refused(use(folder.write("damaged", file.dump())), "is damaged")) << place;
  }
  EXPECT_TRUE(refused(use(folder.write("newer", R"({"kinfant_reference": 2})")), "newer Kinfant"));
}

}  // namespace
}  // namespace kinfant
