#include "experiment/tasks/evaluation_tasks.h"

#include <algorithm>
#include <functional>

#include "core/error.h"
#include "experiment/examples.h"
#include "experiment/plan.h"
#include "experiment/tasks/study_tasks.h"
#include "formats/text.h"

namespace kinfant::experiment {
namespace {

struct Task {
  std::string name;
  std::function<void(const TaskWork&)> work_out;
};

/// The surveys, then the features.
std::vector<Task> study_tasks(const Plan& plan) {
  std::vector<Task> surveys;
  std::vector<Task> features;
  const auto add = [&](const methods::ExampleSet& examples, StudyRole role) {
    for (const RecordingRun& run : recording_runs(examples, role)) {
      surveys.push_back({run.survey_name(), [&examples, run](const TaskWork& work) {
                           survey_run(examples, run, work);
                         }});
      features.push_back({run.features_name(), [&plan, &examples, run](const TaskWork& work) {
                            methods::ExampleSet own = examples;
                            own.methods = make_methods(plan.examples, plan.choices, work);
                            extract_run(own, run, work);
                          }});
    }
  };
  add(plan.examples, StudyRole::kTraining);
  if (plan.test_examples) {
    add(*plan.test_examples, StudyRole::kTest);
  }
  std::ranges::move(features, std::back_inserter(surveys));
  return surveys;
}

std::vector<Task> fit_tasks(const Plan& plan, const methods::MethodChoice& choice) {
  const std::string& method = choice.info->name;
  std::vector<Task> tasks;
  const auto add = [&](std::string name, const std::function<void(const FitTasks&)>& task) {
    tasks.push_back({std::move(name), [&plan, &choice, task](const TaskWork& work) {
                       methods::require_runnable(choice, plan.validation.device);
                       const FoldedExamples own = load_planned(plan, {choice}, work);
                       task(fit_tasks_of(plan, own, 0, work));
                     }});
  };
  for (int fold = 0; fold < std::ssize(plan.design.folds.folds); ++fold) {
    add(fold_task_name(method, fold), [fold](const FitTasks& fits) { fits.test_one_fold(fold); });
  }
  for (const ShuffleRun run : shuffle_runs(plan.options->permutations)) {
    add(shuffles_task_name(method, run),
        [run](const FitTasks& fits) { std::ignore = fits.shuffle({&run, 1}); });
  }
  if (plan.options->window_folds) {
    add(windows_task_name(method), [](const FitTasks& fits) { std::ignore = fits.test_windows(); });
  }
  return tasks;
}

/// They refer to the plan. The controls' folds are none, being quicker than a job's start.
std::vector<Task> tasks_of(const Plan& plan) {
  std::vector<Task> tasks = study_tasks(plan);
  for (std::size_t method = 0; method < plan.options->methods.size(); ++method) {
    std::ranges::move(fit_tasks(plan, plan.choices[method]), std::back_inserter(tasks));
  }
  return tasks;
}

}  // namespace

std::vector<std::string> list_evaluation_tasks(const Study& study, const EvaluateOptions& options) {
  const Plan plan = make_plan(study, options);
  std::vector<std::string> names;
  for (Task& task : tasks_of(plan)) {
    names.push_back(std::move(task.name));
  }
  return names;
}

void do_evaluation_task(const Study& study, const EvaluateOptions& options, const std::string& name,
                        const Progress& progress) {
  const Plan plan = make_plan(study, options);
  const std::vector<Task> tasks = tasks_of(plan);
  const auto task = std::ranges::find(tasks, name, &Task::name);
  if (task == tasks.end()) {
    throw input_error(
        "`task` is '{}', which this evaluation does not have. The same command with `list_tasks` "
        "names its parts.",
        formats::excerpt(name));
  }
  TaskCache cache = open_tasks(plan);
  task->work_out({cache, options.threads, progress});
  tell_reused_tasks(plan, cache);
}

}  // namespace kinfant::experiment
