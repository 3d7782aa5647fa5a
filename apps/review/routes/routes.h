#pragma once

#include <string>

#include "analysis/stored_result.h"
#include "review/review_app.h"

// The routes below api/. scripts/types.js describes what they give and take, and review_app.cpp
// says what each needs before it is called.

namespace kinfant::review {

struct ReviewCall {
  ReviewApp& app;
  const HttpRequest& request;
  std::string rater;
  ListedRecording listed;  // As this rater may see it. Only for the routes of one recording.

  [[nodiscard]] const std::string& key() const { return listed.recording.key; }
  [[nodiscard]] bool blind() const { return listed.disclosure == ratings::Disclosure::kBlind; }

  /// `path`, once it is known to be a file in the study. Throws HttpError for any other, such as a
  /// link that leads out of it.
  [[nodiscard]] std::filesystem::path own_file(const std::filesystem::path& path) const;

  /// The result in a recording's folder. Throws as `own_file` does.
  [[nodiscard]] analysis::StoredResult own_result(const std::filesystem::path& folder) const;
};

// study_routes.cpp
HttpReply get_study(const ReviewCall& call);
HttpReply get_work(const ReviewCall& call);
HttpReply get_recordings(const ReviewCall& call);
HttpReply get_recording(const ReviewCall& call);

// video_routes.cpp
HttpReply get_footage(const ReviewCall& call);
HttpReply post_footage(const ReviewCall& call);
HttpReply get_video(const ReviewCall& call);

// evidence_routes.cpp
HttpReply get_evidence(const ReviewCall& call);
HttpReply get_poses(const ReviewCall& call);
HttpReply get_report(const ReviewCall& call);

// track_routes.cpp
HttpReply get_track(const ReviewCall& call);
HttpReply post_track(const ReviewCall& call);
HttpReply post_undo(const ReviewCall& call);
HttpReply get_corrections(const ReviewCall& call);

// rating_routes.cpp
HttpReply post_rating(const ReviewCall& call);
HttpReply post_consensus(const ReviewCall& call);
HttpReply post_disclosure(const ReviewCall& call);
HttpReply get_agreement(const ReviewCall& call);
HttpReply post_agreement(const ReviewCall& call);
HttpReply get_elan(const ReviewCall& call);
HttpReply post_elan(const ReviewCall& call);

// edit_routes.cpp
HttpReply post_age(const ReviewCall& call);
HttpReply post_upload(const ReviewCall& call);
HttpReply post_correction(const ReviewCall& call);
HttpReply post_retry(const ReviewCall& call);
HttpReply post_removal(const ReviewCall& call);

}  // namespace kinfant::review
