#include "commands/metrics.h"

#include "commands/evaluation_folder.h"
#include "core/file_names.h"
#include "experiment/evaluate_facts.h"
#include "experiment/io/evaluation_file.h"
#include "report/evaluation_report.h"
#include "system/sha256.h"
#include "system/staged_files.h"

namespace kinfant::commands {

evaluation::Results score_predictions(const MetricsRequest& request) {
  experiment::PredictionsFile file =
      experiment::read_predictions(request.predictions, request.options);
  system::require_writable_folder(request.output);
  require_own_files(request.output, {request.output / experiment::kEvaluationFileName,
                                     request.output / kReportFileName});
  evaluation::Results evaluation =
      evaluation::assess_predictions(std::move(file.set), file.columns);
  evaluation.subject = request.predictions.filename().string();
  evaluation.design = "predictions from a file";
  evaluation.cautions.insert(evaluation.cautions.begin(), file.cautions.begin(),
                             file.cautions.end());
  evaluation.facts = {
      {"data", "Data",
       fmt::format("The predictions in {} (SHA-256 {}). Kinfant cannot tell whether the infants "
                   "were held out from all that was learned.",
                   evaluation.subject, system::sha256_of_file(request.predictions))},
      {"decision", "From score to class",
       file.decision + experiment::describe_thresholds_used(evaluation)}};
  std::ranges::move(experiment::statistics_facts(evaluation), std::back_inserter(evaluation.facts));

  const std::vector<std::filesystem::path> outdated = partial_outputs(request.output);
  system::StagedFiles files;
  files.write(request.output / experiment::kEvaluationFileName,
              experiment::to_evaluation_json(evaluation));
  files.write(request.output / kReportFileName, report::evaluation_report(evaluation));
  files.commit();
  remove_outdated(outdated);
  return evaluation;
}

}  // namespace kinfant::commands
