#pragma once

#include <filesystem>

#include "video/picture.h"

namespace kinfant::video {

/// A JPEG or PNG still, turned as its EXIF tag asks. Throws InputError for a file that is
/// neither, cannot be decoded or is past `kMaxPictureSide`.
[[nodiscard]] Picture read_image(const std::filesystem::path& path);

/// Likewise, for labels made on a picture of this size, which is empty if it is not known. Also
/// throws if they may belong to other pixels: if the size is another, or if the EXIF tag turns or
/// flips the picture and the size does not show that the labels are turned too.
[[nodiscard]] Picture read_labelled_image(const std::filesystem::path& path, cv::Size labelled);

}  // namespace kinfant::video
