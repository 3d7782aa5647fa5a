#include "batch/job_for.h"

#include <set>

#include "study/marked_code.h"

namespace kinfant::batch {
namespace {

Finding finding_of(const ratings::RaterMark& mark) {
  const std::string_view name = ratings::rater_mark_name(mark.kind);
  return {study::marked_code(mark.kind), fmt::format("Left out, as a rater marked it: {}.", name),
          mark.stretch};
}

}  // namespace

BatchJob job_for(cohort::CohortRow row, cohort::StudyEntry entry,
                 const study::ReviewInput& review) {
  const cohort::RecordingCorrection& correction = review.correction;
  row.recording.infant = correction.infant.value_or(row.recording.infant);
  if (correction.age_days) {
    row.recording.age_days = correction.age_days;
    std::erase_if(row.problems, [](const cohort::Problem& problem) { return problem.of_age; });
  }
  if (correction.view) {
    static const std::set<std::string> roles = {"subject", "rotate", "mirror", "start", "end"};
    std::erase_if(row.options,
                  [](const cohort::RowOption& option) { return roles.contains(option.role); });
  }
  entry.review_stamp = study::review_stamp(review);
  entry.own_view = correction.view.has_value();
  BatchJob job{.row = std::move(row),
               .entry = std::move(entry),
               .view = correction.view,
               .uploaded = review.uploaded};
  for (const ratings::RaterMark& mark : review.excluded) {
    job.marked.push_back(finding_of(mark));
  }
  return job;
}

}  // namespace kinfant::batch
