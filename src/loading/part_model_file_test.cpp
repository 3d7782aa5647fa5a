#include "loading/part_model_file.h"

#include <gmock/gmock.h>

#include <functional>

#include "support/errors.h"

namespace kinfant::loading {
namespace {

PartModelFile demo() { return parse_part_model(demo_part_model_bytes(), "demo"); }

auto parsing(std::string bytes) {
  return [kept = std::move(bytes)] { return parse_part_model(kept, "cot.parts"); };
}

TEST(PartModelFile, SurvivesBeingWrittenAndRead) {
  const PartModelFile file = demo();
  const PartModelFile again = parsing(to_part_model_bytes(file, {}, {}))();
  EXPECT_TRUE(tracking::to_arrays(again.model) == tracking::to_arrays(file.model));
  EXPECT_EQ(again.card.labels, file.card.labels);
}

TEST(PartModelFile, RefusesWhatIsCutChangedNewerOrOfAnotherKind) {
  const std::string whole(demo_part_model_bytes());
  for (const std::size_t length : {20UL, 50UL, 200UL, whole.size() / 2, whole.size() - 1}) {
    EXPECT_THAT(parsing(whole.substr(0, length)),
                FailsWith("cot.parts: the part model is damaged"));
  }
  std::string changed = whole;
  changed[whole.size() / 2] ^= 1;
  EXPECT_THAT(parsing(changed), FailsWith("checksum"));
  EXPECT_THAT(parsing("kinfant part model 99\n"), FailsWith("Update Kinfant"));
  EXPECT_THAT(parsing("kinfant model 1\n"), FailsWith("is not a Kinfant part model"));
  EXPECT_THAT(parsing(""), FailsWith("is not a Kinfant part model"));
}

TEST(PartModelFile, RefusesUnsafeNumbersUnderARightChecksum) {
  const std::vector<std::pair<std::string, std::function<void(tracking::PartModel&)>>> cases = {
      {"types", [](tracking::PartModel& model) { model.tree.parts[3].type_count = 0; }},
      {"springs", [](tracking::PartModel& model) { model.tree.springs[0].part = 14; }},
      {"springs", [](tracking::PartModel& model) { model.tree.springs[0].type = 9; }},
      {"springs", [](tracking::PartModel& model) { model.tree.springs[0].anchor.x = 1'000'000; }},
      {"springs",
       [](tracking::PartModel& model) { model.tree.springs[1] = model.tree.springs[0]; }},
      {"weights", [](tracking::PartModel& model) { model.tree.weights.pop_back(); }},
      {"weights", [](tracking::PartModel& model) { model.tree.weights[5] = 1e30; }},
      {"low_appearance", [](tracking::PartModel& model) { model.low_appearance.clear(); }},
      {"refinement", [](tracking::PartModel& model) { model.refinement.back() = 0; }}};
  for (const auto& [array, damage] : cases) {
    PartModelFile file = demo();
    damage(file.model);
    EXPECT_THAT(parsing(to_part_model_bytes(file, {}, {})), FailsWith("'" + array + "'"));
  }
}

}  // namespace
}  // namespace kinfant::loading
