#include "experiment/example_labels.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <ranges>
#include <set>

#include "cohort/id_spellings.h"
#include "cohort/label.h"
#include "cohort/target.h"
#include "core/error.h"
#include "core/words.h"
#include "formats/text.h"

namespace kinfant::experiment {
namespace {

/// A column of measurements has as many values as rows.
constexpr std::size_t kMostListed = 8;

std::string list_classes(const Target& target) {
  std::vector<std::string> quoted(target.classes.size());
  std::ranges::transform(target.classes, quoted.begin(), [](const std::string& name) {
    return "'" + formats::excerpt(name) + "'";
  });
  return list_some(quoted, kMostListed);
}

Target against_the_rest(Target target, int positive) {
  const std::string name = target.classes[positive];
  target.classes = {target.classes.size() == 2 ? target.classes[1 - positive] : "not " + name,
                    name};
  for (std::optional<int>& label : target.labels) {
    if (label) {
      label = *label == positive ? 1 : 0;
    }
  }
  return target;
}

/// A dash is not among these: it is also how absent fidgety movements are written.
bool means_unknown(const std::string& label) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"unknown",      "unk",           "notknown",      "nk",
       "na",           "notavailable",  "notapplicable", "nodata",
       "missing",      "pending",       "awaiting",      "tbd",
       "tbc",          "notassessable", "nonassessable", "unassessable",
       "notassessed",  "notdone",       "unclear",       "uncertain",
       "undetermined", "indeterminate", "lost",          "losttofollowup",
       "ltfu"});
  std::string word = cohort::label_key(label);
  std::erase_if(word,
                [](char c) { return std::string_view(" -_./").find(c) != std::string_view::npos; });
  return word.ends_with('?') || std::ranges::find(kWords, word) != kWords.end();
}

Target choose_target(const Cohort& cohort, const ExampleOptions& options) {
  Target target = cohort::make_target(cohort, options.target);
  if (target.classes.empty()) {
    throw input_error("The column '{}' is empty. Fill it in the sheet and run batch again.",
                      formats::excerpt(target.name));
  }
  std::vector<std::string> infants(cohort.recordings.size());
  std::ranges::transform(cohort.recordings, infants.begin(), &CohortRecording::infant);
  require_true_negatives(target, infants, options.positive, kMinInfantsPerClass, "run batch again");
  return with_positive_class(std::move(target), options.positive);
}

void require_one_infant_per_input(
    const Cohort& cohort, const std::function<study::FileSelection(std::size_t)>& selection_of) {
  const std::vector<CohortRecording>& recordings = cohort.recordings;
  std::vector<std::string> hashes(recordings.size());
  std::ranges::transform(recordings, hashes.begin(), [](const CohortRecording& recording) {
    return recording.status == RecordingStatus::kOk ? recording.input_sha256 : "";
  });
  const auto others = study::find_duplicates(
      hashes, selection_of,
      [&](std::size_t a, std::size_t b) { return recordings[a].infant != recordings[b].infant; });
  for (std::size_t row = 0; row < others.size(); ++row) {
    if (const std::optional<std::size_t> other = others[row]) {
      throw input_error(
          "The recordings '{}' and '{}' are the same file, under two infants, '{}' and '{}'. It "
          "would be learned from and then tested on. Correct the sheet and run batch again.",
          formats::excerpt(recordings[row].id), formats::excerpt(recordings[*other].id),
          formats::excerpt(recordings[row].infant), formats::excerpt(recordings[*other].infant));
    }
  }
}

void require_one_class_per_infant(const methods::ExampleSet& examples) {
  std::map<int, const methods::LabelledRecording*> first_of_infant;
  for (const methods::LabelledRecording& recording : examples.recordings) {
    const auto* first = first_of_infant.emplace(recording.infant_index, &recording).first->second;
    if (first->label != recording.label) {
      throw input_error(
          "The infant '{}' is '{}' in the recording '{}' and '{}' in '{}'. Results are per infant, "
          "so each needs one class. Correct the column '{}', or empty it for the recordings that "
          "are not to be used, and run batch again.",
          formats::excerpt(recording.infant), formats::excerpt(examples.classes[first->label]),
          formats::excerpt(first->recording), formats::excerpt(examples.classes[recording.label]),
          formats::excerpt(recording.recording), formats::excerpt(examples.target));
    }
  }
}

