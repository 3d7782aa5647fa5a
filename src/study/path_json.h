#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <vector>

#include "formats/text.h"

// Paths in a study's private files. They lead from the study, so that it can move with its sheet,
// and other machines can mount both elsewhere.

namespace kinfant::study {

/// Text, or a list of bytes if that is not UTF-8. A link keeps its own name.
[[nodiscard]] inline nlohmann::json path_json(const std::filesystem::path& path,
                                              const std::filesystem::path& study) {
  std::filesystem::path full = std::filesystem::absolute(path);
  full = full.has_filename() ? full : full.parent_path();
  std::string text = std::filesystem::relative(full.parent_path(), study) / full.filename();
  if (formats::valid_utf8(text) == text) {
    return text;
  }
  return std::vector<unsigned char>(text.begin(), text.end());
}

[[nodiscard]] inline std::filesystem::path path_from(const nlohmann::json& stored,
                                                     const std::filesystem::path& study) {
  const std::vector<unsigned char> bytes = stored.is_string() ? nlohmann::json::array() : stored;
  const std::string text =
      stored.is_string() ? stored.get<std::string>() : std::string(bytes.begin(), bytes.end());
  return (std::filesystem::canonical(study) / text).lexically_normal();
}

}  // namespace kinfant::study
