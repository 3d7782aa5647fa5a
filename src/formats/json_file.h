#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>

#include "kinfant/error.h"

namespace kinfant::formats {

/// Throws InputError if the file cannot be read, and nlohmann::json::exception if it is not JSON.
[[nodiscard]] nlohmann::json read_json_file(const std::filesystem::path& path);

/// Whole or not at all. Bytes that are not UTF-8 become U+FFFD.
void write_json_file(const std::filesystem::path& path, const nlohmann::json& content);

/// What `parse` makes of the file's JSON, or its empty value if the file is absent or damaged.
template <typename Parse>
[[nodiscard]] auto read_json_or_empty(const std::filesystem::path& path, const Parse& parse)
    -> decltype(parse(nlohmann::json())) {
  try {
    return parse(read_json_file(path));
  } catch (const InputError&) {
    return {};
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

template <typename Value>
[[nodiscard]] std::optional<Value> none_if_null(const nlohmann::json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<Value>());
}

}  // namespace kinfant::formats