/// An unknown tracker differs from any known one here, since the difference could be learned.
TrackerIdentity only_tracker(const methods::ExampleSet& examples, const Cohort& cohort) {
  TrackerIdentity tracker;
  const CohortRecording* named_by = nullptr;
  for (const methods::LabelledRecording& example : examples.recordings) {
    const CohortRecording& recording = cohort.recordings[example.row];
    const TrackerIdentity& own = recording.tracker;
    if (named_by != nullptr &&
        (own.name.empty() != tracker.name.empty() ||
         own.revision_or_first() != tracker.revision_or_first() || !own.may_be(tracker))) {
      throw input_error(
          "The recording '{}' comes from {} and '{}' from {}. A method would learn the trackers' "
          "differences as the infants'. Track all the recordings in one way.",
          formats::excerpt(named_by->id), tracker.describe(), formats::excerpt(recording.id),
          own.describe());
    }
    if (tracker.weights_sha256.empty()) {
      tracker = own;
      named_by = &recording;
    }
  }
  return tracker;
}

/// Numbered in the order of their names, so that the order of the sheet's rows does not matter.
std::map<std::string, int> infant_indices(const Cohort& cohort) {
  std::map<std::string, int> indices;
  for (const CohortRecording& recording : cohort.recordings) {
    indices[recording.infant] = 0;
  }
  cohort::IdSpellingCheck spellings;  // Review may have added one that no sheet has.
  for (int next = 0; auto& [infant, index] : indices) {
    index = next++;
    if (const std::string doubt = spellings.doubt_about(infant); !doubt.empty()) {
      throw input_error("The study has the infants {}", doubt);
    }
  }
  return indices;
}

/// For each infant, the lowest index among those that any row ties it to through a family. Parts
/// of one file tie their infants too: they share the filming, and may show one child.
std::vector<int> family_groups(const Cohort& cohort, const std::map<std::string, int>& infants) {
  const auto indices = std::views::iota(0, static_cast<int>(infants.size()));
  std::vector<int> groups(indices.begin(), indices.end());
  std::map<std::string, int> first_with;
  const auto tie = [&](const std::string& shared, int infant) {
    const int a = groups[first_with.emplace(shared, infant).first->second];
    const int b = groups[infant];
    if (a != b) {
      std::ranges::replace(groups, std::max(a, b), std::min(a, b));
    }
  };
  for (const CohortRecording& recording : cohort.recordings) {
    if (!recording.family.empty()) {
      tie("family " + recording.family, infants.at(recording.infant));
    }
    if (recording.status == RecordingStatus::kOk && !recording.input_sha256.empty()) {
      tie("file " + recording.input_sha256, infants.at(recording.infant));
    }
  }
  return groups;
}

std::optional<methods::LeftOutRecording::Reason> reason_to_leave_out(
    const CohortRecording& recording, std::optional<int> label) {
  using Reason = methods::LeftOutRecording::Reason;
  if (!label) {
    return Reason::kUnlabelled;
  }
  if (recording.status == RecordingStatus::kOk) {
    return std::nullopt;
  }
  return recording.status == RecordingStatus::kFailed ? Reason::kFailed : Reason::kNotAssessable;
}

/// Why recordings of the class are missing, as sentences, or nothing.
std::string explain_losses(const methods::ExampleSet& examples, int label,
                           std::optional<int> method) {
  std::string text;
  if (const auto lost =
          std::ranges::count(examples.left_out, label, &methods::LeftOutRecording::label)) {
    text = fmt::format(" Of its recordings, {} failed or could not be assessed.", lost);
  }
  for (const methods::LabelledRecording& recording : examples.recordings) {
    if (method && recording.label == label && recording.features[*method].values.rows() == 0) {
      return fmt::format("{} {} cannot use all the rest, such as '{}': {}", text,
                         examples.methods[*method].choice.info->name,
                         formats::excerpt(recording.recording),
                         recording.features[*method].why_empty);
    }
  }
  return text;
}

}  // namespace

