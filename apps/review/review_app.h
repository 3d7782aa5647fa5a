#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "ratings/rating_store.h"
#include "review/editing/review_study.h"
#include "review/editing/track_editor.h"
#include "review/http.h"
#include "review/work/copy_maker.h"
#include "review/work/study_updater.h"

namespace kinfant::review {

/// A study in review, and the work that goes on beside the server.
struct ReviewApp {
  /// `folder` is canonical. `kinfant` is the program and the shared options that its child
  /// processes get.
  ReviewApp(const std::filesystem::path& folder, const std::vector<std::string>& kinfant)
      : study(folder),
        ratings(folder),
        tracks(study),
        updater(study, kinfant),
        copies(folder, kinfant) {}

  ReviewStudy study;
  ratings::RatingStore ratings;
  TrackEditor tracks;
  StudyUpdater updater;
  CopyMaker copies;
};

/// Gives one of the front end's files, or the reply of a route. Any thread may call it.
[[nodiscard]] HttpReply answer(ReviewApp& app, const HttpRequest& request);

}  // namespace kinfant::review
