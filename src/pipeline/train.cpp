#include "pipeline/train.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/staged_files.h"
#include "core/version.h"
#include "evaluation/controls.h"
#include "evaluation/evaluation.h"
#include "evaluation/fit_pool.h"
#include "evaluation/learning.h"
#include "evaluation/metrics.h"
#include "evaluation/site_control.h"
#include "formats/model_file.h"
#include "formats/text.h"
#include "pipeline/example_labels.h"
#include "pipeline/fit_parts.h"
#include "pipeline/noise_range.h"
#include "pipeline/part_notes.h"
#include "pipeline/review/current_study.h"
#include "pipeline/stored_recording.h"
#include "study/study_lock.h"
#include "study/target.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

/// Among the set's methods. The controls follow it.
constexpr int kTrained = 0;

void require_replaceable(const fs::path& output) {
  if (!output.has_filename() || fs::is_directory(output)) {
    throw InputError("-o is '{}', and must name a file, such as screening.model.", output.string());
  }
  if (fs::exists(output) &&
      !(fs::is_regular_file(output) && (fs::is_empty(output) || is_model_file(output)))) {
    throw InputError("{}: is not a model, and would be lost. Choose another name with -o.",
                     output.string());
  }
}

ExampleSet gather_examples(const Cohort& study, const TrainRequest& request, const PartWork& work) {
  std::vector<MethodChoice> choices = choose_methods({request.method}, request.settings);
  require_runnable(choices.front(), request.options.device);
  if (request.folds > 0) {
    std::ranges::move(control_choices(), std::back_inserter(choices));
  }
  ExampleSet examples = open_examples(study, {request.target, request.positive});
  require_decidable(request.options.decision, static_cast<int>(examples.classes.size()));
  require_writable_folder(fs::absolute(request.output).parent_path());
  examples = load_examples(std::move(examples), choices, work);
  return request.folds > 0 ? with_site_control(std::move(examples)) : std::move(examples);
}

bool is_usable(const LabelledRecording& recording) {
  return recording.features[kTrained].values.rows() > 0;
}

CardValidation summarise(const Evaluation& evaluation, int folds) {
  CardValidation validation{.folds = folds};
  const Metrics& metrics = evaluation.predictors[kTrained].metrics;
  for (const MetricInfo& info : kMetricInfos) {
    if (const auto [value, low, high] = metrics.*info.member; std::isfinite(value + low + high)) {
      validation.metrics[std::string(info.key)] = {value, low, high};
    }
  }
  for (const PredictorResult& result : evaluation.predictors) {
    const auto [value, low, high] = result.metrics.auc;
    if (result.predictions.is_control() && std::isfinite(value + low + high)) {
      validation.control_aucs[result.predictions.name.substr(kControlPrefix.size())] = {value, low,
                                                                                        high};
    }
  }
  if (evaluation.verdict.is_warning()) {
    validation.warning = fmt::to_string(fmt::join(evaluation.verdict.statements, " "));
  }
  return validation;
}

CardValidation validate(const ExampleSet& examples, const TrainRequest& request,
                        const PartWork& work) {
  const Folds folds = stratified_folds(examples, request.folds, request.options.seed);
  PredictionSet set{.classes = examples.classes, .simulated = examples.simulated};
  set.predictors.push_back(
      FitParts(plan_folds(examples, kTrained, folds, request.options), {}, work).cross_validate());
  for (int control = kTrained + 1; control < std::ssize(examples.methods); ++control) {
    try {
      require_class_sizes(examples, kMinInfantsPerClass, control);
      set.predictors.push_back(
          cross_validate(examples, control, folds, request.options, work.progress));
    } catch (const InputError&) {
      continue;  // As age does in a study without ages. The card lists those that ran.
    }
  }
  return summarise(assess_predictions(std::move(set), {}), static_cast<int>(folds.folds.size()));
}

/// The sheet's labels that the first class stands for, if it stands for several.
std::vector<std::string> merged_labels(const Cohort& study, const ExampleSet& examples) {
  std::vector<std::string> labels = make_target(study, examples.target).classes;
  if (labels.size() == examples.classes.size()) {
    return {};
  }
  std::erase(labels, examples.classes.back());
  return labels;
}

