#include "experiment/train.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "cohort/target.h"
#include "core/version.h"
#include "evaluation/controls.h"
#include "evaluation/evaluation.h"
#include "evaluation/fit_pool.h"
#include "evaluation/learning.h"
#include "evaluation/metrics.h"
#include "evaluation/site_control.h"
#include "experiment/example_labels.h"
#include "experiment/tasks/fit_tasks.h"
#include "experiment/tasks/task_notes.h"
#include "formats/model_file.h"
#include "formats/text.h"
#include "screening/noise_range.h"
#include "study/current_study.h"
#include "study/stored_recording.h"
#include "study/study_lock.h"
#include "system/sha256.h"
#include "system/staged_files.h"

namespace kinfant::experiment {
namespace fs = std::filesystem;
namespace {

/// Among the set's methods. The controls follow it.
constexpr int kTrained = 0;

void require_replaceable(const fs::path& output) {
  if (!output.has_filename() || fs::is_directory(output)) {
    throw input_error("-o is '{}', and must name a file, such as screening.model.",
                      output.string());
  }
  if (fs::exists(output) &&
      !(fs::is_regular_file(output) && (fs::is_empty(output) || formats::is_model_file(output)))) {
    throw input_error("{}: is not a model, and would be lost. Choose another name with `output`.",
                      output.string());
  }
}

methods::ExampleSet gather_examples(const Cohort& study, const TrainRequest& request,
                                    const TaskWork& work) {
  std::vector<methods::MethodChoice> choices =
      methods::choose_methods({request.method}, request.settings);
  methods::require_runnable(choices.front(), request.options.device);
  if (request.folds > 0) {
    std::ranges::move(evaluation::control_choices(), std::back_inserter(choices));
  }
  methods::ExampleSet examples = open_examples(study, {request.target, request.positive});
  evaluation::require_decidable(request.options.decision,
                                static_cast<int>(examples.classes.size()));
  system::require_writable_folder(fs::absolute(request.output).parent_path());
  examples = load_examples(std::move(examples), choices, work);
  return request.folds > 0 ? evaluation::with_site_control(std::move(examples))
                           : std::move(examples);
}

bool is_usable(const methods::LabelledRecording& recording) {
  return recording.features[kTrained].values.rows() > 0;
}

CardValidation summarise(const evaluation::Evaluation& evaluation, int folds) {
  CardValidation validation{.folds = folds};
  const evaluation::Metrics& metrics = evaluation.predictors[kTrained].metrics;
  for (const evaluation::MetricInfo& info : evaluation::kMetricInfos) {
    if (const auto [value, low, high] = metrics.*info.member; std::isfinite(value + low + high)) {
      validation.metrics[std::string(info.key)] = {value, low, high};
    }
  }
  for (const evaluation::PredictorResult& result : evaluation.predictors) {
    const auto [value, low, high] = result.metrics.auc;
    if (result.predictions.is_control() && std::isfinite(value + low + high)) {
      validation.control_aucs[result.predictions.name.substr(evaluation::kControlPrefix.size())] = {
          value, low, high};
    }
  }
  if (evaluation.verdict.is_warning()) {
    validation.warning = fmt::to_string(fmt::join(evaluation.verdict.statements, " "));
  }
  return validation;
}

CardValidation validate(const methods::ExampleSet& examples, const TrainRequest& request,
                        const TaskWork& work) {
  const evaluation::Folds folds =
      evaluation::stratified_folds(examples, request.folds, request.options.seed);
  evaluation::PredictionSet set{.classes = examples.classes, .simulated = examples.simulated};
  set.predictors.push_back(
      FitTasks(evaluation::plan_folds(examples, kTrained, folds, request.options), {}, work)
          .cross_validate());
  for (int control = kTrained + 1; control < std::ssize(examples.methods); ++control) {
    try {
      require_class_sizes(examples, kMinInfantsPerClass, control);
      set.predictors.push_back(
          evaluation::cross_validate(examples, control, folds, request.options, work.progress));
    } catch (const InputError&) {
      continue;  // As age does in a study without ages. The card lists those that ran.
    }
  }
  return summarise(evaluation::assess_predictions(std::move(set), {}),
                   static_cast<int>(folds.folds.size()));
}

/// The sheet's labels that the first class stands for, if it stands for several.
std::vector<std::string> merged_labels(const Cohort& study, const methods::ExampleSet& examples) {
  std::vector<std::string> labels = cohort::make_target(study, examples.target).classes;
  if (labels.size() == examples.classes.size()) {
    return {};
  }
  std::erase(labels, examples.classes.back());
  return labels;
}

/// All but the decision and the validation.
ModelCard describe_training(const Cohort& study, const methods::ExampleSet& examples,
                            std::uint64_t seed) {
  const methods::ReadyMethod& ready = examples.methods[kTrained];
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
  for (const methods::LabelledRecording& recording : examples.recordings) {
    if (!is_usable(recording)) {
      ++card.recordings_left_out;
      continue;
    }
    const CohortRecording& row = study.recordings[recording.row];
    card.learned_from.insert({system::fingerprint(row.input_sha256),
                              system::fingerprint(study::stored_poses_sha256(row.folder))});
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

std::vector<std::string> describe_left_out(const methods::ExampleSet& examples) {
  constexpr std::array kCauses = {"No label.", "The analysis failed.", "Not assessable."};
  std::map<std::string, std::vector<std::string>> by_cause;
  for (const methods::LeftOutRecording& recording : examples.left_out) {
    by_cause[kCauses.at(static_cast<int>(recording.reason))].push_back(recording.recording);
  }
  for (const methods::LabelledRecording& recording : examples.recordings) {
    if (!is_usable(recording)) {
      by_cause["The method cannot use it. " + recording.features[kTrained].why_empty].push_back(
          recording.recording);
    }
  }
  std::vector<std::string> sentences;
  sentences.reserve(by_cause.size());
  for (const auto& [cause, names] : by_cause) {
    sentences.push_back(
        fmt::format("Left out '{}'{}: {}", formats::excerpt(names.front()),
                    names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "", cause));
  }
  return sentences;
}

/// `model` with all that is learned from the whole study.
formats::ModelFile with_learning(formats::ModelFile model, const methods::ExampleSet& examples,
                                 const evaluation::CrossValidationOptions& options,
                                 const TaskWork& work) {
  std::vector<methods::Example> training;
  std::vector<double> noises;
  for (const methods::LabelledRecording& recording : examples.recordings) {
    if (is_usable(recording)) {
      training.push_back(methods::example_of(recording, kTrained));
      noises.push_back(study::stored_tracking_noise(recording.folder));
    }
  }
  const methods::Method& method = *examples.methods[kTrained].method;
  // A network names its own checkpoints after all that decides them.
  const methods::FitOptions fit{
      static_cast<int>(examples.classes.size()),
      options.seed,
      options.threads,
      evaluation::progress_between(work.progress, "Training on all the infants", 0, 1),
      {options.device, work.store.checkpoints({"model", task_key("")})}};
  report_progress(fit.progress, "", 0, 1);
  evaluation::LearnedModel learned =
      evaluation::learn_model(method, training, options.decision, fit);
  model.same_answer = evaluation::same_answer(*method.load(learned.arrays, fit.class_count),
                                              learned.decision, training, fit);
  model.card.decision = learned.decision;
  model.card.threshold_rule = evaluation::threshold_rule_text(options.decision);
  model.arrays = std::move(learned.arrays);
  if (const std::optional<screening::NoiseRange> range = screening::noise_range(noises)) {
    screening::add_noise_range(*range, model.arrays);
  }
  return model;
}

}  // namespace

fs::path tasks_folder(const TrainRequest& request) {
  return fmt::format("{}.{}", request.output.string(), kTasksFolderSuffix);
}

TrainSummary train(const TrainRequest& request, const Progress& progress) {
  if (request.folds < 0 || request.folds == 1) {
    throw input_error("`folds` is {}. Give 2 or more, or 0 for no cross-validation.",
                      request.folds);
  }
  require_replaceable(request.output);
  const study::StudyReadLock lock(request.study);
  const Cohort study = study::read_current_study(request.study, request.target);
  TaskCache store(tasks_folder(request), {request.study});
  const TaskWork work{store, request.options.threads, progress};
  const methods::ExampleSet examples = gather_examples(study, request, work);

  formats::ModelFile model{.card = describe_training(study, examples, request.options.seed)};
  if (request.folds > 0) {
    model.card.validation = validate(examples, request, work);
  }
  model = with_learning(std::move(model), examples, request.options, work);

  const std::string bytes = formats::to_model_bytes(model);
  if (bytes.size() > formats::kMaxModelBytes) {
    throw input_error("The model would take {} MB, and the limit is {} MB. Lower training_windows.",
                      bytes.size() >> 20, formats::kMaxModelBytes >> 20);
  }
  lock.require_unchanged();
  // By way of the parts, so that what a kill leaves half written goes with them.
  const fs::path finished = tasks_folder(request) / "finished.model";
  system::write_file(finished, bytes);
  std::error_code error;
  fs::rename(finished, request.output, error);
  if (error) {
    throw input_error("{}: cannot be written: {}. Check the permissions.", request.output.string(),
                      error.message());
  }
  store.remove_folder();
  return {std::move(model), describe_left_out(examples), store.counts()};
}

}  // namespace kinfant::experiment
