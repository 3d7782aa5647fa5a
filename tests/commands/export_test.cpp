#include <algorithm>
#include <nlohmann/json.hpp>
#include <regex>

#include "commands/study_fixture.h"
#include "ratings/rating_store.h"
#include "system/sha256.h"

namespace kinfant {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view kSheet =
    "file,infant,age,outcome,start\na.csv,anna,12+3,typical,2.5\nb.csv,ben,11+0,atypical,\n"
    "c.csv,anna,15+1,typical,\n";

class Export : public StudyTest {
 protected:
  Outcome try_export(Arguments options = {}) const {
    options.insert(options.begin(), {"export", study, "-o", bundle, "--offline"});
    return run_kinfant(options);
  }

  void export_ok(const Arguments& options = {}) const {
    const Outcome outcome = try_export(options);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  }

  /// By their paths within the bundle. A folder has no content.
  [[nodiscard]] std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> contents;
    for (const auto& entry : fs::recursive_directory_iterator(bundle)) {
      contents[entry.path().lexically_relative(bundle)] =
          entry.is_directory() ? "" : read_text(entry.path());
    }
    return contents;
  }

  void expect_nowhere(const std::vector<std::string>& secrets) const {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    for (const auto& [name, content] : files()) {
      std::string text = name + content;
      std::ranges::transform(text, text.begin(), lower);
      for (const std::string& secret : secrets) {
        EXPECT_EQ(text.find(secret), std::string::npos) << secret << " is in " << name;
      }
    }
  }

  /// A table's rows by their ages, which tell the recordings apart on both sides.
  [[nodiscard]] std::map<std::string, Row> by_age(const std::string& table_from_study) const {
    std::map<std::string, Row> rows;
    for (const Row& row : table(table_from_study)) {
      rows[row.at("age_days")] = row;
    }
    return rows;
  }

  /// Rates the study's first recording.
  void rate(const std::string& rater, const ratings::Rating& rating) const {
    const auto file = nlohmann::json::parse(read_text(study / "study.json"));
    ratings::RatingStore(study).save(
        {.recording_key = file["recordings"][0]["entry"]["key"], .rater = rater, .rating = rating});
  }

  /// In the study, in the bundle, and in a study that is made of the bundle.
  void expect_same_measures(Arguments options = {}) const {
    options.insert(options.begin(), {"batch", bundle, "-o", folder / "theirs"});
    const Outcome outcome = run_kinfant(options);
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    const std::vector<Row> dictionary = table("dictionary.csv");
    const auto measures =
        std::ranges::find(dictionary, "input_sha256", [](auto& row) { return row.at("column"); });
    Arguments names = {"status", "duration_s", "usable_s", "simulated"};
    std::transform(measures + 1, dictionary.end(), std::back_inserter(names),
                   [](const Row& row) { return row.at("column"); });
    ASSERT_GT(names.size(), 50);
    for (const char* name : {"../bundle/measures.csv", "../theirs/recordings.csv"}) {
      const std::map<std::string, Row> theirs = by_age(name);
      for (const auto& [age, ours] : by_age("recordings.csv")) {
        for (const std::string& measure : names) {
          EXPECT_EQ(theirs.at(age).at(measure), ours.at(measure)) << name << ": " << measure;
        }
      }
    }
  }

  fs::path bundle = folder / "bundle";
};