/// All but the decision and the validation.
ModelCard describe_training(const Cohort& study, const ExampleSet& examples, std::uint64_t seed) {
  const ReadyMethod& ready = examples.methods[kTrained];
  ModelCard card{.version = std::string(version()),
                 .method = ready.choice.info->name,
                 .revision = ready.choice.info->revision,
                 .settings = ready.choice.settings.in_effect(),
                 .seed = seed,
                 .joints = ready.inputs.joints,
                 .motion_signal = ready.inputs.motion_signal,
                 .tracker = examples.tracker,
                 .simulated = examples.simulated,
                 .target = examples.target,
                 .recordings_left_out = static_cast<int>(examples.left_out.size()),
                 .holds_patient_data = ready.method->keeps_training_features()};
  for (const std::string& name : examples.classes) {
    card.classes.push_back({name});
  }
  card.classes.front().merged_labels = merged_labels(study, examples);
  std::set<int> infants;
  for (const LabelledRecording& recording : examples.recordings) {
    if (!is_usable(recording)) {
      ++card.recordings_left_out;
      continue;
    }
    const CohortRecording& row = study.recordings[recording.row];
    card.learned_from.insert(
        {fingerprint(row.input_sha256), fingerprint(stored_poses_sha256(row.folder))});
    ++card.classes[recording.label].recordings;
    card.classes[recording.label].infants += infants.insert(recording.infant_index).second ? 1 : 0;
    if (const std::optional<int> age = recording.age_days) {
      const AgeRange so_far = card.ages.value_or(AgeRange{*age, *age});
      card.ages = {std::min(so_far.youngest_days, *age), std::max(so_far.oldest_days, *age)};
    } else {
      ++card.recordings_without_age;
    }
  }
  return card;
}

std::vector<std::string> describe_left_out(const ExampleSet& examples) {
  constexpr std::array kCauses = {"No label.", "The analysis failed.", "Not assessable."};
  std::map<std::string, std::vector<std::string>> by_cause;
  for (const LeftOutRecording& recording : examples.left_out) {
    by_cause[kCauses.at(static_cast<int>(recording.reason))].push_back(recording.recording);
  }
  for (const LabelledRecording& recording : examples.recordings) {
    if (!is_usable(recording)) {
      by_cause["The method cannot use it. " + recording.features[kTrained].why_empty].push_back(
          recording.recording);
    }
  }
  std::vector<std::string> sentences;
  sentences.reserve(by_cause.size());
  for (const auto& [cause, names] : by_cause) {
    sentences.push_back(
        fmt::format("Left out '{}'{}: {}", excerpt(names.front()),
                    names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "", cause));
  }
  return sentences;
}

/// `model` with all that is learned from the whole study.
ModelFile with_learning(ModelFile model, const ExampleSet& examples,
                        const CrossValidationOptions& options, const PartWork& work) {
  std::vector<Example> training;
  std::vector<double> noises;
  for (const LabelledRecording& recording : examples.recordings) {
    if (is_usable(recording)) {
      training.push_back(example_of(recording, kTrained));
      noises.push_back(stored_tracking_noise(recording.folder));
    }
  }
  const Method& method = *examples.methods[kTrained].method;
  // A network names its own checkpoints after all that decides them.
  const FitOptions fit{static_cast<int>(examples.classes.size()),
                       options.seed,
                       options.threads,
                       progress_between(work.progress, "Training on all the infants", 0, 1),
                       {options.device, work.store.checkpoints({"model", part_key("")})}};
  report_progress(fit.progress, "", 0, 1);
  LearnedModel learned = learn_model(method, training, options.decision, fit);
  model.same_answer =
      same_answer(*method.load(learned.arrays, fit.class_count), learned.decision, training, fit);
  model.card.decision = learned.decision;
  model.card.threshold_rule = threshold_rule_text(options.decision);
  model.arrays = std::move(learned.arrays);
  if (const std::optional<NoiseRange> range = noise_range(noises)) {
    add_noise_range(*range, model.arrays);
  }
  return model;
}

}  // namespace

fs::path parts_folder(const TrainRequest& request) {
  return fmt::format("{}.{}", request.output.string(), kPartsFolderSuffix);
}

TrainSummary train(const TrainRequest& request, const Progress& progress) {
  if (request.folds < 0 || request.folds == 1) {
    throw InputError("--folds is {}. Give 2 or more, or 0 for no cross-validation.", request.folds);
  }
  require_replaceable(request.output);
  const StudyReadLock lock(request.study);
  const Cohort study = read_current_study(request.study, request.target);
  PartStore store(parts_folder(request), {request.study});
  const PartWork work{store, request.options.threads, progress};
  const ExampleSet examples = gather_examples(study, request, work);

  ModelFile model{.card = describe_training(study, examples, request.options.seed)};
  if (request.folds > 0) {
    model.card.validation = validate(examples, request, work);
  }
  model = with_learning(std::move(model), examples, request.options, work);

  const std::string bytes = to_model_bytes(model);
  if (bytes.size() > kMaxModelBytes) {
    throw InputError("The model would take {} MB, and the limit is {} MB. Lower training_windows.",
                     bytes.size() >> 20, kMaxModelBytes >> 20);
  }
  lock.require_unchanged();
  // By way of the parts, so that what a kill leaves half written goes with them.
  const fs::path finished = parts_folder(request) / "finished.model";
  write_file(finished, bytes);
  std::error_code error;
  fs::rename(finished, request.output, error);
  if (error) {
    throw InputError("{}: cannot be written: {}. Check the permissions.", request.output.string(),
                     error.message());
  }
  store.remove_folder();
  return {std::move(model), describe_left_out(examples), store.counts()};
}

}  // namespace kinfant
