#include "review/editing/review_study.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "cohort/private_folder.h"
#include "ratings/rating_columns.h"
#include "ratings/recording_register.h"
#include "study/publish.h"
#include "study/source_finder.h"
#include "study/study_lock.h"
#include "system/file_stamp.h"
#include "system/staged_files.h"

namespace kinfant::review {
namespace fs = std::filesystem;
namespace {

/// The study at one moment.
struct Snapshot {
  study::StudyState state;
  std::vector<ReviewedRecording> recordings;  // For each row, with the marks left out.
};

ReviewedRecording with_verdict(ReviewedRecording recording,
                               const cohort::RecordingVerdict& verdict) {
  constexpr std::array kStatuses = {ReviewStatus::kOk, ReviewStatus::kNotAssessable,
                                    ReviewStatus::kFailed};
  recording.status = kStatuses.at(static_cast<std::size_t>(verdict.status));
  recording.message = verdict.message;
  recording.usable_s = verdict.usable_s;
  return recording;
}

Snapshot snapshot_of(study::StudyState state) {
  const Cohort cohort = state.corrected_cohort();
  std::vector<ReviewedRecording> recordings;
  for (std::size_t row = 0; row < cohort.recordings.size(); ++row) {
    const CohortRecording& recording = cohort.recordings[row];
    const cohort::StudyEntry& entry = state.file.entries[row];
    const ratings::RegisteredRecording* known = state.review.find(entry.key);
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

ListedRecording with_ratings(ListedRecording listed, const ratings::RecordingRatings& ratings,
                             const std::string& own_key) {
  std::set<std::string> categories;
  for (const ratings::RaterStanding& standing : ratings.raters) {
    const std::string& category = standing.latest.rating.category;
    if (!category.empty()) {
      ++listed.rater_count;
      categories.insert(category);
    }
    if (ratings::rater_key(standing.latest.rater) == own_key) {
      listed.own_category = category;
    }
  }
  // That the raters agree would tell a blind one what the others said.
  listed.has_consensus = ratings.consensus && !ratings.consensus->rating.category.empty();
  if (listed.disclosure != ratings::Disclosure::kBlind) {
    listed.consensus_category = ratings::consensus_category(ratings);
    listed.has_consensus = !listed.consensus_category.empty();
    listed.raters_differ = categories.size() > 1;
  }
  return listed;
}

ListedRecording listed_row(const Snapshot& snapshot, std::size_t row, const std::string& own_key,
                           ratings::Disclosure disclosure) {
  ListedRecording listed{.recording = snapshot.recordings[row], .disclosure = disclosure};
  const std::optional<cohort::RecordingVerdict>& unmarked =
      snapshot.state.file.entries[row].unmarked;
  if (unmarked && disclosure == ratings::Disclosure::kBlind &&
      listed.recording.status != ReviewStatus::kWaiting) {
    listed.recording = with_verdict(std::move(listed.recording), *unmarked);
  }
  const ratings::StudyRatings& ratings = snapshot.state.review.ratings();
  const auto rated = ratings.find(listed.recording.key);
  return rated == ratings.end() ? listed : with_ratings(std::move(listed), rated->second, own_key);
}

RecordingDetails details_of(const Snapshot& snapshot, std::size_t row) {
  study::ReviewInput input = snapshot.state.review.input_for(snapshot.recordings[row].key);
  RecordingDetails details{.recording = snapshot.recordings[row],
                           .correction = std::move(input.correction),
                           .excluded = std::move(input.excluded),
                           .track_edits = std::move(input.track_edits)};
  const fs::path& folder = snapshot.state.file.cohort.recordings[row].folder;
  if (const auto result = folder.empty() ? std::nullopt : analysis::read_stored_result(folder)) {
    details.folder = folder;
    details.view = result->view;
  }
  return details;
}

}  // namespace

void start_study(const fs::path& folder) {
  study::require_study_or_room(folder);
  cohort::protect_private_folder(folder);
  const auto is_new = [&folder] {
    return !fs::exists(folder / kStudyFileName) && !fs::exists(folder / kTableFileName);
  };
  if (is_new()) {
    system::require_writable_folder(folder);
    const study::StudyLock lock(folder);
    if (is_new()) {
      study::publish(folder, {}, /*finished=*/true);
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
    std::string stamp = system::file_stamp(folder_ / kStudyFileName).text + " " +
                        std::to_string(ratings::register_revision(folder_));
    if (stamp != stamp_) {
      snapshot_ = std::make_shared<const Snapshot>(snapshot_of(study::read_study_state(folder_)));
      stamp_ = std::move(stamp);
    }
    return snapshot_;
  }

  [[nodiscard]] std::optional<study::RecordingSource> source(const std::string& key) {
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
  study::SourceFinder sources_;
};

ReviewStudy::ReviewStudy(fs::path folder) : state_(std::make_unique<State>(std::move(folder))) {
  std::ignore = state_->now();
}

ReviewStudy::~ReviewStudy() = default;

const fs::path& ReviewStudy::folder() const { return state_->folder(); }

std::vector<ListedRecording> ReviewStudy::list(const std::string& rater) const {
  const auto snapshot = state_->now();
  const std::map<std::string, ratings::Disclosure> shown =
      ratings::RatingStore(folder()).disclosures(rater);
  const std::string own_key = ratings::rater_key(rater);
  std::vector<ListedRecording> rows;
  rows.reserve(snapshot->recordings.size());
  for (std::size_t row = 0; row < snapshot->recordings.size(); ++row) {
    const auto found = shown.find(snapshot->recordings[row].key);
    rows.push_back(listed_row(*snapshot, row, own_key,
                              found == shown.end() ? ratings::Disclosure::kBlind : found->second));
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
  return listed_row(*snapshot, found - snapshot->recordings.begin(), ratings::rater_key(rater),
                    ratings::RatingStore(folder()).disclosure(key, rater));
}

RecordingDetails ReviewStudy::details(const std::string& key) const {
  const auto snapshot = state_->now();
  return details_of(*snapshot, snapshot->state.row_of(key));
}

std::optional<fs::path> ReviewStudy::source(const std::string& key) const {
  const std::optional<study::RecordingSource> source = state_->source(key);
  return source ? std::optional(source->path) : std::nullopt;
}

fs::path ReviewStudy::derived_folder(const std::string& key) const {
  std::ignore = state_->now()->state.row_of(key);
  return cohort::derived_files_folder(folder()) / key;
}

ratings::StudyRatings ReviewStudy::current_ratings() const {
  const auto snapshot = state_->now();
  const ratings::StudyRatings& all = snapshot->state.review.ratings();
  ratings::StudyRatings current;
  for (const ReviewedRecording& recording : snapshot->recordings) {
    if (const auto rated = all.find(recording.key); rated != all.end()) {
      current.insert(*rated);
    }
  }
  return current;
}

bool ReviewStudy::needs_update() const {
  const auto snapshot = state_->now();
  const study::StudyState& state = snapshot->state;
  return !state.file.finished || state.lags_behind_review() || !state.unregistered().empty();
}

}  // namespace kinfant::review