void require_true_negatives(const Target& target, const std::vector<std::string>& infants,
                            const std::optional<std::string>& positive_name, int min_infants,
                            std::string_view then) {
  const std::optional<int> positive =
      positive_name ? cohort::find_class(target, *positive_name) : std::nullopt;
  if (!positive) {
    return;
  }
  std::vector<std::set<std::string>> infants_of(target.classes.size());
  for (std::size_t row = 0; row < target.labels.size(); ++row) {
    if (const std::optional<int> label = target.labels[row]) {
      infants_of[*label].insert(infants[row]);
    }
  }
  std::vector<std::string> doubtful;
  for (int label = 0; label < std::ssize(infants_of); ++label) {
    const std::string& name = target.classes[label];
    const auto count = std::ssize(infants_of[label]);
    const bool rare = target.classes.size() > 2 && count < min_infants;
    if (label != *positive && (rare || means_unknown(name))) {
      doubtful.push_back(
          fmt::format("'{}' ({})", formats::excerpt(name), count_in_words(count, "infant")));
    }
  }
  if (!doubtful.empty()) {
    throw input_error(
        "The column '{}' holds {}, which would count as 'not {}'. Such a value means unknown, or "
        "has fewer than {} infants and may be a slip. Empty those cells, or where the outcome is "
        "known write one of the other values, and {}.",
        formats::excerpt(target.name), list_some(doubtful, kMostListed),
        formats::excerpt(target.classes[*positive]), kMinInfantsPerClass, then);
  }
}

Target with_positive_class(Target target, const std::optional<std::string>& name) {
  if (target.classes.size() == 1) {
    throw input_error("The column '{}' has one class only, {}. At least two are needed.",
                      formats::excerpt(target.name), list_classes(target));
  }
  if (name) {
    const std::optional<int> positive = cohort::find_class(target, *name);
    if (!positive) {
      throw input_error("`positive` is '{}', but the column '{}' holds {}.",
                        formats::excerpt(*name), formats::excerpt(target.name),
                        list_classes(target));
    }
    return against_the_rest(std::move(target), *positive);
  }
  const bool zero_and_one =
      cohort::find_class(target, "0") == 0 && cohort::find_class(target, "1") == 1;
  if (target.classes.size() == 2 && !zero_and_one) {
    throw input_error("The column '{}' holds {}. Say with `positive` which is to be detected.",
                      formats::excerpt(target.name), list_classes(target));
  }
  return target;
}

methods::ExampleSet label_examples(
    const Cohort& cohort, const ExampleOptions& options,
    const std::function<study::FileSelection(std::size_t)>& selection_of) {
  const Target target = choose_target(cohort, options);
  require_one_infant_per_input(cohort, selection_of);
  const std::map<std::string, int> infants = infant_indices(cohort);
  const std::vector<int> groups = family_groups(cohort, infants);

  methods::ExampleSet examples{.target = target.name, .classes = target.classes};
  for (int row = 0; row < std::ssize(cohort.recordings); ++row) {
    const CohortRecording& recording = cohort.recordings[row];
    const std::optional<int> label = target.labels[row];
    if (const auto reason = reason_to_leave_out(recording, label)) {
      examples.left_out.push_back({recording.id, recording.infant, *reason, label});
      continue;
    }
    examples.simulated = examples.simulated || recording.simulated;
    const int infant = infants.at(recording.infant);
    examples.recordings.push_back({.recording = recording.id,
                                   .infant = recording.infant,
                                   .site = recording.site,
                                   .age_days = recording.age_days,
                                   .row = row,
                                   .label = *label,
                                   .infant_index = infant,
                                   .group = groups[infant]});
  }
  require_one_class_per_infant(examples);
  examples.tracker = only_tracker(examples, cohort);
  return examples;
}

void require_class_sizes(const methods::ExampleSet& examples, int min_infants,
                         std::optional<int> method) {
  std::vector<std::set<int>> groups(examples.classes.size());
  for (const methods::LabelledRecording& recording : examples.recordings) {
    if (!method || recording.features[*method].values.rows() > 0) {
      groups[recording.label].insert(recording.group);
    }
  }
  const auto smallest = std::ranges::min_element(groups, {}, &std::set<int>::size);
  if (std::ssize(*smallest) < min_infants) {
    const int label = static_cast<int>(smallest - groups.begin());
    throw input_error(
        "Too few infants: the class '{}' of '{}' has {} that can be used, counting a family once, "
        "and each of the {} classes needs at least {}.{}{}",
        formats::excerpt(examples.classes[label]), formats::excerpt(examples.target),
        smallest->size(), groups.size(), min_infants, explain_losses(examples, label, method),
        groups.size() > 2
            ? with_option_names(" With `positive`, one class is set against all the rest.")
            : "");
  }
}

}  // namespace kinfant::experiment
