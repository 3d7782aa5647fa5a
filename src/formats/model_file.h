#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/named_arrays.h"
#include "kinfant/model_card.h"

namespace kinfant::formats {

/// Rises when the layout or a key changes so that an older program would misread it.
inline constexpr int kModelFormat = 1;

inline constexpr std::uintmax_t kMaxModelBytes = 2ULL << 30;

struct ModelFile {
  ModelCard card;
  NamedArrays arrays;
  /// Into the card's classes, if the model gives one class to all that it learned from.
  std::optional<int> same_answer;
};

/// The file's bytes, as docs/reference/training.md lays them out. The same model gives the same
/// bytes.
[[nodiscard]] std::string to_model_bytes(const ModelFile& model);

/// Throws InputError, starting with `name`, if the bytes are not a model, are of a newer format,
/// fail their checksum, or hold a card or arrays that make no sense. Whether the arrays suit the
/// method is for the method to say.
[[nodiscard]] ModelFile parse_model(std::string_view bytes, std::string_view name);

/// `body`, which is the JSON line and the arrays, under the first two lines of a model file.
[[nodiscard]] std::string sealed_model(std::string_view body);

/// Whether the file starts as a model of any format does.
[[nodiscard]] bool is_model_file(const std::filesystem::path& path);

}  // namespace kinfant::formats
