#include "experiment/example_overlaps.h"

#include <map>

#include "core/error.h"
#include "core/words.h"
#include "evaluation/fit_pool.h"
#include "evaluation/overlaps.h"
#include "formats/text.h"

namespace kinfant::experiment {
namespace {

/// The recordings that are compared: a study's, and then those of any test study.
struct Compared {
  std::vector<const methods::LabelledRecording*> recordings;
  std::vector<const RecordingSurvey*> surveys;
  std::vector<evaluation::TracedRecording> traced;
  int first_tested = 0;

  template <typename Infant>
  void add(SurveyedExamples study, const Infant& infant_of) {
    for (std::size_t i = 0; i < study.surveys.size(); ++i) {
      recordings.push_back(&study.examples.recordings[i]);
      surveys.push_back(&study.surveys[i]);
      traced.push_back({infant_of(*recordings.back()), study.surveys[i].traces});
    }
  }
};

/// These need no movement to be found.
std::vector<evaluation::PoseOverlap> exact_copies(const Compared& compared) {
  std::vector<evaluation::PoseOverlap> copies;
  std::map<std::string_view, int> first_with;
  for (int i = 0; i < std::ssize(compared.surveys); ++i) {
    const int first = first_with.emplace(compared.surveys[i]->poses_sha256, i).first->second;
    if (compared.traced[first].infant != compared.traced[i].infant) {
      copies.push_back({.first = first, .second = i});
    }
  }
  return copies;
}

InputError overlap_error(const Compared& compared,
                         std::span<const evaluation::PoseOverlap> overlaps) {
  constexpr std::size_t kMostOverlapsListed = 10;
  const auto name = [&](int i) { return formats::excerpt(compared.recordings[i]->recording); };
  const auto infant = [&](int i) { return formats::excerpt(compared.recordings[i]->infant); };
  const auto [first, second, first_s, second_s, evidence] = overlaps.front();
  std::string more;
  if (evidence > 0) {
    more = fmt::format(" '{}' at {:.0f} s shows the same movement as '{}' at {:.0f} s.",
                       name(first), first_s, name(second), second_s);
  }
  std::vector<std::string> pairs;
  for (const evaluation::PoseOverlap& other : overlaps.subspan(1)) {
    pairs.push_back(fmt::format("'{}' and '{}'", name(other.first), name(other.second)));
  }
  if (!pairs.empty()) {
    more += fmt::format(" These overlap too: {}.", list_some(pairs, kMostOverlapsListed));
  }
  if (first < compared.first_tested) {
    return input_error(
        "The test study's recording '{}' has the same poses as the training study's '{}'.{} They "
        "would be learned from and then tested on. Take it out of one of the studies.",
        name(second), name(first), more);
  }
  return input_error(
      "The recordings '{}' and '{}' have the same poses, under two infants, '{}' and '{}'.{} "
      "Overlapping recordings would be learned from and then tested on. Give them one infant in "
      "the sheet, or take one out, and run batch again.",
      name(first), name(second), infant(first), infant(second), more);
}

void require_no_overlap(const Compared& compared, const TaskWork& work) {
  std::string facts;
  for (std::size_t i = 0; i < compared.recordings.size(); ++i) {
    facts += fmt::format("{} {}\n", compared.recordings[i]->stamp, compared.traced[i].infant);
  }
  const TaskId id{.name = "overlaps", .key = task_key(facts), .counted = false};
  if (work.cache.find(id)) {
    return;
  }
  std::vector<evaluation::PoseOverlap> overlaps = exact_copies(compared);
  if (overlaps.empty()) {
    overlaps = evaluation::find_overlaps(
        compared.traced, work.threads,
        evaluation::progress_between(work.progress, "Looking for copies", 0, 1));
  }
  if (!overlaps.empty()) {
    throw overlap_error(compared, overlaps);
  }
  work.cache.keep(id, "");
}

}  // namespace

void require_no_overlap(SurveyedExamples study, const TaskWork& work) {
  Compared compared;
  compared.add(study,
               [](const methods::LabelledRecording& recording) { return recording.infant_index; });
  require_no_overlap(compared, work);
}

void require_no_overlap(SurveyedExamples training, SurveyedExamples test, const TaskWork& work) {
  Compared compared{.first_tested = static_cast<int>(training.surveys.size())};
  // As one infant, since its recordings have been compared with each other.
  compared.add(training, [](const methods::LabelledRecording& /*recording*/) { return -1; });
  compared.add(test,
               [](const methods::LabelledRecording& recording) { return recording.infant_index; });
  require_no_overlap(compared, work);
}

}  // namespace kinfant::experiment
