#pragma once

#include "commands/study_fixture.h"
#include "review/editing/edit_study.h"

namespace kinfant {

/// For tests that use a study as the review app does, with the built program to analyse.
class ReviewTest : public StudyTest {
 protected:
  [[nodiscard]] review::ReviewStudy review() const { return review::ReviewStudy(study); }

  [[nodiscard]] review::ReviewedRecording listed(std::size_t row) const {
    return review().list("").at(row).recording;
  }

  /// Adds a version to the rater's latest.
  void rate(std::size_t row, const std::string& rater, const ratings::Rating& rating) const {
    const ratings::RatingStore store(study);
    const std::string key = listed(row).key;
    store.save({key, rater, false, store.own(key, rater).value_or(ratings::SavedRating()).version,
                rating});
  }

  /// Uploads a copy of a file in `folder`.
  std::string upload(const std::string& name, const std::string& infant) const {
    const std::filesystem::path file = review::reserve_upload(review());
    copy_file(folder / name, file, std::filesystem::copy_options::overwrite_existing);
    return review::add_upload(review(), {file, "Baby Wombat " + name, infant, 83});
  }

  Outcome update(const std::string& which = "--waiting") const {
    return run_kinfant({"batch", study, which, "--progress-json", "--offline"});
  }

  void update_ok() const {
    const Outcome outcome = update();
    ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
    EXPECT_FALSE(review().needs_update());
  }
};

}  // namespace kinfant
