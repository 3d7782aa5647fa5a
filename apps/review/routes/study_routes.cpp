#include <cmath>

#include "analysis/stored_result.h"
#include "batch/update_study.h"
#include "core/age.h"
#include "core/corrections.h"
#include "core/file_names.h"
#include "core/limits.h"
#include "core/version.h"
#include "report/measure_tables.h"
#include "report/wording.h"
#include "review/editing/entered_age.h"
#include "review/routes/messages.h"
#include "review/routes/routes.h"
#include "system/file_stamp.h"

namespace kinfant::review {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;

std::string duration_text(double duration_s) {
  return std::isnan(duration_s) ? "" : report::format_duration(duration_s);
}

std::string age_caution(int age_days) {
  const std::vector<AgeRemark> remarks = entered_age({.age = format_age(age_days)}).remarks;
  return remarks.empty() ? "" : remarks.front().message;
}

json listed_json(const ListedRecording& listed) {
  const ReviewedRecording& recording = listed.recording;
  json row;
  row["key"] = recording.key;
  row["id"] = recording.id;
  row["infant"] = recording.infant;
  row["ageDays"] = recording.age_days;
  row["age"] = recording.age_days ? format_age(*recording.age_days) : "";
  row["uploaded"] = recording.uploaded;
  row["isVideo"] = recording.is_video;
  row["status"] = kReviewStatusNames.at(static_cast<std::size_t>(recording.status));
  row["message"] = recording.message;
  row["durationS"] = recording.duration_s;
  row["usableS"] = recording.usable_s;
  row["duration"] = duration_text(recording.duration_s);
  row["usable"] = duration_text(recording.usable_s);
  row["disclosure"] = ratings::disclosure_name(listed.disclosure);
  row["ownCategory"] = listed.own_category;
  row["raterCount"] = listed.rater_count;
  row["hasConsensus"] = listed.has_consensus;
  row["consensusCategory"] = listed.consensus_category;
  row["ratersDiffer"] = listed.raters_differ;
  return row;
}

/// What a rater may know of an analysis. A blind one gets it as it would be without anyone's marks.
json quality_json(const ReviewCall& call, const fs::path& folder) {
  const analysis::StoredResult result = call.own_result(folder);
  const analysis::UnmarkedResult* unmarked =
      call.blind() && result.unmarked ? &*result.unmarked : nullptr;
  json quality = {
      {"simulated", result.simulated}, {"findings", json::array()}, {"active", json::array()}};
  for (const Finding& finding : unmarked != nullptr ? unmarked->findings : result.findings) {
    if (call.blind() && finding.code == kCorrectedCode) {
      continue;
    }
    quality["findings"].push_back(
        {{"code", finding.code},
         {"label", report::finding_label(finding.code)},
         {"message", finding.message},
         {"stretch", finding.stretch ? stretch_json(*finding.stretch) : json()}});
  }
  for (const Stretch stretch :
       unmarked != nullptr ? unmarked->active_stretches : result.active_stretches) {
    quality["active"].push_back(stretch_json(stretch));
  }
  return quality;
}

/// Oldest first: the rater's own versions or, once disclosed, everyone's.
json history_json(const ReviewCall& call, const std::optional<ratings::SavedRating>& own) {
  json history = json::array();
  for (const ratings::SavedRating& saved : call.app.ratings.history(call.key())) {
    if (!call.blind() || (own && saved.rater == own->rater && !saved.is_consensus)) {
      history.push_back(saved_rating_json(saved));
    }
  }
  return history;
}

}  // namespace

HttpReply get_study(const ReviewCall& call) {
  json categories = json::array();
  for (const auto& [name, label, period] : ratings::kCategories) {
    categories.push_back({{"name", name},
                          {"label", label},
                          {"period", period ? ratings::period_name(*period) : ""}});
  }
  return json_reply({{"name", call.app.study.folder().filename().string()},
                     {"version", version()},
                     {"raters", call.app.ratings.raters()},
                     {"categories", categories},
                     {"measures", report::measure_catalogue_data()},
                     {"mosR", {{"min", ratings::kMinMosR}, {"max", ratings::kMaxMosR}}},
                     {"gmosR", {{"min", ratings::kMinGmosR}, {"max", ratings::kMaxGmosR}}},
                     {"maxRaterBytes", ratings::kMaxRaterBytes},
                     {"maxVideoBytes", kMaxVideoBytes},
                     {"trackerNotice", batch::earlier_tracker_notice(call.app.study.folder())}});
}

HttpReply get_work(const ReviewCall& call) {
  const UpdateState state = call.app.updater.state();
  return json_reply(
      {{"revision", state.revision}, {"running", state.running}, {"problem", state.problem}});
}

HttpReply get_recordings(const ReviewCall& call) {
  json rows = json::array();
  for (const ListedRecording& listed : call.app.study.list(call.rater)) {
    rows.push_back(listed_json(listed));
  }
  return json_reply(rows);
}

HttpReply get_recording(const ReviewCall& call) {
  const RecordingDetails details = call.app.study.details(call.key());
  const std::optional<ratings::SavedRating> own = call.app.ratings.own(call.key(), call.rater);
  json recording = listed_json(call.listed);
  recording["view"] = view_json(details.correction.view.value_or(details.view));
  const std::optional<int> age_days = call.listed.recording.age_days;
  recording["ageWords"] = age_days ? describe_age(*age_days) : "";
  recording["ageCaution"] = age_days ? age_caution(*age_days) : "";
  recording["quality"] = nullptr;
  recording["evidenceStamp"] = "";
  recording["posesStamp"] = "";
  if (!details.folder.empty()) {
    recording["quality"] = quality_json(call, details.folder);
    if (!call.blind()) {
      recording["evidenceStamp"] = system::file_stamp(details.folder / kResultFileName).text;
    }
    if (!call.blind() || !call.listed.recording.is_video) {
      recording["posesStamp"] = system::file_stamp(details.folder / kPosesFileName).text;
    }
  }
  recording["own"] = own ? saved_rating_json(*own) : json();
  recording["history"] = history_json(call, own);
  return json_reply(recording);
}

}  // namespace kinfant::review
