#pragma once

#include <filesystem>

#include "video/picture.h"

namespace kinfant::video {

/// A JPEG or PNG still, turned as its EXIF tag asks. Throws InputError for a file that is
/// neither, cannot be decoded or is past `kMaxPictureSide`.
[[nodiscard]] Picture read_image(const std::filesystem::path& path);

}  // namespace kinfant::video
