#pragma once

#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "core/named_arrays.h"

// What holds every kind of model: a line that names the kind and its format, a checksum, a line of
// JSON, and arrays. docs/reference/training.md lays it out.

namespace kinfant::formats {

struct ArrayFileKind {
  std::string_view noun;    // Such as "model". It is part of the first line.
  int format;               // The only one that this program reads.
  std::string_view writer;  // The command that makes such files.
};

/// `body`, which is the JSON line and the arrays, under the file's first two lines.
[[nodiscard]] std::string sealed(const ArrayFileKind& kind, std::string_view body);

/// The same header and arrays give the same bytes. The header's key "arrays" is taken.
[[nodiscard]] std::string to_array_file(const ArrayFileKind& kind, nlohmann::json header,
                                        const NamedArrays& arrays);

/// Hands the file's content to `take`, which may throw InputError with a clause that says what is
/// wrong with it, or a JSON exception.
///
/// Throws InputError, starting with `name`, for those, and if the bytes are of another kind or
/// format, or fail their checksum.
void parse_array_file(const ArrayFileKind& kind, std::string_view bytes, std::string_view name,
                      const std::function<void(const nlohmann::json& header, NamedArrays)>& take);

/// A number of a header. It throws as `take` may, unless that is whole and within these bounds.
[[nodiscard]] int whole_number(const nlohmann::json& json, int low, int high);

/// Likewise for the list under `key`.
[[nodiscard]] const nlohmann::json& list_in(const nlohmann::json& json, const char* key,
                                            std::size_t max_size);

/// Whether the file starts as one of this kind does, in any format.
[[nodiscard]] bool is_array_file(const ArrayFileKind& kind, const std::filesystem::path& path);

}  // namespace kinfant::formats
