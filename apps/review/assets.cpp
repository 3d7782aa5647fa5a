#include "review/assets.h"

#include "embedded/review_assets.h"

namespace kinfant::review {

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

}  // namespace kinfant::review
