#include "ratings/agreement.h"
#include "ratings/elan.h"
#include "review/routes/messages.h"
#include "review/routes/routes.h"

namespace kinfant::review {
namespace {

using nlohmann::json;

HttpReply save(const ReviewCall& call, bool is_consensus) {
  PostedRating posted = posted_rating(call.request);
  const ratings::SavedRating saved =
      call.app.ratings.save({.recording_key = call.key(),
                             .rater = call.rater,
                             .is_consensus = is_consensus,
                             .based_on_version = posted.based_on_version,
                             .rating = std::move(posted.rating)});
  call.app.updater.changed();
  return json_reply(saved_rating_json(saved));
}

json period_json(const ratings::PeriodAgreement& period) {
  return {
      {"period", ratings::period_name(period.period)},
      {"categories", period.categories},
      {"counts", period.counts},
      {"recordings", period.recordings},
      {"agreed", period.agreed},
      {"kappa",
       {{"value", period.kappa.value}, {"low", period.kappa.low}, {"high", period.kappa.high}}}};
}

json pair_json(const ratings::RaterAgreement& pair) {
  json periods = json::array();
  for (const ratings::PeriodAgreement& period : pair.periods) {
    periods.push_back(period_json(period));
  }
  return {{"first", pair.first},
          {"second", pair.second},
          {"periods", periods},
          {"bothNotAssessable", pair.both_not_assessable},
          {"oneNotAssessable", pair.one_not_assessable},
          {"otherPeriod", pair.other_period},
          {"notBlind", pair.not_blind}};
}

/// The recordings that two raters have rated, and to which this one is blind.
struct HiddenComparisons {
  std::vector<std::string> rated;  // The keys of those that this rater has given a category.
  std::vector<std::string> unrated;
  bool may_skip = true;  // Only someone who rates nothing in the study may skip them all at once.
};

HiddenComparisons hidden_comparisons(const ReviewCall& call) {
  HiddenComparisons hidden;
  for (const ListedRecording& listed : call.app.study.list(call.rater)) {
    const bool rated = !listed.own_category.empty();
    hidden.may_skip = hidden.may_skip && !rated;
    if (listed.rater_count > 1 && listed.disclosure == ratings::Disclosure::kBlind) {
      (rated ? hidden.rated : hidden.unrated).push_back(listed.recording.key);
    }
  }
  return hidden;
}

}  // namespace

HttpReply post_rating(const ReviewCall& call) { return save(call, /*is_consensus=*/false); }

HttpReply post_consensus(const ReviewCall& call) { return save(call, /*is_consensus=*/true); }

HttpReply post_disclosure(const ReviewCall& call) {
  std::ignore = call.app.ratings.disclose(call.key(), call.rater);
  call.app.updater.changed();
  return json_reply(nullptr);
}

HttpReply get_agreement(const ReviewCall& call) {
  // A table of few recordings, or its change from one visit to the next, gives single ratings away.
  ratings::StudyRatings ratings = call.app.study.current_ratings();
  const HiddenComparisons hidden = hidden_comparisons(call);
  const std::map<std::string, ratings::Disclosure> disclosed =
      call.app.ratings.disclosures(call.rater);
  std::erase_if(ratings, [&](const auto& entry) { return !disclosed.contains(entry.first); });
  std::map<std::string, std::string> infants;
  for (const ListedRecording& listed : call.app.study.list(call.rater)) {
    infants[listed.recording.key] = listed.recording.infant;
  }
  json pairs = json::array();
  for (const ratings::RaterAgreement& pair : ratings::agreement_of(ratings, infants)) {
    pairs.push_back(pair_json(pair));
  }
  return json_reply({{"pairs", pairs},
                     {"hidden", hidden.rated.size() + hidden.unrated.size()},
                     {"rated", hidden.rated.size()},
                     {"maySkip", hidden.may_skip}});
}

HttpReply post_agreement(const ReviewCall& call) {
  const HiddenComparisons hidden = hidden_comparisons(call);
  const bool skip = hidden.may_skip && call.request.parameter("skip") == "all";
  for (const std::string& key : skip ? hidden.unrated : hidden.rated) {
    std::ignore = call.app.ratings.disclose(key, call.rater);
  }
  call.app.updater.changed();
  return json_reply(nullptr);
}

HttpReply get_elan(const ReviewCall& call) {
  std::vector<ratings::ElanMarks> raters;
  if (!call.blind()) {
    for (const ratings::RaterStanding& standing : call.app.ratings.ratings_of(call.key()).raters) {
      raters.push_back({standing.latest.rater, standing.latest.rating.marks});
    }
  } else if (const std::optional<ratings::SavedRating> own =
                 call.app.ratings.own(call.key(), call.rater)) {
    raters.push_back({own->rater, own->rating.marks});
  }
  const auto video =
      call.listed.recording.is_video ? call.app.study.source(call.key()) : std::nullopt;
  return {.type = "application/octet-stream",
          .body = ratings::to_elan(raters, video ? video->filename().string() : "")};
}

HttpReply post_elan(const ReviewCall& call) {
  const ratings::ElanImport file = ratings::parse_elan(
      body_text(call.request, ratings::kMaxElanBytes), call.request.parameter("name"));
  return json_reply(
      {{"marks", marks_json(ratings::marks_for_rater(file, call.rater))}, {"notes", file.notes}});
}

}  // namespace kinfant::review
