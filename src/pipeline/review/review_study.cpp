#include "pipeline/review/review_study.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "core/staged_files.h"
#include "pipeline/batch/publish.h"
#include "pipeline/review/source_finder.h"
#include "ratings/rating_columns.h"
#include "ratings/recording_register.h"
#include "study/private_folder.h"
#include "study/study_lock.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

/// The study at one moment.
struct Snapshot {
  StudyState state;
  std::vector<ReviewedRecording> recordings;  // For each row, with the marks left out.
};

ReviewedRecording with_verdict(ReviewedRecording recording, const RecordingVerdict& verdict) {
  constexpr std::array kStatuses = {ReviewStatus::kOk, ReviewStatus::kNotAssessable,
                                    ReviewStatus::kFailed};
  recording.status = kStatuses.at(static_cast<std::size_t>(verdict.status));
  recording.message = verdict.message;
  recording.usable_s = verdict.usable_s;
  return recording;
}

Snapshot snapshot_of(StudyState state) {
  const Cohort cohort = state.corrected_cohort();
  std::vector<ReviewedRecording> recordings;
  for (std::size_t row = 0; row < cohort.recordings.size(); ++row) {
    const CohortRecording& recording = cohort.recordings[row];
    const StudyEntry& entry = state.file.entries[row];
    const RegisteredRecording* known = state.review.find(entry.key);
    const ReviewedRecording waiting{.key = entry.key,
                                    .id = recording.id,
                                    .infant = recording.infant,
                                    .age_days = recording.age_days,
                                    .uploaded = known != nullptr && !known->upload_file.empty(),
                                    .is_video = entry.is_video,
                                    .duration_s = entry.duration_s};
    recordings.push_back(
        state.waits(row)
            ? waiting
            : with_verdict(waiting, {recording.status, recording.message, entry.usable_s}));
  }
  return {std::move(state), std::move(recordings)};
}

ListedRecording with_ratings(ListedRecording listed, const RecordingRatings& ratings,
                             const std::string& own_key) {
  std::set<std::string> categories;
  for (const RaterStanding& standing : ratings.raters) {
    const std::string& category = standing.latest.rating.category;
    if (!category.empty()) {
      ++listed.rater_count;
      categories.insert(category);
    }
    if (rater_key(standing.latest.rater) == own_key) {
      listed.own_category = category;
    }
  }
  // That the raters agree would tell a blind one what the others said.
  listed.has_consensus = ratings.consensus && !ratings.consensus->rating.category.empty();
  if (listed.disclosure != Disclosure::kBlind) {
    listed.consensus_category = consensus_category(ratings);
    listed.has_consensus = !listed.consensus_category.empty();
    listed.raters_differ = categories.size() > 1;
  }
  return listed;
}

ListedRecording listed_row(const Snapshot& snapshot, std::size_t row, const std::string& own_key,
                           Disclosure disclosure) {
  ListedRecording listed{.recording = snapshot.recordings[row], .disclosure = disclosure};
  const std::optional<RecordingVerdict>& unmarked = snapshot.state.file.entries[row].unmarked;
  if (unmarked && disclosure == Disclosure::kBlind &&
      listed.recording.status != ReviewStatus::kWaiting) {
    listed.recording = with_verdict(std::move(listed.recording), *unmarked);
  }
  const StudyRatings& ratings = snapshot.state.review.ratings();
  const auto rated = ratings.find(listed.recording.key);
  return rated == ratings.end() ? listed : with_ratings(std::move(listed), rated->second, own_key);
}

RecordingDetails details_of(const Snapshot& snapshot, std::size_t row) {
  ReviewInput input = snapshot.state.review.input_for(snapshot.recordings[row].key);
  RecordingDetails details{.recording = snapshot.recordings[row],
                           .correction = std::move(input.correction),
                           .excluded = std::move(input.excluded)};
  const fs::path& folder = snapshot.state.file.cohort.recordings[row].folder;
  if (const auto result = folder.empty() ? std::nullopt : read_stored_result(folder)) {
    details.folder = folder;
    details.view = result->view;
  }
  return details;
}

}  // namespace

void start_study(const fs::path& folder) {
  require_study_or_room(folder);
  protect_private_folder(folder);
  const auto is_new = [&folder] {
    return !fs::exists(folder / kStudyFileName) && !fs::exists(folder / kTableFileName);
  };
  if (is_new()) {
    require_writable_folder(folder);
    const StudyLock lock(folder);
    if (is_new()) {
      publish(folder, {}, /*finished=*/true);
    }
  }
}

