#include "study/json_file.h"

#include "core/input_file.h"
#include "core/staged_files.h"

namespace kinfant {

nlohmann::json read_json_file(const std::filesystem::path& path) {
  constexpr std::uintmax_t kMaxBytes = 1ULL << 30;
  return nlohmann::json::parse(read_file(path, kMaxBytes));
}

void write_json_file(const std::filesystem::path& path, const nlohmann::json& content) {
  write_file(path, content.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace kinfant
