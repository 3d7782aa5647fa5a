#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>

// The JSON files of a study and of its recordings.

namespace kinfant::study {

/// Throws InputError if the file cannot be read, and nlohmann::json::exception if it is not JSON.
[[nodiscard]] nlohmann::json read_json_file(const std::filesystem::path& path);

/// Whole or not at all. Bytes that are not UTF-8 become U+FFFD.
void write_json_file(const std::filesystem::path& path, const nlohmann::json& content);

template <typename Value>
[[nodiscard]] nlohmann::json null_if_none(const std::optional<Value>& value) {
  return value ? nlohmann::json(*value) : nlohmann::json();
}

template <typename Value>
[[nodiscard]] std::optional<Value> none_if_null(const nlohmann::json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<Value>());
}

}  // namespace kinfant::study
