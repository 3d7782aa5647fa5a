// Has two raters rate every recording of the study STUDY. Prints the CPU seconds that it then takes
// to open and list the study, to list it again, and to save a rating and list it.

#include <fmt/format.h>

#include "cpu_time.h"
#include "pipeline/review/review_study.h"

namespace kinfant {
namespace {

void run(const std::filesystem::path& folder) {
  const RatingStore store(folder);
  const Rating rating{.category = "continual", .marks = {{RaterMarkKind::kFidgety, {1, 2}}}};
  std::string key;
  for (const ListedRecording& listed : ReviewStudy(folder).list("")) {
    key = listed.recording.key;
    for (const char* rater : {"AB", "CD"}) {
      store.save({.recording_key = key, .rater = rater, .rating = rating});
    }
  }
  std::optional<ReviewStudy> study;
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
