#include "review/review_app.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "core/file_names.h"
#include "embedded/review_assets.h"
#include "review/routes/routes.h"

namespace kinfant::review {
namespace fs = std::filesystem;
namespace {

/// One of the front end's files, which are compiled in, by its path in the source tree. The empty
/// path gives the page itself.
std::optional<HttpReply> find_asset(std::string_view path) {
  static const std::map<std::filesystem::path, std::string> types = {{".css", "text/css"},
                                                                     {".html", "text/html"},
                                                                     {".js", "text/javascript"},
                                                                     {".svg", "image/svg+xml"}};
  for (const auto& [name, content] : embedded::kReviewAssets) {
    if (name == (path.empty() ? "apps/review/index.html" : path)) {
      return HttpReply{
          .type = types.at(std::filesystem::path(name).extension()) + "; charset=utf-8",
          .body = std::string(content)};
    }
  }
  return std::nullopt;
}

/// What must hold before a route is called.
enum class Need {
  kNothing,
  kRecording,   // The query names one of the study's.
  kDisclosure,  // And the rater is no longer blind to it.
  kFootage,     // Likewise, unless its poses are all that there is to watch.
};

struct Route {
  bool post = false;
  std::string_view path;
  Need need = Need::kDisclosure;
  HttpReply (*reply)(const ReviewCall& call) = nullptr;
};

constexpr bool kGet = false;
constexpr bool kPost = true;

constexpr auto kRoutes = std::to_array<Route>({
    {kGet, "api/study", Need::kNothing, get_study},
    {kGet, "api/work", Need::kNothing, get_work},
    {kGet, "api/recordings", Need::kNothing, get_recordings},
    {kGet, "api/recording", Need::kRecording, get_recording},
    {kGet, "api/footage", Need::kRecording, get_footage},
    {kPost, "api/footage", Need::kRecording, post_footage},
    {kGet, "api/video", Need::kRecording, get_video},
    {kGet, "api/evidence", Need::kDisclosure, get_evidence},
    {kGet, "api/poses", Need::kFootage, get_poses},
    {kGet, "api/report", Need::kDisclosure, get_report},
    {kGet, "api/track", Need::kDisclosure, get_track},
    {kPost, "api/track", Need::kDisclosure, post_track},
    {kPost, "api/undo", Need::kDisclosure, post_undo},
    {kGet, "api/corrections", Need::kDisclosure, get_corrections},
    {kPost, "api/rating", Need::kRecording, post_rating},
    {kPost, "api/consensus", Need::kDisclosure, post_consensus},
    {kPost, "api/disclosure", Need::kRecording, post_disclosure},
    {kGet, "api/agreement", Need::kNothing, get_agreement},
    {kPost, "api/agreement", Need::kNothing, post_agreement},
    {kGet, "api/elan", Need::kRecording, get_elan},
    {kPost, "api/elan", Need::kRecording, post_elan},
    {kPost, "api/age", Need::kNothing, post_age},
    {kPost, "api/upload", Need::kNothing, post_upload},
    {kPost, "api/correction", Need::kRecording, post_correction},
    {kPost, "api/retry", Need::kRecording, post_retry},
    {kPost, "api/removal", Need::kRecording, post_removal},
});

ListedRecording admitted_recording(const ReviewCall& call, Need need) {
  const std::optional<ListedRecording> listed =
      call.app.study.listed(call.request.parameter("recording"), call.rater);
  if (!listed) {
    throw HttpError(HttpStatus::kNotFound, "This study has no such recording.");
  }
  const bool is_evidence =
      need == Need::kDisclosure || (need == Need::kFootage && listed->recording.is_video);
  if (is_evidence && listed->disclosure == ratings::Disclosure::kBlind) {
    throw HttpError(HttpStatus::kForbidden, "This stays hidden until you reveal the recording.");
  }
  return *listed;
}

}  // namespace

fs::path ReviewCall::own_file(const fs::path& path) const {
  std::error_code missing;
  fs::path real = fs::canonical(path, missing);
  if (!fs::is_regular_file(real) || *real.lexically_relative(app.study.folder()).begin() == "..") {
    throw HttpError(HttpStatus::kNotFound, fmt::format("The study has no {} of this recording.",
                                                       path.filename().string()));
  }
  return real;
}

analysis::StoredResult ReviewCall::own_result(const fs::path& folder) const {
  std::ignore = own_file(folder / kResultFileName);
  if (fs::exists(folder / analysis::kUnmarkedFileName)) {
    std::ignore = own_file(folder / analysis::kUnmarkedFileName);
  }
  return analysis::read_result(folder);
}

HttpReply answer(ReviewApp& app, const HttpRequest& request) {
  if (const std::optional<HttpReply> asset = find_asset(request.path); asset && !request.post) {
    return *asset;
  }
  const auto* route = std::ranges::find_if(kRoutes, [&](const Route& candidate) {
    return candidate.post == request.post && candidate.path == request.path;
  });
  if (route == kRoutes.end()) {
    throw HttpError(HttpStatus::kNotFound, "There is no such page.");
  }
  ReviewCall call{.app = app, .request = request, .rater = request.parameter("rater")};
  if (route->need != Need::kNothing) {
    call.listed = admitted_recording(call, route->need);
  }
  try {
    return route->reply(call);
  } catch (const ratings::RatingConflict& conflict) {
    throw HttpError(HttpStatus::kConflict, conflict.what());
  }
}

}  // namespace kinfant::review
