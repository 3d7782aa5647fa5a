#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "kinfant/pose_track.h"

namespace kinfant::formats {

inline constexpr int kMaxJsonRecordValues = 1'000'000;

/// Throws InputError, starting with `name`, if so many lists and objects within each other are past
/// the limit.
void require_json_depth(int depth, std::string_view name);

/// Gets a member of the top object with its key, or an element of the top list with an empty key.
/// Returns whether to go on.
using RecordVisitor = std::function<bool(const std::string& key, const nlohmann::json& value)>;

/// Parses JSON one top-level value at a time, so that a long recording is never held as a tree.
///
/// A list under the top-level key "instance_info" comes one element at a time too. Python's NaN and
/// Infinity are accepted. Throws InputError, starting with `name`, for broken JSON, past the limits
/// above, and where `visit` meets a value of an unexpected type.
void for_each_record(std::string_view content, const std::string& name, const RecordVisitor& visit);

/// Whether one of the first few records passes `test`.
[[nodiscard]] bool starts_with_record(std::string_view content, const std::string& name,
                                      const RecordVisitor& test);

/// A number, also one in quotes, or NaN for null, NaN and "".
[[nodiscard]] double number_or_missing(const nlohmann::json& value);

/// From a flat list of x, y and confidence. Throws InputError, starting with `name`.
[[nodiscard]] std::vector<Keypoint> pose_from_triplets(const nlohmann::json& list,
                                                       const std::string& name);

/// The track id under `key`, alone or in a list. Empty if it is absent or below `lowest`.
[[nodiscard]] std::string track_id(const nlohmann::json& person, const char* key, int lowest);

}  // namespace kinfant::formats
