#include "review/routes/messages.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "formats/json_file.h"
#include "report/thinning.h"

namespace kinfant::review {
namespace {

using nlohmann::json;

constexpr std::size_t kMaxMessageBytes = 1 << 20;  // Several times the largest rating.

HttpError malformed() { return {HttpStatus::kBadRequest, "The request is not well formed."}; }

template <typename Read>
auto read_posted(const HttpRequest& request, const Read& read) {
  try {
    return read(json::parse(body_text(request, kMaxMessageBytes)));
  } catch (const json::exception&) {
    throw malformed();
  }
}

std::optional<int> optional_integer(const json& value) {
  if (value.is_null()) {
    return std::nullopt;
  }
  if (!value.is_number_integer() ||
      std::abs(value.get<double>()) > std::numeric_limits<int>::max()) {
    throw malformed();
  }
  return value.get<int>();
}

ratings::RaterMark mark_of(const json& mark) {
  const auto kind = ratings::find_rater_mark_kind(mark.at("kind").get<std::string>());
  if (!kind) {
    throw malformed();
  }
  return {*kind, {mark.at("startS"), mark.at("endS")}};
}

}  // namespace

HttpReply json_reply(const json& content) {
  return {.type = kJsonType, .body = content.dump(-1, ' ', false, json::error_handler_t::replace)};
}

std::string body_text(const HttpRequest& request, std::size_t max_bytes) {
  if (request.body_bytes > max_bytes) {
    throw HttpError(HttpStatus::kTooLarge,
                    fmt::format("This is too large: the limit is {} MB.", max_bytes >> 20));
  }
  std::string text;
  request.read_body([&text](std::string_view bytes) { text += bytes; });
  return text;
}

PostedRating posted_rating(const HttpRequest& request) {
  return read_posted(request, [](const json& body) {
    const json& rating = body.at("rating");
    PostedRating posted{.rating = {.category = rating.at("category"),
                                   .mos_r = optional_integer(rating.at("mosR")),
                                   .gmos_r = optional_integer(rating.at("gmosR")),
                                   .note = rating.at("note")},
                        .based_on_version = optional_integer(body.at("basedOn")).value_or(0)};
    for (const json& mark : rating.at("marks")) {
      posted.rating.marks.push_back(mark_of(mark));
    }
    return posted;
  });
}

std::optional<RecordingView> posted_view(const HttpRequest& request) {
  return read_posted(request, [](const json& body) -> std::optional<RecordingView> {
    if (body.is_null()) {
      return std::nullopt;
    }
    RecordingView view{.rotate_deg = formats::none_if_null<double>(body.at("rotateDeg")),
                       .mirror = body.at("mirror"),
                       .start_s = formats::none_if_null<double>(body.at("startS")),
                       .end_s = formats::none_if_null<double>(body.at("endS"))};
    if (const json& subject = body.at("subject"); !subject.is_null()) {
      view.subject = Point{subject.at("x"), subject.at("y")};
    }
    return view;
  });
}

json marks_json(const std::vector<ratings::RaterMark>& marks) {
  json list = json::array();
  for (const auto& [kind, stretch] : marks) {
    list.push_back({{"kind", ratings::rater_mark_name(kind)},
                    {"startS", stretch.start_s},
                    {"endS", stretch.end_s}});
  }
  return list;
}

json saved_rating_json(const ratings::SavedRating& saved) {
  const ratings::Rating& rating = saved.rating;
  return {{"rater", saved.rater},
          {"isConsensus", saved.is_consensus},
          {"version", saved.version},
          {"savedAt", saved.saved_at},
          {"disclosure", ratings::disclosure_name(saved.disclosure)},
          {"rating",
           {{"category", rating.category},
            {"mosR", rating.mos_r},
            {"gmosR", rating.gmos_r},
            {"note", rating.note},
            {"marks", marks_json(rating.marks)}}}};
}

json view_json(const RecordingView& view) {
  return {{"subject", view.subject ? json{{"x", view.subject->x}, {"y", view.subject->y}} : json()},
          {"rotateDeg", view.rotate_deg},
          {"mirror", view.mirror},
          {"startS", view.start_s},
          {"endS", view.end_s}};
}

json stretch_json(Stretch stretch) {
  return {{"startS", report::to_decimals(stretch.start_s, 6)},
          {"endS", report::to_decimals(stretch.end_s, 6)}};
}

}  // namespace kinfant::review