class ReviewStudy::State {
 public:
  explicit State(fs::path folder) : folder_(std::move(folder)), sources_(folder_) {}

  [[nodiscard]] const fs::path& folder() const { return folder_; }

  /// Read anew only if the study has changed.
  [[nodiscard]] std::shared_ptr<const Snapshot> now() {
    const std::scoped_lock lock(snapshot_mutex_);
    std::string stamp =
        change_stamp(folder_ / kStudyFileName) + std::to_string(register_revision(folder_));
    if (stamp != stamp_) {
      snapshot_ = std::make_shared<const Snapshot>(snapshot_of(read_study_state(folder_)));
      stamp_ = std::move(stamp);
    }
    return snapshot_;
  }

  [[nodiscard]] std::optional<RecordingSource> source(const std::string& key) {
    const auto snapshot = now();
    const std::scoped_lock lock(sources_mutex_);
    return sources_.find(snapshot->state, snapshot->state.row_of(key));
  }

 private:
  fs::path folder_;
  std::mutex snapshot_mutex_;
  std::string stamp_;
  std::shared_ptr<const Snapshot> snapshot_;
  std::mutex sources_mutex_;
  SourceFinder sources_;
};

ReviewStudy::ReviewStudy(fs::path folder) : state_(std::make_unique<State>(std::move(folder))) {
  std::ignore = state_->now();
}

ReviewStudy::~ReviewStudy() = default;

const fs::path& ReviewStudy::folder() const { return state_->folder(); }

std::vector<ListedRecording> ReviewStudy::list(const std::string& rater) const {
  const auto snapshot = state_->now();
  const std::map<std::string, Disclosure> shown = RatingStore(folder()).disclosures(rater);
  const std::string own_key = rater_key(rater);
  std::vector<ListedRecording> rows;
  rows.reserve(snapshot->recordings.size());
  for (std::size_t row = 0; row < snapshot->recordings.size(); ++row) {
    const auto found = shown.find(snapshot->recordings[row].key);
    rows.push_back(listed_row(*snapshot, row, own_key,
                              found == shown.end() ? Disclosure::kBlind : found->second));
  }
  return rows;
}

std::optional<ListedRecording> ReviewStudy::listed(const std::string& key,
                                                   const std::string& rater) const {
  const auto snapshot = state_->now();
  const auto found = std::ranges::find(snapshot->recordings, key, &ReviewedRecording::key);
  if (found == snapshot->recordings.end()) {
    return std::nullopt;
  }
  return listed_row(*snapshot, found - snapshot->recordings.begin(), rater_key(rater),
                    RatingStore(folder()).disclosure(key, rater));
}

std::vector<RecordingDetails> ReviewStudy::all_details() const {
  const auto snapshot = state_->now();
  std::vector<RecordingDetails> all;
  all.reserve(snapshot->recordings.size());
  for (std::size_t row = 0; row < snapshot->recordings.size(); ++row) {
    all.push_back(details_of(*snapshot, row));
  }
  return all;
}

RecordingDetails ReviewStudy::details(const std::string& key) const {
  const auto snapshot = state_->now();
  return details_of(*snapshot, snapshot->state.row_of(key));
}

std::optional<fs::path> ReviewStudy::source(const std::string& key) const {
  const std::optional<RecordingSource> source = state_->source(key);
  return source ? std::optional(source->path) : std::nullopt;
}

fs::path ReviewStudy::derived_folder(const std::string& key) const {
  std::ignore = state_->now()->state.row_of(key);
  return derived_files_folder(folder()) / key;
}

StudyRatings ReviewStudy::current_ratings() const {
  const auto snapshot = state_->now();
  const StudyRatings& all = snapshot->state.review.ratings();
  StudyRatings current;
  for (const ReviewedRecording& recording : snapshot->recordings) {
    if (const auto rated = all.find(recording.key); rated != all.end()) {
      current.insert(*rated);
    }
  }
  return current;
}

bool ReviewStudy::needs_update() const {
  const auto snapshot = state_->now();
  const StudyState& state = snapshot->state;
  return !state.file.finished || state.lags_behind_review() || !state.unregistered().empty();
}

}  // namespace kinfant
