#include "pipeline/metrics.h"

#include "core/file_names.h"
#include "core/sha256.h"
#include "core/staged_files.h"
#include "pipeline/evaluate_facts.h"
#include "pipeline/evaluation_file.h"
#include "pipeline/evaluation_folder.h"
#include "report/evaluation_report.h"

namespace kinfant {

Evaluation score_predictions(const MetricsRequest& request) {
  PredictionsFile file = read_predictions(request.predictions, request.options);
  require_writable_folder(request.output);
  require_own_files(request.output,
                    {request.output / kEvaluationFileName, request.output / kReportFileName});
  Evaluation evaluation = assess_predictions(std::move(file.set), file.columns);
  evaluation.subject = request.predictions.filename().string();
  evaluation.design = "predictions from a file";
  evaluation.cautions.insert(evaluation.cautions.begin(), file.cautions.begin(),
                             file.cautions.end());
  evaluation.facts = {
      {"data", "Data",
       fmt::format("The predictions in {} (SHA-256 {}). Kinfant cannot tell whether the infants "
                   "were held out from all that was learned.",
                   evaluation.subject, sha256_of_file(request.predictions))},
      {"decision", "From score to class", file.decision + describe_thresholds_used(evaluation)}};
  std::ranges::move(statistics_facts(evaluation), std::back_inserter(evaluation.facts));

  const std::vector<std::filesystem::path> outdated = partial_outputs(request.output);
  StagedFiles files;
  files.write(request.output / kEvaluationFileName, to_evaluation_json(evaluation));
  files.write(request.output / kReportFileName, evaluation_report(evaluation));
  files.commit();
  remove_outdated(outdated);
  return evaluation;
}

}  // namespace kinfant