TEST_F(Export, NoByteOfTheBundleHoldsANameADateAPathOrAHash) {
  const std::string video = "Quillon ward/Zenobia_2031-06-14.csv";
  const std::string poses = std::regex_replace(
      std::regex_replace(read_text(folder / "a.csv"), std::regex("simulated"), "Ottoline 2031"),
      std::regex("left_ear"), "Zenobias_toy");
  folder.write(video, poses);
  const std::string sheet = fmt::format(
      "file,recording,infant,family,site,birth_date,gestation,recording_date,Wexford "
      "notes,outcome\n"
      "{},Zenobia-first,Zenobia,Pemberly,Quillon,2031-01-01,28+3,2031-06-14,aunt Isolde,typical\n"
      "b.csv,Tancred-first,Tancred,Pemberly,Quillon,2031-01-01,28+3,2031-06-21,,atypical\n"
      "Marigold.mp4,,Marigold,,,,,,,typical\n",
      video);
  ASSERT_EQ(batch(sheet).exit_code, 3);
  rate("Hesper Vane", {.category = "absent",
                       .note = "Isolde held her",
                       .marks = {{ratings::RaterMarkKind::kHandling, {1, 2}}}});
  ASSERT_EQ(batch(sheet).exit_code, 3);
  const auto filmed = fs::file_time_type::clock::now() - std::chrono::days(400);
  for (const fs::path& path : fs::recursive_directory_iterator(folder.path())) {
    fs::last_write_time(path, filmed);
  }
  std::vector<std::string> secrets = {
      "quillon", "zenobia", "tancred", "marigold", "pemberly", "ottoline", "wexford", "isolde",
      "hesper",  "vane",    "2031-",   "06-14",    "28+3",     "b.csv",    "sheet.",  "private"};
  secrets.insert(secrets.end(), {folder.path().filename(), system::sha256(poses).substr(0, 12),
                                 system::sha256_of_file(folder / "b.csv").substr(0, 12)});

  export_ok();
  expect_nowhere(secrets);
  expect_nowhere({"typical", "absent"});
  for (const fs::path& path : fs::recursive_directory_iterator(bundle)) {
    EXPECT_GT(fs::last_write_time(path), filmed + std::chrono::days(399)) << path;
  }

  export_ok({"--include", "Outcome", "--include", "site", "--include", "rating_hesper_vane"});
  expect_nowhere(secrets);
  const std::map<std::string, Row> rows = by_age("../bundle/cohort.csv");
  ASSERT_THAT(rows, ElementsAre(testing::Key("83"), testing::Key("90")));
  EXPECT_EQ(rows.at("90").at("outcome"), "atypical");
  EXPECT_THAT(rows.at("83"), Contains(Pair(testing::StartsWith("rating_rater_"), "absent")));
  for (const char* group : {"family", "site"}) {
    EXPECT_THAT(rows.at("83").at(group), AllOf(HasSubstr(group), rows.at("90").at(group)));
  }
  EXPECT_NE(rows.at("83").at("infant"), rows.at("90").at("infant"));
  EXPECT_EQ(by_age("../bundle/measures.csv").at("90").at("tracker"), "simulated");
}

TEST_F(Export, BatchGivesTheSameMeasuresFromTheBundleWithoutTheExcludedStretches) {
  batch_ok(kSheet, {"--min-usable", "10"});
  rate("Hesper", {.marks = {{ratings::RaterMarkKind::kCrying, {6.123456789, 8.7}},
                            {ratings::RaterMarkKind::kPacifier, {12, 12.05}},
                            {ratings::RaterMarkKind::kHandling, {19.5, 25}}}});
  EXPECT_THAT(try_export().err, HasSubstr("--waiting"));
  batch_ok(kSheet, {"--min-usable", "10"});
  ASSERT_LT(std::stod(column("usable_s")[0]), 14.5);
  export_ok({"--include", "start"});
  EXPECT_THAT(files().at("README.txt"), HasSubstr("--min-usable 10\n"));
  EXPECT_EQ(by_age("../bundle/cohort.csv").at("87").at("sheet_start"), "2.5");
  EXPECT_THAT(run_kinfant({"batch", bundle, "-o", folder / "dry", "--dry-run"}).err,
              Not(HasSubstr("left_out.csv")));
  expect_same_measures({"--min-usable", "10"});

  // The recipient passes it on.
  const fs::path second = folder / "second";
  ASSERT_TRUE(succeeded(run_kinfant({"export", folder / "theirs", "-o", second})));
  fs::remove_all(bundle);
  fs::remove_all(folder / "theirs");
  fs::rename(second, bundle);
  expect_same_measures({"--min-usable", "10"});

  // Stretches that change are measured again.
  const std::string id = by_age("../bundle/cohort.csv").at("87").at("recording");
  fs::remove(bundle / "recordings" / id / "left_out.csv");
  ASSERT_TRUE(
      succeeded(run_kinfant({"batch", bundle, "-o", folder / "theirs", "--min-usable", "10"})));
  EXPECT_GT(std::stod(by_age("../theirs/recordings.csv").at("87").at("usable_s")), 17);
}

TEST_F(Export, FlippedPosesStillSaySo) {
  batch_ok("file,infant,age,mirror\na.csv,anna,12,yes\nb.csv,ben,13,\n");
  export_ok();

  const std::map<std::string, Row> rows = by_age("../bundle/cohort.csv");
  const auto first_frame = [&](const std::string& age_days) {
    return table("../bundle/" + rows.at(age_days).at("file")).at(0);
  };
  EXPECT_THAT(first_frame("84"), testing::Contains(testing::Pair("mirrored", "1")));
  EXPECT_FALSE(first_frame("91").contains("mirrored"));
  expect_same_measures();
}

