// Has two raters rate every recording of the study STUDY. Prints the CPU seconds that it then takes
// to open and list the study, to list it again, and to save a rating and list it.

#include <fmt/format.h>

#include "cpu_time.h"
#include "review/editing/review_study.h"

namespace kinfant {
namespace {

void run(const std::filesystem::path& folder) {
  const ratings::RatingStore store(folder);
  const ratings::Rating rating{.category = "continual",
                               .marks = {{ratings::RaterMarkKind::kFidgety, {1, 2}}}};
  std::string key;
  for (const review::ListedRecording& listed : review::ReviewStudy(folder).list("")) {
    key = listed.recording.key;
    for (const char* rater : {"AB", "CD"}) {
      store.save({.recording_key = key, .rater = rater, .rating = rating});
    }
  }
  std::optional<review::ReviewStudy> study;
  const double first_s = cpu_s_of([&] { std::ignore = study.emplace(folder).list("AB"); });
  const double again_s = cpu_s_of([&] { std::ignore = study->list("AB"); });
  const double changed_s = cpu_s_of([&] {
    store.save({.recording_key = key, .rater = "EF", .rating = rating});
    std::ignore = study->list("AB");
  });
  fmt::println("{} {} {}", first_s, again_s, changed_s);
}

}  // namespace
}  // namespace kinfant

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  kinfant::run(argc > 1 ? argv[1] : ".");
}
