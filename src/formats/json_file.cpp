#include "formats/json_file.h"

#include "system/input_file.h"
#include "system/staged_files.h"

namespace kinfant::formats {

nlohmann::json read_json_file(const std::filesystem::path& path) {
  constexpr std::uintmax_t kMaxBytes = 1ULL << 30;
  return nlohmann::json::parse(system::read_file(path, kMaxBytes));
}

void write_json_file(const std::filesystem::path& path, const nlohmann::json& content) {
  system::write_file(path,
                     content.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

}  // namespace kinfant::formats