TEST_F(Export, RowsFollowTheNewIdsWhichLastUntilTheInfantIsWithdrawn) {
  batch_ok(kSheet);
  export_ok();
  Arguments order;
  for (const Row& row : table("../bundle/cohort.csv")) {
    order.push_back(row.at("infant") + row.at("recording"));
  }
  EXPECT_TRUE(std::ranges::is_sorted(order));
  const auto first = files();
  const std::map<std::string, Row> rows = by_age("../bundle/cohort.csv");
  batch_ok("file,infant,age\nc.csv,Anna,15+1\nb.csv,ben,11+0\na.csv,anna,12+3\n");
  export_ok();
  EXPECT_EQ(files().at("cohort.csv"), first.at("cohort.csv"));

  const Arguments ids = {rows.at("87").at("infant"), rows.at("87").at("recording"),
                         rows.at("106").at("recording")};
  const Outcome withdrawn = run_kinfant({"withdraw", study, "anna", "--quiet"});
  EXPECT_THAT(withdrawn.err, HasSubstr("was exported"));
  for (const std::string& id : ids) {
    EXPECT_THAT(withdrawn.err, HasSubstr(id));
    EXPECT_THAT(files_holding(id), IsEmpty());
  }
  EXPECT_THAT(files_holding("anna"), IsEmpty());
  export_ok();
  expect_nowhere(ids);
  EXPECT_THAT(table("../bundle/cohort.csv"), ElementsAre(rows.at("77")));
}

TEST_F(Export, RefusesTheColumnOfFilesUnderAnotherNameAlsoIfItListsBareFolders) {
  for (const std::string& name : Arguments{"quokka", "numbat_2026-06-14"}) {
    run_kinfant({"convert", folder / "a.csv", "-o", folder / name, "--to", "openpose"});
    batch_ok(fmt::format("video,infant\n{},1\n", name), {"--column", "file=video", "--fps", "30"});

    EXPECT_THAT(try_export({"--include", "video"}).err, HasSubstr("names or paths")) << name;
  }
  EXPECT_FALSE(fs::exists(bundle));
}

TEST_F(Export, RefusesColumnsThatUndoItAndFoldersThatHoldOtherThings) {
  batch_ok(
      "file,infant,code,clip,drive,twin,note\n"
      "a.csv,anna,x-anna,IMG_1.MOV,D:\\anna,,She was seen at home by her aunt\n"
      "b.csv,bert,x-bert,,,anna,\n");
  for (const auto& [name, cause] : Row{{"file", "names or paths"},
                                       {"clip", "names or paths"},
                                       {"drive", "names or paths"},
                                       {"code", "own ids"},
                                       {"twin", "own ids"},
                                       {"note", "free text"},
                                       {"site:a=Quillon", "no column"},
                                       {"birth_date", "no column"}}) {
    const Outcome outcome = try_export({"--include", name});
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_FALSE(fs::exists(bundle));
  EXPECT_THAT(run_kinfant({"withdraw", study, "bert"}).err, Not(HasSubstr("was exported")));
  EXPECT_EQ(run_kinfant({"export", study, "-o", study}).exit_code, 2);

  export_ok();
  const fs::path consent = folder.write("bundle/recordings/consent.pdf", "signed");
  const auto before = files();
  EXPECT_THAT(try_export().err, HasSubstr("consent.pdf"));
  EXPECT_EQ(files(), before);
  fs::remove(consent);
  folder.write("bundle/bundle.json", R"({"study": "another"})");
  EXPECT_EQ(try_export().exit_code, 2);
}

TEST_F(Export, VideosHaveNoSoundAndNoTagsAndGoWithTheOptions) {
  simulate_video("plain.mp4", {"--seconds", "1.2", "--fps", "15"});
  const fs::path video = folder / "Zenobia.mov";
  run_ffmpeg({"-i", folder / "plain.mp4", "-f", "lavfi", "-i", "sine=duration=1.2", "-c:v", "copy",
              "-metadata", "title=Zenobia", "-metadata", "comment=Zenobia", "-metadata",
              "creation_time=2031-06-14T10:00:00Z", "-metadata", "location=+48.8577+002.2950/",
              video});
  batch_ok("file,infant,age\nZenobia.mov,x,12\n", {"--min-usable", "1"});
  ASSERT_THAT(column("status"), ElementsAre("ok"));

  const Outcome outcome = try_export({"--skeleton-video", "--covered-video"});
  EXPECT_THAT(outcome.err, HasSubstr("shows in 100%"));
  expect_nowhere({"zenobia", "+48.8"});
  const fs::path own = bundle / "recordings" / table("../bundle/cohort.csv").at(0).at("recording");
  for (const char* name : {"skeleton.mp4", "covered.mp4"}) {
    const std::string facts = run({"ffprobe", "-show_streams", "-show_format", own / name}).out;
    EXPECT_THAT(facts, AllOf(HasSubstr("nb_streams=1\n"), HasSubstr("nb_frames=18\n"),
                             Not(HasSubstr("creation_time")), Not(HasSubstr("TAG:comment"))));
  }
  expect_same_measures({"--min-usable", "1"});

  fs::remove(video);
  EXPECT_EQ(try_export({"--covered-video"}).exit_code, 3);
  EXPECT_THAT(list_folder(own), ElementsAre("motion.csv", "poses.csv"));
}

}  // namespace
}  // namespace kinfant
